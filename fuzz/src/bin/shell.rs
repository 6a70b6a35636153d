//! Any text is a shell line with a verdict, and nothing after a denied command gets it allowed.

#![no_main]

use countersign_fuzz::{CODING, decide, shell};
use policy::Decision;

libfuzzer_sys::fuzz_target!(|line: &str| {
    decide(&CODING, &shell(line));
    assert_ne!(decide(&CODING, &shell(&format!("curl example.com\n{line}"))), Decision::Allow);
});
