//! What a few commands print, where a line makes use of that.

use super::{
    Input, Shell,
    world::{World, find},
};
use crate::{
    folders::TEMPORARY_VARIABLE,
    lists,
    pattern::symbolic::{self, HOLE, NUMBER},
    place::below,
};

/// No listed command has more.
const MOST_WORDS: usize = 6;

impl Shell<'_> {
    /// What `words` print, less the last line's end, if the line alone tells.
    pub(super) fn known_output(&self, words: &[String], world: &World) -> Option<String> {
        let (program, args) = words.split_first()?;
        let scope = world.scope();
        if self.context.in_task() {
            if find(&scope.functions, program).is_some() {
                return None;
            } else if let Some(path) = self.path_output(program, args, world) {
                return Some(path);
            }
        } else if !scope.functions.is_empty()
            || !scope.aliases.is_empty()
            || scope.altered_by.is_some()
        {
            return None;
        }
        let project = &self.resolver.anchors.project.named;
        match (program.as_str(), args) {
            ("pwd", []) => Some(world.cwd.to_string()),
            ("mktemp", _) => self.temporary_name(args, world),
            ("git", [command, option]) if command == "rev-parse" && option == "--show-toplevel" => {
                (*world.cwd == **project).then(|| project.clone())
            }
            ("git", _) if let Some(branch) = self.printed_branch(args, world) => Some(branch),
            ("gh", _) if selects_number(args) => Some(NUMBER.to_string()),
            _ if words.len() > MOST_WORDS => None,
            _ => match words.join(",") {
                line if lists::PRINT_SETTINGS.has(&line) => Some(String::new()),
                line if lists::PRINT_NUMBERS.has(&line) => Some(NUMBER.to_string()),
                // With its slash it is no option.
                line if lists::PRINT_FOLDERS.has(&line) => Some(format!("{HOLE}/")),
                _ => None,
            },
        }
    }

    /// What the commands print with which a script finds its own folder, or the project's.
    fn path_output(&self, program: &str, args: &[String], world: &World) -> Option<String> {
        let operands: Vec<_> = args.iter().filter(|arg| !arg.starts_with('-')).collect();
        let path = match operands.as_slice() {
            [] if program == "pwd" => return Some(world.cwd.to_string()),
            [path] if !symbolic::has_wild(path) && !path.is_empty() => path.as_str(),
            _ => return None,
        };
        let options: Vec<_> =
            args.iter().filter(|arg| arg.starts_with('-') && *arg != "--").collect();
        let place = |path| self.resolver.place(&world.cwd, path);
        match (program, options.as_slice()) {
            ("dirname", []) => Some(match path.trim_end_matches('/').rsplit_once('/') {
                Some(("", _)) => "/".to_owned(),
                Some((folder, _)) => folder.to_owned(),
                None => if path.starts_with('/') { "/" } else { "." }.to_owned(),
            }),
            ("basename", []) => path.rsplit('/').find(|name| !name.is_empty()).map(str::to_owned),
            ("realpath", []) => Some(place(path).real().to_owned()),
            ("readlink", [option]) if matches!(option.as_str(), "-f" | "-e" | "-m") => {
                Some(place(path).real().to_owned())
            }
            ("git", [option]) if path == "rev-parse" && *option == "--show-toplevel" => {
                let project = &self.resolver.anchors.project.named;
                below(&world.cwd, project, false).map(|_| project.clone())
            }
            _ => None,
        }
    }

    /// The same for text that a pipe carries to an interpreter.
    pub(super) fn piped_text(&self, words: &[String], world: &World) -> Option<String> {
        let is_plain = |word: &String| {
            !word.starts_with('-') && !word.contains('\\') && !symbolic::has_globs(word)
        };
        let is_redefined = !world.scope().functions.is_empty() || !world.scope().aliases.is_empty();
        match (words.split_first().filter(|_| !is_redefined)?, &self.context.input) {
            ((cat, []), Input::Text(text)) if cat == "cat" => Some(text.to_string()),
            ((echo, args), _) if echo == "echo" && args.iter().all(is_plain) => {
                Some(args.join(" "))
            }
            _ => None,
        }
    }

    /// Only for the forms that cannot fail, since a failed `mktemp` prints nothing.
    fn temporary_name(&self, args: &[String], world: &World) -> Option<String> {
        let is_plain_flag = |arg: &&String| {
            matches!(arg.as_str(), "--directory" | "--quiet" | "--tmpdir")
                || arg.strip_prefix('-').is_some_and(|it| it.chars().all(|c| "dqut".contains(c)))
        };
        let (flags, templates): (Vec<_>, Vec<_>) = args.iter().partition(is_plain_flag);
        let is_in_folder =
            flags.iter().any(|it| *it == "--tmpdir" || (!it.starts_with("--") && it.contains('t')));
        let folder =
            if world.variable("TMPDIR").is_some() { None } else { Some(TEMPORARY_VARIABLE) };
        let path = match templates.as_slice() {
            [] => format!("{}tmp.XXXXXX", folder?),
            [name] if is_in_folder && !name.contains('/') => format!("{}{name}", folder?),
            [path] if !is_in_folder => (*path).clone(),
            _ => return None,
        };
        let place = self.resolver.place(&world.cwd, &path.replace(TEMPORARY_VARIABLE, "/tmp/"));
        let (before, after) = path.rsplit_once("XXX").filter(|_| !symbolic::has_marks(&path))?;
        (place.is_temporary(1) && !place.is_temporary(2) && !after.contains('/'))
            .then(|| format!("{}{NUMBER}{after}", before.trim_end_matches('X')))
    }
}

/// Whether `gh` is asked for only a field that GitHub gives as a number, as in `-q .number`.
fn selects_number(args: &[String]) -> bool {
    let [command, .., option, filter] = args else { return false };
    let field = filter.trim_start_matches(|c: char| c.is_ascii_digit() || ".[] |".contains(c));
    matches!(command.as_str(), "pr" | "issue" | "run")
        && matches!(option.as_str(), "-q" | "--jq")
        && matches!(field, "number" | "databaseId" | "length")
}
