//! An approval's state, and the steps that it can take. Nothing here touches the database.

use api::{AnswerAction, ApprovalKind, ApprovalStatus, EarlierArguments, Review, Timestamp};
use effects::EffectSummary;
use policy::{AskAt, Asked, Cause, CheckRecord, Decision, Event, Verdict, grant::GrantTarget};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{abridge::Abridged, quorum::Requirement};
use crate::{
    clock::{self, MINUTE},
    masking::{MOST_LISTED, Redactions, cut, cut_text},
    quotations::NOT_KEPT,
};

/// Roughly how much of a pending call's payload lists show.
pub(crate) const LISTED_BYTES: usize = 2 << 10;

pub(crate) struct StoredApproval {
    pub(crate) id: String,
    pub(crate) agent_id: i64,
    /// The agent's present owner.
    pub(crate) owner: Option<String>,
    /// Of the event as the agent sent it, by which identical calls find it.
    pub(crate) digest: String,
    pub(crate) status: ApprovalStatus,
    /// The status in the database; `None` until it is there.
    pub(crate) saved_status: Option<ApprovalStatus>,
    /// While it is pending, or its call has yet to come for an acceptance or a correction: when that ends.
    pub(crate) open_until: Option<Timestamp>,
    pub(crate) record: Record,
    /// Present while it is open, except in lists.
    pub(crate) payload: Option<ExactPayload>,
}

/// The part that is kept for good. It is small, and masked once the approval is settled.
#[derive(Serialize, Deserialize)]
pub(crate) struct Record {
    pub(crate) kind: ApprovalKind,
    pub(crate) agent: String,
    #[serde(flatten)]
    pub(crate) preview: Preview,
    pub(crate) requirements: Vec<Requirement>,
    pub(crate) reviews: Vec<Review>,
    #[serde(default, skip_serializing_if = "AskAt::is_queue")]
    pub(crate) ask_at: AskAt,
    /// The answer at the terminal, as the machine reported it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) reported: Option<AnswerAction>,
    pub(crate) revision: u32,
    /// The signed form values, masked and cut.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) content: Option<Value>,
    /// The last revision with an empty form, if filling that in is all that the next one changed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) filled_in_at_revision: Option<u32>,
    pub(crate) rewritten: bool,
    pub(crate) corrected: bool,
    /// Masked and cut from the start, since nothing is judged by it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) before_correction: Option<EarlierArguments>,
    pub(crate) created_at: Timestamp,
    pub(crate) expires_at: Timestamp,
    pub(crate) settled_at: Option<Timestamp>,
    pub(crate) settled_because: Option<String>,
    pub(crate) used_at: Option<Timestamp>,
    pub(crate) ending: Option<Ending>,
    /// The agent's profile when it asked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) profile: Option<String>,
    /// The groups of the rules that no longer ask.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) former_groups: Vec<String>,
    /// When the next reminder is due.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) remind_at: Option<Timestamp>,
}

/// What a reviewer reads.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Preview {
    pub(crate) event: Event,
    pub(crate) cut: bool,
    pub(crate) reason: String,
    pub(crate) effects: Vec<EffectSummary>,
    pub(crate) asked: Vec<Asked>,
    pub(crate) line: Option<String>,
    pub(crate) offers: Vec<GrantTarget>,
}

/// The part that is exact, and so may be large or secret.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct ExactPayload {
    /// Emptied once it is settled.
    #[serde(rename = "shown")]
    pub(crate) preview: Preview,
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

impl Preview {
    pub(crate) fn for_lists(&self) -> Self {
        let mut preview = self.clone();
        for payload in
            [&mut preview.event.arguments, &mut preview.event.content, &mut preview.event.context]
        {
            preview.cut |= cut(payload, LISTED_BYTES);
        }
        preview.cut |= preview.event.links.len() > MOST_LISTED;
        preview.event.links =
            std::mem::take(&mut preview.event.links).into_iter().take(MOST_LISTED).collect();
        preview.line.take_if(|line| line.len() > LISTED_BYTES);
        preview.keep_asking_parts_of(self);
        if preview.cut || preview.offers.len() > MOST_LISTED {
            preview.offers.clear();
        }
        preview.edit_texts(|text| _ = cut_text(text, LISTED_BYTES));
        preview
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

    fn for_storage(mut self) -> (Self, Redactions) {
        let mut redactions = Redactions::default();
        redactions.event(&mut self.event);
        self.cut |= redactions.cut;
        self.line.take_if(|_| redactions.any());
        self.offers.clear();
        self.edit_texts(|text| redactions.quotation(text));
        (self, redactions)
    }

    fn edit_texts(&mut self, mut edit: impl FnMut(&mut String)) {
        let has_line = self.line.is_some();
        edit(&mut self.reason);
        self.effects.truncate(MOST_LISTED);
        for effect in &mut self.effects {
            [&mut effect.subject, &mut effect.description]
                .into_iter()
                .chain(&mut effect.doubt)
                .chain(&mut effect.says)
                .chain(effect.target.values_mut().flatten())
                .for_each(&mut edit);
            if let Some(source) = &mut effect.source {
                let names = source.name.iter_mut().chain(&mut source.file);
                [&mut source.task, &mut source.text].into_iter().chain(names).for_each(&mut edit);
            }
            effect.span.take_if(|_| !has_line);
        }
        self.asked.truncate(MOST_LISTED);
        for asked in &mut self.asked {
            [&mut asked.effect, &mut asked.why]
                .into_iter()
                .chain(&mut asked.says)
                .for_each(&mut edit);
            asked.span.take_if(|_| !has_line);
        }
    }
}

impl StoredApproval {
    /// The most exact account there is.
    pub(crate) fn preview(&self) -> &Preview {
        let payload = self.payload.as_ref().filter(|_| self.status == ApprovalStatus::Pending);
        payload.map_or(&self.record.preview, |payload| &payload.preview)
    }

    /// Replaces the call by a reviewer's, for which `asking` ask. Acceptances so far lapse.
    pub(crate) fn correct(
        &mut self,
        payload: ExactPayload,
        rewritten: bool,
        asking: &[Requirement],
    ) {
        if !self.record.corrected {
            let mut arguments = self.preview().event.arguments.clone();
            let mut redactions = Redactions::default();
            redactions.value(&mut arguments);
            self.record.before_correction =
                Some(EarlierArguments { arguments, cut: redactions.cut });
        }
        let record = &mut self.record;
        record.preview = payload.preview.for_lists();
        record.corrected = true;
        record.rewritten = rewritten;
        record.content = None;
        self.payload = Some(payload);
        self.revise();
        self.keep_requirements(asking);
        // A reason quotes the call.
        for kept in &mut self.record.requirements {
            if let Some(fresh) = asking.iter().find(|fresh| fresh.id == kept.id) {
                kept.reason.clone_from(&fresh.reason);
            }
        }
    }

    /// Starts a revision that nobody has accepted.
    pub(crate) fn revise(&mut self) {
        let record = &mut self.record;
        record.revision += 1;
        record.reviews.iter_mut().for_each(|review| review.lapsed = true);
        record.requirements.iter_mut().for_each(|requirement| requirement.accepted_by.clear());
    }

    /// Cancels it, but keeps the correction for its call, which is judged with that.
    pub(crate) fn cancel_keeping_correction(&mut self, because: String, now: Timestamp) {
        let payload = self.settle_and_release(ApprovalStatus::Cancelled, Some(because), now);
        self.hold_for_call(payload, now);
    }

    /// Drops the requirements that are not among `asking`, and says whether there were any.
    pub(crate) fn keep_requirements(&mut self, asking: &[Requirement]) -> bool {
        let still_asks = |kept: &Requirement| asking.iter().any(|fresh| fresh.id == kept.id);
        let before = self.record.requirements.len();
        let dropped = self.record.requirements.iter().filter(|kept| !still_asks(kept));
        self.record.former_groups.extend(dropped.flat_map(Requirement::groups).cloned());
        self.record.requirements.retain(still_asks);
        self.record.requirements.len() < before
    }

    pub(crate) fn is_satisfied(&self) -> bool {
        self.record.requirements.iter().all(Requirement::is_met)
    }

    /// Ends its time as a pending approval.
    pub(crate) fn settle(
        &mut self,
        status: ApprovalStatus,
        because: Option<String>,
        now: Timestamp,
    ) {
        let payload = self.settle_and_release(status, because, now);
        if status == ApprovalStatus::Accepted {
            self.hold_for_call(payload, now);
        }
    }

    fn hold_for_call(&mut self, payload: Option<ExactPayload>, now: Timestamp) {
        // An answer in the last second still leaves the agent time to come for it.
        self.open_until = Some(self.record.expires_at.max(clock::after(now, MINUTE)));
        self.payload = payload;
    }

    fn settle_and_release(
        &mut self,
        status: ApprovalStatus,
        because: Option<String>,
        now: Timestamp,
    ) -> Option<ExactPayload> {
        let preview = match &mut self.payload {
            Some(payload) => std::mem::take(&mut payload.preview),
            None => self.record.preview.clone(),
        };
        let redactions;
        (self.record.preview, redactions) = preview.for_storage();
        self.record
            .requirements
            .iter_mut()
            .for_each(|requirement| redactions.quotation(&mut requirement.reason));
        self.record.settled_because = because;
        self.record.settled_because.iter_mut().for_each(|because| redactions.quotation(because));
        self.record.settled_at = Some(now);
        self.status = status;
        self.open_until = None;
        self.payload.take()
    }

    /// Once it is settled, drops a prompt or a result, and the words that could quote it.
    pub(crate) fn omit_content(&mut self) {
        let record = &mut self.record;
        if self.status == ApprovalStatus::Pending || record.preview.event.content.is_null() {
            return;
        }
        record.preview.event.content = Value::Null;
        if record.kind == ApprovalKind::Question {
            (record.preview.event.context, record.content) = (Value::Null, None);
            record.requirements.iter_mut().for_each(|requirement| requirement.form = None);
        }
        record.preview.cut = true;
        record.preview.asked.clear();
        let reasons = record.requirements.iter_mut().map(|requirement| &mut requirement.reason);
        reasons.chain([&mut record.preview.reason]).for_each(|it| NOT_KEPT.clone_into(it));
        // What follows a colon is a verdict's reason.
        if let Some(because) = &mut record.settled_because {
            because.truncate(because.find(':').unwrap_or(because.len()));
        }
    }

    /// Whether it is settled, and keeps an acceptance or a correction for its call.
    pub(crate) fn awaits_call(&self) -> bool {
        self.status != ApprovalStatus::Pending && self.open_until.is_some()
    }

    /// Why an acceptance ended without letting a call through.
    pub(crate) fn unused_because(&self) -> Option<&'static str> {
        match self.record.ending.filter(|_| self.status == ApprovalStatus::Accepted)? {
            Ending::Used => None,
            Ending::Overtaken => Some("the call had to be judged afresh"),
            Ending::Lapsed => Some("the agent did not come back for it"),
        }
    }

    /// Closes a settled approval for good.
    pub(crate) fn end(&mut self, ending: Ending, now: Timestamp) {
        self.record.ending = Some(ending);
        self.record.used_at = Some(now).filter(|_| ending == Ending::Used);
        (self.open_until, self.payload) = (None, None);
    }

    pub(crate) fn accepted_askers(&self) -> Vec<String> {
        let met = self.record.requirements.iter().filter(|requirement| requirement.is_met());
        met.map(|requirement| requirement.id.clone()).collect()
    }

    fn current_reviews(&self) -> impl Iterator<Item = &Review> {
        self.record.reviews.iter().filter(|review| !review.lapsed)
    }

    pub(crate) fn answered_by(&self) -> Vec<String> {
        let decisive = |review: &&Review| {
            let was_accepted = self.status == ApprovalStatus::Accepted || self.awaits_call();
            (review.action == AnswerAction::Accept) == was_accepted
        };
        self.current_reviews().filter(decisive).map(|review| review.by.clone()).collect()
    }

    pub(crate) fn notes(&self) -> Vec<String> {
        self.current_reviews().filter_map(|review| review.note.clone()).collect()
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
            _ if self.awaits_call() => return None,
            (ApprovalStatus::Declined, None) => (Cause::Declined, by_whom("declined")),
            (ApprovalStatus::Cancelled, None) => (Cause::Cancelled, by_whom("cancelled")),
            (ApprovalStatus::Expired, None) => {
                (Cause::Expired, "expired: nobody answered in time".to_owned())
            }
        };
        let mut verdict =
            Verdict::new(Decision::Deny, cause, format!("{what} ({})", record.preview.reason));
        verdict.deciding_rules = self.deciding_rules();
        Some(verdict)
    }

    pub(crate) fn deciding_rules(&self) -> Vec<String> {
        self.record.requirements.iter().filter_map(|requirement| requirement.rule.clone()).collect()
    }

    /// What to log for a call that it refuses: never a payload from before the rewrites.
    pub(crate) fn event_for(&self, call: &Event) -> Event {
        if !self.record.rewritten && !self.record.corrected {
            return call.clone();
        }
        Event { call_id: call.call_id.clone(), ..self.record.preview.event.clone() }
    }
}
