//! Sends the spool to the server.
//!
//! A file is removed only once the server has it, and the server logs each id once. So a kill at
//! any point neither loses a call nor doubles it.

use std::time::{Duration, Instant};

use api::{MAX_UPLOADED_CALLS, OfflineLog, Uploaded};
use policy::Event;

use super::{
    Offline,
    spool::{Record, session_scope},
};
use crate::{
    client::ClientError,
    error::{Error, Result},
    files,
    output::warn,
};

const BATCH_BYTES: u64 = 2 << 20;
/// How long a call goes on uploading those that have no bearing on it.
const SPARE_TIME: Duration = Duration::from_secs(1);

impl Offline {
    /// Uploads what must reach the server before `event` does: a label that was set in the outage
    /// holds after it. With an empty spool, it sends nothing.
    pub(crate) fn upload_before(&self, event: &Event) -> Result<()> {
        let records = self.spool.records()?;
        if records.is_empty() {
            return Ok(());
        }
        let (scope, started) = (session_scope(event), Instant::now());
        let is_needed = |left: &[Record]| left.iter().any(|record| record.bears_on(&scope));
        // A server that hangs must cost no more here than in a decision.
        let outcome = self.client.check_health().map_err(Error::from).and_then(|()| {
            self.upload_while(|left| is_needed(left) || started.elapsed() < SPARE_TIME)
        });
        match outcome {
            Err(error) if !error.is_unreachable() && !is_needed(&self.spool.records()?) => {
                warn(format!("countersign: the log of an outage is not uploaded yet: {error}"));
                Ok(())
            }
            outcome => outcome,
        }
    }

    pub(super) fn upload_while(&self, goes_on: impl Fn(&[Record]) -> bool) -> Result<()> {
        let mut most = MAX_UPLOADED_CALLS;
        loop {
            // Taken for each batch, so that a hook need not wait for all that another uploads.
            let _lock = files::lock(&self.folder.join("upload.lock"))?;
            let records = self.spool.records()?;
            let Some(first) = records.first().filter(|_| goes_on(&records)) else { return Ok(()) };
            let log = match self.batch(records.iter().take(most)) {
                Ok(log) => log,
                Err(error) => {
                    self.give_up(first, &error)?;
                    continue;
                }
            };
            let count = log.calls.len();
            match self.post(&log) {
                Ok(()) => records.iter().take(count).try_for_each(|it| self.spool.remove(it))?,
                Err(error) if !matches!(error.status(), Some(400 | 413 | 422)) => {
                    return Err(error.into());
                }
                // Halving finds the record that the server refuses.
                Err(_) if count > 1 => most = count / 2,
                Err(error) => {
                    self.give_up(first, &error.into())?;
                    most = MAX_UPLOADED_CALLS;
                }
            }
        }
    }

    /// It ends before a record that cannot be read, and fails if that is the first.
    fn batch<'a>(&self, records: impl Iterator<Item = &'a Record>) -> Result<OfflineLog> {
        let (mut log, mut bytes) = (OfflineLog::default(), 0_u64);
        for record in records {
            match self.spool.read(record) {
                Ok(call) if bytes < BATCH_BYTES => log.calls.push(call),
                Err(error) if log.calls.is_empty() => return Err(error),
                _ => break,
            }
            bytes = bytes.saturating_add(record.bytes);
        }
        Ok(log)
    }

    /// The server is told, so that the gap in the log is on record.
    fn give_up(&self, record: &Record, why: &Error) -> Result<()> {
        self.post(&OfflineLog { damaged: vec![record.name.clone()], ..OfflineLog::default() })?;
        let path = self.spool.set_aside(record)?;
        warn(format!(
            "countersign: cannot upload the call that is kept in {}: {why}",
            path.display()
        ));
        Ok(())
    }

    fn post(&self, log: &OfflineLog) -> Result<(), ClientError> {
        self.client.post::<Uploaded>("/v1/offline/log", log).map(drop)
    }
}
