tar, gtar, bsdtar:
  walks: tar
  does: edits
  style: dashless-letters
  help-options: -?
  options:
    -c|--create -r|--append -u|--update -A|--catenate|--concatenate: flag, then read...
    -f|--file -C|--directory|--cd: path
    -T|--files-from -X|--exclude-from --add-file --group-map --owner-map: read
    -g|--listed-incremental --index-file --volno-file: write
    --one-top-level: write attached
    --remove-files: flag edits
    --exclude --include --strip-components --owner --group --mode --mtime --sort -H|--format --suffix: text
    -b|--blocking-factor -V|--label --uid --gid --uname --gname --options --transform|--xform --hole-detection --level: text
    --sparse-version --exclude-ignore --exclude-ignore-recursive --exclude-tag --exclude-tag-all --exclude-tag-under: text
    --xattrs-exclude --xattrs-include -L|--tape-length --record-size --pax-option --newer-mtime --no-quote-chars: text
    --quote-chars --quoting-style --warning: text
    -K|--starting-file -N|--newer|--after-date: any
    --passphrase: secret
    --checkpoint --occurrence --atime-preserve --backup --totals: text attached
    -I|--use-compress-program --to-command -F|--info-script|--new-volume-script: script alters
    --checkpoint-action --rsh-command --rmt-command: any alters
    # With it, an archive's members go wherever they say.
    -P|--absolute-names: flag alters
  flags: >-
    --list|-t --no-mac-metadata --disable-copyfile --no-fflags --lz4 -y -q|--fast-read --delete -d|--diff|--compare
    --test-label -x|--extract|--get --check-device -G|--incremental --ignore-failed-read --no-check-device --no-seek
    -n|--seek -S|--sparse --exclude-backups --exclude-caches --exclude-caches-all --exclude-caches-under --exclude-vcs
    --exclude-vcs-ignores --no-null --no-recursion --no-unquote --no-verbatim-files-from --null --recursion --unquote
    --verbatim-files-from --anchored --ignore-case --no-anchored --no-ignore-case --no-wildcards --no-wildcards-match-slash
    --wildcards --wildcards-match-slash --keep-directory-symlink --keep-newer-files -k|--keep-old-files --no-overwrite-dir
    --overwrite --overwrite-dir --recursive-unlink --skip-old-files -U|--unlink-first -W|--verify --ignore-command-error
    --no-ignore-command-error -O|--to-stdout --clamp-mtime --delay-directory-restore -m|--touch --no-delay-directory-restore
    --no-same-owner --no-same-permissions --numeric-owner -p|--preserve-permissions|--same-permissions --same-owner
    -s|--preserve-order|--same-order --acls --no-acls --no-selinux --no-xattrs --selinux --xattrs --force-local
    -M|--multi-volume -B|--read-full-records -i|--ignore-zeros --old-archive|--portability --posix -a|--auto-compress
    -j|--bzip2 -J|--xz --lzip --lzma --lzop --no-auto-compress --zstd -z|--gzip|--gunzip|--ungzip -Z|--compress|--uncompress
    --hard-dereference -h|--dereference --one-file-system --full-time -l|--check-links -R|--block-number --show-defaults
    --show-omitted-dirs --show-snapshot-field-ranges --show-transformed-names|--show-stored-names --utc -v|--verbose
    -w|--interactive|--confirmation -o --restrict --usage
  after:
    exec=: script
  cases:
    - {with: -f=*:*, without: --force-local, does: unknown, says: uses an archive on another machine}
    - {with: --remove-files --recursive-unlink --delete, does: discards, says: deletes files as it works on an archive}
    - {with: -t -d, without: -x -c -r -u -A, does: reads}
    - {with: [-x, -O], without: -c -r -u -A, does: reads}
  examples:
    reads: [tar -tzf app.tgz, tar tvf app.tar, tar -xOf app.tgz package/package.json]
    edits: [tar czf app.tgz src, tar -xzf app.tgz -C /tmp/out --strip-components=1, tar --exclude=node_modules -cJf a.txz .]
    destroys: [tar --remove-files -cf a.tar notes]
    unknown: [tar -cf backup:/a.tar src]
