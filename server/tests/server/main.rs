//! Tests of the real `countersign-server` binary, in one program so that they link once.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod authzen;
mod commands;
mod config;
mod contract;
mod deciding;
mod drafts;
mod faults;
mod limits;
mod numbers;
mod people;
mod permissions;
mod postgres;
mod sessions;
mod single_sign_on;
mod slack;
mod support;
mod telemetry;
