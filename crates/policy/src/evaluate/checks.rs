//! Turns what a program or an evaluator said into a decision.

use super::{
    matching::Hit,
    run::{Run, Stop},
};
use crate::{
    CheckRecord, CheckRequest, CheckResult, Checker, Decision, Event,
    fingerprint::fingerprint,
    profile::{Check, EvaluatorCheck, Response},
};

impl<'a> Run<'a> {
    /// Gives `hit` its check's result and what follows from it, or stops for want of the result.
    pub(super) fn apply_check(&self, hit: &mut Hit<'a>) -> Result<(), Stop> {
        let rule = self.policy.rule(hit.entry);
        let Some(checker) = rule.checker() else { return Ok(()) };
        let payload = fingerprint(&self.event);
        // An evaluator only classifies, so rules can share its answer; a program may also write.
        let is_shared = matches!(checker, Checker::Evaluator(_));
        let answers = |record: &&CheckRecord| {
            record.checker == checker
                && record.payload == payload
                && (is_shared || record.rule == hit.entry.name)
        };
        let Some(record) = self.facts.checks.iter().find(answers) else {
            let alias =
                evaluator(&rule.response).map_or(checker.name(), |check| &check.alias).to_owned();
            let (rule, event) = (hit.entry.name.clone(), Event::clone(&self.event));
            return Err(Stop::NeedsCheck(Box::new(CheckRequest {
                rule,
                checker,
                event,
                agent: self.facts.agent.cloned(),
                alias,
                payload,
            })));
        };
        let decision = judge(&rule.response, &record.result);
        hit.decision = Some(decision.unwrap_or(Decision::Deny));
        hit.said = Some(decision.map(|_| &record.result));
        Ok(())
    }

    /// What `hit`'s check said, in words, if it has one.
    pub(super) fn finding(&self, hit: &Hit) -> Option<String> {
        let said = hit.said?;
        let rule = self.policy.rule(hit.entry);
        let source = match rule.checker()? {
            Checker::Program(name) => format!("the program `{name}`"),
            Checker::Evaluator(name) => format!("the evaluator `{name}`"),
        };
        Some(match said {
            Ok(CheckResult::Replied(reply)) => {
                match (reply.reason.as_ref().or(rule.reason.as_ref()), reply.decision) {
                    (_, Decision::Allow) => format!("{source} has no objection"),
                    (Some(reason), _) => reason.clone(),
                    (None, _) => format!("{source} wants a person to decide"),
                }
            }
            Ok(CheckResult::Classified { outcome, probability, .. }) => {
                let mut finding =
                    format!("{source} answered `{outcome}` with probability {probability:.2}");
                if evaluator(&rule.response)
                    .is_some_and(|check| mapped(check, outcome, *probability).is_none())
                {
                    finding.push_str(", so the fallback applies");
                }
                match &rule.reason {
                    Some(reason) if hit.decision != Some(Decision::Allow) => {
                        format!("{reason} ({finding})")
                    }
                    _ => finding,
                }
            }
            Ok(CheckResult::Failed { error }) => format!("{source} failed: {error}"),
            Err(error) => format!("{source} failed: {error}"),
        })
    }
}

fn evaluator(response: &Response) -> Option<&EvaluatorCheck> {
    match response {
        Response::Check(Check::Evaluator(check)) => Some(check),
        _ => None,
    }
}

fn mapped(check: &EvaluatorCheck, outcome: &str, probability: f64) -> Option<Decision> {
    let is_likely = check.min_probability.is_none_or(|least| probability >= least);
    check.decisions.get(outcome).copied().filter(|_| is_likely)
}

fn judge<'r>(response: &Response, result: &'r CheckResult) -> Result<Decision, &'r str> {
    match (result, evaluator(response)) {
        (CheckResult::Failed { error }, _) => Err(error),
        (CheckResult::Classified { outcome, probability, .. }, Some(check)) => {
            if !(0.0..=1.0).contains(probability) {
                return Err("its probability is not from 0 to 1");
            }
            Ok(mapped(check, outcome, *probability).unwrap_or(check.fallback))
        }
        (CheckResult::Replied(reply), None) => {
            // Dropping it would let through a payload that the program meant to change.
            if reply.data.is_some()
                && reply.decision != Decision::Deny
                && !matches!(response, Response::Rewrite(_))
            {
                return Err("it returned `data`, which only a program under `rewrite` may");
            }
            Ok(reply.decision)
        }
        (CheckResult::Classified { .. }, None) => {
            Err("it needs a reply with a `decision`, not an outcome")
        }
        (CheckResult::Replied(_), Some(_)) => Err("it needs an `outcome`, not a program's reply"),
    }
}
