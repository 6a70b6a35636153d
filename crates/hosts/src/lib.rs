//! Reads what agent hosts send to their hooks, and says how to install a hook in each.
//!
//! ```
//! use countersign_hosts::{Host, Surroundings};
//!
//! let payload = serde_json::json!({
//!     "hook_event_name": "BeforeTool", "session_id": "s1", "cwd": "/srv/app",
//!     "tool_name": "read_file", "tool_input": {"file_path": "README.md"}
//! });
//! let host = Host::detect(&payload).unwrap();
//! let event = host.event(&payload, &Surroundings::default()).unwrap().unwrap();
//! assert_eq!((host, event.action()), (Host::Gemini, "tool_call"));
//! ```
//!
//! This crate is internal to Countersign, and its API may change in any release.

mod abilities;
mod error;
mod fields;
mod host;
mod known;
mod mcp_name;
mod patch;
pub mod paths;
mod read;
mod settings;
mod spec;
mod text;

pub use abilities::{Abilities, OWN_PROMPT, OwnPrompt, fault_of};
pub use error::PayloadError;
pub use host::Host;
pub use known::{claude_code::SKILL_SHELL, cursor::CURSOR_READ};
pub use patch::heredoc_for_patch;
pub use read::{MCP_SERVERS, Surroundings};
pub use settings::{HOOK_DEADLINE_SECONDS, HOST_TIMEOUT_SECONDS};
pub use spec::{Answers, Denial, ManagedFile, Spec, TimeoutUnit};
pub use text::{with_only, with_text};
