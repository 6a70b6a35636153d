//! Figures for the charts.

use std::collections::BTreeMap;

use api::{
    AnswerTimes, DecisionBucket, Insights, InsightsFilter, RuleCount, TimeBucket, Timestamp,
};

use crate::{
    Caller, Result, Service,
    clock::{self, HOUR},
    db::{Sql, sql},
    log::{
        chain::StoredEntry,
        index::{ASKED, Counts, OBSERVED, count, indexed_through},
        terms::Facets,
    },
    store::agents::StoredAgent,
};

const MOST_RULES: usize = 20;
const TIME_BOUNDS: [u32; 7] = [5, 15, 30, 60, 120, 300, 600];

/// The agents to count; all when `None`.
type Agents = Option<Vec<i64>>;

impl Service {
    /// Figures about the agents that the caller may see.
    pub async fn insights(&self, caller: &Caller, filter: InsightsFilter) -> Result<Insights> {
        let (visibility, name) =
            (caller.for_reading_log().visibility()?, filter.agent.filter(|name| !name.is_empty()));
        let mut agents: Agents = None;
        if visibility.owner().is_some() || name.is_some() {
            let visible =
                StoredAgent::list(visibility.owner(), self.db().into()).await?.into_iter();
            let named = visible
                .filter(|stored| name.as_ref().is_none_or(|name| *name == stored.agent.name));
            agents = Some(named.map(|stored| stored.id).collect());
        }
        let hours = filter.hours.unwrap_or(24).clamp(1, 366 * 24);
        let bucket_hours: u32 = if hours <= 72 { 1 } else { 24 };
        let width = i64::from(bucket_hours);
        let last_bucket = clock::period_number(clock::now(), HOUR) / width;
        let first_bucket = last_bucket + 1 - i64::from(hours.div_ceil(bucket_hours));
        let start_of =
            |bucket: i64| clock::from_millisecond(bucket * width * clock::milliseconds(HOUR));

        let empty = |bucket| DecisionBucket {
            start: start_of(bucket),
            allow: 0,
            ask: 0,
            deny: 0,
            would_ask: 0,
            would_deny: 0,
        };
        let mut decisions: Vec<_> = (first_bucket..=last_bucket).map(empty).collect();
        let mut rules: BTreeMap<String, (u64, u64)> = BTreeMap::new();
        for (hour, counter, total) in self.counts_since(first_bucket * width, &agents).await? {
            let bucket = usize::try_from(hour / width - first_bucket)
                .ok()
                .and_then(|nth| decisions.get_mut(nth));
            let Some(bucket) = bucket else { continue };
            let observed = counter.strip_prefix(OBSERVED);
            *match (observed.unwrap_or(&counter), observed.is_some()) {
                ("allow", _) => &mut bucket.allow,
                ("ask", false) => &mut bucket.ask,
                ("deny", false) => &mut bucket.deny,
                ("ask", true) => &mut bucket.would_ask,
                ("deny", true) => &mut bucket.would_deny,
                (asked, is_observed) => {
                    let rule = asked.strip_prefix(ASKED).unwrap_or(asked);
                    let (count, would_ask) = rules.entry(rule.to_owned()).or_default();
                    if is_observed { would_ask } else { count }
                }
            } += total;
        }
        let rule_count = |(rule, (count, would_ask)): (String, (u64, u64))| RuleCount {
            rule: Some(rule).filter(|rule| !rule.is_empty()),
            count,
            would_ask,
        };
        let mut asking_rules: Vec<_> = rules.into_iter().map(rule_count).collect();
        asking_rules.sort_by_key(|rule| std::cmp::Reverse((rule.count, rule.would_ask)));
        asking_rules.truncate(MOST_RULES);
        let answer_times = self.answer_times(start_of(first_bucket), &agents).await?;
        Ok(Insights { bucket_hours, decisions, asking_rules, answer_times })
    }

    /// Hours, counters and totals: those that are stored, and those of the entries since.
    async fn counts_since(&self, hour: i64, agents: &Agents) -> Result<Vec<(i64, String, u64)>> {
        let mut snapshot = self.db().snapshot().await?;
        let stored =
            sql("SELECT hour, counter, CAST(SUM(total) AS BIGINT) AS total FROM log_counts")
                .with("WHERE hour >= ?", hour);
        let rows = of(agents, stored).then("GROUP BY hour, counter").all(&mut snapshot).await?;
        let totals =
            rows.iter().map(|row| Ok((row.get("hour")?, row.get("counter")?, row.get("total")?)));
        let mut totals: Vec<_> = totals.collect::<Result<_>>()?;

        let mut recent = Counts::default();
        let mut unread = indexed_through((&mut snapshot).into()).await? + 1..i64::MAX;
        while !unread.is_empty() {
            for stored in StoredEntry::next_page((&mut snapshot).into(), &mut unread).await? {
                if let Some(facets) = Facets::of(&stored) {
                    count(&mut recent, &stored, &facets);
                }
            }
        }
        recent.retain(|(_, agent_id, _), _| {
            agents.as_ref().is_none_or(|agents| agents.contains(agent_id))
        });
        totals.extend(
            recent
                .into_iter()
                .map(|((hour, _, counter), total)| (hour, counter, total.cast_unsigned())),
        );
        Ok(totals)
    }

    async fn answer_times(&self, since: Timestamp, agents: &Agents) -> Result<AnswerTimes> {
        let settled =
            |select| of(agents, sql(select).with("FROM approvals WHERE settled_at >= ?", since));
        let tally = async |condition| {
            settled("SELECT COUNT(*) AS total").then(condition).one(self.db()).await?.get("total")
        };
        let latest = settled("SELECT settled_at - created_at AS took")
            .then("AND answered = 1 ORDER BY settled_at DESC LIMIT 10000");
        let times = latest.all(self.db()).await?;
        let times = times.iter().map(|row| Ok(row.get::<i64>("took")?.max(0) as f64 / 1000.0));
        let mut times: Vec<f64> = times.collect::<Result<_>>()?;
        times.sort_by(f64::total_cmp);

        let percentile = |percent: usize| {
            times.get((times.len() * percent).div_ceil(100).checked_sub(1)?).copied()
        };
        let mut counted = 0;
        let bucket = |bound: Option<u32>| {
            let within =
                times.partition_point(|took| bound.is_none_or(|bound| *took <= f64::from(bound)));
            TimeBucket {
                up_to_seconds: bound,
                count: (within - std::mem::replace(&mut counted, within)) as u64,
            }
        };
        Ok(AnswerTimes {
            answered: tally("AND answered = 1").await?,
            expired: tally("AND status = 'expired'").await?,
            median_seconds: percentile(50),
            p90_seconds: percentile(90),
            histogram: TIME_BOUNDS.into_iter().map(Some).chain([None]).map(bucket).collect(),
        })
    }
}

fn of(agents: &Agents, query: Sql) -> Sql {
    match agents {
        Some(ids) => query.then("AND agent_id").among(ids.iter().copied()),
        None => query,
    }
}
