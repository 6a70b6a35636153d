bq:
  does: reads
  acts-on: BigQuery
  target: {account: --project_id $CLOUDSDK_CORE_PROJECT gcloud-project}
  dialect: bigquery
  style: shares-options exact-options
  options:
    --api --proxy_address: url
    --apilog: write alters
    --bigqueryrc --discovery_file: any alters
    --oauth_access_token: secret
    --project_id --dataset_id --location --format: text
  flags: -q|--quiet --headless
  subcommands:
    help, version, info, get-iam-policy, wait: {does: reads, operands: text...}
    ls:
      does: reads
      operands: text...
      options: {-n|--max_results --filter --transfer_location: text}
      flags: -a|--all -j|--jobs -p|--projects -d|--datasets -m|--models --routines --transfer_config --reservation --connection
    show:
      does: reads
      operands: text...
      flags: --schema -j|--job -d|--dataset --view --materialized_view -m|--model --routine --transfer_config --connection
    head:
      does: reads
      operands: text...
      options: {-n|--max_rows -s|--start_row -c|--selected_fields: text}
      flags: -j|--job -t|--table
    query:
      does: reads
      input: sql
      operands: sql
      options:
        --use_legacy_sql --use_cache: text attached
        -n|--max_rows --maximum_bytes_billed --parameter --label --destination_table --schedule: text
      flags: --nouse_legacy_sql --dry_run --nouse_cache --batch --replace --append_table
      cases:
        - {at-least: 2, does: unknown, says: runs a query that is given in several words}
        - {with: --destination_table --schedule, does: publishes, says: writes a query's result to a table}
    mk, load, insert, update, cp, extract, cancel, partition, set-iam-policy: publishes
    add-iam-policy-binding, remove-iam-policy-binding: publishes
    rm, truncate: {does: destroys, says: "deletes {operands}"}
  examples:
    reads: [bq ls --project_id shop, bq show --schema shop.users, bq query --use_legacy_sql=false 'select 1']
    publishes: [bq query --destination_table shop.copy 'select 1', bq mk shop]
    publishes destroys: [bq rm shop.users]
    unknown: [bq query select 1]
