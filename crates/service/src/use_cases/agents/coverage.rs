//! Whose machines are guarded, from agents' events and from what their machines report.

use std::collections::BTreeMap;

use api::{
    Agent, AgentCoverage, Change, Coverage, CoverageFilter, Health, HookReport, HookState,
    MachineCoverage, PersonCoverage, Role, Timestamp,
};
use serde_json::json;

use crate::{
    Caller, Error, Result, Service, clock,
    db::{Json, Row, sql},
    masking::cut_text,
    store::agents::StoredAgent,
    use_cases::accounts::names,
};

const SILENT_DAYS: u32 = 7;
const MAX_SILENT_DAYS: u32 = 3650;
const MAX_PROBLEM_BYTES: usize = 500;

/// Sorts what has no name last.
type Name = (bool, Option<String>);

impl Service {
    /// Each person's machines and agents. A member sees their own.
    pub async fn coverage(&self, caller: &Caller, filter: CoverageFilter) -> Result<Coverage> {
        let visibility = caller.visibility()?;
        let silent_days = filter.silent_days.unwrap_or(SILENT_DAYS);
        if !(1..=MAX_SILENT_DAYS).contains(&silent_days) {
            let detail = format!("`silent_days` is 1 to {MAX_SILENT_DAYS}.");
            return Err(Error::malformed("invalid_query", detail));
        }
        let silent_before = clock::before(clock::now(), clock::DAY * silent_days);
        let query = sql("SELECT * FROM agents LEFT JOIN agent_sightings ON agent_id = id");
        let query = query.with_some("WHERE owner = ?", visibility.owner()).then("ORDER BY name");

        let mut owners = BTreeMap::<Name, BTreeMap<Name, Vec<_>>>::new();
        for row in query.all(self.db()).await? {
            let stored = StoredAgent::read(&row)?;
            if !is_sample(&stored) {
                let (machine, agent) = self.describe(&stored, &row, silent_before)?;
                let machines = owners.entry(sortable(stored.agent.owner)).or_default();
                machines.entry(sortable(machine)).or_default().push(agent);
            }
        }
        let mut users = self.list_users(&Caller::Operator).await?;
        users.retain(|user| {
            let could_have_one = !user.disabled && user.role != Role::Viewer;
            let has_one = owners.contains_key(&sortable(Some(user.name.clone())));
            could_have_one && !has_one && visibility.includes(Some(&user.name))
        });
        owners.values_mut().flat_map(BTreeMap::values_mut).for_each(drop_superseded);
        let people = owners.into_iter().map(|((_, name), machines)| {
            let machines =
                machines.into_iter().map(|((_, name), agents)| MachineCoverage { name, agents });
            PersonCoverage { name, machines: machines.collect() }
        });
        let without_agent = users.into_iter().map(|user| user.name).collect();
        Ok(Coverage { silent_days, people: people.collect(), without_agent })
    }

    /// Keeps what an agent's machine says of its hook. It changes no verdict.
    pub async fn report_hook(&self, caller: &Caller, mut report: HookReport) -> Result<()> {
        let snapshot = self.agent_cache().get(caller.require_agent()?).await?;
        report.host = names::label("host", &report.host)?.to_owned();
        report.machine = names::label("machine", &report.machine)?.to_owned();
        if let Some(problem) = &mut report.problem {
            *problem = policy::detect::mask_secrets(problem).into_owned();
            cut_text(problem, MAX_PROBLEM_BYTES);
        }
        let mut tx = self.begin_on_agents().await?;
        let row = sql("SELECT hook_report FROM agents WHERE id = $1").bind(snapshot.id);
        let earlier = report_in(&row.optional(&mut tx).await?.ok_or_else(Error::unauthenticated)?)?;
        let save = sql("UPDATE agents SET hook_report = $2, hook_reported_at = $3 WHERE id = $1");
        save.bind(snapshot.id).bind(Json(&report)).bind(clock::now()).run(&mut tx).await?;
        let Agent { name, owner, .. } = &snapshot.agent;
        if earlier.map_or(HookState::Installed, |earlier| earlier.state) != report.state {
            tx.audit(caller, "agent.report_hook", name, json!({"state": report.state}));
        }
        tx.announce(Change::Agent { name: name.clone() }, owner.as_deref());
        tx.commit().await
    }

    /// The agent's machine, and how it stands.
    fn describe(
        &self,
        StoredAgent { agent, origin, .. }: &StoredAgent,
        row: &Row,
        silent_before: Timestamp,
    ) -> Result<(Option<String>, AgentCoverage)> {
        let (report, reported_at) =
            (report_in(row)?, row.get::<Option<Timestamp>>("hook_reported_at")?);
        // A session that was open goes on calling a hook that has been removed, but a new one does not.
        let has_started_since = row.get::<Option<Timestamp>>("last_start")? > reported_at;
        let standing = report.as_ref().filter(|_| !has_started_since);
        let health = match (standing.map(|report| report.state), agent.last_seen) {
            (Some(HookState::Removed), _) => Health::Removed,
            (Some(HookState::Broken), _) => Health::Broken,
            _ if agent.paused => Health::Paused,
            (_, None) => Health::Unused,
            (_, Some(seen)) if seen < silent_before => Health::Silent,
            _ if self.is_unguarded(agent.profile.as_deref()) => Health::Unguarded,
            _ if !agent.enforce => Health::Observed,
            _ => Health::Healthy,
        };
        // An origin from `countersign` is `PERSON HOST on MACHINE`.
        let registered = origin.as_deref().and_then(|it| it.split_once(' ')?.1.split_once(" on "));
        let (host, machine) =
            report.as_ref().map(|it| (&*it.host, &*it.machine)).or(registered).unzip();
        let described = AgentCoverage {
            name: agent.name.clone(),
            host: host.or(row.text("host")?).map(str::to_owned),
            hook_version: row.get("hook_version")?,
            managed: report.as_ref().is_some_and(|report| report.managed),
            last_seen: agent.last_seen,
            reported_at,
            health,
            problem: standing.and_then(|report| report.problem.clone()),
        };
        Ok((machine.map(str::to_owned), described))
    }
}

/// A hook that was removed is no gap once another agent has reported for the same host.
fn drop_superseded(agents: &mut Vec<AgentCoverage>) {
    let reports: Vec<_> = agents.iter().map(|it| (it.host.clone(), it.reported_at)).collect();
    agents.retain(|agent| {
        agent.health != Health::Removed
            || !reports.iter().any(|(host, at)| *host == agent.host && *at > agent.reported_at)
    });
}

fn sortable(name: Option<String>) -> Name {
    (name.is_none(), name)
}

fn report_in(row: &Row) -> Result<Option<HookReport>> {
    Ok(row.text("hook_report")?.map(serde_json::from_str).transpose()?)
}

/// The agent behind the console's sample call, which guards nothing.
fn is_sample(StoredAgent { agent, origin, .. }: &StoredAgent) -> bool {
    let is_named_so = agent.name == "sample"
        || (agent.owner.as_ref()).is_some_and(|owner| agent.name == format!("sample-{owner}"));
    is_named_so && origin.is_none()
}
