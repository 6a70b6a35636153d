//! What `just` would run, from a reading of its justfile.

mod expression;
mod parse;

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    path::{Path, PathBuf},
};

use effects::{COMPUTED, Task, quoting::quoted};
use expression::Tokens;
use parse::{Justfile, Recipe};
use policy::detect::is_secret_setting;

use super::{
    MAX_READ_BYTES, Reading, TOO_LONG,
    arguments::Arguments,
    files::{Files, is_for_shell, is_shell, joined},
};
use crate::deadline::Failure;

const MAX_DEPTH: usize = 32;
const MAX_MODULE_DEPTH: usize = 3;
const MAX_STEPS: usize = 5_000;

/// One justfile or module, as it is run.
struct Run<'r> {
    files: &'r Files<'r>,
    justfile: &'r Justfile,
    /// Where the call starts.
    start: &'r Path,
    folder: PathBuf,
    env: &'r BTreeMap<String, String>,
    values: HashMap<String, String>,
    parameters: HashMap<String, String>,
    /// The recipe, the file and the line being read.
    at: (String, PathBuf, usize),
    done: HashSet<(String, Vec<String>)>,
    depth: usize,
    /// The size of all the values so far.
    bytes: usize,
    task: Task,
}

fn justfile_in(folder: &Path) -> Option<PathBuf> {
    let names = ["justfile", "Justfile", ".justfile", "JUSTFILE", ".Justfile"];
    names.into_iter().map(|name| folder.join(name)).find(|path| path.exists())
}

pub(super) fn read(
    files: &Files,
    arguments: &Arguments,
    env: &BTreeMap<String, String>,
) -> Reading {
    let first = arguments.operands().next().map_or(arguments.all.len(), |(at, _)| at);
    let options = arguments.before(first);
    let only_looks = [
        "--list",
        "--dry-run",
        "--show",
        "--summary",
        "--dump",
        "--variables",
        "--fmt",
        "--command",
        "--init",
    ];
    if options.has(&only_looks) {
        return Ok(None);
    }
    let mut words: Vec<_> = arguments.all[first..].iter().map(|arg| arg.text.clone()).collect();
    let mut values = HashMap::new();
    for setting in options.all.windows(3).filter(|words| words[0].text == "--set") {
        values.insert(setting[1].text.clone(), setting[2].text.clone());
    }
    while let Some((name, value)) = words.first().and_then(|word| word.split_once('=')) {
        values.insert(name.to_owned(), value.to_owned());
        words.remove(0);
    }
    let mut folder = arguments.start.clone();
    if let Some((inside, name)) = words.first().and_then(|word| word.rsplit_once('/')) {
        (folder, words[0]) = (joined(&folder, inside), name.to_owned());
        words.retain(|word| !word.is_empty());
    }
    let named = options.values("--justfile").pop().map(|path| joined(&arguments.start, path));
    let path =
        named.or_else(|| folder.ancestors().find_map(justfile_in)).ok_or("there is no justfile")?;
    let justfile = Justfile::read(files, &path)?;
    let mut run = Run::new(files, &justfile, (&arguments.start, env));
    if !options.values("--working-directory").is_empty() {
        run.folder.clone_from(&arguments.folder);
    }
    run.values = values;
    let stopped = run.call(words).err();
    Ok(Some(Task { unread: stopped.or(run.task.unread), steps: run.task.steps }))
}

impl<'r> Run<'r> {
    fn new(
        files: &'r Files<'r>,
        justfile: &'r Justfile,
        (start, env): (&'r Path, &'r BTreeMap<String, String>),
    ) -> Self {
        let own = justfile.path.parent().unwrap_or(start);
        let folder = joined(own, justfile.setting("working-directory").unwrap_or_default());
        let task = Task { steps: Vec::new(), unread: justfile.unread.clone() };
        let at = (String::new(), justfile.path.clone(), 1);
        let (values, parameters, done) = Default::default();
        Self {
            files,
            justfile,
            start,
            folder,
            env,
            values,
            parameters,
            at,
            done,
            depth: 0,
            bytes: 0,
            task,
        }
    }

    /// Runs the recipes that `words` name, each with as many arguments as it takes.
    fn call(&mut self, mut words: Vec<String>) -> Result<(), Failure> {
        let justfile = self.justfile;
        self.work_out_variables()?;
        if words.is_empty() {
            let marked =
                justfile.recipes.iter().find(|recipe| recipe.attribute("default").is_some());
            let first = justfile.recipes.iter().find(|recipe| recipe.file == justfile.path);
            words.extend(marked.or(first).map(|recipe| recipe.name.clone()));
        }
        while !words.is_empty() {
            let name = words.remove(0);
            let (module, rest) = name.split_once("::").unwrap_or((&name, ""));
            if let Some(path) = justfile.modules.get(module) {
                words.splice(0..0, (!rest.is_empty()).then(|| rest.to_owned()));
                return self.in_module(path, |run| run.call(words));
            }
            let recipe =
                justfile.recipe(&name).ok_or_else(|| format!("there is no recipe `{name}`"))?;
            let takes_all = recipe.parameters.last().is_some_and(|it| it.is_variadic);
            let count =
                if takes_all { words.len() } else { recipe.parameters.len().min(words.len()) };
            self.recipe(recipe, words.drain(..count).collect())?;
        }
        Ok(())
    }

    /// just does so at its start, for its modules too, and so runs the commands in them.
    fn work_out_variables(&mut self) -> Result<(), Failure> {
        let justfile = self.justfile;
        justfile.variables.iter().try_for_each(|it| self.variable(&it.name).map(drop))?;
        if self.depth < MAX_MODULE_DEPTH {
            for path in justfile.modules.values() {
                let failure = self.in_module(path, |run| run.work_out_variables()).err();
                self.task.unread = self.task.unread.take().or(failure);
            }
        }
        Ok(())
    }

    fn in_module(
        &mut self,
        path: &Path,
        walk: impl FnOnce(&mut Run) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let module = Justfile::read(self.files, path)?;
        let mut run = Run::new(self.files, &module, (self.start, self.env));
        run.depth = self.depth;
        let result = run.deeper(walk);
        self.task.steps.append(&mut run.task.steps);
        self.task.unread = self.task.unread.take().or(run.task.unread);
        result
    }

    fn deeper<T>(
        &mut self,
        walk: impl FnOnce(&mut Self) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        self.files.deadline.left()?;
        if self.depth == MAX_DEPTH
            || self.task.steps.len() > MAX_STEPS
            || self.bytes > MAX_READ_BYTES
        {
            return Err("the justfile is too large to follow".to_owned());
        }
        self.depth += 1;
        let result = walk(self);
        self.depth -= 1;
        result
    }

    fn variable(&mut self, name: &str) -> Result<String, Failure> {
        if let Some(value) = self.parameters.get(name).or_else(|| self.values.get(name)) {
            return Ok(value.clone());
        }
        let justfile = self.justfile;
        let Some(variable) = justfile.variables.iter().rfind(|it| it.name == name) else {
            return Ok(COMPUTED.into());
        };
        self.values.insert(name.to_owned(), COMPUTED.into());
        let at = (String::new(), variable.file.clone(), variable.line);
        let outer = (std::mem::replace(&mut self.at, at), std::mem::take(&mut self.parameters));
        let value = self.evaluate(&mut Tokens::of(&variable.expression));
        (self.at, self.parameters) = outer;
        // Without its name beside it, nothing would show it to be a secret.
        let value = Some(value?)
            .filter(|value| !is_secret_setting(name, value))
            .unwrap_or_else(|| COMPUTED.into());
        self.values.insert(name.to_owned(), value.clone());
        Ok(value)
    }

    fn recipe(&mut self, recipe: &Recipe, arguments: Vec<String>) -> Result<(), Failure> {
        if !self.done.insert((recipe.name.clone(), arguments.clone())) {
            return Ok(());
        }
        let outer = std::mem::take(&mut self.parameters);
        let result = self.deeper(|run| {
            run.at = (recipe.name.clone(), recipe.file.clone(), recipe.line);
            let mut positional = arguments.clone();
            for (at, parameter) in recipe.parameters.iter().enumerate() {
                let value = match arguments.get(at) {
                    Some(_) if parameter.is_variadic => arguments[at..].join(" "),
                    Some(value) => value.clone(),
                    None if parameter.default.is_empty() => String::new(),
                    None => run.evaluate(&mut Tokens::of(&parameter.default))?,
                };
                positional.extend(
                    (at >= arguments.len() && !parameter.default.is_empty()).then(|| value.clone()),
                );
                run.parameters.insert(parameter.name.clone(), value);
            }
            let mut dependencies = Tokens::of(&recipe.dependencies);
            run.dependencies(&mut dependencies)?;
            run.body(recipe, &positional)?;
            run.dependencies(&mut dependencies)
        });
        self.parameters = outer;
        result
    }

    /// Those up to a `&&`, or to the end.
    fn dependencies(&mut self, tokens: &mut Tokens) -> Result<(), Failure> {
        while let Some(token) = tokens.next().filter(|token| *token != "&&") {
            let name = if token == "(" { tokens.next().unwrap_or_default() } else { token };
            let mut arguments = Vec::new();
            while token == "(" && !tokens.eat(")") && tokens.peek().is_some() {
                arguments.push(self.evaluate(tokens)?);
            }
            let justfile = self.justfile;
            let module = name
                .split_once("::")
                .and_then(|(it, rest)| Some((justfile.modules.get(it)?, rest)));
            match (justfile.recipe(name), module) {
                (Some(recipe), _) => self.recipe(recipe, arguments)?,
                (None, Some((path, rest))) => {
                    let words = [vec![rest.to_owned()], arguments].concat();
                    self.in_module(path, |run| run.call(words))?
                }
                (None, None) => self.task.unread = Some(format!("there is no recipe `{name}`")),
            }
        }
        Ok(())
    }

    fn body(&mut self, recipe: &Recipe, arguments: &[String]) -> Result<(), Failure> {
        let interpreter = recipe.attribute("script");
        let first = recipe.body.first().map_or("", |(_, line)| line.as_str());
        let is_script = interpreter.is_some() || first.starts_with("#!");
        let shell = if is_script { interpreter } else { self.justfile.setting("shell") };
        if !is_for_shell(first) || shell.is_some_and(|it| !it.is_empty() && !is_shell(it)) {
            self.task.unread = Some(format!("`{}` is not for a shell", recipe.name));
            return Ok(());
        }
        let mut commands = Vec::<(usize, String)>::new();
        for (number, line) in &recipe.body {
            self.at = (recipe.name.clone(), recipe.file.clone(), *number);
            let text = self.interpolate(line)?;
            match commands.last_mut() {
                Some((_, last)) if is_script || last.ends_with('\\') => last.extend(["\n", &text]),
                _ => commands.push((*number, text.trim_start_matches(['@', '-']).to_owned())),
            }
        }
        let folder = match recipe.attribute("working-directory") {
            _ if recipe.attribute("no-cd").is_some() => self.start.to_owned(),
            inside => joined(&self.folder, inside.unwrap_or_default()),
        };
        let is_positional = |it: Option<&str>| it.is_some_and(|it| it != "false");
        let has_positional = is_positional(
            recipe
                .attribute("positional-arguments")
                .or(self.justfile.setting("positional-arguments")),
        );
        let start = arguments
            .iter()
            .fold("set --".to_owned(), |line, word| format!("{line} {}", quoted(word)))
            + "; ";
        let exports_all = self.justfile.setting("export").is_some_and(|it| it != "false");
        let variables = self.justfile.variables.iter().map(|it| (&it.name, it.is_exported));
        let names = variables.chain(recipe.parameters.iter().map(|it| (&it.name, it.is_exported)));
        for (line, command) in commands.into_iter().filter(|(_, it)| !it.trim().is_empty()) {
            let run = if has_positional && command.contains('$') {
                start.clone() + &command
            } else {
                command
            };
            let mut step = self.files.step(&recipe.name, (&recipe.file, line), &folder, run);
            for (name, _) in
                names.clone().filter(|(name, is)| *is || (exports_all && step.run.contains(*name)))
            {
                step.env.insert(name.clone(), self.variable(name)?);
            }
            self.bytes += step.size();
            if self.bytes > MAX_READ_BYTES {
                return Err(TOO_LONG.to_owned());
            }
            self.task.steps.push(step);
        }
        Ok(())
    }

    fn interpolate(&mut self, mut line: &str) -> Result<String, Failure> {
        let mut out = String::new();
        while let Some((before, after)) = line.split_once("{{") {
            out.push_str(before);
            if let Some(rest) = after.strip_prefix("{{") {
                (out, line) = (out + "{{", rest);
                continue;
            }
            let mut tokens = Tokens::of(after);
            out += &self.evaluate(&mut tokens)?;
            line = tokens.rest().split_once("}}").map_or("", |(_, rest)| rest);
        }
        Ok(out + line)
    }
}
