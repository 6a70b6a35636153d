dbt:
  does: reads
  acts-on: a database
  target: {database: open}
  style: shares-options
  options:
    --profiles-dir: use
    --project-dir: chdir
    --target-path --log-path: write
    -s|--select --exclude -t|--target --vars: text
  subcommands:
    parse, list, ls, debug: builds
    docs:
      subcommands:
        generate, serve: builds
    source:
      subcommands:
        freshness: builds
    test:
      does: builds
      flags: --store-failures
      cases:
        - {with: --store-failures, does: publishes}
    run, build, seed, snapshot, clone, retry, run-operation:
      does: publishes
      says: changes the warehouse
      flags: -f|--full-refresh
      cases:
        - {with: --full-refresh, does: destroys, says: rebuilds tables from nothing}
    show: {does: builds, options: {--inline: sql, --limit: text}}
    compile: {does: builds, options: {--inline: code}}
    deps:
      does: builds
      options: {--add-package: text}
      flags: --upgrade
      cases:
        - {with: --add-package --upgrade, does: installs}
    clean: {does: builds, options: {--no-clean-project-files-only: flag alters}}
  examples:
    builds: [dbt compile -s orders, dbt test]
    publishes: [dbt run --select orders]
    installs: [dbt deps --upgrade]

sqlc:
  does: reads
  subcommands:
    version: {does: reads, operands: text...}
    generate, compile, vet, diff, init: {does: builds, options: {-f|--file: use}}
    push, verify, createdb: publishes
  examples:
    builds: [sqlc generate]

sqlfluff:
  does: reads
  subcommands:
    lint, parse, render:
      does: builds
      operands: read...
      options: {--config: use, --write-output: write, -d|--dialect: text}
    fix, format: {does: builds, operands: write..., options: {--config: use, -d|--dialect: text}}
    version, rules, dialects: {does: reads, operands: text...}
  examples:
    builds: [sqlfluff lint models --dialect postgres]
