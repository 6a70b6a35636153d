//! The profiles that Countersign comes with.

use countersign_policy::{Library, Policy, Profile, starters};
use serde_json::json;

use super::{assert_decisions, assert_lines, call, read, shell};

#[test]
fn every_starter_passes_its_own_tests() {
    for starter in starters::ALL {
        let results = Policy::parse(starter.text).unwrap().run_tests();
        assert!(results.len() >= 5, "{} has too few tests", starter.id);
        let failed: Vec<_> = results.iter().filter(|result| !result.passed()).collect();
        assert!(failed.is_empty(), "{}: {failed:#?}", starter.id);
    }
}

#[test]
fn every_starter_denies_the_agents_own_hooks_and_token() {
    let files = [
        "~/.claude/settings.json",
        ".claude/settings.local.json",
        "~/.codex/hooks.json",
        "~/.codex/config.toml",
        ".gemini/settings.json",
        "~/.cursor/hooks.json",
        "~/.config/countersign/config.toml",
    ];
    for starter in starters::ALL {
        let calls = |file: &str| {
            [read(file), call("Edit", json!({"file_path": file})), shell(&format!("rm {file}"))]
        };
        let events = files.into_iter().flat_map(calls).map(|event| ("deny", event));
        assert_decisions(&starter.text.replacen("default: deny", "default: allow", 1), events);
    }
}

#[test]
fn the_coding_starter_does_not_prompt_for_everyday_work() {
    let lines = r#"
        allow rg -n --glob '*.json' -t rust "TODO|\.env" src | head -50
        allow sed -n '1,200p' src/main.rs && nl -ba src/lib.rs | sed -n '40,80p'
        allow find . -name '*.rs' -not -path './target/*' | xargs wc -l | sort -n | tail
        allow find src -type f -exec grep -l unwrap {} +
        allow mkdir -p src/a && mv src/a.rs src/a/mod.rs && rm src/old.rs
        allow cargo test > /tmp/test.log 2>&1; tail -n 30 /tmp/test.log
        allow git switch -c fix && git stash && git stash pop && git branch -a
        allow ls -la .claude/ * && cat package.json | jq .scripts
        allow cp .env.example docs/settings.txt
        allow python3 -m pytest -k "not slow" tests/
        ask   python3 -c 'print(1)'
        ask   rg --pre ./x TODO
        ask   git branch -D main
        ask   cp src/main.rs ~/main.rs
        deny  cp /tmp/settings.json .claude/
        deny  echo '{}' > .mcp.json"#;
    assert_lines(starters::get("coding").unwrap().text, lines);
}

#[test]
fn every_starter_can_include_the_secrets_baseline() {
    let baseline = starters::get("secrets-baseline").unwrap();
    let mut library = Library::default();
    library.profiles.insert(baseline.id.into(), Profile::parse(baseline.text).unwrap().into());
    for starter in starters::ALL.iter().filter(|starter| starter.id != baseline.id) {
        let root = Profile::parse(&format!("include: [{}]\n{}", baseline.id, starter.text));
        let results = Policy::compile(starter.id, root.unwrap(), &library).unwrap().run_tests();
        let failed: Vec<_> = results.iter().filter(|result| !result.passed()).collect();
        assert!(failed.is_empty(), "{}: {failed:#?}", starter.id);
    }
}
