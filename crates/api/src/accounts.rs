//! People, their credentials, and signing in.

use std::{fmt, str::FromStr};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::page::paged;

/// The fewest characters that a password may have.
pub const MIN_PASSWORD_LENGTH: u32 = 8;

/// What a person may do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// Everything.
    Admin,
    /// Reads everything and answers approvals.
    Reviewer,
    /// Reads everything.
    Viewer,
    /// Sees only the agents that they own, and the approvals that name a group of theirs.
    Member,
}

impl Role {
    /// Every role, the most powerful first.
    pub const ALL: [Self; 4] = [Self::Admin, Self::Reviewer, Self::Viewer, Self::Member];

    /// The role's name on the wire.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Admin => "admin",
            Self::Reviewer => "reviewer",
            Self::Viewer => "viewer",
            Self::Member => "member",
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.as_str())
    }
}

/// A word that names no [`Role`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a role; use admin, reviewer, viewer or member")]
pub struct UnknownRole(String);

impl FromStr for Role {
    type Err = UnknownRole;

    fn from_str(name: &str) -> Result<Self, UnknownRole> {
        let role = Self::ALL.into_iter().find(|role| role.as_str() == name);
        role.ok_or_else(|| UnknownRole(name.to_owned()))
    }
}

/// A password or token. `Debug` hides it, so that it reaches no log.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(transparent)]
pub struct Secret(String);

impl Secret {
    /// The secret itself.
    pub fn expose(&self) -> &str {
        &self.0
    }
}

impl<T: Into<String>> From<T> for Secret {
    fn from(secret: T) -> Self {
        Self(secret.into())
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Secret(..)")
    }
}

/// A person's account.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct User {
    /// The name that they sign in with.
    pub name: String,
    /// What they may do.
    pub role: Role,
    /// Their groups, sorted.
    pub groups: Vec<String>,
    /// A disabled person cannot sign in.
    pub disabled: bool,
    /// Whether they can sign in with a password.
    pub has_password: bool,
    /// Whether the OpenID provider vouches for them, and so sets their groups at each sign-in.
    pub single_sign_on: bool,
    /// When the account was made.
    #[serde(serialize_with = "crate::time::millis")]
    #[cfg_attr(feature = "openapi", schema(value_type = String, format = DateTime))]
    pub created_at: Timestamp,
    /// When they last signed in.
    #[serde(serialize_with = "crate::time::optional_millis")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<String>, format = DateTime))]
    pub signed_in_at: Option<Timestamp>,
}

paged! {
    whole_by_default;
    /// Which accounts to list, by name.
    #[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
    #[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
    #[serde(default, deny_unknown_fields)]
    pub struct UserFilter {
        /// Only those whose name, role or groups contain each of these words, in any letter case.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub q: Option<String>,
        /// Only this group's members.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub group: Option<String>,
    }
}

/// An account to make.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct NewUser {
    /// Letters, digits and `. _ - @ +`. Names that differ only in case are the same.
    pub name: String,
    /// What they may do.
    pub role: Role,
    /// Their groups.
    #[serde(default)]
    pub groups: Vec<String>,
    /// Without one, the account can only be used through API tokens.
    #[serde(default)]
    pub password: Option<Secret>,
}

/// What an admin changes in an account. Absent fields stay as they are.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct UserChange {
    /// The new role.
    pub role: Option<Role>,
    /// Replaces all their groups.
    pub groups: Option<Vec<String>>,
    /// Disabling ends their sessions and tokens, and pauses their agents.
    pub disabled: Option<bool>,
    /// A new password, which ends their sessions.
    pub password: Option<Secret>,
}

/// A group exists while it has a member.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Group {
    /// The name that `approvers` uses.
    pub name: String,
    /// The members' names, sorted.
    pub members: Vec<String>,
}

/// What a person's token can be used for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TokenKind {
    /// Whatever its owner can do.
    #[default]
    Api,
    /// From `countersign login`: only registering its owner's agents.
    Enrolment,
    /// Only reading, reviewing and publishing profiles, as far as its owner can.
    Publish,
    /// Only reading the log, as far as its owner can.
    ReadLog,
    /// An admin's: only registering a machine's agents for a person whom the request names.
    EnrolmentKey,
}

impl TokenKind {
    /// What alone such a token does, such as `reads the log`; `None` if it is not limited.
    pub fn limit(self) -> Option<&'static str> {
        match self {
            Self::Api => None,
            Self::Enrolment => Some("registers agents"),
            Self::Publish => Some("publishes profiles"),
            Self::ReadLog => Some("reads the log"),
            Self::EnrolmentKey => Some("enrols machines"),
        }
    }
}

/// A person's token, without its secret.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ApiToken {
    /// Names it for revoking.
    pub id: String,
    /// Whom it acts as.
    pub user: String,
    /// What its owner called it.
    pub name: String,
    /// What it can be used for.
    pub kind: TokenKind,
    /// When it was made.
    #[serde(serialize_with = "crate::time::millis")]
    #[cfg_attr(feature = "openapi", schema(value_type = String, format = DateTime))]
    pub created_at: Timestamp,
    /// When it stops working.
    #[serde(serialize_with = "crate::time::optional_millis")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<String>, format = DateTime))]
    pub expires_at: Option<Timestamp>,
    /// When it was last used, to within a minute.
    #[serde(serialize_with = "crate::time::optional_millis")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<String>, format = DateTime))]
    pub used_at: Option<Timestamp>,
}

/// An API token to make for oneself.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct NewApiToken {
    /// What it is for.
    pub name: String,
    /// It never expires when this is absent.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(minimum = 1, maximum = 3650))]
    pub expires_in_days: Option<u32>,
    /// What it can be used for; `api` when absent.
    #[serde(default)]
    pub kind: TokenKind,
}

/// A new token, with the only copy of its secret.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct IssuedToken {
    /// The bearer token.
    pub token: Secret,
    /// What lists will show of it.
    #[serde(flatten)]
    pub details: ApiToken,
}

/// Whom a token or cookie stands for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Identity {
    /// An agent's token.
    Agent {
        /// The agent's name.
        name: String,
        /// Whether it is denied everything for now.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        paused: bool,
        /// Whether it has no profile and the server no baseline, so that everything is allowed.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        unguarded: bool,
    },
    /// A person's session or API token.
    Person {
        /// The person's name.
        name: String,
        /// Their role.
        role: Role,
        /// Their groups.
        groups: Vec<String>,
    },
    /// The token from `countersign login`.
    Enrolment {
        /// The person whose agents it registers.
        name: String,
    },
    /// A person's token that does only one job.
    Limited {
        /// The person's name.
        name: String,
        /// Its job.
        to: TokenKind,
    },
}

/// How one can sign in to this server.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct SignInOptions {
    /// There is no account yet: the link that the server printed makes the first.
    pub needs_setup: bool,
    /// The OpenID provider's name, when there is one. Signing in starts at `/auth/oidc`.
    pub single_sign_on: Option<String>,
}

/// A name and password.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Credentials {
    /// The account's name.
    pub name: String,
    /// Its password.
    pub password: Secret,
}

/// Makes the first admin.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Setup {
    /// From the link that the server printed.
    pub token: Secret,
    /// The admin's name.
    pub name: String,
    /// The admin's password.
    pub password: Secret,
}

/// Changes one's own password.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct PasswordChange {
    /// The password until now.
    pub current: Secret,
    /// The password from now on.
    pub new: Secret,
}

/// Starts `countersign login`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct NewLogin {
    /// The machine's name, shown to the person who confirms.
    pub device: String,
}

/// A login that waits to be confirmed in the browser.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct StartedLogin {
    /// Claims the token. It stays in the program that started the login.
    pub secret: Secret,
    /// What the person compares with the page, such as `BCDF-GHJK`.
    pub code: String,
    /// The page that confirms it.
    pub url: String,
    /// When it lapses.
    #[serde(serialize_with = "crate::time::millis")]
    #[cfg_attr(feature = "openapi", schema(value_type = String, format = DateTime))]
    pub expires_at: Timestamp,
    /// How long to pause between claims.
    pub interval_seconds: u32,
}

/// A waiting login, as the person who confirms it sees it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Login {
    /// The code that the terminal shows.
    pub code: String,
    /// What the machine calls itself.
    pub device: String,
    /// The address that it came from.
    pub address: String,
    /// When it lapses.
    #[serde(serialize_with = "crate::time::millis")]
    #[cfg_attr(feature = "openapi", schema(value_type = String, format = DateTime))]
    pub expires_at: Timestamp,
}

/// A person's answer to a login.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct LoginAnswer {
    /// False refuses it.
    pub confirm: bool,
}

/// Asks whether a login has been confirmed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct LoginClaim {
    /// From [`StartedLogin`].
    pub secret: Secret,
}

/// Where a login stands. One that has lapsed, or was claimed before, is not found.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(tag = "status", rename_all = "snake_case")]
pub enum LoginOutcome {
    /// Nobody has answered yet.
    Pending,
    /// The person refused it.
    Refused,
    /// The person confirmed it.
    Confirmed {
        /// Who did.
        user: String,
        /// Their enrolment token, given once.
        token: Secret,
    },
}
