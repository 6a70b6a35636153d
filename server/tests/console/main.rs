//! The console over HTTP: who may reach each page, form and server function, and how it is served.
#![cfg(feature = "console")]
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod permissions;
mod serving;
#[allow(dead_code, unused_imports)]
#[path = "../server/support/mod.rs"]
mod support;

use support::{Client, Reply};

/// Posts `fields` to `page`, as a browser does before the WASM has loaded.
fn submit(client: &Client, page: &str, fields: &str) -> Reply {
    client.with("content-type", "application/x-www-form-urlencoded").send(
        "POST",
        page,
        fields.to_owned(),
    )
}
