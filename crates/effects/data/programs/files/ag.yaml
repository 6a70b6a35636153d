ag:
  walks: ag
  does: reads
  operands: text read...
  options:
    -m|--max-count -G|--file-search-regex --ignore --ignore-dir --depth -W|--width --workers: text
    -A|--after -B|--before -C|--context: text number
    -g: text, then read...
    -p|--path-to-ignore: read
    --pager: any alters
  flags: >-
    --no* --color --group --heading --break --filename --numbers --js --ts --python --go --rust --ruby --java --cc --cpp
    --html --css --json --yaml --markdown --php --shell --ackmate -c|--count --column -H -l|--files-with-matches
    -L|--files-without-matches --print-all-files -o|--only-matching --print-long-lines --passthrough --silent --stats
    --stats-only --vimgrep -0|--null|--print0 -a|--all-types -D|--debug -f|--follow -F|--fixed-strings --hidden
    -i|--ignore-case --one-device -Q|--literal -s|--case-sensitive -S|--smart-case --search-binary -t|--all-text
    -u|--unrestricted -U|--skip-vcs-ignores -v|--invert-match -w|--word-regexp -z|--search-zip -n -r --list-file-types
  examples:
    reads: [ag -il todo src, ag --python -C 2 import]
