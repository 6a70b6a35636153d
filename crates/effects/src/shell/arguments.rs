//! The paths and hosts that a command's arguments and redirects name.

use super::{
    Shell, Walked,
    classes::{Contents, Written},
    expand::close_classes,
    requests::is_loopback,
    world::World,
};
use crate::{
    Access, Body, Class, Classes, Filter, PathUse,
    folders::TEMPORARY_VARIABLE,
    host::{self, Hostname, Target},
    lists,
    pattern::{
        expand_braces,
        symbolic::{self, BRACKET, DOT_STAR, ONE, STAR, VARIABLE},
    },
    place::Resolver,
    programs::{Remote, Role, Scan, Secret},
    table,
};

/// How far a hole is traced through the holes that it was computed from.
const MAX_TRACING: usize = 4;

/// When a path gets the default unless a rule covers it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum NeedsAllow {
    Never,
    /// When it is outside the project.
    Outside,
    Always,
}

/// Whether `path` is a pipe or descriptor that the line itself supplies.
pub(super) fn is_stream(path: &str) -> bool {
    let descriptor = path.strip_prefix("/dev/fd/").or_else(|| path.strip_prefix("/proc/self/fd/"));
    matches!(path, "/dev/stdin" | "/dev/stdout" | "/dev/stderr")
        || descriptor.is_some_and(|number| number.bytes().all(|byte| byte.is_ascii_digit()))
}

pub(super) fn is_nothing(path: &str) -> bool {
    is_stream(path)
        || matches!(path, "/dev/null" | "/dev/tty" | "/dev/zero" | "/dev/random" | "/dev/urandom")
}

/// The globs for the file names that a `find` pattern selects.
pub(super) fn name_globs(pattern: &str) -> Vec<String> {
    globs(pattern.rsplit('/').next().unwrap_or(pattern), STAR)
}

/// The globs that a program makes of `pattern` by itself, with `star` for each `*`.
pub(crate) fn globs(pattern: &str, star: char) -> Vec<String> {
    let mark = |c| match c {
        '*' => star,
        '?' => ONE,
        '[' => BRACKET,
        c => c,
    };
    let alternatives = (pattern.len() < 4096)
        .then(|| expand_braces(pattern).ok())
        .flatten()
        .unwrap_or_else(|| vec![pattern.to_owned()]);
    alternatives
        .iter()
        .map(|pattern| close_classes(pattern.chars().map(mark).collect(), star))
        .collect()
}

/// What a search's filter, such as `--include=.env`, selects below `cwd`.
pub(crate) fn filters(resolver: &Resolver, cwd: &str, filter: &str) -> Vec<PathUse> {
    let selected = |glob: String| {
        let has_any_name =
            glob.rsplit('/').next().is_some_and(|name| name.starts_with(symbolic::is_wild));
        PathUse {
            filter: Some(if has_any_name { Filter::AnyName } else { Filter::Named }),
            ..PathUse::new(resolver.place(cwd, glob.trim_start_matches('/')), Some(Access::Read))
        }
    };
    if filter.starts_with('!') {
        Vec::new()
    } else {
        globs(filter, DOT_STAR).into_iter().map(selected).collect()
    }
}

/// Whether the line picks the host of `address`, where a service's client has its usual ones.
fn is_chosen(scan: &Scan, address: &str) -> bool {
    let is_usual = |target: &Target| match target {
        Target::Host(host) if !symbolic::has_wild(&host.name) => {
            scan.usual_hosts.iter().any(|usual| table::name_matches(usual, &host.name))
        }
        _ => false,
    };
    let scheme = address.split_once("://").map(|(scheme, _)| scheme);
    !(scan.acts_on.is_some() && scheme.is_some_and(|it| lists::STORAGE_SCHEMES.has(it)))
        && (scan.usual_hosts.is_empty() || !host::targets(address).iter().all(is_usual))
}

impl Shell<'_> {
    /// Follows options such as `git -C`.
    pub(super) fn change_directory(&mut self, scan: &Scan, world: &mut World) -> Walked<()> {
        for used in scan.uses.iter().filter(|used| used.role == Role::Chdir) {
            let directory = self.resolver.expand_tilde(used.text(&scan.args));
            self.enter(&directory, &world.cwd)?;
            // The program resolves links in the directory, unlike the shell's `cd`.
            world.cwd = self.resolver.place(&world.cwd, &directory).real().into();
        }
        Ok(())
    }

    pub(super) fn arguments(&mut self, scan: &Scan, cwd: &str) -> Walked<()> {
        for used in &scan.uses {
            let text = used.text(&scan.args);
            // The shell leaves the `~` of `--output=~/a` alone, but many programs expand it.
            let text =
                &*if used.offset > 0 { self.resolver.expand_tilde(text) } else { text.into() };
            match used.role {
                Role::Read | Role::Yq => self.operand(text, Some(Access::Read), cwd)?,
                Role::Write | Role::Moved => self.operand(text, Some(Access::Write), cwd)?,
                Role::Destination => self.operand(text, Some(Access::Write), cwd)?,
                Role::Remove => self.removed(text, cwd)?,
                Role::List => self.operand(text, Some(Access::List), cwd)?,
                Role::Path => self.operand(text, None, cwd)?,
                Role::DeletedName => self.deleted(text, cwd)?,
                Role::Pathspec => self.pathspec(text, cwd)?,
                Role::Any | Role::Env | Role::Secret(Secret::Setting | Secret::Value) => {
                    self.any(text, cwd)?
                }
                Role::Url | Role::Download => {
                    if host::is_url(text) {
                        self.file_on_loopback(text)?;
                    }
                    self.url_pattern(text, cwd, is_chosen(scan, text))?
                }
                Role::Domain if !lists::DNS_WORDS.has(&text.to_ascii_lowercase()) => {
                    self.address(text, cwd, true)?
                }
                Role::Remote | Role::Source | Role::Target
                    if host::is_url(text) || host::is_remote_path(text) =>
                {
                    let is_host = host::is_url(text) || scan.acts_on.is_none();
                    self.file_on_loopback(text)?;
                    self.address(text, cwd, is_host && is_chosen(scan, text))?
                }
                Role::Source => self.operand(text, Some(Access::Read), cwd)?,
                Role::Target => self.operand(text, Some(Access::Write), cwd)?,
                Role::Remote => self.any(text, cwd)?,
                Role::Upload => {
                    match text.split_once('@').filter(|(name, _)| !name.contains('=')) {
                        Some((_, file)) => self.operand(file, Some(Access::Read), cwd)?,
                        None => self.any(text, cwd)?,
                    }
                }
                Role::Filter => self.filter(text, cwd)?,
                _ => {}
            }
        }
        self.copies(scan, cwd)
    }

    fn operand(&mut self, path: &str, access: Option<Access>, cwd: &str) -> Walked<()> {
        self.touch(path, access, cwd, NeedsAllow::Outside)?;
        self.parts(path, access, cwd)
    }

    fn removed(&mut self, path: &str, cwd: &str) -> Walked<()> {
        self.touch(path, Some(Access::Delete), cwd, NeedsAllow::Outside)?;
        // The `/C` of `/C:/a` is not what is deleted.
        let written = self.written.len();
        self.parts(path, Some(Access::Write), cwd)?;
        self.written.truncate(written);
        Ok(())
    }

    /// The pattern of `find -name .env -delete`.
    fn deleted(&mut self, pattern: &str, cwd: &str) -> Walked<()> {
        // They are below the folders that it searches, which say where it writes.
        let written = self.written.len();
        for name in name_globs(pattern) {
            self.touch(&name, Some(Access::Write), cwd, NeedsAllow::Never)?;
        }
        self.written.truncate(written);
        Ok(())
    }

    /// `localhost:path` is a file of this machine, from the home.
    fn file_on_loopback(&mut self, address: &str) -> Walked<()> {
        let Some(file) = host::remote_file(address).filter(|_| is_loopback(address)) else {
            return Ok(());
        };
        let (file, home) = (self.resolver.expand_tilde(file), self.resolver.home());
        self.touch(&file, Some(Access::Read), &home, NeedsAllow::Outside)
    }

    /// curl expands `{a,b}` in an address by itself.
    fn url_pattern(&mut self, pattern: &str, cwd: &str, is_chosen: bool) -> Walked<()> {
        let before_query = pattern.split('?').next().unwrap_or(pattern);
        if !before_query.contains('{') {
            return self.address(pattern, cwd, is_chosen);
        }
        let expanded = (before_query.len() < 4096).then(|| expand_braces(before_query).ok());
        let addresses = expanded.flatten().unwrap_or_else(|| vec![symbolic::HOLE.to_string()]);
        addresses.iter().try_for_each(|address| self.address(address, cwd, is_chosen))
    }

    fn filter(&mut self, glob: &str, cwd: &str) -> Walked<()> {
        let selected = filters(self.resolver, cwd, glob);
        self.spend(selected.len() * (glob.len() + cwd.len()) * 4)?;
        selected.into_iter().for_each(|filter| self.emit(Body::Path(filter), false));
        Ok(())
    }

    fn pathspec(&mut self, text: &str, cwd: &str) -> Walked<()> {
        let (magic, path) =
            text.strip_prefix(":(").and_then(|rest| rest.split_once(')')).unwrap_or(("", text));
        if magic.contains("exclude") || text.starts_with(":!") || text.starts_with(":^") {
            return Ok(());
        }
        if path.contains(['*', '?', '[']) {
            self.filter(path, cwd)?;
        }
        self.operand(path, Some(Access::Read), cwd)
    }

    /// An interpreter reads the script `file`.
    pub(super) fn script_file(&mut self, file: &str, cwd: &str) -> Walked<()> {
        if host::is_url(file) {
            return self.address(file, cwd, true);
        }
        self.touch(file, Some(Access::Read), cwd, NeedsAllow::Outside)
    }

    /// An argument that may be a URL, a path, or hold paths.
    pub(super) fn any(&mut self, text: &str, cwd: &str) -> Walked<()> {
        if host::is_url(text) {
            return self.address(text, cwd, false);
        }
        self.mention(text, cwd)?;
        self.parts(text, None, cwd)
    }

    /// The paths inside an argument such as `if=.env`, `@.env`, `HEAD:.env` or `src:/app:ro`.
    fn parts(&mut self, text: &str, access: Option<Access>, cwd: &str) -> Walked<()> {
        const JOINTS: [char; 6] = ['=', ':', ',', ';', '@', '<'];
        if !text.bytes().any(|byte| byte == b'\\' || JOINTS.contains(&char::from(byte))) {
            return Ok(());
        }
        if text.contains('\\') && !self.resolver.anchors.windows {
            self.touch(
                &self.resolver.expand_tilde(&text.replace('\\', "/")),
                access,
                cwd,
                NeedsAllow::Never,
            )?;
        }
        if !text.contains(JOINTS) || text.contains(char::is_whitespace) {
            return Ok(());
        }
        match text.split_once('=').filter(|(_, value)| host::is_url(value)) {
            Some((_, url)) => self.address(url, cwd, false),
            None => text.split(JOINTS).try_for_each(|part| {
                self.touch(&self.resolver.expand_tilde(part), access, cwd, NeedsAllow::Never)
            }),
        }
    }

    pub(super) fn address(&mut self, address: &str, cwd: &str, is_chosen: bool) -> Walked<()> {
        self.spend(address.len() + 256)?;
        for target in host::targets(address) {
            match target {
                Target::Host(host) => {
                    let is_chosen = is_chosen && self.context.remote != Some(Remote::Container);
                    self.emit(Body::Host(Hostname { guessed: false, is_chosen, ..host }), false)
                }
                Target::File(path) => {
                    self.touch(&path, Some(Access::Read), cwd, NeedsAllow::Outside)?
                }
            }
        }
        Ok(())
    }

    pub(super) fn mention(&mut self, path: &str, cwd: &str) -> Walked<()> {
        self.touch(path, None, cwd, NeedsAllow::Never)
    }

    /// Changing to a directory needs no allow until something runs there.
    pub(super) fn enter(&mut self, directory: &str, cwd: &str) -> Walked<()> {
        self.touch(directory, Some(Access::List), cwd, NeedsAllow::Never)
    }

    /// A file that the shell opens itself, which needs an allow wherever it is.
    pub(super) fn open(&mut self, path: &str, access: Access, world: &World) -> Walked<()> {
        match path.strip_prefix("/dev/tcp/").or_else(|| path.strip_prefix("/dev/udp/")) {
            Some(address) => {
                let name = address.split('/').next().unwrap_or_default();
                let name = if symbolic::has_marks(name) {
                    Some(name.to_lowercase())
                } else {
                    host::canonical(name)
                };
                self.emit(
                    Body::Host(Hostname {
                        name: name.unwrap_or_else(|| symbolic::HOLE.to_string()),
                        guessed: false,
                        is_chosen: true,
                    }),
                    true,
                );
                Ok(())
            }
            // As for an argument, no rule could cover a path of which nothing is known.
            None if access == Access::Read && path.starts_with(symbolic::is_hole) => {
                self.touch(path, Some(access), &world.cwd, NeedsAllow::Outside)
            }
            None => self.touch(path, Some(access), &world.cwd, NeedsAllow::Always),
        }
    }

    pub(super) fn touch(
        &mut self,
        path: &str,
        access: Option<Access>,
        cwd: &str,
        needs: NeedsAllow,
    ) -> Walked<()> {
        if path.is_empty() || (path == "-" && needs != NeedsAllow::Always) {
            return Ok(());
        }
        self.spend(path.len() + cwd.len())?;
        let access = self.access_in_task(path, access, cwd);
        let place = self.resolver.place(cwd, path);
        if symbolic::has_globs(&place.named) {
            self.spend(self.resolver.link_count().saturating_mul(64))?;
        }
        let linked = self.resolver.links_matching(&place);
        for place in [place].into_iter().chain(linked).filter(|place| !is_nothing(&place.named)) {
            let needs_allow = needs == NeedsAllow::Always
                || (needs == NeedsAllow::Outside && place.is_outside_project());
            let writes = access.is_some_and(|access| access.broadly() == Access::Write);
            if writes {
                self.written.push(Written {
                    place: place.clone(),
                    contents: Contents::Line,
                    holds_work: false,
                });
            }
            // What a command writes is among its own classes, but a redirect is no command's.
            let is_redirect = writes && needs == NeedsAllow::Always;
            let classes = if is_redirect { Classes::of(Class::Edits) } else { Classes::default() };
            self.emit_doing(Body::Path(PathUse::new(place, access)), needs_allow, classes);
        }
        if let Some(rest) = path.strip_prefix(TEMPORARY_VARIABLE).filter(|it| it.starts_with('/')) {
            // Where `$TMPDIR` is not set, the path starts at the root.
            let first = rest.trim_start_matches('/').split('/').next().unwrap_or_default();
            if first.starts_with(symbolic::is_wild)
                || matches!(first, "" | "." | "..")
                || lists::ROOT_FOLDERS.iter().any(|folder| crate::pattern::may_be(first, folder))
            {
                self.touch(rest, access, cwd, needs)?;
            }
        }
        if symbolic::has_holes(cwd)
            && !path.starts_with('/')
            && !path.starts_with(symbolic::is_mark)
        {
            return self.trace(&format!("{cwd}/{path}"), access, cwd, 0);
        }
        self.trace(path, access, cwd, 0)
    }

    /// Mentions what `path` is if a hole in it is one of the words that its commands named.
    fn trace(&mut self, path: &str, access: Option<Access>, cwd: &str, depth: usize) -> Walked<()> {
        if !symbolic::has_holes(path) || depth == MAX_TRACING {
            return Ok(());
        }
        let holes = path
            .char_indices()
            .filter_map(|(at, c)| Some((at, c, symbolic::origin(c)?.checked_sub(1)?)));
        for (at, hole, origin) in holes {
            let Some(names) = self.origins.get(origin).cloned() else { continue };
            for name in names.iter().flat_map(|name| name.split_whitespace()) {
                self.spend(0)?;
                let name = name
                    .rsplit('=')
                    .next()
                    .unwrap_or(name)
                    .trim_end_matches("\\n")
                    .trim_end_matches("\\0");
                // A pattern such as `.en*` may select files; one that starts with a wildcard says too little.
                let is_pattern = name.contains(['*', '?'])
                    && !name.trim_start_matches('.').starts_with(['*', '?']);
                let name = if is_pattern {
                    name.replace('*', &STAR.to_string()).replace('?', &ONE.to_string())
                } else {
                    name.to_owned()
                };
                if name.is_empty() || name.starts_with(['-', VARIABLE, symbolic::LISTING]) {
                    continue;
                }
                let traced = [
                    &path[..at],
                    &self.resolver.expand_tilde(&name),
                    &path[at + hole.len_utf8()..],
                ]
                .concat();
                self.spend(traced.len() + cwd.len())?;
                self.emit(
                    Body::Path(PathUse::new(self.resolver.place(cwd, &traced), access)),
                    false,
                );
                self.trace(&traced, access, cwd, depth + 1)?;
            }
        }
        Ok(())
    }

    /// A command runs in `cwd`, which counts as reading it.
    pub(super) fn run_in(&mut self, cwd: &str) {
        if cwd != self.resolver.anchors.project.named {
            let place = self.resolver.place(cwd, ".");
            let needs_allow = place.is_outside_project();
            self.emit(
                Body::Path(PathUse { runs_in: true, ..PathUse::new(place, Some(Access::Read)) }),
                needs_allow,
            );
        }
    }
}
