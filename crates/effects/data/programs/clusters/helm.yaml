helm:
  does: reads
  acts-on: a cluster
  target:
    context: --kube-apiserver=? --kube-context $HELM_KUBECONTEXT kube-context
    namespace: -A|--all-namespaces=* -n|--namespace $HELM_NAMESPACE kube-namespace
  style: shares-options exact-options
  help-options: -h
  options:
    --kube-apiserver: url
    --kube-token --password: secret
    --kube-ca-file --registry-config --repository-config: use
    --kubeconfig --post-renderer: any alters
    --repository-cache --content-cache --output-dir --destination --untardir: write
    --creds --src-creds --dest-creds: user:secret
    --burst-limit --color --colour --kube-as-group --kube-as-user --kube-context --kube-tls-server-name: text
    -n|--namespace --qps: text
  flags: --debug --kube-insecure-skip-tls-verify
  subcommands:
    help, completion: {does: reads, operands: text...}
    env:
      does: reads
      operands: text...
      cases:
        - {operand: HELM_KUBETOKEN, does: reveals}
    version: {does: reads, operands: text..., options: {--template: text}, flags: -c|--client --short}
    list, ls:
      does: reads
      operands: text...
      options: {-f|--filter -m|--max --offset -o|--output -l|--selector --time-format: text}
      flags: >-
        -a|--all -A|--all-namespaces -d|--date --deployed --failed --no-headers --pending -r|--reverse -q|--short
        --superseded --uninstalled --uninstalling
    status:
      does: reads
      operands: text...
      options: {-o|--output --revision: text}
      flags: --show-desc --show-resources
      cases:
        - {with: --debug --output=json|yaml, does: reveals, says: "prints the release {first} with its values and secrets"}
    history, hist: {does: reads, operands: text..., options: {--max -o|--output: text}}
    get:
      does: reads
      subcommands:
        notes: {does: reads, operands: text..., options: {--revision: text}}
        metadata: {does: reads, operands: text..., options: {-o|--output --revision: text}}
        values:
          does: reveals
          says: prints the release {first} with its secrets
          operands: text
          options: {-o|--output --revision: text}
          flags: -a|--all
        manifest:
          does: reveals
          says: prints the release {first} with its secrets
          operands: text
          options: {--revision: text}
        all:
          does: reveals
          says: prints the release {first} with its secrets
          operands: text
          options: {--revision --template: text}
        hooks:
          does: reveals
          says: prints the hooks of {first} with their secrets
          operands: text
          options: {--revision: text}
    search:
      does: reads
      target: none
      subcommands:
        repo:
          does: reads
          operands: text...
          options: {--max-col-width -o|--output --version: text}
          flags: --devel --fail-on-no-result -r|--regexp -l|--versions
        hub:
          does: reads
          operands: text...
          options: {--endpoint: url, --max-col-width -o|--output: text}
          flags: --fail-on-no-result --list-repo-url
    show, inspect:
      does: reads
      target: none
      subcommands:
        all, chart, crds, readme, values:
          does: reads
          operands: source
          options:
            --repo: url
            --ca-file --cert-file --key-file --keyring: use
            --jsonpath --username --version: text
          flags: --devel --insecure-skip-tls-verify --pass-credentials --plain-http --verify
    template:
      does: reads
      target: none
      operands: source...
      options:
        --set --set-string --set-literal --set-json: setting
        --set-file: read+marked
        -f|--values: source
        --repo: url
        --ca-file --cert-file --key-file --keyring: use
        --dry-run --wait: text attached
        --post-renderer-args -a|--api-versions --description --kube-version -l|--labels --name-template: text
        --output-dir: write
        -s|--show-only --timeout --username --version: text
      flags: >-
        --atomic --force --validate --create-namespace --dependency-update --devel --disable-openapi-validation --enable-dns
        --force-conflicts --force-replace -g|--generate-name --include-crds --insecure-skip-tls-verify --is-upgrade
        --no-hooks --pass-credentials --plain-http --release-name --replace --rollback-on-failure --server-side --skip-crds
        --skip-schema-validation --skip-tests --take-ownership --verify --wait-for-jobs
      after: {"*=": read}
      cases:
        - {with: --dependency-update, does: builds}
    lint:
      does: reads
      target: none
      operands: read...
      options:
        --set --set-string --set-literal --set-json: setting
        --set-file: read+marked
        -f|--values: source
        --repo: url
        --kube-version: text
      flags: --quiet --skip-schema-validation --strict --with-subcharts
      after: {"*=": read}
    verify: {does: reads, operands: read, options: {--keyring: use}}
    install:
      does: publishes
      says: installs the release {first}
      operands: text source
      options:
        --set --set-string --set-literal --set-json: setting
        --set-file: read+marked
        -f|--values: source
        --repo: url
        --ca-file --cert-file --key-file --keyring: use
        --dry-run --wait: text attached
        --post-renderer-args --description -l|--labels --name-template -o|--output: text
        --timeout --username --version: text
      flags: >-
        --atomic --force --create-namespace --dependency-update --devel --disable-openapi-validation --enable-dns
        --force-conflicts --force-replace -g|--generate-name --hide-notes --hide-secret --insecure-skip-tls-verify
        --no-hooks --pass-credentials --plain-http --render-subchart-notes --replace --rollback-on-failure --server-side
        --skip-crds --skip-schema-validation --take-ownership --verify --wait-for-jobs
      after: {"*=": read}
      cases:
        - {with: --dry-run=none|false|f|0, does: publishes}
        - {with: --dry-run, does: reads}
    upgrade:
      does: publishes
      says: upgrades the release {first}
      operands: text source
      options:
        --set --set-string --set-literal --set-json: setting
        --set-file: read+marked
        -f|--values: source
        --repo: url
        --ca-file --cert-file --key-file --keyring: use
        --dry-run --wait: text attached
        --post-renderer-args --description --history-max -l|--labels -o|--output: text
        --server-side --timeout --username --version: text
      flags: >-
        --atomic --force --cleanup-on-fail --create-namespace --dependency-update --devel --disable-openapi-validation
        --enable-dns --force-conflicts --force-replace --hide-notes --hide-secret --insecure-skip-tls-verify -i|--install
        --no-hooks --pass-credentials --plain-http --render-subchart-notes --reset-then-reuse-values --reset-values
        --reuse-values --rollback-on-failure --skip-crds --skip-schema-validation --take-ownership --verify --wait-for-jobs
      after: {"*=": read}
      cases:
        - with: [--dry-run, --reuse-values --reset-then-reuse-values]
          does: publishes reveals
          says: may print the release {first} with its stored secrets
        - {with: --dry-run=none|false|f|0, does: publishes}
        - {with: --dry-run, does: reads}
    rollback:
      does: publishes
      says: rolls back the release {first}
      operands: text...
      options: {--dry-run --wait: text attached, --history-max --server-side --timeout: text}
      flags: --force --cleanup-on-fail --force-conflicts --force-replace --no-hooks --wait-for-jobs
      cases:
        - {with: --dry-run=none|false|f|0, does: publishes}
        - {with: --dry-run, does: reads}
    uninstall, delete, del, un:
      does: destroys
      says: uninstalls the release {operands}
      operands: text...
      options: {--wait: text attached, --cascade --description --timeout: text}
      flags: --dry-run --ignore-not-found --keep-history --no-hooks
      cases:
        - {with: --dry-run, does: reads}
    test:
      does: publishes
      says: runs the tests of {first} in a cluster
      options: {--filter --timeout: text}
      flags: --logs
    create: {does: edits, operands: write, options: {-p|--starter: text}, target: none}
    package:
      does: builds
      target: none
      operands: read...
      options:
        --ca-file --cert-file --key-file --keyring --passphrase-file: use
        -d|--destination: write
        --app-version --key --username --version: text
      flags: -u|--dependency-update --insecure-skip-tls-verify --plain-http --sign
    pull, fetch:
      does: installs
      target: none
      says: downloads the chart {first}
      operands: any...
      options:
        --ca-file --cert-file --key-file --keyring: use
        -d|--destination: write
        --repo: url
        --username --version: text
      flags: --devel --insecure-skip-tls-verify --pass-credentials --plain-http --prov --untar --verify
    push: {does: publishes, says: "pushes the chart {first}", operands: read url, target: none}
    dependency, dep, dependencies:
      does: reads
      target: none
      subcommands:
        list, ls: {does: reads, operands: read, options: {--max-col-width: text}}
        build: {does: builds, operands: write}
        update, up: {does: installs, says: updates the chart's dependencies, operands: any, flags: --skip-refresh}
    repo:
      does: reads
      target: none
      subcommands:
        list, ls: {does: reads, operands: text..., options: {-o|--output: text}, flags: --no-headers}
        add:
          does: administers
          says: adds the chart repository {first}
          operands: text url
          options: {--ca-file --cert-file --key-file --keyring: use, --timeout --username: text}
          flags: --allow-deprecated-repos --force-update --insecure-skip-tls-verify --pass-credentials --password-stdin
        remove, rm: administers
        update, up: {does: administers, says: refreshes the lists of charts}
        index: {does: builds, operands: write, options: {--merge: read, --url: text}}
    registry:
      target: none
      subcommands:
        login: {like: docker login}
        logout: administers
    plugin:
      does: reads
      target: none
      subcommands:
        list, ls: {does: reads, operands: text..., options: {--type: text}}
        verify: {does: reads, operands: read, options: {--keyring: use}}
        install, add, update, up: installs
        uninstall, rm, remove: administers
    diff:
      subcommands:
        upgrade, release, revision, rollback:
          does: reads
          operands: source...
          options:
            --set --set-string --set-literal --set-json: setting
            --set-file: read+marked
            -f|--values: source
            --repo: url
            --version -C|--context --output: text
          flags: >-
            --install --allow-unreleased --reuse-values --reset-values --detailed-exitcode --no-color --no-hooks
            --three-way-merge -q|--suppress-secrets --show-secrets --show-secrets-decoded
          after: {"*=": read}
          cases:
            - {with: --show-secrets --show-secrets-decoded, does: reveals}
        version: {does: reads, operands: text...}
    unittest: {does: builds, options: {-o|--output-file: write}}
  examples:
    reads:
      - helm list -A
      - helm -n web status api
      - helm history api --max 5
      - helm get notes api
      - helm search repo nginx --versions
      - helm show values bitnami/nginx
      - helm template api ./chart -f values.yaml --set replicas=2
      - helm lint ./chart --strict
      - helm upgrade --install api ./chart --dry-run
      - helm install api ./chart --dry-run=server
      - helm uninstall api --dry-run
      - helm repo list
      - helm dep list ./chart
      - helm diff upgrade api ./chart
      - helm diff version
    edits: [helm create chart, helm template ./chart --output-dir out]
    builds: [helm dependency build ./chart, helm package ./chart]
    installs: [helm pull bitnami/nginx, helm dep update]
    publishes: [helm upgrade --install api ./chart --wait, helm install api ./chart --dry-run=none, helm rollback api 2]
    publishes destroys: [helm uninstall api]
    reveals: [helm get values api, helm get manifest api, helm status api -o json, helm get hooks api]
    administers: [helm repo update]
    maybe: [helm frobnicate, helm list --frobnicate]
    publishes reveals: [helm upgrade api ./chart --dry-run --reuse-values]

helmfile:
  does: reads
  acts-on: a cluster
  target: {context: --kube-context kube-context, namespace: -n|--namespace open}
  style: shares-options
  options:
    -f|--file --state-values-file: read
    --state-values-set: setting
    -b|--helm-binary: any alters
    -e|--environment -l|--selector -n|--namespace --kube-context --log-level: text
  flags: -q|--quiet --debug --no-color
  subcommands:
    version, help: {does: reads, operands: text...}
    list, status, lint: builds
    diff:
      does: builds
      flags: --show-secrets
      cases:
        - {with: --show-secrets, does: reveals}
    template, build, write-values: {does: builds reveals, says: prints the releases with their secrets filled in}
    apply, sync, test: {does: publishes, says: deploys the releases}
    destroy, delete: {does: destroys, says: uninstalls the releases}
    deps, fetch, init: installs
    repos: administers
  examples:
    builds: [helmfile -e staging diff]
    publishes: [helmfile apply]
    publishes destroys: [helmfile destroy]
