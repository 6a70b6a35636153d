mongosh, mongo:
  does: unknown
  acts-on: a database
  target: {database: first mongo}
  grant: whole
  style: exact-options
  options:
    -p|--password --tlsCertificateKeyFilePassword --sslPEMKeyPassword --awsSecretAccessKey: secret
    --awsSessionToken: secret
    --host --uri: url
    -o|--out: write
    --tlsCAFile --tlsCertificateKeyFile: use
    --eval: code
    -f|--file: read
    -u|--username -d|--db -c|--collection --port --authenticationDatabase --authenticationMechanism: text
  flags: --tls --ssl --quiet
  examples:
    unknown: [mongosh shop --eval 'db.users.countDocuments()']

mongodump:
  does: edits
  acts-on: a database
  target: {database: --uri first mongo}
  grant: whole
  style: exact-options
  operands: url
  options:
    -p|--password --tlsCertificateKeyFilePassword --sslPEMKeyPassword --awsSecretAccessKey: secret
    --awsSessionToken: secret
    --host --uri: url
    -o|--out: write
    --tlsCAFile --tlsCertificateKeyFile: use
    --archive: write attached
    -u|--username -d|--db -c|--collection --port --authenticationDatabase --authenticationMechanism: text
    -q|--query: text
  flags: --tls --ssl --quiet --gzip
  cases:
    - {without: --out --archive, does: unknown, says: writes a folder that the line does not name}
  examples:
    edits: [mongodump --db shop --out dump]

mongoexport:
  does: reads
  acts-on: a database
  target: {database: --uri first mongo}
  grant: whole
  style: exact-options
  operands: url
  options:
    -p|--password --tlsCertificateKeyFilePassword --sslPEMKeyPassword --awsSecretAccessKey: secret
    --awsSessionToken: secret
    --host --uri: url
    -o|--out: write
    --tlsCAFile --tlsCertificateKeyFile: use
    -u|--username -d|--db -c|--collection --port --authenticationDatabase --authenticationMechanism: text
    -q|--query -f|--fields --type --limit --sort: text
  flags: --tls --ssl --quiet --jsonArray --pretty
  cases:
    - {with: --collection=system.users|system.keys, does: reveals, says: prints the users' password hashes}
  examples:
    reads: [mongoexport -d shop -c users --limit 5]
    reveals: [mongoexport -d admin -c system.users]

mongostat, mongotop:
  does: reads
  acts-on: a database
  target: {database: --uri first mongo}
  grant: whole
  style: exact-options
  operands: any...
  options:
    -p|--password --tlsCertificateKeyFilePassword --sslPEMKeyPassword --awsSecretAccessKey: secret
    --awsSessionToken: secret
    --host --uri: url
    -o|--out: write
    --tlsCAFile --tlsCertificateKeyFile: use
    -u|--username -d|--db -c|--collection --port --authenticationDatabase --authenticationMechanism: text
    -n|--rowcount: text
  flags: --tls --ssl --quiet --json
  examples:
    reads: [mongostat -n 1]

mongorestore, mongoimport, mongofiles:
  does: publishes
  says: loads data into a database
  acts-on: a database
  target: {database: --uri first mongo}
  grant: whole
  style: exact-options
  options:
    -p|--password --tlsCertificateKeyFilePassword --sslPEMKeyPassword --awsSecretAccessKey: secret
    --awsSessionToken: secret
    --host --uri: url
    -o|--out: write
    --tlsCAFile --tlsCertificateKeyFile: use
    --file: read
    --archive: read attached
    -u|--username -d|--db -c|--collection --port --authenticationDatabase --authenticationMechanism: text
  flags: --tls --ssl --quiet --drop --gzip
  cases:
    - {with: --drop, does: destroys, says: replaces collections}
  examples:
    publishes: [mongorestore dump]
    publishes destroys: [mongorestore --drop dump]
