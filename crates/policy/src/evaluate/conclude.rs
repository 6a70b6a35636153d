//! Makes an outcome of the rules that applied.

use std::borrow::Cow;

use super::{matching::Hit, run::Run, writes::Keep};
use crate::{Cause, Decision, Outcome, ShadowHit, Verdict, Writes, compile::Role};

/// Stands where a rule's name would in a reason.
const DEFAULT: &str = "default: ";

impl Run<'_> {
    pub(super) fn denied_by_rule(&self) -> Outcome {
        let Some(hit) = self.hits.last() else { return self.denied_by_default() };
        let name = &hit.entry.name;
        let cause = if matches!(hit.said, Some(Err(_))) { Cause::CheckFailed } else { Cause::Rule };
        let mut reason = match (self.finding(hit), self.reason_of(hit)) {
            (Some(finding), _) => format!("{name}: {finding}"),
            (None, Some(reason)) => self.with_what_it_does(hit, reason),
            (None, None) => {
                self.with_its_source(hit, [name, ": ", &self.why_it_denies(hit)].concat())
            }
        };
        if let Some(file) = self.unnamed_file(hit) {
            let stop = if reason.ends_with('.') { "" } else { "." };
            reason = format!("{reason}{stop} {}", self.way_round(file));
        }
        let mut outcome = self.denied(cause, reason);
        outcome.verdict.deciding_rules = vec![name.clone()];
        outcome
    }

    pub(super) fn denied_by_default(&self) -> Outcome {
        self.denied(Cause::Default, self.no_rule_for(DEFAULT, &self.uncovered()))
    }

    pub(super) fn denied_by_limit(&self, reason: String) -> Outcome {
        self.denied(Cause::Limit, reason)
    }

    pub(super) fn denied_for_placeholder(&self, rule: u32, text: &str) -> Outcome {
        let name = &self.entry(rule).name;
        let reason = format!(
            "{name}: `{text}` stands for a value that was hidden from you, and saving it would \
             destroy that value. Edit only the lines around it. If you mean the text itself, put it \
             in a constant such as MASK."
        );
        let mut outcome = self.denied(Cause::Rule, reason);
        outcome.verdict.deciding_rules = vec![name.clone()];
        outcome
    }

    pub(super) fn denied_for_host(&self, objection: &str) -> Outcome {
        let rule = self.live_hits().find(|hit| hit.rewrote).map(|hit| hit.entry.name.clone());
        let opening = rule.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
        let mut outcome = self.denied(Cause::Unsupported, opening + objection);
        outcome.verdict.deciding_rules.extend(rule);
        outcome
    }

    /// No rule denies, so it is allowed unless something asks.
    pub(super) fn permitted(&self) -> Outcome {
        let uncovered = self.uncovered();
        let falls_to_default = !uncovered.is_empty();
        let mut outcome = self.outcome();
        let open_asks = self.open_asks(uncovered, &mut outcome.grants_used);
        outcome.grants_used.sort_unstable();
        outcome.grants_used.dedup();
        if open_asks.is_empty() {
            self.allowed(&mut outcome, falls_to_default);
            return outcome;
        }

        outcome.askers = open_asks.iter().map(|asking| self.asker(asking)).collect();
        let Outcome { verdict, askers, .. } = &mut outcome;
        verdict.deciding_rules = askers.iter().filter_map(|asker| asker.rule.clone()).collect();
        verdict.reason.reserve(64);
        for (asking, asker) in open_asks.iter().zip(askers.iter()) {
            let separator = match verdict.reason.chars().next_back() {
                None => "",
                Some('.' | '!' | '?') => " ",
                Some(_) => "; ",
            };
            let name = asker.rule.as_deref().map_or([DEFAULT, ""], |name| [name, ": "]);
            let name = if asking.is_alone() { name } else { ["", ""] };
            verdict.reason.extend([separator, name[0], name[1], &asker.reason]);
        }
        if askers.iter().all(|asker| self.facts.accepted.contains(&asker.id)) {
            verdict.cause = Cause::Accepted;
            verdict.reason.insert_str(0, "accepted: ");
            outcome.writes = self.writes(Keep::All);
            return outcome;
        }

        for (asking, asker) in open_asks.iter().zip(askers.iter()) {
            self.list_asked(asking, asker, &mut verdict.asked);
        }
        if self.view().is_interactive() {
            verdict.decision = Decision::Ask;
            verdict.cause =
                if verdict.deciding_rules.is_empty() { Cause::Default } else { Cause::Rule };
            outcome.deferred = self.writes(Keep::All);
            outcome.writes.call = outcome.deferred.call.take();
        } else {
            verdict.deciding_rules.truncate(1);
            let reason = [
                "this needs a person's approval, and nobody can be waited for (",
                &verdict.reason,
                ")",
            ]
            .concat();
            outcome.refuse(Cause::Unattended, reason);
            outcome.writes = self.writes(Keep::NotAskers);
        }
        outcome
    }

    fn allowed(&self, outcome: &mut Outcome, falls_to_default: bool) {
        let decides = |hit: &&Hit| {
            let needs_allow = |(place, _): &(u32, _)| self.needs_allow(*place);
            hit.allows() && (hit.effects.is_empty() || hit.effects.iter().any(needs_allow))
        };
        let verdict = &mut outcome.verdict;
        verdict.deciding_rules =
            self.live_hits().filter(decides).map(|hit| hit.entry.name.clone()).collect();
        let first = self.live_hits().find(decides);
        (verdict.cause, verdict.reason) = match (outcome.grants_used.first(), first) {
            (Some(grant), _) => {
                (Cause::Grant, format!("a grant lets it {}", self.facts.grants[*grant]))
            }
            _ if falls_to_default => (Cause::Default, [DEFAULT, "allowed"].concat()),
            (None, None) => (Cause::Default, "no rule objects".to_owned()),
            (None, Some(hit)) => {
                let reason = self.reason_of(hit).map(str::to_owned);
                (Cause::Rule, reason.unwrap_or_else(|| [&hit.entry.name, ": allowed"].concat()))
            }
        };
        outcome.writes = self.writes(Keep::All);
    }

    fn denied(&self, cause: Cause, reason: String) -> Outcome {
        let mut outcome = self.outcome();
        outcome.verdict.feedback.drain(..self.left_out.len());
        outcome.refuse(cause, reason);
        outcome.writes = self.writes(Keep::NotAskers);
        outcome
    }

    /// An allow with what every outcome has: the feedback, the payload and the shadow rules' doings.
    fn outcome(&self) -> Outcome {
        let mut verdict = Verdict::new(Decision::Allow, Cause::Default, String::new());
        verdict.feedback.clone_from(&self.left_out);
        let mut shadow = Vec::new();
        for hit in &self.hits {
            if hit.entry.shadow {
                shadow.extend(self.shadow_hit(hit));
                continue;
            }
            if hit.entry.has_side_effects {
                verdict.feedback.extend_from_slice(&self.policy.rule(hit.entry).feedback);
            }
            if let Some(reply) = hit.reply() {
                verdict.feedback.extend_from_slice(&reply.feedback);
            }
        }
        if let Cow::Owned(event) = &self.event {
            let sent = self.sent.event;
            verdict.arguments =
                (event.arguments != sent.arguments).then(|| event.arguments.clone());
            verdict.content = (event.content != sent.content).then(|| event.content.clone());
        }
        Outcome {
            verdict,
            askers: Vec::new(),
            writes: Writes::default(),
            deferred: Writes::default(),
            shadow,
            grants_used: Vec::new(),
            trace: None,
            withheld: None,
        }
    }

    fn reason_of(&self, hit: &Hit) -> Option<&str> {
        hit.entry.has_reason.then(|| self.policy.rule(hit.entry).reason.as_deref()).flatten()
    }

    fn why_it_denies(&self, hit: &Hit) -> Cow<'static, str> {
        let over = hit.entry.has_limit.then(|| self.policy.rule(hit.entry).over.as_ref()).flatten();
        let sure = hit.effects.iter().find(|(_, truth)| *truth == crate::Truth::Yes);
        match (over, sure) {
            (Some(over), _) => format!("it would go past the limit of {}", over.max).into(),
            (None, Some((place, _))) => {
                ["it may not ", &super::asks::described(self.effect(*place))].concat().into()
            }
            (None, None) => "denied".into(),
        }
    }

    fn shadow_hit(&self, hit: &Hit) -> Option<ShadowHit> {
        let objects = hit.decision.is_some_and(|decision| decision != Decision::Allow);
        let reason = match hit.entry.role {
            _ if hit.asks() => self.why_it_asks(hit),
            Role::Rewrite if hit.rewrote => "it would have rewritten the payload".to_owned(),
            Role::Rewrite if !objects && !hit.entry.has_side_effects => return None,
            Role::Decide(Decision::Allow) => self.reason_of(hit).unwrap_or("allowed").to_owned(),
            Role::Decide(_) => {
                self.reason_of(hit).map_or_else(|| self.why_it_denies(hit).into(), str::to_owned)
            }
            _ => self
                .finding(hit)
                .unwrap_or_else(|| "it would have given feedback or written".to_owned()),
        };
        let decision = hit.decision.filter(|_| objects || hit.allows());
        Some(ShadowHit { rule: hit.entry.name.clone(), decision, reason })
    }
}
