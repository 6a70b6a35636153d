//! Opens a link in the user's browser.

use std::process::{Command, Stdio};

/// The caller prints the link too, so a machine with no browser loses nothing.
pub(crate) fn open(url: &str) {
    if url.starts_with("http://") || url.starts_with("https://") {
        let opener = if cfg!(target_os = "macos") { "open" } else { "xdg-open" };
        let _ = Command::new(opener).arg(url).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
    }
}
