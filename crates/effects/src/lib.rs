//! Breaks a tool call into what it does: commands run, paths read or written, hosts contacted. The
//! selectors in [`select`] pick among those effects.
//!
//! What is known about programs and hosts' tools is in the tables under `data/`.
//! This crate is internal to Countersign, and its API may change in any release.

pub mod colon_wildcard;
pub mod command;
pub mod host;
pub mod pattern;
pub mod place;
pub mod program_name;
pub mod programs;
pub mod quoting;
pub mod select;

mod access;
mod analyse;
mod checkout;
mod class;
mod client;
mod database;
mod effect;
mod event;
mod example;
mod file_set;
mod folders;
mod found;
mod leave_out;
mod list;
mod lists;
mod lookup;
mod loss;
mod machine;
mod mapping;
mod objects;
mod patch;
mod reach;
mod repositories;
mod settings;
mod shell;
mod table;
mod target;
mod task;
mod tools;
mod truth;
mod want;
mod watchlist;
mod worktree;

pub use access::{Access, AccessFilter};
pub use analyse::{analyse, named_paths};
pub use checkout::Checkout;
pub use class::{Class, ClassSet, Classes};
pub use client::Client;
pub use database::DatabaseAddress;
use effect::Filter;
pub use effect::{Body, Effect, EffectKind, EffectSummary, PathUse};
pub use event::{Event, LIFECYCLE_ACTIONS, TOOL_CALL, TOOL_RESULT};
pub use example::Expected;
pub use file_set::{Entry, FileSet, GitFiles, Ripgrep, RootSegment, Selection};
pub use found::Omission;
pub use leave_out::{Omissions, advice};
pub use list::Effects;
pub use lookup::Lookup;
pub use loss::{Loss, LossKind};
pub use machine::{Machine, Unsaved};
pub use mapping::{Role, ToolClasses, ToolMapping};
pub use programs::{TABLES_VERSION, credentials, has_credentials, programs_with_credentials};
pub use repositories::{Fact, Repositories, RepositoryFacts};
pub use settings::EffectSettings;
pub use target::{Landing, TargetKey, Targets, describe_targets};
pub use task::{COMPUTED, Called, Runner, Source, Start, Step, Task, TaskCall};
pub use tools::{
    GATEWAY, GET_PROMPT, READ_RESOURCE, built_in_mappings, housekeeping_tools, is_built_in,
    lower_case, reads_arguments, server_tools,
};
pub use truth::Truth;
pub use want::{Depth, Want};
pub use watchlist::{WatchedPaths, Watchlist};
