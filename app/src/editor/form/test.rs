//! The fields of a test.

use edit::TestStep;
use leptos::prelude::*;
use serde_json::{Value, json};

use super::{
    fields::{Field, Kind, Options, field, fields, removable},
    model::FormModel,
};
use crate::{dom::focus_soon, ui::Disclosure};

const DECISIONS: Options = &[("allow", "Allow"), ("ask", "Ask"), ("deny", "Deny")];
const ANY_DECISION: Options =
    &[("", "Any decision"), ("allow", "Allow"), ("ask", "Ask"), ("deny", "Deny")];

const NAME: Field = field("/name", "Name", Kind::Prose);
const COMMAND: &[Field] = &[field("/event/arguments/command", "Shell line", Kind::Script)];
const CALL: &[Field] = &[
    field("/event/tool", "Tool", Kind::Code),
    field("/event/arguments", "Arguments, one a line", Kind::Pairs).example("amount = 600"),
];
const RULES: Field =
    field("/rules", "Decided by, one rule a line", Kind::Lines).hint("Any rules, if empty.");
const FURTHER: &[Field] = &[
    field("/cause", "Cause", Kind::Code).example("default"),
    field("/reason", "The reason contains", Kind::Prose),
    field("/feedback", "Notes for the model, one a line", Kind::Lines),
    field("/labels", "Labels afterwards", Kind::Pairs).example("trust = tainted"),
    field("/state", "State afterwards", Kind::Pairs).example("edits = 1"),
];

/// `test` with each `expect: deny` as a map, which fields can add to.
pub(super) fn long_form(mut test: Value) -> Value {
    for step in TestStep::all(&test) {
        if let Some(expect) = test.pointer_mut(&step.expect).filter(|it| it.is_string()) {
            *expect = json!({"decision": expect.take()});
        }
    }
    test
}

/// `test` with a lone decision as a word again, unless it was a map in `first`.
pub(super) fn short_form(mut test: Value, first: &Value) -> Value {
    for step in TestStep::all(&test) {
        let was_map = first.pointer(&step.expect).is_some_and(Value::is_object);
        let Some(expect) = test.pointer_mut(&step.expect).filter(|_| !was_map) else { continue };
        let keys = expect.as_object().filter(|keys| keys.len() == 1);
        if let Some(decision) = keys.and_then(|keys| keys.get("decision")).cloned() {
            *expect = decision;
        }
    }
    test
}

#[component]
pub(super) fn TestFields(model: FormModel) -> AnyView {
    let all = TestStep::all(&model.get(""));
    let count = all.len();
    let one = |(index, place): (usize, TestStep)| {
        let body = step(model, &place);
        if count == 1 {
            return body;
        }
        let number = index + 1;
        let remove = move || {
            // The test's own `expect` would pass to the step before.
            model.put(&place.expect, Value::Null);
            model.reshape(&place.at, Value::Null);
            focus_soon("field-name");
        };
        removable(format!("Call {number}"), format!("Remove call {number}"), remove.into(), body)
    };
    let steps: Vec<_> = all.into_iter().enumerate().map(one).collect();
    view! { <div class="stack">{NAME.view(model, "")}{steps}</div> }.into_any()
}

fn step(model: FormModel, TestStep { at, expect }: &TestStep) -> AnyView {
    let arguments = model.get(&format!("{at}/event/arguments"));
    let call = fields(model, at, if arguments["command"].is_string() { COMMAND } else { CALL });
    let expected = model.get(expect);
    let options = if expected["decision"].is_null() { ANY_DECISION } else { DECISIONS };
    let verdict =
        fields(model, expect, &[field("/decision", "It should get", Kind::Choice(options)), RULES]);
    let further = fields(model, expect, FURTHER);
    let open = ["cause", "reason", "feedback", "labels", "state"]
        .iter()
        .any(|key| expected.get(key).is_some());
    view! {
        <div class="stack tight">{call}{verdict}<Disclosure summary="More to expect" open>{further}</Disclosure></div>
    }
    .into_any()
}
