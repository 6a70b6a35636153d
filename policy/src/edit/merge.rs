//! Joins two people's changes to the same version of a profile.

use serde::{Deserialize, Serialize};
use similar::{MergeResolution, TextMerge};

/// A run of lines in a merged text.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Merged {
    /// Lines that at most one side changed, or that both changed alike.
    Agreed(String),
    /// Lines that both sides changed differently, so a person has to choose.
    Conflict {
        /// What the draft has there.
        mine: String,
        /// What the other side has there.
        theirs: String,
    },
}

/// Merges, line by line, two texts that both began as `base`. Lines end in `\n` in the result.
pub fn merge(base: &str, mine: &str, theirs: &str) -> Vec<Merged> {
    let [base, mine, theirs] = [base, mine, theirs].map(whole_lines);
    let merge = TextMerge::from_lines(base.as_str(), mine.as_str(), theirs.as_str());
    let mut parts = Vec::new();
    for region in merge.regions() {
        let mine = || region.ours_range().filter_map(|line| merge.ours_line(line)).collect();
        let theirs = || region.theirs_range().filter_map(|line| merge.theirs_line(line)).collect();
        let agreed: String = match region.resolution() {
            MergeResolution::Conflict => {
                parts.push(Merged::Conflict { mine: mine(), theirs: theirs() });
                continue;
            }
            MergeResolution::Theirs => theirs(),
            _ => mine(),
        };
        match parts.last_mut() {
            Some(Merged::Agreed(before)) => before.push_str(&agreed),
            _ => parts.push(Merged::Agreed(agreed)),
        }
    }
    parts
}

/// Without this, a different line ending or a missing last one would count as a change.
fn whole_lines(text: &str) -> String {
    text.lines().flat_map(|line| [line, "\n"]).collect()
}
