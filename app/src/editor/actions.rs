//! What can be done with the profile as a whole.

use leptos::{prelude::*, task::spawn_local};

use super::{
    draft::Draft,
    draft_store::DraftStore,
    files::{Upload, as_hosts_file, download, go_to_import},
    server_fns::delete_profile,
};
use crate::{
    dom::focus_soon,
    messages::toast,
    navigation::go_to,
    props::profile_url,
    ui::{Badge, Button, Confirm, Tone, url_part},
};

/// The address of the editor, with `query`.
pub(super) fn own_url(draft: Draft, query: &str) -> String {
    let is_new = draft.base.read_untracked().number == 0;
    let query: Vec<_> = [if is_new { "draft" } else { "" }, query]
        .into_iter()
        .filter(|it| !it.is_empty())
        .collect();
    profile_url(&draft.id()) + if query.is_empty() { "" } else { "?" } + &query.join("&")
}

#[component]
pub(super) fn Actions(draft: Draft) -> AnyView {
    let is_changed = Memo::new(move |_| draft.is_changed());
    let state = move || {
        let (tone, label) = match (draft.base.read().number, is_changed.get()) {
            (0, _) => (Tone::Ask, "Not published yet".to_owned()),
            (number, true) => (Tone::Ask, format!("Draft of version {number}")),
            (number, false) => (Tone::Neutral, format!("Version {number}")),
        };
        view! { <Badge tone label /> }
    };
    let versions = move || {
        let href = format!("{}/versions", profile_url(&draft.id()));
        (draft.base.read().number > 0).then(|| view! { <a class="button" href=href>"Versions"</a> })
    };
    let take_upload = move |name: String, text: String| {
        spawn_local(async move {
            match as_hosts_file(text.clone()).await {
                _ if draft.text.is_disposed() => {}
                Some(_) => go_to_import(name, text),
                None => {
                    draft.replace(&text);
                    toast(format!("{name} is now the draft."));
                }
            }
        });
    };
    let review = move || match draft.newer.get_untracked() {
        Some(_) => focus_soon("merge"),
        None => go_to(&own_url(draft, "review")),
    };
    let changes = draft.can_edit.then(|| {
        view! {
            <Upload label="Upload" failure=draft.failure on_chosen=take_upload />
            <a class="button" href=format!("/new-profile?from=copy&of={}", url_part(&draft.id()))>"Copy"</a>
            <Delete draft />
            <Button class="primary needs-wasm" id="review" on_click=review>"Review and publish"</Button>
        }
    });
    view! {
        <div class="row profile-actions">
            <span data-testid="draft-state">{state}</span>
            {versions}
            <Button class="needs-wasm" on_click=move || _ = download(&draft.id(), &draft.source())>"Download"</Button>
            {changes}
        </div>
    }
    .into_any()
}

#[component]
fn Delete(draft: Draft) -> AnyView {
    let store = DraftStore::of_viewer();
    let delete = move || {
        let (id, store) = (draft.id(), store.clone());
        let is_new = draft.base.read_untracked().number == 0;
        spawn_local(async move {
            let refusal = if is_new { Ok(None) } else { delete_profile(id.clone()).await };
            match refusal.unwrap_or_else(|failure| Some(failure.message)) {
                Some(refusal) => _ = draft.failure.try_set(refusal),
                None => {
                    store.remove(&id);
                    toast(format!("Deleted {id}."));
                    if !draft.failure.is_disposed() {
                        go_to("/profiles");
                    }
                }
            }
        });
    };
    view! {
        <Confirm label="Delete" question="Its agents will be denied everything until they get another profile. Its versions are kept, and can be restored.">
            <Button class="danger" on_click=delete>"Delete the profile"</Button>
        </Confirm>
    }
    .into_any()
}
