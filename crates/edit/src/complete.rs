//! The keys and words that fit where the caret is, also in a text that does not parse yet.

use std::ops::Range;

use policy::{
    Class,
    profile::vocabulary::{self, Word},
};

use crate::{
    Token, highlight,
    layout::{line_end, line_start},
};

/// One thing that could be typed next.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completion {
    /// The key or the word.
    pub name: &'static str,
    /// What it means.
    pub about: &'static str,
    /// The bytes that it replaces.
    pub replaces: Range<usize>,
    /// What to put there; a key brings its colon.
    pub text: String,
}

/// What could continue the word that ends at the byte `caret`.
pub fn complete(text: &str, caret: usize) -> Vec<Completion> {
    let Some(before) = text.get(..caret) else { return Vec::new() };
    let start = before.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '_').len();
    let typed = &text[start..caret];
    let opening = ["\"!", "\""].into_iter().find(|it| text[..start].ends_with(it));
    let is_quoted = opening.is_some();
    let lead = &text[line_start(text, start)..start - opening.map_or(0, str::len)];
    let after = &text[caret..line_end(text, caret)];
    if after.starts_with(|c: char| c.is_alphanumeric() || c == '_') {
        return Vec::new();
    }

    let pieces = highlight(lead);
    let last = pieces.iter().rfind(|piece| piece.0 != Token::Space);
    let path = path(&text[..line_start(text, start)], lead);
    let (words, is_key) = match last {
        Some((Token::Punctuation, ":")) if lead.ends_with(' ') || is_quoted => {
            (values(&path), false)
        }
        Some((Token::Punctuation, "[" | "," | "-")) if is_word_list(&path) => {
            (values(&path), false)
        }
        None | Some((Token::Punctuation, "-" | "{" | ",")) => (keys(&path), true),
        _ => return Vec::new(),
    };

    let closed = usize::from(is_quoted && after.starts_with('"'));
    let quote = if is_quoted { "\"" } else { "" };
    let colon = if is_key && !after[closed..].starts_with(':') { ": " } else { "" };
    let fits =
        |(name, _): &(&str, &str)| name.starts_with(typed) && (*name != typed || !colon.is_empty());
    let completion = |(name, about)| Completion {
        name,
        about,
        replaces: start..caret + closed,
        text: format!("{name}{quote}{colon}"),
    };
    words.into_iter().filter(fits).map(completion).collect()
}

/// The keys around the caret, outermost first. Only lines that are indented less can open one.
fn path<'a>(above: &'a str, lead: &'a str) -> Vec<&'a str> {
    let column = |line: &str| line.len() - line.trim_start_matches([' ', '-']).len();
    let mut lines = vec![lead];
    let mut limit = column(lead);
    for line in above.lines().rev() {
        let content = &line[column(line)..];
        if limit == 0 {
            break;
        } else if column(line) < limit && !content.is_empty() && !content.starts_with('#') {
            limit = column(line);
            lines.push(line);
        }
    }

    let mut path = Vec::new();
    for line in lines.into_iter().rev() {
        // The latest key at each depth of brackets.
        let mut open = vec![None];
        for (token, piece) in highlight(line) {
            match (token, piece) {
                (Token::Punctuation, "{" | "[") => open.push(None),
                (Token::Punctuation, "}" | "]") if open.len() > 1 => drop(open.pop()),
                (Token::Key, _) | (Token::Punctuation, ",") => {
                    open.pop();
                    open.push((token == Token::Key).then(|| piece.trim_matches(['"', '\''])));
                }
                _ => {}
            }
        }
        path.extend(open.into_iter().flatten());
    }
    path
}

type Words = Vec<(&'static str, &'static str)>;

fn keys(path: &[&str]) -> Words {
    let words: &[Word] = match path {
        [] => vocabulary::PROFILE,
        ["labels", _] => vocabulary::LABEL,
        ["tools", _] => vocabulary::TOOL_MAPPING,
        ["rules"] => vocabulary::RULE,
        ["rules", "command"] => vocabulary::COMMAND,
        ["rules", "match"] | ["rules", "match", .., "all" | "any" | "not" | "some" | "every"] => {
            vocabulary::MATCH
        }
        ["rules", "target"] => vocabulary::TARGET,
        ["rules", "during"] => vocabulary::DURING,
        ["rules", "during", "dates"] => vocabulary::DATE_RANGE,
        ["rules", "over"] => vocabulary::OVER,
        ["rules", "approvers"] => vocabulary::APPROVERS,
        ["rules", "escalate"] => vocabulary::ESCALATE,
        ["rules", "rewrite"] => vocabulary::REWRITE,
        ["rules", "rewrite", "redact"] => vocabulary::REDACT,
        ["rules", "check"] => vocabulary::CHECK,
        ["rules", "update_state"] => vocabulary::UPDATE_STATE,
        ["tests"] => vocabulary::TEST,
        ["tests", "steps"] => vocabulary::STEP,
        ["tests", "event"] | ["tests", "steps", "event"] => vocabulary::EVENT,
        ["tests", .., "event", "machine"] => vocabulary::MACHINE,
        ["tests", "expect"] | ["tests", "steps", "expect"] => vocabulary::EXPECT,
        _ => &[],
    };
    words.iter().map(|word| (word.name, word.about)).collect()
}

fn is_word_list(path: &[&str]) -> bool {
    matches!(
        path,
        ["rules", "access" | "action"]
            | ["rules", "during", "days"]
            | ["rules" | "tools" | "programs", .., "does"]
    )
}

fn values(path: &[&str]) -> Words {
    let words = match path {
        ["default"]
        | ["rules", "decision"]
        | ["rules", "check", "decisions", _]
        | ["tests", .., "expect"]
        | ["tests", .., "expect", "decision"] => "allow ask deny",
        ["rules", "check", "fallback"] => "ask deny",
        ["rules", "access"] => "read write list use delete remote",
        ["rules", "does"] | ["tools", _, "does"] | ["programs", .., "does"] => {
            return Class::ALL.iter().map(|class| (class.as_str(), class.phrase())).collect();
        }
        ["rules", "during", "days" | "from" | "to"] => "mon tue wed thu fri sat sun",
        ["ask_at"] | ["rules", "ask_at"] => "queue terminal both",
        ["member_grants"] => "session project",
        ["rules", "over", "per"] => "session day",
        ["rules", "action"] | ["tests", .., "event", "action"] => {
            "tool_call tool_result session_start request model_request model_response turn_finish"
        }
        ["labels", _, "monotonic"] => "increasing decreasing",
        ["tests", .., "answer"] => "accept decline cancel expire",
        ["rules", "rewrite", "redact"] | ["rules", "rewrite", "redact", "detector"] => {
            return policy::detect::Detector::ALL.iter().map(|kind| (kind.name(), "")).collect();
        }
        _ => "",
    };
    words.split_whitespace().map(|word| (word, "")).collect()
}
