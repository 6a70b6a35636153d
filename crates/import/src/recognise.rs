//! Tells a host's permission file from a profile.

use jsonc_parser::{CollectOptions, ParseOptions, ast::Value, parse_to_ast};

use crate::Format;

const PROFILE_KEYS: [&str; 3] = ["default", "rules", "include"];
const CLAUDE_CODE_KEYS: [&str; 4] = ["permissions", "hooks", "sandbox", "allowedTools"];
const DOCKER_AGENT_KEYS: [&str; 3] = ["permissions", "agents", "settings"];

/// The format that `text` seems to have, even with mistakes in it. None for a profile.
pub fn recognise(text: &str) -> Option<Format> {
    let text = text.trim_start_matches('\u{feff}');
    let lines = || text.split(['\n', '\r']);
    if text.trim_start().starts_with(['{', '/']) {
        let parsed = parse_to_ast(text, &CollectOptions::default(), &ParseOptions::default());
        let root = parsed.ok().and_then(|parsed| parsed.value);
        let has = |key: &str| match &root {
            Some(Value::Object(root)) => root.get(key).is_some(),
            _ => text.contains(&format!("\"{key}\":")),
        };
        let is_settings =
            CLAUDE_CODE_KEYS.into_iter().any(has) && !PROFILE_KEYS.into_iter().any(has);
        return is_settings.then_some(Format::ClaudeCode);
    }
    let has = |key: &str| lines().any(|line| line.split_once(':').is_some_and(|it| it.0 == key));
    let begins = |start: &str| lines().any(|line| line.trim_start().starts_with(start));
    if PROFILE_KEYS.into_iter().any(has) {
        None
    } else if DOCKER_AGENT_KEYS.into_iter().any(has) {
        Some(Format::DockerAgent)
    } else if begins("[[rule]]") {
        Some(Format::Gemini)
    } else {
        (begins("prefix_rule(") || begins("network_rule(")).then_some(Format::Codex)
    }
}
