//! Telling a host's file from a profile.

use countersign_import::{Format, recognise};

#[test]
fn a_hosts_file_is_recognised_however_it_is_saved() {
    for (format, text) in [
        (Format::ClaudeCode, "// mine\n{\"permissions\": {\"defaultMode\": \"default\",}}"),
        (Format::ClaudeCode, "{\n  \"permissions\": {\"allow\": [\"Bash\""),
        (Format::Gemini, "# mine\n[[rule]]\ntoolName = 'x'\n"),
        (Format::Codex, "for tool in ['a']:\n    prefix_rule(pattern = [tool])\n"),
        (Format::DockerAgent, "agents:\n  root: {model: x}\npermissions:\n  deny: [shell]\n"),
    ] {
        for text in [text.to_owned(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
            assert_eq!(recognise(&text), Some(format), "{text}");
        }
    }
}

#[test]
fn a_profile_is_no_hosts_file_even_with_mistakes() {
    let others = [
        "",
        "default: maybe\npermissions: {}\n",
        "rules:\n  - feedback: |\n      prefix_rule(\n",
        r#"{"default": "ask", "metadata": {"permissions": "x"}"#,
    ];
    for text in policy::starters::ALL.iter().map(|starter| starter.text).chain(others) {
        assert_eq!(recognise(text), None, "{text}");
    }
}
