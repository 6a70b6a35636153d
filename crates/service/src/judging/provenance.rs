//! What the log says of a verdict that a machine gave.

use api::{Alteration, JudgedOffline, LogEntry, OfflineCall};

const LONGEST_NAME: usize = 128;
const MOST_VERSIONS: usize = 256;

/// What a log entry takes from the machine that judged its call.
pub(super) struct Provenance {
    pub(super) mark: JudgedOffline,
    pub(super) call: OfflineCall,
}

impl Provenance {
    /// `entry` was made as if the server had judged it.
    pub(super) fn stamp(self, entry: &mut LogEntry) {
        let OfflineCall { profile, mut versions, tables_version, altered, .. } = self.call;
        let name = |text: String| text.chars().take(LONGEST_NAME).collect::<String>();
        entry.profile_version = versions.remove(&profile);
        let included = versions.into_iter().take(MOST_VERSIONS);
        entry.included = included.map(|(id, version)| (name(id), version)).collect();
        (entry.profile, entry.tables_version) = (Some(name(profile)), Some(name(tables_version)));
        for alteration in [Alteration::Masked, Alteration::Cut] {
            if altered.contains(&alteration) && !entry.altered.contains(&alteration) {
                entry.altered.push(alteration);
            }
        }
        // The server never saw the whole.
        entry.whole_result.take_if(|_| altered.contains(&Alteration::Cut));
        entry.offline = Some(self.mark);
    }
}
