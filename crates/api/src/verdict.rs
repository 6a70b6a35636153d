//! What an agent sends besides events, and what it gets back.

use std::ops::Deref;

use jiff::Timestamp;
use policy::AskAt;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The server's answer to an event or a question. It dereferences to the engine's verdict.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Verdict {
    /// The id of its entry in the log.
    pub id: String,
    /// The event's `call_id`, or one that the server made up.
    pub call_id: String,
    /// The decision, why, and any rewritten payload.
    #[serde(flatten)]
    pub ruling: policy::Verdict,
    /// False when the agent is only observed, so that the host's own prompts apply.
    #[serde(default = "enforced_by_default")]
    pub enforced: bool,
    /// The approval that the call waits for, or that settled it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub approval: Option<ApprovalLink>,
    /// What a person filled in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answer: Option<Value>,
    /// The version of what `GET /v1/offline` gives. Without it, an outage denies.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub outage_terms: Option<String>,
}

fn enforced_by_default() -> bool {
    true
}

impl Deref for Verdict {
    type Target = policy::Verdict;

    fn deref(&self) -> &policy::Verdict {
        &self.ruling
    }
}

/// Where a person can answer, and until when.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ApprovalLink {
    /// The approval's id.
    pub id: String,
    /// Its page in the console.
    pub url: String,
    /// When it expires unanswered.
    #[serde(serialize_with = "crate::time::millis")]
    #[cfg_attr(feature = "openapi", schema(value_type = String, format = DateTime))]
    pub expires_at: Timestamp,
    /// Where it may be answered.
    #[serde(default, skip_serializing_if = "AskAt::is_queue")]
    pub ask_at: AskAt,
}

/// The action of the event that stands for a [`Question`] in approvals and in the log.
pub const QUESTION: &str = "question";

/// An agent's question to a person.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Question {
    /// What to ask.
    pub message: String,
    /// An MCP elicitation schema for the answer. Without one, the answer is yes or no.
    #[serde(default, alias = "requestedSchema", skip_serializing_if = "Option::is_none")]
    pub requested_schema: Option<Value>,
    /// The agent's session.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub session: Option<String>,
    /// Names this question, so that sending it again continues the same wait.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub call_id: Option<String>,
}
