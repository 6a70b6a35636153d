//! Turns the difference between two values into the smallest changes to the text.

use std::ops::Range;

use serde_json::{Map, Value};

use crate::{
    layout::{Collection, Item, Node, line_end, line_start},
    plan::{self, Slot},
    render::{self, Syntax},
};

/// Replacements that do not overlap, in the order of the text.
pub(super) type Splices = Vec<(Range<usize>, String)>;

pub(super) struct Splicer<'a> {
    pub(super) text: &'a str,
    /// How to write inside brackets.
    pub(super) flow: Syntax,
}

impl Splicer<'_> {
    /// The whole text, with `root` changed from `old` to `new`.
    pub(super) fn document(
        &self,
        root: &Node,
        old: &Map<String, Value>,
        new: &Map<String, Value>,
    ) -> Option<String> {
        let collection = root.collection.as_ref()?;
        let slots = plan::for_map(&collection.items, old, new);
        Some(self.spliced(0..self.text.len(), self.collection(root, collection, &slots)))
    }

    /// The text of `range`, which holds `item`, once its value is the slot's.
    pub(super) fn rewritten(
        &self,
        range: Range<usize>,
        item: &Item,
        slot: &Slot,
        syntax: Syntax,
    ) -> String {
        self.spliced(range, self.item(item, slot, syntax))
    }

    fn spliced(&self, range: Range<usize>, splices: Splices) -> String {
        let mut out = String::new();
        let mut at = range.start;
        for (old, new) in splices {
            out.push_str(self.text.get(at..old.start).unwrap_or_default());
            out.push_str(&new);
            at = old.end;
        }
        out + self.text.get(at..range.end).unwrap_or_default()
    }

    fn item(&self, item: &Item, slot: &Slot, syntax: Syntax) -> Splices {
        let Some((_, old)) = slot.kept.filter(|(_, old)| *old != slot.value) else {
            return Vec::new();
        };
        let Some(collection) = &item.value.collection else {
            return self.replace(item, slot.value, syntax);
        };
        let slots = slots(collection, old, slot.value);
        // An empty `[]` in block YAML may turn into a block; a block cannot be empty.
        let may_unfold = collection.items.is_empty() && syntax == Syntax::Block;
        match slots.filter(|slots| collection.flow || !slots.is_empty()) {
            Some(slots) if !may_unfold => self.collection(&item.value, collection, &slots),
            _ if collection.flow => self.replace(item, slot.value, syntax),
            _ => self.clear(item, collection, format!(" {}", render::inline(slot.value, syntax))),
        }
    }

    fn collection(&self, node: &Node, collection: &Collection, slots: &[Slot]) -> Splices {
        let items = &collection.items;
        let in_place = slots.len() == items.len()
            && slots.iter().enumerate().all(|(at, slot)| slot.kept.is_some_and(|old| old.0 == at));
        if in_place {
            let syntax = if collection.flow { self.flow } else { Syntax::Block };
            items.iter().zip(slots).flat_map(|(item, slot)| self.item(item, slot, syntax)).collect()
        } else if collection.flow {
            vec![(node.span.clone(), self.flow_collection(node, collection, slots))]
        } else {
            vec![self.block_collection(collection, slots)]
        }
    }

    /// Puts `value` on the item's own line, and leaves only the lasting comments of the block.
    fn clear(&self, item: &Item, block: &Collection, value: String) -> Splices {
        if item.value.span.start < line_end(self.text, item.intro) {
            return vec![(item.intro..item.value.span.end, value)];
        }
        vec![(item.intro..item.intro, value), self.block_collection(block, &[])]
    }

    fn replace(&self, item: &Item, new: &Value, syntax: Syntax) -> Splices {
        let span = item.value.span.clone();
        let column = item.start - line_start(self.text, item.start);
        let key = item.key.as_deref().filter(|_| syntax == Syntax::Block);
        if let Some(lines) = key.and_then(|key| render::nested(key, new, column)) {
            let end = line_end(self.text, span.end);
            return vec![(item.intro..span.end, String::new()), (end..end, format!("\n{lines}"))];
        }
        let written = match (self.text[span.clone()].chars().next(), new) {
            (None, _) => format!(" {}", render::inline(new, syntax)),
            (Some('"'), Value::String(text)) => render::quoted(text),
            _ => render::inline(new, syntax),
        };
        vec![(span, written)]
    }
}

/// `None` when the value changes its kind, so that no entry can stay.
fn slots<'a>(collection: &'a Collection, old: &'a Value, new: &'a Value) -> Option<Vec<Slot<'a>>> {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            Some(plan::for_map(&collection.items, old, new))
        }
        (Value::Array(old), Value::Array(new)) if old.len() == collection.items.len() => {
            Some(plan::for_list(old, new))
        }
        _ => None,
    }
}
