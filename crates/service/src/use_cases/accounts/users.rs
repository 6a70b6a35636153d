//! Accounts, their roles and their groups.

use std::collections::BTreeMap;

use api::{Group, NewUser, Page, Role, User, UserChange, UserFilter};
use serde_json::{Value, json};

use super::{names, sessions};
use crate::{
    Caller, Error, Person, Result, Service, clock,
    db::{On, Row, sql},
    judging::rejudge::Affected,
    paging::{Limit, Words},
    tx::Tx,
};

impl Service {
    /// Every account, by name.
    pub async fn list_users(&self, caller: &Caller) -> Result<Vec<User>> {
        caller.require_full_visibility()?;
        select(self.db().into(), None).await
    }

    /// Those of them that `filter` names.
    pub async fn find_users(&self, caller: &Caller, filter: UserFilter) -> Result<Page<User>> {
        // Not in SQL: the two databases order names, and fold a group's letters, differently.
        let users = self.list_users(caller).await?;
        let words = Words::new(filter.q.as_deref())?;
        let is_wanted = |(key, user): &(String, User)| {
            filter.cursor.as_ref().is_none_or(|cursor| key > cursor)
                && filter.group.as_ref().is_none_or(|group| user.groups.contains(group))
                && words.are_in(&format!("{key} {} {}", user.role, user.groups.join(" ")))
        };
        let keyed = users.into_iter().map(|user| (names::fold(&user.name), user));
        Ok(Limit::or_all(filter.limit).page(keyed.filter(is_wanted).collect()))
    }

    /// One account. Members see only their own.
    pub async fn get_user(&self, caller: &Caller, name: &str) -> Result<User> {
        if caller.visibility()?.owner().is_some_and(|own| names::fold(own) != names::fold(name)) {
            return Err(caller.refusal("Members see only their own account."));
        }
        find(self.db().into(), name).await
    }

    /// Every group that has a member, by name.
    pub async fn list_groups(&self, caller: &Caller) -> Result<Vec<Group>> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for user in self.list_users(caller).await? {
            for group in user.groups {
                groups.entry(group).or_default().push(user.name.clone());
            }
        }
        Ok(groups.into_iter().map(|(name, members)| Group { name, members }).collect())
    }

    /// Makes an account.
    pub async fn create_user(&self, caller: &Caller, new: NewUser) -> Result<User> {
        caller.require_admin()?;
        let account = Account {
            name: &new.name,
            role: new.role,
            groups: &names::groups(&new.groups)?,
            password_hash: self.accounts().hasher.hash_if_given(new.password).await?,
            external_id: None,
        };
        let mut tx = self.begin_account_change().await?;
        let user = account.create(&mut tx, caller).await?;
        tx.commit().await?;
        Ok(user)
    }

    /// Changes an account's role, groups or password, or disables or enables it.
    pub async fn update_user(
        &self,
        caller: &Caller,
        name: &str,
        change: UserChange,
    ) -> Result<User> {
        caller.require_admin()?;
        let groups = change.groups.as_ref().map(names::groups).transpose()?;
        let password_hash = self.accounts().hasher.hash_if_given(change.password).await?;

        let mut tx = self.begin_account_change().await?;
        let old = find((&mut tx).into(), name).await?;
        let new = User {
            role: change.role.unwrap_or(old.role),
            groups: groups.unwrap_or_else(|| old.groups.clone()),
            disabled: change.disabled.unwrap_or(old.disabled),
            has_password: old.has_password || password_hash.is_some(),
            ..old.clone()
        };
        if !is_active_admin(&new) {
            refuse_last_admin(&mut tx, &old).await?;
        }
        save_access(&mut tx, caller, &old, &new).await?;
        if let Some(hash) = password_hash {
            sessions::replace_password(&mut tx, &new.name, &hash, None).await?;
            tx.audit(caller, "user.reset_password", &new.name, json!(null));
        }
        if new.disabled != old.disabled {
            let save = sql("UPDATE users SET disabled = $1 WHERE name = $2");
            save.bind(new.disabled).bind(&new.name).run(&mut tx).await?;
            let action = if new.disabled { "user.disable" } else { "user.enable" };
            tx.audit(caller, action, &new.name, json!(null));
            if new.disabled {
                self.revoke_access(&mut tx, caller, &new.name).await?;
            }
        }
        if new.groups == old.groups {
            tx.commit().await?;
        } else {
            self.follow_groups(&mut tx, caller, Some(&new.name)).await?;
            self.commit_and_rejudge(tx, Affected::Everyone).await?;
        }
        Ok(new)
    }

    /// Removes an account. Its agents stay, paused and without an owner.
    pub async fn delete_user(&self, caller: &Caller, name: &str) -> Result<()> {
        caller.require_admin()?;
        let mut tx = self.begin_account_change().await?;
        let user = find((&mut tx).into(), name).await?;
        refuse_last_admin(&mut tx, &user).await?;
        self.revoke_access(&mut tx, caller, &user.name).await?;
        sql("DELETE FROM users WHERE name = $1").bind(&user.name).run(&mut tx).await?;
        tx.audit(caller, "user.delete", &user.name, json!({ "from": access(&user) }));
        tx.commit().await
    }

    async fn revoke_access(&self, tx: &mut Tx, caller: &Caller, name: &str) -> Result<()> {
        sql("DELETE FROM credentials WHERE user_name = $1").bind(name).run(&mut *tx).await?;
        sql("DELETE FROM logins WHERE user_name = $1").bind(name).run(&mut *tx).await?;
        self.pause_agents_of(tx, caller, name).await.map(drop)
    }
}

/// An account to store.
pub(super) struct Account<'a> {
    pub(super) name: &'a str,
    pub(super) role: Role,
    pub(super) groups: &'a [String],
    pub(super) password_hash: Option<String>,
    pub(super) external_id: Option<&'a str>,
}

impl Account<'_> {
    pub(super) async fn create(self, tx: &mut Tx, caller: &Caller) -> Result<User> {
        let Self { name, role, groups, password_hash, external_id } = self;
        names::check_user_name(name)?;
        let insert = sql(
            "INSERT INTO users (name, folded_name, role, password_hash, external_id, created_at)
             VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING",
        )
        .bind(name)
        .bind(names::fold(name))
        .bind(role.as_str())
        .bind(password_hash)
        .bind(external_id)
        .bind(clock::now());
        if insert.run(&mut *tx).await? == 0 {
            return Err(Error::conflict(
                "user_exists",
                format!("There is a user `{name}` already."),
            ));
        }
        replace_groups(tx, name, groups).await?;
        tx.audit(caller, "user.create", name, json!({ "role": role, "groups": groups }));
        find(tx.into(), name).await
    }
}

/// Stores and audits the role and groups of `new`, where they differ from those of `old`.
pub(super) async fn save_access(
    tx: &mut Tx,
    caller: &Caller,
    old: &User,
    new: &User,
) -> Result<()> {
    if (old.role, &old.groups) == (new.role, &new.groups) {
        return Ok(());
    }
    let save = sql("UPDATE users SET role = $1 WHERE name = $2");
    save.bind(new.role.as_str()).bind(&new.name).run(&mut *tx).await?;
    replace_groups(tx, &new.name, &new.groups).await?;
    tx.audit(caller, "user.update", &new.name, json!({ "from": access(old), "to": access(new) }));
    Ok(())
}

fn access(user: &User) -> Value {
    json!({ "role": user.role, "groups": user.groups })
}

async fn replace_groups(tx: &mut Tx, name: &str, groups: &[String]) -> Result<()> {
    sql("DELETE FROM memberships WHERE user_name = $1").bind(name).run(&mut *tx).await?;
    for group in groups {
        let join = sql("INSERT INTO memberships (user_name, group_name) VALUES ($1, $2)");
        join.bind(name).bind(group).run(&mut *tx).await?;
    }
    Ok(())
}

fn is_active_admin(user: &User) -> bool {
    user.role == Role::Admin && !user.disabled
}

pub(super) async fn count_admins(on: On<'_>) -> Result<i64> {
    let admins = sql("SELECT COUNT(*) AS admins FROM users WHERE role = 'admin' AND disabled = 0");
    admins.one(on).await?.get("admins")
}

pub(super) async fn is_last_admin(tx: &mut Tx, user: &User) -> Result<bool> {
    Ok(is_active_admin(user) && count_admins(tx.into()).await? == 1)
}

async fn refuse_last_admin(tx: &mut Tx, user: &User) -> Result<()> {
    if is_last_admin(tx, user).await? {
        let detail = format!("`{}` is the last admin. Make another one first.", user.name);
        return Err(Error::conflict("last_admin", detail));
    }
    Ok(())
}

pub(super) fn as_caller(user: &User) -> Caller {
    Caller::Person(Person { name: user.name.clone(), role: user.role, groups: user.groups.clone() })
}

/// The account of that name, in any letter case.
pub(super) async fn find(on: On<'_>, name: &str) -> Result<User> {
    let user = select(on, Some(name)).await?.pop();
    user.ok_or_else(|| Error::not_found(format!("user `{name}`")))
}

async fn select(on: On<'_>, name: Option<&str>) -> Result<Vec<User>> {
    let rows = sql("SELECT * FROM users LEFT JOIN memberships ON user_name = name")
        .with_some("WHERE folded_name = ?", name.map(names::fold))
        .then("ORDER BY folded_name");
    let rows = rows.all(on).await?;
    let of_one_user = rows.chunk_by(|a, b| a.text("name").ok() == b.text("name").ok());
    let mut users = Vec::new();
    for rows in of_one_user {
        let Some(row) = rows.first() else { continue };
        users.push(User {
            name: row.get("name")?,
            role: role_in(row)?,
            groups: groups_in(rows)?,
            disabled: row.get("disabled")?,
            has_password: row.text("password_hash")?.is_some(),
            single_sign_on: row.text("external_id")?.is_some(),
            created_at: row.get("created_at")?,
            signed_in_at: row.get("signed_in_at")?,
        });
    }
    // The two databases collate differently.
    users.sort_by_cached_key(|user| names::fold(&user.name));
    Ok(users)
}

pub(super) fn role_in(row: &Row) -> Result<Role> {
    row.get::<String>("role")?.parse().map_err(Error::internal)
}

/// The groups in one user's rows of a join with `memberships`.
pub(super) fn groups_in(rows: &[Row]) -> Result<Vec<String>> {
    let groups = rows.iter().filter_map(|row| row.get::<Option<String>>("group_name").transpose());
    let mut groups = groups.collect::<Result<Vec<_>>>()?;
    groups.sort();
    Ok(groups)
}
