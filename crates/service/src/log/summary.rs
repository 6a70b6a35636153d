//! A call in one line.

use policy::{Asked, Event};
use serde_json::Value;

use crate::masking::{CUT_MARK, cut_text};

/// The arguments that say most, the most telling first.
const TELLING: [&str; 5] = ["command", "cmd", "file_path", "path", "url"];
/// How much of each further argument is given.
const ARGUMENT_BYTES: usize = 100;

/// Such as `Bash: git push`, in about `bytes`. `event` must be masked already.
pub(crate) fn summary(event: &Event, bytes: usize) -> String {
    let telling = TELLING.map(|key| &event.arguments[key]);
    let mut payloads =
        telling.into_iter().chain([&event.arguments, &event.content, &event.context]);
    let name = event.tool.as_deref().unwrap_or(event.action());
    let mut summary = match payloads.find(|payload| !payload.is_null()) {
        Some(payload) => format!("{name}: {}", plainly(payload)),
        None => name.to_owned(),
    };
    cut_text(&mut summary, bytes);
    summary
}

/// The same, and in as many bytes again what that leaves out: the parts that asked, where it was cut,
/// and the other arguments. `asked` must be masked too.
pub(crate) fn full_summary(event: &Event, asked: &[Asked], bytes: usize) -> String {
    let mut text = summary(event, bytes);
    let is_cut = text.ends_with(CUT_MARK);
    let parts = asked.iter().filter(|_| is_cut).map(|part| part.effect.clone());
    let told = TELLING.into_iter().find(|key| !event.arguments[key].is_null());
    // An agent's description is its own claim about the call.
    let is_other = |key: &str| told.is_some_and(|told| told != key) && key != "description";
    let arguments = event.arguments.as_object().into_iter().flatten();
    let others = arguments.filter(|(key, _)| is_other(key)).map(|(key, value)| {
        let mut value = plainly(value);
        cut_text(&mut value, ARGUMENT_BYTES);
        format!("{key}: {value}")
    });
    let mut rest = parts.chain(others).collect::<Vec<_>>().join(", ");
    if !rest.is_empty() {
        cut_text(&mut rest, bytes);
        text.extend([" (", &rest, ")"]);
    }
    text
}

fn plainly(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
