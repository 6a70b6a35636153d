//! Checking the chain.

use std::fmt;

use api::{AuditEntry, Verification};

use crate::{
    Caller, Error, Result, Service,
    db::{On, sql},
    installation::InstallationValue,
    log::{chain::StoredEntry, seals::SealCheck},
};

/// The action of the entry that vouches for where a pruned log starts.
pub(super) const PRUNE: &str = "log.prune";

/// A point in the chain, written `NUMBER:HASH`.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct ChainPosition {
    pub(super) seq: i64,
    pub(super) hash: String,
}

impl ChainPosition {
    fn parse(text: &str) -> Option<Self> {
        let (seq, hash) = text.trim().split_once(':')?;
        let position = Self { seq: seq.parse().ok()?, hash: hash.to_ascii_lowercase() };
        let is_hash = hash.len() == 64 && hash.bytes().all(|byte| byte.is_ascii_hexdigit());
        Some(position)
            .filter(|position| (position.seq > 0 && is_hash) || *position == Self::default())
    }
}

impl fmt::Display for ChainPosition {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", self.seq, self.hash)
    }
}

impl Service {
    /// Looks for a changed or removed entry. With the `head` of an earlier verification, it also
    /// finds a cut-off end, and a chain that was rewritten whole.
    pub async fn verify_audit(&self, caller: &Caller, head: Option<&str>) -> Result<Verification> {
        caller.for_reading_log().require_admin()?;
        let malformed = || {
            Error::malformed(
                "malformed_head",
                "A head is `NUMBER:HASH`, as a verification gives it.",
            )
        };
        let noted =
            head.map(|head| ChainPosition::parse(head).ok_or_else(malformed)).transpose()?;
        let mut snapshot = self.db().snapshot().await?;
        let pruned = InstallationValue::PrunedThrough.get((&mut snapshot).into()).await?;
        // If this is damaged, the first entry will not follow from it.
        let start = pruned.as_deref().and_then(ChainPosition::parse).unwrap_or_default();
        let mut last = start.clone();
        let mut seals = SealCheck::default();
        let mut fault = walk((&mut snapshot).into(), &mut last, noted.as_ref(), &mut seals).await?;
        if let Some(seq) = seals.first_unsealed().filter(|_| fault.is_none()) {
            fault = Some(format!("entry {seq} has been changed, and not by a recorded erasure"));
            let before = sql("SELECT hash FROM log WHERE seq = $1").bind(seq - 1);
            last = match before.optional(&mut snapshot).await? {
                Some(row) => ChainPosition { seq: seq - 1, hash: row.get("hash")? },
                None => start.clone(),
            };
        }
        Ok(Verification {
            entries: (last.seq - start.seq).cast_unsigned(),
            head: last.to_string(),
            fault,
            erasures: seals.erasures,
        })
    }
}

/// Moves `last` along the chain for as long as it is sound, and gives the first fault.
async fn walk(
    mut on: On<'_>,
    last: &mut ChainPosition,
    noted: Option<&ChainPosition>,
    seals: &mut SealCheck,
) -> Result<Option<String>> {
    let start = last.clone();
    let mut is_vouched_for = start.seq == 0;
    let mut unread = i64::MIN..i64::MAX;
    let contradicts = |position: &ChainPosition| {
        noted.is_some_and(|noted| noted.seq == position.seq && noted != position)
    };
    while !unread.is_empty() {
        for stored in StoredEntry::next_page(on.again(), &mut unread).await? {
            if contradicts(last) {
                break;
            }
            let expected = last.seq + 1;
            if stored.seq > expected {
                return Ok(Some(format!("entry {expected} has been removed")));
            }
            let noted_seq = noted.map_or(0, |noted| noted.seq);
            if stored.seq < expected || !seals.follow(&stored, &last.hash, noted_seq) {
                return Ok(Some(format!("entry {} has been changed", stored.seq)));
            }
            is_vouched_for = is_vouched_for || vouches_for(&stored, &start);
            *last = ChainPosition { seq: stored.seq, hash: stored.hash };
        }
    }
    Ok(if contradicts(last) {
        Some(format!(
            "entry {} is not the one that was noted, so the log has been rewritten",
            last.seq
        ))
    } else if let Some(noted) = noted.filter(|noted| noted.seq > last.seq) {
        Some(format!(
            "the log ends at entry {}, but had reached {}, so its end has been cut off",
            last.seq, noted.seq
        ))
    } else if !is_vouched_for {
        Some(format!("entries up to {} have been removed, and not by retention", start.seq))
    } else {
        None
    })
}

fn vouches_for(stored: &StoredEntry, start: &ChainPosition) -> bool {
    let is_prune = |entry: AuditEntry| entry.action == PRUNE && entry.subject == start.to_string();
    stored.agent_id.is_none() && stored.decode().is_ok_and(is_prune)
}
