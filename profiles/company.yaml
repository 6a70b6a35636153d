# A company's rules, to be the server's baseline. They only object, and the `default` counts only
# when an agent has this profile alone. Put in your own branches, names for production and time zone.
# For secrets and the agents' own hooks, publish secrets-baseline too and add `include: [secrets-baseline]`.
default: allow

rules:
  - name: protected-branches
    command: [git push, git subtree push]
    target: {branch: [main, master, "release/*"]}
    decision: deny
    reason: Push a branch of your own, and open a pull request.

  # The keys of one `target` must all match, so each kind of place has a rule.
  - {name: production-clusters, target: {context: ["*prod{,uction*,[!u]*}", "!*{non,pre}{,-}prod*"]},
     does: [publishes, destroys, unknown], decision: ask, approvers: {group: on-call}, reason: This changes production.}
  - {name: production-namespaces, target: {namespace: ["*prod{,uction*,[!u]*}", "!*{non,pre}{,-}prod*"]},
     does: [publishes, destroys, unknown], decision: ask, approvers: {group: on-call}, reason: This changes production.}
  - {name: production-accounts, target: {account: ["*prod{,uction*,[!u]*}", "!*{non,pre}{,-}prod*"]},
     does: [publishes, destroys, unknown], decision: ask, approvers: {group: on-call}, reason: This changes production.}
  - {name: production-workspaces, target: {workspace: ["*prod{,uction*,[!u]*}", "!*{non,pre}{,-}prod*"]},
     does: [publishes, destroys, unknown], decision: ask, approvers: {group: on-call}, reason: This changes production.}
  - {name: production-databases, target: {database: ["*prod{,uction*,[!u]*}/*", "*/*prod{,uction*,[!u]*}", "!*{non,pre}{,-}prod*/*"]},
     does: [publishes, destroys, unknown], decision: ask, approvers: {group: on-call}, reason: This changes production.}

  - {name: sql-only-reads, command: [psql, pgcli, mysql, mariadb, mycli, sqlcmd], does: [publishes, destroys, unknown],
     decision: deny, reason: SQL may only read. Write a migration instead.}
  - {name: sql-tools-only-read, tool: "mcp__*{sql,postgres,mariadb,database,db__}*", does: [publishes, destroys],
     decision: deny, reason: SQL may only read. Write a migration instead.}

  - name: weekend-freeze
    does: publishes
    command: "!{sqlite3,duckdb}"
    during: {from: fri 16:00, to: mon 08:00, zone: UTC}
    decision: deny
    reason: Nothing is published from Friday afternoon to Monday morning. Local work can go on.

  # A task or a script called `deploy` is `unknown` unless its body can be read.
  - {name: weekend-tasks, does: unknown,
     command: ["{npm,pnpm,yarn,bun,make,just,mise,task}", "*{deploy,release,publish}*", {run: "{ba,z,}sh", args: ["*{deploy,release,publish}*"]}],
     during: {from: fri 16:00, to: mon 08:00, zone: UTC}, decision: deny, reason: "This may publish, which waits until Monday morning."}

  - {name: lockfile-only, does: installs, command: "!{docker,podman}",
     decision: deny, reason: "Install what the lockfile names, as `npm ci` does. A person adds dependencies."}

tests:
  - name: local work goes on at the weekend
    at: 2027-01-09T12:00:00Z
    steps:
      - {event: {tool: Bash, arguments: {command: npm ci && npm test && cargo test && git commit -am fix}}, expect: allow}
      - {event: {tool: Bash, arguments: {command: our-own-linter src && sqlite3 dev.db 'delete from a' && docker run redis}}, expect: allow}
      - {event: {tool: Edit, arguments: {file_path: src/main.rs}}, expect: allow}
  - name: nothing is published at the weekend
    steps:
      - {at: 2027-01-08T15:59:00Z, event: {tool: Bash, arguments: {command: npm publish}}, expect: allow}
      - {at: 2027-01-08T16:00:00Z, event: {tool: Bash, arguments: {command: npm publish}}, expect: {decision: deny, rules: [weekend-freeze]}}
      - {event: {tool: Bash, arguments: {command: make deploy}}, expect: {decision: deny, rules: [weekend-tasks]}}
      - {at: 2027-01-11T08:00:00Z, event: {tool: Bash, arguments: {command: make deploy}}, expect: allow}
  - name: a protected branch takes no push
    at: 2027-01-06T12:00:00Z
    steps:
      - {event: {tool: Bash, arguments: {command: git push origin fix-login}}, expect: allow}
      - {event: {tool: Bash, arguments: {command: git push origin HEAD:release/2.1}}, expect: deny}
      - {event: {tool: Bash, arguments: {command: git subtree push --prefix src origin main}}, expect: deny}
      - {event: {tool: Bash, arguments: {command: git push}, machine: {branch: main}}, expect: {decision: deny, rules: [protected-branches]}}
  - name: production waits for whoever is on call
    at: 2027-01-06T12:00:00Z
    steps:
      - {event: {tool: Bash, arguments: {command: kubectl get pods}, machine: {context: prod-eu}}, expect: allow}
      - {event: {tool: Bash, arguments: {command: kubectl -n web delete pod a}, machine: {context: preprod}}, expect: allow}
      - {event: {tool: Bash, arguments: {command: kubectl -n products delete pod a}, machine: {context: dev}}, expect: allow}
      - {event: {tool: Bash, arguments: {command: kubectl -n web delete pod a}, machine: {context: prod-eu}}, expect: {rules: [production-clusters]}}
      - {event: {tool: Bash, arguments: {command: kubectl -n prod delete pod a}, machine: {context: eu}}, expect: {rules: [production-namespaces]}}
      - {event: {tool: Bash, arguments: {command: AWS_PROFILE=prod aws s3 rm s3://a/b}}, expect: {decision: ask, rules: [production-accounts]}}
      - {event: {tool: Bash, arguments: {command: terraform apply}, machine: {workspace: production, account: dev}}, expect: {rules: [production-workspaces]}}
      - {event: {tool: Bash, arguments: {command: dropdb -h db.prod.internal shop}}, expect: {decision: ask, rules: [production-databases]}}
  - name: SQL only reads
    at: 2027-01-06T12:00:00Z
    steps:
      - {event: {tool: Bash, arguments: {command: psql -h db.prod.internal shop -c 'select count(*) from orders'}}, expect: allow}
      - {event: {tool: Bash, arguments: {command: psql -h staging shop -c 'delete from orders'}}, expect: {decision: deny, rules: [sql-only-reads]}}
      - {event: {tool: Bash, arguments: {command: psql -h staging shop -f changes.sql}}, expect: deny}
      - {event: {tool: mcp__postgres__execute_sql, arguments: {sql: drop table orders}}, expect: {decision: deny, rules: [sql-tools-only-read]}}
  - name: a new dependency is refused
    at: 2027-01-06T12:00:00Z
    event: {tool: Bash, arguments: {command: npm install left-pad}}
    expect: {decision: deny, rules: [lockfile-only]}
