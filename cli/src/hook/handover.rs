//! An approval on its way to the host's own prompt.

use std::fmt;

use api::Verdict;
use policy::Event;

use crate::client::Client;

/// The approval is withdrawn if this is dropped, as when the call is judged again or denied.
pub(super) struct Handover {
    client: Client,
    asked: Option<(Event, Verdict)>,
    /// The id of the copy for undo.
    pub(super) copy: Option<String>,
}

impl Handover {
    pub(super) fn is_due(verdict: &Verdict) -> bool {
        verdict.decision == policy::Decision::Ask
            && verdict.approval.as_ref().is_some_and(|approval| !approval.ask_at.is_queue())
    }

    pub(super) fn new(client: &Client, event: Event, verdict: Verdict) -> Self {
        Self { client: client.clone(), asked: Some((event, verdict)), copy: None }
    }

    /// The event as it was sent, and the ask that it got.
    pub(super) fn asked(&self) -> Option<&(Event, Verdict)> {
        self.asked.as_ref()
    }

    /// Leaves the approval pending.
    pub(super) fn complete(mut self) {
        self.asked = None;
    }
}

impl Drop for Handover {
    fn drop(&mut self) {
        if let Some(approval) = self.asked.as_ref().and_then(|(_, ask)| ask.approval.as_ref()) {
            let _ = self.client.withdraw(&approval.id);
        }
    }
}

impl fmt::Debug for Handover {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Handover").finish_non_exhaustive()
    }
}
