//! The copies that are saved before a call loses work, and putting them back.

mod contents;
mod manifest;
mod restore;
mod store;

pub(crate) use contents::{Contents, Limits};
pub use manifest::Call;
pub(crate) use manifest::Staged;
pub use restore::{Restoration, Step};
pub use store::{Saved, Store};
