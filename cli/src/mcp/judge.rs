//! Gets a verdict from the Countersign server, and holds the client while a person decides.

use std::{sync::Arc, thread, time::Duration};

use api::{ApprovalLink, Question, Verdict};
use policy::{Decision, Event};
use rmcp::model::JsonObject;
use serde_json::{Value, json};
use tokio::sync::oneshot;

use super::{
    Gateway,
    caller::{Mode, input_required},
    method::Judged,
    relay::Relay,
    wire::{self, ELICIT},
};
use crate::{
    client::{Client, ClientError},
    error::{Error, Result},
    output::{printable, warn},
};

/// How often a waiting client hears progress.
const BEAT: Duration = Duration::from_secs(3);
/// What the server may take beyond the wait that it was given.
const SLACK: Duration = Duration::from_secs(5);
const RETRY_PAUSE: Duration = Duration::from_millis(500);

/// What a person may be asked about.
pub(super) enum Subject {
    Event(Box<Event>),
    Question(Question),
}

impl Subject {
    fn send(&self, client: &Client, wait: Option<Duration>) -> Result<Verdict, ClientError> {
        let seconds = wait.map_or(0, |wait| wait.as_secs().max(1));
        let timeout = Duration::from_secs(seconds) + SLACK;
        match self {
            Self::Event(event) if wait.is_none() => client.decide_or_deny(event),
            Self::Event(event) => {
                client.post_within(&format!("/v1/decide?wait={seconds}"), event, timeout)
            }
            Self::Question(question) => {
                client.post_within(&format!("/v1/questions?wait={seconds}"), question, timeout)
            }
        }
    }
}

/// A settled verdict, and the arguments that the reviewer was first shown if they were rewritten.
pub(super) struct Settled {
    pub(super) verdict: Verdict,
    pub(super) first_arguments: Option<Value>,
}

/// Judges `subject` until it is allowed or denied.
pub(super) async fn settle(relay: &Relay, subject: Subject) -> Result<Settled> {
    let subject = Arc::new(subject);
    let (gateway, first) = (relay.gateway.clone(), subject.clone());
    // The guard is made with the verdict, so that a call cancelled just then leaves nothing behind.
    let (mut verdict, mut pending) = off_thread(&relay.gateway, move || {
        let verdict = first.send(&gateway.client, None)?;
        let pending = Pending { id: awaited(&verdict).map(|it| it.id.clone()), gateway };
        Ok((verdict, pending))
    })
    .await?;
    let first_arguments = verdict.arguments.clone();
    while let Some(approval) = awaited(&verdict).cloned() {
        pending.id = Some(approval.id.clone());
        let wait = Wait { relay, subject: &subject, approval, reason: &verdict.reason };
        verdict = wait.run().await?;
    }
    pending.id = None;
    relay.caller.done_waiting();
    Ok(Settled { verdict, first_arguments })
}

fn awaited(verdict: &Verdict) -> Option<&ApprovalLink> {
    verdict.approval.as_ref().filter(|_| verdict.decision == Decision::Ask && verdict.enforced)
}

/// Waiting for one approval.
struct Wait<'a> {
    relay: &'a Relay,
    subject: &'a Arc<Subject>,
    approval: ApprovalLink,
    reason: &'a str,
}

impl Wait<'_> {
    /// Opening the link, or refusing to, never settles anything: only the server's verdict does.
    async fn run(&self) -> Result<Verdict> {
        let caller = &self.relay.caller;
        warn(printable(&self.status()));
        if caller.become_task() || !caller.can_elicit(Mode::Url) {
            return self.poll().await;
        }
        let mut elicitation = json!({"method": ELICIT, "params": {
            "mode": "url",
            "url": self.approval.url,
            "message": format!("This call is waiting in Countersign. {}", self.reason),
        }});
        if caller.is_stateless() {
            let requests = JsonObject::from_iter([("approval".into(), elicitation)]);
            let responses = caller.pause(Ok(input_required(requests)), true).await;
            let responses = responses.map_err(|error| Error::new(error.message))?;
            return self.poll_after(responses.get("approval")).await;
        }
        elicitation["params"]["elicitationId"] = json!(self.approval.id);
        let client = caller.context().peer;
        let verdict = tokio::select! {
            biased;
            response = wire::request(&client, &elicitation) => {
                self.poll_after(response.as_ref().ok()).await
            }
            verdict = self.poll() => verdict,
        };
        let params = json!({"elicitationId": self.approval.id});
        caller
            .notify(&json!({"method": "notifications/elicitation/complete", "params": params}))
            .await;
        verdict
    }

    /// A user who declines the link is not held up; a teammate can still answer.
    async fn poll_after(&self, response: Option<&Value>) -> Result<Verdict> {
        if response.is_some_and(|response| response["action"] == "decline") {
            self.come_back_later().await?;
        }
        self.poll().await
    }

    /// Ends when the call no longer waits for this approval, whatever restarts come between.
    async fn poll(&self) -> Result<Verdict> {
        let Relay { gateway, caller, .. } = self.relay;
        loop {
            caller.waiting(&self.status()).await;
            let wait = if caller.method.is_some() { BEAT.min(caller.time_left()) } else { BEAT };
            let (client, subject) = (gateway.client.clone(), self.subject.clone());
            match off_thread(gateway, move || Ok(subject.send(&client, Some(wait))?)).await {
                Ok(verdict) if awaited(&verdict).is_some_and(|it| it.id == self.approval.id) => {}
                Err(Error::Client(error)) if error.is_passing() => {}
                settled => return settled,
            }
            if caller.time_left() < RETRY_PAUSE {
                self.come_back_later().await?;
            } else {
                tokio::time::sleep(RETRY_PAUSE / 5).await;
            }
        }
    }

    async fn come_back_later(&self) -> Result<()> {
        let Some(method) = self.relay.caller.method else { return Ok(()) };
        let (what, verb) =
            if method == Judged::Tool { ("tool", "Call") } else { ("request", "Send") };
        let progress = match &**self.subject {
            Subject::Event(event) if event.action() == policy::TOOL_CALL => "has not run",
            Subject::Event(_) => "has run, and its result is held",
            Subject::Question(_) => "is waiting for an answer",
        };
        let text = format!(
            "The approval is still pending in Countersign, at {} ({}). The {what} {progress}. \
             {verb} it again with the same arguments to pick up the answer.",
            self.approval.url, self.reason
        );
        let resumed = self.relay.caller.pause(method.refusal(&text), true).await;
        resumed.map(drop).map_err(|error| Error::new(error.message))
    }

    fn status(&self) -> String {
        format!("Countersign is waiting for approval at {} ({})", self.approval.url, self.reason)
    }
}

/// Takes an approval out of the queue when nobody waits for it any more.
struct Pending {
    id: Option<String>,
    gateway: Arc<Gateway>,
}

impl Drop for Pending {
    fn drop(&mut self) {
        let Some(id) = self.id.take().filter(|_| !self.gateway.keeps_approvals()) else { return };
        let (client, running) = (self.gateway.client.clone(), self.gateway.running.token());
        thread::spawn(move || {
            let _running = running;
            // It may have been answered meanwhile, and otherwise it expires.
            let _ = client.withdraw(&id);
        });
    }
}

/// Runs the blocking client on a thread that a shutdown waits for, though not for long.
pub(super) async fn off_thread<T: Send + 'static>(
    gateway: &Gateway,
    job: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let (sender, receiver) = oneshot::channel();
    let running = gateway.running.token();
    thread::spawn(move || {
        let _running = running;
        drop(sender.send(job()));
    });
    receiver.await.map_err(|_| Error::new("the request to the server was lost"))?
}
