//! Following other servers, and passing changes on to consoles.

use std::time::Duration;

use api::Change;
use futures::Stream;
use tokio::sync::{Notify, broadcast::error::RecvError};

use super::Feed;
use crate::{Result, caller::Visibility, db::Db, log::Head};

/// The longest that a change goes unnoticed when its hint is lost.
const CHECK_EVERY: Duration = Duration::from_millis(250);

impl Feed {
    /// The changes that somebody with this visibility, and in these groups, may know of.
    pub(crate) fn subscribe(
        &self,
        visibility: Visibility,
        groups: Vec<String>,
    ) -> impl Stream<Item = Change> + Send + use<> {
        let state = (self.announcements.subscribe(), visibility, groups);
        futures::stream::unfold(state, |(mut announcements, visibility, groups)| async move {
            let change = loop {
                match announcements.recv().await {
                    Ok((change @ (Change::Log | Change::Everything), ..)) => break change,
                    Ok((change, owner, _)) if visibility.includes(owner.as_deref()) => {
                        break change;
                    }
                    Ok((change, _, named)) if named.iter().any(|it| groups.contains(it)) => {
                        break change;
                    }
                    Ok(_) => {}
                    Err(RecvError::Lagged(_)) => {
                        announcements = announcements.resubscribe();
                        break Change::Everything;
                    }
                    Err(RecvError::Closed) => return None,
                }
            };
            Some((change, (announcements, visibility, groups)))
        })
    }

    pub(crate) async fn follow(&self, db: &Db) {
        let hint = Notify::new();
        let listen = async {
            loop {
                if let Err(error) = db.listen(|| hint.notify_one()).await {
                    tracing::debug!(%error, "not listening for other servers");
                }
                tokio::time::sleep(CHECK_EVERY * 4).await;
            }
        };
        let check = async {
            let mut ticks = tokio::time::interval(CHECK_EVERY);
            ticks.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
            let mut announced_seq = None;
            loop {
                let followed = tokio::select! {
                    () = hint.notified() => self.catch_up(db.into()).await,
                    _ = ticks.tick() => self.check_head(db, &mut announced_seq).await,
                };
                if let Err(error) = followed {
                    tracing::warn!(%error, "cannot follow the database");
                }
            }
        };
        tokio::join!(listen, check);
    }

    async fn check_head(&self, db: &Db, announced_seq: &mut Option<i64>) -> Result<()> {
        let head = Head::read(db.into()).await?;
        if head.generation > self.stamp().generation {
            self.catch_up(db.into()).await?;
        }
        if announced_seq.replace(head.seq) != Some(head.seq) {
            self.announce(Change::Log, None, Vec::new());
        }
        Ok(())
    }
}
