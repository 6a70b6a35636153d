//! Finds the transcripts.

use std::{
    env,
    path::{Path, PathBuf},
    time::SystemTime,
};

use walkdir::WalkDir;

use crate::report::SkippedFile;

/// The folders in which the hosts keep their transcripts, whether or not they exist.
pub fn usual_folders(home: &Path) -> Vec<PathBuf> {
    let chosen = |variable| env::var_os(variable).filter(|it| !it.is_empty()).map(PathBuf::from);
    let claude_code = chosen("CLAUDE_CONFIG_DIR").unwrap_or_else(|| home.join(".claude"));
    let codex = chosen("CODEX_HOME").unwrap_or_else(|| home.join(".codex"));
    let gemini = chosen("GEMINI_CLI_HOME").unwrap_or_else(|| home.to_owned());
    vec![
        claude_code.join("projects"),
        codex.join("sessions"),
        codex.join("archived_sessions"),
        gemini.join(".gemini/tmp"),
    ]
}

/// The files to read.
#[derive(Debug, Default)]
pub struct Transcripts {
    /// The oldest first, so that a call is met before its copies, in which a fork changes the folder.
    pub(crate) files: Vec<File>,
    pub(crate) skipped: Vec<SkippedFile>,
    /// They were not found in the usual folders, so they may be another machine's.
    pub(crate) are_named: bool,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct File {
    made: Option<SystemTime>,
    pub(crate) path: PathBuf,
    bytes: u64,
    /// It was asked for by itself, and not found in a folder.
    pub(crate) is_named: bool,
}

impl Transcripts {
    /// Those in the [`usual_folders`].
    pub fn usual(home: &Path) -> Self {
        let folders =
            usual_folders(home).into_iter().filter(|it| !matches!(it.try_exists(), Ok(false)));
        Self { are_named: false, ..Self::at(&folders.collect::<Vec<_>>()) }
    }

    /// These files, and those in these folders.
    pub fn at(paths: &[PathBuf]) -> Self {
        let mut found = Self { are_named: true, ..Self::default() };
        for root in paths {
            // A transcript's folders say which project it is of.
            let root = std::path::absolute(root).unwrap_or_else(|_| root.clone());
            for entry in WalkDir::new(&root).follow_links(true) {
                let file = entry.and_then(|entry| {
                    let is_named = entry.depth() == 0 && !entry.file_type().is_dir();
                    let is_found = entry.file_type().is_file() && may_be_transcript(entry.path());
                    let facts = (is_named || is_found).then(|| entry.metadata()).transpose()?;
                    Ok(facts.map(|facts| File {
                        made: facts.created().or_else(|_| facts.modified()).ok(),
                        path: entry.into_path(),
                        bytes: facts.len(),
                        is_named,
                    }))
                });
                match file {
                    Ok(file) => found.files.extend(file),
                    // A link that leads back up hides nothing.
                    Err(error) => found.skipped.extend(error.io_error().map(|cause| {
                        SkippedFile::new(error.path().unwrap_or(&root), &cause.to_string())
                    })),
                }
            }
        }
        found.files.sort_unstable();
        found.files.dedup_by(|one, other| one.path == other.path);
        found
    }

    /// Their size on disk.
    pub fn bytes(&self) -> u64 {
        self.files.iter().map(|file| file.bytes).sum()
    }
}

fn may_be_transcript(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_chat = name.starts_with("session-") || path.iter().any(|part| part == "chats");
    name.ends_with(".jsonl") || name.ends_with(".jsonl.zst") || (is_chat && name.ends_with(".json"))
}
