//! The environment that a command gets: from the line, and else from the hook.

use std::rc::Rc;

use super::{Finder, Found, Spot, open};
use crate::{
    Lookup, lists,
    pattern::symbolic::{self, VARIABLE},
    programs::Scan,
    shell::{
        secrets::is_secret_name,
        world::{Variable, World, put},
    },
};

const UNSEEN: &str = "the line loads an environment that it does not spell out";

/// Changes `world` as `program` changes the environment of what it runs.
pub(super) fn pass_on(program: &str, scan: &Scan, passed: Vec<(String, Spot)>, world: &mut World) {
    if !scan.has_command() {
        return;
    }
    let is_env = matches!(program, "env" | "genv");
    let is_emptied = is_env && (scan.is_on("-i") || scan.is_on("-"));
    if is_emptied || lists::ENVIRONMENT_LOADERS.has(program) {
        world.scope_mut().has_unseen_environment = true;
        for (_, variable) in &mut world.scope_mut().variables {
            Rc::make_mut(variable).may_be_unexported = true;
        }
    }
    let unset = scan.options().filter(|option| is_env && option.is(&["-u"]));
    for name in unset.filter_map(|option| option.value).filter(|name| *name != "IFS") {
        put(&mut world.scope_mut().variables, name, Some(Rc::default()));
    }
    for (name, spot) in passed {
        let value = spot.known_name().unwrap_or(symbolic::UNKNOWN_WORD).to_owned();
        let variable = Variable { values: vec![value], is_exported: true, ..Variable::default() };
        put(&mut world.scope_mut().variables, &name, Some(Rc::new(variable)));
    }
}

impl Finder<'_, '_, '_> {
    /// What the line has made of `name`. It is final with no value if the line has unset it.
    pub(super) fn line_variable(&self, name: &str) -> Found {
        let Some(variable) = self.world.variable(name) else { return Found::default() };
        match variable.values.first() {
            None => Found { spots: Vec::new(), is_final: true },
            // Unless the line exports it, the command sees it only if it was exported before.
            Some(value) => Found {
                is_final: variable.is_exported && !variable.may_be_unexported,
                ..Found::of(Some(value))
            },
        }
    }

    pub(super) fn variable(&mut self, name: &str) -> Found {
        let lookup = if is_secret_name(name) { Lookup::IsSet } else { Lookup::Variable };
        let mut found = self.line_variable(name);
        for spot in &mut found.spots {
            if let Some(text) = spot.text() {
                *spot = Spot::named(self.resolve(text));
            }
        }
        let found = found.or(|| match self.inherited(lookup(name.to_owned())) {
            Ok(values) if is_secret_name(name) && !values.is_empty() => {
                Found::surely(Spot::Open(format!("`{name}` is set")))
            }
            Ok(values) => Found::of(values.first()),
            Err(spot) => Found::perhaps(spot),
        });
        Found { is_final: found.is_final && !found.spots.is_empty(), ..found }
    }

    /// Looks up a variable of the shell that runs the line.
    pub(super) fn inherited(&mut self, lookup: Lookup) -> Result<Vec<String>, Spot> {
        if self.world.scope().has_unseen_environment {
            Err(open(UNSEEN))
        } else {
            self.look_up(lookup)
        }
    }

    /// The files that the line gives in the variable `name`, if it gives any.
    pub(super) fn files_in(&mut self, name: &str) -> Result<Option<String>, Spot> {
        let Found { spots, is_final } = self.line_variable(name);
        match spots.first().and_then(Spot::text) {
            _ if !is_final && self.world.scope().has_unseen_environment => Err(open(UNSEEN)),
            _ if self.world.variable("HOME").is_some() => Err(open("the line changes `HOME`")),
            Some(_) if !is_final => Err(Spot::Open(format!("`{name}` may not be exported"))),
            Some(list) => Ok(Some(self.files(list))),
            // An empty list stands for the usual place.
            None => Ok(is_final.then(String::new)),
        }
    }

    /// The absolute paths in a list with colons.
    pub(super) fn files(&mut self, list: &str) -> String {
        let (list, resolver) = (self.resolve(list), self.shell.resolver);
        let paths = list.split(':').filter(|path| !path.is_empty());
        let absolute = |path| resolver.place(self.folder, &resolver.expand_tilde(path)).named;
        Vec::from_iter(paths.map(absolute)).join(":")
    }

    /// The variable from outside the line that `hole` is the value of.
    pub(super) fn variable_behind(&self, hole: char) -> Option<String> {
        let names = self.shell.origins.get(symbolic::origin(hole)?.checked_sub(1)?)?;
        let [name] = &**names else { return None };
        let is_name = |name: &&str| name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
        name.strip_prefix(VARIABLE).filter(is_name).map(str::to_owned)
    }

    /// `text` with the values of the hook's own variables. One that the hook lacks stays unknown,
    /// since the shell's start-up files may set it.
    pub(super) fn resolve(&mut self, text: &str) -> String {
        let mut resolved = String::with_capacity(text.len());
        for c in text.chars() {
            let name = self.variable_behind(c).filter(|name| !is_secret_name(name));
            let values = name.and_then(|name| self.inherited(Lookup::Variable(name)).ok());
            let is_one_word =
                |it: &String| !it.starts_with('-') && !it.contains(char::is_whitespace);
            match values.and_then(|values| values.into_iter().next()).filter(is_one_word) {
                Some(value) => resolved += &value,
                None => resolved.push(c),
            }
        }
        if symbolic::has_holes(text) && !symbolic::has_holes(&resolved) {
            self.resolved.push(text.to_owned());
        }
        resolved
    }
}
