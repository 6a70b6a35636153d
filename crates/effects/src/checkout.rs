//! What is known of the git repositories that a call reaches.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// One worktree of a repository, or a folder that is in none.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Checkout {
    /// The folder is in no repository.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub outside: bool,
    /// The branch that is checked out; none if `HEAD` is detached.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub branch: Option<String>,
    /// Git's settings were not read, so `repository` and `push` say nothing.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub partial: bool,
    /// The repository, as `host/owner/name`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repository: Option<String>,
    /// The settings that send a push elsewhere than usual, as `git config --list` names them.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub push: BTreeMap<String, Vec<String>>,
    /// Every local branch, for a push that takes them all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub branches: Option<Vec<String>>,
}

impl Checkout {
    /// What `machine.failed` calls the repository around `folder`.
    pub fn fact(folder: &str) -> String {
        format!("{FACT}{folder}")
    }

    /// Whether the setting `name`, in git's own spelling, bears on where a push lands.
    pub fn is_push_setting(name: &str) -> bool {
        let ends = name.split_once('.').map(|(section, _)| section).zip(name.rsplit('.').next());
        matches!(
            ends,
            Some(
                ("push", "default" | "followtags")
                    | ("remote", "pushdefault" | "push" | "mirror")
                    | ("branch", "remote" | "pushremote" | "merge")
            )
        )
    }
}

pub(crate) const FACT: &str = "repository at ";
