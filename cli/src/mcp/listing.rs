//! Which of upstream's tools a client is shown, and may call.

use api::{DeniedTools, MAX_OFFERED_TOOLS, OfferedTools};
use serde_json::{Value, json};

use super::{
    Gateway,
    definitions::Standing,
    judge::off_thread,
    method::Judged,
    relay::Relay,
    wire::{Reply, failure, object_at},
};
use crate::error::Result;

/// One page of `tools/list`, less the tools that are wholly denied or have changed.
pub(super) async fn list(relay: &Relay, request: Value) -> Reply {
    let mut page = relay.forward(request).await?;
    // A server may change a tool without a word, and calls must be judged by what it says now.
    relay.upstream.forget_tools().await;
    let Some(mut tools) = page["tools"].as_array().cloned() else { return Ok(page) };
    tools.retain(|tool| !Judged::is_reserved(name(tool)));
    let gateway = relay.gateway.clone();
    let shown = off_thread(&relay.gateway, move || {
        let standings = gateway.options.definitions.standings(&tools)?;
        let denied = denied(&gateway, &tools);
        let is_shown = |(tool, standing): &(Value, Standing)| {
            !denied.denied.contains(&gateway.options.tool_name(name(tool)))
                && (!denied.enforced || objection(&gateway, tool, *standing).is_none())
        };
        let shown = tools.into_iter().zip(standings).filter(is_shown).map(|(tool, _)| tool);
        Ok(shown.collect::<Vec<_>>())
    });
    page["tools"] = json!(shown.await.map_err(failure)?);
    // An answer or a new profile can change it at any time.
    page["ttlMs"] = json!(0);
    Ok(page)
}

/// Why `tool` may not be called with the definition that it now has, if it may not.
pub(super) async fn why_held(relay: &Relay, tool: &Value) -> Result<Option<String>> {
    let (gateway, tools) = (relay.gateway.clone(), [tool.clone()]);
    off_thread(&relay.gateway, move || {
        let standing = gateway.options.definitions.standings(&tools)?.pop();
        let Some(standing) = standing.filter(|it| *it != Standing::Accepted) else {
            return Ok(None);
        };
        let denied = denied(&gateway, &tools);
        Ok(match denied.denied.is_empty() {
            _ if !denied.enforced => None,
            true => objection(&gateway, &tools[0], standing),
            false => Some("the profile denies the tool".to_owned()),
        })
    })
    .await
}

fn objection(gateway: &Gateway, tool: &Value, standing: Standing) -> Option<String> {
    match standing {
        Standing::Accepted => None,
        Standing::Declined => Some("a person declined the change".to_owned()),
        Standing::Changed => {
            let asked = gateway.options.definitions.ask(&gateway.client, tool);
            asked.unwrap_or_else(|error| Some(format!("nobody could be asked: {error}")))
        }
    }
}

/// If the Countersign server cannot say, none is hidden: each call is still judged.
fn denied(gateway: &Gateway, tools: &[Value]) -> DeniedTools {
    let mut all = DeniedTools { denied: Vec::new(), enforced: true };
    for tools in tools.chunks(MAX_OFFERED_TOOLS) {
        let event =
            |tool: &Value| gateway.options.event(name(tool), object_at(tool, "annotations"));
        let offer = OfferedTools { tools: tools.iter().map(event).collect() };
        if let Ok(some) = gateway.client.denied_tools(&offer) {
            all.denied.extend(some.denied);
            all.enforced = some.enforced;
        }
    }
    all
}

fn name(tool: &Value) -> &str {
    tool["name"].as_str().unwrap_or_default()
}
