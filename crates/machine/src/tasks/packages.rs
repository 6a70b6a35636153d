//! The scripts that npm, pnpm, yarn, bun and their helpers run from a package.json.

use effects::{Runner, Step, Task, pattern::Glob, quoting::quoted};

use super::{
    MAX_READ_BYTES, Reading, TOO_LONG, arguments::Arguments, files::Files, manifest::Manifest,
    workspaces::Workspaces,
};
use crate::deadline::Failure;

const INSTALLING: &[&str] =
    &["preinstall", "install", "postinstall", "prepublish", "preprepare", "prepare", "postprepare"];
const PACKING: &[&str] = &["prepack", "prepare", "postpack"];
const PUBLISHING: &[&str] =
    &["prepublishOnly", "prepack", "prepare", "postpack", "publish", "postpublish"];
const VERSIONING: &[&str] = &["preversion", "version", "postversion"];

pub(super) fn read(files: &Files, runner: Runner, arguments: &Arguments) -> Reading {
    if runner == Runner::RunAll {
        return run_all(files, arguments);
    }
    let first = arguments.operands().next();
    // pnpm's own `deploy` gives way to a script of that name.
    let place = arguments.task().or(first.filter(|it| it.1 == "deploy").map(|it| it.0));
    let Some(place) = place else { return lifecycle(files, runner, arguments) };
    let arg = &arguments.all[place];
    let name = arg.alias.as_deref().unwrap_or(&arg.text);
    // npm takes options wherever they stand. The others pass on all that follows the name.
    let (options, words) = match runner {
        Runner::Npm => {
            let later = arguments.operands().filter(|(at, _)| *at > place);
            (arguments.before(usize::MAX), later.map(|(_, word)| word).collect())
        }
        _ => (arguments.before(place), arguments.after(place)),
    };
    let has_hooks = runner != Runner::Node && !options.has(&["--ignore-scripts"]);
    let mut steps = Vec::new();
    for package in packages(files, runner, &options)? {
        let run = |name| run(files, &package, (name, &words), has_hooks);
        steps.extend(match name {
            _ if package.script(name).is_some() => run(name),
            "restart" => {
                ["prerestart", "stop", "start", "postrestart"].into_iter().flat_map(run).collect()
            }
            "start" if package.folder.join("server.js").exists() => {
                let server = files.step(
                    name,
                    (&package.path(), 1),
                    &package.folder,
                    "node server.js".to_owned(),
                );
                [run("prestart"), vec![server], run("poststart")].concat()
            }
            _ => Vec::new(),
        });
    }
    found(steps, name)
}

fn found(steps: Vec<Step>, name: &str) -> Reading {
    match steps.is_empty() {
        true => Err(format!("no package.json has the script `{name}`")),
        false => Ok(Some(Task { steps, unread: None })),
    }
}

/// The script `name` with `words`, and the scripts that run before and after it.
fn run(
    files: &Files,
    package: &Manifest,
    (name, words): (&str, &[&str]),
    has_hooks: bool,
) -> Vec<Step> {
    let Some(mut own) = step(files, package, name) else { return Vec::new() };
    own.run = words.iter().fold(own.run, |line, word| format!("{line} {}", quoted(word)));
    let hook = |start: &str| step(files, package, &format!("{start}{name}")).filter(|_| has_hooks);
    [hook("pre"), Some(own), hook("post")].into_iter().flatten().collect()
}

fn step(files: &Files, package: &Manifest, name: &str) -> Option<Step> {
    let script = package.script(name)?;
    Some(files.step(name, (&package.path(), script.line), &package.folder, script.run.clone()))
}

fn nearest(files: &Files, options: &Arguments) -> Result<Manifest, Failure> {
    Manifest::nearest(files, &options.folder)
        .unwrap_or_else(|| Err("there is no package.json".to_owned()))
}

/// The packages that the options select.
fn packages(files: &Files, runner: Runner, options: &Arguments) -> Result<Vec<Manifest>, Failure> {
    let words: Vec<_> = options.operands().map(|(_, word)| word).collect();
    let (filters, is_for_all) = match (runner, words.as_slice()) {
        (Runner::Npm, _) => (options.values("--workspace"), options.has(&["--workspaces"])),
        (Runner::Yarn, ["workspace", name, ..]) => (vec![*name], false),
        (Runner::Yarn, ["workspaces", ..]) => (options.values("--include"), true),
        (Runner::Pnpm | Runner::Bun, _) => {
            let is_recursive = matches!(words.first(), Some(&("recursive" | "multi" | "m")));
            let filters = [options.values("--filter"), options.values("--filter-prod")].concat();
            (filters, is_recursive || options.has(&["--recursive", "--workspaces"]))
        }
        _ => (Vec::new(), false),
    };
    let is_for_members = is_for_all || !filters.is_empty();
    let is_for_root = options.has(&["--include-workspace-root", "--workspace-root"])
        || words.contains(&"foreach");
    if !is_for_members && !is_for_root {
        return Ok(vec![nearest(files, options)?]);
    }
    let (mut workspaces, is_listed) = match Workspaces::around(files, &options.folder)? {
        Some(workspaces) => (workspaces, true),
        None if runner == Runner::Pnpm => {
            (Workspaces::at(files, &options.folder, &["**".to_owned()])?, false)
        }
        None => return Ok(vec![nearest(files, options)?]),
    };
    let root = Manifest::of(files, &workspaces.root).transpose()?;
    let is_named = |root: &Manifest| filters.iter().any(|it| *it == root.name || *it == ".");
    let root =
        root.filter(|root| is_for_root || is_named(root) || (!is_listed && filters.is_empty()));
    workspaces.members.retain(|_| is_for_members);
    Ok(root.into_iter().chain(workspaces.selected(&filters, &options.folder)).collect())
}

/// The project's own scripts that a command such as `npm install` or `npm publish` runs.
fn lifecycle(files: &Files, runner: Runner, arguments: &Arguments) -> Reading {
    let words: Vec<_> = arguments.operands().map(|(_, word)| word).collect();
    let words = match words.as_slice() {
        ["workspace", _, rest @ ..] | ["npm" | "pm" | "recursive", rest @ ..] => rest,
        all => all,
    };
    let (names, then_tests) = match words {
        [] if runner == Runner::Yarn => (INSTALLING, false),
        ["install" | "i" | "ci"] => (INSTALLING, false),
        ["install-test" | "it" | "install-ci-test" | "cit" | "sit"] => (INSTALLING, true),
        ["pack"] => (PACKING, false),
        ["publish"] => (PUBLISHING, false),
        ["version", _] => (VERSIONING, false),
        ["version"] if runner == Runner::Yarn => (VERSIONING, false),
        _ => return Ok(None),
    };
    if Manifest::nearest(files, &arguments.folder).is_none() {
        return Ok(None);
    }
    let has_hooks = !arguments.has(&["--ignore-scripts"]);
    let selected = packages(files, runner, arguments)?;
    let mut all = selected.clone();
    if names == INSTALLING
        && let Some(workspaces) = Workspaces::around(files, &arguments.folder)?
    {
        let is_inside = |member: &Manifest| selected.iter().any(|it| it.folder == member.folder);
        let is_whole = selected.iter().any(|it| it.folder == workspaces.root);
        if is_whole || workspaces.members.iter().any(is_inside) {
            all.extend(Manifest::of(files, &workspaces.root).transpose()?);
            all.extend(
                workspaces.members.into_iter().filter(|_| is_whole || runner != Runner::Npm),
            );
            all.sort_by(|one, other| one.folder.cmp(&other.folder));
            all.dedup_by(|one, other| one.folder == other.folder);
        }
    }
    let hooks = all.iter().filter(|_| has_hooks);
    let hooks =
        hooks.flat_map(|package| names.iter().filter_map(move |name| step(files, package, name)));
    let tests = selected
        .iter()
        .filter(|_| then_tests)
        .flat_map(|it| run(files, it, ("test", &[]), has_hooks));
    let steps: Vec<_> = hooks.chain(tests).collect();
    Ok((!steps.is_empty()).then_some(Task { steps, unread: None }))
}

/// npm-run-all, each of whose operands is a pattern for scripts, perhaps with their arguments.
fn run_all(files: &Files, arguments: &Arguments) -> Reading {
    let package = nearest(files, arguments)?;
    let dashes = arguments.all.iter().position(|arg| arg.text == "--").unwrap_or(usize::MAX);
    let (own, passed): (Vec<_>, Vec<_>) = arguments.operands().partition(|(at, _)| *at < dashes);
    let passed: Vec<_> = passed.into_iter().map(|(_, word)| word).collect();
    let mut task = Task::default();
    for (_, operand) in own {
        let mut words = operand.split_whitespace();
        let pattern = words.next().unwrap_or_default();
        let words = words.filter(|word| *word != "--").flat_map(|word| {
            match word.strip_prefix('{').and_then(|it| it.strip_suffix('}')) {
                Some("@" | "*") => passed.clone(),
                Some(number) => Vec::from_iter(
                    number
                        .parse()
                        .ok()
                        .and_then(|at: usize| passed.get(at.checked_sub(1)?))
                        .copied(),
                ),
                None => vec![word.trim_matches(['"', '\''])],
            }
        });
        let words: Vec<_> = words.collect();
        let before = task.steps.len();
        if task.steps.iter().map(Step::size).sum::<usize>() > MAX_READ_BYTES {
            task.unread = Some(TOO_LONG.to_owned());
            break;
        }
        for script in package.scripts.iter().filter(|script| is_selected(pattern, &script.name)) {
            task.steps.extend(run(files, &package, (&script.name, &words), true));
        }
        if task.steps.len() == before {
            task.unread = Some(format!("no package.json has the script `{pattern}`"));
        }
    }
    Ok(Some(task))
}

/// `*` stops at a colon and `**` does not. concurrently's `(!a|b)` leaves out the names with those words.
fn is_selected(pattern: &str, name: &str) -> bool {
    let (pattern, left_out) = pattern.split_once("(!").unwrap_or((pattern, ""));
    let is_left_out =
        left_out.trim_end_matches(')').split('|').any(|it| !it.is_empty() && name.contains(it));
    let is_as_deep =
        pattern.contains("**") || pattern.matches(':').count() == name.matches(':').count();
    let is_match = Glob::new(&pattern.replace("**", "*")).is_ok_and(|glob| glob.is_match(name));
    pattern == name || (is_as_deep && is_match && !is_left_out)
}
