//! The effects of one event.

use std::ops::Deref;

use crate::{Body, Effect, Want};

/// Everything that one event does. It is empty for a call that does nothing outside its host.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Effects {
    pub(crate) list: Vec<Effect>,
    pub(crate) line_key: Option<Vec<String>>,
    pub(crate) wants: Vec<Want>,
}

impl Effects {
    /// The facts that the call needs, whether or not it has them. There are none unless the event
    /// has a `machine`.
    pub fn wants(&self) -> &[Want] {
        &self.wants
    }

    /// Where the event holds its shell line, such as `["arguments", "command"]`. Spans are byte
    /// ranges of that string.
    pub fn line_key(&self) -> Option<&[String]> {
        self.line_key.as_deref()
    }

    /// The places of the commands, or the tool, that contact the host at `place`: the innermost
    /// ones around it that need an allow.
    pub fn senders(&self, place: usize) -> impl Iterator<Item = usize> {
        let span = |effect: &Effect| effect.span().unwrap_or(0..usize::MAX);
        let host = span(&self.list[place]);
        let around = self.list.iter().enumerate().filter_map(move |(at, effect)| {
            let (own, sends) =
                (span(effect), matches!(effect.body, Body::Command(_) | Body::Event { .. }));
            (sends && effect.needs_allow() && own.start <= host.start && host.end <= own.end)
                .then_some((at, own.len()))
        });
        let least = around.clone().map(|(_, length)| length).min();
        around.filter(move |(_, length)| Some(*length) == least).map(|(at, _)| at)
    }

    /// The effects that get the default unless a rule covers them.
    pub fn needing_allow(&self) -> impl Iterator<Item = &Effect> {
        self.list.iter().filter(|effect| effect.needs_allow())
    }
}

impl Deref for Effects {
    type Target = [Effect];

    fn deref(&self) -> &[Effect] {
        &self.list
    }
}
