//! The difference between two texts, line by line.

use leptos::prelude::*;
use similar::{Algorithm, ChangeTag};

use super::{Visible, counted};

const CONTEXT_LINES: usize = 3;

/// The lines that differ, with a little of what surrounds them.
#[component]
pub(crate) fn TextDiff(
    #[prop(into)] old: String,
    #[prop(into)] new: String,
    /// Leaves out line numbers, for excerpts whose place in the file is unknown.
    #[prop(optional)]
    excerpt: bool,
) -> impl IntoView {
    let old: Vec<_> = old.split_inclusive('\n').collect();
    let new: Vec<_> = new.split_inclusive('\n').collect();
    let operations = similar::capture_diff_slices(Algorithm::Myers, &old, &new);

    let mut rows = Vec::new();
    let mut shown_up_to = 0;
    for operation in similar::group_diff_ops(operations, CONTEXT_LINES).into_iter().flatten() {
        rows.extend(gap(operation.old_range().start.saturating_sub(shown_up_to)));
        shown_up_to = shown_up_to.max(operation.old_range().end);
        for change in operation.iter_changes(&old, &new) {
            let index = change.new_index().or(change.old_index()).filter(|_| !excerpt);
            rows.push(line(change.tag(), index, change.value()));
        }
    }
    rows.extend(gap(old.len().saturating_sub(shown_up_to)));
    view! { <div class="diff">{rows}</div> }
}

fn gap(lines: usize) -> Option<AnyView> {
    let text = counted(lines as u64, "unchanged line");
    (lines > 0).then(|| view! { <div class="gap">{text}</div> }.into_any())
}

fn line(tag: ChangeTag, index: Option<usize>, text: &str) -> AnyView {
    let sign = match tag {
        ChangeTag::Insert => "+",
        ChangeTag::Delete => "−",
        ChangeTag::Equal => " ",
    };
    let text = text.strip_suffix('\n').unwrap_or(text).to_owned();
    let cells = view! {
        {index.map(|index| view! { <span class="number">{(index + 1).to_string()}</span> })}
        <span class="sign">{sign}</span>
        <code><Visible text /></code>
    }
    .into_any();
    match tag {
        ChangeTag::Insert => view! { <ins>{cells}</ins> }.into_any(),
        ChangeTag::Delete => view! { <del>{cells}</del> }.into_any(),
        ChangeTag::Equal => view! { <div>{cells}</div> }.into_any(),
    }
}

/// A patch whose lines already start with `+` or `-`.
#[cfg(feature = "ssr")]
pub(crate) fn patch_view(patch: &str) -> AnyView {
    let row = |text: &str| match text.split_at_checked(1) {
        Some(("+", rest)) => line(ChangeTag::Insert, None, rest),
        Some(("-", rest)) => line(ChangeTag::Delete, None, rest),
        _ => line(ChangeTag::Equal, None, text.strip_prefix(' ').unwrap_or(text)),
    };
    view! { <div class="diff">{patch.split_inclusive('\n').map(row).collect::<Vec<_>>()}</div> }
        .into_any()
}
