//! One rule: what it selects, and what it then does.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use effects::{
    AccessFilter, ClassSet, Targets,
    select::{EffectSelector, ToolSelector},
};
use serde::{Deserialize, Serialize};
use serde_json::{Number, Value};

use super::{AskAt, Command, Condition, During, Key, Pattern};
use crate::{Checker, Decision, Span, StateUpdate, TOOL_CALL, detect::Detector};

/// One rule of a profile.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Rule {
    /// Its name, or `rule-N` by its place in the profile.
    pub name: String,
    /// The actions that it is for, as written; `tool_call` if empty.
    pub action: Vec<String>,
    /// Globs on the tool's name, as written; any event if empty.
    pub tool: Vec<String>,
    /// The effects that it covers; the whole event if none.
    pub target: Option<Target>,
    /// Its `target`: globs on where those commands must land; anywhere if empty.
    pub lands_on: Targets,
    /// Its `match`.
    pub condition: Option<Condition>,
    /// When it applies; always if none.
    pub during: Option<Arc<During>>,
    /// Its limit.
    pub over: Option<Over>,
    /// What it does.
    pub response: Response,
    /// Why, in its author's words.
    pub reason: Option<String>,
    /// Notes for the model.
    pub feedback: Vec<String>,
    /// The labels that it writes.
    pub set_labels: BTreeMap<String, String>,
    /// Its changes to the session's state, in order.
    pub update_state: Vec<StateUpdate>,
    /// Whether it is only logged.
    pub shadow: bool,
    /// Where it is.
    pub span: Span,
    pub(crate) value_spans: Vec<(&'static str, Span)>,
    pub tool_selector: Option<Box<ToolSelector>>,
    pub(crate) effect_selector: Option<Arc<EffectSelector>>,
}

impl Rule {
    /// Where the value of one of its keys is, or else the whole rule.
    pub fn span_of(&self, key: &str) -> Span {
        self.value_spans.iter().find(|(name, _)| *name == key).map_or(self.span, |(_, span)| *span)
    }

    /// Its `decision`, if it has one.
    pub fn decision(&self) -> Option<Decision> {
        match self.response {
            Response::Allow => Some(Decision::Allow),
            Response::Ask(_) => Some(Decision::Ask),
            Response::Deny => Some(Decision::Deny),
            Response::Rewrite(_) | Response::Check(_) | Response::Note => None,
        }
    }

    /// Whether it is for events with this action.
    #[doc(hidden)]
    pub fn is_for_action(&self, action: &str) -> bool {
        if self.action.is_empty() {
            return action == TOOL_CALL;
        }
        let mut included = self.action.iter().filter(|name| !name.starts_with('!')).peekable();
        let is_excluded = self.action.iter().any(|name| name.strip_prefix('!') == Some(action));
        !is_excluded
            && (included.peek().is_none() || included.any(|name| name == "*" || name == action))
    }

    /// The program or evaluator that it consults, if any.
    pub fn checker(&self) -> Option<Checker> {
        match &self.response {
            Response::Rewrite(Rewrite::Program(name)) | Response::Check(Check::Program(name)) => {
                Some(Checker::Program(name.clone()))
            }
            Response::Check(Check::Evaluator(check)) => {
                Some(Checker::Evaluator(check.evaluator.clone()))
            }
            _ => None,
        }
    }

    pub(crate) fn has_side_effects(&self) -> bool {
        !self.feedback.is_empty() || self.has_writes()
    }

    pub(crate) fn has_writes(&self) -> bool {
        !self.set_labels.is_empty() || !self.update_state.is_empty()
    }

    /// Whether its `match` or `over` reads a key under one of `roots`.
    pub(crate) fn reads(&self, roots: &[&str]) -> bool {
        let is_under = |key: &Key| roots.contains(&key.root());
        self.condition.as_ref().is_some_and(|condition| condition.has_test(&|key, _| is_under(key)))
            || self.over.as_ref().is_some_and(|over| over.sum.as_ref().is_some_and(is_under))
    }
}

/// The effects that a rule selects. Each list holds alternatives, and exclusions that start with `!`.
#[derive(Debug, Clone, PartialEq)]
pub enum Target {
    /// Commands run; any if empty, as for a `target` alone.
    Command(Vec<Command>),
    /// Commands and tools, by what they do.
    Does {
        /// An allow needs these to hold all of an effect's classes, and any other rule one.
        classes: ClassSet,
        /// The commands that it is limited to; any command or tool if empty.
        commands: Vec<Command>,
    },
    /// Paths read or written.
    Path {
        /// Globs on the path.
        globs: Vec<String>,
        /// What must be done with it.
        access: AccessFilter,
    },
    /// Hosts contacted.
    Host(Vec<String>),
}

/// A limit on how often a rule's events are allowed, or on what they add up to.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Over {
    /// The amount to add up; each event counts 1 if none.
    pub sum: Option<Key>,
    /// The highest total that is still within the limit.
    pub max: Number,
    /// What the total belongs to.
    pub per: Per,
}

/// What a limit's total belongs to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Per {
    /// One session.
    Session,
    /// One agent on one UTC day.
    Day,
}

/// What a rule does, besides its feedback and writes.
#[derive(Debug, Clone, PartialEq)]
pub enum Response {
    /// It allows.
    Allow,
    /// It asks a person.
    Ask(Box<Ask>),
    /// It denies.
    Deny,
    /// It changes the payload.
    Rewrite(Rewrite),
    /// It consults something outside.
    Check(Check),
    /// Nothing: it only gives feedback or writes.
    Note,
}

/// How a rule asks.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Ask {
    /// Who must accept, if not just anyone who may answer.
    pub approvers: Option<Approvers>,
    /// Who else may answer once it has waited.
    pub escalate: Option<Escalate>,
    /// Where it may be answered, if not where its profile says.
    pub at: Option<AskAt>,
    /// How long it waits.
    pub timeout: Option<Duration>,
    /// Whether a grant lifts it.
    pub grantable: bool,
    /// An MCP elicitation schema for the reviewer to fill in.
    pub form: Option<Value>,
}

/// A quorum.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Approvers {
    /// The group that they must belong to.
    pub group: String,
    /// How many different people it takes.
    pub count: u32,
}

/// Who is told, and may also answer, when nobody has.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Escalate {
    /// How long the ask waits before that.
    pub after_ms: u64,
    /// Their group.
    pub to: String,
}

/// How a rule changes the payload.
#[derive(Debug, Clone, PartialEq)]
pub enum Rewrite {
    /// By these steps, in order.
    Steps(Vec<RewriteStep>),
    /// By what the named program returns.
    Program(String),
}

/// One change to the payload. Every key is in `arguments` or `content`.
#[derive(Debug, Clone, PartialEq)]
pub enum RewriteStep {
    /// Gives a key a value.
    Set(Key, Value),
    /// Removes a key.
    Remove(Key),
    /// Replaces what it finds.
    Redact(Redaction),
}

/// Text to find and replace.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Redaction {
    /// What to find.
    pub find: Finder,
    /// What to put in its place.
    pub with: String,
    /// Where to look; the whole payload if none.
    pub key: Option<Key>,
}

/// What a redaction looks for.
#[derive(Debug, Clone, PartialEq)]
pub enum Finder {
    /// A built-in kind of text.
    Detector(Detector),
    /// Matches of a regex.
    Regex(Pattern),
}

/// What a rule consults.
#[derive(Debug, Clone, PartialEq)]
pub enum Check {
    /// A classifier.
    Evaluator(Box<EvaluatorCheck>),
    /// The named policy program.
    Program(String),
}

/// A classifier, and what its outcomes mean.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct EvaluatorCheck {
    /// The name that the rule gives, which may be one of the profile's aliases.
    pub alias: String,
    /// The server's name for it.
    pub evaluator: String,
    /// The decision for each outcome.
    pub decisions: BTreeMap<String, Decision>,
    /// How likely an outcome must be to count.
    pub min_probability: Option<f64>,
    /// The decision for an outcome that is unlisted or too unlikely; never allow.
    pub fallback: Decision,
}
