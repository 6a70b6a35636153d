//! Charts. Each is also a table, for those who cannot see it or want the figures.

use api::{DecisionBucket, Insights};
use leptos::prelude::*;
use policy::time::Zone;

use crate::{
    pages::log::dates::wall_clock,
    ui::{Badge, Tone, grouped},
};

/// One part of each bar.
#[derive(Clone, Copy)]
pub(super) struct Series {
    pub(super) name: &'static str,
    pub(super) tone: Tone,
    pub(super) value: fn(&DecisionBucket) -> f64,
}

/// A whole number in full, and any other to one decimal.
pub(super) fn figure(value: f64) -> String {
    if value.fract() == 0.0 { grouped(value as u64) } else { format!("{value:.1}") }
}

/// A bar for each bucket, with `series` from the bottom up.
pub(super) fn over_time(insights: &Insights, series: &[Series], zone: &Zone) -> AnyView {
    let buckets = &insights.decisions;
    let pattern = if insights.bucket_hours < 24 { "%b %-d, %H:%M" } else { "%b %-d" };
    let label = |bucket: &DecisionBucket| wall_clock(zone, bucket.start, pattern);
    let total = |bucket: &DecisionBucket| series.iter().map(|it| (it.value)(bucket)).sum::<f64>();
    let top = round_up(buckets.iter().map(total).fold(0.0, f64::max).ceil() as u64);
    let bar = |(index, bucket): (usize, &DecisionBucket)| {
        let figures = series.iter().map(|it| format!("{} {}", it.name, figure((it.value)(bucket))));
        let tip = format!("{}: {}", label(bucket), figures.collect::<Vec<_>>().join(", "));
        let mut y = 100.0;
        let part = |it: &Series| {
            let height = 100.0 * (it.value)(bucket) / top as f64;
            y -= height;
            view! { <rect class=it.tone.class() x={index as f64 + 0.12} y=y width="0.76" height=height /> }
        };
        let parts: Vec<_> = series.iter().filter(|it| (it.value)(bucket) > 0.0).map(part).collect();
        view! { <g><title>{tip}</title>{parts}</g> }
    };
    let bars: Vec<_> = buckets.iter().enumerate().map(bar).collect();
    let ticks = [buckets.first(), buckets.get(buckets.len() / 2), buckets.last()];
    let row = |bucket: &DecisionBucket| {
        let cells = series.iter().map(|it| view! { <td>{figure((it.value)(bucket))}</td> });
        view! { <tr><th scope="row">{label(bucket)}</th>{cells.collect::<Vec<_>>()}</tr> }
    };
    let rows: Vec<_> =
        buckets.iter().filter(|it| it.calls > 0 || total(it) > 0.0).map(row).collect();
    view! {
        <figure class="chart">
            <div class="scale" aria-hidden="true"><span>{grouped(top)}</span><span>{grouped(top / 2)}</span><span>"0"</span></div>
            <svg viewBox=format!("0 0 {} 100", buckets.len()) preserveAspectRatio="none" role="img" aria-label="A bar chart; the table below has its figures">
                {bars}
            </svg>
            <div class="ticks" aria-hidden="true">{ticks.into_iter().flatten().map(|it| view! { <span>{label(it)}</span> }).collect::<Vec<_>>()}</div>
        </figure>
        <div class="row">
            {series.iter().map(|it| view! { <Badge tone=it.tone label=it.name /> }).collect::<Vec<_>>()}
            <span class="hint" data-zone=zone.name()>{format!("Times are in {}.", zone.name())}</span>
        </div>
        <details class="more figures">
            <summary>"Show as a table"</summary>
            <table>
                <thead><tr><th scope="col">"From"</th>{series.iter().map(|it| view! { <th scope="col">{it.name}</th> }).collect::<Vec<_>>()}</tr></thead>
                <tbody>{rows}</tbody>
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

pub(super) fn bar_table(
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
