//! Reads `match`, and the keys and regexes that other parts share with it.

use serde_json::Value;

use super::Reader;
use crate::{
    diagnostic::{nearest, shorten, suggest},
    profile::{
        Condition, Key, Operator, Pattern,
        vocabulary::{self, names},
    },
    yaml::{Entry, Node},
};

/// What a key may start with, besides an event's own keys.
const OTHER_ROOTS: [&str; 4] = ["agent", "labels", "state", "repeats"];
const ROOTS_WITH_KEYS: [&str; 6] = ["arguments", "content", "context", "links", "labels", "state"];
const AGENT_KEYS: [&str; 3] = ["name", "owner", "groups"];
const MACHINE_KEYS: [&str; 2] = ["repository", "branch"];
/// What a profile's distinct regexes may weigh together, which bounds their memory.
const MAX_PATTERN_WEIGHT: usize = 3_000_000;

/// What the keys of a condition lead into.
#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Event,
    Item,
}

impl Reader {
    pub(super) fn condition(&mut self, node: &Node, key: &str) -> Option<Condition> {
        self.condition_in(Scope::Event, node, key)
    }

    fn condition_in(&mut self, scope: Scope, node: &Node, owner: &str) -> Option<Condition> {
        if node.as_str() == Some("*") {
            return Some(Condition::Always);
        }
        let Some(entries) = node.as_map().filter(|entries| !entries.is_empty()) else {
            let kind = "\"*\" or a mapping such as `{key: arguments.amount, gt: 500}`";
            return self.expected(node, owner, kind);
        };
        let all_known = self.known_keys(entries, "a `match`", vocabulary::MATCH, operator_hint);
        let is_operator = |entry: &&Entry| !matches!(&*entry.key, "key" | "all" | "any" | "not");
        let key = match (node.get("key"), entries.iter().find(is_operator), scope) {
            (Some(key), None, _) => {
                let help = "add one, such as `eq`, `prefix` or `exists: true`".to_owned();
                self.refuse(key, "this `key` has no operator", Some(help));
                None
            }
            (Some(key), _, Scope::Event) => self.event_key(key, "key"),
            (Some(key), _, Scope::Item) => self.key(key, "key"),
            (None, Some(operator), Scope::Event) if all_known => {
                let message = format!("`{}` needs a `key` to test", operator.key);
                self.refuse_key(operator, message, "add one, such as `key: arguments.path`");
                None
            }
            (None, ..) => Some(Key::default()),
        };
        let tests = entries.iter().filter(|entry| entry.key != "key");
        let parts: Vec<_> = tests.map(|entry| self.part(scope, key.as_ref(), entry)).collect();
        let mut parts = parts.into_iter().collect::<Option<Vec<_>>>().filter(|_| key.is_some())?;
        if parts.len() == 1 { parts.pop() } else { Some(Condition::All(parts)) }
    }

    fn part(&mut self, scope: Scope, key: Option<&Key>, entry: &Entry) -> Option<Condition> {
        let (name, node) = (&*entry.key, &entry.value);
        let nested =
            |reader: &mut Self, node: &Node, name: &str| reader.condition_in(scope, node, name);
        match name {
            "all" => self.one_or_more(node, name, nested).map(Condition::All),
            "any" => self.one_or_more(node, name, nested).map(Condition::Any),
            "not" => nested(self, node, name).map(Box::new).map(Condition::Not),
            _ => {
                let is_label =
                    scope == Scope::Event && key.is_some_and(|key| key.label().is_some());
                // A label is written as spelt, so `eq: true` has to mean the word too.
                let words = |words: Vec<String>| words.into_iter().map(Into::into).collect();
                let is_groups = scope == Scope::Event
                    && key.is_some_and(|key| key.segments() == ["agent", "groups"]);
                let operator = match name {
                    _ if is_groups => self.on_groups(entry)?,
                    "eq" if is_label => Operator::Eq(self.word(node, name)?.into()),
                    "member" if is_label => Operator::Member(words(self.words(node, name)?)),
                    "gt" | "gte" | "lt" | "lte" if is_label => {
                        let message = format!("a label is a word, so `{name}` cannot compare it");
                        self.refuse_key(entry, message, "list its values under `member`");
                        return None;
                    }
                    _ if scope == Scope::Event && key.is_some_and(Key::is_repository) => {
                        let operator = self.operator(name, node)?;
                        self.accept(node, name, in_lower_case(operator))?
                    }
                    _ => self.operator(name, node)?,
                };
                Some(Condition::Test(key?.clone(), operator))
            }
        }
    }

    /// A test of one name holds if any group passes it. On the list itself it would never be true.
    fn on_groups(&mut self, entry: &Entry) -> Option<Operator> {
        let (name, node) = (&*entry.key, &entry.value);
        let of_one = match name {
            "eq" | "contains" => Operator::Eq(self.word(node, name)?.into()),
            "member" => {
                Operator::Member(self.words(node, name)?.into_iter().map(Into::into).collect())
            }
            "prefix" | "glob" | "regex" => self.operator(name, node)?,
            "exists" | "path_prefix" | "gt" | "gte" | "lt" | "lte" => {
                let message =
                    format!("`agent.groups` is a list of names, so `{name}` cannot test it");
                self.refuse_key(
                    entry,
                    message,
                    "name a group with `contains`, or several with `member`",
                );
                return None;
            }
            _ => return self.operator(name, node),
        };
        Some(Operator::Some(Box::new(Condition::Test(Key::default(), of_one))))
    }

    fn operator(&mut self, name: &str, node: &Node) -> Option<Operator> {
        match name {
            "exists" => self.flag(node, name).map(Operator::Exists),
            "eq" => Some(Operator::Eq(node.to_json())),
            "member" => match node.as_list() {
                Some(items) => Some(Operator::Member(items.iter().map(Node::to_json).collect())),
                None => self.expected(node, name, "a list"),
            },
            "prefix" => self.text(node, name).map(Operator::Prefix),
            "path_prefix" => {
                self.text(node, name).and_then(|_| self.word(node, name)).map(Operator::PathPrefix)
            }
            "contains" => self.text(node, name).map(Operator::Contains),
            "glob" => {
                let source = self.text(node, name)?;
                self.count_spellings(node, name, &source)?;
                let glob = Pattern::glob(source);
                self.accept(node, name, glob).map(Operator::Glob)
            }
            "regex" => self.regex(node, name).map(Operator::Regex),
            "gt" => self.number(node, name).map(Operator::Gt),
            "gte" => self.number(node, name).map(Operator::Gte),
            "lt" => self.number(node, name).map(Operator::Lt),
            "lte" => self.number(node, name).map(Operator::Lte),
            "some" => self.condition_in(Scope::Item, node, name).map(Box::new).map(Operator::Some),
            "every" => {
                self.condition_in(Scope::Item, node, name).map(Box::new).map(Operator::Every)
            }
            _ => None,
        }
    }

    pub(super) fn regex(&mut self, node: &Node, key: &str) -> Option<Pattern> {
        let source = self.text(node, key)?;
        if let Some(pattern) = self.patterns.get(&source) {
            return Some(pattern.clone());
        }
        let pattern = if self.pattern_weight > MAX_PATTERN_WEIGHT {
            Err("the profile's regexes are too large together".to_owned())
        } else {
            Pattern::weighed_regex(&source)
        };
        let (pattern, weight) = self.accept(node, key, pattern)?;
        self.pattern_weight += weight;
        self.patterns.insert(source, pattern.clone());
        Some(pattern)
    }

    /// A dotted key, or a list of names that may have dots in them.
    fn key(&mut self, node: &Node, owner: &str) -> Option<Key> {
        if node.as_list().is_some() {
            return self.one_or_more(node, owner, Self::word).map(|names| Key(names.into()));
        }
        let Some(dotted) = node.as_str() else {
            return self.expected(node, owner, "a dotted key or a list of names");
        };
        self.dotted_key(dotted).map_err(|fault| self.refuse(node, fault, None)).ok()
    }

    pub(super) fn dotted_key(&mut self, dotted: &str) -> Result<Key, String> {
        if let Some(key) = self.keys.get(dotted) {
            return Ok(key.clone());
        }
        if dotted.split('.').any(str::is_empty) {
            return Err(format!("the key `{}` has an empty part", shorten(dotted)));
        }
        if dotted.contains('[') {
            let key = shorten(dotted);
            return Err(format!(
                "the key `{key}` has an index; test a list with `some` or `every`"
            ));
        }
        let key = Key(dotted.split('.').map(str::to_owned).collect());
        self.keys.insert(dotted.to_owned(), key.clone());
        Ok(key)
    }

    /// A key that can lead somewhere: one that never could would switch its rule off in silence.
    pub(super) fn event_key(&mut self, node: &Node, owner: &str) -> Option<Key> {
        let key = self.key(node, owner)?;
        let roots = || names(vocabulary::EVENT).chain(OTHER_ROOTS);
        let root = key.root();
        let help = match key.segments() {
            _ if roots().all(|known| known != root) => match nearest(root, roots()) {
                Some(near) => Some(format!("did you mean `{near}`?")),
                None => Some(format!(
                    "did you mean `arguments.{0}` or `context.{0}`?",
                    shorten(&key.to_string())
                )),
            },
            [_, name] if root == "machine" && MACHINE_KEYS.contains(&name.as_str()) => {
                return Some(key);
            }
            [_, name] if root == "machine" && effects::TargetKey::from_word(name).is_some() => {
                Some(format!("use the rule's `target: {{{name}: ...}}`"))
            }
            _ if root == "machine" => {
                Some("use `machine.repository` or `machine.branch`".to_owned())
            }
            [_] => return Some(key),
            [_, name] if root == "agent" && AGENT_KEYS.contains(&name.as_str()) => {
                return Some(key);
            }
            [_, name, ..] if root == "agent" => suggest(name, AGENT_KEYS),
            [_, _, _, ..] if root == "labels" => {
                Some("give a name that has dots as a list".to_owned())
            }
            _ if ROOTS_WITH_KEYS.contains(&root) => return Some(key),
            _ => Some(format!("`{root}` has no keys of its own")),
        };
        self.refuse(node, format!("no event has the key `{}`", shorten(&key.to_string())), help);
        None
    }
}

/// A repository's name is compared in lower case.
fn in_lower_case(operator: Operator) -> Result<Operator, String> {
    let lower =
        |value: Value| value.as_str().map(|text| text.to_lowercase().into()).unwrap_or(value);
    Ok(match operator {
        Operator::Eq(value) => Operator::Eq(lower(value)),
        Operator::Member(values) => Operator::Member(values.into_iter().map(lower).collect()),
        Operator::Prefix(text) => Operator::Prefix(text.to_lowercase()),
        Operator::Contains(text) => Operator::Contains(text.to_lowercase()),
        Operator::Glob(glob) => Operator::Glob(Pattern::glob(glob.as_str().to_lowercase())?),
        other => other,
    })
}

fn operator_hint(name: &str) -> Option<String> {
    let meant = match name {
        "equals" | "equal" | "is" | "value" => "eq",
        "in" | "one_of" => "member",
        "starts_with" | "startswith" => "prefix",
        "matches" | "pattern" => "regex",
        "suffix" | "ends_with" | "like" => "glob",
        "ne" | "neq" => "not",
        "and" => "all",
        "or" => "any",
        _ => return None,
    };
    Some(format!("did you mean `{meant}`?"))
}
