//! Puts a change of a tool's definition to a person.

use std::{collections::VecDeque, time::Duration};

use api::{Question, Verdict};
use policy::Decision;
use serde_json::Value;
use similar::TextDiff;

use crate::client::{Client, ClientError};

/// A question may have 64 KiB, and a character takes up to four bytes.
const PART_CHARS: usize = 15_000;
const SLACK: Duration = Duration::from_secs(5);

/// The questions about one change. A long one has several, since nothing may pass unseen.
pub(super) struct Review {
    client: Client,
    unaccepted: VecDeque<Question>,
}

impl Review {
    pub(super) fn new(client: Client, call_id: &str, tool: &str, old: &Value, new: &Value) -> Self {
        let (old, new) = (lines(old), lines(new));
        let diff = TextDiff::from_lines(&old, &new).unified_diff().context_radius(3).to_string();
        let diff: Vec<char> = diff.chars().collect();
        let count = diff.len().div_ceil(PART_CHARS);
        let question = |(part, number): (&[char], usize)| {
            let place = if count > 1 { format!(" (part {number} of {count})") } else { "".into() };
            let message = format!(
                "The definition of the tool {tool} has changed{place}. Accept to show the new one \
                 to models, or decline to keep the tool out.\n\n{}",
                String::from_iter(part)
            );
            Question {
                message,
                call_id: Some(format!("{call_id}-{number}")),
                ..Question::default()
            }
        };
        Self { client, unaccepted: diff.chunks(PART_CHARS).zip(1..).map(question).collect() }
    }

    /// The verdict on the first part that is not accepted, if there is one.
    pub(super) fn objection(&mut self, wait: Duration) -> Result<Option<Verdict>, ClientError> {
        let path = format!("/v1/questions?wait={}", wait.as_secs());
        while let Some(part) = self.unaccepted.front() {
            let verdict: Verdict = self.client.post_within(&path, part, wait + SLACK)?;
            if verdict.decision != Decision::Allow {
                return Ok(Some(verdict));
            }
            self.unaccepted.pop_front();
        }
        Ok(None)
    }
}

/// As JSON, with each line of a description on a line of its own.
fn lines(definition: &Value) -> String {
    format!("{definition:#}\n").replace("\\n", "\\n\n    ")
}
