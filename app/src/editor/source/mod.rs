//! The source editor: a textarea with transparent text, over a layer that colours the lines in view.

mod caret;
mod highlighting;
mod typing;

use leptos::{html, prelude::*};
use policy::Diagnostic;
use typing::Typing;

use super::draft::Draft;
use crate::ui::{Button, Quoting, counted};

/// In pixels. The style sheet has the same.
const LINE_HEIGHT: i32 = 20;
/// How many lines are rendered beyond each edge of the view.
const OVERDRAW: i32 = 6;

#[component]
pub(super) fn Source(draft: Draft) -> AnyView {
    let area = NodeRef::<html::Textarea>::new();
    let typing = Typing::new(draft, area);
    let is_ready = RwSignal::new(false);
    let in_view = RwSignal::new((0_u32, 60_u32));
    let mistakes = Memo::new(move |_| draft.report.read().as_ref().map(|it| it.mistakes.clone()));

    let follow_scroll = move || {
        let Some(area) = area.try_get_untracked().flatten() else { return };
        let first = (area.scroll_top() / LINE_HEIGHT - OVERDRAW).max(0);
        let lines = (first as u32, (area.client_height() / LINE_HEIGHT + 2 * OVERDRAW) as u32);
        if lines != in_view.get_untracked() {
            in_view.set(lines);
        }
        caret::set_lengths(
            &area,
            &[
                ("--first", first * LINE_HEIGHT),
                ("--top", area.scroll_top()),
                ("--left", area.scroll_left()),
            ],
        );
    };
    Effect::new(move || {
        let Some(area) = area.get() else { return };
        let text = draft.text.read();
        if !typing.take_own_change() {
            typing.end_run();
            caret::replace_value(&area, &text);
            is_ready.set(true);
            follow_scroll();
        }
    });
    Effect::new(move || {
        let (Some(area), Some((line, column))) = (area.get(), draft.caret.get()) else { return };
        draft.caret.set(None);
        request_animation_frame(move || {
            _ = area.focus();
            caret::move_to(&area, line, column);
            area.set_scroll_top((line as i32 - 1) * LINE_HEIGHT - area.client_height() / 3);
        });
    });
    Effect::new(move || {
        let listener = window_event_listener(leptos::ev::resize, move |_| follow_scroll());
        on_cleanup(|| listener.remove());
    });

    let lines = move || {
        let Some((first, count)) = in_view.try_get() else { return String::new() };
        highlighting::html(
            &draft.text.read(),
            first,
            count,
            mistakes.read().as_deref().unwrap_or_default(),
        )
    };
    view! {
        <div class="source">
            <div class="layer" aria-hidden="true" inner_html=lines></div>
            <textarea
                node_ref=area
                id="source"
                aria-label="Profile source"
                aria-describedby="source-keys"
                aria-invalid=move || mistakes.try_read()?.as_ref().map(|it| (!it.is_empty()).to_string())
                aria-autocomplete="list"
                aria-controls=move || typing.chosen_id().map(|_| "completions")
                aria-activedescendant=move || typing.chosen_id()
                readonly=move || !(is_ready.try_get() == Some(true) && draft.can_edit)
                wrap="off"
                spellcheck="false"
                autocomplete="off"
                autocapitalize="off"
                on:scroll=move |_| follow_scroll()
                on:input=move |_| typing.on_input()
                on:keydown=move |event| typing.on_key(&event)
                on:click=move |_| typing.on_click()
                on:blur=move |_| typing.on_blur()
            ></textarea>
            {typing.completions()}
        </div>
        <p class="hint source-keys wide-only" id="source-keys">
            <kbd>"Ctrl"</kbd>" "<kbd>"Space"</kbd>" completes. "<kbd>"Tab"</kbd>" indents; "
            <kbd>"Esc"</kbd>", then "<kbd>"Tab"</kbd>" leaves the editor."
        </p>
    }
    .into_any()
}

/// The draft's mistakes, each a way to its line.
#[component]
pub(super) fn Mistakes(draft: Draft) -> AnyView {
    let found = Memo::new(move |_| draft.report.read().as_ref().map(|it| it.mistakes.clone()));
    let row = move |mistake: Diagnostic| {
        let (line, column) = (mistake.span.line, mistake.span.column);
        view! {
            <li>
                <Button class="link" on_click=move || draft.show_line(line, column)>{format!("Line {line}, column {column}")}</Button>
                " "<Quoting message=mistake.message />
                {mistake.help.map(|help| view! { <span class="muted"><Quoting message=format!(" ({help})") /></span> })}
            </li>
        }
    };
    let list = move || {
        let rows: Vec<_> = found.get().filter(|it| !it.is_empty())?.into_iter().map(row).collect();
        let count = draft.report.read_untracked().as_ref().map_or(0, |it| it.mistake_count);
        Some(view! {
            <div class="mistakes"><p class="fault">{counted(count.into(), "error")}</p><ul class="bare" aria-label="Errors">{rows}</ul></div>
        })
    };
    view! { <div aria-live="polite">{list}</div> }.into_any()
}
