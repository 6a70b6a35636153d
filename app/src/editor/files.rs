//! Files that a person uploads and downloads.

use leptos::{prelude::*, task::spawn_local};
use policy::yaml::MAX_PROFILE_BYTES;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, File, HtmlAnchorElement, HtmlInputElement, Url};

use super::server_fns::{ImportResult, convert_rules};
use crate::{
    messages::toast,
    navigation::go_to,
    unsent_text::{load_text, remove_text, save_text},
};

const TO_IMPORT: [&str; 2] = ["name of the file to import", "text of the file to import"];

/// `text` as imported, if it is a host's permission file and the server can be asked.
pub(super) async fn as_hosts_file(text: String) -> Option<ImportResult> {
    convert_rules(String::new(), text).await.ok().filter(|it| !it.format.is_empty())
}

pub(super) fn announce_import(name: &str) {
    toast(format!(
        "{name} is another tool's permission file. It can be imported as a new profile."
    ));
}

/// Opens the page that imports, on this file.
pub(super) fn go_to_import(name: String, text: String) {
    announce_import(&name);
    TO_IMPORT.into_iter().zip([name, text]).for_each(|(key, text)| save_text(key, text));
    go_to("/new-profile?from=import");
}

/// The name and text that [`go_to_import`] was given, once.
pub(super) fn take_file_to_import() -> Option<(String, String)> {
    let [name, text] = TO_IMPORT.map(load_text);
    TO_IMPORT.into_iter().for_each(remove_text);
    name.zip(text)
}

/// A file input that gives the chosen file's name and text, or says in `failure` why it cannot.
#[component]
pub(super) fn Upload(
    label: &'static str,
    failure: RwSignal<String>,
    #[prop(into)] on_chosen: Callback<(String, String)>,
) -> AnyView {
    let change = move |event: web_sys::Event| {
        let input: HtmlInputElement = event_target(&event);
        let Some(file) = input.files().and_then(|files| files.get(0)) else { return };
        spawn_local(async move {
            let text = read(&file).await;
            // So that choosing the same file again counts as a change.
            input.set_value("");
            let why =
                text.as_ref().err().map(|why| format!("{} cannot be read: {why}.", file.name()));
            if failure.try_set(why.unwrap_or_default()).is_none() {
                _ = text.map(|text| on_chosen.try_run((file.name(), text)));
            }
        });
    };
    view! { <label class="button upload">{label}<input type="file" class="sr-only" on:change=change /></label> }
        .into_any()
}

async fn read(file: &File) -> Result<String, String> {
    let too_large = || format!("it is over the limit of {} MiB", MAX_PROFILE_BYTES >> 20);
    // UTF-16 takes up to twice the room.
    if file.size() > (2 * MAX_PROFILE_BYTES + 2) as f64 {
        return Err(too_large());
    }
    let buffer =
        JsFuture::from(file.array_buffer()).await.map_err(|_| "the browser could not open it")?;
    let bytes = js_sys::Uint8Array::new(&buffer).to_vec();
    let text = policy::text::decode(&bytes).map_err(|why| why.to_string())?;
    if text.len() > MAX_PROFILE_BYTES { Err(too_large()) } else { Ok(text.into_owned()) }
}

/// Saves `text` as a file named after profile `id`.
pub(super) fn download(id: &str, text: &str) -> Option<()> {
    let blob = Blob::new_with_str_sequence(&js_sys::Array::of1(&text.into())).ok()?;
    let url = Url::create_object_url_with_blob(&blob).ok()?;
    let link: HtmlAnchorElement = document().create_element("a").ok()?.unchecked_into();
    link.set_href(&url);
    link.set_download(&format!(
        "{id}.{}",
        if text.trim_start().starts_with('{') { "json" } else { "yaml" }
    ));
    link.click();
    Url::revoke_object_url(&url).ok()
}
