//! Walks every route as every kind of caller.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::{
    contract,
    support::{Client, PASSWORD, PROFILE, Team, call, text},
};

const CALLERS: [&str; 7] =
    ["nobody", "agent", "enrolment", "member", "viewer", "reviewer", "admin"];

/// What an admin's limited tokens may use, besides the routes that take any token.
#[rustfmt::skip]
const JOBS: &[(&str, &[&str])] = &[
    ("publish", &[
        "GET /v1/profiles", "GET /v1/profile-sources", "GET /v1/profiles/{id}", "PUT /v1/profiles/{id}",
        "GET /v1/profiles/{id}/versions", "GET /v1/profiles/{id}/versions/{version}",
        "POST /v1/profiles/{id}/versions/{version}/restore",
        "POST /v1/profiles/{id}/review", "POST /v1/profiles/{id}/replay",
        "POST /v1/profile-changes", "POST /v1/profile-changes/review", "POST /v1/profile-changes/replay",
    ]),
    ("enrolment_key", &[]),
    ("read_log", &[
        "GET /v1/decisions", "GET /v1/decisions/{id}", "GET /v1/insights",
        "GET /v1/audit", "GET /v1/audit/export", "GET /v1/audit/verify",
    ]),
];
const CHANGE: &str = r#"{"profiles": [{"id": "$NAME", "source": "default: ask"}]}"#;

const ANYONE: &[&str] = &CALLERS;
const ANY_TOKEN: &[&str] = &["agent", "enrolment", "member", "viewer", "reviewer", "admin"];
const PEOPLE: &[&str] = &["member", "viewer", "reviewer", "admin"];
const SEE_ALL: &[&str] = &["viewer", "reviewer", "admin"];
const ACT: &[&str] = &["member", "reviewer", "admin"];
const ADMIN: &[&str] = &["admin"];
const AGENT: &[&str] = &["agent"];

/// A call whose ask is open to the terminal.
const AT_TERMINAL: &str = r#"{"tool": "Prompt", "session": "s", "client": "gemini",
    "call_id": "prompted", "context": {"hook": "BeforeTool", "own_prompt": true}}"#;

/// Each route, who may use it, and a body. `$NAME` becomes a name that is not in use. What a path
/// names is made afresh, and belongs to `member` unless it can only be the caller's own.
#[rustfmt::skip]
const ROUTES: &[(&str, &[&str], &str)] = &[
    ("GET /healthz", ANYONE, ""),
    ("GET /readyz", ANYONE, ""),
    ("GET /v1/session", ANYONE, ""),
    ("POST /v1/session", ANYONE, r#"{"name": "admin", "password": "$PASSWORD"}"#),
    ("DELETE /v1/session", ANYONE, ""),
    ("POST /v1/logins", ANYONE, r#"{"device": "laptop"}"#),
    ("GET /v1/whoami", ANY_TOKEN, ""),
    ("GET /v1/openapi.json", ANY_TOKEN, ""),
    ("GET /metrics", SEE_ALL, ""),

    ("POST /v1/decide", AGENT, "{}"),
    ("GET /v1/watchlist", AGENT, ""),
    ("POST /v1/denied-tools", AGENT, r#"{"tools": []}"#),
    ("GET /v1/offline", AGENT, ""),
    ("POST /v1/offline/log", AGENT, "{}"),
    ("POST /v1/questions", AGENT, r#"{"message": "$NAME"}"#),
    ("POST /v1/approvals/{id}/withdraw", AGENT, ""),
    ("POST /v1/approvals/{id}/report?answer=decline", AGENT, AT_TERMINAL),
    ("POST /access/v1/evaluation", AGENT,
        r#"{"subject": {"type": "a", "id": "a"}, "action": {"name": "a"}, "resource": {"type": "a", "id": "a"}}"#),

    ("GET /v1/approvals", PEOPLE, ""),
    ("GET /v1/approvals/count", PEOPLE, ""),
    ("GET /v1/approvals/{id}", PEOPLE, ""),
    ("POST /v1/approvals/{id}/answer", ACT, r#"{"action": "accept"}"#),
    ("POST /v1/sample-call", ACT, ""),
    ("POST /v1/approvals/cancel", ACT, "{}"),
    ("GET /v1/grants", PEOPLE, ""),
    ("DELETE /v1/grants/{id}", ACT, ""),
    ("GET /v1/events", PEOPLE, ""),

    ("GET /v1/decisions", PEOPLE, ""),
    ("GET /v1/decisions/{id}", PEOPLE, ""),
    ("GET /v1/insights", PEOPLE, ""),
    ("GET /v1/audit", SEE_ALL, ""),
    ("GET /v1/audit/export", SEE_ALL, ""),
    ("GET /v1/audit/verify", ADMIN, ""),

    ("GET /v1/agents", PEOPLE, ""),
    ("POST /v1/agents", &["enrolment", "member", "reviewer", "admin"], r#"{"name": "$NAME"}"#),
    ("POST /v1/agents", ADMIN, r#"{"name": "$NAME", "profile": null}"#),
    ("POST /v1/agents", ADMIN, r#"{"name": "$NAME", "profile": "test"}"#),
    ("POST /v1/agents", ADMIN, r#"{"name": "$NAME", "enforce": false}"#),
    ("POST /v1/agents", ADMIN, r#"{"name": "$NAME", "owner": "viewer"}"#),
    ("PATCH /v1/agents", ACT, r#"{"paused": false}"#),
    ("GET /v1/agents/{name}", PEOPLE, ""),
    ("PATCH /v1/agents/{name}", ACT, r#"{"paused": true}"#),
    ("PATCH /v1/agents/{name}", ADMIN, r#"{"profile": null}"#),
    ("PATCH /v1/agents/{name}", ADMIN, r#"{"enforce": false}"#),
    ("PATCH /v1/agents/{name}", ADMIN, r#"{"owner": "viewer"}"#),
    ("PATCH /v1/agents/{name}", ADMIN, r#"{"follows_groups": true}"#),
    ("GET /v1/coverage", PEOPLE, ""),
    ("POST /v1/hook-reports", AGENT, r#"{"host": "codex", "machine": "laptop", "state": "removed"}"#),
    ("GET /v1/group-profiles", SEE_ALL, ""),
    ("PUT /v1/group-profiles", ADMIN, r#"{"items": [{"group": "$NAME", "profile": "test"}]}"#),
    ("POST /v1/agents/{name}/token", &["member", "admin"], ""),
    ("DELETE /v1/agents/{name}", &["member", "admin"], ""),

    ("GET /v1/users", SEE_ALL, ""),
    ("POST /v1/users", ADMIN, r#"{"name": "$NAME", "role": "admin"}"#),
    ("GET /v1/users/{name}", SEE_ALL, ""),
    ("PATCH /v1/users/{name}", ADMIN, r#"{"role": "admin"}"#),
    ("DELETE /v1/users/{name}", ADMIN, ""),
    ("POST /v1/users/{name}/erase", ADMIN, ""),
    ("GET /v1/groups", SEE_ALL, ""),
    ("POST /v1/password", PEOPLE, r#"{"current": "$PASSWORD", "new": "$PASSWORD"}"#),
    ("GET /v1/logins/{code}", PEOPLE, ""),
    ("POST /v1/logins/{code}/answer", ACT, r#"{"confirm": true}"#),
    ("POST /v1/logins/{code}/answer", PEOPLE, r#"{"confirm": false}"#),
    ("GET /v1/tokens", PEOPLE, ""),
    ("POST /v1/tokens", PEOPLE, r#"{"name": "$NAME"}"#),
    ("POST /v1/tokens", ADMIN, r#"{"name": "$NAME", "kind": "enrolment_key"}"#),
    ("DELETE /v1/tokens/{id}", PEOPLE, ""),

    ("GET /v1/profiles", PEOPLE, ""),
    ("GET /v1/profile-sources", PEOPLE, ""),
    ("GET /v1/profiles/{id}", PEOPLE, ""),
    ("POST /v1/profiles/{id}/simulate", PEOPLE, "{}"),
    ("GET /v1/profiles/{id}/versions", PEOPLE, ""),
    ("GET /v1/profiles/{id}/versions/{version}", PEOPLE, ""),
    ("POST /v1/profiles/{id}/versions/{version}/restore", ADMIN, ""),
    ("POST /v1/profiles/{id}/review", SEE_ALL, "default: ask"),
    ("POST /v1/profiles/{id}/replay", SEE_ALL, "default: ask"),
    ("POST /v1/profiles/{id}/advice", SEE_ALL, ""),
    ("POST /v1/profile-changes", ADMIN, CHANGE),
    ("POST /v1/profile-changes/review", SEE_ALL, CHANGE),
    ("POST /v1/profile-changes/replay", SEE_ALL, CHANGE),
    ("GET /v1/starters", SEE_ALL, ""),
    ("GET /v1/profile-schema", ANY_TOKEN, ""),
    ("POST /v1/imports/{format}", SEE_ALL, r#"{"permissions": {"allow": ["Bash(ls)"]}}"#),
    ("PUT /v1/profiles/{id}", ADMIN, "default: allow"),

    // These take away what the others need.
    ("DELETE /v1/profiles/{id}", ADMIN, ""),
    ("DELETE /v1/profiles?confirm=true", ADMIN, ""),
    ("DELETE /v1/tokens/current", &["enrolment", "member", "viewer", "reviewer", "admin"], ""),
];

/// What matters to these is a secret in the request, not the caller. Each has tests of its own.
const BY_SECRET: [&str; 5] = [
    "POST /v1/setup",
    "POST /v1/logins/claim",
    "GET /auth/oidc",
    "GET /auth/oidc/callback",
    "POST /v1/slack/interactions",
];

#[test]
fn every_route_is_in_the_walk() {
    let document = contract::document();
    let mut served = BTreeSet::new();
    for (path, operations) in document["paths"].as_object().unwrap() {
        for (method, operation) in operations.as_object().unwrap() {
            let route = format!("{} {path}", method.to_uppercase());
            let is_open = BY_SECRET.contains(&route.as_str())
                || ROUTES.iter().any(|(walked, who, _)| *walked == route && *who == ANYONE);
            assert_eq!(operation["security"] == json!([{}]), is_open, "{route}");
            served.insert(route);
        }
    }
    let walked = ROUTES.iter().map(|(route, ..)| route.split('?').next().unwrap()).chain(BY_SECRET);
    assert_eq!(walked.map(str::to_owned).collect::<BTreeSet<_>>(), served);
}

struct Walk {
    team: Team,
    member: Client,
    agent: Client,
    names: u32,
}

impl Walk {
    fn fresh_name(&mut self) -> String {
        self.names += 1;
        format!("made-{}", self.names)
    }

    /// Makes the thing that `path` names, and fills its name in.
    fn fill(&mut self, path: &str, caller: &Client) -> String {
        let Some((collection, rest)) = path.split_once("/{") else { return path.to_owned() };
        let (name, admin) = (self.fresh_name(), &self.team.admin);
        let id: Value = match collection {
            "/v1/profiles" => "test".into(),
            "/v1/imports" => "claude-code".into(),
            "/v1/approvals" if rest.contains("/report") => {
                self.agent.decide(AT_TERMINAL.parse().unwrap())["approval"]["id"].clone()
            }
            "/v1/approvals" => self.agent.ask(&name).into(),
            "/v1/decisions" => self.agent.decide(call("Look", &name))["id"].clone(),
            "/v1/logins" => admin.start_login()["code"].clone(),
            "/v1/agents" => {
                self.member.post(collection, json!({"name": name})).ok()["name"].clone()
            }
            "/v1/users" => {
                admin.post(collection, json!({"name": name, "role": "member"})).ok()["name"].clone()
            }
            "/v1/tokens" => {
                let owner =
                    if caller.get(collection).status == 200 { caller } else { &self.member };
                owner.post(collection, json!({"name": name})).ok()["id"].clone()
            }
            "/v1/grants" => {
                let mut event = call("Deploy", &name);
                event["session"] = name.into();
                let approval = &self.agent.decide(event)["approval"]["id"];
                let answer = json!({"action": "accept", "grant": {"tool": "Deploy"}});
                admin.post(&format!("/v1/approvals/{}/answer", text(approval)), answer).ok();
                admin.items(collection)[0]["id"].clone()
            }
            _ => panic!("the walk cannot make one of {collection}"),
        };
        let rest = rest.split_once('}').unwrap().1.replace("{version}", "1");
        format!("{collection}/{}{rest}", text(&id))
    }

    fn attempt(&mut self, (method, path): (&str, &str), body: &str, caller: &Client) -> u16 {
        let body = body.replace("$NAME", &self.fresh_name()).replace("$PASSWORD", PASSWORD);
        // The body stays unread, since one of them never ends.
        caller.request(method, path).body(body).send().unwrap().status().as_u16()
    }

    /// The server's own entries, which it writes in its own time, do not count.
    fn latest_action(&self) -> Option<Value> {
        self.team
            .admin
            .items("/v1/audit?limit=20")
            .into_iter()
            .find(|entry| entry["actor"] != "(server)")
    }
}

#[test]
fn each_route_serves_just_the_callers_that_it_should() {
    let team = Team::new();
    let [member, viewer, reviewer] =
        ["member", "viewer", "reviewer"].map(|role| team.admin.new_person(role, role));
    let agent = team.admin.new_agent("theirs", "member");
    // The enrolment token is an admin's, so that any power that leaks into it shows.
    let (nobody, enrolment, admin) = (team.server.nobody(), team.admin.enrol(), team.admin.clone());
    let clients = [nobody, agent.clone(), enrolment, member.clone(), viewer, reviewer, admin];
    let limited = JOBS.iter().map(|(kind, routes)| {
        let issued = team.admin.post("/v1/tokens", json!({"name": kind, "kind": kind})).ok();
        (kind, routes, team.server.nobody().bearing(text(&issued["token"])))
    });
    let limited: Vec<_> = limited.collect();
    let mut walk = Walk { team, member, agent, names: 0 };

    for (route, permitted, body) in ROUTES {
        let (method, template) = route.split_once(' ').unwrap();
        let takes_any =
            [ANYONE, ANY_TOKEN].contains(permitted) || route.ends_with("/tokens/current");
        let (mut permitted, mut refused): (Vec<_>, Vec<_>) =
            CALLERS.iter().zip(&clients).partition(|(who, _)| permitted.contains(who));
        for (kind, routes, client) in &limited {
            let may = takes_any || routes.contains(route);
            if may { &mut permitted } else { &mut refused }.push((*kind, client));
        }

        let (path, before) = (walk.fill(template, &clients[0]), walk.latest_action());
        for (who, client) in refused {
            let expected = if *who == "nobody" { 401 } else { 403 };
            assert_eq!(
                walk.attempt((method, &path), body, client),
                expected,
                "{route} {body} as {who}"
            );
        }
        assert_eq!(walk.latest_action(), before, "a refused {route} did something");

        for (who, client) in permitted {
            let path = walk.fill(template, client);
            let status = walk.attempt((method, &path), body, client);
            assert!((200..300).contains(&status), "{route} {body} as {who}: {status}");
        }
    }
}

#[test]
fn a_member_finds_nothing_of_another_persons_agent() {
    let team = Team::new();
    let member = team.admin.new_person("member", "member");
    team.admin.send("PUT", "/v1/profiles/private", PROFILE).ok();
    let verdict = team.agent.decide(call("Deploy", "c1"));
    let (entry, approval) = (text(&verdict["id"]), text(&verdict["approval"]["id"]));

    for list in ["/v1/agents", "/v1/approvals", "/v1/decisions", "/v1/decisions?agent=agent"] {
        assert_eq!(member.items(list).len(), 0, "{list}");
    }
    for reply in [
        member.get(&format!("/v1/approvals/{approval}")),
        member.answer(approval, "accept"),
        member.get(&format!("/v1/decisions/{entry}")),
        member.get("/v1/profiles/private"),
        member.get("/v1/agents/agent"),
        member.patch("/v1/agents/agent", json!({"paused": true})),
        member.send("POST", "/v1/agents/agent/token", ""),
        member.delete("/v1/agents/agent"),
    ] {
        reply.problem(404, "not_found");
    }
    assert_eq!(member.post("/v1/approvals/cancel", json!({})).ok()["count"], 0);
    assert_eq!(member.patch("/v1/agents", json!({"paused": true})).ok()["count"], 0);
    assert_eq!(team.admin.pending(1), [approval]);
}
