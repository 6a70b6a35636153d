//! Answers in the telos policy protocol.

use serde_json::{Value, json};

use super::Ruling;

pub(super) fn render(ruling: Ruling) -> Value {
    let (mut answer, feedback) = match ruling {
        Ruling::NoOpinion => (json!({"decision": "continue"}), Vec::new()),
        Ruling::Allow(terms) => (json!({"decision": "continue"}), terms.feedback),
        Ruling::Ask(terms) => (reject(&terms.reason), terms.feedback),
        Ruling::Deny { reason, feedback } => (reject(&reason), feedback),
        Ruling::Failed { reason } => (reject(&reason), Vec::new()),
    };
    if !feedback.is_empty() {
        answer["feedback"] = json!(feedback);
    }
    answer
}

fn reject(reason: &str) -> Value {
    json!({"decision": "reject", "reason": reason})
}
