//! The files that a prompt attaches, which hosts read without calling the hook.

use std::path::Path;

use hosts::Host;
use policy::Event;
use serde_json::json;

use super::call::HookCall;

/// The reads that `request` causes, as the tool calls that would do the same.
pub(super) fn reads(call: &HookCall, request: &Event) -> Vec<Event> {
    let Some((tool, key)) = call.host.spec().attachment_reader else { return Vec::new() };
    let mut paths: Vec<String> = if matches!(call.host, Host::Cursor | Host::OpenCode) {
        let listed = call.payload["attachments"].as_array().into_iter().flatten();
        let files = listed.filter(|attachment| attachment["type"] == "file");
        files.filter_map(|file| Some(file["file_path"].as_str()?.into())).collect()
    } else {
        // Qwen Code has put the files' text into the prompt already.
        let typed = call.payload["submitted_prompt"].as_str().or(request.content.as_str());
        mentions(typed.unwrap_or_default()).filter_map(|name| locate(&name, request)).collect()
    };
    paths.sort();
    paths.dedup();
    let read = |path: String| Event {
        session: request.session.clone(),
        client: request.client.clone(),
        cwd: request.cwd.clone(),
        project: request.project.clone(),
        home: request.home.clone(),
        context: json!({"attached": true, "hook": call.hook()}),
        ..Event::tool_call(tool, json!({key: path}))
    };
    paths.into_iter().map(read).collect()
}

/// The words after each `@`, which may be quoted or have escaped spaces.
fn mentions(prompt: &str) -> impl Iterator<Item = String> {
    prompt.match_indices('@').map(|(at, _)| {
        let rest = prompt.get(at + 1..).unwrap_or_default();
        if let Some((quoted, _)) = rest.strip_prefix('"').and_then(|rest| rest.split_once('"')) {
            return quoted.to_owned();
        }
        let mut name = String::new();
        let mut characters = rest.chars().take(MAX_PATH);
        while let Some(character) = characters.next().filter(|c| !c.is_whitespace()) {
            name.extend(if character == '\\' { characters.next() } else { Some(character) });
        }
        name
    })
}

const MAX_PATH: usize = 4096;

/// The file that `name` stands for, once a line range or the sentence's punctuation is dropped.
/// Anything else, such as a person's handle, is no read.
fn locate(name: &str, request: &Event) -> Option<String> {
    let ends = name.match_indices(|c: char| c != '/' && !c.is_alphanumeric()).map(|(end, _)| end);
    let closes = |&end: &usize| {
        let rest = name.get(end..).unwrap_or_default();
        rest.starts_with(['#', ',', ';', ':', '!', '?', ')', ']', '}'])
            || !rest.contains(char::is_alphanumeric)
    };
    let ends: Vec<_> = ends.filter(closes).chain([name.len()]).filter(|&end| end > 0).collect();
    ends.into_iter().rev().find_map(|end| {
        let name = name.get(..end)?;
        let path = match name.strip_prefix("~/") {
            Some(rest) => Path::new(request.home.as_ref()?).join(rest),
            None => Path::new(request.cwd.as_ref()?).join(name),
        };
        path.exists().then(|| path.to_string_lossy().into_owned())
    })
}
