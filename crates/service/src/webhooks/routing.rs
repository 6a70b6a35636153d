//! Which approvals a webhook is told of.

use api::{Approval, Asker};

/// An approval, with what webhooks are chosen by.
pub(crate) struct Subject {
    pub(crate) approval: Approval,
    pub(crate) profile: Option<String>,
    /// All that it has ever waited for, so that whoever heard of it also hears of its end.
    pub(crate) groups: Vec<String>,
}

/// Each list that is given must have a name that fits.
pub(super) struct Route {
    pub(super) groups: Option<Vec<String>>,
    pub(super) agents: Option<Vec<String>>,
    pub(super) profiles: Option<Vec<String>>,
}

impl Route {
    pub(super) fn check(&self) -> Result<(), String> {
        let lists =
            [("groups", &self.groups), ("agents", &self.agents), ("profiles", &self.profiles)];
        match lists.iter().find(|(_, names)| names.as_ref().is_some_and(Vec::is_empty)) {
            Some((key, _)) => Err(format!("`{key}` is empty, so nothing would be sent; remove it")),
            None => Ok(()),
        }
    }

    pub(super) fn takes(&self, subject: &Subject) -> bool {
        has_any(&self.groups, &subject.groups)
            && has_any(&self.agents, [&subject.approval.agent])
            && has_any(&self.profiles, &subject.profile)
    }

    /// False once its groups have done their part.
    pub(super) fn is_awaited_by(&self, subject: &Subject) -> bool {
        let groups =
            unmet(&subject.approval).flat_map(|it| it.group.iter().chain(escalated_to(it)));
        has_any(&self.groups, groups)
    }
}

pub(super) fn unmet(approval: &Approval) -> impl Iterator<Item = &Asker> {
    let is_pending = approval.status == api::ApprovalStatus::Pending;
    approval.askers.iter().filter(move |it| is_pending && it.accepted_by.len() < it.needed as usize)
}

pub(super) fn escalated_to(asker: &Asker) -> Option<&String> {
    asker.escalation.as_ref().filter(|it| it.escalated).map(|it| &it.to)
}

fn has_any<'a>(wanted: &Option<Vec<String>>, names: impl IntoIterator<Item = &'a String>) -> bool {
    let Some(wanted) = wanted else { return true };
    let fits = |pattern: &str, name: &str| match pattern.strip_suffix('*') {
        Some(start) => name.starts_with(start),
        None => pattern == name,
    };
    names.into_iter().any(|name| wanted.iter().any(|pattern| fits(pattern, name)))
}
