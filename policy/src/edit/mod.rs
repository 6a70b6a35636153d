//! Edits to a profile's text.
