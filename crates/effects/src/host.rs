//! Finds the host, or the file, that an address names.

use percent_encoding::percent_decode_str;
use url::Url;

use crate::pattern::symbolic::{self, HOLE};

/// A machine that a call contacts.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Hostname {
    /// In lower case and ASCII, without port, brackets or trailing dot.
    pub name: String,
    /// The address is not a well-formed URL, so no allow can rely on the name.
    pub(crate) guessed: bool,
    /// The line sends a command there, so an allow for what the command does is none for the host.
    pub(crate) is_chosen: bool,
}

impl Hostname {
    pub(crate) fn doubt(&self) -> Option<&'static str> {
        if self.guessed {
            Some("the address is not a well-formed URL")
        } else {
            symbolic::doubt(&self.name)
        }
    }
}

/// Where an address leads.
pub(crate) enum Target {
    Host(Hostname),
    File(String),
}

/// What `address` may lead to: two hosts where URL parsers disagree about it.
pub(crate) fn targets(address: &str) -> Vec<Target> {
    let host = |name: Option<String>, guessed: bool| {
        Target::Host(Hostname {
            guessed: guessed || name.is_none(),
            is_chosen: false,
            name: name.unwrap_or_else(|| HOLE.to_string()),
        })
    };
    // Clients of clusters take several hosts, and SQL Server's takes `host,port`.
    let list = host_and_port(address).filter(|it| it.contains(',') && !address.contains('\\'));
    if let Some(list) = list.filter(|_| !address.starts_with("file:")) {
        let names = list.split(',').enumerate();
        let names = names.filter(|(at, name)| *at == 0 || name.parse::<u16>().is_err());
        return names.map(|(_, name)| host(loose_host(name), true)).collect();
    }
    let database = address.strip_prefix("postgres:///").or(address.strip_prefix("postgresql:///"));
    if database.is_some_and(|name| !name.contains('?') && !symbolic::has_marks(name)) {
        return vec![host(Some("localhost".to_owned()), true)];
    }
    if symbolic::has_marks(address) {
        return match address.strip_prefix("file://") {
            Some(path) => vec![Target::File(path.to_owned())],
            None => vec![host(loose_host(&address.replace(symbolic::ONE, "?")), false)],
        };
    }
    let Some(url) = Url::parse(address).ok().filter(|url| url.has_host() || url.scheme() == "file")
    else {
        return vec![host(loose_host(address), true)];
    };
    if url.scheme() == "file" {
        let path = percent_decode_str(url.path()).decode_utf8_lossy();
        return vec![Target::File(symbolic::clean(&path).into_owned())];
    }
    let name = url.host_str().and_then(canonical);
    // Browsers end the authority at a backslash; curl and many libraries read on to the `@`.
    let other = address
        .contains('\\')
        .then(|| loose_host(address))
        .flatten()
        .filter(|other| Some(other) != name.as_ref());
    [host(name, false)].into_iter().chain(other.map(|other| host(Some(other), false))).collect()
}

/// The middle of `[scheme://][user@]host[:port or path][/path]`.
fn host_and_port(address: &str) -> Option<&str> {
    let rest = address
        .split_once("://")
        .filter(|(scheme, _)| !scheme.contains('/'))
        .map_or(address, |(_, rest)| rest);
    let authority = rest.trim_start_matches('/').split(['/', '?', '#']).next()?;
    authority.rsplit('@').next()
}

/// The host of an address that may be no well-formed URL.
pub(crate) fn loose_host(address: &str) -> Option<String> {
    let host = host_and_port(address)?;
    let host = match host.find(']') {
        Some(end) if host.starts_with('[') => &host[..=end],
        _ => host.split(':').next()?,
    };
    if symbolic::has_marks(host) {
        Some(host.trim_end_matches('.').to_lowercase())
    } else {
        canonical(host)
    }
}

/// One spelling for all of a host's: any case, Unicode, and the many forms of an IP address.
pub(crate) fn canonical(host: &str) -> Option<String> {
    let bracketed = (host.contains(':') && !host.starts_with('[')).then(|| format!("[{host}]"));
    let name = match url::Host::parse(bracketed.as_deref().unwrap_or(host)).ok()? {
        url::Host::Domain(name) => name.trim_end_matches('.').to_owned(),
        url::Host::Ipv4(address) => address.to_string(),
        url::Host::Ipv6(address) => {
            address.to_ipv4_mapped().map_or_else(|| address.to_string(), |v4| v4.to_string())
        }
    };
    (!name.is_empty()).then_some(name)
}

/// Whether `word` starts with `scheme://` or `file:/`.
pub fn is_url(word: &str) -> bool {
    word.split_once(':')
        .and_then(|(scheme, rest)| Some((scheme, rest.strip_prefix('/')?)))
        .is_some_and(|(scheme, rest)| {
            (rest.starts_with('/') || scheme.eq_ignore_ascii_case("file"))
                && scheme.len() > 1
                && scheme.bytes().all(|b| b.is_ascii_alphanumeric() || b"+-.".contains(&b))
        })
}

/// Whether `word` has the form `[user@]host:path`, as scp, rsync and git take it.
pub fn is_remote_path(word: &str) -> bool {
    word.split_once(':').is_some_and(|(host, _)| host.len() > 1 && !host.contains('/'))
}

/// The file that `address` names on its host, for scp and its like.
pub(crate) fn remote_file(address: &str) -> Option<&str> {
    match address.split_once("://") {
        Some(("scp" | "sftp", rest)) => rest.find('/').map(|slash| &rest[slash..]),
        Some(_) => None,
        None => address.split_once(':').map(|(_, path)| path),
    }
}

/// The URLs in a piece of prose.
pub(crate) fn urls_in(prose: &str) -> impl Iterator<Item = &str> {
    prose.split_whitespace().flat_map(|word| {
        word.match_indices(":/").filter_map(move |(colon, _)| {
            let before = word[..colon].trim_end_matches(|c: char| c.is_ascii_alphanumeric());
            let url = word[before.len()..].trim_end_matches(|c| ".,;:!?)]>\"'`*".contains(c));
            let is_query_value = before.ends_with('=') && before.contains('?');
            (!is_query_value && (is_url(url) || url.starts_with("http"))).then_some(url)
        })
    })
}
