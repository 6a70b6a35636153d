//! Adds, removes and reorders the entries between brackets, in flow YAML and in JSON.

use serde_json::Value;

use crate::{
    layout::{Collection, Item, Node, indentation},
    plan::Slot,
    render,
    splice::Splicer,
};

/// What stands between two entries, or between an entry and a bracket, less the comma.
#[derive(Default)]
struct Gap {
    /// A comment that ends the line before.
    comment: String,
    /// The line breaks, comment lines and spaces before what follows.
    lead: String,
    has_comma: bool,
}

impl Gap {
    fn read(text: &str) -> Self {
        let mut gap = Self::default();
        let mut rest = String::new();
        for line in text.split_inclusive('\n') {
            let (blank, comment) = line.split_at(line.find('#').unwrap_or(line.len()));
            gap.has_comma |= blank.contains(',');
            rest += &(blank.replace(',', "") + comment);
        }
        let (comment, lead) = rest.split_at(rest.find('\n').unwrap_or(0));
        Self { comment: comment.trim_end().to_owned(), lead: lead.to_owned(), ..gap }
    }

    /// The lead's comment lines, and the spacing after them.
    fn split_lead(&self) -> (&str, &str) {
        self.lead.split_at(self.lead.rfind('\n').unwrap_or(0))
    }

    /// The comment lines that stay once the entry below is gone, with a blank line after them.
    fn left_behind(&self, has_headings: bool) -> String {
        let comments = self.split_lead().0;
        let mut apart = comments;
        while let Some((above, _)) = apart.rsplit_once('\n').filter(|(_, last)| last.contains('#'))
        {
            apart = above;
        }
        if has_headings && apart != comments { format!("{comments}\n") } else { apart.to_owned() }
    }
}

impl Splicer<'_> {
    /// The new text of `node`, brackets included.
    pub(super) fn flow_collection(
        &self,
        node: &Node,
        collection: &Collection,
        slots: &[Slot],
    ) -> String {
        let items = collection.items.as_slice();
        let text = self.text;
        let inside = node.span.start + 1..node.span.end - 1;
        let ends = [inside.start].into_iter().chain(items.iter().map(|item| item.value.span.end));
        let starts = items.iter().map(|item| item.start).chain([inside.end]);
        let gaps: Vec<_> = ends.zip(starts).map(|(from, to)| Gap::read(&text[from..to])).collect();
        let (first, last) = (&gaps[0], &gaps[items.len()]);

        let margin = indentation(text, node.span.start);
        let opens_up = items.is_empty()
            && text.trim().contains('\n')
            && slots.iter().any(|slot| slot.value.is_object());
        let usual = match items.len() {
            0 if opens_up => format!("\n{margin}  "),
            0 | 1 if !first.lead.contains('\n') => " ".to_owned(),
            count => gaps[count.saturating_sub(1)].split_lead().1.to_owned(),
        };

        let mut out = format!("{}{}", &text[node.span.start..inside.start], first.comment);
        let mut in_comment = !first.comment.is_empty();
        let mut is_kept = vec![false; items.len()];
        for (index, _) in slots.iter().filter_map(|slot| slot.kept) {
            is_kept[index] = true;
        }
        let mut places = gaps.iter().zip(is_kept).peekable();
        for at in 0..=slots.len() {
            let mut line_break = None;
            while let Some((removed, _)) = places.next_if(|(_, is_kept)| !is_kept) {
                let (comments, spacing) =
                    (removed.left_behind(collection.has_headings), removed.split_lead().1);
                if comments.contains('#') {
                    out.push_str(&comments);
                    in_comment = true;
                }
                line_break = line_break.or(spacing.starts_with('\n').then_some(spacing));
            }
            let Some(slot) = slots.get(at) else { break };

            let index = slot.kept.map(|(index, _)| index);
            let place = index.and_then(|_| places.next()).map(|(gap, _)| gap);
            let spacing = match place {
                _ if at == 0 && !opens_up => first.split_lead().1,
                Some(gap) if !std::ptr::eq(gap, first) => line_break.unwrap_or(gap.split_lead().1),
                _ => &usual,
            };
            let comments = index.map_or("", |index| gaps[index].split_lead().0);
            out.push_str(comments);
            if (in_comment || comments.contains('#')) && !spacing.starts_with('\n') {
                out.push_str(&format!("\n{margin} "));
            }
            out.push_str(spacing);
            out.push_str(&match index.map(|index| &items[index]) {
                Some(item) => {
                    self.rewritten(item.start..item.value.span.end, item, slot, self.flow)
                }
                None => self.new_flow_entry(slot, items, spacing),
            });
            if at + 1 < slots.len() || last.has_comma {
                out.push(',');
            }
            let comment = index.map_or("", |index| &gaps[index + 1].comment);
            out.push_str(comment);
            in_comment = !comment.is_empty();
        }

        if (in_comment || opens_up) && !last.lead.starts_with('\n') {
            out.push_str(&format!("\n{margin}{}", if in_comment { " " } else { "" }));
        } else if out.len() > 1 || last.lead.contains('#') {
            out.push_str(&last.lead);
        }
        out + &text[inside.end..node.span.end]
    }

    /// A map gets a line for each key where its neighbour has that.
    fn new_flow_entry(&self, slot: &Slot, siblings: &[Item], spacing: &str) -> String {
        if let Some(key) = slot.key {
            return render::pair(key, slot.value, self.flow);
        }
        let inner_margin = siblings.last().and_then(|sibling| {
            let first_key = sibling.value.collection.as_ref()?.items.first()?.start;
            let is_below = self.text[sibling.start..first_key].contains('\n');
            is_below.then(|| indentation(self.text, first_key))
        });
        match (slot.value, inner_margin) {
            (Value::Object(map), Some(margin)) if !map.is_empty() => {
                let pairs = render::pairs(map, self.flow).join(&format!(",\n{margin}"));
                format!("{{\n{margin}{pairs}{spacing}}}")
            }
            _ => render::inline(slot.value, self.flow),
        }
    }
}
