//! An open form. Each keystroke goes into the draft, so the simulator and the tests follow it.

use edit::{Edit, Sentence};
use leptos::prelude::*;
use serde_json::{Map, Value, json};

use super::{
    Subject,
    faults::Faults,
    model::FormModel,
    rule::{Choices, RuleFields},
    settings::SettingsFields,
    test::{TestFields, long_form, short_form},
};
use crate::{
    dom::focus_soon,
    editor::draft::Draft,
    ui::{Badge, Button, Described, RuleSentence, Tone, Visible},
};

#[component]
pub(super) fn OpenForm(
    draft: Draft,
    subject: Subject,
    /// Gets whether the changes are kept.
    #[prop(into)]
    on_close: Callback<(bool,)>,
) -> AnyView {
    let (title, root, first) = match &subject {
        Subject::Settings(settings) => {
            ("Profile settings".to_owned(), String::new(), settings.clone())
        }
        Subject::Rule(index, rule) => {
            (format!("Rule {}", index + 1), format!("/rules/{index}"), rule.clone())
        }
        Subject::NewRule(index) => (
            "New rule".to_owned(),
            format!("/rules/{index}"),
            json!({"command": "", "decision": "ask"}),
        ),
        Subject::Test(index, test) => {
            (format!("Test {}", index + 1), format!("/tests/{index}"), long_form(test.clone()))
        }
    };
    let (rule, test) = match subject {
        Subject::Rule(index, _) | Subject::NewRule(index) => (Some(index), None),
        Subject::Test(index, _) => (None, Some(index)),
        Subject::Settings(_) => (None, None),
    };
    let model = FormModel::new(first.clone(), Faults::under(draft, root));
    let choices = Choices::of(&first);
    let text = draft.text.get_untracked();
    Effect::new(move || {
        let value = model.value.get();
        let edits = match &subject {
            Subject::Settings(_) => changed_keys(&first, &value),
            Subject::Rule(index, _) => {
                vec![Edit::SetRule { index: *index, rule: choices.complete(value) }]
            }
            Subject::NewRule(_) => vec![Edit::AddRule(choices.complete(value))],
            Subject::Test(index, written) => {
                vec![Edit::SetTest { index: *index, test: short_form(value, written) }]
            }
        };
        untrack(|| draft.edit_from(text.clone(), edits));
    });
    focus_soon(if rule.or(test).is_some() { "field-name" } else { "field-include" });

    let fields = move || {
        model.shape.track();
        model.faults.forget_places();
        match (rule, test) {
            (Some(_), _) => view! { <RuleFields model choices /> }.into_any(),
            (_, Some(_)) => view! { <TestFields model /> }.into_any(),
            _ => view! { <SettingsFields model /> }.into_any(),
        }
    };
    let words = move || {
        let sentence = rule.map(|_| Sentence::of(&choices.complete(model.value.get())))?;
        Some(view! { <RuleSentence sentence /> })
    };
    let result = move || {
        let report = draft.report.read();
        let rows = &report.as_ref()?.tests.as_ref()?.rows;
        let failures = rows.iter().find(|row| Some(row.index) == test)?.failures.clone();
        Some(view! { <TestResult failures /> })
    };
    view! {
        <div class="open-form" role="group" aria-labelledby="form-title">
            <header><h3 id="form-title" class="eyebrow">{title}</h3>{words}</header>
            <div class="body stack">{fields}{rule.map(|index| view! { <Preview draft index /> })}</div>
            <footer class="row">
                <Button class="primary" on_click=move || on_close.run((true,))>"Done"</Button>
                <Button on_click=move || on_close.run((false,))>"Cancel"</Button>
                <div class="grow">{result}{model.faults.at("")}</div>
            </footer>
        </div>
    }
    .into_any()
}

#[component]
fn TestResult(failures: Vec<String>) -> AnyView {
    if failures.is_empty() {
        return view! { <Badge tone=Tone::Allow label="pass" /> }.into_any();
    }
    let line = |message: String| view! { <Described class="fault" message /> };
    failures.into_iter().map(line).collect::<Vec<_>>().into_any()
}

/// The rule as it now stands in the text.
#[component]
fn Preview(draft: Draft, index: u32) -> AnyView {
    let preview = move || {
        let report = draft.report.read();
        let row =
            report.as_ref()?.outline.as_ref()?.page.iter().find(|row| row.index == index)?.clone();
        Some(view! {
            <div class="stack tight">
                <p class="eyebrow">{format!("In the source, from line {}", row.line)}</p>
                <pre class="code" data-testid="rule-preview"><Visible text=row.source /></pre>
            </div>
        })
    };
    preview.into_any()
}

fn changed_keys(old: &Value, new: &Value) -> Vec<Edit> {
    let keys = |value: &Value| {
        value.as_object().into_iter().flat_map(Map::keys).cloned().collect::<Vec<_>>()
    };
    let added = keys(new).into_iter().filter(|key| old.get(key).is_none());
    let changed = keys(old).into_iter().chain(added).filter(|key| old.get(key) != new.get(key));
    changed.map(|key| Edit::SetKey { value: new.get(&key).cloned(), key }).collect()
}
