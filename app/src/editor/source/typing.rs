//! What keys do in the source: completion and indentation.

use edit::{Completion, complete};
use leptos::{html, prelude::*};
use web_sys::KeyboardEvent;

use super::{LINE_HEIGHT, caret};
use crate::{dom, editor::draft::Draft};

const INDENT: &str = "  ";

#[derive(Clone, Copy)]
pub(super) struct Typing {
    draft: Draft,
    area: NodeRef<html::Textarea>,
    offered: RwSignal<Vec<Completion>>,
    chosen: RwSignal<u32>,
    /// Whether Tab indents. Someone who only tabs through the page is never held here.
    holds_tab: StoredValue<bool>,
    /// Whether the draft's latest change came from the textarea.
    is_own_change: StoredValue<bool>,
    /// Whether the draft's latest undo step is this typing, which the browser undoes bit by bit.
    is_in_run: StoredValue<bool>,
}

impl Typing {
    pub(super) fn new(draft: Draft, area: NodeRef<html::Textarea>) -> Self {
        Self {
            draft,
            area,
            offered: RwSignal::default(),
            chosen: RwSignal::new(0),
            holds_tab: StoredValue::new(false),
            is_own_change: StoredValue::new(false),
            is_in_run: StoredValue::new(false),
        }
    }

    pub(super) fn take_own_change(self) -> bool {
        std::mem::take(&mut *self.is_own_change.write_value())
    }

    /// What is typed next is another step to undo.
    pub(super) fn end_run(self) {
        self.is_in_run.set_value(false);
    }

    pub(super) fn on_input(self) {
        let Some(area) = self.area.get_untracked() else { return };
        self.is_own_change.set_value(true);
        self.holds_tab.set_value(true);
        let text = area.value();
        let is_one_letter = text.len() == self.draft.text.read_untracked().len() + 1;
        if !self.is_in_run.get_value() || self.draft.undo_stack.read_untracked().is_empty() {
            self.draft.checkpoint();
        }
        self.draft.typed(text);
        self.is_in_run.set_value(!self.draft.drop_idle_checkpoint());
        if is_one_letter || self.is_offering() { self.offer(false) } else { self.close() }
    }

    pub(super) fn on_click(self) {
        self.holds_tab.set_value(true);
        self.close();
    }

    pub(super) fn on_blur(self) {
        // Removing the textarea blurs it too.
        if self.holds_tab.try_set_value(false).is_none() {
            self.close();
        }
    }

    pub(super) fn on_key(self, event: &KeyboardEvent) {
        if event.is_composing() || !self.draft.can_edit {
            return;
        }
        let is_plain = !(event.ctrl_key() || event.meta_key() || event.alt_key());
        let is_command = (event.ctrl_key() || event.meta_key()) && !event.alt_key();
        let can_redo = !self.draft.redo_stack.read_untracked().is_empty();
        match (event.key().as_str(), self.is_offering()) {
            ("z" | "Z", _) if is_command && !event.shift_key() && !self.is_in_run.get_value() => {
                self.draft.undo()
            }
            ("z" | "Z", _) if is_command && event.shift_key() && can_redo => self.draft.redo(),
            ("y", _) if is_command && can_redo => self.draft.redo(),
            (" ", _) if event.ctrl_key() => self.offer(true),
            ("ArrowDown", true) => self.choose(1),
            ("ArrowUp", true) => self.choose(-1),
            ("Enter" | "Tab", true) => self.accept(self.chosen.get_untracked()),
            ("Escape", _) => {
                self.holds_tab.set_value(false);
                self.close();
            }
            ("Enter", false) if is_plain => self.new_line(),
            ("Tab", false) if is_plain && self.holds_tab.get_value() => {
                self.indent(event.shift_key())
            }
            ("ArrowLeft" | "ArrowRight" | "Home" | "End" | "PageUp" | "PageDown", _) => {
                return self.close();
            }
            _ => return,
        }
        event.prevent_default();
    }

    /// The id of the chosen completion, while some are offered.
    pub(super) fn chosen_id(self) -> Option<String> {
        (!self.offered.try_read()?.is_empty()).then(|| format!("completion-{}", self.chosen.get()))
    }

    pub(super) fn completions(self) -> AnyView {
        let option = move |(index, completion): (u32, Completion)| {
            let take = move |event: web_sys::MouseEvent| {
                event.prevent_default();
                self.accept(index);
            };
            view! {
                <li
                    role="option"
                    id=format!("completion-{index}")
                    aria-selected=move || (self.chosen.try_get() == Some(index)).to_string()
                    on:mousedown=take
                >
                    <code>{completion.name}</code>" "<span>{completion.about}</span>
                </li>
            }
        };
        let list = move || {
            let options: Vec<_> = (0..).zip(self.offered.try_get()?).map(option).collect();
            (!options.is_empty())
                .then(|| view! { <ul id="completions" class="bare" role="listbox" aria-label="Completions">{options}</ul> })
        };
        list.into_any()
    }

    fn is_offering(self) -> bool {
        !self.offered.read_untracked().is_empty()
    }

    fn close(self) {
        if self.is_offering() {
            self.offered.set(Vec::new());
        }
    }

    /// Unless `is_asked`, only once a word has begun.
    fn offer(self, is_asked: bool) {
        let Some(area) = self.area.get_untracked() else { return };
        let text = self.draft.text.read_untracked();
        let at = caret::selection(&area, &text).end;
        let in_word = text[..at].ends_with(|last: char| last.is_ascii_alphabetic() || last == '_');
        let offered = if is_asked || in_word { complete(&text, at) } else { Vec::new() };
        let Some(start) = offered.first().map(|first| first.replaces.start) else {
            return self.close();
        };

        let top = text[..start].matches('\n').count() as i32 * LINE_HEIGHT;
        let is_low = top - area.scroll_top() > area.client_height() / 2;
        caret::set_lengths(&area, &[("--row", if is_low { top } else { top + LINE_HEIGHT })]);
        caret::set_variable(&area, "--lift", if is_low { "-100%" } else { "0" });
        caret::set_variable(
            &area,
            "--column",
            &line_before(&text, start).chars().count().to_string(),
        );
        self.chosen.set(0);
        self.offered.set(offered);
    }

    fn choose(self, step: i32) {
        let count = self.offered.read_untracked().len() as i32;
        let chosen = (self.chosen.get_untracked() as i32 + step).rem_euclid(count);
        self.chosen.set(chosen as u32);
        if let Some(option) = dom::find(&format!("#completion-{chosen}")) {
            dom::bring_into_view(&option);
        }
    }

    fn accept(self, index: u32) {
        let completion = self.offered.read_untracked().get(index as usize).cloned();
        let (Some(area), Some(completion)) = (self.area.get_untracked(), completion) else {
            return;
        };
        self.close();
        caret::select(&area, &area.value(), completion.replaces);
        caret::type_in(&completion.text);
        if completion.text.ends_with(' ') { self.offer(true) } else { self.close() }
    }

    /// Starts the next line under this line's first key, or further in below a key without a value.
    fn new_line(self) {
        let Some(area) = self.area.get_untracked() else { return };
        let text = area.value();
        let line = line_before(&text, caret::selection(&area, &text).start);
        let content = line.trim_start_matches(' ');
        let content =
            content.strip_prefix("- ").filter(|item| item.contains(':')).unwrap_or(content);
        let deeper = if content.trim_end().ends_with([':', '[', '{']) { INDENT } else { "" };
        caret::type_in(&format!("\n{}{deeper}", " ".repeat(line.len() - content.len())));
    }

    fn indent(self, outwards: bool) {
        let Some(area) = self.area.get_untracked() else { return };
        let text = area.value();
        let selected = caret::selection(&area, &text);
        if selected.is_empty() && !outwards {
            return caret::type_in(INDENT);
        }
        let start = selected.start - line_before(&text, selected.start).len();
        let shift = |line: &str| match outwards {
            true => line.strip_prefix(INDENT).or(line.strip_prefix(' ')).unwrap_or(line).to_owned(),
            false => format!("{INDENT}{line}"),
        };
        let shifted: String = text[start..selected.end].split_inclusive('\n').map(shift).collect();
        if shifted != text[start..selected.end] {
            caret::select(&area, &text, start..selected.end);
            caret::type_in(&shifted);
            if !selected.is_empty() {
                caret::select(&area, &area.value(), start..start + shifted.len());
            }
        }
    }
}

fn line_before(text: &str, at: usize) -> &str {
    text[..at].rsplit('\n').next().unwrap_or_default()
}
