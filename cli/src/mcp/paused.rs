//! Runs a request's work, and keeps it while the client is away.
//!
//! `requestState` is a random handle that works once, and only for the request that it was made
//! for. The call's id and upstream's own state stay here, so a client has nothing to tamper with.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
    time::Duration,
};

use futures::future::BoxFuture;
use rmcp::model::{ErrorData, JsonObject};
use serde_json::{Value, json};
use tokio::{
    sync::{mpsc, oneshot},
    time::Instant,
};

use super::{
    caller::{Attempt, Caller, Pause, needs_input},
    method::Judged,
    tasks::Tasks,
    wire::{Reply, failure, lock, object_at, random_id},
};

/// As many as an agent may have approvals pending.
pub(super) const MOST_PAUSED: usize = 1000;
pub(super) const LONGEST_PAUSE: Duration = Duration::from_secs(24 * 60 * 60);

/// Unless it is a task, work advances only while a request waits on it.
pub(super) struct Work {
    pub(super) caller: Arc<Caller>,
    pub(super) pauses: mpsc::UnboundedReceiver<Pause>,
    pub(super) future: BoxFuture<'static, Reply>,
}

struct PausedRequest {
    work: Work,
    request: Value,
    handle: String,
    any_retry: bool,
    resume: oneshot::Sender<JsonObject>,
    since: Instant,
}

#[derive(Default)]
pub(super) struct PausedRequests(Mutex<VecDeque<PausedRequest>>);

impl PausedRequests {
    /// Answers a request: by continuing the work that it retries, or else by the work of `start`,
    /// which is given the parameters less those that belong to one attempt.
    pub(super) async fn run(
        &self,
        tasks: &Tasks,
        attempt: Attempt,
        method: &str,
        mut params: Value,
        start: impl FnOnce(Arc<Caller>, Value) -> BoxFuture<'static, Reply>,
    ) -> Reply {
        let responses = object_at(&params, "inputResponses");
        let state = params["requestState"].as_str().map(str::to_owned);
        if let Some(params) = params.as_object_mut() {
            params.retain(|key, _| !["inputResponses", "requestState", "_meta"].contains(&&**key));
        }
        let request = json!({"method": method, "params": params});
        let cancelled = attempt.context.ct.clone();

        let mut work = match self.take(&request, state.as_deref()) {
            Some(paused) => {
                paused.work.caller.retry(attempt);
                let _ = paused.resume.send(responses);
                paused.work
            }
            None if state.is_some() => {
                let message = "requestState is unknown, used, or belongs to another request";
                return Err(ErrorData::invalid_params(message, None));
            }
            None => {
                let (caller, pauses) = Caller::new(attempt, Judged::of(method));
                let caller = Arc::new(caller);
                Work { future: start(caller.clone(), request.clone()), caller, pauses }
            }
        };
        let caller = work.caller.clone();
        tokio::select! {
            biased;
            () = cancelled.cancelled() => Err(failure("the request was cancelled")),
            reply = &mut work.future => reply,
            () = caller.task_is_due() => tasks.start(work),
            Some(pause) = work.pauses.recv() => self.pause(work, request, pause),
        }
    }

    /// Abandons all paused work, which withdraws whatever it waits for.
    pub(super) fn clear(&self) {
        lock(&self.0).clear();
    }

    fn take(&self, request: &Value, state: Option<&str>) -> Option<PausedRequest> {
        let mut all = lock(&self.0);
        all.retain(|paused| paused.since.elapsed() < LONGEST_PAUSE);
        let position = all.iter().position(|paused| {
            state.map_or(paused.any_retry, |state| state == paused.handle)
                && paused.request == *request
        })?;
        all.remove(position)
    }

    fn pause(&self, work: Work, request: Value, pause: Pause) -> Reply {
        let Pause { mut reply, any_retry, resume } = pause;
        let handle = random_id()?;
        if let Some(reply) = reply.as_mut().ok().filter(|reply| needs_input(reply)) {
            reply["requestState"] = json!(handle);
        }
        let mut all = lock(&self.0);
        if all.len() >= MOST_PAUSED {
            all.pop_front();
        }
        all.push_back(PausedRequest {
            work,
            request,
            handle,
            any_retry,
            resume,
            since: Instant::now(),
        });
        reply
    }
}
