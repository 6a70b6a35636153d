//! Allows that let through more than they seem to.
//!
//! Each is shown on a call that the whole policy really allows, so a profile that denies the
//! danger elsewhere gets no warning.

use effects::{
    Class, ClassSet, analyse,
    pattern::Glob,
    programs::{self, running_anything},
    select::split_words,
};
use hosts::paths::{SETTINGS_FILES, project_folders};
use policy::{
    Decision, Event, Policy, Supplied,
    profile::{Rule, Target},
};
use serde_json::json;

use super::{Lint, LintCode, call};
use crate::{
    moments::simulation_during,
    probe::{classes_of, commands_of},
    shape::{HOME, PROJECT, Shape},
};

/// Where a rule allows every program, these make the plainest examples.
const FAMILIAR: [&str; 3] = ["bash", "python3", "npx"];
const MOST_EXAMPLES: usize = 3;
/// The classes of code that is not the project's own.
const FOREIGN_CODE: ClassSet = ClassSet::of(&[Class::Unknown, Class::Installs]);

pub(super) fn check(rule: &Rule, policy: &Policy) -> Vec<Lint> {
    if rule.decision() != Some(Decision::Allow) || rule.shadow {
        return Vec::new();
    }
    let allows = |event: &Event| {
        let verdict = simulation_during(rule, policy).step(event, &Supplied::default()).verdict;
        verdict.decision == Decision::Allow && verdict.deciding_rules.contains(&rule.name)
    };
    let wide = |key: &str, message: String, help: &str| {
        Lint::new(LintCode::WideAllow, rule, key, &message, help)
    };
    let mut lints = Vec::new();

    let is_allowed = |line: &String| {
        let event = call("Bash", json!({"command": line}));
        // A rule with `builds` says in so many words that the project's own code may run.
        let is_foreign = || {
            let effects = analyse(&event, policy.settings());
            effects.iter().any(|effect| effect.classes.sure().has_any(FOREIGN_CODE))
        };
        (classes_of(rule).is_none() || is_foreign()) && allows(&event)
    };
    let starts = leading_words(rule).into_iter();
    let lines = starts.flat_map(|words| running_anything(&words, &policy.settings().programs));
    let lines: Vec<_> = lines.filter(is_allowed).take(MOST_EXAMPLES).collect();
    if !lines.is_empty() {
        let examples = lines.join("`, `");
        let message =
            format!("allows any code to run, which no other rule can see into, as in `{examples}`");
        let help = match &rule.target {
            Some(Target::Command(all)) if only_excludes(all.iter().map(|it| &it.run)) => {
                "`!` entries alone leave every other command; list those to allow, or write a deny"
            }
            Some(Target::Does { commands, .. })
                if only_excludes(commands.iter().map(|it| &it.run)) =>
            {
                "keep `unknown` and `installs` to a `command`, and describe your own tools under `programs`"
            }
            _ => {
                "name the script or package as well, as in `python scripts/build.py` or `npx tsc`, or make it an ask"
            }
        };
        let key = match &rule.target {
            None => "tool",
            Some(_) if commands_of(rule).is_empty() => "does",
            Some(_) => "command",
        };
        lints.push(wide(key, message, help));
    }

    let may_write = match &rule.target {
        Some(Target::Path { globs, .. }) if only_excludes(globs) => true,
        Some(Target::Path { globs, .. }) => {
            let shapes = globs.iter().flat_map(|glob| Shape::paths(glob));
            shapes.map(|shape| shape.fixed_start()).any(|start| {
                let hidden = [PROJECT, HOME].map(|root| format!("{root}/."));
                hidden.iter().any(|it| it.starts_with(&start) || start.starts_with(it))
            })
        }
        Some(_) => false,
        None => rule.condition.is_none(),
    };
    let files = [(PROJECT, "."), (HOME, "~")].into_iter().filter(|_| may_write);
    let mut files = files.flat_map(|root| SETTINGS_FILES.iter().map(move |file| (root, file)));
    let writable = files.find(|((root, _), file)| {
        let arguments = json!({"file_path": format!("{root}/{file}")});
        ["Write", "Edit", "write_file"].iter().any(|tool| {
            let event = call(tool, arguments.clone());
            selects_tool(rule, tool) && allows(&event)
        })
    });
    if let Some(((_, root), file)) = writable {
        let message =
            format!("lets an agent write `{root}/{file}`, and so switch off what guards it");
        let folders: Vec<_> = project_folders().map(|it| format!("`**/{it}/**`")).collect();
        let help = &format!("add a deny for writes to {} and `**/.mcp.json`", folders.join(", "));
        lints.push(wide(if rule.target.is_some() { "path" } else { "tool" }, message, help));
    }
    lints
}

/// The programs that the rule may allow, each with the subcommands that it names.
fn leading_words(rule: &Rule) -> Vec<Vec<String>> {
    let named = |is_named: &dyn Fn(&str) -> bool| {
        let others = programs::names().filter(|name| !FAMILIAR.contains(name));
        let all = FAMILIAR.into_iter().chain(others).filter(|name| is_named(name));
        all.map(|name| vec![name.to_owned()]).collect::<Vec<_>>()
    };
    let commands = match &rule.target {
        None if rule.condition.is_none() && selects_tool(rule, "Bash") => &[][..],
        Some(Target::Does { classes, .. }) if !classes.has_any(FOREIGN_CODE) => return Vec::new(),
        Some(Target::Command(commands) | Target::Does { commands, .. }) => commands.as_slice(),
        _ => return Vec::new(),
    };
    if only_excludes(commands.iter().map(|it| &it.run)) {
        return named(&|_| true);
    }
    let included = commands.iter().filter(|command| !command.run.starts_with('!'));
    let words = included.filter_map(|command| split_words(&command.run).ok());
    let starts = words.flat_map(|mut words| match words.first_mut() {
        Some(program) if program.contains(['*', '?', '[', '{']) => {
            Glob::new(program).map(|glob| named(&|name| glob.is_match(name))).unwrap_or_default()
        }
        Some(program) => {
            *program = program.rsplit('/').next().unwrap_or_default().to_owned();
            vec![words]
        }
        None => Vec::new(),
    });
    let mut starts: Vec<_> = starts.collect();
    starts.dedup();
    starts
}

/// Such a list starts from everything.
fn only_excludes<'a>(entries: impl IntoIterator<Item = &'a String>) -> bool {
    entries.into_iter().all(|entry| entry.starts_with('!'))
}

fn selects_tool(rule: &Rule, tool: &str) -> bool {
    rule.tool_selector.as_ref().is_none_or(|selector| selector.matches(Some(tool)))
}
