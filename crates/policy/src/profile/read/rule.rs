//! Reads one rule: its selectors, notes and writes.

use std::sync::Arc;

use effects::{
    AccessFilter, Class, ClassSet,
    select::{
        CommandSelector, DoesSelector, EffectSelector, HostSelector, PathSelector, SelectorError,
        ToolSelector,
    },
};

use super::Reader;
use crate::{
    DiagnosticCode, StateUpdate, number,
    profile::{Command, Over, Per, Profile, Response, Rule, Target, vocabulary},
    yaml::{Kind, Node},
};

const LONGEST_NAME: usize = 200;

impl Reader {
    pub(super) fn rule(&mut self, node: &Node, number: usize, profile: &Profile) -> Option<Rule> {
        let Some(entries) = node.as_map() else {
            let help = Some("write it like `- {command: git status, decision: allow}`".to_owned());
            self.refuse(node, "a rule must be a mapping of keys", help);
            return None;
        };
        let mistakes = self.errors.len();
        self.coded(DiagnosticCode::UnsupportedRuleKey, |reader| {
            reader.known_keys(entries, "a rule", vocabulary::RULE, key_hint)
        });
        let tool = self.field(node, "tool", |reader, node, key| {
            let globs = reader.one_or_more(node, key, Self::word)?;
            Some((Box::new(reader.selector(node, key, ToolSelector::new(&globs))?), globs))
        });
        let (tool_selector, tool) = tool.unzip();
        let (mut target, mut effect_selector) = self.target(node).unzip();
        let (lands_on, landing) = self.lands_on(node).unzip();
        if let Some(landing) = landing {
            target.get_or_insert(Target::Command(Vec::new()));
            effect_selector = Some(EffectSelector::Target(landing, effect_selector.map(Box::new)));
        }
        let known = |key: &str| vocabulary::names(vocabulary::RULE).find(|name| *name == key);
        let rule = Rule {
            name: self.field(node, "name", Self::name).unwrap_or_else(|| format!("rule-{number}")),
            action: self.coded(DiagnosticCode::InvalidRuleAction, |reader| {
                let actions = reader
                    .field(node, "action", |r, node, key| r.one_or_more(node, key, Self::action));
                actions.unwrap_or_default()
            }),
            tool: tool.unwrap_or_default(),
            target,
            lands_on: lands_on.unwrap_or_default(),
            condition: self
                .coded(DiagnosticCode::InvalidMatch, |r| r.field(node, "match", Self::condition)),
            during: self.field(node, "during", Self::during).map(Arc::new),
            over: self.field(node, "over", Self::over),
            response: self.response(node, profile.evaluators.as_ref()).unwrap_or(Response::Note),
            reason: self
                .coded(DiagnosticCode::InvalidReason, |r| r.field(node, "reason", Self::sentence)),
            feedback: self.listed(node, "feedback", Self::sentence),
            set_labels: self.table(node, "set_labels", |reader, node, name| {
                reader.label_value(node, name, profile.labels.get(name))
            }),
            update_state: self.field(node, "update_state", Self::updates).unwrap_or_default(),
            shadow: self.field(node, "shadow", Self::flag).unwrap_or(false),
            span: node.span,
            value_spans: entries
                .iter()
                .filter_map(|e| Some((known(&e.key)?, e.value.span)))
                .collect(),
            tool_selector,
            effect_selector: effect_selector.map(Arc::new),
        };
        if self.errors.len() == mistakes
            && rule.response == Response::Note
            && !rule.has_side_effects()
        {
            let help =
                "add a `decision`, `rewrite`, `check`, `feedback`, `set_labels` or `update_state`";
            self.coded(DiagnosticCode::InvalidRuleAction, |reader| {
                let message = format!("the rule `{}` does nothing", rule.name);
                reader.refuse_at(node.span, &rule.name, message, Some(help.to_owned()));
            });
        }
        Some(rule)
    }

    fn name(&mut self, node: &Node, key: &str) -> Option<String> {
        let name = self.word(node, key)?;
        if name.len() > LONGEST_NAME || name.contains(char::is_control) {
            return self.expected(node, key, &format!("one line of at most {LONGEST_NAME} bytes"));
        }
        Some(name)
    }

    fn sentence(&mut self, node: &Node, key: &str) -> Option<String> {
        let text = self.text(node, key)?;
        // A block scalar ends in a line break that nobody means.
        Some(text.trim_end_matches('\n').to_owned())
    }

    fn action(&mut self, node: &Node, key: &str) -> Option<String> {
        let name = node.as_str().map(|action| action.strip_prefix('!').unwrap_or(action));
        let is_name = |name: &str| !name.trim().is_empty() && !name.contains(['*', '?', '|', ',']);
        if node.as_str() == Some("*") || name.is_some_and(is_name) {
            return self.word(node, key);
        }
        self.expected(node, key, "a name, \"*\" or a list of names")
    }

    /// Blames the alternative that the error is about.
    pub(super) fn selector<T>(
        &mut self,
        node: &Node,
        key: &str,
        made: Result<T, SelectorError>,
    ) -> Option<T> {
        let culprit = made.as_ref().err().and_then(|error| node.as_list()?.get(error.index));
        self.accept(culprit.unwrap_or(node), key, made)
    }

    fn target(&mut self, rule: &Node) -> Option<(Target, EffectSelector)> {
        let access = self.field(rule, "access", Self::access).unwrap_or(AccessFilter::ANY);
        let classes = self.field(rule, "does", Self::classes);
        if let Some(entry) = rule.entry("access").filter(|_| rule.get("path").is_none()) {
            self.refuse_key(entry, "`access` needs a `path`", "for any path, add `path: \"**\"`");
        }
        let Some(entry) = self.at_most_one(rule, "a rule", &["command", "path", "host"]) else {
            let (classes, commands) = (classes?, Vec::new());
            let selector = EffectSelector::Does(DoesSelector { classes, command: None });
            return Some((Target::Does { classes, commands }, selector));
        };
        let (key, node) = (&*entry.key, &entry.value);
        if key == "command" {
            let commands = self.one_or_more(node, key, Self::command)?;
            let selector = self.selector(node, key, CommandSelector::new(commands.clone()))?;
            return Some(match classes {
                None => (Target::Command(commands), EffectSelector::Command(selector)),
                Some(classes) => {
                    let selector = DoesSelector { classes, command: Some(selector) };
                    (Target::Does { classes, commands }, EffectSelector::Does(selector))
                }
            });
        }
        if let Some(does) = rule.entry("does") {
            let help = "it selects commands and tools; write one rule for each";
            self.refuse_key(does, format!("`does` cannot stand beside `{key}`"), help);
        }
        let globs = self.one_or_more(node, key, Self::word)?;
        if key == "path" {
            let selector = self.selector(node, key, PathSelector::new(&globs, access))?;
            return Some((Target::Path { globs, access }, EffectSelector::Path(selector)));
        }
        let selector = self.selector(node, key, HostSelector::new(&globs))?;
        Some((Target::Host(globs), EffectSelector::Host(selector)))
    }

    pub(super) fn classes(&mut self, node: &Node, key: &str) -> Option<ClassSet> {
        let options = Class::ALL.map(|class| (class.as_str(), class));
        let classes = self.one_or_more(node, key, |r, node, key| r.choice(node, key, &options))?;
        Some(classes.into_iter().collect())
    }

    fn access(&mut self, node: &Node, key: &str) -> Option<AccessFilter> {
        let words = self.one_or_more(node, key, |reader, node, key| match node.as_word() {
            Some(word) if word == "both" || word.starts_with('!') => Some(word.to_owned()),
            _ => {
                reader.choice(node, key, &AccessFilter::WORDS.map(|it| (it, it))).map(str::to_owned)
            }
        })?;
        self.accept(node, key, AccessFilter::from_words(&words))
    }

    fn command(&mut self, node: &Node, key: &str) -> Option<Command> {
        if node.as_map().is_none() {
            return Some(Command { run: self.word(node, key)?, ..Command::default() });
        }
        self.mapping(node, key, vocabulary::COMMAND)?;
        let flags = self.field(node, "flags", Self::words).unwrap_or_default();
        let args = self.field(node, "args", Self::words).unwrap_or_default();
        let exact = self.field(node, "exact", Self::flag).unwrap_or(false);
        let run = self.required(node, "a `command`", "run")?;
        Some(Command { run: self.word(run, "run")?, flags, args, exact })
    }

    fn over(&mut self, node: &Node, key: &str) -> Option<Over> {
        self.mapping(node, key, vocabulary::OVER)?;
        let sum = self.field(node, "sum", Self::event_key);
        let per = self.field(node, "per", |reader, node, key| {
            reader.choice(node, key, &[("session", Per::Session), ("day", Per::Day)])
        });
        let max = self.required(node, "`over`", "max")?;
        let max = match &max.kind {
            Kind::Number(max, _) if !number::is_negative(max) => max.clone(),
            _ => return self.expected(max, "max", "a number that is 0 or more"),
        };
        Some(Over { sum, max, per: per.unwrap_or(Per::Session) })
    }

    fn updates(&mut self, node: &Node, key: &str) -> Option<Vec<StateUpdate>> {
        self.mapping(node, key, vocabulary::UPDATE_STATE)?;
        let updates = StateUpdate::OPERATIONS.into_iter().filter_map(|operation| {
            self.field(node, operation, |reader, node, key| {
                StateUpdate::read(key, node.to_json())
                    .map_or_else(|kind| reader.expected(node, key, kind), Some)
            })
        });
        Some(updates.flatten().collect())
    }
}

fn key_hint(key: &str) -> Option<String> {
    let is_in = |words| vocabulary::names(words).any(|name| name == key);
    let meant = match key {
        "allow" | "ask" | "deny" => format!("decision: {key}"),
        "effect" | "verdict" => "decision".to_owned(),
        "when" | "if" | "condition" => "match".to_owned(),
        "message" | "description" => "reason".to_owned(),
        "url" | "domain" => "host".to_owned(),
        "timeout" => "ask_timeout".to_owned(),
        "limit" => "over".to_owned(),
        "schedule" | "window" | "time" | "hours" => "during".to_owned(),
        "labels" => "set_labels".to_owned(),
        _ if is_in(vocabulary::TARGET) => format!("target: {{{key}: ...}}"),
        _ if is_in(vocabulary::COMMAND) => format!("command: {{{key}: ...}}"),
        _ if is_in(vocabulary::DURING) => format!("during: {{{key}: ...}}"),
        _ if is_in(vocabulary::MATCH) => format!("match: {{{key}: ...}}"),
        _ if is_in(vocabulary::CHECK) && key != "decisions" => format!("check: {{{key}: ...}}"),
        _ if is_in(vocabulary::REWRITE) => format!("rewrite: {{{key}: ...}}"),
        _ => return None,
    };
    Some(format!("did you mean `{meant}`?"))
}
