//! Comparing and linting profiles.
