//! Turns a pattern on a command's text into a selector on its words.
//!
//! Each translation is tried on a line that the pattern matches, with the real engine. So what the
//! engine looks through, such as wrappers and `git -C`, needs no second table here.

use effects::{
    Effect, EffectKind, EffectSettings, Effects, analyse,
    pattern::escape,
    select::{CommandSelector, CommandSpec, Stance, escape_word},
};
use policy::{Event, Truth};
use serde_json::json;

use crate::{
    draft::Converted,
    rule::{Scope, Selection},
    wildcards::Wildcards,
};

/// How many words a lone `*` in the middle of an allow stands for, at most.
const WIDEST_GAP: usize = 4;
/// An extra word, to see whether a command runs its arguments.
const PROBE: &str = "another-program";
/// Where a command can begin in a line.
pub(super) const COMMAND_START: &str = r"(?:^|[;|(`\n]|&[&\s])\s*";

/// A host's shell tool.
#[derive(Clone, Copy)]
pub(super) struct Shell {
    pub(super) tool: &'static str,
    /// The key of its command line.
    pub(super) key: &'static str,
}

impl Shell {
    pub(super) fn whole(self) -> Selection {
        Selection::tools([self.tool])
    }

    /// The calls whose line passes a `match` operator.
    pub(super) fn lines(self, operator: &str, text: &str) -> Selection {
        self.whole().when(json!({"key": self.key, operator: text}))
    }
}

/// The commands whose text is `text`.
pub(super) struct CommandPattern {
    pub(super) text: Wildcards,
    /// Whether any further words may follow.
    pub(super) more_words: bool,
}

impl CommandPattern {
    pub(super) fn carry(&self, stance: Stance, shell: Shell) -> Converted {
        match stance {
            Stance::Allow => self.allow(shell),
            Stance::Restrict => self.restrict(shell),
        }
    }

    fn is_open(&self) -> bool {
        self.more_words || self.text.ends_open()
    }

    fn effects(&self, extra_word: &str) -> Effects {
        let line = format!("{} {extra_word}", self.text.spell(str::to_owned, "x"));
        let event = Event {
            cwd: Some("/project".to_owned()),
            home: Some("/home/user".to_owned()),
            ..Event::tool_call("Bash", json!({"command": line.trim()}))
        };
        analyse(&event, &EffectSettings::default())
    }

    fn allow(&self, shell: Shell) -> Converted {
        let effects = self.effects("");
        let needed: Vec<&Effect> = effects.needing_allow().collect();
        if needed.iter().any(|effect| effect.kind() == EffectKind::Unknown) {
            return Converted::left_out("it is not a whole command");
        }
        let runs_arguments = self.is_open()
            && self
                .effects(PROBE)
                .needing_allow()
                .any(|effect| effect.subject().starts_with(PROBE));

        if let Some(words) = self.text.words()
            && let specs = self.narrow_specs(&words)
            && let Ok(selector) = CommandSelector::new(specs.clone())
        {
            let is_covered =
                |effect: &&&Effect| selector.matches(effect, Stance::Allow) == Truth::Yes;
            let uncovered = needed.iter().find(|effect| !is_covered(effect));
            if uncovered.is_none() || needed.iter().any(|effect| is_covered(&effect)) {
                let mut carried = Converted::exactly(Selection::of(Scope::Commands(specs)));
                if let Some(effect) = uncovered {
                    carried = carried.but(format!("it still asks to {}", effect.describe()));
                } else if runs_arguments {
                    carried = carried.but("the command that it runs needs an allow of its own");
                }
                if self.text.as_prefix().is_none() {
                    carried = carried.but("a `*` in the middle stands for fewer words than before");
                }
                return carried;
            }
        }
        match (self.text.as_prefix(), needed.as_slice()) {
            (Some(text), [only]) if only.kind() == EffectKind::Command && !runs_arguments => {
                self.allow_text(text, shell)
            }
            (_, []) => Converted::left_out("it needs no allow"),
            (_, [first, ..]) => Converted::left_out(format!(
                "each thing that a line does is judged by itself, and this one would {}",
                first.describe()
            )),
        }
    }

    /// Safe because an allow on a line's text never covers a line with a second effect.
    fn allow_text(&self, text: &str, shell: Shell) -> Converted {
        let selection = match (self.text.ends_open(), self.more_words) {
            (true, _) => shell.lines("prefix", text),
            (false, false) => shell.lines("eq", text),
            (false, true) => shell.whole().when(json!({"any": [
                {"key": shell.key, "eq": text},
                {"key": shell.key, "prefix": format!("{text} ")},
            ]})),
        };
        Converted::exactly(selection)
            .but("allowed only as written, on a line that does nothing else")
    }

    /// Selects nothing that the pattern does not: a wildcard stays within its word.
    fn narrow_specs(&self, words: &[Wildcards]) -> Vec<CommandSpec> {
        let is_gap = |index: usize| {
            index > 0
                && index + 1 < words.len()
                && words.get(index).is_some_and(Wildcards::is_anything)
        };
        let has_one_gap = (0..words.len()).filter(|&index| is_gap(index)).count() == 1;
        let spec = |width: usize| {
            let spelt = words.iter().enumerate().flat_map(|(index, word)| {
                std::iter::repeat_n(run_word(word), if is_gap(index) { width } else { 1 })
            });
            let run = spelt.collect::<Vec<_>>().join(" ");
            CommandSpec { run, exact: !self.is_open(), ..CommandSpec::default() }
        };
        (1..=if has_one_gap { WIDEST_GAP } else { 1 }).map(spec).collect()
    }

    fn restrict(&self, shell: Shell) -> Converted {
        let effects = self.effects("");
        let spec = self.text.words().and_then(|words| self.wide_spec(&words)).filter(|spec| {
            CommandSelector::new(vec![spec.clone()]).is_ok_and(|selector| {
                effects.iter().any(|it| selector.matches(it, Stance::Restrict) == Truth::Yes)
            })
        });
        let Some(spec) = spec else {
            return Converted::exactly(shell.lines("regex", &self.regex())).but_narrower(
                Stance::Restrict,
                "matched on the line's text, so another spelling of it is not caught",
            );
        };
        let is_exact = self.text.as_prefix().is_some();
        let carried = Converted::exactly(Selection::of(Scope::Commands(vec![spec])));
        if is_exact { carried } else { carried.but("its later words now match in any position") }
    }

    /// Selects all that the pattern does: the words after a wildcard may be any of the arguments.
    fn wide_spec(&self, words: &[Wildcards]) -> Option<CommandSpec> {
        let is_prefix = self.text.as_prefix().is_some();
        let leading = words
            .iter()
            .take_while(|word| word.is_literal() || (is_prefix && !word.is_anything()))
            .count();
        let (run, rest) = words.split_at_checked(leading).filter(|(run, _)| !run.is_empty())?;
        Some(CommandSpec {
            run: run.iter().map(run_word).collect::<Vec<_>>().join(" "),
            args: rest.iter().flat_map(argument_globs).collect(),
            exact: self.text.is_literal() && !self.more_words,
            ..CommandSpec::default()
        })
    }

    /// Finds the pattern at the start of a command or, if it starts with a word, of any word.
    pub(super) fn regex(&self) -> String {
        let body = self.text.spell(loosely_spaced, ".*");
        let start = match self.text.pieces().first().and_then(|first| first.chars().next()) {
            None => "",
            Some(first) if first.is_ascii_alphanumeric() => r"\b",
            Some(_) => COMMAND_START,
        };
        let end = match (self.text.ends_open(), self.more_words) {
            (true, _) => "",
            (false, true) => r#"(?:$|[\s;&|)`'"])"#,
            (false, false) => r#"\s*(?:$|[;&|)`'"\n])"#,
        };
        format!("(?s){start}{body}{end}")
    }
}

/// `text` as a regex in which a space is any amount of space, and beside an operator none too.
fn loosely_spaced(text: &str) -> String {
    const OPERATORS: [char; 5] = ['|', '&', ';', '<', '>'];
    let words: Vec<_> = text.split(' ').collect();
    let mut regex = words.first().map(|first| regex::escape(first)).unwrap_or_default();
    for (before, word) in words.iter().zip(words.iter().skip(1)) {
        let is_optional = before.ends_with(OPERATORS) || word.starts_with(OPERATORS);
        regex += if is_optional { r"\s*" } else { r"\s+" };
        regex += &regex::escape(word);
    }
    regex
}

fn run_word(word: &Wildcards) -> String {
    if word.pieces() == [""] { escape_word("") } else { word.spell(escape_word, "*") }
}

/// A glob for each literal piece of a word, since a wildcard between two may span arguments.
fn argument_globs(word: &Wildcards) -> Vec<String> {
    let last = word.pieces().len() - 1;
    let star = |present: bool| if present { "*" } else { "" };
    let pieces = word.pieces().iter().enumerate().filter(|(_, piece)| !piece.is_empty());
    pieces
        .map(|(at, piece)| format!("{}{}{}", star(at > 0), escape(piece), star(at < last)))
        .collect()
}
