countersign:
  style: shares-options exact-options
  help-options: -h -V help
  options:
    --token: secret
  subcommands:
    eval: {does: reads, options: {--profile: read}, flags: --trace}
    check: {does: reads, operands: read...}
    diff: {does: reads, operands: read read, options: {--fail-on: text}, flags: --json}
    import: {does: reads, operands: text read}
    schema, completions, doctor, help: {does: reads, operands: text...}
    login: {does: administers, operands: url, says: signs this machine in to Countersign, flags: --no-browser}
    logout: {does: administers, says: signs this machine out of Countersign}
    connect:
      does: administers
      operands: text
      says: changes how {first} is guarded
      options:
        --name --on-unreachable: text
        --settings --profile: path
      flags: --dry-run --remove --project
    install:
      does: administers
      says: changes how every host on this machine is guarded
      options:
        --url --user --host --env --on-unreachable: text
        --key-file: read
        --root --program: path
      flags: --staged --allow-user-hooks --dry-run --remove
    undo:
      does: administers
      says: puts back files as they were before an earlier call
      operands: text
      flags: -l|--list -y|--yes
      cases: [{with: --list, does: reads}]
    hook, mcp: {does: unknown, says: sends events in an agent's name}
    profile:
      subcommands:
        pull: {does: edits, operands: text..., options: {--dir: write}, flags: --force}
        push:
          does: publishes
          operands: read...
          says: replaces profiles on the server
          options:
            --id --note: text
          flags: --dry-run
  examples:
    reads: [countersign check profiles/coding.yaml, countersign eval --profile team.yaml --trace, countersign doctor]
    administers: [countersign connect codex --remove, countersign install --remove, countersign logout, countersign undo --yes]
    publishes: [countersign profile push profiles]
