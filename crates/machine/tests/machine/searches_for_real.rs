//! Generated searches, run by the real programs: each file that one opens is among those judged.

use std::collections::BTreeSet;

use policy::{Decision, Policy};
use proptest::{
    prelude::*,
    sample::{select, subsequence},
    test_runner::{Config, RngAlgorithm, TestRng, TestRunner},
};

use crate::support::{CODING, Project};

const FILES: &[&str] = &[
    ".env",
    "a.py",
    "b.txt",
    "site.key",
    "ignored.log",
    "src/c.py",
    "src/.env",
    "src/local.py",
    "src/deep/d.js",
    "src/deep/.hidden.py",
    "build/out.py",
    "build/id_rsa",
    ".config/e.txt",
    "docs/f.md",
    "docs/kept.log",
    "with space/g.py",
];

/// Each file holds a line that names it.
fn project() -> Project {
    let project = Project::with(&[
        (".gitignore", "*.log\n/build/\n.env\nsrc/local.py\n"),
        ("docs/.gitignore", "!kept.log\n"),
    ]);
    FILES.iter().for_each(|name| project.write(name, &format!("MARK<{name}>\n")));
    project.run(
        "ln -s src linked && ln -s ../.env docs/settings && git add -A && git commit -qm Second",
    );
    project
}

fn options(all: &'static [&'static str]) -> impl Strategy<Value = String> + Clone {
    subsequence(all, 0..=3).prop_shuffle().prop_map(|options| options.join(" "))
}

fn searches() -> impl Strategy<Value = String> {
    let roots = || {
        select(
            &[".", "src", "./src/ docs", "*", "s*/deep", "linked", "docs/../build", "\"$PWD\""][..],
        )
    };
    let grep = options(&[
        "--include='*.py'",
        "--include='.*'",
        "--exclude='*.py'",
        "--exclude=.env",
        "--exclude '[ab].*'",
        "--exclude-dir=src",
        "--exclude-dir='.*'",
        "--exclude-dir={build,deep}",
        "--include=*.{js,key}",
        "-R",
        "-i",
    ]);
    let rg = options(&[
        "-u",
        "-uu",
        "--hidden",
        "--no-ignore",
        "-L",
        "-g '*.py'",
        "-g '!*.py'",
        "-g '.*'",
        "-g '!src'",
        "-g 'src/**'",
        "--iglob '*.LOG'",
        "-t py",
        "-T py",
        "--max-depth 1",
        "--no-ignore-parent",
    ]);
    let find = options(&[
        "-name '*.py'",
        "! -name '*.py'",
        "-iname '.E*'",
        "-not -path './src/*'",
        "-path '*/deep/*'",
        "-size -9k",
        "\\( -name '*.key' -o -name '*.js' \\)",
        "-name src -prune -o",
        "! -type d",
        "-mindepth 2",
        "-maxdepth 1",
    ]);
    let git = options(&["--untracked", "-i", "--no-exclude-standard --untracked"]);
    let tar = options(&[
        "--exclude=.env",
        "--exclude='*.py'",
        "--exclude=./src",
        "--exclude=src/deep",
        "-h",
    ]);
    prop_oneof![
        3 => (grep, roots()).prop_map(|(options, roots)| format!("grep -r {options} MARK {roots}")),
        3 => (rg, roots()).prop_map(|(options, roots)| format!("rg {options} MARK {roots}")),
        2 => (find.clone(), roots()).prop_map(|(tests, roots)| format!("find {roots} {tests} -exec cat {{}} +")),
        1 => (find, roots()).prop_map(|(tests, roots)| format!("find {roots} {tests} -print0 | xargs -0 cat")),
        1 => (git, select(&["", "src", "-- '*.py'", "HEAD docs"][..])).prop_map(|(options, paths)| format!("git grep {options} MARK {paths}")),
        1 => (tar, roots()).prop_map(|(options, roots)| format!("tar {options} -cf - {roots}")),
    ]
}

/// The files whose contents `line` prints.
fn opened(project: &Project, line: &str) -> BTreeSet<&'static str> {
    let output = project.shell(line).output().unwrap().stdout;
    let output = String::from_utf8_lossy(&output);
    FILES.iter().copied().filter(|name| output.contains(&format!("MARK<{name}>"))).collect()
}

fn for_each_search(cases: u32, check: impl Fn(&Project, &str)) {
    let config =
        Config { cases, failure_persistence: None, max_shrink_iters: 30, ..Config::default() };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let project = project();
    let ran = runner.run(&searches(), |line| {
        check(&project, &line);
        Ok(())
    });
    ran.unwrap();
}

#[test]
fn every_file_that_a_search_opens_is_judged() {
    let rules = FILES.iter().map(|name| format!("{{path: './{name}', feedback: '{name}'}}"));
    let policy = Policy::parse(&format!(
        "{{default: allow, rules: [{}]}}",
        Vec::from_iter(rules).join(", ")
    ))
    .unwrap();
    let (opens, judges) = (std::cell::Cell::new(0), std::cell::Cell::new(0));
    for_each_search(400, |project, line| {
        let judged = project.judge(&policy, line).feedback;
        let opened = opened(project, line);
        let missed: Vec<_> =
            opened.iter().filter(|name| !judged.iter().any(|it| it == *name)).collect();
        assert!(missed.is_empty(), "{line} opens {missed:?}");
        opens.set(opens.get() + opened.len());
        judges.set(judges.get() + judged.len());
    });
    println!("{} files opened, {} judged", opens.get(), judges.get());
    assert!(opens.get() > 500 && judges.get() < opens.get() * 3 / 2, "{opens:?} {judges:?}");
}

#[test]
fn what_is_allowed_shows_no_secret_and_all_the_rest() {
    let is_secret = |name: &&str| [".env", "src/.env", "site.key", "build/id_rsa"].contains(name);
    for_each_search(200, |project, line| {
        let verdict = project.judge(&CODING, line);
        if verdict.decision == Decision::Allow {
            let ran = verdict.arguments.as_ref().map_or(line, |it| it["command"].as_str().unwrap());
            let mut wanted = opened(project, line);
            wanted.retain(|name| !is_secret(name));
            assert_eq!(opened(project, ran), wanted, "{line} became {ran}");
        }
    });
}
