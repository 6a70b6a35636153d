//! How messages reach the SDK. It drops one that it cannot read, and whoever waits for the answer
//! then waits for ever, so each is screened first.

mod envelope;
mod http_client;
mod http_server;
mod lines;
mod program;
mod screen;
mod tls;

pub(super) use self::http_client::HttpClient;
pub(super) use self::http_server::screen_request;
pub(super) use self::lines::Lines;
pub(super) use self::program::Program;
pub(super) use self::tls::TlsListener;

/// The most bytes of one message that are held in memory.
const MAX_MESSAGE_BYTES: usize = 64 << 20;
