//! `countersign hook HOST`
//!
//! Hosts run the call when a hook crashes or overruns. So the judging happens on a thread of its own,
//! while the main thread waits for it, a signal or the deadline, and always prints an answer.

mod answer;
mod attachments;
mod call;
mod copilot;
mod facts;
mod flow;
mod handover;
mod headless;
mod judge;
mod notes;
mod outages;
mod parts;
mod payload;
mod prompt_note;
mod prompt_status;
mod ruling;
mod search;
mod shared;
mod terminal;
mod vscode;
mod watchlist;

use std::{
    fs::File,
    io::IsTerminal,
    os::{
        fd::AsFd,
        unix::{fs::FileTypeExt, process::parent_id},
    },
    panic::{AssertUnwindSafe, catch_unwind},
    path::PathBuf,
    process::ExitCode,
    sync::{
        Arc, OnceLock,
        mpsc::{self, Receiver, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use hosts::Host;
use signal_hook::{
    consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM},
    iterator::Signals,
};

pub(crate) use self::terminal::report_kept_answers;
use self::{call::HookCall, judge::Waiting, ruling::Ruling};
use crate::{
    config::OnUnreachable,
    error::{Context, Error, Result},
    output::{say, warn},
};

/// The exit code at which every host blocks, given a message on stderr.
const BLOCK: u8 = 2;
/// Room for the deepest shell line that the engine accepts.
const STACK_BYTES: usize = 16 * 1024 * 1024;
const TICK: Duration = Duration::from_millis(500);

#[derive(clap::Args, Clone)]
pub(crate) struct Args {
    /// The host that calls the hook
    #[arg(value_parser = host_parser())]
    host: Host,
    /// Judge with this profile file, and no server
    #[arg(long, value_name = "FILE")]
    profile: Option<PathBuf>,
    /// Deny after this long; keep it under the host's timeout [default: just under the host's own]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..))]
    deadline: Option<u32>,
    /// What to do when the server cannot be reached [default: the config file's, or deny]
    #[arg(long, value_name = "WHAT", env = "COUNTERSIGN_ON_UNREACHABLE")]
    on_unreachable: Option<OnUnreachable>,
    /// Obey this machine-wide config, and neither the user's config nor their environment
    #[arg(long, value_name = "FILE", conflicts_with = "profile")]
    managed: Option<PathBuf>,
    /// Cursor: leave MCP calls to a beforeMCPExecution hook, which learns their server's name
    #[arg(long)]
    defer_mcp: bool,
}

fn host_parser() -> impl TypedValueParser<Value = Host> {
    PossibleValuesParser::new(Host::ALL.map(Host::name))
        .try_map(|name| Host::from_name(&name).ok_or("unknown host"))
}

/// The seconds after which the hook denies, so that `host` does not give up on it first.
fn deadline_for(host: Host, given: Option<u32>) -> u32 {
    given.unwrap_or(host.spec().default_deadline).min(host.spec().longest_deadline)
}

/// What the judging thread has got to, for the main thread to answer with if it must step in.
#[derive(Default)]
struct Progress {
    call: OnceLock<HookCall>,
    waiting: Waiting,
}

enum Outcome {
    Judged(Ruling),
    Interrupted,
    OutOfTime,
}

pub(crate) fn run(args: Args) -> ExitCode {
    let managed = args.managed.as_deref().map_or(Ok(()), crate::config::managed::obey);
    respond(args.host, args.deadline, move |call, waiting| {
        managed.and_then(|()| flow::judge(&args, call, waiting))
    })
}

/// Answers for a hook whose command line is wrong, where the usual exit would let the call run.
pub(crate) fn refuse_arguments(error: &clap::Error) -> Option<ExitCode> {
    let words: Vec<_> = std::env::args_os().collect();
    if words.get(1)? != "hook" || !error.use_stderr() || std::io::stdin().is_terminal() {
        return None;
    }
    let host = words.iter().find_map(|word| Host::from_name(word.to_str()?))?;
    let text = error.to_string();
    let problem = text.lines().next().unwrap_or_default().trim_start_matches("error: ").to_owned();
    let fail = move |_: &HookCall, _: &Waiting| Err(problem).context("its command line is wrong");
    Some(respond(host, None, fail))
}

fn respond(
    host: Host,
    deadline: Option<u32>,
    judge: impl FnOnce(&HookCall, &Waiting) -> Result<Ruling> + Send + 'static,
) -> ExitCode {
    let (started, progress) = (Instant::now(), Arc::new(Progress::default()));
    // Only the payload shows whether a less patient host has run this one's hook.
    let seconds = || deadline_for(progress.call.get().map_or(host, |call| call.host), deadline);
    let (sender, endings) = mpsc::channel();
    let shared = Arc::clone(&progress);
    let work = move || {
        let read = HookCall::from_stdin(host);
        judge(shared.call.get_or_init(|| read), &shared.waiting)
    };
    let ending = match start(work, sender) {
        Ok(()) => await_ending(&endings, || started + Duration::from_secs(seconds().into())),
        Err(error) => Outcome::Judged(Ruling::failed(error)),
    };
    let ruling = match ending {
        Outcome::Judged(ruling) => ruling,
        Outcome::Interrupted => {
            progress.waiting.withdraw();
            Ruling::failed("it was interrupted")
        }
        Outcome::OutOfTime if progress.waiting.withdraw() => Ruling::unanswered(),
        Outcome::OutOfTime => Ruling::failed(format!("it had no verdict in {} s", seconds())),
    };
    print(progress.call.get_or_init(|| HookCall::unread(host)), ruling)
}

fn start(
    work: impl FnOnce() -> Result<Ruling> + Send + 'static,
    sender: Sender<Outcome>,
) -> Result<()> {
    let mut signals =
        Signals::new([SIGTERM, SIGINT, SIGHUP, SIGQUIT]).context("cannot watch for signals")?;
    let on_signal = sender.clone();
    let watch = move || signals.forever().next().map(|_| on_signal.send(Outcome::Interrupted));
    thread::Builder::new().spawn(watch).context("cannot start a thread")?;
    let judge = move || sender.send(Outcome::Judged(guarded(work)));
    thread::Builder::new().stack_size(STACK_BYTES).spawn(judge).context("cannot start a thread")?;
    Ok(())
}

fn guarded(work: impl FnOnce() -> Result<Ruling>) -> Ruling {
    let result = catch_unwind(AssertUnwindSafe(work));
    result.unwrap_or_else(|_| Err(Error::new("it crashed"))).unwrap_or_else(Ruling::failed)
}

fn await_ending(endings: &Receiver<Outcome>, deadline: impl Fn() -> Instant) -> Outcome {
    let parent = parent_id();
    loop {
        let left = deadline().saturating_duration_since(Instant::now());
        if let Ok(ending) = endings.recv_timeout(left.min(TICK)) {
            return ending;
        }
        if left.is_zero() {
            return Outcome::OutOfTime;
        }
        // A host that dies, or ends only the shell around the hook, sends no signal.
        if parent_id() != parent && answers_into_a_pipe() {
            return Outcome::Interrupted;
        }
    }
}

fn answers_into_a_pipe() -> bool {
    let stdout = std::io::stdout().as_fd().try_clone_to_owned().map(File::from);
    let kind = stdout.and_then(|file| file.metadata()).map(|metadata| metadata.file_type());
    kind.is_ok_and(|kind| kind.is_fifo() || kind.is_socket())
}

fn print(call: &HookCall, ruling: Ruling) -> ExitCode {
    if let Ruling::Failed { reason } = &ruling {
        warn(reason);
    }
    let Ok(answer) = catch_unwind(AssertUnwindSafe(|| answer::render(call, ruling))) else {
        return ExitCode::from(BLOCK);
    };
    match answer.map_or(Ok(()), say) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            warn(format!("countersign: {error}"));
            ExitCode::from(BLOCK)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_while_judging_becomes_a_deny() {
        let ruling = guarded(|| panic!("a bug"));
        let answer = answer::render(&HookCall::unread(Host::Codex), ruling).unwrap();
        assert_eq!(answer["hookSpecificOutput"]["permissionDecision"], "deny");
    }
}
