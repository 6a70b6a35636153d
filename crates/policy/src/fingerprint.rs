//! Tells identical calls from different ones. Approvals are bound by the server's keyed digest, not this.

use serde_json::Value;

use crate::{Event, number};

/// The same for two events with the same action, tool and payload, whatever the order of their keys.
pub(crate) fn fingerprint(event: &Event) -> String {
    let mut hash = Fnv(0x6c62_272e_07bb_0142_62b8_2175_6295_c58d);
    hash.text(b'a', event.action());
    hash.text(b't', event.tool.as_deref().unwrap_or_default());
    hash.value(&event.arguments);
    hash.value(&event.content);
    // A tool call's context has ids and counters that differ each time; a custom action has only that.
    if event.tool.is_none() {
        hash.value(&event.context);
    }
    format!("{:032x}", hash.0)
}

/// The same for two equal values.
pub(crate) fn fingerprint_value(value: &Value) -> String {
    fingerprint(&Event { content: value.clone(), ..Event::default() })
}

/// 128-bit FNV-1a, which unlike the standard hashers gives the same result in every release.
struct Fnv(u128);

impl Fnv {
    fn bytes(&mut self, bytes: &[u8]) {
        const PRIME: u128 = (1 << 88) + 0x13b;
        for byte in bytes {
            self.0 = (self.0 ^ u128::from(*byte)).wrapping_mul(PRIME);
        }
    }

    fn header(&mut self, tag: u8, length: usize) {
        self.bytes(&[tag]);
        self.bytes(&(length as u64).to_le_bytes());
    }

    fn text(&mut self, tag: u8, text: &str) {
        self.header(tag, text.len());
        self.bytes(text.as_bytes());
    }

    fn value(&mut self, value: &Value) {
        match value {
            Value::Null => self.header(b'0', 0),
            Value::Bool(truth) => self.header(b'b', usize::from(*truth)),
            Value::Number(n) => self.text(b'n', &number::by_value(n)),
            Value::String(text) => self.text(b's', text),
            Value::Array(items) => {
                self.header(b'[', items.len());
                items.iter().for_each(|item| self.value(item));
            }
            Value::Object(entries) => {
                self.header(b'{', entries.len());
                let mut sorted: Vec<_> = entries.iter().collect();
                sorted.sort_unstable_by_key(|(key, _)| *key);
                for (key, item) in sorted {
                    self.text(b'k', key);
                    self.value(item);
                }
            }
        }
    }
}
