//! Reads a makefile's lines into variables and rules.

use std::{path::Path, rc::Rc};

use effects::Truth;

use super::{
    Assignment, Location, Make, Origin, Rule, Stopped, Variable,
    expand::{closing, find_outside},
    is_unsure,
};
use crate::tasks::files::joined;

const OPERATORS: [&str; 7] = [":::=", "::=", ":=", "+=", "?=", "!=", "="];
const MAX_MAKEFILES: usize = 256;

/// An `if` that has not ended yet.
struct Conditional {
    /// Whether the current branch is taken.
    is_taken: Truth,
    /// Whether it or an earlier one is.
    was_taken: Truth,
}

/// The lines of `text` with their numbers. One that ends in a backslash goes on in the next.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let (mut rest, mut number) = (text, 1);
    std::iter::from_fn(move || {
        let goes_on =
            |end: &usize| rest[..*end].bytes().rev().take_while(|it| *it == b'\\').count() % 2 == 1;
        let end = rest.match_indices('\n').map(|(at, _)| at).find(|end| !goes_on(end));
        let line = (number, &rest[..end.unwrap_or(rest.len())]);
        let is_at_end = rest.is_empty();
        number += 1 + line.1.matches('\n').count();
        rest = end.map_or("", |end| &rest[end + 1..]);
        (!is_at_end).then_some(line)
    })
}

fn on_one_line(line: &str) -> String {
    let mut parts = line.split("\\\n");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |mut all, part| {
        all.truncate(all.trim_end().len());
        all + " " + part.trim_start()
    })
}

fn without_comment(line: &str) -> String {
    line[..find_outside(line, b"#").unwrap_or(line.len())].replace("\\#", "#")
}

fn first_word(line: &str) -> (&str, &str) {
    let line = line.trim_start();
    let (word, rest) = line.split_at(line.find([' ', '\t', '(']).unwrap_or(line.len()));
    (word, rest.trim_start())
}

/// The line without words such as `export`, and an assignment that has only their meaning.
fn modified(mut line: &str) -> (&str, Assignment) {
    let (name, value) = (String::new(), String::new());
    let mut assignment =
        Assignment { name, operator: "=", value, origin: Origin::File, exports: false };
    loop {
        match first_word(line) {
            (_, rest) if rest.starts_with([':', '=', '+', '?', '!']) => break,
            (word @ ("export" | "override" | "private"), rest) => {
                assignment.exports |= word == "export";
                assignment.origin =
                    if word == "override" { Origin::Override } else { assignment.origin };
                line = rest;
            }
            _ => break,
        }
    }
    (line.trim_start(), assignment)
}

/// Its name is not expanded yet.
fn assignment(line: &str) -> Option<Assignment> {
    let (line, modifiers) = modified(line);
    let at = find_outside(line, b":=")?;
    let at = at - usize::from(line[at..].starts_with('=') && line[..at].ends_with(['+', '?', '!']));
    let operator = OPERATORS.into_iter().find(|operator| line[at..].starts_with(operator))?;
    let (name, value) =
        (line[..at].trim().to_owned(), line[at + operator.len()..].trim_start().to_owned());
    find_outside(&name, b" \t;").is_none().then_some(Assignment {
        name,
        operator,
        value,
        ..modifiers
    })
}

/// The two sides of `ifeq (a,b)` or `ifeq "a" "b"`.
fn sides(text: &str) -> Option<(&str, &str)> {
    if text.starts_with('(') {
        let inside = &text[1..closing(text)?];
        let comma = find_outside(inside, b",")?;
        return Some((inside[..comma].trim_end(), inside[comma + 1..].trim_start()));
    }
    fn quoted(text: &str) -> Option<(&str, &str)> {
        let quote = text.chars().next().filter(|c| matches!(c, '"' | '\''))?;
        text[1..].split_once(quote)
    }
    let (left, rest) = quoted(text)?;
    Some((left, quoted(rest.trim_start())?.0))
}

impl Make<'_> {
    pub(super) fn set_from_line(&mut self, word: &str) -> Result<(), Stopped> {
        let own = assignment(word).map(|it| Assignment {
            origin: Origin::CommandLine,
            exports: true,
            ..it
        });
        own.map_or(Ok(()), |own| self.assign(&own))
    }

    pub(super) fn include(&mut self, name: &str, is_needed: bool) -> Result<(), Stopped> {
        let folders = [&self.folder].into_iter().chain(&self.include_folders);
        let path = folders.map(|folder| joined(folder, name)).find(|path| path.exists());
        let text = match &path {
            _ if self.makefiles.len() >= MAX_MAKEFILES => {
                Err("it includes too many files".to_owned())
            }
            _ if is_unsure(name) => Err("the name of an included file is computed".to_owned()),
            Some(path) => self.files.text(path),
            None => Err(format!("there is no {name}")),
        };
        if self.makefiles.len() < MAX_MAKEFILES {
            self.makefiles.push(name.to_owned());
        }
        match (text, path) {
            (Ok(text), Some(path)) => {
                let list = Variable::plain(&self.makefiles.join(" "), Origin::File);
                self.variables.insert("MAKEFILE_LIST".to_owned(), list);
                let outer = self.at.clone();
                self.deeper(|make| make.parse(&text, Some(path.into())))?;
                self.at = outer;
            }
            (Err(why), path) if is_needed || path.is_some() || is_unsure(name) => {
                self.has_unread_variables = true;
                self.leave_unread(why);
            }
            _ => {}
        }
        Ok(())
    }

    /// Without a `file`, the text is that of an `$(eval)` in the current line.
    pub(super) fn parse(&mut self, text: &str, file: Option<Rc<Path>>) -> Result<(), Stopped> {
        let (mut open, outer_doubts) = (Vec::<Conditional>::new(), self.doubts);
        let (mut lines, mut rule) = (lines(text), None::<usize>);
        while let Some((number, raw)) = lines.next() {
            self.spend(raw.len() + open.len() * 8)?;
            if let Some(file) = &file {
                self.at = Location(Rc::clone(file), number);
            }
            let is_skipped = open.iter().any(|it| it.is_taken == Truth::No);
            self.doubts =
                outer_doubts + open.iter().filter(|it| it.is_taken == Truth::Maybe).count();
            let prefix = self.variables.get(".RECIPEPREFIX").and_then(|it| it.value.chars().next());
            if let (Some(rule), Some(command)) = (rule, raw.strip_prefix(prefix.unwrap_or('\t'))) {
                let command = command.replace(&format!("\\\n{}", prefix.unwrap_or('\t')), "\\\n");
                self.rules[rule].recipe.extend((!is_skipped).then(|| (self.at.clone(), command)));
                continue;
            }
            let whole = on_one_line(raw);
            let line = without_comment(&whole);
            if line.trim().is_empty() || self.conditional(&line, &mut open)? {
                continue;
            }
            let (plain, modifiers) = modified(&line);
            if let ("define", head) = first_word(plain) {
                let value = definition(&mut lines);
                let head = assignment(head)
                    .unwrap_or(Assignment { name: head.trim().to_owned(), ..modifiers.clone() });
                if !is_skipped {
                    let name = self.expand(&head.name)?;
                    self.assign(&Assignment { name, operator: head.operator, value, ..modifiers })?;
                }
            } else if !is_skipped {
                rule = self.statement(&line, &whole)?;
            }
        }
        self.doubts = outer_doubts;
        Ok(())
    }

    /// Says whether `line` is a part of a conditional.
    fn conditional(&mut self, line: &str, open: &mut Vec<Conditional>) -> Result<bool, Stopped> {
        let (word, rest) = first_word(line);
        let (earlier, (test, rest)) = match word {
            "endif" => return Ok(open.pop().is_some()),
            "else" => (open.pop().map_or(Truth::No, |it| it.was_taken), first_word(rest)),
            "ifeq" | "ifneq" | "ifdef" | "ifndef" => (Truth::No, (word, rest)),
            _ => return Ok(false),
        };
        let is_skipped = earlier == Truth::Yes || open.iter().any(|it| it.is_taken == Truth::No);
        let holds = match test {
            _ if is_skipped => Truth::No,
            "ifeq" => self.are_equal(rest)?,
            "ifneq" => !self.are_equal(rest)?,
            "ifdef" => self.is_defined(rest)?,
            "ifndef" => !self.is_defined(rest)?,
            _ => Truth::Yes,
        };
        open.push(Conditional { is_taken: holds.and(!earlier), was_taken: holds.or(earlier) });
        Ok(true)
    }

    fn are_equal(&mut self, text: &str) -> Result<Truth, Stopped> {
        let Some((left, right)) = sides(text) else { return Ok(Truth::Maybe) };
        let (left, right) = (self.expand(left)?, self.expand(right)?);
        Ok(if is_unsure(&left) || is_unsure(&right) {
            Truth::Maybe
        } else {
            (left == right).into()
        })
    }

    fn is_defined(&mut self, text: &str) -> Result<Truth, Stopped> {
        let name = self.expand(text.trim())?;
        Ok(match self.variable(&name) {
            Some(variable) if *variable.value == *"…" => Truth::Maybe,
            Some(variable) => (!variable.value.is_empty()).into(),
            None => Truth::Maybe.and((self.has_unread_variables || is_unsure(&name)).into()),
        })
    }

    /// Takes in a line, which `whole` has with its comment, and gives the rule that it starts.
    fn statement(&mut self, line: &str, whole: &str) -> Result<Option<usize>, Stopped> {
        if let Some(own) = assignment(line) {
            let name = self.expand(&own.name)?;
            return self.assign(&Assignment { name, ..own }).map(|()| None);
        }
        match first_word(line) {
            (_, rest) if rest.starts_with(':') => return self.rule(line, whole),
            (word @ ("include" | "-include" | "sinclude"), names) => {
                for name in self.expand(names)?.split_whitespace() {
                    let found = name
                        .contains('*')
                        .then(|| self.files.matching(&self.folder, name))
                        .transpose()?;
                    for path in found.unwrap_or_else(|| vec![name.into()]) {
                        self.include(&path.to_string_lossy(), word == "include")?;
                    }
                }
            }
            (word @ ("export" | "unexport"), "") => self.exports_all = word == "export",
            (word @ ("export" | "unexport"), names) => {
                let names = self.expand(names)?;
                self.exported
                    .extend(names.split_whitespace().map(|it| (it.to_owned(), word == "export")));
            }
            ("undefine", name) => drop(self.variables.remove(name.trim())),
            ("vpath", _) => {}
            _ => return self.rule(line, whole),
        }
        Ok(None)
    }

    fn rule(&mut self, line: &str, whole: &str) -> Result<Option<usize>, Stopped> {
        let Some(colon) = find_outside(line, b":") else {
            // A call of a function, which may give a whole rule.
            let text = self.expand(line)?.replace('$', "$$");
            return if find_outside(&text, b":").is_some() {
                self.rule(&text, &text)
            } else {
                Ok(None)
            };
        };
        let targets = self.expand(line[..colon].trim_end_matches('&'))?;
        let targets: Vec<_> = targets
            .split_whitespace()
            .map(|it| it.trim_start_matches("./").replace("\\:", ":"))
            .collect();
        let (rest, has_two_colons) =
            (line[colon..].trim_start_matches(':'), line[colon..].starts_with("::"));
        if let Some(own) = assignment(rest) {
            self.spend(targets.len().saturating_mul(rest.len() + 64))?;
            self.target_variables.extend(targets.into_iter().map(|target| (target, own.clone())));
            return Ok(None);
        }
        let semicolon = find_outside(rest, b";");
        let command = semicolon.and(find_outside(whole, b";")).map(|at| whole[at + 1..].to_owned());
        let rest = self.expand(&rest[..semicolon.unwrap_or(rest.len())])?;
        let (static_pattern, prerequisites) = match find_outside(&rest, b":") {
            Some(colon) => (Some(rest[..colon].trim().to_owned()), &rest[colon + 1..]),
            None => (None, rest.as_str()),
        };
        let place = self.rules.len();
        let is_goal = |target: &&String| {
            !target.contains('%') && (!target.starts_with('.') || target.contains('/'))
        };
        if let Some(first) = targets.iter().find(is_goal)
            && self.variables.get(".DEFAULT_GOAL").is_none_or(|it| it.value.is_empty())
        {
            self.variables
                .insert(".DEFAULT_GOAL".to_owned(), Variable::plain(first, Origin::Default));
        }
        if targets.iter().any(|target| target.contains('%')) {
            self.pattern_rules.push(place);
        } else if targets.iter().any(|target| is_unsure(target)) {
            self.leave_unread("the name of a target is computed");
        }
        targets
            .iter()
            .for_each(|target| self.rules_of.entry(target.clone()).or_default().push(place));
        self.rules.push(Rule {
            targets,
            static_pattern,
            prerequisites: prerequisites.replace("\\:", ":"),
            recipe: Vec::from_iter(command.map(|command| (self.at.clone(), command))),
            is_one_of_several: has_two_colons || self.doubts > 0,
        });
        Ok(Some(place))
    }
}

/// The lines up to the `endef`.
fn definition<'t>(lines: &mut impl Iterator<Item = (usize, &'t str)>) -> String {
    let mut depth = 1;
    let inside = lines.map(|(_, line)| line).take_while(|line| {
        match first_word(modified(line).0).0 {
            "define" if !line.starts_with('\t') => depth += 1,
            "endef" => depth -= 1,
            _ => {}
        }
        depth > 0
    });
    inside.collect::<Vec<_>>().join("\n")
}
