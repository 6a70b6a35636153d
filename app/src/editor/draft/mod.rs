//! The one draft that the form, the source and the simulator share.

mod engine;
mod jobs;
mod merge;
mod storage;
mod undo;

use std::{collections::VecDeque, time::Duration};

use api::ProfileSources;
use edit::{Edit, NewTest};
use futures::channel::mpsc;
use jobs::Change;
use leptos::{prelude::*, task::spawn_local};
pub(super) use merge::MergeRequest;
use undo::Checkpoint;
use worker::{Case, Report, RuleQuery, TestRow, TextChange};

use super::{draft_store::DraftStore, server_fns::open_profile};
use crate::{
    context::{asset_url, viewer},
    props::{OpenedProfile, Version, unix_lines},
    unsent_text::{load_text, save_text},
};

/// How long typing rests before the text is read, so that half a word is no mistake.
const DEBOUNCE: Duration = Duration::from_millis(150);

/// The view of the draft that is showing.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pane {
    Form,
    Source,
    Advice,
}

#[derive(Clone, Copy)]
pub(super) struct Draft {
    pub(super) can_edit: bool,
    /// The version that is shown in place of the draft, only to read and simulate.
    pub(super) fixed: Option<u32>,
    /// Its lines end in `\n`, as in a textarea.
    pub(super) text: RwSignal<String>,
    /// The version that it was made from.
    pub(super) base: RwSignal<Version>,
    /// A later version, which has to be merged before publishing.
    pub(super) newer: RwSignal<Option<Version>>,
    pub(super) rule_query: RwSignal<RuleQuery>,
    pub(super) case: RwSignal<Case>,
    /// What the engine makes of the text, the window and the case; none until it has started.
    pub(super) report: RwSignal<Option<Report>>,
    /// Whether the report is behind.
    pub(super) is_busy: RwSignal<bool>,
    pub(super) failure: RwSignal<String>,
    pub(super) pane: RwSignal<Pane>,
    /// The line and column that the source should go to.
    pub(super) caret: RwSignal<Option<(u32, u32)>>,
    /// What it was before the latest edits.
    pub(super) undo_stack: RwSignal<Vec<Checkpoint>>,
    /// What it was before each undo.
    pub(super) redo_stack: RwSignal<Vec<String>>,
    /// The test that the form should open on.
    pub(super) wanted_test: RwSignal<Option<TestRow>>,
    /// Fires when the text changes under an open form, which then has to close.
    pub(super) interrupted: Trigger,
    inner: StoredValue<Inner>,
}

struct Inner {
    id: String,
    library: ProfileSources,
    store: DraftStore,
    is_library_sent: bool,
    changes: VecDeque<Change>,
    merge: Option<MergeRequest>,
    wake: mpsc::UnboundedSender<()>,
    debounce: Option<TimeoutHandle>,
    is_unsaved: bool,
}

impl Draft {
    pub(super) fn new(OpenedProfile { id, version, is_fixed, library }: OpenedProfile) -> Self {
        let (wake, woken) = mpsc::unbounded();
        let case_key = format!("case of {id}");
        let case =
            load_text(&case_key).and_then(|json| serde_json::from_slice(json.as_bytes()).ok());
        let draft = Self {
            can_edit: viewer().is_admin() && !is_fixed,
            fixed: is_fixed.then_some(version.number),
            text: RwSignal::new(unix_lines(&version.text)),
            base: RwSignal::new(version),
            newer: RwSignal::new(None),
            rule_query: RwSignal::default(),
            case: RwSignal::new(case.unwrap_or_default()),
            report: RwSignal::new(None),
            is_busy: RwSignal::new(true),
            failure: RwSignal::default(),
            pane: RwSignal::new(Pane::Form),
            caret: RwSignal::new(None),
            undo_stack: RwSignal::default(),
            redo_stack: RwSignal::default(),
            wanted_test: RwSignal::new(None),
            interrupted: Trigger::new(),
            inner: StoredValue::new(Inner {
                id,
                library,
                store: DraftStore::of_viewer(),
                is_library_sent: false,
                changes: VecDeque::new(),
                merge: None,
                wake,
                debounce: None,
                is_unsaved: false,
            }),
        };
        let script = asset_url("engine-worker.js");
        let once = std::cell::Cell::new(Some((script, woken)));
        Effect::new(move || {
            if let Some((script, woken)) = once.take() {
                untrack(|| draft.follow_store());
                spawn_local(draft.run_jobs(script, woken));
            }
        });
        Effect::new(move || {
            draft.rule_query.track();
            save_text(&case_key, serde_json::to_string(&*draft.case.read()).unwrap_or_default());
            draft.request_job();
        });
        draft
    }

    pub(super) fn id(self) -> String {
        self.inner.read_value().id.clone()
    }

    pub(super) fn is_other_profile(self, id: &str) -> bool {
        self.inner.read_value().library.sources.contains_key(id)
    }

    /// None if the server has no such evaluator.
    pub(super) fn outcomes_of(self, evaluator: &str) -> Option<Vec<String>> {
        self.inner.read_value().library.checks.evaluators.get(evaluator).cloned()
    }

    pub(super) fn is_changed(self) -> bool {
        let base = self.base.read();
        base.number == 0 || *self.text.read() != unix_lines(&base.text)
    }

    /// The text to publish, with the line endings that the profile had.
    pub(super) fn source(self) -> String {
        let text = self.text.get_untracked();
        if self.base.read_untracked().text.contains("\r\n") {
            text.replace('\n', "\r\n")
        } else {
            text
        }
    }

    /// Takes what was typed in the source.
    pub(super) fn typed(self, text: String) {
        self.set_text(text);
        self.is_busy.set(true);
        let debounce = set_timeout_with_handle(move || self.request_job(), DEBOUNCE).ok();
        let earlier = std::mem::replace(&mut self.inner.write_value().debounce, debounce);
        earlier.inspect(TimeoutHandle::clear);
    }

    /// Makes `edit` as one step that can be undone.
    pub(super) fn edit(self, edit: Edit) {
        self.queue(TextChange::Edits(vec![edit]));
    }

    pub(super) fn add_test(self, test: NewTest) {
        self.queue(TextChange::Test(test));
    }

    /// Makes a test expect what it now gets.
    pub(super) fn update_test(self, index: u32) {
        self.queue(TextChange::UpdateTest(index));
    }

    fn queue(self, work: TextChange) {
        self.interrupted.notify();
        self.checkpoint();
        self.inner.write_value().changes.push_back(Change { from: None, work });
        self.request_job();
    }

    /// Makes the draft `from` with `edits`. A form always starts from the text that it opened on,
    /// so a field that is empty for a moment costs no comment.
    pub(super) fn edit_from(self, from: String, edits: Vec<Edit>) {
        self.inner.update_value(|inner| {
            inner.changes.retain(|change| change.from.is_none());
            inner.changes.push_back(Change { from: Some(from), work: TextChange::Edits(edits) });
        });
        self.request_job();
    }

    /// Replaces the whole text, as one step that can be undone.
    pub(super) fn replace(self, text: &str) {
        self.interrupted.notify();
        self.checkpoint();
        self.set_text(unix_lines(text));
        self.request_job();
    }

    /// Takes `text`, which joins the draft with `newer`, as one step that can be undone.
    pub(super) fn take_merge(self, text: &str, newer: Version) {
        self.interrupted.notify();
        self.push_checkpoint(Some(self.base.get_untracked()));
        self.base.set(newer);
        self.newer.set(None);
        self.set_text(unix_lines(text));
        self.request_job();
    }

    /// Makes `version` what the draft is compared with.
    pub(super) fn rebase(self, version: Version) {
        self.base.set(version);
        self.newer.set(None);
        self.forget_steps();
        self.save_to_store();
    }

    pub(super) fn show_line(self, line: u32, column: u32) {
        self.pane.set(Pane::Source);
        self.caret.set(Some((line, column)));
    }

    pub(super) fn show_rule(self, name: String) {
        self.interrupted.notify();
        self.pane.set(Pane::Form);
        self.rule_query.set(RuleQuery { rule: Some(name), ..RuleQuery::default() });
    }

    pub(super) fn show_test(self, test: TestRow) {
        self.pane.set(Pane::Form);
        self.wanted_test.set(Some(test));
    }

    /// Learns what others have published.
    pub(super) fn refresh(self) {
        let id = self.id();
        spawn_local(async move {
            let Ok(OpenedProfile { version, library, .. }) = open_profile(id).await else {
                return;
            };
            if let Some(mut inner) = self.inner.try_write_value() {
                (inner.library, inner.is_library_sent) = (library, false);
                drop(inner);
                self.receive_version(version);
                self.request_job();
            }
        });
    }

    /// Takes a version that someone published, or offers to merge it if the draft has changes.
    pub(super) fn receive_version(self, live: Version) {
        let base = self.base.get_untracked();
        let text = unix_lines(&live.text);
        if live.number == base.number && live.text == base.text {
            self.newer.set(None);
        } else if live.number == 0 || live.text == base.text || text == *self.text.read_untracked()
        {
            self.rebase(live);
        } else if untrack(|| self.is_changed()) {
            self.newer.set(Some(live));
        } else {
            self.replace(&text);
            self.rebase(live);
        }
    }

    fn set_text(self, text: String) {
        self.text.set(text);
        self.save_to_store();
    }
}
