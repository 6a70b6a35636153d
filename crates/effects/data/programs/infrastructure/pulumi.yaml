pulumi:
  does: reads
  acts-on: infrastructure
  target:
    workspace: --stack $PULUMI_STACK pulumi-stack
    account: [aws-profile, $GOOGLE_PROJECT $GOOGLE_CLOUD_PROJECT $CLOUDSDK_CORE_PROJECT, $ARM_SUBSCRIPTION_ID]
  style: shares-options exact-options
  help-options: -h
  options:
    --token --access-token --auth --auth-token --password: secret
    -C|--cwd: chdir
    -v|--verbose: text number
    -s|--stack --color: text
  flags: --non-interactive -j|--json --show-secrets
  subcommands:
    version, about, whoami, help: {does: reads, operands: text...}
    logs: {does: reads, operands: text..., options: {--since -r|--resource: text}, flags: -f|--follow}
    preview, pre:
      does: builds
      options: {--save-plan --import-file: write, --policy-pack: program, -c|--config: setting, --config-file: use}
      flags: --remote
      cases:
        - {with: --remote, does: publishes, says: runs a preview in Pulumi's cloud}
        - {with: --show-secrets, does: builds reveals}
    install: builds
    up, update, refresh, import, cancel, watch:
      does: publishes
      says: changes infrastructure
      options: {-t|--target: text}
      flags: -y|--yes -f|--skip-preview
    destroy, down, dn: {does: destroys, says: destroys the stack's resources, flags: -y|--yes}
    config:
      does: reads
      cases:
        - {with: --show-secrets, does: reveals, says: prints the stack's secrets}
      subcommands:
        get: {does: reveals, says: "prints the setting {first}, even if it is a secret"}
        set, set-all: {does: publishes, operands: setting..., flags: --secret --plaintext --path}
        rm, rm-all, cp, refresh: publishes
    stack:
      does: reads
      flags: -i|--show-ids -u|--show-urls --show-name
      cases:
        - {with: --show-secrets, does: reveals}
      subcommands:
        ls, list, history, output:
          does: reads
          operands: text...
          options: {--page-size --page -p|--project -o|--organization: text}
          flags: -a|--all
          cases:
            - {with: --show-secrets, does: reveals, says: prints the stack's secrets}
        export: {does: reveals, says: prints the stack's state, options: {--file: write}}
        select, unselect:
          does: administers
          says: "switches to the stack {first}"
          target: none
          switches: {pulumi-stack: first --stack open}
        init: {does: publishes, target: {workspace: first --stack open}, switches: {pulumi-stack: first --stack open}}
        rename, import, change-secrets-provider: publishes
        rm:
          does: destroys
          says: "deletes the stack {first}"
          target: {workspace: first --stack $PULUMI_STACK pulumi-stack}
        tag:
          subcommands:
            ls, get: {does: reads, operands: text...}
            set, rm: publishes
        graph: {does: edits, operands: write}
    state:
      subcommands:
        delete: destroys
        move, rename, unprotect, protect, edit, repair: publishes
    plugin:
      subcommands:
        ls: {does: reads, operands: text..., flags: -p|--project}
        install: installs
    env:
      subcommands:
        open, get: reveals
        ls: {does: reads, operands: text...}
    new: installs
    login, logout: administers
    org:
      subcommands:
        get-default: {does: reads, operands: text...}
    policy:
      subcommands:
        ls: {does: reads, operands: text...}
  examples:
    reads: [pulumi stack ls, pulumi stack output url, pulumi config, pulumi whoami, pulumi stack tag ls, pulumi policy ls]
    builds: [pulumi preview --diff -s dev]
    publishes: [pulumi up --yes, pulumi preview --remote]
    publishes destroys: [pulumi destroy -y]
    reveals: [pulumi config get dbPassword, pulumi stack output --show-secrets, pulumi config --show-secrets]
