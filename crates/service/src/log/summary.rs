//! A call in one line.

use policy::Event;
use serde_json::Value;

use crate::masking::cut_text;

/// Such as `Bash: git push`, in about `bytes`. `event` must be masked already.
pub(crate) fn summary(event: &Event, bytes: usize) -> String {
    let telling = ["command", "cmd", "file_path", "path", "url"].map(|key| &event.arguments[key]);
    let mut payloads =
        telling.into_iter().chain([&event.arguments, &event.content, &event.context]);
    let name = event.tool.as_deref().unwrap_or(event.action());
    let mut summary = match payloads.find(|payload| !payload.is_null()) {
        Some(Value::String(text)) => format!("{name}: {text}"),
        Some(structured) => format!("{name}: {structured}"),
        None => name.to_owned(),
    };
    cut_text(&mut summary, bytes);
    summary
}
