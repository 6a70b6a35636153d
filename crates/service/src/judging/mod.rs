//! From an event to a logged verdict.
//!
//! Most calls change nothing and ask nobody: they take the [`fast_path`], judged from caches and
//! logged in a batch. Any other is decided inside a transaction, in [`stateful`].

mod anchors;
mod approvals;
mod entry;
pub(crate) mod evaluate;
mod facts;
pub(crate) mod fast_path;
mod provenance;
pub(crate) mod rejudge;
mod report;
mod result_head;
mod stateful;
mod uploads;
pub(crate) mod writer;

use std::sync::Arc;

use self::{anchors::AnchorCache, writer::BatchWriter};
use crate::{
    Result,
    cache::agents::AgentCache,
    checks::Checks,
    locks::KeyedLocks,
    shared_commits::SharedCommits,
    store::{approvals::ApprovalStore, keys::Keys},
    tx::Storage,
};

/// All that judging a call takes.
pub(crate) struct Judge {
    pub(crate) keys: Keys,
    pub(crate) writer: BatchWriter,
    pub(crate) commits: SharedCommits,
    storage: Arc<Storage>,
    agents: Arc<AgentCache>,
    approvals: Arc<ApprovalStore>,
    checks: Arc<Checks>,
    anchors: AnchorCache,
    /// So that repeats of a call do not run its checks side by side.
    call_locks: KeyedLocks<i64>,
}

impl Judge {
    pub(crate) async fn new(
        storage: Arc<Storage>,
        agents: Arc<AgentCache>,
        approvals: Arc<ApprovalStore>,
        checks: Arc<Checks>,
        writer: BatchWriter,
        commits: SharedCommits,
    ) -> Result<Self> {
        Ok(Self {
            keys: Keys::load(&storage.db).await?,
            writer,
            commits,
            storage,
            agents,
            approvals,
            checks,
            anchors: AnchorCache::default(),
            call_locks: KeyedLocks::default(),
        })
    }
}
