//! A policy file of Gemini CLI's policy engine.

mod arguments;
mod broken_rule;
mod expand;
mod rule;

use effects::pattern::invisible::is_unseen;
use toml::{Table, Value};

use crate::{
    Consequence::Loosens,
    ImportError,
    command::Shell,
    draft::{Draft, Lines, Source},
    priority::add_ranked,
    rule::Selection,
};

const SHELL: Shell = Shell { tool: "run_shell_command", key: "arguments.command" };
const NOTES: &[&str] = &[
    "These are the rules of the `default` mode. A `!` entry stands for a rule of higher priority.",
];

pub(super) fn read(text: &str) -> Result<Draft, ImportError> {
    if text.trim_start().starts_with('{') {
        let message = "this is JSON; Gemini CLI's policies are the TOML files in .gemini/policies";
        return Err(ImportError::new(None, message));
    }
    let mut draft = Draft::new(NOTES);
    let mut rules = Vec::new();
    for (line, table) in sections(text, &mut draft)? {
        for (key, value) in &table {
            match (key.as_str(), value) {
                ("rule", Value::Array(entries)) => {
                    rules.extend(entries.iter().filter_map(|it| rule::read(it, line, &mut draft)));
                }
                ("rule", entry) => rules.extend(rule::read(entry, line, &mut draft)),
                _ => draft.warn(
                    &Source::new(line, key),
                    Loosens,
                    "left out: only `[[rule]]` is imported",
                ),
            }
        }
    }
    if !add_ranked(&mut draft, &rules, SHELL) {
        draft.allow_project_reads();
        let search = Selection::tools(["google_web_search"]);
        draft.allow_as_host("web-search", "The host searches the web without asking.", search);
    }
    Ok(draft)
}

/// Each `[[table]]` of the file, parsed by itself so that a broken one costs no other.
fn sections(text: &str, draft: &mut Draft) -> Result<Vec<(Option<u32>, Table)>, ImportError> {
    let lines = Lines::new(text);
    let mut starts = vec![0];
    let mut offset = 0;
    let mut in_long_string = false;
    for line in text.split_inclusive('\n') {
        let is_header =
            line.trim_start_matches(|c: char| c.is_whitespace() || is_unseen(c)).starts_with("[[")
                && !line.split(']').next().is_some_and(|it| it.contains('.'));
        if is_header && !in_long_string && offset > 0 {
            starts.push(offset);
        }
        let quotes = line.matches("\"\"\"").count() + line.matches("'''").count();
        in_long_string ^= quotes % 2 == 1 && !line.trim_start().starts_with('#');
        offset += line.len();
    }

    let ends = starts.iter().skip(1).copied().chain([text.len()]);
    let mut tables = Vec::new();
    let mut first_fault = None;
    for (start, end) in starts.iter().copied().zip(ends) {
        let section = text.get(start..end).unwrap_or_default();
        match section.parse::<Table>() {
            Ok(table) => tables.push((lines.at(start), table)),
            Err(error) => {
                let line = lines.at(start + error.span().map_or(0, |span| span.start));
                let fault = format!("this is not TOML: {}", error.message());
                let recovered = broken_rule::restriction(section);
                let message = match recovered {
                    Some(_) => {
                        format!("{fault}; its other lines apply, and ask if a selector is lost")
                    }
                    None => format!("left out: {fault}"),
                };
                draft.warn(&Source::new(line, section), Loosens, message);
                let table = |rule: Table| Table::from_iter([("rule".to_owned(), rule.into())]);
                tables.extend(recovered.map(|rule| (lines.at(start), table(rule))));
                first_fault.get_or_insert(ImportError::new(line, fault));
            }
        }
    }
    match first_fault {
        Some(fault) if tables.iter().all(|(_, table)| table.is_empty()) => Err(fault),
        _ => Ok(tables),
    }
}
