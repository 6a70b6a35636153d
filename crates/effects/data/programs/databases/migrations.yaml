alembic:
  does: reads
  acts-on: a database
  target: {database: open}
  style: shares-options
  help-options: -h
  options: {-c|--config: use, -n|--name -x: text}
  flags: -q|--quiet
  subcommands:
    current, history, heads, branches, show, list_templates:
      does: reads
      operands: text...
      options: {-r|--rev-range: text}
      flags: -v|--verbose -i|--indicate-current
    revision, merge, check: builds
    init: {does: builds, operands: write}
    upgrade, stamp:
      does: publishes
      says: migrates the database to {first}
      operands: text
      flags: --sql
      cases:
        - {with: --sql, does: builds}
    downgrade:
      does: destroys
      says: rolls the database back to {first}
      operands: text
      flags: --sql -1
      cases:
        - {with: --sql, does: builds}
  examples:
    reads: [alembic current, alembic history -v]
    builds: [alembic revision --autogenerate -m 'add users', alembic upgrade head --sql]
    publishes: [alembic upgrade head]
    publishes destroys: [alembic downgrade -1]

# Several commands may follow one another.
flyway:
  does: unknown
  acts-on: a database
  target: {database: -url $FLYWAY_URL open}
  style: whole-options exact-options
  help-options: -v
  operands: text...
  options:
    -password: secret
    -configFiles: use
    -user -locations -schemas -target -outputType -environment: text
    -url: marked
  after: {"*://": url}
  altered-by: jdbc:h2:*init* *socketfactory*
  cases:
    - {operand: clean undo, does: destroys, says: drops data}
    - {operand: migrate baseline repair, does: publishes, says: applies migrations}
    - {operand: info validate version, does: reads}
  examples:
    reads: [flyway info, flyway -v]
    publishes: [flyway info migrate]
    publishes destroys: [flyway clean]

liquibase:
  does: reads
  acts-on: a database
  target: {database: --url open}
  style: shares-options exact-options
  options:
    --password: secret
    --changelog-file|--changeLogFile: read
    --defaults-file|--defaultsFile: use
    --output-file: write
    --username --contexts: text
    --url: marked
  flags: --verbose
  after: {"*://": url}
  altered-by: jdbc:h2:*init* *socketfactory*
  subcommands:
    status, history, validate, diff, list-locks, update-sql, updateSQL, rollback-sql: {does: reads, operands: text...}
    generate-changelog, diff-changelog: {does: builds, options: {--changelog-file|--changeLogFile: write}}
    update, update-count, update-to-tag, tag, changelog-sync, clear-checksums, release-locks:
      does: publishes
      says: applies migrations
    rollback, rollback-count, rollback-to-date, drop-all, dropAll: {does: destroys, says: drops data}
  examples:
    reads: [liquibase status --verbose]
    publishes: [liquibase update]

dbmate:
  does: reads
  acts-on: a database
  target: {database: --url $DATABASE_URL open}
  style: package-tool shares-options
  options: {-u|--url: url, --env-file: use, -d|--migrations-dir: any, -s|--schema-file: write, -e|--env: text}
  flags: --no-dump-schema
  subcommands:
    status, wait: {does: reads, operands: text..., flags: --exit-code --quiet}
    new, n, dump: builds
    up, migrate, create, load: {does: publishes, says: applies migrations}
    down, rollback, drop: {does: destroys, says: drops data}
  examples:
    reads: [dbmate status]
    publishes destroys: [dbmate drop]

# The command comes after an optional driver and address. An agent has the same name, so any other word is unknown.
goose:
  does: unknown
  acts-on: a database
  target: {database: open}
  style: whole-options exact-options
  operands: text...
  options: {-dir: path, -env: use, -table: text}
  flags: -s -v -allow-missing
  cases:
    - {first: run session configure, does: unknown}
    - {operand: down down-to redo reset, does: destroys, says: rolls back migrations}
    - {operand: up up-to up-by-one, does: publishes, says: applies migrations}
    - {first: create fix validate, does: builds}
    - {first: status version, does: reads}
  examples:
    reads: [goose -dir migrations status]
    builds: [goose create add_users sql]
    publishes: [goose postgres dbname=shop up]
    unknown: [goose session]

migrate:
  acts-on: a database
  target: {database: -database open}
  style: shares-options whole-options exact-options
  help-options: -help -version
  options: {-path: read, -source: any, -database: url}
  flags: -verbose
  subcommands:
    version: {does: reads, operands: text...}
    create: {does: builds, options: {-dir: write, -ext: text}, flags: -seq}
    up, force: {does: publishes, says: applies migrations}
    down, drop, goto: {does: destroys, says: drops data, flags: -all -f}
  examples:
    builds: [migrate create -ext sql -seq add_users]
    publishes: [migrate -path migrations up]

atlas:
  does: reads
  acts-on: a database
  target: {database: --url open}
  usual-hosts: postgres mysql mariadb maria sqlserver clickhouse
  style: shares-options
  options:
    -c|--config --dir: any
    -u|--url --dev-url: url
    --var: setting
    --env: text
    --to --from: remote
    --edit: flag alters
  subcommands:
    version: {does: reads, operands: text...}
    migrate:
      subcommands:
        status: {does: reads, operands: text...}
        new, diff, hash, lint, validate:
          does: builds
          flags: -w|--web
          cases:
            - {with: --web, does: publishes, says: uploads a report}
        apply, set, push: {does: publishes, says: applies migrations}
        down: destroys
    schema:
      subcommands:
        inspect, diff, fmt:
          does: builds
          flags: -w|--web
          cases:
            - {with: --web, does: publishes, says: uploads the schema}
        apply: {does: publishes, says: changes the database's schema}
        clean: destroys
  examples:
    builds: [atlas migrate diff add_users --env local]
    publishes: [atlas migrate apply --env local, atlas schema inspect --env local --web]

sqlx:
  does: reads
  acts-on: a database
  target: {database: --database-url $DATABASE_URL open}
  style: shares-options
  options: {-D|--database-url: url, --source: path}
  subcommands:
    prepare: builds
    migrate, mig:
      subcommands:
        info: {does: reads, operands: text...}
        add, build-script: builds
        run:
          does: publishes
          says: applies migrations
          operands: text...
          flags: --dry-run
          cases:
            - {with: --dry-run, does: reads}
        revert: {does: destroys, says: rolls back a migration}
    database, db:
      subcommands:
        create, setup: publishes
        drop, reset: {does: destroys, says: drops the database, flags: -y}
  examples:
    builds: [sqlx prepare --check]
    publishes: [sqlx migrate run]
    publishes destroys: [sqlx database reset -y]

diesel:
  does: reads
  acts-on: a database
  target: {database: --database-url $DATABASE_URL open}
  style: shares-options
  options: {--database-url: url, --migration-dir: any, --config-file: use}
  subcommands:
    print-schema: {does: reads, operands: text...}
    migration:
      subcommands:
        list, pending: {does: reads, operands: text...}
        generate: builds
        run: {does: publishes, says: applies migrations}
        revert, redo: {does: destroys, says: rolls back a migration}
    setup: publishes
    database:
      subcommands:
        setup: publishes
        reset, drop: {does: destroys, says: drops the database}
  examples:
    reads: [diesel migration list]
    publishes destroys: [diesel database reset]

sqitch:
  does: reads
  acts-on: a database
  target: {database: open}
  subcommands:
    status, log, plan: {does: reads, operands: text...}
    add, tag, rework: builds
    deploy, verify: publishes
    revert, rebase: destroys
  examples:
    reads: [sqitch status]
    publishes: [sqitch deploy]

hasura:
  does: reads
  acts-on: a database
  style: shares-options exact-options
  options: {--admin-secret: secret, --endpoint: url, --project: chdir, --envfile: use, --database-name: text}
  subcommands:
    version: {does: reads, operands: text...}
    metadata:
      subcommands:
        diff: {does: reads, operands: read...}
        export: builds
        apply, reload: publishes
        clear: destroys
    migrate:
      subcommands:
        status: {does: reads, operands: text...}
        apply: publishes
        delete: destroys
  examples:
    reads: [hasura migrate status]
    publishes: [hasura metadata apply]
