//! Correcting a call's arguments instead of declining it.

use api::{Approval, ApprovalKind, EarlierArguments};
use leptos::prelude::*;
use policy::Event;
use serde_json::Value;

use crate::{
    Failure, PageRequest,
    pages::{
        PageResult,
        call::{AskingParts, call_body},
    },
    ui::TextArea,
};

/// A longer argument is not offered for editing, since the form would send it back each time.
const MAX_BYTES: usize = 128 << 10;
const MAX_ROWS: usize = 12;

/// One argument, as text to edit.
struct Editable<'a> {
    input: String,
    key: &'a str,
    text: String,
    is_json: bool,
}

fn editables(approval: &Approval) -> impl Iterator<Item = Editable<'_>> {
    let arguments =
        approval.event.arguments.as_object().filter(|_| approval.kind == ApprovalKind::Call);
    arguments.into_iter().flatten().enumerate().filter_map(|(index, (key, value))| {
        // A text area would change these characters, so such text is edited as JSON.
        let plain = value.as_str().filter(|text| !text.contains(['\r', '\0']));
        let text = plain.map_or_else(|| format!("{value:#}"), str::to_owned);
        let input = format!("argument:{index}");
        (text.len() <= MAX_BYTES).then_some(Editable { input, key, text, is_json: plain.is_none() })
    })
}

impl Editable<'_> {
    fn label(&self) -> String {
        if self.is_json { format!("{} (JSON)", self.key) } else { self.key.to_owned() }
    }

    /// What the reviewer typed, if it differs.
    fn typed(&self, request: &PageRequest) -> Option<String> {
        let typed = request.posted.exact(&self.input)?.replace("\r\n", "\n");
        (typed != self.text).then_some(typed)
    }
}

pub(super) fn fields(request: &PageRequest, approval: &Approval) -> Option<AnyView> {
    // What was typed for an earlier revision must not overwrite another reviewer's correction.
    let same_revision = super::form::was_posted_from(request, approval);
    let mut open = false;
    let area = |it: Editable<'_>| {
        let typed = it.typed(request).filter(|_| same_revision);
        open |= typed.is_some();
        let label = it.label();
        let text = typed.unwrap_or(it.text);
        let rows = (text.lines().count() + text.len() / 80).clamp(1, MAX_ROWS);
        view! { <TextArea label name=it.input rows value=text /> }
    };
    let areas: Vec<_> = editables(approval).map(area).collect();
    (!areas.is_empty()).then(|| {
        view! {
            <details class="more" open=open>
                <summary>"Correct the call"</summary>
                <div class="stack tight">
                    {areas}
                    <p class="hint">"Accepting sends your version, which the rules judge afresh."</p>
                </div>
            </details>
        }
        .into_any()
    })
}

/// The corrected arguments, if anything was changed.
pub(super) fn read(request: &PageRequest, approval: &Approval) -> PageResult<Option<Value>> {
    let mut arguments = approval.event.arguments.clone();
    for editable in editables(approval) {
        let Some(typed) = editable.typed(request) else { continue };
        let invalid = |error: serde_json::Error| {
            Failure::invalid(match typed.trim() {
                "" => format!("“{}” is empty. Give it a value.", editable.label()),
                _ => format!("“{}” is not valid JSON: {error}.", editable.label()),
            })
        };
        arguments[editable.key] = match editable.is_json {
            true => api::json::from_str(&typed).map_err(invalid)?,
            false => typed.into(),
        };
    }
    Ok((arguments != approval.event.arguments).then_some(arguments))
}

/// Each argument's key, with the label of its field.
pub(super) fn labels(approval: &Approval) -> Vec<(String, String)> {
    editables(approval).map(|it| (it.key.to_owned(), it.label())).collect()
}

/// The call as reviewers first saw it.
pub(super) fn before(approval: &Approval, earlier: EarlierArguments) -> AnyView {
    let call = Event {
        arguments: earlier.arguments,
        content: Value::Null,
        context: Value::Null,
        ..approval.event.clone()
    };
    view! {
        <section class="stack tight before-correction" aria-label="Before its correction">
            <h2 class="eyebrow">"Before its correction"</h2>
            {call_body(&call, AskingParts::default())}
            {earlier.cut.then(|| view! { <p class="hint">"Long text was cut when it was stored."</p> })}
        </section>
    }
    .into_any()
}
