//! A machine's terms for an outage, and the log that it uploads after one.

use api::{Export, ExportFormat, OfflineLog, Uploaded};
use futures::TryStreamExt as _;
use policy::{Event, Policy, Simulation, Supplied};
use serde_json::{Value, json};

use crate::support::*;

both!(
    the_baseline_limits_the_terms_and_a_pause_ends_them,
    an_uploaded_call_is_logged_once_and_judged_again,
    an_upload_counts_in_its_session_and_its_day,
    an_upload_withdraws_the_ask_that_the_machine_gave_up_on,
);

fn spooled(id: &str, event: Event, decision: &str, more: Value) -> Value {
    let mut call = json!({
        "id": id, "at": api::Timestamp::now(), "event": event, "enforced": true, "profile": "main",
        "verdict": {"decision": decision, "cause": "rule", "reason": "why"}, "tables_version": "1",
    });
    call.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
    call
}

async fn the_baseline_limits_the_terms_and_a_pause_ends_them(world: World) {
    world.publish("base", "default: allow").await;
    let world = world.restart(|settings| settings.baseline = Some("base".into())).await;
    let bot = world.bot("default: allow").await;
    let mut versions = Vec::new();
    for (base, own, expected) in [
        ("offline: 1h", "metadata: {}", (None, false)),
        ("metadata: {}", "offline: 1d, on_unreachable: host", (Some(86_400_000), true)),
        ("offline: 1h", "offline: 1d", (Some(3_600_000), false)),
        ("offline: 0, on_unreachable: deny", "offline: 1d, on_unreachable: host", (None, false)),
        ("offline: 1h", "offline: 1m", (Some(60_000), false)),
    ] {
        world.publish("base", &format!("{{default: allow, {base}}}")).await;
        world.publish("main", &format!("{{default: allow, {own}}}")).await;
        let terms = world.outage_terms(&bot).await.unwrap();
        assert_eq!((terms.copy.map(|copy| copy.lasts_ms), terms.open_to_host), expected);
        assert_eq!(world.send(&bot, &bash("", "ls")).await.outage_terms, terms.version);
        versions.extend(terms.version);
    }
    versions.dedup();
    assert_eq!(versions.len(), 3);
    world.update_agent(&world.admin, "bot", from(json!({"paused": true}))).await.unwrap();
    assert_eq!(world.outage_terms(&bot).await.unwrap().copy, None);
    assert_eq!(world.send(&bot, &bash("", "ls")).await.outage_terms, None);
}

async fn an_uploaded_call_is_logged_once_and_judged_again(world: World) {
    let rules = "[{command: rm, decision: deny}, {command: deploy, decision: ask},
        {action: tool_result, rewrite: {redact: secrets}}]";
    let bot = world.bot(&format!("{{default: allow, offline: 1d, rules: {rules}}}")).await;
    let key = "ghp_Zq8vK2mX7pL4wN9rT3yB6cD1fG5hJ0kQ2sVx";
    let cases = [
        (format!("echo {key}"), "allow", vec![], "confirmed"),
        ("deploy".into(), "deny", vec![], "confirmed"),
        ("echo TOKEN=[REDACTED] > .env".into(), "allow", vec!["masked"], "confirmed"),
        ("deploy".into(), "allow", vec![], "disputed"),
        ("ls".into(), "deny", vec![], "disputed"),
        (format!("rm {key}"), "allow", vec!["cut"], "disputed"),
        ("ls".into(), "deny", vec!["cut"], "unclear"),
    ];
    let calls = cases.iter().enumerate().map(|(n, (line, decision, altered, _))| {
        spooled(&n.to_string(), bash("c", line), decision, json!({"altered": altered}))
    });
    let log: OfflineLog = from(json!({"calls": calls.collect::<Vec<_>>()}));
    let other = world.another(|_| {}).await;
    let uploads =
        [world.upload_offline_log(&bot, log.clone()), other.upload_offline_log(&bot, log)];
    let mut uploads = futures::future::try_join_all(uploads).await.unwrap();
    uploads.sort_by_key(|uploaded| uploaded.logged);
    assert_eq!(uploads, [Uploaded::default(), Uploaded { logged: 7, disputed: 3 }]);

    let entries = world.log(json!({})).await;
    let findings = entries.iter().rev().map(|it| it.offline.as_ref().unwrap().finding.as_str());
    assert_eq!(findings.collect::<Vec<_>>(), cases.map(|(.., finding)| finding));
    let export = Export { format: ExportFormat::Csv, ..Export::default() };
    let csv = world.export_audit(&world.admin, export).await.unwrap().try_concat().await.unwrap();
    let csv = String::from_utf8(csv).unwrap();
    let counts =
        ["\"disputed\"", "agent.offline_dispute", key].map(|text| csv.matches(text).count());
    assert_eq!(counts, [3, 3, 0]);
    assert!(!json!(entries).to_string().contains(key));
}

async fn an_upload_withdraws_the_ask_that_the_machine_gave_up_on(world: World) {
    let bot = world.bot("{default: ask, offline: 1d}").await;
    world.hold(&bot, &bash("abandoned", "deploy")).await;
    let other = world.hold(&bot, &bash("other", "migrate")).await;
    let call = spooled("1", bash("abandoned", "deploy"), "ask", json!({}));
    world.upload_offline_log(&bot, from(json!({"calls": [call]}))).await.unwrap();
    assert_eq!(Vec::from_iter(world.pending().await.into_iter().map(|it| it.id)), [other]);
}

async fn an_upload_counts_in_its_session_and_its_day(world: World) {
    let profile = "{default: allow, offline: 1d, rules: [
        {command: spend, over: {max: 1, per: day}, decision: deny},
        {command: fetch, set_labels: {tainted: 'yes'}},
        {command: sign, decision: ask, set_labels: {signed: 'yes'}},
        {command: mail, match: {key: labels.tainted, eq: 'yes'}, decision: deny},
        {command: ship, match: {not: {key: labels.signed, eq: 'yes'}}, decision: deny}]}";
    let bot = world.bot(profile).await;
    let accepted = json!({"decision": "allow", "cause": "accepted", "reason": "why"});
    let claims = json!({"labels": {"tainted": "yes", "signed": "yes"}, "verdict": accepted});
    let calls = [
        spooled("1", bash("c1", "spend"), "deny", Value::Null),
        spooled("2", bash("c2", "sign"), "allow", claims),
    ];
    world.upload_offline_log(&bot, from(json!({"calls": calls}))).await.unwrap();
    for (line, expected) in
        [("spend", "allow"), ("spend", "deny"), ("mail", "deny"), ("ship", "deny")]
    {
        assert_eq!(world.send(&bot, &bash("", line)).await.decision.as_str(), expected, "{line}");
    }
}

#[test]
fn a_copy_decides_as_its_source_does() {
    let spelt = "{default: allow, rules: [{command: git push, target: {branch: 1.10}, decision: deny}],
        tests: [{name: t, event: {tool: Bash, arguments: {command: git push origin 1.10}}, expect: deny}]}";
    for source in policy::starters::ALL.iter().map(|starter| starter.text).chain([spelt]) {
        let copy = Policy::parse(&policy::offline::copy_of(source).unwrap()).unwrap();
        let original = Policy::parse(source).unwrap();
        assert!(copy.profile().tests.is_empty());
        for step in original.profile().tests.iter().flat_map(|test| &test.steps) {
            let verdict = |policy| Simulation::new(policy).step(&step.event, &Supplied::default());
            assert_eq!(verdict(&copy).verdict, verdict(&original).verdict);
        }
    }
}
