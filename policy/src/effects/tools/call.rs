//! Reads the mapped arguments of one call.

use std::borrow::Cow;

use serde_json::Value;

use super::{Field, Reading};
use crate::Event;
use crate::effects::host::{self, Target};
use crate::effects::place::Resolver;
use crate::effects::symbolic::{self, DOT_STAR};
use crate::effects::{Access, Body, Effect, Effects, PathUse, Settings, patch, shell};

/// The effects of the fields that the table and the profile give for the event's tool.
pub(super) fn effects(
    event: &Event,
    settings: &Settings,
    built_in: &[Field],
    added: &[Field],
) -> Effects {
    let directories = [&event.cwd, &event.project, &event.home].into_iter().flatten();
    if directories.chain(event.links.values()).any(|path| path.len() > MAX_PATH_BYTES) {
        return Effects {
            list: vec![Effect::new(Body::Unknown(TOO_LONG.to_owned()))],
            line_key: None,
        };
    }
    let resolver = Resolver::new(event, settings.strict_paths);
    let mut call = Call {
        event,
        settings,
        cwd: resolver.cwd.as_str().into(),
        resolver: &resolver,
        effects: Effects::default(),
    };
    // A profile's `cwd` must not move what the built-in table sees, so each set is read on its own.
    for fields in [built_in, added] {
        if !fields.is_empty() {
            call.read_fields(fields);
        }
    }
    call.effects
}

struct Call<'a> {
    event: &'a Event,
    settings: &'a Settings,
    resolver: &'a Resolver,
    cwd: Cow<'a, str>,
    effects: Effects,
}

impl<'a> Call<'a> {
    fn read_fields(&mut self, fields: &[Field]) {
        self.cwd = self.resolver.cwd.as_str().into();
        let mut any_present = false;
        let (directories, others) = (
            fields.iter().filter(|f| f.reading == Reading::Cwd),
            fields.iter().filter(|f| f.reading != Reading::Cwd),
        );
        for field in directories.chain(others.clone()) {
            let mut present = false;
            for key in &field.keys {
                let Some(value) = lookup(self.event, key) else { continue };
                present = true;
                match value {
                    Value::Array(items) if field.list && !items.is_empty() => {
                        items.iter().for_each(|item| self.read_value(field.reading, key, item));
                    }
                    _ => self.read_value(field.reading, key, value),
                }
            }
            if !present && matches!(field.reading, Reading::Listing | Reading::Filter) {
                self.path(".", Some(Access::Read));
                present = true;
            } else if !present && !field.optional {
                self.missing(field);
            }
            any_present |= present && field.reading != Reading::Cwd;
        }
        if let Some(first) = others
            .clone()
            .next()
            .filter(|_| !any_present && others.clone().all(|field| field.optional))
        {
            self.missing(first);
        }
    }

    fn missing(&mut self, field: &Field) {
        let key = field.keys.first().map(|key| key.join(".")).unwrap_or_default();
        self.unknown(format!("`{key}` is missing"));
    }

    fn read_value(&mut self, reading: Reading, key: &[&str], value: &Value) {
        if !self.has_room() {
            return;
        }
        let Some(text) = value.as_str() else {
            return self.unknown(format!("`{}` is not a string", key.join(".")));
        };
        if text.contains('\0') {
            self.unknown(format!("`{}` holds a NUL character", key.join(".")));
        }
        let text = &*symbolic::clean(text);
        let before = self.effects.list.len();
        match reading {
            Reading::Cwd | Reading::Filter if text.len() > MAX_PATH_BYTES => {
                self.unknown(TOO_LONG.to_owned())
            }
            Reading::Cwd => {
                self.cwd =
                    self.resolver.place(&self.cwd, &self.resolver.expand_tilde(text)).named.into();
                return;
            }
            Reading::Shell => return self.shell(key, text),
            Reading::PowerShell => self.unknown("PowerShell is not parsed".to_owned()),
            Reading::Path(_) if text.is_empty() => {}
            Reading::Path(access) => self.path(text, Some(access)),
            Reading::Globs => shell::globs(text, DOT_STAR)
                .iter()
                .for_each(|glob| self.path(glob, Some(Access::Read))),
            Reading::Listing => {
                for glob in shell::globs(text, DOT_STAR) {
                    let wild = glob.find(symbolic::is_wild).filter(|_| !glob.contains(".."));
                    let directory = wild.map_or(&*glob, |wild| {
                        &glob[..glob[..wild].rfind('/').map_or(0, |slash| slash + 1)]
                    });
                    self.path(directory, Some(Access::Read));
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
                patch::files(text).for_each(|file| self.path(file, Some(Access::Write)))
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

    fn shell(&mut self, key: &[&str], line: &str) {
        let mut effects = shell::analyse(line, &self.cwd, self.resolver, self.settings);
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
        self.plain_path(&self.resolver.expand_tilde(path), access);
        // Only the tool knows whether it reads a backslash as a separator, or trims a name.
        let other = path.trim().replace('\\', "/");
        if other != path && !self.resolver.anchors.windows {
            self.plain_path(&self.resolver.expand_tilde(&other), access);
        }
    }

    fn plain_path(&mut self, path: &str, access: Option<Access>) {
        if path.len() > MAX_PATH_BYTES {
            return self.unknown(TOO_LONG.to_owned());
        }
        let effect =
            Effect::new(Body::Path(PathUse::new(self.resolver.place(&self.cwd, path), access)));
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
                    self.effects.list.push(Effect::new(Body::Host(host)));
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

const MAX_URLS: usize = 100;
const MAX_PATH_BYTES: usize = 8192;
const TOO_LONG: &str = "a path is longer than 8 KiB";

/// The value at `key`, unless it is absent or null.
fn lookup<'e>(event: &'e Event, key: &[&str]) -> Option<&'e Value> {
    let (root, rest) = key.split_first()?;
    let root = match *root {
        "arguments" => &event.arguments,
        "context" => &event.context,
        "content" => &event.content,
        _ => return None,
    };
    let child = |value: &'e Value, part: &&str| match value {
        Value::Array(items) => items.get(part.parse::<usize>().ok()?),
        _ => value.get(part),
    };
    rest.iter().try_fold(root, child).filter(|value| !value.is_null())
}
