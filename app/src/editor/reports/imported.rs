//! What an import could not carry over exactly, by what follows from it.

use import::{Consequence, ImportError, Imported, Warning};
use leptos::prelude::*;

use super::findings;
use crate::ui::{Described, Disclosure, ErrorBox, Notice, Tone, Visible, counted};

/// A heading and what follows, the gravest first.
const GROUPS: [(Consequence, &str, &str); 4] = [
    (
        Consequence::Loosens,
        "May let more through",
        "These may let through calls that the file stops, seems meant to stop, or does not allow. Mend the file, or add a rule for each that matters.",
    ),
    (
        Consequence::StopsMore,
        "May stop more",
        "These may deny or ask about more calls than they name. Nothing more gets through.",
    ),
    (
        Consequence::AllowsLess,
        "May allow less",
        "Some calls that these allow may get the profile's default, which is usually to ask.",
    ),
    (Consequence::Harmless, "No effect", "No verdict changes because of these."),
];
/// More entries with one message are folded away.
const MOST_UNFOLDED: usize = 3;

pub(in crate::editor) fn imported(imported: &Result<Imported, ImportError>) -> String {
    let Imported { profile, warnings, .. } = match imported {
        Ok(imported) => imported,
        Err(error) => return view! { <ErrorBox message=error.to_string() /> }.to_html(),
    };
    let loosening = warnings.iter().filter(|it| it.consequence == Consequence::Loosens).count();
    let count = counted(warnings.len() as u64, "warning");
    let lead = format!("{count} about what could not be carried over exactly.");
    let (tone, words) = match loosening {
        _ if warnings.is_empty() => {
            (Tone::Allow, "Every rule was carried over exactly.".to_owned())
        }
        0 => (Tone::Info, format!("{lead} None lets more through.")),
        _ => (Tone::Ask, format!("{lead} {loosening} may let more through.")),
    };
    let group = |(consequence, title, follows): (Consequence, &'static str, &'static str)| {
        let own: Vec<_> = warnings.iter().filter(|it| it.consequence == consequence).collect();
        let list = findings(by_message(&own).into_iter().map(alike))?;
        Some(view! {
            <Disclosure summary=format!("{title} ({})", own.len()) open={consequence == Consequence::Loosens}>
                <p class="hint">{follows}</p>
                <div class="bounded" role="group" aria-label=title tabindex="0">{list}</div>
            </Disclosure>
        })
    };
    let groups: Vec<_> = GROUPS.into_iter().filter_map(group).collect();
    let text = profile.clone();
    view! {
        <Notice tone>{words}</Notice>
        <div>
            {groups}
            <Disclosure summary="The profile"><pre class="code bounded" tabindex="0"><Visible text /></pre></Disclosure>
        </div>
    }
    .to_html()
}

/// In the order in which each message first comes.
fn by_message<'a>(warnings: &[&'a Warning]) -> Vec<Vec<&'a Warning>> {
    let mut sorted = warnings.to_vec();
    sorted.sort_by(|a, b| a.message.cmp(&b.message));
    let mut groups: Vec<_> =
        sorted.chunk_by(|a, b| a.message == b.message).map(<[_]>::to_vec).collect();
    groups.sort_by_key(|group| group.first().map(|first| first.line));
    groups
}

fn alike(warnings: Vec<&Warning>) -> AnyView {
    let entry = |warning: &&Warning| {
        let (text, line) =
            (warning.entry.clone(), warning.line.map(|line| format!(" line {line}")));
        view! { <li><code><Visible text /></code><span class="hint">{line}</span></li> }
    };
    let entries: Vec<_> = warnings.iter().map(entry).collect();
    let list = view! { <ul class="entries bare">{entries}</ul> }.into_any();
    let Some(first) = warnings.first() else { return list };
    let list = match warnings.len() {
        count if count <= MOST_UNFOLDED => list,
        count => {
            let summary = format!("{} and {} like it", first.entry, count - 1);
            view! { <Disclosure summary>{list}</Disclosure> }.into_any()
        }
    };
    let message = first.message.clone();
    view! { {list}<Described class="small" message /> }.into_any()
}
