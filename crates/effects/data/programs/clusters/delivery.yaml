argocd:
  does: reads
  acts-on: Argo CD
  style: shares-options exact-options
  options:
    --token --access-token --auth --auth-token --password: secret
    --server: url
    --port-forward-namespace --kube-context -o|--output --loglevel: text
  flags: --grpc-web --insecure --plaintext --core --port-forward
  groups: app appset proj repo repocreds cluster account cert gpg role windows actions
  verbs:
    list, get, history, diff, resources, logs, wait, can-i, get-user-info:
      does: reads
      operands: text...
      options:
        --local: read
        -l|--selector -p|--project -N|--app-namespace --revision --timeout --tail --container --kind --name: text
        -r|--repo -c|--cluster --since-seconds --until-time --filter --group --namespace: text
      flags: >-
        --refresh --hard-refresh --show-params --show-operation --health --sync -f|--follow --server-side-generate
        --orphaned --operation --suspended --degraded --exit-code
    manifests: {does: reads, operands: text..., options: {--revision --source: text}}
    create, add, set, unset, rollback, patch, patch-resource, edit, terminate-op, run: publishes
    update-password, rotate-auth: publishes
    delete, rm, delete-resource, delete-token: {does: destroys, says: "deletes {operands}"}
    generate-token, create-token: {does: publishes reveals, says: mints a token}
    sync:
      does: publishes
      operands: text...
      flags: --dry-run --prune
      cases:
        - {with: --dry-run, does: reads}
  subcommands:
    version, help: {does: reads, operands: text..., flags: --client --short}
    login, logout, relogin: administers
    context, ctx:
      does: reads
      operands: text...
      cases:
        - {at-least: 1, does: administers}
    admin:
      subcommands:
        initial-password, export: reveals
  examples:
    reads:
      - argocd app list -o wide
      - argocd app diff shop
      - argocd proj role list default
      - argocd app logs shop --since-seconds 60
      - argocd app sync shop --dry-run
    publishes: [argocd app sync shop]
    publishes destroys: [argocd app delete shop]
    publishes reveals: [argocd account generate-token]

flux:
  does: reads
  acts-on: a cluster
  target: {context: --context kube-context, namespace: "-A|--all-namespaces=* -n|--namespace =flux-system"}
  style: shares-options exact-options
  help-options: -h
  options:
    --kubeconfig: any alters
    --token --password: secret
    -n|--namespace --context -o|--output -l|--selector --timeout: text
  flags: -A|--all-namespaces --verbose
  subcommands:
    get, check, logs, events, stats, tree, trace, version, help, list:
      does: reads
      operands: text...
      options:
        --status-selector --level --kind --name --since --tail --for: text
        --api-version --types --components: text
      flags: -w|--watch --no-header --pre -f|--follow --client
    export:
      does: reads
      operands: text...
      flags: --all --with-credentials
      cases:
        - {with: --with-credentials, does: reveals}
    build, diff:
      does: reads
      operands: text...
      options: {--path --kustomization-file: read}
      flags: --dry-run
      cases:
        - {first: artifact, does: unknown}
    bootstrap, install, create, reconcile, suspend, resume, push, tag: publishes
    delete, uninstall: destroys
  examples:
    reads: [flux get kustomizations -A, flux check --pre, flux events --types Warning]
    publishes: [flux reconcile source git app]
    reveals: [flux export source git app --with-credentials]

istioctl:
  does: reads
  acts-on: a cluster
  target: {context: --context kube-context, namespace: "-A|--all-namespaces=* -n|--namespace kube-namespace"}
  style: shares-options exact-options
  help-options: -h
  options:
    --kubeconfig: any alters
    -n|--namespace --context -o|--output -l|--selector -i|--istioNamespace -r|--revision: text
  flags: -A|--all-namespaces
  subcommands:
    version, help, proxy-status, ps, verify-install: {does: reads, operands: text..., flags: --remote -s|--short}
    analyze, validate:
      does: reads
      operands: read...
      options: {-f|--filename: read, --failure-threshold: text}
      flags: --use-kube
    proxy-config, pc:
      subcommands:
        cluster, clusters, c, listener, listeners, l, route, routes, r, endpoint, endpoints, ep: &cluster
          does: reads
          operands: text...
          options: {--port --fqdn --name --address --direction --cluster: text}
        bootstrap, b: *cluster
        secret, secrets, s, all: reveals
        log: publishes
    experimental, x:
      subcommands:
        describe, precheck: {does: reads, operands: text...}
        authz:
          subcommands:
            check: {does: reads, operands: text...}
    manifest:
      subcommands:
        generate, diff: {does: reads, operands: read..., options: {-f|--filename: read, -s|--set: text, -o|--output: write}}
    kube-inject: {does: reads, operands: text..., options: {-f|--filename: read, -o|--output: write}}
    install, upgrade: publishes
    uninstall: destroys
    create-remote-secret: publishes reveals
    dashboard: administers
    remote-clusters: {does: reads, operands: text...}
    profile, tag, waypoint:
      subcommands:
        list, status: {does: reads, operands: text...}
    ztunnel-config, zc:
      subcommands:
        workload, workloads, service, services, policy, policies: {does: reads, operands: text...}
  examples:
    reads: [istioctl analyze -A, istioctl pc routes api-0, istioctl tag list, istioctl x authz check api-0]
    publishes: [istioctl install]
    edits: [istioctl manifest generate -o out]

linkerd:
  does: reads
  acts-on: a cluster
  target: {context: --context kube-context, namespace: "-A|--all-namespaces=* -n|--namespace kube-namespace"}
  style: shares-options exact-options
  help-options: -h
  options: {--kubeconfig: any alters, -n|--namespace --context -o|--output -l|--selector: text}
  flags: -A|--all-namespaces
  subcommands:
    check, version, diagnostics, identity, authz, help: {does: reads, operands: text..., flags: --pre --proxy --client}
    viz:
      subcommands:
        stat, top, routes, edges, check: {does: reads, operands: text..., options: {--to --from -t|--time-window: text}}
    inject, uninject: {does: reads, operands: source...}
    install, upgrade: {does: reveals, says: prints manifests that hold the mesh's keys}
  examples:
    reads: [linkerd check, linkerd viz stat deploy --to deploy/api]
    reveals: [linkerd install]

cilium:
  does: reads
  acts-on: a cluster
  target: {context: --context kube-context, namespace: "-A|--all-namespaces=* -n|--namespace =kube-system"}
  style: shares-options exact-options
  help-options: -h
  options: {--kubeconfig: any alters, -n|--namespace --context -o|--output -l|--selector: text}
  flags: -A|--all-namespaces
  subcommands:
    status, version, help: {does: reads, operands: text..., flags: --wait --verbose}
    config:
      subcommands:
        view: {does: reads, operands: text...}
        set, delete: publishes
    install, upgrade, connectivity, hubble: publishes
    uninstall: destroys
    clustermesh, encryption, bgp:
      subcommands:
        status, peers, routes: {does: reads, operands: text..., flags: --wait}
        enable, disable, connect, disconnect: publishes
  examples:
    reads: [cilium status, cilium clustermesh status]
    publishes: [cilium install]

velero:
  does: reads
  acts-on: a cluster
  target: {context: --context kube-context, namespace: "-A|--all-namespaces=* -n|--namespace =velero"}
  style: shares-options exact-options
  help-options: -h
  options: {--kubeconfig: any alters, -n|--namespace --context -o|--output -l|--selector: text}
  flags: -A|--all-namespaces
  groups: backup restore schedule backup-location snapshot-location plugin repo
  verbs:
    get, describe, logs: {does: reads, operands: text..., flags: --details --show-labels}
    create, set, add, pause, unpause: publishes
    delete, remove: {does: destroys, says: "deletes {operands}"}
  subcommands:
    get, describe, version, help: {does: reads, operands: text..., flags: --details --client-only}
    install, create: publishes
    uninstall, delete: destroys
  examples:
    reads: [velero backup get]
    publishes: [velero restore create]
    publishes destroys: [velero backup delete nightly]

argo:
  does: reads
  acts-on: a cluster
  target: {context: --context kube-context, namespace: "-A|--all-namespaces=* -n|--namespace kube-namespace"}
  style: shares-options exact-options
  help-options: -h
  options: {--kubeconfig: any alters, -n|--namespace --context -o|--output -l|--selector: text}
  flags: -A|--all-namespaces
  subcommands:
    list, get, logs, watch, wait, version, help:
      does: reads
      operands: text...
      options: {--status --since -c|--container: text, --tail: text}
      flags: -f|--follow --running --completed --short
    lint: {does: reads, operands: read..., flags: --offline}
    template, cron, cluster-template:
      subcommands:
        list, get: {does: reads, operands: text...}
        create, update: publishes
        delete: destroys
        lint: {does: reads, operands: read...}
    archive:
      subcommands:
        list, get: {does: reads, operands: text...}
        delete: destroys
    submit, resubmit, retry, resume, suspend, stop, terminate: publishes
    delete: destroys
    auth:
      subcommands:
        token: reveals
  examples:
    reads: [argo list -n ci, argo template lint build.yaml]
    reveals: [argo auth token]

tkn:
  does: reads
  acts-on: a cluster
  target: {context: --context kube-context, namespace: "-A|--all-namespaces=* -n|--namespace kube-namespace"}
  style: shares-options exact-options
  help-options: -h
  options: {--kubeconfig: any alters, -n|--namespace --context -o|--output -l|--selector: text}
  flags: -A|--all-namespaces
  groups: pipeline pipelinerun pr task taskrun tr eventlistener triggerbinding triggertemplate
  verbs:
    list, ls, describe, desc, logs:
      does: reads
      operands: text...
      options: {--limit: text}
      flags: -f|--follow -L|--last -a|--all
    start, cancel: publishes
    delete, rm: destroys
  subcommands:
    version: {does: reads, operands: text...}
  examples:
    reads: [tkn pipelinerun logs --last]
    publishes: [tkn pipeline start build]

kubeadm:
  does: reads
  subcommands:
    version: {does: reads, operands: text..., options: {-o|--output: text}}
    init, join: {does: administers, options: {--token --certificate-key: secret}}
    token, kubeconfig: publishes reveals
    reset: {does: destroys administers, says: removes this node's cluster state}
    certs:
      subcommands:
        check-expiration: {does: reads, operands: text...}
        renew: administers
        certificate-key: reveals
    upgrade:
      subcommands:
        plan, diff: {does: reads, operands: text...}
        apply, node: administers
    config:
      subcommands:
        print: {does: reads, operands: text...}
        images:
          subcommands:
            list: {does: reads, operands: text...}
            pull: installs
  examples:
    reads: [kubeadm version, kubeadm certs check-expiration, kubeadm upgrade plan]
    destroys administers: [kubeadm reset]

kops:
  does: reads
  acts-on: a cluster
  style: shares-options
  options: {--name --state -o|--output: text}
  subcommands:
    version, validate: {does: reads, operands: text..., options: {--wait: text}}
    get:
      subcommands:
        clusters, cluster, instancegroups, ig, instances: {does: reads, operands: text...}
        secrets, keypairs: reveals
    create, edit, update, upgrade, replace, rolling-update: publishes
    delete: destroys
    export: reveals administers
  examples:
    reads: [kops get clusters]
    publishes destroys: [kops delete cluster]

telepresence:
  does: reads
  subcommands:
    status, list, version: {does: reads, operands: text...}
    connect, quit: administers
    intercept, leave, replace, helm, uninstall: publishes
  examples:
    reads: [telepresence status]
    publishes: [telepresence intercept api]

hubble:
  does: reads
  style: shares-options exact-options
  options: {--server: url, -o|--output: text}
  subcommands:
    observe, status, list, version:
      does: reads
      operands: text...
      options: {--last --since -n|--namespace --pod --from-* --to-* --verdict --protocol --port -l|--label -t|--type: text}
      flags: -f|--follow -A|--all-namespaces
  examples:
    reads: [hubble observe --last 10 --verdict DROPPED]

talosctl:
  does: reads
  acts-on: a cluster
  style: shares-options exact-options
  options: {--talosconfig: use, -e|--endpoints: url, -n|--nodes --context -o|--output: text}
  subcommands:
    version, health, dmesg, logs, containers, stats, memory, processes, mounts, time, netstat:
      does: reads
      operands: text...
      flags: -f|--follow -k|--kubernetes --client --short
    get:
      does: reveals
      says: prints {first}, which may hold the cluster's keys
      operands: text...
      cases:
        - {first: members disks addresses links routes services extensions hostname nodename, does: reads}
    read, kubeconfig: reveals
    apply-config, patch, bootstrap, upgrade, upgrade-k8s, reboot, shutdown: publishes
    reset: destroys
  examples:
    reads: [talosctl get members]
    reveals: [talosctl get machineconfig -o yaml]
    publishes destroys: [talosctl reset]

kn, clusterctl, vcluster, cmctl, calicoctl:
  does: reads
  acts-on: a cluster
  target: {context: --context kube-context, namespace: "-A|--all-namespaces=* -n|--namespace kube-namespace"}
  style: shares-options exact-options
  help-options: -h
  options: {--kubeconfig: any alters, -n|--namespace --context -o|--output: text}
  flags: -A|--all-namespaces
  groups: service revision route broker trigger source domain
  verbs:
    list, ls, describe: {does: reads, operands: text...}
    create, update, apply: publishes
    delete: destroys
  subcommands:
    version, list, describe, status, check: {does: reads, operands: text...}
    get:
      does: reads
      operands: text...
      cases:
        - {operand: kubeconfig, does: reveals, says: prints a cluster's credentials}
    create, apply, init, upgrade, renew, approve, deny, patch, replace: publishes
    delete: destroys
  examples:
    reads: [kn service list, clusterctl describe cluster prod, cmctl status certificate web, calicoctl get ippool]
    reveals: [clusterctl get kubeconfig prod]
