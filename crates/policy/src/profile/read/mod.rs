//! Turns the tree of a profile's text into a [`Profile`], noting every mistake on the way.

mod condition;
mod during;
mod reader;
mod response;
mod rule;
mod settings;
mod target;
mod test;

use foldhash::HashMap;
use reader::Reader;

use super::{
    Include, Label, MAX_RULES, MemberGrants, Monotonic, Profile, Rule, parse_duration, vocabulary,
};
use crate::{
    Decision, Diagnostic, DiagnosticCode, Span,
    yaml::{self, Node},
};

const MOST_LABEL_VALUES: usize = 256;

pub(super) fn profile(text: &str) -> Result<Profile, Vec<Diagnostic>> {
    let (root, errors) = yaml::parse_leniently(text);
    let mut reader = Reader::new(errors);
    let profile = root.and_then(|root| reader.profile(&root));
    let mut errors = reader.errors;
    errors.sort_by_key(|error| error.span.start);
    // An anchored value is read again for each alias of it.
    errors.dedup();
    profile.filter(|_| errors.is_empty()).ok_or(errors)
}

impl Reader {
    fn profile(&mut self, root: &Node) -> Option<Profile> {
        let Some(entries) = root.as_map() else {
            let message = if root.is_null() {
                "the profile is empty"
            } else {
                "a profile must be a mapping of keys"
            };
            self.refuse(root, message, Some("start with `default: ask`".to_owned()));
            return None;
        };
        self.coded(DiagnosticCode::UnsupportedProfileKey, |reader| {
            reader.known_keys(entries, "a profile", vocabulary::PROFILE, misplaced_key)
        });
        self.field(root, "version", |reader, node, key| {
            reader.bounded(node, key, "1", |n| n == 1.0)
        });
        let default = self.coded(DiagnosticCode::InvalidDefault, |reader| reader.default(root));

        let mut profile = Profile::empty(default.unwrap_or(Decision::Deny));
        profile.include = self.listed(root, "include", |reader, node, key| {
            Some(Include { id: reader.word(node, key)?, span: node.span })
        });
        profile.metadata = root.get("metadata").map(Node::to_json).unwrap_or_default();
        if let Some(metadata) = root.get("metadata").filter(|node| !node.is_null()) {
            self.entries(metadata, "metadata");
        }
        profile.ask_at = self.field(root, "ask_at", Self::ask_at).unwrap_or_default();
        profile.member_grants = self.field(root, "member_grants", |reader, node, key| {
            reader.choice(node, key, &MemberGrants::WORDS)
        });
        profile.ask_timeout = self.field(root, "ask_timeout", Self::timeout);
        profile.interactive = self.field(root, "interactive", Self::flag).unwrap_or(true);
        profile.settings = self.settings(root);
        profile.offline = self.field(root, "offline", |reader, node, key| {
            let zero = node.as_word().and_then(parse_duration).filter(|span| span.is_zero());
            zero.or_else(|| reader.timeout(node, key))
        });
        profile.outages_to_host = self.field(root, "on_unreachable", |reader, node, key| {
            reader.choice(node, key, &[("deny", false), ("host", true)])
        });
        profile.examples = self.examples(root);
        profile.labels = self.table(root, "labels", Self::label);
        profile.evaluators =
            root.get("evaluators").map(|_| self.table(root, "evaluators", Self::word));
        profile.rules = self.rules(root, &profile);
        let tests = self.sequence(root, "tests").iter().zip(1..);
        profile.tests = tests.filter_map(|(node, number)| self.test(node, number)).collect();
        Some(profile)
    }

    fn default(&mut self, root: &Node) -> Option<Decision> {
        if root.get("default").is_none() && !reader::has_misspelt(root, "default") {
            let help = Some("add `default: ask`, `allow` or `deny`".to_owned());
            let span = Span { end: root.span.start, ..root.span };
            self.refuse_at(span, "default", "a profile needs a `default`", help);
        }
        self.field(root, "default", Self::decision)
    }

    /// Reads the one value or the list under `key`, which may be missing or null.
    fn listed<T>(
        &mut self,
        node: &Node,
        key: &str,
        read: impl FnMut(&mut Self, &Node, &str) -> Option<T>,
    ) -> Vec<T> {
        let given = node.get(key).filter(|given| !given.is_null());
        given.and_then(|given| self.each(given, key, read)).unwrap_or_default()
    }

    /// The items of the list under `key`, which may be missing or null.
    fn sequence<'n, 'a>(&mut self, node: &'n Node<'a>, key: &str) -> &'n [Node<'a>] {
        let Some(given) = node.get(key).filter(|given| !given.is_null()) else { return &[] };
        let kind = "a list, with `- ` before each item";
        given.as_list().or_else(|| self.expected(given, key, kind)).unwrap_or_default()
    }

    fn rules(&mut self, root: &Node, profile: &Profile) -> Vec<Rule> {
        let nodes = self.sequence(root, "rules");
        if let Some(extra) = nodes.get(MAX_RULES) {
            let message = format!("the profile has more than {MAX_RULES} rules, the limit");
            self.refuse_at(extra.span, &nodes.len().to_string(), message, None);
            return Vec::new();
        }
        let mut rules = Vec::with_capacity(nodes.len());
        rules.extend(
            nodes.iter().zip(1..).filter_map(|(node, number)| self.rule(node, number, profile)),
        );
        let mut lines = HashMap::with_capacity_and_hasher(rules.len(), Default::default());
        for rule in &rules {
            if let Some(line) = lines.insert(rule.name.as_str(), rule.span.line) {
                let message = format!("two rules are named `{}`", rule.name);
                let help = format!("the other is on line {line}; rename one");
                self.refuse_at(rule.span_of("name"), &rule.name, message, Some(help));
            }
        }
        rules
    }

    fn label(&mut self, node: &Node, name: &str) -> Option<Label> {
        self.mapping(node, name, vocabulary::LABEL)?;
        let directions =
            [("increasing", Monotonic::Increasing), ("decreasing", Monotonic::Decreasing)];
        let values = self
            .field(node, "values", |reader, node, key| reader.one_or_more(node, key, Self::word));
        let mut label =
            Label { values: values.unwrap_or_default(), span: node.span, ..Label::default() };
        label.monotonic = self
            .field(node, "monotonic", |reader, node, key| reader.choice(node, key, &directions));
        label.initial = self
            .field(node, "initial", |reader, node, _| reader.label_value(node, name, Some(&label)));
        if label.monotonic.is_some() {
            self.required(node, "a `monotonic` label", "values");
        }
        if label.values.len() > MOST_LABEL_VALUES {
            let message =
                format!("the label `{name}` has more than {MOST_LABEL_VALUES} values, the limit");
            self.refuse_at(node.span, name, message, None);
            return None;
        }
        let mut seen = foldhash::HashSet::default();
        if let Some(twice) = label.values.iter().find(|value| !seen.insert(*value)) {
            self.refuse_at(
                node.span,
                twice,
                format!("the label `{name}` lists `{twice}` twice"),
                None,
            );
        }
        Some(label)
    }

    fn label_value(&mut self, node: &Node, name: &str, label: Option<&Label>) -> Option<String> {
        let value = self.word(node, name)?;
        if let Some(error) = label.and_then(|label| label.refusal(name, &value, node.span)) {
            self.note(error);
        }
        Some(value)
    }
}

fn misplaced_key(key: &str) -> Option<String> {
    let is_rule_key = vocabulary::names(vocabulary::RULE).any(|name| name == key);
    match key {
        "name" | "description" | "id" => Some("put it under `metadata`".to_owned()),
        _ => is_rule_key.then(|| "it belongs in a rule, under `rules`".to_owned()),
    }
}
