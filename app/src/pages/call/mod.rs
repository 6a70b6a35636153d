//! An agent's call, worded and laid out for the person who judges it.

mod body;
mod consequences;
mod edit;
mod machine;
mod tasks;

use api::Approval;
pub(super) use body::{call_body, json_block, value_view};
pub(super) use consequences::{Consequences, logged_effects};
use leptos::prelude::*;
pub(super) use machine::machine_facts;
use policy::{Asked, Event, detect};
use serde_json::Value;

use crate::ui::{Mark, MarkedLine, Tone};

/// The arguments that say most about a call, best first.
const SUBJECT_KEYS: [&str; 7] =
    ["file_path", "path", "notebook_path", "url", "query", "pattern", "prompt"];
const SUMMARY_BYTES: usize = 200;
/// How much of a long line is kept before its first mark.
const LEAD_IN_BYTES: usize = 40;

/// The tool's name, or the action's where there is no tool.
pub(crate) fn tool_name(event: &Event) -> String {
    match (event.action(), &event.tool) {
        (policy::TOOL_CALL, Some(tool)) => tool.clone(),
        (action, Some(tool)) => format!("{tool} {action}"),
        (action, None) => action.to_owned(),
    }
}

/// What the agent wants, worded to follow its name.
pub(crate) fn requested_action(event: &Event) -> String {
    match event.action() {
        api::QUESTION => "has a question".to_owned(),
        policy::TOOL_CALL if !edit::of(event).is_empty() => "wants to change a file".to_owned(),
        policy::TOOL_CALL if AskingParts::default().argument(event).is_some() => {
            "wants to run a command".to_owned()
        }
        policy::TOOL_CALL => format!("wants to use {}", tool_name(event)),
        _ => format!("needs approval for {}", tool_name(event)),
    }
}

/// The parts of a shell line that asked.
#[derive(Default)]
pub(crate) struct AskingParts {
    /// The line, where the service says which it is. It may be in a tool that only a profile maps.
    line: Option<String>,
    marks: Vec<Mark>,
}

impl AskingParts {
    pub(crate) fn of(approval: &Approval) -> Self {
        let marked = |line| Self { line: Some(line), ..Self::among(&approval.asked) };
        approval.line.clone().map(marked).unwrap_or_default()
    }

    pub(super) fn among(asked: &[Asked]) -> Self {
        let mark = |asked: &Asked| {
            let [start, end] = asked.span?;
            Some(Mark { span: start..end, tone: Tone::Ask, title: asked.why.clone() })
        };
        Self { line: None, marks: asked.iter().filter_map(mark).collect() }
    }

    /// The name and text of the argument that is the shell line.
    fn argument<'a>(&self, event: &'a Event) -> Option<(&'a str, &'a str)> {
        let arguments = event.arguments.as_object()?.iter();
        let mut texts = arguments.filter_map(|(key, value)| Some((key.as_str(), value.as_str()?)));
        match effects::analyse(event, &effects::EffectSettings::default()).line_key() {
            Some([_, line_key]) => texts.find(|(key, _)| key == line_key),
            _ => texts.find(|(_, text)| Some(*text) == self.line.as_deref()),
        }
    }
}

/// A call in a line or two, for lists.
pub(crate) struct Summary {
    pub(crate) text: String,
    pub(crate) marks: Vec<Mark>,
}

impl Summary {
    pub(crate) fn of(event: &Event, asking: &AskingParts) -> Self {
        if let Some((_, line)) = asking.argument(event) {
            return Self::excerpt(line, &asking.marks);
        }
        let subject = SUBJECT_KEYS.iter().find_map(|key| event.arguments.get(key));
        let payload = [subject, Some(&event.arguments), Some(&event.content), Some(&event.context)];
        match payload.into_iter().flatten().find(|value| !value.is_null()) {
            Some(Value::String(text)) => Self::excerpt(text, &[]),
            Some(Value::Object(entries)) if !entries.is_empty() => {
                let entries: Vec<_> =
                    entries.iter().map(|(key, value)| format!("{key}: {value}")).collect();
                Self::excerpt(&entries.join(", "), &[])
            }
            Some(value) => Self::excerpt(&value.to_string(), &[]),
            None => Self::excerpt(&tool_name(event), &[]),
        }
    }

    /// For what leaves the console. Secrets are masked first, since a cut one is not recognised.
    pub(crate) fn masked(mut approval: Approval) -> String {
        let event = &mut approval.event;
        let payloads = [&mut event.arguments, &mut event.content, &mut event.context];
        if payloads.map(detect::mask_secrets_in).contains(&true) {
            // Their spans would point at the wrong text.
            approval.asked.clear();
            approval.line = approval.line.map(|line| detect::mask_secrets(&line).into_owned());
        }
        detect::mask_secrets(&Self::of(&approval.event, &AskingParts::of(&approval)).text)
            .into_owned()
    }

    /// Starts near the first mark, so that padding cannot push what asked out of sight.
    fn excerpt(text: &str, marks: &[Mark]) -> Self {
        let first_mark = marks.iter().map(|mark| mark.span.start as usize).min().unwrap_or(0);
        let far = first_mark > 2 * LEAD_IN_BYTES && first_mark < text.len();
        // What is left of cut padding would be labelled with the wrong count.
        let past_padding = |at: usize| text.len() - text[at..].trim_ascii_start().len();
        let start = if far {
            past_padding(text.floor_char_boundary(first_mark - LEAD_IN_BYTES))
        } else {
            0
        };
        let end = text.floor_char_boundary(start + SUMMARY_BYTES);
        let before = if start > 0 { "…" } else { "" };
        let after = if end < text.len() { "…" } else { "" };
        let shift = |at: u32| ((at as usize).clamp(start, end) - start + before.len()) as u32;
        let shifted = |mark: &Mark| Mark {
            span: shift(mark.span.start)..shift(mark.span.end),
            ..mark.clone()
        };
        Self {
            text: format!("{before}{}{after}", &text[start..end]),
            marks: marks.iter().map(shifted).filter(|mark| !mark.span.is_empty()).collect(),
        }
    }

    pub(super) fn view(self) -> AnyView {
        view! { <code class="call"><MarkedLine text=self.text marks=self.marks /></code> }
            .into_any()
    }
}
