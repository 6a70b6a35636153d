psql:
  does: reads
  acts-on: a database
  target: {database: -d|--dbname first postgres}
  grant: whole
  dialect: postgres
  input: sql
  help-options: -? -V
  operands: remote text
  options:
    -h|--host: url
    -c|--command: sql
    -d|--dbname: remote+marked
    -v|--set|--variable: setting
    -f|--file: read
    -L|--log-file: write
    -U|--username -p|--port -F|--field-separator -R|--record-separator -P|--pset -T|--table-attr: text
    -o|--output: write+marked
  flags: >-
    -w|--no-password -W|--password -l|--list -X|--no-psqlrc -1|--single-transaction -a|--echo-all -b|--echo-errors
    -e|--echo-queries -E|--echo-hidden -n|--no-readline -q|--quiet -s|--single-step -S|--single-line -A|--no-align --csv
    -H|--html -t|--tuples-only -x|--expanded -z|--field-separator-zero -0|--record-separator-zero
  altered-by: "*host=* *hostaddr=* |*"
  cases:
    - {with: --file, does: unknown, says: runs a file of SQL}
    - {with: --list, does: reads}
  examples:
    reads:
      - psql -l
      - psql -h localhost -U app -d shop -c 'select count(*) from users'
      - psql -Atc '\dt' shop
      - psql shop -c 'explain select 1'
    publishes: [psql -c "insert into users values (1)"]
    publishes destroys: [psql -c 'drop table users']
    unknown: [psql -f schema.sql -c 'select 1']

pg_dump:
  does: reads
  acts-on: a database
  target: {database: -d|--dbname first postgres}
  grant: whole
  help-options: -? -V
  operands: remote
  options:
    -h|--host: url
    -f|--file: write
    -d|--dbname: remote+marked
    --filter: read
    -U|--username -p|--port -F|--format -t|--table -T|--exclude-table -n|--schema -N|--exclude-schema: text
    -e|--extension -E|--encoding -j|--jobs -Z|--compress -S|--superuser --role --section: text
    --exclude-table-data --rows-per-insert --lock-wait-timeout --snapshot --restrict-key: text
    --extra-float-digits: text
  flags: >-
    -w|--no-password -W|--password -a|--data-only -s|--schema-only -c|--clean -C|--create -O|--no-owner
    -x|--no-privileges|--no-acl -b|--large-objects|--blobs -B|--no-large-objects|--no-blobs --disable-dollar-quoting
    --enable-row-security --load-via-partition-root --no-publications --no-security-labels --no-subscriptions
    --no-table-access-method --no-toast-compression --no-unlogged-table-data --serializable-deferrable --strict-names
    --use-set-session-authorization -v|--verbose --if-exists --inserts --column-inserts --no-comments --no-tablespaces
    --no-sync --disable-triggers --quote-all-identifiers --on-conflict-do-nothing
  altered-by: "*host=* *hostaddr=*"
  examples:
    reads: [pg_dump --schema-only shop]
    edits: [pg_dump -Fc -f shop.dump shop]

pg_dumpall:
  does: reveals
  says: prints every database with its roles' password hashes
  acts-on: a database
  target: {database: -d|--dbname open postgres}
  grant: whole
  help-options: -? -V
  operands: text...
  options: {-h|--host: url, -f|--file: write, -U|--username -p|--port: text}
  flags: -w|--no-password -W|--password -g|--globals-only -r|--roles-only -s|--schema-only --no-role-passwords
  cases:
    - {with: --no-role-passwords, does: reads}
  examples:
    reveals: [pg_dumpall --globals-only]

pg_restore:
  does: reads
  acts-on: a database
  target: {database: -d|--dbname postgres}
  grant: whole
  help-options: -? -V
  operands: read
  options:
    -h|--host: url
    -f|--file: write
    -d|--dbname: any
    -L|--use-list: read
    -U|--username -p|--port -F|--format -t|--table -n|--schema -j|--jobs: text
  flags: >-
    -w|--no-password -W|--password -l|--list -c|--clean -C|--create -a|--data-only -s|--schema-only -O|--no-owner
    -x|--no-privileges|--no-acl -v|--verbose --if-exists -1|--single-transaction
  cases:
    - {with: [--dbname, --clean], does: destroys, says: "replaces a database's contents with {first}"}
    - {with: --dbname, does: publishes, says: "loads {first} into a database"}
  examples:
    reads: [pg_restore -l shop.dump]
    publishes: [pg_restore -d shop shop.dump]
    publishes destroys: [pg_restore --clean -d shop shop.dump]

pg_isready:
  does: reads
  acts-on: a database
  target: {database: -d|--dbname postgres}
  grant: whole
  help-options: -? -V
  operands: text...
  options: {-h|--host: url, -d|--dbname: remote+marked, -U|--username -p|--port -t|--timeout: text}
  flags: -w|--no-password -W|--password -q|--quiet
  altered-by: "*host=* *hostaddr=*"
  examples:
    reads: [pg_isready -h localhost -p 5432]

createdb, createuser:
  does: publishes
  says: creates {first}
  acts-on: a database
  target: {database: first postgres}
  grant: whole
  help-options: -? -V
  options: {-h|--host: url, -U|--username -p|--port -O|--owner -T|--template -E|--encoding: text}
  flags: -w|--no-password -W|--password
  examples:
    publishes: [createdb -U app shop]

dropdb, dropuser:
  does: destroys
  says: drops {first}
  acts-on: a database
  target: {database: first postgres}
  grant: whole
  help-options: -? -V
  options: {-h|--host: url, -U|--username -p|--port: text}
  flags: -w|--no-password -W|--password --if-exists -f|--force
  examples:
    publishes destroys: [dropdb --if-exists shop]

vacuumdb, reindexdb, clusterdb, pgbench:
  does: publishes
  acts-on: a database
  target: {database: -d|--dbname first postgres}
  grant: whole
  help-options: -? -V
  options: {-h|--host: url, -U|--username -p|--port: text}
  flags: -w|--no-password -W|--password
  examples:
    publishes: [vacuumdb shop]

pg_basebackup:
  does: reveals
  says: copies a whole server
  acts-on: a database
  target: {database: -d|--dbname open postgres}
  grant: whole
  help-options: -? -V
  options: {-h|--host: url, -D|--pgdata: write, -U|--username -p|--port: text}
  flags: -w|--no-password -W|--password
  examples:
    reveals: [pg_basebackup -D backup]

pg_ctl:
  style: shares-options
  options: {-D|--pgdata: any, -l|--log: write, -o|--options: text alters, -p: any alters, -m|--mode: text}
  flags: -w|--wait
  subcommands:
    status: {does: reads, operands: text...}
    start, stop, restart, reload, promote, kill, init, initdb: administers
  examples:
    reads: [pg_ctl status -D data]
    administers: [pg_ctl -D data stop]

initdb, postgres, pg_ctlcluster, pg_upgrade, mysqld, mariadbd, mongod:
  does: administers
  says: sets up or starts a database server
  help-options: -V
  options: {--requirepass --masterauth: secret}
  examples:
    administers: [initdb data]

pg_config, pg_lsclusters:
  does: reads
  operands: text...
  flags: >-
    --bindir --includedir --includedir-server --libdir --pkglibdir --sharedir --pgxs --configure --cflags --ldflags --libs
    -h|--no-header
  examples:
    reads: [pg_config --bindir]

pgcli, litecli, usql:
  does: unknown
  target: {database: -d|--dbname first postgres}
  grant: whole
  examples:
    unknown: [pgcli shop]

redis-server, valkey-server:
  like: postgres
  help-options: -v
  examples:
    reads: [redis-server -v, postgres -V]

pg_controldata:
  does: reads
  operands: list
  options: {-D|--pgdata: list}
  examples:
    reads: [pg_controldata data]
