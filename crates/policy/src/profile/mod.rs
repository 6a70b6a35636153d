//! A profile as its author wrote it, checked and ready to read.

mod answering;
mod condition;
mod duration;
mod during;
mod label;
mod pattern;
mod read;
mod rule;
mod test;
pub mod vocabulary;

use std::{collections::BTreeMap, time::Duration};

pub use answering::{AskAt, MemberGrants};
pub use condition::{Condition, Key, Operator};
pub use duration::{format_duration, parse_duration};
pub use during::{During, Period, Window};
pub use label::{Label, Monotonic};
pub use pattern::Pattern;
pub use rule::{
    Approvers, Ask, Check, Escalate, EvaluatorCheck, Finder, Over, Per, Redaction, Response,
    Rewrite, RewriteStep, Rule, Target,
};
use serde_json::Value;
pub use test::{Expectation, Step, Test};

use crate::{Decision, Diagnostic, Span};
pub use effects::select::CommandSpec as Command;
use effects::{EffectSettings, Expected};

/// The most rules that a profile may have, its includes' counted in.
pub(crate) const MAX_RULES: usize = 20_000;
/// How deep includes may nest.
pub(crate) const MAX_INCLUDE_DEPTH: usize = 8;
/// How long an ask waits when neither its rule nor its profile says.
pub const DEFAULT_ASK_TIMEOUT: Duration = Duration::from_secs(600);

/// One profile, without its includes.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Profile {
    /// What an effect gets when no rule covers it.
    pub default: Decision,
    /// The profiles whose rules come first.
    #[doc(hidden)]
    pub include: Vec<Include>,
    /// Whatever the author wants kept with it; null if nothing.
    pub metadata: Value,
    /// Where its own rules' asks, and its default's, may be answered.
    pub ask_at: AskAt,
    /// How far a member may grant, if it says.
    pub member_grants: Option<MemberGrants>,
    /// How long its asks wait.
    pub ask_timeout: Option<Duration>,
    /// False when nobody can be waited for.
    pub interactive: bool,
    /// For how long after its last contact with the server a machine may judge alone.
    pub offline: Option<Duration>,
    /// Whether its `on_unreachable`, if it has one, is `host`.
    #[doc(hidden)]
    pub outages_to_host: Option<bool>,
    /// Its `tools`, `harmless_env` and `strict_paths`.
    #[doc(hidden)]
    pub settings: EffectSettings,
    /// The examples of its `programs`.
    #[doc(hidden)]
    pub examples: Vec<Example>,
    /// The labels that it declares.
    #[doc(hidden)]
    pub labels: BTreeMap<String, Label>,
    /// Its aliases for the server's evaluators. Without any such key it sees the server's own names.
    pub evaluators: Option<BTreeMap<String, String>>,
    /// Its rules, in order.
    #[doc(hidden)]
    pub rules: Vec<Rule>,
    /// Its tests.
    #[doc(hidden)]
    pub tests: Vec<Test>,
}

/// One example of an entry of `programs`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Example {
    /// The entry's names, as written.
    pub entry: String,
    /// The shell line.
    pub line: String,
    /// What its heading says of it.
    pub expected: Expected,
    /// Where it is.
    pub span: Span,
}

/// One entry of `include`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Include {
    /// The included profile's id.
    pub id: String,
    /// Where it is named.
    pub span: Span,
}

impl Profile {
    /// Reads YAML or JSON text, or gives all its mistakes in the order that they appear.
    pub fn parse(text: &str) -> Result<Self, Vec<Diagnostic>> {
        read::profile(text)
    }

    /// A profile that has nothing but a `default`.
    pub(crate) fn empty(default: Decision) -> Self {
        Self {
            default,
            include: Vec::new(),
            metadata: Value::Null,
            ask_at: AskAt::Queue,
            member_grants: None,
            ask_timeout: None,
            interactive: true,
            settings: EffectSettings::default(),
            offline: None,
            outages_to_host: None,
            examples: Vec::new(),
            labels: BTreeMap::new(),
            evaluators: None,
            rules: Vec::new(),
            tests: Vec::new(),
        }
    }
}
