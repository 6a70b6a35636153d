//! What publishing a text would do.

use analysis::{Diff, Difference, Direction};
use api::{DraftReview, Problem, TestReport};
use leptos::prelude::*;

use super::{
    MOST_LISTED, Shift, advice::warnings, and_more, cases::counterexample, findings, line_link,
};
use crate::{
    editor::{editor_link::EditorLink, server_fns::ReviewReport},
    props::{Version, unix_lines},
    ui::{Badge, Card, Described, TextDiff, Tone, Visible, counted},
};

pub(in crate::editor) fn review(
    editor: EditorLink,
    review: &DraftReview,
    live: &Version,
    text: &str,
) -> ReviewReport {
    let (old, new) = (unix_lines(&live.text), unix_lines(text));
    let changes = match old == new {
        true => {
            view! { <p class="muted">"The text is the same as the live version's."</p> }.into_any()
        }
        false => view! { <TextDiff old new /> }.into_any(),
    };
    let below = view! {
        {review.diff.as_ref().map(|diff| counterexamples(editor, diff))}
        {warnings(editor, &review.warnings).map(|list| view! { <Card title="Warnings">{list}</Card> })}
        <Card title="Changes to the text">{changes}</Card>
    };
    let agents = match review.affected_agents.len() as u64 {
        0 => "No agent uses this profile yet.".to_owned(),
        count => format!(
            "It takes hold at once for {}: {}.",
            counted(count, "agent"),
            names(&review.affected_agents)
        ),
    };
    ReviewReport {
        live_version: review.live_version.unwrap_or(0),
        obstacle: if review.can_publish() { "" } else { "A failing test stops the publish." }
            .to_owned(),
        above: tests(editor, review).to_html(),
        below: below.to_html(),
        agents,
    }
}

pub(in crate::editor) fn invalid(problem: &Problem, live: &Version) -> ReviewReport {
    let errors = problem.errors.iter().take(MOST_LISTED).map(|error| fault(error.to_string()));
    let found = findings(errors).unwrap_or_else(|| fault(problem.detail.clone()));
    ReviewReport {
        live_version: live.number,
        obstacle: "The text has errors.".to_owned(),
        above: view! { <Card title="Errors">{found}</Card> }.to_html(),
        below: String::new(),
        agents: String::new(),
    }
}

fn fault(message: String) -> AnyView {
    view! { <Described class="fault" message /> }.into_any()
}

fn names(names: &[String]) -> String {
    let more = names.len().saturating_sub(MOST_LISTED);
    names[..names.len() - more].join(", ")
        + &if more > 0 { format!(" and {more} more") } else { String::new() }
}

fn tests(editor: EditorLink, review: &DraftReview) -> AnyView {
    let failing: Vec<_> = review.tests.iter().filter(|test| !test.failures.is_empty()).collect();
    let count = review.tests.len();
    let (tone, label) = match failing.len() {
        _ if count == 0 => (Tone::Neutral, "no tests".to_owned()),
        0 => (Tone::Allow, format!("{count} of {count} pass")),
        failing => (Tone::Deny, format!("{failing} of {count} fail")),
    };
    let failure = |test: &TestReport| {
        let is_own = test.profile == editor.id;
        let home = if is_own { editor } else { EditorLink { id: &test.profile, version: None } };
        let owner = (!is_own).then(|| format!("in {}, which includes this profile", test.profile));
        let mend = home.version.is_none().then(|| {
            view! { <a class="small" href=home.url("tests")>"Update or remove the test"</a> }
        });
        view! {
            <div class="row">
                <span><Visible text=test.name.clone() /></span>
                {owner.map(|owner| view! { <span class="muted small">{owner}</span> })}
                {line_link(home, test.line)}
                {mend}
            </div>
            {test.failures.iter().cloned().map(fault).collect::<Vec<_>>()}
        }
    };
    let unreached = match review.unreached_rules.len() as u64 {
        0 => "The tests reach every rule.".to_owned(),
        count => format!(
            "No test reaches {}: {}.",
            counted(count, "rule"),
            names(&review.unreached_rules)
        ),
    };
    let failures = findings(failing.into_iter().take(MOST_LISTED).map(failure));
    let beside = view! { <Badge tone label /> }.into_any();
    view! { <Card title="Tests" beside>{failures}<p class="muted"><Visible text=unreached /></p></Card> }.into_any()
}

fn counterexamples(editor: EditorLink, diff: &Diff) -> AnyView {
    let item = |difference: &Difference| {
        let href = editor.url("") + &counterexample(difference).fragment();
        let steps = counted(difference.steps.len() as u64, "earlier call");
        view! {
            <div class="row">
                <Shift old=difference.old.decision new=difference.new.decision />
                {(difference.direction == Direction::Loosening).then(|| view! { <span class="tag loosens">"loosens"</span> })}
            </div>
            <Described message=difference.summary.clone() />
            <div class="row small">
                {difference.rule.clone().map(|text| view! { <span class="mono muted"><Visible text /></span> })}
                {(!difference.steps.is_empty()).then(|| view! { <span class="muted">{format!("after {steps}")}</span> })}
                <a href=href>"Open in the simulator"</a>
            </div>
        }
    };
    let items = findings(diff.items.iter().take(MOST_LISTED).map(item));
    let more = and_more(diff.items.len(), MOST_LISTED);
    let beside = view! { <span class="muted small">{diff.summary()}</span> }.into_any();
    view! {
        <Card title="Counterexamples" beside>
            <p class="muted">"Calls made up from the two versions alone, each confirmed by the engine."</p>
            {items}
            {more}
        </Card>
    }
    .into_any()
}
