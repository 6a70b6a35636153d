//! Codex's `.rules` files.

mod starlark;
mod tokens;
mod uncertain_allows;
mod unreadable;

use effects::{program_name::base_name, quoting::quoted_line, select::Stance};
use policy::Decision;

use self::{
    starlark::{RuleCall, Value},
    uncertain_allows::UncertainAllows,
};
use crate::{
    Consequence, ImportError,
    command::{CommandPattern, Shell},
    draft::{Converted, Draft, Source, stance},
    hostnames, invisible,
    wildcards::Wildcards,
};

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
    let tokens = tokens::tokenize(text);
    let statements = starlark::run(&tokens);
    if let Some(Err(fault)) = statements.first()
        && statements.iter().all(Result::is_err)
    {
        let message = format!("this is not a file of `prefix_rule(...)` calls: {}", fault.message);
        return Err(ImportError::new(Some(fault.line), message));
    }
    let lines: Vec<&str> = text.lines().collect();
    let written = |line: u32| lines.get(line as usize - 1).copied().unwrap_or_default();
    let mut entries = Vec::new();
    for statement in &statements {
        let (line, subject, rule) = match statement {
            Ok(call) => {
                let subject = call.argument("pattern", 0).or_else(|| call.argument("host", 0));
                (call.line, subject, rule(call))
            }
            Err(fault) => (fault.line, None, Err(fault.message.clone())),
        };
        let quote = subject.map_or_else(|| written(line).into(), Value::to_string);
        entries.push((line, Source::new(Some(line), &quote), rule));
    }

    let rules = entries.iter().filter_map(|(.., rule)| rule.as_ref().ok());
    let allows = rules.filter(|rule| rule.decision == Decision::Allow);
    let allowed = allows.flat_map(|rule| &rule.commands).map(|words| program(words)).collect();
    let mut uncertain = UncertainAllows::new(&tokens, allowed);
    for (line, _, rule) in &mut entries {
        if let Err(why) = rule {
            why.extend(uncertain.add_statement(*line));
        }
    }

    let mut draft = Draft::new(NOTES);
    draft.allow_project_reads();
    for ((_, source, rule), statement) in entries.into_iter().zip(&statements) {
        match rule {
            Ok(rule) => rule.add(&source, &uncertain, &mut draft),
            Err(why) => {
                let decision = statement.as_ref().ok().and_then(|it| it.argument("decision", 2));
                let allows = decision.and_then(Value::as_text) == Some("allow");
                let consequence =
                    if allows { Consequence::AllowsLess } else { Consequence::Loosens };
                draft.warn(&source, consequence, format!("left out: {why}"));
            }
        }
    }
    Ok(draft)
}

/// A call that could be read.
struct Rule<'a> {
    decision: Decision,
    reason: Option<&'a str>,
    commands: Vec<Vec<&'a str>>,
    /// All but its commands, whose reading depends on the rest of the file.
    carried: Converted,
}

impl Rule<'_> {
    fn add(self, source: &Source, uncertain: &UncertainAllows<'_>, draft: &mut Draft) {
        let (mut kept, mut asked) = (self.carried, Converted::default());
        for words in &self.commands {
            if self.decision == Decision::Allow && uncertain.contains(program(words)) {
                asked = asked.and(command(words, Stance::Restrict));
            } else {
                kept = kept.and(command(words, stance(self.decision)));
            }
        }
        draft.add(source, self.decision, self.reason, kept);
        draft.add(source, Decision::Ask, None, asked);
    }
}

fn rule(call: &RuleCall) -> Result<Rule<'_>, String> {
    let mut rule = match call.function.as_str() {
        "prefix_rule" => prefix_rule,
        "network_rule" => network_rule,
        other => return Err(format!("`{other}` has no equivalent")),
    }(call);
    for (name, why) in &call.unread {
        if ["pattern", "decision", "host"].contains(&name.as_str()) {
            return Err(why.clone());
        }
        if let Ok(Rule { carried, .. }) = &mut rule {
            carried.caveats.push(format!("it applies without its `{name}`: {why}"));
        }
    }
    Ok(Rule { reason: call.argument("justification", 4).and_then(Value::as_text), ..rule? })
}

fn decision(value: Option<&Value>) -> Result<Decision, String> {
    match value.map(Value::as_text) {
        None | Some(Some("allow")) => Ok(Decision::Allow),
        Some(Some("prompt" | "ask")) => Ok(Decision::Ask),
        Some(Some("forbidden" | "deny")) => Ok(Decision::Deny),
        _ => Err("its decision is not `allow`, `prompt` or `forbidden`".to_owned()),
    }
}

fn prefix_rule(call: &RuleCall) -> Result<Rule<'_>, String> {
    let decision = decision(call.argument("decision", 1))?;
    let mut carried = Converted::default();
    for name in call.names().filter(|name| !PARAMETERS.contains(name)) {
        // It may be a misspelt `decision`, and then the rule is no allow.
        if decision == Decision::Allow {
            return Err(format!("`prefix_rule` has no `{name}`"));
        }
        carried = carried.but(format!("`prefix_rule` has no `{name}`"));
    }
    Ok(Rule { decision, reason: None, commands: commands(call.argument("pattern", 0))?, carried })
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

/// The hook is given the script, without the shell that Codex runs it in.
fn script<'a>(words: &[&'a str]) -> Option<&'a str> {
    match words {
        [shell, "-c" | "-lc", script] if ["sh", "bash", "zsh"].contains(&base_name(shell)) => {
            Some(script)
        }
        _ => None,
    }
}

fn program<'a>(words: &[&'a str]) -> &'a str {
    let first = script(words).map_or(words.first().copied(), |it| it.split_whitespace().next());
    base_name(first.unwrap_or_default())
}

fn command(words: &[&str], stance: Stance) -> Converted {
    invisible::carry(words.iter().copied(), stance, |read| {
        let words: Vec<_> = words.iter().map(|word| read(word)).collect();
        plain_command(&words.iter().map(String::as_str).collect::<Vec<_>>(), stance)
    })
}

fn plain_command(words: &[&str], stance: Stance) -> Converted {
    let (line, more_words) =
        script(words).map_or_else(|| (quoted_line(words), true), |it| (it.to_owned(), false));
    let carried =
        CommandPattern { text: Wildcards::literal(&line), more_words }.carry(stance, SHELL);
    if more_words { carried } else { carried.but("the rule is on the script, in any shell") }
}

fn network_rule(call: &RuleCall) -> Result<Rule<'_>, String> {
    let decision = decision(call.argument("decision", 2))?;
    if decision == Decision::Allow {
        return Err("it opens Codex's sandbox to a host, which a profile does not do".to_owned());
    }
    let host = call.argument("host", 0).and_then(Value::as_text).ok_or("it names no host")?;
    let carried =
        invisible::carry([host], Stance::Restrict, |read| hostnames::restrict(&read(host)))
            .but_narrower(
                Stance::Restrict,
                "it applies to the hosts that a call names, on any protocol",
            );
    Ok(Rule { decision, reason: None, commands: Vec::new(), carried })
}
