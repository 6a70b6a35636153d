//! The real binary on a database of its own, and clients for it.

mod client;
mod installation;
mod load;
#[path = "../../../../crates/service/tests/service/support/postgres.rs"]
pub mod postgres;

use std::{
    thread,
    time::{Duration, Instant},
};

use serde_json::{Value, json};

pub use self::{
    client::{Client, Reply},
    installation::{Installation, PASSWORD, Server, Team},
    load::{Ledger, race},
};

/// Long enough for a machine under heavy load.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// The profile `test`.
pub const PROFILE: &str = "\
default: deny
rules:
  - {name: looks, tool: [Look, Spend, Tidy], decision: allow}
  - {name: deploys, tool: Deploy, decision: ask, grantable: true}
  - {name: budget, tool: Spend, over: {max: 5}, decision: deny}
  - {name: dry-run, tool: Tidy, rewrite: {set: {arguments.dry_run: true}}}
  - {name: reports, action: can_read, match: {key: context.resource.type, eq: report}, decision: allow}
  - {name: prompts, tool: Prompt, decision: ask, ask_at: both}
";

/// A call that differs from every other with another `id`.
pub fn call(tool: &str, id: &str) -> Value {
    json!({"tool": tool, "session": "s", "call_id": id, "arguments": {"target": id}})
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not a string"))
}

#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < PATIENCE, "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(20));
    }
}
