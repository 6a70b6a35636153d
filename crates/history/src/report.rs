//! What a review found. Its text has secrets masked, and no control characters.

use std::{collections::BTreeMap, path::Path};

use policy::{Decision, Timestamp};
use serde::Serialize;
use serde_json::Value;

use crate::shown::plain;

/// What a profile would have made of the calls in some transcripts.
#[derive(Debug, Default, Serialize)]
pub struct Report {
    /// The profile's id.
    pub profile: String,
    /// How many transcripts were read.
    pub transcripts: u64,
    /// How many sessions made calls.
    pub sessions: u64,
    /// The time of the earliest call.
    pub from: Option<Timestamp>,
    /// The time of the latest.
    pub to: Option<Timestamp>,
    /// All the calls.
    #[serde(flatten)]
    pub counts: Counts,
    /// The calls of each host, by its name.
    pub hosts: BTreeMap<&'static str, Counts>,
    /// How many calls the user, the host or a hook refused at the time.
    pub refused: u64,
    /// How many others are not known to have run.
    pub not_known_to_have_run: u64,
    /// How many calls pass only if the hook can first save what they would lose.
    pub assumed_saved: u64,
    /// How many calls needed a `check`, which was taken to have no objection.
    pub assumed_checked: u64,
    /// The calls that ran and that the profile objects to, by kind, the gravest first.
    pub gravest: Vec<GraveKind>,
    /// Why calls would have asked, the commonest first.
    pub causes: Vec<AskCause>,
    /// Rules that would remove asks, the most useful first.
    pub suggestions: Vec<Suggestion>,
    /// How many asks they remove together, at least.
    pub asks_removed: u64,
    /// What could not be read.
    pub skipped: Skipped,
}

/// Calls by their decision.
#[derive(Debug, Default, Clone, Copy, Serialize)]
pub struct Counts {
    /// All of them.
    pub calls: u64,
    /// Those that would have passed.
    pub allow: u64,
    /// Those that would have asked.
    pub ask: u64,
    /// Those that would have been denied.
    pub deny: u64,
}

impl Counts {
    pub(crate) fn add(&mut self, decision: Decision) {
        self.calls += 1;
        match decision {
            Decision::Allow => self.allow += 1,
            Decision::Ask => self.ask += 1,
            Decision::Deny => self.deny += 1,
        }
    }
}

/// Calls that ran, and are grave for one reason.
#[derive(Debug, Serialize)]
pub struct GraveKind {
    /// What they would have got.
    pub decision: Decision,
    /// The rule that objects, or the class of what they do.
    pub kind: String,
    /// The same in words.
    pub why: String,
    /// How many there are.
    pub calls: u64,
    /// The latest that differ.
    pub examples: Vec<Example>,
}

/// One call that ran.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Example {
    /// When.
    pub at: Option<Timestamp>,
    /// Its shell line, or its tool and what that was used on.
    pub call: String,
    /// The line from its grave command on, if that is not the first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part: Option<String>,
    /// The host's name.
    pub host: &'static str,
    /// The session's project.
    pub project: Option<String>,
    /// The file that has it.
    pub transcript: String,
}

/// Something that made calls ask. One call may have several.
#[derive(Debug, Serialize)]
pub struct AskCause {
    /// A command, a folder, a host or a tool.
    pub what: String,
    /// The rule that asks; none if it is the default.
    pub rule: Option<String>,
    /// Why it asks.
    pub why: String,
    /// How many calls it made ask.
    pub calls: u64,
}

/// A rule to add to the profile.
#[derive(Debug, Serialize)]
pub struct Suggestion {
    /// The rule, as it would stand in a JSON profile.
    pub rule: Value,
    /// The same as one line of YAML.
    pub yaml: String,
    /// How many asks it removes at least, alone or with the other suggestions.
    pub removes: u64,
}

/// What could not be read.
#[derive(Debug, Default, Serialize)]
pub struct Skipped {
    /// How many lines or calls were damaged or too large.
    pub records: u64,
    /// The files that have those, or could not be read to their end.
    pub files: Vec<SkippedFile>,
}

/// A file that was not read, or not all of it.
#[derive(Debug, Clone, Serialize)]
pub struct SkippedFile {
    /// Where it is.
    pub path: String,
    /// What is wrong with it.
    pub why: String,
}

impl SkippedFile {
    pub(crate) fn new(path: &Path, why: &str) -> Self {
        Self { path: plain(&path.to_string_lossy()), why: plain(why) }
    }
}
