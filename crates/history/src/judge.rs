//! Judges a call as the hook would have, as far as that can be told afterwards.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use effects::{Body, Class, ClassSet, Effect, Effects, Loss, Want, analyse};
use foldhash::HashMap;
use policy::{
    Access, Agent, CheckResult, Decision, Evaluation, Event, Facts, Memory, Outcome, Policy,
    Totals, detect::mask_secrets_in, time::DAY,
};
use serde_json::json;

use crate::{
    call::{Call, Fate, fingerprint, weight},
    cause::{Cause, causes},
    gravity::{self, Grave, Judged},
    shown::from_home,
};

/// Past this much, the findings that are remembered are dropped.
const CACHE_BYTES: usize = 8 << 20;
/// A larger call is not kept to make rules from.
const SAMPLE_BYTES: usize = 64 << 10;

/// What is to be said of a call.
#[derive(Debug)]
pub(crate) struct Finding {
    pub(crate) decision: Decision,
    pub(crate) assumes_copy: bool,
    pub(crate) assumes_check: bool,
    pub(crate) causes: Vec<Cause>,
    pub(crate) grave: Option<Grave>,
    /// The call, if an allow rule could change its decision.
    pub(crate) sample: Option<Sample>,
}

#[derive(Debug)]
pub(crate) struct Sample {
    /// The event as JSON, which takes less room.
    pub(crate) event: Arc<str>,
    /// Whether a rule may be offered for it.
    pub(crate) is_harmless: bool,
}

impl Finding {
    fn plain(decision: Decision, assumes_check: bool) -> Self {
        let causes = Vec::new();
        Self { decision, assumes_copy: false, assumes_check, causes, grave: None, sample: None }
    }

    fn bytes(&self) -> usize {
        let sample = self.sample.as_ref().map_or(0, |sample| sample.event.len());
        let grave = self.grave.as_ref().map_or(0, |grave| 2 * grave.call.len());
        256 * (1 + self.causes.len()) + sample + grave
    }
}

/// Whether a verdict of `policy` may depend on the calls before it, or on the time.
pub(crate) fn depends_on_order(policy: &Policy) -> bool {
    let call = Event { session: Some(String::new()), ..Event::default() };
    let needs = policy.needs(&call);
    let has_state = policy.rules().any(|(_, rule)| {
        let writes = !rule.set_labels.is_empty() || !rule.update_state.is_empty();
        writes || rule.over.is_some() || rule.during.is_some()
    });
    has_state || needs.session || needs.day
}

pub(crate) struct Judge<'p> {
    policy: &'p Policy,
    agent: Agent,
    temporary: Option<String>,
    worktrees: HashMap<String, Vec<String>>,
    remembered: Remembered,
}

enum Remembered {
    Findings { by_key: HashMap<u64, Arc<Finding>>, bytes: usize, passed: Arc<Finding> },
    State { sessions: HashMap<u64, Memory>, days: BTreeMap<Option<i64>, Totals> },
}

impl<'p> Judge<'p> {
    pub(crate) fn new(policy: &'p Policy) -> Self {
        let remembered = if depends_on_order(policy) {
            Remembered::State { sessions: HashMap::default(), days: BTreeMap::new() }
        } else {
            let passed = Arc::new(Finding::plain(Decision::Allow, false));
            Remembered::Findings { by_key: HashMap::default(), bytes: 0, passed }
        };
        Self {
            policy,
            agent: Agent { name: "local".to_owned(), ..Agent::default() },
            temporary: std::env::var("TMPDIR").ok().filter(|it| it.starts_with('/') && it != "/"),
            worktrees: HashMap::default(),
            remembered,
        }
    }

    /// None if no hook could have read the call.
    pub(crate) fn judge(&mut self, call: &mut Call) -> Option<Arc<Finding>> {
        let Self { policy, agent, temporary, worktrees, remembered } = self;
        let mut trial = Trial { policy, temporary, worktrees };
        let (memory, day) = (Memory::default(), Totals::default());
        let now = call.at;
        let facts = Facts {
            agent: Some(agent),
            memory: Some(&memory),
            day: Some(&day),
            now,
            ..Facts::default()
        };
        match remembered {
            Remembered::Findings { by_key, bytes, passed } => {
                let key = call.key();
                if let Some(known) = by_key.get(&key) {
                    return Some(known.clone());
                }
                let (finding, _) = trial.run(call.take_event()?, &facts);
                let is_usual = finding.decision == Decision::Allow
                    && !finding.assumes_copy
                    && !finding.assumes_check;
                *bytes += if is_usual { 64 } else { finding.bytes() };
                let finding = if is_usual { passed.clone() } else { Arc::new(finding) };
                if *bytes > CACHE_BYTES {
                    by_key.clear();
                    *bytes = 0;
                }
                by_key.insert(key, finding.clone());
                Some(finding)
            }
            Remembered::State { sessions, days } => {
                let memory = sessions.entry(fingerprint(&call.session.id)).or_default();
                let day = days.entry(now.map(|at| at.as_second().div_euclid(DAY))).or_default();
                let facts = Facts { memory: Some(memory), day: Some(day), ..facts };
                let (finding, outcome) = trial.run(call.take_event()?, &facts);
                // An ask about a call that ran is taken as accepted.
                let accepted = (call.fate == Fate::Ran).then_some(&outcome.deferred);
                for writes in [&outcome.writes].into_iter().chain(accepted) {
                    writes.apply(memory);
                    writes.apply_to_day(day);
                }
                Some(Arc::new(finding))
            }
        }
    }
}

struct Trial<'a> {
    policy: &'a Policy,
    temporary: &'a Option<String>,
    worktrees: &'a mut HashMap<String, Vec<String>>,
}

impl Trial<'_> {
    fn run(&mut self, mut event: Event, facts: &Facts<'_>) -> (Finding, Outcome) {
        let policy = self.policy;
        let mut assumes_check = false;
        let mut decide = |event: &Event| {
            policy.decide(event, facts, |_| {
                assumes_check = true;
                no_objection()
            })
        };
        let mut outcome = decide(&event);
        // The facts that can be supplied only excuse a call, so one that passes needs none.
        if outcome.verdict.decision == Decision::Allow {
            return (Finding::plain(Decision::Allow, assumes_check), outcome);
        }
        let as_said = analyse(&event, policy.settings());
        let with_facts = self.supply_facts(&mut event, &as_said).then(|| {
            outcome = decide(&event);
            analyse(&event, policy.settings())
        });
        let (verdict, effects) = (&outcome.verdict, with_facts.as_ref().unwrap_or(&as_said));
        let destroys = as_said.iter().find(|it| it.classes.sure().has_any(Class::Destroys));
        let is_saved = destroys.is_some() && losses(&as_said).next().is_some();
        let judged = Judged {
            event: &event,
            verdict,
            effects,
            denied: self.denied(&event, facts, &outcome, effects),
            loses: destroys.filter(|_| losses(&as_said).any(|loss| !is_build_output(loss))),
        };
        let asks = verdict.decision == Decision::Ask;
        let finding = Finding {
            decision: verdict.decision,
            assumes_copy: is_saved && verdict.decision == Decision::Allow,
            assumes_check,
            causes: if asks { causes(policy, &event, effects, &verdict.asked) } else { Vec::new() },
            grave: gravity::of(policy, &judged),
            // No allow rule lifts what another rule asks about.
            sample: (asks && verdict.deciding_rules.is_empty())
                .then(|| sample(&event, &as_said))
                .flatten(),
        };
        (finding, outcome)
    }

    /// Takes each loss as saved and the worktrees as they are today, and says whether that is news.
    fn supply_facts(&mut self, event: &mut Event, effects: &Effects) -> bool {
        let (project, home) = (event.project().map(str::to_owned), event.home.clone());
        let machine = event.machine.get_or_insert_default();
        let is_too_large = |path: &String| {
            let holds = |inner: &String| Path::new(inner).starts_with(path);
            home.iter().any(holds) || project.iter().any(|it| holds(it) && it != path)
        };
        machine.saved = losses(effects).map(Loss::path).filter(|it| !is_too_large(it)).collect();
        if let Some(project) = project.filter(|_| effects.wants().contains(&Want::Worktrees)) {
            let look =
                |it: &String| machine::worktrees(Path::new(it), home.as_deref().map(Path::new));
            machine.worktrees.clone_from(self.worktrees.entry(project).or_insert_with_key(look));
            machine.temporary.clone_from(self.temporary);
        }
        !machine.saved.is_empty() || !machine.worktrees.is_empty() || machine.temporary.is_some()
    }

    fn denied<'e>(
        &self,
        event: &Event,
        facts: &Facts<'_>,
        outcome: &Outcome,
        effects: &'e Effects,
    ) -> Option<&'e Effect> {
        if outcome.verdict.decision != Decision::Deny {
            return None;
        }
        let Evaluation::Done(explained) = self.policy.explain(event, facts) else { return None };
        let rule = outcome.verdict.deciding_rules.first();
        let mut traced = explained.trace?.effects.into_iter();
        let denied = traced.find(|it| it.decision == Decision::Deny && it.rule.as_ref() == rule)?;
        effects.iter().find(|effect| effect.summary() == denied.effect)
    }
}

pub(crate) fn no_objection() -> CheckResult {
    CheckResult::from_reply(json!({"decision": "continue"}))
}

fn losses(effects: &Effects) -> impl Iterator<Item = &Loss> {
    effects.wants().iter().filter_map(|want| match want {
        Want::Loss(loss) => Some(loss),
        _ => None,
    })
}

fn is_build_output(loss: &Loss) -> bool {
    loss.path().rsplit('/').take(2).any(machine::may_be_build_output)
}

fn sample(event: &Event, effects: &Effects) -> Option<Sample> {
    let mut event = (weight(&event.arguments) <= SAMPLE_BYTES).then(|| event.clone())?;
    event.session = None;
    // A rule quotes the call that it is made from.
    let has_secret = mask_secrets_in(&mut event.arguments.clone());
    let is_harmless = !has_secret && effects.iter().all(|effect| is_harmless(effect, &event));
    Some(Sample { event: serde_json::to_string(&event).ok()?.into(), is_harmless })
}

/// Though no class says so, a write outside the home may change settings, and the home's hidden
/// files and programs may hold secrets or be run.
fn is_harmless(effect: &Effect, event: &Event) -> bool {
    let is_delicate = match &effect.body {
        Body::Path(used) => {
            let path = used.place.real();
            let is_in = |folder: &str| Path::new(path).starts_with(folder);
            let from_home = from_home(path, event.home.as_deref());
            let is_hidden = from_home.starts_with("~/.");
            let is_personal = from_home.starts_with("~/") && !from_home.starts_with("~/bin/");
            let writes = used.access.map(Access::broadly) == Some(Access::Write);
            let is_workplace = event.project().into_iter().chain(["/tmp", "/dev/null"]).any(is_in);
            !is_workplace && (is_hidden || (writes && !is_personal))
        }
        _ => false,
    };
    // What is known to run any code is worse than what is merely not known.
    let is_known_to_be_open = effect.says().is_some();
    !is_delicate
        && !is_known_to_be_open
        && effect.classes.possible().is_within(ClassSet::ROUTINE | Class::Unknown)
}
