//! Accounts and their tokens, on each database.

use serde_json::json;

use crate::support::{Installation, PASSWORD, Team, call, postgres::new_database, race, text};

macro_rules! on_each_database {
    ($($test:ident),* $(,)?) => {
        mod sqlite {
            $(#[test] fn $test() { super::$test(super::Team::new()) })*
        }
        mod postgres {
            $(#[test] fn $test() { super::$test(super::Installation::on(super::new_database()).team()) })*
        }
    };
}

on_each_database!(
    disabling_ends_sessions_streams_and_tokens_and_pauses_agents,
    a_name_that_is_used_again_inherits_nothing,
    the_last_admin_stays,
    every_change_to_an_account_is_audited,
    changing_a_password_ends_the_other_sessions,
    tokens_are_listed_and_revoked_by_their_owner_or_an_admin,
    a_login_gives_its_token_once_and_only_when_confirmed,
);

fn disabling_ends_sessions_streams_and_tokens_and_pauses_agents(team: Team) {
    let token = team.admin.new_person("member", "member");
    let (browser, enrolment) = (token.browser("member"), token.enrol());
    let agent = team.admin.new_agent("theirs", "member");
    let streams =
        [&token, &browser].map(|client| client.request("GET", "/v1/events").send().unwrap());

    team.admin.patch("/v1/users/member", json!({"disabled": true})).ok();
    for stream in streams {
        assert!(stream.text().unwrap().starts_with("retry:"));
    }
    assert_eq!(agent.decide(call("Look", "c1"))["cause"], "paused");
    assert_eq!(team.agent.decide(call("Look", "c1"))["decision"], "allow");
    team.server.nobody().try_password("member", PASSWORD).problem(403, "account_disabled");

    team.admin.patch("/v1/users/member", json!({"disabled": false})).ok();
    for dead in [&token, &browser, &enrolment] {
        dead.get("/v1/whoami").problem(401, "unauthenticated");
    }
    assert_eq!(token.browser("member").items("/v1/agents")[0]["paused"], true);
}

fn a_name_that_is_used_again_inherits_nothing(team: Team) {
    let former = team.admin.new_person("member", "member");
    team.admin.new_agent("theirs", "member").ask("c1");
    let twin = json!({"name": "MEMBER", "role": "viewer"});
    team.admin.post("/v1/users", twin).problem(409, "user_exists");
    team.admin.delete("/v1/users/member").ok();

    let successor = team.admin.new_person("member", "member");
    former.get("/v1/whoami").problem(401, "unauthenticated");
    for list in ["/v1/agents", "/v1/approvals", "/v1/decisions"] {
        assert_eq!(successor.items(list).len(), 0, "{list}");
    }
    let agent = team.admin.get("/v1/agents/theirs").ok();
    assert_eq!((&agent["paused"], &agent["owner"]), (&json!(true), &json!(null)));
}

fn the_last_admin_stays(team: Team) {
    for change in [json!({"role": "reviewer"}), json!({"disabled": true})] {
        team.admin.patch("/v1/users/admin", change).problem(409, "last_admin");
    }
    team.admin.delete("/v1/users/admin").problem(409, "last_admin");

    let admins = [(team.admin.new_person("second", "admin"), "second"), (team.admin, "admin")];
    let mut statuses = race(2, |number| {
        let (client, name) = &admins[number];
        client.patch(&format!("/v1/users/{name}"), json!({"role": "viewer"})).status
    });
    statuses.sort_unstable();
    assert_eq!(statuses, [200, 409]);
}

fn every_change_to_an_account_is_audited(team: Team) {
    let person = team.admin.new_person("person", "viewer");
    let groups = ["security", " finance", "security"];
    team.admin.patch("/v1/users/person", json!({"role": "reviewer", "groups": groups})).ok();
    let identity = person.get("/v1/whoami").ok();
    assert_eq!(identity["role"], "reviewer");
    assert_eq!(identity["groups"], json!(["finance", "security"]));
    assert_eq!(
        team.admin.items("/v1/groups")[0],
        json!({"name": "finance", "members": ["person"]})
    );
    person.delete("/v1/tokens/current").ok();
    team.admin
        .patch("/v1/users/person", json!({"password": "a new password", "disabled": true}))
        .ok();
    team.admin.delete("/v1/users/person").ok();

    let entries = team.admin.items("/v1/audit?limit=8");
    let done =
        entries.iter().rev().map(|it| format!("{} {}", text(&it["actor"]), text(&it["action"])));
    assert_eq!(
        done.collect::<Vec<_>>(),
        [
            "admin user.create",
            "person user.sign_in",
            "person token.create",
            "admin user.update",
            "person token.revoke",
            "admin user.reset_password",
            "admin user.disable",
            "admin user.delete",
        ]
    );
}

fn changing_a_password_ends_the_other_sessions(team: Team) {
    let (here, elsewhere) = (team.admin.browser("admin"), team.admin.browser("admin"));
    let change =
        |current| here.post("/v1/password", json!({"current": current, "new": "pässwörd two"}));
    change("a guess").problem(422, "wrong_password");
    elsewhere.get("/v1/whoami").ok();
    change(PASSWORD).ok();
    here.get("/v1/whoami").ok();
    elsewhere.get("/v1/whoami").problem(401, "unauthenticated");
    team.server.nobody().try_password("admin", PASSWORD).problem(401, "wrong_credentials");
    team.server.nobody().try_password("admin", "pässwörd two").ok();
}

fn tokens_are_listed_and_revoked_by_their_owner_or_an_admin(team: Team) {
    let reviewer = team.admin.new_person("reviewer", "reviewer");
    let new = |days| reviewer.post("/v1/tokens", json!({"name": "ci", "expires_in_days": days}));
    new(0).problem(422, "invalid_expiry");
    let issued = new(30).ok();
    assert!(issued["expires_at"].is_string() && issued["used_at"].is_null());
    let client = reviewer.bearing(text(&issued["token"]));
    let own = client.items("/v1/tokens");
    assert_eq!((own.len(), &own[0]["id"]), (2, &issued["id"]));
    assert!(own[0]["used_at"].is_string() && own[0]["token"].is_null());

    let all = team.admin.items("/v1/tokens");
    assert_eq!((all.len(), text(&all[2]["user"])), (3, "admin"));
    reviewer.delete(&format!("/v1/tokens/{}", text(&all[2]["id"]))).problem(404, "not_found");
    team.admin.delete(&format!("/v1/tokens/{}", text(&issued["id"]))).ok();
    client.get("/v1/whoami").problem(401, "unauthenticated");
}

fn a_login_gives_its_token_once_and_only_when_confirmed(team: Team) {
    let nobody = team.server.nobody();
    let claim = |secret| nobody.post("/v1/logins/claim", json!({"secret": secret}));
    let answer = |code: &str, confirm| {
        team.admin.post(&format!("/v1/logins/{code}/answer"), json!({"confirm": confirm}))
    };
    let (refused, confirmed) = (nobody.start_login(), nobody.start_login());
    answer(text(&refused["code"]), false).ok();
    answer(text(&refused["code"]), true).problem(404, "not_found");
    assert_eq!(claim(&refused["secret"]).ok(), json!({"status": "refused"}));

    let typed = text(&confirmed["code"]).to_lowercase().replace('-', "");
    assert_eq!(team.admin.get(&format!("/v1/logins/{typed}")).ok()["device"], "laptop");
    assert_eq!(claim(&confirmed["secret"]).ok(), json!({"status": "pending"}));
    answer(&typed, true).ok();
    claim(&confirmed["code"]).problem(404, "not_found");
    let mut claims = race(4, |_| claim(&confirmed["secret"]));
    claims.retain(|reply| reply.status != 404);
    assert_eq!(claims.len(), 1);
    let identity = nobody.bearing(text(&claims[0].ok()["token"])).get("/v1/whoami").ok();
    assert_eq!(identity, json!({"kind": "enrolment", "name": "admin"}));
}
