//! One `[[rule]]` of a Gemini CLI policy.

use effects::{
    pattern::{
        escape,
        invisible::{as_it_looks, with_gaps},
    },
    select::Stance,
};
use policy::Decision;
use serde_json::json;
use toml::{Table, Value};

use super::{SHELL, arguments};
use crate::{
    Consequence,
    command::CommandPattern,
    draft::{Converted, Draft, Source, stance},
    invisible::{self, Reading},
    priority::Ranked,
    rule::{Scope, Selection},
    wildcards::Wildcards,
};

pub(super) const HIGHEST_PRIORITY: i64 = 999;
/// The keys that say which calls a rule is about, which are those that a warning quotes.
const SELECTORS: [&str; 5] =
    ["mcpName", "toolName", "commandPrefix", "commandRegex", "argsPattern"];
const OTHER_KEYS: [&str; 11] = [
    "decision",
    "priority",
    "modes",
    "interactive",
    "subagent",
    "toolAnnotations",
    "allowRedirection",
    "allow_redirection",
    "denyMessage",
    "deny_message",
    "name",
];

pub(super) fn read(entry: &Value, line: Option<u32>, draft: &mut Draft) -> Option<Ranked> {
    let quoted = SELECTORS.iter().filter_map(|key| Some(format!("{key} = {}", entry.get(key)?)));
    let quoted = quoted.collect::<Vec<_>>().join(", ");
    let source = Source::new(line, if quoted.is_empty() { "[[rule]]" } else { &quoted });
    let rule = entry.as_table().ok_or_else(|| "it is not a table".to_owned());
    let ranked = rule.and_then(|rule| rank(rule, &source));
    let allows = entry.get("decision").and_then(Value::as_str) == Some("allow");
    let consequence = if allows { Consequence::AllowsLess } else { Consequence::Loosens };
    ranked.map_err(|why| draft.warn(&source, consequence, format!("left out: {why}"))).ok()
}

fn rank(rule: &Table, source: &Source) -> Result<Ranked, String> {
    let modes = strings(rule, "modes")?;
    if !modes.is_empty() && !modes.iter().any(|mode| with_gaps(mode, "") == "default") {
        return Err(format!("it is only for the mode {}", modes.join(" or ")));
    }
    let written = strings(rule, "decision")?.concat();
    let (decision, is_spelt_right) = match with_gaps(&written, "").to_lowercase().as_str() {
        "allow" if written == "allow" => (Decision::Allow, true),
        "deny" => (Decision::Deny, written == "deny"),
        "ask_user" | "ask" => (Decision::Ask, written == "ask_user"),
        _ => return Err("its decision is not `allow`, `ask_user` or `deny`".to_owned()),
    };
    let mut carried = select(rule, stance(decision))?;
    if !is_spelt_right {
        carried = carried.but(format!("`{written}` is read as {decision}"));
    }
    let given = rule.get("priority").and_then(Value::as_integer);
    let priority = given.filter(|it| (0..=HIGHEST_PRIORITY).contains(it)).unwrap_or_else(|| {
        let strictest = if decision == Decision::Deny { HIGHEST_PRIORITY } else { 0 };
        carried.caveats.push(format!("it has no priority from 0 to 999, so it gets {strictest}"));
        strictest
    });
    let message = rule.get("denyMessage").or_else(|| rule.get("deny_message"));
    Ok(Ranked {
        source: source.clone(),
        decision,
        priority,
        reason: message.and_then(Value::as_str).map(str::to_owned),
        carried,
        surely: select(rule, Stance::Allow).unwrap_or_default().selections,
    })
}

fn select(rule: &Table, stance: Stance) -> Result<Converted, String> {
    let read_calls = |read: Reading<'_>| {
        calls(&rule.iter().map(|(key, value)| (key.clone(), reread(value, read))).collect(), stance)
    };
    read_calls(&|text| as_it_looks(text).unwrap_or_else(|| text.to_owned()))?;
    let texts = SELECTORS.iter().flat_map(|key| strings(rule, key).unwrap_or_default());
    let mut carried = invisible::carry(texts, stance, |read| {
        read_calls(read).unwrap_or_else(Converted::left_out)
    });
    // An unknown key may be a misspelt selector, which an allow cannot do without.
    let is_known = |key: &str| SELECTORS.contains(&key) || OTHER_KEYS.contains(&key);
    for key in rule.keys().filter(|key| !is_known(key) || *key == "subagent") {
        if stance == Stance::Allow && key != "description" {
            return Err(format!("`{key}` has no equivalent"));
        }
        carried = carried.but(format!("`{key}` has no equivalent, so the rule applies without it"));
    }
    if rule.get("interactive").and_then(Value::as_bool) == Some(false) {
        carried = narrow(carried, &json!({"key": "interactive", "eq": false}))
            .but_narrower(stance, "it applies only to events that say `interactive: false`");
    }
    for (hint, value) in rule.get("toolAnnotations").and_then(Value::as_table).into_iter().flatten()
    {
        let holds = json!({"key": ["context", "annotations", hint], "eq": value});
        carried = match stance {
            Stance::Allow => narrow(carried, &holds).but("only the MCP gateway sees annotations"),
            Stance::Restrict => {
                let unseen = json!({"all": [
                    {"key": "tool", "prefix": "mcp__"},
                    {"not": {"key": "context.annotations", "exists": true}},
                ]});
                narrow(carried, &json!({"any": [holds, unseen]}))
                    .but("only the MCP gateway sees annotations; elsewhere any MCP tool matches")
            }
        };
    }
    Ok(carried)
}

fn reread(value: &Value, read: Reading<'_>) -> Value {
    match value {
        Value::String(text) => read(text).into(),
        Value::Array(items) => Value::Array(items.iter().map(|it| reread(it, read)).collect()),
        other => other.clone(),
    }
}

fn narrow(mut carried: Converted, condition: &serde_json::Value) -> Converted {
    carried.selections.iter_mut().for_each(|it| it.conditions.push(condition.clone()));
    carried
}

/// What its tools and its one test of the arguments select.
fn calls(rule: &Table, stance: Stance) -> Result<Converted, String> {
    let tools = tools(rule)?;
    let mut tests = Vec::new();
    let prefixes = strings(rule, "commandPrefix")?;
    if rule.contains_key("commandPrefix") {
        let none = || Converted::left_out("`commandPrefix` is empty");
        tests.push(
            prefixes
                .iter()
                .map(|it| prefix(it, stance))
                .reduce(Converted::and)
                .unwrap_or_else(none),
        );
    }
    for regex in strings(rule, "commandRegex")? {
        tests.push(arguments::command_regex(regex, stance));
    }
    let is_about_commands = !tests.is_empty();
    for regex in strings(rule, "argsPattern")? {
        tests.push(arguments::args_pattern(regex, &tools, stance));
    }
    let redirects = ["allowRedirection", "allow_redirection"]
        .iter()
        .any(|key| rule.get(*key).and_then(Value::as_bool) == Some(true));

    if stance == Stance::Allow {
        if tests.len() > 1 {
            return Err("it tests the arguments in more than one way".to_owned());
        }
        if is_about_commands && tools != [SHELL.tool] && rule.contains_key("toolName") {
            return Err(format!("commands can be tested only on `{}`", SHELL.tool));
        }
        if tests.is_empty()
            && !rule.contains_key("toolName")
            && !rule.contains_key("mcpName")
            && !rule.contains_key("toolAnnotations")
        {
            return Err("it names no tool; for all of them write `toolName = \"*\"`".to_owned());
        }
    }
    Ok(match tests.into_iter().reduce(Converted::and) {
        Some(tested) if redirects => tested.but("a redirect still needs an allow for its file"),
        Some(tested) => tested,
        // The host asks about a redirect, which a rule on the whole tool would cover.
        None if stance == Stance::Allow && tools == [SHELL.tool] && !redirects => {
            Converted::exactly(Selection {
                scope: Scope::Commands(vec!["*".into()]),
                ..SHELL.whole()
            })
        }
        None => Converted::exactly(Selection::tools(tools)),
    })
}

fn prefix(text: &str, stance: Stance) -> Converted {
    let words = text.trim();
    let carried = CommandPattern { text: Wildcards::literal(words), more_words: true };
    let flaw = format!("Gemini CLI wants a space or the end after `{text}`, so it never matches");
    match stance {
        _ if words.is_empty() => Converted::left_out("a `commandPrefix` is empty"),
        _ if words == text => carried.carry(stance, SHELL),
        Stance::Allow => Converted::left_out(flaw),
        Stance::Restrict => carried.carry(stance, SHELL).but(format!("{flaw}; read as `{words}`")),
    }
}

/// The rule's tools, as globs on the names that Countersign gives them.
fn tools(rule: &Table) -> Result<Vec<String>, String> {
    let glob = |name: &str| Wildcards::starred(name).spell(escape, "*");
    let mut names = strings(rule, "toolName")?;
    if names.iter().any(|name| name.trim().is_empty())
        || (names.is_empty() && rule.contains_key("toolName"))
    {
        return Err("`toolName` is empty".to_owned());
    }
    if names.is_empty() {
        names.push("*");
    }
    let servers = strings(rule, "mcpName")?;
    let mut tools = Vec::new();
    for name in names {
        for server in &servers {
            let own = name.strip_prefix(&format!("mcp_{server}_")).unwrap_or(name);
            tools.push(glob(&format!("mcp__{server}__{own}")));
        }
        if servers.is_empty() {
            tools.extend(spellings(name).iter().map(|name| glob(name)));
        }
    }
    Ok(tools)
}

/// In `mcp_server_tool`, any `_` may be the one between server and tool.
fn spellings(name: &str) -> Vec<String> {
    match name.strip_prefix("mcp_") {
        Some(rest) if rest.starts_with('_') => vec![name.to_owned()],
        Some(rest) if rest.contains('_') => {
            let splits = rest.match_indices('_').filter_map(|(at, _)| rest.split_at_checked(at));
            splits.map(|(server, tool)| format!("mcp__{server}_{tool}")).collect()
        }
        Some(rest) => vec![format!("mcp__{rest}")],
        None if name.contains("__") => vec![format!("mcp__{name}")],
        None if name == "search_file_content" => vec![name.to_owned(), "grep_search".to_owned()],
        None => vec![name.to_owned()],
    }
}

/// The string or strings under `key`.
fn strings<'a>(rule: &'a Table, key: &str) -> Result<Vec<&'a str>, String> {
    let values = match rule.get(key) {
        None => &[],
        Some(Value::Array(values)) => values.as_slice(),
        Some(value) => std::slice::from_ref(value),
    };
    let strings: Option<_> = values.iter().map(Value::as_str).collect();
    strings.ok_or_else(|| format!("`{key}` is not a string or a list of strings"))
}
