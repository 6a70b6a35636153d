//! The machine-wide config, which a managed hook obeys in place of the user's config and environment.

use std::{
    collections::BTreeMap, env, os::unix::process::CommandExt, path::Path, process::Command,
    sync::OnceLock,
};

use serde::{Deserialize, Serialize};

use super::Config;
use crate::error::{Context, Error, Result};

/// The file, from the machine's root.
pub(crate) const FILE: &str = "etc/countersign/config.toml";
pub(crate) const ADVICE: &str = "have an admin run `countersign install` again";

/// These choose who answers in the server's name. Proxies' names count in either letter case.
const ROUTING_VARIABLES: [&str; 6] =
    ["HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY", "SSL_CERT_FILE", "SSL_CERT_DIR"];

static IN_FORCE: OnceLock<Config> = OnceLock::new();

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Managed {
    /// The person whose machine this is.
    pub(crate) user: String,
    /// Variables that the hook has, whatever the user sets.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) environment: BTreeMap<String, String>,
}

/// The machine's config, if this process is a managed hook.
pub(crate) fn in_force() -> Option<&'static Config> {
    IN_FORCE.get()
}

/// Makes this process obey the config at `path`. If the user's environment could steer it, it
/// starts again with a clean one, so call this before anything is read from stdin.
pub(crate) fn obey(path: &Path) -> Result<()> {
    let config = Config::read(path)?;
    let Some(Managed { environment, .. }) = &config.managed else {
        return Err(Error::new(format!("{} is missing or not managed: {ADVICE}", path.display())));
    };
    if let Some(name) = environment.keys().find(|name| !is_variable_name(name)) {
        return Err(Error::new(format!("{}: `{name}` is no variable's name", path.display())));
    }
    let names = env::vars_os().filter_map(|(name, _)| name.into_string().ok());
    let unwanted: Vec<_> =
        names.filter(|name| steers(name) && !environment.contains_key(name)).collect();
    let is_set = |(name, value): (&String, &String)| env::var(name).as_ref() == Ok(value);
    if unwanted.is_empty() && environment.iter().all(is_set) {
        IN_FORCE.get_or_init(|| config);
        return Ok(());
    }
    let mut again = Command::new(env::current_exe().context("cannot find this program's path")?);
    for name in unwanted {
        again.env_remove(name);
    }
    Err(again.envs(environment).args(env::args_os().skip(1)).exec()).context("cannot start again")
}

pub(crate) fn is_variable_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

fn steers(name: &str) -> bool {
    name.starts_with("COUNTERSIGN_")
        || ROUTING_VARIABLES.iter().any(|known| known.eq_ignore_ascii_case(name))
}
