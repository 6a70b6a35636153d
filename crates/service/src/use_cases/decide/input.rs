//! The limits on what an agent sends.

use api::ErrorKind;
use policy::Event;
use serde_json::Value;

use crate::{Error, Result, cache::agents::AgentSnapshot, masking::Redactions};

const MAX_NAME_BYTES: usize = 1 << 10;
const MAX_PATH_BYTES: usize = 4 << 10;

/// Reads an event from a request's body.
pub fn parse_event(body: &[u8]) -> Result<Event> {
    if body.len() > api::MAX_EVENT_BYTES as usize {
        return Err(Error::new(
            ErrorKind::TooLarge,
            "too_large",
            "An event may have at most 8 MiB.",
        ));
    }
    let malformed = |fault: &dyn std::fmt::Display| {
        // serde quotes the offending value, which can be long or secret.
        let mut fault = fault.to_string();
        Redactions::default().text(&mut fault);
        Error::malformed("invalid_event", format!("The event is invalid: {fault}."))
    };
    let text = policy::text::decode(body).map_err(|fault| malformed(&fault))?;
    // serde would read an array as the fields in order, and `[]` as an empty call.
    if !text.trim_start().starts_with('{') {
        return Err(malformed(&"it must be a JSON object"));
    }
    api::json::from_str(&text).map_err(|fault| {
        if fault.to_string().starts_with("recursion limit") {
            too_deep()
        } else {
            malformed(&fault)
        }
    })
}

pub(crate) fn check_event(event: &Event) -> Result<()> {
    let texts = [
        ("action", &event.action, MAX_NAME_BYTES),
        ("session", &event.session, MAX_NAME_BYTES),
        ("call_id", &event.call_id, MAX_NAME_BYTES),
        ("client", &event.client, MAX_NAME_BYTES),
        ("tool", &event.tool, MAX_NAME_BYTES),
        ("cwd", &event.cwd, MAX_PATH_BYTES),
        ("project", &event.project, MAX_PATH_BYTES),
        ("home", &event.home, MAX_PATH_BYTES),
    ];
    for (key, text, most) in texts {
        if text.as_ref().is_some_and(|text| text.len() > most || text.contains('\0')) {
            let detail = format!("`{key}` may have at most {most} bytes, and no NUL character.");
            return Err(Error::malformed("invalid_event", detail));
        }
    }
    [&event.arguments, &event.content, &event.context].into_iter().try_for_each(check_depth)
}

/// Facts that were gathered for another profile may lack the files that this one is about.
pub(crate) fn check_watchlist(event: &Event, snapshot: &AgentSnapshot) -> Result<()> {
    let sent = event.machine.as_ref().and_then(|machine| machine.watchlist.as_ref());
    match (sent, &snapshot.compiled.policy) {
        (Some(sent), Ok(policy)) if *sent != policy.watchlist().version => Err(Error::new(
            ErrorKind::StaleVersion,
            "stale_watchlist",
            "The facts are for another version of the watchlist. Get /v1/watchlist, and gather them again.",
        )),
        _ => Ok(()),
    }
}

/// For a value that sits directly in a request's object.
pub(crate) fn check_depth(value: &Value) -> Result<()> {
    if nests_within(value, api::MAX_JSON_DEPTH - 1) { Ok(()) } else { Err(too_deep()) }
}

fn nests_within(value: &Value, levels: u32) -> bool {
    match value {
        Value::Array(items) => {
            levels > 0 && items.iter().all(|item| nests_within(item, levels - 1))
        }
        Value::Object(members) => {
            levels > 0 && members.values().all(|member| nests_within(member, levels - 1))
        }
        _ => true,
    }
}

fn too_deep() -> Error {
    Error::malformed(
        "too_deep",
        format!("JSON may nest to a depth of at most {}.", api::MAX_JSON_DEPTH),
    )
}
