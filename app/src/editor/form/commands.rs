//! The rows of a rule's `command`.

use leptos::prelude::*;
use serde_json::{Value, json};

use super::model::{FormModel, as_text, items, one_or_list};
use crate::{
    dom::focus_soon,
    ui::{Button, Checkbox, Glyph, IconButton, Input},
};

const HINT: &str = "A command matches by its leading words, and * stands for any text. A leading ! \
    excludes it. Flags count in any position; -f|--force gives two spellings of one flag.";

#[component]
pub(super) fn Commands(model: FormModel) -> AnyView {
    let count = items(model.get("/command")).len().max(1);
    let add = move || {
        change(model, &|commands| commands.resize(count + 1, "".into()));
        model.shape.notify();
        focus_soon(format!("command-{count}-run"));
    };
    let rows: Vec<_> = (0..count).map(|index| view! { <CommandRow model index count /> }).collect();
    view! {
        <div class="stack tight">
            {rows}
            {model.faults.at("/command")}
            <div class="row"><Button class="small" icon=Glyph::PLUS on_click=add>"Add command"</Button></div>
            <p class="hint">{HINT}</p>
        </div>
    }
    .into_any()
}

/// The rule without the rows that were added and left empty.
pub(super) fn without_blanks(mut rule: Value) -> Value {
    if let Some(Value::Array(commands)) = rule.get_mut("command") {
        commands.retain(|command| *command != "");
    }
    rule
}

#[component]
fn CommandRow(model: FormModel, index: usize, count: usize) -> AnyView {
    let command = long_form(items(model.get("/command")).get(index));
    let (number, bare) = (index + 1, index > 0);
    let input = |key: &'static str,
                 label: &str,
                 value: String,
                 example: &'static str,
                 read: fn(&str) -> Value| {
        let label = if bare { format!("{label} {number}") } else { label.to_owned() };
        let put = move |text: String| set(model, index, key, read(&text));
        view! { <Input id=format!("command-{index}-{key}") label value example bare mono=true on_input=put /> }.into_any()
    };
    let words_of = |key: &'static str, label: &str, example: &'static str| {
        let quote = |word: String| if word.contains(' ') { format!("\"{word}\"") } else { word };
        let shown: Vec<_> = items(command[key].clone()).iter().map(as_text).map(quote).collect();
        let example = if bare { "" } else { example };
        input(key, label, shown.join(" "), example, |text| {
            Some(words(text)).filter(|it| !it.is_empty()).into()
        })
    };
    let set_exact = move |ticked: bool| set(model, index, "exact", ticked.then_some(true).into());
    let remove = move || {
        change(model, &|commands| {
            commands.splice(index..commands.len().min(number), []).for_each(drop)
        });
        model.shape.notify();
        focus_soon(format!("command-{}-run", index.min(count.saturating_sub(2))));
    };
    view! {
        <div class="command-row">
            {input("run", "Starts with", as_text(&command["run"]), "git push", |text| text.trim().into())}
            {words_of("flags", "With flags", "-f|--force")}
            {words_of("args", "With arguments", "main")}
            <Checkbox label="Nothing more" checked={command["exact"] == true} on_change=set_exact />
            <IconButton icon=Glyph::CROSS label=format!("Remove command {number}") on_click=remove />
        </div>
        {model.faults.at(&format!("/command/{index}"))}
    }
    .into_any()
}

fn long_form(command: Option<&Value>) -> Value {
    match command {
        Some(Value::Object(keys)) => keys.clone().into(),
        short => json!({"run": short.map(as_text).unwrap_or_default()}),
    }
}

fn set(model: FormModel, index: usize, key: &str, value: Value) {
    change(model, &|commands| {
        commands.resize(commands.len().max(index + 1), "".into());
        let Value::Object(mut keys) = long_form(commands.get(index)) else { return };
        keys.insert(key.to_owned(), value.clone());
        keys.retain(|_, value| !value.is_null());
        let short = keys.get("run").filter(|_| keys.len() == 1).cloned();
        commands[index] = short.unwrap_or(keys.into());
    });
}

/// The key always stays: without it the rule would be about every call.
fn change(model: FormModel, change: &dyn Fn(&mut Vec<Value>)) {
    let written = model.get("/command");
    let was_list = written.is_array();
    let mut commands = items(written);
    change(&mut commands);
    model.put(
        "/command",
        if commands.is_empty() { "".into() } else { one_or_list(commands, was_list) },
    );
}

/// Splits at spaces, but for those in double quotes.
fn words(text: &str) -> Vec<String> {
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => part.split_whitespace().map(str::to_owned).collect(),
        _ => vec![part.to_owned()],
    };
    text.split('"').enumerate().flat_map(part).collect()
}
