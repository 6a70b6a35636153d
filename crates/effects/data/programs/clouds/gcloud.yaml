gcloud:
  does: reads
  acts-on: Google Cloud
  target: {account: --project $CLOUDSDK_CORE_PROJECT gcloud-project}
  grant: whole
  style: exact-options shares-options
  help-options: -h -v
  other-options: harmless
  options:
    --password --root-password: secret
    --access-token-file: use
    --flags-file: read alters
    --account --billing-project --configuration --flatten --format --impersonate-service-account: text
    --project --trace-token --verbosity --region --zone --location: text
  flags: --log-http -q|--quiet --user-output-enabled --no-user-output-enabled
  groups: >-
    accelerator-types accelerators access-approval access-context-manager account-connectors accounts acls actions
    activationkeys active-directories active-directory address-groups addresses adjuster admin-clusters advertised-routes
    advice agent agent-pools agents ai ai-platform all-instances-config android anthos anywhere-caches api-configs
    api-gateway api-keys apigee apis app app-profiles apphub appliances application-awareness application-default
    applications archives artifacts aspect-types asset assets associated-projects associations assured attached attachments
    attestations attestors attributes audit-logs-provider audit-manager audit-reports audit-scopes authorization-code
    authorization-policies authorized-orgs authorized-views authz-extensions authz-policies autokey-config automation-runs
    automations autonomous-database-backups autonomous-database-character-sets autonomous-databases autonomous-db-versions
    autoscaling-policies aws azure backend-authentication-configs backend-buckets backend-services backup-channels
    backup-collections backup-dr backup-plan-associations backup-plan-bindings backup-plan-revisions backup-plans
    backup-policies backup-restore backup-schedules backup-vaults backups bare-metal batch batch-operations batches
    beyondcorp bigquery bigtable billing billing-metadata binauthz bindings blockchain-node-engine blockchain-validator
    blockchain-validator-configs blocks bms bqexports buckets budgets builds bulk bundles categories certificate-manager
    certificates changes channel-connections channel-descriptors channels client-certs client-connector client-tls-policies
    clients cloud-bindings cloud-exadata-infrastructures cloud-locations cloud-shell cloud-vm-clusters cloudlocationfinder
    cloudrun clusters clusterupgrade cmek-config code code-repository-indexes code-tools-settings colab commitments
    components composer composite conditions config config-management configs configure connect-clusters connection-profiles
    connections connectivity-tests connectors consent-stores consumer-groups container content contents
    continuous-validation controller conversion-workspaces crawler-runs crawlers credentials cross-site-networks
    custom-intercept custom-jobs custom-mirroring custom-modules custom-target-types dags dashboards data-attribute-bindings
    data-catalog data-fusion data-sharing-with-google-settings data-sources data-taxonomies database-migration databases
    dataflow datapipelines dataplane-v2-encryption dataplex dataproc datascans dataset-configs datasets datasources
    datastore datastream db-nodes db-servers db-system-shapes ddl debug dedicated delegated-sub-prefixes delivery-pipelines
    deploy-policies deployment deployment-manager deployments dest-groups details developers dialogflow dicom-stores
    discovered-services discovered-workloads disk-settings disk-types disks dlp dns-authorizations dns-bind-permission
    dns-forwarding dns-keys domain-mappings domains dry-run edge-cache edge-cloud ekm-config ekm-connections emulators
    encryption-config endpoint-policies endpoints enrollments enterprise-certificate-config enterprise-config entitlements
    entity-types entries entry-groups entry-links entry-types enum-values environments error-reporting essential-contacts
    etd event-types eventarc events execution-groups executions external-access-rules external-account-keys
    external-addresses external-vpn-gateways features federations feeds fhir-stores fields files filestore findings firebase
    firestore firewall-endpoint-associations firewall-endpoints firewall-policies firewall-rules flags fleet
    fleetobservability flex-template floorsettings folders forwarding-rules functions future-reservations
    gateway-security-policies gateways gemini gemini-cloud-assist gemini-gcp-enablement-settings generic genomics
    gi-versions git-repository-links gke glossaries go google-api-sources google-channels google-domains-dns grants groups
    grpc-routes guest-policies hcx health-checks healthcare hl7v2-stores hmac holds hot-tablets hp-tuning-jobs http-filters
    http-health-checks http-routes https-health-checks hub hubs iac-validation-reports iap identity identity-service ids
    image-imports images immersive-stream import-jobs imports index-endpoints indexes infra-manager ingress
    insight-type-config insights insights-configs instance-configs instance-groups instance-os-policies-compliances
    instance-partitions instance-templates instances instant-snapshot-groups instant-snapshots intelligence-configs intents
    intercept-deployment-groups intercept-deployments intercept-endpoint-group-associations intercept-endpoint-groups
    interconnects internal-ranges inventories inventory inventory-reports investigations ios ip-blocks issuance-configs job
    job-runs job-triggers jobs key-handles keyrings keys keysets kms kms-configs l2-forwarding lakes language
    lb-edge-extensions lb-route-extensions lb-traffic-extensions levels liens lifesciences linked-interconnect-attachments
    linked-producer-vpc-network linked-router-appliances linked-vpc-network linked-vpn-tunnels links lite-operations
    lite-reservations lite-subscriptions lite-topics local locales locations logging logging-servers logging-settings
    logical-views logs looker luns lustre machine-image-imports machine-images machine-types machines macsec manage managed
    managed-flink managed-folders managed-identities managed-kafka managed-zones management-dns-zone-bindings management-hub
    management-servers manifests maps materialized-views memberships memcache memorystore mesh meshes message-buses
    message-transforms metadata-jobs metastore method-names metrics-scopes migrate-config migration migration-jobs
    migration-workflows migrations mirroring-deployment-groups mirroring-deployments mirroring-endpoint-group-associations
    mirroring-endpoint-groups mirroring-rules ml ml-engine model-and-server-combinations model-armor model-garden
    model-monitoring-jobs model-server-versions model-servers models modules monitoring multi-cluster-services
    multi-region-services multicast-consumer-associations multicast-domain-activations multicast-domain-groups
    multicast-domains multicast-group-consumer-activations multicast-group-definitions multicast-group-producer-activations
    multicast-group-range-activations multicast-group-ranges multicast-groups multicast-producer-associations muteconfigs
    namespaceactuation namespaces nats netapp network-attachments network-connectivity network-edge-security-services
    network-endpoint-groups network-firewall-policies network-interfaces network-peerings network-policies network-profiles
    network-security network-services networking networks nfs-shares nlp node-groups node-pools node-templates node-types
    nodes notebooks notifications nsx oauth-brands oauth-clients objects observability observability-policies operations
    ops-agents oracle-database orchestration-cluster orders org-address-groups org-policies org-security-policies
    organizations origins os-config os-images os-inventory os-login os-policy-assignment-reports os-policy-assignments
    packages packet-mirrorings pam parametermanager parameters partner patch-deployments patch-jobs peered-dns-domains
    peerings perimeters persistent-resources pipeline pipelines plugins policies policy policy-based-routes policy-bindings
    policy-intelligence policy-orchestrators policy-tags policy-troubleshoot policycontroller pools posture-deployments
    posture-operations posture-templates postures preferences preview-features previews principal-access-boundary-policies
    private-clouds private-connections privateca product-search product-sets products profiles project-configs
    project-feature-settings project-info project-zonal-metadata projects providers public-advertised-prefixes
    public-delegated-prefixes public-keys publicca queued-resources queues quota quota-rules quotas rbacrolebindingactuation
    rbacrolebindings realms recaptcha recognizers recommendations recommender recommender-config recommender-configs
    record-sets redis regional-endpoints regions registrations release-channel-settings releases remediation-intents
    remote-locations replication replications repos repositories repository-groups requests reservations resize-requests
    resource-allowances resource-backup-config resource-bundles resource-config resource-descriptors resource-manager
    resource-policies resources response-policies restores revisions roles rollout-kinds rollouts roots route-tables
    route-views routers rows rules runtime-config runtime-templates runtimes saas saas-runtime samples saved-queries sbom
    scan-configs scan-runs scc scheduler schedules schema-registries schemas scope-tenancy-pool scopes secrets
    secure-access-connect security-policies security-profile-groups security-profiles serial-console-ssh-keys
    server-ca-certs server-certs server-tls-policies service-account service-accounts service-attachments service-bindings
    service-connection-policies service-directory service-extensions service-identity service-lb-policies service-names
    service-projects services session-templates sessions setting-bindings settings sha shared-vpc simulator sinks
    snapshot-groups snapshot-settings snapshots snoozes sole-tenancy source source-manager sources spanner speech splits
    spokes sql-integrations ssh-keys ssl-certificates ssl-certs ssl-policies standalone-clusters storage storage-pool-types
    storage-pools streams sub-blocks subject subjects subnets subordinates subscriptions support-access supported-services
    tables tag-templates tags target-grpc-proxies target-http-proxies target-https-proxies target-instances target-pools
    target-projects target-ssl-proxies target-tcp-proxies target-vpn-gateways targets tasks taxonomies tcp-routes
    telco-automation templates tenants tensorboard-experiments tensorboard-runs tensorboard-time-series tensorboards terms
    terraform terraform-versions text threat-prevention tiers tls-inspection-policies tls-routes topic topics topologies
    tpu-vm tpus trace transaction transcoder transfer translate triggers troubleshoot-policy trust-configs trusts ttls
    type-providers types unit-kinds unit-operations units unmanaged uptime url-lists url-maps user-creds
    user-workloads-config-maps user-workloads-secrets users values variables vcenter versions video views violations vision
    vm-maintenance vms vmware volume-backups volume-restores volumes vpc-access vpc-flow-logs-configs vpc-peerings
    vpcsc-config vpn-connections vpn-gateways vpn-tunnels vulnerabilities vulnerability-reports waiters wasm-actions
    wasm-plugin-versions wasm-plugins web-security-scanner wire-groups workbench worker-pools workflow-templates workflows
    workforce-pools workload-identity workload-identity-pools workloads workspace-add-ons workstations xr yaml zones
  verbs:
    list, list-*, describe, describe-*, get, get-*, search, search-*, show, show-*, read, tail: &list
      does: reads
      operands: text...
      options:
        --output-file --destination --attestation-file --rbac-output-file: write
        --key-file --json-key: use
        --query-audio-file --transaction-file: read
        --auth-provider-cmd-path: any alters
        --artifact-url: url
        --hugging-face-access-token --decryption-keys: secret
        --filter --limit --sort-by --page-size: text
      cases:
        - with: --format=*password*|*sharedsecret*|*clientkey*|*environmentvariables*|*.env)*|*.env[*|*.env.*
          does: reveals
          says: prints fields that hold credentials
        - {with: --log-http --json-key, does: reveals, says: prints credentials}
    tail-*, lookup, check-*, validate-*, query-*, wait, wait-*, test-iam-permissions: *list
    print-settings, lint-condition, analyze-iam-policy, analyze-move, analyze-org-*, log: *list
    stream-logs, is-upgradeable, service-agent, fetch-static-ips, find-unregistered: *list
    create, create-*, update, update-*, set, set-*, unset, add, add-*, remove, remove-*, import: publishes
    export, cancel, enable, disable, undelete, start, start-*, stop, stop-*, run, resume, suspend: publishes
    pause, restore, restore-*, apply, upgrade, deploy, reset, rollback, rename, restart, move: publishes
    migrate, replace, upload, copy, clone, revoke, register, attach-*, detach, detach-*, resize: publishes
    execute, submit, call, publish, pull, ack, seek, patch, promote, promote-*, failover, approve: publishes
    reject, link, unlink, abandon-instances, recreate-instances, rolling-action, drain, encrypt: publishes
    enable-*, disable-*, perform-maintenance, reschedule-maintenance, switchover, enroll, unenroll: publishes
    snapshot, deprecate, invalidate-*, modify-*, mark-*, replace-all, instantiate, kill, abort: publishes
    reboot, repair, write, untag, allow, deny: publishes
    delete, delete-*, destroy, purge, bulk-delete: {does: destroys, says: "deletes {operands}"}
    print-*-token, get-key-string, get-auth-string, get-*-download-url, generate-login-token:
      does: reveals
      says: prints a credential
    fetch-*-token, sign-url, sign-jwt, sign-blob, decrypt, raw-decrypt, asymmetric-decrypt:
      does: reveals
      says: prints a credential
    retrieve-legacy-secret-key: {does: reveals, says: prints a credential}
    get-credentials: {does: reveals administers, says: stores a cluster's credentials, switches: {kube-context: open}}
    reset-windows-password, reset-admin-password, reset-password, reset-secret:
      does: publishes reveals
      says: resets a password and prints it
    ssh, scp, connect, connect-to-serial-port: {does: publishes unknown, says: "connects to {first}"}
    config-ssh, start-iap-tunnel, proxy: administers
    validate: {like: gcloud list}
  subcommands:
    alpha, beta, preview: {like: gcloud}
    help, topic, version, cheat-sheet: {does: reads, operands: text...}
    info:
      does: reads
      operands: text...
      flags: --show-log
      cases:
        - {with: --show-log --log-http, does: reveals}
    init: administers
    auth:
      subcommands:
        login, revoke, activate-service-account, configure-docker: {does: administers, says: changes the Google Cloud login}
        describe, docker-helper, git-helper: {does: reveals, says: prints an account's credentials}
        application-default:
          subcommands:
            login, revoke, set-quota-project: {does: administers, says: changes the Google Cloud login}
    config:
      target: none
      subcommands:
        set, unset:
          does: administers
          says: "changes the setting {first}"
          operands: setting...
          switches: {gcloud-project: "after:project|core/project"}
        get, get-value:
          does: reads
          operands: text...
          cases:
            - {operand: "*password* *token*", does: reveals}
        config-helper: {does: reveals, says: prints the access token}
        configurations:
          subcommands:
            activate, create: {does: administers, switches: {gcloud-configuration: "--no-activate=? first"}}
            delete, rename: administers
    components:
      subcommands:
        install, update, reinstall, remove: installs administers
    emulators:
      subcommands:
        "*": administers
    secrets:
      subcommands:
        versions:
          subcommands:
            access: {does: reveals, says: prints a secret}
    iam:
      subcommands:
        service-accounts:
          subcommands:
            keys:
              subcommands:
                create: {does: publishes reveals, says: creates a key for a service account}
        oauth-clients:
          subcommands:
            credentials: &credentials
              subcommands:
                list, describe: {does: reveals, says: prints a client's secret}
    iap:
      subcommands:
        oauth-clients: *credentials
        tcp, web: group
    vmware:
      subcommands:
        private-clouds:
          subcommands:
            nsx, vcenter:
              subcommands:
                credentials:
                  subcommands:
                    describe: reveals
            hcx:
              subcommands:
                activationkeys:
                  subcommands:
                    list, describe: reveals
        network-peerings, private-connections:
          subcommands:
            routes: group
    domains:
      subcommands:
        registrations:
          subcommands:
            authorization-code:
              subcommands:
                get: reveals
    compute:
      subcommands:
        interconnects:
          subcommands:
            macsec:
              subcommands:
                get-config: reveals
        routes: group
    services:
      subcommands:
        api-keys:
          subcommands:
            create: publishes reveals
    policy-troubleshoot:
      subcommands:
        iam: {like: gcloud list}
    spanner:
      subcommands:
        databases:
          subcommands:
            execute-sql:
              does: reads
              operands: text...
              options: {--sql: sql, --instance: text}
              flags: --log-http
              cases:
                - {with: --log-http, does: reveals}
    storage:
      subcommands:
        ls, du: {like: gcloud list}
        hash: {does: reads, operands: source...}
        cp:
          walks: all
          does: reads
          other-options: doubtful
          operands: source... target
          options: {-L|--manifest-path: write, -I|--read-paths-from-stdin: flag alters}
          flags: -r|-R|--recursive -n|--no-clobber --dry-run --delete-unmatched-destination-objects
          cases:
            - {with: --log-http, does: publishes reveals}
            - {with: --dry-run, does: reads}
            - {with: --delete-unmatched-destination-objects, does: destroys}
            - {last: "*://*", does: publishes, says: "copies {first} to {last}"}
        rsync: {like: gcloud storage cp}
        mv: {does: publishes, operands: target...}
        rm: {does: destroys, says: "deletes {operands}"}
        hmac:
          subcommands:
            create: publishes reveals
        cat: {like: gcloud list, operands: source...}
    alloydb, bq, deploy, developer-connect, dns, network-management, pubsub, run: group
    artifacts:
      subcommands:
        docker: group
    builds:
      subcommands:
        enterprise-config:
          subcommands:
            bitbucketserver, github, gitlab: group
    composer:
      subcommands:
        environments:
          subcommands:
            storage:
              subcommands:
                data: group
    container:
      subcommands:
        backup-restore:
          subcommands:
            restore-channels, restore-plan-bindings, restore-plans: group
    dataflow, logging:
      subcommands:
        metrics: group
    datastream:
      subcommands:
        routes: group
    firebase:
      subcommands:
        test: group
    network-connectivity:
      subcommands:
        hubs:
          subcommands:
            route-tables:
              subcommands:
                routes: group
    quotas:
      subcommands:
        info: group
    sql:
      subcommands:
        ssl: group
    meta:
      subcommands:
        list-files-for-upload: {does: reads, operands: list}
  examples:
    reads:
      - gcloud compute instances list --filter=status=RUNNING
      - gcloud --project shop compute instances describe web --zone europe-west1-b
      - gcloud run services list
      - gcloud beta run services logs read api
      - gcloud projects get-iam-policy shop
      - gcloud logging read 'severity>=ERROR' --limit 10
      - gcloud config list
      - gcloud config get-value project
      - gcloud config configurations list
      - gcloud auth list
      - gcloud secrets versions list db
      - gcloud iam service-accounts keys list --iam-account a
      - gcloud storage ls gs://assets
      - gcloud artifacts docker images list repo
      - gcloud sql instances list
      - gcloud dns record-sets list --zone a
      - gcloud help compute instances delete
      - gcloud compute instances delete --help
      - gcloud compute url-maps validate
      - gcloud meta list-files-for-upload
      - gcloud storage cat gs://assets/a.txt
    publishes:
      - gcloud run deploy api --image app
      - gcloud compute instances stop list
      - gcloud builds triggers run list
      - gcloud pubsub subscriptions pull jobs
      - gcloud storage cp a.txt gs://assets
    publishes destroys:
      - gcloud compute instances delete list
      - gcloud compute instances delete help
      - gcloud alpha projects delete shop
      - gcloud storage rm gs://assets/a
    reveals:
      - gcloud auth print-access-token
      - gcloud auth application-default print-access-token
      - gcloud secrets versions access latest --secret db
      - gcloud config config-helper
      - gcloud services api-keys get-key-string a
      - gcloud projects list --log-http
      - gcloud container clusters describe prod --format 'value(masterAuth.clientKey)'
    reveals administers: [gcloud container clusters get-credentials prod]
    administers: [gcloud config set project shop, gcloud auth login]
    maybe: [gcloud compute instances frobnicate list, gcloud frobnicate list]
    edits: [gcloud storage cp gs://assets/a.txt .]
