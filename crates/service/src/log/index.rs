//! Building the search index and the hourly totals, in batches, behind the log.

use foldhash::HashMap;
use policy::Decision;

use super::{
    Head,
    chain::StoredEntry,
    terms::{BUCKET_BITS, Facets, Field, Posting, SEGMENT_BITS, Term, encode},
    words::Words,
};
use crate::{
    Error, Result,
    clock::{self, HOUR},
    db::{Arg, Db, On, insert_rows, sql},
    installation::InstallationValue,
};

/// Searches read entries that are not indexed one by one; this many cost them next to nothing.
const FEW_ENTRIES: i64 = 32;
/// Bounds a batch's memory, at eight bytes each.
const MOST_POSTINGS: usize = 1 << 18;
/// Until a statement ends, SQLite holds in memory the old pages of the rows that it changes.
const ROWS_APPENDED_AT_ONCE: usize = 16;
/// The start of the counter of a rule that asked. The profile's default has no name.
pub(crate) const ASKED: &str = "asked:";
/// The start of each counter of verdicts that were not acted on, since the agent was only observed.
pub(crate) const OBSERVED: &str = "observed:";
/// The counter of calls, which leaves out results, prompts and the ends of asks.
pub(crate) const CALLS: &str = "calls";

/// By hour, agent and counter.
pub(crate) type Counts = HashMap<(i64, i64, String), i64>;

/// Consecutive entries of one segment.
struct Batch {
    last_seq: i64,
    postings: Vec<Posting>,
    words: Words,
    counts: Counts,
}

pub(crate) async fn index_log(db: &Db) -> Result<()> {
    index_all_but(FEW_ENTRIES, db).await
}

/// Writes the index of each segment in `stale_segments` afresh.
pub(crate) async fn rebuild_stale_segments(db: &Db) -> Result<()> {
    // A batch that any server read before the entries changed is now stored, or never will be.
    index_all_but(1, db).await?;
    for row in sql("SELECT segment FROM stale_segments").all(db).await? {
        let segment: i64 = row.get("segment")?;
        let mut rows = SegmentRows::new(segment);
        rows.extend(db, indexed_through(db.into()).await?).await?;
        let mut tx = db.begin().await?;
        rows.extend(db, number(InstallationValue::IndexedThrough.lock(&mut tx).await?)?).await?;
        // Naming the buckets lets the primary key find the rows.
        let old = sql("DELETE FROM log_terms WHERE segment = $1 AND bucket").bind(segment);
        old.among(0..1_i64 << BUCKET_BITS).run(&mut tx).await?;
        rows.words.replace(rows.read_through.max(segment << SEGMENT_BITS), &mut tx).await?;
        let rows = (rows.buckets.into_iter())
            .map(|(bucket, text)| [bucket.into(), segment.into(), text.into()]);
        let rows: Vec<[Arg; 3]> = rows.collect();
        insert_rows(&mut tx, "INSERT INTO log_terms (bucket, segment, postings)", "", rows).await?;
        sql("DELETE FROM stale_segments WHERE segment = $1").bind(segment).run(&mut tx).await?;
        tx.commit().await?;
    }
    Ok(())
}

/// The index of one segment, as far as it has been read.
struct SegmentRows {
    read_through: i64,
    last_seq: i64,
    buckets: HashMap<i64, String>,
    words: Words,
}

impl SegmentRows {
    fn new(segment: i64) -> Self {
        Self {
            read_through: (segment << SEGMENT_BITS) - 1,
            last_seq: ((segment + 1) << SEGMENT_BITS) - 1,
            buckets: HashMap::default(),
            words: Words::default(),
        }
    }

    async fn extend(&mut self, db: &Db, through: i64) -> Result<()> {
        while self.read_through < through.min(self.last_seq) {
            let Batch { last_seq, postings, words, .. } =
                read_batch(db, self.read_through, through).await?;
            for (bucket, text) in tokio::task::spawn_blocking(|| encode(postings)).await? {
                self.buckets.entry(bucket).or_default().push_str(&text);
            }
            self.words.extend(words);
            self.read_through = last_seq;
        }
        Ok(())
    }
}

/// Indexes until fewer than `few` entries are left.
async fn index_all_but(few: i64, db: &Db) -> Result<()> {
    // What arrives meanwhile waits for the next round, which keeps batches large.
    let head = Head::read(db.into()).await?.seq;
    loop {
        let through = indexed_through(db.into()).await?;
        metrics::gauge!("countersign_unindexed_entries").set((head - through).max(0) as f64);
        if head - through < few {
            return Ok(());
        }
        let batch = read_batch(db, through, head).await?;
        store_batch(db, batch, through).await?;
    }
}

async fn read_batch(db: &Db, through: i64, head: i64) -> Result<Batch> {
    let end = head.min((through + 1) | ((1 << SEGMENT_BITS) - 1));
    // Room that is never used costs nothing, but each outgrown copy would.
    let postings = Vec::with_capacity(2 * MOST_POSTINGS);
    let mut batch =
        Batch { last_seq: through, postings, words: Words::default(), counts: Counts::default() };
    while batch.last_seq < end && batch.postings.len() < MOST_POSTINGS {
        let page_end = end.min(batch.last_seq + StoredEntry::PAGE);
        for stored in StoredEntry::between(db.into(), batch.last_seq, page_end).await? {
            let Some(facets) = Facets::of(&stored) else { continue };
            let class = facets.decision.into();
            facets.for_each_term(|field, text| {
                if field == Field::Word {
                    batch.words.add(text);
                }
                batch.postings.push(Posting::new(Term::new(field, text), class, stored.seq))
            });
            count(&mut batch.counts, &stored, &facets);
        }
        batch.last_seq = page_end;
    }
    Ok(batch)
}

async fn store_batch(
    db: &Db,
    Batch { last_seq, postings, words, counts }: Batch,
    through: i64,
) -> Result<()> {
    let buckets = tokio::task::spawn_blocking(|| encode(postings)).await?;
    let segment = last_seq >> SEGMENT_BITS;
    let mut terms: Vec<[Arg; 3]> = buckets
        .into_iter()
        .map(|(bucket, text)| [bucket.into(), segment.into(), text.into()])
        .collect();
    let counts = counts.into_iter().map(|((hour, agent_id, counter), total)| {
        [hour.into(), agent_id.into(), counter.into(), total.into()]
    });
    let counts: Vec<[Arg; 4]> = counts.collect();

    let mut tx = db.begin().await?;
    if number(InstallationValue::IndexedThrough.lock(&mut tx).await?)? != through {
        // Another server was quicker.
        return Ok(());
    }
    let append = "ON CONFLICT (bucket, segment) DO UPDATE SET postings = log_terms.postings || excluded.postings";
    while !terms.is_empty() {
        let some = terms.split_off(terms.len().saturating_sub(ROWS_APPENDED_AT_ONCE));
        insert_rows(&mut tx, "INSERT INTO log_terms (bucket, segment, postings)", append, some)
            .await?;
    }
    let add = "ON CONFLICT (hour, agent_id, counter) DO UPDATE SET total = log_counts.total + excluded.total";
    insert_rows(&mut tx, "INSERT INTO log_counts (hour, agent_id, counter, total)", add, counts)
        .await?;
    words.append(last_seq, &mut tx).await?;
    InstallationValue::IndexedThrough.set(&mut tx, &last_seq.to_string()).await?;
    tx.commit().await
}

pub(crate) async fn indexed_through(on: On<'_>) -> Result<i64> {
    number(InstallationValue::IndexedThrough.get(on).await?)
}

fn number(fact: Option<String>) -> Result<i64> {
    fact.map_or(Ok(0), |text| text.parse().map_err(Error::internal))
}

pub(crate) fn count(counts: &mut Counts, stored: &StoredEntry, facets: &Facets) {
    let (Some(agent_id), Some(decision)) = (stored.agent_id, facets.decision) else { return };
    let hour = stored.at / clock::milliseconds(HOUR);
    let is_observed = facets.enforced == Some(false);
    let mut add = |mut counter: String| {
        if is_observed {
            counter.insert_str(0, OBSERVED);
        }
        *counts.entry((hour, agent_id, counter)).or_default() += 1;
    };
    add(decision.as_str().to_owned());
    if facets.is_call() {
        add(CALLS.to_owned());
    }
    if decision == Decision::Ask {
        facets
            .deciding_rules
            .iter()
            .for_each(|rule| add(format!("{ASKED}{}", rule.replace('\0', " "))));
        if facets.deciding_rules.is_empty() {
            add(ASKED.to_owned());
        }
    }
}
