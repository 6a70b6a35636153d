//! The one draft that the form, the source and the simulator share.

use std::{collections::VecDeque, time::Duration};

use api::ProfileSources;
use futures::{FutureExt, StreamExt, channel::mpsc};
use leptos::{ev, prelude::*, task::spawn_local};
use policy::edit::Edit;

use super::{
    calls::{Opened, open_profile},
    parts::watch,
    shelf::{Shelf, Version},
    simulator::Case,
    workbench::{Job, Reply, Report, Window, Worker},
};
use crate::{
    recall::{recall, remember},
    shell::{asset_url, viewer},
};

/// How long typing rests before the text is read, so that half a word is no mistake.
const REST: Duration = Duration::from_millis(150);
const MOST_UNDONE: usize = 30;
const STOPPED: &str = "The engine in this tab has stopped. Reload the page; your draft is kept.";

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
    /// Its lines end in `\n`, as in a textarea.
    pub(super) text: RwSignal<String>,
    /// The version that it was made from.
    pub(super) base: RwSignal<Version>,
    /// A later version, which has to be merged before publishing.
    pub(super) newer: RwSignal<Option<Version>>,
    pub(super) window: RwSignal<Window>,
    pub(super) case: RwSignal<Case>,
    /// What the engine makes of the text, the window and the case; none until it has started.
    pub(super) report: RwSignal<Option<Report>>,
    /// Whether the report is behind.
    pub(super) is_busy: RwSignal<bool>,
    pub(super) failure: RwSignal<String>,
    pub(super) pane: RwSignal<Pane>,
    /// The line and column that the source should go to.
    pub(super) caret: RwSignal<Option<(u32, u32)>>,
    /// The texts before the latest edits.
    pub(super) undone: RwSignal<Vec<String>>,
    /// Fires when the text changes under an open form, which then has to close.
    pub(super) interrupted: Trigger,
    inner: StoredValue<Inner>,
}

struct Inner {
    id: String,
    library: ProfileSources,
    shelf: Shelf,
    is_library_sent: bool,
    changes: VecDeque<Change>,
    wake: mpsc::UnboundedSender<()>,
    rest: Option<TimeoutHandle>,
    is_unkept: bool,
}

struct Change {
    /// The text to edit, if not the draft as it is by then.
    from: Option<String>,
    edits: Vec<Edit>,
}

impl Draft {
    pub(super) fn new(Opened { id, live, library }: Opened) -> Self {
        let (wake, woken) = mpsc::unbounded();
        let case_key = format!("case of {id}");
        let case = recall(&case_key).and_then(|json| serde_json::from_slice(json.as_bytes()).ok());
        let draft = Self {
            can_edit: viewer().is_admin(),
            text: RwSignal::new(unix_lines(&live.text)),
            base: RwSignal::new(live),
            newer: RwSignal::new(None),
            window: RwSignal::default(),
            case: RwSignal::new(case.unwrap_or_default()),
            report: RwSignal::new(None),
            is_busy: RwSignal::new(true),
            failure: RwSignal::default(),
            pane: RwSignal::new(Pane::Form),
            caret: RwSignal::new(None),
            undone: RwSignal::default(),
            interrupted: Trigger::new(),
            inner: StoredValue::new(Inner {
                id,
                library,
                shelf: Shelf::of_viewer(),
                is_library_sent: false,
                changes: VecDeque::new(),
                wake,
                rest: None,
                is_unkept: false,
            }),
        };
        let script = asset_url("workbench-worker.js");
        let once = std::cell::Cell::new(Some((script, woken)));
        watch(move || {
            if let Some((script, woken)) = once.take() {
                untrack(|| draft.keep());
                spawn_local(draft.serve(script, woken));
            }
        });
        watch(move || {
            draft.window.track();
            remember(&case_key, serde_json::to_string(&*draft.case.read()).unwrap_or_default());
            draft.wake();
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

    /// Takes what was typed in the source, which has an undo of its own.
    pub(super) fn typed(self, text: String) {
        self.undone.set(Vec::new());
        self.set_text(text);
        self.is_busy.set(true);
        let rest = set_timeout_with_handle(move || self.wake(), REST).ok();
        let earlier = std::mem::replace(&mut self.inner.write_value().rest, rest);
        earlier.inspect(TimeoutHandle::clear);
    }

    /// Makes `edit` as one step that can be undone.
    pub(super) fn edit(self, edit: Edit) {
        self.interrupted.notify();
        self.checkpoint();
        self.inner.write_value().changes.push_back(Change { from: None, edits: vec![edit] });
        self.wake();
    }

    /// Makes the draft `from` with `edits`. A form always starts from the text that it opened on,
    /// so a field that is empty for a moment costs no comment.
    pub(super) fn edit_from(self, from: String, edits: Vec<Edit>) {
        self.inner.update_value(|inner| {
            inner.changes.retain(|change| change.from.is_none());
            inner.changes.push_back(Change { from: Some(from), edits });
        });
        self.wake();
    }

    /// Replaces the whole text, as one step that can be undone.
    pub(super) fn replace(self, text: &str) {
        self.interrupted.notify();
        self.checkpoint();
        self.set_text(unix_lines(text));
        self.wake();
    }

    pub(super) fn checkpoint(self) {
        let mut undone = self.undone.write();
        undone.push(self.text.get_untracked());
        if undone.len() > MOST_UNDONE {
            undone.remove(0);
        }
    }

    pub(super) fn undo(self) {
        let Some(text) = self.undone.write().pop() else { return };
        self.interrupted.notify();
        self.edit_from(text, Vec::new());
    }

    /// Makes `version` what the draft is compared with.
    pub(super) fn rebase(self, version: Version) {
        self.base.set(version);
        self.newer.set(None);
        self.undone.set(Vec::new());
        self.shelve();
    }

    pub(super) fn show_line(self, line: u32, column: u32) {
        self.pane.set(Pane::Source);
        self.caret.set(Some((line, column)));
    }

    pub(super) fn show_rule(self, name: String) {
        self.interrupted.notify();
        self.pane.set(Pane::Form);
        self.window.set(Window { rule: Some(name), ..Window::default() });
    }

    /// Learns what others have published.
    pub(super) fn refresh(self) {
        let id = self.id();
        spawn_local(async move {
            let Ok(Opened { live, library, .. }) = open_profile(id, true).await else { return };
            if let Some(mut inner) = self.inner.try_write_value() {
                (inner.library, inner.is_library_sent) = (library, false);
                drop(inner);
                self.meet(live);
                self.wake();
            }
        });
    }

    /// Takes a version that someone published, or offers to merge it if the draft has changes.
    pub(super) fn meet(self, live: Version) {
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
        self.shelve();
    }

    fn shelve(self) {
        let is_changed = untrack(|| self.is_changed());
        let mut inner = self.inner.write_value();
        let (base, text) = (self.base.read_untracked(), self.text.read_untracked());
        inner.is_unkept = is_changed && !inner.shelf.put(&inner.id, &base, &text);
        if inner.is_unkept {
            let warning =
                "This browser cannot keep the draft. Publish or download it before you leave.";
            self.failure.set(warning.to_owned());
        } else if !is_changed {
            inner.shelf.remove(&inner.id);
        }
    }

    /// Takes up the stored draft, now and whenever another tab changes it.
    fn keep(self) {
        let restore = move || {
            let stored = self.inner.with_value(|inner| inner.shelf.get(&inner.id));
            let Some((base, text)) = stored.filter(|_| self.can_edit) else {
                return self.drop_if_discarded();
            };
            if text != *self.text.read_untracked() {
                let live = self.newer.get_untracked().unwrap_or_else(|| self.base.get_untracked());
                self.interrupted.notify();
                self.text.set(text);
                self.base.set(base);
                self.meet(live);
                self.wake();
            }
        };
        restore();
        let listeners = [
            window_event_listener_untyped("storage", move |_| restore()),
            window_event_listener(ev::beforeunload, move |event| {
                if self.inner.read_value().is_unkept {
                    event.prevent_default();
                }
            }),
        ];
        on_cleanup(|| listeners.into_iter().for_each(WindowListenerHandle::remove));
    }

    /// A draft that was stored and no longer is has been discarded or published in another tab.
    fn drop_if_discarded(self) {
        let base = self.base.get_untracked();
        if base.number > 0 && untrack(|| self.is_changed()) && !self.inner.read_value().is_unkept {
            self.replace(&base.text);
            if let Some(live) = self.newer.get_untracked() {
                self.meet(live);
            }
        }
    }

    fn wake(self) {
        if let Some(inner) = self.inner.try_read_value() {
            self.is_busy.set(true);
            _ = inner.wake.unbounded_send(());
        }
    }

    /// Feeds the worker one job at a time, until the page is left.
    async fn serve(self, script: String, mut woken: mpsc::UnboundedReceiver<()>) {
        let worker = Worker::start(&script);
        while woken.next().await.is_some() {
            loop {
                while woken.next().now_or_never().flatten().is_some() {}
                let Some((job, from_draft)) = self.next_job() else { return };
                let reply = match &worker {
                    Some(worker) => worker.run(&job).await,
                    None => None,
                };
                if self.inner.is_disposed() {
                    return;
                }
                let is_behind = woken.next().now_or_never().is_some();
                match (reply, job) {
                    (Some(Reply::Edited(_)), Job::Edit { text, edits })
                        if from_draft && text != *self.text.read_untracked() =>
                    {
                        self.inner.write_value().changes.push_front(Change { from: None, edits });
                    }
                    (Some(Reply::Edited(text)), _) => {
                        self.failure.set(String::new());
                        self.set_text(text);
                    }
                    (Some(Reply::Studied(report)), Job::Study { text, .. }) if !is_behind => {
                        self.report.set(Some(*report));
                        self.is_busy.set(text != *self.text.read_untracked());
                        break;
                    }
                    (Some(Reply::Refused(why)), job) => {
                        self.failure.set(why);
                        if matches!(job, Job::Study { .. }) {
                            break;
                        }
                    }
                    (None, _) => return self.failure.set(STOPPED.to_owned()),
                    _ => {}
                }
            }
        }
    }

    /// The job that is due, and whether it edits the draft as it is now.
    fn next_job(self) -> Option<(Job, bool)> {
        let mut inner = self.inner.try_write_value()?;
        if !std::mem::replace(&mut inner.is_library_sent, true) {
            return Some((
                Job::Open { id: inner.id.clone(), library: inner.library.clone() },
                false,
            ));
        }
        let text = self.text.get_untracked();
        Some(match inner.changes.pop_front() {
            Some(Change { from: Some(text), edits }) => (Job::Edit { text, edits }, false),
            Some(Change { from: None, edits }) => (Job::Edit { text, edits }, true),
            None => {
                let (window, case) = (self.window.get_untracked(), self.case.get_untracked());
                (Job::Study { text, window, case }, false)
            }
        })
    }
}

pub(super) fn unix_lines(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}');
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.to_owned()
    }
}
