//! The methods that are judged, and how each looks to the policy and to the client.
//!
//! Every result is judged in the shape of a tool's, so that one rule serves them all.

use effects::{GET_PROMPT, READ_RESOURCE};
use rmcp::model::{ErrorData, GetPromptResult, ReadResourceResult};
use serde_json::{Value, json};

use super::{
    rewrite,
    wire::{CALL_TOOL, Reply, convert, object_at, text_block, tool_error},
};

/// Where feedback stands among a resource's contents.
const FEEDBACK_URI: &str = "countersign:feedback";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Judged {
    Tool,
    Resource,
    Prompt,
}

impl Judged {
    pub(super) fn of(method: &str) -> Option<Self> {
        match method {
            CALL_TOOL => Some(Self::Tool),
            READ_RESOURCE => Some(Self::Resource),
            GET_PROMPT => Some(Self::Prompt),
            _ => None,
        }
    }

    /// Whether rules would take a tool of this name for a resource or a prompt.
    pub(super) fn is_reserved(tool: &str) -> bool {
        [READ_RESOURCE, GET_PROMPT].contains(&tool)
    }

    /// The `TOOL` of `mcp__NAME__TOOL`.
    pub(super) fn tool(self, params: &Value) -> &str {
        match self {
            Self::Tool => params["name"].as_str().unwrap_or_default(),
            Self::Resource => READ_RESOURCE,
            Self::Prompt => GET_PROMPT,
        }
    }

    pub(super) fn arguments(self, params: &Value) -> Value {
        match self {
            Self::Tool => Value::Object(object_at(params, "arguments")),
            Self::Resource | Self::Prompt => params.clone(),
        }
    }

    pub(super) fn set_arguments(self, params: &mut Value, arguments: Value) {
        match self {
            Self::Tool => params["arguments"] = arguments,
            Self::Resource | Self::Prompt => *params = arguments,
        }
    }

    /// Only a tool has a result that says that it failed.
    pub(super) fn refusal(self, text: &str) -> Reply {
        match self {
            Self::Tool => Ok(tool_error(text)),
            Self::Resource | Self::Prompt => Err(ErrorData::internal_error(text.to_owned(), None)),
        }
    }

    /// The parts of a reply that the model or the user reads.
    pub(super) fn payload(self, reply: &Reply) -> Value {
        let result = match reply {
            Ok(result) => result,
            // An error can carry as much as a result.
            Err(error) => return tool_error(&json!(error).to_string()),
        };
        match self {
            Self::Tool => rewrite::payload(result),
            Self::Resource => json!({"content": result["contents"]}),
            Self::Prompt => {
                let block = |message: &Value| {
                    let mut block = object_at(message, "content");
                    block.insert("role".into(), message["role"].clone());
                    block
                };
                let messages = result["messages"].as_array().into_iter().flatten();
                let mut payload = json!({"content": messages.map(block).collect::<Vec<_>>()});
                if let Some(description) = result.get("description") {
                    payload["description"] = description.clone();
                }
                payload
            }
        }
    }

    /// The reply to a request with `arguments`, with `payload` in place of its own.
    pub(super) fn rewritten(
        self,
        reply: Reply,
        arguments: &Value,
        payload: Value,
        schema: &Value,
    ) -> Reply {
        let as_text = || payload.as_str().map_or_else(|| payload.to_string(), str::to_owned);
        let blocks = payload["content"].as_array();
        match (self, reply) {
            (Self::Tool, reply) => {
                let original = reply.unwrap_or_else(|_| json!({"isError": true}));
                Ok(rewrite::rewritten(&original, payload, schema))
            }
            (_, Err(error)) => {
                let text = payload["content"][0]["text"].as_str().map_or_else(as_text, Into::into);
                let rewritten = serde_json::from_str(&text);
                Err(rewritten.unwrap_or_else(|_| ErrorData::new(error.code, text, None)))
            }
            (Self::Resource, Ok(mut result)) if result.is_object() => {
                let located = |block: &Value| {
                    let mut block = block.as_object()?.clone();
                    block.entry("uri").or_insert_with(|| arguments["uri"].clone());
                    Some(block)
                };
                result["contents"] =
                    json!(blocks.map(|all| all.iter().map(located).collect::<Vec<_>>()));
                if convert::<ReadResourceResult>(&result).is_err() {
                    result["contents"] = json!([{"uri": arguments["uri"], "text": as_text()}]);
                }
                Ok(result)
            }
            (Self::Prompt, Ok(mut result)) if result.is_object() => {
                let message = |block: &Value| {
                    let role = block.get("role").cloned().unwrap_or_else(|| "user".into());
                    json!({"role": role, "content": block})
                };
                result["messages"] =
                    json!(blocks.map(|all| all.iter().map(message).collect::<Vec<_>>()));
                result["description"] = json!(payload["description"].as_str());
                if convert::<GetPromptResult>(&result).is_err() {
                    result["messages"] = json!([user_message(&as_text())]);
                }
                Ok(result)
            }
            (_, Ok(_)) => self.refusal("The MCP server's result is no object"),
        }
    }

    /// Adds what the model should know.
    pub(super) fn add_notes(self, reply: &mut Reply, notes: &[String]) {
        let (key, item): (_, fn(&str) -> Value) = match self {
            Self::Tool => ("content", text_block),
            Self::Resource => ("contents", |text| json!({"uri": FEEDBACK_URI, "text": text})),
            Self::Prompt => ("messages", user_message),
        };
        match reply {
            Ok(result) => {
                if let Some(Value::Array(all)) = result.get_mut(key) {
                    all.extend(notes.iter().map(|note| item(note)));
                }
            }
            Err(error) => {
                notes.iter().for_each(|note| *error.message.to_mut() += &format!("\n{note}"));
            }
        }
    }
}

fn user_message(text: &str) -> Value {
    json!({"role": "user", "content": text_block(text)})
}
