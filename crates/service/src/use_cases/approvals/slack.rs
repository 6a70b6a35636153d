//! An answer that comes from a button in Slack.

use std::time::Duration;

use api::{Answer, AnswerAction, ApprovalStatus, ErrorKind, Problem};

use crate::{
    Error, Result, Service,
    webhooks::{
        SlackRequest,
        slack::{app::SlackApp, blocks::needs_the_console, click::Click},
    },
};

/// Slack shows an error unless it is answered within three seconds.
const ACKNOWLEDGE_WITHIN: Duration = Duration::from_secs(2);

impl Service {
    /// Acts on a button, if Slack signed the request. A person who may not answer is told so in
    /// Slack; that is no error here.
    pub async fn answer_from_slack(&self, request: SlackRequest<'_>) -> Result<()> {
        let app = self.approval_store().webhooks.slack.clone();
        let app = app.ok_or_else(|| Error::not_found("Slack app in this server's config"))?;
        let click = app.read_click(request).inspect_err(|error| {
            tracing::warn!(%error, "refused a request that claims to be Slack's");
        })?;
        let Some(click) = click else { return Ok(()) };
        let service = self.clone();
        let task = self.run_to_completion(async move {
            if let Err(refusal) = service.answer_click(&app, &click).await
                && let Some(channel) = &click.channel
            {
                let why = Problem::from(refusal).detail;
                app.tell(channel, &click.user, &format!("Not answered. {why}")).await;
            }
            Ok(())
        });
        tokio::time::timeout(ACKNOWLEDGE_WITHIN, task).await.unwrap_or(Ok(()))
    }

    async fn answer_click(&self, app: &SlackApp, click: &Click) -> Result<()> {
        let name = app.account_of(&click.user).await.map_err(|failure| {
            let detail = format!("Asked who you are, Slack {}.", failure.fault);
            Error::unavailable("slack_unavailable", detail)
        })?;
        let caller = match name {
            Some(name) => self.person_named(&name).await?,
            None => None,
        };
        let caller = caller.ok_or_else(|| {
            Error::forbidden(format!(
                "No active Countersign account belongs to you. Give an admin your Slack ID, {}.",
                click.user
            ))
        })?;
        let seen = self.visible_approval(&caller, &click.approval).await.map_err(|error| {
            match error.kind() {
                ErrorKind::NotFound => Error::forbidden("It is not one that you can answer."),
                _ => error,
            }
        })?;
        if click.action == AnswerAction::Accept
            && seen.status == ApprovalStatus::Pending
            && let Some(why) = needs_the_console(&self.approval_store().view(&seen, &caller))
        {
            return Err(Error::forbidden(why));
        }
        let answer = Answer { revision: Some(click.revision), ..click.action.into() };
        self.answer_via(Some("slack"), &caller, &click.approval, answer).await.map(drop)
    }
}
