//! Gemini CLI's regexes, which are tested against a call's arguments as JSON text.

use effects::select::{Stance, ToolSelector};
use regex_syntax::hir::HirKind;
use serde_json::json;

use super::{
    SHELL,
    expand::{Token, expand, without_look_around},
};
use crate::{
    command::{COMMAND_START, CommandPattern},
    draft::Converted,
    rule::Selection,
    wildcards::Wildcards,
};

/// The text arguments of the host's own tools.
const TEXT_ARGUMENTS: [(&str, &[&str]); 9] = [
    ("read_file", &["file_path"]),
    ("write_file", &["file_path", "content"]),
    ("replace", &["file_path", "old_string", "new_string", "instruction"]),
    ("glob", &["pattern", "dir_path"]),
    ("grep_search", &["pattern", "dir_path", "include_pattern"]),
    ("list_directory", &["dir_path"]),
    ("web_fetch", &["prompt"]),
    ("google_web_search", &["query"]),
    ("run_shell_command", &["command", "dir_path"]),
];

/// A regex that begins at the start of the command.
pub(super) fn command_regex(regex: &str, stance: Stance) -> Converted {
    readable(regex, stance, |regex| {
        let branches = regex_syntax::parse(regex).ok().as_ref().and_then(expand);
        let is_spelt_out =
            |all: &Vec<Vec<Token>>| !all.iter().flatten().any(|it| *it == Token::Other);
        let on_text = |start: &str| {
            let regex = format!("{start}(?:{})", on_value(regex));
            Converted::exactly(SHELL.lines("regex", &regex))
                .but_narrower(stance, "matched on the line's text")
        };
        let spelt = |all: Vec<Vec<Token>>| {
            all.iter()
                .map(|branch| command(branch, stance))
                .fold(Converted::default(), Converted::and)
        };
        match (stance, branches) {
            (Stance::Allow, Some(all)) => spelt(all),
            (Stance::Allow, None) => Converted::left_out("it has too many alternatives to list"),
            // Nothing ties the later alternatives of `a|b` to the command's start.
            (Stance::Restrict, branches) if has_loose_alternatives(regex) => {
                spelt(branches.filter(is_spelt_out).unwrap_or_default()).and(on_text(""))
            }
            (Stance::Restrict, Some(all)) if is_spelt_out(&all) => spelt(all),
            (Stance::Restrict, _) => on_text(COMMAND_START),
        }
    })
}

/// One branch of a command's regex.
fn command(mut tokens: &[Token], stance: Stance) -> Converted {
    const QUOTE: Token = Token::Char('"');
    let mut flaw = None;
    if let [Token::Start, rest @ ..] = tokens {
        (tokens, flaw) = (rest, Some("a leading `^` never matches in Gemini CLI"));
    }
    if let [Token::Boundary, rest @ ..] = tokens {
        tokens = rest;
    }
    let (tokens, is_text_prefix, more_words) = match tokens {
        [rest @ .., QUOTE] | [rest @ .., QUOTE, Token::Anything] => (rest, false, false),
        [rest @ .., Token::Anything, Token::End] => (rest, true, false),
        [rest @ .., Token::End] => {
            flaw = flaw.or(Some("`$` is the end of the JSON in Gemini CLI, not of the command"));
            (rest, false, false)
        }
        [rest @ .., Token::Boundary] | [rest @ .., Token::Boundary, Token::Anything] => {
            (rest, stance == Stance::Restrict, true)
        }
        _ => (tokens, true, false),
    };
    if let (Some(flaw), Stance::Allow) = (flaw, stance) {
        return Converted::left_out(flaw);
    }
    let mut symbols = Vec::new();
    for token in tokens {
        match token {
            Token::Char(c) => symbols.push(Some(*c)),
            Token::Anything => symbols.push(None),
            _ if stance == Stance::Allow => {
                return Converted::left_out(
                    "an alternative cannot be written as a command's words",
                );
            }
            Token::Other => symbols.push(None),
            Token::Start | Token::End | Token::Boundary => {}
        }
    }
    symbols.extend(is_text_prefix.then_some(None));
    let text = Wildcards::from_symbols(symbols);
    let carried = CommandPattern { text, more_words }.carry(stance, SHELL);
    flaw.into_iter().fold(carried, |it, flaw| it.but(format!("{flaw}; read as it seems meant")))
}

pub(super) fn args_pattern(regex: &str, tools: &[String], stance: Stance) -> Converted {
    let keyed = split_key(regex).filter(|(_, rest)| !has_loose_alternatives(rest));
    let is_shell = tools == [SHELL.tool];
    match keyed {
        Some(("command", rest)) if is_shell || tools == ["*"] => command_regex(rest, stance),
        _ if is_shell && stance == Stance::Allow => {
            Converted::left_out("an allow cannot test a shell call's text; use `commandPrefix`")
        }
        Some((key, rest)) => readable(rest, stance, |rest| {
            let regex = format!("(?s)^(?:{})", on_value(rest));
            if spans_keys(rest) {
                return Converted::unreadable(
                    Selection::tools(tools),
                    stance,
                    "it spans arguments",
                );
            }
            let condition = json!({"key": ["arguments", key], "regex": regex});
            Converted::exactly(Selection::tools(tools).when(condition))
                .but(format!("matched on the text of the argument `{key}`"))
        }),
        None if stance == Stance::Allow || spans_keys(regex) => {
            Converted::unreadable(Selection::tools(tools), stance, "it is not about one argument")
        }
        None => readable(regex, stance, |regex| in_any_argument(&on_value(regex), tools)),
    }
}

/// Restricts the calls that have `regex` in some argument; all calls, where those are unknown.
fn in_any_argument(regex: &str, tools: &[String]) -> Converted {
    let selector = ToolSelector::new(tools).ok();
    let mut carried = Converted::default();
    for (tool, keys) in TEXT_ARGUMENTS {
        if selector.as_ref().is_some_and(|selector| selector.matches(Some(tool))) {
            let tests =
                keys.iter().map(|key| json!({"key": format!("arguments.{key}"), "regex": regex}));
            let any = json!({"any": tests.collect::<Vec<_>>()});
            carried = carried.and(Converted::exactly(Selection::tools([tool]).when(any)));
            carried =
                carried.but_narrower(Stance::Restrict, "matched on each text argument by itself");
        }
    }
    let is_known = |tool: &str| TEXT_ARGUMENTS.iter().any(|(known, _)| *known == tool);
    let others = tools.iter().filter(|tool| !is_known(tool));
    let others: Vec<_> = others.map(|tool| if tool == "*" { "mcp__*" } else { tool }).collect();
    if others.is_empty() {
        return carried;
    }
    let why = format!("the arguments of `{}` are unknown", others.join("`, `"));
    carried.and(Converted::unreadable(Selection::tools(others), Stance::Restrict, &why))
}

/// Carries a JavaScript regex over as one that Rust reads. A restriction may be widened for that.
fn readable(regex: &str, stance: Stance, carry: impl Fn(&str) -> Converted) -> Converted {
    let parses = |regex: &str| regex_syntax::parse(regex).is_ok();
    if parses(regex) {
        return carry(regex);
    }
    let wider = without_look_around(regex);
    let start: String =
        regex.chars().take_while(|c| c.is_alphanumeric() || " -_/".contains(*c)).collect();
    match stance {
        Stance::Restrict if parses(&wider) => {
            carry(&wider).but("it applies without its look-around")
        }
        Stance::Restrict if !start.trim().is_empty() => {
            carry(&start).but(format!("the regex is invalid, so only `{start}` is matched"))
        }
        _ => Converted::left_out("the regex is invalid, or uses look-around"),
    }
}

/// `"key":"rest`, as its key and the rest.
fn split_key(regex: &str) -> Option<(&str, &str)> {
    fn quote(text: &str) -> Option<&str> {
        text.strip_prefix('"').or_else(|| text.strip_prefix("\\\""))
    }
    let unanchored = regex.strip_prefix(".*").unwrap_or(regex);
    let (key, rest) = quote(unanchored).unwrap_or(unanchored).split_once('"')?;
    let key = key.trim_end_matches('\\');
    let rest = rest.trim_start_matches(r"\s*").strip_prefix(':')?.trim_start_matches(r"\s*");
    let is_name = !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || "_-".contains(c));
    Some((key, quote(rest)?)).filter(|_| is_name)
}

fn spans_keys(regex: &str) -> bool {
    regex.contains("\":") || regex.contains("\",")
}

/// A regex on JSON text as one on the value itself, whose closing quote is its end.
fn on_value(regex: &str) -> String {
    let open = regex.strip_suffix(".*").filter(|it| it.ends_with('"')).unwrap_or(regex);
    match open.strip_suffix('"') {
        Some(body) => format!("{}$", body.strip_suffix('\\').unwrap_or(body)),
        None => regex.to_owned(),
    }
}

/// Whether the regex has a `|` outside any group.
fn has_loose_alternatives(regex: &str) -> bool {
    let appended = regex_syntax::parse(&format!("\0{regex}"));
    appended.is_ok_and(|hir| matches!(hir.kind(), HirKind::Alternation(_)))
}
