//! The current context and its namespace, from kubeconfig files.

use std::path::Path;

use policy::yaml::{self, Node};

use super::{Answer, files};

pub(super) fn context(files: Option<&str>, home: Option<&Path>) -> Answer {
    first_with(files, home, |config| word(config.get("current-context")?).map(|name| vec![name]))
}

pub(super) fn namespace(files: Option<&str>, context: &str, home: Option<&Path>) -> Answer {
    first_with(files, home, |config| {
        let is_it = |entry: &&Node| entry.get("name").and_then(word).as_deref() == Some(context);
        let entry = config.get("contexts")?.as_list()?.iter().find(is_it)?;
        Some(Vec::from_iter(entry.get("context").and_then(|it| word(it.get("namespace")?))))
    })
}

fn word(node: &Node) -> Option<String> {
    node.as_word().filter(|word| !node.is_null() && !word.is_empty()).map(str::to_owned)
}

/// Of several files, the first that has a value wins.
fn first_with(
    given: Option<&str>,
    home: Option<&Path>,
    find: impl Fn(&Node) -> Option<Vec<String>>,
) -> Answer {
    let list = files::located(given, "KUBECONFIG", ".kube/config", home)?;
    for path in std::env::split_paths(&list).filter(|path| !path.as_os_str().is_empty()) {
        let Some(text) = files::read(&path)?.filter(|text| !text.trim().is_empty()) else {
            continue;
        };
        let config =
            yaml::parse(&text).map_err(|_| format!("{} is not valid YAML", path.display()))?;
        if let Some(found) = find(&config) {
            return Ok(found);
        }
    }
    Ok(Vec::new())
}
