//! Figures for the charts.

use std::collections::BTreeMap;

use api::{
    AnswerTimes, DecisionBucket, Insights, InsightsFilter, RuleCount, TimeBucket, Timestamp,
};
use policy::time::{DAY, Zone};

use super::topics::topics;
use crate::{
    Caller, Error, Result, Service,
    clock::{self, HOUR},
    db::{Sql, sql},
    log::{
        chain::StoredEntry,
        index::{ASKED, CALLS, Counts, OBSERVED, count, indexed_through},
        search::Search,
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
            let mut ids: Vec<_> = named.map(|stored| stored.id).collect();
            if let Some(name) = name.as_ref().filter(|_| visibility.owner().is_none()) {
                ids.extend(self.earlier_agents_named(name).await?);
            }
            agents = Some(ids);
        }
        let hours = filter.hours.unwrap_or(24).clamp(1, 366 * 24);
        let bucket_hours: u32 = if hours <= 72 { 1 } else { 24 };
        let zone = match filter.zone.filter(|zone| !zone.is_empty()) {
            Some(name) => Zone::named(&name).map_err(|_| {
                Error::malformed("invalid_query", "`zone` must be such as `Europe/Berlin`.")
            })?,
            None => Zone::UTC,
        };
        let starts = bucket_starts(hours.div_ceil(bucket_hours), bucket_hours, &zone);
        let first_hour = starts.first().copied().unwrap_or_default();
        let start_of = |hour: i64| clock::from_millisecond(hour * clock::milliseconds(HOUR));

        let empty = |hour: &i64| DecisionBucket {
            start: start_of(*hour),
            calls: 0,
            allow: 0,
            ask: 0,
            deny: 0,
            would_ask: 0,
            would_deny: 0,
        };
        let mut decisions: Vec<_> = starts.iter().map(empty).collect();
        let mut rules: BTreeMap<String, (u64, u64)> = BTreeMap::new();
        for (hour, counter, total) in self.counts_since(first_hour, &agents).await? {
            let nth = starts.partition_point(|start| *start <= hour).checked_sub(1);
            let Some(bucket) = nth.and_then(|nth| decisions.get_mut(nth)) else { continue };
            let observed = counter.strip_prefix(OBSERVED);
            *match (observed.unwrap_or(&counter), observed.is_some()) {
                (CALLS, _) => &mut bucket.calls,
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
        asking_rules.sort_by_key(|rule| std::cmp::Reverse(rule.count + rule.would_ask));
        asking_rules.truncate(MOST_RULES);
        let since = start_of(first_hour);
        let answer_times = self.answer_times(since, &agents).await?;

        let mut asks = Search::default();
        asks.since = Some(since);
        if let Some(ids) = agents {
            asks.require_agent(ids);
        }
        let (asking_topics, cut_at) = topics(self.db(), asks).await?;
        let topics_since = cut_at.unwrap_or(since);
        Ok(Insights {
            bucket_hours,
            decisions,
            asking_rules,
            asking_topics,
            topics_since,
            answer_times,
        })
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
            accepted: tally("AND answered = 1 AND status <> 'declined'").await?,
            waited_seconds: self.time_waited(since, agents).await? as f64 / 1000.0,
            expired: tally("AND answered = 0 AND status = 'expired'").await?,
            median_seconds: percentile(50),
            p90_seconds: percentile(90),
            histogram: TIME_BOUNDS.into_iter().map(Some).chain([None]).map(bucket).collect(),
        })
    }

    /// In milliseconds, for the approvals that were made since `since`.
    async fn time_waited(&self, since: Timestamp, agents: &Agents) -> Result<i64> {
        let settled = sql("SELECT CAST(SUM(settled_at - created_at) AS BIGINT) AS waited")
            .with("FROM approvals WHERE settled_at >= ?", since);
        let pending = sql("SELECT")
            .with("CAST(SUM(? - created_at) AS BIGINT) AS waited", clock::now())
            .then("FROM approvals WHERE status = 'pending'");
        let mut total = 0;
        for query in [settled, pending] {
            let row = of(agents, query.with("AND created_at >= ?", since)).one(self.db()).await?;
            total += row.get::<Option<i64>>("waited")?.unwrap_or(0).max(0);
        }
        Ok(total)
    }
}

/// The hour since 1970 at which each bucket starts. The totals are by the hour, so where a zone's
/// midnight falls within one, its day starts at the end of that.
fn bucket_starts(count: u32, bucket_hours: u32, zone: &Zone) -> Vec<i64> {
    let (now, earlier) = (clock::now(), (0..i64::from(count)).rev());
    if bucket_hours == 1 {
        return earlier.map(|hours| clock::period_number(now, HOUR) - hours).collect();
    }
    let today = zone.wall(now).div_euclid(DAY);
    let midnights = earlier.filter_map(|days| zone.when((today - days) * DAY));
    let hour = clock::milliseconds(HOUR);
    midnights.map(|midnight| (midnight.as_millisecond() + hour - 1) / hour).collect()
}

fn of(agents: &Agents, query: Sql) -> Sql {
    match agents {
        Some(ids) => query.then("AND agent_id").among(ids.iter().copied()),
        None => query,
    }
}
