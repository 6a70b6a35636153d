//! Where hosts keep their settings, below a project or the home directory.
//!
//! Each starter profile spells these paths itself, so that it stands alone. A test holds the
//! starters to this list.

use crate::Host;
pub use crate::spec::HooksFile;

/// Claude Code's hooks and permissions.
pub const CLAUDE_CODE_SETTINGS: &str = ".claude/settings.json";

/// Files through which an agent could change what guards it, in a project or the home directory.
pub const SETTINGS_FILES: [&str; 7] = [
    CLAUDE_CODE_SETTINGS,
    ".claude/settings.local.json",
    ".codex/config.toml",
    ".codex/hooks.json",
    ".gemini/settings.json",
    ".cursor/hooks.json",
    ".mcp.json",
];

impl Host {
    /// Where the host reads its hooks; none if it has no such place.
    pub fn hooks_file(self) -> Option<HooksFile> {
        self.spec().hooks_file
    }
}

/// The folders of [`SETTINGS_FILES`].
pub fn project_folders() -> impl Iterator<Item = &'static str> {
    let mut folders: Vec<_> =
        SETTINGS_FILES.iter().filter_map(|file| Some(file.split_once('/')?.0)).collect();
    folders.dedup();
    folders.into_iter()
}
