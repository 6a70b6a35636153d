//! Saves simulated calls as a test that fails once a rule that decided them is gone.

use policy::{Agent, Cause, Decision, Diagnostic, Policy, Simulation, TestResult, Verdict};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    Edit, Sentence,
    apply::apply,
    document::{EditError, read},
};

const MOST_WORDS_IN_NAME: usize = 5;

/// Calls in one session, to be kept as a test.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct NewTest {
    /// Its name; empty for none.
    pub name: String,
    /// Who makes the calls.
    pub agent: Option<Agent>,
    /// Each step's `at`, `event`, `checks` and `answer`, as a test gives them.
    pub steps: Vec<Value>,
    /// What the last step should get, if not what it gets now.
    pub expected: Option<Decision>,
}

/// Why no test was added.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NewTestError {
    /// The text cannot be edited.
    #[error(transparent)]
    Edit(#[from] EditError),
    /// The profile would have this mistake with the test in it.
    #[error("{0}")]
    Invalid(String),
}

type Compile<'a> = &'a mut dyn FnMut(&str) -> Result<Policy, Vec<Diagnostic>>;

/// `text` with `test` added, expecting of each step its decision and the rules that made it.
///
/// An unnamed rule is called by its place, which the next move changes, so the test leaves it out.
/// It gets a name only where the test would then not miss it, or the rules that decided with it.
pub fn add_test(text: &str, test: &NewTest, compile: Compile) -> Result<String, NewTestError> {
    let (mut text, mut test) = (text.to_owned(), test.clone());
    // An answered ask ends as an allow or a deny.
    let last = test.steps.last_mut().and_then(Value::as_object_mut);
    _ = last.filter(|_| test.expected == Some(Decision::Ask)).map(|step| step.remove("answer"));
    loop {
        let rules = read(&text)?["rules"].as_array().cloned().unwrap_or_default();
        let unnamed = |name: &String| {
            let index = name.strip_prefix("rule-")?.parse::<usize>().ok()?.checked_sub(1)?;
            rules.get(index)?.get("name").is_none().then_some(index)
        };
        let verdicts = test.verdicts(&text, compile)?;
        let mut left_out = Vec::new();
        let mut steps = test.steps.clone();
        for (number, (step, verdict)) in (1..).zip(steps.iter_mut().zip(&verdicts)) {
            let other =
                test.expected.filter(|it| number == verdicts.len() && *it != verdict.decision);
            if let Some(decision) = other {
                step["expect"] = json!(decision);
                continue;
            }
            let places: Vec<_> = verdict.deciding_rules.iter().filter_map(unnamed).collect();
            step["expect"] = expectation(verdict, places.is_empty());
            let is_one_of_many = verdict.deciding_rules.len() > 1;
            left_out.extend(places.into_iter().map(|index| (index, is_one_of_many)));
        }
        let saved = apply(&text, &Edit::AddTest(test.written(steps)))?;

        let mut is_unmissed = |index: usize| {
            let without = apply(&saved, &Edit::RemoveRule(index as u32)).ok();
            let policy = without.and_then(|text| compile(&text).ok());
            policy.is_some_and(|policy| policy.run_tests().last().is_some_and(TestResult::passed))
        };
        let to_name = left_out
            .into_iter()
            .find(|(index, is_one_of_many)| *is_one_of_many || is_unmissed(*index));
        let Some((index, _)) = to_name else { return Ok(saved) };
        let (mut rule, name) = (rules[index].clone(), new_name(&rules[index], &rules));
        for checks in
            test.steps.iter_mut().filter_map(|step| step.get_mut("checks")?.as_object_mut())
        {
            let result = checks.remove(&format!("rule-{}", index + 1));
            checks.extend(result.map(|result| (name.clone(), result)));
        }
        rule["name"] = name.into();
        text = apply(&text, &Edit::SetRule { index: index as u32, rule })?;
    }
}

impl NewTest {
    fn written(&self, mut steps: Vec<Value>) -> Value {
        let mut test = if steps.len() == 1 { steps.remove(0) } else { json!({"steps": steps}) };
        if !self.name.is_empty() {
            test["name"] = self.name.as_str().into();
        }
        match &self.agent {
            None => {}
            Some(Agent { name, owner: None, groups }) if groups.is_empty() => {
                test["agent"] = name.as_str().into();
            }
            Some(agent) => {
                let mut fields = json!(agent);
                if let Some(fields) = fields.as_object_mut() {
                    fields.retain(|_, value| !value.is_null() && *value != "");
                }
                test["agent"] = fields;
            }
        }
        test
    }

    /// What each step gets, read and run as the profile's tests are.
    fn verdicts(&self, text: &str, compile: Compile) -> Result<Vec<Verdict>, NewTestError> {
        let mut steps = self.steps.clone();
        // A test that expects nothing is refused.
        for step in steps.iter_mut().filter_map(Value::as_object_mut) {
            step.insert("expect".to_owned(), json!(Decision::Allow));
        }
        let policy =
            compile(&apply(text, &Edit::AddTest(self.written(steps)))?).map_err(|all| {
                NewTestError::Invalid(
                    all.into_iter().next().map(|it| it.message).unwrap_or_default(),
                )
            })?;
        let mut simulation = Simulation::new(&policy);
        if let Some(agent) = &self.agent {
            simulation = simulation.with_agent(agent.clone());
        }
        let steps = policy.profile().tests.last().into_iter().flat_map(|test| &test.steps);
        let verdicts = steps.map(|step| {
            simulation.set_time(step.at);
            simulation.step(&step.event, &step.supplied).verdict
        });
        Ok(verdicts.collect())
    }
}

fn expectation(verdict: &Verdict, names_rules: bool) -> Value {
    let mut expect = json!({"decision": verdict.decision});
    let names_rules = names_rules && !verdict.deciding_rules.is_empty();
    if names_rules {
        expect["rules"] = json!(verdict.deciding_rules);
    }
    // Without the cause, an accepted ask would pass for an allow.
    if verdict.cause != if names_rules { Cause::Rule } else { Cause::Default } {
        expect["cause"] = json!(verdict.cause);
    }
    for (key, payload) in [("arguments", &verdict.arguments), ("content", &verdict.content)] {
        if let Some(payload) = payload {
            expect[key] = payload.clone();
        }
    }
    if expect.as_object().is_some_and(|keys| keys.len() == 1) {
        json!(verdict.decision)
    } else {
        expect
    }
}

/// The first words of what `rule` says, such as `deny-git-push`.
fn new_name(rule: &Value, rules: &[Value]) -> String {
    let sentence = Sentence::of(rule).to_string().to_lowercase();
    let words =
        sentence.split(|c: char| !c.is_alphanumeric()).filter(|word| (1..30).contains(&word.len()));
    let stem = words.take(MOST_WORDS_IN_NAME).collect::<Vec<_>>().join("-");
    let numbered = (2_usize..).map(|number| format!("{stem}-{number}"));
    let mut names = [stem.clone()].into_iter().chain(numbered);
    names.find(|name| rules.iter().all(|rule| rule["name"] != *name)).unwrap_or_default()
}
