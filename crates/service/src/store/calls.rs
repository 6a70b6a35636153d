//! Calls that are remembered, so that a repeat counts once.

use api::{AnswerAction, ApprovalKind, Timestamp, Verdict};
use policy::{CheckRecord, Decision, Event};
use serde::{Deserialize, Serialize};

use crate::{
    AgentCaller, Error, Result,
    clock::{self, DAY, MINUTE},
    db::{Json, sql},
    feed::Signal,
    masking::Redactions,
    tx::{Storage, Tx},
};

/// An event or a question on its way to a verdict.
pub(crate) struct IncomingCall {
    pub(crate) agent: AgentCaller,
    pub(crate) agent_id: i64,
    pub(crate) kind: ApprovalKind,
    /// Its row's id.
    pub(crate) id: i64,
    /// Of the event as it was sent. The fast path does without it.
    pub(crate) digest: String,
    /// With a `call_id`, and its session's project and home.
    pub(crate) event: Event,
    /// Set if it comes not for a verdict, but to say how its ask ended at the terminal.
    pub(crate) report: Option<Report>,
}

pub(crate) struct Report {
    pub(crate) approval: String,
    pub(crate) answer: AnswerAction,
}

/// How far a remembered call has got.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Progress {
    Waiting(Waiting),
    Done {
        verdict: Box<Verdict>,
        at: Timestamp,
    },
    /// Its allow was sent too long ago to be sent again.
    Spent,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Waiting {
    pub(crate) approval: String,
    /// The id of the log entry for its ask.
    pub(crate) entry: String,
    pub(crate) checks: Vec<CheckRecord>,
}

impl Waiting {
    /// Whatever the payload that the call with the row `id` has.
    pub(crate) async fn of_call(id: i64, tx: &mut Tx) -> Result<Option<Self>> {
        let query = sql("SELECT progress FROM calls WHERE id = $1").bind(id);
        Ok(match query.optional(tx).await?.map(|row| row.get("progress")).transpose()? {
            Some(Json(Progress::Waiting(waiting))) => Some(waiting),
            _ => None,
        })
    }
}

impl Progress {
    /// A call whose id was used for another payload, or whose allow is spent, is a conflict.
    pub(crate) async fn load(
        call: &IncomingCall,
        now: Timestamp,
        tx: &mut Tx,
    ) -> Result<Option<Self>> {
        let query = sql("SELECT digest, progress FROM calls WHERE id = $1").bind(call.id);
        let Some(row) = query.optional(tx).await? else { return Ok(None) };
        if row.get::<String>("digest")? != call.digest {
            return Err(Error::conflict(
                "call_changed",
                "This `call_id` was used for a different payload.",
            ));
        }
        let Json(progress): Json<Self> = row.get("progress")?;
        if matches!(progress, Self::Spent)
            || progress.spent_at().is_some_and(|spent_at| spent_at < now)
        {
            let detail =
                "This call was allowed over a minute ago; give a new call a new `call_id`.";
            return Err(Error::conflict("call_spent", detail));
        }
        Ok(Some(progress))
    }

    /// Its words are masked, since they quote the call. A rewritten payload must stay exact.
    pub(crate) fn done(mut verdict: Verdict, redactions: Redactions, at: Timestamp) -> Self {
        redactions.verdict(&mut verdict.ruling);
        Self::Done { verdict: Box::new(verdict), at }
    }

    /// Remembers it for a day beyond `open_until`.
    pub(crate) async fn save(
        &self,
        call: &IncomingCall,
        open_until: Timestamp,
        tx: &mut Tx,
    ) -> Result<()> {
        let upsert = sql(
            "INSERT INTO calls (id, agent_id, digest, progress, scrub_at, forget_at) VALUES ($1, $2, $3, $4, $5, $6)
             ON CONFLICT (id) DO UPDATE SET progress = $4, scrub_at = $5, forget_at = $6",
        );
        let upsert = upsert.bind(call.id).bind(call.agent_id).bind(&call.digest).bind(Json(self));
        upsert.bind(self.spent_at()).bind(clock::after(open_until, DAY)).run(&mut *tx).await?;
        tx.signal(Signal::RowAdded(call.id));
        Ok(())
    }

    fn spent_at(&self) -> Option<Timestamp> {
        match self {
            Self::Done { verdict, at } if verdict.decision != Decision::Deny => {
                Some(clock::after(*at, MINUTE))
            }
            _ => None,
        }
    }
}

/// Drops the payloads of spent allows, and then the calls themselves.
pub(crate) async fn forget_calls(storage: &Storage) -> Result<()> {
    let now = clock::now();
    let scrub = || {
        let update = sql("UPDATE calls SET progress = $1, scrub_at = NULL
             WHERE id IN (SELECT id FROM calls WHERE scrub_at < $2 LIMIT 1000)");
        update.bind(Json(Progress::Spent)).bind(now)
    };
    let forget = || {
        sql("DELETE FROM calls WHERE id IN (SELECT id FROM calls WHERE forget_at < $1 LIMIT 1000)")
            .bind(now)
    };
    while scrub().run(&storage.db).await? + forget().run(&storage.db).await? > 0 {
        storage.erased.notify_one();
    }
    Ok(())
}
