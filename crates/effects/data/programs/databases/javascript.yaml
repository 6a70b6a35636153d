prisma:
  does: reads
  acts-on: a database
  target: {database: --url $DATABASE_URL open}
  style: package-tool shares-options
  help-options: -h -v
  options: {--schema: read, --config: use, --url: url}
  subcommands:
    version: {does: reads, operands: text..., flags: --json}
    generate, validate, format: builds
    studio: {does: administers, says: opens an editor for the database}
    migrate:
      subcommands:
        status: {does: reads, operands: text...}
        diff:
          does: builds
          options: {-o|--output: write, --shadow-database-url: url, --from-url --to-url: url}
          cases:
            - {with: --shadow-database-url, does: destroys, says: empties the shadow database}
        dev:
          does: publishes
          says: applies migrations, and may reset the database
          options: {-n|--name: text}
          flags: --create-only --skip-seed --skip-generate
        deploy, resolve: {does: publishes, says: applies migrations, options: {--applied --rolled-back: text}}
        reset: {does: destroys, says: empties the database, flags: -f|--force --skip-seed}
    db:
      subcommands:
        pull: builds
        push:
          does: publishes
          says: changes the database's schema
          flags: --force-reset --accept-data-loss --skip-generate
          cases:
            - {with: --force-reset --accept-data-loss, does: destroys, says: "changes the database's schema, and drops data"}
        seed: {does: publishes, says: seeds the database}
        execute: {does: publishes unknown, options: {--file: read}, flags: --stdin}
    init:
      does: builds
      flags: --db
      options: {--prompt --vibe: text}
      cases:
        - {with: --db --prompt --vibe, does: publishes, says: creates a hosted database}
  examples:
    reads: [prisma migrate status]
    builds: [prisma generate, prisma validate, prisma db pull]
    publishes: [prisma migrate dev --name add_users, prisma migrate deploy, prisma db push, prisma init --db]
    publishes destroys: [prisma migrate reset --force, prisma db push --accept-data-loss]

drizzle-kit:
  does: reads
  acts-on: a database
  target: {database: --url $DATABASE_URL open}
  style: package-tool shares-options
  options: {--config: use, --out: write, --schema: read, --url: url, --password: secret, --dialect: text, --host: url}
  subcommands:
    generate, generate:*, check, check:*, up, up:*, export, pull, introspect, introspect:*:
      does: builds
      flags: --init
      cases:
        - {with: --init, does: publishes, says: marks a migration as applied}
    migrate: {does: publishes, says: applies migrations}
    push, push:*:
      does: publishes
      says: changes the database's schema
      flags: --force --strict --verbose
      cases:
        - {with: --force, does: destroys, says: "changes the database's schema, and drops data"}
    drop: unknown
    studio: {does: administers, says: opens an editor for the database}
  examples:
    builds: [drizzle-kit generate --name add_users]
    publishes: [drizzle-kit migrate, drizzle-kit pull --init]
    publishes destroys: [drizzle-kit push --force]

knex:
  does: reads
  acts-on: a database
  target: {database: open}
  style: package-tool shares-options
  options: {--knexfile: program, --cwd: chdir, --connection: url, --env: text}
  subcommands:
    migrate:status, migrate:list, migrate:currentVersion: {does: reads, operands: text...}
    init, migrate:make, seed:make: builds
    migrate:latest, migrate:up, migrate:unlock, seed:run: {does: publishes, says: changes the database}
    migrate:rollback, migrate:down: {does: destroys, says: rolls back migrations, flags: --all}
  examples:
    reads: [knex migrate:status]
    builds: [knex migrate:make add_users]
    publishes destroys: [knex migrate:rollback]

sequelize, sequelize-cli:
  does: reads
  acts-on: a database
  target: {database: --url open}
  style: package-tool shares-options
  options: {--url: url, --config: use, --env: text}
  subcommands:
    db:migrate:status: {does: reads, operands: text...}
    init, init:*, migration:generate, migration:create, model:generate, model:create, seed:generate: builds
    seed:create: builds
    db:migrate, db:create, db:seed, db:seed:all: {does: publishes, says: changes the database}
    db:drop, db:migrate:undo, db:migrate:undo:all, db:seed:undo, db:seed:undo:all: {does: destroys, says: drops data}
  examples:
    builds: [sequelize migration:generate --name add-users]
    publishes: [sequelize db:migrate]

typeorm, typeorm-ts-node-commonjs, typeorm-ts-node-esm:
  does: reads
  acts-on: a database
  target: {database: open}
  style: package-tool shares-options
  options: {-d|--dataSource: use}
  subcommands:
    version: {does: reads, operands: text...}
    migration:show, schema:log: builds
    migration:create, migration:generate, entity:create, subscriber:create: {does: builds, operands: write}
    migration:run, cache:clear: {does: publishes, says: applies migrations}
    migration:revert, schema:drop, schema:sync: {does: destroys, says: "changes the schema, and may drop data"}
    query: {does: builds, operands: sql}
  examples:
    builds: [typeorm migration:show -d src/db.ts]
    publishes destroys: [typeorm schema:drop]

mikro-orm:
  does: reads
  acts-on: a database
  target: {database: open}
  style: package-tool
  subcommands:
    migration:create, migration:list, migration:pending, migration:check, generate-entities: builds
    cache:generate: builds
    migration:up, seeder:run, database:create, schema:create: publishes
    migration:down, migration:fresh, schema:drop, schema:fresh, schema:update: destroys
  examples:
    builds: [mikro-orm migration:create]
    publishes: [mikro-orm migration:up]
