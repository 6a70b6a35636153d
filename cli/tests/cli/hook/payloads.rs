//! The events that captured payloads stand for.

use hosts::{Host, Surroundings, with_text};
use policy::Event;
use serde_json::{Value, json};

use super::{Offline, with};
use crate::support::{PAYLOADS, assert_contains, payload};

fn names() -> Vec<String> {
    let stem =
        |entry: std::fs::DirEntry| entry.path().file_stem().unwrap().to_str().unwrap().to_owned();
    let names: Vec<_> = std::fs::read_dir(PAYLOADS).unwrap().flatten().map(stem).collect();
    assert!(names.len() > 70);
    names
}

fn event_of(payload: &Value) -> Event {
    Host::detect(payload).unwrap().event(payload, &Surroundings::default()).unwrap().unwrap()
}

#[test]
fn every_captured_payload_is_an_event_of_its_host() {
    for name in names() {
        let [host, hook, ..] = name.split('.').collect::<Vec<_>>()[..] else { panic!("{name}") };
        let action = match hook {
            "SessionStart" | "sessionStart" => "session_start",
            "UserPromptSubmit" | "BeforeAgent" | "userPromptSubmitted" => "request",
            "BeforeModel" => "model_request",
            "AfterModel" => "model_response",
            "PreToolUse" | "preToolUse" | "BeforeTool" | "PermissionRequest" => "tool_call",
            "Stop" | "AfterAgent" | "agentStop" => "turn_finish",
            _ => "tool_result",
        };
        let event = event_of(&payload(&name));
        assert_eq!((event.client.as_deref(), event.action()), (Some(host), action), "{name}");
        assert!(event.session.is_some() && event.cwd.is_some(), "{name}");
        assert_eq!(event.tool.is_some(), action.starts_with("tool_"), "{name}");
    }
}

#[test]
fn a_deny_reaches_the_host_at_every_captured_point() {
    let hook = Offline::with_rules("- {action: '*', decision: deny, reason: Not today.}");
    for name in names().iter().filter(|name| !name.contains("PermissionRequest")) {
        assert_contains(hook.captured(name), "Not today.");
    }
}

#[test]
fn a_rewrite_that_changes_nothing_keeps_every_result_as_it_was() {
    for name in names() {
        let payload = payload(&name);
        if let Value::String(text) = event_of(&payload).content {
            let shape = Host::detect(&payload).unwrap().raw_content(&payload);
            assert_eq!(with_text(shape.clone(), &text), shape, "{name}");
        }
    }
}

#[test]
fn results_are_the_same_text_in_every_host() {
    for name in
        ["claude-code.PostToolUse.mcp__notes__save_note", "codex.PostToolUse.mcp__notes__save_note"]
    {
        assert_eq!(event_of(&payload(name)).content, "saved: buy milk");
    }
    for name in ["claude-code.PostToolUse.Read", "gemini.AfterTool.read_file"] {
        assert_eq!(event_of(&payload(name)).content, "# Demo\nhello world\n");
    }
}

#[test]
fn one_rule_names_an_mcp_tool_in_every_host() {
    let hook = Offline::with_rules(
        "- {tool: mcp__my-team_notes__save_note, decision: deny, reason: No notes.}",
    );
    for name in names().iter().filter(|name| name.contains("team_notes")) {
        assert_contains(hook.captured(name), "No notes.");
    }
}

#[test]
fn context_says_how_a_session_started_who_speaks_and_what_failed() {
    for host in ["claude-code", "codex", "gemini"] {
        assert_eq!(
            event_of(&payload(&format!("{host}.SessionStart.startup"))).context["mode"],
            "create"
        );
        assert_eq!(
            event_of(&payload(&format!("{host}.SessionStart.resume"))).context["mode"],
            "resume"
        );
    }
    let prompt = payload("claude-code.UserPromptSubmit.none");
    assert_eq!(event_of(&prompt).context["speaker"], "user");
    let notice = with(prompt.clone(), json!({"prompt": "<task-notification>done"}));
    assert_eq!(event_of(&notice).context["speaker"], "host");
    for (sent, source, speaker) in [
        (&notice, "user", "user"),
        (&notice, "sdk", "user"),
        (&prompt, "system", "host"),
        (&prompt, "schedule_wakeup", "host"),
    ] {
        let event = event_of(&with(sent.clone(), json!({"source": source})));
        assert_eq!(event.context["speaker"], speaker, "{source}");
    }
    assert_eq!(event_of(&payload("claude-code.PostToolUseFailure.Bash")).context["is_error"], true);
}

#[test]
fn a_patch_in_a_heredoc_and_its_repeat_are_one_event() {
    let line = payload("codex.PreToolUse.Bash-patch");
    let repeat =
        Event { project: None, ..event_of(&payload("codex.PreToolUse.apply_patch-nested")) };
    assert_eq!(event_of(&line), repeat);
    for command in [
        "apply_patch <<'EOF'\npatch\nEOF\ntouch other\nEOF",
        "apply_patch <<'EOF' && touch other\npatch\nEOF",
        "apply_patch <<EOF\n$(touch other)\nEOF",
    ] {
        let more = with(line.clone(), json!({"tool_input": {"command": command}}));
        assert_eq!(event_of(&more).tool.as_deref(), Some("Bash"), "{command}");
    }
}
