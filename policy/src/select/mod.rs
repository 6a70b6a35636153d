//! Selectors, which match effects.
