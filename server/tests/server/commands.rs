//! The subcommands that need no running server.

use std::{fs, os::unix::fs::PermissionsExt};

use sqlx::Connection;

use crate::support::{Installation, Ledger, PASSWORD, Team, call};

#[test]
fn user_add_makes_a_private_database_that_holds_no_secret() {
    let installation = Installation::new("");
    let add =
        ["user", "add", "ops", "--role", "viewer", "--group", "b", "--group", "a", "--print-token"];
    assert!(installation.fails(&add, "").contains("standard input"));
    assert!(installation.fails(&add, "short\n").contains("8 to 1024"));
    let token = installation.succeeds(&add, format!("\u{feff}{PASSWORD}\r\n"));
    assert!(installation.fails(&add, PASSWORD).contains("already"));
    assert_eq!(installation.succeeds(&["user", "list"], ""), "ops\tviewer\tenabled\ta,b");

    let server = installation.serve();
    assert_eq!(server.nobody().bearing(&token).get("/v1/whoami").ok()["name"], "ops");
    let cookie = server.nobody().try_password("ops", PASSWORD).cookies();
    let session = cookie.split_once('=').unwrap().1;
    let mut stored = String::new();
    for name in ["test.db", "test.db-wal", "test.db-shm"] {
        let path = installation.path(name);
        assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o077, 0, "{name}");
        stored += &String::from_utf8_lossy(&fs::read(path).unwrap());
    }
    assert!(stored.contains("$argon2id$"));
    assert!([&token, session, PASSWORD].iter().all(|secret| !stored.contains(secret)));
}

#[test]
fn accounts_are_mended_from_the_command_line_while_serving() {
    let team = Team::new();
    let (member, nobody) = (team.admin.new_person("member", "member"), team.server.nobody());
    let (browser, agent) = (member.browser("member"), team.admin.new_agent("theirs", "member"));
    team.installation.succeeds(&["user", "reset-password", "member"], "a new password\n");
    browser.get("/v1/whoami").problem(401, "unauthenticated");
    nobody.try_password("member", "a new password").ok();

    team.installation.succeeds(&["user", "disable", "member"], "");
    member.get("/v1/whoami").problem(401, "unauthenticated");
    crate::support::eventually("the agent is paused", || {
        agent.decide(call("Look", "c1"))["cause"] == "paused"
    });
    team.installation.succeeds(&["user", "enable", "member"], "");
    let token = team.installation.succeeds(&["user", "token", "member"], "");
    nobody.bearing(&token).get("/v1/whoami").ok();
    assert!(team.installation.fails(&["user", "disable", "admin"], "").contains("last admin"));
}

#[test]
fn a_person_is_exported_and_erased_while_serving() {
    let team = Team::new();
    let run = |args: &[&str]| team.installation.succeeds(args, "");
    team.admin.new_person("zelda", "member");
    let agent = team.admin.new_agent("zelda-laptop", "zelda");
    agent.decide(call("Look", "c1"));
    team.agent.decide(call("Look", "c1"));
    assert_eq!(team.admin.items("/v1/decisions?owner=zelda").len(), 1);
    assert_eq!(run(&["audit", "export", "--owner", "zelda", "--after", "1"]).lines().count(), 1);
    let head = run(&["audit", "head"]);

    assert!(run(&["user", "erase", "zelda", "--yes"]).contains("Agents deleted: 1"));
    assert!(!run(&["audit", "export"]).contains("zelda"));
    let report = run(&["audit", "verify", "--head", &head]);
    assert!(report.contains("(command line) erased a person") && report.contains("Confirm"));
    agent.post("/v1/decide", call("Look", "c2")).problem(401, "unauthenticated");
    assert_eq!(team.agent.decide(call("Look", "c2"))["decision"], "allow");
}

#[test]
fn a_backup_made_under_load_restores() {
    let (mut team, before) = (Team::new(), Ledger::default());
    before.under_load(team.admin.clone(), team.agent.clone(), || before.await_progress());
    let other = team.admin.new_agent("other", "admin");
    let during = Ledger::default();
    during.under_load(team.admin.clone(), other, || {
        during.await_progress();
        team.installation.succeeds(&["backup", "copy.db"], "");
        during.await_progress();
    });
    assert!(team.installation.fails(&["backup", "copy.db"], "").contains("exists"));

    team.installation.database = "sqlite://copy.db".to_owned();
    team.restart();
    before.assert_nothing_lost(&team);
}

#[test]
fn verify_finds_a_changed_entry_a_removed_one_and_a_cut_off_end() {
    let mut team = Team::new();
    for id in ["c1", "c2", "c3"] {
        team.agent.decide(call("Wipe", id));
    }
    team.server.terminate();
    let installation = &mut team.installation;
    let head = installation.succeeds(&["audit", "head"], "");
    assert!(installation.succeeds(&["audit", "verify", "--head", &head], "").contains("whole"));
    let csv = installation.succeeds(&["audit", "export", "--format", "csv"], "");
    assert_eq!(csv.lines().filter(|line| line.contains("Wipe")).count(), 3);
    let exported = |filter: [&str; 2]| {
        installation.succeeds(&["audit", "export", filter[0], filter[1]], "").lines().count()
    };
    assert_eq!((exported(["--search", "wip"]), exported(["--actor", "nobody"])), (3, 0));
    assert_eq!(exported(["--approval", "none"]), 0);

    let runtime = tokio::runtime::Runtime::new().unwrap();
    for (name, tampering) in [
        (
            "changed",
            "UPDATE log SET body = replace(body, 'deny', 'allow') WHERE body LIKE '%\"c2\"%'",
        ),
        ("removed", "DELETE FROM log WHERE body LIKE '%\"c2\"%'"),
        ("cut", "DELETE FROM log WHERE body LIKE '%\"c3\"%'"),
    ] {
        fs::copy(installation.path("test.db"), installation.path(name)).unwrap();
        installation.database = format!("sqlite://{}", installation.path(name).display());
        runtime.block_on(async {
            let mut database =
                sqlx::SqliteConnection::connect(&installation.database).await.unwrap();
            let done = sqlx::query(tampering).execute(&mut database).await.unwrap();
            assert_eq!(done.rows_affected(), 1);
            database.close().await.unwrap();
        });
        assert!(installation.fails(&["audit", "verify", "--head", &head], "").contains("ntry"));
    }
}

#[test]
fn a_missing_database_does_not_pass_for_an_empty_one() {
    let installation = Installation::new("");
    assert!(installation.fails(&["audit", "verify"], "").contains("there is no database"));
    assert!(!installation.path("test.db").exists());
}
