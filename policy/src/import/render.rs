//! Writes a draft as YAML that people will go on to edit.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{
    Format,
    draft::{Draft, Rule, Scope},
};
use crate::{Decision, select::CommandSpec};

const WIDTH: usize = 100;

pub(super) fn profile(format: Format, draft: &Draft) -> String {
    let mut text = comment("", &format!("Imported from {}.", format.title()));
    text += &comment("", "Deny beats ask, and ask beats allow, whatever the rules' order.");
    text += &comment("", "An allowed command still asks before it leaves the project.");
    text.extend(draft.notes.iter().map(|note| comment("", note)));
    if !draft.warnings.is_empty() {
        text += "#\n# Not carried over exactly:\n";
        text.extend(draft.warnings.iter().map(|warning| comment("- ", &warning.to_string())));
    }
    text += &format!("default: {}\n", draft.default);
    if !draft.interactive {
        text += "interactive: false\n";
    }
    text += if draft.rules.is_empty() { "rules: []\n" } else { "rules:\n" };

    let mut names = BTreeMap::<String, u32>::new();
    let in_order = [Decision::Deny, Decision::Ask, Decision::Allow]
        .into_iter()
        .flat_map(|decision| draft.rules.iter().filter(move |rule| rule.decision == decision));
    let rules = in_order.map(|entry| {
        let name = name(entry);
        let uses = names.entry(name.clone()).and_modify(|uses| *uses += 1).or_insert(1);
        rule(&if *uses == 1 { name } else { format!("{name}-{uses}") }, entry)
    });
    text + &rules.collect::<Vec<_>>().join("\n")
}

fn name(rule: &Rule) -> String {
    let subject = match &rule.selection.scope {
        Scope::Event if rule.selection.conditions.is_empty() => "tools",
        Scope::Event => "calls",
        Scope::Commands(_) => "commands",
        Scope::Paths(_, access) => &format!("{}s", access.as_str()),
        Scope::Hosts(_) => "hosts",
    };
    rule.built_in.map_or_else(|| format!("{}-{subject}", rule.decision), |(name, _)| name.into())
}

pub(super) fn rule(name: &str, rule: &Rule) -> String {
    let scalars = |items: &[String]| items.iter().map(|item| scalar(item)).collect::<Vec<_>>();
    let mut text = rule.built_in.map(|(_, why)| format!("  # {why}\n")).unwrap_or_default();
    text += &format!("  - name: {name}\n");
    text += &list("tool", &scalars(&rule.selection.tools));
    text += &match &rule.selection.scope {
        Scope::Event => String::new(),
        Scope::Commands(specs) => list("command", &specs.iter().map(command).collect::<Vec<_>>()),
        Scope::Paths(globs, access) => {
            format!("{}    access: {}\n", list("path", &scalars(globs)), access.as_str())
        }
        Scope::Hosts(hosts) => list("host", &scalars(hosts)),
    };
    match rule.selection.conditions.as_slice() {
        [] => {}
        [only] => text += &format!("    match: {}\n", flow(only)),
        several => text += &format!("    match: {}\n", flow(&json!({"all": several}))),
    }
    text += &format!("    decision: {}\n", rule.decision);
    text.extend(rule.reason.iter().map(|reason| format!("    reason: {}\n", scalar(reason))));
    text
}

fn command(spec: &CommandSpec) -> String {
    let run = scalar(&spec.run);
    match (spec.args.is_empty(), spec.exact) {
        (true, false) => run,
        (true, true) => format!("{{run: {run}, exact: true}}"),
        (false, _) => format!("{{run: {run}, args: {}}}", flow(&json!(spec.args))),
    }
}

fn list(key: &str, items: &[String]) -> String {
    let inline = format!("    {key}: [{}]\n", items.join(", "));
    match items {
        [] => String::new(),
        [only] => format!("    {key}: {only}\n"),
        _ if inline.len() <= WIDTH => inline,
        _ => {
            items.iter().fold(format!("    {key}:\n"), |text, item| text + "      - " + item + "\n")
        }
    }
}

fn flow(value: &Value) -> String {
    match value {
        Value::String(text) => scalar(text),
        Value::Array(items) => {
            format!("[{}]", items.iter().map(flow).collect::<Vec<_>>().join(", "))
        }
        Value::Object(entries) => {
            let mut entries: Vec<_> = entries.iter().collect();
            entries.sort_by_key(|(key, _)| (*key != "key", *key));
            let entries =
                entries.iter().map(|(key, value)| format!("{}: {}", scalar(key), flow(value)));
            format!("{{{}}}", entries.collect::<Vec<_>>().join(", "))
        }
        other => other.to_string(),
    }
}

/// Plain only where no YAML reader, in a block or in brackets, could take it for anything else.
fn scalar(text: &str) -> String {
    const KEYWORDS: [&str; 9] = ["true", "false", "null", "yes", "no", "on", "off", "y", "n"];
    let is_plain = text.starts_with(|c: char| c.is_ascii_alphabetic())
        && !text.ends_with(' ')
        && text.chars().all(|c| c.is_ascii_alphanumeric() || " _-./+=@".contains(c))
        && !KEYWORDS.contains(&text.to_ascii_lowercase().as_str());
    if is_plain {
        return text.to_owned();
    }
    if text.contains(['\\', '"']) && !text.contains(is_hidden) {
        return format!("'{}'", text.replace('\'', "''"));
    }
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        '\n' => "\\n".to_owned(),
        _ if is_hidden(c) => format!("\\u{:04x}", u32::from(c)),
        _ => c.to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

/// Whether a character is unseen, ends a line for some reader, or reorders the text around it.
fn is_hidden(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
        || matches!(c, '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// `text` as it is safe in a comment or a terminal.
pub(super) fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || is_hidden(c));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

fn comment(bullet: &str, text: &str) -> String {
    let mut done = String::new();
    let mut line = format!("# {bullet}");
    let margin = line.len();
    for word in text.split(' ') {
        if line.len() > margin && line.len() + word.len() > WIDTH {
            done += line.trim_end();
            done.push('\n');
            line = format!("{:margin$}", "#");
        }
        line = line + word + " ";
    }
    done + line.trim_end() + "\n"
}
