mysql, mariadb:
  does: reads
  acts-on: a database
  target: {database: first -D|--database mysql}
  grant: whole
  dialect: mysql
  input: sql
  help-options: -? -V
  operands: text
  options:
    -p|--password --password1 --password2 --password3: secret attached
    -h|--host: url
    -S|--socket: any
    --defaults-file --defaults-extra-file --ssl-ca --ssl-cert --ssl-key: use
    --plugin-dir --pager: any attached alters
    --tee --result-file --log-error --tab: write
    -e|--execute --init-command: sql
    --delimiter: text alters
    -u|--user -P|--port --protocol --login-path --default-character-set --ssl-mode --connect-timeout: text
    -D|--database: text
  flags: >-
    --no-defaults --ssl --skip-ssl -C|--compress -v|--verbose --get-server-public-key -B|--batch -N|--skip-column-names
    -s|--silent -t|--table -E|--vertical -r|--raw -H|--html -X|--xml -A|--no-auto-rehash -f|--force -n|--unbuffered
    -U|--safe-updates --show-warnings --column-names
  examples:
    reads: [mysql -u app -p shop -e 'show tables', mysql -h localhost -NBe 'select 1']
    publishes: [mysql -e 'insert into users values (1)' shop]
    publishes destroys: [mysql -e 'drop database shop']

mysqldump, mariadb-dump, mysqlpump:
  does: reads
  acts-on: a database
  target: {database: "-A|--all-databases|-B|--databases=? first mysql"}
  grant: whole
  dialect: mysql
  help-options: -? -V
  operands: text...
  options:
    -p|--password --password1 --password2 --password3: secret attached
    -h|--host: url
    -S|--socket: any
    --defaults-file --defaults-extra-file --ssl-ca --ssl-cert --ssl-key: use
    --plugin-dir --pager: any attached alters
    --tee --result-file --log-error --tab -r|--result-file: write
    -w|--where: text alters
    --column-statistics: text attached
    -u|--user -P|--port --protocol --login-path --default-character-set --ssl-mode --connect-timeout: text
    --ignore-table --set-gtid-purged: text
  flags: >-
    --no-defaults --ssl --skip-ssl -C|--compress -v|--verbose --get-server-public-key -B|--databases -A|--all-databases
    -d|--no-data -t|--no-create-info -R|--routines -E|--events --triggers --single-transaction -q|--quick --compact
    --skip-comments --skip-lock-tables --no-tablespaces --hex-blob --add-drop-table -c|--complete-insert
    --skip-add-drop-table --skip-triggers --skip-add-locks --skip-extended-insert --skip-dump-date --skip-opt --no-create-db
  cases:
    - {with: --all-databases, does: reveals, says: prints every database with its users' password hashes}
    - {operand: mysql, does: reveals}
  examples:
    reads: [mysqldump --no-data -u app shop, mysqldump --no-data --skip-triggers shop]
    reveals: [mysqldump --all-databases]

mysqlshow, mariadb-show:
  does: reads
  acts-on: a database
  target: {database: first mysql}
  grant: whole
  dialect: mysql
  help-options: -? -V
  operands: text...
  options: &mysqlshow-options
    -p|--password --password1 --password2 --password3: secret attached
    -h|--host: url
    -S|--socket: any
    --defaults-file --defaults-extra-file --ssl-ca --ssl-cert --ssl-key: use
    --plugin-dir --pager: any attached alters
    --tee --result-file --log-error --tab: write
    -u|--user -P|--port --protocol --login-path --default-character-set --ssl-mode --connect-timeout: text
  flags: --no-defaults --ssl --skip-ssl -C|--compress -v|--verbose --get-server-public-key --count -k|--keys -i|--status
  examples:
    reads: [mysqlshow shop]

mysqlimport, mysqlcheck, mysqlslap:
  does: publishes
  acts-on: a database
  target: {database: first mysql}
  grant: whole
  dialect: mysql
  help-options: -? -V
  options: *mysqlshow-options
  flags: --no-defaults --ssl --skip-ssl -C|--compress -v|--verbose --get-server-public-key
  examples:
    publishes: [mysqlimport shop users.txt]

mysqlbinlog:
  does: reads
  acts-on: a database
  grant: whole
  dialect: mysql
  help-options: -? -V
  operands: read...
  options:
    -p|--password --password1 --password2 --password3: secret attached
    -h|--host: url
    -S|--socket: any
    --defaults-file --defaults-extra-file --ssl-ca --ssl-cert --ssl-key: use
    --plugin-dir --pager: any attached alters
    --tee --result-file --log-error --tab: write
    -u|--user -P|--port --protocol --login-path --default-character-set --ssl-mode --connect-timeout: text
    --start-datetime --stop-datetime --start-position --stop-position --base64-output -d|--database: text
  flags: --no-defaults --ssl --skip-ssl -C|--compress -v|--verbose --get-server-public-key
  examples:
    reads: [mysqlbinlog binlog.000001]

mysqlsh:
  does: unknown
  acts-on: a database
  target: {database: --uri first open}
  grant: whole
  dialect: mysql
  help-options: -? -V
  options: *mysqlshow-options
  flags: --no-defaults --ssl --skip-ssl -C|--compress -v|--verbose --get-server-public-key
  examples:
    unknown: [mysqlsh -u app]

mysqladmin, mariadb-admin:
  does: publishes
  acts-on: a database
  target: {database: open mysql}
  grant: whole
  dialect: mysql
  help-options: -? -V
  operands: setting...
  options:
    -p|--password --password1 --password2 --password3: secret attached
    -h|--host: url
    -S|--socket: any
    --defaults-file --defaults-extra-file --ssl-ca --ssl-cert --ssl-key: use
    --plugin-dir --pager: any attached alters
    --tee --result-file --log-error --tab: write
    -w|--wait: text attached
    -u|--user -P|--port --protocol --login-path --default-character-set --ssl-mode --connect-timeout: text
  flags: --no-defaults --ssl --skip-ssl -C|--compress -v|--verbose --get-server-public-key -s|--silent -f|--force
  cases:
    - {operand: drop, does: destroys, says: drops a database}
    - {operand: ping status version processlist extended-status variables, does: reads}
  examples:
    reads: [mysqladmin -h localhost ping --silent]
    publishes: [mysqladmin flush-logs, mysqladmin status shutdown]
    publishes destroys: [mysqladmin drop shop]
