//! What `profile push --dry-run` prints.

use std::time::Duration;

use api::{ChangeReview, Problem, ProfileChange, ProfileReview, Replay};

use super::push::{Draft, refusal};
use crate::{
    client::{Client, ClientError, Request},
    commands::{check, diff},
    error::{Context, Result},
    files,
    output::{count, printable, say},
};

/// A replay reads a month of the log.
const REVIEW_TIMEOUT: Duration = Duration::from_secs(30 * 60);
const EXAMPLES_SHOWN: usize = 3;

/// Says whether the server would accept the change.
pub(super) fn show(client: &Client, drafts: &[Draft], change: &ProfileChange) -> Result<bool> {
    let body = serde_json::to_vec(change).context("cannot write the change")?;
    let post = |path: &str| {
        let request = Request {
            headers: &[("content-type", "application/json")],
            body: &body,
            timeout: REVIEW_TIMEOUT,
            ..Request::new("POST", path)
        };
        client.last_line(&request).map_err(|error| refusal(drafts, error))
    };
    let review: ChangeReview = client.parse(&post("/v1/profile-changes/review")?)?;
    for (draft, profile) in drafts.iter().zip(&review.profiles) {
        show_profile(draft, profile)?;
    }
    say(format!("Affects {}", count(review.affected_agents.len(), "agent")))?;
    show_tests(&review)?;
    if !review.affected_agents.is_empty() {
        let last = post("/v1/profile-changes/replay")?;
        if let Ok(problem) = serde_json::from_slice::<Box<Problem>>(&last) {
            return Err(ClientError::Refused(problem).into());
        }
        show_replay(&client.parse(&last)?)?;
    }
    let verdict = if review.can_publish() {
        "Nothing was published."
    } else {
        "A failing test would stop the publish."
    };
    say(format!("\n{verdict}\n"))?;
    Ok(review.can_publish())
}

fn show_profile(draft: &Draft, review: &ProfileReview) -> Result<()> {
    match &draft.live {
        Some(live) => {
            say(format!("{}: would replace version {}\n", draft.id, live.version))?;
            say(files::unified_diff(&draft.source.path, &live.source, &draft.source.text))?;
        }
        None => say(format!("{}: would be a new profile", draft.id))?,
    }
    if let Some(found) = &review.diff {
        say("\nCounterexamples")?;
        diff::show(found)?;
    }
    if !review.unreached_rules.is_empty() {
        let rules = printable(&review.unreached_rules.join(", "));
        say(format!("\nNo test reaches: {rules}"))?;
    }
    for lint in &review.warnings {
        say(format!("\n{}", check::describe(&draft.source, lint)))?;
    }
    say("")
}

fn show_tests(review: &ChangeReview) -> Result<()> {
    let passed = review.tests.iter().filter(|test| test.failures.is_empty()).count();
    say(format!("\nTests: {passed} of {} passed", review.tests.len()))?;
    for test in &review.tests {
        for failure in &test.failures {
            say(printable(&format!(
                "    {}, line {}: `{}` failed: {failure}",
                test.profile, test.line, test.name
            )))?;
        }
    }
    Ok(())
}

fn show_replay(replay: &Replay) -> Result<()> {
    let extent = if replay.done { "" } else { " (cut short)" };
    say(format!(
        "\nReplay of {} logged{extent}: {}",
        count(replay.replayed as usize, "call"),
        replay.summary()
    ))?;
    for change in &replay.changes {
        say(printable(&format!(
            "    {}: {}",
            change.rule.as_deref().unwrap_or("default"),
            change.summary()
        )))?;
        for call in change.examples.iter().take(EXAMPLES_SHOWN) {
            say(printable(&format!("        {}  {}", call.agent, call.summary)))?;
        }
    }
    for (reason, calls) in replay.inexact.reasons() {
        say(format!("    {calls} not replayed exactly: {reason}"))?;
    }
    Ok(())
}
