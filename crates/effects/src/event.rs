//! What an agent sends.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::machine::Machine;

/// The action of an event that names none.
pub const TOOL_CALL: &str = "tool_call";
/// The action that carries a tool's output, with the call that produced it.
pub const TOOL_RESULT: &str = "tool_result";
/// The actions that mark a point in a turn. They need no allow, and their payload is `content`.
pub const LIFECYCLE_ACTIONS: [&str; 6] =
    ["session_start", "request", "model_request", "model_response", TOOL_RESULT, "turn_finish"];

/// One thing that an agent is about to do.
///
/// Unknown keys are refused, so that a misspelt `argumnets` is never judged as an empty call.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Event {
    /// `tool_call` when absent, a lifecycle action, or any custom name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action: Option<String>,
    /// The agent's session, which holds labels, state and limits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session: Option<String>,
    /// Names this call, so that sending it again continues the same wait.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub call_id: Option<String>,
    /// The agent's program, such as `claude-code`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub client: Option<String>,
    /// The tool's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tool: Option<String>,
    /// The tool's input.
    #[serde(skip_serializing_if = "Value::is_null")]
    pub arguments: Value,
    /// The payload of a lifecycle action.
    #[serde(skip_serializing_if = "Value::is_null")]
    pub content: Value,
    /// Anything else that rules may test; all that a custom action is judged on.
    #[serde(skip_serializing_if = "Value::is_null")]
    pub context: Value,
    /// The directory that the call runs in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cwd: Option<String>,
    /// What `./` means in rules; `cwd` when absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub project: Option<String>,
    /// What `~/` means.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub home: Option<String>,
    /// Symbolic links on the way to the paths that the call names: an absolute path, and where it
    /// really leads. Allow rules see the real path; deny and ask rules see both.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub links: BTreeMap<String, String>,
    /// The facts that a hook has gathered. Without them, the call is judged on what it says.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(deserialize_with = "crate::objects::optional")]
    pub machine: Option<Box<Machine>>,
    /// False when nobody can be waited for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub interactive: Option<bool>,
}

impl Event {
    /// A call of `tool` with `arguments`, and nothing else.
    pub fn tool_call(tool: impl Into<String>, arguments: Value) -> Self {
        Self { tool: Some(tool.into()), arguments, ..Self::default() }
    }

    /// The action, with its default applied.
    pub fn action(&self) -> &str {
        self.action.as_deref().unwrap_or(TOOL_CALL)
    }

    /// Whether its action is one of [`LIFECYCLE_ACTIONS`].
    pub fn is_lifecycle(&self) -> bool {
        self.action.as_deref().is_some_and(|action| LIFECYCLE_ACTIONS.contains(&action))
    }

    /// The project, with its default applied.
    pub fn project(&self) -> Option<&str> {
        self.project.as_deref().or(self.cwd.as_deref())
    }
}
