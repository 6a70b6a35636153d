//! What the page and the worker say to each other.
#![allow(missing_docs, reason = "what its name does not explain has a comment")]

use api::ProfileSources;
use edit::{Choice, Conflict, Edit, NewTest, StarterUpdate};
use policy::{Cause, Diagnostic, Trace, Verdict};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{Case, Step};

/// How many rules the form shows at once.
pub const PAGE: u32 = 40;

#[derive(Serialize, Deserialize)]
pub enum Job {
    /// Says which profile is being edited, and what it may include.
    Open {
        id: String,
        library: ProfileSources,
    },
    Edit {
        text: String,
        work: TextChange,
    },
    /// Brings the change from `old` to `new` into `text`.
    Merge {
        old: String,
        text: String,
        new: String,
        choices: Vec<Choice>,
    },
    Analyze {
        text: String,
        rule_query: RuleQuery,
        case: Case,
    },
}

/// What to do to a text.
#[derive(Serialize, Deserialize)]
pub enum TextChange {
    Edits(Vec<Edit>),
    Test(NewTest),
    /// Makes this test expect what it now gets.
    UpdateTest(u32),
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Opened,
    Edited(String),
    Refused(String),
    Merged(MergeOutcome),
    Analyzed(Box<Report>),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum MergeOutcome {
    Text(String),
    Conflicts(Vec<Conflict>),
    Unreadable { line: u32, why: String },
}

/// Which rules the form shows.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct RuleQuery {
    /// Words that they must all have.
    pub filter: String,
    /// A rule of the page, by its place among those that have the words.
    pub around: u32,
    /// A rule whose page to show instead, by name.
    pub rule: Option<String>,
}

/// All that follows from a text. Its lists are cut to what a page can show.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub mistakes: Vec<Diagnostic>,
    pub mistake_count: u32,
    /// None if the text does not parse.
    pub outline: Option<Outline>,
    /// None while the text has mistakes.
    pub tests: Option<Tests>,
    /// One for each step of the case; none while the text has mistakes.
    pub runs: Option<Vec<Run>>,
    /// The newer edition of the starter that the text was made from.
    pub starter_update: Option<StarterUpdate>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    /// The top-level keys but for `rules` and `tests`.
    pub settings: Value,
    pub rule_count: u32,
    /// How many rules have the window's words.
    pub found: u32,
    /// The place of the page's first rule among those.
    pub first: u32,
    pub page: Vec<RuleRow>,
    /// The rules of each included profile, or as many as fit a page, and how many it has.
    pub included: Vec<(String, Vec<RuleRow>, u32)>,
    pub faults: Vec<Fault>,
}

/// A mistake, by the value that has it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    /// A JSON pointer into the profile.
    pub at: String,
    pub message: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct RuleRow {
    pub index: u32,
    pub name: String,
    pub line: u32,
    pub rule: Value,
    /// As it stands in the text.
    pub source: String,
    pub mistakes: Vec<String>,
    /// Whether the profile has tests, and none reaches this rule.
    pub is_untested: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Tests {
    pub count: u32,
    pub failing: u32,
    /// Those that fail come first.
    pub rows: Vec<TestRow>,
    pub unreached: Vec<String>,
    pub unreached_count: u32,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct TestRow {
    pub index: u32,
    pub name: String,
    pub line: u32,
    pub failures: Vec<String>,
    /// As written.
    pub test: Value,
}

/// What came of one step of the simulator.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Run {
    Blank,
    Unreadable(String),
    Judged(Box<StepResult>),
}

impl Run {
    /// Whether something that was typed for it cannot be read.
    pub fn is_faulty(&self) -> bool {
        match self {
            Self::Blank => false,
            Self::Unreadable(_) => true,
            Self::Judged(judged) => judged.fault.is_some(),
        }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct StepResult {
    /// The event, as a test would give it.
    pub event: Value,
    /// The host whose payload it was read from.
    pub host: Option<String>,
    /// Why a check's result, as typed, cannot be read. The verdict then says nothing.
    pub fault: Option<String>,
    pub verdict: Verdict,
    pub trace: Trace,
    /// The session afterwards: the kind, name and value of each label, state key and limit.
    pub session: Vec<[String; 3]>,
}

impl StepResult {
    /// `step` as a test gives it, without what is left over from calls that were typed before.
    pub fn as_test(&self, step: &Step) -> Value {
        let mut written = json!({"event": self.event});
        if !step.at.trim().is_empty() {
            written["at"] = step.at.trim().into();
        }
        if !self.trace.checks.is_empty() && step.checks.as_object().is_some_and(|it| !it.is_empty())
        {
            written["checks"] = step.checks.clone();
        }
        let answered = [Cause::Accepted, Cause::Declined, Cause::Cancelled, Cause::Expired];
        if answered.contains(&self.verdict.cause) {
            written["answer"] = step.answer.as_str().into();
        }
        written
    }
}
