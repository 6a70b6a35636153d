//! The tests of `service`, in one binary so that they link once.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

#[macro_use]
mod support;

mod accounts;
mod agents;
mod approvals;
mod approvers;
mod audit;
mod changes;
mod checking;
mod checks;
mod correcting;
mod coverage;
mod deciding;
mod during;
mod enrolling;
mod erasing;
mod erasing_people;
mod escalating;
mod grants;
mod groups;
mod insights;
mod keeping;
mod listing;
mod log;
mod looking_back;
mod offline;
mod own_grants;
mod owners;
mod permissions;
mod powers;
mod profiles;
mod requests;
mod results;
mod review;
mod reviewing;
mod secrets;
mod servers;
mod sharing;
mod slack;
mod stopping;
mod streams;
mod terminal;
mod upgrade;
mod webhooks;
