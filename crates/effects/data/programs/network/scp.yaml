scp:
  walks: cp
  does: reads
  grant: whole
  operands: source... target
  options:
    -P -c -l -X: text
    -J: url
    -i: use
    -o: any
    -S -F -D: any alters
  flags: -3 -4 -6 -A -B -C -O -p -q -R -r -s -T -v
  after:
    proxycommand= knownhostscommand=: script
    hostname= proxyjump=: url
    identityfile= certificatefile=: use
    userknownhostsfile=: write
  altered-by: "*proxycommand* *localcommand* *knownhostscommand* *provider*"
  cases:
    - {with: -o=*hostname*|*proxyjump*, does: unknown, says: copies files by way of a host that an option names}
  examples:
    edits: ["scp -i ~/.ssh/deploy web:/var/log/app.log logs/"]
    publishes: ["scp -r -P 2222 dist deploy@web:/srv/app", "scp web:a.txt db:a.txt"]
    unknown: [scp -o 'Hostname example.com' web:a.txt web:b.txt]

sftp:
  like: scp
  does: publishes
  says: opens a session that can change files on {first}
  operands: url any
  options:
    -B -R -s: text
    -b: read alters
  flags: -a -f -N
  examples:
    publishes: [sftp deploy@web, sftp -b upload.txt web]
