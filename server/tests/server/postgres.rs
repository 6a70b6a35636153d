//! Several servers on one PostgreSQL.

use std::thread;

use serde_json::json;

use crate::support::{
    Installation, Ledger, Team, call, eventually,
    postgres::{Cluster, new_database},
    race,
};

#[test]
fn a_restart_of_postgres_under_load_loses_nothing() {
    let cluster = Cluster::new();
    let (team, ledger) = (Installation::on(cluster.new_database()).team(), Ledger::default());
    thread::scope(|scope| {
        let waiting = scope.spawn(|| {
            // As the hook does, it sends the call again while the server cannot answer.
            eventually("the call is answered", || {
                let reply = team.agent.wait_for("held");
                reply.status != 503 && reply.ok()["decision"] == "allow"
            });
        });
        let held = team.admin.pending(1).remove(0);
        ledger.under_load(team.admin.clone(), team.agent.clone(), || {
            ledger.await_progress();
            cluster.crash();
            ledger.await_refusals();
            assert_eq!(team.server.nobody().get("/readyz").status, 503);
            team.server.nobody().get("/healthz").ok();
            cluster.start();
            ledger.await_progress();
        });
        team.server.nobody().get("/readyz").ok();
        team.admin.answer(&held, "accept").ok();
        waiting.join().unwrap();
    });
    ledger.assert_nothing_lost(&team);
}

#[test]
fn what_is_done_on_one_server_takes_hold_on_another() {
    let team = Installation::on(new_database()).team();
    let second = team.installation.serve();
    let (admin, agent) = (&team.admin, team.agent.at(&second));

    thread::scope(|scope| {
        let waiting = scope.spawn(|| agent.wait_for("held").ok());
        admin.answer(&admin.pending(1)[0], "accept").ok();
        assert_eq!(waiting.join().unwrap()["decision"], "allow");
    });

    let decision = || agent.decide(json!({"tool": "Wipe"}))["decision"].clone();
    assert_eq!(decision(), "deny");
    admin.send("PUT", "/v1/profiles/test", "default: allow").ok();
    eventually("the publish holds", || decision() == "allow");
    admin.patch("/v1/agents/agent", json!({"paused": true})).ok();
    eventually("the pause holds", || decision() == "deny");
    admin.send("POST", "/v1/agents/agent/token", "").ok();
    eventually("the token is dead", || agent.post("/v1/decide", json!({})).status == 401);

    let browser = admin.browser("admin");
    browser.at(&second).delete("/v1/session").ok();
    browser.get("/v1/whoami").problem(401, "unauthenticated");
}

#[test]
fn limits_and_single_use_hold_across_servers() {
    let team = Installation::on(new_database()).team();
    let second = team.installation.serve();
    let agents = [team.agent.clone(), team.agent.at(&second)];
    let allowed = |tool: &str| {
        let verdicts = race(50, |number| {
            let mut event = call(tool, "same");
            event["call_id"] = format!("{tool}-{number}").into();
            agents[number % 2].decide(event)
        });
        verdicts.iter().filter(|verdict| verdict["decision"] == "allow").count()
    };
    assert_eq!(allowed("Spend"), 5);
    team.admin.answer(&team.agent.ask("same"), "accept").ok();
    assert_eq!(allowed("Deploy"), 1);
    team.installation.succeeds(&["audit", "verify"], "");
}

#[test]
fn an_sqlite_installation_moves_to_postgres_whole() {
    let mut team = Team::new();
    let approval = team.agent.ask("held");
    team.server.terminate();
    let head = team.installation.succeeds(&["audit", "head"], "");

    let target = new_database();
    team.installation.succeeds(&["move", "--to", &target], "");
    assert!(team.installation.fails(&["move", "--to", &target], "").contains("empty"));
    team.installation.database = target;
    team.restart();
    team.admin.browser("admin").answer(&approval, "accept").ok();
    assert_eq!(team.agent.wait_for("held").ok()["decision"], "allow");
    team.installation.succeeds(&["audit", "verify", "--head", &head], "");
}
