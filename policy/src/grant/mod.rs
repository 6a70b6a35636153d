//! What a remembered approval covers.
