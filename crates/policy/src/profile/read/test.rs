//! Reads a profile's `tests`.

use super::Reader;
use crate::{
    Agent, Answer, Cause, CheckResult, Event, Supplied,
    profile::{Expectation, Step, Test, vocabulary},
    yaml::{Kind, Node},
};

/// The session of a test's events, unless they name another.
const SESSION: &str = "test";

impl Reader {
    pub(super) fn test(&mut self, node: &Node, number: usize) -> Option<Test> {
        let entries = self.entries(node, "tests")?;
        let all_known = self.known_keys(entries, "a test", vocabulary::TEST, |_| None);
        let name = self.field(node, "name", Self::word).unwrap_or_else(|| format!("test-{number}"));
        let agent = self.field(node, "agent", Self::agent);
        let steps = match node.get("steps") {
            None => vec![self.step(node)?],
            Some(steps) => {
                // The test's own `expect` is the last step's, unless that has one.
                let last = steps.as_list().and_then(<[Node]>::last).unwrap_or(steps);
                let expect = node.get("expect").filter(|_| last.get("expect").is_none());
                let keys = vocabulary::names(vocabulary::STEP)
                    .filter(|key| *key != "at" && (*key != "expect" || expect.is_none()));
                let mut at = self.field(node, "at", Self::at);
                for entry in keys.filter_map(|key| node.entry(key)) {
                    let message = format!("a test cannot have both `steps` and `{}`", entry.key);
                    self.refuse_key(entry, message, "move it into a step");
                }
                let mut steps = self.one_or_more(steps, "steps", |reader, node, key| {
                    reader.mapping(node, key, vocabulary::STEP)?;
                    reader.step(node)
                })?;
                for step in &mut steps {
                    at = step.at.or(at);
                    step.at = at;
                }
                if let (Some(expect), Some(last)) = (expect, steps.last_mut()) {
                    last.expect = self.expectation(expect)?;
                }
                steps
            }
        };
        if all_known && steps.iter().all(|step| step.expect == Expectation::default()) {
            let help = Some("add `expect: allow`, `ask` or `deny`".to_owned());
            self.refuse_at(node.span, &name, format!("the test `{name}` expects nothing"), help);
        }
        Some(Test { name, agent, steps, span: node.span })
    }

    fn agent(&mut self, node: &Node, key: &str) -> Option<Agent> {
        let Some(entries) = node.as_map() else {
            return Some(Agent { name: self.word(node, key)?, ..Agent::default() });
        };
        for entry in
            entries.iter().filter(|entry| !matches!(&*entry.key, "name" | "owner" | "groups"))
        {
            self.refuse_key(
                entry,
                format!("`agent` has no key `{}`", entry.key),
                "use `name`, `owner`, `groups`",
            );
        }
        let name = self.field(node, "name", Self::word).unwrap_or_default();
        let groups = self.field(node, "groups", |reader, node, key| match node.as_list() {
            Some([]) => Some(Vec::new()),
            _ => reader.words(node, key),
        });
        let owner = self.field(node, "owner", Self::word);
        Some(Agent { name, owner, groups: groups.unwrap_or_default() })
    }

    fn step(&mut self, node: &Node) -> Option<Step> {
        let checks = self.table(node, "checks", Self::check_result);
        let answer = self.field(node, "answer", |reader, node, key| {
            reader.choice(node, key, &Answer::ALL.map(|answer| (answer.as_str(), answer)))
        });
        let at = self.field(node, "at", Self::at);
        let expect = node.get("expect").map(|expect| self.expectation(expect));
        let event = self.required(node, "a test", "event")?;
        let event = self.event(event)?;
        let expect = expect.unwrap_or_else(|| Some(Expectation::default()))?;
        Some(Step { event, at, supplied: Supplied { checks, answer }, expect, span: node.span })
    }

    fn event(&mut self, node: &Node) -> Option<Event> {
        let entries = self.entries(node, "event")?;
        let hint = |key: &str| {
            (key == "at")
                .then(|| "an event cannot give the time; put `at` beside `event`".to_owned())
        };
        if !self.known_keys(entries, "an event", vocabulary::EVENT, hint) {
            return None;
        }
        let mut event: Event =
            self.accept(node, "event", serde_json::from_value(node.to_json()))?;
        if node.get("session").is_none() {
            event.session = Some(SESSION.to_owned());
        }
        Some(event)
    }

    fn check_result(&mut self, node: &Node, name: &str) -> Option<CheckResult> {
        let probability = |reader: &mut Self, node: &Node, key: &str| {
            reader.bounded(node, key, "a number from 0 to 1", |p| (0.0..=1.0).contains(&p))
        };
        let classified =
            |outcome, probability| CheckResult::Classified { outcome, probability, model: None };
        let entries = match &node.kind {
            Kind::Map(entries) => entries,
            Kind::Number(..) => {
                return Some(CheckResult::boolean(probability(self, node, name)?, None));
            }
            _ => return Some(classified(self.word(node, name)?, 1.0)),
        };
        let has_only = |keys: &[&str]| entries.iter().all(|entry| keys.contains(&&*entry.key));
        if node.get("decision").is_some() {
            let result = match CheckResult::from_reply(node.to_json()) {
                CheckResult::Failed { error } => Err(error),
                reply => Ok(reply),
            };
            self.accept(node, name, result)
        } else if node.get("error").is_some() && has_only(&["error"]) {
            self.field(node, "error", Self::text).map(CheckResult::failed)
        } else if node.get("outcome").is_some() && has_only(&["outcome", "probability"]) {
            let probability = self.field(node, "probability", probability).unwrap_or(1.0);
            Some(classified(self.field(node, "outcome", Self::word)?, probability))
        } else {
            self.expected(node, name, "`{outcome, probability}`, a program's reply or `{error}`")
        }
    }

    fn expectation(&mut self, node: &Node) -> Option<Expectation> {
        let Some(entries) = node.as_map() else {
            let decision = Some(self.decision(node, "expect")?);
            return Some(Expectation { decision, ..Expectation::default() });
        };
        let mistakes = self.errors.len();
        self.known_keys(entries, "`expect`", vocabulary::EXPECT, |_| None);
        let causes: Vec<_> = Cause::ALL.iter().map(|cause| (cause.as_str(), *cause)).collect();
        let expectation = Expectation {
            decision: self.field(node, "decision", Self::decision),
            cause: self.field(node, "cause", |reader, node, key| reader.choice(node, key, &causes)),
            rules: self.field(node, "rules", Self::words),
            reason: self.field(node, "reason", Self::text),
            feedback: self
                .field(node, "feedback", |reader, node, key| reader.each(node, key, Self::text)),
            arguments: node.get("arguments").map(Node::to_json),
            content: node.get("content").map(Node::to_json),
            labels: self.table(node, "labels", |reader, node, key| {
                if node.is_null() { Some(None) } else { reader.word(node, key).map(Some) }
            }),
            state: self.table(node, "state", |_, node, _| Some(node.to_json())),
        };
        (self.errors.len() == mistakes).then_some(expectation)
    }
}
