//! The part of Slack's Web API that the app uses, on loopback, as docs.slack.dev describes it.

use std::sync::{Arc, Mutex};

use axum::http::{HeaderMap, Uri};
use hmac::{Hmac, KeyInit as _, Mac as _};
use serde_json::{Value, json};

pub const TOKEN: &str = "the-bot-token";
/// That of the example in "Verifying requests from Slack".
pub const SIGNING_SECRET: &str = "8f742231b10e8888abcd99yyyzzz85a5";

#[derive(Default)]
pub struct Workspace {
    /// As they now stand, each with its `ts` and its channel's ID.
    pub messages: Vec<Value>,
    pub ephemeral: Vec<Value>,
    pub users: Vec<Value>,
    /// The error for the next call.
    pub failure: Option<&'static str>,
}

pub struct Slack {
    pub url: String,
    pub workspace: Arc<Mutex<Workspace>>,
}

impl Slack {
    pub async fn start() -> Self {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/api", listener.local_addr().unwrap());
        let workspace = Arc::<Mutex<Workspace>>::default();
        let shared = workspace.clone();
        let handler = move |uri: Uri, headers: HeaderMap, body: String| {
            let reply = match shared.lock().unwrap().call(&uri, &headers, &body) {
                Ok(mut reply) => {
                    reply["ok"] = json!(true);
                    reply
                }
                Err(error) => json!({"ok": false, "error": error}),
            };
            std::future::ready(reply.to_string())
        };
        tokio::spawn(axum::serve(listener, axum::Router::new().fallback(handler)).into_future());
        Self { url, workspace }
    }

    pub fn messages(&self) -> Vec<Value> {
        self.workspace.lock().unwrap().messages.clone()
    }
}

impl Workspace {
    fn call(&mut self, uri: &Uri, headers: &HeaderMap, body: &str) -> Result<Value, &'static str> {
        if headers["authorization"] != format!("Bearer {TOKEN}") {
            return Err("invalid_auth");
        }
        self.failure.take().map_or(Ok(()), Err)?;
        let mut message: Value = serde_json::from_str(body).unwrap_or_default();
        let fits = |block: &Value| {
            block["text"]["text"]
                .as_str()
                .is_none_or(|it| (1..=3_000).contains(&it.chars().count()))
        };
        if !message["blocks"].as_array().into_iter().flatten().all(fits) {
            return Err("invalid_blocks");
        }
        match uri.path() {
            "/api/auth.test" => Ok(json!({"team_id": "T1", "user_id": "UBOT"})),
            // It takes no JSON.
            "/api/users.info" => {
                let id = uri.query().and_then(|query| query.strip_prefix("user="));
                let user = self.users.iter().find(|user| user["id"].as_str() == id);
                Ok(json!({"user": user.ok_or("user_not_found")?}))
            }
            "/api/chat.postMessage" => {
                let channel = message["channel"].as_str().ok_or("channel_not_found")?;
                message["channel"] = json!(channel.replace('#', "C").to_uppercase());
                message["ts"] = json!(format!("1503435956.{:06}", self.messages.len()));
                self.messages.push(message.clone());
                Ok(json!({"channel": message["channel"], "ts": message["ts"]}))
            }
            "/api/chat.update" => {
                let is_it =
                    |old: &&mut Value| ["channel", "ts"].iter().all(|key| old[key] == message[key]);
                *self.messages.iter_mut().find(is_it).ok_or("message_not_found")? = message.clone();
                Ok(json!({"channel": message["channel"], "ts": message["ts"]}))
            }
            "/api/chat.postEphemeral" => {
                self.ephemeral.push(message);
                Ok(json!({"message_ts": "1502210682.580145"}))
            }
            _ => Err("unknown_method"),
        }
    }
}

pub fn signature(secret: &str, timestamp: &str, body: &str) -> String {
    let signer = Hmac::<sha2::Sha256>::new_from_slice(secret.as_bytes()).unwrap();
    let signed = signer.chain_update(format!("v0:{timestamp}:{body}")).finalize();
    format!("v0={}", hex::encode(signed.into_bytes()))
}

pub fn buttons(message: &Value) -> Vec<Value> {
    let blocks = message["blocks"].as_array().unwrap().iter();
    blocks.filter_map(|block| block["elements"].as_array()).flatten().cloned().collect()
}

/// The body that Slack sends when `user` presses `button` in `message`.
pub fn click(user: &str, message: &Value, button: &Value) -> String {
    let payload = json!({
        "type": "block_actions",
        "team": {"id": "T1", "domain": "example"},
        "user": {"id": user, "username": "admin", "team_id": "T1"},
        "container": {"type": "message", "message_ts": message["ts"], "channel_id": message["channel"]},
        "channel": {"id": message["channel"], "name": "reviews"},
        "message": message,
        "actions": [button],
    });
    serde_urlencoded::to_string([("payload", payload.to_string())]).unwrap()
}
