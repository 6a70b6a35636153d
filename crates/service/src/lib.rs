//! Countersign's use cases, over SQLite and PostgreSQL.
//!
//! Each is a method of [`Service`] that takes a [`Caller`] and checks its permission itself.
//!
//! The layers, from the bottom: `db`; `log` and `feed`; `tx`; `store`; `cache`; `judging`;
//! `use_cases`. Only the last knows the [`Service`]; the others are passed what they need.

pub mod checks;
pub mod streams;
pub mod webhooks;

mod cache;
mod caller;
mod clock;
mod config;
mod db;
mod error;
mod feed;
mod installation;
mod judging;
mod locks;
mod log;
mod masking;
mod oidc;
mod outbound;
mod paging;
mod plain_name;
mod quotations;
mod secret;
mod shared_commits;
mod store;
mod tx;
mod use_cases;

pub use caller::{AgentCaller, Caller, Person};
pub use config::ServiceConfig;
pub use error::Error;
use error::Result;
pub use oidc::OidcConfig;
pub use use_cases::{
    Service,
    accounts::{OidcCallback, Redirection, SignedIn, Visitor},
    agents::{AgentPowers, PowersOverAll},
    decide::input::parse_event,
};
