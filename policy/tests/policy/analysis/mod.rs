//! Tests of `policy::analysis`.
