//! One tool call: judge it, run it, judge its result.

use policy::{Decision, Event, TOOL_RESULT};
use serde_json::{Value, json};

use super::{
    judge::{Settled, Subject, settle},
    relay::Relay,
    rewrite::{payload, rewritten},
    wire::{Reply, object_at, random_id, text_block, tool_error},
};
use crate::{client::refusal, error::Error};

pub(super) async fn guard(relay: &Relay, mut request: Value) -> Reply {
    let mut notes = Vec::new();
    let mut result = run(relay, &mut request, &mut notes).await?;
    if let Some(Value::Array(content)) = result.get_mut("content") {
        content.extend(notes.iter().map(|note| text_block(note)));
    }
    Ok(result)
}

async fn run(relay: &Relay, request: &mut Value, notes: &mut Vec<String>) -> Reply {
    let params = &request["params"];
    let tool = relay.upstream.tool(params["name"].as_str().unwrap_or_default()).await?;
    let mut event = call_event(relay, params, &tool["annotations"])?;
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
        Ok(Some(content)) => Ok(rewritten(
            &reply.unwrap_or_else(|_| json!({"isError": true})),
            content,
            &tool["outputSchema"],
        )),
        Ok(None) => reply,
    }
}

fn call_event(
    relay: &Relay,
    params: &Value,
    annotations: &Value,
) -> Result<Event, rmcp::ErrorData> {
    let options = &relay.gateway.options;
    let tool = params["name"].as_str().unwrap_or_default();
    let annotations = if annotations.is_null() { json!({}) } else { annotations.clone() };
    let arguments = Value::Object(object_at(params, "arguments"));
    let mut event = Event {
        session: Some(options.session.clone()),
        call_id: Some(random_id()?),
        client: Some("mcp".to_owned()),
        context: json!({"annotations": annotations}),
        cwd: Some(options.project.clone()),
        home: options.home.clone(),
        ..Event::tool_call(format!("mcp__{}__{tool}", options.name), arguments)
    };
    machine::resolve_links(&mut event);
    Ok(event)
}

/// An event that the server cannot take is logged without its payload, and fails unless its agent
/// is only observed.
async fn settle_or_report(relay: &Relay, event: &Event) -> Result<Settled, Error> {
    let send = |event| settle(relay, Subject::Event(Box::new(event)), true);
    let fits = serde_json::to_vec(event).is_ok_and(|it| it.len() <= api::MAX_EVENT_BYTES as usize);
    let settled =
        if fits { send(event.clone()).await } else { Err(Error::new("it is over 8 MiB")) };
    let fault = match settled {
        Err(Error::Client(refusal)) if refusal.status() == Some(400) => Error::Client(refusal),
        Err(fault) if !fits => fault,
        other => return other,
    };
    let placeholder_event = Event {
        arguments: Value::Null,
        content: Value::Null,
        context: json!({"unreadable": fault.to_string()}),
        ..event.clone()
    };
    send(placeholder_event).await.ok().filter(|settled| !settled.verdict.enforced).ok_or(fault)
}

/// The rewritten payload, if any, or why the event may not pass. Adds what the model should know.
async fn judge(
    relay: &Relay,
    event: &Event,
    notes: &mut Vec<String>,
) -> Result<Option<Value>, String> {
    let Settled { verdict, first_arguments } = settle_or_report(relay, event)
        .await
        .map_err(|error| format!("Countersign could not judge this: {error}"))?;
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
