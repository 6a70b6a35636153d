//! The main job, over HTTP.

use std::{
    io::{BufRead, BufReader},
    thread,
};

use serde_json::json;

use crate::support::{Team, call, text};

#[test]
fn a_held_call_is_announced_released_and_logged() {
    let team = Team::new();
    let stream = BufReader::new(team.admin.request("GET", "/v1/events").send().unwrap());
    let agent = team.agent.clone();
    let waiting = thread::spawn(move || agent.wait_for("c1").ok());

    let approval = team.admin.pending(1).remove(0);
    let mut lines = stream.lines().map(Result::unwrap);
    assert!(lines.any(|line| line.starts_with("data: ") && line.contains(&approval)));
    team.admin.answer(&approval, "accept").ok();
    let verdict = waiting.join().unwrap();
    assert_eq!((&verdict["decision"], &verdict["cause"]), (&json!("allow"), &json!("accepted")));
    assert_eq!(verdict["approval"]["url"], format!("{}/approvals/{approval}", team.server.base));
    assert_eq!(team.admin.items("/v1/decisions")[0]["id"], verdict["id"]);
    assert_eq!(team.admin.answer(&approval, "decline").status, 409);
}

#[test]
fn a_wait_that_runs_out_gives_the_ask() {
    let verdict = Team::new().agent.post("/v1/decide?wait=0.05", call("Deploy", "c1")).ok();
    assert_eq!(verdict["decision"], "ask");
}

#[test]
fn bodies_are_read_as_people_save_them_whatever_their_content_type() {
    let team = Team::new();
    let utf16 = |text: &str| -> Vec<u8> {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let admin = team.admin.with("content-type", "application/x-www-form-urlencoded");
    let source = "# Café\r\ndefault: allow\r\n";
    assert_eq!(admin.send("PUT", "/v1/profiles/wide", utf16(source)).ok()["source"], source);
    let agent = admin.send("POST", "/v1/agents", utf16(r#"{"name": "wide", "profile": "wide"}"#));
    let agent = admin.bearing(text(&agent.ok()["token"]));
    assert_eq!(
        agent.send("POST", "/v1/decide", utf16(r#"{"tool": "A"}"#)).ok()["decision"],
        "allow"
    );

    let latin1 = admin.send("PUT", "/v1/profiles/wide", b"default: ask\n# Caf\xe9".to_vec());
    assert!(text(&latin1.problem(400, "invalid_encoding")["detail"]).contains("line 2"));
}

#[test]
fn preconditions_guard_a_profile_against_lost_edits() {
    let team = Team::new();
    let save =
        |header, tag| team.admin.with(header, tag).send("PUT", "/v1/profiles/p", "default: ask");
    save("if-match", "*").problem(412, "version_conflict");
    assert_eq!(save("if-none-match", "*").status, 201);
    save("if-none-match", "*").problem(412, "version_conflict");
    assert_eq!(team.admin.get("/v1/profiles/p").header("etag"), "\"1\"");

    for (tag, version) in [("\"1\"", 2), ("2", 3), ("W/\"3\"", 4), ("\"9\", \"4\"", 5), ("*", 6)] {
        let saved = save("if-match", tag);
        assert_eq!((saved.status, saved.header("etag")), (200, format!("\"{version}\"").as_str()));
    }
    for stale in ["\"5\"", "\"nonsense\"", ""] {
        save("if-match", stale).problem(412, "version_conflict");
    }
    assert_eq!(team.admin.items("/v1/profiles/p/versions").len(), 6);
}

#[test]
fn every_kind_of_mistake_gets_a_problem_document() {
    let Team { admin, agent, server, installation: _installation } = Team::new();
    admin.get("/v1/nothing").problem(404, "not_found");
    let wrong_method = admin.get("/v1/decide");
    wrong_method.problem(405, "method_not_allowed");
    assert_eq!(wrong_method.header("allow"), "POST");
    let anonymous = server.nobody().bearing("csa_unknown").post("/v1/decide", json!({}));
    anonymous.problem(401, "unauthenticated");
    assert_eq!(anonymous.header("www-authenticate"), "Bearer");

    for query in ["wait=soon", "wait=-1", "wait=NaN", "wiat=1"] {
        agent.post(&format!("/v1/decide?{query}"), json!({})).problem(400, "malformed_query");
    }
    admin.get("/v1/approvals?status=open").problem(400, "malformed_query");
    admin.get("/v1/agents/%FF").problem(400, "malformed_path");
    admin.answer("not-an-id", "accept").problem(400, "malformed_id");
    admin.answer("01890a5d-ac96-774b-bcce-b302099a8057", "accept").problem(404, "not_found");
    for body in ["", "[]", "{", "{} {}"] {
        admin.send("POST", "/v1/approvals/cancel", body).problem(400, "malformed_json");
    }
    let misspelt = admin.post("/v1/agents", json!({"name": "a", "profil": null}));
    assert!(text(&misspelt.problem(422, "invalid_body")["detail"]).contains("profil"));

    let profile =
        admin.send("PUT", "/v1/profiles/p", "\ndefault: maybe").problem(422, "invalid_default");
    assert_eq!(profile["errors"][0]["line"], 2);
}
