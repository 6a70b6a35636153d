kind:
  does: reads
  style: shares-options
  options: {-n|--name -v|--verbosity: text}
  flags: -q|--quiet
  subcommands:
    version, help, completion: {does: reads, operands: text...}
    get:
      subcommands:
        clusters, nodes: {does: reads, operands: text..., flags: -A|--all-clusters}
        kubeconfig: {does: reveals, says: prints a cluster's credentials}
    create: {does: installs administers, says: creates a local cluster, switches: {kube-context: open}}
    load, build: administers
    export:
      subcommands:
        kubeconfig: administers
        logs: {does: edits, operands: write}
    delete: {does: destroys, says: deletes a local cluster}
  examples:
    reads: [kind get clusters]
    reveals: [kind get kubeconfig]
    destroys: [kind delete cluster --name dev]

minikube:
  does: reads
  style: shares-options
  options: {-p|--profile -o|--output: text}
  flags: --alsologtostderr
  subcommands:
    status, ip, version, help, docker-env, podman-env, update-check, ssh-key, completion:
      does: reads
      operands: text...
      options: {--format --shell: text}
      flags: --short -u|--unset
    logs: {does: reads, operands: text..., options: {--file: write, -n|--length: text}, flags: -f|--follow --problems}
    addons:
      subcommands:
        list: {does: reads, operands: text...}
        enable, disable, configure: administers
    profile, service, node, cache:
      subcommands:
        list: {does: reads, operands: text...}
    image:
      subcommands:
        ls, list: {does: reads, operands: text..., options: {--format: text}}
        load, pull, build, rm, tag: administers
    config:
      subcommands:
        get, view: {does: reads, operands: text...}
        set, unset: administers
    start: {does: installs administers, says: starts a local cluster, switches: {kube-context: open}}
    stop, pause, unpause, tunnel, mount, dashboard, update-context, cp: administers
    delete: {does: destroys, says: deletes a local cluster}
    ssh: unknown
    kubectl:
      subcommands:
        "*": unknown
        get: {like: kubectl get}
        describe: {like: kubectl describe}
        logs: {like: kubectl logs}
  examples:
    reads: [minikube status, minikube addons list, minikube kubectl -- get pods, minikube image ls --format table]
    destroys: [minikube delete]

k3d:
  does: reads
  subcommands:
    version, help: {does: reads, operands: text...}
    cluster, node:
      subcommands:
        list, ls, get: &list
          does: reads
          operands: text...
          options: {-o|--output: text}
          flags: --no-headers --token
          cases:
            - {with: --token --output, does: reveals, says: prints a cluster's token}
        create: {does: installs administers, switches: {kube-context: open}}
        start, stop, edit: administers
        delete, rm, del: &delete {does: destroys, says: deletes a local cluster or a part of one}
    registry:
      subcommands:
        list, ls, get: *list
        create: installs administers
        delete, rm, del: *delete
    kubeconfig:
      subcommands:
        get, print, show: {does: reveals, says: prints a cluster's credentials}
        merge, write: administers
    image:
      subcommands:
        import: administers
  examples:
    reads: [k3d cluster list]
    reveals: [k3d kubeconfig get dev]

kubectx:
  does: reads
  switches: {kube-context: "--unset|-d=? first"}
  help-options: -h
  operands: text...
  flags: -c|--current -u|--unset -d
  cases:
    - {with: --unset -d, does: administers}
    - {at-least: 1, does: administers, says: "switches to {first}"}
  examples:
    reads: [kubectx -c]
    administers: [kubectx prod]

kubens:
  like: kubectx
  switches: {kube-namespace: first}
  examples:
    reads: [kubens]
    administers: [kubens web]

stern:
  does: reads
  target: {context: --context kube-context, namespace: "-A|--all-namespaces=* -n|--namespace kube-namespace"}
  operands: text...
  options:
    -t|--timestamps: text attached
    -T|--template-file: read
    --kubeconfig: any alters
    -n|--namespace -c|--container -E|--exclude-container --exclude-pod -e|--exclude -i|--include: text
    -H|--highlight -l|--selector --field-selector -s|--since --tail --timezone -o|--output --template: text
    --color --context --container-state --max-log-requests --node: text
  flags: -A|--all-namespaces --no-follow --only-log-lines --init-containers
  examples:
    reads: [stern api -n web --since 10m --no-follow]

k9s:
  does: unknown
  target: {context: --context kube-context, namespace: "-A|--all-namespaces=* -n|--namespace kube-namespace"}
  options: {-n|--namespace --context -c|--command: text}
  flags: -A|--all-namespaces --readonly
  subcommands:
    version, info, help: {does: reads, operands: text..., flags: -s|--short}
  examples:
    unknown: [k9s -n web]
    reads: [k9s version -s]
