//! Profiles by group. An agent's row holds its profile, and is rewritten when that should change.

use std::collections::BTreeSet;

use api::{GroupProfile, GroupProfiles};
use serde_json::json;

use crate::{
    Caller, Error, Result, Service,
    db::sql,
    judging::rejudge::Affected,
    store::{
        agents::StoredAgent,
        groups::{Memberships, read_mapping},
        profiles::LiveProfiles,
    },
    tx::Tx,
    use_cases::accounts::names,
};

const MAX_GROUPS: usize = 1_000;

impl Service {
    /// Which profile each group's agents get.
    pub async fn group_profiles(&self, caller: &Caller) -> Result<GroupProfiles> {
        caller.require_full_visibility()?;
        Ok(GroupProfiles { items: read_mapping(self.db().into()).await? })
    }

    /// Replaces the mapping, and with it the profiles of the agents that follow it.
    pub async fn set_group_profiles(
        &self,
        caller: &Caller,
        GroupProfiles { mut items }: GroupProfiles,
    ) -> Result<GroupProfiles> {
        caller.require_admin()?;
        let invalid = |detail: String| Err(Error::invalid("invalid_mapping", detail));
        if items.len() > MAX_GROUPS {
            return invalid(format!("At most {MAX_GROUPS} groups can have a profile."));
        }
        let (live, mut seen) = (LiveProfiles::read(self.db().into()).await?, BTreeSet::new());
        for GroupProfile { group, profile } in &mut items {
            *group = names::label("group", group)?.to_owned();
            if !seen.insert(group.clone()) {
                return invalid(format!("The group `{group}` is named twice."));
            }
            if !live.0.contains_key(profile) {
                return invalid(format!("There is no profile `{profile}`."));
            }
        }

        let mut tx = self.begin_on_agents().await?;
        let from = read_mapping((&mut tx).into()).await?;
        sql("DELETE FROM group_profiles").run(&mut tx).await?;
        for (place, GroupProfile { group, profile }) in (0_i64..).zip(&items) {
            let insert =
                sql("INSERT INTO group_profiles (group_name, place, profile) VALUES ($1, $2, $3)");
            insert.bind(group).bind(place).bind(profile).run(&mut tx).await?;
        }
        tx.audit(caller, "group_profiles.update", "groups", json!({"from": from, "to": items}));
        self.follow_groups(&mut tx, caller, None).await?;
        self.commit_and_rejudge(tx, Affected::Everyone).await?;
        Ok(GroupProfiles { items })
    }

    /// Brings the agents of `owner`, or of everyone, into line with their owners' groups.
    pub(in crate::use_cases) async fn follow_groups(
        &self,
        tx: &mut Tx,
        caller: &Caller,
        owner: Option<&str>,
    ) -> Result<()> {
        tx.lock("agents").await?;
        let mapping = read_mapping((&mut *tx).into()).await?;
        let memberships = Memberships::read(owner, (&mut *tx).into()).await?;
        for mut stored in StoredAgent::list(owner, (&mut *tx).into()).await? {
            // One whose owner was deleted keeps what it had.
            let Some(owner) = stored.agent.owner.as_deref() else { continue };
            let due = memberships.profile(Some(owner), &mapping);
            let due = due.unwrap_or(&self.config().default_profile);
            if stored.agent.follows_groups && stored.agent.profile.as_ref() != Some(due) {
                let before = stored.settings();
                stored.agent.profile = Some(due.clone());
                stored.save(tx).await?;
                stored.audit_change(&before, json!({"profile": due}), caller, tx);
            } else {
                // Rules see the groups too.
                stored.signal_change(tx);
            }
        }
        Ok(())
    }

    /// The profile that an agent of `owner` gets unless an admin chooses one.
    pub(super) async fn usual_profile(&self, owner: Option<&str>, tx: &mut Tx) -> Result<String> {
        let mapping = read_mapping((&mut *tx).into()).await?;
        let memberships = Memberships::of_owner(owner, tx.into()).await?;
        Ok(memberships.profile(owner, &mapping).unwrap_or(&self.config().default_profile).clone())
    }

    /// An agent from before profiles went by group follows them if it has the default profile.
    pub(in crate::use_cases) async fn mark_earlier_agents(&self) -> Result<()> {
        let unmarked = sql("SELECT id FROM agents WHERE follows_groups IS NULL LIMIT 1");
        if unmarked.optional(self.db()).await?.is_some() {
            let mark =
                sql("UPDATE agents SET follows_groups = CASE WHEN profile = $1 THEN 1 ELSE 0 END
                 WHERE follows_groups IS NULL");
            mark.bind(&self.config().default_profile).run(self.db()).await?;
        }
        Ok(())
    }
}
