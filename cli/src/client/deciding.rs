//! An agent's side of a decision: asking, waiting and giving up.

use std::{
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use api::{AnswerAction, DeniedTools, Identity, OfferedTools, Verdict};
use policy::{Cause, Decision, Event};
use serde_json::{Value, json};

use super::{Client, ClientError, Relay, Request};

/// How long a silent server gets before its health is checked, and again for that check. Twice this
/// is within the five seconds that an unreachable server may cost.
const PATIENCE: Duration = Duration::from_millis(2200);
/// How long a refused connection is tried again, which bridges a quick restart.
const FIRST_RETRIES: Duration = Duration::from_millis(1500);
const RETRY_PAUSE: Duration = Duration::from_millis(250);
/// Short enough for proxies that drop idle requests after half a minute.
const LONG_POLL: Duration = Duration::from_secs(25);
/// What the server may take beyond any wait, to run a profile's checks.
const TIME_FOR_CHECKS: Duration = Duration::from_secs(300);
const WITHDRAW_TIMEOUT: Duration = Duration::from_secs(2);

const OLDER_SERVER: &str = "The server is older than this hook, and takes no facts from the machine. Upgrade the server first.";

pub(crate) const NOBODY_ANSWERED: &str =
    "This needed approval in Countersign, and nobody answered in time";

/// A deny in words for the model, which should know whether to give up or to try again later.
pub(crate) fn refusal(verdict: &policy::Verdict) -> String {
    let opening = match verdict.cause {
        Cause::Declined => "A person declined this in Countersign",
        Cause::Cancelled => "The approval for this was cancelled in Countersign",
        Cause::Expired => "This needed approval in Countersign",
        _ => "Denied by Countersign",
    };
    format!("{opening}: {}", verdict.reason)
}

/// How many bytes `event` takes in a request.
pub(crate) fn event_size(event: &Event) -> usize {
    serde_json::to_vec(event).map_or(usize::MAX, |json| json.len())
}

impl<'a> Request<'a> {
    pub(super) fn to_decide(event: &'a [u8]) -> Self {
        let headers = &[("content-type", "application/json")];
        Self { headers, body: event, timeout: TIME_FOR_CHECKS, ..Self::new("POST", "/v1/decide") }
    }
}

impl Client {
    /// The call's verdict now; an ask comes back at once, with its approval.
    ///
    /// A server that is away or hangs costs under five seconds, while a healthy one may take as long
    /// as its checks need. `event` should have a `call_id`, so that a retry counts once.
    pub(crate) fn decide(&self, event: &Event) -> Result<Verdict, ClientError> {
        let (sender, receiver) = mpsc::channel();
        let send = move |client: Self| {
            let (sender, event) = (sender.clone(), event.clone());
            thread::spawn(move || drop(sender.send(client.decide_with_retries(&event))));
        };
        send(self.clone());
        let lost = || self.unreachable("the request was lost");
        match receiver.recv_timeout(PATIENCE) {
            Ok(verdict) => verdict,
            Err(RecvTimeoutError::Disconnected) => Err(lost()),
            Err(RecvTimeoutError::Timeout) => match self.check_health() {
                Ok(()) => {
                    // The relay's connection may have died in silence, as at a change of network.
                    if self.relay.as_ref().is_some_and(Relay::is_listening) {
                        send(Self { relay: None, ..self.clone() });
                    }
                    drop(send);
                    receiver.recv().map_err(|_| lost())?
                }
                Err(error) => receiver.try_recv().unwrap_or(Err(error)),
            },
        }
    }

    /// Like [`Self::decide`], but an event over the limit is logged without its payload and denied,
    /// which leaves an agent that is only observed free to go on.
    pub(crate) fn decide_or_deny(&self, event: &Event) -> Result<Verdict, ClientError> {
        if event_size(event) <= api::MAX_EVENT_BYTES as usize {
            return self.decide(event);
        }
        let fault = "it is over the limit of 8 MiB for one event";
        let (arguments, content, context) =
            (Value::Null, Value::Null, json!({"unreadable": fault}));
        let mut verdict = self.decide(&Event { arguments, content, context, ..event.clone() })?;
        // Nothing that was not judged may pass, whatever the server says.
        if verdict.decision != Decision::Deny {
            verdict.ruling = policy::Verdict::new(Decision::Deny, Cause::Limit, fault);
        }
        Ok(verdict)
    }

    pub(crate) fn check_health(&self) -> Result<(), ClientError> {
        self.send(&Request { timeout: PATIENCE, ..Request::new("GET", "/healthz") }).map(drop)
    }

    /// Like [`Self::whoami`], for one who holds up a client meanwhile.
    pub(crate) fn whoami_soon(&self) -> Result<Identity, ClientError> {
        let request = Request { timeout: PATIENCE * 2, ..Request::new("GET", "/v1/whoami") };
        self.parse(&self.send(&request)?)
    }

    pub(crate) fn denied_tools(&self, offer: &OfferedTools) -> Result<DeniedTools, ClientError> {
        self.post_within("/v1/denied-tools", offer, PATIENCE * 2)
    }

    fn decide_with_retries(&self, event: &Event) -> Result<Verdict, ClientError> {
        let started = Instant::now();
        loop {
            match self.decide_once(event) {
                Err(error) if error.is_passing() && started.elapsed() < FIRST_RETRIES => {
                    thread::sleep(RETRY_PAUSE);
                }
                Err(ClientError::Refused(mut problem))
                    if problem.detail.contains("unknown field `machine`") =>
                {
                    problem.detail = OLDER_SERVER.to_owned();
                    return Err(ClientError::Refused(problem));
                }
                result => return result,
            }
        }
    }

    fn decide_once(&self, event: &Event) -> Result<Verdict, ClientError> {
        let event = serde_json::to_vec(event).map_err(|error| self.unreadable(error))?;
        let relay = self.relay.as_ref().zip(self.token.as_ref());
        match relay.and_then(|(relay, token)| relay.pass(token, &event)) {
            Some((status, body)) if status.is_success() => self.parse(&body),
            Some((status, body)) => Err(self.refusal(status, &body)),
            None => {
                let started = Instant::now();
                let verdict = self.parse(&self.send(&Request::to_decide(&event))?)?;
                if relay.is_some() {
                    Relay::start_if_slow(&self.url, started.elapsed());
                }
                Ok(verdict)
            }
        }
    }

    /// Waits on `asked`, the ask that `event` got, through any restart of the server.
    ///
    /// The verdict is an ask only if `until` has passed, or if the call now needs another approval.
    /// A server that stays away until the approval has expired is an error.
    pub(crate) fn wait(
        &self,
        event: &Event,
        asked: Verdict,
        until: Instant,
    ) -> Result<Verdict, ClientError> {
        let Some(approval) = asked.approval.as_ref() else { return Ok(asked) };
        loop {
            let left = until.saturating_duration_since(Instant::now());
            if left.is_zero() {
                return Ok(asked);
            }
            let wait = left.min(LONG_POLL).as_secs().max(1);
            let path = format!("/v1/decide?wait={wait}");
            match self.post_within::<Verdict>(&path, event, Duration::from_secs(wait) + LONG_POLL) {
                Ok(verdict) => {
                    let same = verdict.approval.as_ref().is_some_and(|now| now.id == approval.id);
                    if verdict.decision != Decision::Ask || !same {
                        return Ok(verdict);
                    }
                }
                Err(error) if error.is_passing() && !has_lapsed(approval.expires_at) => {}
                Err(error) => return Err(error),
            }
            thread::sleep(RETRY_PAUSE);
        }
    }

    /// Says how the ask that `event` got has ended at the host's own prompt.
    pub(crate) fn report(
        &self,
        approval_id: &str,
        answer: AnswerAction,
        event: &Event,
    ) -> Result<(), ClientError> {
        let answer = json!(answer);
        let answer = answer.as_str().unwrap_or_default();
        let path = format!("/v1/approvals/{approval_id}/report?answer={answer}");
        let body = serde_json::to_vec(event).map_err(|error| self.unreadable(error))?;
        self.send(&Request { body: &body, timeout: PATIENCE, ..Request::new("POST", &path) })
            .map(drop)
    }

    /// Takes a pending approval out of the queue.
    pub(crate) fn withdraw(&self, approval_id: &str) -> Result<(), ClientError> {
        let path = format!("/v1/approvals/{approval_id}/withdraw");
        self.send(&Request { timeout: WITHDRAW_TIMEOUT, ..Request::new("POST", &path) }).map(drop)
    }
}

/// With some slack, since the server's clock is not this machine's.
fn has_lapsed(expires_at: jiff::Timestamp) -> bool {
    jiff::Timestamp::now().duration_since(expires_at).as_secs() > 10
}
