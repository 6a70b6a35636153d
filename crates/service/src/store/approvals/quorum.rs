//! Who must agree, and who may answer.

use api::{ApprovalStatus, GrantScope, Role};
use policy::{AskAt, Asker, Escalate};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::record::StoredApproval;
use crate::{Error, Person, Result};

/// What one asker needs.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Requirement {
    /// The engine's id of the asker.
    pub(crate) id: String,
    pub(crate) rule: Option<String>,
    pub(crate) reason: String,
    pub(crate) group: Option<String>,
    pub(crate) needed: u32,
    pub(crate) form: Option<Value>,
    pub(crate) accepted_by: Vec<String>,
    #[serde(default, skip_serializing_if = "AskAt::is_queue")]
    pub(crate) ask_at: AskAt,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) members_grant_projects: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) escalate: Option<Escalate>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) escalated: bool,
}

impl From<Asker> for Requirement {
    fn from(asker: Asker) -> Self {
        let plain = Self {
            rule: asker.rule,
            escalate: asker.escalate,
            ask_at: asker.ask_at,
            members_grant_projects: asker.members_grant_projects,
            ..Self::of_anyone(&asker.id, &asker.reason, asker.form)
        };
        match asker.approvers {
            Some(approvers) => {
                Self { group: Some(approvers.group), needed: approvers.count, ..plain }
            }
            None => plain,
        }
    }
}

impl Requirement {
    pub(crate) fn of_anyone(id: &str, reason: &str, form: Option<Value>) -> Self {
        Self {
            id: id.to_owned(),
            rule: None,
            reason: reason.to_owned(),
            group: None,
            needed: 1,
            form,
            accepted_by: Vec::new(),
            ask_at: AskAt::Queue,
            members_grant_projects: false,
            escalate: None,
            escalated: false,
        }
    }

    pub(crate) fn is_met(&self) -> bool {
        self.accepted_by.len() >= self.needed as usize
    }

    /// Its approvers, and the group that it has been escalated to.
    pub(crate) fn groups(&self) -> impl Iterator<Item = &String> {
        let further = self.escalate.iter().filter(|_| self.escalated).map(|escalate| &escalate.to);
        self.group.iter().chain(further)
    }

    fn names_a_group_of(&self, person: &Person) -> bool {
        person.role != Role::Viewer && self.groups().any(|group| person.groups.contains(group))
    }

    fn admits(&self, person: &Person, is_owner: bool) -> bool {
        match self.group {
            Some(_) => !is_owner && self.names_a_group_of(person),
            None => is_owner || is_reviewer(person) || self.names_a_group_of(person),
        }
    }

    fn awaits(&self, person: &Person, is_owner: bool) -> bool {
        !self.is_met() && self.admits(person, is_owner) && !self.accepted_by.contains(&person.name)
    }
}

fn is_reviewer(person: &Person) -> bool {
    matches!(person.role, Role::Admin | Role::Reviewer)
}

impl StoredApproval {
    /// The groups whose members may see it: all that it has ever waited for.
    pub(crate) fn groups(&self) -> Vec<String> {
        let present = self.record.requirements.iter().flat_map(Requirement::groups);
        let mut groups: Vec<_> = present.chain(&self.record.former_groups).cloned().collect();
        groups.sort();
        groups.dedup();
        groups
    }

    /// Whether `person` has a say over its agent, and not only over this call.
    pub(crate) fn is_overseen_by(&self, person: &Person) -> bool {
        is_reviewer(person) || self.is_owned_by(person)
    }

    fn is_owned_by(&self, person: &Person) -> bool {
        self.owner.as_ref() == Some(&person.name)
    }

    /// Whether `person` may decline or cancel it.
    pub(crate) fn check_answerer(&self, person: &Person) -> Result<()> {
        let is_approver = self.record.requirements.iter().any(|it| it.names_a_group_of(person));
        if !self.is_overseen_by(person) && !is_approver {
            return Err(Error::forbidden(match person.role {
                Role::Viewer => "A viewer can answer only for their own agents.",
                _ => "Only the agent's owner, its approvers, a reviewer or an admin can answer.",
            }));
        }
        self.check_pending()?;
        if self.record.ask_at == AskAt::Terminal {
            return Err(Error::conflict(
                "at_terminal",
                "It can be answered only at the agent's terminal.",
            ));
        }
        Ok(())
    }

    pub(crate) fn check_pending(&self) -> Result<()> {
        let (status, by) = (self.status.as_str(), self.answered_by().join(" and "));
        let detail = match self.status {
            ApprovalStatus::Pending => return Ok(()),
            ApprovalStatus::Expired => "It has expired.".to_owned(),
            _ if by.is_empty() || self.record.settled_because.is_some() => {
                format!("It was {status} already.")
            }
            _ => format!("It was {status} by {by} already."),
        };
        Err(Error::conflict("already_settled", detail))
    }

    /// Whether an acceptance by `person` would count. A change of the call or its form
    /// starts the count again.
    pub(crate) fn check_accepter(&self, person: &Person, corrects: bool) -> Result<()> {
        self.check_answerer(person)?;
        let (requirements, is_owner) = (&self.record.requirements, self.is_owned_by(person));
        let counts = |needs: &Requirement| {
            if corrects { needs.admits(person, is_owner) } else { needs.awaits(person, is_owner) }
        };
        if requirements.iter().any(counts) {
            return Ok(());
        }
        if requirements.iter().any(|needs| needs.accepted_by.contains(&person.name)) {
            return Err(Error::conflict(
                "already_accepted",
                "You have accepted; it waits for somebody else.",
            ));
        }
        let unmet = requirements.iter().filter(|needs| !needs.is_met());
        let groups =
            unmet.filter_map(|needs| needs.group.as_deref()).collect::<Vec<_>>().join("` and `");
        Err(Error::forbidden(if groups.is_empty() {
            "It needs the agent's owner, a reviewer or an admin.".to_owned()
        } else if is_owner {
            format!("It needs people of `{groups}` other than the agent's owner.")
        } else {
            format!("It needs people of `{groups}`.")
        }))
    }

    pub(crate) fn count_acceptance(&mut self, person: &Person) {
        let is_owner = self.is_owned_by(person);
        for needs in
            self.record.requirements.iter_mut().filter(|needs| needs.awaits(person, is_owner))
        {
            needs.accepted_by.push(person.name.clone());
        }
    }

    pub(crate) fn grant_scopes(&self, person: &Person) -> Vec<GrantScope> {
        let preview = self.preview();
        let is_trusted = matches!(person.role, Role::Admin | Role::Reviewer);
        let may_grant_project = is_trusted
            || (person.role == Role::Member
                && self.record.requirements.iter().all(|it| it.members_grant_projects));
        let scopes = [
            (GrantScope::Session, preview.event.session.is_some()),
            (GrantScope::Project, may_grant_project && preview.event.project().is_some()),
            (GrantScope::Agent, is_trusted),
        ];
        scopes
            .into_iter()
            .filter(|(_, applies)| {
                *applies && !preview.offers.is_empty() && self.is_overseen_by(person)
            })
            .map(|(scope, _)| scope)
            .collect()
    }
}
