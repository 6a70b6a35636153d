//! Looks up the settings that say where commands land, in files and in the environment.
//! It runs none of the programs that they belong to.

mod clouds;
mod databases;
mod files;
mod kubernetes;

use std::path::Path;

use effects::{Lookup, Machine};
use policy::detect::mask_secrets;

use crate::{
    deadline::{Deadline, Failure},
    repositories,
};
use files::variable;

/// The ARN of a cluster is about a hundred bytes.
const LONGEST_VALUE: usize = 1024;

type Answer = Result<Vec<String>, Failure>;

/// Adds the answer to `machine`, or why there is none.
pub(crate) fn look_up(
    lookup: &Lookup,
    home: Option<&Path>,
    machine: &mut Machine,
    deadline: Deadline,
) {
    let answer = deadline.left().and_then(|_| answer(lookup, home, deadline)).and_then(checked);
    match answer {
        Ok(values) => drop(machine.settings.insert(lookup.to_string(), values)),
        Err(why) => drop(machine.failed.insert(lookup.to_string(), why)),
    }
}

fn answer(lookup: &Lookup, home: Option<&Path>, deadline: Deadline) -> Answer {
    match lookup {
        Lookup::Variable(name) => plain_variable(name),
        Lookup::IsSet(name) => Ok(Vec::from_iter(
            std::env::var_os(name).filter(|it| !it.is_empty()).map(|_| String::new()),
        )),
        Lookup::IsFolder(path) => Ok(Vec::from_iter(Path::new(path).is_dir().then(String::new))),
        Lookup::Address(name) => databases::in_variable(name),
        Lookup::Checkout { folder, name } => {
            repositories::checkout(Path::new(folder), name, deadline)
        }
        Lookup::KubeContext { files } => kubernetes::context(files.as_deref(), home),
        Lookup::KubeNamespace { files, context } => {
            kubernetes::namespace(files.as_deref(), context, home)
        }
        Lookup::GcloudProject { folder, configuration } => {
            clouds::gcloud_project(folder.as_deref(), configuration.as_deref(), home)
        }
        Lookup::AzureSubscription { folder, name } => {
            clouds::azure_subscription(folder.as_deref(), name.as_deref(), home)
        }
        Lookup::TerraformWorkspace { folder } => clouds::terraform_workspace(Path::new(folder)),
        Lookup::PulumiStack { folder } => clouds::pulumi_stack(Path::new(folder), home),
        Lookup::PostgresService { file, name } => {
            databases::postgres_service(file.as_deref(), name, home)
        }
        Lookup::MysqlOptions { program, only, extra } => {
            databases::mysql_options(program, only.as_deref(), extra.as_deref(), home)
        }
    }
}

fn plain_variable(name: &str) -> Answer {
    match variable(name)? {
        Some(value) if value.contains("://") || value.contains('=') => {
            Err(format!("`{name}` holds more than a name"))
        }
        value => Ok(Vec::from_iter(value)),
    }
}

/// A file or a variable may hold something else than it should, which must not leave the machine.
fn checked(values: Vec<String>) -> Answer {
    let is_name = |value: &String| {
        value.len() <= LONGEST_VALUE
            && !value.contains(char::is_control)
            && mask_secrets(value) == **value
    };
    if values.iter().all(is_name) {
        Ok(values)
    } else {
        Err("its value is not a plain name".to_owned())
    }
}
