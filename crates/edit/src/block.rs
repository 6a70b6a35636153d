//! Adds, removes and reorders the entries of an indented map or list.

use std::ops::Range;

use crate::{
    layout::{Collection, Item, indentation, line_end, line_start},
    plan::Slot,
    render::{self, Syntax},
    splice::Splicer,
};

/// The lines of one entry.
pub(super) struct Lines {
    /// Blank lines, and comments that stand apart. They stay where they are.
    pub(super) gap: Range<usize>,
    /// The comments directly above. They move with the entry.
    pub(super) comments: Range<usize>,
    /// From the key or dash to the end of the last line.
    pub(super) body: Range<usize>,
}

impl Splicer<'_> {
    /// The lines that `items` take up, and what replaces them. The text ends in a newline.
    pub(super) fn block_collection(
        &self,
        Collection { items, has_headings, .. }: &Collection,
        slots: &[Slot],
    ) -> (Range<usize>, String) {
        let text = self.text;
        let first = items.first().map_or(0, |item| item.start);
        let column = first - line_start(text, first);
        // As in `- name: a`, where the first entry shares its line with a dash.
        let shares_line = indentation(text, first).len() < column;
        let lines = self.lines(items, column, shares_line);
        let margin = " ".repeat(column);

        let mut is_kept = vec![false; items.len()];
        for (index, _) in slots.iter().filter_map(|slot| slot.kept) {
            is_kept[index] = true;
        }
        let spaced = lines.len() > 1 && lines[1..].iter().all(|entry| !entry.gap.is_empty());
        let mut places = lines.iter().zip(is_kept).peekable();
        let mut out = String::new();
        let mut slots = slots.iter();
        loop {
            // A comment that is left behind must not read as that of the next entry.
            let mut needs_gap = false;
            while let Some((removed, _)) = places.next_if(|(_, is_kept)| !is_kept) {
                let end = if *has_headings { removed.comments.end } else { removed.gap.end };
                let above = &text[removed.gap.start..end];
                if above.contains('#') {
                    out.push_str(above);
                    needs_gap = end > removed.gap.end;
                }
            }
            let Some(slot) = slots.next() else { break };
            let body = if let Some((index, _)) = slot.kept {
                let gap = places.next().map_or("", |(place, _)| &text[place.gap.clone()]);
                out.push_str(if needs_gap && gap.is_empty() { "\n" } else { "" });
                out.push_str(if out.is_empty() && !gap.contains('#') { "" } else { gap });
                out.push_str(&text[lines[index].comments.clone()]);
                self.rewritten(lines[index].body.clone(), &items[index], slot, Syntax::Block)
            } else {
                out.push_str(if needs_gap || (spaced && slot.key.is_none()) { "\n" } else { "" });
                new_entry(slot, items, column) + "\n"
            };
            out.push_str(&margin);
            out.push_str(&body);
        }

        let end = lines.last().map_or(first, |entry| entry.body.end);
        if shares_line {
            return (first..end, out.trim_start().to_owned());
        }
        (lines.first().map_or(first, |entry| entry.gap.start)..end, out)
    }

    pub(super) fn lines(&self, items: &[Item], column: usize, shares_line: bool) -> Vec<Lines> {
        let text = self.text;
        let next_line = |at| (line_end(text, at) + 1).min(text.len());
        let is_comment = |line| text[line + indentation(text, line).len()..].starts_with('#');
        let mut entries: Vec<Lines> = Vec::new();
        for item in items {
            let own_line = line_start(text, item.start);
            let previous_end = entries.last().map(|entry| entry.body.end);
            // What stands above the top map's first key is about the whole file.
            let is_bare = shares_line || (column == 0 && item.key.is_some());
            let floor = previous_end.unwrap_or(if is_bare { own_line } else { 0 });
            let mut top = own_line;
            while top > floor && is_comment(line_start(text, top - 1)) {
                top = line_start(text, top - 1);
            }
            let mut end = next_line(item.value.span.end);
            while end < text.len() && is_comment(end) && indentation(text, end).len() > column {
                end = next_line(end);
            }
            entries.push(Lines {
                gap: previous_end.unwrap_or(top).min(top)..top,
                comments: top..own_line,
                body: item.start..end,
            });
        }
        entries
    }
}

fn new_entry(slot: &Slot, siblings: &[Item], column: usize) -> String {
    let is_flow = |item: &Item| item.value.collection.as_ref().is_some_and(|inner| inner.flow);
    match slot.key {
        Some(key) => render::block_entry(key, slot.value, column),
        None if siblings.iter().all(is_flow) => {
            format!("- {}", render::inline(slot.value, Syntax::Block))
        }
        None => render::block_item(slot.value, column),
    }
}
