//! What a draft would change, told before it is published. Nothing here writes or calls out.

mod advice;
mod answers;
mod compiled_draft;
mod missing;
mod remedy;
mod replay;
mod sessions;
mod tally;
mod warnings;

use std::{collections::BTreeSet, ops::Range, sync::Arc};

use api::{
    ChangeReview, ChangedProfile, DraftReview, History, LogEntry, LoggedCall, ProfileReview,
    TestReport, Timestamp,
};
use tokio::sync::Semaphore;

use self::compiled_draft::{Versions, alone};
use crate::{
    Caller, Error, Result, Service, clock,
    log::{search::seq_range, summary::summary},
};

const DEFAULT_DAYS: u32 = 30;
const MAX_EXAMPLES: usize = 20;

impl Service {
    /// Runs the tests that a save would, and compares `source` with the live version.
    pub async fn review_draft(
        &self,
        caller: &Caller,
        id: &str,
        source: String,
    ) -> Result<DraftReview> {
        let ChangeReview { mut profiles, tests, affected_agents } =
            self.review_change(caller, alone(id, source)).await?;
        let ProfileReview { live_version, unreached_rules, diff, warnings, .. } =
            profiles.pop().ok_or_else(|| Error::internal("a review has no profile"))?;
        Ok(DraftReview { live_version, tests, unreached_rules, affected_agents, diff, warnings })
    }

    /// Like [`Self::review_draft`], with all of `profiles` in place at once.
    pub async fn review_change(
        &self,
        caller: &Caller,
        profiles: Vec<ChangedProfile>,
    ) -> Result<ChangeReview> {
        let compiled_draft = Arc::new(self.compile_drafts(caller, profiles).await?);
        let (usage, mut warnings) = (self.recent_usage().await?, Vec::new());
        for index in 0..compiled_draft.changed().len() {
            warnings.push(self.warnings(&compiled_draft, index, usage.clone()).await?);
        }
        run_blocking(move || {
            let mut tests = Vec::new();
            let unreached: Vec<_> =
                compiled_draft.profiles().iter().map(|it| run_tests(it, &mut tests)).collect();
            let changed = compiled_draft.changed().iter().zip(unreached).zip(warnings);
            let profiles = changed.map(|((versions, unreached_rules), warnings)| ProfileReview {
                id: versions.id.clone(),
                live_version: versions.live_version,
                unreached_rules,
                diff: versions.live.as_ref().map(|live| analysis::diff(live, &versions.draft)),
                warnings,
            });
            let affected_agents = compiled_draft.agent_names();
            ChangeReview { profiles: profiles.collect(), tests, affected_agents }
        })
        .await
    }

    /// The log's entries in `history`. It starts at midnight, so that limits per day are whole.
    async fn history_seqs(&self, history: History) -> Result<(Timestamp, Range<i64>)> {
        let days = history.days.unwrap_or(DEFAULT_DAYS);
        if days == 0 {
            return Err(Error::malformed("invalid_query", "`days` must be at least 1."));
        }
        let first_day = clock::period_number(clock::now(), clock::DAY) - i64::from(days);
        let since = clock::from_millisecond(first_day * clock::milliseconds(clock::DAY));
        Ok((since, seq_range(self.db(), Some(since), None).await?))
    }
}

/// Adds the profile's tests to `reports`, and gives the rules of its own that they do not reach.
fn run_tests(versions: &Versions, reports: &mut Vec<TestReport>) -> Vec<String> {
    let mut reached = BTreeSet::new();
    for result in versions.draft.run_tests() {
        reports.push(TestReport {
            profile: versions.id.clone(),
            name: result.name,
            line: result.span.line,
            failures: result.failures.into_iter().map(|failure| failure.message).collect(),
        });
        reached.extend(result.reached);
    }
    let names = versions.draft.profile().rules.iter().map(|rule| rule.name.clone());
    names.filter(|name| !reached.contains(name)).collect()
}

/// All reviews together get one thread, so that they never crowd out live decisions.
async fn run_blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    static PERMITS: Semaphore = Semaphore::const_new(1);
    let permit = PERMITS.acquire().await.map_err(Error::internal)?;
    let working = tokio::task::spawn_blocking(move || {
        let _permit = permit;
        work()
    });
    Ok(working.await?)
}

/// Adds `entry` to `examples`, unless they are enough or have its like.
fn add_example(examples: &mut Vec<LoggedCall>, entry: &LogEntry) {
    if examples.len() < MAX_EXAMPLES {
        let call = logged_call(entry);
        if examples.iter().all(|example| example.summary != call.summary) {
            examples.push(call);
        }
    }
}

fn logged_call(entry: &LogEntry) -> LoggedCall {
    let summary = summary(&entry.event, 200);
    LoggedCall { id: entry.id.clone(), at: entry.at, agent: entry.agent.clone(), summary }
}
