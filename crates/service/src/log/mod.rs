//! The log: decisions, answers and admin actions in one hash chain, and its search index.

pub(crate) mod chain;
pub(crate) mod decisions;
pub(crate) mod earlier_owners;
pub(crate) mod index;
pub(crate) mod line;
pub(crate) mod request;
pub(crate) mod seals;
pub(crate) mod search;
pub(crate) mod summary;
pub(crate) mod terms;
pub(crate) mod words;

pub(crate) use self::chain::{Head, NewEntry};
