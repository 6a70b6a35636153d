//! What differs from host to host, as data. Each module of `known` fills in one [`Spec`].

use effects::Client;

/// All that Countersign knows of a host, but for its tools.
#[derive(Debug, Clone, Copy)]
pub struct Spec {
    pub(crate) client: Client,
    pub(crate) title: &'static str,
    pub(crate) project_variable: Option<&'static str>,
    pub(crate) points: &'static [Point],
    /// Its name for the point before a tool, in whose form an unreadable payload is answered.
    pub before_tool: &'static str,

    pub(crate) hooks_file: Option<HooksFile>,
    /// A variable that moves the user's folder, and the folder's path below its value.
    pub folder_variable: Option<(&'static str, &'static str)>,
    /// Its machine-wide settings.
    pub managed_file: Option<ManagedFile>,
    /// The key that holds the hooks; none if they are the whole file.
    pub hooks_key: Option<&'static str>,
    /// Another file that can turn the hooks off, from the folder of the one that holds them.
    pub switches_file: Option<&'static str>,
    /// Whether its settings may have comments.
    pub reads_comments: bool,
    /// The hosts that also run the hooks in its settings.
    pub borrowers: &'static [Client],
    pub(crate) entry: Entry,
    /// How it reads a hook's timeout.
    pub timeout_unit: TimeoutUnit,
    /// Just under the timeout that it applies when its settings name none, in seconds.
    pub default_deadline: u32,
    /// Just under the time after which it runs the call whatever the timeout is, in seconds.
    pub longest_deadline: u32,

    /// What stands before an MCP server's name in a tool's, and what after, unless `mcp__` and `__`.
    pub(crate) mcp_names: Option<(&'static str, &'static str)>,
    /// Other names under which it reports its tools, each with the tool's own.
    pub(crate) aliases: &'static [(&'static str, &'static str)],
    /// The tool that stands for reading a file that a prompt attaches, and its argument.
    pub attachment_reader: Option<(&'static str, &'static str)>,

    /// The form of its hooks' answers.
    pub answers: Answers,
    /// Whether a hook can make it ask the person, and it denies when nobody is there.
    pub prompts: bool,
    /// Tools whose prompt is a question to the person, which an allow would skip.
    pub questions: &'static [&'static str],
    /// The argument by which a call asks to leave its sandbox.
    pub sandbox_exit: Option<&'static str>,
    /// Whether feedback on a call has to wait for its result.
    pub defers_feedback: bool,
    /// Whether it submits the feedback that continued a turn as if the user had typed it.
    pub resubmits_feedback: bool,
    pub(crate) rewrites: Rewrites,
    /// What comes of denying a result. Where that holds, a result can be rewritten too.
    pub(crate) result_denial: Denial,
    /// The same for the output of a tool that failed, which can never be rewritten.
    pub(crate) failure_denial: Denial,
    pub(crate) session_denial: Denial,
}

/// What a host is taken to do unless its module says otherwise: it copies Claude Code's hooks, and
/// has only the abilities that all such hosts have.
pub(crate) const fn usual(client: Client, title: &'static str, points: &'static [Point]) -> Spec {
    Spec {
        client,
        title,
        project_variable: None,
        points,
        before_tool: "PreToolUse",
        hooks_file: None,
        folder_variable: None,
        managed_file: None,
        hooks_key: Some("hooks"),
        switches_file: None,
        reads_comments: false,
        borrowers: &[],
        entry: Entry::Group,
        timeout_unit: TimeoutUnit::Seconds,
        default_deadline: 25,
        longest_deadline: u32::MAX,
        mcp_names: None,
        aliases: &[],
        attachment_reader: None,
        answers: Answers::Nested,
        prompts: false,
        questions: &[],
        sandbox_exit: None,
        defers_feedback: false,
        resubmits_feedback: false,
        rewrites: Rewrites::Never,
        result_denial: Denial::OnlyReported,
        failure_denial: Denial::OnlyReported,
        session_denial: Denial::OnlyReported,
    }
}

/// One point of a host's life cycle.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Point {
    pub(crate) hook: &'static str,
    pub(crate) action: &'static str,
    /// False for a point that repeats another, and is served only where someone installs it.
    pub(crate) installed: bool,
}

pub(crate) const fn at(hook: &'static str, action: &'static str) -> Point {
    Point { hook, action, installed: true }
}

pub(crate) const fn spare(hook: &'static str, action: &'static str) -> Point {
    Point { hook, action, installed: false }
}

/// The file that Countersign's hook is installed in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct HooksFile {
    /// The host's own folder in the home directory, such as `.claude`.
    pub folder: &'static str,
    /// The file's path in that folder.
    pub name: &'static str,
    /// The folder that takes its place in a project, if the host reads one there.
    pub project_folder: Option<&'static str>,
}

/// A file that has the same path in the home directory and in a project.
pub(crate) const fn in_both(folder: &'static str, name: &'static str) -> Option<HooksFile> {
    Some(HooksFile { folder, name, project_folder: Some(folder) })
}

/// A file that outranks the user's settings, below the root of the file system.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ManagedFile {
    /// Its folder on Linux.
    pub linux: &'static str,
    /// Its folder on macOS.
    pub macos: &'static str,
    /// Its path in that folder.
    pub name: &'static str,
}

pub(crate) const fn managed(
    linux: &'static str,
    macos: &'static str,
    name: &'static str,
) -> Option<ManagedFile> {
    Some(ManagedFile { linux, macos, name })
}

/// The shape of one entry in a point's list, and how it fails closed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Entry {
    /// A group of handlers, with `onFailure`.
    GroupWithOnFailure,
    /// A group of handlers, whose line exits with 2 if the hook fails.
    Group,
    /// One such handler, under these keys for its line and its timeout.
    Handler(&'static str, &'static str),
    Cursor,
    DockerAgent,
    Telos,
}

/// The unit of a hook's timeout.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TimeoutUnit {
    /// Seconds.
    Seconds,
    /// Milliseconds.
    Milliseconds,
    /// Milliseconds from 1000 up, and seconds below that.
    BySize,
}

impl TimeoutUnit {
    /// The seconds that a host makes of `timeout`.
    pub fn seconds(self, timeout: f64) -> f64 {
        match self {
            Self::Seconds => timeout,
            Self::BySize if timeout < 1000.0 => timeout,
            Self::Milliseconds | Self::BySize => timeout / 1000.0,
        }
    }
}

/// The form of a hook's answers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Answers {
    /// The part of Claude Code's `hookSpecificOutput` that other hosts have copied.
    Nested,
    /// The same fields at the top level, with `modifiedArgs` and `modifiedResult`.
    Flat,
    /// Claude Code's.
    ClaudeCode,
    /// Codex's.
    Codex,
    /// Gemini CLI's.
    Gemini,
    /// Cursor's.
    Cursor,
    /// docker-agent's.
    DockerAgent,
    /// The telos policy protocol.
    Telos,
}

/// What a host does with a call's new arguments.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rewrites {
    Never,
    /// They replace the old ones.
    Whole,
    /// They are merged into the old ones, so a key that was removed would stay.
    Merged,
    /// They are passed over unless they fit the tool's schema, so only values may change.
    Checked,
}

/// What comes of a deny.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Denial {
    /// The call does not run, or the model does not get the content.
    Holds,
    /// The turn stops, and the content stays in the conversation.
    StopsTurn,
    /// The host goes on as it would have.
    OnlyReported,
}
