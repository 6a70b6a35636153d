//! A home with a repository in it, where calls are judged as the hook would.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    sync::LazyLock,
};

use countersign_machine::Store;
use policy::{Decision, Event, Policy, Simulation, Supplied, Verdict};
use serde_json::{Value, json};
use tempfile::TempDir;

pub static CODING: LazyLock<Policy> =
    LazyLock::new(|| Policy::parse(include_str!("../../../../profiles/coding.yaml")).unwrap());

pub struct Project {
    _folder: TempDir,
    pub home: PathBuf,
    pub root: PathBuf,
    pub store: Store,
}

impl Project {
    /// A repository on `main` whose one commit has these files.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        let home = folder.path().canonicalize().unwrap();
        let store = Store::at(home.join(".config/countersign/state/undo"));
        let project = Self { root: home.join("app"), home, store, _folder: folder };
        fs::create_dir(&project.root).unwrap();
        project.write_all(files);
        project.run("git init -qb main && git add -A && git commit -q --allow-empty -m First");
        project
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.root.join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, text: &str) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn write_all(&self, files: &[(&str, &str)]) {
        files.iter().for_each(|(name, text)| self.write(name, text));
    }

    /// A shell in the project, which sees none of the real user's settings.
    pub fn shell(&self, line: &str) -> Command {
        let mut shell = Command::new("bash");
        shell.args(["-c", line]).current_dir(&self.root).env("HOME", &self.home);
        for role in ["AUTHOR", "COMMITTER"] {
            shell.env(format!("GIT_{role}_NAME"), "Test");
            shell.env(format!("GIT_{role}_EMAIL"), "test@example.com");
        }
        shell.env("GIT_CONFIG_NOSYSTEM", "1").env_remove("XDG_CONFIG_HOME");
        shell
    }

    /// What a line of the test's own prints. It must succeed.
    pub fn run(&self, line: &str) -> String {
        let output = self.shell(line).output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    /// Claude Code's call, before any fact is gathered.
    pub fn call(&self, tool: &str, arguments: Value) -> Event {
        Event {
            client: Some("claude-code".to_owned()),
            cwd: Some(self.root.to_str().unwrap().to_owned()),
            home: Some(self.home.to_str().unwrap().to_owned()),
            context: json!({"hook": "PreToolUse"}),
            ..Event::tool_call(tool, arguments)
        }
    }

    pub fn line(&self, line: &str) -> Event {
        self.call("Bash", json!({"command": line}))
    }

    /// `event` with its facts.
    pub fn gather(&self, policy: &Policy, mut event: Event) -> Event {
        countersign_machine::gather(&mut event, policy.watchlist(), &self.store).unwrap();
        event
    }

    pub fn judge_event(&self, policy: &Policy, event: Event) -> Verdict {
        Simulation::new(policy).step(&self.gather(policy, event), &Supplied::default()).verdict
    }

    pub fn judge(&self, policy: &Policy, line: &str) -> Verdict {
        self.judge_event(policy, self.line(line))
    }

    /// Checks that `coding` gives each line this decision.
    #[track_caller]
    pub fn expect(&self, decision: Decision, lines: &[&str]) {
        let verdicts = lines.iter().map(|line| (line, self.judge(&CODING, line)));
        let wrong = verdicts.filter(|(_, verdict)| verdict.decision != decision);
        let wrong: Vec<_> = wrong.map(|(line, it)| format!("{line}: {}", it.reason)).collect();
        assert!(wrong.is_empty(), "expected {decision}:\n{}", wrong.join("\n"));
    }
}
