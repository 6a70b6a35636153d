//! Follows a program into the commands and scripts that it runs.

use super::{
    Context, Input, Shell, Walked,
    arguments::is_stream,
    run::Lookup,
    world::{Flow, World},
};
use crate::{
    Access, Class, Classes, patch,
    pattern::symbolic,
    program_name::base_name,
    programs::{self, ArgKind, ArgumentSource, Finds, InnerCommand, Kind, Role, Scan},
    quoting::always_quoted,
};

#[derive(Default)]
pub(super) struct Launch {
    /// The program does nothing but run something that has been walked.
    pub(super) is_transparent: bool,
    pub(super) flow: Option<Flow>,
}

impl Shell<'_> {
    /// Adds to `classes` what a launcher's command does.
    pub(super) fn launch(
        &mut self,
        name: &str,
        scan: &Scan,
        mut world: World,
        classes: &mut Classes,
    ) -> Walked<Launch> {
        let (section, in_shell) = (scan.section, scan.style.in_shell);
        match section.kind {
            _ if scan.only_helps => return Ok(Launch::default()),
            Kind::Shell => {
                let enter = |context: &mut Context| context.is_zsh = name == "zsh";
                return self.within(enter, |shell| shell.shell(name, scan, &world, classes));
            }
            Kind::Patch => return self.patch(scan, &world),
            Kind::ForeignShell => self.unknown(format!("the language of `{name}` is not parsed")),
            Kind::Both | Kind::Wrapper | Kind::Launcher => {}
        }
        self.git_aliases(name, scan, &world)?;
        let reads_script =
            section.input == Some(Role::Script) && !matches!(self.context.input, Input::Unknown);
        if !reads_script && section.feed != ArgumentSource::Input && !scan.has_command() {
            // `exec >log` and `command -v x` run nothing, but a bare `env` prints the environment.
            return Ok(Launch {
                is_transparent: section.kind == Kind::Wrapper && in_shell,
                flow: None,
            });
        }
        let own = scan.inner.first().map_or(scan.args.len(), |inner| inner.range().start);
        if matches!(section.kind, Kind::Wrapper | Kind::Launcher)
            && scan.args[..own].iter().any(|arg| symbolic::splits(&arg.text))
        {
            let why = format!(
                "an argument of `{name}` is computed, and may hold the command that it runs"
            );
            match section.kind {
                Kind::Wrapper => self.unknown(why),
                _ => classes.add_maybe(Class::Unknown, || why),
            }
        }
        if section.remote.is_some() {
            world = World::new(symbolic::HOLE.to_string().into());
        }
        for (variable, value) in scan.with_role(Role::Env).filter_map(|it| it.split_once('=')) {
            self.assign(&mut world, variable, vec![value.to_owned()])?;
            self.export(&mut world, variable);
        }
        if let Some(cause) = &scan.altered_by {
            world.alter(cause);
        }
        let finds = self.finds(scan, classes);
        let (flow, ran) = self.collecting_classes(
            |context| {
                context.is_launched |= section.kind == Kind::Launcher;
                context.remote = section.remote.or(context.remote);
                context.finds = finds;
                context.is_given_found_files |= section.feed == ArgumentSource::Found;
                context.in_loop &= in_shell;
                context.in_function &= in_shell;
            },
            |shell| shell.run_inner(name, scan, &world),
        )?;
        let is_tool = || self.first_word(scan).is_some_and(|word| self.is_package_tool(word));
        if scan.may_be_task && !is_tool() {
            classes.add_sure_of(&ran);
        } else if section.kind == Kind::Launcher || section.remote.is_some() {
            classes.add_all_of(&ran);
        }
        if let Some(outer) = self.ran.as_mut().filter(|_| !scan.may_be_task) {
            outer.add_all_of(&ran);
        }
        Ok(Launch { is_transparent: section.kind == Kind::Wrapper, flow: Some(flow) })
    }

    fn first_word<'s>(&self, scan: &'s Scan) -> Option<&'s str> {
        Some(&scan.args.get(scan.inner.first()?.range().start)?.text)
    }

    fn is_package_tool(&self, name: &str) -> bool {
        programs::style_of(name, &self.settings.programs).is_some_and(|style| style.package_tool)
    }

    /// Where the command is found if no table describes it. One that is downloaded `installs`.
    fn finds(&self, scan: &Scan, classes: &mut Classes) -> Option<Finds> {
        let never_downloads = scan.has_option("--no-install") || scan.has_option("--no");
        match (scan.section.finds, self.first_word(scan)) {
            _ if classes.sure().has_any(Class::Installs) => Some(Finds::Download),
            (Some(Finds::Download), Some(word))
                if !never_downloads && !self.is_package_tool(word) =>
            {
                // A task's bare `npx tool` most often finds it among the project's dependencies.
                let asks_for_it =
                    scan.has_option("--yes") || word.rfind('@').is_some_and(|at| at > 0);
                if self.context.in_task() && !asks_for_it {
                    classes.add_maybe(Class::Installs, || "it may download a package".to_owned());
                    return Some(Finds::Project);
                }
                let package = symbolic::show(word);
                classes.add_saying(Class::Installs, format!("may download {package}, and runs it"));
                Some(Finds::Download)
            }
            (Some(_), _) => Some(Finds::Project),
            (None, _) => self.context.finds.filter(|_| scan.section.kind == Kind::Wrapper),
        }
    }

    fn run_inner(&mut self, name: &str, scan: &Scan, world: &World) -> Walked<Flow> {
        if !scan.has_command() {
            // `xargs` runs `echo` by default; `ssh` and `parallel` run what they read.
            return match scan.section.kind {
                Kind::Wrapper => self.run(
                    vec!["echo".to_owned(), symbolic::hole(0, true).to_string()],
                    world.clone(),
                    Lookup::NoFunction,
                ),
                _ => self.run_input("/dev/stdin", world.child(), false).map(|_| Flow::default()),
            };
        }
        let mut flow = Flow::default();
        let has_shortcuts =
            matches!(name, "concurrently" | "conc") && self.resolver.machine.is_some();
        for script in scan.with_role(Role::Script) {
            let line = has_shortcuts.then(|| super::tasks::concurrent_line(script)).flatten();
            let script = line.as_deref().unwrap_or(script);
            self.run_text(script, self.origin_of(script), world.child(), false)?;
        }
        for inner in &scan.inner {
            match (inner, scan.with_role(Role::Split).next()) {
                (InnerCommand::Command(rest), Some(string)) => {
                    let line =
                        scan.texts(rest.clone()).iter().fold(
                            format!("{name} {}", string.replace("\\_", " ")),
                            |line, word| line + " " + &always_quoted(word),
                        );
                    self.run_text(&line, self.origin_of(&line), world.child(), false)?;
                }
                (InnerCommand::Command(range), None) => {
                    for mut words in self.feed(name, scan, scan.texts(range.clone()), &world.cwd)? {
                        self.spend_on(&words)?;
                        if self.context.finds.is_some() {
                            self.name_package_program(&mut words);
                        }
                        flow.add(self.run(words, world.clone(), Lookup::NoFunction)?);
                    }
                }
                (InnerCommand::Script(range), _) => {
                    for words in self.feed(name, scan, scan.texts(range.clone()), &world.cwd)? {
                        let script = words.join(" ");
                        self.run_text(&script, self.origin_of(&script), world.child(), false)?;
                    }
                }
            }
        }
        Ok(flow)
    }

    /// Makes the program's name of a first word such as `@scope/name@1.2`.
    fn name_package_program(&mut self, words: &mut [String]) {
        let Some((package, args)) = words.split_first_mut() else { return };
        let is_path = package.contains('/') && !package.starts_with('@');
        let name = base_name(package).split(['@', '=']).next().unwrap_or_default().to_owned();
        if !is_path && !name.is_empty() && name != *package {
            self.note(std::mem::replace(package, name), args.to_vec());
        }
    }

    /// `words` with the arguments that `xargs`, `parallel` or `find` supply, in each way they may.
    fn feed(
        &mut self,
        name: &str,
        scan: &Scan,
        mut words: Vec<String>,
        cwd: &str,
    ) -> Walked<Vec<Vec<String>>> {
        let placeholder = scan.with_role(Role::Placeholder).last().filter(|text| !text.is_empty());
        let fill = |words: &[String], value: &str| {
            words
                .iter()
                .map(|word| word.replace(placeholder.unwrap_or("{}"), value))
                .collect::<Vec<_>>()
        };
        match scan.section.feed {
            ArgumentSource::Nowhere => Ok(vec![words]),
            ArgumentSource::Input => {
                let mut names = self.context.input.names();
                self.context.input = Input::Unknown;
                names.extend(words.drain(
                    words.iter().position(|word| word.starts_with(":::")).unwrap_or(words.len())..,
                ));
                let (one, many) = (
                    self.hole(names.clone(), false)?.to_string(),
                    self.hole(names, true)?.to_string(),
                );
                let filled = fill(&words, &one);
                if placeholder.is_some() {
                    return Ok(vec![filled]);
                }
                // Without `-I`, whether `{}` stands for the input depends on other options.
                let is_filled = filled != words;
                words.push(many);
                Ok([words].into_iter().chain(is_filled.then_some(filled)).collect())
            }
            ArgumentSource::Found => {
                let patterns = scan.with_role(Role::Name).chain(scan.with_role(Role::DeletedName));
                let mut names: Vec<_> = patterns.flat_map(super::arguments::name_globs).collect();
                names.extend(self.found_for_command(name, scan, cwd, names.len()));
                let found = self.hole(names, false)?;
                let mut starts: Vec<&str> = scan
                    .with_role(Role::Read)
                    .chain(scan.with_role(Role::List))
                    .chain(scan.with_role(Role::Write))
                    .filter(|start| !matches!(*start, "(" | ")" | "!"))
                    .collect();
                if starts.is_empty() {
                    starts.push(".");
                }
                if !words.iter().any(|word| word.contains("{}")) {
                    words.push("{}".to_owned());
                }
                let (length, holes) = (words.concat().len(), words.concat().matches("{}").count());
                starts.iter().try_for_each(|start| {
                    self.spend(length.saturating_add(holes.saturating_mul(start.len())))
                })?;
                Ok(starts.iter().map(|start| fill(&words, &format!("{start}/{found}"))).collect())
            }
        }
    }

    /// `git -c alias.x=...` defines a command that the same line can run.
    fn git_aliases(&mut self, name: &str, scan: &Scan, world: &World) -> Walked<()> {
        for (key, value) in
            scan.with_role(Role::GitConfig).filter_map(|setting| setting.split_once('='))
        {
            let mut words = scan.args.iter().filter(|arg| !arg.global).map(|arg| &arg.text);
            if words
                .next()
                .is_some_and(|subcommand| key.eq_ignore_ascii_case(&format!("alias.{subcommand}")))
            {
                let start = value
                    .strip_prefix('!')
                    .map_or_else(|| format!("{name} {value}"), str::to_owned);
                let line = words.fold(start, |line, word| line + " " + &always_quoted(word));
                self.run_text(&line, self.origin_of(&line), world.child(), false)?;
            }
        }
        Ok(())
    }

    fn shell(
        &mut self,
        name: &str,
        scan: &Scan,
        world: &World,
        classes: &mut Classes,
    ) -> Walked<Launch> {
        let has_flag = |letter: char| {
            scan.args.iter().any(|arg| matches!(arg.kind, ArgKind::Flag { bundle } if arg.text[..bundle].contains(letter)))
        };
        let range = scan.inner.first().map_or(0..0, InnerCommand::range);
        let operands = scan.texts(range.clone());
        self.inline_scripts += 1;
        let mut child = world.child();
        child.scope_mut().globs_dotfiles =
            scan.args.iter().any(|arg| arg.kind == ArgKind::Value && arg.text.contains("dot"));
        child.scope_mut().exports_all = has_flag('a') || has_flag('k');
        child.scope_mut().traces = has_flag('x')
            || scan.args.iter().any(|arg| arg.text.trim_start_matches('-') == "xtrace");
        if let Some(cause) = &scan.altered_by {
            child.alter(cause);
        }
        let is_posix = matches!(name, "sh" | "dash" | "ash");
        let is_transparent = match operands.split_first() {
            Some((script, rest)) if has_flag('c') => {
                if let Some((zeroth, args)) = rest.split_first() {
                    self.assign(&mut child, "0", vec![zeroth.clone()])?;
                    let args = if symbolic::splits(zeroth) { rest } else { args };
                    child.scope_mut().positional = Some(args.into());
                }
                self.subshell(|shell| {
                    shell.run_text(script, shell.origin_of(script), child, is_posix)
                })?;
                true
            }
            Some((file, args)) if !has_flag('s') && file != "-" && !is_stream(file) => {
                if file.starts_with(symbolic::is_hole) {
                    self.unknown(format!("the script that `{name}` runs is computed"));
                }
                // With `-n` it only checks the syntax.
                if !has_flag('n') || has_flag('i') {
                    self.classify_script(file, &scan.args[range][1..], &world.cwd, classes);
                }
                self.inline_scripts -= 1;
                self.script_file(file, &world.cwd)?;
                self.context.is_own_code = self.context.in_task();
                args.iter().try_for_each(|arg| self.any(arg, &world.cwd))?;
                false
            }
            first => {
                let source = first
                    .map(|(file, _)| file.as_str())
                    .filter(|file| is_stream(file))
                    .unwrap_or("/dev/stdin");
                child.scope_mut().positional = has_flag('s').then(|| operands.as_slice().into());
                if self.input_is_downloaded() {
                    classes.add_saying(Class::Installs, "runs a script that it downloads");
                }
                self.run_input(source, child, is_posix)?
            }
        };
        Ok(Launch { is_transparent, flow: None })
    }

    /// Runs the script that a shell reads from the stream `source`, and says whether it is literal.
    pub(super) fn run_input(&mut self, source: &str, world: World, is_posix: bool) -> Walked<bool> {
        let (Input::Text(script), "/dev/stdin" | "/dev/fd/0") =
            (self.context.input.clone(), source)
        else {
            self.unknown("a shell runs a script that the line does not spell out");
            return Ok(false);
        };
        self.spend(self.line.len() / 8)?;
        self.subshell(|shell| {
            shell.context.input = Input::Unknown;
            let origin = shell.line.get(shell.span.start..).and_then(|rest| rest.find(&*script));
            let origin = origin.map_or_else(
                || shell.origin_of(&script),
                |at| super::Origin::At(shell.span.start + at),
            );
            shell.run_text(&script, origin, world, is_posix)
        })?;
        Ok(true)
    }

    fn patch(&mut self, scan: &Scan, world: &World) -> Walked<Launch> {
        let text = match (scan.args.first(), &self.context.input) {
            (Some(arg), _) => arg.text.clone(),
            (None, Input::Text(text)) => text.to_string(),
            (None, _) => String::new(),
        };
        if symbolic::has_holes(&text) || patch::files(&text).next().is_none() {
            self.unknown("the files of a patch are not spelt out");
        }
        patch::files(&text).try_for_each(|file| self.open(file, Access::Write, world))?;
        patch::replaced_files(&text).try_for_each(|file| self.replace_file(file, &world.cwd))?;
        Ok(Launch { is_transparent: true, flow: None })
    }
}
