//! Bounds the memory that large request bodies hold, and keeps one caller from taking all of it.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError},
};

use service::{Caller, Error};

const TOTAL_BYTES: usize = 256 << 20;
const BYTES_PER_CALLER: usize = 64 << 20;

/// The bytes that each caller holds.
#[derive(Clone, Default)]
pub(super) struct MemoryBudget(Arc<Mutex<HashMap<String, usize>>>);

/// One request's part of the budget, given back when dropped.
pub(crate) struct Reservation {
    budget: MemoryBudget,
    holder: String,
    bytes: usize,
}

impl MemoryBudget {
    pub(super) fn reserve_for(&self, caller: &Caller) -> Reservation {
        let holder = match caller {
            Caller::Agent(agent) => format!("agent {}", agent.name),
            Caller::Person(person) | Caller::Enrolment(person) | Caller::Limited(person, _) => {
                person.name.clone()
            }
            _ => String::new(),
        };
        Reservation { budget: self.clone(), holder, bytes: 0 }
    }
}

impl Reservation {
    pub(super) fn grow(&mut self, bytes: usize) -> Result<(), Error> {
        let mut held = self.budget.0.lock().unwrap_or_else(PoisonError::into_inner);
        let own = held.get(&self.holder).copied().unwrap_or(0) + bytes;
        if own > BYTES_PER_CALLER {
            let detail = "One caller's large requests may hold at most 64 MiB at a time.";
            return Err(Error::too_many("agent_overloaded", detail, 1));
        }
        if held.values().sum::<usize>() + bytes > TOTAL_BYTES {
            return Err(Error::unavailable("overloaded", "Too many large requests are under way."));
        }
        held.insert(self.holder.clone(), own);
        self.bytes += bytes;
        Ok(())
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        let mut held = self.budget.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(own) = held.remove(&self.holder).filter(|&own| own > self.bytes) {
            held.insert(std::mem::take(&mut self.holder), own - self.bytes);
        }
    }
}
