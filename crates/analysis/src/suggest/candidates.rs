//! Ever narrower ways to allow one effect.

use effects::{
    Body, Class, ClassSet, Effect, PathUse,
    command::Command,
    pattern::{escape, symbolic},
    programs::{Arg, ArgKind, Role},
    select::{CommandSelector, CommandSpec, EffectSelector, Stance, escape_word, split_words},
};
use policy::{
    Event, Truth,
    grant::{GrantTarget, parts::Parts, spell},
};
use serde_json::{Value, json};

use crate::topic::as_in_effects;

/// A longer rule is a copy of one call, not a habit.
const MAX_WORDS: usize = 6;

type Covers = Box<dyn Fn(&Event, &Effect) -> bool>;

/// What a rule may allow.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) enum Candidate {
    /// What a grant with this pattern names.
    Like(GrantTarget),
    /// A command with no other words.
    Exactly { run: String, flags: Vec<String> },
}

impl Candidate {
    /// What a rule with `does` would have to list for `effect`. None where it takes a rule without:
    /// for a maybe, for what is only unknown, and for a path or a host.
    pub(super) fn classes_for(effect: &Effect) -> Option<ClassSet> {
        let (sure, maybe) = (effect.classes.sure(), effect.classes.maybe());
        let is_known = !sure.is_within(Class::Unknown) && maybe.is_within(ClassSet::ROUTINE);
        is_known.then(|| sure | maybe | Class::Reads)
    }

    /// The rule's selector.
    pub(super) fn to_json(&self) -> Value {
        match self {
            Self::Like(target) => json!(target),
            Self::Exactly { run, flags } if flags.is_empty() => {
                json!({"command": {"run": run, "exact": true}})
            }
            Self::Exactly { run, flags } => {
                json!({"command": {"run": run, "flags": flags, "exact": true}})
            }
        }
    }

    /// A few words for the rule's name.
    pub(super) fn describe(&self) -> String {
        match self {
            Self::Like(target) => target.to_string(),
            Self::Exactly { run, .. } => format!("run {run}"),
        }
    }

    /// Whether the rule would allow an effect; none if it is not valid.
    pub(super) fn compile(&self) -> Option<Covers> {
        let spec = match self.clone() {
            Self::Like(GrantTarget::Command { command, .. }) => command.as_str().into(),
            Self::Exactly { run, flags } => {
                CommandSpec { run, flags, args: Vec::new(), exact: true }
            }
            Self::Like(target) => {
                let grant = target.compile().ok()?;
                return Some(Box::new(move |event, effect| grant.covers(event, effect)));
            }
        };
        let selector = EffectSelector::Command(CommandSelector::new(vec![spec]).ok()?);
        Some(Box::new(move |_, effect| selector.matches(effect, Stance::Allow) == Truth::Yes))
    }
}

/// The widest rule that keeps to what `offer` does, then each narrower one that covers `effect`.
pub(super) fn narrowing(offer: &GrantTarget, event: &Event, effect: &Effect) -> Vec<Candidate> {
    let candidates = match (offer, &effect.body) {
        (GrantTarget::Command { command: prefix, .. }, Body::Command(command)) => {
            commands(prefix, command)
        }
        (GrantTarget::Path { path: glob, access }, Body::Path(used)) if glob.ends_with("/**") => {
            let path = escape(used.place.real());
            let directories =
                path.match_indices('/').map(|(end, _)| format!("{}/**", &path[..end]));
            let deeper = directories.filter(|directory| directory.len() > glob.len());
            // Running in a directory goes with touching what is in it.
            let file = (!used.runs_in).then(|| path.clone());
            let folders = [glob.clone()].into_iter().chain(deeper);
            let paths = folders.filter(|_| !is_in_a_programs_folder(used)).chain(file);
            paths.map(|path| Candidate::Like(GrantTarget::Path { path, access: *access })).collect()
        }
        // A rule for a tool must also keep to its amounts and destinations.
        (GrantTarget::Tool { .. }, _) => Vec::new(),
        _ => vec![Candidate::Like(offer.clone())],
    };
    covering(candidates, event, effect)
}

/// Programs keep their credentials beside their settings, in these folders of the home.
fn is_in_a_programs_folder(used: &PathUse) -> bool {
    let home = used.place.anchors.home.as_ref().map(|home| format!("{}/", home.real()));
    let within = home.and_then(|home| used.place.real().strip_prefix(&home));
    within.is_some_and(|path| [".", "Library/", "AppData/"].iter().any(|it| path.starts_with(it)))
}

/// For a command that is more than routine: its own options and no others, first with any number
/// and any free text, and then as it is. None where [`narrowing`] names every word anyway.
pub(super) fn with_same_options(
    offer: &GrantTarget,
    event: &Event,
    effect: &Effect,
) -> Option<Vec<Candidate>> {
    let (GrantTarget::Command { command: prefix, .. }, Body::Command(command)) =
        (offer, &effect.body)
    else {
        return None;
    };
    let parts = Parts::of(command);
    let is_routine = effect.classes.sure().is_within(ClassSet::ROUTINE | Class::Unknown);
    if is_routine || parts.is_whole() || !parts.targets.is_empty() {
        return None;
    }
    let exactly = |is_open: bool| {
        let word = |arg: &Arg| match arg.kind {
            ArgKind::Value if is_open && arg.role == Some(Role::Text) => Some("*".to_owned()),
            ArgKind::Operand if is_open && arg.text.parse::<u64>().is_ok() => {
                Some("[0-9]*".to_owned())
            }
            _ => spell::glob(arg, &arg.text, false),
        };
        let own = command.args.iter().skip_while(|arg| arg.global).map(word);
        let words: Option<Vec<_>> = [Some(program_of(prefix))].into_iter().chain(own).collect();
        Some(Candidate::Exactly { run: words?.join(" "), flags: Vec::new() })
    };
    let mut candidates: Vec<_> = [true, false].into_iter().filter_map(exactly).collect();
    candidates.dedup();
    Some(covering(candidates, event, effect))
}

fn covering(candidates: Vec<Candidate>, event: &Event, effect: &Effect) -> Vec<Candidate> {
    let covers =
        |candidate: &Candidate| candidate.compile().is_some_and(|covers| covers(event, effect));
    candidates.into_iter().take_while(covers).map(|candidate| portable(candidate, event)).collect()
}

fn program_of(prefix: &str) -> String {
    let program = split_words(prefix).ok().and_then(|words| words.into_iter().next());
    let program = program.unwrap_or_default();
    if program.contains(char::is_whitespace) { format!("\"{program}\"") } else { program }
}

fn commands(prefix: &str, command: &Command) -> Vec<Candidate> {
    let (program, parts) = (program_of(prefix), Parts::of(command));
    // A rule's leading words permit any more, so one that names a destination must be exact.
    if parts.is_whole() || !parts.targets.is_empty() {
        let flags = parts.targets.iter().map(|(name, value)| format!("{name}={}", escape(value)));
        let exactly = |any_page: bool| {
            let own = command.args.iter().skip_while(|arg| arg.global);
            let globs = own.map(|arg| spell::glob(arg, &arg.text, any_page));
            let words: Option<Vec<_>> = [Some(program.clone())].into_iter().chain(globs).collect();
            Some(Candidate::Exactly { run: words?.join(" "), flags: flags.clone().collect() })
        };
        let mut candidates: Vec<_> =
            [parts.only_fetches(), false].into_iter().filter_map(exactly).collect();
        candidates.dedup();
        return candidates;
    }
    let args = command.args.iter().filter(|arg| !arg.global).map(|arg| arg.text.as_str());
    let known = args.take_while(|word| !symbolic::has_marks(word)).take(MAX_WORDS);
    let longer = known.scan(program, |words, word| {
        *words = format!("{words} {}", escape_word(word));
        Some(words.clone())
    });
    let all = [prefix.to_owned()].into_iter().chain(longer.filter(|it| it.len() > prefix.len()));
    all.map(|command| {
        Candidate::Like(GrantTarget::Command {
            command,
            narrow: false,
            does: Vec::new(),
            target: Default::default(),
        })
    })
    .collect()
}

/// A profile serves many people, so a path in one home stands for that path in each.
fn portable(mut candidate: Candidate, event: &Event) -> Candidate {
    let (Candidate::Like(
        GrantTarget::Path { path, .. } | GrantTarget::Command { command: path, .. },
    )
    | Candidate::Exactly { run: path, .. }) = &mut candidate
    else {
        return candidate;
    };
    let anchors = [(".", event.project()), ("~", event.home.as_deref())];
    let relative = anchors.into_iter().find_map(|(mark, directory)| {
        let directory = as_in_effects(directory?);
        let rest = path.strip_prefix(&escape(&directory)).filter(|_| !directory.is_empty())?;
        rest.starts_with('/').then(|| format!("{mark}{rest}"))
    });
    if let Some(relative) = relative {
        *path = relative;
    }
    candidate
}
