//! Where each key, dash and value stands in the text.

use std::ops::Range;

use policy::yaml::{self, Kind, Style};

/// A value's place. An alias is a leaf here, since only its own letters can be edited.
pub(super) struct Node {
    pub(super) span: Range<usize>,
    pub(super) collection: Option<Collection>,
}

pub(super) struct Collection {
    pub(super) flow: bool,
    /// Whether a comment above an item may head several, as among rules, and so outlives it.
    pub(super) has_headings: bool,
    pub(super) items: Vec<Item>,
}

/// An entry of a map or a list.
pub(super) struct Item {
    pub(super) key: Option<String>,
    /// Where its key or dash begins.
    pub(super) start: usize,
    /// Just past its colon or dash.
    pub(super) intro: usize,
    pub(super) value: Node,
}

/// The layout of `node`, a value in `text`.
pub(super) fn read(text: &str, node: &yaml::Node) -> Node {
    let span = node.span.range();
    let flow = node.style == Style::Flow;
    // `[a: b]` holds a map without brackets, which can only be replaced whole.
    let is_open =
        node.style == Style::Block || (flow && text[span.clone()].starts_with(['[', '{']));
    let mut items: Vec<Item> = Vec::new();
    let after = |items: &[Item]| items.last().map_or(span.start, |item| item.value.span.end);
    match &node.kind {
        Kind::Map(entries) if is_open => {
            for entry in entries {
                let key = entry.key_span.range();
                // What `<<` merges in is written elsewhere.
                if key.start >= after(&items) {
                    let colon = skip_blank(text, key.end);
                    let intro = if text[colon..].starts_with(':') { colon + 1 } else { key.end };
                    items.push(item(text, Some(&entry.key), key.start..intro, &entry.value));
                }
            }
        }
        Kind::List(values) if is_open => {
            for value in values {
                let start =
                    if flow { value.span.range().start } else { skip_blank(text, after(&items)) };
                items.push(item(text, None, start..start + usize::from(!flow), value));
            }
        }
        _ => return Node { span, collection: None },
    }
    // A `<<` may be the last line, and is no item.
    let merges = node.as_map().is_some_and(|entries| entries.len() > items.len());
    let end = if flow || merges { span.end } else { after(&items) };
    Node {
        span: span.start..end,
        collection: Some(Collection { flow, has_headings: false, items }),
    }
}

fn item(text: &str, key: Option<&str>, head: Range<usize>, value: &yaml::Node) -> Item {
    let mut value = read(text, value);
    if let Some(collection) = &mut value.collection {
        collection.has_headings = matches!(key, Some("rules" | "tests"));
    }
    let written = text[value.span.clone()].trim_end().len();
    let start = if written == 0 { head.end } else { value.span.start };
    value.span = start..start + written;
    Item { key: key.map(str::to_owned), start: head.start, intro: head.end, value }
}

fn skip_blank(text: &str, at: usize) -> usize {
    let mut rest = &text[at..];
    loop {
        rest = rest.trim_start_matches([' ', '\t', '\n']);
        if !rest.starts_with('#') {
            return text.len() - rest.len();
        }
        rest = rest.find('\n').map_or("", |end| &rest[end..]);
    }
}

pub(super) fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |newline| newline + 1)
}

/// The offset of the line's `\n`, or the end of the text.
pub(super) fn line_end(text: &str, at: usize) -> usize {
    text[at..].find('\n').map_or(text.len(), |newline| at + newline)
}

/// The spaces and tabs that begin the line around `at`.
pub(super) fn indentation(text: &str, at: usize) -> &str {
    let line = &text[line_start(text, at)..];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}
