//! Forms that work without the WASM. Each posts to the route of its [`Action`].

mod drafts;
mod submit;

#[cfg(feature = "ssr")]
pub(crate) use drafts::DROPPED_NOTICE;
pub(crate) use drafts::{UnsentEdits, changed_forms, is_edited, restore_drafts};
use leptos::prelude::*;
use serde::{Deserialize, Serialize};
pub(crate) use submit::{intercept_forms, on_reply, reset_sent_forms};

use crate::ui::url_part;

macro_rules! actions {
    ($($variant:ident $name:literal,)*) => {
        /// What a form can ask the server to do.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Action {
            $(#[doc = $name] $variant,)*
        }

        impl Action {
            /// Every action.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The last part of its path.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// Where its form posts to.
            pub fn path(self) -> &'static str {
                match self {
                    $(Self::$variant => concat!("/forms/", $name),)*
                }
            }
        }
    };
}

actions! {
    SetUp "set-up",
    SignIn "sign-in",
    SignOut "sign-out",
    AnswerLogin "answer-login",
    Answer "answer",
    AnswerSeveral "answer-several",
    CancelAll "cancel-all",
    SendSample "send-sample",
    RevokeGrant "revoke-grant",
    AddAgent "add-agent",
    ChangeAgent "change-agent",
    PauseAgent "pause-agent",
    PauseAll "pause-all",
    ReplaceAgentToken "replace-agent-token",
    DeleteAgent "delete-agent",
    SetGroupProfiles "set-group-profiles",
    AddPerson "add-person",
    ChangePerson "change-person",
    DeletePerson "delete-person",
    ErasePerson "erase-person",
    ChangePassword "change-password",
    AddToken "add-token",
    RevokeToken "revoke-token",
    DeleteProfiles "delete-profiles",
}

/// What the browser should do once a form has been dealt with.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum FormReply {
    /// Mention this, and show the page as it now is.
    Notice(String),
    /// Show this markup in the form. It holds a secret that cannot be fetched again.
    Reveal(String),
    /// Show this markup in the form, and keep what was typed.
    Refused(String),
    /// Go to this page.
    Go(String),
    /// Load this page afresh, because who is signed in has changed.
    Load(String),
}

#[component]
pub(crate) fn PlainForm(
    action: Action,
    /// The name or id of what the action is done to.
    #[prop(optional, into)]
    target: String,
    /// The page that it is on, which a browser without the WASM comes back to.
    #[prop(into, default = "/".to_owned())]
    page: String,
    /// Markup from the server's last reply to this form.
    #[prop(optional_no_strip)]
    outcome: Option<String>,
    children: Children,
) -> impl IntoView {
    let id = format!("{}-{}", action.name(), url_part(&target));
    let reply_id = format!("reply-to-{id}");
    view! {
        <form id=id method="post" action=action.path() class="stack">
            <input type="hidden" name="_page" value=page />
            <input type="hidden" name="target" value=target />
            {children()}
            <div id=reply_id class="reply kept" tabindex="-1" inner_html=outcome.unwrap_or_default()></div>
        </form>
    }
}
