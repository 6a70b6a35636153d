//! What becomes of a call when the server cannot be reached.

use std::{
    ops::ControlFlow::{self, Break, Continue},
    path::PathBuf,
};

use api::Verdict;
use hosts::Host;
use policy::{Event, TOOL_CALL};

use super::{Args, ruling::Ruling};
use crate::{
    client::Client,
    config::{Config, OnUnreachable},
    error::{Error, Result},
    offline::{Alone, Offline},
    output::warn,
};

pub(super) struct Outages {
    pub(super) offline: Offline,
    agent_of: Host,
    managed_config: Option<PathBuf>,
    on_unreachable: OnUnreachable,
}

enum Fallback<'a> {
    Copy(Box<Alone<'a>>),
    Host,
}

impl Outages {
    pub(super) fn new(args: &Args, config: &Config, client: &Client, host: Host) -> Result<Self> {
        let on_unreachable = args.on_unreachable.or(config.on_unreachable).unwrap_or_default();
        Ok(Self {
            offline: Offline::of(client, config)?,
            agent_of: host,
            managed_config: args.managed.clone(),
            on_unreachable,
        })
    }

    /// The verdict that `ask_server` gets, or else this machine's own ruling.
    pub(super) fn first_verdict(
        &self,
        event: &mut Event,
        ask_server: impl FnOnce(&mut Event) -> Result<Verdict>,
    ) -> Result<ControlFlow<Ruling, Verdict>> {
        self.offline.note_answer(event)?;
        if self.offline.is_known_outage()
            && let Ok(fallback) = self.fallback()
        {
            return rule(fallback, event).map(Break);
        }
        let error = match self.offline.upload_before(event).and_then(|()| ask_server(event)) {
            Ok(verdict) => {
                self.offline.learn(&verdict);
                return Ok(Continue(verdict));
            }
            Err(error) => error,
        };
        if let Error::Client(refusal) = &error {
            self.offline.learn_refusal(refusal);
            if refusal.status() == Some(401) {
                return Err(Error::new(
                    "the server refused this agent's token: it was replaced, or the agent \
                     deleted. Its owner or an admin can connect it again",
                ));
            }
        }
        if !error.is_unreachable() {
            return Err(error);
        }
        match self.fallback() {
            Ok(fallback) => {
                warn(format!("countersign: {error}"));
                self.offline.begin_outage(self.agent_of.name(), self.managed_config.as_deref());
                rule(fallback, event).map(Break)
            }
            Err(None) => Err(error),
            Err(Some(lack)) => Err(Error::new(format!("{error}; {lack}"))),
        }
    }

    /// It fails with what stands in the way, if anything but the lack of terms does.
    fn fallback(&self) -> Result<Fallback<'_>, Option<Error>> {
        let terms = self.offline.terms()?.unwrap_or_default();
        let lack = match terms.copy.map(|copy| self.offline.judge_with(copy)).transpose() {
            Ok(Some(alone)) => return Ok(Fallback::Copy(Box::new(alone))),
            other => other.err(),
        };
        let closed = "an admin has not opened `on_unreachable = host` to this agent";
        match self.on_unreachable {
            OnUnreachable::Host if terms.open_to_host => Ok(Fallback::Host),
            OnUnreachable::Host => Err(lack.or_else(|| Some(Error::new(closed)))),
            OnUnreachable::Deny => Err(lack),
        }
    }
}

fn rule(fallback: Fallback<'_>, event: &Event) -> Result<Ruling> {
    let Fallback::Copy(alone) = fallback else {
        warn("countersign: the server is away; leaving this to the host");
        return Ok(Ruling::NoOpinion);
    };
    let gathered_for = event.machine.as_ref().and_then(|machine| machine.watchlist.as_ref());
    if gathered_for.is_some_and(|version| *version != alone.watchlist().version) {
        return Err(Error::OtherWatchlist(Box::new(alone.watchlist().clone())));
    }
    let verdict = alone.decide(event)?;
    Ok(if alone.is_enforced() {
        Ruling::from_verdict(verdict, event.action() == TOOL_CALL)
    } else {
        Ruling::NoOpinion
    })
}
