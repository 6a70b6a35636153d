//! Refusing overload quickly, and taking turns fairly.

use std::sync::{Arc, Mutex};

use foldhash::HashMap;
use tokio::sync::OwnedMutexGuard;

use crate::{Error, Result, Service, Settings, locked, tx::Tx};

/// Counts the decisions under way.
pub(crate) struct Admission {
    most: u32,
    most_per_agent: u32,
    load: Arc<Mutex<Load>>,
}

#[derive(Default)]
struct Load {
    total: u32,
    by_agent: HashMap<i64, u32>,
}

/// One decision's place.
pub(super) struct Admitted {
    load: Arc<Mutex<Load>>,
    agent_id: i64,
}

impl Admission {
    pub(crate) fn new(settings: &Settings) -> Self {
        Self {
            most: settings.max_in_flight,
            most_per_agent: settings.max_in_flight_per_agent,
            load: Arc::default(),
        }
    }

    pub(super) fn admit(&self, agent_id: i64) -> Result<Admitted> {
        let Load { total, by_agent } = &mut *locked(&self.load);
        let own = by_agent.entry(agent_id).or_default();
        if *own >= self.most_per_agent {
            let detail =
                format!("An agent may have at most {} decisions under way.", self.most_per_agent);
            return Err(Error::too_many("agent_overloaded", detail, 1));
        }
        if *total >= self.most {
            return Err(Error::unavailable(
                "overloaded",
                "The server has too many decisions under way.",
            ));
        }
        *own += 1;
        *total += 1;
        Ok(Admitted { load: self.load.clone(), agent_id })
    }
}

impl Drop for Admitted {
    fn drop(&mut self) {
        let mut load = locked(&self.load);
        load.total -= 1;
        load.by_agent.entry(self.agent_id).and_modify(|own| *own -= 1);
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Queue {
    /// So that a burst of calls with one token, by its hash, reads the agent once.
    Token(String),
    /// So that repeats of a call do not run its checks side by side.
    Call(i64),
    /// So that an agent's backlog waits here, and not in front of other agents for a connection.
    Agent(i64),
}

type Queues = Mutex<HashMap<Queue, Arc<tokio::sync::Mutex<()>>>>;

/// First come, first served, within this server.
#[derive(Default)]
pub(crate) struct Turns(Queues);

pub(crate) struct Turn<'a> {
    queues: &'a Queues,
    queue: Queue,
    guard: Option<OwnedMutexGuard<()>>,
}

impl Turns {
    pub(crate) async fn take(&self, queue: Queue) -> Turn<'_> {
        // Made first, so that it also tidies up after a wait that is abandoned.
        let mut turn = Turn { queues: &self.0, queue: queue.clone(), guard: None };
        let mutex = locked(&self.0).entry(queue).or_default().clone();
        turn.guard = Some(mutex.lock_owned().await);
        turn
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        let mut queues = locked(self.queues);
        self.guard = None;
        if queues.get(&self.queue).is_some_and(|mutex| Arc::strong_count(mutex) == 1) {
            queues.remove(&self.queue);
        }
    }
}

impl Service {
    /// A transaction that has one agent's rows to itself. Keep the turn until it ends.
    pub(crate) async fn begin_for(&self, agent_id: i64) -> Result<(Turn<'_>, Tx)> {
        let turn = self.turns.take(Queue::Agent(agent_id)).await;
        // Opening a connection is a large future, which those that wait for a turn need not hold.
        let mut tx = Box::pin(self.begin()).await?;
        tx.lock_agent(agent_id).await?;
        Ok((turn, tx))
    }
}
