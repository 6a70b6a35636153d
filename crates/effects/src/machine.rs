//! The facts that a hook gathers on the machine where a call will run.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Checkout, TargetKey, task::Task};

/// What is true of the machine, as far as one call needs it. A relative path starts in the project.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Machine {
    /// The `version` of the watchlist that these facts were gathered for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub watchlist: Option<String>,
    /// The repository, as `host/owner/name`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repository: Option<String>,
    /// The branch that is checked out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub branch: Option<String>,
    /// The current Kubernetes context. A person states this and the next four; a hook sends `settings`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub context: Option<String>,
    /// That context's namespace; `default` if only the context is stated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub namespace: Option<String>,
    /// The current AWS profile, Google Cloud project and Azure subscription.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub account: Option<String>,
    /// The current Terraform workspace and Pulumi stack.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub workspace: Option<String>,
    /// The database that a client goes to unless told otherwise, as `host/name`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub database: Option<String>,
    /// The repositories that the call reaches, by their top folders.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[serde(deserialize_with = "crate::objects::by_name")]
    pub repositories: BTreeMap<String, Checkout>,
    /// The settings that say where its commands land. One that is not set has no value.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub settings: BTreeMap<String, Vec<String>>,
    /// The top folder of each of the repository's worktrees, the project's own among them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub worktrees: Vec<String>,
    /// The folder that `$TMPDIR` names.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub temporary: Option<String>,
    /// Of the files that the call reads without naming them, those that a rule is about.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<String>,
    /// The same of the files that it overwrites or deletes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<String>,
    /// What each task or script that it calls runs, by the call's text, such as `npm run deploy`.
    /// Each is a shell line, a list of steps, or `steps` and `unread`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[cfg_attr(feature = "openapi", schema(value_type = Object))]
    pub tasks: BTreeMap<String, Task>,
    /// The paths where it loses nothing: what is there is saved, is held by git, or is build output.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub saved: Vec<String>,
    /// The paths where it loses work that could not be saved.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[serde(deserialize_with = "crate::objects::by_name")]
    pub unsaved: BTreeMap<String, Unsaved>,
    /// A folder of the hook's own that the call would read or write. Such a call is denied.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guarded: Option<String>,
    /// The facts that the hook tried and failed to get, by name, each with the cause.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub failed: BTreeMap<String, String>,
}

impl Machine {
    /// Where a person says that commands land unless they are told otherwise.
    pub(crate) fn stated(&self, key: TargetKey) -> Option<&str> {
        match key {
            TargetKey::Branch => None,
            TargetKey::Context => self.context.as_deref(),
            TargetKey::Namespace => {
                self.namespace.as_deref().or(self.context.as_ref().map(|_| "default"))
            }
            TargetKey::Account => self.account.as_deref(),
            TargetKey::Workspace => self.workspace.as_deref(),
            TargetKey::Database => self.database.as_deref(),
        }
    }

    /// The name of [`Self::files`] in [`Self::failed`].
    pub const FILES: &str = "files";
    /// That of [`Self::changes`].
    pub const CHANGES: &str = "changes";
}

/// Work that a call would lose for good.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Unsaved {
    /// Why there is no copy.
    pub why: String,
    /// The first of the files.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<String>,
    /// How many further files are known to be lost.
    pub more: u32,
}
