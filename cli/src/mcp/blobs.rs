//! Shows the policy the text of a resource that a server has sent as base64.

use std::collections::HashMap;

use base64::{
    Engine,
    engine::general_purpose::{STANDARD, STANDARD_NO_PAD},
};
use rmcp::model::JsonObject;
use serde_json::Value;

/// The `blob` of a resource while its content is under `text`.
const DECODED: &str = "as text";

/// Each blob as it was sent, by its text.
pub(super) struct Blobs(HashMap<String, String>);

impl Blobs {
    pub(super) fn decode(payload: &mut Value) -> Self {
        let mut sent = HashMap::new();
        each_object(payload, &mut |resource| {
            let is_resource = resource.contains_key("uri") && !resource.contains_key("text");
            let blob = resource.get("blob").and_then(Value::as_str).filter(|_| is_resource);
            if let Some((blob, text)) = blob.zip(blob.and_then(text_in)) {
                sent.insert(text.clone(), blob.to_owned());
                resource.insert("blob".into(), DECODED.into());
                resource.insert("text".into(), text.into());
            }
        });
        Self(sent)
    }

    /// A text that no rule changed gets its very bytes back. Any other becomes UTF-8.
    pub(super) fn encode(&self, payload: &mut Value) {
        each_object(payload, &mut |resource| {
            if resource.get("blob").is_some_and(|blob| blob == DECODED) {
                let text = resource.remove("text").unwrap_or_default();
                let text = text.as_str().unwrap_or_default();
                let blob = self.0.get(text).cloned().unwrap_or_else(|| STANDARD.encode(text));
                resource.insert("blob".into(), blob.into());
            }
        });
    }
}

fn text_in(blob: &str) -> Option<String> {
    let digits = blob.bytes().filter(|byte| *byte != b'=' && !byte.is_ascii_whitespace());
    let bytes = STANDARD_NO_PAD.decode(digits.collect::<Vec<_>>()).ok()?;
    match policy::text::decode(&bytes) {
        Ok(text) => Some(text.into_owned()),
        // A password in Latin-1 is still one.
        Err(_) => (!bytes.contains(&0)).then(|| String::from_utf8_lossy(&bytes).into_owned()),
    }
}

fn each_object(value: &mut Value, visit: &mut impl FnMut(&mut JsonObject)) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| each_object(item, visit)),
        Value::Object(members) => {
            visit(members);
            members.values_mut().for_each(|member| each_object(member, visit));
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn text_in_any_encoding_is_shown_and_keeps_its_bytes_unless_it_changes() {
        let files: [&[u8]; 4] = [b"pw", b"\xff\xfep\0w\0!\0", b"pw \xe9", b"\x89PNG\0"];
        let sent = json!(files.map(|bytes| json!({"uri": "a:", "blob": STANDARD.encode(bytes)})));
        let mut payload = sent.clone();
        let blobs = Blobs::decode(&mut payload);
        let texts = [0, 1, 2, 3].map(|at| payload[at]["text"].as_str());
        assert_eq!(texts, [Some("pw"), Some("pw!"), Some("pw \u{fffd}"), None]);
        payload[0]["text"] = "x".into();
        blobs.encode(&mut payload);
        assert_eq!(payload, json!([{"uri": "a:", "blob": "eA=="}, sent[1], sent[2], sent[3]]));
    }
}
