//! The Countersign engine.

pub mod detect;
pub mod form;
pub mod text;

mod decision;
mod event;
mod truth;

pub use decision::Decision;
pub use event::{Event, TOOL_CALL, TOOL_RESULT};
pub use truth::Truth;
