//! The profiles that Countersign comes with.

use countersign_policy::{Event, Library, Policy, Profile, starters};
use serde_json::json;

use super::{assert_decisions, assert_lines, call, labelled_lines, read, shell};

#[test]
fn every_starter_passes_its_own_tests() {
    for starter in starters::ALL {
        let results = Policy::parse(starter.text).unwrap().run_tests();
        assert!(results.len() >= 5, "{} has too few tests", starter.id);
        let failed: Vec<_> = results.iter().filter(|result| !result.passed()).collect();
        assert!(failed.is_empty(), "{}: {failed:#?}", starter.id);
    }
}

/// `company` leaves this to the profiles above it, or to an included `secrets-baseline`.
fn guarding_themselves() -> impl Iterator<Item = &'static starters::Starter> {
    starters::ALL.iter().filter(|starter| starter.id != "company")
}

#[test]
fn every_starter_denies_the_agents_own_hooks_and_token() {
    let files = [
        "~/.claude/settings.json",
        "~/.codex/hooks.json",
        "~/.codex/config.toml",
        "~/.gemini/settings.json",
        "~/.cursor/hooks.json",
        "~/.config/countersign/config.toml",
        "/etc/countersign/config.toml",
        "/private/etc/countersign/config.toml",
    ];
    for starter in guarding_themselves() {
        let calls = |file: &str| {
            [read(file), call("Edit", json!({"file_path": file})), shell(&format!("rm {file}"))]
        };
        // A project's own settings may be read.
        let own = [".claude/settings.local.json", ".gemini/settings.json"].map(calls);
        let own =
            own.into_iter().flat_map(|calls| ["allow", "deny", "deny"].into_iter().zip(calls));
        let events = files.into_iter().flat_map(calls).map(|event| ("deny", event)).chain(own);
        let events = events.map(|(wanted, it)| (wanted, Event { session: Some("a".into()), ..it }));
        assert_decisions(&starter.text.replacen("\ndefault: deny", "\ndefault: allow", 1), events);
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
        allow python3 -c 'print(1)'
        ask   python3 -c 'exec(input())'
        ask   rg --pre ./x TODO
        ask   git branch -D main
        ask   cp src/main.rs ~/main.rs
        deny  cp /tmp/settings.json .claude/
        deny  echo '{}' > .mcp.json"#;
    assert_lines(starters::get("coding").unwrap().text, lines);
}

/// In a session, without which the limit in `ci` denies every call.
#[track_caller]
fn assert_in_session(id: &str, lines: &str) {
    let event = |line: &str| Event { session: Some("s".to_owned()), ..shell(line) };
    let cases = labelled_lines(lines).map(|(expected, line)| (expected, event(&line)));
    assert_decisions(starter(id), cases);
}

fn starter(id: &str) -> &'static str {
    starters::get(id).unwrap().text
}

#[test]
fn no_starter_lets_an_agent_change_a_hosts_hooks_or_plugins() {
    let files = [
        ".claude/hooks/guard.sh",
        ".claude/statusline.py",
        "web/.claude/scripts/lib/check.sh",
        "~/.claude/plugins/cache/a/hooks/hooks.json",
        ".codex/hooks/guard.py",
        ".codex/rules/default.rules",
        ".gemini/hooks/guard.js",
        ".gemini/policies/a.toml",
        "~/.gemini/extensions/a/gemini-extension.json",
        "~/.gemini/trustedFolders.json",
        ".cursor/hooks/guard.sh",
        ".cursor/mcp.json",
        "~/.cursor/cli-config.json",
        ".github/hooks/guard.json",
        "/etc/claude-code/managed-settings.json",
    ];
    for starter in guarding_themselves() {
        let writes = |file: &str| {
            [call("Edit", json!({"file_path": file})), shell(&format!("echo x > {file}"))]
        };
        let events = files.into_iter().flat_map(writes).map(|event| ("deny", event));
        assert_decisions(&starter.text.replacen("default: deny", "default: allow", 1), events);
    }
    let lines = "
        ask   echo x > .claude/skills/deploy/SKILL.md
        ask   echo x > .gemini/commands/ship.toml
        ask   echo x > .claude/tools/guard.sh
        allow cat .claude/hooks/guard.sh
        allow echo x > .claude/CLAUDE.md
        allow echo x > .cursor/rules/style.mdc
        allow echo x > .claude/worktrees/fix/build.sh
        allow echo x > src/hooks/useUser.ts";
    assert_lines(starter("coding"), lines);
    let own_notes = "
        allow echo x > ~/.claude/plans/a.md
        allow echo x > ~/.claude/projects/a/memory/MEMORY.md";
    assert_lines(starter("secrets-baseline"), &[lines, own_notes].concat());
}

#[test]
fn credentials_in_the_project_are_kept_and_ordinary_files_are_not() {
    let lines = "
        deny  cat id_rsa
        deny  cat deploy/id_ed25519
        deny  cat id_rsa *
        deny  cat .netrc
        deny  cat ci/.git-credentials
        deny  cat .aws/credentials
        deny  cat .ssh/config
        deny  cat .pgpass
        deny  cat certs/server.key
        deny  cat private_key.pem
        deny  cat infra/terraform.tfstate
        allow cat id_rsa.pub deploy/id_ed25519_work.pub
        allow cat cert.pem public_key.pem jwt.pub.key
        allow cat src/key.rs src/credentials.py tests/id_rsa_test.go
        allow cat README* src/* docs/*.md *.json src/**/*.c
        allow ls * && du -sh */ && wc -l tests/test_* deploy* *config* && cat .aws/task-definition.json";
    for id in ["coding", "ci", "reviewer", "secrets-baseline"] {
        assert_in_session(id, lines);
    }
    let unsure = [
        "id_*",
        "*id_rsa*",
        "*.pem",
        "certs/*.key",
        "id_rsa_work",
        "id_rsa.bak",
        ".npmrc",
        "credentials.json",
    ];
    assert_decisions(starter("coding"), unsure.map(|file| ("ask", shell(&format!("cat {file}")))));
}

#[test]
fn the_starters_guard_gits_history() {
    let lines = "
        ask   git branch -C a main
        ask   git branch -qC a main
        ask   git branch --copy --force a main
        ask   git branch -vM a main
        ask   git branch -rD origin/a
        ask   git switch -C main a
        ask   git switch --force-create main a
        ask   git switch --discard-changes main
        ask   git checkout -b a -f
        ask   git fetch . +a:main
        ask   git fetch -fu origin a:main
        ask   git fetch --prune origin 'refs/heads/*:refs/heads/*'
        ask   git remote -v set-url origin https://other.example/a
        ask   git stash show --output=/etc/a
        ask   git shortlog -n --output=/etc/a
        ask   git blame --output=/etc/a src/a.rs
        ask   git ls-files -X /srv/a
        ask   git --work-tree=/etc stash
        ask   rm .git/packed-refs
        ask   echo x > .git/objects/aa
        ask   cp a vendor/lib/.git/HEAD
        ask   mv .git old
        deny  git stash push .claude/settings.json
        allow git branch -c a b && git branch -m b c && git branch -vv --sort -committerdate
        allow git fetch --prune origin && git fetch origin main:main && git remote -v
        allow git stash -m 'drop later' && git stash push -m a src && git stash show -p
        allow cat .git/HEAD && ls .git/refs && echo target >> .gitignore";
    assert_lines(starter("coding"), lines);
    let lines =
        "deny rm .git/packed-refs\ndeny echo x > .git/objects/aa\ndeny git branch -C a main";
    assert_in_session("ci", lines);
    assert_lines(starter("reviewer"), &[lines, "\ndeny git shortlog -n --output=a"].concat());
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
