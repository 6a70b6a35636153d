//! The current project, subscription, workspace and stack.

use std::{os::unix::ffi::OsStrExt, path::Path};

use serde_json::Value;
use sha1::{Digest, Sha1};

use super::{
    Answer,
    files::{located, read, settings},
};
use crate::deadline::Failure;

pub(super) fn gcloud_project(
    folder: Option<&str>,
    configuration: Option<&str>,
    home: Option<&Path>,
) -> Answer {
    let folder = located(folder, "CLOUDSDK_CONFIG", ".config/gcloud", home)?;
    let name = match configuration {
        Some(name) => name.to_owned(),
        None => name_in(&folder.join("active_config"))?,
    };
    let text = read(&folder.join(format!("configurations/config_{name}")))?.unwrap_or_default();
    let projects =
        settings(&text).filter(|(section, key, _)| (*section, *key) == ("core", "project"));
    Ok(Vec::from_iter(projects.last().map(|(_, _, project)| project.to_owned())))
}

pub(super) fn azure_subscription(
    folder: Option<&str>,
    name: Option<&str>,
    home: Option<&Path>,
) -> Answer {
    let profile =
        json(&located(folder, "AZURE_CONFIG_DIR", ".azure", home)?.join("azureProfile.json"))?;
    let names = |entry: &Value| {
        Vec::from_iter(
            ["name", "id"].iter().filter_map(|key| entry[key].as_str().map(str::to_owned)),
        )
    };
    let is_meant = |entry: &&Value| match name {
        Some(name) => names(entry).iter().any(|own| own.to_lowercase() == name.to_lowercase()),
        None => entry["isDefault"] == true,
    };
    Ok(profile["subscriptions"]
        .as_array()
        .into_iter()
        .flatten()
        .find(is_meant)
        .map(names)
        .unwrap_or_default())
}

pub(super) fn terraform_workspace(folder: &Path) -> Answer {
    Ok(vec![name_in(&folder.join("environment"))?])
}

pub(super) fn pulumi_stack(folder: &Path, home: Option<&Path>) -> Answer {
    let files = folder
        .ancestors()
        .flat_map(|it| ["Pulumi.yaml", "Pulumi.yml", "Pulumi.json"].map(|name| it.join(name)));
    let Some(project) = files.into_iter().find(|file| file.is_file()) else {
        return Ok(Vec::new());
    };
    let text = read(&project)?.unwrap_or_default();
    let name =
        policy::yaml::parse(&text).ok().and_then(|it| it.get("name")?.as_word().map(str::to_owned));
    let name = name.ok_or_else(|| format!("{} names no project", project.display()))?;
    let hash = hex::encode(Sha1::digest(project.as_os_str().as_bytes()));
    let workspaces = located(None, "PULUMI_HOME", ".pulumi", home)?.join("workspaces");
    let workspace = json(&workspaces.join(format!("{name}-{hash}-workspace.json")))?;
    // A stack is never the default, so a command that works has one that was not found.
    let stack = workspace["stack"].as_str().ok_or("no stack seems to be selected")?;
    Ok(vec![stack.to_owned()])
}

/// The name that is all of a file, or else `default`.
fn name_in(path: &Path) -> Result<String, Failure> {
    let text = read(path)?.unwrap_or_default();
    match text.trim() {
        "" => Ok("default".to_owned()),
        name if name.chars().all(|c| c.is_alphanumeric() || "-_.~".contains(c))
            && !path.is_symlink() =>
        {
            Ok(name.to_owned())
        }
        _ => Err(format!("{} does not just hold a name", path.display())),
    }
}

fn json(path: &Path) -> Result<Value, Failure> {
    let Some(text) = read(path)? else { return Ok(Value::Null) };
    serde_json::from_str(&text).map_err(|_| format!("{} is not valid JSON", path.display()))
}
