//! The fields of the profile as a whole.

use leptos::prelude::*;
use serde_json::json;

use super::{
    classes::Classes,
    fields::{Field, Kind, Named, field, fields},
    model::FormModel,
};
use crate::ui::Disclosure;

const GENERAL: &[Field] = &[
    field("/include", "Included profiles, one a line", Kind::List).hint("Their rules come first."),
    field("/ask_timeout", "Time to answer", Kind::Code)
        .example("10m")
        .hint("For asks that set none."),
    field(
        "/ask_at",
        "Asks are answered",
        Kind::Choice(&[
            ("", "In the queue"),
            ("terminal", "At the terminal"),
            ("both", "At either"),
        ]),
    )
    .hint("At the terminal, the server takes the machine's word for the answer."),
    field(
        "/member_grants",
        "Members may grant",
        Kind::Choice(&[
            ("", "For a session, unless an include says more"),
            ("session", "For a session only"),
            ("project", "For a project"),
        ]),
    ),
    field("/offline", "Time that a machine may judge alone", Kind::Code)
        .example("1d")
        .hint("Counted from its last contact with the server. Without it, an outage denies."),
    field(
        "/on_unreachable",
        "In an outage beyond that",
        Kind::Choice(&[
            ("", "Deny"),
            ("host", "The user may leave calls to the host"),
            ("deny", "Deny; as the baseline, for every profile"),
        ]),
    ),
    field("/harmless_env", "Harmless variables, one a line", Kind::List)
        .example("MY_APP_*")
        .hint("Setting these does not stop an allow from covering a command."),
    field("/metadata", "Metadata, one a line", Kind::Pairs).example("owner = platform"),
];
const SWITCHES: [Field; 2] = [
    field("/interactive", "Unattended: deny what would ask", Kind::Flag(false)),
    field("/strict_paths", "Strict paths: ask when a path is wholly computed", Kind::Flag(true)),
];
const LABEL: &[Field] = &[
    field("/values", "Values in order, one a line", Kind::List).example("clean"),
    field("/initial", "Starts as", Kind::Code),
    field(
        "/monotonic",
        "May move",
        Kind::Choice(&[
            ("", "Either way"),
            ("increasing", "Towards the last"),
            ("decreasing", "Towards the first"),
        ]),
    ),
];
const TOOL: &[Field] = &[
    field("/command", "Runs the command in", Kind::Code).example("arguments.command"),
    field("/read", "Reads the paths in", Kind::Lines).example("arguments.path"),
    field("/write", "Writes the paths in", Kind::Lines),
    field("/host", "Contacts the URLs in", Kind::Lines),
    field("/sql", "Runs the SQL in", Kind::Lines),
];
const ALIASES: Field = field("/evaluators", "Aliases, one a line", Kind::Pairs)
    .example("safety = local-classifier")
    .hint("With any alias, rules see only these names.");

static LABELS: Named = Named {
    at: "/labels",
    noun: "label",
    blank: || json!({}),
    render: |model, at, _| fields(model, at, LABEL),
    removed: |_, _| {},
};
static TOOLS: Named = Named { at: "/tools", noun: "tool", render: tool, ..LABELS };

fn tool(model: FormModel, at: &str, _: &str) -> AnyView {
    let classes = view! { <Classes model at=format!("{at}/does") legend="What it does itself" /> };
    view! { <div class="stack">{fields(model, at, TOOL)}{classes}</div> }.into_any()
}

#[component]
pub(super) fn SettingsFields(model: FormModel) -> AnyView {
    let has = move |at: &str| !model.get(at).is_null();
    view! {
        <div class="stack">
            {fields(model, "", GENERAL)}
            <div class="stack tight">{Vec::from(SWITCHES.map(|switch| switch.view(model, "")))}</div>
            <div>
                <Disclosure summary="Labels that a session carries" open=has("/labels")>{LABELS.view(model)}</Disclosure>
                <Disclosure summary="Further tools" open=has("/tools")>
                    <p class="hint">"Say what a further tool does, and rules on commands, files and hosts govern it too. A team's own programs are described in the source, under programs."</p>
                    {TOOLS.view(model)}
                </Disclosure>
                <Disclosure summary="Evaluators" open=has("/evaluators")>{ALIASES.view(model, "")}</Disclosure>
            </div>
        </div>
    }
    .into_any()
}
