//! The uncommitted work that a git command discards, or takes out of the tree.

use super::{Shell, Walked, searches::git_operands};
use crate::{
    ClassSet, Classes, GitFiles, Loss, LossKind, Selection,
    file_set::{Filter, Filters, Part},
    loss::Saving,
    pattern::symbolic,
    programs::{Role, Scan},
};

/// The pathspec for the whole repository.
const EVERYTHING: &str = ":/";
/// With these, it loses more than the files that the line shows.
const UNSHOWN: [&str; 7] = [
    "--git-dir",
    "--work-tree",
    "--pathspec-from-file",
    "--recurse-submodules",
    "-B",
    "--force-create",
    "--icase-pathspecs",
];

fn subcommands<'s>(scan: &'s Scan) -> impl Iterator<Item = &'s str> {
    scan.args
        .iter()
        .filter(|arg| !arg.global && arg.role.is_none() && arg.option.is_empty())
        .map(|arg| &*arg.text)
}

pub(super) fn moves(scan: &Scan) -> bool {
    subcommands(scan).next() == Some("mv")
}

impl<'a> Shell<'a> {
    pub(super) fn git_losses(
        &mut self,
        scan: &Scan,
        cwd: &str,
        classes: &Classes,
    ) -> Walked<Saving<'a>> {
        let mut words = subcommands(scan);
        let command = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
        let (has_fetched, has_unstashed) = (self.losses.has_fetched, self.losses.has_unstashed);
        self.losses.has_fetched |= matches!(command.0, "fetch" | "pull" | "remote");
        self.losses.has_unstashed |= matches!(command, ("stash", "pop" | "branch"));

        let has = |names: &[&str]| scan.options().any(|option| option.is(names));
        let discards = classes.possible().has_any(ClassSet::DISCARDS);
        let operands = git_operands(scan, &[Role::Any, Role::Write, Role::Text]);
        let Some(mut files) =
            operands.filter(|_| scan.options().all(|it| it.is_listed() && !it.is(&UNSHOWN)))
        else {
            return Ok(Saving::Unknown);
        };
        let (mut kind, mut is_whole, mut filters) =
            (LossKind::Overwrite, false, Filters::default());
        if !discards && matches!(command.0, "checkout" | "switch" | "merge" | "rebase") {
            self.lose_ignored(&files, cwd)?;
        }
        files.tracked = true;
        match command {
            ("merge" | "rebase" | "cherry-pick" | "revert" | "am", _)
                if has(&["--abort", "--skip"]) =>
            {
                (kind, is_whole) = (LossKind::Possible, true)
            }
            ("stash", "save") => (files.pathspecs, is_whole) = (Vec::new(), true),
            ("stash", "" | "push" | "--") => is_whole = files.pathspecs.is_empty(),
            ("checkout", _) if has(&["-f"]) => is_whole = files.pathspecs.is_empty(),
            ("checkout", _) if has(&["-b", "--orphan", "-d", "-t"]) => return Ok(Saving::Unknown),
            // Its one word may be a folder, though it looks like a branch.
            ("checkout", _) if !discards && files.revisions_or_paths.len() == 1 => {
                files.pathspecs = std::mem::take(&mut files.revisions_or_paths)
            }
            _ if !discards => return Ok(Saving::Unknown),
            ("checkout", _) => {}
            ("rm", _) => files.inner_repositories = true,
            ("restore", _) => {
                let source =
                    scan.options().filter(|it| it.is(&["--source"])).filter_map(|it| it.value);
                files.revisions_or_paths.extend(source.map(str::to_owned));
            }
            ("reset", _) => is_whole = true,
            ("switch", _) => {
                (files.revisions_or_paths, is_whole) = (std::mem::take(&mut files.pathspecs), true)
            }
            ("clean", _) => {
                kind = LossKind::Delete;
                files = GitFiles {
                    untracked: !has(&["-X"]),
                    // `-e '!NAME'` takes a file out of the ignored ones.
                    ignored: has(&["-x", "-X"])
                        || scan.options().any(|it| it.value.is_some_and(|it| it.starts_with('!'))),
                    spares_folders: !has(&["-d"]) && files.pathspecs.is_empty(),
                    tracked: false,
                    inner_repositories: scan.options().filter(|it| it.is(&["-f"])).count() > 1,
                    ..files
                };
                let kept = scan
                    .options()
                    .filter(|it| it.is(&["-e"]) && !has(&["-X"]))
                    .filter_map(|it| it.value);
                let is_name =
                    |name: &&str| !name.contains(['/', '!', '\\']) && !symbolic::has_marks(name);
                let specs = |name| ["", "/**"].map(|end| format!(":(exclude,glob)**/{name}{end}"));
                let kept = Vec::from_iter(kept.filter(is_name));
                files.pathspecs.extend(kept.iter().flat_map(specs));
                filters = Filters::of(
                    kept.iter().filter_map(|it| Filter::excluding(it, Part::Name, None)),
                );
            }
            _ => return Ok(Saving::Unknown),
        }
        if is_whole {
            files.pathspecs = vec![EVERYTHING.to_owned()];
        }
        let is_stash = command.0 == "stash";
        if is_stash {
            (files.untracked, files.ignored) = (has(&["-u", "-a"]), has(&["-a"]));
        }
        let set = |files| self.resolver.file_set(cwd, ".", Selection::Git(Box::new(files)));
        // What the line fetches may have a file with the name of an untracked one.
        let in_the_way = GitFiles {
            tracked: false,
            untracked: true,
            revisions_or_paths: Vec::new(),
            ..files.clone()
        };
        let in_the_way =
            set(in_the_way).filter(|_| has_fetched && !files.revisions_or_paths.is_empty());
        let Some(mut files) = set(files) else { return Ok(Saving::Unknown) };
        files.filters = filters;
        if let Some(files) = in_the_way {
            self.lose(Loss::new(files, LossKind::Possible))?;
        }
        let saving = self.lose(Loss { files, kind, is_optional: is_stash })?;
        Ok(if has_unstashed { saving.max(Saving::Unknown) } else { saving })
    }

    /// Git refuses to put a commit's file over an untracked one, unless that one is ignored.
    fn lose_ignored(&mut self, operands: &GitFiles, cwd: &str) -> Walked<()> {
        let Some(revision) = operands.revisions_or_paths.iter().chain(&operands.pathspecs).next()
        else {
            return Ok(());
        };
        let files = GitFiles {
            revisions_or_paths: vec![revision.clone()],
            pathspecs: vec![EVERYTHING.to_owned()],
            ..GitFiles::default()
        };
        let files = self.resolver.file_set(cwd, ".", Selection::Git(Box::new(files)));
        let loss = files.map(|files| Loss { files, kind: LossKind::Possible, is_optional: true });
        loss.map_or(Ok(()), |loss| self.lose(loss).map(drop))
    }
}
