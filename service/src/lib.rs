//! Countersign's use cases, over SQLite and PostgreSQL.
//!
//! Each is a method of [`Service`] that takes a [`Caller`] and checks its permission itself.

pub mod checks;
pub mod webhooks;

mod accounts;
mod agents;
mod approvals;
mod caller;
mod clock;
mod db;
mod decide;
mod error;
mod feed;
mod grants;
mod housekeeping;
mod installation;
mod log;
mod outbound;
mod paging;
mod profiles;
mod review;
mod secret;
mod service;
mod settings;
mod tx;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use accounts::{OidcCallback, OidcConfig, Redirection, SignedIn, Visitor};
pub use caller::{AgentCaller, Caller, Person};
pub use decide::parse_event;
pub use error::Error;
use error::Result;
pub use service::Service;
pub use settings::Settings;

/// These mutexes guard caches and counters, which a panic elsewhere leaves usable.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Whether `name` is safe in a URL's path and on a command line.
fn is_plain_name(name: &str, punctuation: &str) -> bool {
    name.chars().count() <= 128
        && name.starts_with(char::is_alphanumeric)
        && name.chars().all(|c| c.is_alphanumeric() || punctuation.contains(c))
}
