//! Every page, form and server function, as nobody, as an agent and as each role.

use std::collections::BTreeSet;

use api::Role::{self, Admin, Member, Reviewer, Viewer};
use app::Action;
use serde_json::{Value, json};

use crate::{
    submit,
    support::{Client, PASSWORD, Team, call, text},
};

const EVERYONE: &[Role] = &Role::ALL;
/// A member sees nothing of the admin's agent or its profile.
const READERS: &[Role] = &[Admin, Reviewer, Viewer];
const ANSWERERS: &[Role] = &[Admin, Reviewer];
const ALL_BUT_VIEWERS: &[Role] = &[Admin, Reviewer, Member];
const ADMINS: &[Role] = &[Admin];

/// A server with a person of each role, and things that belong to the admin.
struct World {
    team: Team,
    /// The least powerful first, so that a refusal is never due to an earlier success.
    people: Vec<(Role, Client)>,
    strangers: [Client; 3],
    entry: String,
}

impl World {
    fn new() -> Self {
        let team = Team::new();
        let person = |role: Role| {
            let name = format!("the-{role}");
            (role, team.admin.new_person(&name, role.as_str()).browser(&name))
        };
        let people = Role::ALL.into_iter().rev().map(person).collect();
        let nobody = team.server.nobody().with("sec-fetch-site", "same-origin");
        let strangers = [nobody, team.agent.clone(), team.admin.enrol()];
        let entry = text(&team.agent.decide(call("Look", "first"))["id"]).to_owned();
        Self { team, people, strangers, entry }
    }

    fn new_grant(&self, id: &str) -> String {
        let Team { admin, agent, .. } = &self.team;
        let event = json!({"tool": "Deploy", "session": format!("granted-{id}")});
        let approval = text(&agent.decide(event)["approval"]["id"]).to_owned();
        admin
            .post(
                &format!("/v1/approvals/{approval}/answer"),
                json!({"action": "accept", "grant": {}}),
            )
            .ok();
        text(&admin.items("/v1/grants")[0]["id"]).to_owned()
    }

    /// Who may do `action`, and a form for it whose subjects are named after `id`.
    fn form(&self, action: Action, id: &str) -> Option<(&'static [Role], String)> {
        let Team { admin, agent, .. } = &self.team;
        let spare_agent = || {
            admin.new_agent(id, "admin");
            format!("target={id}")
        };
        let spare_person = || {
            admin.post("/v1/users", json!({"name": id, "role": "viewer"})).ok();
            format!("target={id}")
        };
        Some(match action {
            // Open to all by nature; `serving` has them.
            Action::SetUp | Action::SignIn | Action::SignOut => return None,
            Action::SetGroupProfiles => (ADMINS, format!("mapping={id}:test")),
            Action::AnswerLogin => {
                (EVERYONE, format!("target={}&confirm=false", text(&admin.start_login()["code"])))
            }
            Action::Answer => {
                (ANSWERERS, format!("target={}&answer=accept&revision=1", agent.ask(id)))
            }
            Action::AnswerSeveral => {
                (ANSWERERS, format!("calls={}:1&answer=decline", agent.ask(id)))
            }
            // It cancels what the caller can, which may be nothing.
            Action::CancelAll => (ALL_BUT_VIEWERS, String::new()),
            Action::SendSample => (ALL_BUT_VIEWERS, String::new()),
            Action::RevokeGrant => (ANSWERERS, format!("target={}", self.new_grant(id))),
            Action::AddAgent => (ALL_BUT_VIEWERS, format!("name={id}")),
            Action::ChangeAgent => (ADMINS, format!("{}&enforce=false", spare_agent())),
            Action::PauseAgent => (ANSWERERS, format!("{}&paused=true", spare_agent())),
            Action::PauseAll => (ALL_BUT_VIEWERS, "paused=false".to_owned()),
            Action::ReplaceAgentToken | Action::DeleteAgent => (ADMINS, spare_agent()),
            Action::AddPerson => (ADMINS, format!("name={id}&role=admin&no_password=true")),
            Action::ChangePerson => (ADMINS, format!("{}&role=admin", spare_person())),
            Action::DeletePerson => (ADMINS, spare_person()),
            Action::ErasePerson => (ADMINS, spare_person().replace("target=", "person=")),
            Action::ChangePassword => (EVERYONE, format!("current={PASSWORD}&new={PASSWORD}")),
            Action::AddToken => (EVERYONE, "name=scripts".to_owned()),
            Action::RevokeToken => (
                ADMINS,
                format!(
                    "target={}",
                    text(&admin.post("/v1/tokens", json!({"name": id})).ok()["id"])
                ),
            ),
            Action::DeleteProfiles => (ADMINS, String::new()),
            unknown => panic!("say who may do {unknown:?}"),
        })
    }

    fn server_functions(&self) -> Vec<(&'static str, &'static [Role], Value)> {
        let draft = json!({"id": "test", "text": "default: ask", "days": 30});
        vec![
            ("count_waiting", EVERYONE, json!({})),
            ("list_waiting", EVERYONE, json!({"search": "", "limit": 10})),
            ("describe_approval", READERS, json!({"id": self.team.agent.ask("described")})),
            // To a member it does not exist yet, which the test of the pages shows.
            ("open_profile", EVERYONE, json!({"id": "test"})),
            ("origin_text", READERS, json!({"id": "test", "is_starter": false})),
            ("convert_rules", EVERYONE, json!({"format": "claude-code", "text": "{}"})),
            ("review_profile", READERS, draft.clone()),
            ("replay_profile", READERS, draft.clone()),
            ("advise_profile", READERS, draft),
            (
                "remedy_profile",
                READERS,
                json!({"id": "test", "text": "default: ask", "about": "tool:Deploy"}),
            ),
            ("logged_case", READERS, json!({"entry": self.entry})),
            (
                "publish_profile",
                ADMINS,
                json!({"id": "new", "text": "default: ask", "note": "", "base": 0}),
            ),
            ("delete_profile", ADMINS, json!({"id": "new"})),
        ]
    }
}

#[track_caller]
fn assert_access(what: &str, role: Role, allowed: &[Role], status: u16) {
    let expected: &[u16] = if allowed.contains(&role) { &[200, 303] } else { &[403, 404] };
    assert!(expected.contains(&status), "{what} as {role} gave {status}");
}

#[test]
fn each_page_shows_only_to_those_who_may_see_it() {
    let world = World::new();
    let approval = format!("/approvals/{}", world.team.agent.ask("shown"));
    let entry = format!("/log/{}", world.entry);
    let common = [
        "/",
        "/start",
        "/connect",
        "/grants",
        "/coverage",
        "/agents",
        "/log",
        "/insights",
        "/account",
        "/profiles",
        "/new-profile",
    ];
    let private = [
        approval.as_str(),
        &entry,
        "/agents/agent",
        "/log/audit",
        "/people",
        "/people/admin",
        "/profiles/test",
        "/profiles/test/versions",
    ];
    let pages =
        common.map(|path| (path, EVERYONE)).into_iter().chain(private.map(|path| (path, READERS)));

    for (path, allowed) in pages {
        for stranger in &world.strangers {
            assert_eq!(stranger.with("accept", "application/json").get(path).status, 401, "{path}");
            let reply = stranger.get(path);
            assert!(
                reply.header("location").starts_with("/sign-in"),
                "{path} gave {}",
                reply.status
            );
        }
        for (role, person) in &world.people {
            assert_access(path, *role, allowed, person.get(path).status);
        }
    }
    let (_, member) = &world.people[0];
    for path in [
        "/",
        "/log",
        "/timeline?agent=agent&session=s",
        "/profiles/test",
        "/profiles/test?draft",
        "/profiles/test/versions",
    ] {
        let page =
            member.get(path).text + &member.with("accept", "application/json").get(path).text;
        assert!(
            !page.contains("Deploy") && !page.contains("Look"),
            "{path} shows a member too much"
        );
    }
}

#[test]
fn each_form_acts_only_for_those_who_may_use_it() {
    let world = World::new();
    let last_audited = || world.team.admin.items("/v1/audit?limit=1");
    for &action in Action::ALL {
        let name = action.name();
        let Some((_, fields)) = world.form(action, name) else { continue };
        let before = last_audited();
        for stranger in &world.strangers {
            // Anyone may post to the sign-in page, so there only the service stands in the way.
            let reply = submit(stranger, "/sign-in", action, &fields);
            let enrols = action == Action::AddAgent && std::ptr::eq(stranger, &world.strangers[2]);
            assert!(enrols || matches!(reply.status, 401 | 403), "{name} gave {}", reply.status);
        }
        assert!(action == Action::AddAgent || last_audited() == before, "a stranger did {name}");

        for (role, person) in &world.people {
            let (allowed, fields) = world.form(action, &format!("{name}-{role}")).unwrap();
            assert_access(name, *role, allowed, submit(person, "/account", action, &fields).status);
        }
    }
}

#[test]
fn each_server_function_answers_only_those_who_may_call_it() {
    let world = World::new();
    let functions = world.server_functions();
    let walked: BTreeSet<_> = functions.iter().map(|(name, ..)| format!("/api/{name}")).collect();
    let registered = leptos::server_fn::axum::server_fn_paths().map(|(path, _)| path.to_owned());
    assert_eq!(walked, registered.collect());

    for (name, allowed, arguments) in functions {
        let status =
            |client: &Client| client.post(&format!("/api/{name}"), arguments.clone()).status;
        for stranger in &world.strangers {
            assert_eq!(status(stranger), 401, "{name}");
        }
        for (role, person) in &world.people {
            assert_access(name, *role, allowed, status(person));
        }
    }
}
