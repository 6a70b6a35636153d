# To BSD's ls, the letters that take a value are flags.
ls, gls, dir, vdir:
  walks: ls
  does: reads
  operands: list...
  options:
    --ignore --hide --width --tabsize --sort --time --time-style --format --block-size --indicator-style: text
    --quoting-style: text
    -I -w -T --color --colour --classify --hyperlink: text attached
  flags: >-
    -a|--all -R|--recursive -@ -e -O -P -W -y -% -, -A|--almost-all --author -b|--escape -B|--ignore-backups -c -C
    -d|--directory -D|--dired -f --file-type --full-time -g --group-directories-first -G|--no-group -h|--human-readable --si
    -H|--dereference-command-line --dereference-command-line-symlink-to-dir -i|--inode -k|--kibibytes -l -L|--dereference -m
    -n|--numeric-uid-gid -N|--literal -o -q|--hide-control-chars --show-control-chars -Q|--quote-name -r|--reverse -s|--size
    -S -t -u -U -v -x -X -Z|--context --zero -1 -p -F
  examples:
    reads: [ls, ls -la src, ls -ltrh, ls -pF src, ls -1 --color=never, ls -lO@e, ls -d */, ls --group-directories-first, ls ~/.ssh]
    maybe: [ls --frobnicate]
