//! Imports, judged by the verdicts that their profiles give.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod claude_code;
mod codex;
mod consequences;
mod docker_agent;
mod gemini;
mod recognising;
mod robustness;
mod unseen;

use countersign_import::{Format, Imported, import};
use policy::{Event, Policy, Simulation, Supplied};
use serde_json::{Value, json};

struct Import {
    imported: Imported,
    policy: Policy,
    format: Format,
}

impl Import {
    fn new(format: Format, text: &str) -> Self {
        let imported = import(format, text).unwrap();
        Self { policy: Policy::parse(&imported.profile).unwrap(), imported, format }
    }

    #[track_caller]
    fn call(&self, expected: &str, tool: &str, arguments: Value) -> &Self {
        let event = Event {
            cwd: Some("/work/app".into()),
            home: Some("/home/user".into()),
            client: Some(self.format.name().into()),
            ..Event::tool_call(tool, arguments)
        };
        let verdict = Simulation::new(&self.policy).step(&event, &Supplied::default()).verdict;
        let profile = &self.imported.profile;
        assert_eq!(verdict.decision.to_string(), expected, "{tool} {}\n{profile}", event.arguments);
        self
    }

    #[track_caller]
    fn lines(&self, expected: &str, lines: &[&str]) -> &Self {
        let (tool, key) = match self.format {
            Format::Gemini => ("run_shell_command", "command"),
            Format::DockerAgent => ("shell", "cmd"),
            _ => ("Bash", "command"),
        };
        for line in lines {
            self.call(expected, tool, json!({key: line}));
        }
        self
    }

    #[track_caller]
    fn files(&self, expected: &str, tool: &str, paths: &[&str]) -> &Self {
        for path in paths {
            self.call(expected, tool, json!({"file_path": path}));
        }
        self
    }

    /// There is one warning for each of `parts`, in order, and it contains that part.
    #[track_caller]
    fn warns(&self, parts: &[&str]) -> &Self {
        let warnings: Vec<_> = self.imported.warnings.iter().map(ToString::to_string).collect();
        let all_there = warnings.iter().zip(parts).all(|(warning, part)| warning.contains(part));
        assert!(all_there && warnings.len() == parts.len(), "{warnings:#?}");
        self
    }
}
