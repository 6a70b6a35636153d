//! Logs, metrics and traces. None of them carries a payload, a query string or a header.

pub(crate) mod logs;
pub(crate) mod metrics;
pub(crate) mod traces;
