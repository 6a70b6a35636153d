//! Copilot CLI calls an MCP tool `SERVER-TOOL`, and either name may have hyphens of its own.

use std::path::{Path, PathBuf};

use hosts::{Host, MCP_SERVERS};
use serde_json::{Value, json};

use crate::connect::settings::{self, SettingsFile};

const BUILT_IN: &str = "github-mcp-server";

/// Adds the names of the servers in its settings to a `payload` about such a tool.
pub(super) fn add_mcp_servers(payload: &mut Value) {
    let tool = payload["toolName"].as_str().or(payload["tool_name"].as_str());
    if !tool.is_some_and(|tool| tool.contains('-')) {
        return;
    }
    let project = Host::Copilot.project_variable().and_then(std::env::var_os).map(PathBuf::from);
    let project = project.or_else(|| payload["cwd"].as_str().map(PathBuf::from));
    let in_project = |project: &Path| [".mcp.json", ".github/mcp.json"].map(|it| project.join(it));
    let users = settings::user_folder(Host::Copilot).map(|folder| folder.join("mcp-config.json"));
    let mut names = vec![BUILT_IN.to_owned()];
    for path in users.into_iter().chain(project.as_deref().into_iter().flat_map(in_project)) {
        let Ok(file) = SettingsFile::read(Host::Copilot, &path) else { continue };
        let servers = file.value().get("mcpServers").unwrap_or(file.value());
        names.extend(servers.as_object().into_iter().flat_map(|it| it.keys().cloned()));
    }
    payload[MCP_SERVERS] = json!(names);
}
