//! What an entry can be found by, and how that is written in the index.
//!
//! The log is divided into segments. A term hashes to a bucket and a tag, and the index has one row
//! of text for each bucket and segment. That text is a run of records: `;`, the tag in hex, the
//! entries' class, and the gaps between their offsets in the segment.

use std::{borrow::Cow, collections::BTreeMap, fmt::Write};

use analysis::{Surroundings, Topic};
use policy::Decision;
use serde::Deserialize;
use serde_json::Value;

use super::chain::StoredEntry;

pub(crate) const SEGMENT_BITS: u32 = 14;
pub(crate) const BUCKET_BITS: u32 = 9;
const TAG_BITS: u32 = 28;
const TAG_DIGITS: usize = TAG_BITS as usize / 4;
/// A gap is written five bits to a character, from this one up, so never as `;`.
const FIRST_GAP_CHARACTER: u8 = b'<';
const GAP_GOES_ON: u8 = 32;

/// The numbers go into hashes, and so are stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Field {
    Word = 0,
    Id = 1,
    AgentId = 2,
    Agent = 3,
    Session = 4,
    Cause = 5,
    Rule = 6,
    Tool = 7,
    Approval = 8,
    /// With no text; every entry has it.
    Any = 9,
    /// In lower case.
    Owner = 10,
    Action = 11,
    /// In lower case.
    Actor = 12,
    /// Only of an agent's deletion.
    Subject = 13,
    /// What an ask is about.
    Topic = 14,
}

/// Part of every record, so that narrowing any search by decision costs nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Class {
    Allow = 0,
    Ask = 1,
    Deny = 2,
    Audit = 3,
}

impl From<Option<Decision>> for Class {
    fn from(decision: Option<Decision>) -> Self {
        match decision {
            Some(Decision::Allow) => Self::Allow,
            Some(Decision::Ask) => Self::Ask,
            Some(Decision::Deny) => Self::Deny,
            None => Self::Audit,
        }
    }
}

/// The searchable part of an entry of either kind.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Facets<'a> {
    #[serde(skip)]
    pub(crate) agent_id: Option<i64>,
    pub(crate) decision: Option<Decision>,
    pub(crate) enforced: Option<bool>,
    #[serde(borrow)]
    id: Cow<'a, str>,
    #[serde(borrow)]
    pub(crate) agent: Cow<'a, str>,
    #[serde(borrow)]
    pub(crate) owner: Cow<'a, str>,
    #[serde(borrow)]
    pub(crate) cause: Cow<'a, str>,
    #[serde(borrow)]
    reason: Cow<'a, str>,
    #[serde(borrow)]
    pub(crate) approval: Cow<'a, str>,
    #[serde(borrow)]
    event: EventFacets<'a>,
    pub(crate) deciding_rules: Vec<String>,
    asked: Vec<AskedFacets>,
    resumed: bool,
    profile: Option<String>,
    included: BTreeMap<String, u32>,
    answered_by: Vec<String>,
    shadow: Vec<ShadowFacets>,
    actor: String,
    action: String,
    subject: String,
    detail: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct EventFacets<'a> {
    action: String,
    session: Option<String>,
    #[serde(borrow)]
    tool: Cow<'a, str>,
    cwd: Option<String>,
    project: Option<String>,
    home: Option<String>,
    arguments: Value,
    content: Value,
    context: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct AskedFacets {
    pub(crate) effect: String,
    pub(crate) rule: Option<String>,
}

#[derive(Deserialize)]
struct ShadowFacets {
    rule: String,
}

impl<'a> Facets<'a> {
    /// An entry that has been damaged is found by nothing, and must not stop the index.
    pub(crate) fn of(stored: &'a StoredEntry) -> Option<Self> {
        let mut facets =
            Self { agent_id: stored.agent_id, ..serde_json::from_str(&stored.body).ok()? };
        if let Some(owner) = stored.earlier_owner.as_ref().filter(|_| facets.owner.is_empty()) {
            facets.owner = owner.into();
        }
        Some(facets)
    }

    /// The event's action, or the audit entry's.
    pub(crate) fn action(&self) -> &str {
        match self.agent_id {
            None => &self.action,
            Some(_) if self.event.action.is_empty() => policy::TOOL_CALL,
            Some(_) => &self.event.action,
        }
    }

    pub(crate) fn session(&self) -> Option<&str> {
        self.event.session.as_deref()
    }

    /// Whether it is the first entry of a call, and not of a result or a user's prompt.
    pub(crate) fn is_call(&self) -> bool {
        !self.resumed && !policy::LIFECYCLE_ACTIONS.contains(&self.action())
    }

    /// The approval that a call waited for, or that an audit entry is about.
    pub(crate) fn approval_id(&self) -> &str {
        match self.action.split_once('.') {
            Some(("approval", _)) => &self.subject,
            Some(("grant", _)) => self.detail["approval"].as_str().unwrap_or_default(),
            _ => &self.approval,
        }
    }

    /// What each part of an ask is about.
    pub(crate) fn topics(&self) -> impl Iterator<Item = (Topic, &AskedFacets)> {
        let event = &self.event;
        let call = Surroundings {
            tool: if event.tool.is_empty() { self.action() } else { &event.tool },
            project: event.project.as_deref().or(event.cwd.as_deref()),
            home: event.home.as_deref(),
        };
        let asked = self.asked.iter().filter(|_| self.decision == Some(Decision::Ask));
        asked.map(move |asked| (Topic::of(&asked.effect, call), asked))
    }

    /// The profile that has `rule`, or the default.
    pub(crate) fn profile_of<'s>(&'s self, rule: Option<&'s str>) -> Option<&'s str> {
        let included = rule.and_then(|rule| rule.split_once('/')).map(|(id, _)| id);
        included.filter(|id| self.included.contains_key(*id)).or(self.profile.as_deref())
    }

    pub(crate) fn for_each_term(&self, mut visit: impl FnMut(Field, &str)) {
        let event = &self.event;
        visit(Field::Any, "");
        let agent_id = self.agent_id.map(|id| id.to_string()).unwrap_or_default();
        let owner = self.owner.to_ascii_lowercase();
        let actor = self.actor.to_ascii_lowercase();
        let exact = [
            (Field::Id, &*self.id),
            (Field::AgentId, &agent_id),
            (Field::Agent, &self.agent),
            (Field::Session, self.session().unwrap_or_default()),
            (Field::Owner, &owner),
            (Field::Action, self.action()),
            (Field::Cause, &self.cause),
            (Field::Tool, &event.tool),
            (Field::Approval, self.approval_id()),
            (Field::Actor, &actor),
            (Field::Subject, if self.action == "agent.delete" { &self.subject } else { "" }),
        ];
        let rules = self.deciding_rules.iter().chain(self.shadow.iter().map(|hit| &hit.rule));
        for (field, text) in exact.into_iter().chain(rules.map(|rule| (Field::Rule, rule.as_str())))
        {
            if !text.is_empty() {
                visit(field, text);
            }
        }
        self.topics().for_each(|(topic, _)| visit(Field::Topic, &topic.to_string()));
        let mut visit_words = |text: &str| for_each_word(text, |word| visit(Field::Word, word));
        let texts = [
            &*self.agent,
            &self.reason,
            &event.action,
            &event.tool,
            &self.actor,
            &self.action,
            &self.subject,
        ];
        texts
            .into_iter()
            .chain(self.answered_by.iter().map(String::as_str))
            .for_each(&mut visit_words);
        for payload in [&event.arguments, &event.content, &event.context, &self.detail] {
            for_each_text(payload, &mut visit_words);
        }
    }
}

/// Visits the strings and numbers of `value`.
pub(crate) fn for_each_text(value: &Value, visit: &mut impl FnMut(&str)) {
    match value {
        Value::String(text) => visit(text),
        Value::Number(number) => visit(&number.to_string()),
        Value::Array(items) => items.iter().for_each(|item| for_each_text(item, visit)),
        Value::Object(members) => members.values().for_each(|member| for_each_text(member, visit)),
        Value::Null | Value::Bool(_) => {}
    }
}

/// A word is a run of letters and digits, in lower case. In scripts that have no spaces, it is one
/// character.
pub(crate) fn for_each_word(text: &str, mut visit: impl FnMut(&str)) {
    let stands_alone = |c: char| c >= '\u{2E80}';
    for run in text.split(|c: char| !c.is_alphanumeric()).filter(|run| !run.is_empty()) {
        if run.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()) {
            visit(run);
            continue;
        }
        let run = run.to_lowercase();
        run.split(stands_alone)
            .chain(run.matches(stands_alone))
            .filter(|word| !word.is_empty())
            .for_each(&mut visit);
    }
}

/// A hashed term. Two terms can hash alike, so a find is only a candidate.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Term(u64);

impl Term {
    /// FNV-1a, then a multiplication that carries every bit into the top ones.
    pub(crate) fn new(field: Field, text: &str) -> Self {
        let bytes = [field as u8].into_iter().chain(text.bytes());
        let hash = bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        });
        Self(
            (hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15)
                >> (64 - BUCKET_BITS - TAG_BITS),
        )
    }

    pub(crate) fn bucket(self) -> i64 {
        (self.0 >> TAG_BITS).cast_signed()
    }

    /// How its records start, after the `;`: those of one class, or of all.
    pub(crate) fn prefix(self, class: Option<Class>) -> String {
        let class = class.map(|class| (class as u8).to_string()).unwrap_or_default();
        format!("{:0TAG_DIGITS$x}{class}", self.0 & ((1 << TAG_BITS) - 1))
    }
}

/// That one entry of a segment has one term. They sort in the order in which they are written.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Posting(u64);

impl Posting {
    pub(crate) fn new(term: Term, class: Class, seq: i64) -> Self {
        Self(
            (term.0 << 2 | class as u64) << SEGMENT_BITS
                | seq.cast_unsigned() & ((1 << SEGMENT_BITS) - 1),
        )
    }

    fn record(self) -> u64 {
        self.0 >> SEGMENT_BITS
    }

    fn term(self) -> Term {
        Term(self.record() >> 2)
    }

    fn offset(self) -> u64 {
        self.0 & ((1 << SEGMENT_BITS) - 1)
    }
}

/// The text to add to each bucket of the postings' segment.
pub(crate) fn encode(mut postings: Vec<Posting>) -> Vec<(i64, String)> {
    postings.sort_unstable();
    postings.dedup();
    let bucket = |postings: &[Posting]| {
        let mut text = String::new();
        for record in postings.chunk_by(|one, other| one.record() == other.record()) {
            let _ = write!(
                text,
                ";{:0TAG_DIGITS$x}{}",
                record[0].term().0 & ((1 << TAG_BITS) - 1),
                record[0].record() & 3
            );
            let mut last = 0;
            for posting in record {
                let mut gap = posting.offset() - std::mem::replace(&mut last, posting.offset());
                while gap >= 32 {
                    text.push(char::from(FIRST_GAP_CHARACTER + GAP_GOES_ON + (gap % 32) as u8));
                    gap /= 32;
                }
                text.push(char::from(FIRST_GAP_CHARACTER + gap as u8));
            }
        }
        (postings[0].term().bucket(), text)
    };
    postings
        .chunk_by(|one, other| one.term().bucket() == other.term().bucket())
        .map(bucket)
        .collect()
}

/// Visits the offsets in the segment of the records that start with `prefix`. Without a class in
/// the prefix, that is those of decisions.
pub(crate) fn decode(text: &str, prefix: &str, mut visit: impl FnMut(usize)) {
    for record in text.split(';').filter(|record| record.starts_with(prefix)) {
        let Some([class, gaps @ ..]) = record.as_bytes().get(TAG_DIGITS..) else { continue };
        if prefix.len() == TAG_DIGITS && *class == b'0' + Class::Audit as u8 {
            continue;
        }
        let (mut offset, mut shift) = (0_usize, 0);
        for code in gaps.iter().map(|character| character.wrapping_sub(FIRST_GAP_CHARACTER)) {
            offset += usize::from(code % 32) << shift;
            if code < GAP_GOES_ON {
                visit(offset);
                shift = 0;
            } else {
                shift = (shift + 5).min(SEGMENT_BITS);
            }
        }
    }
}
