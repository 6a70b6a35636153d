//! Claude Code's paths, which are gitignore patterns with prefixes of their own.

use effects::{
    Access,
    pattern::escape,
    select::{PathSelector, Stance},
};

use crate::{
    Consequence,
    draft::Converted,
    rule::{Scope, Selection},
};

/// `tools` limits an allow; a deny or ask holds for every tool, the shell included.
pub(super) fn carry(pattern: &str, access: Access, tools: &[&str], stance: Stance) -> Converted {
    if pattern.starts_with('!') {
        let why = "exceptions are not carried over; add a `!` glob by hand";
        let consequence =
            if stance == Stance::Allow { Consequence::Loosens } else { Consequence::StopsMore };
        return Converted { consequence: Some(consequence), ..Converted::left_out(why) };
    }
    let (roots, rest, caveat) = anchor(pattern, stance);
    let globs = |rest: &str| -> Vec<String> {
        roots.iter().flat_map(|root| with_contents(root, rest, stance)).collect()
    };
    // Braces are plain text in gitignore, but whoever denies `*.{pem,key}` means both.
    let plain_braces = rest.replace('{', r"\{").replace('}', r"\}");
    let as_written = globs(if stance == Stance::Allow { &plain_braces } else { rest });

    let mut carried = Converted::default();
    let globs = if PathSelector::new(&as_written, None).is_ok() {
        as_written
    } else {
        carried = carried.but("it is not a valid pattern, so it is taken as a plain path");
        globs(&escape(rest))
    };
    let tools = if stance == Stance::Allow { tools } else { &[] };
    carried
        .selections
        .push(Selection { scope: Scope::Paths(globs, access), ..Selection::tools(tools) });
    caveat.into_iter().fold(carried, |it, caveat| it.but_narrower(stance, caveat))
}

/// The folders that a pattern starts from, the rest of it, and any doubt about them.
fn anchor(pattern: &str, stance: Stance) -> (&'static [&'static str], &str, Option<&'static str>) {
    let is_allow = stance == Stance::Allow;
    if let Some(rest) = pattern.strip_prefix("//") {
        return (&["/"], rest, None);
    }
    if let Some(rest) = pattern.strip_prefix("~/").or((pattern == "~").then_some("")) {
        return (&["~/"], rest, None);
    }
    if let Some(rest) = pattern.strip_prefix("./").or((pattern == ".").then_some("")) {
        return (&["./"], rest, None);
    }
    if let Some(rest) = pattern.strip_prefix('/') {
        let roots: &[&str] = if is_allow { &["./"] } else { &["./", "~/.claude/"] };
        let doubt = "one `/` means the project, as in Claude Code, so the absolute path is not covered; that starts with `//`";
        return (roots, rest, Some(doubt));
    }
    let at_any_depth = pattern.strip_prefix("**/");
    let is_bare_name = !pattern.trim_end_matches('/').contains('/')
        && !["**", ".."].contains(&pattern.trim_end_matches('/'));
    match at_any_depth.or(is_bare_name.then_some(pattern)) {
        Some(rest) => (if is_allow { &["./**/"] } else { &["**/"] }, rest, None),
        None => (&["./"], pattern, None),
    }
}

/// A pattern that matches a folder matches all that is in it.
fn with_contents(root: &str, rest: &str, stance: Stance) -> Vec<String> {
    let path = format!("{root}{rest}");
    let name = path.rsplit('/').next().unwrap_or_default();
    match name {
        "" => vec![format!("{path}**")],
        "**" => vec![path],
        _ if stance == Stance::Allow && name.contains('*') => vec![path],
        _ => vec![path.clone(), format!("{path}/**")],
    }
}

/// An entry of `additionalDirectories`, which is a plain path, as a glob.
pub(super) fn directory(path: &str) -> Result<String, &'static str> {
    let path = path.trim();
    if path.is_empty() || path.contains('\\') {
        return Err("it is not a path with `/` between its folders");
    }
    let (root, rest) = match path.split_at_checked(1) {
        Some(("/", rest)) => ("/", rest),
        Some(("~", rest)) if rest.is_empty() || rest.starts_with('/') => ("~/", rest),
        _ => ("./", path),
    };
    let segments = rest.split('/').filter(|segment| !["", "."].contains(segment));
    Ok(segments.fold(root.to_owned(), |glob, segment| glob + &escape(segment) + "/") + "**")
}
