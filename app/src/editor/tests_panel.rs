//! The draft's own tests, which run as it changes.

use edit::Edit;
use leptos::prelude::*;
use serde_json::Value;
use worker::{Case, TestRow, Tests};

use super::{
    draft::Draft,
    simulator::{RuleLink, Simulator},
};
use crate::{
    dom::focus_soon,
    messages::toast,
    ui::{Badge, Button, Card, Described, Disclosure, Tone, Visible, counted},
};

/// The id of the list, which takes the focus.
pub(super) const TESTS_ID: &str = "test-results";

type Action = fn(Draft, TestRow);
/// A click on a test, as written, that waits for the results to catch up with the draft.
type Waiting = RwSignal<Option<(Value, Action)>>;

#[component]
pub(super) fn TestsCard(draft: Draft, simulator: Simulator) -> AnyView {
    let tests = Memo::new(move |_| draft.report.read().as_ref().map(|it| it.tests.clone()));
    let waiting = Waiting::new(None);
    Effect::new(move || {
        let (Some((written, action)), false) = (waiting.get(), draft.is_busy.get()) else { return };
        waiting.set(None);
        let rows = tests.get_untracked().flatten().map(|it| it.rows).unwrap_or_default();
        if let Some(row) = rows.into_iter().find(|row| row.test == written) {
            untrack(|| action(draft, row));
        }
    });
    let score = move || {
        let (count, failing) = tests.read().as_ref()?.as_ref().map(|it| (it.count, it.failing))?;
        let (tone, label) = match failing {
            0 => (Tone::Allow, format!("{count} of {count} pass")),
            _ => (Tone::Deny, format!("{failing} of {count} fail")),
        };
        (count > 0).then(|| view! { <Badge tone label /> })
    };
    let body = move || {
        let advice = match tests.get()? {
            None => "The tests run once the draft has no errors.",
            Some(Tests { count: 0, .. }) => {
                "No tests yet. Simulate a call that must never get through, and save it as a test."
            }
            Some(tests) => {
                return Some(view! { <Results draft simulator waiting tests /> }.into_any());
            }
        };
        Some(view! { <p class="muted">{advice}</p> }.into_any())
    };
    let beside = view! { <span role="status">{score}</span> }.into_any();
    view! { <Card title="Tests" beside><div id=TESTS_ID tabindex="-1">{body}</div></Card> }
        .into_any()
}

#[component]
fn Results(draft: Draft, simulator: Simulator, waiting: Waiting, tests: Tests) -> AnyView {
    let Tests { count, failing: failures, rows, unreached, unreached_count } = tests;
    let (failing, passing): (Vec<_>, Vec<_>) =
        rows.into_iter().partition(|row| !row.failures.is_empty());
    let more = |shown: usize, count: u32| {
        let left = (count as usize).saturating_sub(shown);
        (left > 0).then(|| view! { <span class="hint">{format!("And {left} more.")}</span> })
    };
    let list = |rows: Vec<TestRow>, count: u32| {
        let more = more(rows.len(), count);
        let items: Vec<_> =
            rows.into_iter().map(|test| view! { <Test draft simulator waiting test /> }).collect();
        (count > 0).then(|| view! { <ul class="effects bare">{items}</ul>{more} }.into_any())
    };
    let passes = count - failures;
    let passing = list(passing, passes)
        .map(|list| view! { <Disclosure summary=counted(passes.into(), "passing test")>{list}</Disclosure> });
    let coverage = if unreached_count == 0 {
        view! { <p class="hint covered">"The tests reach every rule."</p> }.into_any()
    } else {
        let summary = format!("No test reaches {}", counted(unreached_count.into(), "rule"));
        let more = more(unreached.len(), unreached_count);
        let links: Vec<_> =
            unreached.into_iter().map(|rule| view! { <RuleLink draft rule /> }).collect();
        view! { <Disclosure summary open=true><div class="row">{links}{more}</div></Disclosure> }
            .into_any()
    };
    view! { <div>{list(failing, failures)}{passing}{coverage}</div> }.into_any()
}

#[component]
fn Test(draft: Draft, simulator: Simulator, waiting: Waiting, test: TestRow) -> AnyView {
    let TestRow { name, line, failures, .. } = test.clone();
    let (tone, label) =
        if failures.is_empty() { (Tone::Allow, "pass") } else { (Tone::Deny, "fail") };
    let button = |words: &'static str, action: Action| {
        let written = test.test.clone();
        let click = move || waiting.set(Some((written.clone(), action)));
        view! { <Button class="link" label=format!("{words}: {name}") on_click=click>{words}</Button> }
    };
    let changes = draft.can_edit.then(|| {
        let update = (!failures.is_empty()).then(|| button("Expect what it gets now", update));
        (update, button("Change", Draft::show_test), button("Remove", remove))
    });
    let simulate = format!("Simulate {name}");
    let failure = |message: String| view! { <Described class="fault" message /> };
    view! {
        <li>
            <Badge tone label />
            <div class="grow">
                <p><Visible text=name /></p>
                {failures.into_iter().map(failure).collect::<Vec<_>>()}
                <div class="row small test-actions">
                    {changes}
                    <Button class="link" label=simulate on_click=move || simulator.open(Case::from_test(&test.test))>"Simulate"</Button>
                    <Button class="link" on_click=move || draft.show_line(line, 1)>{format!("line {line}")}</Button>
                </div>
            </div>
        </li>
    }
    .into_any()
}

fn update(draft: Draft, test: TestRow) {
    draft.update_test(test.index);
    focus_soon(TESTS_ID);
}

fn remove(draft: Draft, test: TestRow) {
    draft.edit(Edit::RemoveTest(test.index));
    toast(format!("Removed the test “{}” from the draft.", test.name));
    focus_soon(TESTS_ID);
}
