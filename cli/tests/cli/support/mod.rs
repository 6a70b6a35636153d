//! A scratch machine to run the program on, and a real server for it to talk to.

mod machine;
mod server;

use std::time::{Duration, Instant};

use serde_json::Value;

pub use self::machine::{Machine, Output, Running};
pub use self::server::Server;

/// Polls until `probe` gives something.
pub fn eventually<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(120);
    loop {
        if let Some(found) = probe() {
            return found;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(25));
    }
}

pub const PAYLOADS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/payloads");

/// A payload captured from a real host, such as `codex.PreToolUse.Bash`.
pub fn payload(name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(format!("{PAYLOADS}/{name}.json")).unwrap()).unwrap()
}

/// `text` in each way that an editor may save it.
pub fn encodings(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let crlf = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{crlf}");
    vec![
        ("CRLF", crlf.into_bytes()),
        ("byte-order mark", marked.clone().into_bytes()),
        ("UTF-16 LE", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16 BE", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("blank lines", format!("\n\n{}\n", text.replace('\n', "\n\n")).into_bytes()),
    ]
}

#[track_caller]
pub fn assert_contains(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "expected `{part}` in:\n{text}");
}
