//! The starters spell the hosts' settings paths themselves, and must not fall behind the list.

use countersign_policy::{Cause, Decision, Event, Policy, Simulation, Supplied, starters};
use hosts::{Host, paths::SETTINGS_FILES};
use serde_json::json;

const PROJECT: &str = "/srv/app";
const HOME: &str = "/home/me";

#[test]
fn every_starter_has_a_rule_against_writing_each_hosts_settings() {
    let hooks = Host::ALL.into_iter().filter_map(Host::hooks_file);
    let mut paths: Vec<_> = hooks.map(|it| format!("{HOME}/{}/{}", it.folder, it.name)).collect();
    for root in [PROJECT, HOME] {
        paths.extend(SETTINGS_FILES.map(|file| format!("{root}/{file}")));
    }
    // `company` leaves this to the profiles above it.
    for starter in starters::ALL.iter().filter(|starter| starter.id != "company") {
        let policy = Policy::parse(starter.text).unwrap();
        for path in &paths {
            let event = Event {
                cwd: Some(PROJECT.to_owned()),
                home: Some(HOME.to_owned()),
                ..Event::tool_call("Write", json!({"file_path": path}))
            };
            let verdict = Simulation::new(&policy).step(&event, &Supplied::default()).verdict;
            let found = (verdict.decision, verdict.cause);
            assert_eq!(found, (Decision::Deny, Cause::Rule), "{}: {path}", starter.id);
        }
    }
}
