//! One name for a repository, however its remote is spelt.

use std::path::Path;

use effects::pattern::Glob;

/// `host/owner/name` of `origin`, or else of the first remote that is on a host.
pub(crate) fn repository(settings: &[(String, String)], home: Option<&Path>) -> Option<String> {
    let mut remotes: Vec<_> = (settings.iter())
        .filter_map(|(name, url)| Some((name.strip_prefix("remote.")?.strip_suffix(".url")?, url)))
        .collect();
    remotes.sort_by_key(|(name, _)| *name != "origin");
    let named = |url: &String| name(&rewritten(url, settings), home).or_else(|| name(url, home));
    remotes.into_iter().find_map(|(_, url)| named(url))
}

/// `url` after the longest `insteadOf` that it starts with.
fn rewritten(url: &str, settings: &[(String, String)]) -> String {
    let rewrites = settings.iter().filter_map(|(name, start)| {
        Some((name.strip_prefix("url.")?.strip_suffix(".insteadof")?, url.strip_prefix(start)?))
    });
    rewrites
        .min_by_key(|(_, rest)| rest.len())
        .map_or(url.to_owned(), |(base, rest)| [base, rest].concat())
}

/// In lower case, and without credentials. A path on this machine has none.
pub(crate) fn name(url: &str, home: Option<&Path>) -> Option<String> {
    let (is_ssh, rest) = match url.trim().split_once("://") {
        Some((scheme, _)) if scheme.eq_ignore_ascii_case("file") => return None,
        Some((scheme, rest)) => (scheme.contains("ssh"), rest.to_owned()),
        None if effects::host::is_remote_path(url) => (true, url.trim().to_owned()),
        None => return None,
    };
    // A password may hold a slash, and a repository's path hardly an `@`.
    let rest = rest.rsplit('@').next()?.split(['?', '#']).next()?;
    let (authority, path) = rest.split_once(if url.contains("://") { '/' } else { ':' })?;
    let host = authority
        .rsplit_once(':')
        .filter(|(_, port)| !port.contains(']'))
        .map_or(authority, |it| it.0);
    let host = is_ssh.then(|| ssh_host(host, home?)).flatten().unwrap_or_else(|| host.to_owned());
    let path = percent_encoding::percent_decode_str(path).decode_utf8_lossy().to_lowercase();
    let mut parts = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." | "_git" | ".git" => {}
            ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    let host = host.to_lowercase();
    let (host, parts) = match (host.trim_end_matches('.'), parts.as_slice()) {
        ("ssh.github.com" | "www.github.com", parts) => ("github.com", parts),
        ("altssh.gitlab.com", parts) => ("gitlab.com", parts),
        ("altssh.bitbucket.org", parts) => ("bitbucket.org", parts),
        ("ssh.dev.azure.com", ["v3", parts @ ..]) => ("dev.azure.com", parts),
        // Bitbucket Data Center has this folder only over HTTP.
        (host, ["scm", parts @ ..]) if !is_ssh && parts.len() == 2 => (host, parts),
        other => other,
    };
    let path = parts.join("/");
    (!path.is_empty()).then(|| format!("{host}/{}", path.strip_suffix(".git").unwrap_or(&path)))
}

/// The `HostName` of an alias such as `github-work`. A real host keeps its name, which rules use.
fn ssh_host(alias: &str, home: &Path) -> Option<String> {
    let ending = alias.rsplit_once('.').map(|(_, ending)| ending);
    let is_real = ending.is_some_and(|it| it.len() < 4 && it.chars().all(char::is_alphanumeric));
    let file = Some(home.join(".ssh/config")).filter(|file| !is_real && file.is_file())?;
    let bytes = std::fs::read(file).ok()?;
    let mut applies = false;
    for line in policy::text::decode(&bytes).ok()?.lines() {
        let mut words = line.split([' ', '\t', '=', '"']).filter(|word| !word.is_empty());
        match words.next().unwrap_or_default().to_lowercase().as_str() {
            "host" => applies = words.any(|it| Glob::new(it).is_ok_and(|it| it.is_match(alias))),
            "match" => applies = false,
            "hostname" if applies => return words.next().map(|name| name.replace("%h", alias)),
            _ => {}
        }
    }
    None
}
