gsutil:
  does: reads
  acts-on: Google Cloud
  target: {account: $CLOUDSDK_CORE_PROJECT gcloud-project}
  options: {-d -D: flag alters, -o: text alters, -h -i -u: text}
  flags: -m -q
  subcommands:
    help, version: {does: reads, operands: text..., flags: -l}
    ls: {does: reads, operands: text..., options: {-p: text}, flags: -l -L -d -b -h -r -R -a -e}
    du: {does: reads, operands: text..., options: {-X: read, -e: text}, flags: -0 -a -c -h -s}
    cat: {does: reads, operands: source..., options: {-r: text}, flags: -h}
    stat: {does: reads, operands: text...}
    hash: {does: reads, operands: source..., flags: -c -h -m}
    cp:
      walks: all
      does: reads
      operands: source... target
      options: {-L: write, -I: flag alters, -a -s -z -j: text}
      flags: -r -R -n -c -e -p -P -v -Z -J -U -A -D
      cases:
        - {last: "*://*", does: publishes, says: "copies {first} to {last}"}
    rsync:
      walks: all
      does: publishes
      says: copies {first} to {last}
      operands: source target
      options: {-a -j -x -y: text}
      flags: -r -R -n -d -c -C -e -i -p -P -u -U -J
      cases:
        - {with: -n, does: reads}
        - {with: -d, does: destroys, says: "copies {first} to {last}, and deletes what else is there"}
    mv: {does: publishes, operands: target...}
    rm, rb: {does: destroys, says: "deletes {operands}", flags: -r -R -a -f}
    mb, compose, rewrite, setmeta, perfdiag: publishes
    acl, defacl, iam, cors, lifecycle, label, logging, versioning, web, ubla, pap, rpo, autoclass: &acl
      subcommands:
        get, list: {does: reads, operands: text...}
        set, ch: publishes
    requesterpays, defstorageclass, bucketpolicyonly, retention, notification: *acl
    hmac:
      subcommands:
        get, list: {does: reads, operands: text...}
        set, ch: publishes
        create: publishes reveals
    signurl: {does: reveals, says: "prints a link that gives access to {last}"}
    config: administers
  examples:
    reads:
      - gsutil ls -lh gs://assets
      - gsutil -m du -sh gs://assets
      - gsutil iam get gs://assets
      - gsutil cat gs://assets/a.txt
    publishes: [gsutil -m cp -r dist gs://site, gsutil iam ch allUsers:objectViewer gs://site]
    publishes destroys: [gsutil rm -r gs://assets, gsutil rsync -d dist gs://site]
    reveals: [gsutil signurl key.json gs://assets/a]
    edits: [gsutil cp gs://assets/a.txt .]
