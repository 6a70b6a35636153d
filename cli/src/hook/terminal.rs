//! Lets the person at the host's own prompt answer a server's ask.
//!
//! No host says what they chose. A result means yes, and the other signs are read here too.

use api::AnswerAction;
use hosts::{Abilities, OWN_PROMPT, OwnPrompt};
use machine::Store;
use policy::{Decision, Event, TOOL_CALL, TOOL_RESULT};
use serde_json::Value;

use super::{
    Args, answer,
    call::HookCall,
    facts, headless,
    judge::{Judge, Waiting, note_correction},
    prompt_note::{self, PromptNote, Stage},
    prompt_status::PromptStatus,
    ruling::{Permission, Ruling},
    watchlist,
};
use crate::{
    client::Client,
    error::{Context, Result},
    offline::Offline,
    output::warn,
};

/// What Claude Code tells the model of a no that came with a comment.
const REJECTED: &str = "To tell you how to proceed, the user said";

/// `event`, saying so if its host's prompt could take an ask.
pub(super) fn offering_prompt(call: &HookCall, judge: &Judge<'_>, mut event: Event) -> Event {
    if judge.client().is_some()
        && own_prompt(&event).is_some()
        && headless::is_attended(call.host)
        && prompt_note::can_be_kept()
    {
        event.context[OWN_PROMPT] = true.into();
    }
    event
}

fn own_prompt(event: &Event) -> Option<OwnPrompt> {
    Abilities::of(event)?.own_prompt()
}

/// Notes the server's ask, if `ruling` hands one to the prompt about `call`.
pub(super) fn hand_over(call: &Event, ruling: &mut Ruling) -> Result<()> {
    let Ruling::Ask(permission) = ruling else { return Ok(()) };
    let Some(mut handover) = permission.handover.take() else { return Ok(()) };
    let Some((event, ask)) = handover.asked().cloned() else { return Ok(()) };
    let mut note = PromptNote {
        event,
        ask,
        call_id: call.call_id.clone(),
        shown: permission.rewritten.as_ref().unwrap_or(&call.arguments).clone(),
        copy: handover.copy.take(),
        stage: Stage::Shown,
    };
    note.save(Stage::Shown)?;
    handover.complete();
    Ok(())
}

/// While the prompt about `call` shows, waits for the queue's answer. None if no ask is behind it.
pub(super) fn race(
    args: &Args,
    call: &HookCall,
    prompted: &Event,
    waiting: &Waiting,
) -> Option<Result<Ruling>> {
    let races = |note: &PromptNote| {
        note.stage == Stage::Shown
            && note.is_about(prompted)
            && own_prompt(&note.event) == Some(OwnPrompt::Races)
    };
    let note = PromptNote::all_of(prompted.session.as_deref()).into_iter().find(races)?;
    let judge = Judge::new(args, call.configured_host, waiting);
    Some(judge.and_then(|judge| await_queue(call, &judge, note, waiting)))
}

fn await_queue(
    call: &HookCall,
    judge: &Judge<'_>,
    mut note: PromptNote,
    waiting: &Waiting,
) -> Result<Ruling> {
    let Some(client) = judge.client() else { return Ok(Ruling::NoOpinion) };
    waiting.beside_prompt(report_when_stopped(client.clone(), judge.store.clone(), note.clone()));
    note.save(Stage::Watched)?;
    let verdict = judge.verdict_after(&note.event, note.ask.clone());
    // The person was first, and another run of the hook has reported it.
    if !note.is_still_watched() {
        return Ok(Ruling::NoOpinion);
    }
    let mut verdict = verdict?;
    if !verdict.enforced {
        return Ok(Ruling::NoOpinion);
    }
    verdict.ruling.feedback.retain(|text| !note.ask.feedback.contains(text));
    note_correction(&mut verdict, note.ask.arguments.as_ref());
    let ruling = match (verdict.decision, &verdict.approval) {
        // The prompt is about the approval that has ended, and must not answer this one.
        (Decision::Ask, Some(approval)) => {
            let _ = client.withdraw(&approval.id);
            let reason = "What this needs changed while it waited for approval. Try again.";
            Ruling::Deny { reason: reason.to_owned(), feedback: verdict.ruling.feedback }
        }
        _ => match Ruling::from_verdict(verdict.ruling, true) {
            Ruling::Allow(permission) => on_fresh_facts(judge, client, &note, permission)
                .unwrap_or_else(|error| Ruling::deny(format!("Denied by Countersign: {error}"))),
            refusal => refusal,
        },
    };
    let stage = match &ruling {
        Ruling::Allow(Permission { accepted: false, .. }) if answer::leaves_sandbox(call) => {
            return Ok(Ruling::NoOpinion);
        }
        Ruling::Allow(permission) => Stage::Allowed {
            arguments: permission.rewritten.as_ref().unwrap_or(&note.shown).clone(),
            feedback: permission.feedback.clone(),
        },
        Ruling::Deny { .. } => Stage::Refused,
        _ => return Ok(Ruling::NoOpinion),
    };
    if note.is_still_watched() {
        // The queue's answer holds even if it cannot be noted.
        let _ = note.save(stage);
    }
    Ok(ruling)
}

/// The first copy for undo stays, since the call may be running already.
fn on_fresh_facts(
    judge: &Judge<'_>,
    client: &Client,
    note: &PromptNote,
    mut accepted: Permission,
) -> Result<Ruling> {
    let arguments = accepted.rewritten.get_or_insert_with(|| note.event.arguments.clone()).clone();
    let judged = Event { arguments, ..note.event.clone() };
    let list = watchlist::fetch(client).unwrap_or_else(|_| judge.watchlist().into_owned());
    let mut now = Event { machine: None, links: Default::default(), ..judged.clone() };
    let copy = machine::gather(&mut now, &list, &judge.store).context("the profile's watchlist")?;
    if machine::is_judged_alike(&judged, &now, &list) {
        accepted.rewritten.take_if(|arguments| *arguments == note.shown);
        return Ok(Ruling::Allow(accepted));
    }
    copy.into_iter().for_each(machine::Saved::discard);
    now.context[OWN_PROMPT] = false.into();
    let mut ruling = facts::rule_on(judge, Event { call_id: None, ..now })?;
    if let Ruling::Allow(permission) = &mut ruling {
        permission.follow(accepted);
    }
    Ok(ruling)
}

fn report_when_stopped(client: Client, store: Store, note: PromptNote) -> impl Fn() + Send {
    let session = note.event.session.clone().unwrap_or_default();
    let own = session.clone();
    let status =
        PromptStatus::watch(&session, move || prompt_note::paths_of(Some(&own)).count() == 1);
    move || {
        let answer = match note.stored_stage() {
            Some(Stage::Answered(answer)) => answer,
            _ if status.is_open() => AnswerAction::Decline,
            _ => AnswerAction::Cancel,
        };
        close(&client, &store, note.clone(), Some(answer));
    }
}

/// Reports the answers of every session that an outage has held back.
pub(crate) fn report_kept_answers(client: &Client) {
    for note in PromptNote::all() {
        // That of another agent's ask is refused, and stays for that agent.
        if let Stage::Answered(answer) = note.stage
            && client.report(note.approval(), answer, &note.event).is_ok()
        {
            note.remove();
        }
    }
}

/// Reports each answer that `call` is a sign of, and gives the feedback that waited for a result.
pub(super) fn report_answers(args: &Args, call: &HookCall, waiting: &Waiting) -> Vec<String> {
    let notes = PromptNote::all_of(call.payload["session_id"].as_str());
    if notes.is_empty() {
        return Vec::new();
    }
    let Ok(judge) = Judge::new(args, call.configured_host, waiting) else { return Vec::new() };
    let Some(client) = judge.client() else { return Vec::new() };
    // A result that cannot be judged still shows that its call ran.
    let event = call.event().ok().flatten().unwrap_or_else(|| Event {
        call_id: call.payload["tool_use_id"].as_str().map(str::to_owned),
        ..Event::default()
    });
    let (mut feedback, mut is_result) =
        (Vec::new(), call.action() == TOOL_RESULT && call.hook() != "PostToolBatch");
    for mut note in notes {
        let answer = match &note.stage {
            Stage::Answered(answer) => Some(*answer),
            stage if is_result && note.is_about(&event) => {
                is_result = false;
                match stage {
                    Stage::Allowed { arguments, feedback: notes }
                        if *arguments == event.arguments =>
                    {
                        feedback.clone_from(notes);
                        None
                    }
                    _ => Some(AnswerAction::Accept),
                }
            }
            stage => match ended_without_result(call, &event, &note) {
                None => continue,
                Some(_) if *stage == Stage::Refused => None,
                answer => answer,
            },
        };
        if note.stage == Stage::Refused && answer.is_none() && call.hook() == "PostToolBatch" {
            discard_copy(&judge.store, &note);
        }
        match answer.filter(|_| judge.offline().is_some_and(Offline::is_known_outage)) {
            Some(answer) => {
                if answer == AnswerAction::Decline {
                    discard_copy(&judge.store, &note);
                }
                let _ = note.save(Stage::Answered(answer));
            }
            None => close(client, &judge.store, note, answer),
        }
    }
    feedback
}

/// The answer, if `call` shows that no result of the call in `note` will come.
fn ended_without_result(call: &HookCall, event: &Event, note: &PromptNote) -> Option<AnswerAction> {
    let mut batch = call.payload["tool_calls"].as_array().into_iter().flatten();
    let is_own =
        |done: &&Value| note.call_id.as_ref().is_some_and(|id| done["tool_use_id"] == **id);
    if let Some(done) = batch.find(is_own) {
        let is_rejected = done["tool_response"].as_str().is_some_and(|it| it.contains(REJECTED));
        return Some(if is_rejected { AnswerAction::Decline } else { AnswerAction::Cancel });
    }
    let is_over = match call.action() {
        // A subagent may outlive the turn.
        "request" | "turn_finish" => {
            note.event.context.get("subagent").is_none()
                || call.payload["background_tasks"].as_array().is_some_and(Vec::is_empty)
        }
        // Without ids, the result of the same call again would pass for a yes to this one.
        TOOL_CALL => note.call_id.is_none() && note.is_about(event),
        _ => false,
    };
    is_over.then_some(AnswerAction::Cancel)
}

/// The note stays, for the session's next hook, if the server is away.
fn close(client: &Client, store: &Store, mut note: PromptNote, answer: Option<AnswerAction>) {
    let (true, Some(answer)) = (note.remove(), answer) else { return };
    if answer == AnswerAction::Decline {
        discard_copy(store, &note);
    }
    match client.report(note.approval(), answer, &note.event) {
        Err(error) if error.is_passing() => drop(note.save(Stage::Answered(answer))),
        Err(error) if error.status() != Some(409) => {
            warn(format!("countersign: the answer at the terminal is not in the log: {error}"));
        }
        _ => {}
    }
}

fn discard_copy(store: &Store, note: &PromptNote) {
    let copy = store.all().into_iter().find(|saved| note.copy.as_ref() == Some(&saved.id));
    copy.into_iter().for_each(machine::Saved::discard);
}
