//! Deciding.
//!
//! Most calls change nothing and ask nobody: they are judged from caches and logged in a batch.
//! Any other gets a [`hearing`], and may then wait for a person.

mod admission;
mod calls;
mod claim;
mod entry;
mod fidelity;
mod hearing;
mod input;
mod judge;
mod keys;
mod session;
mod writer;

use std::{sync::Arc, time::Duration};

use api::{ApprovalKind, Question, Verdict};
use policy::{Decision, Event, form::Form};
use tokio::time::Instant;

pub use self::input::parse_event;
use self::{admission::Admitted, entry::History, writer::Premises};
pub(crate) use self::{
    admission::{Admission, Queue, Turns},
    input::{check_depth, check_event},
    judge::{Case, Judged},
    keys::Keys,
    session::Places,
    writer::Writer,
};
use crate::{
    AgentCaller, Caller, Error, Result, Service,
    agents::Standing,
    approvals::StoredApproval,
    clock::{self, DAY},
    secret,
};

/// How often a verdict may be turned back by the writer before its call gets a hearing.
const QUICK_ATTEMPTS: u32 = 3;
const MAX_QUESTION_BYTES: usize = 64 << 10;

/// An event or a question on its way to a verdict.
struct Call {
    agent: AgentCaller,
    agent_id: i64,
    kind: ApprovalKind,
    /// Its row's id.
    id: i64,
    /// Of the event as it was sent. Only a hearing needs it.
    digest: String,
    /// With a `call_id`, and its session's project and home.
    event: Event,
}

impl Service {
    /// Decides an event. An ask is held open for up to `wait`; sending the same event with the same
    /// `call_id` goes on waiting. The verdict is on disk when this returns.
    pub async fn decide(&self, caller: &Caller, event: Event, wait: Duration) -> Result<Verdict> {
        self.take_call(caller.require_agent()?, ApprovalKind::Call, event, wait).await
    }

    /// Puts a question to a person, and waits like [`Self::decide`]. An answer is an allow.
    pub async fn ask(
        &self,
        caller: &Caller,
        question: Question,
        wait: Duration,
    ) -> Result<Verdict> {
        let agent = caller.require_agent()?;
        let invalid = |fault: &str| Error::invalid("invalid_question", fault);
        let schema = question.requested_schema.unwrap_or_default();
        check_depth(&schema)?;
        if question.message.trim().is_empty() {
            return Err(invalid("The `message` is empty."));
        }
        if question.message.len() + schema.to_string().len() > MAX_QUESTION_BYTES {
            return Err(invalid("A question may have at most 64 KiB."));
        }
        if !schema.is_null() {
            Form::parse(&schema).map_err(|fault| {
                invalid(&format!("The `requested_schema` is invalid: {fault}."))
            })?;
        }
        let event = Event {
            action: Some("question".to_owned()),
            session: question.session,
            call_id: question.call_id,
            content: question.message.into(),
            context: schema,
            ..Event::default()
        };
        self.take_call(agent, ApprovalKind::Question, event, wait).await
    }

    async fn take_call(
        &self,
        agent: &AgentCaller,
        kind: ApprovalKind,
        mut event: Event,
        wait: Duration,
    ) -> Result<Verdict> {
        check_event(&event)?;
        let mut standing = self.standing(agent).await?;
        let agent_id = standing.id;
        let admitted = self.admission.admit(agent_id)?;
        self.writer.note_sighting(&standing, clock::now());
        // An empty id would make all of an agent's calls one.
        event.call_id =
            event.call_id.filter(|id| !id.is_empty()).or_else(|| Some(secret::new_id()));
        let id = self.keys.call(kind, agent_id, &event);
        let place = self.keys.session(agent_id, &event).map(|ids| ids.place);
        let mut sent = (event.project.clone(), event.home.clone());

        for _ in 0..QUICK_ATTEMPTS {
            let absent_place = match place {
                Some(place) => self.pin_place(place, agent_id, &mut event).await?,
                None => None,
            };
            if self.feed().known.may_have(id) {
                break;
            }
            let premises = Premises { standing, absent: [Some(id), absent_place, None] };
            match self.decide_quickly(kind, &event, premises).await? {
                Quick::Logged(verdict) => return Ok(verdict),
                Quick::NeedsHearing => break,
                Quick::TurnedBack => standing = self.standing(agent).await?,
            }
        }

        // The session's place can be completed between two repeats, and must not make them differ.
        let mut swap_place = |event: &mut Event| {
            std::mem::swap(&mut event.project, &mut sent.0);
            std::mem::swap(&mut event.home, &mut sent.1);
        };
        swap_place(&mut event);
        let digest = self.keys.payload(kind, agent_id, &event);
        swap_place(&mut event);
        let call = Call { agent: agent.clone(), agent_id, kind, id, digest, event };
        Box::pin(self.hear_and_wait(call, admitted, wait)).await
    }

    async fn decide_quickly(
        &self,
        kind: ApprovalKind,
        event: &Event,
        mut premises: Premises,
    ) -> Result<Quick> {
        let (standing, now): (&Standing, _) = (&premises.standing, clock::now());
        let recollection = self.recollect(standing, event, now, self.db().into()).await?;
        let judged = match Case::new(standing, kind, event, &recollection).judge() {
            Ok(judged)
                if !judged.needs_approval() && recollection.is_unchanged_by(&judged.writes) =>
            {
                judged
            }
            _ => return Ok(Quick::NeedsHearing),
        };
        let entry::Conclusion { verdict, entry, .. } =
            entry::conclude(standing, judged, History::default(), now)?;
        premises.absent[2] = recollection.absent;
        if !self.writer.append(entry, premises).await? {
            return Ok(Quick::TurnedBack);
        }
        Ok(Quick::Logged(verdict))
    }

    async fn hear_and_wait(
        &self,
        mut call: Call,
        admitted: Admitted,
        wait: Duration,
    ) -> Result<Verdict> {
        let give_up = Instant::now() + wait.min(DAY);
        let is_placed = call.event.project().is_some() && call.event.home.is_some();
        if !is_placed && let Some(ids) = self.keys.session(call.agent_id, &call.event) {
            // Another server may know more. The quick path leaves that to the writer.
            let _turn = self.turns.take(Queue::Agent(call.agent_id)).await;
            Box::pin(self.feed().catch_up(self.db().into())).await?;
            Box::pin(self.pin_place(ids.place, call.agent_id, &mut call.event)).await?;
        }
        let (call, mut admitted) = (Arc::new(call), Some(admitted));
        loop {
            let (service, call, admitted) = (self.clone(), call.clone(), admitted.take());
            // A check that has started is finished and kept, even if the agent hangs up.
            let verdict = self.run_whole(async move {
                let _admitted = admitted;
                Box::pin(service.advance(&call)).await
            });
            let verdict = verdict.await?;
            let pending = verdict
                .approval
                .as_ref()
                .filter(|_| verdict.decision == Decision::Ask && verdict.enforced);
            let Some(link) = pending.filter(|_| Instant::now() < give_up) else {
                return Ok(verdict);
            };
            let mut waiter = self.feed().waiters.register(&link.id);
            if StoredApproval::is_pending(&link.id, self.db().into()).await? {
                tokio::select! {
                    biased;
                    () = waiter.woken() => {}
                    () = tokio::time::sleep(clock::between(clock::now(), link.expires_at)) => {}
                    () = tokio::time::sleep_until(give_up) => return Ok(verdict),
                    () = self.draining.cancelled() => return Ok(verdict),
                }
            }
        }
    }
}

#[expect(clippy::large_enum_variant, reason = "the large variant is the usual one")]
enum Quick {
    Logged(Verdict),
    TurnedBack,
    NeedsHearing,
}
