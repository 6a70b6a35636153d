//! Why a use case was refused or failed.

use std::fmt::{self, Display};

use api::{ErrorKind, Problem};
use policy::Diagnostic;

/// A refusal or a failure. All of it can be shown to the caller but for the cause of an internal
/// error, which only `Display` gives.
#[derive(Debug, Clone)]
pub struct Error(Box<Details>);

/// Boxed, so that every `Result` stays small.
#[derive(Debug, Clone)]
struct Details {
    kind: ErrorKind,
    code: String,
    detail: String,
    diagnostics: Vec<Diagnostic>,
    profile: Option<String>,
    retry_after: Option<u32>,
    cause: Option<String>,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// An error of any kind. `code` is a stable word for programs, and `detail` is for people.
    pub fn new(kind: ErrorKind, code: &str, detail: impl Display) -> Self {
        Self(Box::new(Details {
            kind,
            code: code.to_owned(),
            detail: detail.to_string(),
            diagnostics: Vec::new(),
            profile: None,
            retry_after: None,
            cause: None,
        }))
    }

    /// The request cannot be read.
    pub fn malformed(code: &str, detail: impl Display) -> Self {
        Self::new(ErrorKind::Malformed, code, detail)
    }

    /// Nobody is signed in.
    pub fn unauthenticated() -> Self {
        Self::new(
            ErrorKind::Unauthenticated,
            "unauthenticated",
            "Sign in, or send a valid bearer token.",
        )
    }

    /// The caller may not do this.
    pub fn forbidden(detail: impl Display) -> Self {
        Self::new(ErrorKind::Forbidden, "forbidden", detail)
    }

    /// For a thing such as ``agent `ci` ``.
    pub fn not_found(what: impl Display) -> Self {
        Self::new(ErrorKind::NotFound, "not_found", format!("There is no {what}."))
    }

    /// The request does not fit the present state.
    pub fn conflict(code: &str, detail: impl Display) -> Self {
        Self::new(ErrorKind::Conflict, code, detail)
    }

    /// The request can be read, but is wrong.
    pub fn invalid(code: &str, detail: impl Display) -> Self {
        Self::new(ErrorKind::Invalid, code, detail)
    }

    /// The caller should try again after some seconds.
    pub fn too_many(code: &str, detail: impl Display, retry_after: u32) -> Self {
        Self::new(ErrorKind::RateLimited, code, detail).retry_after(retry_after)
    }

    /// The server cannot do this just now.
    pub fn unavailable(code: &str, detail: impl Display) -> Self {
        Self::new(ErrorKind::Unavailable, code, detail).retry_after(1)
    }

    /// The cause goes to the server's log, not to the caller.
    pub fn internal(cause: impl Display) -> Self {
        Self::new(ErrorKind::Internal, "internal", "The server failed; its log has the cause.")
            .caused_by(cause)
    }

    pub(crate) fn shutting_down() -> Self {
        Self::unavailable("shutting_down", "The server is shutting down.")
    }

    /// What kind of error it is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The stable word that names the error.
    pub fn code(&self) -> &str {
        &self.0.code
    }

    /// Adds each mistake in a refused profile.
    pub(crate) fn with_diagnostics(mut self, profile: &str, diagnostics: Vec<Diagnostic>) -> Self {
        self.0.profile = Some(profile.to_owned());
        self.0.diagnostics = diagnostics;
        self
    }

    fn retry_after(mut self, seconds: u32) -> Self {
        self.0.retry_after = Some(seconds);
        self
    }

    fn caused_by(mut self, cause: impl Display) -> Self {
        self.0.cause = Some(cause.to_string());
        self
    }
}

impl Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.0.cause.as_ref().unwrap_or(&self.0.detail))
    }
}

impl std::error::Error for Error {}

/// The cause is dropped here, so this is where it is logged.
impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let Details { kind, code, detail, diagnostics, profile, retry_after, cause } = *error.0;
        if let Some(cause) = cause {
            tracing::error!(code, cause, "a request failed");
        }
        let mut problem = Self::of_kind(kind, code, detail);
        problem.profile = profile;
        (problem.errors, problem.retry_after) = (diagnostics, retry_after);
        problem
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        let cause = format!("the database failed: {error}");
        if may_pass(&error) {
            Self::unavailable("database_unavailable", "The database is unavailable, busy or full.")
                .caused_by(cause)
        } else {
            Self::internal(cause)
        }
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::internal(format!("a stored document is unreadable: {error}"))
    }
}

impl From<tokio::task::JoinError> for Error {
    fn from(error: tokio::task::JoinError) -> Self {
        Self::internal(error)
    }
}

/// Whether trying again later could succeed.
fn may_pass(error: &sqlx::Error) -> bool {
    const SQLITE_BUSY_LOCKED_IO_FULL: [u32; 4] = [5, 6, 10, 13];
    const POSTGRES_CONNECTION_ROLLBACK_RESOURCES_SHUTDOWN: [&str; 4] = ["08", "40", "53", "57"];
    match error {
        sqlx::Error::Io(_) | sqlx::Error::PoolTimedOut | sqlx::Error::PoolClosed => true,
        sqlx::Error::Database(error) => {
            let code = error.code().unwrap_or_default();
            if error.try_downcast_ref::<sqlx::sqlite::SqliteError>().is_some() {
                code.parse()
                    .is_ok_and(|code: u32| SQLITE_BUSY_LOCKED_IO_FULL.contains(&(code & 0xff)))
            } else {
                POSTGRES_CONNECTION_ROLLBACK_RESOURCES_SHUTDOWN
                    .iter()
                    .any(|class| code.starts_with(class))
            }
        }
        _ => false,
    }
}
