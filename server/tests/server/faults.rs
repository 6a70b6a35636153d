//! What servers meet, and what it costs.

use std::thread;

use crate::support::{Ledger, Team, call, race};

#[test]
fn kill_9_under_load_again_and_again_loses_nothing() {
    let (mut team, ledger) = (Team::new(), Ledger::default());
    for _ in 0..6 {
        ledger.under_load(team.admin.clone(), team.agent.clone(), || {
            ledger.await_progress();
            team.server.kill();
        });
        team.restart();
    }
    ledger.assert_nothing_lost(&team);
}

#[test]
fn approvals_survive_kill_9_at_each_stage_and_work_once() {
    let mut team = Team::new();
    let approval = team.agent.ask("c1");
    team.restart();
    assert_eq!(team.agent.ask("c1"), approval);
    team.admin.answer(&approval, "accept").ok();
    team.restart();
    assert_eq!(team.agent.wait_for("c1").ok()["decision"], "allow");
    team.restart();

    let mut twin = call("Deploy", "c1");
    twin["call_id"] = "c2".into();
    let verdict = team.agent.decide(twin);
    assert_eq!(verdict["decision"], "ask");
    assert_ne!(verdict["approval"]["id"], approval);
}

#[test]
fn sigterm_answers_waiting_calls_with_their_ask_and_keeps_them_pending() {
    let mut team = Team::new();
    let mut stream = team.admin.request("GET", "/v1/events").send().unwrap();
    let agent = team.agent.clone();
    let waiting = thread::spawn(move || race(5, |number| agent.wait_for(&number.to_string()).ok()));
    let approvals = team.admin.pending(5);

    team.server.terminate();
    assert!(waiting.join().unwrap().iter().all(|verdict| verdict["decision"] == "ask"));
    stream.copy_to(&mut Vec::new()).expect("the stream ends in good order");
    assert!(!team.installation.log().contains("unanswered"));

    team.restart();
    assert_eq!(team.admin.pending(5), approvals);
    for approval in &approvals {
        team.admin.answer(approval, "accept").ok();
    }
    assert_eq!(team.agent.wait_for("3").ok()["decision"], "allow");
}

#[test]
fn of_fifty_racers_one_answers_and_one_uses_the_approval() {
    let team = Team::new();
    let approval = team.agent.ask("first");
    let answers = race(50, |_| team.admin.answer(&approval, "accept").status);
    assert_eq!(answers.iter().filter(|&&status| status == 200).count(), 1);
    assert_eq!(answers.iter().filter(|&&status| status == 409).count(), 49);

    let verdicts = race(50, |number| {
        let mut twin = call("Deploy", "first");
        twin["call_id"] = number.to_string().into();
        team.agent.decide(twin)
    });
    assert_eq!(verdicts.iter().filter(|verdict| verdict["decision"] == "allow").count(), 1);
    assert_eq!(verdicts.iter().filter(|verdict| verdict["decision"] == "ask").count(), 49);
}

/// A limit on file size stands in for the disk, since mounting a small one needs privileges.
#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_refuses_calls_loses_nothing_and_is_recovered_from() {
    let (team, ledger) = (Team::new(), Ledger::default());
    #[allow(unsafe_code)]
    let limit_files_to = |bytes| {
        let limit = libc::rlimit { rlim_cur: bytes, rlim_max: libc::RLIM_INFINITY };
        // SAFETY: the pointers are to a live `rlimit` and null, and the process is our child.
        let status = unsafe {
            libc::prlimit(
                team.server.pid(),
                libc::RLIMIT_FSIZE,
                &raw const limit,
                std::ptr::null_mut(),
            )
        };
        assert_eq!(status, 0);
    };
    ledger.under_load(team.admin.clone(), team.agent.clone(), || {
        ledger.await_progress();
        limit_files_to(0);
        ledger.await_refusals();
        team.agent.post("/v1/decide", call("Look", "full")).problem(503, "database_unavailable");
        team.admin.get("/v1/agents").ok();
        limit_files_to(libc::RLIM_INFINITY);
        ledger.await_progress();
    });
    ledger.assert_nothing_lost(&team);
}
