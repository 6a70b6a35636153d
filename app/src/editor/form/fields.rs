//! Renders a form from a table of its fields.

use leptos::prelude::*;
use serde_json::{Map, Value};

use super::model::{FormModel, as_text, child, guess, items, one_or_list, spell, text_or_null};
use crate::{
    dom::focus_soon,
    ui::{Button, Checkbox, Glyph, Input, Select, TextArea, labelled},
};

pub(super) type Options = &'static [(&'static str, &'static str)];

#[derive(Clone, Copy)]
pub(super) enum Kind {
    /// A name, a key or a pattern.
    Code,
    Prose,
    /// Code that may have several lines.
    Script,
    Number,
    /// A box whose tick writes this value.
    Flag(bool),
    Choice(Options),
    /// One item or several, a line each.
    Lines,
    /// The same, where even one item stands in a list.
    List,
    /// A map, with `key = value` on each line.
    Pairs,
}

#[derive(Clone, Copy)]
pub(super) struct Field {
    /// A JSON pointer, from the part of the model that the field is rendered for.
    at: &'static str,
    label: &'static str,
    kind: Kind,
    example: &'static str,
    hint: &'static str,
}

pub(super) const fn field(at: &'static str, label: &'static str, kind: Kind) -> Field {
    Field { at, label, kind, example: "", hint: "" }
}

impl Field {
    pub(super) const fn example(self, example: &'static str) -> Self {
        Self { example, ..self }
    }

    pub(super) const fn hint(self, hint: &'static str) -> Self {
        Self { hint, ..self }
    }

    pub(super) fn view(self, model: FormModel, within: &str) -> AnyView {
        let at = format!("{within}{}", self.at);
        let value = model.get(&at);
        let was_list = value.is_array() || matches!(self.kind, Kind::List);
        let shown = match self.kind {
            Kind::Lines | Kind::List => {
                items(value.clone()).iter().map(|item| as_text(item) + "\n").collect()
            }
            Kind::Pairs => {
                let pairs = value.as_object().into_iter().flatten();
                pairs.map(|(key, value)| format!("{key} = {}\n", spell(value))).collect()
            }
            _ => as_text(&value),
        };
        let shown = shown.strip_suffix('\n').unwrap_or(&shown).to_owned();
        let (id, Self { label, kind, example, hint, .. }) = (field_id(&at), self);
        let faults = model.faults.at_field(&at, Some(label));
        let put = move |text: String| model.put(&at, kind.read(text, was_list));
        let control = match kind {
            Kind::Code | Kind::Prose | Kind::Number => {
                let mono = !matches!(kind, Kind::Prose);
                view! { <Input id label value=shown example hint mono on_input=put /> }.into_any()
            }
            Kind::Flag(written) => {
                let tick = move |ticked: bool| put(if ticked { written.to_string() } else { String::new() });
                view! { <Checkbox id label checked={value == written} on_change=tick /> }.into_any()
            }
            Kind::Choice(options) => {
                view! { <Select id label options=labelled(options) value=shown hint on_change=put /> }.into_any()
            }
            Kind::Script | Kind::Lines | Kind::List | Kind::Pairs => {
                view! { <TextArea id label value=shown example hint on_input=put /> }.into_any()
            }
        };
        view! { <div class="checked">{control}{faults}</div> }.into_any()
    }
}

impl Kind {
    /// The value that a control's `text` stands for.
    fn read(self, text: String, was_list: bool) -> Value {
        match self {
            Self::Code => text_or_null(text.trim().to_owned()),
            Self::Prose | Self::Script | Self::Choice(_) => text_or_null(text),
            Self::Number | Self::Flag(_) => Some(guess(&text)).filter(|it| *it != "").into(),
            Self::Lines | Self::List => one_or_list(filled(&text).map(item).collect(), was_list),
            Self::Pairs => {
                let pairs: Map<_, _> = filled(&text).map(pair).collect();
                Some(pairs).filter(|pairs| !pairs.is_empty()).into()
            }
        }
    }
}

pub(super) fn field_id(pointer: &str) -> String {
    format!("field{}", pointer.replace(['/', ' '], "-"))
}

/// The fields side by side, as far as there is room.
pub(super) fn fields(model: FormModel, within: &str, fields: &[Field]) -> AnyView {
    let fields: Vec<_> = fields.iter().map(|field| field.view(model, within)).collect();
    view! { <div class="fields">{fields}</div> }.into_any()
}

/// One of several things of a kind, in a frame with a button called `label` that removes it.
pub(super) fn removable(
    legend: String,
    label: String,
    on_click: Callback<()>,
    body: AnyView,
) -> AnyView {
    view! {
        <div class="nested">
            <fieldset>
                <legend>{legend}</legend>
                <div class="stack tight">{body}<div class="row"><Button class="small danger" on_click>{label}</Button></div></div>
            </fieldset>
        </div>
    }
    .into_any()
}

/// A map of things that each have a name and fields of their own, such as labels.
pub(super) struct Named {
    pub(super) at: &'static str,
    pub(super) noun: &'static str,
    /// What a new one holds.
    pub(super) blank: fn() -> Value,
    pub(super) render: fn(FormModel, &str, &str) -> AnyView,
    /// Tidies up after one is removed.
    pub(super) removed: fn(FormModel, &str),
}

impl Named {
    pub(super) fn view(&'static self, model: FormModel) -> AnyView {
        let one = |name: &String| {
            let at = child(self.at, name);
            let body = (self.render)(model, &at, name);
            let (removed, label) = (name.clone(), format!("Remove {} {name}", self.noun));
            let remove = move || {
                model.reshape(&at, Value::Null);
                (self.removed)(model, &removed);
                focus_soon(field_id(self.at));
            };
            removable(name.clone(), label, remove.into(), body)
        };
        let all: Vec<_> =
            model.get(self.at).as_object().into_iter().flat_map(Map::keys).map(one).collect();

        let name = StoredValue::new(String::new());
        let add = move || {
            let at = child(self.at, name.read_value().trim());
            if at.ends_with('/') {
                focus_soon(field_id(self.at));
            } else if model.get(&at).is_null() {
                model.reshape(&at, (self.blank)());
            }
        };
        view! {
            <div class="stack">
                {all}
                <div class="row bottom">
                    <Input id=field_id(self.at) label=format!("Name of a new {}", self.noun) mono=true on_input=move |text: String| name.set_value(text) />
                    <Button icon=Glyph::PLUS on_click=add>{format!("Add {}", self.noun)}</Button>
                </div>
            </div>
        }
        .into_any()
    }
}

fn filled(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

/// Text, but for an item in its long form. A glob such as `{a,b}` has no colon.
fn item(line: &str) -> Value {
    let long_form = line.starts_with('{') && line.contains(": ");
    long_form.then(|| guess(line)).filter(Value::is_object).unwrap_or_else(|| line.into())
}

fn pair(line: &str) -> (String, Value) {
    let (key, value) = line.split_once('=').or(line.split_once(':')).unwrap_or((line, ""));
    (key.trim().to_owned(), guess(value))
}
