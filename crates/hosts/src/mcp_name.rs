//! Some hosts run an MCP server's name and its tool's together, with a separator that both may hold.

/// `name` as `mcp__server__tool`, if it has this prefix and separator.
///
/// The longest of the `servers` that fits decides where it is cut. If none does, it is cut at the
/// first separator, unless that could be part of a name of the host's own.
pub(crate) fn usual<'s>(
    name: &str,
    (prefix, separator): (&str, &str),
    servers: impl Iterator<Item = &'s str>,
) -> Option<String> {
    let joined = name.strip_prefix(prefix)?;
    let safe = |c: char| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' };
    let fits = servers.filter_map(|server| {
        let server: String = server.chars().map(safe).collect();
        let tool = joined.strip_prefix(&server)?.strip_prefix(separator)?;
        Some((joined.get(..server.len())?, tool))
    });
    let is_telling = !prefix.is_empty() || separator != "_";
    let guess = || joined.split_once(separator).filter(|_| is_telling);
    let (server, tool) = fits.max_by_key(|(server, _)| server.len()).or_else(guess)?;
    Some(format!("mcp__{server}__{tool}"))
}
