kubectl, kubecolor:
  does: reads
  acts-on: a cluster
  target:
    context: --cluster=? -s|--server=? --context kube-context
    namespace: -A|--all-namespaces=* -n|--namespace kube-namespace
  style: shares-options exact-options
  help-options: -h
  options:
    -s|--server: url
    --token --password: secret
    --certificate-authority --client-certificate --client-key: use
    --cache-dir --profile-output --log-file: write
    --kubeconfig --kuberc: any alters
    --as --as-group --as-uid --cluster --context --log-flush-frequency -n|--namespace --profile: text
    --request-timeout --tls-server-name --user --username -v|--v --vmodule: text
  flags: --disable-compression --insecure-skip-tls-verify --match-server-version --warnings-as-errors
  after: {go-template-file=: read, jsonpath-file=: read, custom-columns-file=: read, templatefile=: read}
  altered-by: go-template-file jsonpath-file templatefile
  subcommands:
    help, options, completion, api-versions: {does: reads, operands: text..., target: none}
    version: {does: reads, operands: text..., options: {-o|--output: text}, flags: --short --client}
    explain: {does: reads, operands: text..., options: {--api-version -o|--output: text}, flags: --recursive}
    api-resources:
      does: reads
      operands: text...
      options: {--api-group --categories -o|--output --sort-by --verbs: text}
      flags: --cached --namespaced --no-headers --show-managed-fields
    events:
      does: reads
      operands: text...
      options: {-o|--output: marked, --template: any, --chunk-size --for --types: text}
      flags: -A|--all-namespaces --allow-missing-template-keys --no-headers --show-managed-fields -w|--watch
    get:
      does: reads
      operands: text...
      options:
        -f|--filename -k|--kustomize: source
        -o|--output: marked
        --template: any
        --chunk-size --field-selector -L|--label-columns --raw -l|--selector --sort-by --subresource: text
      flags: >-
        -A|--all-namespaces --allow-missing-template-keys --ignore-not-found --no-headers --output-watch-events
        -R|--recursive --server-print --show-kind --show-labels --show-managed-fields -w|--watch --watch-only
      cases:
        - {with: [--filename --kustomize, -v], does: reveals, says: "prints what a manifest names, which may be a secret"}
        - {with: --raw=*://*, does: unknown}
        - operand: >-
            secret secrets secret/* secrets/* secret.* secrets.* secret,* secrets,* *,secret *,secrets *,secret,*
            *,secrets,* *,secret.* *,secrets.* oauthaccesstoken*
          with: --output=*yaml|json*|*template*|custom* --template -v
          does: reveals
          says: prints the contents of {operands}
        - with: [--filename --kustomize, --output=*yaml|json*|*template*|custom* --template]
          does: reveals
          says: prints what a manifest names, which may be a secret
        - {with: --raw=*secret*|*%*, does: reveals, says: prints secrets}
        - {with: --raw=*/proxy*|*/exec*|*/attach*, does: unknown}
    # It shows the token in a service account's secret.
    describe:
      does: reads
      operands: text...
      options: {-f|--filename -k|--kustomize: source, --chunk-size -l|--selector: text}
      flags: -A|--all-namespaces -R|--recursive --show-events
      cases:
        - operand: >-
            secret secrets secret/* secrets/* secret.* secrets.* secret,* secrets,* *,secret *,secrets *,secret,*
            *,secrets,* *,secret.* *,secrets.* oauthaccesstoken*
          does: reveals
          says: describes {operands}, and prints any token there
    logs:
      does: reads
      operands: text...
      options:
        -c|--container --limit-bytes --max-log-requests --pod-running-timeout -l|--selector --since: text
        --since-time --tail: text
      flags: >-
        --all-containers --all-pods -f|--follow --ignore-errors --insecure-skip-tls-verify-backend --prefix -p|--previous
        --timestamps
    wait:
      does: reads
      operands: text...
      options:
        -f|--filename -k|--kustomize: source
        -o|--output: marked
        --template: any
        --field-selector --for -l|--selector --timeout: text
      flags: --all -A|--all-namespaces --allow-missing-template-keys --local -R|--recursive --show-managed-fields
      cases:
        - {operand: secret secrets secret/* secrets/* secret.* secrets.*, with: -v, does: reveals}
        - with: [--filename --kustomize, --output --template -v]
          does: reveals
          says: prints what a manifest names, which may be a secret
        - operand: >-
            secret secrets secret/* secrets/* secret.* secrets.* secret,* secrets,* *,secret *,secrets *,secret,*
            *,secrets,* *,secret.* *,secrets.* oauthaccesstoken*
          with: --output --template
          does: reveals
          says: prints the contents of {operands}
    diff:
      does: reads
      operands: text...
      options: {-f|--filename -k|--kustomize: source, --concurrency --field-manager --prune-allowlist -l|--selector: text}
      flags: --force-conflicts --prune -R|--recursive --server-side --show-managed-fields
    top:
      does: reads
      subcommands:
        pod, pods, po:
          does: reads
          operands: text...
          options: {--field-selector -l|--selector --sort-by: text}
          flags: -A|--all-namespaces --containers --no-headers --show-swap --sum --use-protocol-buffers
        node, nodes, no:
          does: reads
          operands: text...
          options: {-l|--selector --sort-by: text}
          flags: --no-headers --show-capacity --show-swap --use-protocol-buffers
    cluster-info:
      does: reads
      subcommands:
        dump:
          does: reads
          operands: text...
          options: {--output-directory: write, -o|--output: marked, --template: any, --namespaces --pod-running-timeout: text}
          flags: -A|--all-namespaces --allow-missing-template-keys --show-managed-fields
    auth:
      subcommands:
        can-i:
          does: reads
          operands: text...
          options: {--subresource: text}
          flags: -A|--all-namespaces --list --no-headers -q|--quiet
        whoami:
          does: reads
          operands: text...
          options: {-o|--output: marked, --template: any}
          flags: --allow-missing-template-keys --show-managed-fields
        reconcile:
          does: publishes
          operands: text...
          options:
            -f|--filename -k|--kustomize: source
            --dry-run: text attached
            --template: any
            -o|--output: marked
            --raw: text
          cases: &reconcile-cases
            - operand: >-
                secret secrets secret/* secrets/* secret.* secrets.* secret,* secrets,* *,secret *,secrets *,secret,*
                *,secrets,* *,secret.* *,secrets.* oauthaccesstoken*
              with: --output --template -v
              does: publishes reveals
              says: changes and prints {operands}
            - {with: --dry-run=none|false|f|0, does: publishes}
            # The server answers with the stored object, which may be a secret.
            - with: [--dry-run=server, --filename --kustomize, --output=*yaml|json*|*template*|custom* --template -v]
              does: publishes reveals
              says: prints what a manifest names, which may be a secret
            - {with: --dry-run, without: --raw, does: reads}
    plugin:
      subcommands:
        list: {does: reads, operands: text..., flags: --name-only}
    kustomize:
      does: reads
      target: none
      operands: source
      options:
        -o|--output: write
        --helm-command: any alters
        --enable-alpha-plugins --enable-exec: flag alters
        --load-restrictor: text alters
        --mount: any
        -e|--env --helm-api-versions --helm-kube-version --network-name: text
      flags: --as-current-user --enable-helm --helm-debug --network
      cases:
        - operand: github.com/* gitlab.com/* *.git//* *?ref=*
          does: installs
          says: builds {first}, which it downloads
    config:
      does: reads
      target: none
      subcommands:
        current-context, get-clusters, get-users: {does: reads, operands: text...}
        get-contexts: {does: reads, operands: text..., options: {-o|--output: text}, flags: --no-headers}
        view:
          does: reads
          operands: text...
          options: {-o|--output: marked, --template: any}
          flags: --allow-missing-template-keys --flatten --merge --minify --raw --show-managed-fields
          cases:
            - {with: --raw --flatten, does: reveals, says: prints the clusters' credentials}
        use-context, use: {does: administers, says: "switches to the context {first}", switches: {kube-context: first}}
        set-context:
          does: administers
          switches: {kube-context: "--cluster=?", kube-namespace: --namespace}
          says: changes a context
          options: {--cluster --namespace --user: text}
          flags: --current
        set, unset, set-cluster, set-credentials, rename-context, delete-cluster, delete-context:
          does: administers
          switches: {kube-context: open}
          says: changes the cluster settings
        delete-user: {does: administers, says: changes the cluster settings}
    rollout:
      does: reads
      subcommands:
        status:
          does: reads
          operands: text...
          options: {-f|--filename -k|--kustomize: source, --revision -l|--selector --timeout: text}
          flags: -R|--recursive -w|--watch
        history:
          does: reads
          operands: text...
          options: {-f|--filename -k|--kustomize: source, -o|--output: marked, --template: any, --revision -l|--selector: text}
          flags: --allow-missing-template-keys -R|--recursive --show-managed-fields
        restart:
          does: publishes
          says: restarts {operands}
          operands: text...
          options: {-f|--filename -k|--kustomize: source, -o|--output: marked, --template: any, --field-manager -l|--selector: text}
          flags: --allow-missing-template-keys -R|--recursive --show-managed-fields
        undo:
          does: publishes
          says: rolls back {operands}
          operands: text...
          options:
            -f|--filename -k|--kustomize: source
            --dry-run: text attached
            --template: any
            -o|--output: marked
            --raw -l|--selector --to-revision: text
          flags: --allow-missing-template-keys -R|--recursive --show-managed-fields
          cases: *reconcile-cases
        pause, resume:
          does: publishes
          operands: text...
          options: {-f|--filename -k|--kustomize: source, -o|--output: marked, --template: any, --field-manager -l|--selector: text}
          flags: --allow-missing-template-keys -R|--recursive --show-managed-fields
    apply:
      does: publishes
      says: applies manifests to a cluster
      options:
        -f|--filename -k|--kustomize: source
        --dry-run: text attached
        --template: any
        -o|--output: marked
        --raw --cascade --field-manager --grace-period --prune-allowlist -l|--selector: text
        --subresource --timeout --validate: text
      flags: >-
        --all --allow-missing-template-keys --force --force-conflicts --openapi-patch --overwrite --prune -R|--recursive
        --server-side --show-managed-fields --wait --record
      cases: *reconcile-cases
      subcommands:
        view-last-applied:
          does: reads
          operands: text...
          options: {-f|--filename -k|--kustomize: source, -o|--output -l|--selector: text}
          flags: --all -R|--recursive
          cases:
            - operand: >-
                secret secrets secret/* secrets/* secret.* secrets.* secret,* secrets,* *,secret *,secrets *,secret,*
                *,secrets,* *,secret.* *,secrets.* oauthaccesstoken*
              does: reveals
              says: prints the contents of {operands}
            - {with: --filename --kustomize, does: reveals}
        set-last-applied, edit-last-applied: publishes
    create:
      does: publishes
      says: creates objects in a cluster
      options:
        -f|--filename -k|--kustomize: source
        --dry-run: text attached
        --template: any
        --edit: flag alters
        -o|--output: marked
        --raw --field-manager -l|--selector --validate: text
      flags: --allow-missing-template-keys -R|--recursive --save-config --show-managed-fields --windows-line-endings
      cases: *reconcile-cases
      subcommands:
        token: {does: reveals, says: "mints a token for {first}", options: {--duration --audience -o|--output: text}}
        secret, configmap, cm, deployment, deploy, namespace, ns, job, cronjob, cj, service, svc: &secret
          does: publishes
          operands: text...
          options:
            --from-literal: name=secret
            --docker-password: secret
            --from-env-file --cert --key: read
            --from-file: read+marked
            --dry-run: text attached
            -o|--output: marked
            --image --replicas --port --schedule --from --restart --type --tcp --rule --class --verb: text
            --resource --resource-name --role --clusterrole --serviceaccount --group --hard --selector: text
            --min-available --max-unavailable --value --docker-server --docker-username --docker-email: text
          flags: --save-config --append-hash
          after: {"*=": read}
          cases:
            - {with: --dry-run=none|false|f|0, does: publishes}
            - {with: --dry-run, does: reads}
        serviceaccount, sa, ingress, ing, role, rolebinding, clusterrole, clusterrolebinding, quota: *secret
        resourcequota, poddisruptionbudget, pdb, priorityclass, pc: *secret
    delete:
      does: destroys
      target: {namespace: "after:namespace|namespaces|ns -A|--all-namespaces=* -n|--namespace kube-namespace"}
      says: deletes {counted}
      operands: text...
      options:
        -f|--filename -k|--kustomize: source
        --dry-run --cascade: text attached
        -o|--output: marked
        --raw --field-selector --grace-period -l|--selector --timeout: text
      flags: --all -A|--all-namespaces --force --ignore-not-found -i|--interactive --now -R|--recursive --wait
      cases:
        - operand: secret secrets secret/* secrets/*
          with: -v
          does: destroys reveals
          says: deletes and prints {operands}
        - {with: --dry-run=none|false|f|0, does: destroys}
        - {with: --dry-run, without: --raw, does: reads}
        - {with: --filename --kustomize, does: destroys, says: deletes what the manifests name}
        - {with: --all --selector --field-selector, does: destroys, says: "deletes all matching {first}"}
    replace:
      does: publishes
      says: replaces objects in a cluster
      operands: text...
      options:
        -f|--filename -k|--kustomize: source
        --dry-run: text attached
        --template: any
        -o|--output: marked
        --raw --cascade --field-manager --grace-period --subresource --timeout --validate: text
      flags: --allow-missing-template-keys --force -R|--recursive --save-config --show-managed-fields --wait
      cases:
        - operand: >-
            secret secrets secret/* secrets/* secret.* secrets.* secret,* secrets,* *,secret *,secrets *,secret,*
            *,secrets,* *,secret.* *,secrets.* oauthaccesstoken*
          with: --output --template -v
          does: publishes reveals
          says: changes and prints {operands}
        - {with: --dry-run=none|false|f|0, does: publishes}
        - {with: --dry-run, without: --raw, does: reads}
        - {with: --force, does: destroys, says: deletes objects and creates them again}
    patch:
      does: publishes
      says: patches {operands}
      operands: text...
      options:
        -f|--filename -k|--kustomize: source
        --dry-run: text attached
        --template: any
        --patch-file: read
        -o|--output: marked
        --raw --field-manager -p|--patch --subresource --type: text
      flags: --allow-missing-template-keys --local -R|--recursive --show-managed-fields
      cases: *reconcile-cases
    scale:
      does: publishes
      says: scales {operands}
      operands: text...
      options:
        -f|--filename -k|--kustomize: source
        --dry-run: text attached
        --template: any
        -o|--output: marked
        --raw --current-replicas --replicas --resource-version -l|--selector --timeout: text
      flags: --all --allow-missing-template-keys -R|--recursive --show-managed-fields
      cases: *reconcile-cases
    autoscale:
      does: publishes
      says: scales {operands}
      operands: text...
      options:
        -f|--filename -k|--kustomize: source
        --dry-run: text attached
        --template: any
        -o|--output: marked
        --raw --cpu --field-manager --max --memory --min --name: text
        --cpu-percent: text
      flags: --allow-missing-template-keys -R|--recursive --save-config --show-managed-fields
      cases: *reconcile-cases
    label, annotate:
      does: publishes
      operands: text...
      options:
        -f|--filename -k|--kustomize: source
        --dry-run: text attached
        --template: any
        -o|--output: marked
        --raw --field-manager --field-selector --resource-version -l|--selector: text
      flags: >-
        --all -A|--all-namespaces --allow-missing-template-keys --list --local --overwrite -R|--recursive
        --show-managed-fields
      cases: *reconcile-cases
    expose:
      does: publishes
      operands: text...
      options:
        -f|--filename -k|--kustomize: source
        --dry-run: text attached
        --template: any
        -o|--output: marked
        --raw --cluster-ip --external-ip --field-manager -l|--labels --load-balancer-ip --name: text
        --override-type --overrides --port --protocol --selector --session-affinity --target-port --type: text
      flags: --allow-missing-template-keys -R|--recursive --save-config --show-managed-fields
      cases: *reconcile-cases
    taint:
      does: publishes
      operands: text...
      options:
        -f|--filename -k|--kustomize: source
        --dry-run: text attached
        --template: any
        -o|--output: marked
        --raw --field-manager -l|--selector --validate: text
      flags: --all --allow-missing-template-keys --overwrite --show-managed-fields
      cases: *reconcile-cases
    cordon, uncordon:
      does: publishes
      operands: text...
      options:
        -f|--filename -k|--kustomize: source
        --dry-run: text attached
        --template: any
        -o|--output: marked
        --raw -l|--selector: text
      cases: *reconcile-cases
    drain:
      does: publishes
      says: evicts every pod from {operands}
      operands: text...
      options:
        -f|--filename -k|--kustomize: source
        --dry-run: text attached
        --template: any
        -o|--output: marked
        --raw --chunk-size --grace-period --pod-selector -l|--selector: text
        --skip-wait-for-delete-timeout --timeout: text
      flags: --delete-emptydir-data --disable-eviction --force --ignore-daemonsets
      cases: *reconcile-cases
    run:
      does: publishes
      says: starts the pod {first}
      operands: text...
      options:
        -f|--filename -k|--kustomize: source
        --dry-run: text attached
        --template: any
        -o|--output: marked
        --raw --annotations --cascade --env --field-manager --grace-period --image: text
        --image-pull-policy -l|--labels --override-type --overrides --pod-running-timeout --port --restart: text
        --timeout: text
      flags: >-
        --allow-missing-template-keys --attach --command --expose --force --leave-stdin-open --privileged -q|--quiet
        -R|--recursive --rm --save-config --show-managed-fields -i|--stdin -t|--tty --wait
      cases: *reconcile-cases
    set:
      subcommands:
        image, resources, selector, serviceaccount, sa, subject:
          does: publishes
          operands: text...
          options:
            -f|--filename -k|--kustomize: source
            --dry-run: text attached
            --template: any
            -o|--output: marked
            --raw -c|--containers -l|--selector --limits --requests: text
          flags: --all --local
          cases: *reconcile-cases
        env:
          does: publishes
          operands: setting...
          options: {-e|--env: setting, --from -c|--containers: text}
          flags: --list --resolve --all
          cases:
            - {with: --list --resolve, does: publishes reveals}
    edit: {does: publishes, says: "edits {operands}"}
    certificate:
      subcommands:
        approve, deny: publishes
    cp:
      walks: all
      does: publishes
      says: copies files to or from a pod
      operands: source... target
      options: {-c|--container --retries: text}
      flags: --no-preserve
    exec:
      does: reads
      remote: machine
      grant: operand
      operands: text command
      options: {-f|--filename: source alters, -c|--container --pod-running-timeout: text}
      flags: -q|--quiet -i|--stdin -t|--tty
    attach, debug: publishes unknown
    port-forward:
      does: administers
      says: opens a local port into {first}
      operands: text...
      options: {--address --pod-running-timeout: text}
    proxy:
      does: administers
      says: opens the cluster's API on a local port
      options:
        --accept-hosts --accept-paths --address --api-prefix --keepalive -p|--port --reject-methods: text
        --reject-paths -u|--unix-socket -w|--www -P|--www-prefix: text
      flags: --append-server-path --disable-filter
    krew:
      subcommands:
        list, search, info, version: {does: reads, operands: text...}
        install, upgrade, update: installs
        uninstall: administers
    convert:
      does: reads
      operands: text...
      options: {-f|--filename: source, -o|--output: marked, --output-version: text}
      flags: --local
    ctx, ns: {like: kubectx}
    tree, who-can, get-all: {does: reads, operands: text..., flags: -A|--all-namespaces}
    argo:
      subcommands:
        rollouts:
          subcommands:
            get, list, status, version:
              does: reads
              operands: text...
              options: {-t|--timeout: text}
              flags: -w|--watch -A|--all-namespaces --no-color
            promote, abort, retry, restart, pause, undo, set: publishes
    cnpg:
      subcommands:
        status, version: {does: reads, operands: text..., flags: --verbose}
  examples:
    reads:
      - kubectl get pods -A -o wide
      - kubectl -n web get deploy/api -o yaml
      - kubectl --context prod get nodes --show-labels
      - kubectl get pods -o jsonpath='{.items[*].metadata.name}'
      - kubectl get secrets
      - kubectl get secret db -o name
      - kubectl get secretstores -o yaml
      - kubectl get --raw /healthz
      - kubectl describe pod api-0
      - kubectl logs -f deploy/api -c app --since=1h
      - kubectl top pods --containers
      - kubectl explain pod.spec --recursive
      - kubectl auth can-i create pods --as dev
      - kubectl config view --minify
      - kubectl config get-contexts
      - kubectl rollout status deploy/api
      - kubectl cluster-info
      - kubectl version --client
      - kubectl diff -f k8s/
      - kubectl kustomize overlays/dev
      - kubectl wait --for=condition=ready pod -l app=api
      - kubectl apply -f app.yaml --dry-run=server
      - kubectl delete pod a --dry-run=client
      - kubectl create deployment a --image=nginx --dry-run=client -o yaml
      - kubectl exec api-0 -- ls /app
      - kubectl delete -h
      - kubectl argo rollouts get rollout api
      - kubectl tree deploy api
      - kubectl ns
      - kubectl convert -f app.yaml
      - kubectl apply -f app.yaml --dry-run=client -o yaml
    publishes:
      - kubectl apply -f app.yaml
      - kubectl apply -k overlays/prod --dry-run=none
      - kubectl scale deploy/api --replicas=3
      - kubectl rollout restart deploy/api
      - kubectl create namespace web
      - kubectl set image deploy/api app=app:2
      - kubectl drain node-1 --ignore-daemonsets
      - kubectl cp a.txt api-0:/tmp/a.txt
    publishes destroys:
      - kubectl delete pods a b c
      - kubectl delete -f app.yaml
      - kubectl delete ns web --dry-run=none
      - kubectl delete --raw /api/v1/namespaces/web --dry-run=client
      - kubectl replace --force -f app.yaml
    reveals:
      - kubectl get secret db -o yaml
      - kubectl get secrets -ojson
      - kubectl get secret/db -o jsonpath='{.data.password}'
      - kubectl get pods,secrets -o yaml
      - kubectl get Secret db --template '{{.data}}'
      - kubectl get secrets.v1. -o custom-columns=A:.data
      - kubectl get --raw /api/v1/namespaces/web/secrets/db
      - kubectl describe secret admin-token
      - kubectl config view --raw
      - kubectl create token admin
      - kubectl get -f app.yaml -v=9
      - kubectl wait -f app.yaml --for=create -o yaml
    publishes reveals:
      - kubectl annotate secret db a=b --dry-run=client -o yaml
      - kubectl annotate secret db a=b --dry-run=client -v=9
      - kubectl apply -f app.yaml --dry-run=server -o yaml
    administers: [kubectl config use-context prod, kubectl port-forward svc/db 5432]
    maybe: [kubectl frobnicate, kubectl get pods --frobnicate, kubectl get "$KIND" -o yaml]
    installs: [kubectl kustomize github.com/team/app]
    publishes destroys reveals: [kubectl delete secret db --dry-run=server -v=9]
