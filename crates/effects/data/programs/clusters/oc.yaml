oc:
  like: kubectl
  subcommands:
    login:
      does: administers
      target: none
      switches: {kube-context: open}
      says: logs in to a cluster
      operands: url
      options: {-p|--password: secret, -u|--username: text}
    logout: administers
    status, projects: {does: reads, operands: text..., flags: --suggest -A|--all-namespaces -q|--short}
    project:
      does: reads
      target: none
      switches: {kube-namespace: first}
      operands: text...
      flags: -q|--short
      cases:
        - {at-least: 1, does: administers, says: "switches to the project {first}"}
    whoami:
      does: reads
      operands: text...
      flags: -t|--show-token -c|--show-context --show-server --show-console
      cases:
        - {with: --show-token, does: reveals, says: prints the cluster's token}
    extract: {does: reveals, says: "writes out the contents of {operands}"}
    new-app, new-project, new-build, start-build, cancel-build, import-image, tag, idle, policy: publishes
    rollback: publishes
    adm:
      subcommands:
        top: {like: kubectl top}
        policy:
          subcommands:
            who-can: {does: reads, operands: text...}
    rsh, rsync: unknown
    process:
      does: reads
      operands: text...
      options: {-f|--filename --param-file: source, -p|--param: setting, -o|--output: marked}
      flags: --local --parameters
  examples:
    reads: [oc get routes, oc whoami, oc project, oc adm policy who-can get pods, oc process -f app.yaml --local]
    reveals: [oc whoami -t, oc get secret db -o yaml]
    administers: [oc project web]
    publishes: [oc new-app nginx]
