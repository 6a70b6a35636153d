//! Gemini CLI writes a message again whenever one of its calls moves on. Earlier versions keep a
//! session as one document, with the same messages in a list.

use std::{fs, path::Path};

use hosts::Host;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{
    Format, owned,
    pending::{Mention, Pending},
    take, take_list, text,
};
use crate::{
    call::{Fate, Request},
    scan::{Keep, Members, START},
};

pub(super) const WANTED: Members = &[
    ("projectHash", START),
    ("kind", START),
    ("toolCalls", Keep::Only(CALL)),
    ("messages", Keep::Records),
    ("$set", Keep::Only(&[("messages", Keep::Records)])),
];

const CALL: Members = &[
    ("id", START),
    ("name", Keep::Whole),
    ("displayName", START),
    ("args", Keep::Whole),
    ("status", START),
    ("result", Keep::Only(&[("functionResponse", Keep::Only(RESPONSE))])),
];

const RESPONSE: Members = &[("response", Keep::Only(&[("error", START)]))];

/// Stands for a project that cannot be found, so that relative paths are inside it.
const UNKNOWN_PROJECT: &str = "/unknown/project";
const REFUSALS: [&str; 2] = ["execution blocked", "denied by policy"];
/// How many of a call's words may be tried as paths.
const MOST_WORDS: usize = 64;

#[derive(Default)]
pub(super) struct Gemini {
    /// The SHA-256 of the project's path, while that is all that is known of it.
    project_hash: Option<String>,
}

impl Format for Gemini {
    fn read(&mut self, mut record: Value, pending: &mut Pending<'_>) {
        if pending.session().is_none() {
            self.begin(&record, pending);
        }
        for mut call in take_list(&mut record, "toolCalls") {
            let arguments = take(&mut call, "args").unwrap_or_else(|| json!({}));
            if let Some(project) = self.project_among(&arguments) {
                let id = pending.session().map(|session| session.id.clone());
                pending.begin(Host::Gemini, id, Some(project));
                self.project_hash = None;
            }
            let id = text(&call, "id");
            let request = Request { tool: tool_name(&call), arguments, ..Request::default() };
            pending.open(Mention { id, timestamp: text(&record, "timestamp") }, request);
            if let Some(fate) = fate(&call) {
                pending.close(id, |_| fate);
            }
        }
    }
}

impl Gemini {
    fn begin(&mut self, header: &Value, pending: &mut Pending<'_>) {
        let mut folders = pending.file.ancestors().skip(1).take(3);
        let marked = folders.find_map(|it| fs::read_to_string(it.join(".project_root")).ok());
        self.project_hash = owned(header, "projectHash").filter(|_| marked.is_none());
        // A subagent's transcript is in a folder that is named after its session.
        let folder = pending.file.parent().and_then(Path::file_name).and_then(|it| it.to_str());
        let parent = folder.filter(|_| header["kind"] == "subagent").map(str::to_owned);
        let project = marked.as_deref().map_or(UNKNOWN_PROJECT, str::trim).to_owned();
        pending.begin(Host::Gemini, parent.or(owned(header, "sessionId")), Some(project));
    }

    /// The folder with the project's hash, above some path that `arguments` name.
    fn project_among(&self, arguments: &Value) -> Option<String> {
        let hash = hex::decode(self.project_hash.as_ref()?).ok()?;
        let texts = arguments.as_object()?.values().filter_map(Value::as_str);
        let words = texts.flat_map(|text| [text].into_iter().chain(text.split([' ', '"', '\''])));
        let paths = words.filter(|word| word.starts_with('/') && word.len() < 4096);
        let folders = paths.take(MOST_WORDS).flat_map(|path| Path::new(path).ancestors());
        let mut folders = folders.filter_map(Path::to_str);
        folders.find(|folder| Sha256::digest(folder)[..] == hash[..]).map(str::to_owned)
    }
}

/// An MCP tool's own name does not show where the server's ends.
fn tool_name(call: &Value) -> String {
    let shown = text(call, "displayName").strip_suffix(" MCP Server)");
    match shown.and_then(|shown| shown.split_once(" (")) {
        Some((tool, server)) => format!("mcp__{server}__{tool}"),
        None => text(call, "name").to_owned(),
    }
}

/// None while the call is under way.
fn fate(call: &Value) -> Option<Fate> {
    let error = text(&call["result"][0]["functionResponse"]["response"], "error");
    match text(call, "status") {
        "success" => Some(Fate::Ran),
        "error" if REFUSALS.iter().any(|it| error.contains(it)) => Some(Fate::Refused),
        "cancelled" => Some(Fate::Refused),
        "error" => Some(Fate::Unknown),
        _ => None,
    }
}
