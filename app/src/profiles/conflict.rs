//! Merges a version that someone else published into the draft.

use leptos::prelude::*;
use policy::edit::{Merged, merge};

use super::{
    draft::{Draft, unix_lines},
    parts::{Button, Control, disclosure, group, live, nothing, panel, paragraph, when},
    shelf::Version,
};
use crate::{
    shell::toast,
    ui::{TextDiff, counted},
};

const CHOICES: [(&str, &str); 4] = [
    ("", "Choose…"),
    ("mine", "Keep mine"),
    ("theirs", "Take theirs"),
    ("both", "Keep both, theirs first"),
];

pub(super) fn conflict(draft: Draft) -> AnyView {
    let is_merging = RwSignal::new(false);
    live(move || {
        let Some(newer) = draft.newer.get() else { return nothing() };
        let news =
            format!("{} published version {} while you were editing.", newer.author, newer.number);
        let (old, new) = (unix_lines(&draft.base.read().text), unix_lines(&newer.text));
        let mut parts = vec![
            view! { <p role="alert">{news}" Merge it into your draft before you publish."</p> }
                .into_any(),
            disclosure("What they changed", true, vec![view! { <TextDiff old new /> }.into_any()]),
        ];
        parts.push(if is_merging.get() {
            choices(draft, newer, is_merging)
        } else {
            let start = move || match joined(&merged(draft, &newer), &[]) {
                Some(text) => finish(draft, &newer, &text),
                None => is_merging.set(true),
            };
            group("row", vec![Button::new("primary", "Merge into my draft").id("merge").on(start)])
        });
        group("conflict", vec![panel("A newer version", nothing(), parts)])
    })
}

fn merged(draft: Draft, newer: &Version) -> Vec<Merged> {
    let base = unix_lines(&draft.base.read_untracked().text);
    merge(&base, &draft.text.read_untracked(), &unix_lines(&newer.text))
}

fn choices(draft: Draft, newer: Version, is_merging: RwSignal<bool>) -> AnyView {
    // Typing on makes other conflicts, so the choices start again.
    draft.text.track();
    let parts = merged(draft, &newer);
    let conflicts = parts.iter().filter_map(|part| match part {
        Merged::Conflict { mine, theirs } => Some((theirs.clone(), mine.clone())),
        Merged::Agreed(_) => None,
    });
    let chosen = RwSignal::new(vec![String::new(); conflicts.clone().count()]);
    let places = counted(chosen.read_untracked().len() as u64, "place");
    let mut views =
        vec![paragraph("", format!("You both changed {places}. Theirs is marked −, yours +."))];
    for (index, (old, new)) in conflicts.enumerate() {
        let control =
            Control::new(format!("conflict-{index}"), format!("Conflict {}", index + 1), "");
        let select = control.select(&CHOICES, move |choice| chosen.write()[index] = choice);
        views.push(group(
            "stack tight",
            vec![view! { <TextDiff old new excerpt=true /> }.into_any(), select],
        ));
    }
    let is_refused = RwSignal::new(false);
    let apply = move || match joined(&parts, &chosen.get_untracked()) {
        Some(text) => {
            is_merging.set(false);
            finish(draft, &newer, &text);
        }
        None => is_refused.set(true),
    };
    let reminder = live(move || {
        when(is_refused.get(), || paragraph("fault", "Choose for each conflict first."))
    });
    views.push(group(
        "row",
        vec![Button::new("primary", "Finish merging").id("merge").on(apply), reminder],
    ));
    group("stack", views)
}

/// None while a conflict has no choice.
fn joined(parts: &[Merged], chosen: &[String]) -> Option<String> {
    let mut chosen = chosen.iter();
    let text = |part: &Merged| match part {
        Merged::Agreed(text) => Some(text.clone()),
        Merged::Conflict { mine, theirs } => match chosen.next()?.as_str() {
            "mine" => Some(mine.clone()),
            "theirs" => Some(theirs.clone()),
            "both" => Some(format!("{theirs}{mine}")),
            _ => None,
        },
    };
    parts.iter().map(text).collect()
}

fn finish(draft: Draft, newer: &Version, text: &str) {
    draft.replace(text);
    draft.rebase(newer.clone());
    toast(format!("Merged version {} into your draft.", newer.number));
}
