//! Reads a rule's `target`.

use effects::{TargetKey, Targets, select::TargetSelector};

use super::Reader;
use crate::{profile::vocabulary, yaml::Node};

impl Reader {
    pub(super) fn lands_on(&mut self, rule: &Node) -> Option<(Targets, TargetSelector)> {
        let entry = rule.entry("target")?;
        if let Some(other) = ["path", "host"].into_iter().find(|key| rule.get(key).is_some()) {
            let help = "it selects commands; write one rule for each";
            self.refuse_key(entry, format!("`target` cannot stand beside `{other}`"), help);
        }
        let node = &entry.value;
        if node.as_map().is_none_or(<[_]>::is_empty) {
            return self.expected(node, "target", "a mapping such as `{branch: main}`");
        }
        self.mapping(node, "target", vocabulary::TARGET)?;
        let globs = |key: TargetKey| {
            let read =
                |it: &mut Self, node: &Node, key: &str| it.one_or_more(node, key, Self::word);
            Some((key, self.field(node, key.as_str(), read)?))
        };
        let targets: Targets = TargetKey::ALL.into_iter().filter_map(globs).collect();
        match TargetSelector::new(&targets) {
            Ok(selector) => Some((targets, selector)),
            Err((key, error)) => self.selector(node.get(key.as_str())?, key.as_str(), Err(error)),
        }
    }
}
