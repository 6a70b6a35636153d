//! Other tools' permission files, read into profiles.
