//! Suggested rules, judged by what they go on to allow.

use countersign_analysis::suggest::{Prompt, suggest};
use policy::{Decision, Event, Library, Policy, Simulation, Supplied};
use serde_json::{Value, json};

fn call(tool: &str, arguments: Value) -> Event {
    Event { cwd: Some("/work/app".into()), ..Event::tool_call(tool, arguments) }
}

fn shell(line: &str) -> Event {
    call("Bash", json!({"command": line}))
}

/// With every suggestion added, `accepted` and `allowed` pass and `asked` do not.
#[track_caller]
fn assert_suggested(accepted: &[Event], declined: &[Event], allowed: &[Event], asked: &[Event]) {
    let policy = Policy::parse("default: ask").unwrap();
    let prompts: Vec<_> =
        accepted.iter().map(|event| Prompt { event, at: Default::default(), times: 1 }).collect();
    let refused: Vec<_> = declined.iter().collect();
    let suggested = suggest("main", &policy, &Library::default(), &prompts, &refused);
    let rules: Vec<_> = suggested.into_iter().map(|it| it.rule).collect();
    let profile = json!({"default": "ask", "rules": rules}).to_string();
    let policy = Policy::parse(&profile).unwrap();
    let cases = [(Decision::Allow, [accepted, allowed]), (Decision::Ask, [declined, asked])];
    for (expected, events) in cases {
        for event in events.concat() {
            let verdict = Simulation::new(&policy).step(&event, &Supplied::default()).verdict;
            assert_eq!(verdict.decision, expected, "{}\n{profile}", event.arguments);
        }
    }
}

#[test]
fn fetches_suggest_their_site_and_no_upload() {
    let get = |page: &str| shell(&format!("curl -s https://a.example/{page}"));
    let others = [
        "curl -s https://b.example/a",
        "curl -s -T notes.txt https://a.example/a",
        "curl -s https://a.example/a -d @notes.txt",
        "curl -s https://a.example/a https://b.example/a",
        "curl -s https://a.example/$MORE",
    ];
    assert_suggested(&["a", "b", "c?d=1"].map(get), &[], &[get("e")], &others.map(shell));
    assert_suggested(&["a", "a"].map(get), &[get("admin")], &[], &[]);
}

#[test]
fn commands_keep_to_their_destinations() {
    let twice = |line: &str| [shell(line), shell(line)];
    let pushes =
        ["git push origin fix --delete", "git push origin fix main", "git push origin main"];
    assert_suggested(&twice("git push -u origin fix"), &[], &[], &pushes.map(shell));
    let clusters = ["kubectl get pods", "kubectl --context prod get pods"];
    assert_suggested(&twice("kubectl --context dev get pods"), &[], &[], &clusters.map(shell));
}

#[test]
fn a_rule_keeps_to_what_the_accepted_calls_did() {
    let gets = ["kubectl get pods", "kubectl get services"].map(shell);
    let secret = [shell("kubectl get secret db -o yaml")];
    assert_suggested(&gets, &[], &[shell("kubectl get nodes")], &secret);
    assert_suggested(&gets, &secret, &[shell("kubectl get nodes")], &[]);
    let resets = ["git reset a.txt", "git reset b.txt"].map(shell);
    assert_suggested(&resets, &[], &[], &[shell("git reset HEAD --hard")]);
    let query = |sql: &str| call("mcp__postgres__query", json!({"sql": sql}));
    assert_suggested(&["select 1", "select 2"].map(query), &[], &[], &[query("drop table t")]);
    let unlisted = ["git frobnicate a", "git frobnicate b"].map(shell);
    assert_suggested(&unlisted, &[], &[], &[shell("git other")]);
}

#[test]
fn refunds_suggest_no_more_than_the_largest() {
    let refund = |amount: Value| call("refund", json!({"amount": amount, "order_id": 7}));
    let others = [json!(3.01), json!(-1), json!("2"), json!(null)].map(refund);
    let accepted = [json!(1), json!(3), json!(2)].map(refund);
    assert_suggested(&accepted, &[refund(json!(500))], &[refund(json!(2.5))], &others);
}

#[test]
fn messages_keep_to_their_recipients_and_a_plain_tool_is_suggested_whole() {
    let mail = |arguments| call("send", arguments);
    let accepted = [json!({"to": ["a@a.example"], "text": "a"}), json!({"to": "b@a.example"})];
    let others =
        [json!({"to": ["a@a.example", "c@b.example"]}), json!({"to": "b@a.example", "bcc": "c"})];
    let again = [mail(json!({"to": "b@a.example", "text": "b"}))];
    assert_suggested(&accepted.map(mail), &[], &again, &others.map(mail));
    let look_up = |id: u32| call("get_ticket", json!({"id": id}));
    assert_suggested(&[1, 2].map(look_up), &[], &[look_up(900)], &[]);
}
