//! Gets an event's verdict, from the server or from a profile file.

use std::{
    borrow::Cow,
    fs::File,
    io::Write,
    ops::ControlFlow::{Break, Continue},
    sync::{Condvar, Mutex, PoisonError},
    time::{Duration, Instant},
};

use api::Verdict;
use effects::Watchlist;
use hosts::{HOST_TIMEOUT_SECONDS, Host};
use machine::Store;
use policy::{Decision, Event, TOOL_CALL};

use super::{Args, handover::Handover, outages::Outages, parts, ruling::Ruling, watchlist};
use crate::{
    client::Client,
    config::Config,
    error::{Error, Result},
    id::new_id,
    local::LocalProfile,
    offline::Offline,
    output::{printable, warn},
};

pub(super) struct Judge<'a> {
    source: Source<'a>,
    pub(super) store: Store,
}

enum Source<'a> {
    Server { client: Client, outages: Box<Outages>, waiting: &'a Waiting },
    File(Box<LocalProfile>),
}

impl<'a> Judge<'a> {
    pub(super) fn new(args: &Args, agent_of: Host, waiting: &'a Waiting) -> Result<Self> {
        let config = Config::load()?;
        let source = match &args.profile {
            Some(path) => Source::File(Box::new(LocalProfile::load(path)?)),
            None => {
                let client = config.hook_client(agent_of.name())?;
                let outages = Box::new(Outages::new(args, &config, &client, agent_of)?);
                Source::Server { client, outages, waiting }
            }
        };
        Ok(Self { source, store: config.store()? })
    }

    pub(super) fn client(&self) -> Option<&Client> {
        if let Source::Server { client, .. } = &self.source { Some(client) } else { None }
    }

    pub(super) fn offline(&self) -> Option<&Offline> {
        if let Source::Server { outages, .. } = &self.source {
            Some(&outages.offline)
        } else {
            None
        }
    }

    /// Which facts the profile needs, as far as that is known without asking.
    pub(super) fn watchlist(&self) -> Cow<'_, Watchlist> {
        match &self.source {
            Source::File(file) => Cow::Borrowed(file.watchlist()),
            Source::Server { client, .. } => Cow::Owned(watchlist::kept(client)),
        }
    }

    /// The ruling on an event that has its facts. It calls `on_wait` before it waits for a person.
    pub(super) fn verdict(&self, event: Event, on_wait: impl Fn()) -> Result<Ruling> {
        match &self.source {
            Source::File(file) => {
                Ok(Ruling::from_verdict(file.decide(&event)?, is_tool_call(&event)))
            }
            Source::Server { client, outages, waiting } => {
                parts::rule_on(event, |part| ask_server(client, outages, (waiting, &on_wait), part))
            }
        }
    }

    /// The verdict that follows `ask`, which an earlier run of the hook got for `event`.
    pub(super) fn verdict_after(&self, event: &Event, ask: Verdict) -> Result<Verdict> {
        let Source::Server { client, outages, .. } = &self.source else { return Ok(ask) };
        let until = Instant::now() + Duration::from_secs(HOST_TIMEOUT_SECONDS.into());
        let verdict = client.wait(event, ask, until);
        let verdict = verdict.inspect_err(|error| outages.offline.learn_refusal(error))?;
        outages.offline.learn(&verdict);
        Ok(verdict)
    }

    /// Logs a placeholder for an event that cannot be sent, and says if its agent is only observed.
    pub(super) fn only_observes(&self, mut placeholder_event: Event) -> bool {
        let Source::Server { client, outages, .. } = &self.source else { return false };
        match outages.first_verdict(&mut placeholder_event, |event| first_verdict(client, event)) {
            Ok(Continue(verdict)) => !verdict.enforced,
            other => matches!(other, Ok(Break(Ruling::NoOpinion))),
        }
    }

    /// Tells the profile that the person at the host's prompt let `event` run.
    pub(super) fn accepted_by_host(&self, mut event: Event) -> Result<()> {
        let Source::File(file) = &self.source else { return Ok(()) };
        machine::resolve_links(&mut event);
        file.accept(&event)
    }
}

fn is_tool_call(event: &Event) -> bool {
    event.action() == TOOL_CALL
}

fn ask_server(
    client: &Client,
    outages: &Outages,
    (waiting, on_wait): (&Waiting, impl Fn()),
    mut event: Event,
) -> Result<Ruling> {
    waiting.set(Stage::Asking);
    let verdict = match outages.first_verdict(&mut event, |event| first_verdict(client, event))? {
        Continue(verdict) => verdict,
        Break(ruling) => return Ok(ruling),
    };
    if !verdict.enforced {
        return Ok(Ruling::NoOpinion);
    }
    if Handover::is_due(&verdict) {
        waiting.set(Stage::Idle);
        let mut ruling = Ruling::from_verdict(verdict.ruling.clone(), true);
        if let Ruling::Ask(permission) = &mut ruling {
            permission.handover = Some(Box::new(Handover::new(client, event, verdict)));
        }
        return Ok(ruling);
    }
    if verdict.decision == Decision::Ask {
        on_wait();
    }
    let verdict = await_answer((client, outages), &event, verdict, waiting)?;
    waiting.set(Stage::Idle);
    Ok(if verdict.enforced {
        Ruling::from_verdict(verdict.ruling, is_tool_call(&event))
    } else {
        Ruling::NoOpinion
    })
}

fn first_verdict(client: &Client, event: &mut Event) -> Result<Verdict> {
    if event.call_id.is_some() {
        match client.decide(event) {
            // The host has used this id before, so this is another call.
            Err(error) if error.status() == Some(409) => {}
            verdict => return Ok(verdict?),
        }
    }
    event.call_id = Some(new_id()?);
    Ok(client.decide(event)?)
}

fn await_answer(
    (client, outages): (&Client, &Outages),
    event: &Event,
    mut verdict: Verdict,
    waiting: &Waiting,
) -> Result<Verdict> {
    let shown = verdict.arguments.clone();
    while verdict.decision == Decision::Ask && verdict.enforced {
        let approval = verdict.approval.as_ref();
        let approval =
            approval.ok_or_else(|| Error::new("the server asked, but made no approval"))?;
        waiting.set(Stage::Pending { client: client.clone(), id: approval.id.clone() });
        announce(&verdict.reason, &approval.url);
        // The main thread keeps the real deadline.
        let until = Instant::now() + Duration::from_secs(HOST_TIMEOUT_SECONDS.into());
        verdict = client.wait(event, verdict, until).map_err(|error| {
            outages.offline.learn_refusal(&error);
            Error::new(format!(
                "it needed approval, and nobody answered before this error: {error}"
            ))
        })?;
        outages.offline.learn(&verdict);
    }
    note_correction(&mut verdict, shown.as_ref());
    if let Some(answer) = verdict.answer.take() {
        verdict
            .ruling
            .feedback
            .push(format!("The reviewer answered: {}", serde_json::json!(answer)));
    }
    Ok(verdict)
}

/// Tells the model if the call is to run with other arguments than its ask showed.
pub(super) fn note_correction(verdict: &mut Verdict, shown: Option<&serde_json::Value>) {
    if let Some(corrected) = verdict.arguments.as_ref().filter(|now| shown != Some(now)) {
        let note = format!("A reviewer corrected this call. It runs with: {corrected}");
        verdict.ruling.feedback.push(note);
    }
}

/// Hosts keep a hook's stderr to themselves until it ends, so the terminal is told directly too.
fn announce(reason: &str, url: &str) {
    let line = printable(&format!("Countersign is waiting for approval at {url} ({reason})"));
    warn(&line);
    if !std::io::IsTerminal::is_terminal(&std::io::stderr())
        && let Ok(mut terminal) = File::options().write(true).open("/dev/tty")
    {
        let _ = write!(terminal, "\r\n{line}\r\n");
    }
}

/// The approval that the hook waits for, if any, where the main thread can withdraw it.
#[derive(Default)]
pub(super) struct Waiting {
    stage: Mutex<Stage>,
    changed: Condvar,
}

#[derive(Default)]
enum Stage {
    #[default]
    Idle,
    /// The request is on its way, and may yet make an approval.
    Asking,
    Pending {
        client: Client,
        id: String,
    },
    /// The host's prompt shows it too. This is what to do if the hook is stopped.
    AtPrompt(Box<dyn Fn() + Send>),
}

impl Waiting {
    fn set(&self, stage: Stage) {
        *self.stage.lock().unwrap_or_else(PoisonError::into_inner) = stage;
        self.changed.notify_all();
    }

    pub(super) fn beside_prompt(&self, on_stop: impl Fn() + Send + 'static) {
        self.set(Stage::AtPrompt(Box::new(on_stop)));
    }

    /// Withdraws the pending approval, and says whether there was one.
    pub(super) fn withdraw(&self) -> bool {
        let stage = self.stage.lock().unwrap_or_else(PoisonError::into_inner);
        let asking = |stage: &mut Stage| matches!(stage, Stage::Asking);
        let settled = self.changed.wait_timeout_while(stage, Duration::from_secs(1), asking);
        let (stage, _) = settled.unwrap_or_else(PoisonError::into_inner);
        if let Stage::AtPrompt(on_stop) = &*stage {
            on_stop();
            return true;
        }
        let Stage::Pending { client, id } = &*stage else { return false };
        if let Err(error) = client.withdraw(id) {
            warn(format!("countersign: the approval stays in the queue until it expires: {error}"));
        }
        true
    }
}
