//! What the name of one of a project's tasks says about it.

use super::{Arg, ArgKind};
use crate::{Class, Classes, lists, pattern::symbolic};

/// Adds what running the task or script called `name` does, where its body is not known.
pub(crate) fn add_task(classes: &mut Classes, name: &str) {
    if !classes.sure().has_any(Class::Unknown) {
        classes.add(Class::Builds);
    }
    if symbolic::has_holes(name) {
        classes.add_maybe(Class::Unknown, || "the task's name is computed".to_owned());
    } else if is_grave(name) {
        let name = symbolic::show(name);
        classes.add_grave_name(format!("runs `{name}`, whose name is not routine work"));
    }
}

/// Adds what the arguments of one of the project's scripts say, as in `manage.py migrate`.
pub(crate) fn add_script_arguments(classes: &mut Classes, args: &[Arg]) {
    let is_word =
        |arg: &&Arg| !arg.text.contains(['/', '.', ' ', '=']) && !symbolic::has_marks(&arg.text);
    let first = args.iter().find(|arg| !matches!(arg.kind, ArgKind::Flag { .. }));
    let options = args.iter().filter(|arg| lists::GRAVE_OPTIONS.has(&arg.text));
    first.filter(is_word).into_iter().chain(options).for_each(|arg| add_task(classes, &arg.text));
}

fn is_grave(name: &str) -> bool {
    let mut spaced = String::with_capacity(name.len());
    for (before, c) in [' '].into_iter().chain(name.chars()).zip(name.chars()) {
        spaced.extend((before.is_lowercase() && c.is_uppercase()).then_some(' '));
        spaced.push(c.to_ascii_lowercase());
    }
    let words = || spaced.split(|c: char| !c.is_ascii_alphabetic()).filter(|it| !it.is_empty());
    let joined: String = words().collect();
    let has = |list: &lists::List| words().chain([&*joined]).any(|word| list.has(word));
    // `test:migrations` only checks, and `lint-and-deploy` does not.
    let only_checks = words().take(1).chain([&*joined]).any(|it| lists::CHECKING_TASKS.has(it))
        && !words().any(|word| word == "and" || word == "then");
    !only_checks
        && (has(&lists::GRAVE_TASKS) || (has(&lists::DOUBTFUL_TASKS) && !has(&lists::LOCAL_TASKS)))
}
