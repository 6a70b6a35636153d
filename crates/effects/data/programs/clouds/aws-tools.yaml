cdk, aws-cdk, cdklocal:
  does: reads
  acts-on: AWS
  target: {account: --profile aws-profile}
  style: package-tool shares-options
  help-options: -h
  options:
    -a|--app --build: script
    -p|--plugin: any alters
    --proxy: url
    --ca-bundle-path: use
    -o|--output: write
    -c|--context --profile --region -r|--role-arn: text
  flags: >-
    -j|--json -v|--verbose --ci --no-color --strict --trace --debug --lookups --no-lookups --notices --no-notices
    --ignore-errors
  subcommands:
    list, ls, synth, synthesize, diff, metadata: {does: builds, operands: text..., options: {--template: read}}
    doctor, notices, version, docs, doc:
      does: reads
      operands: text...
      options: {-b|--browser: script}
      flags: --unacknowledged
    context:
      does: reads
      operands: text...
      options: {-e|--reset: text}
      flags: --clear -f|--force
      cases:
        - {with: --reset --clear, does: builds}
    acknowledge, ack: builds
    init, migrate: installs
    deploy, watch, bootstrap, import, rollback, refactor, drift:
      does: publishes
      says: deploys {operands} to AWS
      options: {-O|--outputs-file: write, --parameters: setting, --require-approval: text}
      flags: --all --hotswap -e|--exclusively
    destroy, gc: {does: destroys, says: "deletes the stacks {operands}", flags: --all -f|--force}
  examples:
    reads: [cdk doctor, cdk context --json]
    builds: [cdk synth --quiet, cdk diff Shop --profile dev, cdk ls -l]
    publishes: [cdk deploy --all --require-approval never]
    publishes destroys: [cdk destroy Shop -f]

sam:
  does: reads
  acts-on: AWS
  target: {account: --profile aws-profile}
  style: shares-options
  help-options: --info
  options: {-t|--template|--template-file: read, --config-file: use, --profile --region --config-env --stack-name: text}
  subcommands:
    validate: builds
    build:
      does: builds
      options:
        -b|--build-dir: write
        -cd|--cache-dir: write
        -s|--base-dir -m|--manifest: read
        -bi|--build-image: text alters
    local:
      subcommands:
        invoke, start-api, start-lambda, generate-event:
          does: builds
          options:
            -e|--event: read
            -n|--env-vars: use
            -l|--log-file: write
            -v|--docker-volume-basedir: read
            --layer-cache-basedir: write
            --container-host: url
            -ii|--invoke-image: text alters
    logs, traces:
      does: reads
      operands: text...
      options: {-n|--name -s|--start-time -e|--end-time --filter --output: text, --cw-log-group: text}
      flags: --tail --include-traces
    list:
      subcommands:
        endpoints, resources, stack-outputs: {does: reads, operands: text..., options: {--output: text}}
    init: installs
    deploy, sync, package, publish, pipeline, remote: {does: publishes, says: deploys to AWS}
    delete: {does: destroys, says: deletes the stack}
  examples:
    reads: [sam logs -n Api --tail, sam --info, sam logs --cw-log-group api]
    builds: [sam build, sam local invoke Api -e event.json, sam build --cache-dir .cache]
    publishes: [sam deploy]

serverless, sls:
  does: reads
  acts-on: a cloud
  target: {account: --aws-profile aws-profile}
  style: package-tool shares-options
  options: {-c|--config: use, -s|--stage -r|--region --aws-profile -f|--function: text}
  flags: --verbose
  subcommands:
    info, logs, metrics: {does: reads, operands: text..., options: {--startTime --filter: text}, flags: -t|--tail}
    offline: builds
    print: {does: reveals, says: prints the service with its variables filled in}
    deploy:
      does: publishes
      says: deploys the service
      subcommands:
        list: {does: reads, operands: text...}
        function: publishes
    invoke:
      does: publishes
      says: invokes a deployed function
      subcommands:
        local: {does: builds, options: {-p|--path: read}}
    rollback, dev: publishes
    remove: {does: destroys, says: deletes the service}
    plugin:
      subcommands:
        install: installs
    login, logout, config: administers
    package: {does: builds, options: {-p|--package: write}}
  examples:
    reads: [serverless info -s dev, serverless deploy list]
    builds: [serverless invoke local -f api, serverless package -p out]
    publishes: [serverless deploy --stage prod]
    publishes destroys: [serverless remove]

sst:
  does: reads
  acts-on: a cloud
  target: {account: --profile aws-profile}
  style: package-tool shares-options
  options: {--stage: text}
  flags: --verbose
  subcommands:
    version: {does: reads, operands: text...}
    diff, install, build, types: builds
    deploy, dev, refresh, unlock: {does: publishes, says: deploys the app}
    remove: {does: destroys, says: deletes the app's resources}
    secret, secrets:
      subcommands:
        list, get: {does: reveals, says: prints the app's secrets}
        set: {does: publishes, operands: text secret}
        load, remove: publishes
    add, upgrade, init: installs
    shell: unknown
  examples:
    builds: [sst diff --stage dev]
    reveals: [sst secret list]

amplify:
  does: reads
  acts-on: AWS
  target: {account: --profile aws-profile}
  subcommands:
    status, version, help: {does: reads, operands: text..., flags: -v|--verbose}
    env:
      subcommands:
        list: {does: reads, operands: text...}
    codegen, build, mock: builds
    push, publish, init, add, update, remove: publishes
    delete: {does: destroys, says: deletes the project's resources}
    pull, configure: administers
  examples:
    reads: [amplify status]
    publishes: [amplify push]

eksctl:
  does: reads
  acts-on: AWS
  target: {account: -p|--profile aws-profile}
  style: shares-options
  options:
    -f|--config-file: read
    -r|--region -p|--profile -c|--cluster -n|--name -o|--output -v|--verbose --namespace: text
  subcommands:
    get, version, info, help: {does: reads, operands: text...}
    utils:
      subcommands:
        describe-stacks, describe-addon-versions, schema: {does: reads, operands: text...}
        write-kubeconfig: administers
    update, upgrade, scale, drain, set, unset, enable, associate, disassociate, register: publishes
    deregister: publishes
    delete: {does: destroys, says: "deletes {operands}"}
    create:
      does: publishes
      operands: text...
      flags: --dry-run
      cases:
        - {with: --dry-run, does: reads}
  examples:
    reads: [eksctl get nodegroup --cluster prod, eksctl create cluster -f cluster.yaml --dry-run]
    publishes destroys: [eksctl delete cluster --name prod]
    publishes: [eksctl create cluster -f cluster.yaml]

eb:
  does: reads
  acts-on: AWS
  target: {account: --profile aws-profile}
  subcommands:
    status, list, health, events, logs:
      does: reads
      operands: text...
      options: {--profile -r|--region: text}
      flags: -v|--verbose -f|--follow
    printenv: {does: reveals, says: prints the environment's variables}
    deploy, create, scale, swap, restore, abort, clone: publishes
    setenv: {does: publishes, operands: setting...}
    terminate: destroys
  examples:
    reads: [eb status]
    reveals: [eb printenv]

localstack:
  does: reads
  subcommands:
    status, logs, wait: {does: reads, operands: text..., options: {-n|--tail -t|--timeout: text}, flags: -f|--follow}
    start: installs
    stop, restart: administers
  examples:
    reads: [localstack status services]
    administers: [localstack stop]
