//! Finds, among the files that a call reaches, those that the profile's rules are about.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::mpsc,
};

use effects::{
    Access, Event, FileSet, Machine, RootSegment, Selection, Watchlist, select::Watcher,
};

use crate::{
    deadline::{Deadline, Failure},
    walk::{self, Met, Visitor},
};

/// How many links that lead out of the project are reported, each of which needs an allow.
const MAX_LINKS_OUT: usize = 20;

/// Adds such files of `searches` to `machine`. Those that were found count even if it gives up.
pub(crate) fn gather(
    searches: Vec<(FileSet, Access)>,
    (event, watchlist): (&Event, Watchlist),
    deadline: Deadline,
    machine: &mut Machine,
) {
    let (event, (sender, found)) = (surroundings(event), mpsc::channel());
    let walked = deadline.within(move || {
        let report = |path| drop(sender.send(path));
        let mut all = searches.iter();
        all.try_for_each(|(files, access)| {
            watched((files, *access), (&event, &watchlist), deadline, report)
        })
    });
    machine.files.extend(found.try_iter().collect::<BTreeSet<_>>());
    machine.failed.extend(walked.flatten().err().map(|why| (Machine::FILES.to_owned(), why)));
}

fn watched(
    (files, access): (&FileSet, Access),
    (event, watchlist): (&Event, &Watchlist),
    deadline: Deadline,
    report: impl FnMut(String),
) -> Result<(), Failure> {
    let start = known_start(files);
    let real_start = start.canonicalize().unwrap_or_else(|_| start.clone());
    let (start, real_text) = (start.to_string_lossy(), real_start.to_string_lossy());
    let mut search = Search {
        named: Watcher::new(watchlist, event, &start, access)?,
        real: Watcher::new(watchlist, event, &real_text, access)?,
        opens_links: files.follows_links
            || matches!(files.selection, Selection::Named | Selection::Find(..)),
        links: Vec::new(),
        home_ground: event
            .project()
            .and_then(|it| Path::new(it).canonicalize().ok())
            .into_iter()
            .chain([real_start.clone()])
            .collect(),
        links_out: 0,
        report,
    };
    if search.named.is_idle() && !files.follows_links {
        return Ok(());
    }
    if real_text != start {
        search.links.push((start.as_ref().into(), real_start.clone()));
    }
    let is_glob = Path::new(&*start) != Path::new(&files.root);
    for root in walk::expand(files, deadline)? {
        // A glob may have led through a link.
        if is_glob
            && let Ok(real) = root.canonicalize()
            && real != root
        {
            search.links.truncate(usize::from(real_text != start));
            search.links.push((root.clone(), real));
        }
        walk::walk(files, (&root, true), deadline, &mut search)?;
    }
    Ok(())
}

/// What a walk needs of `event`, whose payload may be large.
pub(crate) fn surroundings(event: &Event) -> Event {
    let [cwd, project, home] = [&event.cwd, &event.project, &event.home].map(Clone::clone);
    let mut kept = Event { cwd, project, home, links: event.links.clone(), ..Event::default() };
    kept.machine
        .get_or_insert_default()
        .worktrees
        .extend(event.machine.iter().flat_map(|it| it.worktrees.clone()));
    kept
}

/// The root of `files`, up to its first glob.
pub(crate) fn known_start(files: &FileSet) -> PathBuf {
    let names = files
        .root_segments()
        .map_while(|it| if let RootSegment::Name(name) = it { Some(name) } else { None });
    ["/"].into_iter().chain(names).collect()
}

struct Search<'e, R> {
    /// For paths as the walk spells them, and for where they really lead.
    named: Watcher<'e>,
    real: Watcher<'e>,
    /// Whether the program opens what a link to a file leads to.
    opens_links: bool,
    /// The linked folders that the walk has gone into, each with its real path.
    links: Vec<(PathBuf, PathBuf)>,
    /// The project and the root, whose files need no allow of their own.
    home_ground: Vec<PathBuf>,
    links_out: usize,
    report: R,
}

impl<R: FnMut(String)> Search<'_, R> {
    fn leads_out(&mut self, real: &Path) -> bool {
        let is_out = !self.home_ground.iter().any(|folder| real.starts_with(folder));
        self.links_out += usize::from(is_out);
        is_out && self.links_out <= MAX_LINKS_OUT
    }
}

impl<R: FnMut(String)> Visitor for Search<'_, R> {
    fn enters(&mut self, folder: &Met) -> bool {
        if folder.is_link
            && let Ok(real) = folder.path.canonicalize()
        {
            self.links.retain(|(link, _)| folder.path.starts_with(link));
            self.links.push((folder.path.to_owned(), real));
        }
        true
    }

    fn visit(&mut self, file: &Met) -> Result<(), Failure> {
        // A root is opened by its name, link or not.
        let is_root = file.below.is_empty();
        if file.is_link && !self.opens_links && !is_root {
            return Ok(());
        }
        let through =
            |(link, real): &(PathBuf, PathBuf)| Some(real.join(file.path.strip_prefix(link).ok()?));
        let real = if file.is_link {
            file.path.canonicalize().ok()
        } else {
            self.links.iter().rev().find_map(through)
        };
        let path = file.path.to_string_lossy();
        let is_watched = self.named.reports(&path)
            | real.is_some_and(|real| {
                let real: PathBuf = real.components().collect();
                self.real.reports(&real.to_string_lossy()) | self.leads_out(&real)
            });
        if is_watched {
            (self.report)(path.into_owned());
        }
        Ok(())
    }
}
