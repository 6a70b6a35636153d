//! What is kept for good: secrets masked, and large payloads cut. A hook's spool does the same.

pub(crate) use api::masking::*;
