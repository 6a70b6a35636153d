//! Keyed hashes: an agent can neither predict nor collide them, and they reveal no payload.

use api::ApprovalKind;
use hmac::{Hmac, KeyInit, Mac};
use policy::{Event, number};
use serde_json::Value;
use sha2::Sha256;

use crate::{Error, Result, db::Db, installation::InstallationValue, secret};

pub(crate) struct Keys(Hmac<Sha256>);

/// The row ids of one session.
#[derive(Debug, Clone, Copy)]
pub(crate) struct SessionIds {
    pub(crate) anchor: i64,
    pub(crate) memory: i64,
}

impl Keys {
    pub(crate) async fn load(db: &Db) -> Result<Self> {
        let key = InstallationValue::DigestKey.get_or_set(db, &secret::mint("")).await?;
        Hmac::new_from_slice(key.as_bytes()).map(Self).map_err(Error::internal)
    }

    /// The row id of a call, which is known by its agent, session, action and id.
    pub(crate) fn call(&self, kind: ApprovalKind, agent_id: i64, event: &Event) -> i64 {
        let mut hasher =
            self.hasher(if kind == ApprovalKind::Call { b'c' } else { b'q' }, agent_id);
        for part in [event.session.as_deref(), Some(event.action()), event.call_id.as_deref()] {
            hasher.optional(part);
        }
        hasher.ids()[0]
    }

    /// The row id of something that a machine has uploaded.
    pub(crate) fn upload(&self, agent_id: i64, id: &str) -> i64 {
        let mut hasher = self.hasher(b'u', agent_id);
        hasher.text(id);
        hasher.ids()[0]
    }

    pub(crate) fn session(&self, agent_id: i64, event: &Event) -> Option<SessionIds> {
        Some(self.session_named(agent_id, event.session.as_deref()?))
    }

    pub(crate) fn session_named(&self, agent_id: i64, session: &str) -> SessionIds {
        let mut hasher = self.hasher(b's', agent_id);
        hasher.text(session);
        let [anchor, memory] = hasher.ids();
        SessionIds { anchor, memory }
    }

    /// A digest of all of `event` but its `call_id`, whatever the order of its keys.
    pub(crate) fn payload(&self, kind: ApprovalKind, agent_id: i64, event: &Event) -> String {
        let Event {
            action: _,
            call_id: _,
            session,
            client,
            tool,
            arguments,
            content,
            context,
            cwd,
            project,
            home,
            links,
            machine,
            interactive,
        } = event;
        let mut hasher =
            self.hasher(if kind == ApprovalKind::Call { b'C' } else { b'Q' }, agent_id);
        hasher.text(event.action());
        for part in [session, client, tool, cwd, project, home] {
            hasher.optional(part.as_deref());
        }
        for payload in [arguments, content, context] {
            hasher.value(payload);
        }
        hasher.tagged(b'i', usize::from(interactive.unwrap_or(true)));
        for (link, target) in links {
            hasher.text(link);
            hasher.text(target);
        }
        if let Some(machine) = machine {
            hasher.value(&serde_json::json!(machine));
        }
        hex::encode(hasher.0.finalize().into_bytes())
    }

    /// A digest of a result's `content`, short enough to keep in each entry.
    pub(crate) fn result(&self, agent_id: i64, content: &Value) -> String {
        let mut hasher = self.hasher(b'r', agent_id);
        hasher.value(content);
        hex::encode(&hasher.0.finalize().into_bytes()[..16])
    }

    fn hasher(&self, purpose: u8, agent_id: i64) -> Hasher {
        Hasher(self.0.clone().chain_update([purpose]).chain_update(agent_id.to_be_bytes()))
    }
}

/// Gives each part a tag and a length, so that no two inputs run together alike.
struct Hasher(Hmac<Sha256>);

impl Hasher {
    fn tagged(&mut self, tag: u8, length: usize) {
        self.0.update(&[tag]);
        self.0.update(&(length as u32).to_be_bytes());
    }

    fn text(&mut self, text: &str) {
        self.tagged(b't', text.len());
        self.0.update(text.as_bytes());
    }

    fn optional(&mut self, text: Option<&str>) {
        match text {
            Some(text) => self.text(text),
            None => self.tagged(b'-', 0),
        }
    }

    fn value(&mut self, value: &Value) {
        match value {
            Value::String(text) => self.text(text),
            Value::Array(items) => {
                self.tagged(b'[', items.len());
                items.iter().for_each(|item| self.value(item));
            }
            Value::Object(members) => {
                self.tagged(b'{', members.len());
                let mut members: Vec<_> = members.iter().collect();
                members.sort_unstable_by_key(|(key, _)| *key);
                for (key, member) in members {
                    self.text(key);
                    self.value(member);
                }
            }
            scalar => {
                self.tagged(b'=', 0);
                self.text(
                    &scalar.as_number().map_or_else(|| scalar.to_string(), number::canonical),
                );
            }
        }
    }

    fn ids(self) -> [i64; 2] {
        let digest = self.0.finalize().into_bytes();
        let (words, _) = digest.as_chunks();
        [i64::from_be_bytes(words[0]), i64::from_be_bytes(words[1])]
    }
}
