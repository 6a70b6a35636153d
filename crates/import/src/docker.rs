//! The `permissions` of a docker-agent configuration.

use effects::select::Stance;
use policy::{
    Decision,
    yaml::{self, Node},
};
use serde_json::{Value, json};

use crate::{
    Consequence::{Harmless, Loosens},
    ImportError,
    command::{CommandPattern, Shell},
    draft::{Converted, Draft, Source, stance, without},
    invisible,
    priority::{Ranked, add_ranked},
    rule::Selection,
    wildcards::Wildcards,
};

const SHELL: Shell = Shell { tool: "shell", key: "arguments.cmd" };
const NOTES: &[&str] = &[
    "Each command of a line is judged, so `ls *` no longer allows `ls . && rm x`.",
    "An allow beats an ask in docker-agent, so `!` entries take the allows out of the asks.",
    "Allows no longer ignore letter case, and a tool's read-only hint allows nothing.",
];
/// The lists, with their precedence.
const LISTS: [(&str, Decision, i64); 3] =
    [("deny", Decision::Deny, 3), ("allow", Decision::Allow, 2), ("ask", Decision::Ask, 1)];

pub(super) fn read(text: &str) -> Result<Draft, ImportError> {
    let root = yaml::parse(text).map_err(|faults| match faults.first() {
        Some(fault) => ImportError::new(Some(fault.span.line), &fault.message),
        None => ImportError::new(None, "this is not YAML"),
    })?;
    if root.as_map().is_none() {
        return Err(ImportError::new(None, "a docker-agent configuration is a YAML mapping"));
    }
    let mut draft = Draft::new(NOTES);
    let in_settings = root.get("settings").and_then(|settings| settings.get("permissions"));
    let sections: Vec<_> = root.get("permissions").into_iter().chain(in_settings).collect();
    if sections.is_empty() {
        draft.warn(&Source::new(None, "permissions"), Harmless, "the file has no such key");
    }
    for agent in root.get("agents").and_then(Node::as_map).unwrap_or_default() {
        if let Some(own) = agent.value.entry("permissions") {
            let source =
                Source::new(Some(own.key_span.line), &format!("agents.{}.permissions", agent.key));
            draft.warn(&source, Loosens, "left out: only the file's own `permissions` is imported");
        }
    }
    let rules: Vec<_> = sections.iter().flat_map(|it| section(it, &mut draft)).collect();
    add_ranked(&mut draft, &rules, SHELL);
    draft.allow_project_reads();
    Ok(draft)
}

fn section(permissions: &Node<'_>, draft: &mut Draft) -> Vec<Ranked> {
    if permissions.as_map().is_none() && !permissions.is_null() {
        let source = Source::new(Some(permissions.span.line), "permissions");
        draft.warn(&source, Loosens, "left out: it is not a mapping");
    }
    let mut rules = Vec::new();
    for list in permissions.as_map().unwrap_or_default().iter().filter(|it| !it.value.is_null()) {
        let Some(&(_, decision, priority)) = LISTS.iter().find(|(key, ..)| *key == list.key) else {
            let source = Source::new(Some(list.key_span.line), &list.key);
            draft.warn(&source, Loosens, "left out: it is not `allow`, `ask` or `deny`");
            continue;
        };
        for item in list.value.as_list().unwrap_or(std::slice::from_ref(&list.value)) {
            let line = Some(item.span.line);
            let Some(pattern) = item.as_str().filter(|pattern| !pattern.trim().is_empty()) else {
                let source = Source::new(line, &item.to_json().to_string());
                draft.warn(
                    &source,
                    without(decision),
                    "left out: it is not a pattern; one with `: ` needs quotes",
                );
                continue;
            };
            let read_as = |decision| {
                invisible::carry([pattern], stance(decision), |read| {
                    carry(&read(pattern), decision)
                })
            };
            rules.push(Ranked {
                source: Source::new(line, pattern),
                decision,
                priority,
                reason: None,
                carried: read_as(decision),
                surely: read_as(Decision::Allow).selections,
            });
        }
    }
    rules
}

/// `tool:argument=glob:argument=glob`, where the tool's own name may have colons.
fn carry(pattern: &str, decision: Decision) -> Converted {
    let stance = stance(decision);
    let mut parts = pattern.split(':');
    let mut tool = vec![parts.next().unwrap_or_default()];
    let mut arguments: Vec<(&str, String)> = Vec::new();
    let mut is_cut = false;
    for part in parts {
        match (part.split_once('=').filter(|(key, _)| !key.is_empty()), arguments.last_mut()) {
            (Some((key, glob)), _) => arguments.push((key, glob.to_owned())),
            (None, None) => tool.push(part),
            (None, Some((_, glob))) => {
                *glob = format!("{glob}:{part}");
                is_cut = true;
            }
        }
    }
    let carried = select(&tool_globs(&tool), &arguments, decision);
    const CUT: &str = "docker-agent ignores what follows a `:` in a value";
    match stance {
        _ if !is_cut => carried,
        Stance::Allow => Converted::left_out(CUT),
        Stance::Restrict => carried.but(format!("{CUT}; here it counts")),
    }
}

fn tool_globs(parts: &[&str]) -> Vec<String> {
    let name = parts.join(":").replace('!', r"\!").replace('{', r"\{").replace('}', r"\}");
    let mut globs = vec![name.clone()];
    // The hook says `TOOLSET_TOOL`, and the gateway `mcp__server__tool`.
    if let Some(rest) = name.strip_prefix("mcp:") {
        globs.push(format!("mcp__{}", rest.replacen(':', "__", 1)));
        globs.extend((!rest.starts_with('*')).then(|| rest.replacen(':', "_", 1)));
    }
    if name != name.to_lowercase() {
        globs.push(name.to_lowercase());
    }
    globs
}

fn select(tools: &[String], arguments: &[(&str, String)], decision: Decision) -> Converted {
    let is_shell = tools.iter().any(|tool| tool == SHELL.tool);
    let line = arguments.iter().find(|(key, _)| is_shell && *key == "cmd");
    let on_text = Selection { conditions: conditions(arguments), ..Selection::tools(tools) };
    let Some((_, glob)) = line else { return Converted::exactly(on_text) };

    let text = glob.strip_suffix('*').unwrap_or(glob);
    if text.contains(['*', '?', '[', '\\']) && decision == Decision::Allow {
        return Converted::exactly(on_text).but("allowed only on a line that does nothing else");
    }
    let pattern = CommandPattern { text: Wildcards::starred(glob), more_words: false };
    let mut carried = pattern.carry(stance(decision), SHELL);
    let others: Vec<_> = arguments.iter().filter(|(key, _)| *key != "cmd").cloned().collect();
    carried.selections.iter_mut().for_each(|it| it.conditions.extend(conditions(&others)));
    // The host's `rm -rf` also denies `rm -Rf`, and its `?` and `[` have no part in the words.
    let has_arguments = text.trim_end().contains(' ');
    if text.contains(['?', '[']) || (has_arguments && decision == Decision::Deny) {
        carried.selections.push(on_text);
    }
    carried
}

fn conditions(arguments: &[(&str, String)]) -> Vec<Value> {
    let condition = |(key, glob): &(&str, String)| {
        let key = if key.contains('.') {
            json!(["arguments", key])
        } else {
            json!(format!("arguments.{key}"))
        };
        // The host compares a number or a boolean as text, and a regex would find it a maybe.
        match serde_json::from_str::<Value>(glob) {
            Ok(value @ (Value::Bool(_) | Value::Number(_))) => {
                json!({"key": key, "member": [value, glob]})
            }
            _ if glob == "*" => json!({"key": key, "exists": true}),
            _ => json!({"key": key, "regex": regex_of(glob)}),
        }
    };
    arguments.iter().map(condition).collect()
}

/// A sole, final `*` is a text prefix. Otherwise it is a glob whose wildcards stop at `/`.
fn regex_of(glob: &str) -> String {
    if let Some(prefix) = glob.strip_suffix('*').filter(|it| !it.contains(['*', '?', '[', '\\'])) {
        return format!("(?i)^{}", regex::escape(prefix));
    }
    let mut regex = "(?i)^".to_owned();
    let mut in_class = false;
    let mut characters = glob.chars();
    while let Some(c) = characters.next() {
        match c {
            '\\' => regex += &regex::escape(&characters.next().unwrap_or(c).to_string()),
            '[' | ']' if in_class == (c == ']') => {
                in_class = !in_class;
                regex.push(c);
            }
            '^' | '-' if in_class => regex.push(c),
            '*' if !in_class => regex += "[^/]*",
            '?' if !in_class => regex += "[^/]",
            _ => regex += &regex::escape(&c.to_string()),
        }
    }
    regex + "$"
}
