//! Whose machines are guarded, and whose are not.

use api::{AgentCoverage, CoverageFilter, Health};
use leptos::prelude::*;

use super::{
    Page, PageResult,
    parts::{agent_link, ago, card, name_class, table},
};
use crate::{
    PageRequest,
    live::Topic,
    ui::{Badge, Empty, Tone, Visible},
};

const COLUMNS: [&str; 7] = ["Person", "Machine", "Host", "Health", "Hook", "Last contact", "Agent"];

pub(super) async fn page(request: &PageRequest) -> PageResult<Page> {
    let filter: CoverageFilter = request.query.parse()?;
    let coverage = request.service.coverage(&request.caller, filter).await?;
    let (mut lapsed, mut others) = (Vec::new(), Vec::new());
    for person in &coverage.people {
        for machine in &person.machines {
            for agent in &machine.agents {
                let has_lapsed = matches!(
                    agent.health,
                    Health::Removed | Health::Broken | Health::Silent | Health::Unguarded
                );
                let rows = if has_lapsed { &mut lapsed } else { &mut others };
                rows.push(row(person.name.as_deref(), machine.name.as_deref(), agent));
            }
        }
    }
    let nothing = (lapsed.is_empty() && others.is_empty()).then(|| {
        view! { <div class="card"><Empty title="No machines yet"><p>"Run "<code>"countersign connect"</code>" or "<code>"countersign install"</code>" on one."</p></Empty></div> }
    });
    let section =
        |title, rows: Vec<AnyView>| (!rows.is_empty()).then(|| card(title, table(&COLUMNS, rows)));
    let names: Vec<_> = coverage
        .without_agent
        .iter()
        .map(|name| view! { <span class="tag">{name.clone()}</span>" " })
        .collect();
    let without = (!names.is_empty())
        .then(|| card("People with no agent", view! { <p class="body">{names}</p> }));
    let about = format!(
        "Each person's machines, as they report themselves. An agent is silent after {} without a call.",
        crate::ui::counted(coverage.silent_days.into(), "day")
    );
    let page = Page::new("Coverage").under("/agents", "Agents").about(about);
    let body = (nothing, section("Needs a look", lapsed), without, section("Connected", others));
    Ok(page.follows(&[Topic::Agent]).body(body))
}

fn row(person: Option<&str>, machine: Option<&str>, agent: &AgentCoverage) -> AnyView {
    let (tone, label) = match agent.health {
        Health::Removed => (Tone::Deny, "hook removed"),
        Health::Broken => (Tone::Deny, "hook broken"),
        Health::Paused => (Tone::Deny, "paused"),
        Health::Unused => (Tone::Info, "not used yet"),
        Health::Silent => (Tone::Ask, "silent"),
        Health::Unguarded => (Tone::Ask, "unguarded"),
        Health::Observed => (Tone::Info, "observed"),
        Health::Healthy => (Tone::Allow, "healthy"),
    };
    let or_unknown = |text: Option<&str>| match text {
        Some(text) => view! { <span class=name_class(text)><Visible text /></span> }.into_any(),
        None => view! { <span class="muted">"unknown"</span> }.into_any(),
    };
    let person = person.unwrap_or("No owner");
    let is_reported = matches!(agent.health, Health::Removed | Health::Broken);
    view! {
        <tr>
            <th scope="row"><span class=name_class(person)>{person.to_owned()}</span></th>
            <td data-label="on">{or_unknown(machine)}</td>
            <td data-label="host">{or_unknown(agent.host.as_deref())}</td>
            <td>
                <Badge tone label />" "
                {is_reported.then(|| view! { <span class="muted small">{ago(agent.reported_at)}</span> })}
                {agent.problem.clone().map(|text| view! { <div class="muted small"><Visible text /></div> })}
            </td>
            <td data-label="hook">
                {or_unknown(agent.hook_version.as_deref())}" "
                {agent.managed.then(|| view! { <span class="tag">"managed"</span> })}
            </td>
            <td class="muted" data-label="seen">{ago(agent.last_seen)}</td>
            <td>{agent_link(&agent.name)}</td>
        </tr>
    }
    .into_any()
}
