glab:
  acts-on: GitLab
  usual-hosts: gitlab.com
  style: shares-options exact-options
  help-options: -h -v
  options:
    -R|--repo: text
  after:
    https:// http://: url
  aliases:
    ci: pipe pipeline
    repo: project
    variable: var
  subcommands:
    mr:
      aliases:
        list: ls
        view: show
        create: new
        merge: accept
        note: comment
        delete: del
      subcommands:
        list:
          does: reads
          options:
            -a|--assignee --author --created-after --created-before --deployed-after --deployed-before --environment: text
            -g|--group -l|--label -m|--milestone --not-label -o|--order -F|--output -p|--page -P|--per-page: text
            -r|--reviewer --search -S|--sort -s|--source-branch -t|--target-branch: text
          flags: -A|--all -c|--closed -d|--draft -M|--merged --not-draft
        view:
          does: reads
          operands: marked...
          options:
            -F|--output -p|--page -P|--per-page: text
          flags: -c|--comments --resolved -s|--system-logs --unresolved -w|--web
        diff, approvers, issues:
          does: reads
          operands: marked...
          options:
            --color -F|--output: text
          flags: --raw
        checkout:
          does: edits
          switches: {git-branch: --branch open}
          operands: marked...
          options:
            -b|--branch -u|--set-upstream-to: text
        create, for:
          does: publishes
          says: opens a merge request
          operands: text...
          options:
            -a|--assignee -d|--description -H|--head -l|--label -m|--milestone -i|--related-issue --reviewer: text
            -s|--source-branch -b|--target-branch -t|--title: text
          flags: >-
            --allow-collaboration --auto-merge --copy-issue-labels --create-source-branch --draft -f|--fill
            --fill-commit-body --no-editor --push --recover --remove-source-branch --signoff --squash-before-merge -w|--web
            --wip -y|--yes
        update:
          does: publishes
          says: edits the merge request {first}
          operands: text...
          options:
            -a|--assignee -d|--description -l|--label -m|--milestone --reviewer --target-branch -t|--title: text
            -u|--unlabel: text
          flags: >-
            --draft -f|--fill --fill-commit-body --lock-discussion -r|--ready --remove-source-branch --squash-before-merge
            --unassign --unlock-discussion --wip -y|--yes
        merge:
          does: publishes
          target: {branch: open}
          says: merges the merge request {first}
          operands: text...
          options:
            -m|--message --sha --squash-message: text
          flags: --auto-merge -r|--rebase -d|--remove-source-branch -s|--squash -y|--yes
        approve: {does: publishes, says: "approves the merge request {first}", operands: text...}
        close, reopen, rebase, revoke, subscribe, unsubscribe, todo:
          does: publishes
          says: changes the merge request {first}
          operands: text...
        note:
          does: publishes
          says: comments on a merge request
          options:
            -m|--message: text
          flags: --unique
          subcommands:
            list:
              does: reads
              operands: text...
              options:
                --file -F|--output --state -t|--type: text
            "*":
              does: publishes
              says: comments on a merge request
              operands: text...
              options:
                -m|--message: text
              flags: --unique
        delete: {does: destroys, says: "deletes the merge request {first}", operands: text...}
    issue, incident:
      aliases:
        list: ls
        view: show
        create: new
        note: comment
        delete: del
      subcommands:
        list:
          does: reads
          options:
            -a|--assignee --author -e|--epic -g|--group --in -t|--issue-type -i|--iteration -l|--label -m|--milestone: text
            --not-assignee --not-author --not-label --order -O|--output -F|--output-format -p|--page -P|--per-page: text
            --search -s|--sort: text
          flags: -A|--all -c|--closed -C|--confidential
        view:
          does: reads
          operands: marked...
          options:
            -F|--output -p|--page -P|--per-page: text
          flags: -c|--comments -s|--system-logs -w|--web
        create:
          does: publishes
          says: opens an issue
          options:
            -a|--assignee -d|--description --due-date --epic -l|--label --link-type --linked-issues --linked-mr: text
            -m|--milestone -e|--time-estimate -s|--time-spent -t|--title -w|--weight: text
          flags: -c|--confidential --no-editor --recover --web -y|--yes
        note:
          does: publishes
          says: comments on the issue {first}
          operands: text...
          options:
            -m|--message: text
        update, close, reopen, subscribe, unsubscribe:
          does: publishes
          says: changes the issue {first}
          operands: text...
          options:
            -t|--title -d|--description -l|--label: text
        delete: {does: destroys, says: "deletes the issue {first}", operands: text...}
        board:
          subcommands:
            view:
              does: reads
              options:
                -a|--assignee -l|--labels -m|--milestone: text
            create: {does: publishes, says: creates an issue board}
    ci:
      aliases:
        list: ls
      subcommands:
        list:
          does: reads
          options:
            -n|--name -o|--order -F|--output -p|--page -P|--per-page -r|--ref --scope --sha --sort --source: text
            -s|--status -a|--updated-after -b|--updated-before -u|--username: text
          flags: -y|--yaml-errors
        get:
          does: reads
          options:
            -b|--branch -F|--output -p|--pipeline-id: text
          flags: -d|--with-job-details --with-variables
          cases:
            - {with: --with-variables, does: reveals, says: prints a pipeline's variables}
        status:
          does: reads
          options:
            -b|--branch -F|--output: text
          flags: -c|--compact -l|--live
        trace:
          does: reads
          operands: text...
          options:
            -b|--branch -p|--pipeline-id: text
        view:
          does: reads
          operands: text...
          options:
            -b|--branch -p|--pipelineid: text
          flags: -w|--web
        lint:
          does: reads
          options:
            --ref: text
          flags: --dry-run --include-jobs
        config:
          subcommands:
            compile: {does: reads, operands: read}
        artifact: {like: glab job artifact}
        run, run-trig, retry, trigger:
          does: publishes
          says: starts a pipeline or a job
          operands: text...
          options:
            -t|--token: secret
            -f|--variables-from: read
        cancel:
          subcommands:
            job, pipeline: {does: publishes, says: "cancels {operands}", operands: text...}
        delete:
          does: destroys
          says: deletes pipelines
          operands: text...
          flags: --dry-run
          cases:
            - {with: --dry-run, does: reads}
    job:
      subcommands:
        artifact:
          does: edits
          operands: text...
          options:
            -p|--path: write
          flags: -l|--list-paths
    repo:
      aliases:
        list: ls
        search: find lookup
      subcommands:
        list:
          does: reads
          options:
            -g|--group -o|--order -F|--output -p|--page -P|--per-page -s|--sort -u|--user: text
          flags: -a|--all --archived -G|--include-subgroups --member -m|--mine --starred
        view:
          does: reads
          operands: marked...
          options:
            -b|--branch -F|--output: text
          flags: -w|--web
        search:
          does: reads
          options:
            -F|--output -p|--page -P|--per-page -s|--search: text
        contributors:
          does: reads
          options:
            -o|--order -F|--output -p|--page -P|--per-page -s|--sort: text
        clone:
          does: edits
          operands: marked write
          options:
            -g|--group -v|--visibility --page --per-page: text
          flags: >-
            -p|--preserve-namespace --active -a|--archived -G|--include-subgroups -m|--mine -I|--with-issues-enabled
            -M|--with-mr-enabled -S|--with-shared --paginate
          after-dashes: git clone
        archive:
          does: edits
          operands: text write
          options:
            -f|--format -s|--sha: text
        create, fork, mirror, transfer, update: {does: publishes, says: creates or changes a project}
        members, publish:
          subcommands:
            add, remove, catalog: {does: publishes, says: changes a project's members or catalog entry}
        delete: {does: destroys, says: "deletes the project {first}", operands: text...}
    release:
      aliases:
        list: ls
      subcommands:
        list:
          does: reads
          options:
            -F|--output -p|--page -P|--per-page: text
        view:
          does: reads
          operands: text...
          options:
            -F|--output: text
          flags: -w|--web
        download:
          does: edits
          operands: text...
          options:
            -D|--dir: write
            -n|--asset-name: text
        create, upload:
          does: publishes
          says: publishes the release {first}
          operands: text read...
          options:
            -F|--notes-file: read
            -a|--assets-links -m|--milestone -n|--name -N|--notes --package-name -r|--ref -D|--released-at: text
            -T|--tag-message: text
          flags: --no-close-milestone --no-update --publish-to-catalog --use-package-registry
        delete: {does: destroys, says: "deletes the release {first}", operands: text...}
    label:
      aliases:
        list: ls
      subcommands:
        list, get:
          does: reads
          operands: text...
          options:
            -g|--group -F|--output -p|--page -P|--per-page: text
        create, edit: {does: publishes, says: changes a label}
        delete: {does: destroys, says: deletes a label}
    milestone:
      aliases:
        list: ls
      subcommands:
        list, get:
          does: reads
          operands: text...
          options:
            --group -F|--output -p|--page -P|--per-page --project --search --state --title: text
          flags: --include-ancestors --show-id
        create, edit: {does: publishes, says: changes a milestone}
        delete: {does: destroys, says: deletes a milestone}
    schedule:
      aliases:
        list: ls
      subcommands:
        list:
          does: reads
          options:
            -F|--output -p|--page -P|--per-page: text
        create, update, run: {does: publishes, says: changes or starts a scheduled pipeline}
        delete: {does: destroys, says: deletes a schedule}
    iteration:
      aliases:
        list: ls
      subcommands:
        list:
          does: reads
          options:
            -g|--group -F|--output -p|--page -P|--per-page: text
    work-items:
      aliases:
        list: ls
      subcommands:
        list:
          does: reads
          options:
            --after -g|--group -F|--output -P|--per-page --state -t|--type: text
    user:
      subcommands:
        events:
          does: reads
          options:
            -F|--output -p|--page -P|--per-page: text
          flags: -a|--all
    changelog:
      subcommands:
        generate:
          does: reads
          options:
            --config-file --date --from --to --trailer -v|--version: text
    attestation:
      subcommands:
        verify: reads
    snippet:
      subcommands:
        create:
          does: publishes
          says: uploads {operands} as a snippet
          operands: read...
          options:
            -d|--description -f|--filename -t|--title -v|--visibility: text
          flags: -p|--personal
    ssh-key, gpg-key, deploy-key:
      aliases:
        list: ls
      subcommands:
        list, get:
          does: reads
          operands: text...
          options:
            -F|--output -p|--page -P|--per-page: text
          flags: --show-id
        add:
          does: publishes
          says: adds a key
          operands: read
          options:
            -t|--title: text
        delete: {does: destroys, says: deletes a key, operands: text...}
    runner:
      aliases:
        list: ls
      subcommands:
        list, jobs, managers:
          does: reads
          operands: text...
          options:
            -g|--group -F|--output -p|--page -P|--per-page --order-by --sort --status: text
          flags: -i|--instance
        assign, unassign, update: {does: publishes, says: changes a runner}
        delete: {does: destroys, says: deletes a runner}
    runner-controller:
      subcommands:
        scope, token: group
      verbs:
        list, get:
          does: reads
          operands: text...
          options:
            -F|--output -p|--page -P|--per-page: text
        create, rotate: {does: publishes reveals, says: "creates a runner controller, or a scope or token of one"}
        update: {does: publishes, says: changes a runner controller}
        delete, revoke: {does: destroys, says: "deletes a runner controller, or a scope or token of one"}
    variable:
      aliases:
        list: ls
      subcommands:
        list, get, export: {does: reveals, says: prints CI variables with their values, operands: text...}
        set, update:
          does: publishes
          says: sets the variable {first}
          operands: text secret
          options:
            -v|--value: secret
            -g|--group -s|--scope -t|--type -d|--description: text
          flags: -m|--masked -p|--protected -r|--raw --hidden
        delete: {does: destroys, says: "deletes the variable {first}", operands: text...}
    securefile:
      aliases:
        list: ls
      subcommands:
        list, get:
          does: reads
          operands: text...
          options:
            -p|--page -P|--per-page: text
        download:
          does: reveals
          says: downloads a secure file
          operands: text...
          options:
            -p|--path --output-dir: write
        create: {does: publishes, says: uploads a secure file, operands: text read}
        remove: {does: destroys, says: deletes a secure file, operands: text...}
    token:
      aliases:
        list: ls
      subcommands:
        list:
          does: reads
          options:
            -g|--group -F|--output -U|--user: text
          flags: -a|--active
        create, rotate: {does: publishes reveals, says: creates an access token and prints it, operands: text...}
        revoke: {does: destroys, says: "revokes the token {first}", operands: text...}
    cluster:
      subcommands:
        agent:
          subcommands:
            list:
              does: reads
              options:
                -F|--output -p|--page -P|--per-page: text
            get-token: {does: reveals, says: prints a token for a cluster}
            update-kubeconfig: {does: administers, says: changes the kubeconfig}
            bootstrap: {does: publishes, says: installs GitLab's agent in a cluster}
            token, token-cache:
              subcommands:
                list: {does: reads, operands: text...}
                revoke: {does: destroys, says: revokes an agent's token}
                clear: {does: publishes administers, says: revokes and forgets cached tokens}
    opentofu:
      subcommands:
        init: builds
        state:
          subcommands:
            list:
              does: reads
              options:
                -F|--output: text
            download: {does: reveals, says: "prints a state, with the secrets in it"}
            lock, unlock: {does: publishes, says: changes a state's lock}
            delete: {does: destroys, says: deletes a state}
    stack:
      subcommands:
        list: reads
        create, save, amend, first, last, next, prev, move, switch:
          does: edits
          options:
            -m|--message -d|--description: text
        sync, reorder: {does: destroys, says: overwrites the stack's branches and merge requests}
    auth:
      subcommands:
        status:
          does: reads
          options:
            --hostname: url
          flags: -a|--all -t|--show-token
          cases:
            - {with: -t, does: reveals, says: prints the GitLab token}
        login:
          does: administers
          says: changes the GitLab login
          options:
            -t|--token -j|--job-token: secret
        logout, configure-docker: {does: administers, says: changes the GitLab login}
        git-credential, docker-helper, dpop-gen: {does: reveals, says: prints a GitLab credential}
    config:
      subcommands:
        get:
          does: reads
          operands: text...
          options:
            -h|--host: text
          flags: -g|--global
          cases:
            - {operand: "*token* *TOKEN* *secret*", does: reveals, says: prints the GitLab token}
        set, edit: {does: administers, says: changes glab's settings, operands: setting...}
    alias:
      subcommands:
        list: reads
        set, delete: {does: administers, says: changes glab's aliases}
    help, version, check-update, completion:
      does: reads
      operands: text...
      options:
        -s|--shell: text
      flags: --no-desc
    duo, mcp: {does: unknown, says: "runs another agent, or serves one"}
    api:
      does: reads
      grant: whole
      operands: marked...
      options:
        -F|--field --form: any
        --input: read
        --hostname: url
        -H|--header -X|--method --output -f|--raw-field: text
      flags: -i|--include --paginate --silent
      after:
        "*=@": read
      cases:
        - {with: -X=DELETE, does: destroys, says: "deletes {first}"}
        - {with: -H=x-http-method*|x-method-override*, does: publishes, says: "sends a request to {first}"}
        - first: graphql
          with: -f=query=*mutation* -F=query=*mutation*|query=@* --input --form
          does: publishes
          says: sends a GraphQL mutation
        - first: "*/variables* */triggers* */secure_files/*/download */terraform/state/*"
          without: -X -f -F --input --form
          does: reveals
          says: prints CI variables or tokens
        - first: "*/variables* */triggers* */secure_files/*/download */terraform/state/*"
          does: publishes reveals
          says: prints or changes CI variables or tokens
        - {first: graphql, does: reads}
        - {with: -X=GET|HEAD, does: reads}
        - {with: -X -f -F --input --form, does: publishes, says: "sends a request to {first}"}
  examples:
    reads:
      - glab mr list --assignee=@me -F json
      - glab mr view 12 --comments
      - glab mr diff 12
      - glab issue ls -l bug
      - glab ci status
      - glab ci trace 99
      - glab ci lint
      - glab release list
      - glab auth status
      - glab api projects/1/merge_requests --paginate
      - glab api graphql -f query='{ currentUser { name } }'
    edits: [glab mr checkout 12, glab repo clone acme/lib]
    publishes:
      - glab mr create --fill --yes
      - glab mr merge 12
      - glab mr note 12 -m Done
      - glab ci retry 99
      - glab variable set KEY value
      - glab api projects/1/issues -f title=Bug
    publishes destroys: [glab repo delete acme/app, glab api -X DELETE projects/1]
    reveals:
      - glab variable get KEY
      - glab auth status -t
      - glab config get token
      - glab api projects/1/variables
      - glab ci get --with-variables
    publishes reveals: [glab token create ci]
    administers: [glab auth logout]
    maybe: [glab frobnicate, glab mr list --frobnicate]
