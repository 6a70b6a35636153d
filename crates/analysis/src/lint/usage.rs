//! Rules that the log shows to be misspelt or out of use.

use std::{cell::RefCell, collections::BTreeSet};

use effects::select::ToolSelector;
use policy::{
    Event,
    profile::{Key, Period, Rule},
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Lint, LintCode};

/// Keys below this depth are not recorded, and not warned about.
const DEEPEST_KEY: usize = 4;
/// Bounds a summary of payloads whose keys are data.
const MOST_KEYS: usize = 20_000;
/// The parts of an event whose keys are up to the agent.
const FREE_FORM: [&str; 3] = ["arguments", "context", "content"];

/// A summary of the logged events of the agents that a profile governs.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Usage {
    /// The tools that were called.
    pub tools: BTreeSet<String>,
    /// The dotted keys that events had, such as `arguments.amount`.
    pub keys: BTreeSet<String>,
    /// The full names of the rules that matched in the last thirty days. None if the log is not
    /// that old, and then no rule is called unused.
    pub used_rules: Option<BTreeSet<String>>,
    /// Rules that are too new to be called unused.
    pub recent_rules: BTreeSet<String>,
}

impl Usage {
    /// Adds the event's tool and keys.
    pub fn record(&mut self, event: &Event) {
        if let Some(tool) = event.tool.as_ref().filter(|tool| !self.tools.contains(*tool)) {
            self.tools.insert(tool.clone());
        }
        for (root, value) in
            FREE_FORM.iter().zip([&event.arguments, &event.context, &event.content])
        {
            self.record_keys(root, value, 1);
        }
    }

    fn record_keys(&mut self, key: &str, value: &Value, depth: usize) {
        for (name, child) in value.as_object().filter(|_| depth < DEEPEST_KEY).into_iter().flatten()
        {
            if self.keys.len() < MOST_KEYS {
                let key = format!("{key}.{name}");
                self.record_keys(&key, child, depth + 1);
                self.keys.insert(key);
            }
        }
    }

    pub(super) fn check(&self, name: &str, rule: &Rule) -> Vec<Lint> {
        let mut lints: Vec<_> = self.unknown_tools(rule).collect();
        if lints.is_empty() {
            lints.extend(self.unknown_keys(rule));
        }
        let is_unused = self.used_rules.as_ref().is_some_and(|used| !used.contains(name));
        // A rule for some dates is idle for most of the year.
        let mut windows = rule.during.iter().flat_map(|during| during.windows());
        let is_dated =
            windows.any(|it| !it.dates.is_empty() || matches!(it.period, Some(Period::Dated(_))));
        if lints.is_empty() && is_unused && !is_dated && !self.recent_rules.contains(name) {
            let help = "remove it, unless it is there to stop what should never happen";
            lints.push(Lint::new(
                LintCode::Unused,
                rule,
                "",
                "has matched nothing for thirty days",
                help,
            ));
        }
        lints
    }

    fn unknown_tools<'a>(&'a self, rule: &'a Rule) -> impl Iterator<Item = Lint> + 'a {
        let is_unknown = |glob: &&String| {
            let was_called =
                |it: ToolSelector| self.tools.iter().any(|tool| it.matches(Some(tool)));
            !self.tools.is_empty()
                && !glob.starts_with('!')
                && !ToolSelector::new(&[glob]).is_ok_and(was_called)
        };
        rule.tool.iter().filter(is_unknown).map(|glob| {
            let message = format!("names the tool `{glob}`, which no logged call has had");
            Lint::new(LintCode::UnknownTool, rule, "tool", &message, nearest(glob, &self.tools))
        })
    }

    fn unknown_keys(&self, rule: &Rule) -> Vec<Lint> {
        let keys = RefCell::new(Vec::<(&str, Key)>::new());
        if let Some(condition) = &rule.condition {
            condition.has_test(&|key, _| {
                keys.borrow_mut().push(("match", key.clone()));
                false
            });
        }
        let mut keys = keys.into_inner();
        keys.extend(rule.over.iter().filter_map(|over| Some(("over", over.sum.clone()?))));
        keys.dedup();
        let could_be_seen = |key: &Key| {
            FREE_FORM.contains(&key.root())
                && (2..=DEEPEST_KEY).contains(&key.segments().len())
                && key.segments().iter().all(|part| part.parse::<u32>().is_err())
                && (1..MOST_KEYS).contains(&self.keys.len())
        };
        let unknown = keys
            .iter()
            .filter(|(_, key)| could_be_seen(key) && !self.keys.contains(&key.to_string()));
        let lint = |(place, key): &(&str, Key)| {
            let message = format!("tests `{key}`, which no logged call has had");
            Lint::new(
                LintCode::UnknownKey,
                rule,
                place,
                &message,
                nearest(&key.to_string(), &self.keys),
            )
        };
        unknown.map(lint).collect()
    }
}

fn nearest(name: &str, known: &BTreeSet<String>) -> String {
    let distance =
        |other: &&String| strsim::damerau_levenshtein(&name.to_lowercase(), &other.to_lowercase());
    let is_alike = |other: &&String| distance(other) * 2 <= name.len().max(other.len());
    match known.iter().filter(is_alike).min_by_key(distance) {
        Some(nearest) => format!("check the spelling; the nearest in the log is `{nearest}`"),
        None => {
            "nothing in the log is like it; remove it, unless an agent is yet to use it".to_owned()
        }
    }
}
