//! The audit trail: the log as a whole, with answers and admin actions among the decisions.

use jiff::Timestamp;
use policy::Decision;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::page::paged;

/// Something that a person, an agent or the server did, other than a decision.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct AuditEntry {
    /// When.
    #[serde(serialize_with = "crate::time::millis")]
    #[cfg_attr(feature = "openapi", schema(value_type = String, format = DateTime))]
    pub at: Timestamp,
    /// Who: a person's name, `agent:NAME`, `(command line)` or `(server)`.
    pub actor: String,
    /// What, such as `profile.save` or `approval.accept`.
    pub action: String,
    /// The name or id of what it was done to.
    pub subject: String,
    /// The particulars, which depend on the action.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub detail: Value,
    /// Whether erasing a person changed it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub erased: bool,
}

paged! {
    /// Which audit entries to list, newest first.
    #[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
    #[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
    #[serde(default, deny_unknown_fields)]
    pub struct AuditFilter {
        /// Words or parts of them, in any letter case, from any field.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub q: Option<String>,
        /// What was done, such as `approval.accept`.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub action: Option<String>,
        /// Who did it, in any letter case.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub actor: Option<String>,
        /// At or after this time.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "openapi", param(value_type = Option<String>, format = DateTime))]
        pub since: Option<Timestamp>,
        /// Before this time.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "openapi", param(value_type = Option<String>, format = DateTime))]
        pub until: Option<Timestamp>,
    }
}

/// What verifying the chain found.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Verification {
    /// How many entries were sound.
    pub entries: u64,
    /// The last sound entry, as `NUMBER:HASH`. Note it elsewhere to detect a cut-off end later.
    pub head: String,
    /// The first thing that is wrong; null when the chain is whole.
    pub fault: Option<String>,
    /// The erasures that the log records, oldest first. Check that each was really ordered.
    #[serde(default)]
    pub erasures: Vec<RecordedErasure>,
}

/// An erasure, as the chain records it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct RecordedErasure {
    /// The number of its first record.
    pub seq: u64,
    /// When.
    #[serde(serialize_with = "crate::time::millis")]
    #[cfg_attr(feature = "openapi", schema(value_type = String, format = DateTime))]
    pub at: Timestamp,
    /// Who ordered it.
    pub actor: String,
    /// What stands for the person's name.
    pub pseudonym: String,
    /// How many entries it changed.
    pub entries: u64,
    /// The last entry up to the given head that it changed since that head was noted. Up to this
    /// entry, the head proves nothing unless the erasure is genuine.
    pub behind_head: Option<u64>,
}

/// What erasing a person did.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Erasure {
    /// What now stands for their name.
    pub pseudonym: String,
    /// How many log entries were changed.
    pub entries: u64,
    /// How many agents were deleted.
    pub agents: u64,
}

/// How an export is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[derive(Default)]
#[non_exhaustive]
pub enum ExportFormat {
    /// One JSON object a line, from which the chain can be verified.
    #[default]
    Jsonl,
    /// CSV in which a spreadsheet finds no formula.
    Csv,
}

/// The two sorts of entry.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum EntryKind {
    /// A verdict.
    Decision,
    /// An answer or an admin's action.
    Audit,
}

/// What to export, oldest first. All that is given must hold.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
#[serde(default, deny_unknown_fields)]
pub struct Export {
    /// `jsonl` when absent.
    pub format: ExportFormat,
    /// Only entries after the one with this `seq`, to go on from an earlier export.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", param(schema_with = sequence_number))]
    pub after: Option<u64>,
    /// Only entries of this sort.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", param(inline))]
    pub kind: Option<EntryKind>,
    /// Words or parts of them, as in a search of the log.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub q: Option<String>,
    /// Only what this person did, in any letter case.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub actor: Option<String>,
    /// Only this session's decisions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session: Option<String>,
    /// Only verdicts with this decision.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decision: Option<Decision>,
    /// Only verdicts with this cause.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<String>,
    /// Only verdicts of this rule, or that this shadow rule matched.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
    /// Only this tool's calls.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tool: Option<String>,
    /// Only this approval's ask, its answers and grants, and how its call ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub approval: Option<String>,
    /// Only asks about this, such as `program:git`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub about: Option<String>,
    /// Only the decisions of agents that this person owned at the time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner: Option<String>,
    /// Only this agent's decisions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent: Option<String>,
    /// An event's action, such as `tool_call`, or an audit entry's, such as `profile.save`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action: Option<String>,
    /// At or after this time.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", param(value_type = Option<String>, format = DateTime))]
    pub since: Option<Timestamp>,
    /// Before this time.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", param(value_type = Option<String>, format = DateTime))]
    pub until: Option<Timestamp>,
}

/// utoipa calls a `u64` an `int64`, which has only half its range.
#[cfg(feature = "openapi")]
fn sequence_number() -> utoipa::openapi::ObjectBuilder {
    use utoipa::openapi::{ObjectBuilder, Type};
    ObjectBuilder::new().schema_type(Type::Integer).minimum(Some(0))
}
