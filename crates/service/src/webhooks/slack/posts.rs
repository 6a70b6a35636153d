//! What the app posts: one message for each approval and channel, which is kept up to date.

use api::Approval;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{
    app::{SlackApp, refusal},
    blocks,
};
use crate::{
    Error, Result,
    db::{Db, On, sql},
    outbound::DeliveryFailure,
    tx::Tx,
    webhooks::config::Topic,
};

/// An entry of the outbox.
#[derive(Serialize, Deserialize)]
pub(in crate::webhooks) struct Post {
    /// The approval whose message this is; `None` for a reply to that message.
    card_of: Option<String>,
    message: Value,
}

impl Post {
    pub(in crate::webhooks) fn card(approval: &Approval, channel: &str) -> Result<Value> {
        let mut message = blocks::card(approval);
        message["channel"] = channel.into();
        Self { card_of: Some(approval.id.clone()), message }.written()
    }

    /// Nothing where the approval's own message is still to come, since that will say as much.
    pub(in crate::webhooks) async fn reply(
        tx: &mut Tx,
        webhook: &str,
        topic: Topic,
        approval: &Approval,
    ) -> Result<Option<Value>> {
        let Some((channel, ts)) = place_of(&approval.id, webhook, tx.into()).await? else {
            return Ok(None);
        };
        let mut message = blocks::reply(topic, approval);
        message["channel"] = channel.into();
        message["thread_ts"] = ts.into();
        message["reply_broadcast"] = json!(true);
        Self { card_of: None, message }.written().map(Some)
    }

    fn written(&self) -> Result<Value> {
        serde_json::to_value(self).map_err(Error::internal)
    }

    /// What a webhook left in the outbox before it had a channel is a whole message.
    pub(in crate::webhooks) fn read(body: &str, channel: &str) -> Result<Self> {
        serde_json::from_str(body).or_else(|_| {
            let mut message: serde_json::Map<_, _> =
                serde_json::from_str(body).map_err(Error::internal)?;
            message.insert("channel".to_owned(), channel.into());
            Ok(Self { card_of: None, message: message.into() })
        })
    }

    pub(in crate::webhooks) async fn send(
        self,
        app: &SlackApp,
        webhook: &str,
        db: &Db,
    ) -> Result<Result<(), DeliveryFailure>> {
        let Self { card_of, mut message } = self;
        let Some(approval) = card_of else {
            return Ok(app.post("chat.postMessage", &message).await.map(drop));
        };
        if let Some((channel, ts)) = place_of(&approval, webhook, db.into()).await? {
            // Unlike posting, this takes only the channel's ID.
            (message["channel"], message["ts"]) = (channel.into(), ts.into());
            return Ok(match app.post("chat.update", &message).await {
                Err(failure) if failure.fault == refusal("message_not_found") => Ok(()),
                outcome => outcome.map(drop),
            });
        }
        let posted = match app.post("chat.postMessage", &message).await {
            Ok(posted) => posted,
            Err(failure) => return Ok(Err(failure)),
        };
        if let Some((channel, ts)) = posted["channel"].as_str().zip(posted["ts"].as_str()) {
            sql("INSERT INTO slack_messages (approval_id, webhook, channel, ts)
                 SELECT id, $1, $2, $3 FROM approvals WHERE id = $4 ON CONFLICT DO NOTHING")
            .bind(webhook)
            .bind(channel)
            .bind(ts)
            .bind(approval)
            .run(db)
            .await?;
        }
        Ok(Ok(()))
    }
}

/// The channel's ID and the time stamp by which Slack knows an approval's message.
async fn place_of(approval: &str, webhook: &str, on: On<'_>) -> Result<Option<(String, String)>> {
    let query =
        sql("SELECT channel, ts FROM slack_messages WHERE approval_id = $1 AND webhook = $2");
    let row = query.bind(approval).bind(webhook).optional(on).await?;
    row.map(|row| Ok((row.get("channel")?, row.get("ts")?))).transpose()
}
