//! Pausing. A pause can only be lifted by somebody of at least the rank that made it.

use api::{Agent, Role};

use crate::{Caller, Error, Result, db::Row};

/// How much say somebody has over an agent. The numbers are stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Nobody = 0,
    Owner = 1,
    Reviewer = 2,
    Admin = 3,
}

impl Rank {
    pub(crate) fn from_number(number: i64) -> Self {
        match number {
            0 => Self::Nobody,
            1 => Self::Owner,
            2 => Self::Reviewer,
            _ => Self::Admin,
        }
    }

    /// What it takes to resume `agent`.
    pub(crate) fn to_resume(agent: &Agent) -> Self {
        match agent.resumable_by {
            None => Self::Nobody,
            Some(Role::Member | Role::Viewer) => Self::Owner,
            Some(Role::Reviewer) => Self::Reviewer,
            Some(Role::Admin) => Self::Admin,
        }
    }

    /// The least role that has it.
    pub(crate) fn role(self) -> Option<Role> {
        match self {
            Self::Nobody => None,
            Self::Owner => Some(Role::Member),
            Self::Reviewer => Some(Role::Reviewer),
            Self::Admin => Some(Role::Admin),
        }
    }

    pub(crate) fn of(caller: &Caller, agent: &Agent) -> Self {
        match caller {
            _ if caller.is_admin() => Self::Admin,
            Caller::Person(person) if person.role == Role::Reviewer => Self::Reviewer,
            _ if is_owner(caller, agent) => Self::Owner,
            _ => Self::Nobody,
        }
    }

    pub(crate) fn require(self) -> Result<Self> {
        let refusal =
            || Error::forbidden("Only the agent's owner, a reviewer or an admin can do this.");
        Some(self).filter(|rank| *rank != Self::Nobody).ok_or_else(refusal)
    }
}

/// A viewer changes no agent, not even their own.
pub(crate) fn is_owner(caller: &Caller, agent: &Agent) -> bool {
    matches!(caller, Caller::Person(person) if person.role != Role::Viewer && agent.owner.as_ref() == Some(&person.name))
}

/// Who has paused an agent. The two are apart, so that resuming all undoes only pausing all.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Pause {
    pub(crate) alone: Rank,
    pub(crate) with_all: Rank,
}

impl Pause {
    pub(crate) const NONE: Self = Self { alone: Rank::Nobody, with_all: Rank::Nobody };

    pub(crate) fn read(row: &Row) -> Result<Self> {
        Ok(Self {
            alone: Rank::from_number(row.get("paused")?),
            with_all: Rank::from_number(row.get("paused_with_all")?),
        })
    }

    pub(crate) fn holds(self) -> bool {
        self != Self::NONE
    }

    pub(crate) fn is_only_with_all(self) -> bool {
        self.holds() && self.alone == Rank::Nobody
    }

    /// What it takes to resume the agent.
    pub(crate) fn rank(self) -> Rank {
        self.alone.max(self.with_all)
    }

    pub(crate) fn alone_by(self, rank: Rank) -> Self {
        Self { alone: self.alone.max(rank), ..self }
    }

    pub(crate) fn lifted_by(self, rank: Rank) -> Result<Self> {
        if rank >= self.rank() {
            return Ok(Self::NONE);
        }
        let who = if self.rank() == Rank::Admin { "an admin" } else { "a reviewer or an admin" };
        Err(Error::forbidden(format!("This agent stays paused until {who} resumes it.")))
    }

    pub(crate) fn all_switched_by(self, paused: bool, rank: Rank) -> Self {
        match (paused, rank >= self.with_all) {
            (true, true) => Self { with_all: rank, ..self },
            (false, true) => Self { with_all: Rank::Nobody, ..self },
            (_, false) => self,
        }
    }
}
