//! The agent's terms for an outage, with the copy of its profile.

use std::{
    fs::{self, File},
    path::PathBuf,
    time::Duration,
};

use api::OutageTerms;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use sha2::{Digest, Sha256};

use super::{Offline, contact::Contact};
use crate::{
    client::Request,
    error::{Context, Error, Result},
    files::{self, Privacy},
    output::warn,
};

const TERMS: &str = "terms.json";
/// Names the server and the agent. It outlasts the terms, as the spool does.
const OWNER: &str = "owner";
const FETCH_TIMEOUT: Duration = Duration::from_secs(10);
/// How stale the stored time of the last contact may be, so that most calls write nothing.
const CONTACT_STEP: Duration = Duration::from_secs(60);

#[derive(Serialize, Deserialize)]
struct Sealed<'a> {
    /// A digest of the terms with the server and the token, so that they serve no other agent.
    seal: String,
    #[serde(borrow)]
    terms: &'a RawValue,
}

impl Offline {
    pub(super) fn contact_path(&self) -> PathBuf {
        self.folder.join("contact.json")
    }

    pub(super) fn lock_terms(&self) -> Result<File> {
        files::lock(&self.folder.join("terms.lock"))
    }

    pub(super) fn has_terms(&self) -> bool {
        self.folder.join(TERMS).exists()
    }

    /// None if the server gave none, or has taken them back.
    pub(crate) fn terms(&self) -> Result<Option<OutageTerms>> {
        let path = self.folder.join(TERMS);
        let Some(text) = files::read_text_if_present(&path).transpose() else { return Ok(None) };
        match text.ok().and_then(|text| self.unseal(&text)) {
            Some(terms) => Ok(Some(terms)),
            None => Err(Error::new(format!(
                "{} is damaged, or is another agent's. It is replaced when the server answers",
                path.display()
            ))),
        }
    }

    fn seal(&self, terms: &RawValue) -> String {
        let digest = Sha256::new_with_prefix(self.client.identity().to_string());
        hex::encode(digest.chain_update(terms.get()).finalize())
    }

    fn unseal(&self, text: &str) -> Option<OutageTerms> {
        let Sealed { seal, terms } = serde_json::from_str(text).ok()?;
        serde_json::from_str(terms.get()).ok().filter(|_| seal == self.seal(terms))
    }

    pub(super) fn keep_terms(&self, version: &str) {
        let kept = || {
            let terms = self.terms().ok().flatten();
            terms.filter(|terms| terms.version.as_deref() == Some(version))
        };
        let is_noted = |terms: OutageTerms| {
            let Some(copy) = terms.copy else { return true };
            let step = CONTACT_STEP.min(Duration::from_millis(copy.lasts_ms / 100));
            matches!(Contact::read(&self.contact_path()), Ok(Some(contact)) if contact.age < step)
        };
        if kept().is_some_and(is_noted) {
            return;
        }
        // A hook must also work in a home that it cannot write to.
        let Ok(_lock) = self.lock_terms() else { return };
        let outcome = if kept().is_some() {
            Contact::just_now().write(&self.contact_path())
        } else {
            // They are outdated, whether or not new ones arrive.
            self.remove_terms();
            self.fetch_terms()
        };
        if let Err(error) = outcome {
            warn(format!("countersign: this machine is not ready for an outage: {error}"));
        }
    }

    /// The caller holds the lock, so that terms from before a pause are never written after it.
    pub(super) fn fetch_terms(&self) -> Result<()> {
        let request = Request { timeout: FETCH_TIMEOUT, ..Request::new("GET", "/v1/offline") };
        let terms: OutageTerms = self.client.parse(&self.client.send(&request)?)?;
        self.remove_terms();
        if terms.version.is_none() {
            return Ok(());
        }
        self.claim(&terms.agent_key)?;
        Contact::just_now().write(&self.contact_path())?;
        let terms = serde_json::value::to_raw_value(&terms).context(TERMS)?;
        let sealed = Sealed { seal: self.seal(&terms), terms: &terms };
        let text = serde_json::to_string(&sealed).context(TERMS)?;
        files::write(&self.folder.join(TERMS), &text, Privacy::Private)
    }

    pub(super) fn drop_terms(&self) {
        // The folder is there before any terms are fetched.
        if self.folder.exists() {
            let _lock = self.lock_terms();
            self.remove_terms();
        }
    }

    pub(super) fn remove_terms(&self) {
        let path = self.folder.join(TERMS);
        if let Err(error) = fs::remove_file(&path)
            && path.exists()
        {
            warn(format!("countersign: cannot remove {}: {error}", path.display()));
        }
    }

    /// Takes over from the agent's earlier tokens: their copies go, and their logs become this one's.
    fn claim(&self, agent_key: &str) -> Result<()> {
        let owner = format!("{} {agent_key}\n", self.client.url());
        files::write(&self.folder.join(OWNER), &owner, Privacy::Private)?;
        let siblings = self.folder.parent().and_then(|all| fs::read_dir(all).ok());
        for folder in siblings.into_iter().flatten().flatten().map(|entry| entry.path()) {
            if folder != self.folder
                && fs::read_to_string(folder.join(OWNER)).is_ok_and(|its| its == owner)
            {
                let _ = fs::remove_file(folder.join(TERMS));
                self.spool.take_over(&folder)?;
            }
        }
        Ok(())
    }
}
