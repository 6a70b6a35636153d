//! Load that notes all that the server acknowledges, to count afterwards what was lost.

use std::{
    collections::{HashMap, HashSet},
    sync::{
        Barrier, Mutex,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    },
    thread,
};

use serde_json::{Value, json};

use super::{Client, Team, call, eventually, text};

const WORKERS: usize = 6;

/// Runs `racer` on `count` threads that start together.
pub fn race<T: Send>(count: usize, racer: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let (start, racer) = (&Barrier::new(count), &racer);
    thread::scope(|scope| {
        let run = |number| {
            scope.spawn(move || {
                start.wait();
                racer(number)
            })
        };
        let racers: Vec<_> = (0..count).map(run).collect();
        racers.into_iter().map(|racer| racer.join().unwrap()).collect()
    })
}

#[derive(Default)]
pub struct Ledger {
    rounds: AtomicUsize,
    refusals: AtomicUsize,
    /// Each verdict's id and decision.
    verdicts: Mutex<HashMap<String, String>>,
    accepted: Mutex<Vec<String>>,
    /// For each approval, the calls that it allowed.
    uses: Mutex<HashMap<String, HashSet<String>>>,
}

/// Stops the workers even when the test panics.
struct Stop<'a>(&'a AtomicBool);

impl Drop for Stop<'_> {
    fn drop(&mut self) {
        self.0.store(true, SeqCst);
    }
}

impl Ledger {
    /// Keeps agents and a reviewer busy while `fault` runs.
    pub fn under_load(&self, admin: Client, agent: Client, fault: impl FnOnce()) {
        let stopped = AtomicBool::new(false);
        thread::scope(|scope| {
            let _stop = Stop(&stopped);
            for _ in 0..WORKERS {
                scope.spawn(|| {
                    while !stopped.load(SeqCst) {
                        self.round(&admin, &agent);
                    }
                });
            }
            fault();
        });
    }

    pub fn await_progress(&self) {
        let used = || self.uses.lock().unwrap().len();
        let target = used() + WORKERS;
        eventually("more approvals have been used", || used() >= target);
    }

    pub fn await_refusals(&self) {
        let target = self.refusals.load(SeqCst) + WORKERS;
        eventually("the server refuses calls", || self.refusals.load(SeqCst) >= target);
    }

    fn round(&self, admin: &Client, agent: &Client) -> Option<()> {
        let id = self.rounds.fetch_add(1, SeqCst).to_string();
        self.decide(agent, call("Look", &format!("look-{id}")), "allow")?;
        self.decide(agent, call("Wipe", &format!("wipe-{id}")), "deny")?;
        let asked = self.decide(agent, call("Deploy", &id), "ask")?;
        let approval = text(&asked["approval"]["id"]);
        self.post(admin, &format!("/v1/approvals/{approval}/answer"), json!({"action": "accept"}))?;
        self.accepted.lock().unwrap().push(approval.to_owned());
        let allowed = self.decide(agent, call("Deploy", &id), "allow")?;
        self.note_use(&allowed);
        Some(())
    }

    fn decide(&self, agent: &Client, event: Value, expected: &str) -> Option<Value> {
        let verdict = self.post(agent, "/v1/decide", event)?;
        assert_eq!(verdict["decision"], expected, "{verdict}");
        self.verdicts.lock().unwrap().insert(text(&verdict["id"]).to_owned(), expected.to_owned());
        Some(verdict)
    }

    fn post(&self, client: &Client, path: &str, body: Value) -> Option<Value> {
        let reply = client.attempt("POST", path, body.to_string()).ok()?;
        if reply.status == 503 {
            assert_ne!(reply.header("retry-after"), "");
            self.refusals.fetch_add(1, SeqCst);
            return None;
        }
        Some(reply.ok())
    }

    fn note_use(&self, verdict: &Value) {
        let mut uses = self.uses.lock().unwrap();
        let calls = uses.entry(text(&verdict["approval"]["id"]).to_owned()).or_default();
        calls.insert(text(&verdict["call_id"]).to_owned());
    }

    /// Requires that nothing acknowledged is missing, and that no approval served two calls.
    pub fn assert_nothing_lost(&self, team: &Team) {
        let export = team.installation.succeeds(&["audit", "export"], "");
        let lines = export.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let logged: HashMap<_, _> = lines
            .filter(|line| line["entry"]["decision"].is_string())
            .map(|line| (text(&line["entry"]["id"]).to_owned(), line["entry"]["decision"].clone()))
            .collect();
        let verdicts = self.verdicts.lock().unwrap().clone();
        let lost =
            verdicts.iter().filter(|(id, decision)| logged.get(*id) != Some(&json!(decision)));
        assert_eq!(lost.count(), 0, "verdicts lost, of {}", verdicts.len());

        for id in self.accepted.lock().unwrap().iter() {
            let approval = team.admin.get(&format!("/v1/approvals/{id}")).ok();
            assert_eq!(approval["status"], "accepted", "an answer was lost");
            let mut twin = call("Deploy", text(&approval["event"]["arguments"]["target"]));
            twin["call_id"] = format!("twin-{id}").into();
            let verdict = team.agent.decide(twin);
            if verdict["decision"] == "allow" {
                self.note_use(&verdict);
            }
        }
        let reused = self.uses.lock().unwrap().values().filter(|calls| calls.len() > 1).count();
        assert_eq!(reused, 0, "approvals used twice");
        team.installation.succeeds(&["audit", "verify"], "");
    }
}
