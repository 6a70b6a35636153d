//! What a prompt is about: a program, a folder, a host or a tool.

use std::fmt;

use effects::Access;
use policy::Event;
use serde::{Deserialize, Serialize};

/// The sorts of thing that a prompt can be about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum TopicKind {
    /// A program that a command runs.
    Program,
    /// A folder whose files are used.
    Folder,
    /// A host that is contacted.
    Host,
    /// A tool that asks as a whole.
    Tool,
}

impl TopicKind {
    /// Every kind.
    pub const ALL: [Self; 4] = [Self::Program, Self::Folder, Self::Host, Self::Tool];

    /// The word for it.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Program => "program",
            Self::Folder => "folder",
            Self::Host => "host",
            Self::Tool => "tool",
        }
    }
}

/// What one part of a call asked about. It is written as `program:git`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Topic {
    /// Its sort.
    pub kind: TopicKind,
    /// Its name. A folder's starts with `.` in the project, and with `~` in the home.
    pub name: String,
}

/// What a topic needs to know of its call.
#[derive(Debug, Clone, Copy)]
pub struct Surroundings<'a> {
    /// The tool, or else the action.
    pub tool: &'a str,
    /// What `./` means.
    pub project: Option<&'a str>,
    /// What `~/` means.
    pub home: Option<&'a str>,
}

impl<'a> From<&'a Event> for Surroundings<'a> {
    fn from(event: &'a Event) -> Self {
        let tool = event.tool.as_deref().unwrap_or(event.action());
        Self { tool, project: event.project(), home: event.home.as_deref() }
    }
}

impl Topic {
    /// The topic of an effect as a verdict's `asked` words it. The log has only those words, and
    /// often too little of the call to work its effects out again.
    pub fn of(effect: &str, call: Surroundings<'_>) -> Self {
        let unquoted = [" (through ", ", in "]
            .into_iter()
            .fold(effect, |text, tail| text.split(tail).next().unwrap_or(text));
        let mut verbs = Access::ALL.into_iter().map(Access::as_str).chain(["mention"]);
        let file = verbs.find_map(|verb| unquoted.strip_prefix(verb)?.strip_prefix(' '));
        let (kind, name) = if let Some(line) = effect.strip_prefix("run `") {
            (TopicKind::Program, program(line).to_owned())
        } else if let Some(path) = unquoted.strip_prefix("run in ").or(file) {
            (TopicKind::Folder, call.relative(&call.folder_of(path, file.is_none())))
        } else if let Some(host) = unquoted.strip_prefix("contact ") {
            (TopicKind::Host, host.to_owned())
        } else {
            (TopicKind::Tool, call.tool.to_owned())
        };
        Self { kind, name }
    }

    /// Its name for people, in which the project and the home look like folders.
    pub fn shown(&self) -> &str {
        match (self.kind, self.name.as_str()) {
            (TopicKind::Folder, ".") => "./",
            (TopicKind::Folder, "~") => "~/",
            (_, name) => name,
        }
    }

    /// Reads what [`fmt::Display`] writes.
    pub fn parse(text: &str) -> Option<Self> {
        let (word, name) = text.split_once(':')?;
        let kind = TopicKind::ALL.into_iter().find(|kind| kind.as_str() == word)?;
        Some(Self { kind, name: name.to_owned() })
    }
}

impl fmt::Display for Topic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.kind.as_str(), self.name)
    }
}

/// The first word of `line`, without its folder.
fn program(line: &str) -> &str {
    let word = match line.strip_prefix('\'') {
        Some(quoted) => quoted.split('\'').next(),
        None => line.split([' ', '`']).next(),
    };
    word.and_then(|word| word.rsplit(['/', '\\']).find(|part| !part.is_empty())).unwrap_or("…")
}

impl Surroundings<'_> {
    /// The folder at which `path` turns off from the way to the project, or from the home. So a
    /// neighbouring checkout is one topic, however many of its files are used.
    pub(crate) fn folder_of(&self, path: &str, is_folder: bool) -> String {
        let mut parts: Vec<_> = path.split('/').collect();
        let shared = |anchor: Option<&str>| {
            let anchor = anchor.map(as_in_effects).unwrap_or_default();
            let pairs = anchor.split('/').zip(&parts);
            pairs.take_while(|(one, other)| one.eq_ignore_ascii_case(other)).count()
        };
        let shared = shared(self.project).max(shared(self.home));
        let is_neighbour = shared > 2
            && parts.len() <= shared + 1
            && parts.last().is_some_and(|name| !name.contains('.'));
        if !is_folder && !is_neighbour && parts.len() > 1 {
            parts.pop();
        }
        parts.truncate((shared + 1).max(if path.starts_with('/') { 3 } else { 2 }));
        Some(parts.join("/")).filter(|folder| !folder.is_empty()).unwrap_or_else(|| "/".to_owned())
    }

    fn relative(&self, folder: &str) -> String {
        let below = |(mark, anchor): (&str, Option<&str>)| {
            let anchor = anchor.map(as_in_effects).filter(|anchor| !anchor.is_empty())?;
            let (head, rest) = folder.split_at_checked(anchor.len())?;
            (head.eq_ignore_ascii_case(&anchor) && (rest.is_empty() || rest.starts_with('/')))
                .then(|| format!("{mark}{rest}"))
        };
        let anchors = [(".", self.project), ("~", self.home)];
        anchors.into_iter().find_map(below).unwrap_or_else(|| folder.to_owned())
    }
}

/// An effect spells `C:\Users` as `/C:/Users`.
pub(crate) fn as_in_effects(folder: &str) -> String {
    let root = if folder.starts_with(['/', '\\']) { "" } else { "/" };
    format!("{root}{}", folder.replace('\\', "/")).trim_end_matches('/').to_owned()
}
