//! The host and the name of a database, from a variable or from its client's files.

use std::path::{Path, PathBuf};

use effects::DatabaseAddress;

use super::{
    Answer,
    files::{located, read, settings, variable},
};
use crate::deadline::Failure;

/// Bounds a circle of `!include`.
const MAX_OPTION_FILES: usize = 64;

/// No value, unless the variable holds an address.
pub(super) fn in_variable(name: &str) -> Answer {
    let Some(text) = variable(name)?.filter(|text| DatabaseAddress::is_one(text)) else {
        return Ok(Vec::new());
    };
    let address = DatabaseAddress::parse(&text);
    Ok(address.ok_or_else(|| format!("the address in `{name}` cannot be read"))?.into_parts())
}

pub(super) fn postgres_service(file: Option<&str>, name: &str, home: Option<&Path>) -> Answer {
    let own = located(file, "PGSERVICEFILE", ".pg_service.conf", home)?;
    let system = variable("PGSYSCONFDIR")?.unwrap_or_else(|| "/etc/postgresql-common".to_owned());
    for path in [own, Path::new(&system).join("pg_service.conf")] {
        let text = read(&path)?.unwrap_or_default();
        let entries: Vec<_> = settings(&text).filter(|(section, ..)| *section == name).collect();
        if !entries.is_empty() {
            // The first value of a key holds, and `hostaddr` adds to `host`.
            let first =
                |key: &'static str| entries.iter().find(|it| it.1 == key).map(|it| (key, it.2));
            let mut address = DatabaseAddress::default();
            for (key, value) in ["host", "hostaddr", "dbname"].into_iter().filter_map(first) {
                address.set(key, value);
            }
            return Ok(address.into_parts());
        }
    }
    Err(format!("no service file has `{name}`"))
}

pub(super) fn mysql_options(
    program: &str,
    only: Option<&str>,
    extra: Option<&str>,
    home: Option<&Path>,
) -> Answer {
    let home = home.ok_or("the home folder is not known")?;
    if home.join(".mylogin.cnf").exists() {
        return Err("~/.mylogin.cnf is encrypted".to_owned());
    }
    let system =
        ["/etc/my.cnf", "/etc/mysql/my.cnf", "/usr/local/etc/my.cnf", "/opt/homebrew/etc/my.cnf"];
    let server = variable("MYSQL_HOME")?.map(|folder| Path::new(&folder).join("my.cnf"));
    let usual = system.map(PathBuf::from).into_iter().chain(server).chain(extra.map(PathBuf::from));
    let paths =
        only.map_or_else(|| usual.chain([home.join(".my.cnf")]).collect(), |it| vec![it.into()]);
    let groups = ["client", "client-server", "client-mariadb", program];
    let (mut address, mut left) = (DatabaseAddress::default(), MAX_OPTION_FILES);
    for path in paths {
        read_options(&path, &groups, &mut address, &mut left)?;
    }
    Ok(address.into_parts())
}

/// The last value holds. Included files are read last, where they nearly always stand.
fn read_options(
    path: &Path,
    groups: &[&str],
    address: &mut DatabaseAddress,
    left: &mut usize,
) -> Result<(), Failure> {
    *left = left.checked_sub(1).ok_or("MySQL has too many option files")?;
    let text = read(path)?.unwrap_or_default();
    for (_, key, value) in settings(&text).filter(|(group, ..)| groups.contains(group)) {
        let value = value.split('#').next().unwrap_or(value).trim().trim_matches(['"', '\'']);
        address.set(key, value);
    }
    for line in text.lines() {
        let mut included: Vec<PathBuf> = match line.trim().split_once(char::is_whitespace) {
            Some(("!include", file)) => vec![file.trim().into()],
            Some(("!includedir", folder)) => {
                let entries = Path::new(folder.trim()).read_dir().into_iter().flatten().flatten();
                entries
                    .map(|it| it.path())
                    .filter(|it| it.extension().is_some_and(|it| it == "cnf"))
                    .collect()
            }
            _ => continue,
        };
        included.sort();
        included.iter().try_for_each(|path| read_options(path, groups, address, left))?;
    }
    Ok(())
}
