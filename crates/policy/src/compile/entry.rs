//! What evaluation needs of a rule, packed so that trying a plain one touches little memory.

use std::sync::Arc;

use effects::{
    TargetKey,
    select::{EffectSelector, Stance, TargetSelector},
};

use crate::{
    Checker, Decision, Event, Needs, Policy, TOOL_CALL,
    profile::{Condition, Per, Response, Rule},
};

#[derive(Debug)]
pub(crate) struct Entry {
    /// With its profile's id in front, if that is an include.
    pub(crate) name: String,
    pub(crate) condition: Option<Condition>,
    pub(crate) selector: Option<Arc<EffectSelector>>,
    /// Its profile among the policy's parts, and its rule in that.
    pub(super) place: (u32, u32),
    pub(crate) role: Role,
    pub(crate) shadow: bool,
    pub(crate) has_during: bool,
    pub(crate) has_limit: bool,
    pub(crate) has_reason: bool,
    pub(crate) tests_machine: bool,
    pub(crate) has_side_effects: bool,
    pub(super) needs: Needs,
    names_actions: bool,
    /// False if it names no tool, or the index gives it only for the tools that it names.
    must_check_tool: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Rewrite,
    Decide(Decision),
    Note,
    Check,
}

impl Entry {
    pub(super) fn new(name: String, place: (u32, u32), rule: &Rule) -> Self {
        let limit = rule.over.as_ref().map(|over| over.per);
        let runs_program = matches!(rule.checker(), Some(Checker::Program(_)));
        let uses_session = rule.has_writes() || rule.reads(&["labels", "state", "repeats"]);
        let is_filed_by_name = rule.target.is_none()
            && !rule.tool.iter().any(|glob| glob.starts_with('!'))
            && rule.tool_selector.as_ref().is_some_and(|tools| tools.exact_names().is_some());
        Self {
            name,
            condition: rule.condition.clone(),
            selector: rule.effect_selector.clone(),
            place,
            role: match rule.response {
                Response::Rewrite(_) => Role::Rewrite,
                Response::Check(_) => Role::Check,
                _ => rule.decision().map_or(Role::Note, Role::Decide),
            },
            shadow: rule.shadow,
            has_during: rule.during.is_some(),
            has_limit: limit.is_some(),
            tests_machine: rule.reads(&["machine"]),
            has_reason: rule.reason.is_some(),
            has_side_effects: rule.has_side_effects(),
            needs: Needs {
                session: uses_session || runs_program || limit == Some(Per::Session),
                day: limit == Some(Per::Day),
            },
            names_actions: !rule.action.is_empty(),
            must_check_tool: rule.tool_selector.is_some() && !is_filed_by_name,
        }
    }

    /// Whether its `action` and `tool` hold, given that an index offered it for `event`.
    pub(crate) fn is_for(&self, event: &Event, policy: &Policy) -> bool {
        let action = event.action();
        let names_tool = || {
            let tools = policy.rule(self).tool_selector.as_ref();
            tools.is_some_and(|tools| tools.matches(event.tool.as_deref()))
        };
        let is_for_action = if self.names_actions {
            policy.rule(self).is_for_action(action)
        } else {
            action == TOOL_CALL
        };
        is_for_action && (!self.must_check_tool || names_tool())
    }

    /// Its `target`, and the selector beside that.
    pub(crate) fn selectors(&self) -> (Option<&TargetSelector>, Option<&EffectSelector>) {
        match self.selector.as_deref() {
            Some(EffectSelector::Target(target, beside)) => (Some(target), beside.as_deref()),
            other => (None, other),
        }
    }

    /// Whether it selects commands by `does` or `target`, and names neither a command nor its host.
    pub(crate) fn names_only_classes(&self) -> bool {
        match self.selectors() {
            (Some(target), _) if target.keys().any(|key| key == TargetKey::Database) => false,
            (_, Some(EffectSelector::Does(does))) => {
                !does.command.as_ref().is_some_and(|it| it.names_any())
            }
            (target, beside) => target.is_some() && beside.is_none(),
        }
    }

    pub(crate) fn stance(&self) -> Stance {
        if self.role == Role::Decide(Decision::Allow) { Stance::Allow } else { Stance::Restrict }
    }
}
