//! The islands that write profiles: a new one, the editor with its simulator, and the review.
//!
//! What has to follow typing runs in a web worker, whose jobs are in the crate `worker`. What only reports
//! on stored data is rendered on the server (`reports`), and so adds nothing to the WASM.

mod actions;
mod advice;
mod draft;
mod draft_store;
mod editor_link;
mod files;
mod form;
mod merging;
mod new;
mod page;
mod remedy;
mod replay;
#[cfg(feature = "ssr")]
mod reports;
mod review;
mod server_fns;
mod simulator;
mod source;
mod stored_drafts;
mod tests_panel;

pub(crate) use new::NewProfile;
pub(crate) use page::ProfileEditor;
pub(crate) use review::Restore;
pub(crate) use stored_drafts::Drafts;
