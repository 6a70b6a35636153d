//! Tells other systems about approvals.
//!
//! A message is put in the outbox by the transaction that it tells of, and stays there until it is
//! delivered, so none is lost and none tells of something that did not happen.

pub(crate) mod config;
mod delivery;
mod failures;
mod message;
mod routing;
pub(crate) mod slack;

use std::{ops::RangeInclusive, sync::Arc};

use api::{ApprovalStatus, Timestamp};
pub use config::WebhookConfig;
use config::{Destination, Format, Topic, Webhook};
use reqwest::Client;
pub(crate) use routing::Subject;
use serde_json::Value;
use slack::{app::SlackApp, posts::Post};
pub use slack::{app::SlackConfig, click::SlackRequest};

use crate::{
    Result, clock,
    db::sql,
    outbound::{self, ConfigError},
    tx::Tx,
};

pub(crate) struct Webhooks {
    hooks: Vec<(Webhook, Client)>,
    pub(crate) slack: Option<Arc<SlackApp>>,
}

impl Webhooks {
    pub(crate) fn new(
        configs: Vec<WebhookConfig>,
        slack: Option<SlackConfig>,
    ) -> Result<Self, ConfigError> {
        let slack = slack.map(SlackConfig::resolve).transpose();
        let slack = slack.map_err(|fault| ConfigError::new("`[slack]`", fault))?.map(Arc::new);
        let mut hooks: Vec<(Webhook, Client)> = Vec::new();
        for config in configs {
            let section = format!("webhook `{}`", config.name);
            let wrong = |fault: String| ConfigError::new(&section, fault);
            if hooks.iter().any(|(hook, _)| hook.name == config.name) {
                return Err(wrong("two webhooks have this name".to_owned()));
            }
            let client = outbound::client_builder().timeout(delivery::TIMEOUT).build();
            let client = client.map_err(|error| wrong(error.to_string()))?;
            hooks.push((config.resolve(slack.as_ref()).map_err(wrong)?, client));
        }
        Ok(Self { hooks, slack })
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.hooks.is_empty()
    }

    /// Call it whenever a pending approval changes. It `has_moved` when it is made or settled.
    pub(crate) async fn tell_of_change(
        &self,
        tx: &mut Tx,
        subject: &Subject,
        has_moved: bool,
    ) -> Result<()> {
        let approval = &subject.approval;
        let topic = match approval.status {
            ApprovalStatus::Pending => Topic::Created,
            _ => Topic::Settled,
        };
        let at = approval.settled_at.unwrap_or(approval.created_at);
        for hook in self.hooks_for(subject) {
            match &hook.destination {
                Destination::Channel { channel, .. } => {
                    let id = format!("slack_{}_{}", approval.id, hook.name);
                    put_in_outbox(tx, hook, id, Post::card(approval, channel)?).await?;
                }
                Destination::Url(_) if has_moved => enqueue(tx, hook, topic, subject, at).await?,
                Destination::Url(_) => {}
            }
        }
        Ok(())
    }

    pub(crate) async fn tell_of_escalation(
        &self,
        tx: &mut Tx,
        subject: &Subject,
        at: Timestamp,
    ) -> Result<()> {
        for hook in self.hooks_for(subject) {
            enqueue(tx, hook, Topic::Escalated, subject, at).await?;
        }
        Ok(())
    }

    /// Sends one reminder to each webhook that had any due within `period`.
    pub(crate) async fn remind(
        &self,
        tx: &mut Tx,
        subject: &Subject,
        period: RangeInclusive<Timestamp>,
    ) -> Result<()> {
        let just_before = clock::from_millisecond(period.start().as_millisecond() - 1);
        for hook in self.hooks_for(subject).filter(|hook| hook.route.is_awaited_by(subject)) {
            if hook.reminder_after(subject, just_before).is_some_and(|due| period.contains(&due)) {
                enqueue(tx, hook, Topic::Reminder, subject, *period.end()).await?;
            }
        }
        Ok(())
    }

    /// When the first reminder after `time` is due.
    pub(crate) fn next_reminder(&self, subject: &Subject, time: Timestamp) -> Option<Timestamp> {
        self.hooks_for(subject).filter_map(|hook| hook.reminder_after(subject, time)).min()
    }

    fn hooks_for<'a>(&'a self, subject: &'a Subject) -> impl Iterator<Item = &'a Webhook> {
        self.hooks.iter().map(|(hook, _)| hook).filter(|hook| hook.route.takes(subject))
    }
}

impl Webhook {
    /// Reminders are counted from the approval's making.
    fn reminder_after(&self, subject: &Subject, time: Timestamp) -> Option<Timestamp> {
        let (every, made) = (self.remind_every?, subject.approval.created_at);
        let passed = clock::between(made, time).as_millis().checked_div(every.as_millis())?;
        Some(clock::after(made, every.checked_mul(u32::try_from(passed + 1).ok()?)?))
    }
}

async fn enqueue(
    tx: &mut Tx,
    hook: &Webhook,
    topic: Topic,
    subject: &Subject,
    at: Timestamp,
) -> Result<()> {
    let approval = &subject.approval;
    let body = match (&hook.destination, hook.format) {
        _ if !hook.topics.contains(&topic) => None,
        (Destination::Channel { .. }, _) => Post::reply(tx, &hook.name, topic, approval).await?,
        (Destination::Url(_), Format::Json) => Some(message::standard(topic, subject, at)),
        (Destination::Url(_), Format::Slack) => Some(slack::blocks::notice(topic, approval)),
    };
    let Some(body) = body else { return Ok(()) };
    put_in_outbox(tx, hook, format!("msg_{}", uuid::Uuid::now_v7().simple()), body).await
}

/// A message replaces an undelivered one with the same id.
async fn put_in_outbox(tx: &mut Tx, hook: &Webhook, id: String, body: Value) -> Result<()> {
    sql("INSERT INTO outbox (id, webhook, body, attempts, due_at) VALUES ($1, $2, $3, 0, $4)
         ON CONFLICT (id) DO UPDATE SET body = $3")
    .bind(id)
    .bind(hook.name.as_str())
    .bind(body.to_string())
    .bind(clock::now())
    .run(tx)
    .await
    .map(drop)
}
