//! Decides the tests of a body whose words are known, so that `./run.sh test` skips its `deploy)`.

use std::rc::Rc;

use brush_parser::ast;
use smallvec::smallvec;

use super::{
    Shell, TooComplex, Walked,
    syntax::{Leaf, Script, Word},
    world::{Flow, World, Worlds, join},
};
use crate::{
    Truth,
    pattern::{
        Glob, escape,
        symbolic::{self, ONE},
    },
};

/// The worlds after a test with this result.
pub(super) fn decided(truth: Truth, world: World) -> Flow {
    match truth {
        Truth::Yes => Flow { failed: smallvec![world.dead()], succeeded: smallvec![world] },
        Truth::No => Flow { succeeded: smallvec![world.dead()], failed: smallvec![world] },
        Truth::Maybe => Flow::of(world),
    }
}

/// Whether the command `words` only asks a question.
pub(super) fn is_test(words: &[String]) -> bool {
    match words {
        [command, option, ..] if command == "command" => option.eq_ignore_ascii_case("-v"),
        [name, ..] => matches!(name.as_str(), "[" | "test" | "type" | "hash" | "which"),
        [] => false,
    }
}

/// Whether the built-in `name` succeeds.
pub(super) fn succeeds(name: &str, args: &[String], world: &World) -> Truth {
    let args: Vec<_> = args.iter().map(String::as_str).collect();
    let is_plain = |word: &&str| !symbolic::splits(word) && !symbolic::has_globs(word);
    match (name, args.as_slice()) {
        ("true" | ":", _) => Truth::Yes,
        ("false", _) => Truth::No,
        ("[", [words @ .., "]"]) | ("test", words) if words.iter().all(is_plain) => {
            joined(words, ["-o", "-a"], &equals)
        }
        ("getopts", [_, _]) => {
            let may_be_option =
                |word: &String| word.starts_with(|c| c == '-' || symbolic::is_mark(c));
            let positional = world.scope().positional.as_deref();
            Truth::Maybe
                .and(positional.is_none_or(|it| it.first().is_some_and(may_be_option)).into())
        }
        _ => Truth::Maybe,
    }
}

type Comparison<'c> = &'c dyn Fn(&str, &str) -> Truth;

fn joined(words: &[&str], [or, and]: [&str; 2], compare: Comparison) -> Truth {
    if words.len() <= 3 && !words.contains(&"&&") && !words.contains(&"||") {
        return holds(words, compare);
    }
    if words.iter().any(|word| matches!(*word, "(" | ")" | "|")) {
        return Truth::Maybe;
    }
    Truth::any(words.split(|word| *word == or).map(|all| {
        all.split(|word| *word == and).fold(Truth::Yes, |sum, one| sum.and(holds(one, compare)))
    }))
}

fn holds(words: &[&str], compare: Comparison) -> Truth {
    match words {
        [] => Truth::No,
        [text] | ["-n", text] => !is_empty(text),
        ["-z", text] => is_empty(text),
        [left, "=" | "==", right] => compare(left, right),
        [left, "!=", right] => !compare(left, right),
        ["!", rest @ ..] => !holds(rest, compare),
        [left, operator, right] => match (left.parse::<i64>(), *operator, right.parse::<i64>()) {
            (Ok(left), "-eq", Ok(right)) => (left == right).into(),
            (Ok(left), "-ne", Ok(right)) => (left != right).into(),
            (Ok(left), "-lt", Ok(right)) => (left < right).into(),
            (Ok(left), "-le", Ok(right)) => (left <= right).into(),
            (Ok(left), "-gt", Ok(right)) => (left > right).into(),
            (Ok(left), "-ge", Ok(right)) => (left >= right).into(),
            _ => Truth::Maybe,
        },
        _ => Truth::Maybe,
    }
}

fn is_empty(text: &str) -> Truth {
    if text.is_empty() {
        Truth::Yes
    } else {
        Truth::Maybe.and(text.chars().all(symbolic::is_mark).into())
    }
}

fn equals(left: &str, right: &str) -> Truth {
    if symbolic::has_marks(left) || symbolic::has_marks(right) {
        Truth::Maybe
    } else {
        (left == right).into()
    }
}

fn matches(text: &str, pattern: &str) -> Truth {
    if !symbolic::has_globs(pattern) {
        return equals(text, pattern);
    }
    if pattern.chars().all(|c| symbolic::is_glob(c) && c != ONE) {
        return Truth::Yes;
    }
    let glob = escape(pattern).replace(ONE, "?").replace(symbolic::is_glob, "*");
    match Glob::new(&glob) {
        Ok(parsed) if !symbolic::has_marks(text) && !symbolic::has_marks(&glob) => {
            parsed.is_match(text).into()
        }
        _ => Truth::Maybe,
    }
}

impl Shell<'_> {
    /// A pattern, or a hole if it cannot be matched exactly.
    fn pattern(&mut self, word: &Word, world: &mut World) -> Walked<String> {
        Ok(self.literal_pattern(word, world)?.unwrap_or_else(|| symbolic::HOLE.to_string()))
    }

    /// `[[ ... ]]`
    pub(super) fn decide_test(&mut self, words: &[Word], mut world: World) -> Walked<Flow> {
        self.bodies.tests += 1;
        let mut texts = Vec::new();
        for (at, word) in words.iter().enumerate() {
            let before = at.checked_sub(1).and_then(|at| words[at].bare());
            texts.push(match before {
                Some("=" | "==" | "!=") => self.pattern(word, &mut world)?,
                _ => self.expand_whole(word, &mut world)?,
            });
        }
        let texts: Vec<_> = texts.iter().map(String::as_str).collect();
        Ok(decided(joined(&texts, ["||", "&&"], &matches), world))
    }

    pub(super) fn decide_case(
        &mut self,
        script: &Rc<Script>,
        clause: &ast::CaseClauseCommand,
        worlds: Worlds,
    ) -> Walked<Flow> {
        let words = |location| match script.leaf(location) {
            Some(Leaf::Words(words)) => Ok(words),
            _ => Err(TooComplex),
        };
        let mut open = Vec::new();
        for mut world in worlds {
            let subject = words(clause.value.loc.as_ref())?.first().ok_or(TooComplex)?;
            open.push((self.expand_whole(subject, &mut world)?, world));
        }
        let (mut after, mut falling) = (Worlds::new(), Worlds::new());
        for item in &clause.cases {
            let patterns = words(item.patterns.first().and_then(|token| token.loc.as_ref()))?;
            let exits = matches!(item.post_action, ast::CaseItemPostAction::ExitCase);
            let mut entering = std::mem::take(&mut falling);
            for (subject, mut world) in std::mem::take(&mut open) {
                let mut truth = Truth::No;
                for pattern in patterns {
                    truth =
                        Truth::any([truth, matches(&subject, &self.pattern(pattern, &mut world)?)]);
                }
                join(&mut entering, (truth != Truth::No).then(|| world.clone()));
                open.extend((truth != Truth::Yes || !exits).then_some((subject, world)));
            }
            if let Some(body) = item.cmd.as_ref().filter(|_| !entering.is_empty()) {
                entering = self.list(script, body, entering)?.all();
            }
            if !exits {
                falling.clone_from(&entering);
            }
            join(&mut after, entering);
            after = self.bound(after)?;
        }
        join(&mut after, open.into_iter().map(|(_, world)| world));
        Ok(Flow::either(after))
    }
}
