hub:
  like: git
  acts-on: GitHub
  subcommands:
    api: {like: gh api, flags: -t|--flat}
    ci-status, browse, compare:
      does: reads
      operands: text...
      options:
        -f|--format: text
      flags: -v|--verbose -u|--url
    pr:
      subcommands:
        list, show:
          does: reads
          operands: text...
          options:
            -s|--state -h|--head -b|--base -f|--format -o|--sort -L|--limit: text
          flags: -u|--url
        checkout: {does: edits, operands: text..., switches: {git-branch: open}}
        merge: {does: publishes, says: "merges the pull request {first}", operands: text..., target: {branch: open}}
    issue, release:
      does: reads
      options:
        -s|--state -a|--assignee -c|--creator -l|--labels -f|--format -L|--limit: text
      subcommands:
        show, labels:
          does: reads
          operands: text...
          options:
            -f|--format: text
        create, update, edit, transfer:
          does: publishes
          says: changes an issue or a release
          operands: text...
          options:
            -m|--message: text
            -F|--file: read
            -a|--attach: any
        delete: {does: destroys, says: "deletes the release {first}", operands: text...}
    pull-request:
      does: publishes
      says: opens a pull request
      options:
        -m|--message -b|--base -h|--head: text
        -F|--file: read
    create, fork: {does: publishes, says: creates a repository}
    gist:
      subcommands:
        show: {does: reads, operands: text...}
        create: {does: publishes, says: "uploads {operands} as a gist", operands: read...}
    delete: {does: destroys, says: "deletes the repository {first}", operands: text...}
    sync: edits
  examples:
    reads: [hub pr list -s open, hub status, hub ci-status]
    publishes: [hub pull-request -m Fix]
    publishes destroys: [hub delete acme/app]
    maybe: [hub frobnicate]
