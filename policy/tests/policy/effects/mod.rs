//! Tests of `policy::effects`.
