//! Adds replayed calls up into a report.

use std::cmp::Reverse;

use api::{Alteration, LogEntry, Replay, ReplayChange};
use foldhash::HashMap;
use policy::{Cause, Decision, Verdict};

use super::{add_example, sessions::Replayed};

#[derive(Default)]
pub(super) struct Tally {
    totals: Replay,
    changes: HashMap<(Option<String>, Decision, Decision), ReplayChange>,
}

impl Tally {
    pub(super) fn count(&mut self, entry: &LogEntry, replayed: &Replayed) {
        let totals = &mut self.totals;
        totals.since.get_or_insert(entry.at);
        totals.replayed += 1;
        let was = |alteration| entry.altered.contains(&alteration);
        let is_change = |it: &Alteration| !matches!(it, Alteration::Omitted | Alteration::Cut);
        let inexact = &mut totals.inexact;
        let reasons = [
            (replayed.lacks_content, &mut inexact.omitted),
            (was(Alteration::Masked) || replayed.lacks_text, &mut inexact.masked),
            (entry.altered.iter().any(is_change), &mut inexact.rewritten),
            (replayed.is_cut, &mut inexact.pruned),
            (replayed.lacks_check, &mut inexact.unchecked),
            (replayed.lacks_facts, &mut inexact.ungathered),
        ];
        let is_inexact =
            reasons.into_iter().find(|(applies, _)| *applies).map(|(_, n)| *n += 1).is_some();

        let Replayed { live, draft, .. } = replayed;
        let same_payload = live.arguments == draft.arguments && live.content == draft.content;
        if live.decision == draft.decision && same_payload {
            return;
        }
        let (rule, old, new) = (responsible_rule(live, draft), live.decision, draft.decision);
        let change = self.changes.entry((rule.clone(), old, new)).or_insert_with(|| ReplayChange {
            rule,
            old,
            new,
            calls: 0,
            inexact: 0,
            examples: Vec::new(),
        });
        change.calls += 1;
        change.inexact += u64::from(is_inexact);
        add_example(&mut change.examples, entry);
    }

    pub(super) fn report(&self) -> Replay {
        let mut changes: Vec<_> = self.changes.values().cloned().collect();
        changes
            .sort_by_cached_key(|c| (!c.loosens(), c.new, Reverse(c.calls), c.old, c.rule.clone()));
        Replay { changes, ..self.totals.clone() }
    }
}

/// A rule that no longer objects is the cause of a loosening, more than the allow that it uncovers.
fn responsible_rule(live: &Verdict, draft: &Verdict) -> Option<String> {
    let first = |verdict: &Verdict| {
        verdict.deciding_rules.first().filter(|_| verdict.cause != Cause::Default).cloned()
    };
    if draft.decision >= live.decision {
        return first(draft).or_else(|| first(live));
    }
    // Of several allows, the likeliest to be new is the last.
    first(live).or_else(|| draft.deciding_rules.last().cloned())
}
