//! What asks most, read from the asks themselves. Totals of these would keep paths and hosts
//! that an erasure has taken out of the log.

use std::{cmp::Reverse, collections::BTreeMap};

use analysis::{Topic, TopicKind};
use api::{Timestamp, TopicCount};
use foldhash::HashMap;

use crate::{
    Result, clock,
    db::{Db, sql},
    log::{
        search::Search,
        terms::{Class, Facets},
    },
};

const MOST_ASKS: usize = 20_000;
const PAGE: usize = 500;
const MOST_OF_A_KIND: usize = 8;

/// How an approval has fared.
#[derive(Clone, Copy, Default)]
struct Fate {
    is_accepted: bool,
    is_declined: bool,
    waited_ms: i64,
}

#[derive(Default)]
struct Tally {
    count: u64,
    would_ask: u64,
    accepted: u64,
    declined: u64,
    waited_ms: i64,
    rules: BTreeMap<Option<String>, u64>,
    profiles: BTreeMap<String, u64>,
    example: String,
}

/// The topics of the asks that `search` finds. If there are too many to read, it also gives the
/// time of the oldest that it did.
pub(super) async fn topics(
    db: &Db,
    mut search: Search,
) -> Result<(Vec<TopicCount>, Option<Timestamp>)> {
    search.class = Some(Class::Ask);
    let (mut tallies, mut oldest) = (BTreeMap::<Topic, Tally>::new(), None);
    for _ in 0..MOST_ASKS / PAGE {
        let page = search.clone().run(db, PAGE).await?;
        let asks: Vec<_> = page.iter().filter_map(Facets::of).collect();
        let fates = fates(db, &asks).await?;
        for ask in &asks {
            note(&mut tallies, ask, fates.get(&*ask.approval).copied().unwrap_or_default());
        }
        oldest = page.get(PAGE - 1).map(|last| (last.seq, last.at));
        let Some((seq, _)) = oldest else { break };
        search.before_seq = Some(seq);
    }
    let mut all: Vec<_> = tallies.into_iter().map(topic_count).collect();
    all.sort_by_key(|it| Reverse(it.count + it.would_ask));
    let of_kind = |kind| all.iter().filter(move |it| it.topic.kind == kind).take(MOST_OF_A_KIND);
    let most = TopicKind::ALL.into_iter().flat_map(of_kind).cloned().collect();
    Ok((most, oldest.map(|(_, at)| clock::from_millisecond(at))))
}

async fn fates(db: &Db, asks: &[Facets<'_>]) -> Result<HashMap<String, Fate>> {
    let ids = asks.iter().filter(|ask| !ask.approval.is_empty()).map(|it| it.approval.to_string());
    let query = sql("SELECT id, status, answered, created_at, settled_at FROM approvals WHERE id");
    let query = query.among(ids);
    let (mut fates, now) = (HashMap::default(), clock::now().as_millisecond());
    for row in query.all(db).await? {
        let is_declined = row.get::<String>("status")? == "declined";
        let end = row.get::<Option<i64>>("settled_at")?.unwrap_or(now);
        let fate = Fate {
            is_accepted: row.get::<bool>("answered")? && !is_declined,
            is_declined,
            waited_ms: (end - row.get::<i64>("created_at")?).max(0),
        };
        fates.insert(row.get("id")?, fate);
    }
    Ok(fates)
}

/// A prompt counts once for a topic, however many of its parts are about that.
fn note(tallies: &mut BTreeMap<Topic, Tally>, ask: &Facets<'_>, fate: Fate) {
    let mut parts: BTreeMap<Topic, (&str, Vec<Option<&str>>)> = BTreeMap::new();
    for (topic, asked) in ask.topics() {
        let (_, rules) = parts.entry(topic).or_insert((&asked.effect, Vec::new()));
        if !rules.contains(&asked.rule.as_deref()) {
            rules.push(asked.rule.as_deref());
        }
    }
    for (topic, (effect, rules)) in parts {
        let tally = tallies.entry(topic).or_default();
        if ask.enforced == Some(false) {
            tally.would_ask += 1;
        } else {
            tally.count += 1;
            tally.accepted += u64::from(fate.is_accepted);
            tally.declined += u64::from(fate.is_declined);
            tally.waited_ms += fate.waited_ms;
        }
        if tally.example.is_empty() {
            effect.clone_into(&mut tally.example);
        }
        for rule in rules {
            *tally.rules.entry(rule.map(str::to_owned)).or_default() += 1;
            if let Some(profile) = ask.profile_of(rule) {
                *tally.profiles.entry(profile.to_owned()).or_default() += 1;
            }
        }
    }
}

fn topic_count((topic, tally): (Topic, Tally)) -> TopicCount {
    TopicCount {
        topic,
        count: tally.count,
        would_ask: tally.would_ask,
        accepted: tally.accepted,
        declined: tally.declined,
        waited_seconds: tally.waited_ms as f64 / 1000.0,
        rules: most_first(tally.rules),
        profile: most_first(tally.profiles).into_iter().next(),
        example: tally.example,
    }
}

fn most_first<T>(counts: BTreeMap<T, u64>) -> Vec<T> {
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|(_, count)| Reverse(*count));
    counts.into_iter().map(|(item, _)| item).collect()
}
