//! Finds out what the engine wants to know about one call.

use std::path::Path;

use effects::{
    Access, Effect, Effects, Event, FileSet, Loss, Machine, TOOL_CALL, Want, Watchlist, analyse,
};

use crate::{
    deadline::Deadline,
    guard::Guard,
    links, losses, repositories, searches, targets,
    tasks::Tasks,
    undo::{Saved, Store},
    worktrees,
};

/// A fact can show that others are needed, as a task's body does.
const MAX_ROUNDS: usize = 12;

/// Fills in the event's `links` and `machine`, and gives the copy that it has saved of what the
/// call would lose. It fails only if the watchlist is of no use.
pub fn gather(
    event: &mut Event,
    watchlist: &Watchlist,
    store: &Store,
) -> Result<Option<Saved>, String> {
    let (settings, deadline) = (watchlist.settings()?, Deadline::from_now());
    let mut machine = Machine::default();
    machine.watchlist = Some(watchlist.version.clone());
    let (mut done, mut effects) = (Vec::new(), Effects::default());
    let tasks = Tasks::new(event, watchlist, deadline);
    for _ in 0..MAX_ROUNDS {
        event.machine = Some(Box::new(machine.clone()));
        effects = analyse(event, &settings);
        let has_new_links = links::add(event, &effects);
        for want in
            effects.wants().iter().filter(|it| !matches!(it, Want::Files(..) | Want::Loss(_)))
        {
            if !done.contains(want) {
                satisfy(want, event, &tasks, &mut machine, deadline);
                done.push(want.clone());
            }
        }
        if watchlist.tests_machine {
            repositories::add_all(event, &effects, &mut machine, deadline);
        }
        if !has_new_links && event.machine.as_deref() == Some(&machine) {
            break;
        }
    }
    let mut saved = None;
    if event.action() == TOOL_CALL {
        let own = std::iter::once(&store.folder).chain(&store.also_guarded);
        let guards: Vec<_> = own.map(|folder| Guard::new(folder)).collect();
        let (searches, losses) = (searches_of(&effects), losses_of(&effects));
        if !searches.is_empty() {
            let mut watchlist = watchlist.clone();
            guards.iter().for_each(|guard| guard.add_to(&mut watchlist, &searches));
            searches::gather(searches, (event, watchlist), deadline, &mut machine);
        }
        // A file that was found may be a link, or lie behind one.
        if !machine.files.is_empty() {
            event.machine = Some(Box::new(machine.clone()));
            links::add(event, &analyse(event, &settings));
            effects = analyse(event, &settings);
        }
        machine.guarded = guards.iter().find_map(|guard| guard.reached_by(&effects, &losses));
        if !losses.is_empty() && machine.guarded.is_none() {
            saved = losses::save(&losses, (event, watchlist), (store, deadline), &mut machine);
        }
    }
    event.machine = Some(Box::new(machine));
    Ok(saved)
}

fn searches_of(effects: &Effects) -> Vec<(FileSet, Access)> {
    let search = |want: &Want| {
        if let Want::Files(files, access) = want { Some((files.clone(), *access)) } else { None }
    };
    effects.wants().iter().filter_map(search).collect()
}

fn losses_of(effects: &Effects) -> Vec<Loss> {
    let loss = |want: &Want| if let Want::Loss(loss) = want { Some(loss.clone()) } else { None };
    effects.wants().iter().filter_map(loss).collect()
}

/// Whether `rewritten` may need facts that were not gathered for `sent`. A search that was only made
/// to leave out what was found needs none.
pub fn needs_other_facts(sent: &Event, rewritten: &Event, watchlist: &Watchlist) -> bool {
    let settings = watchlist.settings().unwrap_or_default();
    let (old, new) = (analyse(sent, &settings), analyse(rewritten, &settings));
    let has_found = sent.machine.as_ref().is_some_and(|machine| !machine.files.is_empty());
    let is_met = |new: &Want| {
        old.wants().iter().any(|old| match (old, new) {
            (Want::Files(old, _), Want::Files(new, _)) if has_found => old.root == new.root,
            _ => old == new,
        })
    };
    !new.wants().iter().all(is_met)
}

/// Whether a verdict on `judged` also holds for `now`, which is the same call with fresh facts.
pub fn is_judged_alike(judged: &Event, now: &Event, watchlist: &Watchlist) -> bool {
    let settings = watchlist.settings().unwrap_or_default();
    let (old, new) = (analyse(judged, &settings), analyse(now, &settings));
    let tested = |event: &Event| {
        let machine = event.machine.as_deref()?;
        let keys =
            watchlist.tests_machine.then(|| (machine.repository.clone(), machine.branch.clone()));
        Some((keys, machine.guarded.clone()))
    };
    let is_known = |effect: &Effect| old.iter().any(|known| known.is_like(effect));
    tested(judged) == tested(now) && new.iter().all(is_known)
}

fn satisfy(want: &Want, event: &Event, tasks: &Tasks, machine: &mut Machine, deadline: Deadline) {
    let home = event.home.as_deref().map(Path::new);
    match want {
        Want::Files(..) | Want::Loss(_) => {}
        Want::Repository { folder, depth } => {
            repositories::add_for_git(folder, *depth, event, machine, deadline)
        }
        Want::Setting(lookup) => targets::look_up(lookup, home, machine, deadline),
        Want::Task(call) => tasks.add(call, machine),
        Want::Worktrees => {
            let tops = event.project().and_then(|it| worktrees::of(Path::new(it), home, deadline));
            machine.worktrees = tops.unwrap_or_default();
            machine.temporary =
                std::env::var("TMPDIR").ok().filter(|it| it.starts_with('/') && it.len() > 1);
        }
    }
}
