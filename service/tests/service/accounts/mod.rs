//! People and their credentials.
