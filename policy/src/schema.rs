//! A JSON Schema of the profile.
