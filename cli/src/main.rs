//! The Countersign command line.

fn main() {}
