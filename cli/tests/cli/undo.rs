//! `countersign undo`

use std::fs;

use serde_json::json;

use crate::support::{Machine, assert_contains, eventually, payload};

/// Has the hook judge `line` under a profile that asks before lost work, and gives its decision.
fn judge(machine: &Machine, line: &str) -> String {
    let profile =
        machine.write("~/p.yaml", "{default: allow, rules: [{does: destroys, decision: ask}]}");
    let mut call = payload("claude-code.PreToolUse.Bash");
    (call["cwd"], call["tool_input"]) = (json!(machine.project), json!({"command": line}));
    let answer =
        machine.run(&["hook", "claude-code", "--profile", &profile], call.to_string()).json();
    answer["hookSpecificOutput"]["permissionDecision"].as_str().unwrap().to_owned()
}

fn delete(machine: &Machine, name: &str) {
    machine.write(name, name);
    assert_eq!(judge(machine, &format!("rm {name} # PASSWORD=Zebra7horse")), "allow");
    fs::remove_file(machine.path(name)).unwrap();
}

#[test]
fn it_shows_what_it_will_restore_and_asks() {
    let machine = Machine::new();
    assert_contains(machine.run(&["undo"], "").failure(), "No call is saved");
    delete(&machine, "notes.txt");
    for refusal in ["n\n", "\n", ""] {
        assert_contains(machine.run(&["undo"], refusal).failure(), "restore  notes.txt");
        assert!(!machine.path("notes.txt").exists());
    }
    machine.run(&["undo"], "y\n").succeeded();
    assert_eq!(machine.read("notes.txt"), "notes.txt");
}

#[test]
fn it_steps_back_through_this_projects_calls_and_passes_over_one_that_never_ran() {
    let mut machine = Machine::new();
    delete(&machine, "first.txt");
    delete(&machine, "second.txt");
    machine.write("kept.txt", "");
    judge(&machine, "rm kept.txt");
    machine.run(&["undo", "--yes"], "").succeeded();
    assert!(machine.path("second.txt").exists() && !machine.path("first.txt").exists());

    let list = machine.run(&["undo", "--list"], "").succeeded().stdout;
    let rows: Vec<_> = list.lines().skip(1).collect();
    assert!(
        rows[1].contains("rm second.txt")
            && rows[1].ends_with("(undone)")
            && !list.contains("Zebra"),
        "{list}"
    );
    machine.run(&["undo", "--yes"], "").succeeded();
    assert_contains(machine.run(&["undo", "--yes"], "").failure(), "nothing left to undo");
    assert_contains(machine.run(&["undo", "../x"], "").failure(), "no saved call has the id");

    machine.write("~/other/a", "");
    machine.project = machine.path("~/other");
    assert_contains(machine.run(&["undo", "--list"], "").succeeded().stdout, "No call is saved");
}

#[test]
fn the_config_sets_the_stores_limits() {
    let machine = Machine::new();
    machine.write("~/.config/countersign/config.toml", "undo_max_mib = 1\n");
    machine.write("large.bin", vec![0; 2 << 20]);
    assert_eq!(judge(&machine, "rm large.bin"), "ask");
}

#[test]
fn a_restore_that_is_killed_loses_nothing_and_can_be_run_again() {
    let machine = Machine::new();
    let names = Vec::from_iter((1000..1600).map(|number| format!("notes/{number}.txt")));
    names.iter().for_each(|name| drop(machine.write(name, name)));
    assert_eq!(judge(&machine, "rm -r notes"), "allow");
    fs::remove_dir_all(machine.path("notes")).unwrap();
    machine.write(&names[599], "newer");

    let running = machine.start(&["undo", "--yes"], "");
    eventually("the first file", || machine.path(&names[0]).exists().then_some(()));
    drop(running);
    let id = machine.run(&["undo", "--list"], "").succeeded().stdout.lines().last().unwrap()[..6]
        .to_owned();
    machine.run(&["undo", &id, "--yes"], "").succeeded();
    assert!(names.iter().all(|name| machine.read(name) == *name));
    assert_eq!(fs::read_dir(machine.path("notes")).unwrap().count(), names.len());

    let list = machine.run(&["undo", "--list"], "").succeeded().stdout;
    machine.run(&["undo", &list.lines().nth(1).unwrap()[..6], "--yes"], "").succeeded();
    assert_eq!(machine.read(&names[599]), "newer");
}
