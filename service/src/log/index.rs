//! Building the search index and the hourly totals, in batches, behind the log.

use foldhash::HashMap;
use policy::Decision;

use super::{
    Head,
    chain::Link,
    terms::{Facets, Posting, SEGMENT_BITS, Term, encode},
};
use crate::{
    Error, Result, Service,
    clock::{self, HOUR},
    db::{Arg, On, insert_rows},
    installation::Fact,
};

/// Searches read entries that are not indexed one by one; this many cost them next to nothing.
const FEW_ENTRIES: i64 = 32;
/// Bounds a batch's memory, at eight bytes each.
const MOST_POSTINGS: usize = 1 << 18;
/// The start of the counter of a rule that asked. The profile's default has no name.
pub(super) const ASKED: &str = "asked:";

/// By hour, agent and counter.
pub(super) type Counts = HashMap<(i64, i64, String), i64>;

/// Consecutive entries of one segment.
struct Batch {
    last_seq: i64,
    postings: Vec<Posting>,
    counts: Counts,
}

impl Service {
    pub(crate) async fn index_log(&self) -> Result<()> {
        // What arrives meanwhile waits for the next round, which keeps batches large.
        let head = Head::read(self.db().into()).await?.seq;
        loop {
            let through = indexed_through(self.db().into()).await?;
            metrics::gauge!("countersign_unindexed_entries").set((head - through).max(0) as f64);
            if head - through < FEW_ENTRIES {
                return Ok(());
            }
            let batch = self.read_batch(through, head).await?;
            self.store_batch(batch, through).await?;
        }
    }

    async fn read_batch(&self, through: i64, head: i64) -> Result<Batch> {
        let end = head.min((through + 1) | ((1 << SEGMENT_BITS) - 1));
        // Room that is never used costs nothing, but each outgrown copy would.
        let postings = Vec::with_capacity(2 * MOST_POSTINGS);
        let mut batch = Batch { last_seq: through, postings, counts: Counts::default() };
        while batch.last_seq < end && batch.postings.len() < MOST_POSTINGS {
            let page_end = end.min(batch.last_seq + Link::PAGE);
            for link in Link::between(self.db().into(), batch.last_seq, page_end).await? {
                let Some(facets) = Facets::of(&link) else { continue };
                let class = facets.decision.into();
                facets.for_each_term(|field, text| {
                    batch.postings.push(Posting::new(Term::new(field, text), class, link.seq))
                });
                count(&mut batch.counts, &link, &facets);
            }
            batch.last_seq = page_end;
        }
        Ok(batch)
    }

    async fn store_batch(
        &self,
        Batch { last_seq, postings, counts }: Batch,
        through: i64,
    ) -> Result<()> {
        let buckets = tokio::task::spawn_blocking(|| encode(postings)).await?;
        let segment = last_seq >> SEGMENT_BITS;
        let terms: Vec<[Arg; 3]> = buckets
            .into_iter()
            .map(|(bucket, text)| [bucket.into(), segment.into(), text.into()])
            .collect();
        let counts = counts.into_iter().map(|((hour, agent_id, counter), total)| {
            [hour.into(), agent_id.into(), counter.into(), total.into()]
        });
        let counts: Vec<[Arg; 4]> = counts.collect();

        let mut tx = self.begin().await?;
        if number(Fact::IndexedThrough.lock(&mut tx).await?)? != through {
            // Another server was quicker.
            return Ok(());
        }
        let append = "ON CONFLICT (bucket, segment) DO UPDATE SET postings = log_terms.postings || excluded.postings";
        insert_rows(tx.bare(), "INSERT INTO log_terms (bucket, segment, postings)", append, terms)
            .await?;
        let add = "ON CONFLICT (hour, agent_id, counter) DO UPDATE SET total = log_counts.total + excluded.total";
        insert_rows(
            tx.bare(),
            "INSERT INTO log_counts (hour, agent_id, counter, total)",
            add,
            counts,
        )
        .await?;
        Fact::IndexedThrough.set(&mut tx, &last_seq.to_string()).await?;
        tx.commit().await
    }
}

pub(super) async fn indexed_through(on: On<'_>) -> Result<i64> {
    number(Fact::IndexedThrough.get(on).await?)
}

fn number(fact: Option<String>) -> Result<i64> {
    fact.map_or(Ok(0), |text| text.parse().map_err(Error::internal))
}

pub(super) fn count(counts: &mut Counts, link: &Link, facets: &Facets) {
    let (Some(agent_id), Some(decision)) = (link.agent_id, facets.decision) else { return };
    let hour = link.at / clock::milliseconds(HOUR);
    let mut add = |counter: String| *counts.entry((hour, agent_id, counter)).or_default() += 1;
    add(decision.as_str().to_owned());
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
