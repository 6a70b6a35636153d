//! A text's rules and settings as the form shows them, also while it is no valid profile.

use edit::Sentence;
use policy::{
    Diagnostic, Span,
    yaml::{self, Node},
};
use serde_json::Value;

use crate::{Fault, Outline, PAGE, RuleQuery, RuleRow};

pub(super) const MOST_MISTAKES: usize = 50;

pub(super) struct Document {
    settings: Value,
    pub(super) rules: Vec<RuleRow>,
    pub(super) tests: Vec<Value>,
    faults: Vec<Fault>,
}

impl Document {
    pub(super) fn read(text: &str, mistakes: &[Diagnostic]) -> Option<Self> {
        let root = yaml::parse(text).ok()?;
        let entries = if root.is_null() { &[] } else { root.as_map()? };
        let settings = entries.iter().filter(|entry| !matches!(&*entry.key, "rules" | "tests"));
        let list = |key| root.get(key).and_then(Node::as_list).unwrap_or_default();
        let fault = |it: &Diagnostic| Fault { at: pointer(&root, it.span), message: words(it) };
        let faults = mistakes.iter().take(MOST_MISTAKES).map(fault);
        Some(Self {
            faults: faults
                .flat_map(|it| [at_namesake(&it, list("rules")), Some(it)])
                .flatten()
                .collect(),
            settings: settings
                .map(|entry| (entry.key.to_string(), entry.value.to_json()))
                .collect(),
            rules: (0..)
                .zip(list("rules"))
                .map(|(at, node)| row(text, at, node, mistakes))
                .collect(),
            tests: list("tests").iter().map(Node::to_json).collect(),
        })
    }

    pub(super) fn outline(
        &self,
        rule_query: &RuleQuery,
        included: &[(String, Vec<RuleRow>, u32)],
    ) -> Outline {
        let filter = rule_query.filter.to_lowercase();
        let has_words = |row: &&RuleRow| {
            let text = || format!("{} {} {}", row.name, row.source, Sentence::of(&row.rule));
            filter.split_whitespace().all(|word| text().to_lowercase().contains(word))
        };
        let found: Vec<_> = self.rules.iter().filter(has_words).collect();
        let named = found.iter().position(|row| Some(&row.name) == rule_query.rule.as_ref());
        let around = named.unwrap_or(rule_query.around as usize).min(found.len().saturating_sub(1));
        let first = around - around % PAGE as usize;
        Outline {
            settings: self.settings.clone(),
            rule_count: self.rules.len() as u32,
            found: found.len() as u32,
            first: first as u32,
            page: found.into_iter().skip(first).take(PAGE as usize).cloned().collect(),
            included: included.to_vec(),
            faults: self.faults.clone(),
        }
    }
}

fn row(text: &str, index: u32, node: &Node, mistakes: &[Diagnostic]) -> RuleRow {
    let span = node.span;
    let name = node.get("name").and_then(Node::as_word).map(str::to_owned);
    let margin = format!("\n{}", " ".repeat(span.column.saturating_sub(1) as usize));
    let own =
        mistakes.iter().filter(|mistake| (span.start..=span.end).contains(&mistake.span.start));
    RuleRow {
        index,
        name: name.unwrap_or_else(|| format!("rule-{}", index + 1)),
        line: span.line,
        rule: node.to_json(),
        source: text.get(span.range()).unwrap_or_default().replace(&margin, "\n"),
        mistakes: own.map(words).collect(),
        is_untested: false,
    }
}

fn words(mistake: &Diagnostic) -> String {
    match &mistake.help {
        Some(help) => format!("{}; {help}", mistake.message),
        None => mistake.message.clone(),
    }
}

/// The innermost value of `node` that holds all of `span`.
fn pointer(node: &Node, span: Span) -> String {
    let holds = |start: u32, value: &Node| start <= span.start && span.end <= value.span.end;
    let mut entries = node.as_map().unwrap_or_default().iter();
    if let Some(entry) = entries.find(|it| holds(it.key_span.start, &it.value)) {
        let key = entry.key.replace('~', "~0").replace('/', "~1");
        return format!("/{key}{}", pointer(&entry.value, span));
    }
    let mut items = node.as_list().unwrap_or_default().iter().enumerate();
    let item = items.find(|(_, it)| holds(it.span.start, it));
    item.map(|(index, it)| format!("/{index}{}", pointer(it, span))).unwrap_or_default()
}

/// Of two rules with one name the later has the mistake, but the form may be open on the earlier.
fn at_namesake(fault: &Fault, rules: &[Node]) -> Option<Fault> {
    let later: usize = fault.at.strip_prefix("/rules/")?.strip_suffix("/name")?.parse().ok()?;
    let name = |index: usize| rules.get(index)?.get("name")?.as_word();
    let own = name(later)?;
    let earlier = (0..later).find(|index| name(*index) == Some(own))?;
    let message = format!("rule {} is also named `{own}`; rename one", later + 1);
    Some(Fault { at: format!("/rules/{earlier}/name"), message })
}
