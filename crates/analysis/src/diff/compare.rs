//! Runs a sequence of events through both policies, and says where they first part.

use std::{collections::BTreeMap, rc::Rc};

use effects::analyse;
use policy::{
    Agent, Answer, Asker, CheckRequest, CheckResult, Checker, Decision, Event, Outcome, Policy,
    Simulation,
    profile::{Check, EvaluatorCheck, Response, Rewrite, Rule},
};
use serde_json::json;

use super::{Difference, Direction, edits::NamedRule};
use crate::moments::Moment;

/// What each evaluator or program answers, by its name.
pub(super) type Results = BTreeMap<String, CheckResult>;

/// Events in order; the last is the one that is expected to differ.
pub(super) struct Case<'a> {
    pub(super) events: &'a [Event],
    pub(super) agent: Option<&'a Agent>,
    /// The results that matter. Every other check raises no objection.
    pub(super) results: &'a Results,
}

pub(super) enum Finding {
    Differs(Box<Difference>),
    /// The verdicts agree, but the sessions hold different things afterwards.
    Diverges,
    /// Nothing differs. These rules decided.
    Same(Vec<String>),
}

impl Finding {
    const DECISIVE: u8 = 3;

    /// Of the findings at several times, the one that is worth most is kept.
    fn worth(&self) -> u8 {
        match self {
            Self::Differs(item) if item.old.decision != item.new.decision => Self::DECISIVE,
            Self::Differs(_) => 2,
            Self::Diverges => 1,
            Self::Same(_) => 0,
        }
    }
}

pub(super) struct Comparer<'a> {
    pub(super) policies: [&'a Policy; 2],
    /// For each evaluator, an answer that its rules take as no objection.
    mild: Results,
    /// The times to try each case at; none if no rule has a `during`.
    pub(super) moments: Rc<[Moment]>,
}

impl<'a> Comparer<'a> {
    pub(super) fn new(policies: [&'a Policy; 2], rules: &[NamedRule<'_>]) -> Self {
        let checks = rules.iter().filter_map(|named| evaluator(named.rule));
        let mild = checks.filter_map(|check| {
            let (outcome, _) = check.decisions.iter().min_by_key(|(_, decision)| **decision)?;
            Some((check.evaluator.clone(), classified(outcome, 1.0)))
        });
        Self { policies, mild: mild.collect(), moments: Rc::default() }
    }

    /// One step of a simulation, adding the results that it needed to `used`.
    pub(super) fn step(
        &self,
        simulation: &mut Simulation<'_>,
        event: &Event,
        answer: Option<Answer>,
        used: &mut Results,
    ) -> Outcome {
        simulation.step_with(event, answer, |request: &CheckRequest| {
            let name = request.checker.name();
            let mild = || match request.checker {
                Checker::Evaluator(_) => {
                    self.mild.get(name).cloned().unwrap_or_else(|| classified("false", 1.0))
                }
                Checker::Program(_) => CheckResult::from_reply(json!({"decision": "continue"})),
            };
            used.entry(name.to_owned()).or_insert_with(mild).clone()
        })
    }

    pub(super) fn run(&self, case: &Case<'_>) -> Finding {
        let mut best = None;
        for moment in self.moments.iter() {
            let finding = self.run_at(case, Some(moment));
            if best.as_ref().is_none_or(|best: &Finding| finding.worth() > best.worth()) {
                best = Some(finding);
            }
            if best.as_ref().is_some_and(|best| best.worth() == Finding::DECISIVE) {
                break;
            }
        }
        match best {
            Some(Finding::Differs(timed)) => match self.run_at(case, None) {
                Finding::Differs(any) if (&any.old, &any.new) == (&timed.old, &timed.new) => {
                    Finding::Differs(any)
                }
                _ => Finding::Differs(timed),
            },
            Some(finding) => finding,
            None => self.run_at(case, None),
        }
    }

    fn run_at(&self, case: &Case<'_>, moment: Option<&Moment>) -> Finding {
        match self.run_with(case, moment, None) {
            (Finding::Same(_), true) => self.run_with(case, moment, Some(Answer::Accept)).0,
            (finding, _) => finding,
        }
    }

    /// Also says whether an earlier step asked, so that an `answer` could change what follows.
    fn run_with(
        &self,
        case: &Case<'_>,
        moment: Option<&Moment>,
        answer: Option<Answer>,
    ) -> (Finding, bool) {
        let mut simulations = self.policies.map(|policy| match case.agent {
            Some(agent) => Simulation::new(policy).with_agent(agent.clone()),
            None => Simulation::new(policy),
        });
        simulations.iter_mut().for_each(|it| it.set_time(moment.map(|moment| moment.at)));
        let mut used = case.results.clone();
        let (mut asked, mut deciding) = (false, Vec::new());
        for (at, event) in case.events.iter().enumerate() {
            let is_last = at + 1 == case.events.len();
            let answer_here = answer.filter(|_| !is_last);
            let [old, new] =
                simulations.each_mut().map(|it| self.step(it, event, answer_here, &mut used));
            let counts =
                is_last || (answer.is_none() && old.verdict.decision != new.verdict.decision);
            if let Some((direction, change)) = compare(&old, &new).filter(|_| counts) {
                let subject = describe(event, self.policies[1]);
                let time = moment.map(|it| format!(" on {}", it.zone.describe(it.at)));
                let difference = Difference {
                    summary: format!("{subject}{}: {change}", time.unwrap_or_default()),
                    at: moment.map(|it| it.zone.stamp(it.at)),
                    event: event.clone(),
                    old: old.verdict,
                    new: new.verdict,
                    direction,
                    rule: None,
                    steps: case.events[..at].to_vec(),
                    steps_accepted: answer.is_some(),
                    checks: used,
                    agent: case.agent.cloned(),
                };
                return (Finding::Differs(Box::new(difference)), asked);
            }
            asked |= !is_last && old.verdict.decision == Decision::Ask;
            if is_last && old.deferred != new.deferred {
                return (Finding::Diverges, asked);
            }
            deciding = old.verdict.deciding_rules;
        }
        let session =
            case.events.last().and_then(|event| event.session.as_deref()).unwrap_or_default();
        let [old, new] = [0, 1].map(|side| {
            simulations[side].memory(session).map(|it| (self.policies[side].labels(it), &it.state))
        });
        (if old == new { Finding::Same(deciding) } else { Finding::Diverges }, asked)
    }
}

fn compare(old: &Outcome, new: &Outcome) -> Option<(Direction, String)> {
    let direction = |loosens: bool, tightens: bool| match (loosens, tightens) {
        (true, _) => Direction::Loosening,
        (false, true) => Direction::Tightening,
        (false, false) => Direction::Other,
    };
    let (before, after) = (&old.verdict, &new.verdict);
    if before.decision != after.decision {
        let change = format!("{} becomes {}", before.decision, after.decision);
        return Some((direction(after.decision < before.decision, true), change));
    }
    let [was, is] = [before, after].map(|it| it.arguments.as_ref().or(it.content.as_ref()));
    if was != is {
        let change = match (was, is) {
            (_, None) => "it is no longer rewritten",
            (None, _) => "it is now rewritten",
            _ => "it is rewritten differently",
        };
        return Some((direction(is.is_none(), was.is_none()), change.to_owned()));
    }
    let [was_at, is_at] =
        [old, new].map(|it| it.askers.iter().map(|asker| asker.ask_at).min().unwrap_or_default());
    let (easier, harder) = (
        is_at > was_at || is_easier_to_approve(&old.askers, &new.askers),
        is_at < was_at || is_easier_to_approve(&new.askers, &old.askers),
    );
    let forms = |outcome: &Outcome| {
        outcome.askers.iter().filter_map(|it| it.form.clone()).collect::<Vec<_>>()
    };
    let asks = before.decision == Decision::Ask;
    let change = match () {
        () if asks && was_at.is_queue() && !is_at.is_queue() => {
            "it can now be answered at the terminal"
        }
        () if asks && easier => "its approval is easier to get",
        () if asks && harder => "its approval is harder to get",
        () if asks && forms(old) != forms(new) => "the reviewer's form changes",
        () if asks && old.ask_timeout() != new.ask_timeout() => {
            "its approval waits for another time"
        }
        () if before.feedback != after.feedback => "its feedback changes",
        () => return None,
    };
    Some((direction(asks && easier, asks && harder), change.to_owned()))
}

/// Whether `new` lacks a quorum that `old` has, or lets a grant or a further group answer one of
/// the same askers.
fn is_easier_to_approve(old: &[Asker], new: &[Asker]) -> bool {
    old.iter().any(|old| {
        let mut quorums = new.iter().filter_map(|new| new.approvers.as_ref());
        let loses_quorum = old.approvers.as_ref().is_some_and(|old| {
            !quorums.any(|new| new.group == old.group && new.count >= old.count)
        });
        let escalates_more = |new: &Asker| {
            new.escalate.as_ref().is_some_and(|new| {
                old.escalate
                    .as_ref()
                    .is_none_or(|old| old.to != new.to || old.after_ms > new.after_ms)
            })
        };
        let members_grant_more =
            |new: &Asker| new.members_grant_projects && !old.members_grant_projects;
        loses_quorum
            || new.iter().any(|new| new.rule == old.rule && members_grant_more(new))
            || new.iter().any(|new| new.rule == old.rule && escalates_more(new))
            || new.iter().any(|new| new.rule == old.rule && new.grantable && !old.grantable)
    })
}

fn describe(event: &Event, policy: &Policy) -> String {
    let effects = analyse(event, policy.settings());
    let line =
        effects.line_key().and_then(|key| key.get(1)).and_then(|key| event.arguments[key].as_str());
    let has_arguments = event.arguments.as_object().is_some_and(|it| !it.is_empty());
    let subject = match (line, effects.first(), &event.tool) {
        (Some(line), ..) => format!("run `{line}`"),
        (None, Some(effect), _) if effect.kind() != effects::EffectKind::Event => effect.describe(),
        (None, _, Some(tool)) if has_arguments => format!("call {tool} with {}", event.arguments),
        (None, _, Some(tool)) => format!("call {tool}"),
        (None, _, None) => return format!("the action {}", event.action()),
    };
    let subject = subject + &super::targets::describe(event, &effects);
    if event.action() == policy::TOOL_RESULT {
        format!("the result of \"{subject}\"")
    } else {
        subject
    }
}

fn evaluator(rule: &Rule) -> Option<&EvaluatorCheck> {
    match &rule.response {
        Response::Check(Check::Evaluator(check)) => Some(check),
        _ => None,
    }
}

fn classified(outcome: &str, probability: f64) -> CheckResult {
    CheckResult::Classified { outcome: outcome.to_owned(), probability, model: None }
}

/// The answers worth trying for the rule's check, or one empty set if it has none.
pub(super) fn results_to_try(rule: &Rule, edited: Option<&Rule>) -> Vec<Results> {
    let reject = json!({"decision": "reject", "reason": "refused"});
    let (name, mut results) = match &rule.response {
        Response::Check(Check::Program(name)) => (name, vec![CheckResult::from_reply(reject)]),
        Response::Rewrite(Rewrite::Program(name)) => {
            let rewrite = json!({"decision": "continue", "data": {"rewritten": true}});
            (name, [rewrite, reject].map(CheckResult::from_reply).to_vec())
        }
        Response::Check(Check::Evaluator(own)) => {
            let checks: Vec<_> =
                [Some(&**own), edited.and_then(evaluator)].into_iter().flatten().collect();
            let thresholds = checks.iter().filter_map(|check| check.min_probability);
            let probabilities: Vec<f64> =
                [1.0].into_iter().chain(thresholds).chain([0.5, 0.34]).collect();
            let mut outcomes: Vec<&str> =
                checks.iter().flat_map(|it| it.decisions.keys()).map(String::as_str).collect();
            let is_boolean = outcomes.iter().all(|outcome| ["true", "false"].contains(outcome));
            outcomes.extend(if is_boolean { &["true", "false"][..] } else { &["other"] });
            let possible = probabilities.iter().filter(|&&p| p >= 0.5 || !is_boolean);
            (
                &own.evaluator,
                possible.flat_map(|&p| outcomes.iter().map(move |it| classified(it, p))).collect(),
            )
        }
        _ => return vec![Results::new()],
    };
    results.push(CheckResult::failed("it did not answer"));
    results.into_iter().map(|result| Results::from([(name.clone(), result)])).collect()
}
