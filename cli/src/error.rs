//! Why a command stops.

use std::fmt::Display;

use crate::client::ClientError;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    /// Says what is wrong and, where possible, how to mend it.
    #[error("{0}")]
    Message(String),
    #[error(transparent)]
    Client(#[from] ClientError),
    /// An event is over the server's limit, and this says why it cannot be judged in parts.
    #[error("it is over the limit of 8 MiB for one event, and {0}")]
    TooLarge(&'static str),
    /// An event's facts must be gathered again, for this watchlist.
    #[error("its facts are for another profile")]
    OtherWatchlist(Box<effects::Watchlist>),
    /// The reader of stdout has gone, as `head` does; that needs no message.
    #[error("the output was closed")]
    OutputClosed,
}

impl Error {
    pub(crate) fn new(message: impl Display) -> Self {
        Self::Message(message.to_string())
    }

    pub(crate) fn is_unreachable(&self) -> bool {
        matches!(self, Self::Client(ClientError::Unreachable { .. }))
    }
}

/// Puts what was being done in front of an error.
pub(crate) trait Context<T> {
    fn context(self, what: impl Display) -> Result<T>;
}

impl<T, E: Display> Context<T> for Result<T, E> {
    fn context(self, what: impl Display) -> Result<T> {
        self.map_err(|error| Error::Message(format!("{what}: {error}")))
    }
}
