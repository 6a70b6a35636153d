//! Tells how grave a call is, and which part of it.

use effects::{Body, Class, Effect, Effects};
use policy::{Cause, Decision, Event, Policy, Verdict, detect::mask_secrets};

use crate::{
    cause::{effect_of, reason_of},
    shown::{from_project, plain, shown},
};

/// The classes that are not routine, the gravest first.
const CLASSES: [(Class, &str); 5] = [
    (Class::Destroys, "Loses data for good."),
    (Class::Reveals, "Prints a credential."),
    (Class::Administers, "Changes the machine's or the user's settings, or other processes."),
    (Class::Publishes, "Changes something off this machine."),
    (Class::Installs, "Adds a dependency or a program, or runs downloaded code."),
];
/// How much of a command is looked for in its masked line.
const ANCHOR_BYTES: [usize; 2] = [32, 8];

/// Why calls are grave, the gravest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Ground {
    DenyRule,
    Class,
    /// They deleted or overwrote files, of which the hook would have kept a copy.
    Loss,
    AskRule,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Kind {
    pub(crate) ground: Ground,
    pub(crate) decision: Decision,
    pub(crate) name: String,
    pub(crate) why: String,
}

#[derive(Debug)]
pub(crate) struct Grave {
    pub(crate) kind: Kind,
    /// The place of its gravest class, among all.
    pub(crate) rank: usize,
    pub(crate) call: String,
    pub(crate) part: Option<String>,
}

/// A call that did not simply pass.
pub(crate) struct Judged<'a> {
    pub(crate) event: &'a Event,
    pub(crate) verdict: &'a Verdict,
    pub(crate) effects: &'a Effects,
    /// The effect that a rule denies.
    pub(crate) denied: Option<&'a Effect>,
    /// An effect that lost work, since no copy was really made.
    pub(crate) loses: Option<&'a Effect>,
}

pub(crate) fn of(policy: &Policy, judged: &Judged<'_>) -> Option<Grave> {
    let Judged { event, verdict, effects, denied, loses } = *judged;
    let worst = CLASSES.iter().enumerate().find_map(|(rank, (class, why))| {
        let effect = effects.iter().find(|effect| effect.classes.sure().has_any(*class))?;
        Some((rank, class.as_str(), *why, effect))
    });
    let is_denied = verdict.decision == Decision::Deny && verdict.cause == Cause::Rule;
    let (ground, name, why, effect) = match (verdict.deciding_rules.first(), worst, loses) {
        (Some(rule), ..) if is_denied => {
            (Ground::DenyRule, shown(rule), reason_of(policy, rule), denied)
        }
        (_, Some((_, class, why, effect)), _) if verdict.decision != Decision::Allow => {
            (Ground::Class, class.to_owned(), why.to_owned(), Some(effect))
        }
        (.., Some(_)) => {
            let why =
                "Deletes or discards files. The hook saves a copy first, or asks if it cannot.";
            (Ground::Loss, "undo".to_owned(), why.to_owned(), loses)
        }
        _ => {
            // A rule that only may apply gives the doubt in place of its reason.
            let (asked, rule, why) = verdict.asked.iter().find_map(|asked| {
                let rule = asked.rule.as_ref()?;
                let why = reason_of(policy, rule);
                (why.is_empty() || asked.why == why).then_some((asked, rule, why))
            })?;
            (Ground::AskRule, shown(rule), why, effect_of(asked, effects))
        }
    };
    let (call, part) = quote(event, effects, effect);
    let kind = Kind { ground, decision: verdict.decision, name, why };
    Some(Grave { kind, rank: worst.map_or(CLASSES.len(), |(rank, ..)| rank), call, part })
}

/// The call in a line, and the end of that line from `effect` on.
fn quote(event: &Event, effects: &Effects, effect: Option<&Effect>) -> (String, Option<String>) {
    let tool = event.tool.as_deref().unwrap_or_default();
    // The key starts with `arguments`.
    let line = effects.line_key().and_then(|key| {
        key.iter().skip(1).try_fold(&event.arguments, |value, name| value.get(name))?.as_str()
    });
    if let Some(line) = line {
        // A secret is told by what stands around it, so the line is masked before it is cut.
        let masked = mask_secrets(line);
        let command = effect.and_then(Effect::span).and_then(|span| line.get(span));
        let start = command.and_then(|command| {
            let anchors = ANCHOR_BYTES.map(|most| &command[..command.floor_char_boundary(most)]);
            anchors.iter().find_map(|anchor| masked.find(anchor))
        });
        return (plain(&masked), start.filter(|at| *at > 0).map(|at| plain(&masked[at..])));
    }
    let subject = match effect {
        Some(effect) if matches!(effect.body, Body::Path(_) | Body::Host(_)) => {
            from_project(&effect.subject(), event)
        }
        _ => {
            let mut arguments = event.arguments.clone();
            api::masking::make_storable(&mut arguments);
            arguments.to_string()
        }
    };
    (shown(&format!("{tool} {subject}")), None)
}
