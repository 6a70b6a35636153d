//! Charts of the log. Each is also a table, for those who cannot see it or want the figures.

use api::{AnswerTimes, DecisionBucket, Insights, InsightsFilter, RuleCount, TimeBucket};
use leptos::prelude::*;
use policy::Decision;

use super::{
    Outcome, Page,
    parts::{Select, card, choices, labelled, padded_card},
};
use crate::{
    Visit,
    ui::{DecisionBadge, Empty, Visible, grouped, time::duration, url_part},
};

const PERIODS: [(&str, &str); 4] = [
    ("24", "Last 24 hours"),
    ("168", "Last 7 days"),
    ("720", "Last 30 days"),
    ("2160", "Last 90 days"),
];

pub(super) async fn page(visit: &Visit) -> Outcome<Page> {
    let filter =
        InsightsFilter { hours: visit.query.parsed("hours")?, agent: visit.query.get("agent") };
    let insights = visit.service.insights(&visit.caller, filter).await?;
    let agents =
        visit.service.list_agents(&visit.caller).await?.into_iter().map(|agent| agent.name);
    let filters = view! {
        <form class="row filters" method="get" data-plain="">
            <Select label="Period" name="hours" options=labelled(&PERIODS) value=visit.query.text("hours") submits=true />
            <Select label="Agent" name="agent" options=choices(Some("All agents"), agents) value=visit.query.text("agent") submits=true />
            <button class="without-wasm">"Show"</button>
        </form>
    };
    let page = Page::new("Insights").actions(filters);
    if insights.decisions.iter().all(|bucket| total(bucket) == 0) {
        return Ok(page.body(view! {
            <div class="card">
                <Empty title="No decisions in this period"><p>"Choose a longer one, or " <a href="/start">"connect an agent"</a> "."</p></Empty>
            </div>
        }));
    }
    Ok(page.body(view! {
        {headlines(&insights)}
        {padded_card("Decisions over time", over_time(&insights))}
        <div class="columns">
            {card("Rules that ask most", asking_rules(&insights.asking_rules))}
            {card("Time to answer", answer_times(&insights.answer_times))}
        </div>
    }))
}

fn counts(bucket: &DecisionBucket) -> [(Decision, u64); 3] {
    [(Decision::Allow, bucket.allow), (Decision::Ask, bucket.ask), (Decision::Deny, bucket.deny)]
}

fn total(bucket: &DecisionBucket) -> u64 {
    bucket.allow + bucket.ask + bucket.deny
}

fn headlines(insights: &Insights) -> AnyView {
    let sum =
        |count: fn(&DecisionBucket) -> u64| grouped(insights.decisions.iter().map(count).sum());
    let median = insights.answer_times.median_seconds.map_or("–".to_owned(), seconds);
    let figures = [
        ("Allowed", sum(|it| it.allow)),
        ("Asked", sum(|it| it.ask)),
        ("Denied", sum(|it| it.deny)),
        ("Median time to answer", median),
    ];
    let figure = |(name, value): (&'static str, String)| view! { <div class="card padded"><dt>{name}</dt><dd>{value}</dd></div> };
    view! { <dl class="headlines">{figures.into_iter().map(figure).collect::<Vec<_>>()}</dl> }
        .into_any()
}

fn seconds(seconds: f64) -> String {
    if seconds < 1.0 { "under 1 s".to_owned() } else { duration((seconds * 1000.0) as i64) }
}

fn over_time(insights: &Insights) -> AnyView {
    let buckets = &insights.decisions;
    let pattern = if insights.bucket_hours < 24 { "%b %-d, %H:%M" } else { "%b %-d" };
    let label = |bucket: &DecisionBucket| bucket.start.strftime(pattern).to_string();
    let top = round_up(buckets.iter().map(total).max().unwrap_or(0));
    let bars = buckets
        .iter()
        .enumerate()
        .map(|(index, bucket)| stacked_bar(index, bucket, top, &label(bucket)));
    let ticks = [buckets.first(), buckets.get(buckets.len() / 2), buckets.last()];
    let row = |bucket: &DecisionBucket| {
        let cells = counts(bucket).map(|(_, count)| view! { <td>{grouped(count)}</td> });
        view! { <tr><th scope="row">{label(bucket)}</th>{Vec::from(cells)}</tr> }
    };
    view! {
        <figure class="chart">
            <div class="scale" aria-hidden="true"><span>{grouped(top)}</span><span>{grouped(top / 2)}</span><span>"0"</span></div>
            <svg viewBox=format!("0 0 {} 100", buckets.len()) preserveAspectRatio="none" role="img" aria-label="Decisions over time; the table below has the figures">
                {bars.collect::<Vec<_>>()}
            </svg>
            <div class="ticks" aria-hidden="true">{ticks.into_iter().flatten().map(|it| view! { <span>{label(it)}</span> }).collect::<Vec<_>>()}</div>
        </figure>
        <div class="row">
            {Decision::ALL.into_iter().map(|decision| view! { <DecisionBadge decision /> }).collect::<Vec<_>>()}
            <span class="hint">"from the bottom up; times are UTC"</span>
        </div>
        <details class="more">
            <summary>"Show as a table"</summary>
            <table>
                <thead><tr><th scope="col">"From (UTC)"</th><th scope="col">"Allowed"</th><th scope="col">"Asked"</th><th scope="col">"Denied"</th></tr></thead>
                <tbody>{buckets.iter().filter(|it| total(it) > 0).map(row).collect::<Vec<_>>()}</tbody>
            </table>
        </details>
    }
    .into_any()
}

/// The least round, even number that is at least `count`.
fn round_up(count: u64) -> u64 {
    let step = 10_u64.pow(count.max(1).ilog10()).max(2);
    count.max(1).next_multiple_of(step)
}

fn stacked_bar(index: usize, bucket: &DecisionBucket, top: u64, label: &str) -> AnyView {
    let mut y = 100.0;
    let part = |(decision, count): (Decision, u64)| {
        let height = 100.0 * count as f64 / top as f64;
        y -= height;
        view! { <rect class=decision.as_str() x={index as f64 + 0.12} y=y width="0.76" height=height /> }
    };
    let parts: Vec<_> =
        counts(bucket).into_iter().filter(|(_, count)| *count > 0).map(part).collect();
    let tip =
        format!("{label}: {} allowed, {} asked, {} denied", bucket.allow, bucket.ask, bucket.deny);
    view! { <g><title>{tip}</title>{parts}</g> }.into_any()
}

fn asking_rules(rules: &[RuleCount]) -> AnyView {
    if rules.is_empty() {
        return view! { <p class="body muted">"No call asked in this period."</p> }.into_any();
    }
    let row = |rule: &RuleCount| {
        let (filter, text) = match &rule.rule {
            Some(name) => (format!("rule={}", url_part(name)), name.clone()),
            None => ("cause=default".to_owned(), "the profile's default".to_owned()),
        };
        let link = view! { <a class="truncate" href=format!("/log?decision=ask&{filter}")><Visible text /></a> };
        (link.into_any(), rule.count)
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
    let slowest =
        times.p90_seconds.map(|it| format!("Nine in ten took at most {}. ", seconds(it.max(1.0))));
    view! {
        {bar_table(["Took", "Answers"], "info", times.histogram.iter().map(row).collect())}
        <footer class="hint">{slowest}{format!("{} expired unanswered.", grouped(times.expired))}</footer>
    }
    .into_any()
}

fn bar_table(
    headings: [&'static str; 2],
    tone: &'static str,
    rows: Vec<(AnyView, u64)>,
) -> AnyView {
    let most = rows.iter().map(|(_, count)| *count).max().unwrap_or(0).max(1);
    let row = |(label, count): (AnyView, u64)| {
        let width = format!("{}%", 100.0 * count as f64 / most as f64);
        view! {
            <tr>
                <th scope="row">{label}</th>
                <td><div class="bar"><svg aria-hidden="true"><rect class=tone width=width height="100%" rx="2" /></svg><span>{grouped(count)}</span></div></td>
            </tr>
        }
    };
    view! {
        <table class="bars">
            <thead><tr><th scope="col">{headings[0]}</th><th scope="col">{headings[1]}</th></tr></thead>
            <tbody>{rows.into_iter().map(row).collect::<Vec<_>>()}</tbody>
        </table>
    }
    .into_any()
}
