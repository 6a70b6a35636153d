//! Judging with a profile file, and no server.

mod source;
mod state;

use std::path::{Path, PathBuf};

use policy::{Agent, Cause, CheckResult, Decision, Event, Facts, Outcome, Policy, Verdict};

pub(crate) use self::source::{EXTENSIONS, Source, locate};
use self::state::State;
use crate::error::{Context, Result};

/// A profile file whose sessions are remembered from one run of the program to the next.
pub(crate) struct LocalProfile {
    policy: Policy,
    /// Sessions and limits belong to one file.
    path: PathBuf,
}

impl LocalProfile {
    pub(crate) fn load(path: &Path) -> Result<Self> {
        let policy = Source::read(path)?.compile()?;
        Ok(Self { policy, path: std::fs::canonicalize(path).context(path.display())? })
    }

    pub(crate) fn watchlist(&self) -> &effects::Watchlist {
        self.policy.watchlist()
    }

    /// The verdict on `event`, whose writes are saved. An ask is the caller's to put to the user.
    pub(crate) fn decide(&self, event: &Event) -> Result<Verdict> {
        let Outcome { mut verdict, askers, .. } = self.evaluate(event, false)?;
        let needs_queue = askers.iter().any(|ask| ask.approvers.is_some() || ask.form.is_some());
        if verdict.decision == Decision::Ask && needs_queue {
            verdict.decision = Decision::Deny;
            verdict.cause = Cause::Unattended;
            verdict.reason.push_str(" (named approvers and forms need a server)");
        }
        Ok(verdict)
    }

    /// Saves the writes that waited for the user to accept `event`.
    pub(crate) fn accept(&self, event: &Event) -> Result<()> {
        self.evaluate(event, true).map(drop)
    }

    fn evaluate(&self, event: &Event, accepted: bool) -> Result<Outcome> {
        let mut event = event.clone();
        let mut state = State::open(&self.path, event.session.as_deref())?;
        state.pin(&mut event);
        let agent = Agent { name: "local".to_owned(), ..Agent::default() };
        let facts = Facts {
            agent: Some(&agent),
            memory: state.memory(),
            day: Some(state.day()),
            now: Some(jiff::Timestamp::now()),
            judged_before: accepted,
            ..Facts::default()
        };
        let no_checks = |_: &_| CheckResult::failed("checks run only on a server");
        let mut outcome = self.policy.decide(&event, &facts, no_checks);
        if accepted && outcome.verdict.decision == Decision::Ask {
            let ids: Vec<_> = outcome.askers.iter().map(|asker| asker.id.clone()).collect();
            outcome = self.policy.decide(&event, &Facts { accepted: &ids, ..facts }, no_checks);
        }
        state.save(&outcome.writes)?;
        Ok(outcome)
    }
}
