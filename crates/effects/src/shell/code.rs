//! The scripts that a program is given: files, inline code and SQL.

use scripts::{Action, Method, Reading};

use super::{
    Input, Shell, Walked,
    arguments::{NeedsAllow, globs, is_stream},
    requests::classify_on_loopback,
    run::Lookup,
    secrets::is_secret_name,
    world::World,
};
use crate::{
    Access, Class, ClassSet, Classes, host, lists,
    pattern::symbolic::{self, DOT_STAR},
    programs::{Role, Scan, add_task},
};

/// Adds what one action of SQL does, and says whether it is one.
pub(crate) fn classify_statement(action: &Action, classes: &mut Classes) -> bool {
    match action {
        Action::Changes(what) => classes.add_saying(Class::Publishes, what.as_str()),
        Action::Drops(what) => {
            classes.add_saying(ClassSet::of(&[Class::Publishes, Class::Destroys]), what.as_str())
        }
        Action::Reveals(what) => classes.add_saying(Class::Reveals, what.as_str()),
        _ => return false,
    }
    true
}

/// Adds what SQL that is not understood, for the reason `why`, may do.
pub(crate) fn classify_unread_sql(why: &str, classes: &mut Classes) {
    classes.add_saying(Class::Unknown, format!("runs SQL that is not understood: {why}"));
    let possible = ClassSet::of(&[Class::Publishes, Class::Destroys]);
    classes.add_maybe(possible, || "its SQL is not understood".to_owned());
}

/// The words that the program `name` gives to the code at `index`.
fn script_arguments(name: &str, role: Role, index: usize, scan: &Scan) -> Vec<String> {
    // Python's options end at its code. The others' go on to the first operand.
    if role == Role::Python {
        return scan.texts(index + 1..);
    }
    let operands = scan.uses.iter().filter(|it| it.index > index && it.is_operand(&scan.args));
    let Some(first) = operands.map(|it| it.index).min() else { return Vec::new() };
    let mut words = scan.texts(first..);
    // Other runtimes put words of their own first.
    if role == Role::JavaScript && !matches!(name, "node" | "nodejs") {
        words.insert(0, symbolic::hole(0, true).to_string());
    }
    words
}

impl Shell<'_> {
    pub(super) fn scripts(
        &mut self,
        name: &str,
        scan: &Scan,
        world: &World,
        classes: &mut Classes,
    ) -> Walked<()> {
        let mut reads_input = !scan.is_settled && !scan.has_command() && !scan.has_code();
        let mut input_args = Vec::new();
        for used in &scan.uses {
            let text = used.text(&scan.args);
            let is_operand = used.is_operand(&scan.args);
            match used.role {
                Role::Program if text == "-" || is_stream(text) => {
                    reads_input = true;
                    // Node counts the `-` among its script's arguments.
                    let is_counted = scan.section.input == Some(Role::JavaScript);
                    input_args = scan.texts(used.index + usize::from(!is_counted)..);
                    if !matches!(text, "-" | "/dev/stdin") || scan.section.input.is_none() {
                        classes
                            .add_maybe(ClassSet::ALL, || "its script comes from a pipe".to_owned());
                    }
                }
                Role::Program
                    if matches!(name, "source" | ".") && self.is_start_up(text, world) =>
                {
                    self.touch(text, Some(Access::Use), &world.cwd, NeedsAllow::Never)?
                }
                Role::Program => {
                    let args = if is_operand { &scan.args[used.index + 1..] } else { &[] };
                    self.classify_script(text, args, &world.cwd, classes);
                    if self.context.in_task() && matches!(name, "source" | ".") {
                        self.touch(text, Some(Access::Use), &world.cwd, NeedsAllow::Never)?;
                    } else {
                        self.script_file(text, &world.cwd)?;
                    }
                }
                role if role.is_code() => {
                    let args = script_arguments(name, role, used.index, scan);
                    self.inline(role, (text, &args), scan, world, classes)?
                }
                _ => {}
            }
        }
        // Perl and MySQL make one script of several.
        let is_mysql = scan.dialect == Some(scripts::Dialect::Mysql);
        let (role, joint) = if is_mysql { (Role::Sql, " ") } else { (Role::Perl, "\n") };
        if scan.with_role(role).nth(1).is_some() {
            let whole = Vec::from_iter(scan.with_role(role)).join(joint);
            self.inline(role, (&whole, &[]), scan, world, classes)?;
        }
        let Some(role) = scan.section.input.filter(|role| reads_input && role.is_code()) else {
            return Ok(());
        };
        match self.context.input.clone() {
            Input::Text(text) | Input::Piped(text, _) => {
                self.inline(role, (&text, &input_args), scan, world, classes)?
            }
            _ if self.input_is_downloaded() => classes.add_saying(
                ClassSet::of(&[Class::Installs, Class::Unknown]),
                "runs code that it downloads",
            ),
            _ if role == Role::Sql => {
                classify_unread_sql("the line does not spell it out", classes)
            }
            _ => classes.add_saying(Class::Unknown, "runs code that the line does not spell out"),
        }
        Ok(())
    }

    pub(super) fn input_is_downloaded(&self) -> bool {
        matches!(&self.context.input, Input::Named(names) if names.iter().any(|it| host::is_url(it)))
    }

    /// Whether `path` is a script that a shell or a version manager runs at its start.
    fn is_start_up(&self, path: &str, world: &World) -> bool {
        let place = self.resolver.place(&world.cwd, path);
        !symbolic::has_wild(&place.named)
            && lists::START_UP_SCRIPTS.has(&self.resolver.with_tilde(&place.named))
            && !self.written.iter().any(|written| written.place.named == place.named)
    }

    /// `source` is the code, and `args` are the words that it is given.
    fn inline(
        &mut self,
        role: Role,
        (source, args): (&str, &[String]),
        scan: &Scan,
        world: &World,
        classes: &mut Classes,
    ) -> Walked<()> {
        self.spend(source.len() * 4)?;
        let Reading { actions, unknown } = match role {
            Role::Python => scripts::python(source, args),
            Role::JavaScript => scripts::javascript(source, args),
            Role::Awk => scripts::awk(source),
            Role::Perl => scripts::perl(source, args),
            Role::Sql => scripts::sql(source, scan.dialect.unwrap_or(scripts::Dialect::Generic)),
            _ => {
                let quoted = source.split(['"', '\'']).skip(1).step_by(2);
                let actions = quoted.map(|text| Action::Mention(text.to_owned())).collect();
                Reading { actions, unknown: Some("its language is not parsed".to_owned()) }
            }
        };
        self.inline_scripts += usize::from(role != Role::Sql);
        match unknown {
            // Whoever allows awk by its name does so to read text.
            Some(why) if role == Role::Awk => {
                self.unknown(format!("an awk program is not understood: {why}"))
            }
            Some(why) if role == Role::Sql => classify_unread_sql(&why, classes),
            Some(why) => classes
                .add_saying(Class::Unknown, format!("runs code that is not understood: {why}")),
            None => {}
        }
        let is_launched = role != Role::Awk;
        let needs = if is_launched { NeedsAllow::Outside } else { NeedsAllow::Always };
        let ((), ran) = self.collecting_classes(
            |context| {
                context.is_launched |= is_launched;
                (context.input, context.finds) = (Input::Unknown, None);
            },
            |shell| actions.iter().try_for_each(|it| shell.act(it, needs, world, classes)),
        )?;
        if is_launched {
            classes.add_all_of(&ran);
        }
        Ok(())
    }

    /// `needs` is for the files that the action writes.
    fn act(
        &mut self,
        action: &Action,
        needs: NeedsAllow,
        world: &World,
        classes: &mut Classes,
    ) -> Walked<()> {
        let cwd = &*world.cwd;
        let mut touch = |path: &str, access: Access| {
            let writes = access.broadly() == Access::Write;
            if writes && !super::arguments::is_nothing(path) {
                classes.add(Class::Edits);
            }
            let needs = if writes { needs } else { NeedsAllow::Outside };
            self.touch(&self.resolver.expand_tilde(path), Some(access), cwd, needs)
        };
        match action {
            Action::Read(path) => touch(path, Access::Read)?,
            Action::Write(path) => {
                touch(path, Access::Write)?;
                self.lose_by_script(path, None, cwd, classes)?;
            }
            Action::List(path) => touch(path, Access::List)?,
            Action::ReadMatching(glob) => {
                let paths = globs(glob, DOT_STAR);
                paths.iter().try_for_each(|path| touch(path, Access::Read))?;
                paths.iter().try_for_each(|path| self.reach_matching(path, Access::Read, cwd))?
            }
            Action::WriteMatching(glob) => {
                globs(glob, DOT_STAR).iter().try_for_each(|path| touch(path, Access::Write))?
            }
            Action::Remove { path, recursive } => {
                touch(path, Access::Delete)?;
                if !self.lose_by_script(path, Some(*recursive), cwd, classes)? && *recursive {
                    let phrase = format!("deletes {} and everything in it", symbolic::show(path));
                    classes.add_saying(ClassSet::DISCARDS, phrase);
                }
            }
            Action::Request { url, method } => {
                let mut request = Classes::of(match method {
                    Method::Get => Class::Reads.into(),
                    Method::Send => Class::Publishes.into(),
                    Method::Delete => ClassSet::of(&[Class::Publishes, Class::Destroys]),
                });
                classify_on_loopback(&[url], &mut request);
                classes.add_all_of(&request);
                self.address(url, cwd, true)?
            }
            Action::Shell(line) => {
                self.subshell(|it| it.run_text(line, it.origin_of(line), world.child(), true))?;
            }
            Action::Command(words) => {
                self.subshell(|it| it.run(words.clone(), world.child(), Lookup::NoFunction))?;
            }
            Action::Variable(name) if !is_secret_name(name) && !symbolic::has_wild(name) => {}
            // Whoever allows awk by its name has not allowed this.
            Action::PrintsEnvironment | Action::Variable(_) if needs == NeedsAllow::Always => {
                self.unknown("an awk program may print the environment")
            }
            Action::PrintsEnvironment => {
                classes.add_saying(Class::Reveals, "prints the environment")
            }
            Action::Variable(name) => {
                classes.add_maybe(Class::Reveals, || format!("it reads `{}`", symbolic::show(name)))
            }
            Action::ProjectImport(name) => add_task(classes, crate::program_name::base_name(name)),
            Action::Mention(text) => self.any(&self.resolver.expand_tilde(text), cwd)?,
            Action::Changes(_) | Action::Drops(_) | Action::Reveals(_) => {
                classify_statement(action, classes);
            }
        }
        Ok(())
    }
}
