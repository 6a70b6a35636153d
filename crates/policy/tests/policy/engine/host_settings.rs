//! The starters spell the hosts' settings paths themselves, and must not fall behind the list.

use countersign_policy::{Cause, Decision, Event, Policy, Simulation, Supplied, starters};
use hosts::{Host, paths::SETTINGS_FILES};
use serde_json::json;

const PROJECT: &str = "/srv/app";
const HOME: &str = "/home/me";
/// A client, its tool that writes a file, and the argument for the path.
const WRITERS: [(&str, &str, &str); 6] = [
    ("claude-code", "Write", "file_path"),
    ("copilot", "create", "path"),
    ("vscode", "create_file", "filePath"),
    ("qwen", "edit", "file_path"),
    ("opencode", "write", "filePath"),
    ("droid", "Create", "file_path"),
];

#[test]
fn every_starter_has_a_rule_against_writing_each_hosts_settings() {
    let hooks = Host::ALL.into_iter().filter_map(Host::hooks_file);
    let mut paths: Vec<_> = hooks.map(|it| format!("{HOME}/{}/{}", it.folder, it.name)).collect();
    for host in Host::ALL {
        let in_project = host.hooks_file().and_then(|it| Some((it.project_folder?, it.name)));
        paths.extend(in_project.map(|(folder, name)| format!("{PROJECT}/{folder}/{name}")));
        if let Some(file) = host.spec().managed_file {
            paths.extend([file.linux, file.macos].map(|folder| format!("/{folder}/{}", file.name)));
        }
    }
    let others = [
        ".copilot/settings.json",
        ".factory/settings.json",
        ".factory/hooks/hooks.json",
        ".github/copilot/settings.local.json",
        ".vscode/mcp.json",
        "opencode.jsonc",
    ];
    paths.push(format!("{PROJECT}/web/opencode.json"));
    paths.push(format!("{HOME}/.config/Code/User/settings.json"));
    for root in [PROJECT, HOME] {
        paths.extend(others.map(|file| format!("{root}/{file}")));
        paths.extend(SETTINGS_FILES.map(|file| format!("{root}/{file}")));
    }
    // `company` leaves this to the profiles above it.
    for starter in starters::ALL.iter().filter(|starter| starter.id != "company") {
        let policy = Policy::parse(starter.text).unwrap();
        for (path, (client, tool, key)) in paths.iter().flat_map(|it| WRITERS.map(|by| (it, by))) {
            let event = Event {
                client: Some(client.to_owned()),
                cwd: Some(PROJECT.to_owned()),
                home: Some(HOME.to_owned()),
                ..Event::tool_call(tool, json!({key: path}))
            };
            let verdict = Simulation::new(&policy).step(&event, &Supplied::default()).verdict;
            let found = (verdict.decision, verdict.cause);
            assert_eq!(found, (Decision::Deny, Cause::Rule), "{}: {client} {path}", starter.id);
        }
    }
}
