//! The gateway's own tasks: tool calls that go on after their requests have been answered.
//!
//! A task's work is the same future as any call's, so its result is judged like any other.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
    time::Duration,
};

use jiff::Timestamp;
use rmcp::model::{ErrorData, JsonObject};
use serde_json::{Value, json};
use tokio::sync::oneshot;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::{
    caller::{Caller, Pause},
    paused::{LONGEST_PAUSE, MOST_PAUSED, Work},
    wire::{Reply, failure, lock, object_at, random_id},
};

const POLL_MILLIS: u32 = 1000;
/// How long a result waits to be fetched.
const KEPT: Duration = Duration::from_secs(60 * 60);

pub(super) struct Tasks {
    all: Arc<Mutex<VecDeque<Arc<Task>>>>,
    shutdown: CancellationToken,
    running: TaskTracker,
}

struct Task {
    id: String,
    created: Timestamp,
    caller: Arc<Caller>,
    stop: CancellationToken,
    /// And when it last changed.
    state: Mutex<(State, Timestamp)>,
}

enum State {
    Working,
    Input(Input),
    Ended(Reply),
    Cancelled,
}

/// A task may not use a key twice, so the client sees each behind the round's `prefix`.
struct Input {
    prefix: String,
    requests: JsonObject,
    responses: JsonObject,
    resume: oneshot::Sender<JsonObject>,
}

impl Tasks {
    pub(super) fn new(shutdown: CancellationToken, running: TaskTracker) -> Self {
        Self { all: Arc::default(), shutdown, running }
    }

    /// Runs `work` on, and gives the reply that tells the client so.
    pub(super) fn start(&self, work: Work) -> Reply {
        let now = Timestamp::now();
        let task = Arc::new(Task {
            id: random_id()?,
            created: now,
            caller: work.caller.clone(),
            stop: self.shutdown.child_token(),
            state: Mutex::new((State::Working, now)),
        });
        let mut reply = task.describe();
        reply["resultType"] = json!("task");
        let mut all = lock(&self.all);
        if all.len() >= MOST_PAUSED {
            let oldest = all.iter().position(|task| task.has_ended()).unwrap_or(0);
            all.remove(oldest).inspect(|task| task.stop.cancel());
        }
        all.push_back(task.clone());
        let (all, id) = (Arc::downgrade(&self.all), task.id.clone());
        let run = self.running.track_future(task.run(work));
        tokio::spawn(async move {
            run.await;
            tokio::time::sleep(KEPT).await;
            all.upgrade().inspect(|all| lock(all).retain(|task| task.id != id));
        });
        Ok(reply)
    }

    pub(super) fn get(&self, id: &str) -> Reply {
        Ok(self.find(id)?.describe())
    }

    /// Takes answers to what the task has asked. Others are ignored, as the extension says.
    pub(super) fn update(&self, id: &str, responses: JsonObject) -> Result<(), ErrorData> {
        let task = self.find(id)?;
        let mut state = lock(&task.state);
        let State::Input(input) = &mut state.0 else { return Ok(()) };
        for (key, response) in responses {
            let key = key.strip_prefix(&input.prefix);
            if let Some(key) = key.filter(|key| input.requests.remove(*key).is_some()) {
                input.responses.insert(key.to_owned(), response);
            }
        }
        if input.requests.is_empty()
            && let (State::Input(input), _) =
                std::mem::replace(&mut *state, (State::Working, Timestamp::now()))
        {
            let _ = input.resume.send(input.responses);
        }
        Ok(())
    }

    pub(super) fn cancel(&self, id: &str) -> Result<(), ErrorData> {
        let task = self.find(id)?;
        task.set(State::Cancelled);
        task.stop.cancel();
        Ok(())
    }

    fn find(&self, id: &str) -> Result<Arc<Task>, ErrorData> {
        let found = lock(&self.all).iter().find(|task| task.id == id).cloned();
        found.ok_or_else(|| ErrorData::invalid_params("the task is unknown, or has expired", None))
    }
}

impl Task {
    async fn run(self: Arc<Self>, mut work: Work) {
        let mut expiry = std::pin::pin!(tokio::time::sleep(LONGEST_PAUSE));
        for round in 1_u64.. {
            tokio::select! {
                biased;
                () = self.stop.cancelled() => return self.set(State::Cancelled),
                () = &mut expiry => return self.set(State::Ended(Err(failure("the task expired")))),
                reply = &mut work.future => return self.set(State::Ended(reply)),
                Some(Pause { reply, resume, .. }) = work.pauses.recv() => {
                    let requests = object_at(&reply.unwrap_or_default(), "inputRequests");
                    let (prefix, responses) = (format!("{round}-"), JsonObject::new());
                    self.set(State::Input(Input { prefix, requests, responses, resume }));
                }
            }
        }
    }

    fn has_ended(&self) -> bool {
        matches!(lock(&self.state).0, State::Ended(_) | State::Cancelled)
    }

    fn set(&self, state: State) {
        if !self.has_ended() {
            *lock(&self.state) = (state, Timestamp::now());
        }
    }

    fn describe(&self) -> Value {
        let has_ended = self.has_ended();
        let (state, updated) = &*lock(&self.state);
        let mut task = match state {
            // Upstream may have given up on its request.
            State::Input(input) if !input.resume.is_closed() => {
                let prefixed = |(key, request): (&String, &Value)| {
                    (format!("{}{key}", input.prefix), request.clone())
                };
                let requests: JsonObject = input.requests.iter().map(prefixed).collect();
                json!({"status": "input_required", "inputRequests": requests})
            }
            State::Working | State::Input(_) => {
                json!({"status": "working", "statusMessage": self.caller.status()})
            }
            State::Ended(Ok(result)) if result.is_object() => {
                let mut task = json!({"status": "completed", "result": result});
                task["result"]["resultType"] = json!("complete");
                task
            }
            State::Ended(Ok(_)) => {
                json!({"status": "failed", "error": failure("the result is no object")})
            }
            State::Ended(Err(error)) => json!({"status": "failed", "error": error}),
            State::Cancelled => json!({"status": "cancelled"}),
        };
        let age = updated.duration_since(self.created).unsigned_abs();
        let life = if has_ended { age + KEPT } else { LONGEST_PAUSE };
        task["taskId"] = json!(self.id);
        task["createdAt"] = json!(self.created.to_string());
        task["lastUpdatedAt"] = json!(updated.to_string());
        task["ttlMs"] = json!(life.as_millis() as u64);
        task["pollIntervalMs"] = json!(POLL_MILLIS);
        task
    }
}
