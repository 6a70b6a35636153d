//! Tells the server what became of a hook, for its Coverage page.

use std::time::Duration;

use api::{HookReport, HookState};
use hosts::Host;

use crate::{
    client::{Client, Request},
    config::Config,
    machine_name::machine_name,
};

const TIMEOUT: Duration = Duration::from_secs(3);

/// Does nothing if `host` has no agent or its server is away: the agent then shows as silent.
pub(crate) fn send(config: &Config, host: Host, state: HookState, problem: Option<String>) {
    let Some(agent) = config.agents.get(host.name()) else { return };
    let (host, managed) = (host.name().to_owned(), config.managed.is_some());
    let report = HookReport { host, machine: machine_name(), managed, state, problem };
    let Ok(body) = serde_json::to_vec(&report) else { return };
    let request = Request {
        headers: &[("content-type", "application/json")],
        body: &body,
        timeout: TIMEOUT,
        ..Request::new("POST", "/v1/hook-reports")
    };
    let _ = Client::new(agent.url.clone(), Some(agent.token.clone())).send(&request);
}
