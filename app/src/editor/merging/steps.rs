//! A merge by rule, from its button through the choices that it needs.

use edit::{Choice, Conflict};
use leptos::prelude::*;
use worker::MergeOutcome;

use crate::{
    dom::focus_soon,
    editor::draft::{Draft, MergeRequest},
    ui::{Button, Described, Quoting, Select, Visible, counted, labelled},
};

const CHOICES: [(&str, &str); 4] = [
    ("", "Choose…"),
    ("mine", "Keep mine"),
    ("theirs", "Take theirs"),
    ("both", "Keep both, theirs first"),
];

/// Brings the change from `old` to `new` into the draft's text, and gives that to `on_merged`.
#[component]
pub(super) fn MergeSteps(
    draft: Draft,
    old: String,
    new: String,
    /// The label of the button that starts it.
    start: &'static str,
    #[prop(into)] on_merged: Callback<(String,)>,
) -> AnyView {
    let texts = StoredValue::new((old, new));
    // What stands in the way, with the text that it was found in.
    let obstacle = RwSignal::new(None::<(String, MergeOutcome)>);
    let show =
        Callback::new(move |outcome| obstacle.set(Some((draft.text.get_untracked(), outcome))));
    let finish = Callback::new(move |outcome| match outcome {
        MergeOutcome::Text(text) => on_merged.run((text,)),
        outcome => {
            show.run(outcome);
            focus_soon("conflict-0");
        }
    });
    let attempt = move |chosen, on_outcome| {
        let (old, new) = texts.get_value();
        draft.request_merge(MergeRequest { old, new, chosen, on_outcome });
    };
    // Typing on makes other conflicts, so the choices start again.
    Effect::new(move || {
        draft.text.track();
        if obstacle.read_untracked().is_some() {
            attempt(None, show);
        }
    });
    let step = move || match obstacle.try_get().flatten() {
        Some((text, MergeOutcome::Conflicts(conflicts))) => {
            let choose = move |choices: Vec<Choice>| attempt(Some((text.clone(), choices)), finish);
            view! { <Choices conflicts on_chosen=choose /> }.into_any()
        }
        Some((_, MergeOutcome::Unreadable { line, why })) => {
            view! { <Unreadable draft line why /> }.into_any()
        }
        Some((_, MergeOutcome::Text(_))) | None => {
            let begin = move || attempt(None, finish);
            let button =
                view! { <Button class="primary" id="merge" on_click=begin>{start}</Button> };
            view! { <div class="row">{button}</div> }.into_any()
        }
    };
    view! { <div aria-busy=move || draft.is_busy.try_get()?.then_some("true")>{step}</div> }
        .into_any()
}

#[component]
fn Unreadable(draft: Draft, line: u32, why: String) -> AnyView {
    view! {
        <div class="stack tight">
            <p class="fault"><Quoting message=format!("Nothing was merged, as {why}. Mend it first.") /></p>
            <div class="row"><Button id="merge" on_click=move || draft.show_line(line, 1)>{format!("Go to line {line}")}</Button></div>
        </div>
    }
    .into_any()
}

#[component]
fn Choices(conflicts: Vec<Conflict>, #[prop(into)] on_chosen: Callback<(Vec<Choice>,)>) -> AnyView {
    let chosen = StoredValue::new(vec![None; conflicts.len()]);
    let count = counted(conflicts.len() as u64, "part");
    let about = format!("You both changed {count}. All other changes of both are kept.");
    let one = |(index, conflict): (usize, Conflict)| {
        let options = labelled(&CHOICES[..CHOICES.len() - usize::from(!conflict.can_keep_both)]);
        let choose = move |word: String| chosen.write_value()[index] = choice(&word);
        view! {
            <div class="nested stack tight">
                <Described message=conflict.subject />
                <div class="sides"><Side whose="Mine" text=conflict.mine /><Side whose="Theirs" text=conflict.theirs /></div>
                <Select id=format!("conflict-{index}") label=format!("Conflict {}", index + 1) options on_change=choose />
            </div>
        }
    };
    let is_refused = RwSignal::new(false);
    let apply = move || {
        let choices: Option<Vec<_>> = chosen.get_value().into_iter().collect();
        is_refused.set(choices.is_none());
        _ = choices.map(|choices| on_chosen.run((choices,)));
    };
    view! {
        <div class="stack">
            <p>{about}</p>
            {conflicts.into_iter().enumerate().map(one).collect::<Vec<_>>()}
            <div class="row">
                <Button class="primary" id="merge" on_click=apply>"Finish merging"</Button>
                {move || is_refused.try_get()?.then(|| view! { <p class="fault">"Choose for each conflict first."</p> })}
            </div>
        </div>
    }
    .into_any()
}

fn choice(word: &str) -> Option<Choice> {
    match word {
        "mine" => Some(Choice::Mine),
        "theirs" => Some(Choice::Theirs),
        "both" => Some(Choice::Both),
        _ => None,
    }
}

#[component]
fn Side(whose: &'static str, text: Option<String>) -> AnyView {
    let shown = match text {
        Some(text) => view! { <pre class="code"><Visible text /></pre> }.into_any(),
        None => view! { <p class="muted">"Removed"</p> }.into_any(),
    };
    view! { <div role="group" aria-label=whose><p class="eyebrow">{whose}</p>{shown}</div> }
        .into_any()
}
