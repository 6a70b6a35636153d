//! What is kept for good: secrets masked, and large payloads cut.

use std::{borrow::Cow, collections::BTreeMap};

use effects::Task;
use policy::{Event, Machine, TOOL_RESULT, Verdict, detect};
use serde_json::Value;

/// Roughly the most bytes of one payload that are kept.
pub const PAYLOAD_BYTES: usize = 16 << 10;
/// The same of the tasks that a call runs. It is more than a hook sends.
const TASK_BYTES: usize = 256 << 10;
/// The same of the other facts from its machine.
const FACT_BYTES: usize = 64 << 10;
/// The most bytes of one path or reason that are kept.
const TEXT_BYTES: usize = 4 << 10;
/// Once a payload's room is used up, a string of this length is still kept whole.
const SHORT_BYTES: usize = 256;
/// The most effects or notes that are kept.
pub const MOST_LISTED: usize = 64;
/// What a text ends in that was cut.
pub const CUT_MARK: &str = "…[cut]";
/// The room, beside a result's head, for its short fields, and how long one of those may be.
const HEAD_FIELDS_BYTES: usize = 128;
const HEAD_FIELD_BYTES: usize = 64;
/// What a member or an item costs beside its text.
const MEMBER_BYTES: usize = 8;
/// Where hosts put the old file in the result of an edit: whole, or as the lines that it lost.
const OLD_FILE_KEYS: [&str; 7] = [
    "originalFile",
    "original_file",
    "originalContent",
    "structuredPatch",
    "gitDiff",
    "fileDiff",
    "filediff",
];
const TASK_TOO_LONG: &str = "it is too long to be kept";

/// What was masked or cut to make something fit to keep.
#[derive(Debug, Clone, Copy, Default)]
pub struct Redactions {
    /// A secret was masked.
    pub masked: bool,
    /// Something long was cut.
    pub cut: bool,
}

impl Redactions {
    /// Whether anything was lost.
    pub fn any(self) -> bool {
        self.masked || self.cut
    }

    /// For the words of a verdict on an event that had these redactions.
    pub fn verdict(self, verdict: &mut Verdict) {
        self.quotation(&mut verdict.reason);
        Self::default().texts(&mut verdict.feedback);
        verdict.asked.truncate(MOST_LISTED);
        for asked in &mut verdict.asked {
            self.quotation(&mut asked.effect);
            self.quotation(&mut asked.why);
            asked.says.iter_mut().for_each(|says| self.quotation(says));
            // It would point at the wrong text.
            asked.span.take_if(|_| self.any());
        }
    }

    /// For text that quotes an event that had these redactions. The engine shortens what it quotes, and
    /// the detector would miss the start of a secret, so a word that was broken off is dropped.
    pub fn quotation(self, text: &mut String) {
        Self::default().text(text);
        if self.any()
            && let Some((shortened, rest)) = text.rsplit_once('…')
        {
            let whole_words = shortened
                .split('…')
                .map(|part| part.trim_end_matches(|c: char| !c.is_whitespace()));
            *text = whole_words.chain([rest]).collect::<Vec<_>>().join("…");
        }
    }

    /// Masks and cuts a list of notes.
    pub fn texts(&mut self, texts: &mut Vec<String>) {
        texts.truncate(MOST_LISTED);
        texts.iter_mut().for_each(|text| self.text(text));
    }

    /// Masks and cuts an event's payloads, paths and facts.
    pub fn event(&mut self, event: &mut Event) {
        self.old_file(event);
        for payload in [&mut event.arguments, &mut event.content, &mut event.context] {
            self.value(payload);
        }
        for path in [&mut event.cwd, &mut event.project, &mut event.home].into_iter().flatten() {
            self.text(path);
        }
        if let Some(machine) = &mut event.machine {
            self.machine(machine);
        }
        let mut room = PAYLOAD_BYTES;
        event.links.retain(|link, target| {
            room = room.saturating_sub(link.len() + target.len());
            let secret = [link, &*target]
                .iter()
                .any(|path| matches!(detect::mask_secrets(path), Cow::Owned(_)));
            self.cut |= room == 0;
            self.masked |= secret;
            room > 0 && !secret
        });
    }

    /// Cuts all of the file as it was before an edit out of the edit's result.
    pub fn old_file(&mut self, event: &mut Event) {
        if event.action() == TOOL_RESULT {
            self.old_file_in(&mut event.content);
        }
    }

    fn old_file_in(&mut self, value: &mut Value) {
        let is_empty =
            |it: &Value| it.is_null() || it == "" || it.as_array().is_some_and(Vec::is_empty);
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| self.old_file_in(item)),
            Value::Object(members) => {
                for (key, member) in members {
                    if OLD_FILE_KEYS.contains(&key.as_str()) && !is_empty(member) {
                        (*member, self.cut) = (CUT_MARK.into(), true);
                    }
                    self.old_file_in(member);
                }
            }
            _ => {}
        }
    }

    /// Steps are kept whole or not at all, since a part of one may mean something else.
    fn tasks(&mut self, tasks: &mut BTreeMap<String, Task>) {
        let mut room = TASK_BYTES;
        let mut fits =
            |bytes: usize| room.checked_sub(bytes + 16).map(|left| room = left).is_some();
        for (mut call, mut task) in std::mem::take(tasks) {
            self.text(&mut call);
            task.unread.iter_mut().for_each(|why| self.text(why));
            if !fits(call.len() + task.unread.as_ref().map_or(0, String::len)) {
                self.cut = true;
                continue;
            }
            let count = task.steps.len();
            task.steps.retain(|step| fits(step.size()));
            if task.steps.len() < count {
                (self.cut, task.unread) = (true, Some(TASK_TOO_LONG.to_owned()));
            }
            task.steps.iter_mut().for_each(|step| self.masked |= detect::mask_secrets_of(step));
            tasks.insert(call, task);
        }
    }

    fn machine(&mut self, machine: &mut Machine) {
        let mut tasks = std::mem::take(&mut machine.tasks);
        self.tasks(&mut tasks);
        let watchlist = machine.watchlist.take().filter(|version| version.len() <= SHORT_BYTES);
        if *machine != Machine::default() {
            let mut facts = serde_json::json!(machine);
            self.cut |= cut_with_margin(&mut facts, FACT_BYTES, true);
            self.each_text(&mut facts);
            *machine = serde_json::from_value(facts).unwrap_or_default();
        }
        (machine.tasks, machine.watchlist) = (tasks, watchlist);
    }

    /// A fact's name says nothing of whether it is a secret, and may itself be a path.
    fn each_text(&mut self, value: &mut Value) {
        match value {
            Value::String(text) => self.text(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.each_text(item)),
            Value::Object(members) => {
                for (mut name, mut member) in std::mem::take(members) {
                    self.text(&mut name);
                    self.each_text(&mut member);
                    members.insert(name, member);
                }
            }
            _ => {}
        }
    }

    /// Masks and cuts a payload.
    pub fn value(&mut self, value: &mut Value) {
        self.mask_and_cut(value, |value, margin| cut_with_margin(value, PAYLOAD_BYTES, margin));
    }

    /// `cut` is told whether to leave a margin for masking, and says whether it cut.
    fn mask_and_cut(&mut self, value: &mut Value, cut: impl Fn(&mut Value, bool) -> bool) {
        // The first cut bounds the cost of masking; the last must not split a secret unmasked.
        self.cut |= !detect::must_be_masked_whole(value) && cut(value, true);
        self.masked |= detect::mask_secrets_in(value);
        self.cut |= cut(value, false);
    }

    /// Masks a payload, and cuts each of its texts to `bytes`.
    pub fn heads_of_texts(&mut self, value: &mut Value, bytes: usize) {
        let room = 2 * PAYLOAD_BYTES;
        let cutter = |margin| Cutter { room, reserve: room, short: bytes, margin, cut: false };
        self.mask_and_cut(value, |value, margin| cutter(margin).apply(value));
    }

    /// Masks a payload, and keeps about `bytes` of its text, and a few short fields.
    pub fn head(&mut self, value: &mut Value, bytes: usize) {
        // A later field may be what shows an earlier one to be a secret, so none is dropped yet.
        self.heads_of_texts(value, bytes.max(HEAD_FIELD_BYTES));
        let (reserve, short) = (HEAD_FIELDS_BYTES, HEAD_FIELD_BYTES);
        let cutter = Cutter { room: bytes + reserve, reserve, short, margin: false, cut: false };
        self.cut |= cutter.apply(value);
    }

    /// Masks and cuts a path or a reason.
    pub fn text(&mut self, text: &mut String) {
        cut_text(text, TEXT_BYTES + detect::margin_for_masking(text, TEXT_BYTES));
        if let Cow::Owned(masked) = detect::mask_secrets(text) {
            *text = masked;
            self.masked = true;
        }
        self.cut |= cut_text(text, TEXT_BYTES);
    }
}

/// Masks and cuts a payload, where it does not matter what it lost.
pub fn make_storable(value: &mut Value) {
    Redactions::default().value(value);
}

/// Shortens `value` to about `bytes`, or twice that where many short strings follow a long one, and
/// says whether it had to.
pub fn cut(value: &mut Value, bytes: usize) -> bool {
    cut_with_margin(value, bytes, false)
}

fn cut_with_margin(value: &mut Value, bytes: usize, margin: bool) -> bool {
    let room = 2 * bytes + SHORT_BYTES;
    Cutter { room, reserve: bytes, short: SHORT_BYTES, margin, cut: false }.apply(value)
}

/// Whether any text in a kept payload was cut.
pub fn has_cut_text(value: &Value) -> bool {
    match value {
        Value::String(text) => text.ends_with(CUT_MARK),
        Value::Array(items) => items.iter().any(has_cut_text),
        Value::Object(members) => members.values().any(has_cut_text),
        _ => false,
    }
}

/// Whether a kept payload has so nearly used up its room that members or items may have been
/// dropped, which leaves no mark.
pub fn may_lack_members(value: &Value) -> bool {
    fn cost(value: &Value) -> usize {
        match value {
            Value::String(text) => text.len(),
            Value::Array(items) => items.iter().map(|item| MEMBER_BYTES + cost(item)).sum(),
            Value::Object(members) => {
                members.iter().map(|(key, member)| MEMBER_BYTES + key.len() + cost(member)).sum()
            }
            _ => 0,
        }
    }
    cost(value) > PAYLOAD_BYTES * 3 / 2
}

/// Whether a kept event may have lost some of its folders, links or facts from its machine.
pub fn facts_may_be_cut(event: &Event) -> bool {
    let Event { cwd, project, home, links, machine, .. } = event;
    let facts = serde_json::json!([cwd, project, home, links, machine]).to_string();
    facts.len() > TEXT_BYTES || facts.contains(TASK_TOO_LONG)
}

struct Cutter {
    room: usize,
    /// The part of `room` that only short strings may use, so that a file's path outlives its text.
    reserve: usize,
    /// A string of this length is kept whole while there is any room.
    short: usize,
    /// Whether to keep, free of charge, what masking needs of the rest of each string.
    margin: bool,
    cut: bool,
}

impl Cutter {
    /// Says whether it cut anything.
    fn apply(mut self, value: &mut Value) -> bool {
        self.visit(value);
        self.cut
    }

    fn visit(&mut self, value: &mut Value) {
        match value {
            Value::String(text) => {
                let allowed = self.room.saturating_sub(self.reserve).max(self.short);
                self.room = self.room.saturating_sub(text.len().min(allowed));
                let margin =
                    if self.margin { detect::margin_for_masking(text, allowed) } else { 0 };
                self.cut |= cut_text(text, allowed + margin);
            }
            // A number can be as long as any text.
            Value::Number(number) if !number.is_i64() => {
                let mut digits = Value::String(number.to_string());
                let cut_before = std::mem::take(&mut self.cut);
                self.visit(&mut digits);
                if self.cut {
                    *value = digits;
                }
                self.cut |= cut_before;
            }
            Value::Array(items) => items.retain_mut(|item| self.keeps(0, item)),
            Value::Object(members) => members.retain(|key, member| self.keeps(key.len(), member)),
            _ => {}
        }
    }

    fn keeps(&mut self, key_bytes: usize, value: &mut Value) -> bool {
        self.room = self.room.saturating_sub(key_bytes + MEMBER_BYTES);
        if self.room == 0 {
            self.cut = true;
            return false;
        }
        self.visit(value);
        true
    }
}

/// Shortens `text` to about `bytes`, and says whether it had to.
pub fn cut_text(text: &mut String, bytes: usize) -> bool {
    let too_long = text.len() > bytes;
    if too_long {
        // A text that is cut again must not keep a part of its first mark.
        let own = text.strip_suffix(CUT_MARK).map_or(text.len(), str::len);
        text.truncate(text.floor_char_boundary(bytes.min(own)));
        text.push_str(CUT_MARK);
        text.shrink_to_fit();
    }
    too_long
}
