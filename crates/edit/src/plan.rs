//! Which old entries of a map or a list live on in its new value, and in what order.

use serde_json::{Map, Value};

use crate::{layout::Item, render};

/// One entry of the new collection.
pub(super) struct Slot<'a> {
    /// The old entry whose text it keeps: its position and its value.
    pub(super) kept: Option<(usize, &'a Value)>,
    pub(super) key: Option<&'a str>,
    pub(super) value: &'a Value,
}

/// Old keys stay in their order; a new key goes after the last one that usually precedes it.
pub(super) fn for_map<'a>(
    items: &'a [Item],
    old: &'a Map<String, Value>,
    new: &'a Map<String, Value>,
) -> Vec<Slot<'a>> {
    let keep = |(index, item): (usize, &'a Item)| {
        let key = item.key.as_deref()?;
        Some(Slot { kept: Some((index, old.get(key)?)), key: Some(key), value: new.get(key)? })
    };
    let mut slots: Vec<_> = items.iter().enumerate().filter_map(keep).collect();
    for (key, value) in render::ordered(new) {
        let is_written = slots.iter().any(|slot| slot.key == Some(key));
        if !is_written && old.get(key) != Some(value) {
            let precedes = |slot: &Slot| slot.key.map(render::rank) <= Some(render::rank(key));
            let at = slots.iter().rposition(precedes).map_or(0, |before| before + 1);
            slots.insert(at, Slot { kept: None, key: Some(key), value });
        }
    }
    slots
}

/// Equal items keep their text wherever they go; a changed one keeps that of the item it replaces.
pub(super) fn for_list<'a>(old: &'a [Value], new: &'a [Value]) -> Vec<Slot<'a>> {
    let prefix = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let (old_rest, new_rest) = (old[prefix..].iter().rev(), new[prefix..].iter().rev());
    let suffix = old_rest.zip(new_rest).take_while(|(old, new)| old == new).count();

    let mut free: Vec<_> = (prefix..old.len() - suffix).collect();
    let take = |free: &mut Vec<usize>, wanted: &dyn Fn(usize) -> bool| {
        free.iter().position(|&index| wanted(index)).map(|at| free.remove(at))
    };
    let mut sources: Vec<_> = (0..prefix).map(Some).collect();
    for value in &new[prefix..new.len() - suffix] {
        sources.push(take(&mut free, &|index| old[index] == *value));
    }
    let mut next = 0;
    for at in 0..sources.len() {
        if sources[at].is_none() {
            let gone = (next..).take_while(|index| free.binary_search(index).is_ok()).count();
            let added = sources[at..].iter().take_while(|source| source.is_none()).count();
            let source = replaced(&old[next..next + gone], &new[at..at + added]);
            sources[at] = source.and_then(|offset| take(&mut free, &|it| it == next + offset));
        }
        next = sources[at].map_or(next, |index| index + 1);
    }
    sources.extend((old.len() - suffix..old.len()).map(Some));

    let slot = |(source, value): (Option<usize>, _)| Slot {
        kept: source.map(|index| (index, &old[index])),
        key: None,
        value,
    };
    sources.into_iter().zip(new).map(slot).collect()
}

/// Which of `gone` the first of `added` is a change of. If there are not as many of each, some came
/// or went as well, and the words that they share tell which.
fn replaced(gone: &[Value], added: &[Value]) -> Option<usize> {
    const MOST_COMPARED: usize = 16;
    let (old, new) = (gone.first()?, added.first()?);
    let spare = gone.len().abs_diff(added.len()).min(MOST_COMPARED);
    if gone.len() > added.len() {
        return (0..=spare).rev().max_by_key(|index| shared_words(&gone[*index], new));
    }
    let has_rival =
        added[1..=spare].iter().any(|it| shared_words(old, it) > shared_words(old, new));
    (!has_rival).then_some(0)
}

fn shared_words(old: &Value, new: &Value) -> usize {
    let (old, new) = (old.to_string(), new.to_string());
    let is_break = |c: char| !c.is_alphanumeric();
    let is_shared = |word: &&str| !word.is_empty() && new.split(is_break).any(|it| it == *word);
    old.split(is_break).filter(is_shared).count()
}
