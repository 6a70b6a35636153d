//! A rule in words, such as "Deny git push with --force".

use std::fmt;

use policy::{Access, Class, TargetKey};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Longer lists end in a count.
const MOST_LISTED: usize = 6;

/// A rule in words. It is made from the rule's keys, so an unfinished rule has one too.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sentence(Vec<(String, bool)>);

impl Sentence {
    /// The sentence for `rule`, a map as in a profile's `rules`.
    pub fn of(rule: &Value) -> Self {
        let mut sentence = Self::default();
        let verb = match rule["decision"].as_str() {
            Some("allow") => "Allow ",
            Some("ask") => "Ask before ",
            Some("deny") => "Deny ",
            _ if !rule["check"].is_null() => "Check ",
            _ => "On ",
        };
        sentence.say(verb).subject(rule).limit(&rule["over"]);
        if rule["match"].is_object() {
            sentence.say(" when ").condition(&rule["match"], false);
        }
        sentence.during(&rule["during"]).consults(rule).rewrite(&rule["rewrite"]).writes(rule);
        if rule["shadow"] == true {
            sentence.say(" (only logged)");
        }
        sentence
    }

    /// Its runs of text, and for each whether it quotes the rule and is best shown as code.
    pub fn parts(&self) -> impl Iterator<Item = (&str, bool)> {
        self.0.iter().map(|(text, is_quote)| (text.as_str(), *is_quote))
    }

    fn say(&mut self, words: &str) -> &mut Self {
        match self.0.last_mut() {
            _ if words.is_empty() => {}
            Some((text, false)) => text.push_str(words),
            _ => self.0.push((words.to_owned(), false)),
        }
        self
    }

    fn quote(&mut self, value: &Value) -> &mut Self {
        self.quote_text(
            &value.as_str().map_or_else(|| crate::document::inline(value), str::to_owned),
        )
    }

    fn quote_text(&mut self, text: &str) -> &mut Self {
        self.0.push((text.to_owned(), true));
        self
    }

    /// "a, b or c".
    fn list(
        &mut self,
        items: &[&Value],
        last: &str,
        each: &dyn Fn(&mut Self, &Value),
    ) -> &mut Self {
        let shown = if items.len() > MOST_LISTED { MOST_LISTED - 1 } else { items.len() };
        for (index, item) in items[..shown].iter().enumerate() {
            if index > 0 {
                self.say(if index + 1 == items.len() { last } else { ", " });
            }
            each(self, item);
        }
        if shown < items.len() {
            self.say(&format!("{last}{} more", items.len() - shown));
        }
        self
    }

    fn quotes(&mut self, values: &Value, last: &str) -> &mut Self {
        self.list(&items(values), last, &|sentence, item| {
            sentence.quote(item);
        })
    }

    /// Alternatives, then the exclusions among them. `all` stands in when there are only those.
    fn alternatives(&mut self, values: &Value, all: &str) -> &mut Self {
        let is_exclusion = |item: &&Value| {
            item.get("run").unwrap_or(item).as_str().is_some_and(|text| text.starts_with('!'))
        };
        let (excluded, included): (Vec<_>, Vec<_>) =
            items(values).into_iter().partition(is_exclusion);
        if included.iter().all(|item| **item == "*") {
            self.say(all);
        } else {
            self.list(&included, " or ", &Self::alternative);
        }
        if !excluded.is_empty() {
            self.say(", except ").list(&excluded, " and ", &Self::alternative);
        }
        self
    }

    fn alternative(&mut self, item: &Value) {
        if item["exact"] == true {
            self.say("exactly ");
        }
        match item.get("run").unwrap_or(item) {
            Value::String(text) => self.quote_text(text.strip_prefix('!').unwrap_or(text)),
            other => self.quote(other),
        };
        let details = [items(&item["flags"]), items(&item["args"])].concat();
        if !details.is_empty() {
            self.say(" with ").list(&details, " and ", &|sentence, detail| {
                match detail.as_str().filter(|text| text.starts_with('-')) {
                    Some(flag) => sentence
                        .quote_text(flag.split('|').max_by_key(|name| name.len()).unwrap_or(flag)),
                    None => sentence.quote(detail),
                };
            });
        }
    }

    fn subject(&mut self, rule: &Value) -> &mut Self {
        let given = |key: &str| rule.get(key).filter(|value| !value.is_null());
        let action = given("action").filter(|action| **action != policy::TOOL_CALL);
        let mut has_target = true;
        if let Some(commands) = given("command") {
            self.alternatives(commands, "any command");
            if given("does").is_some() {
                self.say(" if it ").classes(rule);
            }
        } else if given("does").is_some() {
            self.say("whatever ").classes(rule);
        } else if let Some(paths) = given("path") {
            self.accesses(&rule["access"]);
            self.alternatives(paths, "any path").side(&rule["access"]);
        } else if let Some(hosts) = given("host") {
            self.say("contacting ").alternatives(hosts, "any host");
        } else if given("target").is_some() {
            self.say("any command");
        } else {
            has_target = false;
        }
        self.lands_on(&rule["target"]);
        if let Some(tools) = given("tool") {
            self.say(if has_target { " through " } else { "using " })
                .alternatives(tools, "any tool");
        }
        match (action, has_target || given("tool").is_some()) {
            (Some(action), true) => self.say(", at ").alternatives(action, "any action"),
            (Some(action), false) => self.alternatives(action, "any action"),
            (None, false) => self.say("any tool call"),
            (None, true) => self,
        }
    }

    /// Such as " in the context prod and in any namespace, except test".
    fn lands_on(&mut self, target: &Value) {
        let given =
            TargetKey::ALL.into_iter().filter_map(|key| Some((key, target.get(key.as_str())?)));
        for (index, (key, globs)) in given.enumerate() {
            let is_named =
                |glob: &Value| glob.as_str().is_none_or(|it| !it.starts_with('!') && it != "*");
            self.say(if index > 0 { " and" } else { "" });
            self.say(if key == TargetKey::Branch { " on " } else { " in " });
            if items(globs).into_iter().any(is_named) {
                self.say(&format!("the {key} "));
            }
            self.alternatives(globs, &format!("any {key}"));
        }
    }

    /// An allow is for what does nothing else.
    fn classes(&mut self, rule: &Value) -> &mut Self {
        let classes = items(&rule["does"]);
        let is_unknown = |item: &&Value| **item == Class::Unknown.as_str();
        let is_limited = rule["decision"] == "allow" && !classes.iter().any(is_unknown);
        self.say(if is_limited { "only " } else { "" });
        // A count in the place of a class would hide what matters most.
        for (index, item) in classes.iter().enumerate() {
            if index > 0 {
                self.say(if index + 1 == classes.len() { " or " } else { ", " });
            }
            match item.as_str().and_then(Class::from_word) {
                Some(Class::Unknown) => self.say("is unknown"),
                Some(class) => self.say(class.as_str()),
                None => self.quote(item),
            };
        }
        self
    }

    /// Such as "reading or writing (but not listing) ".
    fn accesses(&mut self, access: &Value) {
        let named = |mark: &str| {
            let words = items(access).into_iter().filter_map(|it| it.as_str()?.strip_prefix(mark));
            let verbs = words.filter_map(Access::from_word).map(|access| match access {
                Access::Read => "reading",
                Access::Write => "writing",
                Access::List => "listing",
                Access::Use => "using",
                Access::Delete => "deleting",
            });
            verbs.collect::<Vec<_>>().join(" or ")
        };
        let (included, excluded) = (named(""), named("!"));
        let is_any = included.is_empty() || items(access).iter().any(|it| **it == "both");
        self.say(if is_any { "reading or writing" } else { &included }).say(" ");
        if !excluded.is_empty() {
            self.say(&format!("(but not {excluded}) "));
        }
    }

    fn side(&mut self, access: &Value) {
        for item in items(access) {
            self.say(match item.as_str() {
                Some("remote") => ", on another machine",
                Some("!remote") => ", on this machine",
                _ => "",
            });
        }
    }

    fn limit(&mut self, over: &Value) {
        let Some(max) = over.get("max") else { return };
        match over.get("sum") {
            Some(key) => self.say(" once ").key(key).say(&format!(" adds up to more than {max}")),
            None if *max == 1 => self.say(" more than once"),
            None => self.say(&format!(" more than {max} times")),
        };
        self.say(if over["per"] == "day" { " in a day" } else { " in a session" });
    }

    /// Such as ", on sat or sun from 22:00 to 06:00 (Europe/Berlin)".
    fn during(&mut self, during: &Value) -> &mut Self {
        let windows: Vec<_> = items(during).into_iter().filter(|it| it.is_object()).collect();
        for (index, window) in windows.into_iter().enumerate() {
            self.say(if index == 0 { "," } else { ", or" }).window(window);
        }
        self
    }

    fn window(&mut self, window: &Value) {
        for key in ["days", "dates"].into_iter().filter(|key| !window[key].is_null()) {
            self.say(" on ").list(&items(&window[key]), " or ", &|sentence, item| {
                match item.is_object() {
                    true => sentence.quote(&item["from"]).say(" to ").quote(&item["to"]),
                    false => sentence.quote(item),
                };
            });
        }
        if let Some(from) = window.get("from") {
            self.say(" from ").quote(from);
        }
        if let Some(to) = window.get("to") {
            self.say(if window["from"].is_null() { " until " } else { " to " }).quote(to);
        }
        self.say(&format!(" ({})", window["zone"].as_str().unwrap_or("UTC")));
    }

    fn key(&mut self, key: &Value) -> &mut Self {
        let names: Vec<_> = items(key).into_iter().filter_map(Value::as_str).collect();
        if names.is_empty() { self.say("it") } else { self.quote_text(&names.join(".")) }
    }

    fn condition(&mut self, condition: &Value, nested: bool) {
        let Some(keys) = condition.as_object() else {
            self.say("anything holds");
            return;
        };
        for (index, (name, operand)) in keys.iter().filter(|(name, _)| *name != "key").enumerate() {
            self.say(if index > 0 { " and " } else { "" });
            match name.as_str() {
                "all" | "any" => {
                    self.junction(operand, if name == "all" { " and " } else { " or " }, nested)
                }
                "not" => self.say("it is not so that ").condition(operand, true),
                "some" | "every" => {
                    self.say(&format!("for {name} item of ")).key(&condition["key"]).say(", ");
                    self.condition(operand, true);
                }
                _ => self.key(&condition["key"]).test(name, operand),
            }
        }
    }

    fn junction(&mut self, parts: &Value, word: &str, nested: bool) {
        self.say(if nested { "(" } else { "" });
        self.list(&items(parts), word, &|sentence, part| sentence.condition(part, true));
        self.say(if nested { ")" } else { "" });
    }

    fn test(&mut self, operator: &str, operand: &Value) {
        let words = match operator {
            "exists" => {
                self.say(if *operand == false { " is missing" } else { " is present" });
                return;
            }
            "member" => {
                self.say(" is ").quotes(operand, " or ");
                return;
            }
            "eq" => "is",
            "prefix" => "starts with",
            "path_prefix" => "is under",
            "glob" | "regex" => "matches",
            "gt" => "is more than",
            "gte" => "is at least",
            "lt" => "is less than",
            "lte" => "is at most",
            other => other,
        };
        self.say(&format!(" {words} ")).quote(operand);
    }

    fn consults(&mut self, rule: &Value) -> &mut Self {
        if let Some(group) = rule["approvers"].get("group") {
            let count = rule["approvers"]["count"].as_u64().unwrap_or(1);
            let who = if count == 1 { "someone".to_owned() } else { format!("{count} people") };
            self.say(&format!(", to be accepted by {who} in ")).quote(group);
        }
        if let Some((after, to)) = rule["escalate"].get("after").zip(rule["escalate"].get("to")) {
            self.say(", escalating to ").quote(to).say(" after ").quote(after);
        }
        self.say(match rule["ask_at"].as_str() {
            Some("queue") => ", in the queue only",
            Some("terminal") => ", at the terminal",
            Some("both") => ", at the terminal or in the queue",
            _ => "",
        });
        for kind in ["evaluator", "program"] {
            if let Some(name) = rule["check"].get(kind) {
                self.say(&format!(" with the {kind} ")).quote(name);
            }
        }
        self
    }

    fn rewrite(&mut self, rewrite: &Value) -> &mut Self {
        self.settings(&rewrite["set"], ", set ", " to ");
        if let Some(keys) = rewrite.get("remove") {
            self.say(", remove ").quotes(keys, " and ");
        }
        if let Some(redactions) = rewrite.get("redact") {
            self.say(", redact ").list(&items(redactions), " and ", &|sentence, item| {
                sentence.quote(item.get("detector").or(item.get("regex")).unwrap_or(item));
            });
        }
        if let Some(program) = rewrite.get("program") {
            self.say(", rewrite it with the program ").quote(program);
        }
        self
    }

    fn writes(&mut self, rule: &Value) {
        let state = &rule["update_state"];
        self.settings(&rule["set_labels"], ", set the label ", " to ");
        self.settings(&state["set"], ", remember ", " as ");
        self.settings(&state["increment"], ", raise ", " by ");
        self.settings(&state["append"], ", extend ", " with ");
        if let Some(keys) = state.get("delete") {
            self.say(", forget ").quotes(keys, " and ");
        }
        if !rule["feedback"].is_null() {
            self.say(", with a note for the model");
        }
    }

    fn settings(&mut self, map: &Value, before: &str, between: &str) {
        for (key, value) in map.as_object().into_iter().flatten() {
            self.say(before).quote_text(key).say(between).quote(value);
        }
    }
}

impl fmt::Display for Sentence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.parts().try_for_each(|(text, _)| f.write_str(text))
    }
}

fn items(value: &Value) -> Vec<&Value> {
    match value {
        Value::Null => Vec::new(),
        Value::Array(items) => items.iter().collect(),
        one => vec![one],
    }
}
