//! Finding entries, newest first: in the unindexed end of the log by reading it, and before that
//! through the index.

use std::{collections::BTreeMap, ops::Range};

use api::Timestamp;

use super::{
    Head,
    chain::StoredEntry,
    index::indexed_through,
    terms::{Class, Facets, Field, SEGMENT_BITS, Term, decode, for_each_word},
    words::{has_parts, words_with},
};
use crate::{
    Error, Result,
    db::{Db, sql},
};

const MOST_WORDS: usize = 32;
/// So few entries are quicker to read than to narrow down.
const FEW_CANDIDATES: u32 = 32;

/// All of it must hold.
#[derive(Default, Clone)]
pub(crate) struct Search {
    /// Any decision when `None`.
    pub(crate) class: Option<Class>,
    /// The entry must have one of the texts of each.
    terms: Vec<(Field, Vec<String>)>,
    /// Each must be in one of the entry's words.
    parts: Vec<String>,
    pub(crate) since: Option<Timestamp>,
    pub(crate) until: Option<Timestamp>,
    pub(crate) before_seq: Option<i64>,
}

impl Search {
    pub(crate) fn require(&mut self, field: Field, text: Option<impl Into<String>>) {
        self.terms.extend(text.map(|text| (field, vec![text.into()])));
    }

    /// Like [`Self::require`]. A form sends its blank fields too.
    pub(crate) fn require_given(
        &mut self,
        fields: impl IntoIterator<Item = (Field, Option<String>)>,
    ) {
        for (field, text) in fields {
            let is_name = matches!(field, Field::Owner | Field::Actor);
            let text = text.map(|it| if is_name { it.trim().to_ascii_lowercase() } else { it });
            self.require(field, text.filter(|text| !text.is_empty()));
        }
    }

    pub(crate) fn require_agent(&mut self, agent_ids: impl IntoIterator<Item = i64>) {
        self.terms.push((Field::AgentId, agent_ids.into_iter().map(|id| id.to_string()).collect()));
    }

    /// A word in double quotes must be whole.
    pub(crate) fn require_words(&mut self, text: Option<&str>) -> Result<()> {
        let (text, mut words) = (text.unwrap_or_default().trim(), Vec::new());
        for (piece, is_quoted) in text.split('"').zip([false, true].into_iter().cycle()) {
            for_each_word(piece, |word| words.push((word.to_owned(), is_quoted)));
        }
        if words.len() > MOST_WORDS {
            return Err(Error::malformed(
                "invalid_search",
                format!("A search may have at most {MOST_WORDS} words."),
            ));
        }
        // Text with no word in it is in no entry's words.
        if words.is_empty() && !text.is_empty() {
            self.terms.push((Field::Word, Vec::new()));
        }
        for (word, is_quoted) in words {
            if is_quoted || !has_parts(&word) {
                self.require(Field::Word, Some(word));
            } else {
                self.parts.push(word);
            }
        }
        Ok(())
    }

    pub(crate) async fn run(self, db: &Db, wanted: usize) -> Result<Vec<StoredEntry>> {
        let mut range = seq_range(db, self.since, self.until).await?;
        range.end = range.end.min(self.before_seq.unwrap_or(i64::MAX));
        let unindexed = indexed_through(db.into()).await? + 1;
        let mut found = Vec::new();

        let mut end = range.end;
        while end > unindexed.max(range.start) && found.len() < wanted {
            let start = (end - StoredEntry::PAGE).max(unindexed).max(range.start);
            let stored_entries = StoredEntry::between(db.into(), start - 1, end - 1).await?;
            found.extend(
                stored_entries
                    .into_iter()
                    .rev()
                    .filter(|stored| self.matches(stored))
                    .take(wanted - found.len()),
            );
            end = start;
        }

        let mut candidates = Candidates::new(&self, range.start..range.end.min(unindexed));
        while found.len() < wanted
            && let Some(seqs) = candidates.next_segment(db).await?
        {
            self.read_matches(db, &seqs, wanted, &mut found).await?;
        }
        Ok(found)
    }

    /// Like [`Self::run`], but oldest first, from the entry `first`. It reads all the index from
    /// there on, so it is for narrow searches, such as one session.
    pub(crate) async fn run_from(
        self,
        db: &Db,
        first: i64,
        wanted: usize,
    ) -> Result<Vec<StoredEntry>> {
        let mut range = seq_range(db, self.since, self.until).await?;
        range.start = range.start.max(first);
        let unindexed = indexed_through(db.into()).await? + 1;
        let (mut seqs, mut found) = (Vec::new(), Vec::new());
        let mut candidates = Candidates::new(&self, range.start..range.end.min(unindexed));
        while let Some(more) = candidates.next_segment(db).await? {
            seqs.extend(more);
        }
        seqs.reverse();
        self.read_matches(db, &seqs, wanted, &mut found).await?;

        let mut unread = range.start.max(unindexed)..range.end;
        while found.len() < wanted && !unread.is_empty() {
            let page = StoredEntry::next_page(db.into(), &mut unread).await?.into_iter();
            found.extend(page.filter(|stored| self.matches(stored)).take(wanted - found.len()));
        }
        Ok(found)
    }

    /// Adds the entries among `seqs` that match, in that order, until there are `wanted`.
    async fn read_matches(
        &self,
        db: &Db,
        mut seqs: &[i64],
        wanted: usize,
        found: &mut Vec<StoredEntry>,
    ) -> Result<()> {
        while found.len() < wanted && !seqs.is_empty() {
            let count = (wanted - found.len()).min(StoredEntry::PAGE as usize).min(seqs.len());
            let (page, rest) = seqs.split_at(count);
            let order = if page.is_sorted() { "ORDER BY seq" } else { "ORDER BY seq DESC" };
            let query = sql(StoredEntry::SELECT).then("WHERE seq").among(page.to_vec()).then(order);
            for row in query.all(db).await? {
                found.extend(Some(StoredEntry::read(&row)?).filter(|stored| self.matches(stored)));
            }
            seqs = rest;
        }
        Ok(())
    }

    fn matches(&self, stored: &StoredEntry) -> bool {
        let Some(facets) = Facets::of(stored) else { return false };
        let class = Class::from(facets.decision);
        self.class.map_or(class != Class::Audit, |wanted| wanted == class)
            && self.has_terms(&facets)
    }

    /// Whether an entry has the terms and the parts of words, whatever its class and time.
    pub(crate) fn has_terms(&self, facets: &Facets) -> bool {
        let mut missing: Vec<_> = self.terms.iter().collect();
        let mut parts: Vec<_> = self.parts.iter().collect();
        if self.is_narrowed() {
            facets.for_each_term(|field, text| {
                missing.retain(|(wanted, texts)| {
                    *wanted != field || texts.iter().all(|one| one != text)
                });
                if field == Field::Word {
                    parts.retain(|part| !(text.contains(part.as_str()) && has_parts(text)));
                }
            });
        }
        missing.is_empty() && parts.is_empty()
    }

    pub(crate) fn is_narrowed(&self) -> bool {
        !self.terms.is_empty() || !self.parts.is_empty()
    }
}

/// The entries that the index offers for a search, a segment at a time and newest first.
struct Candidates<'s> {
    search: &'s Search,
    lists: Vec<Postings>,
    seqs: Range<i64>,
    segment: i64,
}

impl<'s> Candidates<'s> {
    fn new(search: &'s Search, seqs: Range<i64>) -> Self {
        let any = [(Field::Any, vec![String::new()])];
        let terms = if search.terms.is_empty() { &any[..] } else { &search.terms[..] };
        let lists = terms.iter().map(|(field, texts)| Postings::new(*field, texts, search.class));
        Self { search, lists: lists.collect(), segment: (seqs.end - 1) >> SEGMENT_BITS, seqs }
    }

    async fn next_segment(&mut self, db: &Db) -> Result<Option<Vec<i64>>> {
        let first = self.seqs.start >> SEGMENT_BITS;
        if self.seqs.is_empty() || self.segment < first {
            return Ok(None);
        }
        let found = intersect(db, &mut self.lists, self.segment).await?;
        let Some((segment, offsets)) = found.filter(|(segment, _)| *segment >= first) else {
            return Ok(None);
        };
        self.segment = segment - 1;
        let offsets = self.with_parts(db, segment, offsets).await?;
        let seqs = offsets.descending().map(|offset| segment << SEGMENT_BITS | offset);
        Ok(Some(seqs.filter(|seq| self.seqs.contains(seq)).collect()))
    }

    /// Narrows `offsets` towards the entries that have a word with each of the search's parts.
    async fn with_parts(&self, db: &Db, segment: i64, mut offsets: OffsetSet) -> Result<OffsetSet> {
        let mut spellings = Vec::new();
        for part in &self.search.parts {
            let words = words_with(db, segment, part).await?;
            if words.is_empty() {
                return Ok(OffsetSet::empty());
            }
            spellings.push(words);
        }
        spellings.sort_by_key(|words| words.len());
        for words in spellings {
            if offsets.len() <= FEW_CANDIDATES {
                break;
            }
            let mut prefixes: BTreeMap<i64, Vec<String>> = BTreeMap::new();
            for term in words.iter().map(|word| Term::new(Field::Word, word)) {
                prefixes.entry(term.bucket()).or_default().push(term.prefix(self.search.class));
            }
            let query = sql("SELECT bucket, postings FROM log_terms WHERE segment = $1 AND bucket");
            let buckets: Vec<_> = prefixes.keys().copied().collect();
            let mut own = OffsetSet::empty();
            for row in query.bind(segment).among(buckets).all(db).await? {
                let text: String = row.get("postings")?;
                for prefix in prefixes.get(&row.get::<i64>("bucket")?).into_iter().flatten() {
                    decode(&text, prefix, |offset| own.insert(offset));
                }
            }
            offsets = offsets.intersection(own);
        }
        Ok(offsets)
    }
}

/// The numbers of the entries from `since` and before `until`.
pub(crate) async fn seq_range(
    db: &Db,
    since: Option<Timestamp>,
    until: Option<Timestamp>,
) -> Result<Range<i64>> {
    let end = Head::read(db.into()).await?.seq + 1;
    let first_at = async |time: Timestamp| {
        let (mut low, mut high) = (1, end);
        while low < high {
            let middle = low + (high - low) / 2;
            let row = sql("SELECT at FROM log WHERE seq = $1").bind(middle).optional(db).await?;
            // An entry that is missing has been pruned, and so is older than any.
            match row.map(|row| row.get::<i64>("at")).transpose()? {
                Some(at) if at >= time.as_millisecond() => high = middle,
                _ => low = middle + 1,
            }
        }
        Ok::<_, Error>(low)
    };
    let start = match since {
        Some(since) => first_at(since).await?,
        None => 1,
    };
    Ok(start..match until {
        Some(until) => first_at(until).await?,
        None => end,
    })
}

/// The newest segment, up to `segment`, in which every list has something, and the offsets that they share.
async fn intersect(
    db: &Db,
    lists: &mut [Postings],
    mut segment: i64,
) -> Result<Option<(i64, OffsetSet)>> {
    'segments: loop {
        for list in &mut *lists {
            match list.seek(db, segment).await? {
                None => return Ok(None),
                Some(earlier) if earlier < segment => {
                    segment = earlier;
                    continue 'segments;
                }
                Some(_) => {}
            }
        }
        let offsets =
            lists.iter().map(|list| list.offsets(segment)).reduce(OffsetSet::intersection);
        return Ok(offsets.map(|offsets| (segment, offsets)));
    }
}

/// The index rows of some alternative terms, read from the newest segment back.
struct Postings(Vec<TermRows>);

struct TermRows {
    bucket: i64,
    prefix: String,
    /// Read and not yet passed, oldest first.
    rows: Vec<(i64, String)>,
    /// How many rows to read next. It grows, since the first nearly always fills a page.
    stride: u32,
    is_exhausted: bool,
}

impl Postings {
    fn new(field: Field, texts: &[String], class: Option<Class>) -> Self {
        let rows = |text: &String| {
            let term = Term::new(field, text);
            TermRows {
                bucket: term.bucket(),
                prefix: term.prefix(class),
                rows: Vec::new(),
                stride: 2,
                is_exhausted: false,
            }
        };
        Self(texts.iter().map(rows).collect())
    }

    /// The newest segment, up to `segment`, that has any of the terms.
    async fn seek(&mut self, db: &Db, segment: i64) -> Result<Option<i64>> {
        for term in &mut self.0 {
            term.rows.retain(|(of, _)| *of <= segment);
            if term.rows.is_empty() && !term.is_exhausted {
                let query = sql(
                    "SELECT segment, postings FROM log_terms WHERE bucket = $1 AND segment <= $2 AND postings LIKE $3
                     ORDER BY segment DESC LIMIT $4",
                );
                let query = query
                    .bind(term.bucket)
                    .bind(segment)
                    .bind(format!("%;{}%", term.prefix))
                    .bind(term.stride);
                for row in query.all(db).await?.iter().rev() {
                    term.rows.push((row.get("segment")?, row.get("postings")?));
                }
                term.is_exhausted = term.rows.len() < term.stride as usize;
                term.stride = (term.stride * 4).min(128);
            }
        }
        Ok(self.0.iter().filter_map(|term| Some(term.rows.last()?.0)).max())
    }

    fn offsets(&self, segment: i64) -> OffsetSet {
        let mut offsets = OffsetSet::empty();
        for term in &self.0 {
            if let Some((_, text)) = term.rows.last().filter(|(of, _)| *of == segment) {
                decode(text, &term.prefix, |offset| offsets.insert(offset));
            }
        }
        offsets
    }
}

/// A set of offsets in a segment, a bit each.
struct OffsetSet(Vec<u64>);

impl OffsetSet {
    fn empty() -> Self {
        Self(vec![0; 1 << (SEGMENT_BITS - 6)])
    }

    fn len(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    fn insert(&mut self, offset: usize) {
        if let Some(word) = self.0.get_mut(offset / 64) {
            *word |= 1 << (offset % 64);
        }
    }

    fn intersection(mut self, other: Self) -> Self {
        self.0.iter_mut().zip(other.0).for_each(|(word, other)| *word &= other);
        self
    }

    fn descending(self) -> impl Iterator<Item = i64> {
        let occupied = self.0.into_iter().enumerate().rev().filter(|(_, word)| *word != 0);
        occupied.flat_map(|(nth, word)| {
            (0..64)
                .rev()
                .filter(move |bit| word >> bit & 1 == 1)
                .map(move |bit| nth as i64 * 64 + bit)
        })
    }
}
