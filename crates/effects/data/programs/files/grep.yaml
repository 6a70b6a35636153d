grep, ggrep, egrep, fgrep, rgrep, zgrep, zegrep, zfgrep, bzgrep, xzgrep, zstdgrep:
  walks: grep
  does: reads
  operands: text read...
  help-options: -V
  options:
    -e|--regexp: text, then read...
    -f|--file: read, then read...
    -A|--after-context -B|--before-context -m|--max-count -d|--directories -D|--devices -X --exclude --exclude-dir: text
    --include-dir --label --binary-files --group-separator: text
    -C|--context: text number
    --color --colour: text attached
    --include: filter
    --exclude-from: read
    # Some systems' grep is ugrep.
    --filter --pager --view --config --save-config: any attached alters
  flags: >-
    -r|--recursive -i|--ignore-case -v|--invert-match -l|--files-with-matches --binary|-U -y -J -M -O -p -S -u --mmap
    -E|--extended-regexp -F|--fixed-strings -G|--basic-regexp -P|--perl-regexp --no-ignore-case -w|--word-regexp
    -x|--line-regexp -z|--null-data -s|--no-messages -b|--byte-offset -n|--line-number --line-buffered -H|--with-filename
    -h|--no-filename -o|--only-matching -q|--quiet|--silent -a|--text -I -R|--dereference-recursive -L|--files-without-match
    -c|--count -T|--initial-tab -Z|--null --no-group-separator
  examples:
    reads:
      - grep -rn TODO src
      - grep -rniE 'a|b' --include='*.ts' --exclude-dir=node_modules .
      - grep -A3 -B 2 fn a.rs
      - grep -oP '\d+' a
      - grep -c -- -x a
      - grep -qxF a b
      - grep -5 a b
    maybe: [grep --frobnicate a b]

zipgrep:
  does: reads
  operands: text read text...
  flags: -i -l -n -v -E -F -w -c
  examples:
    reads: [zipgrep main app.jar]

# Windows' own. Its options start with a slash, and would pass for files.
findstr:
  does: reads
  operands: text read...
  altered-by: /f:* /g:* //f:* //g:*
  examples:
    reads: ["findstr :3000"]
