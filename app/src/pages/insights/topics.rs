//! What asks most. A row leads to its calls, and to a draft in which they no longer ask.

use analysis::TopicKind;
use api::{Insights, TopicCount};
use leptos::prelude::*;

use super::{scope, seconds};
use crate::{
    PageRequest,
    pages::parts::card,
    props::profile_url,
    ui::{Visible, counted, grouped, spell_out, time::Moment, url_part},
};

/// How many of a row's rules are named.
const MOST_RULES: usize = 3;

pub(super) fn cards(request: &PageRequest, insights: &Insights) -> AnyView {
    let scope = scope(request, insights.topics_since);
    let of_kind = |kind: TopicKind| {
        let topics = insights.asking_topics.iter().filter(|it| it.topic.kind == kind);
        let rows: Vec<_> = topics.map(|it| row(it, &scope, request.is_admin())).collect();
        (!rows.is_empty()).then(|| card(title(kind), view! { <ul class="bare topics">{rows}</ul> }))
    };
    let cards: Vec<_> = TopicKind::ALL.into_iter().filter_map(of_kind).collect();
    let is_cut = insights.decisions.first().is_some_and(|it| it.start < insights.topics_since);
    let since = insights.topics_since.as_millisecond();
    view! {
        {is_cut.then(|| view! { <p class="hint">"There are too many prompts to read. These lists count those since "<Moment at=since />"."</p> })}
        {(!cards.is_empty()).then(|| view! { <div class="columns halves">{cards}</div> })}
    }
    .into_any()
}

fn title(kind: TopicKind) -> &'static str {
    match kind {
        TopicKind::Program => "Programs that ask most",
        TopicKind::Folder => "Folders that ask most",
        TopicKind::Host => "Hosts that ask most",
        TopicKind::Tool => "Tools that ask most",
    }
}

fn row(row: &TopicCount, scope: &str, can_edit: bool) -> AnyView {
    let query = format!("about={}&{scope}", url_part(&row.topic.to_string()));
    let (calls, total) = (format!("/log?{query}"), row.count + row.would_ask);
    let is_computed = row.topic.name == "…";
    let name = if is_computed { "(known only when it runs)" } else { row.topic.shown() };
    let name = name.to_owned();
    // No rule can name what is not known.
    let is_unknown = is_computed || row.example.starts_with("do ");
    let is_offered = can_edit && !is_unknown && row.declined < total;
    let draft = row.profile.as_deref().filter(|_| is_offered).map(|profile| {
        let by_default = row.rules.first().is_none_or(Option::is_none);
        let label = if by_default { "Draft a rule" } else { "Draft an exception" };
        let (href, fuller) = (
            format!("{}?{query}", profile_url(profile)),
            format!("{label} for {}", spell_out(&name)),
        );
        view! { <a class="button small" href=href aria-label=fuller>{label}</a> }
    });
    let (askers, tip) = (askers(&row.rules, &calls), spell_out(&row.example));
    let says_more = is_unknown || matches!(row.topic.kind, TopicKind::Program | TopicKind::Folder);
    let latest = says_more.then(|| {
        let text = row.example.replace('`', "");
        view! { <p class="hint truncate" title=tip>"Latest: "<Visible text /></p> }
    });
    view! {
        <li>
            <div class="topic">
                <span class="mono truncate"><Visible text=name /></span>
                <a href=calls>{counted(total, "prompt")}</a>
            </div>
            {latest}
            <div class="row small">
                <div class="grow muted"><p>{answers(row)}</p><p>"Asked by "{askers}</p></div>
                {draft}
            </div>
        </li>
    }
    .into_any()
}

fn answers(row: &TopicCount) -> String {
    let mut parts = Vec::new();
    if row.count > 0 {
        parts.push(format!("{} of {} accepted", grouped(row.accepted), grouped(row.count)));
        parts.extend((row.declined > 0).then(|| format!("{} declined", grouped(row.declined))));
        parts.push(format!("waited {}", seconds(row.waited_seconds)));
    }
    if row.would_ask > 0 {
        parts.push(format!("{} only observed", grouped(row.would_ask)));
    }
    parts.join(" · ")
}

fn askers(rules: &[Option<String>], calls: &str) -> Vec<AnyView> {
    let asker = |(nth, rule): (usize, &Option<String>)| {
        let comma = (nth > 0).then_some(", ");
        let Some(name) = rule.clone() else {
            return (comma, "the profile's default").into_any();
        };
        let href = format!("{calls}&rule={}", url_part(&name));
        view! { {comma}<a class="mono" href=href><Visible text=name /></a> }.into_any()
    };
    let more = rules.len().checked_sub(MOST_RULES).filter(|more| *more > 0);
    let more = more.map(|more| format!(" and {more} more").into_any());
    rules.iter().take(MOST_RULES).enumerate().map(asker).chain(more).collect()
}
