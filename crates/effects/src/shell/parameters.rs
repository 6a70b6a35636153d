//! Expands `$name` and the operators of `${...}`.

use super::{
    Shell, Walked,
    expand::{Fields, Style},
    secrets::is_secret_name,
    syntax::{Operator, Parameter, Piece, Word},
    world::World,
};
use crate::pattern::{
    Glob, escape,
    symbolic::{self, NUMBER, ONE, VARIABLE},
};
use crate::{folders::TEMPORARY_VARIABLE, lists};

/// Trimming by a pattern tries every length, so it is done only on short values.
const MAX_TRIMMED: usize = 256;

/// The characters at which unquoted expansions are split.
pub(super) fn separators(world: &World) -> &str {
    world
        .variable("IFS")
        .and_then(|variable| variable.values.first())
        .map_or(" \t\n", String::as_str)
}

/// Whether `value` may be any number of words, so that what follows it has no fixed place.
fn is_many(value: &str) -> bool {
    symbolic::splits(value) || symbolic::has_globs(value)
}

impl Shell<'_> {
    /// The elements of `name`, if the line or the event fixes them. An unset variable has none.
    pub(super) fn values(&self, name: &str, world: &World) -> Option<Vec<String>> {
        if let Some(variable) = world.variable(name) {
            return Some(variable.values.clone());
        }
        let one = |value: &str| Some(vec![value.to_owned()]);
        match name {
            "HOME" => one(&self.resolver.home()),
            "PWD" => one(&world.cwd),
            "OLDPWD" => one(world.scope().previous_directory.as_deref()?),
            "IFS" => one(separators(world)),
            "@" | "*" => Some(world.scope().positional.as_deref()?.to_vec()),
            "!" => one(&symbolic::JOB.to_string()),
            "#" if self.context.in_task() => {
                let known = world.scope().positional.as_deref();
                let known = known.filter(|values| !values.iter().any(|value| is_many(value)));
                one(&known.map_or_else(|| NUMBER.to_string(), |values| values.len().to_string()))
            }
            "?" | "$" | "#" | "RANDOM" | "SECONDS" | "LINENO" | "PPID" | "BASHPID" | "UID"
            | "EUID" | "PIPESTATUS" => one(&NUMBER.to_string()),
            _ if lists::TEMPORARY_VARIABLES.has(name) => one(TEMPORARY_VARIABLE),
            _ => None,
        }
    }

    pub(super) fn scalar(&self, name: &str, world: &World) -> Option<String> {
        self.values(name, world).map(|values| values.into_iter().next().unwrap_or_default())
    }

    pub(super) fn parameter(
        &mut self,
        parameter: &Parameter,
        quoted: bool,
        fields: &mut Fields,
        world: &mut World,
    ) -> Walked<()> {
        let all = parameter
            .index
            .as_ref()
            .and_then(Word::bare)
            .or(Some(parameter.name.as_str()))
            .filter(|all| matches!(*all, "@" | "*"));
        let values = self.select(parameter, all.is_some(), world)?;
        // Whether it is set, as `${name:-word}` and its like ask.
        let is_set = |colon: bool| match values.as_deref()? {
            [] => Some(false),
            [value] if value.is_empty() => Some(!colon),
            [value] if value.chars().all(symbolic::is_hole) => None,
            _ => Some(true),
        };
        let values = match &parameter.operator {
            Operator::Default { word, colon, assigns } if is_set(*colon) == Some(false) => {
                if !assigns {
                    return self.pieces(&word.pieces, true, fields, world);
                }
                let value = vec![self.expand_whole(word, world)?];
                self.assign(world, &parameter.name, value.clone())?;
                value
            }
            Operator::Default { word, colon, assigns } => {
                let default = self.expand_whole(word, world)?;
                let is_sure = is_set(*colon).is_some();
                let mut values = values.unwrap_or_default();
                if !is_sure {
                    values.push(default);
                    values = vec![self.hole(values, all.is_some())?.to_string()];
                    if *assigns {
                        self.assign(world, &parameter.name, values.clone())?;
                    }
                }
                values
            }
            Operator::Alternative { word, colon } => match is_set(*colon) {
                Some(true) => return self.pieces(&word.pieces, true, fields, world),
                set => {
                    let alternative = vec![self.expand_whole(word, world)?];
                    if set.is_some() {
                        Vec::new()
                    } else {
                        vec![self.hole(alternative, false)?.to_string()]
                    }
                }
            },
            operator => {
                let values =
                    values.unwrap_or_else(|| vec![symbolic::hole(0, all.is_some()).to_string()]);
                self.operate(operator, values, all.is_some(), world)?
            }
        };
        self.spend_on(&values)?;
        if world.scope().traces {
            self.classify_traced(&values);
        }

        let separators = separators(world);
        let is_one_word = matches!(parameter.operator, Operator::None)
            && world.variable(&parameter.name).is_some_and(|variable| variable.is_one_word)
            && world.variable("IFS").is_none();
        if (quoted || is_one_word) && all != Some("@") {
            let joint = separators.chars().next().map(String::from).unwrap_or_default();
            fields.push_quoted(&symbolic::with_splitting(&values.join(&joint), false));
            return Ok(());
        }
        for (at, value) in values.iter().enumerate() {
            if at > 0 {
                fields.separate();
            }
            match quoted {
                true => fields.push_quoted(value),
                false if symbolic::has_wild(separators) => {
                    fields.push_quoted(&self.hole(vec![value.clone()], true)?.to_string())
                }
                false => fields.push_unquoted(value, separators),
            }
        }
        Ok(())
    }

    /// The elements that the name and the subscript pick, or `None` if nothing is known of them.
    fn select(
        &mut self,
        parameter: &Parameter,
        all: bool,
        world: &mut World,
    ) -> Walked<Option<Vec<String>>> {
        let (name, position) = match (parameter.name.parse::<usize>(), &parameter.index) {
            (Ok(0), _) => ("0", Some(0)),
            (Ok(position), _) => ("@", Some(position - 1)),
            (_, Some(index)) if !all => {
                self.arithmetic(index, world)?;
                (parameter.name.as_str(), index.bare().and_then(|index| index.parse().ok()))
            }
            _ => (parameter.name.as_str(), Some(0)),
        };
        let Some(values) = self.values(name, world) else { return self.inherited(name, all) };
        Ok(Some(match position {
            _ if all => values,
            Some(position) if !values.iter().take(position).any(|value| is_many(value)) => {
                values.into_iter().nth(position).into_iter().collect()
            }
            _ => vec![self.hole(values, false)?.to_string()],
        }))
    }

    /// A hole that remembers its variable, for the few whose values are followed.
    fn inherited(&mut self, name: &str, all: bool) -> Walked<Option<Vec<String>>> {
        let is_secret = is_secret_name(name);
        self.has_read_secret |= is_secret;
        // A hook can look up the value of any, where it says where a command lands.
        if !is_secret && !name.ends_with("PATH") && self.resolver.machine.is_none() {
            return Ok(None);
        }
        Ok(Some(vec![self.hole(vec![format!("{VARIABLE}{name}")], all)?.to_string()]))
    }

    fn operate(
        &mut self,
        operator: &Operator,
        values: Vec<String>,
        all: bool,
        world: &mut World,
    ) -> Walked<Vec<String>> {
        let mut names = values.clone();
        let changed: Option<Vec<String>> = match operator {
            Operator::None | Operator::Default { .. } | Operator::Alternative { .. } => {
                return Ok(values);
            }
            Operator::Length => Some(vec![NUMBER.to_string()]),
            Operator::Required(message) => {
                self.expand_whole(message, world).map(|_| Some(values))?
            }
            Operator::Indirect => {
                let target =
                    values.first().filter(|_| !all).and_then(|name| self.values(name, world));
                names.extend(target.iter().flatten().cloned());
                for name in values.iter().filter(|name| is_secret_name(name)) {
                    names.extend(self.inherited(name, all)?.into_iter().flatten());
                }
                target.filter(|target| target.len() == 1)
            }
            Operator::Case { upper } => Some(
                values
                    .iter()
                    .map(|value| if *upper { value.to_uppercase() } else { value.to_lowercase() })
                    .collect(),
            ),
            Operator::Trim { pattern, suffix, longest } => {
                let pattern = self.literal_pattern(pattern, world)?;
                self.spend(values.len() * MAX_TRIMMED * 8)?;
                pattern.and_then(|pattern| {
                    values.iter().map(|value| trim(value, &pattern, *suffix, *longest)).collect()
                })
            }
            Operator::Replace { pattern, with, all } => {
                let (pattern, with) =
                    (self.literal_pattern(pattern, world)?, self.expand_whole(with, world)?);
                self.spend(
                    values.iter().map(String::len).sum::<usize>().saturating_mul(with.len()),
                )?;
                let pattern = pattern.filter(|pattern| {
                    !pattern.is_empty()
                        && !symbolic::has_marks(pattern)
                        && !with.contains(['&', '\\', '\''])
                });
                let replace = |value: &String| {
                    let pattern = pattern.as_deref().filter(|_| !symbolic::has_wild(value))?;
                    Some(value.replacen(pattern, &with, if *all { value.len() } else { 1 }))
                };
                let replaced = values.iter().map(replace).collect();
                names.push(with);
                replaced
            }
            Operator::Slice(bounds) => {
                let bounds = self.expand_whole(bounds, world)?;
                self.evaluate(&bounds, world)?;
                values
                    .first()
                    .filter(|_| !all)
                    .and_then(|value| slice(value, &bounds))
                    .map(|value| vec![value])
            }
            Operator::Prompt => {
                self.unknown("`@P` runs whatever substitutions a variable holds");
                values.iter().try_for_each(|value| self.run_substitutions(value, world))?;
                None
            }
            Operator::Other(word) => self.expand_whole(word, world).map(|_| None)?,
        };
        changed.map_or_else(|| Ok(vec![self.hole(names, all)?.to_string()]), Ok)
    }

    /// A pattern of `${name#pattern}` and its like, unless it is computed or has a class.
    pub(super) fn literal_pattern(
        &mut self,
        pattern: &Word,
        world: &mut World,
    ) -> Walked<Option<String>> {
        let is_plain = pattern.pieces.iter().all(|piece| {
            matches!(piece, Piece::Quoted(_))
                || matches!(piece, Piece::Bare(text) if !text.contains(['[', '(']))
        });
        let text = self.expand_as(Style::Pattern, pattern, world)?;
        let is_exact =
            if is_plain { !world.scope().globs_dotfiles } else { !symbolic::has_wild(&text) };
        Ok((is_exact && text.len() <= MAX_TRIMMED).then_some(text))
    }
}

fn trim(value: &str, pattern: &str, suffix: bool, longest: bool) -> Option<String> {
    if !symbolic::has_wild(pattern) {
        let trimmed =
            if suffix { value.strip_suffix(pattern) } else { value.strip_prefix(pattern) };
        return trimmed.or((!symbolic::has_wild(value)).then_some(value)).map(str::to_owned);
    }
    if symbolic::has_marks(value) || value.len() > MAX_TRIMMED {
        return None;
    }
    let glob =
        Glob::new(&escape(pattern).replace(ONE, "?").replace(symbolic::is_glob, "*")).ok()?;
    let mut cuts = (0..=value.len()).filter_map(|at| value.split_at_checked(at));
    let matches = |(head, tail): &(&str, &str)| glob.is_match(if suffix { tail } else { head });
    let cut = if suffix == longest { cuts.find(matches) } else { cuts.rfind(matches) };
    Some(cut.map_or(value, |(head, tail)| if suffix { head } else { tail }).to_owned())
}

/// `${name:offset:length}`, where both are plain numbers.
fn slice(value: &str, bounds: &str) -> Option<String> {
    let number =
        |text: &str| text.parse::<usize>().ok().filter(|number| number.to_string() == text);
    let (offset, length) = match bounds.split_once(':') {
        Some((offset, length)) => (number(offset)?, number(length)?),
        None => (number(bounds)?, usize::MAX),
    };
    value.is_ascii().then(|| value.chars().skip(offset).take(length).collect())
}
