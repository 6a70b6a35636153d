//! Undoing and redoing edits of the draft, whichever view they were made in.

use leptos::prelude::*;

use super::Draft;
use crate::props::Version;

const MAX_UNDO_STEPS: usize = 30;

pub(in crate::editor) struct Checkpoint {
    text: String,
    /// What it was made from, if the next step was a merge.
    base: Option<Version>,
}

impl Draft {
    pub(in crate::editor) fn checkpoint(self) {
        self.push_checkpoint(None);
    }

    /// Whether undoing would change nothing.
    pub(in crate::editor) fn is_at_checkpoint(self) -> bool {
        let undo_stack = self.undo_stack.read_untracked();
        undo_stack
            .last()
            .is_some_and(|it| it.base.is_none() && it.text == *self.text.read_untracked())
    }

    /// Forgets the latest step if it changed nothing, and says whether it did so.
    pub(in crate::editor) fn drop_idle_checkpoint(self) -> bool {
        self.is_at_checkpoint() && self.undo_stack.write().pop().is_some()
    }

    pub(super) fn forget_steps(self) {
        self.undo_stack.set(Vec::new());
        self.redo_stack.set(Vec::new());
    }

    pub(super) fn push_checkpoint(self, base: Option<Version>) {
        self.redo_stack.set(Vec::new());
        let mut undo_stack = self.undo_stack.write();
        undo_stack.push(Checkpoint { text: self.text.get_untracked(), base });
        if undo_stack.len() > MAX_UNDO_STEPS {
            undo_stack.remove(0);
        }
    }

    pub(in crate::editor) fn undo(self) {
        self.interrupted.notify();
        // A form that was opened and left has a step that would seem to do nothing.
        while !self.is_busy.get_untracked() && self.drop_idle_checkpoint() {}
        let is_merge = self.undo_stack.read_untracked().last().map(|it| it.base.is_some());
        match is_merge {
            None => return,
            // It is offered again, and what came after it rests on it.
            Some(true) => self.redo_stack.set(Vec::new()),
            Some(false) => self.redo_stack.write().push(self.text.get_untracked()),
        }
        self.revert();
    }

    pub(in crate::editor) fn redo(self) {
        let Some(text) = self.redo_stack.write().pop() else { return };
        self.undo_stack.write().push(Checkpoint { text: self.text.get_untracked(), base: None });
        self.return_to(text);
    }

    /// Takes back the latest step for good.
    pub(in crate::editor) fn revert(self) {
        let Some(Checkpoint { text, base }) = self.undo_stack.write().pop() else { return };
        // The earlier text on the later base would publish without the other side's changes.
        if let Some(base) = base {
            let live = self.newer.get_untracked().unwrap_or_else(|| self.base.get_untracked());
            self.newer.set(Some(live));
            self.base.set(base);
        }
        self.return_to(text);
    }

    fn return_to(self, text: String) {
        self.interrupted.notify();
        self.set_text(text.clone());
        // An edit that the engine is still making must not have the last word.
        self.edit_from(text, Vec::new());
    }
}
