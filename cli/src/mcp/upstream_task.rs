//! Follows a task of upstream's to its result. The client never learns of it, so it has no way to
//! that result but through the judgement of its call.

use std::{collections::HashSet, time::Duration};

use rmcp::{RoleClient, model::JsonObject, service::Peer};
use serde_json::{Value, json};

use super::{
    relay::Relay,
    wire::{Reply, Sent, convert, failure, object_at},
};

/// The bounds on the interval that upstream asks for, in milliseconds.
const POLL_MILLIS: [u64; 2] = [50, 60_000];
const USUAL_POLL_MILLIS: u64 = 1000;

pub(super) async fn follow(relay: &Relay, task: &Value) -> Reply {
    relay.caller.become_task();
    let mut handle = Handle {
        peer: relay.upstream.peer.clone(),
        meta: relay.client_meta(),
        id: task["taskId"].clone(),
        has_ended: false,
    };
    let mut answered = HashSet::new();
    loop {
        let mut task = handle.send("tasks/get", json!({})).await?;
        let end = match task["status"].as_str() {
            Some("completed") => Ok(task["result"].take()),
            Some("failed") => Err(convert(&task["error"]).unwrap_or_else(|error| error)),
            Some("cancelled") => Err(failure("the MCP server cancelled its task")),
            Some("working" | "input_required") => {
                let mut wanted = object_at(&task, "inputRequests");
                wanted.retain(|key, _| answered.insert(key.clone()));
                if !wanted.is_empty() {
                    let responses = relay.inputs(wanted).await?;
                    handle.send("tasks/update", json!({"inputResponses": responses})).await?;
                }
                let millis = task["pollIntervalMs"].as_u64().unwrap_or(USUAL_POLL_MILLIS);
                let millis = millis.clamp(POLL_MILLIS[0], POLL_MILLIS[1]);
                tokio::time::sleep(Duration::from_millis(millis)).await;
                continue;
            }
            _ => return Err(failure("the MCP server's task has no known status")),
        };
        handle.has_ended = true;
        return end;
    }
}

/// Dropped before the task's end, it cancels the task.
struct Handle {
    peer: Peer<RoleClient>,
    meta: JsonObject,
    id: Value,
    has_ended: bool,
}

impl Handle {
    fn send(&self, method: &str, mut params: Value) -> impl Future<Output = Reply> + use<> {
        params["taskId"] = self.id.clone();
        let request = json!({"method": method, "params": params});
        let (peer, meta) = (self.peer.clone(), self.meta.clone());
        async move { Sent::new(&peer, &request, meta).await?.reply().await }
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        if let (false, Ok(runtime)) = (self.has_ended, tokio::runtime::Handle::try_current()) {
            runtime.spawn(self.send("tasks/cancel", json!({})));
        }
    }
}
