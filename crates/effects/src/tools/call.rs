//! Reads the mapped arguments of one call.

use std::{borrow::Cow, sync::Arc};

use serde_json::Value;

use super::{Description, Field, Reading, arguments::lookup, gemini, search, vscode};
use crate::{
    Access, Body, Class, ClassSet, Classes, Client, Effect, EffectSettings, Effects, Event,
    FileSet, Loss, LossKind, PathUse, Selection, Want,
    found::Remedy,
    host::{self, Target},
    loss::Saving,
    patch,
    pattern::symbolic::{self, DOT_STAR},
    place::Resolver,
    shell, table,
};

/// All that describes one tool.
pub(super) struct Sources<'a> {
    /// A host's own tool.
    pub(super) built_in: Option<&'static Description>,
    /// A tool of an MCP server, which only its name identifies.
    pub(super) server: Option<&'static Description>,
    /// The profile's mappings, and its `does`.
    pub(super) added: Vec<Field<'a>>,
    pub(super) does: ClassSet,
}

impl Sources<'_> {
    pub(super) fn is_mapped(&self) -> bool {
        self.added.iter().any(|field| field.reading != Reading::Cwd)
    }
}

/// The effects of calling the event's tool.
pub(super) fn effects(event: &Event, settings: &EffectSettings, sources: &Sources) -> Effects {
    if let Some(unknown) = with_long_directory(event) {
        return unknown;
    }
    let resolver = Resolver::new(event, settings.strict_paths);
    let mut reader = ArgumentReader::new(event, settings, &resolver, sources.does);
    // A profile's `cwd` must not move what the tables see, so each set is read on its own.
    let host = event.client.as_deref().and_then(Client::from_name);
    for (tool, is_server) in [(sources.built_in, false), (sources.server, true)] {
        if let Some(tool) = tool {
            (reader.owner, reader.is_server) = (host.filter(|_| !is_server), is_server);
            reader.read_classes(tool);
            reader.read_fields(&tool.fields);
        }
    }
    (reader.owner, reader.is_server) = (None, false);
    reader.read_fields(&sources.added);

    let ArgumentReader { mut effects, mut classes, .. } = reader;
    if !classes.possible().is_empty() || sources.server.is_some() {
        classes.add(Class::Reads);
        // A profile that maps a tool to paths or hosts has it judged by those.
        let is_only_mapped = sources.built_in.is_none()
            && sources.is_mapped()
            && sources.does.is_empty()
            && sources.added.iter().all(|field| field.reading != Reading::Sql);
        let body = Body::Event { name: event.tool.clone().unwrap_or_default(), is_tool: true };
        effects.list.push(Effect { classes, needs_allow: !is_only_mapped, ..Effect::new(body) });
    }
    let is_outside = |it: &Effect| matches!(&it.body, Body::Path(used) if !used.is_remote && used.place.may_be_in_worktree());
    if event.machine.is_some() && effects.iter().any(is_outside) {
        effects.wants.push(Want::Worktrees);
    }
    effects
}

/// The effects of getting a resource or a prompt through the gateway. Only a file outside the
/// project needs an allow.
pub(super) fn fetch_effects(event: &Event, settings: &EffectSettings, has_uri: bool) -> Effects {
    if let Some(unknown) = with_long_directory(event) {
        return unknown;
    }
    let resolver = Resolver::new(event, settings.strict_paths);
    let mut reader = ArgumentReader::new(event, settings, &resolver, Class::Reads.into());
    reader.is_server = true;
    if has_uri && let Some(uri) = reader.text_of(&["arguments", "uri"], &event.arguments["uri"]) {
        reader.resource(uri.trim());
    }
    let ArgumentReader { mut effects, classes, .. } = reader;
    let body = Body::Event { name: event.tool.clone().unwrap_or_default(), is_tool: true };
    effects.list.push(Effect { classes, needs_allow: false, ..Effect::new(body) });
    effects
}

fn with_long_directory(event: &Event) -> Option<Effects> {
    let directories = [&event.cwd, &event.project, &event.home].into_iter().flatten();
    directories.chain(event.links.values()).any(|path| path.len() > MAX_PATH_BYTES).then(|| {
        let list = vec![Effect::new(Body::Unknown(TOO_LONG.to_owned()))];
        Effects { list, ..Effects::default() }
    })
}

struct ArgumentReader<'a> {
    event: &'a Event,
    settings: &'a EffectSettings,
    resolver: &'a Resolver<'a>,
    cwd: Cow<'a, str>,
    /// The host whose own tool is being read.
    owner: Option<Client>,
    /// The fields are an MCP server's, whose paths and hosts are judged as a command's are.
    is_server: bool,
    /// What the tool itself does.
    classes: Classes,
    effects: Effects,
}

impl<'a> ArgumentReader<'a> {
    fn new(
        event: &'a Event,
        settings: &'a EffectSettings,
        resolver: &'a Resolver<'a>,
        does: ClassSet,
    ) -> Self {
        Self {
            event,
            settings,
            cwd: resolver.cwd.as_str().into(),
            resolver,
            owner: None,
            is_server: false,
            classes: Classes::of(does),
            effects: Effects::default(),
        }
    }

    /// A server's own scheme, as in `note://first`, names neither a file nor a host.
    fn resource(&mut self, uri: &str) {
        let scheme = url::Url::parse(uri).map(|url| url.scheme().to_owned());
        match scheme.as_deref() {
            Ok("http" | "https") => self.address(uri, false),
            Ok("file") => match uri.split_once(':').map_or(uri, |(_, rest)| rest) {
                rest if rest.starts_with("///") || rest.starts_with("//localhost/") => {
                    self.address(uri, false);
                }
                // A server with the template `file://{path}` reads a host as the path's start.
                rest => {
                    let path = rest.strip_prefix("//").unwrap_or(rest);
                    let path = percent_encoding::percent_decode_str(path).decode_utf8_lossy();
                    self.path(&symbolic::clean(&path), Some(Access::Read));
                    let known = self.effects.list.len();
                    self.address(uri, false);
                    self.effects.list[known..].iter_mut().for_each(|it| it.needs_allow = false);
                }
            },
            Ok(_) => {}
            Err(_) => self.path(uri, Some(Access::Read)),
        }
    }

    fn read_classes(&mut self, tool: &Description) {
        match (tool.does, tool.says) {
            (Some(does), Some(phrase)) => self.classes.add_saying(does, phrase),
            (does, _) => self.classes.add(does.unwrap_or_default()),
        }
        for case in &tool.cases {
            let values = lookup(self.event, &case.key, false);
            let mut texts = values.iter().filter_map(|value| value.as_str()).map(str::to_lowercase);
            if texts.any(|text| case.values.iter().any(|it| table::name_matches(it, text.trim()))) {
                self.classes.add(case.does);
            }
        }
    }

    fn read_fields(&mut self, fields: &[Field]) {
        if fields.is_empty() {
            return;
        }
        let mut directories = self.directories(fields).into_iter();
        self.cwd = directories.next().map_or(self.resolver.cwd.as_str().into(), Cow::Owned);
        self.read_in_directory(fields);
        for directory in directories {
            if self.has_room() {
                self.cwd = directory.into();
                self.read_in_directory(fields);
            }
        }
    }

    /// The directories that the call names to run in. Of several, only the tool knows which counts.
    fn directories(&mut self, fields: &[Field]) -> Vec<String> {
        let (resolver, mut found) = (self.resolver, Vec::new());
        for field in fields.iter().filter(|field| field.reading.is_directory()) {
            for key in &field.keys {
                let values = lookup(self.event, key, self.ignores_case());
                for value in values.into_iter().flat_map(|value| match value {
                    Value::Array(items) if field.list => items.as_slice(),
                    _ => std::slice::from_ref(value),
                }) {
                    let Some(text) = self.text_of(key, value) else { continue };
                    if text.len() > MAX_PATH_BYTES {
                        self.unknown(TOO_LONG.to_owned());
                        continue;
                    }
                    found.push(resolver.place(&resolver.cwd, &resolver.expand_tilde(&text)).named);
                    if self.owner == Some(Client::Gemini) {
                        found.extend(gemini::readings(resolver, &resolver.cwd, &text));
                    }
                    if field.reading == Reading::Root {
                        found.push(resolver.cwd.clone());
                    }
                }
            }
        }
        found.sort();
        found.dedup();
        found
    }

    fn read_in_directory(&mut self, fields: &[Field]) {
        let mut any_present = self.is_server || !self.classes.possible().is_empty();
        let mut others = fields.iter().filter(|field| !field.reading.is_directory());
        for field in others.clone() {
            let mut present = false;
            for key in field.given_keys() {
                for value in lookup(self.event, key, self.ignores_case()) {
                    present = true;
                    match value {
                        Value::Array(items) if field.list && !items.is_empty() => {
                            items.iter().for_each(|item| self.read_value(field.reading, key, item));
                        }
                        _ => self.read_value(field.reading, key, value),
                    }
                }
            }
            if !present && matches!(field.reading, Reading::Listing | Reading::Filter) {
                let is_search = field.reading == Reading::Filter;
                self.path(".", Some(if is_search { Access::Read } else { Access::List }));
                present = true;
            } else if !present && !field.optional {
                self.missing(field);
            }
            any_present |= present;
            if field.reading == Reading::Filter && self.resolver.machine.is_some() {
                let call =
                    search::Call { event: self.event, host: self.owner, keys: field.given_keys() };
                let (sets, remedy) = search::files(call, self.resolver, &self.cwd);
                sets.into_iter().for_each(|files| self.reach(files, remedy.as_ref()));
            }
        }
        if !any_present
            && others.clone().all(|field| field.optional)
            && let Some(first) = others.next()
        {
            self.missing(first);
        }
    }

    fn ignores_case(&self) -> bool {
        self.owner == Some(Client::DockerAgent)
    }

    fn text_of<'v>(&mut self, key: &[&str], value: &'v Value) -> Option<Cow<'v, str>> {
        let Some(text) = value.as_str() else {
            self.unknown(format!("`{}` is not a string", key.join(".")));
            return None;
        };
        if text.contains('\0') {
            self.unknown(format!("`{}` holds a NUL character", key.join(".")));
        }
        Some(symbolic::clean(text))
    }

    fn missing(&mut self, field: &Field) {
        let key = field.keys.first().map(|key| key.join(".")).unwrap_or_default();
        let why = format!("`{key}` is missing");
        // It may be another server's tool of that name, which no path rule need doubt.
        if self.is_server {
            self.classes.add_maybe(Class::Unknown, || why)
        } else {
            self.unknown(why)
        }
    }

    fn read_value(&mut self, reading: Reading, key: &[&str], value: &Value) {
        if !self.has_room() {
            return;
        }
        if reading == Reading::Code {
            return self.classes.add_saying(Class::Unknown, "runs code that is not parsed");
        }
        let Some(text) = self.text_of(key, value) else { return };
        let (reading, text) = self.as_the_host_reads(reading, &text);
        let before = self.effects.list.len();
        match reading {
            Reading::Code | Reading::Cwd | Reading::Root => return,
            Reading::Sql => return self.sql(text),
            Reading::Filter if text.len() > MAX_PATH_BYTES => self.unknown(TOO_LONG.to_owned()),
            Reading::Resource => {
                // Gemini CLI puts the server's name in front.
                return host::urls_in(text).take(1).for_each(|url| self.address(url, false));
            }
            Reading::Shell | Reading::Terminal => return self.shell(key, text),
            Reading::PowerShell => self.unknown("PowerShell is not parsed".to_owned()),
            Reading::Path(_) | Reading::Replaced if text.is_empty() => {}
            Reading::Path(Access::Delete) => {
                self.path(text, Some(Access::Delete));
                self.replace(text, LossKind::Delete)
            }
            Reading::Path(access) => return self.path(text, Some(access)),
            Reading::Globs => {
                for glob in shell::globs(text, DOT_STAR) {
                    self.path(&glob, Some(Access::Read));
                    let files = self.resolver.file_set(&self.cwd, &glob, Selection::Tree);
                    files.into_iter().for_each(|files| self.reach(files, None));
                }
            }
            Reading::Replaced => {
                self.path(text, Some(Access::Write));
                self.replace(text, LossKind::Overwrite)
            }
            Reading::Listing => {
                for glob in shell::globs(text, DOT_STAR) {
                    let wild = glob.find(symbolic::is_wild).filter(|_| !glob.contains(".."));
                    let directory = wild.map_or(&*glob, |wild| {
                        &glob[..glob[..wild].rfind('/').map_or(0, |slash| slash + 1)]
                    });
                    self.path(directory, Some(Access::List));
                }
                // Several globs may list one folder, which is then no new effect.
                if before > 0 && !text.is_empty() {
                    return;
                }
            }
            Reading::Filter => {
                self.path(".", Some(Access::Read));
                let (resolver, cwd) = (self.resolver, self.cwd.clone());
                for filter in text
                    .split_whitespace()
                    .flat_map(|filter| shell::filters(resolver, &cwd, filter))
                {
                    if !self.has_room() {
                        break;
                    }
                    self.effects
                        .list
                        .push(Effect { needs_allow: false, ..Effect::new(Body::Path(filter)) });
                }
            }
            Reading::Patch => {
                patch::files(text).for_each(|file| self.path(file, Some(Access::Write)));
                patch::replaced_files(text).for_each(|file| self.replace(file, LossKind::Overwrite))
            }
            Reading::Url => self.address(text, false),
            Reading::Address => self.address(text, true),
            Reading::Prose => host::urls_in(text).take(MAX_URLS + 1).enumerate().for_each(
                |(seen, url)| match seen {
                    MAX_URLS => {
                        self.unknown(format!("`{}` holds over {MAX_URLS} URLs", key.join(".")))
                    }
                    _ => self.address(url, false),
                },
            ),
        }
        if self.effects.list.len() == before {
            self.unknown(format!("`{}` names nothing", key.join(".")));
        }
    }

    fn as_the_host_reads<'t>(&self, reading: Reading, text: &'t str) -> (Reading, &'t str) {
        match reading {
            Reading::Terminal if self.resolver.anchors.windows => (Reading::PowerShell, text),
            Reading::Filter if self.owner == Some(Client::VsCode) => {
                let relative = vscode::relative_filter(text, &self.cwd);
                relative.map_or((Reading::Globs, text), |filter| (reading, filter))
            }
            _ => (reading, text),
        }
    }

    fn sql(&mut self, statements: &str) {
        let reading = scripts::sql(statements, scripts::Dialect::Generic);
        self.classes.add(Class::Reads);
        for action in &reading.actions {
            if !shell::classify_statement(action, &mut self.classes) {
                shell::classify_unread_sql("it reaches beyond the database", &mut self.classes);
            }
        }
        if let Some(why) = &reading.unknown {
            shell::classify_unread_sql(why, &mut self.classes);
        }
    }

    fn shell(&mut self, key: &[&str], line: &str) {
        let (mut effects, wants) = shell::analyse(line, &self.cwd, self.resolver, self.settings);
        self.effects.wants.extend(wants);
        match &self.effects.line_key {
            None => self.effects.line_key = Some(key.iter().map(|&part| part.to_owned()).collect()),
            // Spans point into the first line only.
            Some(_) => effects.iter_mut().for_each(|effect| effect.span = None),
        }
        if self.effects.list.is_empty() {
            self.effects.list = effects;
        } else {
            self.effects.list.append(&mut effects);
        }
    }

    fn path(&mut self, path: &str, access: Option<Access>) {
        if !self.has_room() {
            return;
        }
        if host::is_url(path) {
            self.address(path, false);
        }
        if self.owner == Some(Client::VsCode) && vscode::is_uri(path) {
            for target in host::targets(path) {
                match target {
                    Target::File(file) => self.plain_path(&file, access),
                    Target::Host(_) => self.unknown("a URI may lead to any file".to_owned()),
                }
            }
        }
        let expanded = self.resolver.expand_tilde(path);
        self.plain_path(&expanded, access);
        if path.len() <= MAX_PATH_BYTES {
            self.other_readings(path, &expanded, access);
        }
        // Only the tool knows whether it reads a backslash as a separator, or trims a name.
        let other = path.trim().replace('\\', "/");
        if other != path && !self.resolver.anchors.windows {
            self.plain_path(&self.resolver.expand_tilde(&other), access);
        }
    }

    fn reach(&mut self, files: FileSet, remedy: Option<&Arc<Remedy>>) {
        if self.has_room_for_facts() {
            for used in self.resolver.reached(&files, Access::Read, remedy) {
                let needs_allow = used.found_doubt().is_none();
                self.effects.list.push(Effect { needs_allow, ..Effect::new(Body::Path(used)) });
            }
            self.effects.wants.push(Want::Files(files, Access::Read));
        }
    }

    /// Has the hook save what is at `path`.
    fn replace(&mut self, path: &str, kind: LossKind) {
        let path = self.resolver.expand_tilde(path);
        let (place, is_delete) = (self.resolver.place(&self.cwd, &path), kind == LossKind::Delete);
        let selection = if is_delete { Selection::Tree } else { Selection::Named };
        let files = self.resolver.file_set(&self.cwd, &path, selection);
        let Some(files) = files.filter(|_| !place.is_disposable() && self.has_room_for_facts())
        else {
            return;
        };
        let loss = Loss::new(files, kind);
        let unneeded = |used| Effect { needs_allow: false, ..Effect::new(Body::Path(used)) };
        self.effects.list.extend(self.resolver.changed(&loss).into_iter().map(unneeded));
        if let Saving::Unsaved(why) = self.resolver.saving(&loss) {
            let mut effect = unneeded(PathUse::new(place, Some(Access::Write)));
            effect.classes.add_unsaved(why);
            self.effects.list.push(effect);
        }
        self.effects.wants.push(Want::Loss(loss));
    }

    fn has_room_for_facts(&mut self) -> bool {
        let work =
            self.effects.wants.len().saturating_add(1).saturating_mul(self.resolver.found_count());
        if work > MAX_COMPARISONS && self.has_room() {
            self.unknown("the call reaches too many files".to_owned());
        }
        work <= MAX_COMPARISONS && self.has_room()
    }

    fn other_readings(&mut self, path: &str, expanded: &str, access: Option<Access>) {
        let is_gemini = self.owner == Some(Client::Gemini);
        // The hosts drop `link/..` as text, where the system would follow the link first.
        let climbs = self.owner.is_some() && self.resolver.link_count() > 0 && path.contains("..");
        if !is_gemini && !climbs {
            return;
        }
        let usual = self.resolver.place(&self.cwd, expanded);
        let mut others = vec![usual.named.clone()];
        if is_gemini {
            others.extend(gemini::readings(self.resolver, &self.cwd, path));
        }
        for other in others {
            if other != usual.named || self.resolver.place("/", &other).real() != usual.real() {
                self.plain_path(&other, access);
            }
        }
    }

    fn plain_path(&mut self, path: &str, access: Option<Access>) {
        if path.len() > MAX_PATH_BYTES {
            return self.unknown(TOO_LONG.to_owned());
        }
        let place = self.resolver.place(&self.cwd, path);
        let writes = access.is_some_and(|access| access.broadly() == Access::Write);
        let effect = Effect {
            classes: Classes::of(if writes { Class::Edits } else { Class::Reads }),
            needs_allow: !self.is_server || place.is_outside_project(),
            ..Effect::new(Body::Path(PathUse::new(place, access)))
        };
        if self.effects.list.last() != Some(&effect) {
            self.effects.list.push(effect);
        }
    }

    fn address(&mut self, address: &str, bare_name_will_do: bool) {
        for target in host::targets(address) {
            match target {
                Target::File(path) => self.plain_path(&path, Some(Access::Read)),
                Target::Host(mut host) => {
                    host.guessed &= !bare_name_will_do
                        || address.contains(['@', '\\'])
                        || symbolic::has_marks(&host.name);
                    host.is_chosen = self.is_server;
                    let mut classes = Classes::of(Class::Reads);
                    shell::classify_on_loopback(&[address], &mut classes);
                    let effect = Effect::new(Body::Host(host));
                    self.effects.list.push(Effect {
                        classes,
                        needs_allow: !self.is_server,
                        ..effect
                    });
                }
            }
        }
    }

    /// Whether more effects can be taken. If not, the last one says so.
    fn has_room(&mut self) -> bool {
        let has_room = self.effects.list.len() < shell::MAX_EFFECTS;
        if !has_room
            && !matches!(self.effects.list.last(), Some(Effect { body: Body::Unknown(_), .. }))
        {
            self.unknown("the call has too many effects".to_owned());
        }
        has_room
    }

    fn unknown(&mut self, why: String) {
        self.effects.list.push(Effect::new(Body::Unknown(why)));
    }
}

/// Of a path that the call names with one among its facts.
const MAX_COMPARISONS: usize = 100_000;
const MAX_URLS: usize = 100;
const MAX_PATH_BYTES: usize = 8192;
const TOO_LONG: &str = "a path is longer than 8 KiB";
