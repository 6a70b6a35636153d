//! Tells the reader of a link when its sender ran the case on another text.

use leptos::prelude::*;
use worker::{Case, Run, Sender};

use super::Simulator;
use crate::{
    editor::{draft::Draft, editor_link::EditorLink},
    ui::{Notice, Tone},
};

/// The draft's case, for a link. It follows the draft.
pub(super) fn shared_case(draft: Draft) -> Case {
    let report = draft.report.read();
    let runs = report.iter().flat_map(|it| &it.runs).flatten();
    let decisions = runs.filter_map(|run| match run {
        Run::Judged(judged) if judged.fault.is_none() => Some(judged.verdict.decision),
        _ => None,
    });
    let sender = Sender {
        version: draft.base.read().number,
        is_draft: draft.is_changed(),
        text: Sender::digest(&draft.text.read()),
        decisions: decisions.collect(),
    };
    Case { shared_by: Some(sender), ..draft.case.get() }
}

#[component]
pub(super) fn OtherText(simulator: Simulator) -> AnyView {
    let draft = simulator.draft;
    let notice = move || {
        let case = simulator.opened.try_get()??;
        let sender =
            case.shared_by.clone().filter(|it| it.text != Sender::digest(&draft.text.read()))?;
        let number = sender.version;
        let theirs = match (sender.is_draft, number) {
            (true, 0) => "an unpublished draft".to_owned(),
            (true, _) => format!("an unpublished draft of version {number}"),
            (false, _) => format!("version {number}"),
        };
        let decisions: Vec<_> = sender.decisions.iter().map(|it| it.as_str()).collect();
        let got = match decisions.is_empty() {
            true => String::new(),
            false => format!(", and got {}", decisions.join(", then ")),
        };
        let words = format!(
            "The sender ran this on {theirs}{got}. Your text differs, so your verdicts may too. "
        );
        let link = (!sender.is_draft).then(|| {
            let href =
                EditorLink { id: &draft.id(), version: Some(number) }.url("") + &case.fragment();
            view! { <a href=href>{format!("Run it on version {number}")}</a> }
        });
        Some(view! { <Notice tone=Tone::Ask>{words}{link}</Notice> })
    };
    notice.into_any()
}
