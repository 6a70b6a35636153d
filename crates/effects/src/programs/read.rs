//! Reads a section from the form that docs/programs.md describes.

use serde_json::{Map, Value};

use super::{
    Spellings,
    case::{Case, Patterns, WantedOption},
    role::{Operands, Role},
    section::{
        ArgumentSource, Finds, GrantExtent, Kind, Link, OptionSpec, Remote, Section, Sections,
        Walks,
    },
};
use crate::{Class, ClassSet, Truth};

/// What is wrong with an entry.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct EntryFault {
    /// The keys, and places in lists, that lead to it.
    pub path: Vec<String>,
    /// The cause.
    pub message: String,
}

impl From<String> for EntryFault {
    fn from(message: String) -> Self {
        Self { path: Vec::new(), message }
    }
}

pub(super) type Read<T> = Result<T, EntryFault>;

/// Notes that a fault in `read` lies under `key`.
pub(super) fn under<T>(key: &str, read: Read<T>) -> Read<T> {
    read.map_err(|mut fault| {
        fault.path.insert(0, key.to_owned());
        fault
    })
}

/// Where the sections that one names are found.
pub(super) trait Links {
    /// The section that is written, or numbered, in place.
    fn below(&self, value: &Value) -> Read<Link>;
    /// The section called `path`, such as `git log`.
    fn named(&self, path: &str) -> Read<Link>;
}

pub(super) fn section(value: &Value, links: &dyn Links) -> Read<Section> {
    let entries = match value {
        Value::Object(entries) => entries,
        _ if value == "group" => {
            return Ok(Section { has_subcommands: true, ..Section::default() });
        }
        _ => return Ok(Section { does: Some(classes(value)?), ..Section::default() }),
    };
    let like = entries.get("like").map(|path| under("like", links.named(text(path)?)));
    let mut section = like.transpose()?.map(|like| like.get().clone()).unwrap_or_default();
    if entries.contains_key("does") {
        section.says = None;
    }
    // Flags go first, so that an option that is also listed with a value takes it.
    let (flags, others): (Vec<_>, Vec<_>) = entries.iter().partition(|(key, _)| *key == "flags");
    for (key, value) in flags.into_iter().chain(others) {
        under(key, set(&mut section, key, value, links))?;
    }
    Ok(section)
}

fn set(section: &mut Section, key: &str, value: &Value, links: &dyn Links) -> Read<()> {
    let owned = |value| Ok::<_, EntryFault>(words(value)?.into_iter().map(Box::<str>::from));
    match key {
        "like" | "examples" => {}
        "does" => section.does = Some(classes(value)?),
        "says" => section.says = Some(text(value)?.into()),
        "acts-on" => section.acts_on = Some(text(value)?.into()),
        "usual-hosts" => section.usual_hosts.extend(owned(value)?),
        "target" => super::target::read_target(&mut section.target, value)?,
        "switches" => section.switches = super::target::read_switches(value)?,
        "cases" => {
            let Value::Array(cases) = value else { return expected("a list of cases") };
            let cases = cases.iter().enumerate().map(|(at, it)| under(&at.to_string(), case(it)));
            section.cases.splice(..0, cases.collect::<Read<Vec<_>>>()?);
        }
        "help-options" => section.help_options.extend(owned(value)?),
        "other-options" => {
            let choices = [("harmless", true), ("doubtful", false)];
            section.others_are_harmless = Some(choice(value, &choices)?)
        }
        "subcommands" => add_sections(&mut section.subcommands, value, links)?,
        "verbs" => add_sections(&mut section.verbs, value, links)?,
        "modules" => add_sections(&mut section.modules, value, links)?,
        "groups" => section.groups.extend(owned(value)?),
        "aliases" => each(value, |name, forms| {
            section.aliases.extend(words(forms)?.into_iter().map(|it| (it.into(), name.into())));
            Ok(())
        })?,
        "named" => section.named = Some(role(text(value)?)?),
        "operands" => section.operands = operands(words(value)?)?,
        "flags" => add_options(section, words(value)?, OptionSpec::default())?,
        "options" => each(value, |names, meaning| {
            add_options(section, names.split_whitespace().collect(), option(text(meaning)?)?)
        })?,
        "style" => words(value)?.into_iter().try_for_each(|word| set_style(section, word))?,
        "after-dashes" => section.after_dashes = Some(links.named(text(value)?)?),
        "means" | "may-mean" => each(value, |pattern, flags| {
            let truth = if key == "means" { Truth::Yes } else { Truth::Maybe };
            section.means.push((pattern.into(), Spellings::new(text(flags)?), truth));
            Ok(())
        })?,
        "altered-by" => section.altering.extend(owned(value)?.map(|it| it.to_lowercase().into())),
        "after" => each(value, |markers, word| {
            let role = role(text(word)?)?;
            let markers = markers.split_whitespace().map(str::to_ascii_lowercase);
            section.markers.extend(markers.map(|marker| (marker.into(), role)));
            Ok(())
        })?,
        _ => set_choice(section, key, value)?,
    }
    section.has_subcommands |= matches!(key, "subcommands" | "verbs" | "groups");
    Ok(())
}

/// The keys whose value is one of a few words.
fn set_choice(section: &mut Section, key: &str, value: &Value) -> Read<()> {
    match key {
        "grant" => {
            let choices = [("operand", GrantExtent::Operand), ("whole", GrantExtent::Whole)];
            section.grant = choice(value, &choices)?
        }
        "kind" => {
            let choices = [
                ("wrapper", Kind::Wrapper),
                ("launcher", Kind::Launcher),
                ("shell", Kind::Shell),
                ("foreign-shell", Kind::ForeignShell),
                ("patch", Kind::Patch),
            ];
            section.kind = choice(value, &choices)?
        }
        "feeds" => {
            let choices = [("input", ArgumentSource::Input), ("found", ArgumentSource::Found)];
            section.feed = choice(value, &choices)?
        }
        "walks" => section.walks = Some(choice(value, &Walks::WORDS)?),
        "finds" => {
            let choices = [("project", Finds::Project), ("download", Finds::Download)];
            section.finds = Some(choice(value, &choices)?)
        }
        "remote" => {
            let choices = [("machine", Remote::Machine), ("container", Remote::Container)];
            section.remote = Some(choice(value, &choices)?)
        }
        "input" => {
            let names = ["script", "sql", "python", "javascript", "code"];
            section.input = choice(value, &names.map(|name| (name, Role::from_word(name))))?
        }
        "dialect" => {
            let dialect = scripts::Dialect::from_word(text(value)?);
            section.dialect = Some(dialect.map_or_else(|| expected("a dialect of SQL"), Ok)?)
        }
        _ => return Err(format!("`{key}` is not a key of a program's entry").into()),
    }
    Ok(())
}

fn set_style(section: &mut Section, word: &str) -> Read<()> {
    let style = &mut section.style;
    *match word {
        "package-tool" => &mut style.package_tool,
        "web-client" => &mut style.web_client,
        "in-shell" => &mut style.in_shell,
        "assignments" => &mut style.assignments,
        "shares-options" => &mut style.shares_options,
        "whole-options" => &mut style.whole_options,
        "exact-options" => &mut style.exact_options,
        "any-case" => &mut style.any_case,
        "any-dashes" => &mut style.any_dashes,
        "separate-values" => &mut style.separate_values,
        "options-first" => &mut style.options_first,
        "bsd-order" => &mut style.bsd_order,
        "dashless-letters" => &mut style.dashless_letters,
        _ => return Err(format!("`{word}` is not a style").into()),
    } = true;
    Ok(())
}

pub(super) fn add_sections(sections: &mut Sections, value: &Value, links: &dyn Links) -> Read<()> {
    each(value, |names, value| {
        let link = links.below(value)?;
        for name in names.split(',').map(str::trim) {
            if name.is_empty() || name.contains(char::is_whitespace) {
                let help = "put commas between names, and a subcommand under `subcommands`";
                return Err(format!("`{name}` is not one word; {help}").into());
            }
            if name.contains(['"', '\'']) {
                return Err(format!("`{name}` has quotes; put them around all the names").into());
            }
            sections.add(name, link.clone());
        }
        Ok(())
    })
}

fn add_options(section: &mut Section, options: Vec<&str>, meaning: OptionSpec) -> Read<()> {
    for names in options {
        if let Some(name) = names.split('|').find(|name| !name.starts_with(['-', '+'])) {
            return Err(format!("`{name}` is not an option; one starts with a dash").into());
        }
        section.options.add(OptionSpec { names: Spellings::new(names), ..meaning.clone() });
    }
    Ok(())
}

/// Reads such as `read alters, then read...`.
fn option(meaning: &str) -> Read<OptionSpec> {
    let (own, then) = meaning.split_once(", then ").map_or((meaning, None), |(a, b)| (a, Some(b)));
    let then = then.map(|roles| operands(roles.split_whitespace().collect())).transpose()?;
    let mut option = OptionSpec { operands: then, ..OptionSpec::default() };
    for word in own.split_whitespace() {
        match word {
            "flag" => {}
            "attached" => option.attached = true,
            "number" => option.number = true,
            "alters" => option.alters = true,
            "edits" => option.edits = true,
            _ => {
                let (first, second) =
                    word.split_once('+').map_or((word, None), |(a, b)| (a, Some(b)));
                option.values.push(role(first)?);
                option.also = second.map(role).transpose()?.or(option.also);
            }
        }
    }
    Ok(option)
}

fn operands(words: Vec<&str>) -> Read<Operands> {
    let repeated = words.iter().position(|word| word.ends_with("..."));
    let roles = words.iter().map(|word| role(word.trim_end_matches("...")));
    Ok(Operands::new(roles.collect::<Read<_>>()?, repeated))
}

fn case(value: &Value) -> Read<Case> {
    let mut case = Case::default();
    let wanted = |value| -> Read<Vec<_>> {
        Ok(words(value)?.into_iter().map(WantedOption::new).collect::<Result<_, _>>()?)
    };
    let truth = |value: &Value| value.as_bool().map_or_else(|| expected("true or false"), Ok);
    let patterns = |value| Ok::<_, EntryFault>(Patterns::new(words(value)?.into_iter())?);
    for (key, value) in mapping(value)? {
        let read = match key.as_str() {
            "does" => classes(value).map(|does| case.does = does),
            "says" => text(value).map(|says| case.says = Some(says.into())),
            "with" => items(value).iter().map(wanted).collect::<Read<_>>().map(|it| case.with = it),
            "without" => wanted(value).map(|options| case.without = options),
            "operand" => patterns(value).map(|patterns| case.operand = Some(patterns)),
            "first" => patterns(value).map(|patterns| case.first = Some(patterns)),
            "last" => patterns(value).map(|patterns| case.last = Some(patterns)),
            "at-least" => (value.as_u64().and_then(|count| count.try_into().ok()))
                .map_or_else(|| expected("a count"), Ok)
                .map(|count| case.at_least = count),
            "dashes" => truth(value).map(|truth| case.dashes = Some(truth)),
            "runs-command" => truth(value).map(|truth| case.runs_command = Some(truth)),
            _ => Err(format!("`{key}` is not a key of a case").into()),
        };
        under(key, read)?;
    }
    if case.does.is_empty() { Err("a case needs `does`".to_owned().into()) } else { Ok(case) }
}

fn classes(value: &Value) -> Read<ClassSet> {
    let class = |word: &str| match (word, Class::from_word(word)) {
        ("discards", _) => Ok(ClassSet::DISCARDS),
        (_, Some(class)) => Ok(class.into()),
        _ => Err(format!("`{word}` is not one of {}", Class::ALL.map(Class::as_str).join(", "))),
    };
    let all = words(value)?
        .into_iter()
        .try_fold(ClassSet::NONE, |all, word| class(word).map(|it| all | it))?;
    if all.is_empty() { expected("at least one class") } else { Ok(all) }
}

fn role(word: &str) -> Read<Role> {
    Role::from_word(word).ok_or_else(|| format!("`{word}` is not a role").into())
}

fn choice<T: Copy>(value: &Value, choices: &[(&str, T)]) -> Read<T> {
    match choices.iter().find(|(word, _)| value == word) {
        Some((_, chosen)) => Ok(*chosen),
        None => {
            let words: Vec<_> = choices.iter().map(|(word, _)| *word).collect();
            expected(&format!("one of {}", words.join(", ")))
        }
    }
}

pub(super) fn each(value: &Value, mut read: impl FnMut(&str, &Value) -> Read<()>) -> Read<()> {
    mapping(value)?.iter().try_for_each(|(key, value)| under(key, read(key, value)))
}

fn mapping(value: &Value) -> Read<&Map<String, Value>> {
    value.as_object().map_or_else(|| expected("a mapping"), Ok)
}

pub(super) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

/// The words of a string, or of a list of them.
fn words(value: &Value) -> Read<Vec<&str>> {
    let texts = items(value).iter().map(text).collect::<Read<Vec<_>>>()?;
    Ok(texts.into_iter().flat_map(str::split_whitespace).collect())
}

pub(super) fn text(value: &Value) -> Read<&str> {
    value.as_str().map_or_else(|| expected("text"), Ok)
}

fn expected<T>(kind: &str) -> Read<T> {
    Err(format!("it must be {kind}").into())
}
