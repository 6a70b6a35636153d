//! The Countersign engine.

pub mod analysis;
pub mod detect;
pub mod edit;
pub mod effects;
pub mod form;
pub mod grant;
#[cfg(feature = "import")]
pub mod import;
pub mod select;
pub mod starters;
pub mod text;

mod decision;
mod event;
mod truth;

pub use decision::Decision;
pub use event::{Event, TOOL_CALL, TOOL_RESULT};
pub use truth::Truth;
