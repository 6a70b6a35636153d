//! just and mise. Where they are installed, the expectations are checked against them.

use crate::support::Project;

pub const JUSTFILE: &str = r#"set positional-arguments
import 'more.just'
mod tools
alias b := build
mode := env("BUILD_MODE", "debug")
out := "target" / mode
flag := if mode == "release" { "-O" } else { "-g" }
export TOLD := 'told'

# The first is the default.
all: (build "a") lint && after
    @rec all

[private]
build name="x" *rest:
    rec build {{name}} {{ out }} {{flag}} \
      {{rest}}
    -rec "$TOLD" $1

@after:
    rec after '{{{{a}}'

[windows]
script:
    rec windows
[unix]
script:
    #!/usr/bin/env bash
    a=1

    if true; then
        rec script $a
    fi
"#;

pub const MISE: &str = r#"
[tasks]
lint = "rec lint"
"test:a" = ["rec a1", "rec a2"]
"test:b" = { run = "rec b", alias = "b" }

[tasks.build]
depends = ["lint", "test:*"]
depends_post = "deep:file"
env = { TOLD = "told" }
run = """
rec build $TOLD
"""
"#;

fn check(project: &Project, program: &str, cases: &[(&str, &str)]) {
    project.finds(cases);
    if project.shell(&format!("command -v {program}")).output().unwrap().status.success() {
        project.agrees(&Vec::from_iter(cases.iter().map(|(line, _)| *line)));
    }
}

#[test]
fn just_runs_recipes_with_their_dependencies() {
    let project = Project::with(&[
        ("justfile", JUSTFILE),
        ("more.just", "lint:\n\trec lint\n"),
        ("tools/mod.just", "gen a:\n  rec gen {{a}}\n"),
    ]);
    check(
        &project,
        "just",
        &[
            ("just tools gen 1", "gen 1"),
            ("just tools::gen 2", "gen 2"),
            ("just", "build a target/debug -g, told a, lint, all, after {{a}}"),
            ("just b y --more z", "build y target/debug -g --more z, told y"),
            ("just build", "build x target/debug -g, told x"),
            ("just mode=release build y", "build y target/release -O, told y"),
            ("just --set mode fast build y", "build y target/fast -g, told y"),
            ("BUILD_MODE=release just build y", "build y target/release -O, told y"),
            ("cd tools && just lint script", "lint, script 1"),
        ],
    );
    project.finds(&[("just --list", ""), ("just -n all", "")]);

    project.write("tools/mod.just", "asked := `rec asked`\n");
    check(&project, "just", &[("just lint", "asked, lint")]);
}

#[test]
fn mise_runs_tasks_from_its_settings_and_from_files() {
    let project = Project::with(&[("mise.toml", MISE), ("sub/a", "")]);
    project.write_script("mise-tasks/deep/file", "#!/bin/sh\n#MISE depends=[\"b\"]\nrec file $1\n");
    check(
        &project,
        "mise",
        &[
            ("mise run build", "lint, a1, a2, b, build told, file"),
            ("mise run test:a --x", "a1, a2 --x"),
            ("mise r lint ::: b y", "lint, b y"),
            ("cd sub && mise lint", "lint"),
            ("mise run deep:file z", "b, file z"),
        ],
    );
}
