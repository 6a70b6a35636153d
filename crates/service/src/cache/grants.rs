//! An agent's grants, ready for the engine.

use std::sync::OnceLock;

use api::{Grant, Timestamp};
use effects::Effect;
use policy::{
    Event,
    grant::{CompiledGrant, GrantFinder, GrantIndex, GrantTarget},
};

use crate::store::grants::holds_for;

/// Those of all its sessions and projects.
#[derive(Debug)]
pub(crate) struct AgentGrants {
    grants: Vec<Grant>,
    targets: Vec<GrantTarget>,
    /// Built when a call first asks.
    index: OnceLock<GrantIndex>,
}

/// Finds only those that hold for a call at one time.
#[derive(Debug)]
pub(crate) struct GrantsAt<'a> {
    all: &'a AgentGrants,
    now: Timestamp,
}

impl AgentGrants {
    pub(super) fn new(grants: Vec<Grant>) -> Self {
        let targets = grants.iter().map(|grant| grant.target.clone()).collect();
        Self { grants, targets, index: OnceLock::new() }
    }

    pub(crate) fn at(&self, now: Timestamp) -> GrantsAt<'_> {
        GrantsAt { all: self, now }
    }
}

impl GrantsAt<'_> {
    /// Also those that do not hold, so the engine must have this finder beside them.
    pub(crate) fn targets(&self) -> &[GrantTarget] {
        &self.all.targets
    }
}

impl GrantFinder for GrantsAt<'_> {
    fn candidates(&self, event: &Event, effect: &Effect) -> Vec<(usize, &CompiledGrant)> {
        let AgentGrants { grants, targets, index } = self.all;
        if grants.is_empty() {
            return Vec::new();
        }
        let mut found = index.get_or_init(|| GrantIndex::new(targets)).candidates(event, effect);
        found.retain(|(place, _)| holds_for(&grants[*place], event, self.now));
        found
    }
}
