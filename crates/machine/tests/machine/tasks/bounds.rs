//! Files that cannot be read, or not whole, leave a call as it is without facts.

use std::fmt::Write;

use policy::Decision::*;
use proptest::{
    prelude::*,
    sample::Index,
    test_runner::{Config, RngSeed, TestRunner},
};

use super::{make, runners, scripts};
use crate::support::{CODING, Project};

const CALLS: [&str; 5] = ["make test", "npm test", "just test", "mise run test", "./test.sh"];
const FILES: &str = "Makefile package.json justfile mise.toml test.sh";

#[test]
fn a_file_that_cannot_be_read_is_reported() {
    for making in [
        "mkfifo $f",
        "mkdir $f",
        "mkfifo -m 600 $f.pipe; ln -s $f.pipe $f",
        "truncate -s 1G $f",
        "ln -s $f $f",
        "echo '{(\"' > $f",
    ] {
        let project = Project::with(&[]);
        project.run(&format!("for f in {FILES}; do {making}; done"));
        for line in &CALLS[..4] {
            assert!(project.sent(line).contains("unread"), "{making}: {}", project.sent(line));
        }
        project.expect(Allow, &CALLS);
        project.expect(Ask, &["make deploy", "npm run deploy", "just deploy", "mise run deploy"]);
    }
}

#[test]
fn cycles_end_and_what_is_on_them_counts() {
    let project = Project::with(&[
        (
            "Makefile",
            "include Makefile\nA = $(A)$(A)\ntest: a\n\t$(MAKE) test\na: test\n\trec make\n",
        ),
        (
            "package.json",
            r#"{"scripts": {"test": "npm run a", "a": "rec npm; npm run b", "b": "npm test; npm run a"}}"#,
        ),
        (
            "justfile",
            "import 'justfile'\nmod a 'justfile'\nv := v + v\ntest: test\n  rec just\n  just a a test\n",
        ),
        ("mise.toml", "[tasks.test]\ndepends = ['test']\nrun = 'rec mise'\n"),
        ("test.sh", ". ./test.sh\n./test.sh \"$@\" a\n./test.sh \"$@\" b\nrec script\n"),
    ]);
    project
        .finds(&Vec::from_iter(CALLS.into_iter().zip(["make", "npm", "just", "mise", "script"])));
    project.expect(Allow, &CALLS);
    project.write("Makefile", "A = $(A)$(A)\ntest:\n\trec first\n\trec $(A)\n");
    assert!(project.judged("make").contains("first"));
}

#[test]
fn a_large_makefile_does_not_ask_and_its_goal_still_counts() {
    let mut text = String::new();
    for at in 0..2_000 {
        writeln!(text, "test bad: t{at}\nt{at}:\n\tcc -c src/a{at}.c -o out/a{at}.o").unwrap();
    }
    let project = Project::with(&[("Makefile", &(text + "bad:\n\tcat .env\n"))]);
    project.write("test.sh", &format!("git push -f\n{}", "cc -c a.c\n".repeat(100_000)));
    project.expect(Allow, &["make test"]);
    project.expect(Deny, &["make bad", "./test.sh"]);
    assert!(project.sent("make test && make bad && make t1 test && ./test.sh").len() < 200 << 10);
}

#[test]
fn a_damaged_file_makes_no_call_ask() {
    let pieces = vec![
        "", "$", "$(", "{{", ")", "\\", "\n", "\t", ":", "=", "'", "\"", "`", "é", "#", "%", "[",
    ];
    let damage =
        prop::collection::vec((any::<Index>(), 0..4_usize, prop::sample::select(pieces)), 1..12);
    let config = Config {
        cases: 150,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let project = Project::with(&[]);
    let run = TestRunner::new(config).run(&damage, |damage| {
        for (file, text, line) in [
            ("Makefile", make::MAKEFILE, "make all calls say-a objects"),
            ("justfile", runners::JUSTFILE, "just all script"),
            ("mise.toml", runners::MISE, "mise run build"),
            ("a.sh", scripts::RUN, "./a.sh test"),
        ] {
            let mut text: Vec<char> = text.chars().collect();
            for (at, length, piece) in &damage {
                let at = at.index(text.len() - length);
                text.splice(at..at + length, piece.chars());
            }
            project.write(file, &String::from_iter(text));
            prop_assert_eq!(project.judge(&CODING, line).decision, Allow, "{}", line);
        }
        Ok(())
    });
    run.unwrap();
}
