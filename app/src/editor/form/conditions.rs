//! Builds a rule's `match` from tests and groups of them.

use leptos::prelude::*;
use serde_json::{Value, json};

use super::{
    fields::{Options, field_id},
    model::{FormModel, as_text, guess, items, spell, text_or_null},
};
use crate::{
    dom::focus_soon,
    ui::{Button, Glyph, IconButton, Input, Select, labelled},
};

const GROUPS: Options = &[("all", "All of these"), ("any", "Any of these"), ("not", "Not this")];
const OPERATORS: Options = &[
    ("eq", "is"),
    ("member", "is one of"),
    ("contains", "contains"),
    ("prefix", "starts with"),
    ("path_prefix", "is under the path"),
    ("glob", "matches the glob"),
    ("regex", "matches the regex"),
    ("gt", "is more than"),
    ("gte", "is at least"),
    ("lt", "is less than"),
    ("lte", "is at most"),
    ("exists", "is present"),
    ("missing", "is missing"),
    ("some", "has some item that"),
    ("every", "has only items that"),
];
const ROOT: &str = "/match";

#[component]
pub(super) fn Conditions(model: FormModel) -> AnyView {
    let root = model.get(ROOT);
    let add = Callback::new(move |new: Value| {
        let old = model.get(ROOT);
        let at = if old.is_object() { "/match/all/1" } else { ROOT };
        model.reshape(ROOT, if old.is_object() { json!({"all": [old, new]}) } else { new });
        at.to_owned()
    });
    let is_group = root.get("all").or(root.get("any")).is_some();
    view! {
        <div class="stack tight">
            {root.is_object().then(|| condition(model, ROOT.to_owned(), false))}
            {(!is_group).then(|| view! { <AddButtons add /> })}
        </div>
    }
    .into_any()
}

/// `add` gives the place of what it added.
#[component]
fn AddButtons(add: Callback<Value, String>, #[prop(optional)] of_item: bool) -> AnyView {
    let on_fact = move |name: &'static str| {
        let add = move || {
            let at = add.run(json!({"key": format!("machine.{name}"), "glob": ""}));
            focus_soon(field_id(&format!("{at}/glob")));
        };
        view! { <Button class="small" icon=Glyph::PLUS on_click=add>{format!("Add {name}")}</Button> }
    };
    let on_facts = (!of_item).then(|| Vec::from(["repository", "branch"].map(on_fact)));
    let add = move |new| focus_soon(field_id(&add.run(new)));
    view! {
        <div class="row">
            <Button class="small" icon=Glyph::PLUS on_click=move || add(blank())>"Add condition"</Button>
            <Button class="small" icon=Glyph::PLUS on_click=move || add(json!({"any": [blank()]}))>"Add group"</Button>
            {on_facts}
        </div>
    }
    .into_any()
}

fn blank() -> Value {
    json!({"eq": ""})
}

/// `of_item` says that it tests a list's items.
fn condition(model: FormModel, at: String, of_item: bool) -> AnyView {
    let value = model.get(&at);
    let names: Vec<_> = value
        .as_object()
        .into_iter()
        .flat_map(|keys| keys.keys())
        .filter(|name| *name != "key")
        .collect();
    let parts: Vec<_> = names
        .iter()
        .enumerate()
        .map(|(index, name)| match name.as_str() {
            "all" | "any" | "not" => junction(model, &at, name, of_item),
            _ => test(model, &at, name, index == 0, of_item),
        })
        .collect();
    let faults = model.faults.at(&at);
    let remove = move || {
        remove(model, &at);
        focus_soon("field-name");
    };
    view! {
        <div class="condition">
            <div class="stack tight grow">{parts}{faults}</div>
            <IconButton icon=Glyph::CROSS label="Remove condition" on_click=remove />
        </div>
    }
    .into_any()
}

/// Also removes the groups that this leaves empty.
fn remove(model: FormModel, at: &str) {
    let Some((parent, last)) = at.rsplit_once('/') else { return };
    let is_only_item = model.get(parent).as_array().is_some_and(|items| items.len() == 1);
    if is_only_item || matches!(last, "all" | "any" | "not" | "some" | "every") {
        remove(model, parent);
    } else {
        model.reshape(at, Value::Null);
    }
}

fn junction(model: FormModel, at: &str, name: &str, of_item: bool) -> AnyView {
    let inner = format!("{at}/{name}");
    let members = model.get(&inner);
    let (whole, old_name, list) = (at.to_owned(), name.to_owned(), inner.clone());
    let regroup = move |new_name: String| {
        let mut members = items(model.get(&list));
        let members = match new_name.as_str() {
            "not" if members.len() == 1 => members.remove(0),
            "not" => json!({old_name.as_str(): members}),
            _ => members.into(),
        };
        rename(model, &whole, &old_name, &new_name, members);
    };
    let places = match members.as_array() {
        Some(members) => (0..members.len()).map(|index| format!("{inner}/{index}")).collect(),
        None => vec![inner.clone()],
    };
    let members: Vec<_> = places.into_iter().map(|at| condition(model, at, of_item)).collect();
    let add = Callback::new(move |new: Value| {
        let mut members = items(model.get(&inner));
        members.push(new);
        let at = format!("{inner}/{}", members.len() - 1);
        model.reshape(&inner, members.into());
        at
    });
    view! {
        <div class="nested stack tight">
            <div class="row"><Select id=field_id(at) label="Group" bare=true options=labelled(GROUPS) value=name on_change=regroup /></div>
            {members}
            {(name != "not").then(|| view! { <AddButtons add of_item /> })}
        </div>
    }
    .into_any()
}

/// Several operators may share one key, which `has_key` says to show.
fn test(model: FormModel, at: &str, name: &str, has_key: bool, of_item: bool) -> AnyView {
    let inner = format!("{at}/{name}");
    let operand = model.get(&inner);
    let key = has_key.then(|| {
        let key_at = format!("{at}/key");
        let value = as_text(&model.get(&key_at));
        let example = if of_item { "the item, or its key" } else { "arguments.amount" };
        let put = move |text: String| {
            let key = if text.starts_with('[') { guess(&text) } else { text_or_null(text.trim().into()) };
            model.put(&key_at, key);
        };
        view! { <Input id=field_id(at) label="Value to test" bare=true mono=true value example on_input=put /> }.into_any()
    });

    let (whole, old_name, old) = (at.to_owned(), name.to_owned(), inner.clone());
    let operator = if name == "exists" && operand == false { "missing" } else { name };
    let change_operator = move |new_name: String| {
        let text = operand_text(&old_name, &model.get(&old)).unwrap_or_default();
        let (new_name, operand) = match new_name.as_str() {
            "exists" | "missing" => ("exists", (new_name == "exists").into()),
            "some" | "every" => (new_name.as_str(), blank()),
            other => (other, operand_from(other, text)),
        };
        rename(model, &whole, &old_name, new_name, operand);
    };

    let compared = operand_text(name, &operand).map(|value| {
        let example = match name {
            "member" => "a, b, c",
            "glob" if model.get(&format!("{at}/key")) == "machine.repository" => {
                "github.com/acme/*"
            }
            _ => "",
        };
        let id = field_id(&inner);
        let (name, inner) = (name.to_owned(), inner.clone());
        let put = move |text: String| model.put(&inner, operand_from(&name, text));
        view! { <Input id label="Compared with" bare=true mono=true value example on_input=put /> }
    });
    let of_items = matches!(name, "some" | "every").then(|| condition(model, inner, true));
    let id = format!("{}-test-{has_key}", field_id(at));
    view! {
        <div class="stack tight">
            <div class="test">
                {key}
                <Select id label="Test" bare=true options=labelled(OPERATORS) value=operator on_change=change_operator />
                {compared}
            </div>
            {of_items.map(|condition| view! { <div class="nested">{condition}</div> })}
        </div>
    }
    .into_any()
}

fn rename(model: FormModel, at: &str, old_name: &str, new_name: &str, operand: Value) {
    if let Value::Object(mut keys) = model.get(at) {
        keys.remove(old_name);
        keys.insert(new_name.to_owned(), operand);
        model.reshape(at, keys.into());
    }
}

/// None for an operator that takes no text.
fn operand_text(operator: &str, operand: &Value) -> Option<String> {
    match operator {
        "exists" | "some" | "every" => None,
        "eq" => Some(spell(operand)),
        "member" => {
            let list = edit::inline(&items(operand.clone()).into());
            list.strip_prefix('[')?.strip_suffix(']').map(str::to_owned)
        }
        _ => Some(as_text(operand)),
    }
}

fn operand_from(operator: &str, text: String) -> Value {
    match operator {
        "eq" | "gt" | "gte" | "lt" | "lte" => guess(&text),
        "member" => match guess(&format!("[{text}]")) {
            list @ Value::Array(_) => list,
            _ => text.split(',').map(guess).collect(),
        },
        _ => text.into(),
    }
}
