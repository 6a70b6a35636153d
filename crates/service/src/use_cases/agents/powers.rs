//! What a person can do to agents as they stand, so that the console offers nothing else.

use api::{Agent, Role};

use crate::{
    Caller, Result, Service,
    db::sql,
    store::pause::{Pause, Rank, is_owner},
};

/// What a caller can do to one agent.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct AgentPowers {
    /// Pause it, or resume it if it is paused.
    pub switch: bool,
    /// Give it a new token.
    pub replace_token: bool,
    /// Delete it.
    pub delete: bool,
}

impl AgentPowers {
    /// Those of `caller` over `agent`.
    pub fn of(caller: &Caller, agent: &Agent) -> Self {
        let rank = Rank::of(caller, agent);
        let switch = rank != Rank::Nobody && rank >= Rank::to_resume(agent);
        let manages = caller.is_admin() || is_owner(caller, agent);
        Self { switch, replace_token: manages, delete: manages && switch }
    }
}

/// Whether [`Service::pause_all`] would stop or start any agent.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct PowersOverAll {
    /// Some agent would stop.
    pub pause: bool,
    /// Some agent would start.
    pub resume: bool,
}

impl Service {
    /// What pausing and resuming all would do for the caller.
    pub async fn powers_over_all(&self, caller: &Caller) -> Result<PowersOverAll> {
        let states = sql("SELECT DISTINCT paused, paused_with_all FROM agents")
            .with_some("WHERE owner = ?", caller.visibility()?.owner());
        let mut powers = PowersOverAll::default();
        let rank = match caller {
            _ if caller.is_admin() => Rank::Admin,
            Caller::Person(person) if person.role == Role::Reviewer => Rank::Reviewer,
            Caller::Person(person) if person.role == Role::Member => Rank::Owner,
            _ => return Ok(powers),
        };
        for row in states.all(self.db()).await? {
            let pause = Pause::read(&row)?;
            powers.pause |= !pause.holds();
            powers.resume |= pause.holds() && !pause.all_switched_by(false, rank).holds();
        }
        Ok(powers)
    }
}
