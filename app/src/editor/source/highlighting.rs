//! The lines in view, as HTML: one string is much quicker to render than hundreds of views.

use edit::{Token, highlight};
use policy::Diagnostic;

use crate::ui::quotes;

/// Longer lines, such as minified JSON, get no colours.
const LONGEST_COLOURED: usize = 2000;
/// A longer fix is only in the list of errors.
const LONGEST_FIX: usize = 50;

/// `count` lines from line `first`, counted from 0.
pub(super) fn html(text: &str, first: u32, count: u32, mistakes: &[Diagnostic]) -> String {
    let mut out = String::new();
    for (number, line) in (1..).zip(text.split('\n')).skip(first as usize).take(count as usize) {
        let here: Vec<_> = mistakes.iter().filter(|mistake| mistake.span.line == number).collect();
        let class = if here.is_empty() { "line" } else { "line wrong" };
        out += &format!("<div class=\"{class}\"><span class=\"number\">{number}</span><code>");
        if line.len() > LONGEST_COLOURED {
            push_span(&mut out, "", line);
        } else {
            push_pieces(&mut out, line, &here);
        }
        if let Some(mistake) = here.first() {
            let fix = mistake.help.as_ref().filter(|help| help.len() <= LONGEST_FIX);
            out += "<span class=\"message\">";
            for (text, is_quote) in quotes(fix.unwrap_or(&mistake.message)) {
                push_span(&mut out, if is_quote { "mono" } else { "" }, text);
            }
            out += "</span>";
        }
        out += "</code></div>";
    }
    out
}

fn push_pieces(out: &mut String, line: &str, mistakes: &[&Diagnostic]) {
    let bytes = |mistake: &&Diagnostic| {
        let column = line.char_indices().nth(mistake.span.column.saturating_sub(1) as usize);
        let start = column.map_or(line.len(), |(at, _)| at);
        start..start + mistake.span.range().len().max(1)
    };
    let mut at = 0;
    for (token, piece) in highlight(line) {
        let is_wrong =
            mistakes.iter().map(bytes).any(|it| it.start < at + piece.len() && at < it.end);
        let class = match token {
            _ if is_wrong => "underlined",
            Token::Key => "key",
            Token::Literal => "literal",
            Token::Decision(decision) => decision.as_str(),
            Token::Punctuation => "punctuation",
            Token::Comment => "comment",
            _ => "",
        };
        push_span(out, class, piece);
        at += piece.len();
    }
}

fn push_span(out: &mut String, class: &'static str, text: &str) {
    let text = text.replace('&', "&amp;").replace('<', "&lt;");
    *out += &if class.is_empty() { text } else { format!("<span class=\"{class}\">{text}</span>") };
}
