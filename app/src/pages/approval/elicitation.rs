//! The fields of an elicitation schema. The service validates the answer.

use api::Approval;
use leptos::prelude::*;
use policy::form::{Choice, Field, FieldKind, Form, TextFormat};
use serde_json::Value;

use crate::{
    Visit,
    pages::parts::{field, option_list},
    ui::{Visible, spell_out},
};

/// Keeps the schema's names apart from the form's own.
const PREFIX: &str = "field:";

fn form_of(approval: &Approval) -> Option<Form> {
    Form::parse(approval.form.as_ref()?).ok()
}

pub(super) fn fields(visit: &Visit, approval: &Approval) -> Option<AnyView> {
    let form = form_of(approval)?;
    let inputs: Vec<_> =
        form.fields().iter().map(|it| input(it, &starting_values(visit, it))).collect();
    Some(view! { <div class="stack">{inputs}</div> }.into_any())
}

pub(super) fn read(visit: &Visit, approval: &Approval) -> Option<Value> {
    let own = |(name, value): &(String, String)| {
        Some((name.strip_prefix(PREFIX)?.to_owned(), value.clone()))
    };
    let inputs: Vec<_> = visit.posted.0.iter().filter_map(own).collect();
    Some(form_of(approval)?.answer_from_inputs(&inputs))
}

/// What was just typed if the form comes back refused, else the schema's default.
fn starting_values(visit: &Visit, field: &Field) -> Vec<String> {
    if visit.outcome.is_some() {
        return visit.posted.all(&format!("{PREFIX}{}", field.name)).map(str::to_owned).collect();
    }
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    match &field.default {
        Some(Value::Array(items)) => items.iter().map(text).collect(),
        default => default.iter().map(text).collect(),
    }
}

fn input(spec: &Field, values: &[String]) -> AnyView {
    let name = format!("{PREFIX}{}", spec.name);
    let value = values.first().cloned().unwrap_or_default();
    let required = spec.required;
    let title = if required { spec.title.clone() } else { format!("{} (optional)", spec.title) };
    let hint =
        spec.description.clone().map(|text| view! { <span class="hint"><Visible text /></span> });
    let tick = |value: &str, text: &str| {
        let checked = values.iter().any(|it| it == value);
        view! {
            <label class="check">
                <input type="checkbox" name=name.clone() value=value.to_owned() checked=checked />
                <span><Visible text=text.to_owned() /></span>
            </label>
        }
    };
    let control = match &spec.kind {
        FieldKind::Boolean => {
            return view! { <div class="field">{tick("true", &spec.title)}{hint}</div> }.into_any();
        }
        FieldKind::Many { choices, .. } => {
            let ticks: Vec<_> = choices.iter().map(|it| tick(&it.value, &it.title)).collect();
            return view! { <fieldset><legend><Visible text=title /></legend>{ticks}{hint}</fieldset> }.into_any();
        }
        FieldKind::One(choices) => {
            let option = |it: &Choice| (it.value.clone(), spell_out(&it.title));
            let options = [(String::new(), "Choose…".to_owned())]
                .into_iter()
                .chain(choices.iter().map(option));
            view! { <select name=name aria-label=spell_out(&title) required=required>{option_list(options.collect(), &value)}</select> }.into_any()
        }
        FieldKind::Number { integer, range } => {
            let step = if *integer { "1" } else { "any" };
            // The browser counts steps from the minimum.
            let min = range.min.map(|min| if *integer { min.ceil() } else { min });
            view! { <input type="number" name=name value=value required=required step=step min=min max=range.max /> }.into_any()
        }
        FieldKind::Text { format, .. } => {
            let (kind, example) = match format {
                Some(TextFormat::Email) => ("email", None),
                Some(TextFormat::Uri) => ("url", None),
                Some(TextFormat::Date) => ("date", None),
                Some(TextFormat::DateTime) => ("text", Some("2026-01-31T09:00:00Z")),
                None => ("text", None),
            };
            view! { <input type=kind name=name value=value required=required placeholder=example autocomplete="off" /> }.into_any()
        }
    };
    field(&title, control, spec.description.clone())
}
