//! Knowing that the server is away, so that no call waits for it.
//!
//! A process of its own keeps trying the server, and touches a file after each failure. Hooks
//! believe that file for five seconds, so without the process they try the server themselves.

use std::{
    fs::{self, File},
    os::unix::fs::OpenOptionsExt,
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant, SystemTime},
};

use super::Offline;
use crate::{
    background,
    error::{Context, Error, Result},
};

/// The hidden command that runs [`Offline::await_server`].
pub(crate) const AWAIT_SERVER: &str = "await-server";
const BELIEVED: Duration = Duration::from_secs(5);
/// With the time that a health check may take, this is less than `BELIEVED`.
const PAUSE: Duration = Duration::from_secs(1);
/// A call that comes later starts another process.
const LONGEST_WATCH: Duration = Duration::from_hours(24);

impl Offline {
    fn outage_path(&self) -> PathBuf {
        self.folder.join("outage")
    }

    pub(crate) fn is_known_outage(&self) -> bool {
        let touched = fs::metadata(self.outage_path()).and_then(|file| file.modified());
        touched.is_ok_and(|touched| touched.elapsed().is_ok_and(|age| age < BELIEVED))
    }

    /// Notes that the server could not be reached just now, and has it watched for the agent of `host`.
    pub(crate) fn begin_outage(&self, host: &str, managed_config: Option<&Path>) {
        let mut options = File::options();
        let made = options.write(true).create(true).mode(0o600).open(self.outage_path());
        if made.is_ok() && self.touch_outage() {
            let _ = background::command(AWAIT_SERVER).and_then(|mut command| {
                command.arg(host);
                if let Some(path) = managed_config {
                    command.arg("--managed").arg(std::path::absolute(path)?);
                }
                command.spawn()
            });
        }
    }

    /// False if the outage has ended.
    fn touch_outage(&self) -> bool {
        let file = File::options().write(true).open(self.outage_path());
        file.and_then(|file| file.set_modified(SystemTime::now())).is_ok()
    }

    pub(super) fn end_outage(&self) {
        let _ = fs::remove_file(self.outage_path());
    }

    /// Waits for the server, then renews the terms and uploads the spool, though no call may come.
    pub(crate) fn await_server(&self, before_upload: impl FnOnce()) -> Result<()> {
        let mut options = File::options();
        let lock =
            options.write(true).create(true).mode(0o600).open(self.folder.join("watch.lock"));
        let lock = lock.context(self.folder.display())?;
        if lock.try_lock().is_err() {
            return Ok(());
        }
        let started = Instant::now();
        loop {
            thread::sleep(PAUSE);
            match self.client.check_health().map_err(Error::from).and_then(|()| self.renew_terms())
            {
                Err(error) if error.is_unreachable() => {}
                _ => break,
            }
            if !self.has_terms() || started.elapsed() > LONGEST_WATCH {
                return Ok(());
            }
            // A hook has reached it since.
            if !self.touch_outage() {
                break;
            }
        }
        drop(lock);
        before_upload();
        self.end_outage();
        self.upload_while(|_| true)
    }

    fn renew_terms(&self) -> Result<()> {
        let lock = self.lock_terms()?;
        let fetched = self.fetch_terms();
        drop(lock);
        if let Err(Error::Client(error)) = &fetched {
            self.learn_refusal(error);
        }
        fetched
    }
}
