# The operation log can take back whatever changes only this repository.
jj:
  does: reads
  style: shares-options exact-options
  help-options: -h -V
  options:
    -R|--repository: path
    --config --config-toml: text alters
    --config-file: read alters
    --tool: text alters
    --at-operation|--at-op --color: text
  flags: --ignore-working-copy --ignore-immutable --debug --quiet --no-pager
  aliases:
    status: st
    bookmark: b
    commit: ci
    describe: desc
    operation: op
    evolog: evolution-log obslog
  subcommands:
    status, root, version, help:
      does: reads
      options:
        -k|--keyword: text
    log:
      does: reads
      operands: pathspec...
      options:
        -r|--revision -n|--limit -T|--template --context: text
      flags: >-
        --reversed -G|--no-graph -p|--patch --count -s|--summary --stat --types --name-only --git --color-words
        --ignore-all-space --ignore-space-change
    diff, interdiff:
      does: reads
      operands: pathspec...
      options:
        -r|--revisions -f|--from -t|--to -T|--template --context: text
      flags: -s|--summary --stat --types --name-only --git --color-words -w|--ignore-all-space -b|--ignore-space-change
    show, evolog:
      does: reads
      operands: text...
      options:
        -T|--template --context -r|--revisions -n|--limit: text
      flags: >-
        -s|--summary --stat --types --name-only --git --color-words -w|--ignore-all-space -b|--ignore-space-change
        --no-patch --reversed -G|--no-graph -p|--patch
    new:
      does: edits
      operands: text...
      options:
        -m|--message -A|--insert-after -B|--insert-before: text
      flags: --no-edit
    describe:
      does: edits
      operands: text...
      options:
        -m|--message: text
      flags: --no-edit --reset-author --stdin --editor
    commit:
      does: edits
      operands: pathspec...
      options:
        -m|--message: text
      flags: -i|--interactive --editor
    squash:
      does: edits
      operands: pathspec...
      options:
        -t|--into|--to -d|--destination -r|--revision -f|--from -o|--onto -A|--insert-after -B|--insert-before: text
        -m|--message: text
      flags: -u|--use-destination-message --editor -i|--interactive -k|--keep-emptied
    split:
      does: edits
      operands: pathspec...
      options:
        -r|--revision -o|--onto -A|--insert-after -B|--insert-before -m|--message: text
      flags: -i|--interactive --editor -p|--parallel
    absorb:
      does: edits
      operands: pathspec...
      options:
        -f|--from -t|--into: text
    rebase:
      does: edits
      options:
        -d|--destination --after --before -b|--branch -s|--source -r|--revision -o|--onto -A|--insert-after: text
        -B|--insert-before: text
      flags: --skip-emptied --keep-divergent --simplify-parents
    edit, abandon, undo, redo, parallelize: {does: edits, operands: text..., flags: --retain-bookmarks --restore-descendants}
    next, prev: {does: edits, operands: text..., flags: -e|--edit -n|--no-edit --conflict}
    duplicate, revert:
      does: edits
      operands: text...
      options:
        -d|--destination -o|--onto -A|--insert-after -B|--insert-before -r|--revision: text
    metaedit, simplify-parents, sign, unsign:
      does: edits
      operands: text...
      options:
        -m|--message --author --author-timestamp -s|--source -r|--revision --key: text
      flags: --update-change-id --update-author-timestamp --update-author --force-rewrite
    restore:
      does: edits
      operands: write...
      options:
        --to -f|--from -t|--into -c|--changes-in: text
      flags: -i|--interactive --restore-descendants
    resolve:
      does: unknown
      says: opens a merge tool
      options:
        -r|--revision: text
      flags: -l|--list
      cases:
        - {with: -l, does: reads}
    fix: builds
    bookmark:
      aliases:
        list: l
        create: c
        set: s
        move: m
        delete: d
      subcommands:
        list:
          does: reads
          operands: text...
          options:
            --remote -r|--revision -T|--template --sort: text
          flags: --all -a|--all-remotes -t|--tracked -c|--conflicted
        create, set, delete, forget, rename, track, untrack:
          does: edits
          operands: text...
          options:
            -r|--revision --remote: text
          flags: -B|--allow-backwards --include-remotes --overwrite-existing
        move, advance:
          does: edits
          operands: text...
          options:
            -f|--from -t|--to: text
          flags: -B|--allow-backwards
    tag:
      subcommands:
        list:
          does: reads
          operands: text...
          options:
            -r|--revision -T|--template --sort: text
          flags: -a|--all-remotes -c|--conflicted
        set, delete:
          does: edits
          operands: text...
          options:
            -r|--revision: text
          flags: --allow-move
    file:
      subcommands:
        list:
          does: reads
          operands: list...
          options:
            -r|--revision -T|--template: text
        show, annotate, search:
          does: reads
          operands: pathspec...
          options:
            -r|--revision -T|--template -p|--pattern: text
        track, untrack: {does: edits, operands: pathspec..., flags: --include-ignored}
        chmod:
          does: edits
          operands: text write...
          options:
            -r|--revision: text
    operation:
      subcommands:
        log, show:
          does: reads
          operands: text...
          options:
            -n|--limit -T|--template --context --show-changes-in: text
          flags: >-
            --reversed -G|--no-graph -d|--op-diff -p|--patch -s|--summary --stat --types --name-only --git --color-words
            --ignore-all-space --ignore-space-change --no-op-diff
        diff:
          does: reads
          options:
            --operation -f|--from -t|--to --context --show-changes-in: text
          flags: >-
            -G|--no-graph -p|--patch -s|--summary --stat --types --name-only --git --color-words --ignore-all-space
            --ignore-space-change
        restore, revert, undo, integrate:
          does: edits
          operands: text...
          options:
            --what: text
        abandon: {does: discards, says: deletes operations from the log, operands: text...}
    workspace:
      subcommands:
        list, root:
          does: reads
          options:
            -T|--template --name: text
        add:
          does: edits
          operands: write
          options:
            --name -r|--revision -m|--message --sparse-patterns: text
        forget, rename, update-stale: {does: edits, operands: text...}
    sparse:
      subcommands:
        list: reads
        set, reset:
          does: edits
          options:
            --add --remove: text
          flags: --clear
    config:
      subcommands:
        list, get, path:
          does: reads
          operands: text...
          options:
            -T|--template: text
          flags: --include-defaults --include-overridden --user --repo --workspace
        set, unset, edit:
          does: administers
          says: changes jj's settings
          operands: setting...
          flags: --user --repo --workspace
    util:
      subcommands:
        completion, config-schema, markdown-help: {does: reads, operands: text...}
        snapshot: edits
        gc: {does: discards, says: deletes unreachable commits}
        exec: {operands: command}
    gerrit:
      subcommands:
        upload: {does: publishes, says: uploads changes for review}
    git:
      subcommands:
        root: reads
        fetch, import, export:
          does: edits
          options:
            -b|--branch --remote: text
          flags: --tracked --all-remotes
        init:
          does: edits
          operands: write
          options:
            --git-repo: path
          flags: --colocate --no-colocate
        clone:
          does: edits
          operands: remote write
          options:
            --remote --depth --fetch-tags -b|--branch: text
          flags: --colocate --no-colocate
          altered-by: ext::*
        push:
          does: publishes
          target: {branch: open}
          says: pushes bookmarks, overwriting those that were rewritten
          options:
            --remote -b|--bookmark -r|--revision -c|--change --named -o|--option: text
          flags: -N|--allow-new --all --tracked --deleted --allow-empty-description --allow-private --dry-run
          cases:
            - {with: --dry-run, does: reads}
            - {with: --deleted, does: publishes destroys, says: deletes remote branches}
        remote:
          subcommands:
            list: reads
            add: {does: edits, operands: text remote, altered-by: ext::*}
            remove, rename: {does: edits, operands: text...}
            set-url: {does: administers, says: "points the remote {first} at {last}", operands: text remote}
  examples:
    reads:
      - jj
      - jj st
      - jj log -r 'main..@' --no-graph -n 5
      - jj diff --git --from main
      - jj op log
      - jj bookmark list
      - jj git push --dry-run
    edits: [jj new main, jj describe -m Fix, jj squash, jj rebase -d main, jj bookmark set topic -r @-, jj git fetch, jj undo]
    publishes: [jj git push -b topic]
    publishes destroys: [jj git push --deleted]
    destroys: [jj op abandon ..@-]
    administers: [jj config set --user ui.pager cat]
    maybe: [jj frobnicate]
