//! Does the jobs, and keeps what it has worked out about the latest text.

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use api::ProfileSources;
use edit::{Merged, StarterUpdate};
use policy::{Diagnostic, Library, Policy, Profile, TestFailure};
use serde_json::Value;

use crate::{
    Job, MergeOutcome, PAGE, Reply, Report, RuleRow, TestRow, Tests, TextChange,
    outline::{Document, MOST_MISTAKES},
    simulate,
};

const MOST_TESTS: usize = 200;

thread_local! {
    static HANDLER: RefCell<JobHandler> = RefCell::default();
}

/// Does one job. The job and the reply are JSON.
pub fn run_job(job: &str) -> String {
    let reply = match serde_json::from_slice(job.as_bytes()) {
        Ok(job) => HANDLER.with_borrow_mut(|handler| handler.work(job)),
        Err(error) => Reply::Refused(error.to_string()),
    };
    serde_json::to_string(&reply).unwrap_or_default()
}

#[derive(Default)]
struct JobHandler {
    id: String,
    sources: BTreeMap<String, String>,
    library: Library,
    latest: Option<(String, Analysis)>,
}

struct Analysis {
    mistakes: Vec<Diagnostic>,
    policy: Option<Policy>,
    tests: Option<Tests>,
    document: Option<Document>,
    included: Vec<(String, Vec<RuleRow>, u32)>,
    starter_update: Option<StarterUpdate>,
}

impl JobHandler {
    fn work(&mut self, job: Job) -> Reply {
        match job {
            Job::Open { id, library: ProfileSources { sources, baseline, checks } } => {
                let library = Library { baseline, checks: Some(checks), ..Library::default() };
                *self = Self { id, sources, library, latest: None };
                Reply::Opened
            }
            Job::Edit { text, work } => match self.edited(text, &work) {
                Ok(text) => Reply::Edited(text),
                Err(error) => Reply::Refused(format!("Nothing was changed: {error}.")),
            },
            Job::Merge { old, text, new, choices } => {
                Reply::Merged(match edit::merge(&old, &text, &new, &choices) {
                    Ok(Merged::Text(text)) => MergeOutcome::Text(text),
                    Ok(Merged::Conflicts(conflicts)) => MergeOutcome::Conflicts(conflicts),
                    Err(error) => {
                        MergeOutcome::Unreadable { line: error.line, why: error.to_string() }
                    }
                })
            }
            Job::Analyze { text, rule_query, case } => {
                let kept = self.latest.take().filter(|(analyzed, _)| *analyzed == text);
                let analysis = kept.map_or_else(|| self.analyze(&text), |(_, analysis)| analysis);
                let report = Report {
                    mistakes: analysis.mistakes.iter().take(MOST_MISTAKES).cloned().collect(),
                    mistake_count: analysis.mistakes.len() as u32,
                    outline: analysis
                        .document
                        .as_ref()
                        .map(|it| it.outline(&rule_query, &analysis.included)),
                    tests: analysis.tests.clone(),
                    runs: analysis.policy.as_ref().map(|policy| simulate::case(policy, &case)),
                    starter_update: analysis.starter_update.clone(),
                };
                self.latest = Some((text, analysis));
                Reply::Analyzed(Box::new(report))
            }
        }
    }

    fn edited(&mut self, text: String, work: &TextChange) -> Result<String, String> {
        match work {
            TextChange::Edits(edits) => edits
                .iter()
                .try_fold(text, |text, edit| edit::apply(&text, edit))
                .map_err(|error| error.to_string()),
            TextChange::Test(test) => {
                let mut compile = |text: &str| {
                    let (policy, mistakes) = self.compile(Arc::new(Profile::parse(text)?));
                    policy.ok_or(mistakes)
                };
                edit::add_test(&text, test, &mut compile).map_err(|error| error.to_string())
            }
            TextChange::UpdateTest(index) => {
                let policy = Profile::parse(&text).ok().and_then(|it| self.compile(Arc::new(it)).0);
                let policy = policy.ok_or("the draft has errors")?;
                edit::update_test(&text, *index, &policy).map_err(|error| error.to_string())
            }
        }
    }

    fn analyze(&mut self, text: &str) -> Analysis {
        let (policy, mistakes) = match Profile::parse(text) {
            Ok(profile) => self.compile(Arc::new(profile)),
            Err(mistakes) => (None, mistakes),
        };
        let mut document = Document::read(text, &mistakes);
        let tests = policy.as_ref().zip(document.as_mut()).map(|(policy, it)| tests(policy, it));
        let include = |id: &str| {
            let mut rules = Document::read(self.sources.get(id)?, &[])?.rules;
            let count = rules.len() as u32;
            rules.truncate(PAGE as usize);
            Some((id.to_owned(), rules, count))
        };
        let ids = policy.iter().flat_map(|policy| policy.includes());
        let included = ids.filter_map(include).collect();
        Analysis {
            mistakes,
            policy,
            tests,
            document,
            included,
            starter_update: StarterUpdate::of(text),
        }
    }

    fn compile(&mut self, profile: Arc<Profile>) -> (Option<Policy>, Vec<Diagnostic>) {
        let load = |sources: &BTreeMap<_, String>, id: String| {
            Some((id.clone(), Arc::new(Profile::parse(sources.get(&id)?).ok()?)))
        };
        loop {
            let known = self.library.profiles.len();
            for id in self.library.missing(&profile) {
                if let Some((id, included)) = load(&self.sources, id) {
                    self.library.profiles.insert(id, included);
                }
            }
            if self.library.profiles.len() == known {
                break;
            }
        }
        match Policy::compile(&self.id, profile.clone(), &self.library) {
            Ok(policy) => (Some(policy), Vec::new()),
            // A check that the server lacks stops a publish, but its result can be given by hand.
            Err(mistakes) => {
                let checks = self.library.checks.take();
                let policy = Policy::compile(&self.id, profile, &self.library).ok();
                self.library.checks = checks;
                (policy, mistakes)
            }
        }
    }
}

fn tests(policy: &Policy, document: &mut Document) -> Tests {
    let results = policy.run_tests();
    let mut reached = BTreeSet::new();
    let (mut failing, mut passing) = (Vec::new(), Vec::new());
    for (index, result) in results.iter().enumerate() {
        reached.extend(result.reached.iter().map(String::as_str));
        let has_steps = policy.profile().tests.get(index).is_some_and(|test| test.steps.len() > 1);
        let failure = |failure: &TestFailure| match has_steps {
            true => format!("call {}: {}", failure.step, failure.message),
            false => failure.message.clone(),
        };
        let row = TestRow {
            index: index as u32,
            name: result.name.clone(),
            line: result.span.line,
            failures: result.failures.iter().map(failure).collect(),
            test: document.tests.get_mut(index).map(Value::take).unwrap_or_default(),
        };
        if result.passed() { &mut passing } else { &mut failing }.push(row);
    }
    let mut unreached = Vec::new();
    for row in document.rules.iter_mut().filter(|row| !reached.contains(row.name.as_str())) {
        row.is_untested = !results.is_empty();
        unreached.push(row.name.clone());
    }
    Tests {
        count: results.len() as u32,
        failing: failing.len() as u32,
        rows: failing.into_iter().chain(passing).take(MOST_TESTS).collect(),
        unreached_count: unreached.len() as u32,
        unreached: unreached.into_iter().take(PAGE as usize).collect(),
    }
}
