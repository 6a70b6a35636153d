//! Reads what a task or a shell script runs, without running anything.

mod arguments;
mod files;
mod just;
mod make;
mod manifest;
mod mise;
mod packages;
mod scripts;
mod workspaces;

use std::path::Path;

use arguments::Arguments;
use effects::{Called, Event, Machine, Runner, Step, Task, TaskCall, Watchlist};
use files::Files;
use policy::detect::{mask_secrets, mask_secrets_of};

use crate::deadline::{Deadline, Failure};

const MAX_TASKS: usize = 96;
/// The most text that is sent for one task, and for all of a call's.
const MAX_TASK_BYTES: usize = 64 << 10;
const MAX_CALL_BYTES: usize = 160 << 10;
/// A reader stops once it has made this much text, which bounds its memory.
const MAX_READ_BYTES: usize = 8 << 20;
const TOO_LONG: &str = "it is too long to be read whole";

/// What a reader makes of a call: `None` if it runs no task, or else why nothing could be read.
type Reading = Result<Option<Task>, Failure>;

/// Reads the tasks of one event.
pub(crate) struct Tasks<'w>(Files<'w>);

impl<'w> Tasks<'w> {
    pub(crate) fn new(event: &Event, watchlist: &'w Watchlist, deadline: Deadline) -> Self {
        Self(Files::new(event, watchlist, deadline))
    }

    /// Adds the body of `call` to the facts.
    pub(crate) fn add(&self, call: &TaskCall, machine: &mut Machine) {
        let may_run_more = matches!(call.called, Called::Runner { follows_changes: true, .. });
        let is_known = machine.tasks.contains_key(&call.key) && !may_run_more;
        if is_known || machine.tasks.len() >= MAX_TASKS || !Path::new(&call.cwd).is_absolute() {
            return;
        }
        let unread = |why| Some(Task { steps: Vec::new(), unread: Some(why) });
        let Some(mut task) = self.read(call).unwrap_or_else(unread) else { return };
        let sent: usize = machine.tasks.values().flat_map(|task| &task.steps).map(Step::size).sum();
        shorten(&mut task, MAX_CALL_BYTES.saturating_sub(sent).min(MAX_TASK_BYTES));
        task.steps.iter_mut().for_each(|step| _ = mask_secrets_of(step));
        task.unread = task.unread.map(|why| mask_secrets(&why).into_owned());
        machine.tasks.insert(call.key.clone(), task);
    }

    fn read(&self, call: &TaskCall) -> Reading {
        let files = &self.0;
        let (runner, args, env, follows_changes) = match &call.called {
            Called::Script(path, start) => return scripts::read(files, Path::new(path), *start),
            Called::Runner { runner, args, env, follows_changes } => {
                (*runner, args, env, *follows_changes)
            }
        };
        let arguments = Arguments::new(runner, args, Path::new(&call.cwd));
        match runner {
            Runner::Make => make::read(files, &arguments, env, follows_changes),
            Runner::Just => just::read(files, &arguments, env),
            Runner::Mise => mise::read(files, &arguments),
            _ => packages::read(files, runner, &arguments),
        }
    }
}

/// Keeps the first steps and the last, which are the task's own, and whole lines of a long one.
fn shorten(task: &mut Task, room: usize) {
    if task.steps.iter().map(Step::size).sum::<usize>() <= room {
        return;
    }
    task.unread = Some(TOO_LONG.to_owned());
    let most = if task.steps.len() == 1 { room.saturating_sub(512) } else { room / 8 };
    for step in task.steps.iter_mut().filter(|step| step.run.len() > most) {
        let start = &step.run[..step.run.floor_char_boundary(most)];
        // A cut must not split a secret, or leave a private key without the end that shows it to be one.
        let key = start.rfind("-----BEGIN").filter(|at| !start[*at..].contains("-----END"));
        let end = key.or(start.rfind('\n')).or(start.rfind(' ')).unwrap_or(0);
        step.run.truncate(end);
    }
    let fitting = |steps: &mut dyn Iterator<Item = &Step>, room: usize| {
        let left = steps.scan(room, |left, step| {
            *left = left.checked_sub(step.size())?;
            Some(*left)
        });
        left.enumerate().last().map_or((0, room), |(at, left)| (at + 1, left))
    };
    let (first, left) = fitting(&mut task.steps.iter(), room / 2);
    let (last, _) = fitting(&mut task.steps[first..].iter().rev(), room / 2 + left);
    task.steps.drain(first..task.steps.len() - last);
}
