gh:
  acts-on: GitHub
  usual-hosts: github.com api.github.com gist.github.com uploads.github.com
  style: shares-options exact-options
  help-options: -h
  options:
    -R|--repo: text
    --hostname: url
  after:
    https:// http://: url
  aliases:
    agent-task: agent-tasks agent agents
    attestation: at
    codespace: cs
    extension: extensions ext
    ruleset: rs
    skill: skills
  subcommands:
    pr:
      aliases:
        list: ls
        create: new
        checkout: co
      subcommands:
        # The filter of `--jq` sees the environment, and so the token.
        list:
          does: reads
          operands: marked...
          options:
            --app -a|--assignee -A|--author -B|--base -H|--head --json -l|--label -L|--limit -S|--search -s|--state: text
            -t|--template: text
            -q|--jq: jq
          flags: -d|--draft -w|--web
        view:
          does: reads
          operands: marked...
          options:
            -q|--jq: jq
            --json -t|--template: text
          flags: -c|--comments -w|--web
        diff:
          does: reads
          operands: marked...
          options:
            --color -e|--exclude: text
          flags: --allow-escape-sequences --name-only --patch -w|--web
        checks:
          does: reads
          operands: marked...
          options:
            -i|--interval --json -t|--template: text
            -q|--jq: jq
          flags: --fail-fast --required --watch -w|--web
        status:
          does: reads
          operands: marked...
          options:
            -q|--jq: jq
            --json -t|--template: text
          flags: -c|--conflict-status
        checkout:
          does: edits
          switches: {git-branch: --branch open}
          operands: marked...
          options:
            --worktree: write
            -b|--branch: text
          flags: --detach -f|--force --recurse-submodules
          cases:
            - {with: -f, does: discards, says: resets the local branch to the pull request's}
        # Even a dry run may push the branch.
        create:
          does: publishes
          says: opens a pull request
          operands: text any...
          options:
            -F|--body-file --recover --attach: read
            -T|--template: any
            -a|--assignee -B|--base -b|--body -H|--head -l|--label -m|--milestone -p|--project -r|--reviewer: text
            -t|--title: text
          flags: -d|--draft --dry-run -e|--editor -f|--fill --fill-first --fill-verbose --no-maintainer-edit -w|--web
        edit:
          does: publishes
          says: edits the pull request {first}
          operands: text any...
          options:
            -F|--body-file --attach: read
            --add-assignee --add-label --add-project --add-reviewer -B|--base -b|--body -m|--milestone: text
            --remove-assignee --remove-label --remove-project --remove-reviewer -t|--title: text
          flags: --remove-milestone
        comment:
          does: publishes
          says: comments on the pull request {first}
          operands: text any...
          options:
            -F|--body-file --attach: read
            -b|--body: text
          flags: --create-if-none --delete-last --edit-last -e|--editor -w|--web --yes
          cases:
            - {with: --delete-last, does: destroys, says: "deletes a comment on the pull request {first}"}
        merge:
          does: publishes
          target: {branch: open}
          switches: {git-branch: "--delete-branch=?"}
          says: merges the pull request {first}
          operands: text any...
          options:
            -F|--body-file: read
            -A|--author-email -b|--body --match-head-commit -t|--subject: text
          flags: --admin --auto -d|--delete-branch --disable-auto -m|--merge -r|--rebase -s|--squash
        review:
          does: publishes
          says: reviews the pull request {first}
          operands: text any...
          options:
            -F|--body-file: read
            -b|--body: text
          flags: -a|--approve -c|--comment -r|--request-changes
          cases:
            - {with: -a, does: publishes, says: "approves the pull request {first}"}
        close:
          does: publishes
          says: closes the pull request {first}
          operands: text...
          options:
            -c|--comment: text
          flags: -d|--delete-branch
          cases:
            - {with: -d, does: destroys, says: "closes the pull request {first} and deletes its branch"}
        revert:
          does: publishes
          says: opens a pull request that reverts {first}
          operands: text...
          options:
            -F|--body-file: read
            -b|--body -t|--title: text
          flags: -d|--draft
        reopen, ready, lock, unlock, update-branch:
          does: publishes
          says: changes the pull request {first}
          operands: text...
          options:
            -c|--comment -r|--reason: text
          flags: --undo --rebase
    co: {like: gh pr checkout}
    issue:
      aliases:
        list: ls
        create: new
      subcommands:
        list:
          does: reads
          operands: marked...
          options:
            --app -a|--assignee -A|--author --json -l|--label -L|--limit --mention -m|--milestone -S|--search: text
            -s|--state -t|--template --type: text
            -q|--jq: jq
          flags: -w|--web
        view, status:
          does: reads
          operands: marked...
          options:
            -q|--jq: jq
            --json -t|--template: text
          flags: -c|--comments -w|--web
        create:
          does: publishes
          says: opens an issue
          operands: text any...
          options:
            -F|--body-file --recover --attach: read
            -T|--template: any
            -a|--assignee --blocked-by --blocking -b|--body -l|--label -m|--milestone --parent -p|--project -t|--title: text
            --type: text
          flags: -e|--editor -w|--web
        edit:
          does: publishes
          says: edits the issue {operands}
          operands: text any...
          options:
            -F|--body-file --attach: read
            --add-assignee --add-blocked-by --add-blocking --add-label --add-project --add-sub-issue -b|--body: text
            -m|--milestone --parent --remove-assignee --remove-blocked-by --remove-blocking --remove-label: text
            --remove-project --remove-sub-issue -t|--title --type: text
          flags: --remove-milestone --remove-parent --remove-type
        comment:
          does: publishes
          says: comments on the issue {first}
          operands: text any...
          options:
            -F|--body-file --attach: read
            -b|--body: text
          flags: --create-if-none --delete-last --edit-last -e|--editor -w|--web --yes
          cases:
            - {with: --delete-last, does: destroys, says: "deletes a comment on the issue {first}"}
        close:
          does: publishes
          says: closes the issue {first}
          operands: text...
          options:
            -c|--comment --duplicate-of -r|--reason: text
        reopen, lock, unlock, pin, unpin, transfer:
          does: publishes
          says: changes the issue {first}
          operands: text...
          options:
            -c|--comment -r|--reason: text
        develop:
          does: publishes
          says: creates a branch for the issue {first}
          operands: text...
          options:
            --worktree: write
            -b|--base --branch-repo -n|--name: text
          flags: -c|--checkout -l|--list
          cases:
            - {with: -l, does: reads}
        delete: {does: destroys, says: "deletes the issue {first}", operands: text..., flags: --yes}
    discussion:
      aliases:
        list: ls
      subcommands:
        list:
          does: reads
          options:
            --after -A|--author -c|--category --json -l|--label -L|--limit --order -S|--search --sort -s|--state: text
            -t|--template: text
            -q|--jq: jq
          flags: --answered -w|--web
        view:
          does: reads
          operands: marked...
          options:
            --after --json -L|--limit --order -t|--template: text
            -q|--jq: jq
          flags: -c|--comments -w|--web
        create, edit, comment:
          does: publishes
          says: posts to a discussion
          operands: text...
          options:
            -F|--body-file: read
            -b|--body -c|--category -l|--label -t|--title --add-label --remove-label: text
          flags: --delete --edit --yes
          cases:
            - {with: --delete, does: destroys, says: deletes a comment}
    release:
      aliases:
        list: ls
        create: new
      subcommands:
        list:
          does: reads
          operands: marked...
          options:
            -q|--jq: jq
            --json -L|--limit -O|--order -t|--template: text
          flags: --exclude-drafts --exclude-pre-releases
        view, verify:
          does: reads
          operands: marked...
          options:
            -q|--jq: jq
            --json -t|--template --format: text
          flags: -w|--web
        verify-asset:
          does: reads
          options:
            --format -t|--template: text
            -q|--jq: jq
        download:
          does: edits
          operands: text...
          options:
            -D|--dir -O|--output: write
            -A|--archive -p|--pattern: text
          flags: --allow-escape-sequences --clobber --skip-existing
        create, edit:
          does: publishes
          says: publishes the release {first}
          operands: text read...
          options:
            -F|--notes-file: read
            --discussion-category -n|--notes --notes-start-tag --target -t|--title --tag: text
          flags: -d|--draft --fail-on-no-commits --generate-notes --latest --notes-from-tag -p|--prerelease --verify-tag
        upload:
          does: publishes
          says: uploads files to the release {first}
          operands: text read...
          flags: --clobber
          cases:
            - {with: --clobber, does: destroys, says: "replaces files of the release {first}"}
        delete: {does: destroys, says: "deletes the release {first}", operands: text..., flags: --cleanup-tag -y|--yes}
        delete-asset: {does: destroys, says: "deletes {last} from the release {first}", operands: text..., flags: -y|--yes}
    repo:
      aliases:
        list: ls
        create: new
      subcommands:
        list:
          does: reads
          operands: marked...
          options:
            -q|--jq: jq
            --json -l|--language -L|--limit -t|--template --topic --visibility: text
          flags: --archived --fork --no-archived --source
        view:
          does: reads
          operands: marked...
          options:
            -b|--branch --json -t|--template: text
            -q|--jq: jq
          flags: -w|--web
        read-dir, read-file:
          does: reads
          operands: text...
          options:
            -o|--output: write
            -q|--jq: jq
            --json --ref -t|--template: text
          flags: --allow-escape-sequences --clobber
        clone:
          does: edits
          operands: text write
          options:
            -u|--upstream-remote-name: text
          flags: --no-upstream
          after-dashes: git clone
        set-default:
          does: edits
          operands: text...
          flags: -u|--unset -v|--view
          cases:
            - {with: -v, does: reads}
        sync:
          does: edits
          target: {branch: --branch open}
          operands: text...
          options:
            -b|--branch -s|--source: text
          flags: --force
          cases:
            - {at-least: 1, with: --force, does: destroys, says: "overwrites a branch of {first}"}
            - {at-least: 1, does: publishes, says: "updates {first} from its parent"}
            - {with: --force, does: discards, says: resets a local branch to the remote's}
        create:
          does: publishes
          says: creates the repository {first}
          operands: text...
          options:
            -s|--source: read
            -d|--description -g|--gitignore -h|--homepage -l|--license -r|--remote -t|--team -p|--template: text
          flags: >-
            --add-readme -c|--clone --disable-issues --disable-wiki --include-all-branches --internal --private --public
            --push
        fork:
          does: publishes
          says: forks the repository {first}
          operands: text...
          options:
            --fork-name --org --remote-name: text
          flags: --clone --default-branch-only --remote
        edit, rename, archive, unarchive: {does: publishes, says: changes a repository's settings}
        delete: {does: destroys, says: "deletes the repository {first}", operands: text..., flags: --yes}
        autolink:
          aliases:
            list: ls
            create: new
          subcommands:
            list, view:
              does: reads
              operands: text...
              options:
                -q|--jq: jq
                --json -t|--template: text
              flags: -w|--web
            create: {does: publishes, says: adds an autolink, operands: text...}
            delete: {does: destroys, says: deletes an autolink, operands: text...}
        deploy-key:
          aliases:
            list: ls
          subcommands:
            list:
              does: reads
              options:
                -q|--jq: jq
                --json -t|--template: text
            add:
              does: publishes
              says: gives a key access to the repository
              operands: read
              options:
                -t|--title: text
              flags: -w|--allow-write
            delete: {does: destroys, says: deletes a deploy key, operands: text...}
        gitignore, license:
          aliases:
            list: ls
          subcommands:
            list, view: {does: reads, operands: text..., flags: -w|--web}
    run:
      aliases:
        list: ls
      subcommands:
        list:
          does: reads
          operands: marked...
          options:
            -b|--branch -c|--commit --created -e|--event --json -L|--limit -s|--status -t|--template -u|--user: text
            -w|--workflow: text
            -q|--jq: jq
          flags: -a|--all
        view:
          does: reads
          operands: marked...
          options:
            -a|--attempt -j|--job --json -t|--template: text
            -q|--jq: jq
          flags: --exit-status --log --log-failed -v|--verbose -w|--web
        watch:
          does: reads
          operands: text...
          options:
            -i|--interval: text
          flags: --compact --exit-status
        download:
          does: edits
          operands: text...
          options:
            -D|--dir: write
            -n|--name -p|--pattern: text
        rerun:
          does: publishes
          says: runs the workflow run {first} again
          operands: text...
          options:
            -j|--job: text
          flags: -d|--debug --failed
        cancel: {does: publishes, says: "cancels the workflow run {first}", operands: text..., flags: --force}
        delete: {does: destroys, says: "deletes the workflow run {first}", operands: text...}
    workflow:
      aliases:
        list: ls
      subcommands:
        list:
          does: reads
          operands: marked...
          options:
            -q|--jq: jq
            --json -L|--limit -t|--template: text
          flags: -a|--all
        view:
          does: reads
          operands: text...
          options:
            -r|--ref: text
          flags: -w|--web -y|--yaml
        run:
          does: publishes
          says: starts the workflow {first}
          options:
            -F|--field: any
            -f|--raw-field -r|--ref: text
          flags: --json
          after:
            "*=@": read
        enable, disable: {does: publishes, says: "turns the workflow {first} on or off", operands: text...}
    cache:
      aliases:
        list: ls
      subcommands:
        list:
          does: reads
          options:
            -q|--jq: jq
            --json -k|--key -L|--limit -O|--order -r|--ref -S|--sort -t|--template: text
        delete:
          does: destroys
          says: deletes Actions caches
          operands: text...
          options:
            -r|--ref --succeed-on-no-caches: text
          flags: -a|--all
    secret:
      aliases:
        list: ls
        delete: remove
      subcommands:
        list:
          does: reads
          options:
            -a|--app -e|--env --json -o|--org -t|--template: text
            -q|--jq: jq
          flags: -u|--user
        set:
          does: publishes
          says: sets the secret {first}
          operands: text...
          options:
            -b|--body: secret
            -f|--env-file: read
            -a|--app -e|--env -o|--org -r|--repos -v|--visibility: text
          flags: --no-repos-selected --no-store -u|--user
        delete:
          does: destroys
          says: deletes the secret {first}
          operands: text...
          options:
            -a|--app -e|--env -o|--org: text
          flags: -u|--user
    variable:
      aliases:
        list: ls
        delete: remove
      subcommands:
        list, get:
          does: reads
          operands: text...
          options:
            -e|--env --json -o|--org -t|--template: text
            -q|--jq: jq
        set:
          does: publishes
          says: sets the variable {first}
          operands: text...
          options:
            -f|--env-file: read
            -b|--body -e|--env -o|--org -r|--repos -v|--visibility: text
        delete:
          does: destroys
          says: deletes the variable {first}
          operands: text...
          options:
            -e|--env -o|--org: text
    label:
      aliases:
        list: ls
      subcommands:
        list:
          does: reads
          options:
            -q|--jq: jq
            --json -L|--limit --order -S|--search --sort -t|--template: text
          flags: -w|--web
        create, edit, clone:
          does: publishes
          says: changes the label {first}
          operands: text...
          options:
            -c|--color -d|--description -n|--name: text
          flags: -f|--force
        delete: {does: destroys, says: "deletes the label {first}", operands: text..., flags: --yes}
    gist:
      aliases:
        list: ls
        create: new
      subcommands:
        list:
          does: reads
          options:
            --filter -L|--limit: text
          flags: --include-content --public --secret
        view:
          does: reads
          operands: marked...
          options:
            -f|--filename: text
          flags: --allow-escape-sequences --files -r|--raw -w|--web
        clone: {does: edits, operands: text write, after-dashes: git clone}
        create:
          does: publishes
          says: uploads {operands} as a gist
          operands: read...
          options:
            -d|--desc -f|--filename: text
          flags: -p|--public -w|--web
        edit:
          does: publishes
          says: edits the gist {first}
          operands: text read
          options:
            -a|--add: read
            -d|--desc -f|--filename -r|--remove: text
        rename: {does: publishes, says: renames a gist's file, operands: text...}
        delete: {does: destroys, says: "deletes the gist {first}", operands: text..., flags: --yes}
    project:
      aliases:
        list: ls
      subcommands:
        list, view, field-list, item-list:
          does: reads
          operands: text...
          options:
            --format -L|--limit --owner -t|--template --field --field-id --query: text
            -q|--jq: jq
          flags: --closed -w|--web
        create, copy, edit, close, link, unlink, mark-template, field-create, item-add, item-archive, item-create, item-edit:
          does: publishes
          says: changes a project
          operands: text...
        delete, field-delete, item-delete: {does: destroys, says: deletes a project or a part of one, operands: text...}
    search:
      subcommands:
        code:
          does: reads
          operands: text...
          options:
            --extension --filename --json --language -L|--limit --match --owner --size -t|--template: text
            -q|--jq: jq
          flags: -w|--web
        commits:
          does: reads
          operands: text...
          options:
            --author --author-date --author-email --author-name --committer --committer-date --committer-email: text
            --committer-name --hash --json -L|--limit --order --owner --parent --sort -t|--template --tree: text
            --visibility: text
            -q|--jq: jq
          flags: --merge -w|--web
        issues, prs:
          does: reads
          operands: text...
          options:
            --app --assignee --author --closed --commenter --comments --created --interactions --involves --json: text
            --label --language -L|--limit --match --mentions --milestone --order --owner --project --reactions: text
            --search-type --sort --state --team-mentions -t|--template --updated --visibility -B|--base --checks: text
            -H|--head --merged-at --review --review-requested --reviewed-by: text
            -q|--jq: jq
          flags: >-
            --archived --include-prs --locked --no-assignee --no-label --no-milestone --no-project -w|--web --draft --merged
        repos:
          does: reads
          operands: text...
          options:
            --created --followers --forks --good-first-issues --help-wanted-issues --include-forks --json --language: text
            --license -L|--limit --match --number-topics --order --owner --size --sort --stars -t|--template --topic: text
            --updated --visibility: text
            -q|--jq: jq
          flags: --archived -w|--web
    ruleset:
      aliases:
        list: ls
      subcommands:
        list, view, check:
          does: reads
          operands: text...
          options:
            -L|--limit -o|--org: text
          flags: -p|--parents -w|--web --default
    org:
      aliases:
        list: ls
      subcommands:
        list:
          does: reads
          options:
            -L|--limit: text
    ssh-key, gpg-key:
      aliases:
        list: ls
      subcommands:
        list: reads
        add:
          does: publishes
          says: adds a key to the account
          operands: read
          options:
            -t|--title --type: text
        delete: {does: destroys, says: deletes a key from the account, operands: text..., flags: -y|--yes}
    attestation:
      subcommands:
        verify:
          does: reads
          options:
            -b|--bundle --custom-trusted-root: use
            --cert-identity -i|--cert-identity-regex --cert-oidc-issuer -d|--digest-alg --format -L|--limit -o|--owner: text
            --predicate-type --signer-digest --signer-repo --signer-workflow --source-digest --source-ref: text
            -t|--template: text
            -q|--jq: jq
          flags: --bundle-from-oci --deny-self-hosted-runners --no-public-good
        download:
          does: edits
          options:
            -d|--digest-alg -L|--limit -o|--owner --predicate-type: text
        trusted-root:
          does: reads
          options:
            --tuf-url: url
            --tuf-root: use
          flags: --verify-only
    status:
      does: reads
      options:
        -e|--exclude -o|--org: text
    browse:
      does: reads
      operands: text...
      options:
        -c|--commit: text attached
        -b|--branch: text
      flags: -a|--actions --blame -n|--no-browser -p|--projects -r|--releases -s|--settings -w|--wiki
    completion:
      does: reads
      options:
        -s|--shell: text
    help, version, licenses: {does: reads, operands: text...}
    auth:
      subcommands:
        status:
          does: reads
          options:
            -h|--hostname: url
            --jq: jq
            --json --template: text
          flags: -a|--active -t|--show-token
          cases:
            - {with: -t, does: reveals, says: prints the GitHub token}
        token, git-credential:
          does: reveals
          says: prints the GitHub token
          operands: text...
          options:
            -u|--user: text
            -h|--hostname: url
        login, logout, refresh, switch, setup-git:
          does: administers
          says: changes the GitHub login
          options:
            -h|--hostname: url
            -p|--git-protocol -s|--scopes -r|--remove-scopes -u|--user: text
          flags: -w|--web -c|--clipboard --with-token --skip-ssh-key
    config:
      aliases:
        list: ls
      subcommands:
        get:
          does: reads
          operands: text...
          options:
            -h|--host: text
          cases:
            - {operand: "*token*", does: reveals, says: prints the GitHub token}
        list:
          does: reads
          options:
            -h|--host: text
        set, clear-cache:
          does: administers
          says: changes gh's settings
          operands: setting...
          options:
            -h|--host: text
    alias:
      aliases:
        list: ls
      subcommands:
        list: reads
        set, delete, import: {does: administers, says: changes gh's aliases}
    extension:
      aliases:
        list: ls
        remove: uninstall
      subcommands:
        list, search:
          does: reads
          operands: text...
          options:
            -q|--jq: jq
            --json --license -L|--limit --order --owner --sort -t|--template: text
          flags: -w|--web
        install, upgrade, browse:
          does: installs
          says: installs the gh extension {first}
          options:
            --pin: text
          flags: --force --all --dry-run --debug -s|--single-column
          cases:
            - {with: --dry-run, does: reads}
        remove: {does: administers, says: "removes the gh extension {first}", operands: text...}
        create:
          does: edits
          operands: write
          options:
            --precompiled: text
        exec: {does: unknown, says: "runs the gh extension {first}"}
    skill:
      aliases:
        list: ls
        install: add
        preview: show
      subcommands:
        list, search, preview:
          does: reads
          operands: text...
          options:
            --dir: list
            --agent --json --scope -t|--template -L|--limit --owner --page: text
            -q|--jq: jq
          flags: --allow-hidden-dirs
        install, update:
          does: installs
          says: installs skills for an agent
          options:
            --dir: write
        publish: {does: publishes, says: publishes skills}
    agent-task:
      subcommands:
        list, view:
          does: reads
          operands: marked...
          options:
            -q|--jq: jq
            --json -L|--limit -t|--template: text
          flags: -w|--web --follow --log
        create:
          does: publishes
          says: starts a coding agent on GitHub
          operands: text...
          options:
            -F|--from-file: read
            -b|--base -a|--custom-agent: text
          flags: --follow
    copilot: {does: unknown, says: runs another agent}
    codespace:
      aliases:
        list: ls
      subcommands:
        list, view, logs:
          does: reads
          options:
            -q|--jq: jq
            --json -L|--limit -o|--org -t|--template -u|--user -c|--codespace --repo-owner: text
          flags: -w|--web -f|--follow
        ports:
          does: reads
          options:
            -c|--codespace --json --repo-owner -t|--template: text
            -q|--jq: jq
          subcommands:
            forward: {does: administers, says: forwards ports from a codespace}
            visibility: {does: publishes, says: changes who can reach a codespace's ports}
        create, edit, stop, rebuild, cp: {does: publishes, says: changes a codespace}
        delete: {does: destroys, says: deletes a codespace}
        ssh, code, jupyter: {does: unknown, says: opens a codespace}
    api:
      does: reads
      grant: whole
      operands: marked...
      options:
        -F|--field: any
        --input: read
        --cache -H|--header -X|--method -p|--preview -f|--raw-field -t|--template: text
        -q|--jq: jq
      flags: --allow-escape-sequences -i|--include --paginate --silent --slurp --verbose
      after:
        "*=@": read
      cases:
        - {with: -X=DELETE, does: destroys, says: "deletes {first}"}
        - {with: -H=x-http-method*|x-method-override*, does: publishes, says: "sends a request to {first}"}
        - first: graphql /graphql
          with: -f=query=*mutation* -F=query=*mutation*|query=@* --input
          does: publishes
          says: sends a GraphQL mutation
        - {first: graphql /graphql, does: reads}
        - {with: -X=GET|HEAD, does: reads}
        - {with: -X -f -F --input, does: publishes, says: "sends a request to {first}"}
  examples:
    reads:
      - gh pr view 12 --json title,body --jq .title
      - gh pr list -s merged -L 5 --author @me
      - gh pr ls
      - gh pr diff 12 --name-only
      - gh pr checks --watch --fail-fast
      - gh -R acme/app issue view 7 --comments
      - gh issue list --label bug --search 'is:open parser'
      - gh run list --branch main --workflow ci.yml --limit 3
      - gh run view 99 --log-failed
      - gh run watch 99 --exit-status
      - gh release view v1.0.0
      - gh repo view --json nameWithOwner -q .nameWithOwner
      - gh search code 'fn main' --owner acme
      - gh workflow view ci.yml --yaml
      - gh secret list
      - gh label list
      - gh project item-list 1 --owner acme --format json
      - gh auth status
      - gh config get editor
      - gh issue develop --list 7
      - gh api repos/acme/app/pulls/12/comments --paginate
      - gh api -X GET search/issues -f q=parser
      - gh api graphql -f query='query { viewer { login } }' -F n=3
      - gh pr merge --help
      - gh --version
      - gh api graphql -f query='query { viewer { login } }' -F n=1 --jq .data
      - "gh api \"repos/acme/app/commits/$sha/check-runs\" -H 'Accept: application/json'"
      - gh api 'repos/{owner}/{repo}/pulls?state=open' --method GET
      - gh run view --job 5 --log
      - gh pr view https://github.com/acme/app/pull/1 --comments
      - gh search prs --author @me --state open --limit 5
      - gh cache list
      - gh --version
    edits:
      - gh pr checkout 12
      - gh repo clone acme/lib
      - gh run download 99 -n logs -D logs
      - gh release download v1 -p '*.zip'
      - gh repo sync
    installs: [gh extension install acme/gh-tool]
    publishes:
      - gh pr create --title Fix --body 'Fixes the parser'
      - gh pr create --dry-run
      - gh pr comment 12 -F note.md
      - gh pr merge 12 --squash --delete-branch
      - gh pr review 12 --approve
      - gh pr ready
      - gh issue close 7 -c Done
      - gh release create v1 dist/app.zip --generate-notes
      - gh workflow run deploy.yml -f env=prod
      - gh run rerun 99 --failed
      - gh secret set TOKEN
      - gh gist create notes.md
      - gh repo sync acme/fork
      - gh api repos/acme/app/issues -f title=Bug
      - gh api --method PATCH repos/acme/app
      - gh api repos/acme/app/rulesets --input rules.json
      - gh api graphql -f query='mutation { addStar(input:{}) { clientMutationId } }'
      - gh api graphql -F query=@change.graphql
      - gh api -X GET -X POST user/repos
      - gh api graphql -f query="mutation { a }"
      - gh api repos/acme/app/issues -X GET -X POST
    publishes destroys:
      - gh repo delete acme/app --yes
      - gh release delete v1
      - gh pr close 12 -d
      - gh cache delete --all
      - gh secret remove TOKEN
      - gh api -X DELETE repos/acme/app/git/refs/heads/topic
    destroys: [gh pr checkout 12 --force]
    reveals: [gh auth token, gh auth status -t, gh config get -h github.com oauth_token]
    administers: [gh auth login --web, gh alias set x '!sh', gh config set pager cat]
    unknown: [gh copilot]
    maybe:
      - gh frobnicate
      - gh pr frobnicate
      - gh pr view --frobnicate
      - gh api graphql -f query="$QUERY"
      - gh api graphql -f query="$text"
