//! Taking an event or a question, and waiting for a person if it asks.

pub(crate) mod admission;
pub(crate) mod input;
mod report;

use std::{sync::Arc, time::Duration};

use api::{ApprovalKind, DeniedTools, MAX_OFFERED_TOOLS, OfferedTools, Question, Verdict};
use effects::Watchlist;
use policy::{Decision, Event, form::Form};
use tokio::time::Instant;

use self::{
    admission::Admitted,
    input::{check_depth, check_event, check_watchlist},
};
use crate::{
    AgentCaller, Caller, Error, Result, Service,
    clock::{self, DAY},
    judging::{fast_path::FastPath, writer::Preconditions},
    secret,
    store::{approvals::record::StoredApproval, calls::IncomingCall},
};

/// How often a verdict may be found stale by the writer before its call gets its own transaction.
const FAST_PATH_ATTEMPTS: u32 = 3;
const MAX_QUESTION_BYTES: usize = 64 << 10;

impl Service {
    /// Decides an event. An ask is held open for up to `wait`; sending the same event with the same
    /// `call_id` goes on waiting. The verdict is on disk when this returns.
    pub async fn decide(&self, caller: &Caller, event: Event, wait: Duration) -> Result<Verdict> {
        let agent = caller.require_agent()?;
        let verdict = self.take_call(agent, ApprovalKind::Call, event, wait).await?;
        let snapshot = self.agent_cache().get(agent).await.ok();
        let outage_terms = snapshot.and_then(|snapshot| self.outage_terms_version(&snapshot));
        Ok(Verdict { outage_terms, ..verdict })
    }

    /// What the agent's hook must know of its profile to gather facts.
    pub async fn watchlist(&self, caller: &Caller) -> Result<Watchlist> {
        let snapshot = self.agent_cache().get(caller.require_agent()?).await?;
        Ok(snapshot
            .compiled
            .policy
            .as_ref()
            .map(|policy| policy.watchlist().clone())
            .unwrap_or_default())
    }

    /// The tools that the agent's profile denies whatever the call. Nothing is logged.
    pub async fn denied_tools(&self, caller: &Caller, offer: OfferedTools) -> Result<DeniedTools> {
        let snapshot = self.agent_cache().get(caller.require_agent()?).await?;
        if offer.tools.len() > MAX_OFFERED_TOOLS {
            let detail = format!("`tools` may have at most {MAX_OFFERED_TOOLS} items.");
            return Err(Error::invalid("too_many_tools", detail));
        }
        offer.tools.iter().try_for_each(check_event)?;
        let enforced = snapshot.agent.enforce;
        let policy = snapshot.compiled.policy.as_ref().ok().filter(|_| enforced);
        let denied =
            offer.tools.into_iter().filter_map(|Event { tool, client, context, .. }| {
                let event = Event { tool, client, context, ..Event::default() };
                policy?.denies_every_call(&event, &snapshot.facts).then_some(event.tool?)
            });
        Ok(DeniedTools { denied: denied.collect(), enforced })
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
            action: Some(api::QUESTION.to_owned()),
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
        let mut snapshot = self.agent_cache().get(agent).await?;
        let agent_id = snapshot.id;
        let admitted = self.0.admission.admit(agent_id)?;
        self.judge().writer.update_last_seen(&snapshot, agent, &event);
        // An empty id would make all of an agent's calls one.
        event.call_id =
            event.call_id.filter(|id| !id.is_empty()).or_else(|| Some(secret::new_id()));
        let id = self.judge().keys.call(kind, agent_id, &event);
        let anchor = self.judge().keys.session(agent_id, &event).map(|ids| ids.anchor);
        let mut sent = (event.project.clone(), event.home.clone());

        for _ in 0..FAST_PATH_ATTEMPTS {
            // A call that goes on waiting must stay the same, whatever has been published since.
            if wait.is_zero() {
                check_watchlist(&event, &snapshot)?;
            }
            let absent_anchor = match anchor {
                Some(anchor) => self.judge().pin_anchor(anchor, agent_id, &mut event).await?,
                None => None,
            };
            if self.feed().rows.may_have(id) {
                break;
            }
            let preconditions = Preconditions { snapshot, absent: [Some(id), absent_anchor, None] };
            match self.judge().try_fast_path(kind, &event, preconditions).await? {
                FastPath::Logged(verdict) => return Ok(verdict),
                FastPath::NeedsTransaction => break,
                FastPath::Stale => snapshot = self.agent_cache().get(agent).await?,
            }
        }

        // The session's anchor can be completed between two repeats, and must not make them differ.
        let mut swap_anchor = |event: &mut Event| {
            std::mem::swap(&mut event.project, &mut sent.0);
            std::mem::swap(&mut event.home, &mut sent.1);
        };
        swap_anchor(&mut event);
        let digest = self.judge().keys.payload(kind, agent_id, &event);
        swap_anchor(&mut event);
        let call =
            IncomingCall { agent: agent.clone(), agent_id, kind, id, digest, event, report: None };
        Box::pin(self.decide_and_wait(call, admitted, wait)).await
    }

    async fn decide_and_wait(
        &self,
        mut call: IncomingCall,
        admitted: Admitted,
        wait: Duration,
    ) -> Result<Verdict> {
        let give_up = Instant::now() + wait.min(DAY);
        let is_anchored = call.event.project().is_some() && call.event.home.is_some();
        if !is_anchored && let Some(ids) = self.judge().keys.session(call.agent_id, &call.event) {
            // Another server may know more. The fast path leaves that to the writer.
            let _guard = self.storage().agent_locks.lock(call.agent_id).await;
            Box::pin(self.feed().catch_up(self.db().into())).await?;
            Box::pin(self.judge().pin_anchor(ids.anchor, call.agent_id, &mut call.event)).await?;
        }
        let (call, mut admitted) = (Arc::new(call), Some(admitted));
        loop {
            let (service, call, admitted) = (self.clone(), call.clone(), admitted.take());
            // A check that has started is finished and kept, even if the agent hangs up.
            let verdict = self.run_to_completion(async move {
                let _admitted = admitted;
                Box::pin(service.judge().advance(&call)).await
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
                    () = self.0.draining.cancelled() => return Ok(verdict),
                }
            }
        }
    }
}
