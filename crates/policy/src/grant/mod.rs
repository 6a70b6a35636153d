//! What a remembered approval allows, and the narrowest useful one for a call.

mod classes;
mod command;
mod index;
pub mod limits;
mod offer;
pub mod parts;
pub mod spell;

use std::fmt;

use classes::Granted;
pub use classes::describe_classes;
use command::CommandGrant;
pub use effects::describe_targets;
pub use index::{GrantFinder, GrantIndex};
pub use limits::{Limits, describe_limits};
pub use offer::offers;
use serde::{Deserialize, Serialize};

use crate::{Event, Truth};
use effects::select::{
    EffectSelector, HostSelector, PathSelector, SelectorError, Stance, TargetSelector, ToolSelector,
};
use effects::{Access, Class, ClassSet, Effect, EffectKind, Targets};

/// What a grant allows. Each pattern is written as in a profile's allow rule.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(untagged, try_from = "Fields")]
pub enum GrantTarget {
    /// Commands that start with these words. Where those name a host, a branch or a path to write,
    /// it covers no other.
    Command {
        /// The leading words.
        command: String,
        /// Whether it covers no destination, amount or forcing option at all but those in its words.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        narrow: bool,
        /// What it may do. Any class but `reads` also stands for routine work. When absent, anything
        /// but `destroys`, `reveals` and `administers`.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        does: Vec<Class>,
        /// Globs on where it may land, for some keys of a rule's `target`. When absent, anywhere.
        #[serde(default, skip_serializing_if = "Targets::is_empty")]
        #[cfg_attr(feature = "openapi", schema(value_type = std::collections::BTreeMap<String, Vec<String>>))]
        target: Targets,
    },
    /// Paths that match a glob.
    Path {
        /// The glob.
        path: String,
        /// Both when absent.
        #[serde(skip_serializing_if = "Option::is_none")]
        access: Option<Access>,
    },
    /// Hosts that match a glob.
    Host {
        /// The glob.
        host: String,
    },
    /// Calls of a tool.
    Tool {
        /// A glob on its name.
        tool: String,
        /// The amounts and destinations that its arguments may have: for each dotted key, the
        /// largest number or a list of values. When absent, any.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "openapi", schema(value_type = Option<Object>))]
        within: Option<Limits>,
        /// What it may do, as for a command.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        does: Vec<Class>,
    },
}

/// Read apart from the enum, so that two targets in one grant are refused, not half ignored.
#[derive(Deserialize)]
struct Fields {
    command: Option<String>,
    #[serde(default)]
    narrow: bool,
    path: Option<String>,
    access: Option<Access>,
    host: Option<String>,
    tool: Option<String>,
    within: Option<Limits>,
    #[serde(default)]
    does: Vec<Class>,
    #[serde(default)]
    target: Targets,
}

impl TryFrom<Fields> for GrantTarget {
    type Error = &'static str;

    fn try_from(fields: Fields) -> Result<Self, Self::Error> {
        let Fields { narrow, within, does, target, .. } = fields;
        if !target.is_empty() && fields.command.is_none() {
            return Err("`target` goes only with `command`");
        }
        if (narrow && fields.command.is_none()) || (within.is_some() && fields.tool.is_none()) {
            return Err("`narrow` goes only with `command`, and `within` only with `tool`");
        }
        if !does.is_empty() && fields.command.is_none() && fields.tool.is_none() {
            return Err("`does` goes only with `command` or `tool`");
        }
        match (fields.command, fields.path, fields.host, fields.tool, fields.access) {
            (Some(command), None, None, None, None) => {
                Ok(Self::Command { command, narrow, does, target })
            }
            (None, Some(path), None, None, access) => Ok(Self::Path { path, access }),
            (None, None, Some(host), None, None) => Ok(Self::Host { host }),
            (None, None, None, Some(tool), None) => Ok(Self::Tool { tool, within, does }),
            _ => Err(
                "a grant names exactly one of `command`, `path`, `host` and `tool`, and `access` only with `path`",
            ),
        }
    }
}

impl GrantTarget {
    /// Compiles the pattern, or says what is wrong with it.
    #[doc(hidden)]
    pub fn compile(&self) -> Result<CompiledGrant, SelectorError> {
        let (Self::Command { command: pattern, .. }
        | Self::Path { path: pattern, .. }
        | Self::Host { host: pattern }
        | Self::Tool { tool: pattern, .. }) = self;
        if pattern.starts_with('!') {
            let message =
                "a grant cannot start with `!`, which would allow everything else".to_owned();
            return Err(SelectorError { index: 0, message });
        }
        let does = Granted::new(self.does());
        Ok(CompiledGrant(match self {
            Self::Command { narrow, target, .. } => {
                let target = TargetSelector::new(target).map_err(|(_, error)| error)?;
                Compiled::Command(CommandGrant::new(pattern, *narrow, does, target)?)
            }
            Self::Path { access, .. } => {
                Compiled::Effect(EffectSelector::Path(PathSelector::new(&[pattern], *access)?))
            }
            Self::Host { .. } => {
                Compiled::Effect(EffectSelector::Host(HostSelector::new(&[pattern])?))
            }
            Self::Tool { within, .. } => {
                let mut limits = within.iter().flatten();
                if let Some((key, _)) = limits.find(|(_, it)| !it.is_number() && !it.is_array()) {
                    let message = format!("`within` needs a number or a list for `{key}`");
                    return Err(SelectorError { index: 0, message });
                }
                Compiled::Tool(ToolSelector::new(&[pattern])?, within.clone(), does)
            }
        }))
    }

    /// Its `does`; empty if it has none.
    #[doc(hidden)]
    pub fn does(&self) -> &[Class] {
        match self {
            Self::Command { does, .. } | Self::Tool { does, .. } => does,
            Self::Path { .. } | Self::Host { .. } => &[],
        }
    }

    /// A grant without `does` that is made for `effects` gets the classes of those that its pattern
    /// names, if it needs them to cover those.
    #[doc(hidden)]
    pub fn made_for(self, event: &Event, effects: &[Effect]) -> Self {
        let with = |classes: ClassSet| {
            let mut target = self.clone();
            if let Self::Command { does, .. } | Self::Tool { does, .. } = &mut target {
                *does = classes.iter().collect();
            }
            target
        };
        let (Ok(own), Ok(widest), []) =
            (self.compile(), with(ClassSet::ALL).compile(), self.does())
        else {
            return self;
        };
        let named = || effects.iter().filter(|effect| widest.covers(event, effect));
        if named().all(|effect| own.covers(event, effect)) {
            return self;
        }
        with(named().fold(ClassSet::NONE, |all, effect| all | classes::needed(&effect.classes)))
    }

    /// Compiles the pattern and asks [`CompiledGrant::covers`]. One that is not valid covers nothing.
    #[doc(hidden)]
    pub fn covers(&self, event: &Event, effect: &Effect) -> bool {
        self.compile().is_ok_and(|grant| grant.covers(event, effect))
    }
}

impl fmt::Display for GrantTarget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Command { command, target, .. } if !target.is_empty() => {
                write!(f, "run `{command}` on {}", describe_targets(target))
            }
            Self::Command { command, .. } => write!(f, "run `{command}`"),
            Self::Path { path, access } => {
                write!(f, "{} {path}", access.map_or("read and write", Access::as_str))
            }
            Self::Host { host } => write!(f, "contact {host}"),
            Self::Tool { tool, within: Some(limits), .. } if !limits.is_empty() => {
                write!(f, "call {tool} with {}", describe_limits(limits))
            }
            Self::Tool { tool, .. } => write!(f, "call {tool}"),
        }
    }
}

/// A [`GrantTarget`] that is ready to match.
#[derive(Debug, Clone, PartialEq)]
pub struct CompiledGrant(Compiled);

#[derive(Debug, Clone, PartialEq)]
enum Compiled {
    Effect(EffectSelector),
    Command(CommandGrant),
    Tool(ToolSelector, Option<Limits>, Granted),
}

impl CompiledGrant {
    /// Whether it surely allows `effect`, one of `event`'s. A maybe is never covered.
    pub fn covers(&self, event: &Event, effect: &Effect) -> bool {
        match &self.0 {
            Compiled::Effect(selector) => selector.matches(effect, Stance::Allow) == Truth::Yes,
            Compiled::Command(grant) => grant.covers(effect),
            Compiled::Tool(selector, within, does) => {
                effect.kind() != EffectKind::Unknown
                    && does.admits(&effect.classes, does.lists_unknown())
                    && selector.matches(event.tool.as_deref())
                    && within.as_ref().is_none_or(|it| limits::admit(it, &event.arguments))
            }
        }
    }
}
