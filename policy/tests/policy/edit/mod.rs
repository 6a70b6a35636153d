//! Tests of `policy::edit`.
