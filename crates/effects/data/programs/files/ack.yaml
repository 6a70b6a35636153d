ack:
  walks: ag
  does: reads
  operands: text read...
  options:
    -m|--max-count --ignore-dir --ignore-file -t|--type -T: text
    -A|--after-context -B|--before-context -C|--context: text number
    --match: text, then read...
    -f: flag, then read...
    -x: flag alters
    --pager --output --ackrc --files-from: any alters
  flags: >-
    -i|--ignore-case -I -S|--smart-case -v|--invert-match -w|--word-regexp -Q|--literal -l|--files-with-matches
    -L|--files-without-matches -o -c|--count -h|--no-filename -H|--with-filename -r|-R|--recurse -n|--no-recurse
    -k|--known-types -g -s --column --color --nocolor --group --nogroup --heading --noheading --break --nobreak --passthru
    --print0 --sort-files --follow --noenv --js --python --perl --go --rust --ruby --java --cc --cpp --html --css --php
    --shell
  examples:
    reads: [ack -i todo lib]
