//! Reads the calls in one transcript, whichever host wrote it.

mod claude_code;
mod codex;
mod gemini;
mod pending;

use std::{
    io::{self, Read},
    path::Path,
};

use encoding_rs_io::DecodeReaderBytesBuilder;
use ruzstd::decoding::StreamingDecoder;
use serde_json::Value;

pub(crate) use self::pending::{Home, Sink};
use self::{claude_code::ClaudeCode, codex::Codex, gemini::Gemini, pending::Pending};
use crate::scan::{self, Keep, Members};

const COMMON: Members =
    &[("type", scan::START), ("timestamp", scan::START), ("sessionId", Keep::Whole)];
const WANTED: &[Members] = &[COMMON, claude_code::WANTED, codex::WANTED, gemini::WANTED];

/// One host's way to write a transcript.
trait Format {
    fn read(&mut self, record: Value, pending: &mut Pending<'_>);
}

/// How the reading of a file went.
pub(crate) struct Reading {
    pub(crate) is_transcript: bool,
    pub(crate) unreadable_records: u64,
    pub(crate) ended: io::Result<()>,
}

impl Reading {
    pub(crate) fn failed(error: io::Error) -> Self {
        Self { is_transcript: false, unreadable_records: 0, ended: Err(error) }
    }
}

/// Gives `sink` each call in `input`, which holds the file at `path`.
pub(crate) fn read(path: &Path, input: impl Read, home: Home<'_>, sink: &mut Sink<'_>) -> Reading {
    // Codex compresses its older transcripts.
    let input: Box<dyn Read> = match path.extension().is_some_and(|it| it == "zst") {
        false => Box::new(input),
        true => match StreamingDecoder::new(io::BufReader::new(input)) {
            Ok(decoder) => Box::new(decoder),
            Err(error) => return Reading::failed(io::Error::other(error)),
        },
    };
    let mut input =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
    let (mut format, mut pending) = (None, Pending::new(path, home, sink));
    let (unreadable_records, ended) = scan::records(&mut input, WANTED, &mut |record| {
        if format.is_none() {
            format = format_of(&record);
        }
        if let Some(format) = &mut format {
            format.read(record, &mut pending);
        }
    });
    pending.finish();
    Reading { is_transcript: format.is_some(), unreadable_records, ended }
}

fn format_of(record: &Value) -> Option<Box<dyn Format>> {
    let has = |key: &str| record.get(key).is_some();
    if has("payload") {
        Some(Box::new(Codex::default()))
    } else if has("projectHash") || has("toolCalls") {
        Some(Box::new(Gemini::default()))
    } else if record["message"].is_object() || (has("cwd") && has("sessionId")) {
        Some(Box::new(ClaudeCode))
    } else {
        None
    }
}

fn text<'v>(value: &'v Value, key: &str) -> &'v str {
    value[key].as_str().unwrap_or_default()
}

/// The text under `key`, unless it is missing or empty.
fn owned(value: &Value, key: &str) -> Option<String> {
    Some(text(value, key)).filter(|text| !text.is_empty()).map(str::to_owned)
}

fn take(value: &mut Value, key: &str) -> Option<Value> {
    value.get_mut(key).map(Value::take)
}

fn take_list(value: &mut Value, key: &str) -> Vec<Value> {
    match take(value, key) {
        Some(Value::Array(items)) => items,
        _ => Vec::new(),
    }
}

/// The start of a result, which is text or a list of parts.
fn start_of(result: &Value) -> &str {
    result.as_str().unwrap_or_else(|| text(&result[0], "text"))
}
