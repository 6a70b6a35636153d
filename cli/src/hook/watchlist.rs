//! The server's watchlist for an agent, kept between runs of the hook.

use std::path::PathBuf;

use effects::Watchlist;
use serde_json::json;

use crate::{
    client::Client,
    config,
    error::Result,
    files::{self, Privacy},
};

fn path(client: &Client) -> Option<PathBuf> {
    Some(config::folder().ok()?.join("state/watchlists").join(files::digest(client.identity())))
}

/// The last one that was fetched, or else an empty one. The server refuses facts for either if it is stale.
pub(super) fn kept(client: &Client) -> Watchlist {
    let bytes = path(client).and_then(|path| std::fs::read(path).ok());
    bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
}

/// A hook must also work in a home that it cannot write to.
pub(super) fn fetch(client: &Client) -> Result<Watchlist> {
    let watchlist: Watchlist = client.get("/v1/watchlist")?;
    if let Some(path) = path(client).filter(|_| kept(client) != watchlist) {
        path.parent().into_iter().for_each(files::remove_stale);
        let _ = files::write(&path, &json!(watchlist).to_string(), Privacy::Private);
    }
    Ok(watchlist)
}
