//! Codex's `.rules` files.

mod starlark;
mod tokens;

use self::starlark::{Call, Value};
use super::{
    ImportError,
    command::{CommandPattern, Shell},
    draft::{Carried, Draft, Scope, Selection, Source, stance},
    wildcards::Wildcards,
};
use crate::{Decision, analysis::quoted_line, select::Stance};

const SHELL: Shell = Shell { tool: "Bash", key: "arguments.command" };
const NOTES: &[&str] = &[
    "In Codex an allow means \"outside the sandbox\", and the sandbox decides the rest. Here the rest \
     asks, edits included.",
    "The examples in `match` and `not_match` are about one rule each, so they are not made tests.",
];
/// How many commands one pattern may stand for.
const MOST_COMMANDS: usize = 1000;
const PARAMETERS: [&str; 5] = ["pattern", "decision", "match", "not_match", "justification"];

pub(super) fn read(text: &str) -> Result<Draft, ImportError> {
    let statements = starlark::run(text);
    if let Some(Err(fault)) = statements.first()
        && statements.iter().all(Result::is_err)
    {
        let message = format!("this is not a file of `prefix_rule(...)` calls: {}", fault.message);
        return Err(ImportError::new(Some(fault.line), message));
    }
    let lines: Vec<&str> = text.lines().collect();
    let written = |line: u32| lines.get(line as usize - 1).copied().unwrap_or_default();
    let mut draft = Draft::new(NOTES);
    draft.allow_project_reads();
    for statement in statements {
        let (source, added) = match statement {
            Ok(call) => {
                let subject = call.argument("pattern", 0).or_else(|| call.argument("host", 0));
                let quote = subject.map_or_else(|| written(call.line).into(), Value::to_string);
                let source = Source::new(Some(call.line), &quote);
                let added = add(&call, &source, &mut draft);
                (source, added)
            }
            Err(fault) => (Source::new(Some(fault.line), written(fault.line)), Err(fault.message)),
        };
        if let Err(why) = added {
            draft.warn(&source, format!("left out: {why}"));
        }
    }
    Ok(draft)
}

fn add(call: &Call, source: &Source, draft: &mut Draft) -> Result<(), String> {
    let (decision, carried) = match call.function.as_str() {
        "prefix_rule" => prefix_rule(call)?,
        "network_rule" => network_rule(call)?,
        other => return Err(format!("`{other}` has no equivalent")),
    };
    let reason = call.argument("justification", 4).and_then(Value::as_text);
    draft.add(source, decision, reason, carried);
    Ok(())
}

fn decision(value: Option<&Value>) -> Result<Decision, String> {
    match value.map(Value::as_text) {
        None | Some(Some("allow")) => Ok(Decision::Allow),
        Some(Some("prompt" | "ask")) => Ok(Decision::Ask),
        Some(Some("forbidden" | "deny")) => Ok(Decision::Deny),
        _ => Err("its decision is not `allow`, `prompt` or `forbidden`".to_owned()),
    }
}

fn prefix_rule(call: &Call) -> Result<(Decision, Carried), String> {
    let decision = decision(call.argument("decision", 1))?;
    let mut carried = Carried::default();
    for name in call.names().filter(|name| !PARAMETERS.contains(name)) {
        // It may be a misspelt `decision`, and then the rule is no allow.
        if decision == Decision::Allow {
            return Err(format!("`prefix_rule` has no `{name}`"));
        }
        carried = carried.but(format!("`prefix_rule` has no `{name}`"));
    }
    for words in commands(call.argument("pattern", 0))? {
        carried = carried.and(command(&words, stance(decision)));
    }
    Ok((decision, carried))
}

/// Every choice of one alternative for each word.
fn commands(pattern: Option<&Value>) -> Result<Vec<Vec<&str>>, String> {
    let malformed = || "its pattern is not a list of words and lists of words".to_owned();
    let Some(Value::List(words)) = pattern.filter(|it| !it.items().is_empty()) else {
        return Err(malformed());
    };
    words.iter().try_fold(vec![Vec::new()], |heads, word| {
        let choices: Option<Vec<&str>> = word.items().iter().map(Value::as_text).collect();
        let choices = choices.filter(|choices| !choices.is_empty()).ok_or_else(malformed)?;
        if heads.len() * choices.len() > MOST_COMMANDS {
            return Err(format!("it stands for over {MOST_COMMANDS} commands; split it"));
        }
        let longer = heads.iter().flat_map(|head: &Vec<&str>| {
            choices.iter().map(move |choice| [head.as_slice(), &[*choice]].concat())
        });
        Ok(longer.collect())
    })
}

fn command(words: &[&str], stance: Stance) -> Carried {
    let is_shell = |program: &str| {
        ["sh", "bash", "zsh"].contains(&program.rsplit('/').next().unwrap_or(program))
    };
    let (line, more_words) = match words {
        // The hook is given the script, without the shell that Codex runs it in.
        [shell, "-c" | "-lc", script] if is_shell(shell) => ((*script).to_owned(), false),
        _ => (quoted_line(words), true),
    };
    let carried =
        CommandPattern { text: Wildcards::literal(&line), more_words }.carry(stance, SHELL);
    if more_words { carried } else { carried.but("the rule is on the script, in any shell") }
}

fn network_rule(call: &Call) -> Result<(Decision, Carried), String> {
    let decision = decision(call.argument("decision", 2))?;
    if decision == Decision::Allow {
        return Err("it opens Codex's sandbox to a host, which a profile does not do".to_owned());
    }
    let host = call.argument("host", 0).and_then(Value::as_text).ok_or("it names no host")?;
    let carried = Carried::exactly(Selection::of(Scope::Hosts(vec![host.to_owned()])));
    Ok((decision, carried.but("it applies to the hosts that a call names, on any protocol")))
}
