# A remote that the line itself defines can name any host, or a command to run.
rclone:
  does: reads
  acts-on: remote storage
  style: shares-options exact-options
  options:
    --config --password-command: any alters
    --log-file: write
    --include --exclude --filter --max-depth --transfers --checkers --max-age --min-age: text
    --exclude-from --include-from --filter-from --files-from: read
    --min-size --max-size: text
  flags: -v|--verbose -q|--quiet -P|--progress -n|--dry-run --fast-list
  altered-by: ":* *,*:*"
  subcommands:
    version, help, listremotes: {does: reads, operands: text..., flags: --long --check}
    ls, lsd, lsl, lsf, lsjson, size, tree, about:
      does: reads
      operands: any...
      options: {--format --separator --level --hash-type: text}
      flags: >-
        -R|--recursive --json --files-only --dirs-only --hash --csv --absolute --stat --no-modtime --no-mimetype
        --human-readable
      altered-by: ":* *,*:*"
    cat, check, md5sum, sha1sum:
      does: reads
      operands: read...
      options: {--head --tail --offset --count: text}
      flags: --one-way --size-only --download
      altered-by: ":* *,*:*"
    copy, copyto, mkdir, touch:
      walks: all
      does: publishes
      says: copies {first} to {last}
      operands: source target
      altered-by: ":* *,*:*"
      cases:
        - {with: --dry-run, does: reads}
    sync, bisync, move, moveto:
      walks: all
      does: destroys
      says: makes {last} match {first}
      operands: source target
      altered-by: ":* *,*:*"
      cases:
        - {with: --dry-run, does: reads}
    delete, deletefile, purge, rmdir, rmdirs, cleanup, dedupe:
      does: destroys
      says: deletes {first}
      operands: target
      altered-by: ":* *,*:*"
      cases:
        - {with: --dry-run, does: reads}
    link: publishes reveals
    config:
      does: administers
      subcommands:
        file, paths: {does: reads, operands: text...}
        show, dump: {does: reveals, says: prints the remotes with their keys}
        create, update, password: {does: administers, operands: setting...}
        delete: administers
        redacted: {does: reads, operands: text...}
    reveal, authorize: reveals
    mount, serve, rcd: administers
    hashsum: {like: rclone cat, operands: text read}
    copyurl, rcat: {does: publishes, says: "copies {first} to {last}", operands: source target}
  examples:
    reads:
      - rclone ls backup:photos
      - rclone listremotes
      - rclone sync backup:a backup:b --dry-run
      - rclone delete -n backup:a
      - rclone lsjson --hash backup:a
      - rclone config redacted
    reveals: [rclone config show]
    publishes destroys: [rclone purge backup:photos, rclone sync dist backup:site --dry-run=false]

s3cmd:
  does: reads
  acts-on: S3
  style: shares-options
  options: {-c|--config: use, --secret_key --access_token: secret, --host --host-bucket: url, --access_key --region: text}
  flags: -r|--recursive -H|--human-readable-sizes -l|--long-listing
  subcommands:
    ls, la, du, info: {does: reads, operands: text...}
    get: {does: edits, operands: text destination}
    put, sync, cp, mv, mb, modify, setacl, setpolicy, setcors: {does: publishes, walks: all, operands: source... target}
    del, rm, rb: {does: destroys, says: "deletes {operands}"}
    signurl, sign: reveals
  examples:
    reads: [s3cmd ls s3://assets]
    publishes destroys: [s3cmd del s3://assets/a]

s5cmd:
  does: reads
  acts-on: S3
  target: {account: --profile aws-profile}
  options: {--endpoint-url: url, --credentials-file: use, --profile: text}
  flags: --json --no-sign-request
  subcommands:
    ls, du, head, version: {does: reads, operands: text..., flags: -H|--humanize}
    cp, mv, sync, mb, pipe: {does: publishes, walks: all, operands: source... target}
    rm, rb: {does: destroys, says: "deletes {operands}"}
    presign: reveals
    cat: {does: reads, operands: source...}
  examples:
    reads: [s5cmd ls s3://assets/]
    publishes destroys: [s5cmd rm s3://assets/a]

azcopy:
  does: reads
  acts-on: Azure
  subcommands:
    list, ls: {does: reads, operands: url, flags: --machine-readable --running-tally}
    jobs:
      subcommands:
        list, show: {does: reads, operands: text...}
    copy, cp, sync, make, set-properties: {does: publishes, walks: all, operands: source target}
    remove, rm: {does: destroys, says: "deletes {first}"}
    login, logout: administers
  examples:
    reads: [azcopy jobs list]
    publishes: [azcopy copy dist https://a.blob.core.windows.net/site]

mc, mcli:
  does: reads
  acts-on: remote storage
  style: shares-options exact-options
  help-options: -h -v
  options: {-C|--config-dir: any alters, --debug: flag alters}
  flags: --json -q|--quiet --no-color --insecure
  subcommands:
    ls, du, tree, stat, ready, ping:
      does: reads
      operands: list...
      options: {-d|--depth -c|--count: text}
      flags: -r|--recursive --versions --summarize -f|--files
    find:
      does: reads
      operands: list
      options: {--exec: script, --name --path --older-than --newer-than --larger --smaller --maxdepth: text}
    cat, head, diff: {does: reads, operands: read..., options: {-n|--lines: text}}
    cp, mv, put, get, pipe, mb:
      does: publishes
      says: copies or makes {last}
      operands: source... target
      flags: -r|--recursive
    mirror, rm, rb:
      does: destroys
      says: replaces or deletes {last}
      operands: source... target
      flags: -r|--recursive --force
    alias:
      subcommands:
        list, ls, export: {does: reveals, says: prints the servers' keys}
        set: {does: administers, operands: text url text secret}
        remove, rm: administers
    share: {does: reveals, says: prints a link that gives access}
    admin:
      subcommands:
        info: {does: reads, operands: text...}
  examples:
    reads: [mc ls -r local/assets, mc admin info local]
    reveals: [mc alias list]
    publishes destroys: [mc rb local/assets]
