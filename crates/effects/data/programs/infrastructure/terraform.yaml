terraform, tofu:
  does: reads
  acts-on: infrastructure
  target:
    workspace: $TF_WORKSPACE terraform-workspace
    account: [aws-profile, $GOOGLE_PROJECT $GOOGLE_CLOUD_PROJECT $CLOUDSDK_CORE_PROJECT, $ARM_SUBSCRIPTION_ID]
  style: shares-options whole-options exact-options
  help-options: -help -h -v -version
  options:
    -chdir: chdir attached
    -var -backend-config: setting
    -var-file: use
    -out -state-out -backup -generate-config-out: write
    -plugin-dir: any alters
    -json-into: write
    -net-mirror: url
    -fs-mirror: any alters
  flags: -no-color
  subcommands:
    version, modules: {does: reads, operands: text..., flags: -json}
    metadata:
      subcommands:
        functions: {does: reads, operands: text..., flags: -json}
    fmt:
      does: builds
      operands: write...
      options: {-list -write: text attached}
      flags: -check -diff -recursive
      target: none
    validate: builds
    graph: {does: builds, options: {-plan: use, -type: text}, flags: -draw-cycles}
    plan:
      does: builds
      options: &plan-options
        -var: setting
        -var-file -state: use
        -lock -input -refresh: text attached
        -target -replace -exclude -parallelism -lock-timeout: text
      flags: -compact-warnings -json -destroy -refresh-only -detailed-exitcode -show-sensitive
      cases:
        - {with: -show-sensitive, does: builds reveals, says: prints a plan with its secrets}
    get:
      does: builds
      flags: -update
      cases:
        - {with: -update, does: installs, says: updates the modules}
    init:
      does: builds
      options: {-from-module: source, -backend: text attached, -backend-config: setting+marked}
      flags: -upgrade -migrate-state -force-copy -reconfigure
      after: {address= *_address= endpoint=: url}
      cases:
        - {with: -migrate-state -force-copy, does: publishes, says: moves the state to another backend}
        - {with: -upgrade -from-module, does: installs, says: downloads newer providers and modules}
    providers:
      does: reads
      subcommands:
        schema, lock: builds
        mirror: {does: installs, operands: write}
    show:
      does: reads
      operands: use
      flags: -json -show-sensitive
      cases:
        - {with: -json -show-sensitive, does: reveals, says: prints the state or a plan with its secrets}
    # Asked for by name, or as JSON, a sensitive value is printed.
    output:
      does: reads
      operands: text...
      options: {-state: use}
      flags: -json -raw -show-sensitive
      cases:
        - {with: -show-sensitive, does: reveals}
        - {operand: "*secret* *password* *token* *key* *credential*", does: reveals, says: "prints the output {first}"}
        - first: >-
            *_id *_ids *_arn *_arns *_ip *_ips *_name *_names *_port *_dns *_region *_cidr *_host *_hostname *_domain
            *_endpoint id ip name region endpoint
          does: reads
        - {at-least: 1, does: reveals, says: "prints the output {first}, even if it is sensitive"}
        - {with: -json -raw, does: reveals, says: "prints every output, even those that are sensitive"}
    state:
      does: reads
      subcommands:
        list, ls: {does: reads, operands: text..., options: {-state: use, -id: text}}
        show:
          does: reads
          operands: text...
          options: {-state: use}
          flags: -show-sensitive
          cases:
            - {with: -show-sensitive, does: reveals}
        pull: {does: reveals, says: prints the state with its secrets}
        mv, replace-provider: {does: publishes, says: changes the state}
        push: {does: destroys, says: overwrites the state, operands: read, flags: -force}
        rm: {does: destroys, says: "removes {operands} from the state"}
        identities: {does: reads, operands: text..., flags: -json}
    workspace, env:
      does: reads
      target: none
      subcommands:
        list, show: {does: reads, operands: text...}
        select:
          does: administers
          switches: {terraform-workspace: first}
          says: switches to the workspace {first}
          flags: -or-create
          cases:
            - {with: -or-create, does: publishes administers}
        new:
          does: publishes
          says: "creates the workspace {first}"
          target: {workspace: first}
          switches: {terraform-workspace: first}
        delete: {does: destroys, says: "deletes the workspace {first}", flags: -force, target: {workspace: first}}
    apply:
      does: publishes
      says: applies changes to infrastructure
      operands: use
      options: *plan-options
      flags: -compact-warnings -json -auto-approve -destroy -refresh-only
      cases:
        - {with: -destroy, does: destroys, says: destroys infrastructure}
    destroy:
      does: destroys
      says: destroys infrastructure
      options: *plan-options
      flags: -compact-warnings -json -auto-approve
    import, refresh, taint, untaint, force-unlock:
      does: publishes
      says: changes the state
      options: *plan-options
      flags: -compact-warnings -json -force
    test: {does: publishes, says: runs tests that create real infrastructure, options: {-filter: text}, flags: -verbose}
    login, logout: administers
    console: unknown
    help: {does: reads, operands: text...}
  examples:
    reads:
      - terraform version
      - terraform -chdir=infra state list
      - terraform state show aws_instance.web
      - terraform show -no-color
      - terraform output
      - terraform output -raw vpc_id
      - terraform workspace list
      - terraform providers
      - terraform apply -help
      - terraform state identities -json
    builds:
      - terraform plan -var-file=dev.tfvars
      - terraform validate -json
      - terraform init -backend=false
      - terraform fmt -check -recursive
    installs: [terraform init -upgrade]
    publishes:
      - terraform apply -auto-approve
      - terraform import aws_instance.web i-1
      - terraform init -migrate-state
      - terraform test
    publishes destroys: [terraform destroy, terraform apply -destroy, terraform state rm aws_instance.web]
    reveals:
      - terraform output -json
      - terraform output -raw db_password
      - terraform output admin
      - terraform state pull
      - terraform show -json
    administers: [terraform workspace select prod]
    maybe: [terraform frobnicate]
    builds reveals: [terraform plan -show-sensitive]

terragrunt:
  like: terraform
  options:
    -terragrunt-working-dir -working-dir: chdir
    -terragrunt-tfpath -tf-path: any alters
    -terragrunt-source -source: source alters
    -terragrunt-config -config: use
    -auth-provider-cmd -terragrunt-auth-provider-cmd: script
    -terragrunt-log-level -log-level: text
    -out-dir -json-out-dir -download-dir -terragrunt-out-dir -terragrunt-json-out-dir -terragrunt-download-dir: write
    -source-map -terragrunt-source-map: any alters
    -backend-bootstrap -inputs-debug: flag alters
  flags: -terragrunt-non-interactive -non-interactive -all
  subcommands:
    run-all, run: {like: terragrunt}
    hclvalidate, validate-inputs, graph-dependencies, output-module-groups: builds
    hcl:
      subcommands:
        fmt, validate: builds
    graph: unknown
    render, render-json: reveals
    hclfmt: {does: builds, options: {-file -terragrunt-hclfmt-file: write}}
    find, list, terragrunt-info: {does: builds}
    dag, info:
      subcommands:
        graph, print: builds
  examples:
    builds: [terragrunt run-all plan, terragrunt hclfmt, terragrunt dag graph]
    publishes: [terragrunt run-all apply]
    publishes destroys: [terragrunt destroy]

cdktf:
  does: reads
  acts-on: infrastructure
  style: package-tool shares-options
  options: {-a|--app: script, -o|--output: write}
  subcommands:
    synth, diff, plan, list, get: builds
    deploy, apply, watch: publishes
    destroy: destroys
    output: reveals
    init, provider: installs
  examples:
    builds: [cdktf synth]
    publishes: [cdktf deploy]

tfenv, tgenv:
  does: reads
  subcommands:
    list, list-remote, version-name: {does: reads, operands: text...}
    install: installs
    use, uninstall: administers
  examples:
    reads: [tfenv list]
    installs: [tfenv install 1.9.0]

tflocal:
  like: terraform
  examples:
    builds: [tflocal plan]

bicep:
  like: az bicep
  help-options: -h -v
  subcommands:
    build, build-params, decompile, lint: {does: builds, operands: read, options: {--outfile --outdir: write}}
    format: {does: builds, operands: write}
    publish: publishes
  examples:
    builds: [bicep build main.bicep]
