//! A line on the terminal that says how far the reading is.

use std::io::{self, Write};

const CLEAR_LINE: &str = "\r\x1b[K";

pub(super) struct Progress {
    total: u64,
    done: u64,
    is_wanted: bool,
    shown_percent: Option<u64>,
}

impl Progress {
    pub(super) fn new(total: u64) -> Self {
        Self { total, done: 0, is_wanted: super::takes_escapes(&io::stderr()), shown_percent: None }
    }

    pub(super) fn advance(&mut self, bytes: usize) {
        self.done += bytes as u64;
        // A transcript may grow while it is read.
        let percent = (self.done * 100 / self.total.max(1)).min(100);
        if self.is_wanted && self.shown_percent.replace(percent) != Some(percent) {
            let megabytes = self.total.div_ceil(1_000_000);
            let _ = write!(
                io::stderr(),
                "{CLEAR_LINE}Reading {megabytes} MB of transcripts: {percent}%"
            );
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.shown_percent.is_some() {
            let _ = write!(io::stderr(), "{CLEAR_LINE}");
        }
    }
}
