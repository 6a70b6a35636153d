//! The `[slack]` section of the config file, and the calls of Slack's Web API.

use std::{collections::BTreeMap, time::Duration};

use hmac::{Hmac, KeyInit as _};
use reqwest::{Client, RequestBuilder, Url, header::CONTENT_TYPE};
use serde::Deserialize;
use serde_json::{Value, json};
use sha2::Sha256;
use tokio::sync::OnceCell;

use super::blocks::escape;
use crate::{
    outbound::{self, DeliveryFailure},
    webhooks::config::setting,
};

const API_URL: &str = "https://slack.com/api";
const TIMEOUT: Duration = Duration::from_secs(15);
const MOST_REPLY_BYTES: usize = 1 << 20;

/// A Slack app. It has no `Debug`, since it may hold secrets.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SlackConfig {
    bot_token: Option<String>,
    bot_token_env: Option<String>,
    signing_secret: Option<String>,
    signing_secret_env: Option<String>,
    api_url: Option<String>,
    /// Accounts' names, by Slack's member ID.
    #[serde(default)]
    users: BTreeMap<String, String>,
    #[serde(default)]
    match_email: bool,
}

/// A checked config, with its secrets read.
pub(crate) struct SlackApp {
    client: Client,
    api_url: Url,
    token: String,
    pub(super) verifier: Hmac<Sha256>,
    users: BTreeMap<String, String>,
    match_email: bool,
    /// The ID of the workspace that the token is for.
    workspace: OnceCell<String>,
}

impl SlackConfig {
    pub(in crate::webhooks) fn resolve(self) -> Result<SlackApp, String> {
        let required = |key: &str, value, variable| {
            let value = setting(key, value, variable)?.map(|it| it.trim().to_owned());
            value.filter(|it| !it.is_empty()).ok_or(format!("needs a `{key}` or a `{key}_env`"))
        };
        let token = required("bot_token", self.bot_token, self.bot_token_env)?;
        let secret = required("signing_secret", self.signing_secret, self.signing_secret_env)?;
        if self.users.is_empty() && !self.match_email {
            return Err("must say who is who, with `users` or `match_email = true`".to_owned());
        }
        let api_url = self.api_url.as_deref().unwrap_or(API_URL).trim_end_matches('/');
        let client = outbound::client_builder().timeout(TIMEOUT).build();
        Ok(SlackApp {
            client: client.map_err(|error| error.to_string())?,
            api_url: outbound::http_url(&format!("{api_url}/"))
                .map_err(|fault| format!("`api_url` {fault}"))?,
            token,
            verifier: Hmac::new_from_slice(secret.as_bytes()).map_err(|error| error.to_string())?,
            users: self.users,
            match_email: self.match_email,
            workspace: OnceCell::new(),
        })
    }
}

impl SlackApp {
    /// The name of the account that a Slack user would have.
    pub(crate) async fn account_of(&self, user: &str) -> Result<Option<String>, DeliveryFailure> {
        if self.users.contains_key(user) || !self.match_email {
            return Ok(self.users.get(user).cloned());
        }
        let workspace = self.workspace.get_or_try_init(|| self.own_workspace()).await?;
        let mut url = self.url_of("users.info")?;
        url.query_pairs_mut().append_pair("user", user);
        let reply = self.call(self.client.get(url)).await?;
        let user = &reply["user"];
        // In a shared channel, another company's admin decides what its people's addresses are.
        let is_vouched_for = user["team_id"] == workspace.as_str()
            && user["is_email_confirmed"] != false
            && ["deleted", "is_bot", "is_stranger"].iter().all(|flag| user[flag] != true);
        let address = user["profile"]["email"].as_str().filter(|it| it.contains('@'));
        Ok(address.filter(|_| is_vouched_for).map(str::to_owned))
    }

    /// Shows `text` to one person alone.
    pub(crate) async fn tell(&self, channel: &str, user: &str, text: &str) {
        let text = escape(text);
        let block = json!({"type": "section", "text": {"type": "plain_text", "text": text}});
        let message = json!({"channel": channel, "user": user, "text": text, "blocks": [block]});
        if let Err(DeliveryFailure { fault, .. }) = self.post("chat.postEphemeral", &message).await
        {
            tracing::warn!(user, "cannot tell why an answer was refused: Slack {fault}");
        }
    }

    pub(super) async fn post(&self, method: &str, body: &Value) -> Result<Value, DeliveryFailure> {
        let request = self.client.post(self.url_of(method)?);
        let request = request.header(CONTENT_TYPE, "application/json; charset=utf-8");
        self.call(request.body(body.to_string())).await
    }

    async fn own_workspace(&self) -> Result<String, DeliveryFailure> {
        let reply = self.post("auth.test", &json!({})).await?;
        let id = reply["team_id"].as_str().ok_or_else(|| "named no workspace".to_owned())?;
        Ok(id.to_owned())
    }

    fn url_of(&self, method: &str) -> Result<Url, String> {
        self.api_url.join(method).map_err(|error| format!("has no address ({error})"))
    }

    /// Slack gives most of its refusals with the status 200.
    async fn call(&self, request: RequestBuilder) -> Result<Value, DeliveryFailure> {
        let response = outbound::deliver(request.bearer_auth(&self.token)).await?;
        let body = outbound::read_at_most(response, MOST_REPLY_BYTES).await;
        let body = body.map_err(|error| outbound::describe(&error))?.unwrap_or_default();
        let reply: Value = serde_json::from_slice(&body).unwrap_or_default();
        match reply["error"].as_str() {
            _ if reply["ok"] == true => Ok(reply),
            Some(error) => Err(refusal(error).into()),
            None => Err("gave an answer that is not of its API".to_owned().into()),
        }
    }
}

/// The fault for one of Slack's error codes.
pub(super) fn refusal(error: &str) -> String {
    format!("answered `{}`", error.chars().take(100).collect::<String>())
}
