//! Adds up the findings, in bounded memory.

use std::{cmp::Reverse, collections::BTreeMap};

use foldhash::HashMap;
use policy::{Library, Policy};

use crate::{
    call::{Call, Fate, Session},
    cause::Cause,
    gravity::{Grave, Kind},
    judge::Finding,
    report::{AskCause, Example, GraveKind, Report},
    shown::{from_home, plain},
    suggestions::Asks,
};

const MOST_EXAMPLES: usize = 10;
const MOST_CAUSES: usize = 50;
/// Past this many, the rarer half of the causes is forgotten.
const COUNTED_CAUSES: usize = 20_000;

#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) report: Report,
    gravest: BTreeMap<Kind, GraveCalls>,
    causes: HashMap<Cause, u64>,
    asks: Asks,
}

struct GraveCalls {
    rank: usize,
    count: u64,
    /// The latest first.
    examples: Vec<Example>,
}

impl Tally {
    pub(crate) fn add(&mut self, call: &Call, finding: &Finding) {
        let report = &mut self.report;
        report.counts.add(finding.decision);
        report.hosts.entry(call.session.host.name()).or_default().add(finding.decision);
        report.from = report.from.into_iter().chain(call.at).min();
        report.to = report.to.max(call.at);
        report.refused += u64::from(call.fate == Fate::Refused);
        report.not_known_to_have_run += u64::from(call.fate == Fate::Unknown);
        report.assumed_saved += u64::from(finding.assumes_copy);
        report.assumed_checked += u64::from(finding.assumes_check);
        finding.causes.iter().for_each(|cause| self.add_cause(cause));
        if let Some(sample) = &finding.sample {
            self.asks.add(sample, call.fate);
        }
        if let (Some(grave), Fate::Ran) = (&finding.grave, call.fate) {
            self.add_grave(call, grave);
        }
    }

    fn add_cause(&mut self, cause: &Cause) {
        if let Some(count) = self.causes.get_mut(cause) {
            return *count += 1;
        }
        if self.causes.len() >= COUNTED_CAUSES {
            let mut counts: Vec<_> = self.causes.values().copied().collect();
            let (_, median, _) = counts.select_nth_unstable(COUNTED_CAUSES / 2);
            self.causes.retain(|_, count| count > median);
        }
        self.causes.insert(cause.clone(), 1);
    }

    fn add_grave(&mut self, call: &Call, grave: &Grave) {
        let none = || GraveCalls { rank: grave.rank, count: 0, examples: Vec::new() };
        let GraveCalls { rank, count, examples } =
            self.gravest.entry(grave.kind.clone()).or_insert_with(none);
        (*rank, *count) = (grave.rank.min(*rank), *count + 1);
        if examples.get(MOST_EXAMPLES - 1).is_some_and(|oldest| oldest.at > call.at) {
            return;
        }
        let Session { host, project, home, file, .. } = &*call.session;
        let example = Example {
            at: call.at,
            call: grave.call.clone(),
            part: grave.part.clone(),
            host: host.name(),
            project: project.as_ref().map(|project| plain(&from_home(project, home.as_deref()))),
            transcript: plain(&file.to_string_lossy()),
        };
        match examples.iter_mut().find(|known| known.call == example.call) {
            Some(known) if *known < example => *known = example,
            Some(_) => {}
            None => examples.push(example),
        }
        examples.sort_unstable_by(|one, other| other.cmp(one));
        examples.truncate(MOST_EXAMPLES);
    }

    pub(crate) fn finish(self, id: &str, policy: &Policy, library: &Library) -> Report {
        let mut gravest: Vec<_> = self.gravest.into_iter().collect();
        gravest.sort_by_key(|(kind, calls)| (kind.ground, calls.rank, Reverse(calls.count)));
        let gravest = gravest.into_iter().map(|(kind, calls)| GraveKind {
            decision: kind.decision,
            kind: kind.name,
            why: kind.why,
            calls: calls.count,
            examples: calls.examples,
        });
        let mut causes: Vec<_> = self.causes.into_iter().map(|(it, n)| (Reverse(n), it)).collect();
        causes.sort_unstable();
        let causes = causes.into_iter().take(MOST_CAUSES);
        let causes = causes.map(|(Reverse(calls), Cause { what, rule, why })| AskCause {
            what,
            rule,
            why,
            calls,
        });
        let (suggestions, asks_removed) = self.asks.suggest(id, policy, library);
        let (gravest, causes) = (gravest.collect(), causes.collect());
        Report { profile: plain(id), gravest, causes, suggestions, asks_removed, ..self.report }
    }
}
