//! The body of one request.

use policy::Decision;
use serde::Serialize;
use serde_json::{Value, json, value::RawValue};

use super::config::Format;
use crate::{
    Result,
    log::{chain::StoredEntry, line::Line, terms::Facets},
};

#[derive(Serialize)]
struct WebhookMessage<'a> {
    r#type: &'static str,
    data: Vec<Line<'a>>,
}

pub(super) fn body(format: Format, entries: &mut [StoredEntry]) -> Result<String> {
    // A damaged entry must not hold up the rest, so it goes as a string.
    for stored in &mut *entries {
        if serde_json::from_str::<&RawValue>(&stored.body).is_err() {
            stored.body = serde_json::to_string(&stored.body)?;
        }
    }
    Ok(match format {
        Format::Webhook => {
            let data = entries.iter().map(StoredEntry::line).collect::<Result<_>>()?;
            serde_json::to_string(&WebhookMessage { r#type: "log.entries", data })?
        }
        Format::Otlp => {
            let mut message = json!({"resourceLogs": [{
                "resource": {"attributes": [text("service.name", "countersign")]},
                "scopeLogs": [{"scope": {"name": "countersign", "version": env!("CARGO_PKG_VERSION")}}],
            }]});
            message["resourceLogs"][0]["scopeLogs"][0]["logRecords"] =
                entries.iter().map(log_record).collect();
            message.to_string()
        }
    })
}

/// In OTLP's JSON, a 64-bit integer is a string.
fn log_record(stored: &StoredEntry) -> Value {
    let facets = Facets::of(stored).unwrap_or_default();
    let texts = [
        ("countersign.kind", stored.kind()),
        ("countersign.hash", &stored.hash),
        ("countersign.action", facets.action()),
        ("countersign.agent", &facets.agent),
        ("countersign.owner", &facets.owner),
        ("countersign.decision", facets.decision.map_or("", Decision::as_str)),
    ];
    let mut attributes =
        vec![json!({"key": "countersign.seq", "value": {"intValue": stored.seq.to_string()}})];
    let given = texts.into_iter().filter(|(_, value)| !value.is_empty());
    attributes.extend(given.map(|(key, value)| text(key, value)));
    attributes.extend(
        facets.enforced.map(
            |enforced| json!({"key": "countersign.enforced", "value": {"boolValue": enforced}}),
        ),
    );
    let (number, severity) = match facets.decision {
        Some(Decision::Deny) => (13, "WARN"),
        _ => (9, "INFO"),
    };
    let time = stored.at.saturating_mul(1_000_000).to_string();
    json!({
        "timeUnixNano": time,
        "observedTimeUnixNano": time,
        "severityNumber": number,
        "severityText": severity,
        "body": {"stringValue": stored.body},
        "attributes": attributes,
    })
}

fn text(key: &str, value: &str) -> Value {
    json!({"key": key, "value": {"stringValue": value}})
}

/// How many records an OTLP receiver says that it dropped from a request that it took.
pub(super) fn rejected_records(reply: &[u8]) -> u64 {
    let reply: Value = serde_json::from_slice(reply).unwrap_or_default();
    let count = &reply["partialSuccess"]["rejectedLogRecords"];
    count.as_u64().or_else(|| count.as_str()?.parse().ok()).unwrap_or(0)
}
