//! Lists in pages, and searching them.

use api::Page;

use crate::{Error, Result};

/// The most items of one page.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Limit(u32);

impl Limit {
    pub(crate) fn new(asked: Option<u32>) -> Self {
        Self(asked.unwrap_or(100).clamp(1, 1_000))
    }

    /// For a list that programs have always had whole.
    pub(crate) fn or_all(asked: Option<u32>) -> Self {
        asked.map_or(Self(u32::MAX - 1), |_| Self::new(asked))
    }

    /// One more than a page, to learn whether there is another.
    pub(crate) fn to_fetch(self) -> u32 {
        self.0 + 1
    }

    /// Makes a page of fetched items, each with the cursor that continues after it.
    pub(crate) fn page<T>(self, mut fetched: Vec<(String, T)>) -> Page<T> {
        let has_more = fetched.len() > self.0 as usize;
        fetched.truncate(self.0 as usize);
        let next = fetched.last().filter(|_| has_more).map(|(cursor, _)| cursor.clone());
        Page { items: fetched.into_iter().map(|(_, item)| item).collect(), next }
    }
}

/// The words of a list's `q`. An item must contain each, in any letter case.
pub(crate) struct Words(Vec<String>);

impl Words {
    /// Each is looked for in every item.
    const MOST: usize = 32;

    pub(crate) fn new(q: Option<&str>) -> Result<Self> {
        let words: Vec<_> =
            q.unwrap_or_default().split_whitespace().map(str::to_lowercase).collect();
        if words.len() > Self::MOST {
            let detail = format!("A search has at most {} words.", Self::MOST);
            return Err(Error::malformed("malformed_query", detail));
        }
        Ok(Self(words))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn are_in(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        self.0.iter().all(|word| text.contains(word))
    }
}

/// A pattern for `LIKE ? ESCAPE '!'` on lower case, in which `text` is only text.
pub(crate) fn containing(text: &str) -> String {
    format!(
        "%{}%",
        text.trim().to_lowercase().replace('!', "!!").replace('%', "!%").replace('_', "!_")
    )
}

/// The cursor of a list that is ordered by id.
pub(crate) fn id_cursor(cursor: Option<&str>) -> Result<Option<String>> {
    cursor
        .map(|id| crate::secret::parse_id("cursor", id).map_err(|_| malformed_cursor()))
        .transpose()
}

pub(crate) fn malformed_cursor() -> Error {
    Error::malformed("malformed_cursor", "The cursor is not the `next` of a page of this list.")
}
