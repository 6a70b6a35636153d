//! One pass over a text for all the words near which a secret can be, so that the slower ways of
//! finding one look only there.
//!
//! It looks each three bytes up in a table, a block at a time and with no branch. An automaton would
//! have to wait for one look-up before it starts the next, and these words are too many for a search
//! with SIMD.

use std::ops::Range;

/// The table fits the fastest cache.
const SLOT_BITS: u32 = 15;
const SLOTS: usize = 1 << SLOT_BITS;
const BLOCK: usize = u64::BITS as usize;

/// What a word may be a sign of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    /// It starts a token.
    Prefix,
    /// It is part of a secret with a known shape.
    Shape,
    /// It is part of a private key's marker.
    Marker,
    /// It ends a word of a secret's name.
    Name,
    /// It ends a key that says what another value is.
    Label,
    /// It is a program that takes credentials.
    Program,
}

impl Topic {
    /// Its clues start a word, and are in their very letter case. Others are in any, and anywhere.
    fn is_exact(self) -> bool {
        matches!(self, Self::Prefix | Self::Program)
    }

    fn may_be_followed_by(self, byte: u8) -> bool {
        match self {
            Self::Program => matches!(byte, b' ' | b'\t' | b'.' | b'0'..=b'9'),
            // A sign, a quote or a further word, which starts with no small letter.
            Self::Name | Self::Label => matches!(byte, b'\t' | b' '..=b'`'),
            Self::Prefix | Self::Shape | Self::Marker => true,
        }
    }
}

type Word = (Topic, &'static str);

pub(super) struct ClueFinder {
    /// 1 in the slot of each word's first three bytes.
    is_start: Vec<u8>,
    /// For each slot, its place in `groups`.
    places: Vec<u16>,
    /// The first is empty, and stands for every slot that has no word.
    groups: Vec<Group>,
}

/// The words of one slot.
#[derive(Default)]
struct Group {
    /// A [`fourth_bit`] for each byte that may follow a word's first three.
    fourths: u64,
    words: Vec<Word>,
}

/// In the text's order. Those at one place are in the order of the finder's words.
pub(super) struct Clues(Vec<(usize, &'static Word)>);

impl ClueFinder {
    /// Each word has at least two bytes.
    pub(super) fn new(words: impl Iterator<Item = Word>) -> Self {
        let (mut places, mut groups) = (vec![0; SLOTS], vec![Group::default()]);
        for word @ (topic, text) in words {
            let [first, second, rest @ ..] = text.as_bytes() else { continue };
            let bytes_at = |at: usize| match rest.get(at) {
                Some(byte) if topic.is_exact() => vec![*byte],
                Some(byte) => vec![byte.to_ascii_lowercase(), byte.to_ascii_uppercase()],
                None if at > rest.len() => (0..=u8::MAX).collect(),
                None => (0..=u8::MAX).filter(|byte| topic.may_be_followed_by(*byte)).collect(),
            };
            let bits = bytes_at(1).into_iter().map(|byte| fourth_bit(byte, topic.is_exact()));
            let fourths = bits.fold(0, |all, bit| all | bit);
            for third in bytes_at(0) {
                let place = &mut places[slot_of([*first, *second, third, 0])];
                if *place == 0 {
                    // There are fewer slots than a `u16` can count.
                    *place = groups.len() as u16;
                    groups.push(Group::default());
                }
                let group = &mut groups[usize::from(*place)];
                group.fourths |= fourths;
                if group.words.last() != Some(&word) {
                    group.words.push(word);
                }
            }
        }
        Self { is_start: places.iter().map(|place| u8::from(*place > 0)).collect(), places, groups }
    }

    pub(super) fn find(&'static self, text: &str) -> Clues {
        let (bytes, mut clues) = (text.as_bytes(), Clues(Vec::new()));
        let (is_start, places) = (&self.is_start[..SLOTS], &self.places[..SLOTS]);
        for start in (0..bytes.len()).step_by(BLOCK) {
            // With the byte before, and those that the last places look at.
            let mut padded;
            let whole = start.checked_sub(1).and_then(|before| bytes[before..].first_chunk());
            let block: &[u8; 1 + BLOCK + 3] = match whole {
                Some(block) => block,
                None => {
                    let part = &bytes[start.saturating_sub(1)..bytes.len().min(start + BLOCK + 3)];
                    padded = [0; _];
                    padded[usize::from(start == 0)..][..part.len()].copy_from_slice(part);
                    &padded
                }
            };
            let four_at = |at: usize| [block[at + 1], block[at + 2], block[at + 3], block[at + 4]];
            let mut starts = (0..BLOCK).rev().fold(0_u64, |starts, at| {
                (starts << 1).wrapping_add(is_start[slot_of(four_at(at))].into())
            });
            while starts != 0 {
                let at = starts.trailing_zeros() as usize;
                starts &= starts - 1;
                let (four, starts_word) = (four_at(at), !is_in_word(block[at]));
                let group = &self.groups[usize::from(places[slot_of(four)])];
                let fitting = fourth_bit(four[3], false) | fourth_bit(four[3], starts_word);
                if group.fourths & fitting != 0 {
                    let rest = bytes.get(start + at..).unwrap_or_default();
                    let found = group.words.iter().filter(|word| is_at(word, rest, starts_word));
                    found.for_each(|word| clues.0.push((start + at, word)));
                }
            }
        }
        clues
    }
}

fn is_at((topic, word): &Word, text: &[u8], starts_word: bool) -> bool {
    let Some((here, rest)) = text.split_at_checked(word.len()) else { return false };
    // Most that fail do so here, since their first bytes have been looked up.
    here.last().map(|last| last | 0x20) == word.bytes().last().map(|last| last | 0x20)
        && rest.first().is_none_or(|next| topic.may_be_followed_by(*next))
        && match topic.is_exact() {
            true => starts_word && here == word.as_bytes(),
            false => here.eq_ignore_ascii_case(word.as_bytes()),
        }
}

/// Of the first three bytes, and the same for both letter cases.
fn slot_of(bytes: [u8; 4]) -> usize {
    let folded = u32::from_le_bytes(bytes) | 0x0020_2020;
    (folded.wrapping_mul(0x9e37_79b1 << 8) >> (32 - SLOT_BITS)) as usize
}

/// Each small letter has a bit of its own. What must start a word has the upper half of the bits.
fn fourth_bit(byte: u8, starts_word: bool) -> u64 {
    let class = if byte.is_ascii_lowercase() { byte - b'a' } else { 28 | byte & 3 };
    1 << (class | u8::from(starts_word) << 5)
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() | (byte == b'_')
}

impl Clues {
    /// Where each clue on one of `topics` is.
    pub(super) fn on(&self, topics: &[Topic]) -> impl Iterator<Item = Range<usize>> {
        let found = self.0.iter().filter(move |(_, word)| topics.contains(&word.0));
        found.map(|(at, word)| *at..at + word.1.len())
    }
}

/// The lines of `text` that have one of `clues`, without their ends.
pub(super) fn lines(text: &str, clues: impl Iterator<Item = Range<usize>>) -> Vec<Range<usize>> {
    let mut lines: Vec<Range<usize>> = Vec::new();
    for Range { start: at, .. } in clues {
        if lines.last().is_none_or(|line| line.end <= at) {
            let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
            lines.push(start..text[at..].find('\n').map_or(text.len(), |rest| at + rest));
        }
    }
    lines
}
