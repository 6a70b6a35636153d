turbo:
  style: package-tool shares-options exact-options
  options:
    -F|--filter --concurrency --output-logs --log-order --log-prefix --env-mode --ui --cache --team: text
    --cwd: chdir
    --cache-dir --profile: write
    --token: secret
    --api: url
  flags: --no-daemon --no-color --color --skip-infer --no-update-notifier --force --affected
  subcommands:
    "*": {does: builds, named: task, operands: task..., after-dashes: npm test}
    run, watch: {does: builds, grant: operand, operands: task..., after-dashes: npm test}
    prune: {does: builds, options: {--out-dir: write}}
    ls, info, query, bin: {does: reads, operands: text..., options: {--output: text}}
    gen, generate: {does: builds, options: {-e|--example -c|--copy: any alters}}
    login, logout, link, unlink, telemetry: administers
  examples:
    reads: [turbo ls]
    builds: [turbo run build test --filter=web, npx turbo lint, turbo run test -- --coverage]
    administers: [turbo login]

nx:
  style: package-tool shares-options exact-options
  options:
    -t|--target|--targets -c|--configuration: task
    -p|--projects --exclude --base --head --output-style: text
    --parallel: text number
    # They replace what a run-commands target runs.
    --command --commands: script
  flags: --verbose --skip-nx-cache
  subcommands:
    "*": {does: builds, named: task}
    run, run-many, affected: {does: builds, grant: operand, operands: task...}
    generate, g: builds
    graph, dep-graph: {does: builds, options: {--file: write}}
    show, list, report:
      does: reads
      operands: text...
      flags: --json --affected --web
      options: {--type --with-target: text}
    exec, watch: {kind: launcher, finds: project, does: builds, operands: command}
    reset: builds
    add, init, migrate, import: installs
    release: {does: publishes, says: makes a release, flags: -d|--dry-run, cases: [{with: -d, does: builds}]}
    connect, connect-to-nx-cloud, login, logout: administers
  examples:
    reads: [nx show projects]
    builds: [nx test api, "npx nx run web:build", nx run-many -t lint test, nx affected --target=test --base=main]
    installs: [nx migrate latest]
    publishes: [nx release]

lerna:
  style: package-tool shares-options exact-options
  options:
    --scope --ignore --concurrency --loglevel: text
  flags: --stream --parallel --no-bail --since
  subcommands:
    run: {does: builds, grant: operand, operands: task any...}
    exec: {kind: launcher, finds: project, does: builds, operands: script...}
    list, ls, ll, la, changed, diff, info: {does: reads, flags: --json -a|--all -l|--long -p|--parseable --graph --toposort}
    bootstrap, clean, link, repair: builds
    add, init: installs
    publish, version: {does: publishes, says: tags and pushes a release}
  examples:
    builds: [lerna run test --scope web]
    publishes: [lerna publish from-package]

rush:
  subcommands:
    build, rebuild, install, check, change, test, lint: builds
    list: reads
    add, update, upgrade-interactive: installs
    publish, version: publishes
  examples:
    builds: [rush build --to web]

npm-run-all, run-s, run-p, gulp, grunt:
  does: builds
  grant: operand
  operands: task...
  options:
    --gulpfile --gruntfile --npm-path: program
    --cwd --base: chdir
    --max-parallel: text
  examples:
    builds: [run-p lint test, gulp build]
