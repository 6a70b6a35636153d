//! Writes new values the way a person would.

use serde_json::{Map, Value};

/// The usual order of keys, wherever they occur. Others follow, by name.
const KEY_ORDER: &str = "version default include metadata name at event steps action tool arguments \
    command run flags args exact does target branch namespace account workspace database path \
    access host match key during days dates from after to zone over sum max per decision rewrite \
    check evaluator program decisions min_probability fallback reason feedback approvers group count \
    escalate ask_at member_grants ask_timeout grantable form set_labels update_state shadow labels tools programs evaluators \
    harmless_env strict_paths interactive offline on_unreachable rules tests";

/// Longer flow values go on several lines.
const WIDTH: usize = 88;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Syntax {
    Block,
    Flow,
    Json,
}

pub(super) fn rank(key: &str) -> usize {
    KEY_ORDER.split(' ').position(|known| known == key).unwrap_or(usize::MAX)
}

pub(super) fn ordered(map: &Map<String, Value>) -> Vec<(&String, &Value)> {
    let mut entries: Vec<_> = map.iter().collect();
    entries.sort_by_key(|&(key, _)| (rank(key), key));
    entries
}

/// `value` on one line.
pub(super) fn inline(value: &Value, syntax: Syntax) -> String {
    let inner = if syntax == Syntax::Json { Syntax::Json } else { Syntax::Flow };
    match value {
        Value::String(text) => string(text, syntax),
        Value::Array(items) => {
            let items: Vec<_> = items.iter().map(|item| inline(item, inner)).collect();
            format!("[{}]", items.join(", "))
        }
        Value::Object(map) => format!("{{{}}}", pairs(map, inner).join(", ")),
        _ => value.to_string(),
    }
}

pub(super) fn pair(key: &str, value: &Value, syntax: Syntax) -> String {
    format!("{}: {}", string(key, syntax), inline(value, syntax))
}

pub(super) fn pairs(map: &Map<String, Value>, syntax: Syntax) -> Vec<String> {
    ordered(map).into_iter().map(|(key, value)| pair(key, value, syntax)).collect()
}

/// A block map's entry whose key stands at `column`, without its first indentation or last newline.
pub(super) fn block_entry(key: &str, value: &Value, column: usize) -> String {
    let written = string(key, Syntax::Block);
    match nested(key, value, column) {
        Some(lines) => format!("{written}:\n{lines}"),
        None => pair(key, value, Syntax::Block),
    }
}

/// The indented lines below `key`, unless its value is better left on the key's own line.
pub(super) fn nested(key: &str, value: &Value, column: usize) -> Option<String> {
    let long = column + pair(key, value, Syntax::Block).len() > WIDTH;
    if !long && !matches!(key, "rules" | "tests" | "steps") {
        return None;
    }
    let column = column + 2;
    let lines: Vec<_> = match value {
        Value::Array(items) => items.iter().map(|item| block_item(item, column)).collect(),
        Value::Object(map) => entries(map, column),
        _ => Vec::new(),
    };
    let margin = " ".repeat(column);
    (!lines.is_empty()).then(|| format!("{margin}{}", lines.join(&format!("\n{margin}"))))
}

/// A block list's item whose dash stands at `column`.
pub(super) fn block_item(value: &Value, column: usize) -> String {
    match value {
        Value::Object(map) if !map.is_empty() => {
            format!("- {}", entries(map, column + 2).join(&format!("\n{}", " ".repeat(column + 2))))
        }
        _ => format!("- {}", inline(value, Syntax::Block)),
    }
}

pub(super) fn entries(map: &Map<String, Value>, column: usize) -> Vec<String> {
    ordered(map).into_iter().map(|(key, value)| block_entry(key, value, column)).collect()
}

fn string(text: &str, syntax: Syntax) -> String {
    if syntax != Syntax::Json && is_plain(text, syntax) { text.to_owned() } else { quoted(text) }
}

/// Errs towards quotes, also for words that only other YAML readers take for booleans.
fn is_plain(text: &str, syntax: Syntax) -> bool {
    const WORDS: [&str; 9] = ["true", "false", "null", "yes", "no", "on", "off", "y", "n"];
    let is_duration = text.strip_suffix(['s', 'm', 'h', 'd']).is_some_and(|count| {
        !count.is_empty() && count.bytes().all(|digit| digit.is_ascii_digit())
    });
    let is_safe = |c: char| {
        c.is_alphanumeric() || " _-./'()=+@;".contains(c) || (syntax == Syntax::Block && c == ',')
    };
    (is_duration || text.starts_with(|first: char| first.is_alphabetic() || first == '/'))
        && !text.ends_with([' ', '-'])
        && text.chars().all(is_safe)
        && !WORDS.iter().any(|word| text.eq_ignore_ascii_case(word))
}

/// Double quotes that YAML and JSON read alike.
pub(super) fn quoted(text: &str) -> String {
    let mut out = String::new();
    for c in Value::from(text).to_string().chars() {
        if c.is_control()
            || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
        {
            out.push_str(&format!("\\u{:04x}", u32::from(c)));
        } else {
            out.push(c);
        }
    }
    out
}
