//! Rewrites rules of which the highest wins as rules of which the strictest wins, by taking each
//! looser rule out of the stricter ones below it.

use effects::{
    housekeeping_tools,
    select::{CommandSpec, ToolSelector},
};
use policy::Decision;
use serde_json::json;

use crate::{
    Consequence,
    command::Shell,
    draft::{Converted, Draft, Source},
    rule::{Scope, Selection, add_new},
};

pub(super) struct Ranked {
    pub(super) source: Source,
    pub(super) decision: Decision,
    pub(super) priority: i64,
    pub(super) reason: Option<String>,
    /// What it selects, read strictly for its decision.
    pub(super) carried: Converted,
    /// What it surely selects, which is all that may be taken out of another rule.
    pub(super) surely: Vec<Selection>,
}

impl Ranked {
    fn is_catch_all(&self) -> bool {
        self.surely.iter().any(|selection| {
            matches!(selection.scope, Scope::Event)
                && selection.conditions.is_empty()
                && selection.tools == ["*"]
        })
    }

    fn overrides(&self, other: &Self) -> bool {
        let is_looser = matches!(
            (self.decision, other.decision),
            (Decision::Allow, Decision::Ask | Decision::Deny) | (Decision::Ask, Decision::Deny)
        );
        is_looser && self.priority > other.priority
    }
}

/// Adds the rules, and says whether one of them became the default.
pub(super) fn add_ranked(draft: &mut Draft, rules: &[Ranked], shell: Shell) -> bool {
    let mut has_default = false;
    for rule in rules {
        let is_lowest = || rules.iter().filter(|it| it.priority <= rule.priority).count() == 1;
        let mut carried = rule.carried.clone();
        if rule.is_catch_all() && is_lowest() {
            draft.default = rule.decision;
            has_default = true;
            if rule.reason.is_some() {
                draft.warn(
                    &rule.source,
                    Consequence::Harmless,
                    "became the `default`, which has no message",
                );
            }
            if rule.decision == Decision::Allow {
                continue;
            }
            // These have no effects, so they never get the default.
            carried.selections = vec![Selection::tools(housekeeping_tools())];
        }
        let higher = rules.iter().filter(|other| other.overrides(rule));
        for high in higher.flat_map(|other| &other.surely) {
            for low in std::mem::take(&mut carried.selections) {
                carried = carried.and(subtract(low, high, shell));
            }
        }
        draft.add(&rule.source, rule.decision, rule.reason.as_deref(), carried);
    }
    has_default
}

fn subtract(mut low: Selection, high: &Selection, shell: Shell) -> Converted {
    let reaches_shell = |selection: &Selection| match selection.scope {
        Scope::Commands(_) => true,
        _ => selects(&selection.tools, shell.tool),
    };
    let both_shell = reaches_shell(&low) && reaches_shell(high);
    if both_shell && !high.conditions.is_empty() {
        return Converted::exactly(low).but("it still applies where a higher rule overrode it");
    }
    match (&mut low.scope, &high.scope) {
        (Scope::Commands(_), Scope::Event) if both_shell => overridden(),
        (Scope::Commands(own), Scope::Commands(higher)) => {
            if higher.iter().any(|spec| spec.run == "*") {
                return overridden();
            }
            let overlapping =
                higher.iter().filter(|spec| own.iter().any(|it| may_overlap(it, spec)));
            let excluded: Vec<_> = overlapping
                .map(|spec| CommandSpec { run: format!("!{}", spec.run), ..spec.clone() })
                .collect();
            add_new(own, &excluded);
            Converted::exactly(low)
        }
        (Scope::Event, Scope::Commands(_)) if both_shell => {
            let commands = Selection {
                tools: vec![shell.tool.to_owned()],
                scope: Scope::Commands(vec!["*".into()]),
                conditions: low.conditions.clone(),
            };
            let other_tools = without_tools(low, &[shell.tool.to_owned()]);
            Converted { selections: other_tools.into_iter().collect(), ..Converted::default() }
                .and(subtract(commands, high, shell))
                .loosening_if(true)
                .but("it now selects commands, so a line that cannot be parsed asks")
        }
        (Scope::Event, Scope::Event) if high.conditions.is_empty() => {
            without_tools(low, &high.tools).map_or_else(overridden, Converted::exactly)
        }
        (Scope::Event, Scope::Event) if tools_overlap(&low.tools, &high.tools) => {
            let tools = high.tools.iter().map(|tool| json!({"key": "tool", "glob": tool}));
            let mut all = vec![json!({"any": tools.collect::<Vec<_>>()})];
            all.extend(high.conditions.iter().cloned());
            Converted::exactly(low.when(json!({"not": {"all": all}})))
        }
        _ => Converted::exactly(low),
    }
}

fn overridden() -> Converted {
    let consequence = Some(Consequence::Harmless);
    Converted { consequence, ..Converted::left_out("a higher rule overrides it") }
}

/// Since `*` is the only wildcard here, this also tells whether the globs cover another glob.
fn selects(tools: &[String], name: &str) -> bool {
    ToolSelector::new(tools).is_ok_and(|selector| selector.matches(Some(name)))
}

fn tools_overlap(low: &[String], high: &[String]) -> bool {
    low.iter().filter(|own| !own.starts_with('!')).any(|own| {
        high.iter().any(|other| {
            (own.contains('*') && other.contains('*'))
                || selects(std::slice::from_ref(own), other)
                || selects(std::slice::from_ref(other), own)
        })
    })
}

/// `low` for its other tools, if it has any.
fn without_tools(mut low: Selection, removed: &[String]) -> Option<Selection> {
    low.tools.retain(|tool| tool.starts_with('!') || !selects(removed, tool));
    let overlapping =
        removed.iter().filter(|it| tools_overlap(&low.tools, std::slice::from_ref(it)));
    let excluded: Vec<_> = overlapping.map(|tool| format!("!{tool}")).collect();
    add_new(&mut low.tools, &excluded);
    low.tools.iter().any(|tool| !tool.starts_with('!')).then_some(low)
}

fn may_overlap(own: &CommandSpec, other: &CommandSpec) -> bool {
    let words_may = |(a, b): (&str, &str)| match (a.split_once('*'), b.split_once('*')) {
        (None, None) => a == b,
        (Some((start, _)), None) => b.starts_with(start),
        (None, Some((start, _))) => a.starts_with(start),
        (Some((a, _)), Some((b, _))) => a.starts_with(b) || b.starts_with(a),
    };
    !own.run.starts_with('!') && own.run.split(' ').zip(other.run.split(' ')).all(words_may)
}
