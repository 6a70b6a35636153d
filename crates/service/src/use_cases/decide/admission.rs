//! Refusing overload quickly.

use std::sync::{Arc, Mutex};

use foldhash::HashMap;

use crate::{Error, Result, ServiceConfig, locks::locked};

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

/// Counts as one decision under way, until it is dropped.
pub(crate) struct Admitted {
    load: Arc<Mutex<Load>>,
    agent_id: i64,
}

impl Admission {
    pub(crate) fn new(config: &ServiceConfig) -> Self {
        Self {
            most: config.max_in_flight,
            most_per_agent: config.max_in_flight_per_agent,
            load: Arc::default(),
        }
    }

    pub(crate) fn admit(&self, agent_id: i64) -> Result<Admitted> {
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
