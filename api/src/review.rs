//! What a draft would change.
