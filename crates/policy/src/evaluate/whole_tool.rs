//! Whether a tool is denied whatever its arguments, the session and the time.

use effects::{
    Class, Classes, EffectKind,
    select::{EffectSelector, Stance, ToolSelector},
};

use super::run::Run;
use crate::{
    Agent, Decision, Event, Facts, Policy, Truth,
    compile::{Entry, Role},
    profile::Condition,
};

/// The keys that are alike in every call of one tool, and that no rewrite can change.
const FIXED_KEYS: [&str; 5] = ["action", "tool", "client", "context", "agent"];

impl Policy {
    /// Whether `agent` is sure to be denied every call with the `tool`, `client` and `context` of
    /// `event`. A doubt is a no.
    #[doc(hidden)]
    pub fn denies_every_call(&self, event: &Event, agent: &Agent) -> bool {
        let facts = Facts { agent: Some(agent), ..Facts::default() };
        let run = Run::new(self, event, &facts, false);
        let varies = effects::reads_arguments(event, self.settings());
        // A call that is only its paths or commands may have none that needs an allow.
        let own = run.effects().iter().position(|it| it.kind() == EffectKind::Event);
        let own = own.map(|place| place as u32);
        let picks = |entry: &Entry| match (entry.selector.as_deref(), own) {
            (None, _) => Truth::Yes,
            (Some(_), Some(own)) if !varies => run.picks(entry, own),
            // These can deny some calls, but never cover the tool itself.
            (Some(EffectSelector::Path(_) | EffectSelector::Host(_)), _) => Truth::No,
            (Some(does @ EffectSelector::Does(_)), Some(own)) if run.always_picks(does, own) => {
                Truth::Yes
            }
            _ => Truth::Maybe,
        };
        let mut may_be_covered = false;
        for entry in self.entries.iter().filter(|entry| !entry.shadow) {
            let (Role::Decide(decision), rule) = (entry.role, self.rule(entry)) else { continue };
            let names_tool = |tools: &ToolSelector| tools.matches(event.tool.as_deref());
            if !entry.is_for(event, self) || !rule.tool_selector.as_deref().is_none_or(names_tool) {
                continue;
            }
            let matches = entry.condition.as_ref().map_or(Truth::Yes, |it| run.always_holds(it));
            let truth = matches.and(picks(entry));
            if decision != Decision::Deny {
                may_be_covered |= truth != Truth::No;
            } else if truth == Truth::Yes && !entry.has_during && !entry.has_limit {
                return true;
            }
        }
        self.profile().default == Decision::Deny
            && !may_be_covered
            && own.is_some_and(|own| run.effect(own).needs_allow())
    }
}

impl Run<'_> {
    /// Arguments add to a tool's classes, and can take away only `reads`.
    fn always_picks(&self, does: &EffectSelector, own: u32) -> bool {
        let mut reading = self.effect(own).clone();
        reading.classes = Classes::of(Class::Reads);
        does.matches(self.effect(own), Stance::Restrict) == Truth::Yes
            && does.matches(&reading, Stance::Restrict) == Truth::No
    }

    /// A maybe where calls of the tool can differ.
    fn always_holds(&self, condition: &Condition) -> Truth {
        let holds = |part| self.always_holds(part);
        match condition {
            Condition::Test(key, _) if !FIXED_KEYS.contains(&key.root()) => Truth::Maybe,
            Condition::Always | Condition::Test(..) => self.view().holds(condition),
            Condition::All(parts) => Truth::all(parts.iter().map(holds)),
            Condition::Any(parts) => Truth::any(parts.iter().map(holds)),
            Condition::Not(part) => !holds(part),
        }
    }
}
