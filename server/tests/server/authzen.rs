//! OpenID AuthZEN.

use serde_json::{Value, json};

use crate::support::{Team, text};

const PATH: &str = "/access/v1/evaluation";

fn request(action: &str, kind: &str, id: &str) -> Value {
    json!({
        "subject": {"type": "agent", "id": "agent"},
        "action": {"name": action},
        "resource": {"type": kind, "id": id, "properties": {"target": "staging"}},
        "context": {"session": "s"},
        "unknown": "is ignored",
    })
}

#[test]
fn only_a_plain_allow_is_true() {
    let team = Team::new();
    for (action, kind, id, expected) in [
        ("call", "tool", "Look", true),
        ("call", "tool", "Wipe", false),
        ("call", "tool", "Tidy", false),
        ("can_read", "report", "7", true),
        ("can_read", "payslip", "7", false),
    ] {
        let reply = team.agent.with("x-request-id", "r1").post(PATH, request(action, kind, id));
        assert_eq!(reply.ok()["decision"], expected, "{action} {kind} {id}");
        assert_eq!(reply.header("x-request-id"), "r1");
    }
    assert_eq!(team.admin.items("/v1/decisions?session=s").len(), 5);
}

#[test]
fn an_ask_is_false_until_it_is_accepted_and_then_true_once() {
    let team = Team::new();
    let deploy = || team.agent.post(PATH, request("call", "tool", "Deploy")).ok();
    let asked = deploy();
    assert_eq!(asked["decision"], false);
    team.admin.answer(text(&asked["context"]["approval"]["id"]), "accept").ok();
    assert_eq!(deploy()["decision"], true);
    assert_eq!(deploy()["decision"], false);
}

#[test]
fn an_incomplete_request_or_a_reserved_action_is_refused() {
    let team = Team::new();
    let incomplete = json!({"action": {"name": "can_read"}});
    for body in [incomplete, request("request", "report", "7"), request("tool_call", "report", "7")]
    {
        team.agent.post(PATH, body).problem(400, "invalid_access_request");
    }
}
