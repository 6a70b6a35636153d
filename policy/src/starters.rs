//! The starter profiles.
