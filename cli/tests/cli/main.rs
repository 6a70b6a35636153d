//! Tests of the `countersign` program, against the real server where they need one.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod check;
mod connect;
mod doctor;
mod eval;
mod history;
mod hook;
mod import;
mod install;
mod login;
mod profiles;
mod support;
mod undo;
