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
pub(super) struct Budget(Arc<Mutex<HashMap<String, usize>>>);

/// One request's part of the budget, given back when dropped.
pub(crate) struct Share {
    budget: Budget,
    holder: String,
    bytes: usize,
}

impl Budget {
    pub(super) fn share_for(&self, caller: &Caller) -> Share {
        let holder = match caller {
            Caller::Agent(agent) => format!("agent {}", agent.name),
            Caller::Person(person) | Caller::Enrolment(person) => person.name.clone(),
            _ => String::new(),
        };
        Share { budget: self.clone(), holder, bytes: 0 }
    }
}

impl Share {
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

impl Drop for Share {
    fn drop(&mut self) {
        let mut held = self.budget.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(own) = held.remove(&self.holder).filter(|&own| own > self.bytes) {
            held.insert(std::mem::take(&mut self.holder), own - self.bytes);
        }
    }
}
