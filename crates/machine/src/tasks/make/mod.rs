//! What GNU make would run, from a reading of its makefiles.
//!
//! A value that only running something would tell is written as `…`, or as `${NAME}` if it is the
//! environment's. Both sides of a conditional on such a value count.

mod expand;
mod functions;
mod parse;
mod plan;

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    path::{Path, PathBuf},
    rc::Rc,
};

use effects::{COMPUTED, Step, Task, quoting::quoted};

use super::{
    Reading,
    arguments::Arguments,
    files::{Files, joined},
};
use crate::deadline::Failure;

const FILE_NAMES: [&str; 3] = ["GNUmakefile", "makefile", "Makefile"];
const DEFAULTS: [(&str, &str); 6] = [
    ("RM", "rm -f"),
    ("CC", "cc"),
    ("CXX", "g++"),
    ("AR", "ar"),
    ("SHELL", "/bin/sh"),
    ("MAKE_VERSION", "…"),
];
/// Bounds the work for one call. An expansion costs one, and so do 64 bytes of text.
const FUEL: usize = 600_000;

/// The work or the time for a call is used up.
type Stopped = Failure;

struct Make<'f> {
    files: &'f Files<'f>,
    folder: PathBuf,
    include_folders: Vec<PathBuf>,
    variables: HashMap<String, Variable>,
    /// Automatic variables, and those of `foreach`, `call` and single targets. Later ones hide earlier.
    locals: Vec<(String, Variable)>,
    exported: BTreeMap<String, bool>,
    exports_all: bool,
    /// A file that was not read may set any variable.
    has_unread_variables: bool,
    rules: Vec<Rule>,
    /// The places of each target's rules.
    rules_of: HashMap<String, Vec<usize>>,
    pattern_rules: Vec<usize>,
    target_variables: Vec<(String, Assignment)>,
    makefiles: Vec<String>,
    /// Where the text being expanded stands.
    at: Location,
    /// The target whose recipe is being expanded.
    target: String,
    /// How many conditionals around the current line could not be decided.
    doubts: usize,
    depth: usize,
    fuel: usize,
    shell_commands: HashSet<String>,
    task: Task,
}

#[derive(Clone)]
struct Location(Rc<Path>, usize);

#[derive(Clone)]
struct Variable {
    value: Rc<str>,
    /// It is expanded where it is used.
    is_recursive: bool,
    origin: Origin,
}

/// In the order in which one overrides another.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Origin {
    Default,
    Environment,
    File,
    CommandLine,
    Override,
}

#[derive(Clone)]
struct Assignment {
    name: String,
    operator: &'static str,
    value: String,
    origin: Origin,
    exports: bool,
}

struct Rule {
    targets: Vec<String>,
    /// The middle part of `a.o b.o: %.o: %.c`.
    static_pattern: Option<String>,
    prerequisites: String,
    recipe: Vec<(Location, String)>,
    /// It runs beside the target's other rules: it has two colons, or stands in an undecided conditional.
    is_one_of_several: bool,
}

impl Variable {
    fn plain(value: &str, origin: Origin) -> Self {
        Self { value: value.into(), is_recursive: false, origin }
    }
}

fn is_unsure(text: &str) -> bool {
    text.contains(COMPUTED) || text.contains("${")
}

/// What `%` stands for, if `word` matches `pattern`.
fn stem<'w>(pattern: &str, word: &'w str) -> Option<&'w str> {
    match pattern.split_once('%') {
        Some((start, end)) => word.strip_prefix(start)?.strip_suffix(end),
        None => (pattern == word).then_some(""),
    }
}

pub(super) fn read(
    files: &Files,
    arguments: &Arguments,
    env: &BTreeMap<String, String>,
    follows_changes: bool,
) -> Reading {
    let folder = arguments.folder.clone();
    let mut names = arguments.values("--file");
    if names.is_empty() {
        let name = FILE_NAMES.into_iter().find(|name| folder.join(name).exists());
        names.push(name.ok_or("there is no makefile")?);
    }
    let mut make = Make::new(files, folder);
    make.include_folders =
        arguments.values("--include-dir").iter().map(|it| joined(&make.folder, it)).collect();
    let options = plan::Options {
        only_prints: arguments.has(&["-n", "--dry-run"]),
        makes_all: follows_changes || arguments.has(&["-B", "--always-make", "-W"]),
    };
    let operands = arguments.operands().map(|(_, word)| word);
    let (settings, goals): (Vec<_>, Vec<_>) = operands.partition(|word| word.contains('='));
    // A `make` in a recipe gets these through `MAKEFLAGS`.
    let passed = options.only_prints.then_some("-n").into_iter().chain(settings.iter().copied());
    let itself = passed.fold("make".to_owned(), |line, word| format!("{line} {}", quoted(word)));
    let cwd = make.folder.to_string_lossy().into_owned();
    let given = [("MAKE", itself.as_str()), ("CURDIR", &cwd), ("MAKECMDGOALS", &goals.join(" "))];
    for (name, value) in DEFAULTS.into_iter().chain(given) {
        make.variables.insert(name.to_owned(), Variable::plain(value, Origin::Default));
    }
    let start = Variable::plain(&arguments.start.to_string_lossy(), Origin::Environment);
    make.variables.insert("PWD".to_owned(), start);
    for (name, value) in env.iter().filter(|(name, _)| *name != "SHELL") {
        make.variables.insert(name.clone(), Variable::plain(value, Origin::Environment));
    }
    let mut walk = || {
        for setting in &settings {
            make.set_from_line(setting)?;
        }
        arguments.values("--eval").into_iter().try_for_each(|text| make.parse(text, None))?;
        names.iter().try_for_each(|name| make.include(name, true))?;
        plan::run(&mut make, &goals, options)
    };
    let stopped = walk().err();
    Ok(Some(Task { unread: stopped.or(make.task.unread), steps: make.task.steps }))
}

impl<'f> Make<'f> {
    fn new(files: &'f Files<'f>, folder: PathBuf) -> Self {
        Self {
            files,
            at: Location(folder.join("Makefile").into(), 1),
            folder,
            include_folders: Vec::new(),
            variables: HashMap::new(),
            locals: Vec::new(),
            exported: BTreeMap::new(),
            exports_all: false,
            has_unread_variables: false,
            rules: Vec::new(),
            rules_of: HashMap::new(),
            pattern_rules: Vec::new(),
            target_variables: Vec::new(),
            makefiles: Vec::new(),
            target: String::new(),
            doubts: 0,
            depth: 0,
            fuel: FUEL,
            shell_commands: HashSet::new(),
            task: Task::default(),
        }
    }

    fn spend(&mut self, bytes: usize) -> Result<(), Stopped> {
        let left =
            self.fuel.checked_sub(1 + bytes / 64).ok_or("the makefile is too large to follow")?;
        if left / 4096 != self.fuel / 4096 {
            self.files.deadline.left()?;
        }
        self.fuel = left;
        Ok(())
    }

    /// Notes that it may run more than what is found.
    fn leave_unread(&mut self, why: impl Into<String>) {
        self.task.unread.get_or_insert_with(|| why.into());
    }

    fn step(&self, run: String) -> Step {
        self.files.step(&self.target, (&self.at.0, self.at.1), &self.folder, run)
    }
}
