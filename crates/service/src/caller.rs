//! Who is asking, and the permissions that depend only on that.

use api::{Role, TokenKind};

use crate::{Error, Result};

/// Who a request comes from.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Caller {
    /// No valid credentials.
    #[default]
    Nobody,
    /// An agent's token, which can only decide, ask and withdraw.
    Agent(AgentCaller),
    /// A signed-in person, or their API token.
    Person(Person),
    /// A token that can only register agents for this person.
    Enrolment(Person),
    /// A person's token for one job. Every use case refuses it, but for those of that job.
    Limited(Person, TokenKind),
    /// The server's command line, which has the database and so an admin's powers.
    Operator,
}

/// An agent that has shown its token.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct AgentCaller {
    /// The agent's name.
    pub name: String,
    /// Checked again on each use, so that a waiting call ends when its token is replaced.
    pub(crate) token_hash: std::sync::Arc<str>,
    /// The version of `countersign` that it says it uses.
    pub(crate) hook_version: Option<Box<str>>,
}

/// A person, as far as permissions go.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Person {
    /// Their account's name.
    pub name: String,
    /// What they may do.
    pub role: Role,
    /// Their groups.
    pub groups: Vec<String>,
}

/// Whose agents a caller may see.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Visibility {
    Everyone,
    Owner(String),
}

impl Visibility {
    pub(crate) fn includes(&self, owner: Option<&str>) -> bool {
        self.owner().is_none_or(|name| owner == Some(name))
    }

    /// The one owner that it is limited to.
    pub(crate) fn owner(&self) -> Option<&str> {
        match self {
            Self::Everyone => None,
            Self::Owner(name) => Some(name),
        }
    }
}

impl Caller {
    /// Notes the version in a `User-Agent` such as `countersign/1.2.0`.
    pub fn using(mut self, user_agent: Option<&str>) -> Self {
        if let Self::Agent(agent) = &mut self {
            let version =
                user_agent.and_then(|it| it.strip_prefix("countersign/")?.split(' ').next());
            agent.hook_version = version.filter(|it| (1..=32).contains(&it.len())).map(Box::from);
        }
        self
    }

    /// Whether they have an admin's powers.
    pub fn is_admin(&self) -> bool {
        matches!(self, Self::Operator | Self::Person(Person { role: Role::Admin, .. }))
    }

    /// The caller for a use case of profiles, where a token for publishing acts as its owner.
    pub(crate) fn for_publishing(&self) -> Self {
        self.for_job(TokenKind::Publish)
    }

    /// The caller for a use case that reads the log, where a token for that acts as its owner.
    pub(crate) fn for_reading_log(&self) -> Self {
        self.for_job(TokenKind::ReadLog)
    }

    fn for_job(&self, job: TokenKind) -> Self {
        match self {
            Self::Limited(person, kind) if *kind == job => Self::Person(person.clone()),
            other => other.clone(),
        }
    }

    /// How the audit log names them.
    pub(crate) fn actor(&self) -> String {
        match self {
            Self::Nobody => "(server)".to_owned(),
            Self::Agent(agent) => format!("agent:{}", agent.name),
            Self::Person(person) | Self::Enrolment(person) | Self::Limited(person, _) => {
                person.name.clone()
            }
            Self::Operator => "(command line)".to_owned(),
        }
    }

    pub(crate) fn require_admin(&self) -> Result<()> {
        if self.is_admin() { Ok(()) } else { Err(self.refusal("Only an admin can do this.")) }
    }

    pub(crate) fn require_person(&self) -> Result<&Person> {
        match self {
            Self::Person(person) => Ok(person),
            _ => Err(self.refusal("Only a person can do this.")),
        }
    }

    pub(crate) fn require_agent(&self) -> Result<&AgentCaller> {
        match self {
            Self::Agent(agent) => Ok(agent),
            _ => Err(self.refusal("This needs an agent's token.")),
        }
    }

    /// Refuses all but people and the command line.
    pub(crate) fn visibility(&self) -> Result<Visibility> {
        if *self == Self::Operator {
            return Ok(Visibility::Everyone);
        }
        let person = self.require_person()?;
        Ok(match person.role {
            Role::Member => Visibility::Owner(person.name.clone()),
            Role::Admin | Role::Reviewer | Role::Viewer => Visibility::Everyone,
        })
    }

    /// The groups that they are in. A member also sees the approvals that name one.
    pub(crate) fn groups(&self) -> &[String] {
        match self {
            Self::Person(person) => &person.groups,
            _ => &[],
        }
    }

    /// Refuses all but those who see every agent: admins, reviewers, viewers and the command line.
    pub fn require_full_visibility(&self) -> Result<()> {
        match self.visibility()? {
            Visibility::Everyone => Ok(()),
            Visibility::Owner(_) => Err(self.refusal("Members see only the agents that they own.")),
        }
    }

    /// Nobody is asked to sign in; anyone else is forbidden.
    pub(crate) fn refusal(&self, detail: &str) -> Error {
        match self {
            Self::Nobody => Error::unauthenticated(),
            Self::Limited(_, kind) => {
                Error::forbidden(format!("This token only {}.", kind.limit().unwrap_or_default()))
            }
            _ => Error::forbidden(detail),
        }
    }
}
