aws:
  does: reads
  acts-on: AWS
  target: {account: --profile aws-profile}
  style: shares-options
  help-options: help
  other-options: harmless
  options:
    --endpoint-url: url
    --ca-bundle: use
    --cli-input-json --cli-input-yaml: marked
    --password --master-user-password --secret-string --secret-binary --new-password --old-password: secret
    --auth-token: secret
    --cli-auto-prompt: flag alters
    --profile --region --output --query --color --cli-read-timeout --cli-connect-timeout: text
    --cli-binary-format: text
    --access-token: secret
  flags: --debug --no-cli-pager --no-paginate --no-verify-ssl --no-sign-request --no-cli-auto-prompt
  verbs:
    describe-*, list-*, get-*, batch-get-*, batch-describe-*, search-*, search, lookup-*, head-*: &describe
      does: reads
      operands: marked...
      after: {"*file://": read, "*fileb://": read}
      cases:
        - {with: --debug, does: reveals, says: prints its requests with their credentials}
        - with: >-
            --query=*environment|*environment.*|*environment[*|*environmentvariables*|*password*|*secretvalue*|*clientsecret*|*presharedkey*|*userdata*
          does: reveals
          says: prints fields that hold credentials
    filter-*, validate-*, estimate-*, simulate-*, check-*, count-*, admin-get-*, admin-list-*: *describe
    view-*, query, scan, select, wait, help: *describe
    get-account-password-policy, get-credential-report, get-change-token, get-token-balance: {like: aws describe-*}
    transact-get-items, select-resource-config, select-aggregate-resource-config: {like: aws describe-*}
    test-event-pattern, test-metric-filter, test-dns-answer, decode-authorization-message: {like: aws describe-*}
    discover-instances, download-db-log-file-portion: {like: aws describe-*}
    create-*, update-*, put-*, start-*, stop-*, modify-*, tag-*, untag-*, associate-*: publishes
    disassociate-*, cancel-*, add-*, remove-*, enable-*, disable-*, register-*, deregister-*: publishes
    send-*, set-*, accept-*, reject-*, import-*, export-*, restore-*, reset-*, attach-*, detach-*: publishes
    revoke-*, authorize-*, copy-*, invoke, invoke-*, execute-*, publish, publish-*, reboot-*: publishes
    resume-*, suspend-*, complete-*, abort-*, submit-*, purchase-*, activate-*, deactivate-*: publishes
    upload-*, failover-*, apply-*, post-*, confirm-*, replace-*, request-*, rotate-*, allocate-*: publishes
    release-*, change-*, run-*, assign-*, unassign-*, promote-*, subscribe, unsubscribe, batch-*: publishes
    admin-*, transact-write-items, detect-*, generate-*, verify-*, test-*, deploy, package: publishes
    receive-message, get-id, check-in-license, validate-notify-code-verification, initiate-*: publishes
    retry-*, merge-*, pause-*, upgrade-*, configure-*, rollback-*, move-*, switchover-*: publishes
    provision-*, transfer-*, resend-*, restart-*, renew-*, refresh-*, increase-*, decrease-*: publishes
    rebuild-*, resize-*, redrive-*, converse: publishes
    delete-*, terminate-*, purge-*, batch-delete-*, admin-delete-*, deregister-image:
      does: destroys
      says: deletes something in AWS
    schedule-key-deletion, close-account: {does: destroys, says: deletes something in AWS}
    get-*-token, get-*-token-for-*, get-tokens-*, get-*credentials*, get-*password*:
      does: reveals
      says: prints a credential
    get-*secret-value, batch-get-secret-value, get-*api-key, get-*presigned-url, get-*-upload-url:
      does: reveals
      says: prints a credential
    get-*-download-url, get-*-embed-url, get-*-login-url, get-*-session-url, get-signed-*:
      does: reveals
      says: prints a credential
    get-token, get-login, assume-*, generate-*-token, generate-data-key*, generate-embed-url-*:
      does: reveals
      says: prints a credential
    decrypt, initiate-auth, admin-initiate-auth, respond-to-auth-challenge: {does: reveals, says: prints a credential}
    admin-respond-to-auth-challenge, get-session-endpoint, get-data-access, get-space-data-access:
      does: reveals
      says: prints a credential
    get-compute-access, get-instance-access, get-instance-access-details, get-bucket-access-keys:
      does: reveals
      says: prints a credential
    download-default-key-pair, get-ice-server-config, get-stream-key, batch-get-stream-key:
      does: reveals
      says: prints a credential
    get-ingest-configuration, get-job-details, get-third-party-job-details, get-backend-auth:
      does: reveals
      says: prints a credential
    get-oidc-info, get-opentdf-config, get-depot-url, get-dashboard-for-job-run: {does: reveals, says: prints a credential}
    get-buyer-dashboard, get-graphql-api-environment-variables: {does: reveals, says: prints a credential}
    get-vpn-connection-device-sample-configuration, get-player-connection-details, get-accessor:
      does: reveals
      says: prints a credential
    get-attendee, list-attendees, list-api-keys, list-user-pool-client-secrets: {does: reveals, says: prints a credential}
    describe-user-pool-client, describe-vpn-connections, describe-directory-configs:
      does: reveals
      says: prints a credential
    describe-verified-access-trust-providers, retrieve-domain-auth-code, export-certificate:
      does: reveals
      says: prints a credential
    create-access-key, create-key-pair, create-api-key, create-token, create-token-*: &create-access-key
      does: publishes reveals
      says: creates a credential and prints it
    create-presigned-*, create-service-specific-credential, reset-service-specific-credential: *create-access-key
    create-keys-and-certificate, create-user-pool-client, create-session, create-activation: *create-access-key
    # These write their answer to the file that an operand names.
    get-export, get-sdk, get-object, get-object-torrent, get-object-annotation, get-part: &get-export
      does: edits
      operands: write...
      options:
        --sse-customer-key: secret
        --range --version-id --part-number --if-match --if-none-match --if-modified-since: text
        --expression --expression-type --input-serialization --output-serialization --rest-api-id: text
        --stage-name --export-type: text
        --bucket --key: marked
      after: {"*file://": read, "*fileb://": read}
      cases:
        - {with: --debug, does: reveals}
    # These write their answer to the file that an operand names.
    get-hosted-configuration-version, get-latest-configuration, get-introspection-schema: *get-export
    # These write their answer to the file that an operand names.
    get-package-version-asset, get-snapshot-block, get-job-output, get-thing-shadow: *get-export
    # These write their answer to the file that an operand names.
    get-query-result-stream, get-lineage-event, get-clip, get-media, get-media-for-fragment-list: *get-export
    # These write their answer to the file that an operand names.
    get-work-unit-results, get-map-*, get-glyphs, get-sprites, get-static-map, get-style-descriptor: *get-export
    # These write their answer to the file that an operand names.
    get-tile, get-position-estimate, get-resource-position, get-image-frame, get-image-set-metadata: *get-export
    # These write their answer to the file that an operand names.
    get-read-set, get-reference, get-code-binding-source, get-raw-message-content: *get-export
    # These write their answer to the file that an operand names.
    get-connection-function, get-game-session-log, describe-input-device-thumbnail: *get-export
    # These write their answer to the file that an operand names.
    select-object-content: *get-export
    batch-check-*, evaluate-code, evaluate-mapping-template, evaluate-pull-request-approval-rules: {like: aws describe-*}
    generate-service-last-accessed-details, retrieve-environment-info: {like: aws describe-*}
    get-download-url-for-layer, describe-chap-credentials: {does: reveals, says: prints a credential}
    get-user-attribute-verification-code: {does: publishes, says: sends a code to a user}
  subcommands:
    "*": group
    help: {does: reads, operands: text...}
    login, logout: {does: administers, says: changes the AWS login}
    history:
      subcommands:
        list, show: {does: reveals, says: prints past requests and answers}
    appconfig:
      subcommands:
        get-configuration: {like: aws get-object}
    cloudfront:
      subcommands:
        get-function: {like: aws get-object}
        sign: reveals
    codeguruprofiler:
      subcommands:
        get-profile: {like: aws get-object}
    configure:
      does: administers
      says: changes the AWS settings
      subcommands:
        list, list-profiles: {does: reads, operands: text...}
        get:
          does: reveals
          says: prints the setting {first}
          operands: text
          cases:
            - first: >-
                region output *.region *.output sso_start_url sso_region sso_account_id sso_role_name role_arn
                source_profile cli_pager
              does: reads
        export-credentials: {does: reveals, says: prints the AWS credentials}
        set: {does: administers, says: "changes the AWS setting {first}", operands: setting...}
        sso, sso-session, import, add-model, wizard, mfa-login: administers
    sso:
      subcommands:
        login, logout: {does: administers, says: changes the AWS login}
    s3:
      subcommands:
        ls: {like: aws describe-*, options: {--page-size: text}, flags: --recursive --human-readable --summarize}
        cp:
          walks: all
          does: reads
          other-options: doubtful
          operands: source target
          options: &cp-options
            --sse --sse-c --request-payer: text attached
            --sse-c-key --sse-c-copy-source-key: secret
            --exclude --include --acl --content-type --cache-control --storage-class --sse-kms-key-id --metadata: text
            --expires --content-encoding --content-disposition --content-language --metadata-directive: text
            --copy-props --expected-size --source-region --website-redirect --grants --page-size --checksum-mode: text
            --checksum-algorithm: text
          flags: &cp-flags >-
            --dryrun --recursive --quiet --no-progress --only-show-errors --follow-symlinks --no-follow-symlinks
            --no-guess-mime-type --size-only --exact-timestamps --delete --no-overwrite
          cases:
            - {with: --debug, does: publishes reveals}
            - {with: --dryrun, does: reads}
            - {with: --delete, does: destroys, says: "copies {first} to {last}, and deletes what else is there"}
            - {last: "s3://*", does: publishes, says: "copies {first} to {last}"}
        sync: {like: aws s3 cp}
        mv:
          does: publishes
          says: moves {first} to {last}
          other-options: doubtful
          operands: target target
          options: *cp-options
          flags: *cp-flags
          cases:
            - {with: --dryrun, without: --debug, does: reads}
        rm:
          does: destroys
          says: deletes {first}
          operands: text
          options: {--exclude --include: text}
          flags: --dryrun --recursive --quiet
          cases:
            - {with: --dryrun, without: --debug, does: reads}
        rb: {does: destroys, says: "deletes the bucket {first}"}
        mb, website: publishes
        presign: {does: reveals, says: "prints a link that gives access to {first}"}
    ssm:
      subcommands:
        put-parameter: {does: publishes, options: {--value: secret}}
        get-parameter, get-parameters, get-parameters-by-path, get-parameter-history:
          like: aws describe-*
          flags: --with-decryption --no-with-decryption
          cases:
            - {with: --with-decryption --cli-input-json --cli-input-yaml, does: reveals, says: prints decrypted parameters}
        start-session: {does: publishes unknown, says: opens a session on a server}
        send-command: {does: publishes, says: runs commands on servers}
    apigateway:
      subcommands:
        get-api-keys, get-api-key:
          like: aws describe-*
          flags: --include-value --include-values
          cases:
            - {with: --include-value --include-values --cli-input-json --cli-input-yaml, does: reveals, says: prints API keys}
    logs:
      subcommands:
        tail, start-query, start-live-tail: {like: aws describe-*}
        stop-query: {like: aws describe-*}
    athena:
      subcommands:
        start-query-execution:
          does: publishes
          says: runs a query
          operands: text...
          options: {--query-string: sql, --result-configuration --query-execution-context --work-group: text}
          cases:
            - {with: --query-string, without: --result-configuration --cli-input-json --cli-input-yaml --debug, does: reads}
    rds-data, redshift-data:
      subcommands:
        execute-statement:
          does: publishes
          says: runs SQL
          operands: text...
          options: {--sql: sql}
          cases:
            - {with: --sql, without: --cli-input-json --cli-input-yaml --debug, does: reads}
    ecs:
      subcommands:
        execute-command: {does: publishes unknown, says: runs a command in a container}
    ec2:
      verbs:
        create-*, run-*, start-*, stop-*, reboot-*, modify-*, attach-*, detach-*, authorize-*, revoke-*, copy-*:
          does: publishes
          flags: --dry-run --no-dry-run
          after: {"*file://": read, "*fileb://": read}
          cases:
            - {with: --dry-run, without: --no-dry-run --debug, does: reads}
        delete-*: {like: aws ec2 create-*, does: destroys, says: deletes something in AWS}
        create-key-pair: {like: aws ec2 create-*, does: publishes reveals, says: creates a credential and prints it}
      subcommands:
        terminate-instances: {like: aws ec2 create-*, does: destroys, says: terminates servers}
        describe-instance-attribute:
          like: aws describe-*
          options: {--attribute: text}
          cases:
            - with: --attribute=userData
              does: reveals
              says: prints a server's start-up script, with any credentials in it
    eks:
      subcommands:
        update-kubeconfig: {does: administers, says: changes the cluster settings, switches: {kube-context: --alias open}}
    codeartifact:
      subcommands:
        login: {does: administers, says: stores a token in a package manager's settings}
    codecommit:
      subcommands:
        credential-helper: reveals
    codepipeline:
      subcommands:
        list-webhooks: reveals
    amplify:
      subcommands:
        get-app, get-branch, list-apps, list-branches: {does: reveals, says: prints an app's variables and passwords}
    chime:
      subcommands:
        get-bot, list-bots: reveals
    datazone, glue:
      subcommands:
        get-connection, get-connections: {does: reveals, says: prints a connection's credentials}
    directconnect:
      subcommands:
        describe-virtual-interfaces: reveals
    ivs:
      subcommands:
        get-channel, batch-get-channel, get-stream-session: reveals
    mediapackage:
      subcommands:
        describe-channel, list-channels: reveals
    pinpoint:
      subcommands:
        get-baidu-channel, get-gcm-channel: reveals
    cognito-idp:
      subcommands:
        describe-identity-provider, get-identity-provider-by-identifier: {does: reveals, says: prints a provider's secret}
    kms:
      subcommands:
        verify, verify-mac: {like: aws describe-*}
    dynamodb:
      subcommands:
        execute-statement:
          like: aws rds-data execute-statement
          options: {--statement: sql}
          cases:
            - {with: --statement, without: --cli-input-json --cli-input-yaml --debug, does: reads}
  examples:
    reads:
      - aws sts get-caller-identity
      - aws --profile dev --region eu-west-1 ec2 describe-instances --filters Name=tag:Name,Values=web --output table
      - aws s3 ls s3://assets/img/ --recursive
      - aws s3api head-object --bucket a --key b
      - aws logs tail /aws/lambda/api --follow
      - aws logs filter-log-events --log-group-name /aws/lambda/api
      - aws dynamodb scan --table-name users
      - aws ec2 wait instance-running --instance-ids i-1
      - aws iam get-account-password-policy
      - aws iam list-access-keys
      - aws secretsmanager list-secrets
      - aws secretsmanager describe-secret --secret-id db
      - aws ssm get-parameter --name /app/mode
      - aws cloudformation validate-template --template-body file://stack.yaml
      - aws configure list
      - aws configure get region
      - aws s3 sync dist s3://site --delete --dryrun
      - aws athena start-query-execution --query-string 'select 1'
      - aws ec2 terminate-instances help
      - aws ec2 help
      - aws --version
      - aws ec2 run-instances --image-id ami-1 --dry-run
      - aws ec2 terminate-instances --instance-ids i-1 --dry-run
      - aws ecr batch-check-layer-availability --repository-name app
      - aws kms verify --key-id a
      - aws dynamodb execute-statement --statement 'select * from users'
      - aws logs stop-query --query-id a
    edits: [aws s3api get-object --bucket a --key b out.txt, aws s3 cp s3://assets/a.txt .]
    publishes:
      - aws s3 cp a.txt s3://assets/
      - aws s3 cp s3://a/x s3://b/x
      - aws ec2 run-instances --image-id ami-1
      - aws lambda invoke --function-name api out.json
      - aws sqs receive-message --queue-url q
      - aws cloudformation deploy --stack-name shop
      - aws dynamodb batch-write-item --request-items '{}'
      - aws ec2 run-instances --dry-run --no-dry-run
      - aws cognito-idp get-user-attribute-verification-code
    publishes destroys:
      - aws s3 rm s3://assets --recursive
      - aws s3 sync dist s3://site --delete
      - aws ec2 terminate-instances --instance-ids i-1
      - aws rds delete-db-instance --db-instance-identifier db
    reveals:
      - aws secretsmanager get-secret-value --secret-id db
      - aws ecr get-login-password
      - aws sts get-session-token
      - aws sts assume-role --role-arn a
      - aws ssm get-parameter --name /app/key --with-decryption
      - aws ec2 get-password-data --instance-id i-1
      - aws eks get-token --cluster-name a
      - aws configure export-credentials
      - aws configure get aws_secret_access_key
      - aws s3 presign s3://a/b
      - aws rds generate-db-auth-token
      - aws kms decrypt --ciphertext-blob a
      - aws apigateway get-api-keys --include-values
      - aws sts get-caller-identity --debug
      - aws ecr get-download-url-for-layer
      - aws cognito-idp describe-identity-provider
      - aws ec2 describe-instance-attribute --attribute userData
      - aws ec2 get-launch-template-data --query LaunchTemplateData.UserData
    publishes reveals: [aws iam create-access-key, aws ec2 create-key-pair --key-name a]
    administers: [aws configure set region eu-west-1, aws sso login, aws eks update-kubeconfig --name prod]
    maybe: [aws ec2 frobnicate, aws ssm get-parameters --names a --with-decr]

awslocal:
  like: aws
  target: none
  examples:
    reads: [awslocal s3 ls]

aws-vault:
  does: reads
  subcommands:
    list, ls, help: {does: reads, operands: text..., flags: --profiles --sessions --credentials}
    export, login: {does: reveals, says: prints AWS credentials}
    exec:
      does: reveals unknown
      says: runs a command with AWS credentials
      operands: text command
      options: {-d|--duration --region: text, -t|--mfa-token: secret}
      target: {account: first}
      switches: {$AWS_PROFILE: first}
    add, remove, rm, clear: administers
    rotate: publishes administers
  examples:
    reads: [aws-vault list]
    reveals: [aws-vault export dev]
