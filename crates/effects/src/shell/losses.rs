//! What a command deletes or overwrites, and whether a copy of it is saved.

use super::{Shell, Walked, arguments::is_nothing, git_losses};
use crate::{
    Access, Body, Class, ClassSet, Classes, FileSet, GitFiles, Loss, LossKind, PathUse, Selection,
    Want,
    file_set::Action,
    host, lists,
    loss::Saving,
    pattern::symbolic::{self, DOT_STAR},
    place::{Place, below},
    program_name::base_name,
    programs::{Role, Scan, Walks},
};

const COMPUTED: &str = "its paths are computed";

/// What the line has done so far that the hook, which looks before it runs, cannot see.
#[derive(Default)]
pub(super) struct Earlier {
    brought: Vec<Brought>,
    has_brought_unknown: bool,
    pub(super) has_fetched: bool,
    pub(super) has_unstashed: bool,
}

/// Work that the line has moved or linked, so that losing `to` loses `from`.
struct Brought {
    from: FileSet,
    to: Place,
}

impl<'a> Shell<'a> {
    fn has_hook(&self) -> bool {
        self.resolver.machine.is_some() && !self.context.is_remote()
    }

    /// Makes `classes` say whether the command's losses are for good. True if all are saved.
    pub(super) fn losses(
        &mut self,
        name: &str,
        scan: &Scan,
        cwd: &str,
        classes: &mut Classes,
    ) -> Walked<bool> {
        if !self.has_hook() || scan.only_helps || lists::LOSE_NOTHING.has(name) {
            return Ok(false);
        }
        if name == "git" && !git_losses::moves(scan) {
            for output in option_values(scan, Role::Write) {
                let saving = self.lose_contents(output, cwd)?;
                settle(saving, false, classes);
            }
            let saving = self.git_losses(scan, cwd, classes)?;
            return Ok(settle(saving, true, classes));
        }
        let is_recursive = classes.possible().has_any(ClassSet::DISCARDS);
        let mut savings = self.transfers(scan, cwd)?;
        if scan.section.walks == Some(Walks::Find) {
            if scan.has_option("-delete") {
                let found = self.found_by(Action::Delete, name, scan, cwd);
                let found = found.map(|found| found.into_iter().map(|it| it.files).collect());
                savings.push(self.lose_all(found, &LossKind::Delete)?);
            }
        } else if scan.section.walks == Some(Walks::Tar) && scan.has_option("--create") {
            for archive in scan.options().filter(|it| it.is(&["--file"])).filter_map(|it| it.value)
            {
                savings.push(self.lose_contents(archive, cwd)?);
            }
        } else if !classes.sure().has_any(Class::Builds) && !scan.has_option("--append") {
            for path in scan.with_role(Role::Write) {
                savings.push(self.lose_contents(path, cwd)?);
            }
        }
        for path in scan.with_role(Role::Remove) {
            // rimraf expands globs by itself.
            let globs = if scan.style.package_tool {
                super::globs(path, DOT_STAR)
            } else {
                vec![path.to_owned()]
            };
            for path in globs {
                savings.push(self.lose_path(&path, is_recursive, cwd)?);
            }
        }
        // Another of its words may be what makes it discard.
        let is_open = !scan.options().all(|option| option.is_listed());
        let is_all = (lists::DISCARD_THEIR_PATHS.has(name) || name == "git") && !is_open;
        let saving = savings.into_iter().max().unwrap_or(Saving::Unknown);
        if is_all && saving == Saving::Saved {
            // The names that `find` prints start with its folder, so none is an option.
            classes.forget_maybes(ClassSet::DISCARDS | Class::Destroys);
        }
        Ok(settle(saving, is_all, classes))
    }

    /// A redirect or a patch replaces the file at `path`.
    pub(super) fn replace_file(&mut self, path: &str, cwd: &str) -> Walked<()> {
        if !self.has_hook() || is_nothing(path) || path.starts_with("/dev/") {
            return Ok(());
        }
        let saving = match self.resolver.file_set(cwd, path, Selection::Named) {
            Some(files) => self.lose(Loss::new(files, LossKind::Overwrite))?,
            None => self.computed(path, cwd),
        };
        if let Saving::Unsaved(_) = saving {
            let mut classes = Classes::of(Class::Edits);
            settle(saving, false, &mut classes);
            let used = PathUse::new(self.resolver.place(cwd, path), Some(Access::Write));
            self.emit_doing(Body::Path(used), false, classes);
        }
        Ok(())
    }

    /// A script deletes `path`, or with `None`, writes it.
    pub(super) fn lose_by_script(
        &mut self,
        path: &str,
        is_recursive: Option<bool>,
        cwd: &str,
        classes: &mut Classes,
    ) -> Walked<bool> {
        if !self.has_hook() {
            return Ok(false);
        }
        let path = self.resolver.expand_tilde(path);
        let saving = match is_recursive {
            Some(is_recursive) => self.lose_path(&path, is_recursive, cwd)?,
            None => self.lose_contents(&path, cwd)?,
        };
        settle(saving, false, classes);
        Ok(saving == Saving::Saved)
    }

    fn lose_path(&mut self, path: &str, is_recursive: bool, cwd: &str) -> Walked<Saving<'a>> {
        let selection = if is_recursive { Selection::Tree } else { Selection::Named };
        if let Some(mut files) = self.resolver.file_set(cwd, path, selection) {
            // With its slash, a link stands for the folder that it leads to.
            files.follows_root = path.ends_with('/') || path.ends_with("/.");
            return self.lose(Loss::new(files, LossKind::Delete));
        }
        let listed =
            self.listed(path, is_recursive, true).map(|all| all.into_iter().map(|it| it.files));
        let is_found = |files: &FileSet| matches!(files.selection, Selection::Find(..));
        match listed.map(Vec::from_iter).filter(|all| all.iter().all(is_found)) {
            Some(mut found) => {
                found.iter_mut().for_each(|files| files.splits_names = symbolic::splits(path));
                self.lose_all(Some(found), &LossKind::Delete)
            }
            None if self.context.in_task() => self.lose_any(path, cwd),
            None => Ok(self.computed(path, cwd)),
        }
    }

    /// Which files an editor such as `sed -i` is given may be computed, and they are usually git's.
    fn lose_contents(&mut self, path: &str, cwd: &str) -> Walked<Saving<'a>> {
        if is_nothing(path) || path == "-" {
            return Ok(Saving::Saved);
        }
        if let Some(files) = self.resolver.file_set(cwd, path, Selection::Named) {
            return self.lose(Loss::new(files, LossKind::Overwrite));
        }
        if self.context.in_task() { Ok(Saving::Unknown) } else { self.lose_any(path, cwd) }
    }

    /// Saves all uncommitted work in `cwd`, since the computed `path` may be any of it.
    fn lose_any(&mut self, path: &str, cwd: &str) -> Walked<Saving<'a>> {
        let uncommitted = GitFiles { tracked: true, untracked: true, ..GitFiles::default() };
        let files = self.resolver.file_set(cwd, ".", Selection::Git(Box::new(uncommitted)));
        if let Some(files) = files.filter(|_| self.may_be_work(path, cwd)) {
            self.lose(Loss { files, kind: LossKind::Possible, is_optional: true })?;
        }
        Ok(Saving::Unknown)
    }

    /// What copies, moves, links and downloads take the place of.
    fn transfers(&mut self, scan: &Scan, cwd: &str) -> Walked<Vec<Saving<'a>>> {
        let is_here = |path: &&str| !host::is_url(path) && !host::is_remote_path(path);
        let targets = scan.with_role(Role::Target).filter(is_here);
        let destination = scan.with_role(Role::Destination).chain(targets).last();
        let mut savings = Vec::new();
        for url in scan.with_role(Role::Download).filter(|_| scan.has_option("--remote-name")) {
            let name = base_name(url.split(['?', '#']).next().unwrap_or(url));
            savings
                .push(self.lose_contents(&format!("{}/{name}", destination.unwrap_or(".")), cwd)?);
        }
        for output in option_values(scan, Role::Moved) {
            let inside = destination.map(|folder| format!("{folder}/{output}"));
            savings.push(self.lose_contents(inside.as_deref().unwrap_or(output), cwd)?);
        }
        let Some(destination) = destination else { return Ok(savings) };
        let sources = scan.uses.iter().filter(|used| match used.role {
            Role::Read | Role::Write | Role::Source | Role::Linked | Role::Moved => {
                used.is_operand(&scan.args)
            }
            _ => false,
        });
        let sources = sources.map(|used| (used.role, used.text(&scan.args)));
        for source in sources.clone() {
            savings.push(self.transfer(scan, source, destination, cwd)?);
        }
        for (_, source) in sources.filter(|(role, _)| matches!(role, Role::Moved | Role::Linked)) {
            self.note_brought(source, destination, cwd);
        }
        Ok(savings)
    }

    fn transfer(
        &mut self,
        scan: &Scan,
        (role, source): (Role, &str),
        destination: &str,
        cwd: &str,
    ) -> Walked<Saving<'a>> {
        if scan.has_option("--no-clobber") && role != Role::Moved {
            return Ok(Saving::Saved);
        }
        let Some(onto) = self.resolver.file_set(cwd, destination, Selection::Named) else {
            return Ok(self.computed(destination, cwd));
        };
        let is_known = !host::is_remote_path(source)
            && !symbolic::has_globs(&onto.root)
            && !scan.has_option("--parents");
        let own = self.taken_from(source, scan, cwd).filter(|_| role != Role::Moved);
        let selection = if role == Role::Moved { Selection::Tree } else { Selection::Named };
        let files = own.or_else(|| self.resolver.file_set(cwd, source, selection));
        let Some(files) = files.filter(|_| is_known) else {
            // It may take the place of anything there that its name fits.
            let name = base_name(source.rsplit(':').next().unwrap_or(source));
            let is_computed = |c| symbolic::is_wild(c) && !symbolic::is_glob(c);
            let name = name.replace(is_computed, DOT_STAR.encode_utf8(&mut [0; 4]));
            let recurses = scan.has_option("-r") || scan.has_option("-a");
            let selection = if recurses { Selection::Tree } else { Selection::Named };
            let inside = self.resolver.file_set(&onto.root, &format!("./{name}"), selection);
            let all = [onto].into_iter().chain(inside).collect();
            return self.lose_all(Some(all), &LossKind::Possible);
        };
        let merges = source.ends_with('/')
            || base_name(source) == "."
            || scan.has_option("--no-target-directory");
        let kind = LossKind::Transfer { onto: onto.root, merges, moves: role == Role::Moved };
        self.lose(Loss::new(files, kind))
    }

    fn note_brought(&mut self, source: &str, destination: &str, cwd: &str) {
        let Some(from) = self.resolver.file_set(cwd, source, Selection::Tree) else {
            self.losses.has_brought_unknown = true;
            return;
        };
        let inside = self.resolver.place(cwd, &format!("{destination}/{}", base_name(&from.root)));
        let itself = Some(self.resolver.place(cwd, destination))
            .filter(|it| below(cwd, it.real(), false).is_none());
        let all = [inside].into_iter().chain(itself);
        self.losses.brought.extend(all.map(|to| Brought { from: from.clone(), to }));
    }

    /// For a path that the hook cannot be told to save.
    fn computed(&self, path: &str, cwd: &str) -> Saving<'a> {
        match self.may_be_work(path, cwd) && !self.context.in_task() {
            true => Saving::Unsaved(COMPUTED),
            false => Saving::Unknown,
        }
    }

    fn may_be_work(&self, computed_path: &str, cwd: &str) -> bool {
        let place = self.resolver.place(cwd, computed_path);
        // A name with only a process's number in it is a new one.
        !place.is_disposable() && symbolic::has_holes(&place.named)
    }

    fn lose_all(&mut self, sets: Option<Vec<FileSet>>, kind: &LossKind) -> Walked<Saving<'a>> {
        let Some(sets) = sets else { return Ok(Saving::Unknown) };
        sets.into_iter().try_fold(Saving::Saved, |all, files| {
            Ok(all.max(self.lose(Loss::new(files, kind.clone()))?))
        })
    }

    /// Has the hook save what `loss` does away with, and what the line has put there.
    pub(super) fn lose(&mut self, loss: Loss) -> Walked<Saving<'a>> {
        self.spend(
            self.resolver.found_count() * 64 + (self.wants.len() + self.losses.brought.len()) * 16,
        )?;
        let place = self.resolver.place("/", loss.at());
        let brought = self.losses.brought.iter().filter(|it| it.to.meets(place.real()));
        let earlier = brought.map(|it| {
            // Only a delete takes a folder with it.
            let is_whole = loss.kind == LossKind::Delete || it.to.real().len() < place.real().len();
            let selection = if is_whole { Selection::Tree } else { Selection::Named };
            let files = FileSet { selection, ..it.from.clone() };
            Loss { files, kind: LossKind::Possible, is_optional: loss.is_optional }
        });
        let is_delete = loss.kind == LossKind::Delete;
        let mut saving = if self.losses.has_brought_unknown && is_delete {
            Saving::Unknown
        } else {
            Saving::Saved
        };
        for loss in Vec::from_iter(earlier).into_iter().chain([loss]) {
            let is_moved = matches!(loss.kind, LossKind::Transfer { moves: true, .. });
            if self.resolver.place("/", loss.at()).is_disposable() && !is_moved {
                continue;
            }
            for used in self.resolver.changed(&loss) {
                let needs_allow = used.needs_allow_as_found();
                self.emit(Body::Path(used), needs_allow);
            }
            saving = saving.max(self.resolver.saving(&loss));
            self.want(Want::Loss(loss));
        }
        Ok(saving)
    }
}

fn option_values<'s>(scan: &'s Scan, role: Role) -> impl Iterator<Item = &'s str> {
    let uses = scan.uses.iter().filter(move |it| it.role == role && !it.is_operand(&scan.args));
    uses.map(|it| it.text(&scan.args))
}

/// With `is_all`, `saving` is about everything that the command discards.
fn settle(saving: Saving, is_all: bool, classes: &mut Classes) -> bool {
    match saving {
        Saving::Saved if is_all => classes.replace(ClassSet::DISCARDS, Class::Edits),
        Saving::Unsaved(why) => classes.add_unsaved(why),
        _ => {}
    }
    is_all && saving == Saving::Saved
}
