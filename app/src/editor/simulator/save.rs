//! Keeping a case: as a test of the draft, or as a link.

use edit::NewTest;
use leptos::prelude::*;
use policy::Decision;
use worker::{Case, Run};

use super::sender::shared_case;
use crate::{
    dom::focus_soon,
    editor::{draft::Draft, editor_link::EditorLink},
    ui::{Button, Input, Select, copy, labelled},
};

const EXPECTED: [(&str, &str); 4] =
    [("", "What it is now"), ("allow", "Allow"), ("ask", "Ask"), ("deny", "Deny")];

#[derive(Clone, Copy, PartialEq)]
enum Open {
    Neither,
    Test,
    Link,
}

/// `children` stand first in its row of buttons.
#[component]
pub(super) fn Keep(draft: Draft, children: Children) -> AnyView {
    let open = RwSignal::new(Open::Neither);
    let toggle = move |which, field: &str| {
        open.update(|open| *open = if *open == which { Open::Neither } else { which });
        focus_soon(field);
    };
    let save = draft.can_edit.then(|| {
        view! { <Button class="small" id="save-test" on_click=move || toggle(Open::Test, "test-name")>"Save as test"</Button> }
    });
    let opened = move || match open.get() {
        Open::Neither => None,
        Open::Test => Some(view! { <TestForm draft open /> }.into_any()),
        Open::Link => {
            let case = shared_case(draft);
            Some(view! { <Share draft case /> }.into_any())
        }
    };
    view! {
        <div class="stack tight">
            <div class="row">
                {children()}
                {save}
                <Button class="small" on_click=move || toggle(Open::Link, "share-link")>"Share"</Button>
            </div>
            {opened}
        </div>
    }
    .into_any()
}

#[component]
fn TestForm(draft: Draft, open: RwSignal<Open>) -> AnyView {
    let (name, expected) = (StoredValue::new(String::new()), StoredValue::new(String::new()));
    let fault = RwSignal::new(String::new());
    let add = move || {
        let case = draft.case.get_untracked();
        let runs = draft
            .report
            .read_untracked()
            .as_ref()
            .and_then(|it| it.runs.clone())
            .unwrap_or_default();
        let steps = case.steps.iter().zip(&runs).filter_map(|(step, run)| match run {
            Run::Judged(judged) => Some(judged.as_test(step)),
            _ => None,
        });
        let steps: Vec<_> = steps.collect();
        if steps.is_empty() || runs.iter().any(Run::is_faulty) || draft.is_busy.get_untracked() {
            return fault.set("Every step needs a verdict first.".to_owned());
        }
        draft.add_test(NewTest {
            name: name.read_value().trim().to_owned(),
            agent: case.sender(),
            steps,
            expected: Decision::from_word(&expected.read_value()),
        });
        open.set(Open::Neither);
        focus_soon("save-test");
    };
    view! {
        <div class="nested stack tight">
            <div class="fields">
                <Input id="test-name" label="Test's name" on_input=move |text: String| name.set_value(text) />
                <Select label="It expects" options=labelled(&EXPECTED) on_change=move |text: String| expected.set_value(text) />
            </div>
            <p class="hint">"It will fail if a rule that decided goes. Such a rule is given a name if it needs one."</p>
            <div class="row"><Button class="primary" on_click=add>"Add test"</Button><p class="fault">{move || fault.try_get()}</p></div>
        </div>
    }
    .into_any()
}

#[component]
fn Share(draft: Draft, case: Case) -> AnyView {
    let hint = match case.steps.iter().any(|step| !step.entry.is_empty()) {
        true => {
            "The link names the log entry and holds nothing of its payload, nor your changes to it."
        }
        false => "The case is after the #, which browsers send to no server.",
    };
    let is_draft = case.shared_by.as_ref().is_some_and(|sender| sender.is_draft);
    let draft_hint = is_draft
        .then_some(" Your draft is not in the link. The reader is told so, and what you got.");
    let origin = window().location().origin().unwrap_or_default();
    let url = format!(
        "{origin}{}{}",
        EditorLink { id: &draft.id(), version: draft.fixed }.url(""),
        case.fragment()
    );
    let shown = url.clone();
    view! {
        <div class="nested stack tight">
            <div class="row">
                <input id="share-link" class="mono grow" aria-label="Link to this case" readonly prop:value=shown />
                <Button on_click=move || copy(url.clone())>"Copy link"</Button>
            </div>
            <p class="hint">{hint}{draft_hint}</p>
        </div>
    }
    .into_any()
}
