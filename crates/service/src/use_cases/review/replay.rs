//! Runs the log through a draft and the live version, a page at a time.

use std::{
    ops::Range,
    time::{Duration, Instant},
};

use api::{ChangedProfile, History, LogEntry, LogFilter, Replay, Timestamp};
use futures::{StreamExt as _, stream::BoxStream};

use super::{
    compiled_draft::{CompiledDraft, alone},
    run_blocking,
    sessions::{SessionKey, Sessions},
    tally::Tally,
};
use crate::{
    Caller, Result, Service, clock,
    db::sql,
    log::decisions::{NumberedDecision, last_seq_of_session, next_decisions},
};

const REPORT_EVERY: Duration = Duration::from_millis(200);
/// How many sessions are held before the index is asked which of them have ended.
const SESSIONS_BEFORE_SWEEP: usize = 2_000;

impl Service {
    /// Replays `history` through `source` and the live version. It works only while the stream is
    /// polled, so dropping that cancels it.
    pub async fn replay_draft(
        &self,
        caller: &Caller,
        id: &str,
        source: String,
        history: History,
    ) -> Result<BoxStream<'static, Result<Replay>>> {
        self.replay_change(caller, alone(id, source), history).await
    }

    /// Like [`Self::replay_draft`], with all of `profiles` in place at once.
    pub async fn replay_change(
        &self,
        caller: &Caller,
        profiles: Vec<ChangedProfile>,
        history: History,
    ) -> Result<BoxStream<'static, Result<Replay>>> {
        let compiled_draft = self.compile_drafts(caller, profiles).await?;
        let (since, mut unread) = self.history_seqs(history).await?;
        let oldest =
            sql("SELECT seq, at FROM log ORDER BY seq LIMIT 1").optional(self.db()).await?;
        let mut earlier_log = EarlierLog { since, has_earlier_entries: false, pruned_until: None };
        if let Some(oldest) = oldest {
            let first: i64 = oldest.get("seq")?;
            earlier_log.has_earlier_entries = first < unread.start;
            earlier_log.pruned_until = (first > 1).then(|| oldest.get("at")).transpose()?;
            unread.start = unread.start.max(first);
        }
        let run = Run {
            service: self.clone(),
            total: unread.end - unread.start,
            unread,
            earlier_log,
            sweep_at: SESSIONS_BEFORE_SWEEP,
            replayer: Box::new(Replayer {
                compiled_draft,
                sessions: Sessions::default(),
                tally: Tally::default(),
            }),
        };
        let reports = futures::stream::try_unfold(Some(run), async |run| {
            let Some(run) = run else { return Ok(None) };
            let run = run.advance().await?;
            let report = run.report();
            let next = (!report.done).then_some(run);
            Ok(Some((report, next)))
        });
        Ok(reports.boxed())
    }
}

/// What lies before the history.
struct EarlierLog {
    since: Timestamp,
    has_earlier_entries: bool,
    /// When the oldest entry that retention has left was made.
    pruned_until: Option<Timestamp>,
}

struct Run {
    service: Service,
    unread: Range<i64>,
    total: i64,
    earlier_log: EarlierLog,
    sweep_at: usize,
    replayer: Box<Replayer>,
}

/// All that judging a page needs, so that it can move to another thread.
struct Replayer {
    compiled_draft: CompiledDraft,
    sessions: Sessions,
    tally: Tally,
}

impl Run {
    async fn advance(mut self) -> Result<Self> {
        let started = Instant::now();
        while !self.unread.is_empty() && started.elapsed() < REPORT_EVERY {
            let page = next_decisions(self.service.db(), &mut self.unread).await?;
            self.mark_cut_sessions(&page).await?;
            let mut replayer = self.replayer;
            self.replayer = run_blocking(move || {
                page.iter().for_each(|decision| replayer.judge(decision));
                replayer
            })
            .await?;
            self.forget_ended_sessions().await?;
        }
        Ok(self)
    }

    fn report(&self) -> Replay {
        let left = (self.unread.end - self.unread.start).max(0);
        let percent = u32::try_from((self.total - left) * 100 / self.total.max(1)).unwrap_or(0);
        let done = self.unread.is_empty();
        Replay { done, percent: if done { 100 } else { percent }, ..self.replayer.tally.report() }
    }

    /// Notes, of each session that matters and is new in `page`, whether its start is missing.
    async fn mark_cut_sessions(&mut self, page: &[NumberedDecision]) -> Result<()> {
        if !self.earlier_log.has_earlier_entries && self.earlier_log.pruned_until.is_none() {
            return Ok(());
        }
        for NumberedDecision { agent_id, entry, .. } in page {
            let Some((_, versions)) = self.replayer.compiled_draft.affected(*agent_id) else {
                continue;
            };
            let key = SessionKey::of(*agent_id, entry);
            if versions.remembers(&entry.event) && !self.replayer.sessions.holds(&key) {
                let is_cut = self.began_earlier(entry).await?;
                self.replayer.sessions.open(key, is_cut);
            }
        }
        Ok(())
    }

    async fn began_earlier(&mut self, entry: &LogEntry) -> Result<bool> {
        // What was pruned cannot be asked about, so any session near the cut may have lost its start.
        if self
            .earlier_log
            .pruned_until
            .is_some_and(|cut| clock::between(cut, entry.at) < clock::DAY)
        {
            return Ok(true);
        }
        if !self.earlier_log.has_earlier_entries || entry.event.session.is_none() {
            return Ok(false);
        }
        let earlier = LogFilter {
            agent: Some(entry.agent.clone()),
            session: entry.event.session.clone(),
            until: Some(self.earlier_log.since),
            limit: Some(1),
            ..LogFilter::default()
        };
        Ok(!self.service.list_decisions(&Caller::Operator, earlier).await?.items.is_empty())
    }

    /// Keeps memory in step with how many sessions overlap, not with the length of the log.
    async fn forget_ended_sessions(&mut self) -> Result<()> {
        if self.replayer.sessions.len() < self.sweep_at || self.unread.is_empty() {
            return Ok(());
        }
        for key in self.replayer.sessions.keys() {
            let Some(session) = &key.session else { continue };
            let last = last_seq_of_session(self.service.db(), key.agent_id, session).await?;
            if last.is_none_or(|last| last < self.unread.start) {
                self.replayer.sessions.forget(&key);
            }
        }
        self.sweep_at = SESSIONS_BEFORE_SWEEP.max(2 * self.replayer.sessions.len());
        Ok(())
    }
}

impl Replayer {
    fn judge(&mut self, NumberedDecision { agent_id, entry, .. }: &NumberedDecision) {
        if let Some((agent, versions)) = self.compiled_draft.affected(*agent_id)
            && let Some(replayed) = self.sessions.replay(*agent_id, agent, versions, entry)
        {
            self.tally.count(entry, &replayed);
        }
    }
}
