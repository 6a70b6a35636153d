//! Reads a justfile's items.

use std::{
    collections::{BTreeMap, HashMap},
    path::{Path, PathBuf},
};

use super::{
    expression::{Tokens, literal},
    justfile_in,
};
use crate::{
    deadline::Failure,
    tasks::files::{Files, joined},
};

const MAX_IMPORTS: usize = 64;
const SYSTEMS: [&str; 5] = ["linux", "macos", "unix", "windows", "openbsd"];

#[derive(Default)]
pub(super) struct Justfile {
    pub(super) path: PathBuf,
    pub(super) recipes: Vec<Recipe>,
    pub(super) variables: Vec<Variable>,
    pub(super) modules: BTreeMap<String, PathBuf>,
    pub(super) unread: Option<String>,
    aliases: HashMap<String, String>,
    /// Each with the first word of its value.
    settings: HashMap<String, String>,
    imported: Vec<PathBuf>,
}

pub(super) struct Variable {
    pub(super) name: String,
    pub(super) expression: String,
    pub(super) is_exported: bool,
    pub(super) file: PathBuf,
    pub(super) line: usize,
}

pub(super) struct Recipe {
    pub(super) name: String,
    pub(super) parameters: Vec<Parameter>,
    pub(super) dependencies: String,
    pub(super) body: Vec<(usize, String)>,
    pub(super) file: PathBuf,
    pub(super) line: usize,
    /// Each with its first argument.
    attributes: Vec<(String, String)>,
}

pub(super) struct Parameter {
    pub(super) name: String,
    pub(super) default: String,
    pub(super) is_variadic: bool,
    pub(super) is_exported: bool,
}

impl Recipe {
    pub(super) fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    fn is_for_this_system(&self) -> bool {
        SYSTEMS.iter().all(|system| self.attribute(system).is_none())
            || self.attribute("unix").or(self.attribute(std::env::consts::OS)).is_some()
    }
}

impl Justfile {
    pub(super) fn read(files: &Files, path: &Path) -> Result<Self, Failure> {
        let mut justfile = Self { path: path.to_owned(), ..Self::default() };
        justfile.import(files, path)?;
        Ok(justfile)
    }

    pub(super) fn setting(&self, name: &str) -> Option<&str> {
        self.settings.get(name).map(String::as_str)
    }

    /// Of several with one name, the justfile's own last one counts.
    pub(super) fn recipe(&self, name: &str) -> Option<&Recipe> {
        let name = self.aliases.get(name).map_or(name, String::as_str);
        let named = self.recipes.iter().filter(|it| it.name == name && it.is_for_this_system());
        named.max_by_key(|recipe| recipe.file == self.path)
    }

    fn import(&mut self, files: &Files, path: &Path) -> Result<(), Failure> {
        if self.imported.iter().any(|it| it == path) {
            return Ok(());
        } else if self.imported.len() == MAX_IMPORTS {
            return Err("it imports too many files".to_owned());
        }
        self.imported.push(path.to_owned());
        let text = files.text(path)?;
        let (mut rest, mut line, mut attributes) = (text.as_str(), 1, Vec::new());
        while !rest.is_empty() {
            files.deadline.left()?;
            let (item, after) = rest.split_at(Tokens::line_length(rest));
            let start = line;
            (rest, line) = (after, line + item.matches('\n').count());
            if item.starts_with('[') {
                attributes.extend(attributes_of(item));
            } else if Tokens::of(item).peek().is_some() {
                let attributes = std::mem::take(&mut attributes);
                let Some(mut recipe) = self.item(files, item, (path, start)) else { continue };
                let lines =
                    rest.split_inclusive('\n').take_while(|it| it.starts_with([' ', '\t', '\n']));
                let lines: Vec<_> = lines.collect();
                let indent = lines
                    .iter()
                    .find(|it| !it.trim().is_empty())
                    .map_or(0, |it| it.len() - it.trim_start().len());
                for text in lines {
                    let own = text.get(indent..).unwrap_or_default().trim_end_matches('\n');
                    recipe.body.extend(
                        (!own.is_empty() || !recipe.body.is_empty())
                            .then(|| (line, own.to_owned())),
                    );
                    (rest, line) = (&rest[text.len()..], line + 1);
                }
                self.recipes.push(Recipe { attributes, ..recipe });
            }
        }
        Ok(())
    }

    /// Takes in one item, and gives it back if it starts a recipe.
    fn item(&mut self, files: &Files, item: &str, (path, line): (&Path, usize)) -> Option<Recipe> {
        let words: Vec<_> = Tokens::of(item).take(8).collect();
        let folder = path.parent()?;
        let text = |word: &str| literal(word).unwrap_or_else(|| word.to_owned());
        let is_recipe = Tokens::of(item).find(|it| matches!(*it, ":" | ":=")) == Some(":");
        match words.as_slice() {
            _ if is_recipe => return recipe(item, path, line),
            ["alias", name, ":=", recipe, ..] => {
                drop(self.aliases.insert(text(name), text(recipe)))
            }
            ["export", name, ":=", ..] | [name, ":=", ..] => self.variables.push(Variable {
                name: text(name),
                expression: item.split_once(":=")?.1.to_owned(),
                is_exported: words[1] != ":=",
                file: path.to_owned(),
                line,
            }),
            ["set", name, rest @ ..] => {
                let value = rest.iter().find(|word| !matches!(**word, ":=" | "["));
                self.settings.insert(text(name), text(value.unwrap_or(&"true")));
            }
            ["import", .., name] => {
                let imported = joined(folder, text(name));
                if words[1] != "?" || imported.exists() {
                    self.unread = self.import(files, &imported).err().or(self.unread.take());
                }
            }
            ["mod", "?", name, rest @ ..] | ["mod", name, rest @ ..] => {
                let place = joined(folder, text(rest.first().unwrap_or(name)));
                let named =
                    [place.clone(), folder.join(format!("{name}.just")), place.join("mod.just")];
                let found =
                    named.into_iter().find(|it| it.is_file()).or_else(|| justfile_in(&place));
                self.modules.extend(found.map(|found| (text(name), found)));
            }
            ["unexport", _] => {}
            _ => {
                self.unread =
                    Some(format!("line {line} of {} is not understood", files.shown(path)))
            }
        }
        None
    }
}

fn attributes_of(item: &str) -> Vec<(String, String)> {
    let mut attributes = Vec::<(String, String)>::new();
    for token in Tokens::of(item) {
        match (literal(token), attributes.last_mut()) {
            (Some(text), Some((_, value))) if value.is_empty() => *value = text,
            (None, _) if token.starts_with(char::is_alphabetic) => {
                attributes.push((token.to_owned(), String::new()))
            }
            _ => {}
        }
    }
    attributes
}

fn recipe(head: &str, file: &Path, line: usize) -> Option<Recipe> {
    let mut tokens = Tokens::of(head.trim_start_matches('@'));
    let (name, mut parameters) = (tokens.next()?.to_owned(), Vec::new());
    while !tokens.eat(":") {
        let (is_variadic, is_exported) = (tokens.eat("+") || tokens.eat("*"), tokens.eat("$"));
        let name = tokens.next()?.to_owned();
        let default = if tokens.eat("=") { tokens.skip_value() } else { "" };
        parameters.push(Parameter { name, default: default.to_owned(), is_variadic, is_exported });
    }
    let (dependencies, file) = (tokens.rest().to_owned(), file.to_owned());
    Some(Recipe {
        name,
        parameters,
        dependencies,
        body: Vec::new(),
        file,
        line,
        attributes: Vec::new(),
    })
}
