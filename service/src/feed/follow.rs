//! Following other servers, and passing changes on to consoles.

use std::time::Duration;

use api::Change;
use futures::{StreamExt, stream::BoxStream};
use tokio::sync::{Notify, broadcast::error::RecvError};

use crate::{Caller, Result, Service, log::Head};

/// The longest that a change goes unnoticed when its hint is lost.
const CHECK_EVERY: Duration = Duration::from_millis(250);

impl Service {
    /// The changes that `caller` may know of, until the server shuts down.
    pub fn subscribe(&self, caller: &Caller) -> Result<BoxStream<'static, Change>> {
        let state = (self.feed().announcements.subscribe(), caller.sight()?);
        let changes = futures::stream::unfold(state, |(mut announcements, sight)| async move {
            let change = loop {
                match announcements.recv().await {
                    Ok((change @ (Change::Log | Change::Everything), _)) => break change,
                    Ok((change, owner)) if sight.includes(owner.as_deref()) => break change,
                    Ok(_) => {}
                    Err(RecvError::Lagged(_)) => {
                        announcements = announcements.resubscribe();
                        break Change::Everything;
                    }
                    Err(RecvError::Closed) => return None,
                }
            };
            Some((change, (announcements, sight)))
        });
        Ok(changes.take_until(self.0.draining.clone().cancelled_owned()).boxed())
    }

    pub(crate) async fn follow(self) {
        let hint = Notify::new();
        let listen = async {
            loop {
                if let Err(error) = self.db().listen(|| hint.notify_one()).await {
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
                    () = hint.notified() => self.feed().catch_up(self.db().into()).await,
                    _ = ticks.tick() => self.check_head(&mut announced_seq).await,
                };
                if let Err(error) = followed {
                    tracing::warn!(%error, "cannot follow the database");
                }
            }
        };
        tokio::join!(listen, check);
    }

    async fn check_head(&self, announced_seq: &mut Option<i64>) -> Result<()> {
        let head = Head::read(self.db().into()).await?;
        if head.generation > self.feed().stamp().generation {
            self.feed().catch_up(self.db().into()).await?;
        }
        if announced_seq.replace(head.seq) != Some(head.seq) {
            self.feed().announce(Change::Log, None);
        }
        Ok(())
    }
}
