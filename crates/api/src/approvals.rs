//! Calls and questions that wait for a person.

use std::ops::Deref;

use effects::EffectSummary;
use jiff::Timestamp;
use policy::{AskAt, Event, grant::GrantTarget};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    grants::{GrantScope, NewGrant},
    log::LogEntry,
    page::paged,
};

/// A call or a question that waits, or waited, for a person.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Approval {
    /// Its id.
    pub id: String,
    /// Its page in the console.
    pub url: String,
    /// Whether it is a call or a question.
    pub kind: ApprovalKind,
    /// Where it stands.
    pub status: ApprovalStatus,
    /// The agent that asked.
    pub agent: String,
    /// That agent's owner.
    pub owner: Option<String>,
    /// The call as it would run, after rewrites and corrections. Secrets are masked once it is
    /// settled. A question is an event with the action `question` and its message as `content`.
    pub event: Event,
    /// Whether long text was cut from `event`. That happens in lists, and once it is settled.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub cut: bool,
    /// Why it asks, or the question.
    pub reason: String,
    /// The rules that ask, in order.
    pub deciding_rules: Vec<String>,
    /// What each asker needs, and how far it has got.
    pub askers: Vec<Asker>,
    /// Where it may be answered.
    #[serde(default, skip_serializing_if = "AskAt::is_queue")]
    pub ask_at: AskAt,
    /// The answer at the terminal, as the agent's machine reported it, even if another came first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reported: Option<AnswerAction>,
    /// The effects that need approval.
    pub effects: Vec<EffectSummary>,
    /// Which rule asks about which effect, and why.
    pub asked: Vec<policy::Asked>,
    /// The shell line that the spans of `effects` and `asked` are in. A list shortens it; it is absent where it was masked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<String>,
    /// The MCP elicitation schema that an acceptance must fill in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub form: Option<Value>,
    /// The form's values that the acceptances so far are for. Masked and cut in lists, and once it is settled.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub content: Option<Value>,
    /// The narrowest grants that together cover the call; empty where none could.
    pub offers: Vec<GrantTarget>,
    /// The answers so far, oldest first.
    pub reviews: Vec<Review>,
    /// Starts at 1 and grows when the call is corrected, or the values that others are to sign change.
    pub revision: u32,
    /// Whether `event` has a reviewer's arguments in place of the agent's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub corrected: bool,
    /// When it was made.
    #[serde(serialize_with = "crate::time::millis")]
    #[cfg_attr(feature = "openapi", schema(value_type = String, format = DateTime))]
    pub created_at: Timestamp,
    /// When it expires unanswered.
    #[serde(serialize_with = "crate::time::millis")]
    #[cfg_attr(feature = "openapi", schema(value_type = String, format = DateTime))]
    pub expires_at: Timestamp,
    /// When it stopped being pending.
    #[serde(serialize_with = "crate::time::optional_millis")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<String>, format = DateTime))]
    pub settled_at: Option<Timestamp>,
    /// What settled it, where no reviewer's answer tells: a grant, a publish, a withdrawal.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub settled_because: Option<String>,
    /// When a call used the acceptance.
    #[serde(serialize_with = "crate::time::optional_millis")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<String>, format = DateTime))]
    pub used_at: Option<Timestamp>,
    /// Why the acceptance ended without letting a call through.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unused_because: Option<String>,
    /// Why the caller cannot accept it; null when they can.
    pub cannot_answer: Option<String>,
    /// Whether the caller can decline or cancel it, as they may even where only approvers may accept.
    pub can_cancel: bool,
    /// The scopes in which the caller can grant it.
    pub grant_scopes: Vec<GrantScope>,
}

/// What an approval is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ApprovalKind {
    /// An event that a profile asks about.
    Call,
    /// An agent's question.
    Question,
}

/// Where an approval stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum ApprovalStatus {
    /// It waits for an answer.
    Pending,
    /// The call may run, once.
    Accepted,
    /// A person refused.
    Declined,
    /// It was dismissed, withdrawn or overtaken, or its correction is denied or asks again.
    Cancelled,
    /// Nobody answered in time.
    Expired,
}

impl ApprovalStatus {
    /// Every status.
    pub const ALL: [Self; 5] =
        [Self::Pending, Self::Accepted, Self::Declined, Self::Cancelled, Self::Expired];

    /// The word on the wire.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Pending => "pending",
            Self::Accepted => "accepted",
            Self::Declined => "declined",
            Self::Cancelled => "cancelled",
            Self::Expired => "expired",
        }
    }
}

/// One reason for an approval, and who must agree.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Asker {
    /// The rule; null for the profile's default and for a question.
    pub rule: Option<String>,
    /// Why it asks.
    pub reason: String,
    /// The group that must accept; null when the owner, a reviewer or an admin may.
    pub group: Option<String>,
    /// How many different people must accept.
    pub needed: u32,
    /// Those who have.
    pub accepted_by: Vec<String>,
    /// Who else may answer once it has waited.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub escalation: Option<Escalation>,
}

/// A further group that is told, and may also answer, when nobody has.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Escalation {
    /// The group.
    pub to: String,
    /// When it is due.
    #[serde(serialize_with = "crate::time::millis")]
    #[cfg_attr(feature = "openapi", schema(value_type = String, format = DateTime))]
    pub at: Timestamp,
    /// Whether it has happened.
    pub escalated: bool,
}

/// What the user last asked of the agent before a call.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct UserRequest {
    /// Their words as the agent reported them, masked and cut to 4 KiB.
    pub text: String,
    /// When.
    #[serde(serialize_with = "crate::time::millis")]
    #[cfg_attr(feature = "openapi", schema(value_type = String, format = DateTime))]
    pub at: Timestamp,
}

/// One person's answer.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Review {
    /// Who answered.
    pub by: String,
    /// What they answered.
    pub action: AnswerAction,
    /// Their note.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// When.
    #[serde(serialize_with = "crate::time::millis")]
    #[cfg_attr(feature = "openapi", schema(value_type = String, format = DateTime))]
    pub at: Timestamp,
    /// Whether they corrected the call.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub corrected: bool,
    /// Whether a later change of the call or of the form's values voided this acceptance.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub lapsed: bool,
}

/// An approval with all that its page shows. It dereferences to the approval.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ApprovalDetail {
    /// The approval.
    #[serde(flatten)]
    pub approval: Approval,
    /// The arguments that reviewers saw before the first correction, masked and cut.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub before_correction: Option<EarlierArguments>,
    /// The user's latest request in the session, if the log has its words.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub request: Option<UserRequest>,
    /// The session's last entries in the log up to this approval, newest first. Empty for a member
    /// who does not own the agent.
    pub recent: Vec<LogEntry>,
    /// The approval as an MCP `elicitation/create` request.
    pub elicitation: Elicitation,
}

/// Arguments that a reviewer has replaced.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct EarlierArguments {
    /// The arguments.
    pub arguments: Value,
    /// Whether long text was cut from them.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub cut: bool,
}

impl Deref for ApprovalDetail {
    type Target = Approval;

    fn deref(&self) -> &Approval {
        &self.approval
    }
}

/// An MCP `elicitation/create` request.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Elicitation {
    /// Always `elicitation/create`.
    pub method: String,
    /// What to ask.
    pub params: ElicitationParams,
}

/// The parameters of an [`Elicitation`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ElicitationParams {
    /// `form` when there is one to fill in, else `url`.
    pub mode: String,
    /// Why it asks.
    pub message: String,
    /// The form; an object with no properties where there is none.
    #[serde(rename = "requestedSchema")]
    pub requested_schema: Value,
    /// The approval's id.
    #[serde(rename = "elicitationId")]
    pub elicitation_id: String,
    /// The approval's page, in `url` mode.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    /// The event's action.
    pub phase: String,
    /// The first asker.
    pub policy_name: String,
    /// Every asker, when there are several.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub policy_names: Vec<String>,
    /// The payload, cut to 1,024 characters.
    pub content_preview: String,
}

/// A person's answer to an approval.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Answer {
    /// What they answer.
    pub action: AnswerAction,
    /// A note, which the agent gets in the verdict.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// The filled-in form, with `accept`. Without it, the values that others have signed stand;
    /// other values void their acceptances.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub content: Option<Value>,
    /// Corrected arguments, with `accept`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub arguments: Option<Value>,
    /// A grant to make, with `accept`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grant: Option<NewGrant>,
    /// The revision that they saw. The answer is refused if the call or the form's values have changed since.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub revision: Option<u32>,
}

impl From<AnswerAction> for Answer {
    fn from(action: AnswerAction) -> Self {
        Self { action, note: None, content: None, arguments: None, grant: None, revision: None }
    }
}

/// What a person can answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum AnswerAction {
    /// Let it run.
    Accept,
    /// Refuse it.
    Decline,
    /// Dismiss it without judging it.
    Cancel,
}

paged! {
    /// Which approvals to list. Pending ones come oldest first, any other list newest first.
    #[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
    #[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
    #[serde(default, deny_unknown_fields)]
    pub struct ApprovalFilter {
        /// Only those that stand so.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub status: Option<ApprovalStatus>,
        /// Only this agent's.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub agent: Option<String>,
        /// Only this session's.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub session: Option<String>,
        /// Only those whose agent, call or reason contains this text, in any letter case.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub q: Option<String>,
    }
}

/// Which pending approvals to cancel: with neither `agent` nor `session`, all that the caller can.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct CancelAll {
    /// Only this agent's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent: Option<String>,
    /// Only this session's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session: Option<String>,
    /// A note, which the agents get in their verdicts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}
