//! People's groups, and the profiles that go with them.

use std::collections::BTreeMap;

use api::{Agent, GroupProfile};

use crate::{
    Result,
    db::{On, sql},
};

/// People's groups, sorted, by their names.
pub(crate) struct Memberships(BTreeMap<String, Vec<String>>);

impl Memberships {
    /// Those of `person`, or of everyone.
    pub(crate) async fn read(person: Option<&str>, on: On<'_>) -> Result<Self> {
        let query = sql("SELECT * FROM memberships").with_some("WHERE user_name = ?", person);
        let mut groups = BTreeMap::<String, Vec<String>>::new();
        for row in query.all(on).await? {
            groups.entry(row.get("user_name")?).or_default().push(row.get("group_name")?);
        }
        groups.values_mut().for_each(|names| names.sort());
        Ok(Self(groups))
    }

    /// Those of one owner, if there is one.
    pub(crate) async fn of_owner(owner: Option<&str>, on: On<'_>) -> Result<Self> {
        if owner.is_some() { Self::read(owner, on).await } else { Ok(Self(BTreeMap::new())) }
    }

    fn of(&self, person: Option<&str>) -> &[String] {
        person.and_then(|name| self.0.get(name)).map_or(&[], Vec::as_slice)
    }

    /// `agent` as rules see it.
    pub(crate) fn facts(&self, agent: &Agent) -> policy::Agent {
        let groups = self.of(agent.owner.as_deref()).to_vec();
        policy::Agent { name: agent.name.clone(), owner: agent.owner.clone(), groups }
    }

    /// The profile of the first group in `mapping` that `person` is in.
    pub(crate) fn profile<'a>(
        &self,
        person: Option<&str>,
        mapping: &'a [GroupProfile],
    ) -> Option<&'a String> {
        let groups = self.of(person);
        mapping.iter().find(|row| groups.contains(&row.group)).map(|row| &row.profile)
    }
}

/// The mapping from groups to profiles, in its order.
pub(crate) async fn read_mapping(on: On<'_>) -> Result<Vec<GroupProfile>> {
    let rows = sql("SELECT * FROM group_profiles ORDER BY place").all(on).await?;
    rows.iter()
        .map(|row| Ok(GroupProfile { group: row.get("group_name")?, profile: row.get("profile")? }))
        .collect()
}
