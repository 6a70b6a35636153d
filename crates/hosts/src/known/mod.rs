//! One module for each host.

pub(crate) mod claude_code;
pub(crate) mod codex;
pub(crate) mod copilot;
pub(crate) mod cursor;
pub(crate) mod docker_agent;
pub(crate) mod droid;
pub(crate) mod gemini;
pub(crate) mod opencode;
pub(crate) mod qwen;
pub(crate) mod telos;
pub(crate) mod vscode;
