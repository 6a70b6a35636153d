rsync:
  walks: rsync
  does: reads
  help-options: -V
  grant: whole
  operands: source... target
  options:
    --exclude --include --chmod --chown --usermap --groupmap --copy-as --info --debug --stderr --out-format --log-file-format: text
    -B|--block-size --max-size --min-size --max-delete --max-alloc --bwlimit --timeout --contimeout -@|--modify-window: text
    --port --address --sockopts --protocol --iconv --outbuf --stop-after --stop-at --skip-compress: text
    --checksum-choice --checksum-seed --compress-choice --compress-level --compress-threads: text
    -f|--filter: any
    --exclude-from --include-from --files-from --early-input --read-batch --compare-dest --copy-dest --link-dest: read
    --log-file --write-batch --only-write-batch --backup-dir --partial-dir -T|--temp-dir: write
    --password-file: use
    --suffix: backup
    -n|--dry-run --list-only: flag, then source...
    --remove-source-files: flag edits
    -e|--rsh --rsync-path: script
    -M|--remote-option: any alters
  flags: >-
    -a|--archive -v|--verbose -q|--quiet -r|--recursive -z|--compress -h|--human-readable -P --progress --partial --stats
    -c|--checksum -u|--update -b|--backup -R|--relative -d|--dirs -l|--links -L|--copy-links -k|--copy-dirlinks
    -K|--keep-dirlinks -H|--hard-links -p|--perms -E|--executability -A|--acls -X|--xattrs -o|--owner -g|--group -D
    -t|--times -U|--atimes -N|--crtimes -O|--omit-dir-times -J|--omit-link-times -S|--sparse -W|--whole-file
    -x|--one-file-system -m|--prune-empty-dirs -I|--ignore-times -y|--fuzzy -C|--cvs-exclude -F -0|--from0
    -s|--secluded-args|--protect-args -i|--itemize-changes -8|--8-bit-output -4|--ipv4 -6|--ipv6 --inplace --append
    --append-verify --mkpath --copy-unsafe-links --safe-links --munge-links --devices --specials --super --fake-super
    --preallocate --existing --ignore-existing --ignore-missing-args --ignore-errors --force --delay-updates
    --numeric-ids --size-only --blocking-io --fsync --old-args --trust-sender --extended-attributes --daemon
    --no-perms|--no-p --no-owner|--no-o --no-group|--no-g --no-times|--no-t --no-links|--no-l --no-D --no-motd
    --no-compress --no-whole-file --no-relative --no-implied-dirs --no-inc-recursive|--no-i-r --no-specials --no-devices
    --del --delete --delete-before --delete-during --delete-delay --delete-after --delete-excluded --delete-missing-args
  cases:
    - {with: --daemon, does: administers, says: serves files over the network}
    - {with: -n --list-only, does: reads}
    - with: >-
        --del --delete --delete-before --delete-during --delete-delay --delete-after --delete-excluded
        --delete-missing-args
      last: "*:*"
      does: publishes destroys
      says: copies files to {last}, and deletes the others there
    - with: >-
        --del --delete --delete-before --delete-during --delete-delay --delete-after --delete-excluded
        --delete-missing-args
      does: discards
      says: copies files to {last}, and deletes the others there
    - {with: --remove-source-files, operand: "*:*", does: publishes, says: moves files between machines}
  examples:
    reads: [rsync -avn --delete dist/ web:/srv/app/, "rsync --list-only web:/srv/"]
    edits:
      - rsync -a --exclude node_modules src/ copy/
      - rsync -avzP web:/var/log/app.log logs/
      - rsync -a -e ssh web:/srv/logs/ logs/
    publishes:
      - rsync -az dist/ deploy@web:/srv/app/
      - rsync -a dist/ rsync://web/app
      - rsync -az -e 'ssh -i deploy.key -p 2222' dist/ web:/srv/app/
    publishes destroys: ["rsync -a --delete dist/ web:/srv/app/"]
    destroys: [rsync -a --delete src/ copy/]
    administers: [rsync --daemon]
    maybe: [rsync -an --no-dry-run a b]
