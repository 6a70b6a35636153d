//! Clusters, accounts, workspaces and databases, from real files and the hook's own environment.

use std::process::Command;

use policy::{Event, Policy};
use sha1::{Digest, Sha1};

use crate::support::Project;

const INSIDE: &str = "COUNTERSIGN_TEST_ENVIRONMENT";

/// Runs the current test again with only these variables. It is true in that second run.
fn in_environment(variables: &[(&str, &str)]) -> bool {
    if std::env::var_os(INSIDE).is_some() {
        return true;
    }
    let mut again = Command::new(std::env::current_exe().unwrap());
    again.args(["--exact", std::thread::current().name().unwrap()]).env_clear().env(INSIDE, "1");
    let output = again
        .env("PATH", std::env::var_os("PATH").unwrap())
        .envs(variables.iter().copied())
        .output()
        .unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(printed.contains("1 passed"), "{printed}");
    false
}

fn gathered(project: &Project, line: &str) -> Event {
    project.gather(&Policy::parse("default: ask").unwrap(), project.line(line))
}

#[track_caller]
fn expect(project: &Project, cases: &[(&str, &str)]) {
    for (line, expected) in cases {
        let effects = effects::analyse(&gathered(project, line), &Default::default());
        let last = effects.iter().map(|it| it.summary().target).rfind(|it| !it.is_empty());
        let names = last.unwrap_or_default().into_values().map(|names| names.join(","));
        assert_eq!(Vec::from_iter(names).join(" "), *expected, "{line}");
    }
}

const KUBECONFIG: &str = "apiVersion: v1
kind: Config
current-context: dev
contexts:
- {name: dev, context: {cluster: a, user: a}}
- {name: prod-eu, context: {cluster: a, user: a, namespace: shop}}
users:
- name: a
  user: {token: hunter2, exec: {command: touch, args: [ran]}}
";

#[test]
fn the_context_and_its_namespace_are_those_that_kubectl_has() {
    if !in_environment(&[]) {
        return;
    }
    let project = Project::with(&[
        ("empty", "current-context: \"\"\ncontexts: null\n"),
        (
            "first",
            "current-context: prod-eu\ncontexts:\n- name: dev\n  context:\n    namespace: mine\n",
        ),
        ("json", r#"{"current-context": "dev"}"#),
        ("broken", "token: [hunter2"),
    ]);
    project.write("../.kube/config", &format!("\u{feff}{}", KUBECONFIG.replace('\n', "\r\n")));
    let has_kubectl = project.shell("command -v kubectl").output().unwrap().status.success();
    for (start, options, expected) in [
        ("", "", "dev default"),
        ("", "--context prod-eu", "prod-eu shop"),
        ("KUBECONFIG=missing:empty:first:$HOME/.kube/config", "", "prod-eu shop"),
        ("KUBECONFIG=json:first:$HOME/.kube/config", "", "dev mine"),
        ("KUBECONFIG=first", "--kubeconfig ../.kube/config", "dev default"),
        ("KUBECONFIG=", "", "dev default"),
    ] {
        expect(&project, &[(&format!("{start} kubectl {options} delete pod a"), expected)]);
        if has_kubectl {
            let merged = project.run(&format!("{start} kubectl {options} config view -o json"));
            let merged: serde_json::Value = serde_json::from_str(&merged).unwrap();
            let name =
                options.strip_prefix("--context ").or(merged["current-context"].as_str()).unwrap();
            let context =
                merged["contexts"].as_array().unwrap().iter().find(|it| it["name"] == name);
            let namespace = context.unwrap()["context"]["namespace"].as_str().unwrap_or("default");
            assert_eq!(format!("{name} {namespace}"), expected, "{start} {options}");
        }
    }
    project.run("mkfifo pipe");
    expect(
        &project,
        &[
            ("kubectx prod-eu && helm uninstall a", "prod-eu shop"),
            ("KUBECONFIG=broken kubectl delete pod a", "… …"),
            ("KUBECONFIG=pipe kubectl delete pod a", "… …"),
        ],
    );
    let sent = gathered(&project, "kubectl get pods; KUBECONFIG=broken kubectl get pods").machine;
    assert!(
        !serde_json::to_string(&sent).unwrap().contains("hunter2") && !project.path("ran").exists()
    );
    assert!(gathered(&project, "ls; helm lint").machine.unwrap().settings.is_empty());
}

#[test]
fn accounts_and_workspaces_come_from_their_programs_files() {
    if !in_environment(&[]) {
        return;
    }
    let project =
        Project::with(&[("infra/.terraform/environment", "live"), ("Pulumi.yaml", "name: shop\n")]);
    let hash = hex::encode(Sha1::digest(project.path("Pulumi.yaml").to_str().unwrap()));
    project.write_all(&[
        ("../.config/gcloud/active_config", "work\n"),
        ("../.config/gcloud/configurations/config_work", "[core]\r\naccount = a@example.com\r\nproject = shop-dev\r\n"),
        ("../.config/gcloud/configurations/config_live", "[core]\nproject = shop-prod\n"),
        (
            "../.azure/azureProfile.json",
            "\u{feff}{\"subscriptions\": [{\"id\": \"1\", \"name\": \"Prod\"}, {\"id\": \"0b1f6471-1bf0-4dda-aec3-cb9272f09590\", \"name\": \"Dev\", \"isDefault\": true}]}",
        ),
        (&format!("../.pulumi/workspaces/shop-{hash}-workspace.json"), r#"{"stack": "acme/shop/dev"}"#),
    ]);
    expect(
        &project,
        &[
            ("aws s3 ls", "default"),
            ("gcloud compute instances list", "shop-dev"),
            ("gcloud --configuration live compute instances list", "shop-prod"),
            ("gcloud config configurations activate live && bq ls", "shop-prod"),
            ("az group list", "Dev"),
            ("az group list --subscription 1", "Prod"),
            ("az account set --subscription prod && az group list", "Prod"),
            ("terraform apply", "default default"),
            ("terraform -chdir=infra apply", "default live"),
            ("cd infra && pulumi up", "default acme/shop/dev"),
        ],
    );
}

#[test]
fn the_hooks_own_variables_count_unless_the_line_changes_them() {
    let variables = [
        ("AWS_PROFILE", "prod"),
        ("TF_WORKSPACE", "live"),
        ("CLUSTER", "arn:aws:eks:eu-west-1:123456789012:cluster/prod"),
        ("API_TOKEN", "hunter2"),
    ];
    if !in_environment(&variables) {
        return;
    }
    let project = Project::with(&[]);
    expect(
        &project,
        &[
            ("aws s3 ls", "prod"),
            ("AWS_PROFILE=dev aws s3 ls", "dev"),
            ("unset AWS_PROFILE; aws s3 ls", "default"),
            ("env -u AWS_PROFILE aws s3 ls", "default"),
            ("terraform apply", "prod live"),
            (
                "kubectl --context $CLUSTER get pods",
                "arn:aws:eks:eu-west-1:123456789012:cluster/prod default",
            ),
            ("aws --profile \"$UNSET\" s3 ls", "…"),
            ("aws --profile \"$API_TOKEN\" s3 ls", "…"),
        ],
    );
}

#[test]
fn a_database_comes_from_variables_and_files_without_its_password() {
    let variables = [
        ("DATABASE_URL", "postgres://alice:hunter2@prod.example:5432/shop?password=hunter2"),
        ("CONNECTION", "host=prod.example password=hunter2 dbname=shop"),
        ("ODD_URL", "postgres://alice:1/hunter2@prod.example/shop"),
        ("PGPASSWORD", "hunter2"),
        ("PGHOST", "dev.example"),
    ];
    if !in_environment(&variables) {
        return;
    }
    let project = Project::with(&[]);
    project.write(
        "../.pg_service.conf",
        "[a]\nhost=a.example\n[live]\nhost=prod.example\npassword=hunter2\ndbname=shop\n",
    );
    project.write(
        "../.my.cnf",
        "[client]\nhost = \"prod.example\" # live\npassword=hunter2\n[mysqld]\nhost=b\n",
    );
    let cases = [
        ("psql \"$DATABASE_URL\"", "prod.example/shop"),
        ("pg_dump $DATABASE_URL", "prod.example/shop"),
        ("psql -d \"$CONNECTION\"", "prod.example/shop"),
        ("npx prisma migrate deploy", "prod.example/shop"),
        ("psql \"$ODD_URL\"", "…"),
        ("psql -d \"$PGPASSWORD\"", "…"),
        ("psql -h \"$DATABASE_URL\" shop", "…/shop"),
        ("psql -h \"$CONNECTION\" shop", "…/shop"),
        ("psql shop", "dev.example/shop"),
        ("psql service=live", "prod.example/shop"),
        ("PGSERVICE=live psql other", "prod.example/other"),
        ("mysql shop", "prod.example/shop"),
        ("mysql --no-defaults shop", "localhost/shop"),
        ("redis-cli ping", "localhost/0"),
    ];
    expect(&project, &cases);
    for (line, _) in cases {
        let sent = serde_json::to_string(&gathered(&project, line).machine).unwrap();
        assert!(!sent.contains("hunter2") && !sent.contains("alice"), "{sent}");
    }
}
