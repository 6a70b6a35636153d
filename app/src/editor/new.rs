//! A new profile: from a starter, an import, a file, another profile or nothing.

use leptos::{prelude::*, task::spawn_local};
use leptos_router::hooks::use_location;

use super::{
    draft_store::DraftStore,
    files::{Upload, announce_import, as_hosts_file, take_file_to_import},
    server_fns::{ImportResult, PublishResult, convert_rules, origin_text, publish_profile},
};
use crate::{
    messages::toast,
    navigation::go_to,
    props::{Origin, Origins, Version, profile_url, unix_lines},
    ui::{Button, Input, LastError, PageHeader, Submit, TextArea, Visible},
};

const EMPTY: &str = "default: ask\nrules: []\n";
const SOURCES: [(&str, &str); 5] = [
    ("starter", "Starter"),
    ("import", "Import"),
    ("upload", "Upload"),
    ("copy", "Copy"),
    ("empty", "Empty"),
];

#[derive(Clone, Copy)]
struct NewProfileForm {
    source: RwSignal<String>,
    /// The starter, the format or the profile.
    origin: RwSignal<String>,
    /// The uploaded or pasted text.
    text: RwSignal<String>,
    file_name: RwSignal<String>,
    converted: RwSignal<Option<ImportResult>>,
    id: RwSignal<String>,
    fault: RwSignal<String>,
    /// What is wrong with the file, as against the rest.
    file_fault: RwSignal<String>,
}

#[component]
pub(crate) fn NewProfile(origins: Origins) -> AnyView {
    let query = use_location().query.get_untracked();
    let source = query.get("from").filter(|from| SOURCES.iter().any(|source| source.0 == from));
    let start = NewProfileForm {
        source: RwSignal::new(source.unwrap_or_else(|| "starter".to_owned())),
        origin: RwSignal::new(query.get("of").unwrap_or_default()),
        text: RwSignal::default(),
        file_name: RwSignal::default(),
        converted: RwSignal::new(None),
        id: RwSignal::default(),
        fault: RwSignal::default(),
        file_fault: RwSignal::default(),
    };
    Effect::new(move || {
        _ = take_file_to_import().map(|(name, text)| untrack(|| start.take_file(name, text)));
    });
    let tab = move |(source, name): (&'static str, &'static str)| {
        let choose = move || {
            start.source.set(source.to_owned());
            start.take(String::new(), String::new());
        };
        view! { <Button pressed={*start.source.read() == source} on_click=choose>{name}</Button> }
    };
    let fields = move || {
        match start.source.get().as_str() {
        "starter" => view! { <Choices form=start legend="Starter" origins=origins.starters.clone() /> }.into_any(),
        "copy" => view! { <Choices form=start legend="Profile to copy" origins=origins.profiles.clone() /> }.into_any(),
        "import" => view! { <Import form=start formats=origins.formats.clone() /> }.into_any(),
        "upload" => view! { <FileChoice form=start label="Choose a YAML or JSON profile" /> }.into_any(),
        _ => view! { <p class="muted">"It has no rules, and asks a person about every call."</p> }.into_any(),
    }
    };

    let store = DraftStore::of_viewer();
    let is_sending = RwSignal::new(false);
    let create = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let store = store.clone();
        if !std::mem::replace(&mut *is_sending.write(), true) {
            spawn_local(async move {
                match start.create(store).await {
                    Ok(Some(url)) if !is_sending.is_disposed() => return go_to(&url),
                    outcome => _ = start.fault.try_set(outcome.err().unwrap_or_default()),
                }
                is_sending.try_set(false);
            });
        }
    };
    view! {
        <div class="page narrow">
            <div class="stack tight"><a class="crumb" href="/profiles">"Profiles"</a><PageHeader title="New profile" /></div>
            <form class="card padded stack needs-wasm new-profile" aria-busy=move || is_sending.try_get()?.then_some("true") on:submit=create>
                <div class="row"><div class="segmented">{move || Vec::from(SOURCES.map(tab))}</div></div>
                {fields}
                <Input
                    id="profile-id"
                    label="Name"
                    mono=true
                    example="backend-team"
                    hint="Letters, digits, dots, dashes and underscores."
                    on_input=move |id: String| start.id.set(id)
                />
                <LastError message=start.fault />
                <div class="row"><Submit class="primary">"Create profile"</Submit></div>
            </form>
        </div>
    }
    .into_any()
}

#[component]
fn Choices(form: NewProfileForm, legend: &'static str, origins: Vec<Origin>) -> AnyView {
    if !origins.iter().any(|it| it.id == *form.origin.read_untracked()) {
        form.origin.set(origins.first().map(|it| it.id.clone()).unwrap_or_default());
    }
    let choice = |Origin { id, title, about }| {
        let is_chosen = id == *form.origin.read_untracked();
        let choose = move |_| {
            form.origin.set(id.clone());
            form.converted.set(None);
        };
        view! {
            <label class="choice">
                <input type="radio" name="origin" checked=is_chosen prop:checked=is_chosen on:change=choose />
                <span><strong>{title}</strong><span class="hint">{about}</span></span>
            </label>
        }
    };
    let choices: Vec<_> = origins.into_iter().map(choice).collect();
    view! { <fieldset><legend>{legend}</legend><div class="origins">{choices}</div></fieldset> }
        .into_any()
}

#[component]
fn FileChoice(form: NewProfileForm, label: &'static str) -> AnyView {
    let take = move |name: String, text: String| form.take_file(name, text);
    view! {
        <div class="row">
            <Upload label failure=form.file_fault on_chosen=take />
            <span class="mono">{move || view! { <Visible text=form.file_name.get() /> }}</span>
        </div>
        <LastError message=form.file_fault />
    }
    .into_any()
}

#[component]
fn Import(form: NewProfileForm, formats: Vec<Origin>) -> AnyView {
    let paste = move |text: String| {
        form.text.set(text);
        form.converted.set(None);
    };
    let text = move || {
        form.file_name.track();
        view! { <TextArea id="pasted" label="Or paste it" value=form.text.get_untracked() on_input=paste /> }
    };
    let outcome = move || {
        match form.converted.get() {
        Some(converted) => view! { <div class="stack" inner_html=converted.html></div> }.into_any(),
        None => view! { <div class="row"><Button on_click=move || form.preview()>"Convert"</Button></div> }.into_any(),
    }
    };
    view! {
        <div class="stack">
            <Choices form legend="The rules come from" origins=formats />
            <FileChoice form label="Choose the file" />
            {text}
            {outcome}
        </div>
    }
    .into_any()
}

impl NewProfileForm {
    fn take(self, file_name: String, text: String) {
        self.file_name.set(file_name);
        self.text.set(text);
        self.converted.set(None);
        self.file_fault.set(String::new());
    }

    fn take_file(self, name: String, text: String) {
        self.take(name, text);
        spawn_local(async move {
            let is_imported = self.import_if_a_hosts_file().await;
            if !is_imported && self.source.try_get_untracked().is_some_and(|it| it == "import") {
                self.preview();
            }
        });
    }

    /// Shows the text as an import, in the format that it has, and says whether it did.
    async fn import_if_a_hosts_file(self) -> bool {
        let text = self.text.get_untracked();
        let converted = as_hosts_file(text.clone()).await;
        let Some(converted) = converted.filter(|_| self.text.try_get_untracked() == Some(text))
        else {
            return false;
        };
        if *self.source.read_untracked() != "import" {
            announce_import(&self.file_name.read_untracked());
        }
        self.origin.set(converted.format.clone());
        self.converted.set(Some(converted));
        self.source.set("import".to_owned());
        true
    }

    fn preview(self) {
        spawn_local(async move {
            _ = self.file_fault.try_set(self.convert().await.err().unwrap_or_default())
        });
    }

    async fn convert(self) -> Result<(), String> {
        let text = self.text.get_untracked();
        if text.trim().is_empty() {
            return Err("Choose a file, or paste one.".to_owned());
        }
        let converted = convert_rules(self.origin.get_untracked(), text.clone())
            .await
            .map_err(|it| it.message)?;
        if self.text.try_get_untracked() == Some(text) {
            self.converted.set(Some(converted));
        }
        Ok(())
    }

    /// Gives the page to go to. A text with mistakes opens as a draft, where they are marked.
    async fn create(self, store: DraftStore) -> Result<Option<String>, String> {
        let (id, origin) = (self.id.get_untracked().trim().to_owned(), self.origin.get_untracked());
        if id.is_empty() {
            return Err("Give the profile a name.".to_owned());
        }
        let (text, note) = match self.source.get_untracked().as_str() {
            source @ ("starter" | "copy") => {
                let text = origin_text(origin.clone(), source == "starter")
                    .await
                    .map_err(|it| it.message)?;
                (
                    text,
                    format!(
                        "{} {origin}",
                        if source == "copy" { "Copied from" } else { "From the starter" }
                    ),
                )
            }
            // Its warnings have to be on show first.
            "import" => match self.converted.get_untracked().filter(|it| !it.profile.is_empty()) {
                Some(converted) => (converted.profile, format!("Imported from {origin}")),
                None => return self.convert().await.map(|()| None),
            },
            "upload" if self.file_name.read_untracked().is_empty() => {
                return Err("Choose a file.".to_owned());
            }
            "upload" => {
                let (text, name) = (self.text.get_untracked(), self.file_name.get_untracked());
                if self.import_if_a_hosts_file().await {
                    return Ok(None);
                }
                (text, format!("Uploaded {name}"))
            }
            _ => (EMPTY.to_owned(), String::new()),
        };
        match publish_profile(id.clone(), text.clone(), note, 0).await.map_err(|it| it.message)? {
            PublishResult::Published(_) => {
                toast(format!("Created {id}."));
                Ok(Some(profile_url(&id)))
            }
            PublishResult::Faulty(_)
                if store.get(&id).is_none()
                    && store.put(&id, &Version::default(), &unix_lines(&text)) =>
            {
                toast("It cannot be published as it is, so it opens as a draft.");
                Ok(Some(format!("{}?draft", profile_url(&id))))
            }
            PublishResult::Stale => Err(format!("There is already a profile named {id}.")),
            PublishResult::Faulty(why) | PublishResult::Refused(why) => Err(why),
        }
    }
}
