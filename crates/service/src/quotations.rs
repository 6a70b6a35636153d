//! Taking out of an entry all the words that could quote its event.

use api::LogEntry;
use policy::CheckResult;

/// Stands for words about a prompt or a result, on a server that keeps none.
pub(crate) const NOT_KEPT: &str = "(not kept)";

/// Rules' names and checks' outcomes stay. `mark` takes the place of each reason.
pub(crate) fn remove(entry: &mut LogEntry, mark: &str) {
    entry.ruling.reason = match entry.deciding_rules.as_slice() {
        [] => mark.to_owned(),
        rules => format!("{}: {mark}", rules.join(", ")),
    };
    entry.ruling.feedback.clear();
    entry.ruling.asked.clear();
    entry.shadow.iter_mut().for_each(|hit| mark.clone_into(&mut hit.reason));
    for record in &mut entry.checks {
        // Whoever guesses the payload could confirm it by its digest.
        record.payload.clear();
        match &mut record.result {
            CheckResult::Replied(reply) => {
                (reply.reason, reply.data) = (None, None);
                reply.feedback.clear();
                reply.update_state.clear();
            }
            CheckResult::Failed { error } => mark.clone_into(error),
            _ => {}
        }
    }
}
