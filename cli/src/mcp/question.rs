//! Puts upstream's form elicitation to a person in the console.

use api::Question;
use policy::{Cause, Decision};
use serde_json::{Value, json};

use super::{
    judge::{Subject, settle},
    relay::Relay,
    wire::{Reply, failure, random_id},
};

/// The elicitation's result. `params` are its own.
pub(super) async fn ask(relay: &Relay, params: &Value) -> Reply {
    let options = &relay.gateway.options;
    let message = params["message"].as_str().unwrap_or_default();
    let schema = &params["requestedSchema"];
    let has_fields = schema["properties"].as_object().is_some_and(|fields| !fields.is_empty());
    let question = Question {
        message: format!("The MCP server {} asks: {message}", options.name),
        requested_schema: has_fields.then(|| schema.clone()),
        session: Some(options.session.clone()),
        call_id: Some(random_id()?),
    };
    let settled = settle(relay, Subject::Question(question)).await;
    let verdict = settled.map_err(failure)?.verdict;
    Ok(match (verdict.decision, verdict.cause) {
        (Decision::Allow, _) => {
            json!({"action": "accept", "content": verdict.answer.unwrap_or_else(|| json!({}))})
        }
        (_, Cause::Declined) => json!({"action": "decline"}),
        _ => json!({"action": "cancel"}),
    })
}
