//! Reads the hosts and the name out of a database's address, and nothing else of it.

use percent_encoding::percent_decode_str;

use crate::{host, pattern::symbolic};

/// What an address says. What it leaves out is empty.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct DatabaseAddress {
    /// Hosts with commas between them, perhaps with ports.
    pub hosts: String,
    /// The database's name.
    pub name: String,
    /// A service of PostgreSQL's.
    pub service: String,
}

impl DatabaseAddress {
    /// Whether `text` is a URL or a connection string, and not just a name.
    pub fn is_one(text: &str) -> bool {
        text.contains("://") || text.contains('=')
    }

    /// Reads a URL or a connection string, unless a password could be mistaken for another part.
    pub fn parse(text: &str) -> Option<Self> {
        let is_url = |(scheme, _): &(&str, &str)| !scheme.contains(['=', ' ']);
        match text.split_once("://").filter(is_url) {
            Some((_, rest)) => Self::from_url(rest),
            None => Self::from_settings(text),
        }
    }

    fn from_url(text: &str) -> Option<Self> {
        let (authority, rest) = text.split_at(text.find(['/', '?', ';']).unwrap_or(text.len()));
        // What is computed may hold further settings.
        let is_open = |part: &str| symbolic::has_holes(part);
        let (path, query) = rest.split_once(['?', ';']).unwrap_or((rest, ""));
        if rest.contains('@') || (authority.is_empty() && is_open(query)) {
            return None;
        }
        let decoded = |part: &str| percent_decode_str(part).decode_utf8_lossy().into_owned();
        let hosts = decoded(authority.rsplit('@').next()?);
        let address = Self { hosts, name: decoded(path.trim_matches('/')), ..Self::default() };
        let pairs = query.split(['&', ';']).filter_map(|pair| pair.split_once('='));
        Some(address.with(pairs.map(|(key, value)| (decoded(key), decoded(value))).collect()))
    }

    fn with(mut self, mut settings: Vec<(String, String)>) -> Self {
        // It adds to `host`, wherever that stands.
        settings.sort_by_key(|(key, _)| key == "hostaddr");
        settings.iter().for_each(|(key, value)| self.set(key, value));
        self
    }

    /// Reads such as `host=db dbname = 'my shop'`.
    fn from_settings(text: &str) -> Option<Self> {
        let (mut settings, mut rest) = (Vec::new(), text.trim());
        while !rest.is_empty() {
            let (key, after) = rest.split_once('=')?;
            let (key, after) = (key.trim(), after.trim_start());
            let quoted = after.strip_prefix('\'');
            let (mut value, mut chars) = (String::new(), quoted.unwrap_or(after).chars());
            while let Some(c) = chars.next() {
                match c {
                    '\\' => value.extend(chars.next()),
                    '\'' if quoted.is_some() => break,
                    _ if c.is_whitespace() && quoted.is_none() => break,
                    _ => value.push(c),
                }
            }
            // `Host=a;Password=b` is another client's form.
            if !key.bytes().all(|b| b.is_ascii_lowercase() || b == b'_') || value.contains(';') {
                return None;
            }
            settings.push((key.to_owned(), value));
            rest = chars.as_str().trim_start();
        }
        Some(Self::default().with(settings))
    }

    /// Takes in one setting, if it is one of those that say where the database is.
    pub fn set(&mut self, key: &str, value: &str) {
        match key {
            "host" => self.hosts = value.to_owned(),
            "hostaddr" if self.hosts.is_empty() => self.hosts = value.to_owned(),
            "hostaddr" => self.hosts = format!("{},{value}", self.hosts),
            "dbname" | "database" | "databaseName" => self.name = value.to_owned(),
            "service" => self.service = value.to_owned(),
            _ => {}
        }
    }

    /// The hosts as rules name them. A socket is `localhost`.
    pub(crate) fn host_names(hosts: &str) -> impl Iterator<Item = String> {
        hosts.split(',').map(|text| {
            if text.is_empty() || text.starts_with('/') {
                return "localhost".to_owned();
            }
            // MongoDB's tools take `replica-set/host`.
            let text = text.rsplit('/').next().unwrap_or(text);
            let name = host::canonical(text).or_else(|| host::loose_host(text));
            name.unwrap_or_else(|| symbolic::HOLE.to_string())
        })
    }

    /// As `machine.settings` holds it, without ports, where a password without its host would be.
    pub fn into_parts(self) -> Vec<String> {
        let hosts = Self::host_names(&self.hosts).filter(|_| !self.hosts.is_empty());
        vec![Vec::from_iter(hosts).join(","), self.name, self.service]
    }

    pub(crate) fn from_parts(parts: &[String]) -> Self {
        let part = |at: usize| parts.get(at).cloned().unwrap_or_default();
        Self { hosts: part(0), name: part(1), service: part(2) }
    }
}
