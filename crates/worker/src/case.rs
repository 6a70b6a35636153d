//! What the simulator is asked, and the forms that it travels in: a link and a test.
#![allow(missing_docs, reason = "what its name does not explain has a comment")]

use std::collections::BTreeMap;

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use policy::{Agent, Decision};
use serde::{Deserialize, Serialize};
use serde_json::Value;

const FRAGMENT: &str = "case=";
/// A key that marks a program's reply whose `data`, as typed, is no JSON.
pub const NOT_JSON: &str = "data_is_not_json";

/// The facts of `machine` that have a field of their own, each with its label and an example.
pub const PLAIN_FACTS: [(&str, &str, &str); 7] = [
    ("repository", "Repository", "github.com/acme/app"),
    ("branch", "Branch", "main"),
    ("context", "Cluster's context", "prod-eu"),
    ("namespace", "Namespace", "default"),
    ("account", "Cloud account", "prod"),
    ("workspace", "Workspace", "staging"),
    ("database", "Database", "localhost/app"),
];

/// Steps in one session. Links hold this as JSON, so its keys have to stay readable.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Case {
    pub steps: Vec<Step>,
    pub project: String,
    pub home: String,
    pub agent: String,
    pub owner: String,
    /// The owner's groups, as [`list_groups`] writes them.
    pub groups: String,
    /// Only in a link.
    pub shared_by: Option<Sender>,
}

/// What the person who made a link ran its case on. The text itself stays with them.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Sender {
    /// The version that their text is, or was made from; 0 for none.
    pub version: u32,
    pub is_draft: bool,
    /// The [`Self::digest`] of their text.
    pub text: u32,
    /// What the steps got.
    pub decisions: Vec<Decision>,
}

impl Sender {
    /// FNV-1a, which gives the same in every release.
    pub fn digest(text: &str) -> u32 {
        text.bytes()
            .fold(0x811c_9dc5, |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Step {
    pub input: Input,
    pub text: String,
    /// The tool's name, when `text` is its arguments.
    pub tool: String,
    /// The time, as a test gives it; empty for that of the step before.
    pub at: String,
    /// Some of the [`PLAIN_FACTS`]. They take the place of the event's own, unless they are blank.
    pub machine: BTreeMap<String, String>,
    /// The checks' results, as a test gives them.
    pub checks: Value,
    /// The reviewer's answer, as a test gives it; empty for none.
    pub answer: String,
    /// The log entry that `text` came from. A link then holds only this.
    pub entry: String,
}

/// What a step's text is.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Input {
    #[default]
    Command,
    Read,
    Write,
    Url,
    Tool,
    Event,
}

impl Default for Case {
    fn default() -> Self {
        Self {
            steps: vec![Step::default()],
            project: "/home/dev/project".to_owned(),
            home: "/home/dev".to_owned(),
            agent: String::new(),
            owner: String::new(),
            groups: String::new(),
            shared_by: None,
        }
    }
}

impl Case {
    /// The end of a link. Browsers keep it to themselves, so no server sees or logs it.
    pub fn fragment(mut self) -> String {
        for step in self.steps.iter_mut().filter(|step| !step.entry.is_empty()) {
            *step =
                Step { entry: step.entry.clone(), answer: step.answer.clone(), ..Step::default() };
        }
        format!("#{FRAGMENT}")
            + &URL_SAFE_NO_PAD.encode(serde_json::to_string(&self).unwrap_or_default())
    }

    /// None if the fragment is about something else; an error if it is damaged.
    pub fn from_fragment(fragment: &str) -> Option<Result<Self, &'static str>> {
        let json =
            URL_SAFE_NO_PAD.decode(fragment.trim_start_matches('#').strip_prefix(FRAGMENT)?).ok();
        let case = json.and_then(|json| serde_json::from_slice::<Self>(&json).ok());
        let case = case.filter(|case| !case.steps.is_empty());
        Some(case.ok_or("The link's case cannot be read. Part of the link may be missing."))
    }

    /// The case of a profile's test.
    pub fn from_test(test: &Value) -> Self {
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let step = |step: &Value| Step {
            checks: step["checks"].clone(),
            answer: text(&step["answer"]),
            at: text(&step["at"]),
            ..Step::event(&step["event"])
        };
        let mut steps = match &test["steps"] {
            Value::Null => vec![step(test)],
            Value::Array(steps) => steps.iter().map(step).collect(),
            only => vec![step(only)],
        };
        if let Some(first) = steps.first_mut().filter(|first| first.at.is_empty()) {
            first.at = text(&test["at"]);
        }
        Self {
            steps,
            agent: text(test["agent"].get("name").unwrap_or(&test["agent"])),
            owner: text(&test["agent"]["owner"]),
            groups: match &test["agent"]["groups"] {
                Value::Array(groups) => list_groups(&groups.iter().map(text).collect::<Vec<_>>()),
                one => list_groups(&[text(one)]),
            },
            ..Self::default()
        }
    }

    /// Who makes the calls, if the case says.
    pub fn sender(&self) -> Option<Agent> {
        let (name, owner) = (self.agent.trim(), self.owner.trim());
        let groups = serde_json::from_str(&self.groups).unwrap_or_else(|_| {
            let names = self.groups.split(',').map(str::trim).filter(|name| !name.is_empty());
            names.map(str::to_owned).collect()
        });
        let agent =
            Agent { name: name.into(), owner: (!owner.is_empty()).then(|| owner.into()), groups };
        (agent != Agent::default()).then_some(agent)
    }
}

/// Groups with commas between them; as a JSON list if a name has one, as a directory's names do.
pub fn list_groups(groups: &[String]) -> String {
    let has_comma = groups.iter().any(|name| name.contains(','));
    if has_comma { Value::from(groups).to_string() } else { groups.join(", ") }
}

impl Step {
    /// A step for `event`, whose plain facts move to their fields unless a hook gathered them.
    pub fn event(event: &Value) -> Self {
        let (mut event, mut machine) = (event.clone(), BTreeMap::new());
        let facts = event.get_mut("machine").and_then(Value::as_object_mut);
        if let Some(facts) = facts.filter(|facts| !facts.contains_key("watchlist")) {
            facts.retain(|key, value| {
                let is_plain = PLAIN_FACTS.iter().any(|(plain, ..)| plain == key);
                let text =
                    value.as_str().filter(|it| is_plain && !it.is_empty() && it.trim() == *it);
                machine.extend(text.map(|text| (key.clone(), text.to_owned())));
                text.is_none()
            });
            if facts.is_empty() && !machine.is_empty() {
                _ = event.as_object_mut().map(|keys| keys.remove("machine"));
            }
        }
        Self { input: Input::Event, text: format!("{event:#}"), machine, ..Self::default() }
    }
}
