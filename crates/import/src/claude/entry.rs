//! One entry of Claude Code's `allow`, `ask` or `deny`: `Tool` or `Tool(specifier)`.

use effects::{Access, colon_wildcard::may_go_on_with_colon, pattern::escape, select::Stance};
use serde_json::json;

use super::{EDITING_TOOLS, paths};
use crate::{
    command::{CommandPattern, Shell},
    draft::Converted,
    hostnames,
    rule::{Scope, Selection},
    wildcards::Wildcards,
};

const BASH: Shell = Shell { tool: "Bash", key: "arguments.command" };
const POWERSHELL: Shell = Shell { tool: "PowerShell", ..BASH };
const READING_TOOLS: [&str; 3] = ["Read", "Glob", "Grep"];
const AGENT_TOOLS: [&str; 2] = ["Agent", "Task"];
/// The tools whose names are worth recognising in the wrong case.
const COMMON_TOOLS: [&str; 6] = ["Bash", "Read", "Edit", "Write", "WebFetch", "WebSearch"];
/// Redirects that are no effect.
const IDLE_REDIRECTS: [&str; 3] = [" 2>&1", " 2>/dev/null", " >/dev/null"];

pub(super) fn carry(entry: &str, stance: Stance) -> Converted {
    let (name, rest) = entry.split_once('(').unwrap_or((entry, ")"));
    let (specifier, is_closed) = rest.strip_suffix(')').map_or((rest, false), |it| (it, true));
    let trimmed = name.trim();
    let tool =
        COMMON_TOOLS.into_iter().find(|it| it.eq_ignore_ascii_case(trimmed)).unwrap_or(trimmed);
    if tool.is_empty() || !tool.chars().all(|c| c.is_alphanumeric() || "_-.*:".contains(c)) {
        return Converted::left_out("it does not start with a tool's name");
    }
    let is_well_formed = is_closed && tool == name && !entry.ends_with("()");
    if !is_well_formed && stance == Stance::Allow {
        return Converted::left_out("it is not written as `Tool` or `Tool(specifier)`");
    }
    let carried = match specifier.trim() {
        "" | "*" => whole_tool(tool, stance),
        specifier if !is_closed => narrowed(tool, &completed(specifier), stance),
        specifier => narrowed(tool, specifier, stance),
    };
    if is_well_formed {
        carried
    } else {
        carried.but("it is malformed, and read as it seems meant")
    }
}

/// What the specifier of an entry that does not end in `)` could have been.
fn completed(specifier: &str) -> String {
    match specifier.rsplit_once(')') {
        Some((whole, _)) if !whole.contains('(') => whole.to_owned(),
        _ if specifier.ends_with('*') => specifier.to_owned(),
        _ => format!("{specifier}*"),
    }
}

fn whole_tool(tool: &str, stance: Stance) -> Converted {
    let server = tool.strip_prefix("mcp__");
    let names_server =
        server.is_some_and(|rest| rest.split("__").next().is_some_and(|it| !it.contains('*')));
    if stance == Stance::Allow && tool.contains('*') && !names_server {
        return Converted::left_out("an allow may have a `*` only after `mcp__server__`");
    }
    Converted::exactly(match tool {
        "Edit" => Selection::tools(EDITING_TOOLS),
        "Read" => Selection::tools(READING_TOOLS),
        "Bash" => Selection::tools(["Bash", "Monitor"]),
        _ if AGENT_TOOLS.contains(&tool) => Selection::tools(AGENT_TOOLS),
        _ if names_server && server.is_some_and(|rest| !rest.contains("__")) => {
            Selection::tools([format!("{tool}__*")])
        }
        _ => Selection::tools([tool]),
    })
}

fn narrowed(tool: &str, specifier: &str, stance: Stance) -> Converted {
    let is_allow = stance == Stance::Allow;
    match tool {
        "Bash" if is_allow => command(specifier).carry(stance, BASH),
        "Bash" => command(specifier).carry(stance, BASH).and(with_colon(specifier)),
        "PowerShell" if is_allow => Converted::left_out("PowerShell lines are not parsed"),
        "PowerShell" => {
            let regex = format!("(?i){}", command(specifier).regex());
            Converted::exactly(POWERSHELL.lines("regex", &regex))
                .but_narrower(stance, "matched on the line's text")
        }
        "Read" => paths::carry(specifier, Access::Read, &[], stance),
        "Edit" => paths::carry(specifier, Access::Write, &EDITING_TOOLS, stance),
        _ if is_allow && EDITING_TOOLS.contains(&tool) => {
            Converted::left_out("Claude Code ignores a path on this tool; it reads `Edit(path)`")
        }
        _ if is_allow && READING_TOOLS.contains(&tool) => {
            Converted::left_out("Claude Code ignores a path on this tool; it reads `Read(path)`")
        }
        _ if EDITING_TOOLS.contains(&tool) => {
            narrowed("Edit", specifier, stance).but("read as `Edit`")
        }
        _ if READING_TOOLS.contains(&tool) => {
            narrowed("Read", specifier, stance).but("read as `Read`")
        }
        "WebFetch" => fetch(specifier, stance),
        "Skill" => named(Selection::tools([tool]), "arguments.skill", specifier, stance),
        _ if AGENT_TOOLS.contains(&tool) => {
            named(Selection::tools(AGENT_TOOLS), "arguments.subagent_type", specifier, stance)
        }
        _ if is_allow => Converted::left_out("its specifier has no equivalent"),
        _ => whole_tool(tool, stance).but("applies to every use: its specifier has no equivalent"),
    }
}

fn command(specifier: &str) -> CommandPattern {
    let text = specifier.replace(r"\(", "(").replace(r"\)", ")").replace(r"\\", r"\");
    // After a space, `:*` is an argument that starts with a colon.
    let prefix = text.strip_suffix(":*").filter(|prefix| !prefix.ends_with(' '));
    let prefix = prefix.or_else(|| text.strip_suffix(" *"));
    let line = prefix.unwrap_or(&text);
    let line =
        IDLE_REDIRECTS.iter().fold(line, |line, idle| line.strip_suffix(idle).unwrap_or(line));
    CommandPattern { text: Wildcards::starred(line), more_words: prefix.is_some() }
}

/// A deny of `npm run deploy:*` may be meant for `deploy:prod` too.
fn with_colon(specifier: &str) -> Converted {
    let words = specifier.strip_suffix(":*").filter(|it| !it.ends_with([' ', '*']));
    let Some(words) = words.filter(|it| may_go_on_with_colon(it)) else {
        return Converted::default();
    };
    let pattern = CommandPattern { text: Wildcards::starred(specifier), more_words: false };
    pattern.carry(Stance::Restrict, BASH).but(format!("it also covers `{words}:` with any ending"))
}

fn fetch(specifier: &str, stance: Stance) -> Converted {
    let tool = Selection::tools(["WebFetch"]);
    match (specifier.strip_prefix("domain:"), stance) {
        (Some(host), Stance::Allow) => {
            let scope = Scope::Hosts(vec![host.trim().trim_start_matches('!').to_owned()]);
            Converted::exactly(Selection { scope, ..tool })
        }
        (Some(host), Stance::Restrict) => hostnames::restrict(host),
        (None, Stance::Allow) => Converted::left_out("it is not `domain:HOST`"),
        (None, Stance::Restrict) => hostnames::restrict(specifier).but("read as `domain:HOST`"),
    }
}

/// A skill or a subagent, by its name. A call's further arguments have a key of their own.
fn named(tools: Selection, key: &str, specifier: &str, stance: Stance) -> Converted {
    let (name, arguments) = specifier.split_once(' ').unwrap_or((specifier, "*"));
    if arguments != "*" && stance == Stance::Allow {
        return Converted::left_out("only a name can be carried over, not its arguments");
    }
    let name =
        name.strip_suffix(":*").map_or_else(|| name.to_owned(), |prefix| format!("{prefix}*"));
    let glob = Wildcards::starred(&name).spell(escape, "*");
    let converted = Converted::exactly(tools.when(json!({"key": key, "glob": glob})));
    if stance == Stance::Allow && !specifier.ends_with('*') && key.ends_with("skill") {
        return converted.loosening_if(true).but("it allows this skill with any arguments");
    }
    converted.but(format!("matched on `{key}` alone"))
}
