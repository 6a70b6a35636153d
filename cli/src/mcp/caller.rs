//! The client, as one request's work sees it.
//!
//! The work is a plain future that can outlive the request that began it: to ask a current client
//! for input, or to beat the host's deadline, it replies early and is paused until the retry. For
//! a client that takes tasks, it goes on as one.

use std::{sync::Mutex, time::Duration};

use rmcp::{
    RoleServer,
    model::{ErrorData, JsonObject},
    service::RequestContext,
};
use serde_json::{Value, json};
use tokio::{
    sync::{mpsc, oneshot},
    time::Instant,
};
use tokio_util::sync::CancellationToken;

use super::{
    method::Judged,
    wire::{self, Reply, failure, lock},
};

/// Hosts that give a tool five minutes or more, by the start of the name that they announce.
const PATIENT_HOSTS: [&str; 3] = ["claude-code", "codex", "gemini"];
const PATIENT_DEADLINE: Duration = Duration::from_secs(240);
/// The official SDKs give up after a minute.
const USUAL_DEADLINE: Duration = Duration::from_secs(50);

/// One request from the client: the first, or a retry.
#[derive(Clone)]
pub(super) struct Attempt {
    pub(super) context: RequestContext<RoleServer>,
    deadline: Instant,
}

impl Attempt {
    pub(super) fn new(context: RequestContext<RoleServer>, deadline: Option<Duration>) -> Self {
        let name = context.client_info().map(|info| info.name).unwrap_or_default();
        let patient = PATIENT_HOSTS.iter().any(|host| name.starts_with(host));
        let usual = if patient { PATIENT_DEADLINE } else { USUAL_DEADLINE };
        Self { context, deadline: Instant::now() + deadline.unwrap_or(usual) }
    }
}

/// An early reply, and the way to wake the work that made it.
pub(super) struct Pause {
    pub(super) reply: Reply,
    /// Whether the same call, sent again with no `requestState`, continues the work.
    pub(super) any_retry: bool,
    pub(super) resume: oneshot::Sender<JsonObject>,
}

/// The two ways to elicit.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Form,
    Url,
}

pub(super) struct Caller {
    /// What it asked for, if that is judged. Only then can it be told to come back later.
    pub(super) method: Option<Judged>,
    attempt: Mutex<Attempt>,
    /// Cancelled once the work is to go on as a task.
    detached: CancellationToken,
    /// What the gateway itself waits for.
    status: Mutex<Option<String>>,
    pauses: mpsc::UnboundedSender<Pause>,
    /// Progress must only rise, so upstream's is reported on top of the gateway's own.
    progress: Mutex<Progress>,
}

#[derive(Default)]
struct Progress {
    last: f64,
    base: f64,
}

impl Caller {
    pub(super) fn new(
        attempt: Attempt,
        method: Option<Judged>,
    ) -> (Self, mpsc::UnboundedReceiver<Pause>) {
        let (pauses, receiver) = mpsc::unbounded_channel();
        let caller = Self {
            method,
            attempt: Mutex::new(attempt),
            detached: CancellationToken::new(),
            status: Mutex::default(),
            pauses,
            progress: Mutex::default(),
        };
        (caller, receiver)
    }

    pub(super) fn takes_tasks(&self) -> bool {
        let declared = self.context().client_capabilities().is_some_and(|it| it.supports_tasks());
        declared && self.method == Some(Judged::Tool) && self.is_stateless()
    }

    /// Has the work go on as a task, and says whether the client takes one.
    pub(super) fn become_task(&self) -> bool {
        if self.takes_tasks() {
            self.detached.cancel();
        }
        self.detached.is_cancelled()
    }

    /// Ends when the work should go on as a task: at its own word, or at the deadline.
    pub(super) async fn task_is_due(&self) {
        let _ = tokio::time::timeout(self.time_left(), self.detached.cancelled()).await;
        if !self.become_task() {
            std::future::pending().await
        }
    }

    pub(super) fn status(&self) -> Option<String> {
        lock(&self.status).clone()
    }

    pub(super) fn done_waiting(&self) {
        *lock(&self.status) = None;
    }

    pub(super) fn retry(&self, attempt: Attempt) {
        *lock(&self.attempt) = attempt;
    }

    pub(super) fn context(&self) -> RequestContext<RoleServer> {
        lock(&self.attempt).context.clone()
    }

    pub(super) fn time_left(&self) -> Duration {
        if self.detached.is_cancelled() {
            return Duration::MAX;
        }
        lock(&self.attempt).deadline.saturating_duration_since(Instant::now())
    }

    /// Whether the client speaks a revision in which a server sends no requests.
    pub(super) fn is_stateless(&self) -> bool {
        is_stateless(&self.context())
    }

    pub(super) fn can_elicit(&self, mode: Mode) -> bool {
        let declared = self.context().client_capabilities().and_then(|all| all.elicitation);
        declared.is_some_and(|modes| match mode {
            Mode::Url => modes.url.is_some(),
            // Before there were modes, an empty object meant forms.
            Mode::Form => modes.form.is_some() || modes.url.is_none(),
        })
    }

    pub(super) async fn notify(&self, notification: &Value) {
        // A task has no request for it to belong to.
        if !self.detached.is_cancelled() {
            wire::notify(&self.context().peer, notification).await;
        }
    }

    /// Reports that the gateway itself is still waiting.
    pub(super) async fn waiting(&self, message: &str) {
        *lock(&self.status) = Some(message.to_owned());
        let step = {
            let mut progress = lock(&self.progress);
            progress.last += 1.0;
            progress.base = progress.last + 1.0;
            progress.last
        };
        self.report(json!({"progress": step, "message": message})).await;
    }

    /// Passes on the parameters of upstream's progress notification.
    pub(super) async fn upstream_progress(&self, mut params: Value) {
        {
            let mut progress = lock(&self.progress);
            for key in ["progress", "total"] {
                if let Some(amount) = params[key].as_f64() {
                    params[key] = json!(amount + progress.base);
                }
            }
            progress.last = params["progress"].as_f64().unwrap_or(progress.last);
        }
        self.report(params).await;
    }

    async fn report(&self, mut params: Value) {
        if let Some(token) = self.context().meta.get_progress_token() {
            params["progressToken"] = json!(token);
            self.notify(&json!({"method": "notifications/progress", "params": params})).await;
        }
    }

    /// Has the client answer `requests`, and gives its results under the same keys.
    pub(super) async fn inputs(&self, requests: JsonObject) -> Result<JsonObject, ErrorData> {
        if self.is_stateless() {
            return self.pause(Ok(input_required(requests)), false).await;
        }
        let mut results = JsonObject::new();
        for (key, request) in requests {
            results.insert(key, wire::request(&self.context().peer, &request).await?);
        }
        Ok(results)
    }

    /// Replies now, and returns the `inputResponses` of the retry when it comes.
    pub(super) async fn pause(
        &self,
        reply: Reply,
        any_retry: bool,
    ) -> Result<JsonObject, ErrorData> {
        let (resume, resumed) = oneshot::channel();
        let _ = self.pauses.send(Pause { reply, any_retry, resume });
        resumed.await.map_err(|_| failure("the call was abandoned"))
    }
}

pub(super) fn is_stateless(context: &RequestContext<RoleServer>) -> bool {
    context.protocol_version().is_some_and(|version| !version.has_initialize())
}

pub(super) fn input_required(requests: JsonObject) -> Value {
    json!({"resultType": "input_required", "inputRequests": requests})
}

pub(super) fn needs_input(result: &Value) -> bool {
    result["resultType"] == "input_required"
}
