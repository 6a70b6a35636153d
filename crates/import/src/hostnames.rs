//! Denies and asks on a host that is written with more than its name.

use crate::{
    draft::Converted,
    rule::{Scope, Selection},
};

/// Covers each host in `written`, whatever scheme, user, port or path it comes with.
pub(super) fn restrict(written: &str) -> Converted {
    let addresses = written.split_whitespace().map(|it| it.trim_matches([',', '!']));
    let hosts: Vec<String> = addresses.flat_map(hosts).collect();
    if hosts.is_empty() {
        return Converted::left_out("it names no host");
    }
    let caveat = (hosts != [written.trim()])
        .then(|| format!("it applies to all of `{}`", hosts.join("`, `")));
    let selections = hosts.into_iter().map(|host| Selection::of(Scope::Hosts(vec![host])));
    let caveats = caveat.into_iter().collect();
    Converted { selections: selections.collect(), caveats, consequence: None }
}

fn hosts(address: &str) -> Vec<String> {
    let rest = address.split_once("://").map_or(address, |(_, rest)| rest);
    let authority = rest.trim_start_matches('/').split(['/', '#']).next().unwrap_or_default();
    let host = authority.rsplit('@').next().unwrap_or(authority);
    let host = match host.rsplit_once(':') {
        // The other colons are those of an IPv6 address.
        Some((name, _)) if name.ends_with(']') || !name.contains(':') => name,
        _ => host,
    };
    match host.strip_prefix('.') {
        Some(domain) => vec![domain.to_owned(), format!("*.{domain}")],
        None if host.is_empty() => Vec::new(),
        None => vec![host.to_owned()],
    }
}
