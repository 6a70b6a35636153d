//! The files that a command reaches without naming them: by a glob, by walking a folder, or
//! through the names that another command lists.

mod programs;

use std::{rc::Rc, sync::Arc};

pub(super) use programs::git_operands;

use super::{Shell, Walked};
use crate::{
    Access, Body, FileSet, Selection, Want,
    file_set::{Action, Expression, Filters},
    found::{Remedy, RemedyPlace, Spelling},
    host,
    pattern::symbolic::{self, LISTING},
    place::Resolver,
    programs::{Arg, GivenOption, Role, Scan, Walks},
};

/// How far a name is followed through the values that it was computed from.
const MAX_DEPTH: usize = 3;

/// Some files, and how the command that picks them could leave one out.
#[derive(Clone, PartialEq)]
pub(super) struct Search {
    pub(super) files: FileSet,
    remedy: Option<Arc<Remedy>>,
}

impl Search {
    /// A copy or a change that passes over a file is no longer what was asked for.
    fn advised_if(mut self, is_advice: bool) -> Self {
        if let Some(remedy) = self.remedy.as_mut().filter(|_| is_advice) {
            Arc::make_mut(remedy).is_advice = true;
        }
        self
    }
}

/// The files whose names a command prints, or passes on.
#[derive(PartialEq)]
pub(super) struct Listing {
    searches: Vec<Search>,
    /// How many names a hole has that stands for this and nothing else.
    names: usize,
}

impl Shell<'_> {
    /// Adds the files that the command reaches, and notes those that it lists.
    pub(super) fn searches(&mut self, program: &str, scan: &Scan, cwd: &str) -> Walked<()> {
        if self.resolver.machine.is_none() || self.context.is_remote() || scan.only_helps {
            return Ok(());
        }
        if let Some(lookup) = self.copy_destination(scan, cwd) {
            self.want(Want::Setting(lookup));
        }
        let walks = scan.section.walks;
        let walker = walks.map(|walks| self.walker(walks, program, scan, cwd));
        // `git diff --no-index` compares folders as they are on the disk.
        let walker = walker.or_else(|| {
            let roots = scan.with_role(Role::Pathspec);
            scan.has_option("--no-index").then(|| Walker::new(Selection::Tree, cwd, roots, false))
        });
        let copies = walks.is_some_and(|walks| {
            matches!(walks, Walks::Copy | Walks::Tar | Walks::Zip | Walks::Rsync | Walks::Upload)
        });
        let only_lists = walker.as_ref().is_some_and(|walker| walker.only_lists);
        if walker.is_some() && self.context.is_captured {
            self.forget_exclusions(scan);
        }
        let mut own = Vec::new();
        if let Some(walker) = &walker {
            for (folder, root) in &walker.roots {
                own.extend(walker.search(self.resolver, folder, root));
                let listed = self.listed(root, walker.goes_down(), false);
                if listed.is_none() && self.may_search_the_project(scan, root) {
                    let project = &self.resolver.anchors.project.named;
                    own.extend(walker.search(self.resolver, project, "."));
                }
                for search in listed.into_iter().flatten().filter(|_| !only_lists) {
                    self.reach(&search.advised_if(copies), Access::Read)?;
                }
            }
        }
        let takes_names = |option: GivenOption| {
            option.is(&["-@"]) || (option.is(&["--files-from"]) && option.value == Some("-"))
        };
        if copies && !only_lists && scan.options().any(takes_names) {
            let names = self.hole(self.context.input.names(), false)?.to_string();
            let listed = self.listed(&names, !scan.has_option("--no-recursion"), false);
            for search in listed.into_iter().flatten() {
                self.reach(&search.advised_if(true), Access::Read)?;
            }
        }
        if !only_lists {
            own.iter().try_for_each(|search| self.reach(search, Access::Read))?;
        } else if self.context.is_captured {
            let mark = self.listing(own, scan.args.len());
            self.named.push(mark);
        }
        for used in &scan.uses {
            let access = match used.role {
                Role::Read | Role::Source if walker.is_some() && used.is_operand(&scan.args) => {
                    continue;
                }
                Role::Read | Role::Source | Role::Yq => Access::Read,
                Role::Write | Role::Moved if !only_lists => Access::Write,
                _ => continue,
            };
            self.reach_matching(used.text(&scan.args), access, cwd)?;
        }
        Ok(())
    }

    /// Whether a search of the computed `root` is taken for one of the project, as it usually is.
    /// Leaving a file out by its name costs nothing if it is not.
    fn may_search_the_project(&self, scan: &Scan, root: &str) -> bool {
        let searches = match scan.section.walks {
            Some(Walks::Grep) => scan.has_option("-r") || scan.has_option("-R"),
            walks => walks == Some(Walks::Ripgrep),
        };
        let root = root.trim_end_matches('/');
        searches
            && !self.context.in_task()
            && !root.is_empty()
            && root.chars().all(symbolic::is_hole)
    }

    /// A name that a command is told to leave out is none that it prints.
    fn forget_exclusions(&mut self, scan: &Scan) {
        let first = self.named.len().saturating_sub(scan.args.len() + 1);
        let excludes = |option: &GivenOption| {
            option.is(&["--exclude", "--exclude-dir", "--ignore", "--ignore-file"])
                || (option.is(&["--glob", "--iglob"])
                    && option.value.is_some_and(|it| it.starts_with('!')))
                || (option.is(&["-name", "-path"])
                    && scan.args[option.end].role == Some(Role::Text))
        };
        let is_negated =
            |arg: &&Arg| arg.text.starts_with(":(exclude") || arg.text.starts_with(":!");
        let excluded = scan.options().filter(excludes).map(|option| &scan.args[option.end]);
        for arg in excluded.chain(scan.args.iter().filter(is_negated)) {
            let own = self.named[first..].iter_mut().find(|it| **it == arg.text);
            own.into_iter().for_each(String::clear);
        }
    }

    /// Adds the files that `path` stands for, if it is a glob or comes from a listing.
    pub(super) fn reach_matching(&mut self, path: &str, access: Access, cwd: &str) -> Walked<()> {
        if self.resolver.machine.is_none() || self.context.is_remote() || !symbolic::has_marks(path)
        {
            return Ok(());
        }
        let matching = self.resolver.file_set(cwd, path, Selection::Named);
        let matching = matching.map(|files| Search { files, remedy: None });
        let mut all =
            matching.into_iter().chain(self.listed(path, false, false).into_iter().flatten());
        all.try_for_each(|search| self.reach(&search.advised_if(access != Access::Read), access))
    }

    /// What the command takes from its operand `root`, if it goes through folders.
    pub(super) fn taken_from(&self, root: &str, scan: &Scan, cwd: &str) -> Option<FileSet> {
        Some(
            self.walker(scan.section.walks?, "", scan, cwd).search(self.resolver, cwd, root)?.files,
        )
    }

    fn reach(&mut self, Search { files, remedy }: &Search, access: Access) -> Walked<()> {
        self.spend(self.resolver.found_count() * 64 + self.wants.len() * 16)?;
        self.want(Want::Files(files.clone(), access));
        for used in self.resolver.reached(files, access, remedy.as_ref()) {
            let needs_allow = used.needs_allow_as_found();
            self.emit(Body::Path(used), needs_allow);
        }
        Ok(())
    }

    /// The searches that give the name with which `path` ends. With `is_whole`, a folder stands for
    /// all that is in it. With `is_exact`, there are none if any command may have changed the names.
    pub(super) fn listed(&self, path: &str, is_whole: bool, is_exact: bool) -> Option<Vec<Search>> {
        let mut searches = Vec::new();
        self.add_listed(path, if is_exact { None } else { Some(MAX_DEPTH) }, &mut searches);
        for search in searches.iter_mut().filter(|_| is_whole) {
            match &mut search.files.selection {
                Selection::Find(_, is_whole) => *is_whole = true,
                named @ Selection::Named => *named = Selection::Tree,
                _ => {}
            }
        }
        (!searches.is_empty()).then_some(searches)
    }

    fn add_listed(&self, text: &str, depth: Option<usize>, searches: &mut Vec<Search>) {
        let origin = text.chars().next_back().and_then(symbolic::origin);
        let names = origin.and_then(|origin| self.origins.get(origin.checked_sub(1)?));
        let names: &[String] = names.filter(|_| !self.listings.is_empty()).map_or(&[], |it| it);
        for name in names {
            let number = name.strip_prefix(LISTING).and_then(|number| number.parse::<usize>().ok());
            match (number.and_then(|number| self.listings.get(number)), depth) {
                (Some(listing), _) if depth.is_some() || listing.names == names.len() => {
                    searches.extend(listing.searches.iter().cloned())
                }
                (None, Some(depth @ 1..)) if names.len() < 64 => {
                    self.add_listed(name, Some(depth - 1), searches)
                }
                _ => {}
            }
        }
    }

    /// The name that stands for `searches`, where a hole has `others` besides.
    fn listing(&mut self, searches: Vec<Search>, others: usize) -> String {
        let listing = Listing { searches, names: others + 1 };
        let known = self.listings.iter().position(|known| *known == listing);
        let number = known.unwrap_or_else(|| {
            self.listings.push(listing);
            self.listings.len() - 1
        });
        format!("{LISTING}{number}")
    }

    /// The name that stands for the files that `find` or `fd` gives to its command.
    pub(super) fn found_for_command(
        &mut self,
        program: &str,
        scan: &Scan,
        cwd: &str,
        others: usize,
    ) -> Option<String> {
        let walks = scan.section.walks.filter(|_| !self.context.is_remote());
        let searches = match (self.resolver.machine, walks?) {
            (None, _) => return None,
            (_, Walks::Find) => self.found_by(Action::Run, program, scan, cwd)?,
            (_, walks) => {
                let walker = self.walker(walks, program, scan, cwd);
                let search =
                    |(folder, root): &(String, String)| walker.search(self.resolver, folder, root);
                walker.roots.iter().filter_map(search).collect()
            }
        };
        Some(self.listing(searches, others))
    }

    /// What `find` does `action` to, if it is known where it starts.
    pub(super) fn found_by(
        &self,
        action: Action,
        program: &str,
        scan: &Scan,
        cwd: &str,
    ) -> Option<Vec<Search>> {
        let walker = self.find_walker(action, program, scan, cwd);
        walker
            .roots
            .iter()
            .map(|(folder, root)| walker.search(self.resolver, folder, root))
            .collect()
    }

    fn find_walker(&self, action: Action, program: &str, scan: &Scan, cwd: &str) -> Walker {
        let (expression, actions) = Expression::read(&scan.args, action);
        let starts = scan.uses.iter().filter(|it| it.is_operand(&scan.args));
        let starts = starts.filter(|it| matches!(it.role, Role::List | Role::Write));
        let starts =
            starts.map(|it| it.text(&scan.args)).filter(|it| !matches!(*it, "(" | ")" | "!" | ","));
        let mut walker =
            Walker::new(Selection::Find(Box::new(expression), false), cwd, starts, true);
        walker.follows_links = scan.options().any(|it| it.is(&["-L", "-follow"]));
        walker.remedy = Some(self.remedy(Spelling::Find, (program, scan), &actions, cwd));
        Walker { only_lists: true, ..walker }
    }

    /// Words that go after so many of the command's arguments, for each of `counts`.
    fn remedy(
        &self,
        spelling: Spelling,
        (program, scan): (&str, &Scan),
        counts: &[usize],
        cwd: &str,
    ) -> Remedy {
        let end_of = |count: &usize| {
            let own = [program].into_iter().chain(scan.args[..*count].iter().map(|arg| &*arg.text));
            let is_it =
                |words: &&[(String, usize)]| words.iter().map(|(word, _)| word).eq(own.clone());
            Some(self.context.words.as_ref()?.windows(count + 1).find(is_it)?.last()?.1)
        };
        let place = RemedyPlace::Line(counts.iter().filter_map(end_of).collect());
        Remedy { spelling, cwd: cwd.to_owned(), place, is_advice: false }
    }
}

/// The words of a simple command, each with the byte of the line at which its source ends.
pub(super) type Words = Rc<[(String, usize)]>;

/// How one command goes through folders.
struct Walker {
    /// Each with the folder that it is relative to.
    roots: Vec<(String, String)>,
    selection: Selection,
    filters: Filters,
    follows_links: bool,
    /// It prints names, and opens no file.
    only_lists: bool,
    remedy: Option<Remedy>,
}

impl Walker {
    /// With `starts_here`, it goes through `cwd` if it is given no root.
    fn new<'s>(
        selection: Selection,
        cwd: &str,
        roots: impl Iterator<Item = &'s str>,
        starts_here: bool,
    ) -> Self {
        let mut roots: Vec<_> = roots.collect();
        if roots.is_empty() && starts_here {
            roots.push(".");
        }
        let is_here = |root: &&str| *root != "-" && !host::is_url(root);
        let roots = roots
            .into_iter()
            .filter(is_here)
            .map(|root| (cwd.to_owned(), root.to_owned()))
            .collect();
        let filters = Filters::default();
        Self { roots, selection, filters, follows_links: false, only_lists: false, remedy: None }
    }

    fn goes_down(&self) -> bool {
        self.selection != Selection::Named
    }

    fn search(&self, resolver: &Resolver, folder: &str, root: &str) -> Option<Search> {
        if !self.goes_down() && !symbolic::has_globs(root) {
            return None;
        }
        let mut files = resolver.file_set(folder, root, self.selection.clone())?;
        (files.filters, files.follows_links) = (self.filters.clone(), self.follows_links);
        Some(Search { files, remedy: self.remedy.clone().map(Arc::new) })
    }
}
