//! How each kind of program picks the files in a folder, and how it is told to leave one out.

use super::{Shell, Walker};
use crate::{
    GitFiles, Lookup, Ripgrep, Selection,
    file_set::{Action, Filter, Filters, Part},
    found::{Remedy, RemedyPlace, Spelling},
    host,
    pattern::symbolic::{self, DOT_STAR, STAR},
    programs::{ArgKind, GivenOption, Role, RoleUse, Scan, Walks},
    quoting::quoted_line,
    shell::Input,
};

/// One command, in its folder.
#[derive(Clone, Copy)]
struct Call<'s, 't> {
    program: &'s str,
    scan: &'s Scan<'t>,
    cwd: &'s str,
}

impl<'s> Call<'s, '_> {
    fn has(self, names: &[&str]) -> bool {
        self.scan.options().any(|option| option.is(names))
    }

    fn values(self, names: &'s [&str]) -> impl Iterator<Item = &'s str> {
        self.scan.options().filter(|option| option.is(names)).filter_map(|option| option.value)
    }

    /// Whether a word that is not understood may be any option.
    fn is_open(self) -> bool {
        !self.scan.options().all(GivenOption::is_listed)
            || self.scan.args.iter().any(|arg| symbolic::splits(&arg.text))
    }

    fn operands(self, roles: &'s [Role]) -> impl Iterator<Item = &'s str> {
        let own = self
            .scan
            .uses
            .iter()
            .filter(|it| roles.contains(&it.role) && it.is_operand(&self.scan.args));
        let is_here = |role, text: &str| role != Role::Source || !host::is_remote_path(text);
        own.map(|it| (it.role, it.text(&self.scan.args)))
            .filter(move |it| is_here(it.0, it.1))
            .map(|it| it.1)
    }

    fn walker(self, selection: Selection, starts_here: bool) -> Walker {
        let roots = self.operands(&[Role::Read, Role::Source, Role::List]);
        Walker::new(selection, self.cwd, roots, starts_here)
    }

    /// How many arguments there are up to the end of its last option.
    fn after_options(self) -> usize {
        self.scan.options().map(|option| option.end + 1).max().unwrap_or(0)
    }

    fn exclusions(self, names: &'s [&str], part: Part) -> Filters {
        Filters::of(self.values(names).filter_map(|it| Filter::excluding(it, part, None)))
    }
}

impl Shell<'_> {
    pub(super) fn walker(&self, walks: Walks, program: &str, scan: &Scan, cwd: &str) -> Walker {
        let call = Call { program, scan, cwd };
        let mut walker = match walks {
            Walks::Find => return self.find_walker(Action::Print, program, scan, cwd),
            Walks::Grep => self.grep(call),
            Walks::Ripgrep => self.ripgrep(call),
            Walks::Fd => self.fd(call),
            Walks::Ag => self.ag(call),
            Walks::Ls => ls(call),
            Walks::Git => self.git(call),
            Walks::Tar => self.tar(call),
            Walks::Zip => self.zip(call),
            Walks::Rsync => self.rsync(call),
            Walks::Diff => self.diff(call),
            Walks::Copy => self.copy(call),
            Walks::Upload => self.upload(call),
        };
        // The shell reads a bare `[ab]` as a star, which would leave out too much.
        let source = self.line.get(self.span.clone());
        let source = source.or_else(|| self.bodies.text_at(&self.span)).unwrap_or("[");
        let has_class = source.contains('[')
            && scan.options().any(|it| it.value.is_some_and(symbolic::has_globs));
        if has_class || !scan.options().all(GivenOption::is_listed) {
            walker.filters = Filters::default();
        }
        walker
    }

    fn remedy_at(&self, count: usize, spelling: Spelling, call: Call) -> Option<Remedy> {
        Some(self.remedy(spelling, (call.program, call.scan), &[count], call.cwd))
    }

    fn advice_at(&self, count: usize, spelling: Spelling, call: Call) -> Option<Remedy> {
        self.remedy_at(count, spelling, call).map(|remedy| Remedy { is_advice: true, ..remedy })
    }

    /// Whether it searches what is piped to it, when it is given no path.
    fn has_input(&self) -> bool {
        !matches!(self.context.input, Input::Unknown)
    }

    fn grep(&self, call: Call) -> Walker {
        let recurses = call.has(&["-r", "-R"])
            || call.program.ends_with("rgrep")
            || call.values(&["-d"]).any(|action| !matches!(action, "read" | "skip"));
        let selection = if recurses || call.is_open() { Selection::Tree } else { Selection::Named };
        let mut walker = call.walker(selection, recurses);
        let filter = |option: GivenOption| match option.value? {
            glob if option.is(&["--include"]) => Filter::including(glob),
            glob if option.is(&["--exclude"]) => Filter::excluding(glob, Part::Name, Some(false)),
            glob if option.is(&["--exclude-dir"]) => {
                Filter::excluding(glob.trim_end_matches('/'), Part::Name, Some(true))
            }
            _ => None,
        };
        let first =
            call.scan.options().find(|it| it.is(&["--include", "--exclude", "--exclude-from"]));
        let needs_match = first.is_some_and(|option| option.is(&["--include"]));
        walker.filters =
            Filters { list: call.scan.options().filter_map(filter).collect(), needs_match };
        walker.follows_links =
            call.has(&["-R", "-S"]) || !call.scan.options().all(GivenOption::is_listed);
        Walker { remedy: self.remedy_at(call.after_options(), Spelling::Grep, call), ..walker }
    }

    fn ripgrep(&self, call: Call) -> Walker {
        let unrestricted = call.scan.options().filter(|option| option.is(&["-u"])).count();
        let is_computed = |it: GivenOption| it.value.is_some_and(symbolic::has_holes);
        let has_computed_filter =
            call.scan.options().any(|it| it.is(&["-g", "--iglob", "-t"]) && is_computed(it));
        let takes_all =
            has_computed_filter || call.has(&["--ignore-file", "--type-add", "--type-clear"]);
        let any_case = call.has(&["--glob-case-insensitive"]);
        let globs = call.scan.options().filter(|it| it.is(&["-g", "--iglob"]));
        let globs = globs
            .filter_map(|it| Some((symbolic::show(it.value?), any_case || it.is(&["--iglob"]))));
        let mut settings = Ripgrep {
            cwd: call.cwd.to_owned(),
            hidden: takes_all || unrestricted > 1 || call.has(&["--hidden"]),
            no_ignore: takes_all
                || unrestricted > 0
                || call.scan.args.iter().any(|arg| arg.text.starts_with("--no-ignore")),
            is_ripgrep: true,
            globs: globs.collect(),
            types: call.values(&["-t"]).filter(|_| !takes_all).map(str::to_owned).collect(),
            max_depth: call.values(&["-d"]).last().and_then(|depth| depth.parse().ok()),
        };
        let filters = settings.last_exclusions();
        if takes_all {
            settings.globs.clear();
        }
        let only_lists = call.has(&["--files"]);
        let starts_here =
            (only_lists || !self.has_input()) && !call.has(&["--type-list", "--generate"]);
        let walker = call.walker(Selection::Ripgrep(Box::new(settings)), starts_here);
        let remedy = self.remedy_at(call.after_options(), Spelling::Name("--glob=!"), call);
        Walker { filters, follows_links: call.has(&["-L"]), only_lists, remedy, ..walker }
    }

    fn fd(&self, call: Call) -> Walker {
        let takes_all = call.is_open() || call.has(&["-u", "--ignore-file"]);
        let settings = Ripgrep {
            cwd: call.cwd.to_owned(),
            hidden: takes_all || call.has(&["-H"]),
            no_ignore: takes_all
                || call.has(&[
                    "-I",
                    "--no-ignore-vcs",
                    "--no-ignore-parent",
                    "--no-global-ignore-file",
                ]),
            ..Ripgrep::default()
        };
        let roots = call.scan.with_role(Role::List);
        let walker = Walker::new(Selection::Ripgrep(Box::new(settings)), call.cwd, roots, true);
        Walker {
            filters: call.exclusions(&["-E"], Part::Name),
            follows_links: call.has(&["-L"]),
            only_lists: true,
            remedy: self.remedy_at(0, Spelling::Name("--exclude="), call),
            ..walker
        }
    }

    /// What ag and ack make of ignore files is their own, so every file counts.
    fn ag(&self, call: Call) -> Walker {
        let walker = call.walker(Selection::Tree, !self.has_input());
        let is_ack = call.program.ends_with("ack");
        let spelling = Spelling::Name(if is_ack { "--ignore-file=is:" } else { "--ignore=" });
        let names = call.values(&["--ignore"]).filter(|_| !call.has(&["-u"]));
        let names =
            names.chain(call.values(&["--ignore-file"]).filter_map(|it| it.strip_prefix("is:")));
        Walker {
            filters: Filters::of(
                names.filter_map(|it| Filter::excluding(it, Part::Name, is_ack.then_some(false))),
            ),
            follows_links: call.has(&["--follow"]),
            remedy: self.remedy_at(0, spelling, call),
            ..walker
        }
    }

    fn git(&self, call: Call) -> Walker {
        let subcommand = call.scan.args.iter().find(|arg| !arg.global).map_or("", |arg| &arg.text);
        let only_lists = subcommand == "ls-files";
        let mut files =
            git_operands(call.scan, &[Role::Pathspec, Role::List, Role::Any]).unwrap_or_default();
        let others = call.has(&["--others", "--untracked", "--no-index"]);
        files.tracked = !call.has(&["--others"]) || call.has(&["--cached", "--modified"]);
        files.untracked = others;
        files.inner_repositories = call.has(&["--recurse-submodules"]);
        let heeds_ignores = call.has(&["--exclude-standard", "--untracked"]);
        files.ignored =
            others && (!heeds_ignores || call.has(&["--ignored", "--no-exclude-standard"]));
        let remedy = self.remedy_at(call.scan.args.len(), Spelling::Git, call);
        let remedy = remedy.map(|remedy| Remedy { is_advice: subcommand == "archive", ..remedy });
        let walker = Walker::new(Selection::Git(Box::new(files)), call.cwd, [].into_iter(), true);
        Walker { only_lists, remedy, ..walker }
    }

    fn tar(&self, call: Call) -> Walker {
        let mut walker = call.walker(Selection::Tree, false);
        let is_read = |it: &&RoleUse| it.role == Role::Read && it.is_operand(&call.scan.args);
        let operands = call.scan.uses.iter().filter(is_read);
        let first = operands.clone().map(|it| it.index).min().unwrap_or(0);
        // `-C` and `--exclude` hold for the operands after them.
        let before = |index: usize| call.scan.options().filter(move |option| option.end < index);
        let folder = |index: usize| {
            let changes = before(index).filter(|it| it.is(&["-C"])).filter_map(|it| it.value);
            changes.fold(call.cwd.to_owned(), |cwd, to| self.resolver.place(&cwd, to).named)
        };
        walker.roots =
            operands.map(|it| (folder(it.index), it.text(&call.scan.args).to_owned())).collect();
        let is_usual = !call.has(&["--anchored", "--no-wildcards", "--no-wildcards-match-slash"]);
        let patterns =
            before(first).filter(|it| is_usual && it.is(&["--exclude"])).filter_map(|it| it.value);
        let both = |pattern| {
            let anywhere = Filter::excluding(&format!("*/{pattern}"), Part::Spelt, None);
            [Part::Name, Part::Spelt]
                .map(|part| Filter::excluding(pattern, part, None))
                .into_iter()
                .chain([anywhere])
        };
        walker.filters = Filters::of(patterns.flat_map(both).flatten());
        walker.follows_links = call.has(&["-h"]);
        let at =
            before(first).filter(|it| it.is(&["-f", "-c"])).map(|it| it.end + 1).max().unwrap_or(0);
        Walker { remedy: self.advice_at(at, Spelling::Name("--exclude="), call), ..walker }
    }

    fn zip(&self, call: Call) -> Walker {
        let by_pattern = call.has(&["-R"]);
        let selection =
            if by_pattern || call.has(&["-r"]) { Selection::Tree } else { Selection::Named };
        let mut walker = call.walker(selection, false);
        if by_pattern {
            walker.roots = vec![(call.cwd.to_owned(), ".".to_owned())];
        }
        walker.filters = Filters::of(call.values(&["-x"]).filter_map(|pattern| {
            Filter::excluding(pattern.trim_start_matches("./"), Part::Stored, Some(false))
        }));
        let remedy = self.advice_at(call.scan.args.len(), Spelling::Zip, call);
        Walker { follows_links: !call.has(&["-y"]), remedy, ..walker }
    }

    fn rsync(&self, call: Call) -> Walker {
        let recurses = call.has(&["-a", "-r", "-d", "--files-from"]) || call.is_open();
        let mut walker =
            call.walker(if recurses { Selection::Tree } else { Selection::Named }, false);
        let exclusion = |pattern: &str| match pattern.strip_suffix('/') {
            Some(folder) => Filter::excluding(folder, Part::Name, Some(true)),
            None => Filter::excluding(pattern, Part::Name, None),
        };
        // The first rule that matches decides, and a lone `!` drops those before it.
        let rules = call
            .scan
            .options()
            .filter(|it| it.is(&["--exclude", "--include", "--include-from", "-f", "-F"]));
        let patterns = rules.map_while(|it| it.value.filter(|_| it.is(&["--exclude"])));
        if call.values(&["--exclude", "--include", "-f"]).all(|it| !matches!(it, "!" | "clear")) {
            walker.filters = Filters::of(patterns.filter_map(exclusion));
        }
        walker.follows_links = call.has(&["-L", "-k", "--copy-unsafe-links"]);
        walker.only_lists = call.has(&["-n", "--list-only"]) && call.scan.is_settled;
        Walker { remedy: self.advice_at(0, Spelling::Name("--exclude="), call), ..walker }
    }

    fn diff(&self, call: Call) -> Walker {
        let mut walker = call.walker(Selection::Tree, false);
        if !call.has(&["-r"]) && !call.is_open() {
            walker.filters = Filters::of(Filter::excluding("*", Part::Name, Some(true)));
        }
        walker.filters.list.extend(call.exclusions(&["-x"], Part::Name).list);
        let remedy = self.remedy_at(0, Spelling::Name("--exclude="), call);
        Walker { follows_links: !call.has(&["--no-dereference"]), remedy, ..walker }
    }

    /// `cp` and `scp`, which cannot leave anything out.
    fn copy(&self, call: Call) -> Walker {
        let recurses = call.has(&["-r", "-a"]) || call.is_open();
        let selection = if recurses { Selection::Tree } else { Selection::Named };
        let mut walker = call.walker(selection, false);
        walker.follows_links = call.has(&["-L"]) || call.program.ends_with("scp");
        let destination =
            call.scan.with_role(Role::Destination).chain(call.scan.with_role(Role::Target)).next();
        let mut paths: Vec<_> = walker.roots.iter().map(|(_, root)| root.clone()).collect();
        // rsync copies a folder's contents if it ends in a slash, and else the folder itself.
        let fact = self.copy_destination(call.scan, call.cwd).map(|it| it.to_string());
        let answer = fact.and_then(|fact| self.resolver.machine?.settings.get(&fact));
        let is_renamed = answer.is_some_and(Vec::is_empty) || call.has(&["--no-target-directory"]);
        for path in paths.iter_mut().filter(|path| !matches!(path.as_str(), "." | "/")) {
            path.truncate(path.trim_end_matches('/').len());
            path.extend(is_renamed.then_some('/'));
        }
        paths.extend(destination.map(str::to_owned));
        let paths = paths.iter().map(|path| match symbolic::has_marks(path) {
            true => symbolic::show(path),
            false => quoted_line(&[path]),
        });
        let start = if walker.follows_links { "rsync -aL" } else { "rsync -a" };
        let place = RemedyPlace::Instead(start.to_owned(), Vec::from_iter(paths).join(" "));
        let (spelling, cwd) = (Spelling::Name("--exclude="), call.cwd.to_owned());
        Walker { remedy: Some(Remedy { spelling, cwd, place, is_advice: true }), ..walker }
    }

    /// What tells whether a recursive `cp` copies into its destination, or makes it.
    pub(super) fn copy_destination(&self, scan: &Scan, cwd: &str) -> Option<Lookup> {
        let recurses = scan.has_option("-r") || scan.has_option("-a");
        let path = scan.with_role(Role::Destination).next();
        let path = path.filter(|_| recurses && scan.section.walks == Some(Walks::Copy))?;
        let files = self.resolver.file_set(cwd, path, Selection::Named)?;
        (!symbolic::has_marks(&files.root)).then_some(Lookup::IsFolder(files.root))
    }

    /// Any other program that takes a folder whole.
    fn upload(&self, call: Call) -> Walker {
        let walker = Walker { follows_links: true, ..call.walker(Selection::Tree, false) };
        if !call.program.ends_with("aws") || call.has(&["--include"]) {
            return walker;
        }
        let remedy = self.advice_at(call.scan.args.len(), Spelling::Below("--exclude="), call);
        Walker { filters: call.exclusions(&["--exclude"], Part::Below), remedy, ..walker }
    }
}

fn ls(call: Call) -> Walker {
    let all = if call.has(&["-a", "-A", "-f"]) || call.is_open() { DOT_STAR } else { STAR };
    let mut walker = call.walker(Selection::Named, true);
    let folders = walker.roots.iter_mut().filter(|(_, root)| !symbolic::has_marks(root));
    folders.for_each(|(_, root)| root.extend(['/', all]));
    Walker { only_lists: true, ..walker }
}

/// The revisions and pathspecs among the operands that have one of `roles`, unless one is computed.
pub(in crate::shell) fn git_operands(scan: &Scan, roles: &[Role]) -> Option<GitFiles> {
    let mut files = GitFiles::default();
    for used in scan.uses.iter().filter(|it| roles.contains(&it.role) && it.is_operand(&scan.args))
    {
        let (text, is_path) =
            (used.text(&scan.args), scan.args[used.index].kind == ArgKind::Literal);
        if text.contains(|c| symbolic::is_mark(c) && !symbolic::is_glob(c)) {
            return None;
        }
        let is_path =
            is_path || !matches!(used.role, Role::Pathspec | Role::Any) || text.starts_with(':');
        // The shell's `?` and `[ab]` are both kept as marks, which a star covers.
        let text = text.replace(symbolic::is_glob, "*");
        if is_path { &mut files.pathspecs } else { &mut files.revisions_or_paths }.push(text);
    }
    Some(files)
}
