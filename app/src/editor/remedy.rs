//! A link from the insights names what asks. This puts the change that ends it into the draft, and
//! opens the review.

use leptos::{prelude::*, task::spawn_local};
use leptos_router::{
    NavigateOptions,
    hooks::{use_location, use_navigate},
};
use serde::{Deserialize, Serialize};

use super::{actions::own_url, draft::Draft};
use crate::{
    Failure,
    ui::{Notice, Tone, Visible},
};

#[derive(Clone, Serialize, Deserialize)]
pub struct RemedyReport {
    /// The draft with the change; none if there is none to make.
    pub(super) text: Option<String>,
    /// What was done, or why nothing was.
    pub(super) words: String,
}

/// `about`, `agent` and `since` are those of the log's filter.
#[server(endpoint = "remedy_profile", input = leptos::server_fn::codec::Json)]
pub async fn remedy_profile(
    id: String,
    text: String,
    about: String,
    agent: Option<String>,
    since: Option<String>,
) -> Result<RemedyReport, Failure> {
    let (service, caller) = crate::request::service_and_caller()?;
    let name = analysis::Topic::parse(&about).map(|it| it.shown().to_owned()).unwrap_or_default();
    let since = since.and_then(|since| since.parse().ok());
    let filter = api::LogFilter { about: Some(about), agent, since, ..Default::default() };
    Ok(match service.propose_remedy(&caller, &id, text.clone(), filter).await {
        Err(error) if error.kind() == api::ErrorKind::Invalid => RemedyReport {
            text: None,
            words: "Mend the draft's errors or discard it, then reload this page.".to_owned(),
        },
        remedy => super::reports::remedy(text, &name, remedy?),
    })
}

#[component]
pub(super) fn Remedy(draft: Draft) -> AnyView {
    let (query, navigate) = (use_location().query, use_navigate());
    let notice = RwSignal::new(None::<(Tone, String)>);
    Effect::new(move || {
        let query = query.get();
        let Some(about) = query.get("about").filter(|_| draft.can_edit) else {
            return notice.update(|it| _ = it.take_if(|_| query.get("review").is_none()));
        };
        notice.set(Some((Tone::Neutral, "Working out the narrowest change…".to_owned())));
        let (id, sent, navigate) = (draft.id(), draft.text.get_untracked(), navigate.clone());
        let (agent, since) = (query.get("agent"), query.get("since"));
        spawn_local(async move {
            let report = remedy_profile(id, sent.clone(), about, agent, since).await;
            let Some(current) = draft.text.try_get_untracked() else { return };
            notice.set(Some(match report {
                Err(failure) => (Tone::Deny, failure.message),
                Ok(_) if current != sent => {
                    (Tone::Ask, "The draft changed meanwhile. Reload to try again.".to_owned())
                }
                Ok(RemedyReport { text: None, words }) => (Tone::Ask, words),
                Ok(RemedyReport { text: Some(text), words }) => {
                    if text != sent {
                        draft.replace(&text);
                    }
                    // Going back must not make the change again.
                    let options = NavigateOptions { replace: true, ..Default::default() };
                    navigate(&own_url(draft, "review"), options);
                    (Tone::Info, words)
                }
            }));
        });
    });
    let shown = move || {
        let (tone, text) = notice.try_get()??;
        Some(view! { <div role="status"><Notice tone><Visible text /></Notice></div> })
    };
    shown.into_any()
}
