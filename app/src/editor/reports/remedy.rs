//! Makes the change that would end some prompts, and says what it is.

use analysis::suggest::{Remedy, RuleChange};
use edit::Edit;

use crate::{editor::remedy::RemedyReport, ui::counted};

const MOST_TOPICS: usize = 5;

/// `topic` is the name of what the prompts are about.
pub(in crate::editor) fn remedy(mut text: String, topic: &str, remedy: Remedy) -> RemedyReport {
    let refusal = |words: String| RemedyReport { text: None, words };
    let fixed = (!remedy.fixed_rules.is_empty()).then(|| {
        let names = Vec::from_iter(remedy.fixed_rules).join(", ");
        format!(
            " No exception is offered to {names}: a rule that denies, runs a check, takes approvers \
             or a form, or is another profile's has to be changed by hand."
        )
    });
    let fixed = fixed.unwrap_or_default();
    if remedy.asking == 0 && remedy.refused == 0 {
        return refusal(format!(
            "As this profile now stands, those calls would not ask about {topic} in a new session. \
             If its draft has changes, review and publish them."
        ));
    }
    if remedy.changes.is_empty() {
        let why = match remedy.refused {
            0 if fixed.is_empty() => {
                " Those calls do not say enough, or run any code that they are given.".to_owned()
            }
            0 => String::new(),
            refused => format!(
                " People refused {} about it, which no drafted rule may let through.",
                counted(refused, "call")
            ),
        };
        return refusal(format!("No narrow rule would end the prompts about {topic}.{why}{fixed}"));
    }
    let (mut excepted, mut allows, mut asks) = (Vec::new(), 0, 0);
    for RuleChange { index, rule } in remedy.changes {
        let edit = match index {
            Some(index) => {
                let unnamed = || format!("rule-{}", index + 1);
                excepted.push(rule["name"].as_str().map_or_else(unnamed, str::to_owned));
                Edit::SetRule { index, rule }
            }
            None => {
                *(if rule["decision"] == "allow" { &mut allows } else { &mut asks }) += 1;
                Edit::AddRule(rule)
            }
        };
        text = match edit::apply(&text, &edit) {
            Ok(edited) => edited,
            Err(error) => return refusal(format!("The draft could not be changed: {error}.")),
        };
    }
    let exceptions =
        (!excepted.is_empty()).then(|| format!("an exception to {}", excepted.join(" and to ")));
    let allows = (allows > 0).then(|| counted(allows, "new allow rule"));
    let asks = (asks > 0).then(|| counted(asks, "rule") + " to go on asking about other uses");
    let done = exceptions.into_iter().chain(allows).chain(asks).collect::<Vec<_>>().join(", and ");
    let mut words = format!("For the prompts about {topic}, the draft now has {done}.{fixed}");
    if remedy.still_asking > 0 {
        let (left, all) = (remedy.still_asking, remedy.asking.max(remedy.still_asking));
        words += &format!(" {left} of the {all} would still ask.");
    }
    if !remedy.other_topics.is_empty() {
        let topics = Vec::from_iter(remedy.other_topics.into_iter().take(MOST_TOPICS)).join(", ");
        words += &format!(
            " Some of these calls also ask about {topics}, and will until that has a rule."
        );
    }
    RemedyReport { text: Some(text), words }
}
