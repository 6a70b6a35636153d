//! An entry as exports and streams give it.

use serde::Serialize;
use serde_json::value::RawValue;

use super::chain::StoredEntry;
use crate::Result;

#[derive(Serialize)]
pub(crate) struct Line<'a> {
    seq: i64,
    at: i64,
    kind: &'static str,
    agent_id: Option<i64>,
    /// Only where `entry` is from before decisions carried their owner.
    #[serde(skip_serializing_if = "Option::is_none")]
    owner: Option<&'a str>,
    hash: &'a str,
    /// Byte for byte what was hashed, unless it has been erased.
    entry: &'a RawValue,
}

impl StoredEntry {
    pub(crate) fn kind(&self) -> &'static str {
        if self.agent_id.is_some() { "decision" } else { "audit" }
    }

    pub(crate) fn line(&self) -> Result<Line<'_>> {
        Ok(Line {
            seq: self.seq,
            at: self.at,
            kind: self.kind(),
            agent_id: self.agent_id,
            owner: self.earlier_owner.as_deref(),
            hash: &self.hash,
            entry: serde_json::from_str(&self.body)?,
        })
    }
}
