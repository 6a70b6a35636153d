sqlcmd, osql:
  does: reads
  acts-on: a database
  target: {database: open}
  grant: whole
  dialect: mssql
  input: sql
  help-options: -?
  operands: any...
  options: {-P -Z -z: secret, -Q -q: sql, -i: read, -o: write, -v: text alters, -U -d -s -w -h -l -t: text, -S: url}
  flags: -C -E -G -N -W -b -I
  cases:
    - {with: -i, does: unknown, says: runs a file of SQL}
    - {with: -Z -z, does: publishes, says: changes a password}
    - {at-least: 1, does: unknown}
  examples:
    reads: [sqlcmd -S localhost -U sa -C -Q 'select 1']
    publishes destroys: [sqlcmd -Q 'drop table users']

bcp:
  does: publishes
  says: copies rows in or out of a database
  grant: whole
  options: {-P: secret, -o: write, -U -d -S: text}
  examples:
    publishes: [bcp users in users.dat -S localhost]

clickhouse-client:
  does: reads
  acts-on: a database
  target: {database: open}
  grant: whole
  dialect: clickhouse
  input: sql
  style: exact-options
  operands: sql
  options:
    --password --token: secret
    -q|--query: sql
    --queries-file: read
    -h|--host: url
    -C|--config-file: use
    --port -u|--user -d|--database -f|--format: text
  flags: -s|--secure -n|--multiquery -m|--multiline -t|--time -E|--vertical
  cases:
    - {with: --queries-file, does: unknown, says: runs a file of SQL}
  examples:
    reads: [clickhouse-client -q 'select 1' --format JSON]
    publishes destroys: [clickhouse-client --query 'drop table events']

clickhouse:
  grant: whole
  style: shares-options exact-options
  options: {--password --token: secret}
  subcommands:
    client: {like: clickhouse-client}
    local: unknown
    server: administers
  examples:
    reads: [clickhouse client -q 'select 1']

snowsql:
  does: reads
  acts-on: a database
  target: {database: open}
  grant: whole
  dialect: snowflake
  input: sql
  operands: text...
  options:
    -q|--query: sql
    -f|--filename: read
    --token: secret
    --private-key-path: use
    -a|--accountname -u|--username -d|--dbname -s|--schemaname -r|--rolename -w|--warehouse: text
    -c|--connection: text
  cases:
    - {with: --filename, does: unknown, says: runs a file of SQL}
  examples:
    reads: [snowsql -c dev -q 'select 1']
    publishes destroys: [snowsql -q 'drop table users']

cockroach:
  does: reads
  acts-on: a database
  target: {database: --url $COCKROACH_URL open}
  style: shares-options
  options: {--url --host: url, --certs-dir: use, -u|--user -d|--database --format: text}
  flags: --insecure
  subcommands:
    version: {does: reads, operands: text...}
    sql:
      does: reads
      dialect: postgres
      input: sql
      operands: text...
      options: {-e|--execute: sql, -f|--file: read}
      cases:
        - {with: --file, does: unknown, says: runs a file of SQL}
    node:
      subcommands:
        ls, status: {does: reads, operands: text...}
        decommission, drain: publishes
    start, start-single-node: administers
  examples:
    reads: [cockroach sql --insecure -e 'select 1']

cqlsh, mycli, couchbase-cli, cypher-shell, iredis:
  does: unknown
  grant: whole
  options: {-p|--password: secret, -u|--username|--user -e|--execute: text}
  examples:
    unknown: [cqlsh -u app]

influx:
  does: reads
  acts-on: a database
  grant: whole
  style: shares-options whole-options exact-options
  options: {-password -token -t: secret, -host: url, -execute: code, -org: text}
  flags: -json
  cases:
    - {without: -execute, does: unknown}
  subcommands:
    ping, version: {does: reads, operands: text...}
    bucket, org, task, user:
      subcommands:
        list, ls: {does: reads, operands: text...}
        create, update: publishes
        delete: destroys
    auth, config: reveals
    write, restore: publishes
    delete: destroys
    query: unknown
  examples:
    reads: [influx bucket list]
    reveals: [influx auth list]

snow:
  does: reads
  acts-on: a database
  target: {database: open}
  dialect: snowflake
  style: shares-options exact-options
  help-options: -h --info
  options:
    --password --token --mfa-passcode: secret
    --private-key-file: use
    --host: url
    -c|--connection --database --schema --role --warehouse --format: text
  groups: object stage streamlit app snowpark git spcs service compute-pool connection
  verbs:
    list, describe, list-files, status, logs, test: {does: reads, operands: text..., options: {-l|--like: text}}
    create, deploy, run, execute, copy: publishes
    drop, remove, teardown: destroys
  subcommands:
    sql:
      does: reads
      input: sql
      operands: text...
      options: {-q|--query: sql, -f|--filename: read, -D|--variable: text alters}
      flags: -i|--stdin
      cases:
        - {with: -f, does: unknown, says: runs a file of SQL}
  examples:
    reads: [snow sql -q 'select 1', snow object list table]
    publishes destroys: [snow sql -q 'drop table users']
