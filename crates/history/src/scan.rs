//! Streams JSON records, and keeps only the parts that are asked for.
//!
//! Most of a transcript is tools' output, and one line or one document can be larger than memory
//! should be. serde_json either holds a whole record or reads a byte at a time, so this finds where
//! values end, and leaves it the few that are kept.

use std::io::{self, Read};

use serde_json::{Map, Value};

const BUFFER_BYTES: usize = 128 << 10;
/// How much of one record may be kept. A hook takes no larger call either.
const RECORD_BYTES: usize = api::MAX_EVENT_BYTES as usize;
const START_BYTES: usize = 256;
const KEY_BYTES: usize = 32;

/// The members to keep of an object.
pub(crate) type Members = &'static [(&'static str, Keep)];

/// What to keep of a value.
#[derive(Clone, Copy)]
pub(crate) enum Keep {
    /// All of it. It is null if it is too large or not valid.
    Whole,
    /// These members of an object, or of each in a list. Of a string, the start, still escaped.
    Only(Members),
    /// Each item of this list is a record of its own.
    Records,
}

/// The start of a string.
pub(crate) const START: Keep = Keep::Only(&[]);

/// The record is cut short, or is no JSON.
struct Damaged;

type Scanned<T> = Result<T, Damaged>;

/// Gives `each` what `wanted` names of each object in `input`, and counts what it could not read.
pub(crate) fn records(
    input: &mut dyn Read,
    wanted: &[Members],
    each: &mut dyn FnMut(Value),
) -> (u64, io::Result<()>) {
    let input = Input {
        source: input,
        buffer: vec![0; BUFFER_BYTES],
        at: 0,
        end: 0,
        error: None,
        starts_line: false,
        copy: Vec::new(),
        copy_from: None,
        copy_room: 0,
    };
    let mut scanner = Scanner { input, wanted, each, is_in_list: false, room: 0, unreadable: 0 };
    loop {
        if scanner.input.token().is_err() && scanner.input.peek().is_none() {
            break;
        }
        scanner.input.starts_line = false;
        if scanner.record().is_err() {
            scanner.unreadable += 1;
            scanner.input.find_next_record();
        }
    }
    (scanner.unreadable, scanner.input.error.map_or(Ok(()), Err))
}

struct Scanner<'a> {
    input: Input<'a>,
    wanted: &'a [Members],
    each: &'a mut dyn FnMut(Value),
    /// Records in a list have no such list of their own, which bounds the recursion.
    is_in_list: bool,
    /// How many more bytes of this record may be kept.
    room: usize,
    unreadable: u64,
}

impl Scanner<'_> {
    fn record(&mut self) -> Scanned<()> {
        self.room = RECORD_BYTES;
        let record = self.object(self.wanted)?;
        (self.each)(record);
        Ok(())
    }

    fn object(&mut self, wanted: &[Members]) -> Scanned<Value> {
        let mut kept = Map::new();
        self.items(b'{', b'}', |scanner| {
            scanner.input.token()?;
            let key = scanner.input.copying(KEY_BYTES, Input::skip_string)?;
            let key = key.get(1..key.len() - 1).unwrap_or_default();
            let member = wanted.iter().copied().flatten().find(|(name, _)| name.as_bytes() == key);
            scanner.input.expect(b':')?;
            match (member, scanner.input.token()?) {
                (Some((_, Keep::Records)), b'[') if !scanner.is_in_list => {
                    (scanner.each)(Value::Object(std::mem::take(&mut kept)));
                    scanner.items(b'[', b']', Self::inner_record)
                }
                (Some((name, Keep::Whole)), _) => {
                    scanner.whole().map(|value| drop(kept.insert((*name).to_owned(), value)))
                }
                (Some((name, Keep::Only(members))), _) => {
                    scanner.part(members).map(|value| drop(kept.insert((*name).to_owned(), value)))
                }
                _ => scanner.input.skip_value(),
            }
        })?;
        Ok(Value::Object(kept))
    }

    fn inner_record(&mut self) -> Scanned<()> {
        self.is_in_list = true;
        let scanned = match self.input.token() {
            Ok(b'{') => self.record(),
            _ => self.input.skip_value(),
        };
        self.is_in_list = false;
        scanned
    }

    fn part(&mut self, members: Members) -> Scanned<Value> {
        if self.input.token()? != b'[' {
            return self.single(members);
        }
        let mut items = Vec::new();
        self.items(b'[', b']', |scanner| scanner.single(members).map(|item| items.push(item)))?;
        Ok(Value::Array(items))
    }

    fn single(&mut self, members: Members) -> Scanned<Value> {
        self.room = self.room.checked_sub(START_BYTES).ok_or(Damaged)?;
        match self.input.token()? {
            b'{' => self.object(&[members]),
            b'"' => {
                let start = self.input.copying(START_BYTES, Input::skip_string)?;
                let start = start.get(1..start.len() - 1).unwrap_or_default();
                Ok(String::from_utf8_lossy(start).into())
            }
            _ => self.input.skip_value().map(|()| Value::Null),
        }
    }

    fn whole(&mut self) -> Scanned<Value> {
        let text = self.input.copying(self.room, Input::skip_value)?;
        let parsed = (text.len() < self.room).then(|| serde_json::from_slice(text).ok()).flatten();
        match parsed {
            Some(_) => self.room -= text.len(),
            None => self.unreadable += 1,
        }
        Ok(parsed.unwrap_or_default())
    }

    fn items(
        &mut self,
        open: u8,
        close: u8,
        mut item: impl FnMut(&mut Self) -> Scanned<()>,
    ) -> Scanned<()> {
        self.input.expect(open)?;
        while self.input.token()? != close {
            item(self)?;
            if self.input.token()? != close {
                self.input.expect(b',')?;
            }
        }
        self.input.expect(close)
    }
}

struct Input<'a> {
    source: &'a mut dyn Read,
    buffer: Vec<u8>,
    at: usize,
    end: usize,
    error: Option<io::Error>,
    /// The next byte is the first of a line.
    starts_line: bool,
    copy: Vec<u8>,
    /// Where in the buffer the bytes start that are yet to be copied.
    copy_from: Option<usize>,
    copy_room: usize,
}

impl Input<'_> {
    /// What is buffered. It is empty only at the end.
    #[inline]
    fn rest(&mut self) -> &[u8] {
        if self.at == self.end {
            self.refill();
        }
        &self.buffer[self.at..self.end]
    }

    #[cold]
    fn refill(&mut self) {
        self.copy_buffered();
        self.copy_from = self.copy_from.map(|_| 0);
        (self.at, self.end) = (0, 0);
        while self.error.is_none() {
            match self.source.read(&mut self.buffer) {
                Ok(length) => return self.end = length,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => self.error = Some(error),
            }
        }
    }

    fn copy_buffered(&mut self) {
        if let Some(from) = self.copy_from {
            let length = (self.at - from).min(self.copy_room - self.copy.len());
            self.copy.extend_from_slice(&self.buffer[from..from + length]);
        }
    }

    /// The first `most` of the bytes that `skip` passes over.
    fn copying(&mut self, most: usize, skip: impl Fn(&mut Self) -> Scanned<()>) -> Scanned<&[u8]> {
        self.copy.clear();
        (self.copy_from, self.copy_room) = (Some(self.at), most);
        let skipped = skip(self);
        self.copy_buffered();
        self.copy_from = None;
        skipped.map(|()| self.copy.as_slice())
    }

    #[inline]
    fn peek(&mut self) -> Option<u8> {
        self.rest().first().copied()
    }

    /// The next byte that is no space. An object at the margin ends a record that was cut short.
    #[inline]
    fn token(&mut self) -> Scanned<u8> {
        loop {
            match self.peek().ok_or(Damaged)? {
                b'{' if self.starts_line => return Err(Damaged),
                space @ (b' ' | b'\t' | b'\r' | b'\n') => {
                    self.starts_line = space == b'\n';
                    self.at += 1;
                }
                byte => {
                    self.starts_line = false;
                    return Ok(byte);
                }
            }
        }
    }

    #[inline]
    fn expect(&mut self, byte: u8) -> Scanned<()> {
        if self.token()? != byte {
            return Err(Damaged);
        }
        self.at += 1;
        Ok(())
    }

    fn skip_string(&mut self) -> Scanned<()> {
        self.expect(b'"')?;
        // Whether the bytes so far end in a backslash that escapes the next.
        let mut escapes = false;
        loop {
            let rest = self.rest();
            let length = memchr::memchr2(b'"', b'\n', rest).unwrap_or(rest.len());
            let backslashes = rest[..length].iter().rev().take_while(|it| **it == b'\\').count();
            escapes = (escapes && backslashes == length) != (backslashes % 2 == 1);
            let found = rest.get(length).copied();
            self.at += length;
            match found {
                None if length > 0 => {}
                None | Some(b'\n') => return Err(Damaged),
                Some(_) => {
                    self.at += 1;
                    if !std::mem::take(&mut escapes) {
                        return Ok(());
                    }
                }
            }
        }
    }

    fn skip_value(&mut self) -> Scanned<()> {
        let mut depth = 0_usize;
        loop {
            match self.token()? {
                b'"' => self.skip_string()?,
                b'{' | b'[' => (depth, self.at) = (depth + 1, self.at + 1),
                b'}' | b']' if depth > 0 => (depth, self.at) = (depth - 1, self.at + 1),
                b',' | b':' if depth > 0 => self.at += 1,
                _ => self.skip_word()?,
            }
            if depth == 0 {
                return Ok(());
            }
        }
    }

    /// A number, `true`, `false` or `null`.
    fn skip_word(&mut self) -> Scanned<()> {
        let mut skipped = Err(Damaged);
        while self.peek().is_some_and(|it| it.is_ascii_alphanumeric() || b"+-.".contains(&it)) {
            (skipped, self.at) = (Ok(()), self.at + 1);
        }
        skipped
    }

    /// Passes over the rest of a damaged record, with the lines that are indented below it.
    fn find_next_record(&mut self) {
        while let Some(byte) = self.peek() {
            if self.starts_line && !b" \t}]".contains(&byte) {
                return;
            }
            let rest = self.rest();
            let line = memchr::memchr(b'\n', rest).map(|at| at + 1);
            self.at += line.unwrap_or(rest.len());
            self.starts_line = line.is_some();
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const WANTED: &[Members] = &[
        &[("all", Keep::Whole), ("some", Keep::Only(&[("text", START)]))],
        &[("list", Keep::Records)],
    ];

    /// Gives a few bytes at a time, so that every value lies across the end of the buffer.
    struct Slowly<'a>(&'a [u8], usize);

    impl Read for Slowly<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut buffer[..self.1])
        }
    }

    fn scan(text: &str, step: usize) -> (Vec<Value>, u64) {
        let mut found = Vec::new();
        let mut input = Slowly(text.as_bytes(), step);
        let (unreadable, ended) = records(&mut input, WANTED, &mut |record| found.push(record));
        ended.unwrap();
        (found, unreadable)
    }

    #[test]
    fn what_is_kept_does_not_depend_on_where_reads_end() {
        let odd = json!(["\\", "\\\"", "a\\\\\"}\n", "é", -1.5e3, null, {"all": [[], {}]}, ""]);
        let record =
            json!({"a": odd, "all": odd, "some": [{"text": "hi", "b": odd}, 1], "z": true});
        let kept = json!({"all": odd, "some": [{"text": "hi"}, null]});
        for step in 1..12 {
            let text = format!("{record}\r\n\n{record:#}{record}");
            assert_eq!(scan(&text, step), (vec![kept.clone(); 3], 0), "{step}");
        }
    }

    #[test]
    fn a_record_that_is_cut_anywhere_costs_only_itself() {
        let record = r#"{"a":[1,{"b":"x\"y"}],"all":{"c":true},"some":{"text":"t"}}"#;
        for cut in 1..record.len() {
            let text = format!("{}\n{{\"all\":1}}\n{}", &record[..cut], &record[..cut]);
            assert_eq!(scan(&text, 7), (vec![json!({"all": 1})], 2), "{text}");
        }
        assert_eq!(scan("[1]\nwords\n\0\0\n{}", 7), (vec![json!({})], 3));
    }

    #[test]
    fn a_list_is_given_an_item_at_a_time_and_depth_is_no_danger() {
        let deep = "{\"list\":[".repeat(100_000) + &"]}".repeat(100_000);
        let text = format!(r#"{{"all":0,"list":[{{"all":1}},2,{deep}]}}"#);
        let expected = vec![json!({"all": 0}), json!({"all": 1}), json!({}), json!({})];
        assert_eq!(scan(&text, 4096), (expected, 0));
    }
}
