//! Tests of `policy::import`.
