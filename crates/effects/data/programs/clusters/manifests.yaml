kustomize:
  does: reads
  subcommands:
    version, help: {does: reads, operands: text..., flags: --short}
    build: {like: kubectl kustomize}
    create, init, edit: builds
    cfg:
      subcommands:
        cat, count, grep, tree: {does: reads, operands: read...}
    localize: installs
    fn: unknown
  examples:
    reads: [kustomize build overlays/prod]
    builds: [kustomize edit set image app=app:2]

kubeconform, kubeval:
  does: builds
  style: whole-options
  operands: read...
  options: {-cache: write, -schema-location: source, -output -kubernetes-version -skip: text}
  examples:
    builds: [kubeconform -strict -summary k8s/]

kube-linter, kube-score:
  does: reads
  subcommands:
    lint, score: {does: builds, operands: read..., options: {--config: use}}
    version, checks, list: {does: reads, operands: text...}
  examples:
    builds: [kube-linter lint k8s/]

kubeseal:
  does: reads
  operands: text...
  options:
    -f|--secret-file: read
    -w|--sealed-secret-file --merge-into: write
    --cert: source
    --recovery-private-key: use
    -o|--format --scope -n|--namespace --name --controller-name --controller-namespace: text
    --from-file: read+marked
  flags: --fetch-cert --validate --raw --recovery-unseal
  after: {"*=": read}
  cases:
    - {with: --recovery-unseal, does: reveals, says: decrypts a sealed secret}
  examples:
    reads: [kubeseal --fetch-cert]
    reveals: [kubeseal --recovery-unseal]

skaffold:
  does: reads
  acts-on: a cluster
  target: {context: --kube-context kube-context, namespace: -n|--namespace kube-namespace}
  subcommands:
    version, help, schema: {does: reads, operands: text...}
    diagnose, test: builds
    build, render: {does: builds publishes, says: "builds images, and may push them"}
    run, dev, debug, deploy, apply, verify: {does: publishes, says: deploys to a cluster}
    delete: destroys
    config:
      subcommands:
        list: {does: reads, operands: text...}
        set, unset: administers
  examples:
    publishes: [skaffold run]
    publishes destroys: [skaffold delete]

tilt:
  does: reads
  acts-on: a cluster
  target: {context: --context kube-context, namespace: "-A|--all-namespaces=* -n|--namespace kube-namespace"}
  subcommands:
    version, doctor, get, describe, logs, api-resources, explain, help:
      does: reads
      operands: text...
      options: {-o|--output --port: text}
      flags: -f|--follow
    up, ci, trigger, enable, disable, apply: {does: publishes, says: deploys to a cluster}
    down, delete: destroys
  examples:
    reads: [tilt get uiresources]
    publishes: [tilt up]

kubent, popeye:
  does: reads
  acts-on: a cluster
  target: {context: --context kube-context, namespace: "-A|--all-namespaces=* -n|--namespace kube-namespace"}
  style: exact-options
  operands: text...
  options:
    --kubeconfig: any alters
    -f|--filename|--file: read
    -n|--namespace --context -o|--output|--out -t|--target-version -l|--lint: text
  flags: -A|--all-namespaces -e|--exit-error
  examples:
    reads: [kubent -o json, popeye -A]

pluto:
  does: reads
  style: shares-options exact-options
  options: {-d|--directory: read, -o|--output -t|--target-versions -n|--namespace --kube-context: text}
  subcommands:
    detect, detect-files, detect-helm, detect-api-resources, detect-all-in-cluster, list-versions, version:
      does: reads
      operands: read...
  examples:
    reads: [pluto detect-files -d k8s -o wide]

kyverno:
  does: reads
  other-options: doubtful
  subcommands:
    version: {does: reads, operands: text...}
    test, apply:
      does: builds
      operands: source...
      options: {-r|--resource -f|--values-file: source, -o|--output: write}
      flags: --detailed-results -p|--policy-report
  examples:
    builds: [kyverno apply policy.yaml --resource pod.yaml]

helm-docs:
  does: builds
  options: {-c|--chart-search-root -o|--output-file: write, -t|--template-files -f|--values-file: read}
  examples:
    builds: [helm-docs -c charts]
