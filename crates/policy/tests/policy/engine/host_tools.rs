//! The `coding` starter on each host's own tools.

use countersign_policy::{Decision, Event, Policy, Simulation, Supplied, starters};

const CALLS: &str = r#"
    allow copilot view {"path": "src/a.rs"}
    allow copilot glob {"pattern": "**/*.rs", "paths": ["src", "tests"]}
    allow copilot grep {"pattern": "a"}
    allow copilot sql {"query": "INSERT INTO todos VALUES (1)"}
    allow copilot create {"path": "/home/me/.copilot/session-state/s1/plan.md"}
    allow copilot edit {"path": "/srv/app/.github/copilot-instructions.md"}
    allow copilot bash {"command": "cp a/* . && sed -i s/a/b/ *.json"}
    deny  copilot bash {"command": "echo > opencode.json"}
    deny  copilot grep {"pattern": "a", "paths": ["src", "/home/me/.aws"]}
    deny  copilot bash {"command": "rm -r ~/.copilot/hooks"}
    deny  copilot bash {"command": "opencode --pure run hi"}
    ask   copilot write_bash {"input": "ls"}
    allow vscode run_in_terminal {"command": "cargo test"}
    allow vscode runTests {}
    allow vscode manage_todo_list {}
    allow vscode get_errors {}
    allow vscode file_search {"query": "**/*.ts"}
    allow vscode grep_search {"query": "a", "includePattern": "/srv/app/src/**"}
    allow vscode semantic_search {"query": ".env"}
    allow vscode list_dir {"path": "/srv/app"}
    allow vscode multi_replace_string_in_file {"replacements": [{"filePath": "/srv/app/a"}]}
    deny  vscode multi_replace_string_in_file {"replacements": [{"filePath": "/srv/app/a"}, {"filePath": "/srv/app/.env"}]}
    deny  vscode grep_search {"query": "a", "includePattern": "/home/me/.aws"}
    deny  vscode create_file {"filePath": "file:///srv/app/%2Egithub/hooks/a.json"}
    deny  vscode apply_patch {"input": "*** Delete File: /srv/app/.mcp.json"}
    ask   vscode create_file {"filePath": "/srv/app/.vscode/settings.json"}
    ask   vscode run_task {"id": "deploy"}
    ask   vscode run_vscode_command {"commandId": "a"}
    allow qwen todo_write {}
    allow qwen glob {"pattern": "*"}
    allow qwen web_fetch {"url": "https://docs.rs/a", "prompt": "Is https://example.com in it?"}
    deny  qwen monitor {"command": "cat credentials", "directory": "/home/me/.aws"}
    deny  qwen read_file {"file_path": "/home/me/.qwen/oauth_creds.json"}
    ask   qwen cron_create {}
    allow opencode todowrite {}
    allow opencode read {"filePath": "src"}
    deny  opencode bash {"command": "cat credentials", "workdir": "/home/me/.aws"}
    deny  opencode apply_patch {"patchText": "*** Add File: .opencode/plugins/a.js"}
    deny  opencode read {"filePath": "/home/me/.local/share/opencode/auth.json"}
    ask   opencode deploy {}
    allow droid LS {}
    allow droid Glob {"patterns": ["*.rs", "*.md"], "folder": "src"}
    allow droid TodoWrite {}
    allow droid WebSearch {"query": "a"}
    deny  droid ApplyPatch {"input": "*** Update File: .factory/settings.json"}
    deny  droid Grep {"pattern": "a", "glob_pattern": ".env"}
    ask   droid FetchUrl {"url": "https://example.com"}
    ask   droid Script {}"#;

#[test]
fn routine_tools_pass_and_the_others_are_held_to_their_effects() {
    let policy = Policy::parse(starters::get("coding").unwrap().text).unwrap();
    let is_wrong = |line: &&str| {
        let (names, arguments) = line.split_at(line.find('{').unwrap());
        let [expected, client, tool] = names.split_whitespace().collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let event = Event {
            client: Some(client.to_owned()),
            cwd: Some("/srv/app".to_owned()),
            home: Some("/home/me".to_owned()),
            ..Event::tool_call(tool, serde_json::from_str(arguments).unwrap())
        };
        let verdict = Simulation::new(&policy).step(&event, &Supplied::default()).verdict;
        verdict.decision != serde_json::from_value::<Decision>(expected.into()).unwrap()
    };
    let wrong: Vec<_> = CALLS.lines().skip(1).filter(is_wrong).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
