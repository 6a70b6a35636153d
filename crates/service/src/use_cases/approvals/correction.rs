//! Slips in a correction, which are refused before it is judged.

use effects::{EffectSettings, analyse};
use hosts::{Abilities, Host};
use policy::Event;
use serde_json::{Number, Value};

use crate::{Error, Result};

/// Whether `arguments` can stand in for those of `call`.
pub(super) fn check(call: &Event, arguments: &Value, settings: &EffectSettings) -> Result<()> {
    let empty = |what: &str| {
        let detail =
            format!("A correction cannot leave {what} empty. To stop the call, decline it.");
        Err(Error::invalid("empty_correction", detail))
    };
    if let Some(key) = emptied_subject(call, arguments, settings) {
        return empty(&format!("`{key}`"));
    }
    if is_blank(arguments) {
        return empty("the call");
    }
    check_numbers(call, arguments)
}

/// An argument that said what the call runs, touches or contacts, and now says nothing. Others may
/// be emptied, as an edit's new text is to delete the old.
fn emptied_subject<'a>(
    call: &'a Event,
    arguments: &Value,
    settings: &EffectSettings,
) -> Option<&'a String> {
    let effects = analyse(call, settings);
    let is_subject = |key: &String, corrected: &Value| {
        let mut emptied = call.clone();
        emptied.arguments[key] = corrected.clone();
        *analyse(&emptied, settings) != *effects
    };
    let is_line = |key: &String| matches!(effects.line_key(), Some([_, line, ..]) if line == key);
    let given = call.arguments.as_object()?.iter().filter(|(_, value)| !is_blank(value));
    given.map(|(key, _)| key).find(|key| match arguments.get(key.as_str()) {
        Some(corrected) => is_blank(corrected) && is_subject(key, corrected),
        None => is_line(key),
    })
}

fn is_blank(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::String(text) => text.trim().is_empty(),
        Value::Array(items) => items.iter().all(is_blank),
        Value::Object(members) => members.values().all(is_blank),
        Value::Bool(_) | Value::Number(_) => false,
    }
}

/// A host reads its hook's answer itself, and may make each number a 64-bit float.
fn check_numbers(call: &Event, arguments: &Value) -> Result<()> {
    let host = Abilities::of(call).map(Abilities::host);
    let Some(host) = host.filter(|host| *host != Host::Telos) else { return Ok(()) };
    let sent = inexact_numbers(&call.arguments);
    if inexact_numbers(arguments).iter().all(|number| sent.contains(number)) {
        return Ok(());
    }
    let detail = format!(
        "The correction has a number with so many digits that {} may round it. Put it in quotes \
         if the tool takes text, or decline the call with a note.",
        host.title()
    );
    Err(Error::invalid("inexact_correction", detail))
}

fn inexact_numbers(value: &Value) -> Vec<&Number> {
    match value {
        Value::Number(number) if !survives_as_float(number) => vec![number],
        Value::Array(items) => items.iter().flat_map(inexact_numbers).collect(),
        Value::Object(members) => members.values().flat_map(inexact_numbers).collect(),
        _ => Vec::new(),
    }
}

fn survives_as_float(number: &Number) -> bool {
    let digits = |text: String| {
        let mantissa = text.split(['e', 'E']).next().unwrap_or_default();
        mantissa.replace(['-', '.'], "").trim_matches('0').to_owned()
    };
    number.as_f64().is_some_and(|float| digits(format!("{float:e}")) == digits(number.to_string()))
}
