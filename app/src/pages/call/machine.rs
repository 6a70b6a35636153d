//! What the machine adds to a call's own words: where it lands, what it runs, and what it loses.

use std::collections::HashSet;

use effects::{EffectSummary, Machine, TargetKey, Unsaved};
use leptos::prelude::*;
use policy::Event;

use super::tasks::task_view;
use crate::{
    pages::parts::fact,
    ui::{Notice, Tone, Visible, counted},
};

/// How many names a list shows before it counts the rest.
const MOST_LISTED: usize = 12;

/// `effects` are those to name the targets of, and `asking` those to mark in a task's text.
pub(in crate::pages) fn machine_facts(
    event: &Event,
    effects: &[EffectSummary],
    asking: &[EffectSummary],
) -> Option<AnyView> {
    let unstated = Machine::default();
    let machine = event.machine.as_deref().unwrap_or(&unstated);
    let facts: Vec<_> = landings(effects).into_iter().chain(facts(machine)).collect();
    let losses =
        machine.unsaved.iter().take(MOST_LISTED).map(|(path, unsaved)| loss(path, unsaved));
    let more = machine.unsaved.len().saturating_sub(MOST_LISTED) as u64;
    let more = (more > 0).then(|| {
        let text = format!("Work in {} could not be saved either.", counted(more, "more place"));
        view! { <Notice tone=Tone::Deny>{text}</Notice> }.into_any()
    });
    let facts =
        (!facts.is_empty()).then(|| view! { <dl class="facts arguments">{facts}</dl> }.into_any());
    let tasks = machine.tasks.iter().map(|(call, task)| task_view(call, task, asking));
    let parts: Vec<_> = losses.chain(more).chain(facts).chain(tasks).collect();
    (!parts.is_empty()).then(|| {
        view! { <section class="stack tight machine" aria-label="On the machine">{parts}</section> }.into_any()
    })
}

fn code(text: &str) -> AnyView {
    view! { <code class="call whole"><Visible text=text.to_owned() /></code> }.into_any()
}

/// `more` are left out already.
fn names(names: &[String], more: u64) -> AnyView {
    let more = more + names.len().saturating_sub(MOST_LISTED) as u64;
    let listed: Vec<_> =
        names.iter().take(MOST_LISTED).map(|it| view! { <li>{code(it)}</li> }).collect();
    let rest = (more > 0).then(|| view! { <li>{format!("and {more} more")}</li> });
    view! { <ul class="bare">{listed}{rest}</ul> }.into_any()
}

/// Where commands land in different places, each place names its command.
fn landings(effects: &[EffectSummary]) -> Option<AnyView> {
    let mut seen = HashSet::new();
    let landing = effects.iter().filter(|it| !it.target.is_empty() && seen.insert(&it.target));
    let landing: Vec<_> = landing.collect();
    let place = |effect: &&EffectSummary| {
        let keys: Vec<_> = effect.target.iter().map(|(key, names)| target(*key, names)).collect();
        let by = (landing.len() > 1).then(|| {
            view! { <span class="muted small">"by "{code(&effect.subject)}</span> }
        });
        view! { <li class="row">{keys}{by}</li> }
    };
    let places: Vec<_> = landing.iter().map(place).collect();
    (!places.is_empty()).then(|| fact("Lands on", view! { <ul class="bare">{places}</ul> }))
}

fn target(key: TargetKey, names: &[String]) -> AnyView {
    let name = |name: &String| match name.as_str() {
        "*" => view! { <strong>{format!("every {key}")}</strong> }.into_any(),
        "…" => view! { <span>{format!("an unknown {key}")}</span> }.into_any(),
        _ => view! { <span>{format!("{key} ")}<strong>{code(name)}</strong></span> }.into_any(),
    };
    let more = names.len().saturating_sub(MOST_LISTED);
    let rest = (more > 0).then(|| view! { <span>{format!("and {more} more")}</span> });
    (names.iter().take(MOST_LISTED).map(name).collect::<Vec<_>>(), rest).into_any()
}

fn facts(machine: &Machine) -> Vec<AnyView> {
    let found = machine.repositories.values().map(|it| (&it.repository, &it.branch));
    let mut checkouts: Vec<_> =
        [(&machine.repository, &machine.branch)].into_iter().chain(found).collect();
    checkouts.dedup();
    let single = checkouts
        .into_iter()
        .take(MOST_LISTED)
        .flat_map(|(repository, branch)| [("Repository", repository), ("Checked out", branch)]);
    let single = single.filter_map(|(name, text)| Some(fact(name, code(text.as_ref()?))));
    let lists = [
        ("Also reads", &machine.files),
        ("Also changes", &machine.changes),
        ("Nothing is lost in", &machine.saved),
    ];
    let lists = lists.into_iter().filter(|(_, paths)| !paths.is_empty());
    let failed =
        machine.failed.iter().take(MOST_LISTED).map(|(name, why)| {
            fact("Not known", view! { <Visible text=format!("{name}: {why}") /> })
        });
    single.chain(lists.map(|(name, paths)| fact(name, names(paths, 0)))).chain(failed).collect()
}

fn loss(path: &str, unsaved: &Unsaved) -> AnyView {
    let why = match unsaved.why.trim_end_matches('.') {
        "" => ".".to_owned(),
        why => format!(": {why}."),
    };
    let is_just_path = unsaved.more == 0 && unsaved.files.iter().all(|file| file == path);
    let files = (!is_just_path).then(|| names(&unsaved.files, unsaved.more.into()));
    let path = code(path);
    view! {
        <Notice tone=Tone::Deny>
            <p><strong>"If run, work in "{path}" is lost for good."</strong>" It could not be saved"<Visible text=why /></p>
            {files}
        </Notice>
    }
    .into_any()
}
