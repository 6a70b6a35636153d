//! Keeps the draft and its stored copy the same, across tabs.

use leptos::{ev, prelude::*};

use super::Draft;

impl Draft {
    pub(super) fn save_to_store(self) {
        let is_changed = untrack(|| self.is_changed());
        let mut inner = self.inner.write_value();
        let (base, text) = (self.base.read_untracked(), self.text.read_untracked());
        inner.is_unsaved = is_changed && !inner.store.put(&inner.id, &base, &text);
        if inner.is_unsaved {
            let warning =
                "This browser cannot keep the draft. Publish or download it before you leave.";
            self.failure.set(warning.to_owned());
        } else if !is_changed {
            inner.store.remove(&inner.id);
        }
    }

    /// Takes up the stored draft, now and whenever another tab changes it.
    pub(super) fn follow_store(self) {
        let restore = move || {
            let stored = self.inner.with_value(|inner| inner.store.get(&inner.id));
            let Some((base, text)) = stored.filter(|_| self.can_edit) else {
                return self.drop_if_discarded();
            };
            let is_rebased = base.number != self.base.read_untracked().number;
            if is_rebased {
                self.forget_steps();
            }
            if is_rebased || text != *self.text.read_untracked() {
                let live = self.newer.get_untracked().unwrap_or_else(|| self.base.get_untracked());
                self.interrupted.notify();
                self.redo_stack.set(Vec::new());
                self.text.set(text);
                self.base.set(base);
                self.receive_version(live);
                self.request_job();
            }
        };
        restore();
        let listeners = [
            window_event_listener_untyped("storage", move |_| restore()),
            window_event_listener(ev::beforeunload, move |event| {
                if self.inner.read_value().is_unsaved {
                    event.prevent_default();
                }
            }),
        ];
        on_cleanup(|| listeners.into_iter().for_each(WindowListenerHandle::remove));
    }

    /// A draft that was stored and no longer is has been discarded or published in another tab.
    fn drop_if_discarded(self) {
        let base = self.base.get_untracked();
        if base.number > 0 && untrack(|| self.is_changed()) && !self.inner.read_value().is_unsaved {
            self.replace(&base.text);
            if let Some(live) = self.newer.get_untracked() {
                self.receive_version(live);
            }
        }
    }
}
