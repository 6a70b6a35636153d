//! The server functions of the editor. A refusal that a person is likely to meet comes back
//! as a value, since browsers report every failed request as an error.

#[cfg(feature = "ssr")]
use api::ErrorKind;
use leptos::{
    prelude::*,
    server_fn::codec::{ByteStream, Json, Streaming},
};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use worker::Case;

#[cfg(feature = "ssr")]
use super::{editor_link::EditorLink, reports};
#[cfg(feature = "ssr")]
use crate::request::service_and_caller;
use crate::{
    Failure,
    props::{OpenedProfile, Version},
};

#[derive(Clone, Serialize, Deserialize)]
pub enum PublishResult {
    Published(Version),
    /// Another version is live than the one that the text was made from.
    Stale,
    /// The text has mistakes, or a test fails.
    Faulty(String),
    Refused(String),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ReviewReport {
    pub(super) live_version: u32,
    /// Why it cannot be published; empty if it can.
    pub(super) obstacle: String,
    /// The HTML above the replay.
    pub(super) above: String,
    /// The HTML below it; empty if the text has errors, and so nothing to replay.
    pub(super) below: String,
    /// Whom it takes hold for.
    pub(super) agents: String,
}

/// One line of a replay's stream.
#[derive(Serialize, Deserialize)]
pub(super) struct ReplayProgress {
    pub(super) is_done: bool,
    pub(super) percent: u32,
    pub(super) html: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct AdviceReport {
    /// What the suggestions were made from.
    pub(super) about: String,
    pub(super) suggestions: Vec<Suggested>,
    /// The warnings and the shadow rules.
    pub(super) html: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Suggested {
    pub(super) rule: Value,
    /// The calls that it would have spared a prompt, as HTML.
    pub(super) evidence: String,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ImportResult {
    /// The format that it was read as; empty if none was given, and it seems to have none.
    pub(super) format: String,
    /// Empty if the file cannot be read at all.
    pub(super) profile: String,
    pub(super) html: String,
}

/// The live version, or version 0 if there is none.
#[server(endpoint = "open_profile", input = Json)]
pub async fn open_profile(id: String) -> Result<OpenedProfile, Failure> {
    crate::pages::profiles::open(&crate::PageRequest::current()?, &id, None, true).await
}

#[server(endpoint = "publish_profile", input = Json)]
pub async fn publish_profile(
    id: String,
    text: String,
    note: String,
    base: u32,
) -> Result<PublishResult, Failure> {
    let (service, caller) = service_and_caller()?;
    let note = Some(note.trim().to_owned()).filter(|note| !note.is_empty());
    let save = api::SaveProfile { source: text, note, if_version: Some(base) };
    let problem = match service.save_profile(&caller, &id, save).await {
        Ok(profile) => return Ok(PublishResult::Published(profile.into())),
        Err(error)
            if matches!(
                error.kind(),
                ErrorKind::Malformed
                    | ErrorKind::Conflict
                    | ErrorKind::StaleVersion
                    | ErrorKind::TooLarge
                    | ErrorKind::Invalid
            ) =>
        {
            api::Problem::from(error)
        }
        Err(error) => return Err(error.into()),
    };
    Ok(match problem.code.as_str() {
        "version_conflict" => PublishResult::Stale,
        code if code == "tests_failed" || !problem.errors.is_empty() => {
            PublishResult::Faulty(problem.detail)
        }
        _ => PublishResult::Refused(problem.detail),
    })
}

/// Gives the reason if the profile is still needed.
#[server(endpoint = "delete_profile", input = Json)]
pub async fn delete_profile(id: String) -> Result<Option<String>, Failure> {
    let (service, caller) = service_and_caller()?;
    match service.delete_profile(&caller, &id).await {
        Err(error) if error.kind() == ErrorKind::Conflict => {
            Ok(Some(api::Problem::from(error).detail))
        }
        other => Ok(other.map(|()| None)?),
    }
}

/// The text of a starter, or else of a profile.
#[server(endpoint = "origin_text", input = Json)]
pub async fn origin_text(id: String, is_starter: bool) -> Result<String, Failure> {
    let (service, caller) = service_and_caller()?;
    let mut profiles = service.profile_sources(&caller).await?.sources;
    let starter = || policy::starters::get(&id).map(|starter| starter.text.to_owned());
    let text = if is_starter { starter() } else { profiles.remove(&id) };
    text.ok_or_else(|| Failure::new(404, "not_found", format!("There is no `{id}` to start from.")))
}

/// Turns another tool's permission file into a profile, and saves nothing. An empty `format` is
/// told from the text.
#[server(endpoint = "convert_rules", input = Json)]
pub async fn convert_rules(format: String, text: String) -> Result<ImportResult, Failure> {
    let (service, caller) = service_and_caller()?;
    // It is for those who may see profiles.
    service.list_profiles(&caller).await?;
    let format = match format.as_str() {
        "" => import::recognise(&text),
        name => Some(name.parse().map_err(|_| Failure::invalid("That format is unknown."))?),
    };
    let Some(format) = format else { return Ok(ImportResult::default()) };
    let imported = import::import(format, &text);
    let html = reports::imported(&imported);
    let profile = imported.map(|it| it.profile).unwrap_or_default();
    Ok(ImportResult { format: format.to_string(), profile, html })
}

#[server(endpoint = "logged_case", input = Json)]
pub async fn logged_case(entry: String) -> Result<Case, Failure> {
    let (service, caller) = service_and_caller()?;
    let entry = service.get_decision(&caller, &entry).await?;
    let owner = service.get_agent(&caller, &entry.agent).await.ok().and_then(|agent| agent.owner);
    let groups = match &owner {
        Some(owner) => service.get_user(&caller, owner).await?.groups,
        None => Vec::new(),
    };
    Ok(reports::logged_case(entry, owner, &groups))
}

/// `restored` is the version that `text` is, unless it is the draft.
#[server(endpoint = "review_profile", input = Json)]
pub async fn review_profile(
    id: String,
    text: String,
    restored: Option<u32>,
) -> Result<ReviewReport, Failure> {
    let (service, caller) = service_and_caller()?;
    let live = match service.get_profile(&caller, &id).await {
        Err(error) if error.kind() == ErrorKind::NotFound => Version::default(),
        found => found?.into(),
    };
    match service.review_draft(&caller, &id, text.clone()).await {
        Err(error) if error.kind() == ErrorKind::Invalid => {
            Ok(reports::invalid(&error.into(), &live))
        }
        review => {
            Ok(reports::review(EditorLink { id: &id, version: restored }, &review?, &live, &text))
        }
    }
}

/// A line of [`ReplayProgress`] after another. Closing the stream ends the replay.
#[server(endpoint = "replay_profile", input = Json, output = Streaming)]
pub async fn replay_profile(
    id: String,
    text: String,
    restored: Option<u32>,
    days: u32,
) -> Result<ByteStream<Failure>, Failure> {
    use futures::StreamExt;

    let (service, caller) = service_and_caller()?;
    let reports =
        service.replay_draft(&caller, &id, text, api::History { days: Some(days) }).await?;
    Ok(ByteStream::from(reports.map(move |report| {
        let progress = reports::replay(
            EditorLink { id: &id, version: restored },
            report.map_err(Failure::from),
        );
        serde_json::to_string(&progress).unwrap_or_default() + "\n"
    })))
}

/// None if the text has errors. `version` is the one that `text` is, unless it is the draft.
#[server(endpoint = "advise_profile", input = Json)]
pub async fn advise_profile(
    id: String,
    text: String,
    version: Option<u32>,
    days: u32,
) -> Result<Option<AdviceReport>, Failure> {
    let (service, caller) = service_and_caller()?;
    let review = match service.review_draft(&caller, &id, text.clone()).await {
        Err(error) if error.kind() == ErrorKind::Invalid => return Ok(None),
        review => review?,
    };
    let advice = service.advise(&caller, &id, text, api::History { days: Some(days) }).await?;
    Ok(Some(reports::advice(EditorLink { id: &id, version }, &advice, &review.warnings)))
}
