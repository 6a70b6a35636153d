//! Runs a profile's own tests.

use std::cell::LazyCell;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    Memory, Outcome, Policy, Simulation, Span,
    diagnostic::shorten,
    number,
    profile::{Step, Test},
};

/// How one test went.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct TestResult {
    /// The test's name.
    pub name: String,
    /// Where it is.
    pub span: Span,
    /// What was not as expected.
    pub failures: Vec<TestFailure>,
    /// The full names of the rules that applied in any of its steps.
    pub reached: Vec<String>,
}

impl TestResult {
    /// Whether everything was as expected.
    pub fn passed(&self) -> bool {
        self.failures.is_empty()
    }
}

/// One thing that was not as expected.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct TestFailure {
    /// The step's number, from 1.
    pub step: u32,
    /// Where the step is.
    pub span: Span,
    /// What was expected, and what came instead.
    pub message: String,
}

impl Policy {
    /// Runs the profile's own tests, not those of its includes, each in a new session.
    ///
    /// The baseline is there to overrule profiles, so a test that holds without it passes too.
    pub fn run_tests(&self) -> Vec<TestResult> {
        let alone = LazyCell::new(|| self.without_baseline());
        let run = |test| {
            let result = self.run_test(test);
            if result.passed() {
                return result;
            }
            let retried = alone.as_ref().map(|alone| alone.run_test(&self.narrowed(test, alone)));
            retried.filter(TestResult::passed).unwrap_or(result)
        };
        self.profile().tests.iter().map(run).collect()
    }

    /// `test` for `alone`, which lacks the baseline: where the baseline's rules were to decide together
    /// with others, it expects only those.
    fn narrowed(&self, test: &Test, alone: &Self) -> Test {
        let is_kept = |rule: &&String| {
            rule.split_once('/').is_none_or(|(id, _)| {
                alone.includes().any(|kept| kept == id) || self.includes().all(|other| other != id)
            })
        };
        let mut test = test.clone();
        for rules in test.steps.iter_mut().filter_map(|step| step.expect.rules.as_mut()) {
            let kept: Vec<_> = rules.iter().filter(is_kept).cloned().collect();
            if !kept.is_empty() {
                *rules = kept;
            }
        }
        test
    }

    fn run_test(&self, test: &Test) -> TestResult {
        let mut simulation = Simulation::new(self).with_trace();
        if let Some(agent) = &test.agent {
            simulation = simulation.with_agent(agent.clone());
        }
        let (mut failures, mut reached) = (Vec::new(), Vec::new());
        for (step, number) in test.steps.iter().zip(1..) {
            simulation.set_time(step.at);
            let outcome = simulation.step(&step.event, &step.supplied);
            let memory = step.event.session.as_ref().and_then(|id| simulation.memory(id));
            let messages = self.compare(step, &outcome, memory.unwrap_or(&Memory::default()));
            let failure = |message| TestFailure { step: number, span: step.span, message };
            failures.extend(messages.into_iter().map(failure));
            reached.extend(
                outcome.trace.into_iter().flat_map(|trace| trace.rules).map(|hit| hit.rule),
            );
        }
        reached.sort_unstable();
        reached.dedup();
        TestResult { name: test.name.clone(), span: test.span, failures, reached }
    }

    fn compare(&self, step: &Step, outcome: &Outcome, memory: &Memory) -> Vec<String> {
        let (expect, verdict) = (&step.expect, &outcome.verdict);
        let mut messages = Vec::new();
        if let Some(decision) = expect.decision.filter(|decision| *decision != verdict.decision) {
            messages.push(format!(
                "expected {decision}, got {} ({})",
                verdict.decision, verdict.reason
            ));
        }
        if let Some(part) = expect.reason.as_ref().filter(|part| !verdict.reason.contains(*part)) {
            messages.push(format!(
                "expected a reason that contains {part:?}, got {:?}",
                verdict.reason
            ));
        }

        let mut event = step.event.clone();
        outcome.rewrite(&mut event);
        let mut same = |what: &str, expected: Option<Value>, actual: Value| {
            if let Some(expected) = expected.filter(|expected| !number::equal(expected, &actual)) {
                let [expected, actual] =
                    [expected, actual].map(|value| shorten(&value.to_string()));
                messages.push(format!("expected {what} to be {expected}, got {actual}"));
            }
        };
        same("the cause", expect.cause.map(|cause| json!(cause)), json!(verdict.cause));
        same(
            "the deciding rules",
            expect.rules.clone().map(Value::from),
            json!(verdict.deciding_rules),
        );
        same("the feedback", expect.feedback.clone().map(Value::from), json!(verdict.feedback));
        same("the arguments", expect.arguments.clone(), event.arguments);
        same("the content", expect.content.clone(), event.content);
        for (name, value) in &expect.labels {
            same(
                &format!("the label `{name}`"),
                Some(json!(value)),
                json!(self.label(memory, name)),
            );
        }
        for (key, value) in &expect.state {
            same(&format!("`state.{key}`"), Some(value.clone()), json!(memory.state.get(key)));
        }
        messages
    }
}
