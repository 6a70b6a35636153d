//! The text of a host's structured result, and the way back.

use serde_json::Value;

/// Keys whose strings give the structure or hold binary data, and are no text for the model.
const NOT_TEXT: [&str; 12] = [
    "type",
    "mode",
    "role",
    "mimeType",
    "filePath",
    "finishReason",
    "tool_call_id",
    "created_at",
    "base64",
    "inlineData",
    "ToolCall",
    "Thinking",
];
/// Keys that hold a result's main text, the likeliest first.
const MAIN: [&str; 5] = ["stdout", "text", "result", "content", "output"];

fn is_text(key: &str, kind: Option<&str>) -> bool {
    let is_binary = key == "data" && matches!(kind, Some("image" | "audio" | "base64"));
    !is_binary && !NOT_TEXT.contains(&key)
}

/// Every piece of text in `value`, with the key that it stands under.
fn pieces<'a>(key: &'a str, value: &'a mut Value, found: &mut Vec<(&'a str, &'a mut String)>) {
    match value {
        Value::String(text) => found.push((key, text)),
        Value::Array(items) => items.iter_mut().for_each(|item| pieces(key, item, found)),
        Value::Object(fields) => {
            let kind = fields.get("type").and_then(Value::as_str).map(str::to_owned);
            let mut fields: Vec<_> = fields.iter_mut().collect();
            // Key order depends on serde_json's features; the main text comes first in any case.
            fields.sort_by_key(|(key, _)| (rank(key), *key));
            for (key, field) in fields {
                if is_text(key, kind.as_deref()) {
                    pieces(key, field, found);
                }
            }
        }
        _ => {}
    }
}

fn rank(key: &str) -> usize {
    MAIN.iter().position(|main| *main == key).unwrap_or(MAIN.len())
}

/// The text in `value`, each piece on lines of its own.
pub(super) fn text_of(mut value: Value) -> String {
    if let Value::String(text) = value {
        return text;
    }
    let mut found = Vec::new();
    pieces("", &mut value, &mut found);
    let texts = found.iter().map(|(_, text)| text.as_str()).filter(|text| !text.is_empty());
    texts.collect::<Vec<_>>().join("\n")
}

/// `shape`, a host's structured result, with `text` in place of all its own text.
///
/// Text with as many lines as before goes back piece by piece, so a redaction keeps the structure.
/// Any other goes into the main piece, and the rest are emptied.
pub fn with_text(mut shape: Value, text: &str) -> Value {
    let mut found = Vec::new();
    pieces("", &mut shape, &mut found);
    let line_count = |text: &str| text.split('\n').count();
    let filled = found.iter().filter(|(_, piece)| !piece.is_empty());
    if filled.map(|(_, piece)| line_count(piece)).sum::<usize>() == line_count(text) {
        let mut lines = text.split('\n');
        for (_, piece) in found.into_iter().filter(|(_, piece)| !piece.is_empty()) {
            *piece = lines.by_ref().take(line_count(piece)).collect::<Vec<_>>().join("\n");
        }
    } else {
        found.iter_mut().for_each(|(_, piece)| piece.clear());
        if let Some((_, main)) = found.into_iter().min_by_key(|(key, _)| rank(key)) {
            main.push_str(text);
        }
    }
    shape
}
