//! The clients whose own tools the files in `data/hosts` describe.

/// An agent's host, as an event's `client` names it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Client {
    /// Claude Code.
    ClaudeCode,
    /// Codex.
    Codex,
    /// Gemini CLI.
    Gemini,
    /// Cursor.
    Cursor,
    /// GitHub Copilot CLI.
    Copilot,
    /// The agent in VS Code's chat.
    VsCode,
    /// Qwen Code.
    Qwen,
    /// OpenCode.
    OpenCode,
    /// Factory's Droid.
    Droid,
    /// docker-agent.
    DockerAgent,
    /// telos.
    Telos,
}

impl Client {
    pub(crate) const ALL: [Self; 11] = [
        Self::ClaudeCode,
        Self::Codex,
        Self::Gemini,
        Self::Cursor,
        Self::Copilot,
        Self::VsCode,
        Self::Qwen,
        Self::OpenCode,
        Self::Droid,
        Self::DockerAgent,
        Self::Telos,
    ];

    /// The name in an event's `client`.
    pub fn name(self) -> &'static str {
        self.name_and_tools().0
    }

    pub(crate) fn name_and_tools(self) -> (&'static str, &'static str) {
        macro_rules! named {
            ($name:literal) => {
                ($name, include_str!(concat!("../data/hosts/", $name, ".txt")))
            };
        }
        match self {
            Self::ClaudeCode => named!("claude-code"),
            Self::Codex => named!("codex"),
            Self::Gemini => named!("gemini"),
            Self::Cursor => named!("cursor"),
            Self::Copilot => named!("copilot"),
            Self::VsCode => named!("vscode"),
            Self::Qwen => named!("qwen"),
            Self::OpenCode => named!("opencode"),
            Self::Droid => named!("droid"),
            Self::DockerAgent => named!("docker-agent"),
            Self::Telos => ("telos", ""),
        }
    }

    pub(crate) fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|client| client.name() == name)
    }
}
