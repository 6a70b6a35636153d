//! Denies and asks on a path that cover less than they seem to.
//!
//! Each is shown on a file that the whole policy really treats more mildly.

use effects::Access;
use hosts::paths::project_folders;
use policy::{
    Decision, Policy, Supplied,
    profile::{Rule, Target},
};
use serde_json::json;

use super::{Lint, LintCode, call};
use crate::{moments::simulation_during, shape::Shape};

/// Directories that matter only for what is in them.
const SECRET_DIRECTORIES: &[&str] = &[
    ".ssh",
    ".aws",
    ".azure",
    ".gnupg",
    ".kube",
    ".docker",
    ".password-store",
    "gcloud",
    "secrets",
];
/// For these and the hosts' folders, a rule on writes may well be there to stop a move or a removal.
const OTHER_DIRECTORIES: &[&str] = &[".git", ".github", ".config", "etc", "node_modules"];

pub(super) fn check(rule: &Rule, policy: &Policy) -> Vec<Lint> {
    let (Some(Target::Path { globs, access }), Some(decision @ (Decision::Ask | Decision::Deny))) =
        (&rule.target, rule.decision())
    else {
        return Vec::new();
    };
    let is_for_writes = !access.admits(Access::Read);
    // It is tried with a host's own tools, which only read and write on this machine.
    if !access.admits_side(false) || (is_for_writes && !access.admits(Access::Write)) {
        return Vec::new();
    }
    let lets_through = |glob: &str| {
        let path = Shape::paths(glob).first().and_then(|it| it.samples().into_iter().next());
        let event = call(if is_for_writes { "Write" } else { "Read" }, json!({"file_path": path}));
        simulation_during(rule, policy).step(&event, &Supplied::default()).verdict.decision
            < decision
    };
    let lint = |glob: &String| {
        let directory = glob.trim_end_matches('/');
        let name = directory.rsplit('/').next()?;
        let is_other = OTHER_DIRECTORIES.contains(&name) || project_folders().any(|it| it == name);
        let is_directory = SECRET_DIRECTORIES.contains(&name) || (is_other && !is_for_writes);
        let (covered, meant, missed) = if is_directory {
            (
                "the directory and nothing in it",
                format!("{directory}/**"),
                format!("{directory}/file"),
            )
        } else if glob.contains('*') && !glob.contains('/') && glob != "**" {
            ("only the project's top level", format!("**/{glob}"), format!("./folder/{glob}"))
        } else {
            return None;
        };
        (!globs.contains(&meant) && lets_through(&missed)).then(|| {
            let message = format!("misses files: `{glob}` is {covered}");
            Lint::new(LintCode::NeverEffective, rule, "path", &message, format!("write `{meant}`"))
        })
    };
    globs.iter().filter(|glob| !glob.starts_with('!')).filter_map(lint).collect()
}
