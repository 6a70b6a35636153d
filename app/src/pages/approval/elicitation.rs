//! The fields of an elicitation schema. The service validates the answer.

use api::{Approval, ApprovalKind, ApprovalStatus};
use leptos::prelude::*;
use policy::form::{Choice, Field, FieldKind, Form, TextFormat};
use serde_json::{Number, Value};

use super::form::was_posted_from;
use crate::{
    PageRequest,
    pages::{call::value_view, parts::fact},
    ui::{Checkbox, Input, Select, Visible, spell_out},
};

/// Keeps the schema's names apart from the form's own.
const PREFIX: &str = "field:";

fn form_of(approval: &Approval) -> Option<Form> {
    Form::parse(approval.form.as_ref()?).ok()
}

pub(super) fn fields(request: &PageRequest, approval: &Approval) -> Option<AnyView> {
    let form = form_of(approval)?;
    let input = |field| input(field, &starting_texts(request, approval, field));
    let inputs: Vec<_> = form.fields().iter().map(input).collect();
    let hint = approval.content.is_some().then(|| {
        view! { <p class="hint">"If you change a value, those who have accepted must accept again."</p> }
    });
    Some(view! { <div class="stack">{inputs}{hint}</div> }.into_any())
}

/// The values that the acceptances so far are for. Once it is settled without any, what was asked.
pub(super) fn signed(approval: &Approval) -> Option<AnyView> {
    let (form, content) = (form_of(approval)?, approval.content.as_ref());
    let heading = match (content, approval.status) {
        (None, ApprovalStatus::Pending) => return None,
        (None, _) => "The form, which nobody filled in",
        (Some(_), ApprovalStatus::Accepted) if approval.kind == ApprovalKind::Question => {
            "The answer"
        }
        (Some(_), ApprovalStatus::Pending | ApprovalStatus::Accepted) => "Signed values",
        (Some(_), _) => "Signed values, which were not sent",
    };
    let muted = |text: String| view! { <span class="muted"><Visible text /></span> }.into_any();
    let entry = |field: &Field| {
        let value = match content.map(|content| content.get(&field.name)) {
            Some(Some(value)) => value_view(&as_offered(field, value)),
            Some(None) => muted("left empty".to_owned()),
            None => muted(what_it_takes(&field.kind)),
        };
        let about = field.description.clone();
        fact(
            &field.title,
            (value, about.map(|text| view! { <p class="hint"><Visible text /></p> })),
        )
    };
    let entries: Vec<_> = form.fields().iter().map(entry).collect();
    (!entries.is_empty()).then(|| {
        view! {
            <section class="stack tight signed">
                <h2 class="eyebrow">{heading}</h2>
                <dl class="facts arguments">{entries}</dl>
            </section>
        }
        .into_any()
    })
}

/// A value in the form's own words. The agent writes a choice's title, so what it gets shows too.
fn as_offered(field: &Field, value: &Value) -> Value {
    let titled =
        |choices: &[Choice], value: &Value| match choices.iter().find(|it| *value == it.value) {
            Some(choice) => choice_text(choice),
            None => value.as_str().map_or_else(|| value.to_string(), str::to_owned),
        };
    match (&field.kind, value) {
        (FieldKind::Boolean, Value::Bool(is_ticked)) => {
            if *is_ticked { "yes" } else { "no" }.into()
        }
        (FieldKind::One(choices), _) => titled(choices, value).into(),
        (FieldKind::Many { choices, .. }, Value::Array(items)) if !items.is_empty() => {
            items.iter().map(|item| titled(choices, item)).collect::<Vec<_>>().join(", ").into()
        }
        _ => value.clone(),
    }
}

fn choice_text(Choice { value, title }: &Choice) -> String {
    if title == value { value.clone() } else { format!("{title} ({value})") }
}

fn what_it_takes(kind: &FieldKind) -> String {
    let listed =
        |choices: &[Choice]| choices.iter().map(choice_text).collect::<Vec<_>>().join(", ");
    match kind {
        FieldKind::Text { .. } => "text".to_owned(),
        FieldKind::Number { .. } => "a number".to_owned(),
        FieldKind::Boolean => "yes or no".to_owned(),
        FieldKind::One(choices) => format!("one of: {}", listed(choices)),
        FieldKind::Many { choices, .. } => format!("any of: {}", listed(choices)),
    }
}

/// Each field's name in the schema, with its label.
pub(super) fn labels(approval: &Approval) -> Vec<(String, String)> {
    let label = |field: &Field| (field.name.clone(), field.title.clone());
    form_of(approval).map(|form| form.fields().iter().map(label).collect()).unwrap_or_default()
}

pub(super) fn read(request: &PageRequest, approval: &Approval) -> Option<Value> {
    let own = |(name, value): &(String, String)| {
        Some((name.strip_prefix(PREFIX)?.to_owned(), value.clone()))
    };
    let inputs: Vec<_> = request.posted.pairs.iter().filter_map(own).collect();
    let form = form_of(approval)?;
    let mut content = form.answer_from_inputs(&inputs);
    // An input cannot hold every value, nor a box tell false from absent, so a field that was left
    // as rendered stands for exactly what was signed.
    if let (Some(signed), Some(content)) = (&approval.content, content.as_object_mut()) {
        for field in form.fields() {
            let value = signed.get(&field.name);
            if sorted(posted_texts(request, field)) == sorted(texts(value)) {
                content.remove(&field.name);
                content.extend(value.map(|value| (field.name.clone(), value.clone())));
            }
        }
    }
    Some(content)
}

/// What was just typed if the form comes back refused, else what is signed, else the schema's default.
fn starting_texts(request: &PageRequest, approval: &Approval, field: &Field) -> Vec<String> {
    match &approval.content {
        _ if was_posted_from(request, approval) => posted_texts(request, field),
        Some(signed) => texts(signed.get(&field.name)),
        None => texts(field.default.as_ref()),
    }
}

fn posted_texts(request: &PageRequest, field: &Field) -> Vec<String> {
    request.posted.all(&format!("{PREFIX}{}", field.name)).map(str::to_owned).collect()
}

/// What a field's controls hold for `value`.
fn texts(value: Option<&Value>) -> Vec<String> {
    match value {
        None | Some(Value::Bool(false)) => Vec::new(),
        Some(Value::Array(items)) => items.iter().flat_map(|item| texts(Some(item))).collect(),
        Some(Value::String(text)) => vec![text.replace(['\r', '\n', '\0'], "")],
        Some(other) => vec![other.to_string()],
    }
}

/// An empty input counts as none.
fn sorted(mut texts: Vec<String>) -> Vec<String> {
    texts.retain(|text| !text.is_empty());
    texts.sort_unstable();
    texts
}

fn input(spec: &Field, values: &[String]) -> AnyView {
    let name = format!("{PREFIX}{}", spec.name);
    let value = values.first().cloned().unwrap_or_default();
    let required = spec.required;
    let title = if required { spec.title.clone() } else { format!("{} (optional)", spec.title) };
    let hint = spec.description.clone().unwrap_or_default();
    let below =
        spec.description.clone().map(|text| view! { <span class="hint"><Visible text /></span> });
    let tick = |value: &str, label: &str| {
        let checked = values.iter().any(|it| it == value);
        view! { <Checkbox label name=name.clone() value checked /> }.into_any()
    };
    match &spec.kind {
        FieldKind::Boolean => {
            view! { <div class="field">{tick("true", &spec.title)}{below}</div> }.into_any()
        }
        FieldKind::Many { choices, .. } => {
            let ticks: Vec<_> = choices.iter().map(|it| tick(&it.value, &it.title)).collect();
            view! { <fieldset><legend><Visible text=title /></legend>{ticks}{below}</fieldset> }
                .into_any()
        }
        FieldKind::One(choices) => {
            let option = |it: &Choice| (it.value.clone(), spell_out(&it.title));
            let unchosen = (String::new(), "Choose…".to_owned());
            let options = [unchosen].into_iter().chain(choices.iter().map(option)).collect();
            view! { <Select label=title name options value hint required /> }.into_any()
        }
        FieldKind::Number { integer, range } => {
            // A number input would round long numbers. A phone's pad of digits has no minus.
            let is_unsigned =
                range.min.as_ref().and_then(Number::as_f64).is_some_and(|min| min >= 0.0);
            let inputmode = (*integer && is_unsigned).then_some("numeric");
            view! { <Input label=title name value hint inputmode required /> }.into_any()
        }
        FieldKind::Text { format, .. } => {
            let (kind, example) = match format {
                Some(TextFormat::Email) => ("email", ""),
                Some(TextFormat::Uri) => ("url", ""),
                Some(TextFormat::Date) => ("date", ""),
                Some(TextFormat::DateTime) => ("text", "2026-01-31T09:00:00Z"),
                None => ("text", ""),
            };
            view! { <Input label=title name kind value hint example required /> }.into_any()
        }
    }
}
