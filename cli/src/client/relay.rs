//! A background process that keeps a connection to a distant server open for the hooks.
//!
//! Each hook is a new process, which would spend two round trips in three on TCP and TLS. The relay
//! only passes events and verdicts on. Whenever it fails, the hook asks the server itself.

use std::{
    env,
    fs::{self, DirBuilder, File},
    io::{self, BufRead, BufReader, Read, Write},
    net::Shutdown,
    os::unix::{
        fs::DirBuilderExt,
        net::{UnixListener, UnixStream},
    },
    path::{Path, PathBuf},
    sync::mpsc::{self, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

use api::Secret;
use sha2::{Digest, Sha256};
use ureq::http::StatusCode;

use super::{Client, ClientError, Request, ServerUrl};
use crate::background;

/// The subcommand that runs it.
pub(crate) const RELAY_COMMAND: &str = "relay";
/// A round trip under this is not worth a process.
const NEAR: Duration = Duration::from_millis(10);
/// Less than the time for which clients, proxies and servers keep an idle connection.
const PING_AFTER: Duration = Duration::from_secs(10);
const IDLE_LIMIT: Duration = Duration::from_mins(30);
const TICK: Duration = Duration::from_secs(1);

/// Where one server's relay listens.
#[derive(Clone)]
pub(crate) struct Relay {
    socket: PathBuf,
}

enum Outcome {
    Passed,
    Failed,
}

impl Relay {
    /// Only hooks that would connect in the same way share a relay.
    pub(crate) fn new(folder: &Path, url: &ServerUrl) -> Self {
        let mut settings: Vec<_> = env::vars_os().collect();
        settings.retain(|(name, _)| {
            let name = name.to_string_lossy().to_ascii_uppercase();
            name.ends_with("_PROXY") || name.starts_with("SSL_CERT_")
        });
        settings.sort();
        let digest = Sha256::digest(format!("{} {url} {settings:?}", env!("CARGO_PKG_VERSION")));
        // A socket's path is limited to about 100 bytes.
        Self { socket: folder.join(hex::encode(&digest[..12])) }
    }

    pub(super) fn is_listening(&self) -> bool {
        self.socket.exists()
    }

    /// The server's status and body for an event.
    pub(super) fn pass(&self, token: &Secret, event: &[u8]) -> Option<(StatusCode, Vec<u8>)> {
        let mut stream = UnixStream::connect(&self.socket).ok()?;
        writeln!(stream, "{}", token.expose()).ok()?;
        stream.write_all(event).and_then(|()| stream.shutdown(Shutdown::Write)).ok()?;
        let (status, body): (u16, String) = serde_json::from_reader(BufReader::new(stream)).ok()?;
        Some((StatusCode::from_u16(status).ok()?, body.into_bytes()))
    }

    /// Starts one, if a request with a new connection `took` long enough for the server to be distant.
    pub(super) fn start_if_slow(url: &ServerUrl, took: Duration) {
        if took > 4 * NEAR
            && let Ok(mut command) = background::command(RELAY_COMMAND)
        {
            drop(command.arg(url.to_string()).env_remove("COUNTERSIGN_TOKEN").spawn());
        }
    }

    /// Passes events on until it is idle, its socket is removed or the server fails.
    pub(crate) fn run(&self, url: ServerUrl) -> io::Result<()> {
        let folder = self.socket.parent().unwrap_or(&self.socket);
        let client = Client::new(url, None);
        DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
        let lock = File::create(self.socket.with_extension("lock"))?;
        if lock.try_lock().is_err() {
            return Ok(());
        }
        let _ = fs::remove_file(&self.socket);
        if !is_distant(&client) {
            return Ok(());
        }
        let listener = UnixListener::bind(&self.socket)?;
        let (sender, outcomes) = mpsc::channel();
        let shared = client.clone();
        thread::spawn(move || accept(&listener, &shared, &sender));
        let (mut used, mut pinged) = (Instant::now(), Instant::now());
        while self.is_listening() && used.elapsed() < IDLE_LIMIT {
            match outcomes.recv_timeout(TICK) {
                Ok(Outcome::Passed) => (used, pinged) = (Instant::now(), Instant::now()),
                Err(RecvTimeoutError::Timeout) if pinged.elapsed() < PING_AFTER => {}
                Err(RecvTimeoutError::Timeout) if client.check_health().is_ok() => {
                    pinged = Instant::now();
                }
                _ => break,
            }
        }
        fs::remove_file(&self.socket)
    }
}

/// The first request opens the connection, so the others take one round trip each.
fn is_distant(client: &Client) -> bool {
    (0..3).all(|_| {
        let started = Instant::now();
        client.check_health().is_ok() && started.elapsed() >= NEAR
    })
}

fn accept(listener: &UnixListener, client: &Client, outcomes: &Sender<Outcome>) {
    for stream in listener.incoming().map_while(Result::ok) {
        let (client, outcomes) = (client.clone(), outcomes.clone());
        thread::spawn(move || match serve(&stream, client) {
            Ok(()) => outcomes.send(Outcome::Passed),
            Err(_) => outcomes.send(Outcome::Failed),
        });
    }
}

/// Fails only if the server does. A hook that has gone is no fault of the connection.
fn serve(mut stream: &UnixStream, client: Client) -> Result<(), ClientError> {
    let (mut reader, mut token, mut event) = (BufReader::new(stream), String::new(), Vec::new());
    if reader.read_line(&mut token).and_then(|_| reader.read_to_end(&mut event)).is_err() {
        return Ok(());
    }
    let client = Client { token: Some(Secret::from(token.trim_end().to_owned())), ..client };
    let mut response = client.run(&Request::to_decide(&event))?;
    let body = client.read(response.body_mut())?;
    let answer = serde_json::json!([response.status().as_u16(), String::from_utf8_lossy(&body)]);
    let _ = stream.write_all(answer.to_string().as_bytes());
    Ok(())
}
