//! A server on loopback that records what it is sent.
