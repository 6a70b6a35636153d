//! One thing that a call does.

use std::{ops::Range, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{
    Access, Class, ClassSet, Classes, Targets, command::Command, found::Found, host::Hostname,
    pattern::symbolic, place::Place, task::Source,
};

/// A command run, a path touched, a host contacted, or an event that is nothing but itself.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Effect {
    /// What is done.
    pub body: Body,
    /// What a command or a tool does. A wrapper has none, and nor has a command's path or host.
    pub classes: Classes,
    pub(crate) needs_allow: bool,
    pub(crate) span: Option<Range<usize>>,
    pub(crate) source: Option<Arc<Source>>,
}

/// What an effect is about.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Body {
    /// A program is run.
    Command(Command),
    /// A path is used.
    Path(PathUse),
    /// A host is contacted.
    Host(Hostname),
    /// An event that no table maps.
    Event {
        /// The tool's name, or else the action.
        name: String,
        /// Whether `name` is a tool's.
        is_tool: bool,
    },
    /// It could be anything, for the reason given.
    Unknown(String),
}

/// A path, and what is done with it.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct PathUse {
    /// The path.
    pub place: Place,
    /// `None` when the call only mentions the path.
    pub access: Option<Access>,
    /// A command runs there, which counts as a read.
    pub runs_in: bool,
    /// It is on another machine, or in a container.
    pub is_remote: bool,
    pub(crate) filter: Option<Filter>,
    /// The call does not name it, but the hook found it where the call reaches.
    pub(crate) found: Option<Box<Found>>,
}

/// A glob that only narrows a search, so it counts for less than a path that may match.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Filter {
    /// As `*.rs`. It counts only for what it surely selects.
    AnyName,
    /// As `**/.env*`. It may also select a name, but no folder that it merely passes through.
    Named,
}

impl PathUse {
    pub(crate) fn new(place: Place, access: Option<Access>) -> Self {
        Self { place, access, runs_in: false, is_remote: false, filter: None, found: None }
    }

    /// Why a file that was found may not be reached after all.
    pub(crate) fn found_doubt(&self) -> Option<&str> {
        self.found.as_ref()?.doubt.as_deref()
    }

    pub(crate) fn needs_allow_as_found(&self) -> bool {
        self.found_doubt().is_none() && self.place.is_outside_project()
    }
}

/// The sorts of effect.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EffectKind {
    /// A program is run.
    Command,
    /// A path is read.
    Read,
    /// A path is written.
    Write,
    /// A command is given a path, and may read or write it.
    Mention,
    /// A host is contacted.
    Host,
    /// The event itself, which no table maps.
    Event,
    /// Something that could not be read, and may do anything.
    Unknown,
}

/// An effect as traces and approvals show it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct EffectSummary {
    /// Its sort.
    pub kind: EffectKind,
    /// The command, path, host or tool.
    pub subject: String,
    /// A phrase such as "read /etc/hosts".
    pub description: String,
    /// The start and end, in bytes, of the part of the shell line that it came from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub span: Option<[u32; 2]>,
    /// Why it is uncertain.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub doubt: Option<String>,
    /// Whether it gets the default when no rule covers it.
    pub needs_allow: bool,
    /// The classes that it surely has.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub does: Vec<Class>,
    /// The others that it may have.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub may_do: Vec<Class>,
    /// What it does in plain words, such as "deletes 3 pods", unless that is routine work.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub says: Option<String>,
    /// Where a command lands, by the keys of `target`. `*` is all, and `…` what is not known.
    #[serde(default, skip_serializing_if = "Targets::is_empty")]
    #[cfg_attr(feature = "openapi", schema(value_type = std::collections::BTreeMap<String, Vec<String>>))]
    pub target: Targets,
    /// The task or script that it is part of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
}

impl Effect {
    pub(crate) fn new(body: Body) -> Self {
        let mut classes = Classes::default();
        if let Body::Unknown(why) = &body {
            classes.add_maybe(ClassSet::ALL, || why.clone());
        }
        Self { body, classes, needs_allow: true, span: None, source: None }
    }

    /// What it surely does, as a phrase that follows "it", unless that is routine work or
    /// nothing is known of it.
    pub fn says(&self) -> Option<&str> {
        let is_routine = self.classes.sure().is_within(ClassSet::ROUTINE);
        self.classes.says().filter(|phrase| !is_routine && *phrase != Class::Unknown.phrase())
    }

    /// Its sort.
    pub fn kind(&self) -> EffectKind {
        match &self.body {
            Body::Command(_) => EffectKind::Command,
            Body::Path(used) => match used.access.map(Access::broadly) {
                Some(Access::Write) => EffectKind::Write,
                Some(_) => EffectKind::Read,
                None => EffectKind::Mention,
            },
            Body::Host(_) => EffectKind::Host,
            Body::Event { .. } => EffectKind::Event,
            Body::Unknown(_) => EffectKind::Unknown,
        }
    }

    /// Whether it gets the default when no rule covers it. Wrappers, mentions, and a command's
    /// hosts and paths in the project do not: they matter only to rules that object to them.
    pub fn needs_allow(&self) -> bool {
        self.needs_allow
    }

    /// Whether it is a host that the call picks for a command or a tool, which an allow for what
    /// that does is not enough for.
    pub fn is_chosen_host(&self) -> bool {
        matches!(&self.body, Body::Host(host) if host.is_chosen)
    }

    /// Whether no rule could tell it from `other`, which the same call has under other facts.
    pub fn is_like(&self, other: &Self) -> bool {
        let is_same_thing = match (&self.body, &other.body) {
            (Body::Path(own), Body::Path(other)) => {
                let said = |used: &PathUse| {
                    (used.access, used.found_doubt().is_some(), used.place.in_project().is_some())
                };
                (&own.place.named, &own.place.linked, said(own))
                    == (&other.place.named, &other.place.linked, said(other))
            }
            (Body::Command(own), Body::Command(other)) => {
                let real =
                    |command: &Command| command.location.as_ref().map(|it| it.real().to_owned());
                (&own.program, &own.args, real(own)) == (&other.program, &other.args, real(other))
            }
            (own, other) => own == other,
        };
        let classes = |effect: &Self| (effect.classes.sure(), effect.classes.maybe());
        is_same_thing
            && classes(self) == classes(other)
            && self.summary().target == other.summary().target
    }

    /// Whether it is a file that the call reaches without naming it.
    pub fn is_found(&self) -> bool {
        matches!(&self.body, Body::Path(used) if used.found.is_some())
    }

    /// The bytes of the shell line that it came from.
    pub fn span(&self) -> Option<Range<usize>> {
        self.span.clone()
    }

    /// The task or script that it is part of. Its span is then that of the command that runs this.
    pub fn source(&self) -> Option<&Source> {
        self.source.as_deref()
    }

    /// The command, path, host or tool, with `…` for what is computed.
    pub fn subject(&self) -> String {
        match &self.body {
            Body::Command(command) => command.show(),
            Body::Path(used) => symbolic::show(used.place.real()),
            Body::Host(host) => symbolic::show(&host.name),
            Body::Event { name, .. } => name.clone(),
            Body::Unknown(_) => "…".to_owned(),
        }
    }

    /// A phrase that starts with a verb, such as "read /etc/hosts".
    pub fn describe(&self) -> String {
        let subject = self.subject();
        match &self.body {
            Body::Command(_) => format!("run `{subject}`"),
            Body::Path(used) => {
                let verb = if used.runs_in {
                    "run in"
                } else {
                    used.access.map_or("mention", Access::as_str)
                };
                match used.place.linked.last() {
                    Some(_) => {
                        format!("{verb} {subject} (through {})", symbolic::show(&used.place.named))
                    }
                    None => format!("{verb} {subject}"),
                }
            }
            Body::Host(_) => format!("contact {subject}"),
            Body::Event { is_tool: true, .. } => format!("call {subject}"),
            Body::Event { .. } => format!("do {subject}"),
            Body::Unknown(_) => "do something that cannot be told from the call".to_owned(),
        }
    }

    /// Why a rule may be unable to say yes or no to it.
    pub fn doubt(&self) -> Option<String> {
        let of_classes = || self.classes.doubt().map(str::to_owned);
        match &self.body {
            Body::Command(command) => {
                let is_altered = command.altered_by.is_some();
                of_classes().filter(|_| !is_altered).or_else(|| command.doubt())
            }
            Body::Path(used) => {
                used.found_doubt().or(symbolic::doubt(&used.place.named)).map(str::to_owned)
            }
            Body::Host(host) => host.doubt().map(str::to_owned),
            Body::Event { .. } => of_classes(),
            Body::Unknown(why) => Some(why.clone()),
        }
    }

    /// The effect in a form that can be stored and sent.
    pub fn summary(&self) -> EffectSummary {
        let offset = |at: usize| u32::try_from(at).unwrap_or(u32::MAX);
        EffectSummary {
            kind: self.kind(),
            subject: self.subject(),
            description: self.describe(),
            span: self.span.as_ref().map(|span| [offset(span.start), offset(span.end)]),
            doubt: self.doubt(),
            needs_allow: self.needs_allow,
            does: self.classes.sure().iter().collect(),
            may_do: self.classes.maybe().iter().collect(),
            says: self.says().map(str::to_owned),
            target: match &self.body {
                Body::Command(command) => command.landing.summary(),
                _ => Targets::new(),
            },
            source: self.source().cloned(),
        }
    }
}
