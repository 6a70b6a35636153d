//! Statuses, each a word and a shape as well as a colour.

use leptos::prelude::*;
use policy::Decision;
use serde::{Deserialize, Serialize};

use super::{Glyph, Icon, Quoting};

/// What a status means to the reader.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Tone {
    /// Allowed, accepted, passing.
    Allow,
    /// Waiting, or a warning.
    Ask,
    /// Denied, declined, failing.
    Deny,
    /// Worth knowing.
    Info,
    /// Over, or switched off.
    Neutral,
}

impl Tone {
    pub(crate) fn class(self) -> &'static str {
        match self {
            Self::Allow => "allow",
            Self::Ask => "ask",
            Self::Deny => "deny",
            Self::Info => "info",
            Self::Neutral => "neutral",
        }
    }

    fn glyph(self) -> Glyph {
        match self {
            Self::Allow => Glyph::CHECK,
            Self::Ask => Glyph::DIAMOND,
            Self::Deny => Glyph::CROSS,
            Self::Info => Glyph::INFO,
            Self::Neutral => Glyph::DASH,
        }
    }
}

impl From<Decision> for Tone {
    fn from(decision: Decision) -> Self {
        match decision {
            Decision::Allow => Self::Allow,
            Decision::Ask => Self::Ask,
            Decision::Deny => Self::Deny,
        }
    }
}

#[component]
pub(crate) fn Badge(tone: Tone, #[prop(into)] label: String) -> impl IntoView {
    view! { <span class=format!("badge {}", tone.class())><Icon glyph=tone.glyph() />{label}</span> }
}

#[component]
pub(crate) fn DecisionBadge(decision: Decision) -> impl IntoView {
    view! { <Badge tone=decision.into() label=decision.as_str() /> }
}

/// A sentence or two set off from the page.
#[component]
pub(crate) fn Notice(tone: Tone, children: Children) -> impl IntoView {
    view! {
        <div class=format!("notice {}", tone.class())>
            <Icon glyph=tone.glyph() />
            <div class="grow">{children()}</div>
        </div>
    }
}

/// Says what went wrong, aloud too.
#[component]
pub(crate) fn ErrorBox(#[prop(into)] message: String) -> impl IntoView {
    view! { <div role="alert"><Notice tone=Tone::Deny><Quoting message /></Notice></div> }
}

/// Shows what `message` holds, unless it is empty.
#[component]
pub(crate) fn LastError(message: RwSignal<String>) -> AnyView {
    let shown = move || {
        let message = message.try_get().filter(|it| !it.is_empty());
        message.map(|message| view! { <ErrorBox message /> })
    };
    shown.into_any()
}
