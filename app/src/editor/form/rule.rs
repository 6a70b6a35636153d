//! The fields of a rule.

use leptos::prelude::*;
use serde_json::{Map, Value, json};

use super::{
    access::Accesses,
    classes::Classes,
    commands::Commands,
    conditions::Conditions,
    during::Windows,
    fields::{Field, Kind, Named, Options, field, fields},
    model::{FormModel, items},
};
use crate::ui::{Checkbox, Disclosure, Select, labelled};

const OUTCOMES: Options = &[
    ("allow", "Allow"),
    ("ask", "Ask a person"),
    ("deny", "Deny"),
    ("rewrite", "Rewrite the call"),
    ("check", "Consult a check"),
    ("note", "Only record or advise"),
];
const TARGETS: Options = &[
    ("command", "Commands"),
    ("does", "What a call does"),
    ("target", "Where a command lands"),
    ("path", "Files"),
    ("host", "Web hosts"),
    ("", "Tools and other events"),
];

const NAME: Field = field("/name", "Name", Kind::Code).example("no-force-push");
const REASON: Field =
    field("/reason", "Reason", Kind::Prose).hint("The model and the reviewer see it.");
const PATHS: Field = field("/path", "Paths, one a line", Kind::Lines)
    .example("./**")
    .hint("./ is the project, ~/ the home, ** any folders. A leading ! excludes.");
const CLASSES_HINT: &str = "An allow covers a command or a tool only if all that it does is ticked. Any other rule needs one.";
const HOSTS: &[Field] = &[field("/host", "Hosts, one a line", Kind::Lines)
    .example("*.github.com")
    .hint("*.a.com leaves out a.com. A leading ! excludes.")];
const LANDS_ON: &[Field] = &[
    field("/target/branch", "Branches", Kind::Lines).example("release/*"),
    field("/target/context", "Clusters' contexts", Kind::Lines).example("prod-*"),
    field("/target/namespace", "Namespaces", Kind::Lines).example("payments"),
    field("/target/account", "Cloud accounts", Kind::Lines).example("prod"),
    field("/target/workspace", "Workspaces", Kind::Lines).example("production"),
    field("/target/database", "Databases", Kind::Lines).example("db.example.com/*"),
];
const LANDS_ON_HINT: &str =
    "Globs, one a line; a leading ! excludes. A command must match every field that is filled in.";
const EVENTS: &[Field] = &[
    field("/tool", "Tools, one a line", Kind::Lines)
        .example("mcp__billing__*")
        .hint("Any tool, if empty."),
    field("/action", "Actions, one a line", Kind::Lines).example("tool_call").hint(
        "Also tool_result, session_start, request, model_request, model_response, turn_finish, \
         your own, or *.",
    ),
];
const LIMIT: &[Field] = &[
    field("/over/max", "More than", Kind::Number).hint("The rule applies only past this total."),
    field("/over/sum", "Adding up", Kind::Code)
        .example("arguments.amount")
        .hint("If empty, calls are counted."),
    field("/over/per", "Within", Kind::Choice(&[("", "A session"), ("day", "A day")])),
];
const ASK: &[Field] = &[
    field("/approvers/group", "Approvers' group", Kind::Code)
        .hint("If empty, the owner or any reviewer."),
    field("/approvers/count", "People needed", Kind::Number).example("1"),
    field(
        "/ask_at",
        "Answered",
        Kind::Choice(&[
            ("", "As the profile says"),
            ("queue", "In the queue"),
            ("terminal", "At the terminal"),
            ("both", "At either"),
        ]),
    ),
    field("/ask_timeout", "Time to answer", Kind::Code).example("10m"),
    field("/escalate/to", "Escalate to", Kind::Code)
        .hint("A group that is told, and may also answer, when nobody has."),
    field("/escalate/after", "Escalate after", Kind::Code).example("5m"),
];
const GRANTABLE: Field =
    field("/grantable", "A reviewer may also allow later calls like it", Kind::Flag(true));
const REWRITE: &[Field] = &[
    field("/rewrite/redact", "Redact, one a line", Kind::Lines)
        .hint("secrets, emails, cards or a regex."),
    field("/rewrite/set", "Set, one a line", Kind::Pairs).example("arguments.timeout = 60"),
    field("/rewrite/remove", "Remove, one a line", Kind::Lines).example("arguments.force"),
    field("/rewrite/program", "Or run a program", Kind::Code)
        .hint("One that the server's config declares."),
];
const CHECK: &[Field] = &[
    field("/check/evaluator", "Evaluator", Kind::Code)
        .hint("One that the server's config declares."),
    field("/check/decisions", "Decision for each outcome", Kind::Pairs).example("true = deny"),
    field("/check/min_probability", "Least probability", Kind::Number).example("0.9"),
    field("/check/fallback", "When unsure", Kind::Choice(&[("", "Ask"), ("deny", "Deny")])),
    field("/check/program", "Or run a program", Kind::Code),
];
const RECORD: &[Field] = &[
    field("/feedback", "Notes for the model, one a line", Kind::Lines),
    field("/set_labels", "Set labels", Kind::Pairs).example("trust = tainted"),
    field("/update_state/set", "Set state", Kind::Pairs).example("reviewed = true"),
    field("/update_state/increment", "Add to counters", Kind::Pairs).example("edits = 1"),
    field("/update_state/append", "Append to lists", Kind::Pairs).example("steps = deploy"),
    field("/update_state/delete", "Delete state, one a line", Kind::Lines),
];
const SHADOW: Field =
    field("/shadow", "Shadow: only log what this rule would do", Kind::Flag(true));

const QUESTION: &[Field] = &[
    field("/title", "Question", Kind::Prose),
    field(
        "/type",
        "Answer",
        Kind::Choice(&[
            ("string", "Text"),
            ("number", "Number"),
            ("integer", "Whole number"),
            ("boolean", "Yes or no"),
        ]),
    ),
    field("/enum", "Choices, one a line", Kind::List).hint("Any answer, if empty."),
];
static QUESTIONS: Named = Named {
    at: "/form/properties",
    noun: "question",
    blank: || json!({"type": "string"}),
    render: question,
    removed: |model, name| {
        require(model, name, false);
        if model.get("/form/properties").is_null() {
            model.put("/form", Value::Null);
        }
    },
};

/// What the two main lists say. The rule's keys cannot, while their fields are still empty.
#[derive(Clone, Copy)]
pub(super) struct Choices {
    outcome: StoredValue<String>,
    target: StoredValue<String>,
    /// What an earlier choice had filled in, in case the person goes back to it.
    set_aside: StoredValue<Map<String, Value>>,
}

impl Choices {
    pub(super) fn of(rule: &Value) -> Self {
        let first =
            |keys: &[&'static str]| keys.iter().copied().find(|key| rule.get(key).is_some());
        let outcome = rule["decision"].as_str().or(first(&["rewrite", "check"])).unwrap_or("note");
        Self {
            outcome: StoredValue::new(outcome.to_owned()),
            target: StoredValue::new(
                first(&["command", "path", "host", "does", "target"]).unwrap_or("").to_owned(),
            ),
            set_aside: StoredValue::default(),
        }
    }

    /// The rule to write. An empty selector is written as one, which the engine refuses: left out,
    /// it would make the rule cover every call.
    pub(super) fn complete(self, mut rule: Value) -> Value {
        let target = self.target.get_value();
        if !target.is_empty() && rule.is_object() && rule.get(&target).is_none() {
            rule[&target] = "".into();
        }
        super::commands::without_blanks(rule)
    }

    fn choose(self, model: FormModel, choice: StoredValue<String>, new: String) {
        let keys = |choice: &str| match choice {
            "ask" => vec!["approvers", "escalate", "ask_at", "ask_timeout", "grantable", "form"],
            "path" => vec!["path", "access"],
            "command" => vec!["command", "does", "target"],
            "does" => vec!["does", "target"],
            _ => ["rewrite", "check", "target", "host"]
                .into_iter()
                .filter(|key| *key == choice)
                .collect(),
        };
        let mut set_aside = self.set_aside.write_value();
        for key in keys(&choice.read_value()) {
            set_aside.insert(key.to_owned(), model.get(&format!("/{key}")));
            model.put(&format!("/{key}"), Value::Null);
        }
        for key in keys(&new) {
            model.put(&format!("/{key}"), set_aside.remove(key).unwrap_or_default());
        }
        choice.set_value(new);
        let decision = policy::Decision::from_word(&self.outcome.read_value());
        model.reshape("/decision", decision.map(policy::Decision::as_str).into());
    }
}

#[component]
pub(super) fn RuleFields(model: FormModel, choices: Choices) -> AnyView {
    let (outcome, target) = (choices.outcome.get_value(), choices.target.get_value());
    let has = move |keys: &[&str]| keys.iter().any(|key| !model.get(&format!("/{key}")).is_null());
    let list = |label: &'static str, options: Options, choice: StoredValue<String>| {
        let choose = move |new: String| choices.choose(model, choice, new);
        view! { <Select label options=labelled(options) value=choice.get_value() on_change=choose /> }
    };
    let classes = move || {
        view! { <Classes model at="/does" legend="What it does" /><p class="hint">{CLASSES_HINT}</p> }
    };
    let lands_on = move || {
        view! { {fields(model, "", LANDS_ON)}<p class="hint">{LANDS_ON_HINT}</p> }
    };
    let selects = match target.as_str() {
        "command" => view! { <Commands model /> }.into_any(),
        "does" => view! { <div class="stack tight">{classes()}</div> }.into_any(),
        "target" => view! { <div class="stack tight">{lands_on()}</div> }.into_any(),
        "path" => {
            view! { <div class="stack">{PATHS.view(model, "")}<Accesses model /></div> }.into_any()
        }
        "host" => fields(model, "", HOSTS),
        _ => fields(model, "", EVENTS),
    };
    let details = match outcome.as_str() {
        "ask" => Some(
            view! { <div class="stack">{fields(model, "", ASK)}{GRANTABLE.view(model, "")}</div> }
                .into_any(),
        ),
        "rewrite" => Some(fields(model, "", REWRITE)),
        "check" => Some(fields(model, "", CHECK)),
        _ => None,
    };
    let some_classes = (target == "command").then(|| {
        view! { <Disclosure summary="Only for some of what they do" open=has(&["does"])>{classes()}</Disclosure> }
    });
    let some_places = matches!(target.as_str(), "command" | "does").then(|| {
        view! { <Disclosure summary="Only where it lands" open=has(&["target"])>{lands_on()}</Disclosure> }
    });
    let events = (!target.is_empty()).then(|| {
        view! { <Disclosure summary="Only for some tools or actions" open=has(&["tool", "action"])>{fields(model, "", EVENTS)}</Disclosure> }
    });
    let questions = (outcome == "ask").then(|| {
        view! { <Disclosure summary="Questions for the reviewer" open=has(&["form"])>{QUESTIONS.view(model)}</Disclosure> }
    });
    let records = outcome == "note" || has(&["feedback", "set_labels", "update_state"]);
    view! {
        <div class="stack">
            <div class="fields">
                {NAME.view(model, "")}
                {list("Outcome", OUTCOMES, choices.outcome)}
                {list("Applies to", TARGETS, choices.target)}
            </div>
            {selects}
            {REASON.view(model, "")}
            {details}
            <div>
                {some_classes}
                {some_places}
                {events}
                <Disclosure summary="Only when" open=has(&["match"])>
                    <Conditions model />
                    <p class="hint">"Name a value, such as arguments.amount, content, context.ticket, agent.name, agent.groups, machine.repository, machine.branch, labels.trust, state.edits or repeats."</p>
                </Disclosure>
                <Disclosure summary="Only at some times" open=has(&["during"])><Windows model /></Disclosure>
                <Disclosure summary="Only past a limit" open=has(&["over"])>{fields(model, "", LIMIT)}</Disclosure>
                {questions}
                <Disclosure summary="Record and advise" open=records>{fields(model, "", RECORD)}</Disclosure>
            </div>
            {SHADOW.view(model, "")}
        </div>
    }
    .into_any()
}

fn question(model: FormModel, at: &str, name: &str) -> AnyView {
    let checked = items(model.get("/form/required")).contains(&name.into());
    let name = name.to_owned();
    view! {
        <div class="stack tight">
            {fields(model, at, QUESTION)}
            <Checkbox label="Required" checked on_change=move |ticked: bool| require(model, &name, ticked) />
        </div>
    }
    .into_any()
}

fn require(model: FormModel, name: &str, is_required: bool) {
    let mut names = items(model.get("/form/required"));
    names.retain(|other| other != name);
    names.extend(is_required.then(|| name.into()));
    model.put("/form/required", Some(names).filter(|names| !names.is_empty()).into());
}
