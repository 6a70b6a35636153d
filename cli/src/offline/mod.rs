//! What a machine keeps for one agent, to go on while its server cannot be reached.

mod asked;
mod contact;
mod judge;
mod outage;
mod spool;
mod terms;
mod upload;

use std::path::PathBuf;

use api::Verdict;

use self::spool::Spool;
pub(crate) use self::{judge::Alone, outage::AWAIT_SERVER};
use crate::{
    client::{Client, ClientError},
    config::{self, Config},
    error::Result,
    files,
};

const USUAL_SPOOL_MIB: u32 = 128;

pub(crate) struct Offline {
    client: Client,
    /// Named by a digest of the server and the token.
    folder: PathBuf,
    spool: Spool,
}

impl Offline {
    pub(crate) fn of(client: &Client, config: &Config) -> Result<Self> {
        let folder = config::offline_folder()?.join(files::digest(client.identity()));
        let max_bytes = u64::from(config.spool_max_mib.unwrap_or(USUAL_SPOOL_MIB)) << 20;
        Ok(Self { client: client.clone(), spool: Spool::within(&folder, max_bytes), folder })
    }

    /// Keeps the terms that `verdict` names. It asks the server only if they have changed.
    pub(crate) fn learn(&self, verdict: &Verdict) {
        self.end_outage();
        match &verdict.outage_terms {
            Some(version) => self.keep_terms(version),
            None => self.drop_terms(),
        }
    }

    /// Drops the copy if the token is no longer an agent's.
    pub(crate) fn learn_refusal(&self, error: &ClientError) {
        if matches!(error.status(), Some(401 | 403)) {
            self.drop_terms();
        }
    }

    /// How many calls wait to be uploaded.
    pub(crate) fn waiting_calls(&self) -> Result<usize> {
        Ok(self.spool.records()?.len())
    }

    /// The folder of the records that could not be uploaded, if there are any.
    pub(crate) fn damaged_records(&self) -> Option<PathBuf> {
        self.spool.damaged()
    }
}
