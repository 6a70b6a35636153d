//! How a server learns what was committed, by itself or by another.
//!
//! A transaction leaves its signals in a table, under the next generation. Every server applies
//! them in that order: after its own commits, before it appends to the log, when PostgreSQL hints
//! that there are some, and on a short timer in case the hint is lost.

mod follow;
mod row_filter;
mod waiters;

use std::sync::{Mutex, RwLock};

use api::Change;
use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use tokio::sync::broadcast;

use self::{row_filter::RowFilter, waiters::Waiters};
use crate::{
    Result,
    db::{Json, On, sql},
    locks::locked,
    log::Head,
};

/// One thing that a transaction changed.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Signal {
    /// This agent or its grants.
    Agent(i64),
    /// Some profile.
    Profiles,
    /// A call or a session now has a row with this id.
    #[serde(rename = "known")]
    RowAdded(i64),
    /// A session that had only one of its project and home now has both.
    #[serde(rename = "place_completed")]
    AnchorCompleted,
    /// This approval is no longer pending.
    Settled(String),
    Announce {
        change: Change,
        owner: Option<String>,
        /// Whose members may know of it too.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        groups: Vec<String>,
    },
    /// One from a newer server, which could mean anything.
    #[serde(untagged)]
    Unknown(serde_json::Value),
}

/// The generation at which each cached thing last changed.
#[derive(Default)]
struct Changes {
    /// Starts again with each reset, when generations themselves may have gone back.
    epoch: u64,
    generation: i64,
    profiles: i64,
    anchors: i64,
    agents: HashMap<i64, i64>,
}

/// When something was read. Take it before the read.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Stamp {
    epoch: u64,
    generation: i64,
}

pub(crate) struct Feed {
    changes: RwLock<Changes>,
    /// Held while applying, so that signals take effect in order.
    applying: Mutex<()>,
    pub(crate) rows: RowFilter,
    pub(crate) waiters: Waiters,
    announcements: broadcast::Sender<(Change, Option<String>, Vec<String>)>,
}

impl Feed {
    pub(crate) async fn start(on: On<'_>) -> Result<Self> {
        let feed = Self {
            changes: RwLock::default(),
            applying: Mutex::default(),
            rows: RowFilter::default(),
            waiters: Waiters::default(),
            announcements: broadcast::channel(256).0,
        };
        feed.reset(on).await?;
        Ok(feed)
    }

    pub(crate) fn stamp(&self) -> Stamp {
        self.read(|changes| Stamp { epoch: changes.epoch, generation: changes.generation })
    }

    pub(crate) fn profiles_unchanged_since(&self, stamp: Stamp) -> bool {
        self.read(|changes| changes.epoch == stamp.epoch && changes.profiles <= stamp.generation)
    }

    pub(crate) fn anchors_unchanged_since(&self, stamp: Stamp) -> bool {
        self.read(|changes| changes.epoch == stamp.epoch && changes.anchors <= stamp.generation)
    }

    pub(crate) fn agent_unchanged_since(&self, agent_id: i64, stamp: Stamp) -> bool {
        self.read(|changes| {
            let changed = changes.agents.get(&agent_id).copied().unwrap_or(0);
            changes.epoch == stamp.epoch && changed <= stamp.generation
        })
    }

    /// Applies all that has been committed.
    pub(crate) async fn catch_up(&self, mut on: On<'_>) -> Result<()> {
        const PAGE: u32 = 256;
        loop {
            let seen = self.stamp().generation;
            let page = sql(
                "SELECT generation, body FROM signals WHERE generation > $1 ORDER BY generation LIMIT $2",
            );
            let rows = page.bind(seen).bind(PAGE).all(on.again()).await?;
            for (expected, row) in (seen + 1..).zip(&rows) {
                if row.get::<i64>("generation")? != expected {
                    // This server was out of touch for longer than signals are kept.
                    return self.reset(on).await;
                }
                self.apply(expected, row.get::<Json<_>>("body")?.0);
            }
            if rows.len() < PAGE as usize {
                return Ok(());
            }
        }
    }

    /// Catches up with `generation`, which was read under the log's lock.
    pub(crate) async fn reach(&self, generation: i64, on: On<'_>) -> Result<()> {
        match generation.cmp(&self.stamp().generation) {
            std::cmp::Ordering::Equal => Ok(()),
            std::cmp::Ordering::Greater => self.catch_up(on).await,
            // The database was restored from a backup.
            std::cmp::Ordering::Less => self.reset(on).await,
        }
    }

    /// Acts on the signals of `generation`, unless that has been done.
    pub(crate) fn apply(&self, generation: i64, signals: Vec<Signal>) {
        let _in_order = locked(&self.applying);
        if generation != self.stamp().generation + 1 {
            return;
        }
        self.write(|changes| {
            for signal in &signals {
                match signal {
                    Signal::Agent(id) => drop(changes.agents.insert(*id, generation)),
                    Signal::Profiles => changes.profiles = generation,
                    Signal::RowAdded(id) => self.rows.insert(*id),
                    Signal::AnchorCompleted => changes.anchors = generation,
                    Signal::Unknown(_) => changes.epoch += 1,
                    Signal::Settled(_) | Signal::Announce { .. } => {}
                }
            }
            changes.generation = generation;
        });
        // Only now, so that whoever wakes finds the grant that came with the answer.
        for signal in signals {
            match signal {
                Signal::Settled(approval) => self.waiters.wake(&approval),
                Signal::Announce { change, owner, groups } => self.announce(change, owner, groups),
                _ => {}
            }
        }
    }

    /// Forgets all that is cached, and goes on from the present.
    async fn reset(&self, mut on: On<'_>) -> Result<()> {
        let generation = Head::read(on.again()).await?.generation;
        self.rows.load(on).await?;
        self.write(|changes| {
            *changes = Changes { epoch: changes.epoch + 1, generation, ..Changes::default() }
        });
        self.waiters.wake_all();
        self.announce(Change::Everything, None, Vec::new());
        Ok(())
    }

    fn announce(&self, change: Change, owner: Option<String>, groups: Vec<String>) {
        // It fails only when no console is open.
        let _ = self.announcements.send((change, owner, groups));
    }

    fn read<T>(&self, read: impl FnOnce(&Changes) -> T) -> T {
        read(&self.changes.read().unwrap_or_else(std::sync::PoisonError::into_inner))
    }

    fn write(&self, write: impl FnOnce(&mut Changes)) {
        write(&mut self.changes.write().unwrap_or_else(std::sync::PoisonError::into_inner));
    }
}
