//! What a remembered approval allows, and the narrowest useful one for a call.

mod offer;

use std::fmt;

pub use offer::offers;
use serde::{Deserialize, Serialize};

use crate::effects::{Access, Effect, EffectKind};
use crate::select::{
    CommandSelector, EffectSelector, HostSelector, PathSelector, SelectorError, Stance,
    ToolSelector,
};
use crate::{Event, Truth};

/// What a grant allows. Each pattern is written as in a profile's allow rule.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(untagged, try_from = "Fields")]
pub enum GrantTarget {
    /// Commands that start with these words.
    Command {
        /// The leading words.
        command: String,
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
    /// Every call of a tool.
    Tool {
        /// A glob on its name.
        tool: String,
    },
}

/// Read apart from the enum, so that two targets in one grant are refused, not half ignored.
#[derive(Deserialize)]
struct Fields {
    command: Option<String>,
    path: Option<String>,
    access: Option<Access>,
    host: Option<String>,
    tool: Option<String>,
}

impl TryFrom<Fields> for GrantTarget {
    type Error = &'static str;

    fn try_from(fields: Fields) -> Result<Self, Self::Error> {
        match (fields.command, fields.path, fields.host, fields.tool, fields.access) {
            (Some(command), None, None, None, None) => Ok(Self::Command { command }),
            (None, Some(path), None, None, access) => Ok(Self::Path { path, access }),
            (None, None, Some(host), None, None) => Ok(Self::Host { host }),
            (None, None, None, Some(tool), None) => Ok(Self::Tool { tool }),
            _ => Err(
                "a grant names exactly one of `command`, `path`, `host` and `tool`, and `access` only with `path`",
            ),
        }
    }
}

impl GrantTarget {
    /// Compiles the pattern, or says what is wrong with it.
    pub fn compile(&self) -> Result<CompiledGrant, SelectorError> {
        let (Self::Command { command: pattern }
        | Self::Path { path: pattern, .. }
        | Self::Host { host: pattern }
        | Self::Tool { tool: pattern }) = self;
        if pattern.starts_with('!') {
            let message =
                "a grant cannot start with `!`, which would allow everything else".to_owned();
            return Err(SelectorError { index: 0, message });
        }
        Ok(CompiledGrant(match self {
            Self::Command { .. } => {
                Compiled::Effect(EffectSelector::Command(CommandSelector::new(vec![
                    pattern.as_str().into(),
                ])?))
            }
            Self::Path { access, .. } => {
                Compiled::Effect(EffectSelector::Path(PathSelector::new(&[pattern], *access)?))
            }
            Self::Host { .. } => {
                Compiled::Effect(EffectSelector::Host(HostSelector::new(&[pattern])?))
            }
            Self::Tool { .. } => Compiled::Tool(ToolSelector::new(&[pattern])?),
        }))
    }

    /// Compiles the pattern and asks [`CompiledGrant::covers`]. One that is not valid covers nothing.
    pub fn covers(&self, event: &Event, effect: &Effect) -> bool {
        self.compile().is_ok_and(|grant| grant.covers(event, effect))
    }
}

impl fmt::Display for GrantTarget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Command { command } => write!(f, "run `{command}`"),
            Self::Path { path, access } => {
                write!(f, "{} {path}", access.map_or("read and write", Access::as_str))
            }
            Self::Host { host } => write!(f, "contact {host}"),
            Self::Tool { tool } => write!(f, "call {tool}"),
        }
    }
}

/// A [`GrantTarget`] that is ready to match.
#[derive(Debug, Clone, PartialEq)]
pub struct CompiledGrant(Compiled);

#[derive(Debug, Clone, PartialEq)]
enum Compiled {
    Effect(EffectSelector),
    Tool(ToolSelector),
}

impl CompiledGrant {
    /// Whether it surely allows `effect`, one of `event`'s. A maybe is never covered.
    pub fn covers(&self, event: &Event, effect: &Effect) -> bool {
        match &self.0 {
            Compiled::Effect(selector) => selector.matches(effect, Stance::Allow) == Truth::Yes,
            Compiled::Tool(selector) => {
                effect.kind() != EffectKind::Unknown && selector.matches(event.tool.as_deref())
            }
        }
    }
}
