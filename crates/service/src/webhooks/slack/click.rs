//! Reading Slack's word that somebody pressed a button.

use api::{AnswerAction, ErrorKind};
use hmac::Mac as _;
use serde::Deserialize;
use serde_json::Value;

use super::{
    app::SlackApp,
    blocks::{ACCEPT, DECLINE},
};
use crate::{Error, Result, clock};

/// How far a request's time stamp may be from this server's clock.
const TOLERANCE_SECONDS: u64 = 300;

/// A request that claims to be Slack's.
#[derive(Debug, Clone, Copy)]
pub struct SlackRequest<'a> {
    /// The header `X-Slack-Request-Timestamp`.
    pub timestamp: Option<&'a str>,
    /// The header `X-Slack-Signature`.
    pub signature: Option<&'a str>,
    /// The body, exactly as it came.
    pub body: &'a [u8],
}

/// An answer that Slack vouches for.
pub(crate) struct Click {
    /// Slack's ID of the person.
    pub(crate) user: String,
    pub(crate) channel: Option<String>,
    pub(crate) approval: String,
    /// The one that the message showed.
    pub(crate) revision: u32,
    pub(crate) action: AnswerAction,
}

#[derive(Deserialize)]
struct Form {
    payload: String,
}

impl SlackApp {
    /// `None` for an interaction that is no answer.
    pub(crate) fn read_click(&self, request: SlackRequest) -> Result<Option<Click>> {
        self.verify(request)?;
        let malformed = || Error::malformed("malformed_payload", "This is no payload of Slack's.");
        let form: Form = serde_urlencoded::from_bytes(request.body).map_err(|_| malformed())?;
        let payload: Value = serde_json::from_str(&form.payload).map_err(|_| malformed())?;
        let button = &payload["actions"][0];
        let action = match button["action_id"].as_str() {
            _ if payload["type"] != "block_actions" => return Ok(None),
            Some(ACCEPT) => AnswerAction::Accept,
            Some(DECLINE) => AnswerAction::Decline,
            _ => return Ok(None),
        };
        let click = || {
            let (approval, revision) = button["value"].as_str()?.split_once(':')?;
            Some(Click {
                user: payload["user"]["id"].as_str()?.to_owned(),
                channel: payload["channel"]["id"].as_str().map(str::to_owned),
                approval: approval.to_owned(),
                revision: revision.parse().ok()?,
                action,
            })
        };
        click().map(Some).ok_or_else(malformed)
    }

    fn verify(&self, request: SlackRequest) -> Result<()> {
        let refused = |code, detail| Err(Error::new(ErrorKind::Unauthenticated, code, detail));
        let Some((timestamp, signature)) = request.timestamp.zip(request.signature) else {
            let detail = "The request needs `X-Slack-Signature` and `X-Slack-Request-Timestamp`.";
            return refused("invalid_signature", detail);
        };
        let signature = signature.strip_prefix("v0=").and_then(|it| hex::decode(it).ok());
        let signed = self.verifier.clone().chain_update(format!("v0:{timestamp}:"));
        if signed.chain_update(request.body).verify_slice(&signature.unwrap_or_default()).is_err() {
            let detail = "The signature does not fit; check `signing_secret` in `[slack]`.";
            return refused("invalid_signature", detail);
        }
        let off_by = timestamp.parse().map(|sent| clock::now().as_second().abs_diff(sent));
        if !off_by.is_ok_and(|seconds| seconds <= TOLERANCE_SECONDS) {
            let detail = "The time stamp is over five minutes from this server's clock.";
            return refused("stale_timestamp", detail);
        }
        Ok(())
    }
}
