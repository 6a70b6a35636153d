//! Remembering an acceptance: how far it reaches, and for how long.

use api::{Approval, GrantScope, Lifetime, NewGrant};
use leptos::prelude::*;
use policy::grant::GrantTarget;

use crate::{
    Failure, PageRequest,
    pages::{
        PageResult,
        grants::{classes, describe, limits},
    },
    ui::{Checkbox, Input, Select, Visible, labelled, spell_out},
};

const LIFETIMES: [(&str, &str); 5] = [
    ("", "Until revoked; 1 day for a session"),
    ("1h", "1 hour"),
    ("8h", "8 hours"),
    ("7d", "7 days"),
    ("30d", "30 days"),
];

/// A scope's value in the form, and its label.
fn wording(scope: GrantScope) -> (&'static str, &'static str) {
    match scope {
        GrantScope::Session => ("session", "For this session"),
        GrantScope::Project => ("project", "In this project"),
        GrantScope::Agent => ("agent", "Always"),
    }
}

fn input_name(index: usize) -> String {
    format!("grant:{index}")
}

fn unlimited_name(index: usize) -> String {
    format!("grant:{index}:unlimited")
}

fn left_out_name(index: usize) -> String {
    format!("grant:{index}:left-out")
}

pub(super) fn fields(request: &PageRequest, approval: &Approval) -> Option<AnyView> {
    if approval.offers.is_empty() || approval.grant_scopes.is_empty() {
        return None;
    }
    let chosen = request.posted.text("scope");
    let radio = |(value, label): (&'static str, &'static str)| {
        view! { <label><input type="radio" name="scope" value=value checked={chosen == value} />{label}</label> }
    };
    let scopes =
        [("", "Once")].into_iter().chain(approval.grant_scopes.iter().copied().map(wording));
    let target = |(index, offer): (usize, &GrantTarget)| {
        let (label, text) = describe(offer);
        let name = input_name(index);
        let value = request.posted.exact(&name).unwrap_or(text).to_owned();
        let is_command = matches!(offer, GrantTarget::Command { .. });
        let narrow = matches!(offer, GrantTarget::Command { narrow: true, .. })
            .then(|| "As offered, it covers no other host, branch or amount.".to_owned());
        let reach = narrow.into_iter().chain(limits(offer).map(|limits| format!("Only {limits}.")));
        let does = classes(offer).map(|classes| format!("It holds {classes}."));
        let hint = reach.chain(does).collect::<Vec<_>>().join(" ");
        let lift = limits(offer).map(|_| {
            let name = unlimited_name(index);
            let checked = request.posted.get(&name).is_some();
            let label = if is_command { "Wherever it lands" } else { "Any amount or destination" };
            view! { <Checkbox label name value="yes" checked /> }
        });
        let input = view! { <Input label name value hint mono=true /> };
        let leave_out = (approval.offers.len() > 1).then(|| {
            let name = left_out_name(index);
            let checked = request.posted.get(&name).is_some();
            view! { <Checkbox label="Leave this one out" name value="yes" checked /> }
        });
        let label = format!("{label} {}", spell_out(text));
        view! { <div class="stack tight offer" role="group" aria-label=label>{input}{lift}{leave_out}</div> }
    };
    let project = approval.event.project().unwrap_or_default();
    let lifetime = request.posted.text("expires_in");
    let fields = view! {
        <div class="grant stack tight">
            <div class="row" role="radiogroup" aria-label="Allow">
                <span class="muted">"Allow"</span>
                <div class="segmented">{scopes.map(radio).collect::<Vec<_>>()}</div>
            </div>
            <div class="reach stack tight">
                <div class="fields">
                    {approval.offers.iter().enumerate().map(target).collect::<Vec<_>>()}
                    <Select label="Lasts" name="expires_in" options=labelled(&LIFETIMES) value=lifetime />
                </div>
                <p class="hint">
                    {format!("{} will not be asked again about what you allow here ", approval.agent)}
                    <span class="for-session">"in this session"</span>
                    <span class="for-project">"in " <Visible text=project /></span>
                    <span class="for-agent">"in any session or project"</span>
                    ". Deny rules still apply."
                </p>
            </div>
        </div>
    };
    Some(fields.into_any())
}

pub(super) fn read(request: &PageRequest, approval: &Approval) -> PageResult<Option<NewGrant>> {
    let Some(word) = request.posted.get("scope") else { return Ok(None) };
    let scope = approval.grant_scopes.iter().copied().find(|scope| wording(*scope).0 == word);
    let scope =
        scope.ok_or_else(|| Failure::invalid("This call cannot be allowed that widely."))?;
    let edited = |(index, offer): (usize, &GrantTarget)| {
        let other = if approval.offers.len() > 1 { "leave it out" } else { "choose “Once”" };
        let blank = || Failure::invalid(format!("Fill in “{}”, or {other}.", describe(offer).0));
        let text = request.posted.get(&input_name(index)).ok_or_else(blank)?;
        Ok(match offer {
            // Words that a person has changed mean what they say: commands that start so.
            GrantTarget::Command { command, narrow, does, target } => GrantTarget::Command {
                narrow: *narrow && text == *command,
                command: text,
                does: does.clone(),
                target: match request.posted.get(&unlimited_name(index)) {
                    Some(_) => Default::default(),
                    None => target.clone(),
                },
            },
            GrantTarget::Path { access, .. } => GrantTarget::Path { path: text, access: *access },
            GrantTarget::Host { .. } => GrantTarget::Host { host: text },
            GrantTarget::Tool { within, does, .. } => {
                let is_limited = request.posted.get(&unlimited_name(index)).is_none();
                GrantTarget::Tool {
                    tool: text,
                    within: within.clone().filter(|_| is_limited),
                    does: does.clone(),
                }
            }
        })
    };
    let is_kept =
        |(index, _): &(usize, &GrantTarget)| request.posted.get(&left_out_name(*index)).is_none();
    let kept = approval.offers.iter().enumerate().filter(is_kept);
    let targets: Vec<_> = kept.map(edited).collect::<PageResult<_>>()?;
    // To the service, no targets mean all that are offered.
    if targets.is_empty() {
        return Err(Failure::invalid("Every grant is left out. Keep one, or choose “Once”."));
    }
    Ok(Some(NewGrant {
        targets,
        scope,
        expires_in: request.posted.get("expires_in").map(Lifetime::Text),
        ..NewGrant::default()
    }))
}
