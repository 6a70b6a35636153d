//! Adding, changing and removing agents.

use api::{AgentChange, NewAgent};

use super::connect::instructions;
use crate::{
    Visit,
    pages::{Done, Outcome},
    ui::counted,
};

pub(in crate::pages) async fn add(visit: &Visit) -> Outcome<Done> {
    let AgentChange { profile, owner, enforce, .. } = posted_change(visit)?;
    let agent =
        NewAgent { name: visit.posted.text("name"), profile, owner: owner.flatten(), enforce };
    Done::reveal(instructions(visit, &visit.service.create_agent(&visit.caller, agent).await?))
}

pub(in crate::pages) async fn change(visit: &Visit, name: &str) -> Outcome<Done> {
    visit.service.update_agent(&visit.caller, name, posted_change(visit)?).await?;
    Done::notice("Saved.")
}

/// A field that is absent or unchanged stays as it is; one that is empty becomes none.
fn posted_change(visit: &Visit) -> Outcome<AgentChange> {
    let changed = visit.posted.changed();
    let nullable = |name| changed.exact(name).map(|_| changed.get(name));
    Ok(AgentChange {
        profile: nullable("profile"),
        owner: nullable("owner"),
        enforce: changed.parsed("enforce")?,
        paused: None,
    })
}

pub(in crate::pages) async fn pause(visit: &Visit, name: &str) -> Outcome<Done> {
    let paused = visit.posted.required("paused")?;
    let change = AgentChange { paused: Some(paused), ..AgentChange::default() };
    visit.service.update_agent(&visit.caller, name, change).await?;
    Done::notice(format!("{} {name}.", switched(paused)))
}

pub(in crate::pages) async fn pause_all(visit: &Visit) -> Outcome<Done> {
    let paused = visit.posted.required("paused")?;
    let agents = visit.service.pause_all(&visit.caller, paused).await?.count;
    Done::notice(format!("{} {}.", switched(paused), counted(agents, "agent")))
}

fn switched(paused: bool) -> &'static str {
    if paused { "Paused" } else { "Resumed" }
}

pub(in crate::pages) async fn replace_token(visit: &Visit, name: &str) -> Outcome<Done> {
    Done::reveal(instructions(visit, &visit.service.rotate_agent_token(&visit.caller, name).await?))
}

pub(in crate::pages) async fn delete(visit: &Visit, name: &str) -> Outcome<Done> {
    visit.service.delete_agent(&visit.caller, name).await?;
    Done::go("/agents")
}
