//! Finds out what the engine wants to know about one call.

use std::path::Path;

use effects::{Event, Machine, Want, Watchlist, analyse};

use crate::{deadline::Deadline, links, repositories, targets, tasks::Tasks, worktrees};

/// A fact can show that others are needed, as a task's body does.
const MAX_ROUNDS: usize = 12;

/// Fills in the event's `links` and `machine`, or says why the watchlist is of no use.
pub fn gather(event: &mut Event, watchlist: &Watchlist) -> Result<(), String> {
    let (settings, deadline) = (watchlist.settings()?, Deadline::from_now());
    let mut machine = Machine::default();
    machine.watchlist = Some(watchlist.version.clone());
    let (mut done, tasks) = (Vec::new(), Tasks::new(event, watchlist, deadline));
    for _ in 0..MAX_ROUNDS {
        event.machine = Some(Box::new(machine.clone()));
        let effects = analyse(event, &settings);
        let has_new_links = links::add(event, &effects);
        for want in effects.wants() {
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
    event.machine = Some(Box::new(machine));
    Ok(())
}

fn satisfy(want: &Want, event: &Event, tasks: &Tasks, machine: &mut Machine, deadline: Deadline) {
    let home = event.home.as_deref().map(Path::new);
    match want {
        Want::Repository { folder, depth } => {
            repositories::add_for_git(folder, *depth, event, machine, deadline)
        }
        Want::Setting(lookup) => targets::look_up(lookup, home, machine, deadline),
        Want::Task(call) => tasks.add(call, machine),
        Want::Worktrees => {
            let tops = event.project().and_then(|it| worktrees::of(Path::new(it), home, deadline));
            machine.worktrees = tops.unwrap_or_default();
        }
    }
}
