//! One tool call: judge it, run it, judge its result.

use policy::{Decision, Event, TOOL_RESULT};
use rmcp::model::CallToolResult;
use serde_json::{Value, json};

use super::judge::{Settled, Subject, settle};
use super::relay::Relay;
use super::wire::{Reply, convert, object_at, random_id, text_block, tool_error};
use crate::client::refusal;
use crate::links;

/// The parts of a result that the model or the user reads.
const PAYLOAD: [&str; 3] = ["content", "structuredContent", "isError"];

pub(super) async fn guard(relay: &Relay, mut request: Value) -> Reply {
    let mut notes = Vec::new();
    let mut result = run(relay, &mut request, &mut notes).await?;
    if let Some(content) = result["content"].as_array_mut() {
        content.extend(notes.iter().map(|note| text_block(note)));
    }
    Ok(result)
}

async fn run(relay: &Relay, request: &mut Value, notes: &mut Vec<String>) -> Reply {
    let mut event = call_event(relay, &request["params"]).await?;
    match judge(relay, &event, notes).await {
        Err(reason) => return Ok(tool_error(&reason)),
        Ok(Some(arguments)) if !arguments.is_object() => {
            return Ok(tool_error("Denied by Countersign: the rewritten arguments are no object"));
        }
        Ok(Some(arguments)) => {
            request["params"]["arguments"] = arguments.clone();
            event.arguments = arguments;
        }
        Ok(None) => {}
    }

    let reply = relay.forward(request.take()).await;
    event.action = Some(TOOL_RESULT.to_owned());
    event.content = match &reply {
        Ok(result) => payload(result),
        // An error can carry as much as a result.
        Err(error) => tool_error(&json!(error).to_string()),
    };
    event.context["is_error"] = json!(event.content["isError"] == true);
    match judge(relay, &event, notes).await {
        Err(reason) => {
            Ok(tool_error(&format!("The tool ran, but its result is withheld. {reason}")))
        }
        Ok(Some(content)) => Ok(rewritten(reply.unwrap_or_default(), content)),
        Ok(None) => reply,
    }
}

async fn call_event(relay: &Relay, params: &Value) -> Result<Event, rmcp::ErrorData> {
    let settings = &relay.shared.settings;
    let tool = params["name"].as_str().unwrap_or_default();
    let annotations = relay.upstream.annotations(tool).await?;
    let annotations = if annotations.is_null() { json!({}) } else { annotations };
    let arguments = Value::Object(object_at(params, "arguments"));
    let mut event = Event {
        session: Some(settings.session.clone()),
        call_id: Some(random_id()?),
        client: Some("mcp".to_owned()),
        context: json!({"annotations": annotations}),
        cwd: Some(settings.project.clone()),
        home: settings.home.clone(),
        ..Event::tool_call(format!("mcp__{}__{tool}", settings.name), arguments)
    };
    links::resolve(&mut event);
    Ok(event)
}

/// The rewritten payload, if any, or why the event may not pass. Adds what the model should know.
async fn judge(
    relay: &Relay,
    event: &Event,
    notes: &mut Vec<String>,
) -> Result<Option<Value>, String> {
    let settled = settle(relay, Subject::Event(Box::new(event.clone())), true).await;
    let Settled { verdict, first_arguments } =
        settled.map_err(|error| format!("Countersign could not judge this: {error}"))?;
    if !verdict.enforced {
        return Ok(None);
    }
    notes.extend(verdict.feedback.iter().cloned());
    if verdict.decision != Decision::Allow {
        return Err(refusal(&verdict));
    }
    notes.extend(verdict.answer.map(|answer| format!("The reviewer answered: {answer}")));
    if event.action() == TOOL_RESULT {
        return Ok(verdict.ruling.content);
    }
    let arguments = verdict.ruling.arguments;
    if let Some(corrected) = arguments.as_ref().filter(|_| arguments != first_arguments) {
        notes.push(format!("A reviewer corrected this call. It ran with: {corrected}"));
    }
    Ok(arguments)
}

fn payload(result: &Value) -> Value {
    let parts = PAYLOAD.iter().filter_map(|&key| Some((key.to_owned(), result.get(key)?.clone())));
    Value::Object(parts.collect())
}

/// A result with `content` as its payload. Anything that is not shaped like one becomes its text.
fn rewritten(original: Value, content: Value) -> Value {
    let mut result = match content {
        Value::String(text) => json!({"content": [text_block(&text)]}),
        _ if content["content"].is_array() && convert::<CallToolResult>(&content).is_ok() => {
            payload(&content)
        }
        other => json!({"content": [text_block(&other.to_string())]}),
    };
    if let Some(meta) = original.get("_meta") {
        result["_meta"] = meta.clone();
    }
    result
}
