# Graphite.
gt:
  acts-on: GitHub
  style: shares-options exact-options
  help-options: -h
  options:
    --cwd: chdir
  flags: -q|--quiet --debug --interactive --no-interactive --verify --no-verify
  aliases:
    create: c
    modify: m
    checkout: co
    submit: s ss
    restack: r
    log: l ls ll
  subcommands:
    log:
      does: reads
      operands: text...
      options:
        -n|--steps: text
      flags: -s|--stack -r|--reverse -a|--all -u|--show-untracked --classic
    info, parent, children, state, changelog: {does: reads, operands: text..., flags: -d|--diff -p|--patch -b|--body -s|--stat}
    trunk: {does: reads, flags: -a|--all}
    create, modify, squash, absorb:
      does: edits
      operands: text...
      options:
        -m|--message --into: text
      flags: -a|--all -u|--update -c|--commit -i|--insert -e|--edit -n|--no-edit -d|--dry-run
    checkout, up, down, top, bottom, restack, continue, abort, track, untrack, move, rename, fold, pop, undo, init:
      switches: {git-branch: open}
      does: edits
      operands: text...
      options:
        -p|--parent -o|--onto --source --branch -n|--steps --trunk: text
      flags: -a|--all --upstack --downstack --only -k|--keep
    sync, get:
      does: edits
      operands: text...
      flags: -f|--force -a|--all --restack --no-restack
      cases:
        - {with: -f, does: discards, says: overwrites and deletes local branches}
    delete:
      does: discards
      says: deletes the branch {first}
      operands: text...
      flags: -f|--force -c|--close
      cases:
        - {with: -c, does: destroys, says: "deletes the branch {first} and closes its pull request"}
    submit:
      does: publishes
      says: pushes the stack and opens its pull requests
      flags: --dry-run -s|--stack -d|--draft -p|--publish -n|--no-edit -f|--force
      cases:
        - {with: --dry-run, does: reads}
        - {with: -f, does: destroys, says: overwrites the stack's remote branches}
    merge:
      does: publishes
      target: {branch: open}
      says: merges the stack's pull requests
      flags: --dry-run
      cases:
        - {with: --dry-run, does: reads}
    auth, config, aliases:
      does: administers
      says: changes Graphite's settings
      options:
        -t|--token: secret
  examples:
    reads: [gt log short, gt submit --stack --dry-run]
    edits: [gt create -am Fix, gt restack, gt sync]
    destroys: [gt sync -f]
    publishes: [gt submit --stack, gt merge]
    maybe: [gt frobnicate]
