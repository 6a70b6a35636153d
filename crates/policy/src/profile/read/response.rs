//! Reads what a rule does: its decision, rewrite or check.

use std::collections::BTreeMap;

use super::Reader;
use crate::{
    Decision, DiagnosticCode,
    detect::{Detector, MASK},
    diagnostic::{nearest, shorten, suggest},
    form::Form,
    profile::{
        Approvers, Ask, AskAt, Check, Escalate, EvaluatorCheck, Finder, Key, Redaction, Response,
        Rewrite, RewriteStep, vocabulary,
    },
    yaml::{Entry, Node},
};

const ASK_KEYS: [&str; 6] = ["approvers", "escalate", "ask_at", "ask_timeout", "grantable", "form"];
const LONGEST_REPLACEMENT: usize = 200;
const MOST_APPROVERS: f64 = 100.0;

/// A profile's `evaluators`, if it has the key.
pub(super) type Aliases<'a> = Option<&'a BTreeMap<String, String>>;

impl Reader {
    pub(super) fn response(&mut self, rule: &Node, aliases: Aliases) -> Option<Response> {
        let only = self.coded(DiagnosticCode::InvalidRuleAction, |reader| {
            reader.at_most_one(rule, "a rule", &["decision", "rewrite", "check"])
        });
        let does = match only.map(|entry| (&*entry.key, &entry.value)) {
            None => Response::Note,
            Some(("rewrite", node)) => Response::Rewrite(self.rewrite(node)?),
            Some(("check", node)) => Response::Check(self.check(node, aliases)?),
            Some((key, node)) => {
                match self.coded(DiagnosticCode::InvalidRuleAction, |r| r.decision(node, key))? {
                    Decision::Allow => Response::Allow,
                    Decision::Ask => return Some(Response::Ask(Box::new(self.ask(rule)))),
                    Decision::Deny => Response::Deny,
                }
            }
        };
        for entry in ASK_KEYS.into_iter().filter_map(|key| rule.entry(key)) {
            let message = format!("`{}` is only for a rule with `decision: ask`", entry.key);
            self.refuse_key(entry, message, "remove it, or make the rule ask");
        }
        Some(does)
    }

    /// The first of `keys` that `node` has; any other is a mistake.
    pub(super) fn at_most_one<'n, 'a>(
        &mut self,
        node: &'n Node<'a>,
        owner: &str,
        keys: &[&str],
    ) -> Option<&'n Entry<'a>> {
        let mut given = node.as_map()?.iter().filter(|entry| keys.contains(&&*entry.key));
        let first = given.next()?;
        for extra in given {
            let message = format!("{owner} cannot have both `{}` and `{}`", first.key, extra.key);
            self.refuse_key(extra, message, "split it in two");
        }
        Some(first)
    }

    fn ask(&mut self, rule: &Node) -> Ask {
        let ask = Ask {
            approvers: self.field(rule, "approvers", Self::approvers),
            escalate: self.field(rule, "escalate", Self::escalate),
            at: self.field(rule, "ask_at", Self::ask_at),
            timeout: self.field(rule, "ask_timeout", Self::timeout),
            grantable: self.field(rule, "grantable", Self::flag).unwrap_or(false),
            form: self.field(rule, "form", |reader, node, key| {
                let schema = node.to_json();
                reader.accept(node, key, Form::parse(&schema)).map(|_| schema)
            }),
        };
        if let Some(entry) =
            rule.entry("grantable").filter(|_| ask.grantable && ask.approvers.is_some())
        {
            self.refuse_key(
                entry,
                "no grant lifts a rule that has `approvers`",
                "remove one of the two",
            );
        }
        if let Some(entry) = rule.entry("ask_at").filter(|_| {
            ask.at.is_some_and(|at| !at.is_queue())
                && (ask.approvers.is_some() || ask.form.is_some())
        }) {
            let message = "a rule with `approvers` or a `form` is answered only in the queue";
            self.refuse_key(entry, message, "remove `ask_at`");
        }
        ask
    }

    pub(super) fn ask_at(&mut self, node: &Node, key: &str) -> Option<AskAt> {
        self.choice(node, key, &AskAt::WORDS)
    }

    fn approvers(&mut self, node: &Node, key: &str) -> Option<Approvers> {
        self.mapping(node, key, vocabulary::APPROVERS)?;
        let count = self.field(node, "count", |reader, node, key| {
            let fits = |count: f64| count.fract() == 0.0 && (1.0..=MOST_APPROVERS).contains(&count);
            reader.bounded(node, key, &format!("a whole number from 1 to {MOST_APPROVERS}"), fits)
        });
        let group = self.required(node, "`approvers`", "group")?;
        Some(Approvers { group: self.word(group, "group")?, count: count.unwrap_or(1.0) as u32 })
    }

    fn escalate(&mut self, node: &Node, key: &str) -> Option<Escalate> {
        self.mapping(node, key, vocabulary::ESCALATE)?;
        let after =
            self.required(node, "`escalate`", "after").and_then(|it| self.timeout(it, "after"));
        let to = self.required(node, "`escalate`", "to")?;
        Some(Escalate { to: self.word(to, "to")?, after_ms: after?.as_millis() as u64 })
    }

    fn rewrite(&mut self, node: &Node) -> Option<Rewrite> {
        self.mapping(node, "rewrite", vocabulary::REWRITE)?;
        if node.get("program").is_some() {
            return self.program(node, "a `rewrite`", vocabulary::REWRITE).map(Rewrite::Program);
        }
        let Some(entries) = node.as_map().filter(|entries| !entries.is_empty()) else {
            return self.expected(node, "rewrite", "a `set`, `remove`, `redact` or `program`");
        };
        let mut steps = Vec::new();
        for Entry { key, value, .. } in entries {
            let more = match &**key {
                "set" => self.assignments(value),
                "remove" => self.one_or_more(value, key, Self::removal),
                "redact" => self.one_or_more(value, key, Self::redaction),
                _ => None,
            };
            steps.extend(more.unwrap_or_default());
        }
        Some(Rewrite::Steps(steps))
    }

    /// The name under `program`, which goes with none of the other `words`.
    fn program(&mut self, node: &Node, owner: &str, words: &[vocabulary::Word]) -> Option<String> {
        for other in vocabulary::names(words).filter(|name| *name != "program") {
            self.at_most_one(node, owner, &["program", other]);
        }
        self.field(node, "program", Self::word)
    }

    fn assignments(&mut self, node: &Node) -> Option<Vec<RewriteStep>> {
        let Some(entries) = node.as_map().filter(|entries| !entries.is_empty()) else {
            return self.expected(node, "set", "a mapping such as `{arguments.timeout: 30}`");
        };
        let setting = |entry: &Entry| {
            let key = self.dotted_key(&entry.key).and_then(in_payload);
            let key = key.map_err(|fault| self.refuse_at(entry.key_span, &entry.key, fault, None));
            Some(RewriteStep::Set(key.ok()?, entry.value.to_json()))
        };
        Some(entries.iter().filter_map(setting).collect())
    }

    fn removal(&mut self, node: &Node, owner: &str) -> Option<RewriteStep> {
        let key = self.payload_key(node, owner)?;
        if key.segments().len() == 1 {
            let help = format!("name a key in it, or empty it with `set: {{{key}: {{}}}}`");
            self.refuse(node, format!("`{key}` as a whole cannot be removed"), Some(help));
        }
        Some(RewriteStep::Remove(key))
    }

    fn payload_key(&mut self, node: &Node, owner: &str) -> Option<Key> {
        let key = self.event_key(node, owner)?;
        in_payload(key).map_err(|fault| self.refuse(node, fault, None)).ok()
    }

    fn redaction(&mut self, node: &Node, owner: &str) -> Option<RewriteStep> {
        let (find, with, key) = if let Some(text) = node.as_str() {
            // A misspelt detector would be a regex that finds nothing.
            let is_name =
                Detector::from_name(text).is_some() || nearest(text, detectors()).is_some();
            let find = if is_name { self.detector(node, owner) } else { self.finder(node, owner) };
            (find, None, None)
        } else {
            self.mapping(node, owner, vocabulary::REDACT)?;
            let find = match self.at_most_one(node, "a `redact`", &["detector", "regex"]) {
                Some(entry) if entry.key == "regex" => self.finder(&entry.value, &entry.key),
                Some(entry) => self.detector(&entry.value, &entry.key),
                None => self.expected(node, owner, "a mapping with a `detector` or a `regex`"),
            };
            (
                find,
                self.field(node, "with", Self::replacement),
                self.field(node, "key", Self::payload_key),
            )
        };
        let with = with.unwrap_or_else(|| MASK.to_owned());
        Some(RewriteStep::Redact(Redaction { find: find?, with, key }))
    }

    fn replacement(&mut self, node: &Node, key: &str) -> Option<String> {
        let text = Some(self.text(node, key)?).filter(|text| text.len() <= LONGEST_REPLACEMENT);
        self.accept(node, key, text.ok_or(format!("it is over {LONGEST_REPLACEMENT} bytes long")))
    }

    fn detector(&mut self, node: &Node, key: &str) -> Option<Finder> {
        let name = self.word(node, key)?;
        let detector = Detector::from_name(&name);
        if detector.is_none() {
            let message = format!("there is no detector `{}`", shorten(&name));
            self.refuse(node, message, suggest(&name, detectors()));
        }
        detector.map(Finder::Detector)
    }

    fn finder(&mut self, node: &Node, key: &str) -> Option<Finder> {
        self.regex(node, key).map(Finder::Regex)
    }

    fn check(&mut self, node: &Node, aliases: Aliases) -> Option<Check> {
        self.mapping(node, "check", vocabulary::CHECK)?;
        if node.get("program").is_some() {
            return self.program(node, "a `check`", vocabulary::CHECK).map(Check::Program);
        }
        let min_probability = self.field(node, "min_probability", |reader, node, key| {
            reader.bounded(node, key, "a number above 0 and at most 1", |p| p > 0.0 && p <= 1.0)
        });
        let fallback = self.field(node, "fallback", |reader, node, key| {
            reader.choice(node, key, &[("ask", Decision::Ask), ("deny", Decision::Deny)])
        });
        let named = self.required(node, "a `check` without a `program`", "evaluator")?;
        let names = self.evaluator(named, aliases);
        let decisions = self.required(node, "a `check` with an `evaluator`", "decisions")?;
        let decisions = self.decisions(decisions)?;
        let (alias, evaluator) = names?;
        let fallback = fallback.unwrap_or(Decision::Ask);
        let check = EvaluatorCheck { alias, evaluator, decisions, min_probability, fallback };
        Some(Check::Evaluator(Box::new(check)))
    }

    /// The name as given, and the server's.
    fn evaluator(&mut self, node: &Node, aliases: Aliases) -> Option<(String, String)> {
        let alias = self.word(node, "evaluator")?;
        let Some(aliases) = aliases else { return Some((alias.clone(), alias)) };
        let evaluator = aliases.get(&alias).cloned();
        if evaluator.is_none() {
            let help = suggest(&alias, aliases.keys().map(String::as_str));
            let help = help.or_else(|| Some("add it there, or remove `evaluators`".to_owned()));
            let message = format!(
                "the evaluator `{}` is not among this profile's `evaluators`",
                shorten(&alias)
            );
            self.refuse(node, message, help);
        }
        Some((alias, evaluator?))
    }

    fn decisions(&mut self, node: &Node) -> Option<BTreeMap<String, Decision>> {
        let Some(entries) = node.as_map().filter(|entries| !entries.is_empty()) else {
            return self.expected(
                node,
                "decisions",
                "a mapping such as `{true: deny, false: allow}`",
            );
        };
        let decision = |e: &Entry| Some((e.key.to_string(), self.decision(&e.value, &e.key)?));
        Some(entries.iter().filter_map(decision).collect())
    }
}

fn detectors() -> [&'static str; Detector::ALL.len()] {
    Detector::ALL.map(Detector::name)
}

fn in_payload(key: Key) -> Result<Key, String> {
    /// As deep as an event may be.
    const MAX_DEPTH: usize = 64;
    let name = shorten(&key.to_string());
    match key.root() {
        _ if key.segments().len() >= MAX_DEPTH => Err(format!("the key `{name}` is too deep")),
        "arguments" | "content" => Ok(key),
        _ => Err(format!(
            "a rewrite changes only `arguments` or `content`; did you mean `arguments.{name}`?"
        )),
    }
}
