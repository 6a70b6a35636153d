//! Each segment's distinct words, so that a part of a word can be looked up as the words that have it.
//!
//! The table `log_words` has a row for each batch, and one for all of a segment that is complete.

use foldhash::HashSet;

use super::terms::SEGMENT_BITS;
use crate::{
    Result,
    db::{Db, Transaction, sql},
};

/// Fewer letters, such as `rm`, are in too many words to mean any of them.
const SHORTEST_PART: usize = 3;
/// What is longer is encoded data, and is found only whole.
const LONGEST_WORD: usize = 64;

/// Whether `word` can be a part of a word, and can be found by its own parts.
pub(crate) fn has_parts(word: &str) -> bool {
    word.len() <= LONGEST_WORD && word.chars().nth(SHORTEST_PART - 1).is_some()
}

#[derive(Default)]
pub(crate) struct Words(HashSet<String>);

impl Words {
    pub(crate) fn add(&mut self, word: &str) {
        if has_parts(word) && !self.0.contains(word) {
            self.0.insert(word.to_owned());
        }
    }

    pub(crate) fn extend(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// Stores the words of a batch that ends at the entry `through`.
    pub(crate) async fn append(mut self, through: i64, tx: &mut Transaction) -> Result<()> {
        let segment = through >> SEGMENT_BITS;
        if (through + 1) >> SEGMENT_BITS == segment {
            return self.insert(through, tx).await;
        }
        let earlier = sql("SELECT words FROM log_words WHERE segment = $1").bind(segment);
        for row in earlier.all(&mut *tx).await? {
            row.get::<String>("words")?.split(' ').for_each(|word| self.add(word));
        }
        self.replace(through, tx).await
    }

    /// Stores them as all the words of the segment that has the entry `through`.
    pub(crate) async fn replace(self, through: i64, tx: &mut Transaction) -> Result<()> {
        let old = sql("DELETE FROM log_words WHERE segment = $1").bind(through >> SEGMENT_BITS);
        old.run(&mut *tx).await?;
        self.insert(through, tx).await
    }

    async fn insert(self, through: i64, tx: &mut Transaction) -> Result<()> {
        let text = Vec::from_iter(self.0).join(" ");
        let insert = sql("INSERT INTO log_words (segment, through_seq, words) VALUES ($1, $2, $3)
             ON CONFLICT (segment, through_seq) DO UPDATE SET words = excluded.words");
        insert.bind(through >> SEGMENT_BITS).bind(through).bind(text).run(tx).await.map(drop)
    }
}

/// The words of `segment` that have `part`, which is only letters and digits.
pub(crate) async fn words_with(db: &Db, segment: i64, part: &str) -> Result<HashSet<String>> {
    let query = sql("SELECT words FROM log_words WHERE segment = $1 AND words LIKE $2");
    let mut found = HashSet::default();
    for row in query.bind(segment).bind(format!("%{part}%")).all(db).await? {
        let words: String = row.get("words")?;
        for (at, _) in words.match_indices(part) {
            let start = words[..at].rfind(' ').map_or(0, |space| space + 1);
            found.extend(words[start..].split(' ').next().map(str::to_owned));
        }
    }
    Ok(found)
}
