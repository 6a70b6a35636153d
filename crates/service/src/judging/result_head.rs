//! What the log keeps of a result that nothing objected to: its start, its size and a digest.

use api::{LogEntry, WholeResult};
use policy::{Decision, TOOL_RESULT, detect};
use serde_json::Value;

use crate::{
    cache::agents::AgentSnapshot, log::terms::for_each_text, masking::Redactions, store::keys::Keys,
};

/// A result's payloads, masked and cut.
pub(super) struct ResultHead {
    arguments: Value,
    content: Value,
    whole: Option<WholeResult>,
    pub(super) redactions: Redactions,
}

impl ResultHead {
    /// Takes the payloads out of `entry`, if it is such a result.
    pub(super) fn take(
        entry: &mut LogEntry,
        snapshot: &AgentSnapshot,
        keys: &Keys,
    ) -> Option<Self> {
        let objects = |decision: Decision| decision != Decision::Allow;
        let was_questioned = objects(entry.decision)
            || entry.approval.is_some()
            || entry.shadow.iter().any(|hit| hit.decision.is_some_and(objects));
        if entry.event.action() != TOOL_RESULT || was_questioned {
            return None;
        }
        let mut redactions = Redactions::default();
        redactions.old_file(&mut entry.event);
        // The call's own entry has them in full.
        let mut arguments = entry.event.arguments.take();
        redactions.heads_of_texts(&mut arguments, snapshot.result_bytes);

        let mut whole = entry.event.content.take();
        let (mut content, mut of_content) = (whole.clone(), Redactions::default());
        of_content.head(&mut content, snapshot.result_bytes);
        // A secret that was masked and then cut off has changed nothing that is kept.
        let shows_mask = |kept: &Value| kept.to_string().contains(detect::MASK);
        redactions.masked = redactions.masked && shows_mask(&arguments);
        of_content.masked = of_content.masked && shows_mask(&content);
        let whole = of_content.cut.then(|| {
            // Otherwise the digest could confirm a guess at what the head hides.
            if of_content.masked {
                detect::mask_secrets_in(&mut whole);
            }
            let mut bytes = 0;
            for_each_text(&whole, &mut |text| bytes += text.len() as u64);
            WholeResult { bytes, digest: keys.result(snapshot.id, &whole) }
        });
        redactions.masked |= of_content.masked;
        redactions.cut |= of_content.cut;
        Some(Self { arguments, content, whole, redactions })
    }

    pub(super) fn put_in(self, entry: &mut LogEntry) {
        (entry.event.arguments, entry.event.content) = (self.arguments, self.content);
        entry.whole_result = self.whole;
    }
}
