//! Makes a tool's result from the payload that the policy left.
//!
//! A result says the same thing twice, as text and as `structuredContent`. What a rule takes out of
//! one copy must not survive in the other, and a client refuses a structure that breaks the tool's
//! `outputSchema`, or a success that lacks one.

use std::collections::HashSet;

use rmcp::model::CallToolResult;
use serde_json::{Value, json};

use super::{
    output_schema::still_fits,
    wire::{convert, text_block},
};

const STRUCTURE: &str = "structuredContent";
/// The parts of a result that the model or the user reads.
const PAYLOAD: [&str; 3] = ["content", STRUCTURE, "isError"];
/// The most bytes that are searched for a structure's strings. Past that, it is withheld.
const MAX_SEARCHED: usize = 1 << 30;
/// A shorter value is part of a lost text by chance.
const SHORTEST: usize = 4;
const ONLY_TEXT: &str = "The tool ran. Countersign's policy changed its result, which no longer \
                         fits the tool's output schema, so it is given as text and marked as an error.";

pub(super) fn payload(result: &Value) -> Value {
    let parts = PAYLOAD.iter().filter_map(|&key| Some((key.to_owned(), result.get(key)?.clone())));
    Value::Object(parts.collect())
}

/// A result with `content` as its payload. Anything that is not shaped like one becomes its text.
pub(super) fn rewritten(original: &Value, content: Value, schema: &Value) -> Value {
    let as_text =
        |text: &str| json!({"content": [text_block(text)], "isError": original["isError"] == true});
    let mut result = match content {
        Value::String(text) => as_text(&text),
        _ if content["content"].is_array() && convert::<CallToolResult>(&content).is_ok() => {
            payload(&content)
        }
        other => as_text(&other.to_string()),
    };
    let needs_structure = !schema.is_null() || result.get(STRUCTURE).is_some();
    if let Some(old) = original.get(STRUCTURE).filter(|_| needs_structure) {
        let given = result.as_object_mut().and_then(|result| result.remove(STRUCTURE));
        if let Some(given) = given.as_ref().filter(|given| *given != old) {
            update_copies(&mut result, old, given);
        }
        let texts = Texts { old: text_of(original), new: text_of(&result) };
        match texts.structure(old, given) {
            Some(new) if still_fits(schema, old, &new) => result[STRUCTURE] = new,
            _ if schema.is_null() => {}
            misfit => {
                let unsaid = misfit.filter(|new| !is_json_of(&texts.new, new));
                let notes = unsaid.map(|new| new.to_string()).into_iter().chain([ONLY_TEXT.into()]);
                if let Some(blocks) = result["content"].as_array_mut() {
                    blocks.extend(notes.map(|note| text_block(&note)));
                }
                result["isError"] = true.into();
            }
        }
    }
    if let Some(mut meta) = original.get("_meta").cloned()
        && (Texts { old: text_of(original), new: text_of(&result) }).scrub(&mut meta)
    {
        result["_meta"] = meta;
    }
    result
}

fn text_of(result: &Value) -> String {
    let blocks = result["content"].as_array().into_iter().flatten();
    let texts = blocks.filter_map(|block| block.get("resource").unwrap_or(block)["text"].as_str());
    texts.collect::<Vec<_>>().join("\n")
}

fn is_json_of(text: &str, structure: &Value) -> bool {
    api::json::from_str(text).is_ok_and(|json| policy::number::equal(&json, structure))
}

/// Where a block of text is still the old structure, or its one string, it becomes the new.
fn update_copies(result: &mut Value, old: &Value, new: &Value) {
    for block in result["content"].as_array_mut().into_iter().flatten() {
        let Some(text) = block["text"].as_str() else { continue };
        let member = old.as_object().into_iter().flatten().find(|(_, value)| *value == text);
        if let Some((key, _)) = member {
            block["text"] = new[key].as_str().map_or_else(|| new.to_string(), Into::into).into();
        } else if is_json_of(text, old) {
            block["text"] = new.to_string().into();
        }
    }
}

/// All of a result's text, before and after the rewrite.
struct Texts {
    old: String,
    new: String,
}

impl Texts {
    /// The structure that goes with the new text. `given` is the one that the policy left, if any.
    fn structure(&self, old: &Value, given: Option<Value>) -> Option<Value> {
        let is_same = given.as_ref().is_none_or(|given| given == old);
        if self.old == self.new && given.is_some() {
            return given;
        }
        if is_same && is_json_of(&self.old, old) {
            return api::json::from_str(&self.new).ok().filter(Value::is_object);
        }
        let Some(mut structure) = given else {
            // Nothing of the old structure may be kept but its keys.
            let mut structure = old.clone();
            let mut values = leaves(&mut structure);
            let is_copy = !values.is_empty() && values.iter().all(|it| **it == *self.old);
            values.iter_mut().for_each(|value| **value = self.new.as_str().into());
            return is_copy.then_some(structure);
        };
        self.scrub(&mut structure).then_some(structure)
    }

    /// Masks the values that the text has lost. False if there is too much to search.
    fn scrub(&self, structure: &mut Value) -> bool {
        let kept: HashSet<&str> = self.new.lines().collect();
        let lost: Vec<&str> = self.old.lines().filter(|line| !kept.contains(line)).collect();
        let lost = lost.join("\n");
        let mut searched = 0;
        for value in leaves(structure) {
            let text = match &*value {
                Value::String(text) if *text == self.old => {
                    *value = self.new.as_str().into();
                    continue;
                }
                Value::String(text) => text.clone(),
                Value::Number(number) => number.to_string(),
                _ => continue,
            };
            let mut search = |haystack: &str, line: &str| {
                searched += haystack.len();
                searched <= MAX_SEARCHED && haystack.contains(line)
            };
            let mut lines =
                text.lines().filter(|line| line.len() >= SHORTEST && !kept.contains(line));
            if lines.any(|line| search(&lost, line) && !search(&self.new, line)) {
                *value = policy::detect::MASK.into();
            }
        }
        searched <= MAX_SEARCHED
    }
}

fn leaves(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(items) => items.iter_mut().flat_map(leaves).collect(),
        Value::Object(members) => members.values_mut().flat_map(leaves).collect(),
        leaf => vec![leaf],
    }
}
