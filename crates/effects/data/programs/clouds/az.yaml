az:
  does: reads
  acts-on: Azure
  target: {account: azure-subscription}
  usual-hosts: management.azure.com graph.microsoft.com dev.azure.com *.vault.azure.net
  grant: whole
  style: shares-options
  help-options: -h
  other-options: harmless
  options:
    --password --admin-password --client-secret --account-key --sas-token --connection-string: secret
    --federated-token: secret
    --query -g|--resource-group -n|--name: marked
    --subscription -o|--output: text
  flags: --debug --verbose --only-show-errors
  groups: >-
    a aaaa aad access access-policy access-policy-assignment access-restriction account account-filter acr action-group
    activity-log activity-run ad ad-admin ad-only-auth adaptive-application-controls adaptive_network_hardenings address
    address-pool address-prefix-set admin advanced-platform-metric advanced-threat-protection-setting advisor afd
    ag-listener agent agentpool agreement akamai aks alert alerts-suppression-rule allowed_connections always-ready ams api
    api-collection apim app app-insights appconfig apple application application-gateway application-group application-type
    approuting appservice area arm-template aro artifact artifact-source artifact-streaming artifacts ase asg assessment
    assessment-metadata asset asset-filter asset-track assignment association atp attached-database-configuration
    attestation audit-policy auth auth-cert authentication-as-arm authorization authorization-rule authsetting
    auto-provisioning-setting automation automation-action-event-hub automation-action-logic-app automation-action-workspace
    automation-rule automation-rule-set automation-scope automation-source autonomous-tuning autoscale availability-set
    azure-monitor azure-monitor-agent azuredevopsorg backend backends backup-policy backup-properties backup-vault balance
    bandwidth-schedule baseline bastion batch batch-deployment batch-endpoint batchai bicep billing billing-permission blob
    blob-inventory-policy blob-service-properties boards boot-diagnostics bot bucket budget builder caa cache capacity
    cassandra categories cdn central certificate channel classification client-cert client-certificate cloud cluster cname
    cognitiveservices collect collection command commitment-plan commitment-tier communication component compose compute
    compute-fleet compute-recommender condition configuration conn-policy connected-registry connectedk8s connectedmachine
    connection connection-monitor consumer-group consumption contact container container-group-profile container-rm
    containerapp content-key-policy content-trust continuous coordinator correlation-scheme cors cors-rule cosmosdb
    costmanagement credential-set cross-region-lb current custom-certificate custom-domain custom-image custom-ip
    custom-rule customer customizer dapr dapr-component dashboard data data-boundary data-collection data-connection
    data-export data-flow database database-principal-assignment databoxedge databricks datacenter datafactory dataset
    datastore db ddos-custom-policy ddos-protection default definition deleted deleted-server deleted-vault deletedservice
    deny-assignment deployment-scripts destination detail device device-identity device-twin devops diagnostic-settings
    diagnostics dimension directline directory discovered-security-solution disk disk-access disk-encryption-set dls dms dns
    dns-alias dns-zone-group dnssec-config domain dps ds dtc durability dw ekm-connection elastic-pool email encryption
    encryption-scope endpoint endpoint-cert enrollment enrollment-account enterprise-edge entities entity env environment
    error-handler event event-channel event-grid event-hub event-subscription eventgrid eventhub eventhubs events exception
    exclusion execution exemption experiment export-policy express-route extension extension-topic
    external-security-solution fabric-mirroring fabric-shortcut facebook failover-group feature federated-credential file
    file-server file-service-properties files filter firewall firewall-rule firewall-rules first-party-service-tag fleet
    fleetspace flex-migration flexible-server flow-log flux folder formula front-door frontend-ip frontend-port fs function
    functionapp gallery-application gallery-image gateway geo-backup georecovery-alias github github-action github-actions
    githubowner gitlabgroup google grafana graph graphql gremlin group gtid hard-link hdinsight helm hierarchy-settings
    hns-migration host hostname http-listener http-route-config http-settings hub hybrid-connection hyco identity
    identity-binding image image-definition image-version immutability-policy in-vm-access-control-profile
    in-vm-access-control-profile-version inbound-nat-pool inbound-nat-rule inbound-security-rule incremental-copy ingress
    install-script instance instance-failover-group instance-pool instruction integration-runtime integration-runtime-node
    invoice invoice-section iot iot-alerts iot-analytics iot-hub iot-recommendations iot-solution ip-config ip-rule
    ipsec-policy ipv6-config ipv6-firewall-rule issue issuer istio item iteration jit-policy job job-schedule
    k8s-configuration k8s-extension keyspace keyvault kik kql-script kusto kusto-operation kv lab label latest-backup-status
    latest-restore-status lb lease ledger-digest-uploads legal-hold lifecycle-hook lifecycle-hook-event link-connection
    linked-hub linked-service linked-storage listener live-event live-output load-metrics local-gateway local-user location
    locations log-analytics log-profiles log-replay logging logic logicapp ltr-backup ltr-policy machine maintenance
    maintenance-event maintenanceconfiguration managed managed-application managed-application-type managed-cassandra
    managed-cluster managed-compute-deployment managed-identity managed-instance managed-network managed-node-type
    managed-private-endpoints managed-rule managed-service managedapp managedservices management-group management-policy
    manifest manual-scale map maps mariadb marketplace match-condition member mesh message message-enrichment metadata
    metrics metrics-container mg mi microsoft microsoft-entra-admin midb migration mirroring ml model mongodb monitor mru
    ms-support msteams mx mysql namespace naptr nat nat-rule netappfiles network network-profile network-rule
    network-rule-set network-security-perimeter-configuration network-security-rule network-watcher nic node node-type
    nodepool non-compliance-message notebook ns nsg nsp-configuration nv offering oidc-issuer online-deployment
    online-endpoint op openid-connect operation optimizer option or-policy order origin origin-group outbound-firewall-rule
    outbound-rule output owner pack package packet-capture page param-persist parameter partner partner-cert patch-schedule
    peer-connection peering pending period permission permissions pipeline pipeline-run pipelines plan policy
    policy-definition policy-setting pool pool-principal-assignment port postgres ppg pr predefined prefix premium-ingress
    pricesheet pricing private-dns private-endpoint private-endpoint-connection private-link private-link-resource
    private-link-scope private-link-service probe product profile project property protectable-item protection provider ptr
    public-ip queue quota quota-configuration quota-limit quota-rule ransomware-report recommendation record-set
    recoverable-midb recoveryconfig recoverypoint redirect-config redis redisenterprise ref region region-info registration
    registry registry-adapter regulatory-compliance-assessments regulatory-compliance-controls
    regulatory-compliance-standards relation relay reliability remediation replica replication repos repository reservation
    reservations resolver resource resource-guard-mapping resourcemanagement restorable-collection restorable-container
    restorable-database restorable-database-account restorable-graph restorable-resource restorable-table restore-point
    results retention reviewer revision revoked-cert rewrite-rule role role-assignment role-definition rolebinding
    rolling-upgrade root-cert rotation-policy route route-filter route-table routeserver routing-endpoint routing-rule rule
    rule-set run-command runbook runs runtime safeguards saved-search scan-operation-result scans scheduled-query scheduling
    schema schema-registry scope scope-map scoped-resource script-action search-job section secure-build
    secure-score-control-definitions secure-score-controls secure-scores security security-connector security-domain
    security-partner-provider security-solutions security-solutions-reference-data self-hosted sentinel server
    server-configuration-option server-link server-logs service service-endpoint service-logs service-properties servicebus
    session setting settings sf share share-rm shared-private-link-resource short-term-retention-policy sig signalr
    signed-in-user site sitecontainers sku skype slack sli slot sms soa soft-delete source source-scan-configuration sp
    spark spark-job-definition spring sql sql-script srv sshkey ssl ssl-cert ssl-policy ssl-profile stack stack-whatif
    start-stop-schedule startup state statement staticwebapp stg sticky-sessions storage storage-account
    storage-account-credential storage-mount stored-procedure str-policy stream-analytics streaming-endpoint
    streaming-locator streaming-policy sub sub-assessment subnet subscription subvolume summary support supported-images
    symbolic-link synapse system-topic table task taskrun tde tde-key team telegram tenant tenant-backfill term terms
    test-configuration test-group test-notifications threat-policy throughput tickets timer tlsa token topic topic-type
    topology traffic traffic-manager traffic-routing transaction transfer transform trigger trigger-run triggered
    troubleshoot troubleshooting trusted-provider trustedaccess ts tunnel-interface twitter txt unmanaged-disk
    upgrade-preference upgrade-type upstream url-path-map usage user user-defined-function users va validator variable
    variable-group vault verified-partner versioning versionset vhub virtual-appliance virtual-cluster virtual-endpoint
    virtual-network-appliance virtual-network-rule vm vm-extension vm-secret vmss vnet vnet-gateway vnet-integration
    vnet-rule volume volume-group vpn-client vpn-connection vwan waf-config waf-policy watcher wcfrelay webapp webchat
    webhook webjob wiki work-item workflow workload-profile workspace workspace-package workspace-setting zone
  verbs:
    list, list-*, show, show-*, get, get-*, exists, check, check-*, wait, validate, what-if, status: &list
      does: reads
      operands: marked...
      options:
        --file --result-file: write
        --template-file: read
        --template-uri --blob-endpoint --file-endpoint --queue-endpoint --table-endpoint: url
        --blob-url --share-url: url
        --org|--organization --id: remote
      flags: >-
        --show-values --show-secrets --with-secrets --include-keys --resolve-keyvault --msbot --show-keys --include-secrets
        --include-full-endpoint-url
      after: {"@": read, "*=@": read}
      cases:
        - with: >-
            --debug --show-values --show-secrets --with-secrets --include-keys --resolve-keyvault --msbot --show-keys
            --include-secrets --include-full-endpoint-url
          does: reveals
          says: prints credentials
        - with: --query=*password*|*secret*.value*|*connectionstring*|*instrumentationkey*|*sharedkey*
          does: reveals
          says: prints fields that hold credentials
    stats, url, tail, logs, query, test-ip-flow, test-connectivity, log, summarize, query-*: *list
    create, create-*, update, update-*, set, set-*, add, add-*, remove, remove-*, start, stop: publishes
    restart, deallocate, redeploy, reimage, assign, restore, enable, enable-*, disable, disable-*: publishes
    cancel, export, import, approve, reject, upload, upload-batch, upgrade, migrate, recover, move: publishes
    run, failover, resize, scale, register, unregister, attach, detach, sync, copy, invoke, deploy: publishes
    config-zip, up, swap, build, open-port, check-acr, put, reset, activate, deactivate, undelete: publishes
    resume, pause, suspend, reboot, lock, unlock, bind, unbind, publish, push, promote, rollback: publishes
    rotate, rotate-*, rename, tag, capture, generalize, auto-shutdown, execute, submit: publishes
    delete, delete-*, purge, clear: {does: destroys, says: deletes something in Azure}
    list-keys, list-*-keys, list-*-key, list-*-tokens, list-*-passphrase, list-credentials:
      does: reveals
      says: prints a credential
    list-connection-strings, list-publishing-*, list-configuration, list-secrets, list-callback-url:
      does: reveals
      says: prints a credential
    get-*-token, get-*-key, get-keys, get-*-keys, get-credentials, get-admin-kubeconfig:
      does: reveals
      says: prints a credential
    get-sas-urls, get-boot-log-uris, get-connection-info, get-config, get-settings:
      does: reveals
      says: prints a credential
    show-connection-string, show-secret, show-cd-url, show-url, show-device-config-script:
      does: reveals
      says: prints a credential
    generate-sas, generate-sas-token: {does: reveals, says: prints a credential}
    create-for-rbac: {does: publishes reveals, says: creates a service principal and prints its password}
    regenerate-*, renew-key, renew-credentials, reset-api-key, grant-access:
      does: publishes reveals
      says: makes a credential and prints it
    keys, key, admin-key, query-key, api-key, shared-key, secret, secrets, credential, credentials: &keys
      subcommands:
        list, show: {does: reveals, says: prints credentials}
        create, renew, regenerate, reset, generate, set, update:
          does: publishes reveals
          says: changes credentials and prints them
        delete: destroys
    appsettings, connection-string: *keys
    exec, ssh: publishes unknown
    list-key, list-auth-key: {does: reveals, says: prints a credential}
  subcommands:
    version, find: {does: reads, operands: text...}
    login:
      does: administers
      says: logs in to Azure
      options: {-p|--password: secret}
      target: none
      switches: {azure-subscription: open}
    logout: administers
    upgrade: installs administers
    account:
      subcommands:
        set, clear:
          does: administers
          says: changes the Azure subscription in use
          target: none
          switches: {azure-subscription: -s|-n|--subscription|--name open}
        lock: group
    cloud:
      subcommands:
        set: administers
    config:
      subcommands:
        set, unset: administers
        get:
          does: reveals
          operands: text...
          cases:
            - {operand: storage* *key* *token* *secret*, does: reveals}
            - {at-least: 1, does: reads}
    extension:
      subcommands:
        add, update: installs
        remove: administers
    bicep:
      subcommands:
        build, build-params, decompile, format, lint: {does: builds, options: {-f|--file: read, --outfile --outdir: write}}
        version: {does: reads, operands: text...}
        install, upgrade: installs
        generate-params, restore: {like: az bicep build}
    rest:
      does: unknown
      says: sends a request to an address that is neither a path nor a URL
      other-options: doubtful
      operands: text...
      options:
        -u|--url|--uri: remote
        -b|--body: upload
        --output-file: write
        -m|--method --headers --resource --uri-parameters|--url-parameters: text
      flags: --skip-authorization-header
      cases:
        - {with: --method=delete, does: destroys, says: sends a DELETE to Azure}
        - {with: --method=post|put|patch, does: publishes, says: sends a change to Azure}
        - {with: --debug --url=*vault*|*secret*|*%*, does: reveals}
        - {with: --resource, does: reveals, says: sends a token to the address that it is given}
        # Any other address is joined to the service's own, which can make another host of it.
        - {with: "--url=/*|https://*|http://*", does: reads}
    acr:
      subcommands:
        login:
          like: az login
          flags: -t|--expose-token
          cases:
            - {with: --expose-token, does: reveals, says: prints a registry's token}
        run: publishes
        config: group
    aks:
      subcommands:
        get-credentials:
          does: reveals administers
          says: stores a cluster's credentials
          switches: {kube-context: --context open}
        install-cli: installs administers
        nodepool:
          subcommands:
            snapshot: group
        snapshot: group
    ad:
      subcommands:
        app, sp:
          subcommands:
            credential:
              subcommands:
                list: {like: az list}
    keyvault:
      subcommands:
        secret:
          subcommands:
            set: {does: publishes, options: {--value: secret}}
            list, list-versions, list-deleted: {like: az list}
            show, download, backup: {does: reveals, says: prints a secret}
        key:
          subcommands:
            list, show: {like: az list}
            decrypt, download, backup: reveals
    containerapp:
      subcommands:
        secret:
          subcommands:
            list: {like: az list}
            show: reveals
        job:
          subcommands:
            secret:
              subcommands:
                list: {like: az list}
                show: reveals
        auth:
          subcommands:
            show: reveals
        env:
          subcommands:
            logs: group
        logs: group
    pipelines:
      subcommands:
        build:
          subcommands:
            queue: publishes
            tag:
              subcommands:
                list: {like: az list}
        runs:
          subcommands:
            tag:
              subcommands:
                list: {like: az list}
        release: group
    boards:
      subcommands:
        work-item:
          subcommands:
            relation: group
    storage:
      subcommands:
        message:
          subcommands:
            get: {does: publishes, says: takes messages from a queue}
            peek: {like: az list}
        blob:
          subcommands:
            download:
              does: edits
              options:
                -f|--file: write
                --blob-url --blob-endpoint: url
                -c|--container-name --account-name --auth-mode: text
              cases:
                - {with: --debug, does: reveals}
            download-batch:
              does: edits
              options:
                -d|--destination: write
                --blob-endpoint: url
                -s|--source --pattern --account-name --auth-mode: text
              cases:
                - {with: --debug, does: reveals}
            service-properties:
              subcommands:
                delete-policy: group
        file:
          subcommands:
            download:
              does: edits
              options: {--dest: write, --file-endpoint: url}
              cases:
                - {with: --debug, does: reveals}
    webapp:
      subcommands:
        auth:
          subcommands:
            show: reveals
        config:
          subcommands:
            storage-account, backup:
              subcommands:
                list, show: reveals
            snapshot: group
        deployment: group
        log:
          subcommands:
            deployment: group
    iot:
      subcommands:
        hub:
          subcommands:
            policy: &policy
              subcommands:
                list, show: {does: reveals, says: prints access keys}
            device-identity:
              subcommands:
                show, list: reveals
        dps:
          subcommands:
            policy: *policy
    bot:
      subcommands:
        authsetting:
          subcommands:
            list, show: reveals
    network:
      subcommands:
        vpn-connection:
          subcommands:
            show: reveals
            list: reveals
        express-route:
          subcommands:
            auth:
              subcommands:
                list, show: reveals
            port:
              subcommands:
                authorization:
                  subcommands:
                    list, show: reveals
                link: group
        application-gateway:
          subcommands:
            rewrite-rule:
              subcommands:
                set: group
        private-dns:
          subcommands:
            link: group
    devops:
      subcommands:
        configure:
          does: administers
          operands: text...
          options: {-d|--defaults: text}
          flags: -l|--list
          cases:
            - {with: --list, without: --defaults, does: reads}
        login, logout: administers
    apim:
      subcommands:
        api:
          subcommands:
            release: group
    appconfig:
      subcommands:
        snapshot: group
    backup, lock, search, snapshot, tag: group
    cognitiveservices:
      subcommands:
        account:
          subcommands:
            deployment: group
        agent:
          subcommands:
            logs: group
    functionapp:
      subcommands:
        config: group
        deployment, runtime, scale, update-strategy:
          subcommands:
            config: group
        log:
          subcommands:
            deployment: group
    group:
      subcommands:
        lock: group
        export: {like: az list}
    hdinsight:
      subcommands:
        credentials: group
    logicapp:
      subcommands:
        config: group
    monitor:
      subcommands:
        log-analytics:
          subcommands:
            query-pack:
              subcommands:
                query: group
    mysql, postgres:
      subcommands:
        flexible-server:
          subcommands:
            backup: group
    netappfiles:
      subcommands:
        account:
          subcommands:
            backup-vault:
              subcommands:
                backup: group
        snapshot: group
    policy:
      subcommands:
        definition, set-definition:
          subcommands:
            version: group
        remediation:
          subcommands:
            deployment: group
    resource:
      subcommands:
        link, lock: group
    security:
      subcommands:
        security-connector:
          subcommands:
            devops:
              subcommands:
                azuredevopsorg:
                  subcommands:
                    project:
                      subcommands:
                        repo: group
                githubowner:
                  subcommands:
                    repo: group
    sf:
      subcommands:
        application-type, managed-application-type:
          subcommands:
            version: group
    sig:
      subcommands:
        gallery-application:
          subcommands:
            version: group
    sql:
      subcommands:
        mi:
          subcommands:
            link: group
        midb:
          subcommands:
            copy, move: group
    staticwebapp:
      subcommands:
        functions: group
    vm:
      subcommands:
        monitor:
          subcommands:
            log: group
    configure:
      does: administers
      options: {-d|--defaults: text}
      flags: -l|--list-defaults
      cases:
        - {with: -l, without: -d, does: reads}
    deployment:
      verbs:
        export: {like: az list}
        validate, what-if: {like: az list, options: {-f|--template-file: read, -u|--template-uri: url}}
  examples:
    reads:
      - az account show
      - az vm list -g shop -o table
      - az --subscription dev group list
      - az network vnet subnet show -g a --vnet-name b -n c
      - az aks get-versions -l westeurope
      - az webapp log tail -n api -g shop
      - az webapp config show -n api
      - az keyvault secret list --vault-name a
      - az storage blob list -c assets --account-name a
      - az deployment group what-if -g shop --template-file main.bicep
      - az acr repository show-tags -n a --repository b
      - az pipelines runs list
      - az repos pr show --id 1
      - az monitor activity-log list
      - az group exists -n shop
      - az vm delete -h
      - az group export -n shop
      - az deployment group export -n a
      - az rest --url /subscriptions
      - az configure -l
      - az config get core.output
      - az pipelines release list
    edits: [az storage blob download -c assets -n a.txt -f a.txt, az storage file download -p a.txt --dest a.txt]
    publishes:
      - az vm start -n web -g shop
      - az group create -n shop -l westeurope
      - az storage message get -q jobs
      - az rest -m post -u https://management.azure.com/a
    publishes destroys: [az group delete -n shop --yes, az vm delete -n list]
    reveals:
      - az account get-access-token
      - az storage account keys list -n a
      - az storage account show-connection-string -n a
      - az keyvault secret show --vault-name a -n db
      - az webapp config appsettings list -n api
      - az acr credential show -n a
      - az redis list-keys -n a
      - az cosmosdb keys list -n a
      - az containerapp secret list -n a --show-values
      - az webapp deployment list-publishing-profiles -n api
      - az containerapp secret show -n a
      - az communication list-key
      - az iot dps enrollment show --show-keys
      - az config get
      - az rest -u https://api.github.com --resource a
    publishes reveals: [az ad sp create-for-rbac]
    reveals administers: [az aks get-credentials -n prod -g shop]
    administers: [az login, az account set --subscription dev]
    maybe: [az vm frobnicate]
    unknown: [az rest --url .example.com/a]

azd:
  does: reads
  acts-on: Azure
  style: shares-options
  options: {-e|--environment -o|--output: text}
  flags: --no-prompt
  subcommands:
    version, show: {does: reads, operands: text...}
    env:
      subcommands:
        list, show: {does: reads, operands: text...}
        get-values, get-value: {does: reveals, says: prints the environment's values}
        set, new, select: administers
    template, config:
      subcommands:
        list, show: {does: reads, operands: text...}
    auth:
      subcommands:
        logout: administers
        token: reveals
        login:
          does: administers
          flags: --check-status
          cases:
            - {with: --check-status, does: reads}
    build, package, restore: builds
    up, deploy: {does: publishes, says: deploys to Azure}
    down: {does: destroys, says: deletes the app's resources}
    provision:
      does: publishes
      says: deploys to Azure
      flags: --preview
      cases:
        - {with: --preview, does: builds}
  examples:
    reads: [azd env list, azd auth login --check-status]
    publishes destroys: [azd down]
    builds: [azd provision --preview]
