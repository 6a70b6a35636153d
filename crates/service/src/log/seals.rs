//! How the chain stays whole when an erasure changes entries.
//!
//! An erased entry keeps its hash, which its text no longer gives. A later entry, the erasure's
//! record, has its **seal**: a digest of its new text, its hash and the hash before it.

use std::collections::BTreeMap;

use api::{AuditEntry, RecordedErasure};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::chain::StoredEntry;

/// The action of an entry that has seals.
pub(crate) const ERASE: &str = "log.erase";

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Seal([u8; 16]);

/// An entry's number, and its seals before and after an erasure. It has none while its hash is
/// right, so an erasure never makes an entry sound that had been tampered with.
#[derive(Serialize, Deserialize)]
pub(crate) struct Resealing(pub(crate) i64, pub(crate) Option<Seal>, pub(crate) Option<Seal>);

/// The body of a `log.erase` entry.
#[derive(Serialize, Deserialize)]
pub(crate) struct ErasureRecord {
    #[serde(flatten)]
    pub(crate) entry: AuditEntry,
    pub(crate) seals: Vec<Resealing>,
}

impl From<Seal> for String {
    fn from(seal: Seal) -> Self {
        hex::encode(seal.0)
    }
}

impl TryFrom<String> for Seal {
    type Error = hex::FromHexError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let mut bytes = [0; 16];
        hex::decode_to_slice(text, &mut bytes).map(|()| Self(bytes))
    }
}

impl StoredEntry {
    /// `None` if its hash is right.
    pub(crate) fn seal_after(&self, previous: &str) -> Option<Seal> {
        let actual = Some(self.hash_after(previous)).filter(|actual| *actual != self.hash)?;
        let digest = Sha256::digest(format!("{actual}\n{}", self.hash));
        digest.first_chunk().copied().map(Seal)
    }

    fn says_it_was_erased(&self) -> bool {
        #[derive(Deserialize)]
        struct Mark {
            erased: bool,
        }
        self.decode().is_ok_and(|Mark { erased }| erased)
    }
}

/// The erased entries and the erasures that a walk along the chain has met.
#[derive(Default)]
pub(crate) struct SealCheck {
    /// Each erased entry's seal, and the one that the records so far give it.
    erased: BTreeMap<i64, (Seal, Option<Seal>)>,
    pub(crate) erasures: Vec<RecordedErasure>,
}

impl SealCheck {
    /// Says false if no erasure can account for the entry. `noted` is the number of an earlier head.
    pub(crate) fn follow(&mut self, stored: &StoredEntry, previous: &str, noted: i64) -> bool {
        if let Some(seal) = stored.seal_after(previous) {
            if !stored.says_it_was_erased() {
                return false;
            }
            self.erased.insert(stored.seq, (seal, None));
        }
        if stored.agent_id.is_none()
            && let Ok(record) = stored.decode::<ErasureRecord>()
            && record.entry.action == ERASE
        {
            self.apply(stored.seq, record, noted);
        }
        true
    }

    /// The first entry that claims to have been erased, and is not as any erasure left it.
    pub(crate) fn first_unsealed(&self) -> Option<i64> {
        let mut erased = self.erased.iter();
        erased.find(|(_, (actual, recorded))| Some(*actual) != *recorded).map(|(seq, _)| *seq)
    }

    fn apply(&mut self, seq: i64, ErasureRecord { entry, seals }: ErasureRecord, noted: i64) {
        for Resealing(changed, before, after) in &seals {
            if let Some((_, recorded)) = self.erased.get_mut(changed).filter(|it| it.1 == *before) {
                *recorded = *after;
            }
        }
        let changed = seals.iter().map(|Resealing(changed, ..)| *changed);
        let behind_head = changed.filter(|changed| *changed <= noted && noted < seq).max();
        let erasure = RecordedErasure {
            seq: seq.cast_unsigned(),
            at: entry.at,
            actor: entry.actor,
            pseudonym: entry.subject,
            entries: seals.len() as u64,
            behind_head: behind_head.map(i64::cast_unsigned),
        };
        // The records of one erasure share its time.
        match self.erasures.last_mut().filter(|last| {
            (last.at, &last.actor, &last.pseudonym)
                == (erasure.at, &erasure.actor, &erasure.pseudonym)
        }) {
            Some(last) => {
                last.entries += erasure.entries;
                last.behind_head = last.behind_head.max(erasure.behind_head);
            }
            None => self.erasures.push(erasure),
        }
    }
}
