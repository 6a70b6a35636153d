//! Ever narrower ways to allow one effect.

use crate::{
    Event,
    effects::{Body, Effect, symbolic},
    grant::GrantTarget,
    select::{escape, escape_word},
};

/// A longer rule is a copy of one call, not a habit.
const MAX_WORDS: usize = 6;

/// `offer`, then each narrower target that still covers `effect`.
pub(super) fn narrowing(offer: &GrantTarget, event: &Event, effect: &Effect) -> Vec<GrantTarget> {
    let narrower = match (offer, &effect.body) {
        (GrantTarget::Command { command: prefix }, Body::Command(command)) => {
            let program = prefix.split(' ').next().unwrap_or_default();
            let args = command.args.iter().filter(|arg| !arg.global).map(|arg| arg.text.as_str());
            let known = args.take_while(|word| !symbolic::has_marks(word)).take(MAX_WORDS);
            let longer = known.scan(program.to_owned(), |words, word| {
                *words = format!("{words} {}", escape_word(word));
                Some(words.clone())
            });
            let longer = longer.filter(|words| words.len() > prefix.len());
            longer.map(|command| GrantTarget::Command { command }).collect()
        }
        (GrantTarget::Path { path: glob, access }, Body::Path(used)) if glob.ends_with("/**") => {
            let path = escape(used.place.real());
            let directories =
                path.match_indices('/').map(|(end, _)| format!("{}/**", &path[..end]));
            let deeper = directories.filter(|directory| directory.len() > glob.len());
            // Running in a directory goes with touching what is in it.
            let file = (!used.runs_in).then(|| path.clone());
            deeper.chain(file).map(|path| GrantTarget::Path { path, access: *access }).collect()
        }
        _ => Vec::new(),
    };
    let covering = narrower.into_iter().take_while(|target| target.covers(event, effect));
    [offer.clone()].into_iter().chain(covering).map(|target| portable(target, event)).collect()
}

/// A profile serves many people, so a path in one home stands for that path in each.
fn portable(mut target: GrantTarget, event: &Event) -> GrantTarget {
    let (GrantTarget::Path { path, .. } | GrantTarget::Command { command: path }) = &mut target
    else {
        return target;
    };
    let anchors = [(".", event.project()), ("~", event.home.as_deref())];
    let relative = anchors.into_iter().find_map(|(mark, directory)| {
        let directory = directory?.trim_end_matches('/');
        let rest = path.strip_prefix(&escape(directory)).filter(|_| !directory.is_empty())?;
        rest.starts_with('/').then(|| format!("{mark}{rest}"))
    });
    if let Some(relative) = relative {
        *path = relative;
    }
    target
}
