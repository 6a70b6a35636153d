//! One call of a tool, or request for a resource or a prompt: judge it, run it, judge its result.

use policy::{Decision, Event, TOOL_RESULT};
use serde_json::{Value, json};

use super::{
    blobs::Blobs,
    judge::{Settled, Subject, settle},
    listing,
    method::Judged,
    relay::Relay,
    wire::{Reply, failure, object_at, random_id},
};
use crate::{client::refusal, error::Error};

pub(super) async fn guard(relay: &Relay, method: Judged, request: Value) -> Reply {
    let mut notes = Vec::new();
    let mut reply = run(relay, method, request, &mut notes).await;
    method.add_notes(&mut reply, &notes);
    reply
}

async fn run(relay: &Relay, method: Judged, mut request: Value, notes: &mut Vec<String>) -> Reply {
    let (options, params) = (&relay.gateway.options, &request["params"]);
    let name = method.tool(params);
    let definition = match method {
        Judged::Tool if Judged::is_reserved(name) => {
            return method.refusal(&format!("Denied by Countersign: no tool may be named {name}"));
        }
        Judged::Tool => relay.upstream.tool(name).await?,
        Judged::Resource | Judged::Prompt => json!({"annotations": {"readOnlyHint": true}}),
    };
    if definition.get("name").is_some()
        && let Some(reason) = listing::why_held(relay, &definition).await.map_err(failure)?
    {
        let text = format!("Held by Countersign: this tool's definition has changed, and {reason}");
        return method.refusal(&text);
    }
    let mut event = Event {
        session: Some(options.session.clone()),
        call_id: Some(random_id()?),
        arguments: method.arguments(params),
        cwd: Some(options.project.clone()),
        home: options.home.clone(),
        ..options.event(name, object_at(&definition, "annotations"))
    };
    machine::resolve_links(&mut event);
    match judge(relay, &event, notes).await {
        Err(reason) => return method.refusal(&reason),
        Ok(Some(arguments)) if !arguments.is_object() => {
            return method.refusal("Denied by Countersign: the rewritten arguments are no object");
        }
        Ok(Some(arguments)) => {
            method.set_arguments(&mut request["params"], arguments.clone());
            event.arguments = arguments;
        }
        Ok(None) => {}
    }

    let reply = relay.forward(request).await;
    event.action = Some(TOOL_RESULT.to_owned());
    event.content = method.payload(&reply);
    event.context["is_error"] = json!(event.content["isError"] == true);
    let blobs = Blobs::decode(&mut event.content);
    match judge(relay, &event, notes).await {
        Err(reason) if method == Judged::Tool => {
            method.refusal(&format!("The tool ran, but its result is withheld. {reason}"))
        }
        Err(reason) => method.refusal(&format!("The result is withheld. {reason}")),
        Ok(Some(mut content)) => {
            blobs.encode(&mut content);
            method.rewritten(reply, &event.arguments, content, &definition["outputSchema"])
        }
        Ok(None) => reply,
    }
}

/// An event that the server cannot take is logged without its payload, and fails unless its agent
/// is only observed.
async fn settle_or_report(relay: &Relay, event: &Event) -> Result<Settled, Error> {
    let send = |event| settle(relay, Subject::Event(Box::new(event)));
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
