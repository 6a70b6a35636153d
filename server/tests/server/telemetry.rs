//! Metrics, logs and traces.

use std::sync::mpsc;

use axum::{Router, body::Bytes, routing::post};
use serde_json::{Value, json};

use crate::support::{Installation, PASSWORD, Team, call, eventually, text};

#[test]
fn metrics_count_decisions_refusals_and_the_queue() {
    let team = Team::new();
    team.agent.decide(call("Look", "c1"));
    team.agent.decide(call("Look", "c2"));
    team.agent.ask("c3");
    team.server.nobody().get("/metrics").problem(401, "unauthenticated");
    let metrics = team.admin.get("/metrics").text;
    for expected in [
        r#"countersign_decisions_total{decision="allow"} 2"#,
        r#"countersign_decisions_total{decision="ask"} 1"#,
        r#"countersign_decision_seconds_bucket{le="+Inf"} 2"#,
        r#"countersign_http_errors_total{status="401"} 1"#,
        "countersign_pending_approvals 1",
    ] {
        assert!(metrics.lines().any(|line| line == expected), "{expected}\n{metrics}");
    }
}

#[test]
fn a_failing_webhook_shows_in_a_metric_and_in_one_line() {
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
    let config = format!(
        "[[webhooks]]\nname = 'tickets'\nurl = 'http://{}'\nsecret = 'whsec_{}'",
        listener.local_addr().unwrap(),
        "a".repeat(32)
    );
    runtime.spawn(axum::serve(listener, Router::new()).into_future());
    let team = Installation::new(&config).team();
    for n in 0..20 {
        team.agent.ask(&n.to_string());
    }
    eventually("each message has failed", || {
        let metrics = team.admin.get("/metrics").text;
        let name = r#"countersign_webhook_failures_total{webhook="tickets"} "#;
        let failures = metrics.lines().find_map(|line| line.strip_prefix(name));
        failures.is_some_and(|count| count.parse::<u32>().unwrap() >= 20)
    });
    assert_eq!(team.installation.log().matches("the receiver").count(), 1);
}

#[test]
fn the_most_talkative_log_is_json_and_holds_no_secret() {
    let mut team = Installation::new("log.level = 'debug'").team();
    team.admin.new_person("member", "member").enrol().get("/v1/whoami?token=in-a-query").ok();
    team.server.nobody().try_password(PASSWORD, "typed in the wrong field");
    team.agent.decide(json!({"tool": "Look", "arguments": {"key": "in-a-payload"}}));
    team.server.terminate();

    let log = team.installation.log();
    let lines: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(lines.iter().any(|line| line["path"] == "/v1/decide"));
    assert!(
        lines.iter().any(|line| line["message"] == "a sign-in failed" && line["level"] == "WARN")
    );
    for secret in [PASSWORD, "in-a-query", "in-a-payload", "csa_", "csu_", "cse_", "css_", "csd_"] {
        assert!(!log.contains(secret), "{secret}");
    }
}

#[test]
fn a_span_continues_the_callers_trace_and_names_the_deciding_rule() {
    let (sender, exports) = mpsc::channel();
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
    let config = format!("traces.collector = 'http://{}'", listener.local_addr().unwrap());
    let collect = post(async move |export: Bytes| sender.send(export).unwrap());
    runtime.spawn(axum::serve(listener, Router::new().route("/v1/traces", collect)).into_future());

    let mut installation = Installation::new(&config);
    installation.variables.push(("OTEL_EXPORTER_OTLP_PROTOCOL", "http/json"));
    let mut team = installation.team();
    let trace = "4bf92f3577b34da6a3ce929d0e0e4736";
    team.agent.with("traceparent", &format!("00-{trace}-00f067aa0ba902b7-01")).ask("c1");
    team.server.terminate();

    let exports =
        exports.try_iter().map(|export| serde_json::from_slice::<Value>(&export).unwrap());
    let mut spans = exports.flat_map(|export| {
        export["resourceSpans"][0]["scopeSpans"][0]["spans"].as_array().unwrap().clone()
    });
    let span = spans.find(|span| span["traceId"] == trace).unwrap();
    assert_eq!(span["name"], "POST /v1/decide");
    let attribute = |key: &str| {
        &span["attributes"].as_array().unwrap().iter().find(|pair| pair["key"] == key).unwrap()["value"]
    };
    assert_eq!(text(&attribute("countersign.decision")["stringValue"]), "ask");
    let rules = &attribute("countersign.deciding_rules")["arrayValue"]["values"];
    assert_eq!(*rules, json!([{"stringValue": "deploys"}]));
}
