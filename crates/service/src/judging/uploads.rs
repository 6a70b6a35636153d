//! Logging the calls that a machine judged alone, and judging each again.

use std::time::Duration;

use api::{
    Alteration, ApprovalKind, JudgedOffline, OfflineCall, OfflineFinding, OfflineLog, Timestamp,
    Uploaded,
};
use policy::{Cause, Decision, Event, Facts, Verdict, Writes, detect::MASK};
use serde_json::{Value, json};

use super::{
    Judge,
    entry::{CallHistory, verdict_and_entry},
    evaluate::Judgement,
    provenance::Provenance,
};
use crate::{
    Caller, Result,
    cache::agents::AgentSnapshot,
    clock,
    db::{Json, sql},
    store::calls::{Progress, Waiting},
    tx::Tx,
};

/// How long an uploaded id is known. A machine sends one again only if it missed the answer.
const REMEMBERED: Duration = Duration::from_hours(400 * 24);

impl Judge {
    /// The entries, the sessions' changes and the note of each id are one transaction.
    pub(crate) async fn take_upload(
        &self,
        caller: &Caller,
        snapshot: &AgentSnapshot,
        mut log: OfflineLog,
    ) -> Result<Uploaded> {
        for call in &mut log.calls {
            if let Some(ids) = self.keys.session(snapshot.id, &call.event) {
                self.pin_anchor(ids.anchor, snapshot.id, &mut call.event).await?;
            }
        }
        let (_guard, mut tx) = self.storage.begin_for(snapshot.id).await?;
        let (now, agent) = (clock::now(), &snapshot.agent.name);
        let mut uploaded = Uploaded::default();
        for mut call in log.calls {
            if !self.is_new_upload(snapshot, &call.id, &mut tx).await? {
                continue;
            }
            self.withdraw_abandoned_ask(caller, snapshot, &call.event, &mut tx).await?;
            call.at = clock::from_millisecond(call.at.min(now).as_millisecond());
            let mark = self.judge_again(snapshot, &call, now, &mut tx).await?;
            let (at, decision, is_disputed) =
                (call.at, mark.server_decision, mark.finding == OfflineFinding::Disputed);
            let judgement = Judgement {
                rewritten: call.altered.contains(&Alteration::Rewritten),
                shadow: std::mem::take(&mut call.shadow),
                enforced: call.enforced,
                ..Judgement::plain(call.verdict.clone(), std::mem::take(&mut call.event))
            };
            let history = CallHistory {
                resumed: is_reported(&call),
                reported: is_reported(&call),
                offline: Some(Provenance { mark, call }),
                ..CallHistory::default()
            };
            let logged = verdict_and_entry(&self.keys, snapshot, judgement, history, at)?;
            tx.append(logged.entry);
            uploaded.logged += 1;
            if is_disputed {
                let verdict = logged.verdict;
                let detail =
                    json!({"entry": verdict.id, "machine": verdict.decision, "server": decision});
                tx.audit(caller, "agent.offline_dispute", agent, detail);
                uploaded.disputed += 1;
            }
        }
        for file in log.damaged {
            if self.is_new_upload(snapshot, &file, &mut tx).await? {
                tx.audit(caller, "agent.offline_damaged", agent, json!({"file": file}));
            }
        }
        tx.commit().await.map(|()| uploaded)
    }

    async fn is_new_upload(&self, snapshot: &AgentSnapshot, id: &str, tx: &mut Tx) -> Result<bool> {
        let insert = sql("INSERT INTO calls (id, agent_id, digest, progress, forget_at)
             VALUES ($1, $2, '', $3, $4) ON CONFLICT (id) DO NOTHING");
        let insert = insert.bind(self.keys.upload(snapshot.id, id)).bind(snapshot.id);
        let insert = insert.bind(Json(Progress::Spent));
        Ok(insert.bind(clock::after(clock::now(), REMEMBERED)).run(tx).await? > 0)
    }

    /// A server that hung may have queued the call after the machine had given up on it.
    async fn withdraw_abandoned_ask(
        &self,
        caller: &Caller,
        snapshot: &AgentSnapshot,
        event: &Event,
        tx: &mut Tx,
    ) -> Result<()> {
        let id = self.keys.call(ApprovalKind::Call, snapshot.id, event);
        if let Some(waiting) = Waiting::of_call(id, tx).await? {
            let because = "the server did not answer in time, so the machine judged the call alone";
            self.approvals.withdraw(&waiting.approval, caller, because, tx).await?;
        }
        Ok(())
    }

    /// Also saves what the call changes in its session and in the day's totals.
    async fn judge_again(
        &self,
        snapshot: &AgentSnapshot,
        call: &OfflineCall,
        uploaded_at: Timestamp,
        tx: &mut Tx,
    ) -> Result<JudgedOffline> {
        let policy = match &snapshot.compiled.policy {
            Ok(policy) => policy,
            Err(deny) => return Ok(mark(call, deny, deny, uploaded_at)),
        };
        let event = without_masks(call);
        let mut stored = self.read_facts(snapshot, &event, call.at, (&mut *tx).into()).await?;
        let memory = stored.memory.as_ref().map(|(_, memory)| memory);
        let alone = policy.decide_offline(&event, &snapshot.facts, call.at);
        // The machine's word counts only for an ask that is open to the terminal.
        let is_accepted = is_reported(call) && alone.verdict.decision == Decision::Ask;
        let askers = alone.askers.iter().filter(|_| is_accepted);
        let accepted: Vec<_> = askers.map(|asker| asker.id.clone()).collect();
        let facts = Facts {
            accepted: &accepted,
            judged_before: is_accepted,
            agent: Some(&snapshot.facts),
            memory,
            day: stored.day.as_ref().map(|(_, totals)| totals),
            now: Some(call.at),
            ..Facts::default()
        };
        let informed = policy.decide_unchecked(&event, &facts);
        // A call that did not run spends nothing, even if the server would have let it.
        let was_stopped = call.enforced && call.verdict.decision != Decision::Allow;
        let is_void = was_stopped && informed.verdict.decision == Decision::Allow;
        let mut writes = if is_void { Writes::default() } else { informed.writes };
        if let Some(memory) = memory {
            policy.add_reported_labels(&call.labels, memory, &mut writes);
        }
        stored.save(&writes, snapshot.id, tx).await?;
        Ok(mark(call, &informed.verdict, &alone.verdict, uploaded_at))
    }
}

fn is_reported(call: &OfflineCall) -> bool {
    call.verdict.cause == Cause::Accepted
}

/// `informed` is the profile's verdict with all that the server knows, and `alone` without.
fn mark(
    call: &OfflineCall,
    informed: &Verdict,
    alone: &Verdict,
    uploaded_at: Timestamp,
) -> JudgedOffline {
    let given = call.verdict.decision;
    let is_lenient = given < informed.decision;
    let is_surely_denied = informed.decision == Decision::Deny && informed.cause == Cause::Rule;
    let finding = if given == informed.decision || (!is_lenient && given == alone.decision) {
        OfflineFinding::Confirmed
    } else if call.altered.is_empty()
        || (is_lenient && (is_surely_denied || !call.altered.contains(&Alteration::Cut)))
    {
        OfflineFinding::Disputed
    } else {
        OfflineFinding::Unclear
    };
    let server_rules = informed.deciding_rules.clone();
    JudgedOffline { uploaded_at, finding, server_decision: informed.decision, server_rules }
}

/// To the engine, a mask in a call is a glob, or a hidden value that is about to be overwritten.
fn without_masks(call: &OfflineCall) -> Event {
    fn replace(value: &mut Value) {
        match value {
            Value::String(text) => *text = text.replace(MASK, "masked"),
            Value::Array(items) => items.iter_mut().for_each(replace),
            Value::Object(members) => members.values_mut().for_each(replace),
            _ => {}
        }
    }
    let mut event = call.event.clone();
    if call.altered.contains(&Alteration::Masked) {
        replace(&mut event.arguments);
    }
    event
}
