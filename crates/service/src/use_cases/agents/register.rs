//! Registering an agent, which must be no way out of a pause or of the profile that an admin chose.

use api::{Agent, ErrorKind, IssuedAgent, NewAgent, Role, TokenKind};
use serde_json::json;

use super::{TOKEN_PREFIX, existing_owner, require_admin_to_configure};
use crate::{
    Caller, Error, Person, Result, Service, clock,
    db::sql,
    plain_name::is_plain_name,
    secret,
    store::{
        agents::StoredAgent,
        pause::{Pause, Rank},
    },
    tx::Tx,
    use_cases::profiles::check_id,
};

const MAX_ORIGIN_BYTES: usize = 512;

impl Service {
    /// Registers an agent. All but admins get one of their own, with the profile of their groups.
    pub async fn create_agent(&self, caller: &Caller, new: NewAgent) -> Result<IssuedAgent> {
        let Caller::Limited(issuer, TokenKind::EnrolmentKey) = caller else {
            return self.register(caller, caller, new).await;
        };
        // The key gets what the person's own `login` would, and no more.
        let person = self.person_to_enrol(issuer, &new).await?;
        self.register(&Caller::Enrolment(person), caller, NewAgent { owner: None, ..new }).await
    }

    async fn person_to_enrol(&self, issuer: &Person, new: &NewAgent) -> Result<Person> {
        if issuer.role != Role::Admin {
            return Err(Error::forbidden("Whoever made this enrolment key is no longer an admin."));
        }
        let (Some(owner), Some(_)) = (&new.owner, &new.origin) else {
            let detail =
                "An enrolment key registers only a machine's agent: give `owner` and `origin`.";
            return Err(Error::forbidden(detail));
        };
        let user = match self.get_user(&Caller::Operator, owner).await {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let detail =
                    format!("There is no user `{owner}`: add them, or have them sign in once.");
                return Err(Error::invalid("unknown_owner", detail));
            }
            user => user?,
        };
        if user.disabled || user.role == Role::Viewer {
            let detail =
                format!("`{}` is disabled or a viewer, and so can have no agent.", user.name);
            return Err(Error::invalid("invalid_owner", detail));
        }
        Ok(Person { name: user.name, role: user.role, groups: user.groups })
    }

    /// Registers with the powers of `caller`, in the name of `actor`.
    async fn register(
        &self,
        caller: &Caller,
        actor: &Caller,
        new: NewAgent,
    ) -> Result<IssuedAgent> {
        let registrant = match caller {
            Caller::Operator => None,
            Caller::Person(person) | Caller::Enrolment(person) if person.role != Role::Viewer => {
                Some(person)
            }
            _ => return Err(caller.refusal("Only admins, reviewers and members register agents.")),
        };
        let own_name = registrant.map(|person| &person.name);
        let owner = new.owner.as_ref().or(own_name);
        if new.profile.is_some() || new.enforce.is_some() || owner != own_name {
            require_admin_to_configure(caller)?;
        }
        check_names(&new)?;
        // People's machines can have the same name.
        let origin = new.origin.as_ref().map(|origin| format!("{} {origin}", caller.actor()));

        let mut tx = self.begin_on_agents().await?;
        let is_own = owner == own_name;
        let owner = existing_owner(owner, &mut tx).await?;
        let usual = self.usual_profile(owner.as_deref(), &mut tx).await?;
        let chosen = match (&new.profile, registrant) {
            (Some(chosen), _) => Some(chosen.clone()),
            (None, Some(person)) if is_own => {
                let registration =
                    SelfRegistration { caller, person, new: &new, origin: origin.as_ref() };
                self.refuse_escape(&registration, &mut tx).await?;
                registration.take_assigned_profile(&mut tx).await?.map(Some)
            }
            (None, _) => None,
        };
        let follows_groups = chosen.is_none();
        let profile = chosen.unwrap_or(Some(usual));
        profile.as_deref().map(check_id).transpose()?;
        let token = secret::mint(TOKEN_PREFIX);
        let agent = Agent {
            name: new.name.clone(),
            profile,
            follows_groups,
            owner,
            enforce: new.enforce.unwrap_or(self.config().enforce_new_agents),
            paused: false,
            paused_with_all: false,
            resumable_by: None,
            created_at: clock::now(),
            last_seen: None,
        };
        let token_hash = secret::hash(&token);
        let mut stored =
            StoredAgent { id: new_id(), token_hash, pause: Pause::NONE, origin, agent };
        if let Some(person) = registrant.filter(|_| !caller.is_admin()) {
            stored.set_pause(pause_of_all(person, &mut tx).await?);
        }
        stored.insert(&mut tx).await?;
        let mut detail = stored.settings();
        detail["id"] = json!(stored.id);
        if actor != caller {
            detail["by"] = json!(TokenKind::EnrolmentKey);
        }
        tx.audit(actor, "agent.create", &stored.agent.name, detail);
        tx.commit().await?;
        Ok(IssuedAgent { agent: stored.agent, token: token.into() })
    }

    async fn refuse_escape(&self, registration: &SelfRegistration<'_>, tx: &mut Tx) -> Result<()> {
        let SelfRegistration { caller, person, new, origin } = *registration;
        let is_machine = origin.is_some() || matches!(caller, Caller::Enrolment(_));
        let related = StoredAgent::select()
            .with("AND (owner = ?", &person.name)
            .with_some("OR origin = ?", origin)
            .with_some("OR name = ?", new.replaces.as_ref())
            .then(") ORDER BY name");
        for row in related.all(&mut *tx).await? {
            let old = StoredAgent::read(&row)?;
            let name = &old.agent.name;
            let is_replaced = new.replaces.as_ref() == Some(name)
                || (origin.is_some() && old.origin.as_ref() == origin)
                || (origin.is_some() && *name == new.name);
            let is_assigned = self.assigned_profile(&old, tx).await?.is_some();
            // A machine says what it likes about itself, so a pause holds for all of a person's.
            let binds_caller =
                Rank::of(caller, &old.agent) < old.pause.rank() && (is_machine || is_assigned);
            if old.agent.paused && (is_replaced || binds_caller) {
                let detail = format!(
                    "The agent `{name}` is paused, so no other is registered until it is resumed \
                     or deleted."
                );
                return Err(Error::conflict("agent_paused", detail));
            }
            if is_replaced && is_assigned {
                let detail = format!(
                    "This is the agent `{name}` already, whose profile an admin chose. To connect \
                     it again, replace its token at {}/agents.",
                    self.public_url()
                );
                return Err(Error::conflict("agent_assigned", detail));
            }
        }
        Ok(())
    }

    /// Keeps the profile that an admin chose for the agent that takes this one's place.
    pub(super) async fn keep_assigned_profile(
        &self,
        deleted: &StoredAgent,
        tx: &mut Tx,
    ) -> Result<()> {
        let Some(profile) = self.assigned_profile(deleted, tx).await? else { return Ok(()) };
        let insert = sql(
            "INSERT INTO assigned_profiles (agent_id, owner, name, origin, profile, deleted_at)
             SELECT id, owner, name, origin, $2, $3 FROM agents WHERE id = $1",
        );
        insert.bind(deleted.id).bind(profile).bind(clock::now()).run(tx).await.map(drop)
    }

    /// The profile that an admin chose, unless a new agent of that owner would get it anyway.
    async fn assigned_profile(&self, stored: &StoredAgent, tx: &mut Tx) -> Result<Option<String>> {
        let Agent { profile, follows_groups: false, owner, .. } = &stored.agent else {
            return Ok(None);
        };
        let usual = self.usual_profile(owner.as_deref(), tx).await?;
        Ok(profile.clone().filter(|id| *id != usual))
    }
}

/// A person who registers an agent of their own, and leaves its profile to the server.
struct SelfRegistration<'a> {
    caller: &'a Caller,
    person: &'a Person,
    new: &'a NewAgent,
    origin: Option<&'a String>,
}

impl SelfRegistration<'_> {
    /// It is handed on once, since it may also be looser than the default.
    async fn take_assigned_profile(&self, tx: &mut Tx) -> Result<Option<String>> {
        let take = sql("DELETE FROM assigned_profiles WHERE agent_id IN")
            .with("(SELECT agent_id FROM assigned_profiles WHERE owner = ?", &self.person.name)
            .with("AND (name = ?", &self.new.name)
            .with_some("OR origin = ?", self.origin)
            .with_some("OR name = ?", self.new.replaces.as_ref())
            .then(") ORDER BY deleted_at DESC LIMIT 1) RETURNING profile");
        take.optional(tx).await?.map(|row| row.get("profile")).transpose()
    }
}

/// The pause of all agents that covers those of `person`. A member's covers only their own.
async fn pause_of_all(person: &Person, tx: &mut Tx) -> Result<Pause> {
    let highest = sql("SELECT MAX(paused_with_all) AS highest FROM agents")
        .with("WHERE paused_with_all >= ?", Rank::Reviewer as i64)
        .with("OR owner = ?", &person.name);
    let highest: Option<i64> = highest.one(tx).await?.get("highest")?;
    Ok(Pause { with_all: highest.map_or(Rank::Nobody, Rank::from_number), ..Pause::NONE })
}

fn check_names(new: &NewAgent) -> Result<()> {
    if !is_plain_name(&new.name, "._-@+") {
        let detail = "An agent's name is up to 128 letters, digits and `. _ - @ +`, and starts with a letter or digit.";
        return Err(Error::invalid("invalid_name", detail));
    }
    if new.origin.as_ref().is_some_and(|origin| origin.len() > MAX_ORIGIN_BYTES) {
        let detail = format!("An agent's `origin` may have at most {MAX_ORIGIN_BYTES} bytes.");
        return Err(Error::invalid("too_long", detail));
    }
    Ok(())
}

/// Random, and small enough to stay exact in any JSON reader.
fn new_id() -> i64 {
    (uuid::Uuid::new_v4().as_u64_pair().1 & ((1 << 52) - 1)).cast_signed() + 1
}
