//! The tasks of mise: those in its settings, and the files in its folders of tasks.

use std::{
    collections::{BTreeMap, HashSet},
    path::{Path, PathBuf},
};

use effects::{COMPUTED, Task, pattern::Glob, quoting::quoted};
use toml::{Table, Value};

use super::{
    Reading,
    arguments::Arguments,
    files::{Files, decode, is_for_shell, is_shell, joined, line_at},
};
use crate::deadline::Failure;

/// The first that has a task defines it.
const SETTINGS: [&str; 8] = [
    ".mise.local.toml",
    "mise.local.toml",
    ".mise.toml",
    "mise.toml",
    ".mise/config.toml",
    "mise/config.toml",
    ".config/mise.toml",
    ".config/mise/config.toml",
];
const TASK_FOLDERS: [&str; 5] =
    ["mise-tasks", ".mise-tasks", ".mise/tasks", "mise/tasks", ".config/mise/tasks"];
const MAX_DEPTH: usize = 32;

struct Definition {
    fields: Table,
    file: PathBuf,
    /// The folder whose settings have it.
    root: PathBuf,
    /// It is the script `file`, whose comments have its fields.
    is_script: bool,
}

struct Run<'r> {
    files: &'r Files<'r>,
    tasks: &'r BTreeMap<String, Definition>,
    start: &'r Path,
    done: HashSet<(&'r str, Vec<String>)>,
    task: Task,
}

pub(super) fn read(files: &Files, arguments: &Arguments) -> Reading {
    let Some(place) = arguments.task() else { return Ok(None) };
    if arguments.before(place).has(&["-n", "--dry-run"]) {
        return Ok(None);
    }
    let mut tasks = BTreeMap::new();
    let environments = arguments.values("--env");
    arguments
        .folder
        .ancestors()
        .try_for_each(|root| define(files, root, &environments, &mut tasks))?;
    let mut run = Run {
        files,
        tasks: &tasks,
        start: &arguments.folder,
        done: HashSet::new(),
        task: Task::default(),
    };
    let words: Vec<_> =
        arguments.all[place..].iter().map(|arg| arg.text.clone()).filter(|it| it != "--").collect();
    let stopped = words.split(|word| word == ":::").try_for_each(|call| run.call(call, 0)).err();
    Ok(Some(Task { unread: stopped.or(run.task.unread), steps: run.task.steps }))
}

fn define(
    files: &Files,
    root: &Path,
    environments: &[&str],
    tasks: &mut BTreeMap<String, Definition>,
) -> Result<(), Failure> {
    let of_environments = environments.iter().map(|name| format!("mise.{name}.toml"));
    let paths = of_environments.chain(SETTINGS.map(str::to_owned)).map(|name| root.join(name));
    let mut folders: Vec<_> = TASK_FOLDERS.iter().map(|name| root.join(name)).collect();
    let mut add = |name: String, fields, file: &Path, is_script| {
        tasks.entry(name).or_insert(Definition {
            fields,
            file: file.to_owned(),
            root: root.to_owned(),
            is_script,
        });
    };
    let table = |path: &Path| {
        files
            .text(path)?
            .parse::<Table>()
            .map_err(|_| format!("{} is not valid", files.shown(path)))
    };
    for path in paths.filter(|path| path.exists()) {
        let mut settings = table(&path)?;
        let included = texts(settings.get("task_config").and_then(|it| it.get("includes")));
        let included: Vec<_> = included.into_iter().map(|name| joined(root, name)).collect();
        let mut listed = Vec::from_iter(
            settings
                .remove("tasks")
                .and_then(|it| it.try_into::<Table>().ok())
                .map(|it| (it, path)),
        );
        for path in included.into_iter().filter(|path| path.exists()) {
            if path.is_dir() { folders.push(path) } else { listed.push((table(&path)?, path)) }
        }
        for (own, path) in listed {
            for (name, value) in own {
                let fields = if let Value::Table(fields) = value {
                    fields
                } else {
                    Table::from_iter([("run".to_owned(), value)])
                };
                add(name, fields, &path, false);
            }
        }
    }
    for folder in folders.into_iter().filter(|folder| folder.is_dir()) {
        for inside in
            files.matching(&folder, "**/*")?.into_iter().filter(|it| folder.join(it).is_file())
        {
            let name = inside.with_extension("").to_string_lossy().replace('/', ":");
            add(
                name.trim_end_matches(":_default").to_owned(),
                Table::new(),
                &folder.join(inside),
                true,
            );
        }
    }
    Ok(())
}

/// A text, or those in a list.
fn texts(value: Option<&Value>) -> Vec<&str> {
    items(value).iter().filter_map(Value::as_str).collect()
}

fn items(value: Option<&Value>) -> &[Value] {
    value.map_or(&[], |value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice))
}

/// The calls in `"lint --fix"`, `["lint", "--fix"]`, `{task = "lint", args = [..]}` or `{tasks = [..]}`.
fn calls(value: &Value) -> Vec<Vec<String>> {
    let own = if value.is_table() {
        [texts(value.get("task")), texts(value.get("args"))].concat()
    } else {
        texts(Some(value))
    };
    let lines =
        [own.join(" ")].into_iter().chain(texts(value.get("tasks")).into_iter().map(str::to_owned));
    let is_setting = |word: &&str| word.contains('=');
    lines
        .map(|line| line.split_whitespace().skip_while(is_setting).map(str::to_owned).collect())
        .collect()
}

impl<'r> Run<'r> {
    /// `words` are a name, an alias or a pattern, and then arguments.
    fn call(&mut self, words: &[String], depth: usize) -> Result<(), Failure> {
        let Some((name, arguments)) = words.split_first() else { return Ok(()) };
        self.files.deadline.left()?;
        if depth == MAX_DEPTH {
            return Err("its tasks are nested too deeply".to_owned());
        }
        let glob = Glob::new(&name.replace("**", "*")).ok();
        let is_called = |(own, definition): &(&String, &Definition)| {
            glob.as_ref().is_some_and(|glob| glob.is_match(own))
                || (definition.is_script && definition.file.ends_with(name))
                || texts(definition.fields.get("alias")).contains(&name.as_str())
        };
        let called: Vec<_> = self.tasks.iter().filter(is_called).collect();
        if called.is_empty() {
            self.task.unread = Some(format!("there is no task `{name}`"));
        }
        for (name, definition) in called {
            if self.done.insert((name, arguments.to_vec())) {
                self.run((name, definition), arguments, depth)?;
            }
        }
        Ok(())
    }

    fn run(
        &mut self,
        (name, definition): (&str, &Definition),
        arguments: &[String],
        depth: usize,
    ) -> Result<(), Failure> {
        let Definition { file, root, is_script, .. } = definition;
        let text = decode(&self.files.bytes(file, 1 << 20)?);
        let header = is_script.then(|| header(&text));
        let fields = header.as_ref().unwrap_or(&definition.fields);
        let follow = |run: &mut Self, value: &Value| {
            calls(value).iter().try_for_each(|it| run.call(it, depth + 1))
        };
        items(fields.get("depends")).iter().try_for_each(|value| follow(self, value))?;
        let folder = joined(root, self.filled(texts(fields.get("dir")).concat(), root));
        let script = fields.get("file").and_then(Value::as_str).map(|path| joined(root, path));
        let script = script.or(is_script.then(|| file.clone()));
        let script = script.map(|path| Value::from(&*quoted(&path.to_string_lossy())));
        let commands = items(script.as_ref().or(fields.get("run")));
        let shell = texts(fields.get("shell")).concat();
        let own = text.find(&format!("tasks.{name}]")).or_else(|| text.find(name)).unwrap_or(0);
        for (at, command) in commands.iter().enumerate() {
            let Some(command) = command.as_str() else {
                follow(self, command)?;
                continue;
            };
            if !is_for_shell(command.trim_start())
                || shell.split_whitespace().next().is_some_and(|it| !is_shell(it))
            {
                self.task.unread = Some(format!("`{name}` is not for a shell"));
                continue;
            }
            let line = line_at(
                &text,
                own + command.lines().next().and_then(|it| text[own..].find(it)).unwrap_or(0),
            );
            let passed = arguments
                .iter()
                .filter(|_| at + 1 == commands.len() && !fields.contains_key("usage"));
            let passed: String = passed.map(|word| format!(" {}", quoted(word))).collect();
            let run = match self.filled(command.trim_end().to_owned(), root) {
                run if run.starts_with("#!") => format!("set --{passed}; {run}"),
                run if command.contains("{{arg(") => run,
                run => run + &passed,
            };
            let mut step = self.files.step(name, (file, line), &folder, run);
            let env = fields.get("env").and_then(Value::as_table).into_iter().flatten();
            step.env = env
                .filter_map(|(name, it)| {
                    Some((name.clone(), self.filled(it.as_str()?.to_owned(), root)))
                })
                .collect();
            self.task.steps.push(step);
        }
        items(fields.get("depends_post")).iter().try_for_each(|value| follow(self, value))
    }

    /// `text` with its templates filled in, as far as they are known.
    fn filled(&self, text: String, root: &Path) -> String {
        let (mut out, mut rest) = (String::new(), text.as_str());
        while let Some(start) = [rest.find("{{"), rest.find("{%")].into_iter().flatten().min() {
            let close = if rest[start..].starts_with("{{") { "}}" } else { "%}" };
            let Some((inside, after)) = rest[start + 2..].split_once(close) else { break };
            out.push_str(&rest[..start]);
            match inside.trim() {
                // Both sides of a condition count.
                _ if close == "%}" => {}
                "config_root" => out.push_str(&root.to_string_lossy()),
                "cwd" => out.push_str(&self.start.to_string_lossy()),
                _ => out.push(COMPUTED),
            }
            rest = after;
        }
        out + rest
    }
}

/// The fields in a script's comments, such as `#MISE depends=["lint"]`.
fn header(text: &str) -> Table {
    let comments = text.lines().filter_map(|line| Some(line.strip_prefix('#')?.trim_start()));
    let lines =
        comments.filter_map(|it| it.strip_prefix("MISE ").or_else(|| it.strip_prefix("[MISE] ")));
    lines.filter_map(|line| line.parse::<Table>().ok()).flatten().collect()
}
