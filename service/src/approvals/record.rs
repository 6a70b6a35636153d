//! An approval's state, and the steps that it can take. Nothing here touches the database.

use api::{AnswerAction, ApprovalKind, ApprovalStatus, Review, Timestamp};
use policy::{
    Asked, Cause, CheckRecord, Decision, Event, Verdict, effects::EffectSummary, grant::GrantTarget,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Requirement, abridge::Abridged};
use crate::{
    clock::{self, MINUTE},
    decide::{Case, Judged, Keys},
    log::{Losses, MOST_LISTED, cut, cut_text},
    secret,
};

/// Roughly how much of a pending call's payload lists show.
pub(super) const LISTED_BYTES: usize = 2 << 10;

pub(crate) struct StoredApproval {
    pub(crate) id: String,
    pub(crate) agent_id: i64,
    /// The agent's present owner.
    pub(super) owner: Option<String>,
    /// Of the event as the agent sent it, by which identical calls find it.
    pub(super) digest: String,
    pub(crate) status: ApprovalStatus,
    /// The status in the database; `None` until it is there.
    pub(super) saved_status: Option<ApprovalStatus>,
    /// While it is pending, or accepted and unused: when that ends.
    pub(super) open_until: Option<Timestamp>,
    pub(crate) record: Record,
    /// Present while it is open, except in lists.
    pub(crate) held: Option<Held>,
}

/// The part that is kept for good. It is small, and masked once the approval is settled.
#[derive(Serialize, Deserialize)]
pub(crate) struct Record {
    pub(super) kind: ApprovalKind,
    pub(super) agent: String,
    #[serde(flatten)]
    pub(super) shown: Shown,
    pub(super) requirements: Vec<Requirement>,
    pub(super) reviews: Vec<Review>,
    pub(super) revision: u32,
    pub(crate) rewritten: bool,
    pub(crate) corrected: bool,
    pub(super) created_at: Timestamp,
    pub(crate) expires_at: Timestamp,
    pub(super) settled_at: Option<Timestamp>,
    pub(super) settled_because: Option<String>,
    pub(super) used_at: Option<Timestamp>,
    pub(super) ending: Option<Ending>,
}

/// What a reviewer reads.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Shown {
    pub(super) event: Event,
    pub(super) cut: bool,
    pub(super) reason: String,
    pub(super) effects: Vec<EffectSummary>,
    pub(super) asked: Vec<Asked>,
    pub(super) line: Option<String>,
    pub(super) offers: Vec<GrantTarget>,
}

/// The part that is exact, and so may be large or secret.
#[derive(Serialize, Deserialize)]
pub(crate) struct Held {
    /// Emptied once it is accepted.
    pub(super) shown: Shown,
    /// Of the final payload, which is all that an acceptance is good for.
    pub(crate) digest: String,
    /// A reviewer's arguments, before any rewrite.
    pub(crate) correction: Option<Value>,
    pub(crate) checks: Vec<CheckRecord>,
    /// The filled-in form.
    pub(crate) answer: Option<Value>,
}

/// What became of a settled approval, where its status does not tell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Ending {
    Used,
    /// It no longer fits the call or the policy, so its calls are judged afresh.
    Overtaken,
    /// It was accepted, but no call came for it in time.
    Lapsed,
}

impl Shown {
    fn new(case: &Case, judged: &Judged) -> Self {
        let briefing = case.brief();
        Self {
            event: judged.event.clone(),
            cut: false,
            reason: judged.verdict.reason.clone(),
            effects: briefing.effects,
            asked: judged.verdict.asked.clone(),
            line: briefing.line,
            offers: briefing.offers,
        }
    }

    fn for_lists(&self) -> Self {
        let mut shown = self.clone();
        for payload in
            [&mut shown.event.arguments, &mut shown.event.content, &mut shown.event.context]
        {
            shown.cut |= cut(payload, LISTED_BYTES);
        }
        shown.cut |= shown.event.links.len() > MOST_LISTED;
        shown.event.links =
            std::mem::take(&mut shown.event.links).into_iter().take(MOST_LISTED).collect();
        shown.line.take_if(|line| line.len() > LISTED_BYTES);
        shown.keep_asking_parts_of(self);
        if shown.cut || shown.offers.len() > MOST_LISTED {
            shown.offers.clear();
        }
        shown.tidy_texts(|text| _ = cut_text(text, LISTED_BYTES));
        shown
    }

    /// Where the shell line of `exact` has been lost, puts its asking parts in its place.
    fn keep_asking_parts_of(&mut self, exact: &Self) {
        let (Some(line), Some(arguments)) = (&exact.line, exact.event.arguments.as_object()) else {
            return;
        };
        let Some((key, _)) = arguments.iter().find(|(_, value)| *value == line) else { return };
        let mut spans = exact.asked.iter().filter_map(|asked| asked.span).peekable();
        if spans.peek().is_none() || (self.line.is_some() && self.event.arguments[key] == *line) {
            return;
        }
        let abridged = Abridged::new(line, spans, LISTED_BYTES);
        let effects = self.effects.iter_mut().map(|effect| &mut effect.span);
        for span in effects.chain(self.asked.iter_mut().map(|asked| &mut asked.span)) {
            *span = span.and_then(|span| abridged.span(span));
        }
        self.event.arguments[key] = abridged.text.as_str().into();
        (self.line, self.cut) = (Some(abridged.text), true);
    }

    fn for_good(mut self) -> (Self, Losses) {
        let mut losses = Losses::default();
        losses.event(&mut self.event);
        self.cut |= losses.cut;
        self.line.take_if(|_| losses.any());
        self.offers.clear();
        self.tidy_texts(|text| losses.quotation(text));
        (self, losses)
    }

    fn tidy_texts(&mut self, mut tidy: impl FnMut(&mut String)) {
        let has_line = self.line.is_some();
        tidy(&mut self.reason);
        self.effects.truncate(MOST_LISTED);
        for effect in &mut self.effects {
            [&mut effect.subject, &mut effect.description]
                .into_iter()
                .chain(&mut effect.doubt)
                .for_each(&mut tidy);
            effect.span.take_if(|_| !has_line);
        }
        self.asked.truncate(MOST_LISTED);
        for asked in &mut self.asked {
            [&mut asked.effect, &mut asked.why].into_iter().for_each(&mut tidy);
            asked.span.take_if(|_| !has_line);
        }
    }
}

impl Held {
    pub(crate) fn new(
        keys: &Keys,
        case: &Case,
        judged: &Judged,
        correction: Option<Value>,
    ) -> Self {
        let digest = keys.payload(case.kind, case.standing.id, &judged.event);
        Self {
            shown: Shown::new(case, judged),
            digest,
            correction,
            checks: case.checks.to_vec(),
            answer: None,
        }
    }
}

impl StoredApproval {
    /// `digest` is that of the event as it was sent.
    pub(crate) fn new(case: &Case, judged: &Judged, digest: &str, held: Held) -> Self {
        let expires_at = clock::after(case.now, judged.timeout);
        Self {
            id: secret::new_id(),
            agent_id: case.standing.id,
            owner: case.standing.agent.owner.clone(),
            digest: digest.to_owned(),
            status: ApprovalStatus::Pending,
            saved_status: None,
            open_until: Some(expires_at),
            record: Record {
                kind: case.kind,
                agent: case.standing.agent.name.clone(),
                shown: held.shown.for_lists(),
                requirements: judged.requirements.clone(),
                reviews: Vec::new(),
                revision: 1,
                rewritten: judged.rewritten,
                corrected: held.correction.is_some(),
                created_at: case.now,
                expires_at,
                settled_at: None,
                settled_because: None,
                used_at: None,
                ending: None,
            },
            held: Some(held),
        }
    }

    /// The most exact account there is.
    pub(super) fn shown(&self) -> &Shown {
        let held = self.held.as_ref().filter(|_| self.status == ApprovalStatus::Pending);
        held.map_or(&self.record.shown, |held| &held.shown)
    }

    /// Replaces the call by a reviewer's, which `judged` is about. Acceptances so far lapse.
    pub(super) fn correct(&mut self, held: Held, judged: &Judged) {
        let record = &mut self.record;
        record.shown = held.shown.for_lists();
        record.revision += 1;
        record.corrected = true;
        record.rewritten = judged.rewritten;
        record.reviews.iter_mut().for_each(|review| review.lapsed = true);
        record.requirements.iter_mut().for_each(|requirement| requirement.accepted_by.clear());
        self.held = Some(held);
        self.drop_silent_askers(judged);
    }

    /// Says whether there were any.
    pub(super) fn drop_silent_askers(&mut self, judged: &Judged) -> bool {
        let still_asks =
            |kept: &Requirement| judged.requirements.iter().any(|fresh| fresh.id == kept.id);
        let before = self.record.requirements.len();
        self.record.requirements.retain(still_asks);
        self.record.requirements.len() < before
    }

    pub(super) fn is_satisfied(&self) -> bool {
        self.record.requirements.iter().all(Requirement::is_met)
    }

    /// Ends its time as a pending approval.
    pub(super) fn settle(
        &mut self,
        status: ApprovalStatus,
        because: Option<String>,
        now: Timestamp,
    ) {
        let shown = match &mut self.held {
            Some(held) => std::mem::take(&mut held.shown),
            None => self.record.shown.clone(),
        };
        let losses;
        (self.record.shown, losses) = shown.for_good();
        self.record
            .requirements
            .iter_mut()
            .for_each(|requirement| losses.quotation(&mut requirement.reason));
        self.record.settled_because = because;
        self.record.settled_because.iter_mut().for_each(|because| losses.quotation(because));
        self.record.settled_at = Some(now);
        self.status = status;
        if status == ApprovalStatus::Accepted {
            // An answer in the last second still leaves the agent time to come for it.
            self.open_until = Some(self.record.expires_at.max(clock::after(now, MINUTE)));
        } else {
            (self.open_until, self.held) = (None, None);
        }
    }

    /// Closes a settled approval for good.
    pub(crate) fn end(&mut self, ending: Ending, now: Timestamp) {
        self.record.ending = Some(ending);
        self.record.used_at = Some(now).filter(|_| ending == Ending::Used);
        (self.open_until, self.held) = (None, None);
    }

    pub(crate) fn accepted_askers(&self) -> Vec<String> {
        let met = self.record.requirements.iter().filter(|requirement| requirement.is_met());
        met.map(|requirement| requirement.id.clone()).collect()
    }

    fn standing_reviews(&self) -> impl Iterator<Item = &Review> {
        self.record.reviews.iter().filter(|review| !review.lapsed)
    }

    pub(crate) fn answered_by(&self) -> Vec<String> {
        let decisive = |review: &&Review| {
            (review.action == AnswerAction::Accept) == (self.status == ApprovalStatus::Accepted)
        };
        self.standing_reviews().filter(decisive).map(|review| review.by.clone()).collect()
    }

    pub(crate) fn notes(&self) -> Vec<String> {
        self.standing_reviews().filter_map(|review| review.note.clone()).collect()
    }

    /// The deny that its calls get, if it was refused in any way.
    pub(crate) fn refusal(&self) -> Option<Verdict> {
        let record = &self.record;
        let by_whom = |verb: &str| {
            let review =
                record.reviews.last().filter(|review| review.action != AnswerAction::Accept);
            match (review, &record.settled_because) {
                (Some(Review { by, note: Some(note), .. }), _) => format!("{verb} by {by}: {note}"),
                (Some(Review { by, .. }), _) => format!("{verb} by {by}"),
                (None, Some(because)) => format!("{verb}: {because}"),
                (None, None) => verb.to_owned(),
            }
        };
        let (cause, what) = match (self.status, record.ending) {
            (_, Some(Ending::Lapsed)) => {
                (Cause::Expired, "expired: it was accepted, but not used in time".to_owned())
            }
            // Judging the call afresh would bring back the arguments that the reviewer replaced.
            (_, Some(Ending::Overtaken)) if record.corrected => {
                (Cause::Cancelled, by_whom("cancelled"))
            }
            (ApprovalStatus::Pending | ApprovalStatus::Accepted, _) | (_, Some(_)) => return None,
            (ApprovalStatus::Declined, None) => (Cause::Declined, by_whom("declined")),
            (ApprovalStatus::Cancelled, None) => (Cause::Cancelled, by_whom("cancelled")),
            (ApprovalStatus::Expired, None) => {
                (Cause::Expired, "expired: nobody answered in time".to_owned())
            }
        };
        let mut verdict =
            Verdict::new(Decision::Deny, cause, format!("{what} ({})", record.shown.reason));
        verdict.deciding_rules = self.deciding_rules();
        Some(verdict)
    }

    pub(super) fn deciding_rules(&self) -> Vec<String> {
        self.record.requirements.iter().filter_map(|requirement| requirement.rule.clone()).collect()
    }

    /// What to log for a call that it refuses: never a payload from before the rewrites.
    pub(crate) fn event_for(&self, call: &Event) -> Event {
        if !self.record.rewritten && !self.record.corrected {
            return call.clone();
        }
        Event { call_id: call.call_id.clone(), ..self.record.shown.event.clone() }
    }
}
