//! The machine that this runs on.

use std::process::Command;

/// This machine's short name.
pub(crate) fn machine_name() -> String {
    let output = Command::new("uname").arg("-n").output().map(|output| output.stdout);
    let name = String::from_utf8_lossy(&output.unwrap_or_default()).into_owned();
    let short = name.trim().split('.').next().filter(|short| !short.is_empty());
    short.unwrap_or("machine").to_owned()
}
