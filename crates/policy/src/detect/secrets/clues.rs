//! One pass over a text for all the words near which a secret can be, so that the slower ways of
//! finding one look only there.
//!
//! It looks each three bytes up in a table. An automaton would have to wait for one look-up before
//! it starts the next, and these words are too many for a search with SIMD.

use std::ops::Range;

use foldhash::HashMap;

/// 32 KiB, which fits the fastest cache.
const FILTER_BITS: u32 = 18;
const FILTER_WORDS: usize = 1 << (FILTER_BITS - 6);

/// What a word may be a sign of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    /// It starts a token.
    Prefix,
    /// It is part of a secret with a known shape.
    Shape,
    /// It is part of a secret's name.
    Name,
    /// It is part of a key that says what another value is.
    Label,
    /// It is a program that takes credentials.
    Program,
}

type Word = (Topic, &'static str);

/// Finds words in any letter case, also within other words.
pub(super) struct ClueFinder {
    /// A bit for the hash of each key of `by_start`.
    filter: Vec<u64>,
    by_start: HashMap<u32, Vec<Word>>,
}

/// In the text's order. Those at one place are in the order of the finder's words.
pub(super) struct Clues(Vec<(usize, &'static Word)>);

impl ClueFinder {
    /// Each word has at least two bytes. One of two is found only if something follows it.
    pub(super) fn new(words: impl Iterator<Item = Word>) -> Self {
        let mut finder = Self { filter: vec![0; FILTER_WORDS], by_start: HashMap::default() };
        for word in words {
            let [first, second, rest @ ..] = word.1.as_bytes() else { continue };
            for third in rest.first().map_or(0..=u8::MAX, |third| *third..=*third) {
                let start = folded([*first, *second, third]);
                let (place, bit) = place_in_filter(start);
                finder.filter[place] |= bit;
                let group = finder.by_start.entry(start).or_default();
                if group.last() != Some(&word) {
                    group.push(word);
                }
            }
        }
        finder
    }

    pub(super) fn find(&'static self, text: &str) -> Clues {
        let (bytes, filter) = (text.as_bytes(), &self.filter[..FILTER_WORDS]);
        let mut clues = Clues(Vec::new());
        for (at, three) in (0..bytes.len()).zip(bytes.windows(3)) {
            let start = folded([three[0], three[1], three[2]]);
            let (place, bit) = place_in_filter(start);
            if filter[place] & bit != 0 {
                self.compare(start, bytes, at, &mut clues);
            }
        }
        clues
    }

    #[cold]
    fn compare(&'static self, start: u32, bytes: &[u8], at: usize, clues: &mut Clues) {
        for word in self.by_start.get(&start).into_iter().flatten() {
            let here = bytes[at..].get(..word.1.len());
            if here.is_some_and(|here| here.eq_ignore_ascii_case(word.1.as_bytes())) {
                clues.0.push((at, word));
            }
        }
    }
}

/// The same for both letter cases.
fn folded([first, second, third]: [u8; 3]) -> u32 {
    u32::from_le_bytes([first, second, third, 0]) | 0x0020_2020
}

fn place_in_filter(start: u32) -> (usize, u64) {
    let hash = start.wrapping_mul(0x9e37_79b1) >> (32 - FILTER_BITS);
    ((hash >> 6) as usize, 1 << (hash & 63))
}

impl Clues {
    /// Where each clue on one of `topics` starts.
    pub(super) fn on(&self, topics: &[Topic]) -> impl Iterator<Item = usize> {
        self.0.iter().filter(move |(_, word)| topics.contains(&word.0)).map(|(at, _)| *at)
    }

    /// The clues on `topic` that start a word of `text`, in the very letter case.
    pub(super) fn starting_words(
        &self,
        topic: Topic,
        text: &str,
    ) -> impl Iterator<Item = Range<usize>> {
        let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let found = self.0.iter().filter(move |(at, word)| {
            word.0 == topic && text[*at..].starts_with(word.1) && !text[..*at].ends_with(is_word)
        });
        found.map(|(at, word)| *at..at + word.1.len())
    }

    /// The lines of `text` that have a clue on `topic`, without their ends.
    pub(super) fn lines(&self, topic: Topic, text: &str) -> Vec<Range<usize>> {
        let mut lines: Vec<Range<usize>> = Vec::new();
        for at in self.on(&[topic]) {
            if lines.last().is_none_or(|line| line.end <= at) {
                let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
                lines.push(start..text[at..].find('\n').map_or(text.len(), |rest| at + rest));
            }
        }
        lines
    }
}
