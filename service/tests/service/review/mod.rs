//! Reviewing a draft.
