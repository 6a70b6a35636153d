//! The commands, but for `connect`, `hook` and `mcp`.

pub(crate) mod await_server;
pub(crate) mod check;
pub(crate) mod completions;
pub(crate) mod diff;
pub(crate) mod doctor;
pub(crate) mod eval;
pub(crate) mod history;
pub(crate) mod import;
pub(crate) mod login;
pub(crate) mod profile;
pub(crate) mod undo;
