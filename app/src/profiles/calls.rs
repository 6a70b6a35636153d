//! The server functions of the profile pages. A refusal that a person is likely to meet comes back
//! as a value, since browsers report every failed request as an error.

use api::ProfileSources;
use leptos::{
    prelude::*,
    server_fn::codec::{ByteStream, Json, Streaming},
};
use serde::{Deserialize, Serialize};

#[cfg(feature = "ssr")]
use super::drawn;
use super::{shelf::Version, simulator::Case};
use crate::Failure;
#[cfg(feature = "ssr")]
use crate::backend;

/// All that the editor needs.
#[derive(Clone, Serialize, Deserialize)]
pub struct Opened {
    pub(super) id: String,
    pub(super) live: Version,
    /// The other profiles, and the server's checks.
    pub(super) library: ProfileSources,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Saved {
    Published(Version),
    /// Another version is live than the one that the text was made from.
    Stale,
    /// The text has mistakes, or a test fails.
    Faulty(String),
    Refused(String),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Reviewed {
    pub(super) live_version: u32,
    /// Why it cannot be published; empty if it can.
    pub(super) obstacle: String,
    /// The HTML above the replay, below it, and beside the button.
    pub(super) html: [String; 3],
}

/// One line of a replay's stream.
#[derive(Serialize, Deserialize)]
pub(super) struct Progress {
    pub(super) is_done: bool,
    pub(super) percent: u32,
    pub(super) html: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Versions {
    pub(super) html: String,
    pub(super) live_version: u32,
    /// The version that is compared with an earlier one.
    pub(super) shown: Version,
}

/// What a new profile can start from. Each has an id, a title and a line about it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Origins {
    pub(super) starters: Vec<[String; 3]>,
    pub(super) formats: Vec<[String; 3]>,
    pub(super) profiles: Vec<[String; 3]>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Converted {
    /// Empty if the file cannot be read at all.
    pub(super) profile: String,
    pub(super) html: String,
}

#[server(endpoint = "profile_table", input = Json)]
pub async fn profile_table() -> Result<String, Failure> {
    let (service, caller) = backend()?;
    Ok(drawn::profiles(&service.list_profiles(&caller).await?))
}

/// With `may_be_new`, a profile that does not exist opens as version 0.
#[server(endpoint = "open_profile", input = Json)]
pub async fn open_profile(id: String, may_be_new: bool) -> Result<Opened, Failure> {
    let (service, caller) = backend()?;
    let mut library = service.profile_sources(&caller).await?;
    let live = match library.sources.remove(&id) {
        None if may_be_new => Version::default(),
        _ => version_of(service.get_profile(&caller, &id).await?),
    };
    Ok(Opened { id, live, library })
}

#[server(endpoint = "publish_profile", input = Json)]
pub async fn publish_profile(
    id: String,
    text: String,
    note: String,
    base: u32,
) -> Result<Saved, Failure> {
    let (service, caller) = backend()?;
    let note = Some(note.trim().to_owned()).filter(|note| !note.is_empty());
    let save = api::SaveProfile { source: text, note, if_version: Some(base) };
    let problem = match service.save_profile(&caller, &id, save).await {
        Ok(profile) => return Ok(Saved::Published(version_of(profile))),
        Err(error) if matches!(error.status(), 400 | 409 | 412 | 413 | 422) => {
            api::Problem::from(error)
        }
        Err(error) => return Err(error.into()),
    };
    Ok(match problem.code.as_str() {
        "version_conflict" => Saved::Stale,
        code if code == "tests_failed" || !problem.errors.is_empty() => {
            Saved::Faulty(problem.detail)
        }
        _ => Saved::Refused(problem.detail),
    })
}

/// Deletes one profile, or without an id all of them. Gives the reason if it is still needed.
#[server(endpoint = "delete_profiles", input = Json)]
pub async fn delete_profiles(id: Option<String>, is_confirmed: bool) -> Result<String, Failure> {
    let (service, caller) = backend()?;
    let deleted = match id {
        Some(id) => service.delete_profile(&caller, &id).await,
        None => service.clear_profiles(&caller, is_confirmed).await.map(drop),
    };
    match deleted {
        Err(error) if error.status() == 409 => Ok(api::Problem::from(error).detail),
        other => Ok(other.map(|()| String::new())?),
    }
}

/// The versions, and what changed between two: by default, in the latest.
#[server(endpoint = "profile_versions", input = Json)]
pub async fn profile_versions(
    id: String,
    from: Option<u32>,
    to: Option<u32>,
) -> Result<Versions, Failure> {
    let (service, caller) = backend()?;
    let versions = service.list_profile_versions(&caller, &id).await?;
    let numbers = || versions.iter().map(|version| version.version);
    let live_version = numbers().max().unwrap_or(0);
    let new = service.get_profile_version(&caller, &id, to.unwrap_or(live_version)).await?;
    let old = match from.or(numbers().filter(|number| *number < new.version).max()) {
        Some(number) => Some(service.get_profile_version(&caller, &id, number).await?),
        None => None,
    };
    let is_admin =
        matches!(&caller, service::Caller::Person(person) if person.role == api::Role::Admin);
    let html = drawn::versions(&id, &versions, old.as_ref(), &new, is_admin);
    let shown =
        Version { number: new.version, author: new.author, text: new.source.unwrap_or_default() };
    Ok(Versions { html, live_version, shown })
}

#[server(endpoint = "profile_origins", input = Json)]
pub async fn profile_origins() -> Result<Origins, Failure> {
    let (service, caller) = backend()?;
    let profiles = service.list_profiles(&caller).await?;
    let starter = |it: &policy::starters::Starter| [it.id, it.title, it.summary].map(str::to_owned);
    let format =
        |it: policy::import::Format| [it.to_string(), it.title().into(), it.usual_file().into()];
    Ok(Origins {
        starters: policy::starters::ALL.iter().map(starter).collect(),
        formats: policy::import::Format::ALL.iter().copied().map(format).collect(),
        profiles: profiles.into_iter().map(|it| [it.id.clone(), it.id, String::new()]).collect(),
    })
}

/// The text of a starter, or else of a profile.
#[server(endpoint = "origin_text", input = Json)]
pub async fn origin_text(id: String, is_starter: bool) -> Result<String, Failure> {
    let (service, caller) = backend()?;
    let mut profiles = service.profile_sources(&caller).await?.sources;
    let starter = || policy::starters::get(&id).map(|starter| starter.text.to_owned());
    let text = if is_starter { starter() } else { profiles.remove(&id) };
    text.ok_or_else(|| Failure::new(404, "not_found", format!("There is no `{id}` to start from.")))
}

/// Turns another tool's permission file into a profile, and saves nothing.
#[server(endpoint = "convert_rules", input = Json)]
pub async fn convert_rules(format: String, text: String) -> Result<Converted, Failure> {
    let (service, caller) = backend()?;
    // It is for those who may see profiles.
    service.list_profiles(&caller).await?;
    let format = format.parse().map_err(|_| Failure::invalid("That format is unknown."))?;
    let imported = policy::import::import(format, &text);
    let html = drawn::imported(&imported);
    Ok(Converted { profile: imported.map(|it| it.profile).unwrap_or_default(), html })
}

#[server(endpoint = "logged_case", input = Json)]
pub async fn logged_case(entry: String) -> Result<Case, Failure> {
    let (service, caller) = backend()?;
    let entry = service.get_decision(&caller, &entry).await?;
    let owner = service.get_agent(&caller, &entry.agent).await.ok().and_then(|agent| agent.owner);
    Ok(drawn::logged_case(entry, owner))
}

#[server(endpoint = "review_profile", input = Json)]
pub async fn review_profile(id: String, text: String) -> Result<Reviewed, Failure> {
    let (service, caller) = backend()?;
    let live = match service.get_profile(&caller, &id).await {
        Err(error) if error.status() == 404 => Version::default(),
        found => version_of(found?),
    };
    match service.review_draft(&caller, &id, text.clone()).await {
        Err(error) if error.status() == 422 => Ok(drawn::invalid(&error.into(), &live)),
        review => Ok(drawn::review(&id, &review?, &live, &text)),
    }
}

/// A line of [`Progress`] after another. Closing the stream ends the replay.
#[server(endpoint = "replay_profile", input = Json, output = Streaming)]
pub async fn replay_profile(
    id: String,
    text: String,
    days: u32,
) -> Result<ByteStream<Failure>, Failure> {
    use futures::StreamExt;

    let (service, caller) = backend()?;
    let reports =
        service.replay_draft(&caller, &id, text, api::History { days: Some(days) }).await?;
    Ok(ByteStream::from(reports.map(move |report| {
        let progress = drawn::replay(&id, report.map_err(Failure::from));
        serde_json::to_string(&progress).unwrap_or_default() + "\n"
    })))
}

#[server(endpoint = "advise_profile", input = Json)]
pub async fn advise_profile(id: String, text: String, days: u32) -> Result<String, Failure> {
    let (service, caller) = backend()?;
    let review = match service.review_draft(&caller, &id, text.clone()).await {
        Err(error) if error.status() == 422 => return Ok(drawn::no_advice()),
        review => review?,
    };
    let advice = service.advise(&caller, &id, text, api::History { days: Some(days) }).await?;
    Ok(drawn::advice(&id, &advice, &review.warnings))
}

#[cfg(feature = "ssr")]
fn version_of(api::Profile { summary, source }: api::Profile) -> Version {
    Version { number: summary.version, author: summary.updated_by, text: source }
}
