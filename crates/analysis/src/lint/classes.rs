//! Allows on a command that its classes keep from taking effect.
//!
//! Each is shown on the rule's own words, as a call that the whole policy really does not allow.

use effects::{Class, ClassSet, analyse, programs::forms, select::split_words};
use foldhash::HashSet;
use policy::{
    Basis, Decision, Policy, Simulation, Supplied,
    profile::{Command, Rule},
};
use serde_json::json;

use super::{Lint, LintCode, call};
use crate::probe::{classes_of, commands_of};

/// The names of the rules that stop whatever has one of some classes.
pub(super) struct ClassRules<'a>(HashSet<&'a str>);

impl<'a> ClassRules<'a> {
    pub(super) fn of(policy: &'a Policy) -> Self {
        let stops = |rule: &Rule| rule.decision().is_some_and(|it| it != Decision::Allow);
        let rules = policy.rules().filter(|(_, rule)| {
            classes_of(rule).is_some() && stops(rule) && is_unconditional(rule)
        });
        Self(rules.map(|(name, _)| name).collect())
    }

    pub(super) fn check(&self, rule: &Rule, policy: &Policy) -> Vec<Lint> {
        let may_be_stopped = !self.0.is_empty() || classes_of(rule).is_some();
        if rule.decision() != Some(Decision::Allow) || rule.shadow || !may_be_stopped {
            return Vec::new();
        }
        let lint = |command: &Command| {
            let line = plain_line(command, policy)?;
            let (key, why, help) =
                unlisted(rule, &line, policy).or_else(|| self.overruling(&line, policy))?;
            let message = format!("does not let `{line}` through: {why}");
            Some(Lint::new(LintCode::NeverEffective, rule, key, &message, help))
        };
        commands_of(rule).iter().filter_map(lint).collect()
    }

    fn overruling(&self, line: &str, policy: &Policy) -> Option<Finding> {
        let event = call("Bash", json!({"command": line}));
        let trace = Simulation::new(policy).with_trace().step(&event, &Supplied::default()).trace?;
        let part = trace.effects.first().filter(|part| part.basis == Basis::Rule)?;
        let name = part.rule.as_deref().filter(|name| self.0.contains(name))?;
        let verb = if part.decision == Decision::Deny { "denies it" } else { "asks about it" };
        let classes = listed(part.effect.does.iter().copied().collect());
        let why = format!("`{name}` {verb}, since its classes are {classes}");
        let help = format!(
            "add `\"!{line}\"` to the `command` of `{name}`, since the stricter rule always wins"
        );
        Some(("command", why, help))
    }
}

/// The key to point at, the cause, and how to mend it.
type Finding = (&'static str, String, String);

/// An allow for one of a command's classes is none for the command.
fn unlisted(rule: &Rule, line: &str, policy: &Policy) -> Option<Finding> {
    let classes = classes_of(rule)?;
    let effects = analyse(&call("Bash", json!({"command": line})), policy.settings());
    let own = effects.first()?.classes.sure();
    (own.has_any(classes) && !own.is_within(classes)).then(|| {
        let help = format!("add {} to `does`", listed(own - classes));
        ("does", format!("an allow needs all its classes, which are {}", listed(own)), help)
    })
}

/// The entry as a call, if it is spelt out and is not for several subcommands.
fn plain_line(command: &Command, policy: &Policy) -> Option<String> {
    let words = split_words(&command.run).ok()?;
    let is_plain = |c: char| c.is_alphanumeric() || " -_./:=@+".contains(c);
    let is_one = || {
        forms(&words, &policy.settings().programs).iter().all(|it| it.words.len() <= words.len())
    };
    let is_whole = command.flags.is_empty() && command.args.is_empty();
    (is_whole && command.run.chars().all(is_plain) && is_one()).then(|| words.join(" "))
}

fn is_unconditional(rule: &Rule) -> bool {
    rule.condition.is_none()
        && rule.during.is_none()
        && rule.over.is_none()
        && rule.tool.is_empty()
        && rule.lands_on.is_empty()
}

fn listed(classes: ClassSet) -> String {
    format!("`{}`", Vec::from_iter(classes.iter().map(Class::as_str)).join("` and `"))
}
