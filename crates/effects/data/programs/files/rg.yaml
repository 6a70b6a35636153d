rg:
  walks: rg
  does: reads
  operands: text read...
  style: exact-options
  options:
    -e|--regexp: text, then read...
    -f|--file: read, then read...
    --files: flag, then list...
    -A|--after-context -B|--before-context -C|--context -m|--max-count -M|--max-columns -d|--max-depth|--maxdepth: text
    -t|--type -T|--type-not --type-clear -r|--replace -E|--encoding -j|--threads --max-filesize --color --colors --sort: text
    --sortr --engine --pre-glob --dfa-size-limit --regex-size-limit --generate --hyperlink-format --context-separator: text
    --field-context-separator --field-match-separator --path-separator: text
    -g|--glob --iglob: filter
    --type-add: marked
    --ignore-file: read
    --pre --hostname-bin: any alters
  flags: >-
    -.|--hidden --no-* --ignore --ignore-dot --ignore-exclude --ignore-files --ignore-global --ignore-parent --ignore-vcs
    --messages --unicode --require-git --passthru|--passthrough --auto-hybrid-regex --binary --block-buffered
    -b|--byte-offset -s|--case-sensitive --column -c|--count --count-matches --crlf --debug --trace -l|--files-with-matches
    --files-without-match -F|--fixed-strings -L|--follow --glob-case-insensitive --heading -i|--ignore-case
    --ignore-file-case-insensitive --include-zero -v|--invert-match --json --line-buffered -n|--line-number -x|--line-regexp
    --max-columns-preview --mmap -U|--multiline --multiline-dotall -I|--no-filename -N|--no-line-number -0|--null
    --null-data --one-file-system -o|--only-matching -P|--pcre2 --pcre2-version --pcre2-unicode -p|--pretty -q|--quiet
    -z|--search-zip -S|--smart-case --sort-files --stats --stop-on-nonmatch -a|--text --trim --type-list -u|--unrestricted
    --vimgrep -H|--with-filename -w|--word-regexp -h -V
  after:
    "*:": filter
  examples:
    reads:
      - rg -n TODO src
      - rg --files -g '*.rs'
      - rg -uu -S --hidden -g '!.git' foo
      - rg -l -tpy -e a -e b
      - rg -U --multiline-dotall -o 'a.b'
      - rg --no-heading -C2 -F a
    maybe: [rg --frobnicate a]
