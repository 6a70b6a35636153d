//! Slack: its messages, and the app that posts them and hears of their buttons.

pub(crate) mod app;
pub(crate) mod blocks;
pub(crate) mod click;
pub(super) mod posts;
