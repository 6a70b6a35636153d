//! Why a use case was refused or failed.

use std::fmt::{self, Display};

use api::Problem;

/// A refusal or a failure. All of it can be shown to the caller but for the cause of an internal
/// error, which only `Display` gives.
#[derive(Debug, Clone)]
pub struct Error {
    problem: Box<Problem>,
    cause: Option<String>,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// An error with any HTTP status.
    pub fn new(status: u16, code: &str, detail: impl Display) -> Self {
        Problem::new(status, code, detail.to_string()).into()
    }

    /// 400: the request cannot be read.
    pub fn malformed(code: &str, detail: impl Display) -> Self {
        Self::new(400, code, detail)
    }

    /// 401: nobody is signed in.
    pub fn unauthenticated() -> Self {
        Self::new(401, "unauthenticated", "Sign in, or send a valid bearer token.")
    }

    /// 403: the caller may not do this.
    pub fn forbidden(detail: impl Display) -> Self {
        Self::new(403, "forbidden", detail)
    }

    /// 404, for a thing such as ``agent `ci` ``.
    pub fn not_found(what: impl Display) -> Self {
        Self::new(404, "not_found", format!("There is no {what}."))
    }

    /// 409: the request does not fit the present state.
    pub fn conflict(code: &str, detail: impl Display) -> Self {
        Self::new(409, code, detail)
    }

    /// 422: the request can be read, but is wrong.
    pub fn invalid(code: &str, detail: impl Display) -> Self {
        Self::new(422, code, detail)
    }

    /// 429: the caller should try again after some seconds.
    pub fn too_many(code: &str, detail: impl Display, retry_after: u32) -> Self {
        Self::new(429, code, detail).retry_after(retry_after)
    }

    /// 503: the server cannot do this just now.
    pub fn unavailable(code: &str, detail: impl Display) -> Self {
        Self::new(503, code, detail).retry_after(1)
    }

    /// 500. The cause goes to the server's log, not to the caller.
    pub fn internal(cause: impl Display) -> Self {
        Self::new(500, "internal", "The server failed; its log has the cause.").caused_by(cause)
    }

    /// The HTTP status.
    pub fn status(&self) -> u16 {
        self.problem.status
    }

    /// The stable word that names the error.
    pub fn code(&self) -> &str {
        &self.problem.code
    }

    fn retry_after(mut self, seconds: u32) -> Self {
        self.problem.retry_after = Some(seconds);
        self
    }

    fn caused_by(mut self, cause: impl Display) -> Self {
        self.cause = Some(cause.to_string());
        self
    }
}

impl Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.cause.as_ref().unwrap_or(&self.problem.detail))
    }
}

impl std::error::Error for Error {}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self { problem: Box::new(problem), cause: None }
    }
}

/// The cause is dropped here, so this is where it is logged.
impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        if let Some(cause) = &error.cause {
            tracing::error!(code = error.code(), cause, "a request failed");
        }
        *error.problem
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
