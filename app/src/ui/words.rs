//! The engine's words, with what they quote set as code.

use edit::Sentence;
use leptos::prelude::*;

use super::Visible;

#[component]
pub(crate) fn RuleSentence(sentence: Sentence) -> AnyView {
    let parts = sentence
        .parts()
        .map(|(text, is_quote)| part(if text.is_empty() { "…" } else { text }, is_quote));
    view! { <p class="sentence">{parts.collect::<Vec<_>>()}</p> }.into_any()
}

/// A message that puts what it quotes in backticks.
#[component]
pub(crate) fn Described(
    #[prop(into)] message: String,
    #[prop(optional)] class: &'static str,
) -> AnyView {
    view! { <p class=class><Quoting message /></p> }.into_any()
}

/// The same as [`Described`], inline.
#[component]
pub(crate) fn Quoting(#[prop(into)] message: String) -> AnyView {
    let parts = quotes(&message).into_iter().map(|(text, is_quote)| part(text, is_quote));
    parts.collect::<Vec<_>>().into_any()
}

/// The stretches of `message`, and whether each is quoted. With a backtick inside a quote there is
/// no telling which are the engine's, and the message is one stretch.
pub(crate) fn quotes(message: &str) -> Vec<(&str, bool)> {
    let parts: Vec<_> = message.split('`').zip([false, true].into_iter().cycle()).collect();
    let last = parts.len() - 1;
    let fits = |(index, &(text, is_quote)): (usize, &(&str, bool))| match is_quote {
        true => text.trim() == text,
        false => {
            let follows =
                text.is_empty() || text.starts_with([' ', ',', '.', ';', ':', '?', ')', '\'']);
            let leads = text.ends_with([' ', '(']) || (index == 0 && text.is_empty());
            (index == 0 || follows) && (index == last || leads)
        }
    };
    let is_clear = last == 2 || (last.is_multiple_of(2) && parts.iter().enumerate().all(fits));
    if is_clear { parts } else { vec![(message, false)] }
}

fn part(text: &str, is_quote: bool) -> AnyView {
    match is_quote {
        true => view! { <code><Visible text /></code> }.into_any(),
        false => view! { <span><Visible text /></span> }.into_any(),
    }
}
