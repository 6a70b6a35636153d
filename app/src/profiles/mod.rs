//! The profile pages: the list, a new profile, the editor with its simulator, and the versions.
//!
//! What has to follow typing runs in the browser, on the engine in a worker (`workbench`). What
//! only reports on stored data is drawn on the server (`drawn`), and so adds nothing to the WASM.

mod advice;
mod calls;
mod conflict;
mod draft;
#[cfg(feature = "ssr")]
mod drawn;
mod editor;
mod files;
mod form;
mod history;
mod list;
mod new;
mod parts;
mod review;
mod shelf;
mod simulator;
mod source;
mod tests_panel;
mod workbench;

pub(crate) use editor::ProfileEditor;
pub(crate) use history::ProfileHistory;
pub(crate) use list::ProfileList;
pub(crate) use new::NewProfile;

fn profile_url(id: &str) -> String {
    format!("/profiles/{}", crate::ui::url_part(id))
}
