zip:
  walks: zip
  does: edits
  operands: write read...
  help-options: -h -h2 -L
  options:
    -x|--exclude -i|--include -n|--suffixes -t|--from-date -s|--split-size -Z|--compression-method: text
    -P|--password: secret
    -O|--out|--output-file -b|--temp-path --logfile-path -lf: write
    -m|--move: flag edits
    -TT|--unzip-command: script alters
    # It packs files that the line does not name.
    -@|--names-stdin: flag alters
  flags: >-
    -r|--recurse-paths -R|--recurse-patterns -q|--quiet -v|--verbose -j|--junk-paths -u|--update -f|--freshen -d|--delete
    -g|--grow -y|--symlinks -X|--no-extra -D|--no-dir-entries -e|--encrypt -l|--to-crlf -ll -o|--latest-time -T|--test -A -J
    -F -FF -FS|--filesync -sf|--show-files -c -z -k
  cases:
    - {with: -m, does: discards, says: "moves files into the archive {first}"}
  examples:
    edits: [zip -qr app.zip dist -x '*.map', zip -9 -j a.zip a b]
    destroys: [zip -rm a.zip notes]
