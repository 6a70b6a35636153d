//! How often agents ask, about what, and how long they wait.

mod chart;
mod topics;

use api::{
    AnswerTimes, DecisionBucket, Insights, InsightsFilter, RuleCount, TimeBucket, Timestamp,
};
use chart::{Series, bar_table, figure, over_time};
use leptos::prelude::*;
use serde::Deserialize;

use super::{
    Page, PageResult,
    log::agent_select,
    parts::{card, padded_card},
};
use crate::{
    PageRequest,
    request::Trimmed,
    ui::{Empty, Select, Submit, Tone, Visible, grouped, labelled, time::duration, url_part},
};

const PERIODS: [(&str, &str); 4] = [
    ("24", "Last 24 hours"),
    ("168", "Last 7 days"),
    ("720", "Last 30 days"),
    ("2160", "Last 90 days"),
];

const PROMPT_RATES: [Series; 2] = [
    Series { name: "Prompts", tone: Tone::Ask, value: |it| per_hundred(it.ask, it.calls) },
    Series {
        name: "Observed: would ask",
        tone: Tone::Info,
        value: |it| per_hundred(it.would_ask, it.calls),
    },
];
/// An observed agent's asks and denies went ahead.
const DECISIONS: [Series; 4] = [
    Series { name: "Allowed", tone: Tone::Allow, value: |it| it.allow as f64 },
    Series { name: "Asked", tone: Tone::Ask, value: |it| it.ask as f64 },
    Series { name: "Denied", tone: Tone::Deny, value: |it| it.deny as f64 },
    Series {
        name: "Observed, not stopped",
        tone: Tone::Info,
        value: |it| (it.would_ask + it.would_deny) as f64,
    },
];

#[derive(Default, Deserialize)]
#[serde(default)]
struct InsightsQuery {
    hours: Option<u32>,
    agent: Trimmed,
}

pub(super) async fn page(request: &PageRequest) -> PageResult<Page> {
    let InsightsQuery { hours, agent } = request.query.parse()?;
    let zone = Some(request.zone.name().to_owned());
    let filter = InsightsFilter { hours, agent: agent.non_empty(), zone };
    let insights = request.service.insights(&request.caller, filter).await?;
    let agents = request.service.logged_agents(&request.caller).await?;
    let filters = view! {
        <form class="row filters" method="get">
            <Select label="Period" name="hours" options=labelled(&PERIODS) value=request.query.text("hours") bare=true />
            {agent_select(request, agents)}
            <Submit class="without-wasm">"Show"</Submit>
        </form>
    };
    let page = Page::new("Insights").actions(filters);
    if insights.decisions.iter().all(|bucket| DECISIONS.iter().all(|it| (it.value)(bucket) == 0.0))
    {
        return Ok(page.body(view! {
            <div class="card">
                <Empty title="No decisions in this period"><p>"Choose a longer one, or " <a href="/start">"connect an agent"</a> "."</p></Empty>
            </div>
        }));
    }
    let chart = |series: &[Series]| {
        let shown = series.iter().filter(|it| it.tone != Tone::Info || has_observed(&insights));
        over_time(&insights, &shown.copied().collect::<Vec<_>>(), &request.zone)
    };
    let scope = scope(request, insights.decisions.first().map(|it| it.start).unwrap_or_default());
    Ok(page.body(view! {
        {headlines(&insights)}
        {padded_card("Prompts for each hundred calls", chart(&PROMPT_RATES))}
        {topics::cards(request, &insights)}
        <div class="columns">
            {card("Rules that ask most", asking_rules(&insights.asking_rules, &scope))}
            {card("Time to answer", answer_times(&insights.answer_times))}
        </div>
        {padded_card("Decisions over time", chart(&DECISIONS))}
    }))
}

/// The part of a link's query that keeps to the page's agent and period.
fn scope(request: &PageRequest, since: Timestamp) -> String {
    let agent = request.query.get("agent").map(|name| format!("&agent={}", url_part(&name)));
    format!("since={}{}", url_part(&since.to_string()), agent.unwrap_or_default())
}

fn per_hundred(prompts: u64, calls: u64) -> f64 {
    if calls == 0 { 0.0 } else { 100.0 * prompts as f64 / calls as f64 }
}

fn has_observed(insights: &Insights) -> bool {
    insights.decisions.iter().any(|bucket| bucket.would_ask + bucket.would_deny > 0)
}

fn headlines(insights: &Insights) -> AnyView {
    let sum = |count: fn(&DecisionBucket) -> u64| insights.decisions.iter().map(count).sum::<u64>();
    let (calls, asks, times) = (sum(|it| it.calls), sum(|it| it.ask), &insights.answer_times);
    let mut figures = vec![
        ("Prompts per 100 calls", figure(per_hundred(asks, calls))),
        ("Agents waited", if asks == 0 { "–".to_owned() } else { seconds(times.waited_seconds) }),
        ("Calls", grouped(calls)),
        ("Prompts", grouped(asks)),
        ("Accepted", grouped(times.accepted)),
        ("Denied", grouped(sum(|it| it.deny))),
    ];
    if has_observed(insights) {
        figures.push(("Observed: would ask", grouped(sum(|it| it.would_ask))));
        figures.push(("Observed: would deny", grouped(sum(|it| it.would_deny))));
    }
    let tile = |(name, value): (&'static str, String)| view! { <div class="card padded"><dt>{name}</dt><dd>{value}</dd></div> };
    view! { <dl class="headlines">{figures.into_iter().map(tile).collect::<Vec<_>>()}</dl> }
        .into_any()
}

fn seconds(seconds: f64) -> String {
    if seconds < 1.0 { "under 1 s".to_owned() } else { duration((seconds * 1000.0) as i64) }
}

fn asking_rules(rules: &[RuleCount], scope: &str) -> AnyView {
    if rules.is_empty() {
        return view! { <p class="body muted">"No call asked in this period."</p> }.into_any();
    }
    let row = |rule: &RuleCount| {
        let (filter, text) = match &rule.rule {
            Some(name) => (format!("rule={}", url_part(name)), name.clone()),
            None => ("cause=default".to_owned(), "the profile's default".to_owned()),
        };
        let link = view! { <a class="truncate" href=format!("/log?decision=ask&{filter}&{scope}")><Visible text /></a> };
        let observed = (rule.would_ask > 0).then(|| {
            view! { <span class="hint">{format!("{} only observed", grouped(rule.would_ask))}</span> }
        });
        ((link, observed).into_any(), rule.count + rule.would_ask)
    };
    bar_table(["Rule", "Asks"], "ask", rules.iter().map(row).collect())
}

fn answer_times(times: &AnswerTimes) -> AnyView {
    let row = |bucket: &TimeBucket| {
        let label = bucket
            .up_to_seconds
            .map_or("longer".to_owned(), |it| format!("up to {}", seconds(it.into())));
        (label.into_any(), bucket.count)
    };
    let usual = times.median_seconds.zip(times.p90_seconds).map(|(median, most)| {
        let [median, most] = [median, most].map(|it| seconds(it.max(1.0)));
        format!("Half took at most {median}, and nine in ten {most}. ")
    });
    view! {
        {bar_table(["Took", "Answers"], "info", times.histogram.iter().map(row).collect())}
        <footer class="hint">
            {usual}{format!("{} expired unanswered. ", grouped(times.expired))}
            "A yes at the terminal is timed to the end of its call."
        </footer>
    }
    .into_any()
}
