//! What is offered for a call that asks, and what a grant covers.

use countersign_policy::{
    Evaluation, Event, Facts, Policy, Simulation, Supplied,
    grant::{CompiledGrant, GrantFinder, GrantIndex, GrantTarget, offers},
    starters,
};
use effects::Effect;
use serde_json::json;

use super::{call, effects, labelled_lines, read, shell};

fn offered(event: &Event) -> Vec<String> {
    offers(event, effects(event).needing_allow()).iter().map(GrantTarget::to_string).collect()
}

fn covers(grant: serde_json::Value, event: &Event) -> bool {
    let grant: GrantTarget = serde_json::from_value(grant).unwrap();
    effects(event).needing_allow().all(|effect| grant.covers(event, effect))
}

#[test]
fn the_offer_is_the_narrowest_that_is_useful() {
    let cases: &[(Event, &[&str])] = &[
        (shell("git -C web push -u origin main"), &["run `git push origin main`"]),
        (shell("timeout 60 npm install left-pad"), &["run `npm install`"]),
        (shell("npm run build -- --watch"), &["run `npm run build`"]),
        (shell("docker compose -f dev.yml up -d"), &["run `docker compose up`"]),
        (shell("python3 scripts/version.py --short"), &["run `python3 scripts/version.py`"]),
        (shell("python3 -m pytest tests"), &["run `python3 -m pytest`"]),
        (shell("rm -r 'old [1]'"), &[r#"run `rm -r "old \[1\]"`"#]),
        (shell("curl -sSL https://a.example/b?c=d"), &["run `curl -L https://a.example/*`"]),
        (
            shell("curl -H \"X-Key: $KEY\" -u me:hunter2 -d a=1 https://a.example/b"),
            &[r#"run `curl -H "X-Key: *" -u * -d a=1 https://a.example/b`"#],
        ),
        (shell("kubectl get pods -n web"), &["run `kubectl --namespace web get`"]),
        (
            call("refund", json!({"amount": 20, "order_id": 7, "to": "a@a.example"})),
            &["call refund with amount up to 20, to a@a.example"],
        ),
        (shell("mystery deploy --now"), &["run `mystery deploy`"]),
        (shell("./scripts/release.sh 1.2"), &["run `/home/dev/project/scripts/release.sh 1.2`"]),
        (shell("for f in a.txt b.txt *.md; do wc -l \"$f\"; done"), &["run `wc`"]),
        (shell("for f in a b; do mystery $f; done"), &["run `mystery`"]),
        (shell("for f in a b; do convert $f.png $f.jpg; done"), &["run `convert`"]),
        (shell("mystery a; mystery b"), &["run `mystery a`", "run `mystery b`"]),
        (shell("for t in a b; do npm run $t; done"), &["run `npm run a`", "run `npm run b`"]),
        (shell("cd ../other && make test"), &["run `make test`", "read /home/dev/other/**"]),
        (shell("ls > /tmp/a.txt"), &["write /tmp/a.txt", "run `ls`"]),
        (shell("cat /var/log/*.log"), &["run `cat`", "read /var/log/*.log"]),
        (read("/data/a/f.txt"), &["read /data/a/**"]),
        (read("/home/dev/notes.txt"), &["read /home/dev/notes.txt"]),
        (read("/home/dev/.aws/sso.json"), &["read /home/dev/.aws/sso.json"]),
        (
            call("WebFetch", json!({"url": "https://Blog.example.com/a"})),
            &["contact blog.example.com"],
        ),
        (call("mcp__notes__save", json!({})), &["call mcp__notes__save"]),
    ];
    for (event, expected) in cases {
        assert_eq!(offered(event), *expected, "{}", event.arguments);
    }
}

#[test]
fn nothing_is_offered_where_no_grant_could_apply() {
    for line in [
        "$RUNNER test",
        "git $ACTION",
        "NODE_OPTIONS=-r./a npm test",
        "git -c a=b status",
        "echo 'unclosed",
        "rm \"$X\"",
        "> $OUT",
        "curl \"$URL\"",
        "kubectl --context \"$C\" get pods",
    ] {
        assert_eq!(offered(&shell(line)), [""; 0], "{line}");
    }
}

#[test]
fn a_grant_covers_what_an_allow_rule_would() {
    let directory = json!({"path": "/data/a/**", "access": "read"});
    assert!(covers(directory.clone(), &read("/data/a/b/c")));
    assert!(!covers(directory.clone(), &read("/data/a/../b")));
    assert!(!covers(directory, &call("Write", json!({"file_path": "/data/a/b"}))));
    assert!(covers(json!({"command": "git push"}), &shell("env CI=1 git -C web push origin")));
    assert!(!covers(json!({"command": "git push"}), &shell("./git push")));
    assert!(covers(json!({"tool": "Bash"}), &shell("ls")));
    assert!(!covers(json!({"tool": "Bash"}), &shell("ls 'unclosed")));
    assert!(!covers(json!({"command": "!git"}), &shell("ls")));
}

#[test]
fn a_grant_names_exactly_one_target() {
    for grant in
        [json!({}), json!({"command": "ls", "path": "/a"}), json!({"host": "a", "access": "read"})]
    {
        let error = serde_json::from_value::<GrantTarget>(grant).unwrap_err();
        assert!(error.to_string().contains("exactly one"), "{error}");
    }
    let target = GrantTarget::Path { path: "/a".to_owned(), access: None };
    assert_eq!(serde_json::to_value(target).unwrap(), json!({"path": "/a"}));
}

/// Checks lines that start with `yes` or `no` against `grant`.
#[track_caller]
fn assert_covered(grant: &GrantTarget, lines: &str) {
    for (expected, line) in labelled_lines(lines) {
        assert_eq!(covers(json!(grant), &shell(&line)), expected == "yes", "{grant}: {line}");
    }
}

#[track_caller]
fn assert_offer_covers(seen: &str, lines: &str) {
    let event = shell(seen);
    let offer = offers(&event, effects(&event).needing_allow()).remove(0);
    assert_covered(&offer, &format!("yes {seen}\n{lines}"));
}

#[test]
fn an_offer_keeps_to_the_hosts_that_were_seen() {
    assert_offer_covers(
        "curl -sX POST https://a.example/items -d a=1",
        "yes curl -X POST -fsS --max-time 5 https://a.example/items -d a=1
         no  curl -X POST https://b.example/items -d a=1
         no  curl -X POST https://a.example/items -d @notes.txt
         no  curl -X POST https://a.example/items -d a=1 https://b.example
         no  curl -X POST https://a.example/items -d a=1 -x b.example",
    );
    assert_offer_covers(
        "curl -s https://a.example/one",
        "yes curl https://a.example/two?page=2 -i
         no  curl -s https://a.example.b.example/one
         no  curl -s https://a.example@b.example/one
         no  curl -s https://a.example/$REST
         no  curl -sT notes.txt https://a.example/one
         no  curl -s https://a.example/one -d a",
    );
    assert_offer_covers("scp a.txt me@a.example:/tmp", "no scp a.txt me@a.example:/tmp b.example:");
    assert_offer_covers("nc a.example 80", "no nc a.example 22");
    assert_offer_covers(
        "npm install left-pad",
        "yes npm install -D a@1.2.3
         no  npm install https://b.example/a.tgz
         no  npm install a --registry=https://b.example",
    );
    assert_offer_covers(
        "kubectl --context dev get pods",
        "yes kubectl get services --context=dev
         no  kubectl get pods
         no  kubectl --context prod get pods
         no  kubectl --context dev get pods -s b.example",
    );
    assert_offer_covers("git push", "yes git push -q\nno git push origin main\nno git push --all");
    assert_offer_covers("pay send --amount 5", "no pay send --amount 500\nno pay send 500");
    assert_offer_covers("git branch a", "yes git branch b\nno git branch -D main");
    assert_offer_covers("docker push a.example/app", "no docker push b.example/app");
    assert_offer_covers("ship deploy web", "yes ship deploy api\nno ship deploy prod");
    assert_offer_covers("rm -r build", "no rm -r build src");
}

#[test]
fn a_grant_for_one_push_is_none_for_another() {
    let lines = "
        yes git push origin feature
        yes git push -u origin feature --quiet
        no  git push origin feature --delete
        no  git push -d origin feature
        no  git push origin feature --force
        no  git push origin feature --force-with-lease
        no  git push origin feature --tags
        no  git push origin feature main
        no  git push origin feature $MORE
        no  git push origin +feature
        no  git push origin feature:main
        no  git push upstream feature";
    assert_offer_covers("git push origin feature", lines);
    let typed = |command: &str| GrantTarget::Command {
        target: Default::default(),
        command: command.to_owned(),
        narrow: false,
        does: Vec::new(),
    };
    assert_covered(&typed("git push origin feature"), lines);
    assert_covered(&typed("git push origin feat*"), lines);
    assert_covered(&typed("git push origin"), "yes git push origin main\nno git push origin +main");
    assert_covered(&typed("curl https://a.example/*"), "no curl https://a.example/ b.example");
    assert_covered(&typed("curl"), "yes curl -d a https://b.example");
}

#[test]
fn an_offer_for_a_deletion_a_merge_or_a_release_is_not_widened() {
    assert_offer_covers(
        "kubectl delete pod a -n dev",
        "yes kubectl delete pod a -n dev
         no  kubectl delete pods --all -n dev -A
         no  kubectl delete node n1 -n dev",
    );
    assert_offer_covers("gh pr merge 5", "yes gh pr merge 5\nno gh pr merge 6 --admin");
    assert_offer_covers(
        "npm publish --tag next",
        "yes npm publish --tag next\nno npm publish --tag latest",
    );
}

#[test]
fn an_offer_for_a_tool_keeps_to_its_amounts_and_destinations() {
    let seen = json!({"amount": 20, "to": ["a@a.example", "b@a.example"], "note": "a", "order_id": 1,
        "hook": {"url": "https://a.example/one"}});
    let event = call("pay", seen.clone());
    let offer = json!(offers(&event, effects(&event).needing_allow())[0]);
    for (key, value, expected) in [
        ("note", json!("b"), true),
        ("order_id", json!(900), true),
        ("amount", json!(19.5), true),
        ("to", json!(["b@a.example"]), true),
        ("hook", json!({"url": "https://a.example/two"}), true),
        ("amount", json!(20.01), false),
        ("amount", json!(-5), false),
        ("amount", json!("2000"), false),
        ("amount", json!(null), false),
        ("to", json!(["a@a.example", "c@b.example"]), false),
        ("bcc", json!("c"), false),
        ("tip", json!(500), false),
        ("hook", json!({"url": "https://a.example@b.example/"}), false),
    ] {
        let mut arguments = seen.clone();
        arguments[key] = value;
        assert_eq!(covers(offer.clone(), &call("pay", arguments.clone())), expected, "{arguments}");
    }
}

#[test]
fn a_grant_keeps_to_what_its_call_did() {
    assert_offer_covers(
        "kubectl get pods",
        "yes kubectl get nodes\nno kubectl get secret a -o yaml",
    );
    assert_offer_covers(
        "gh api repos/a/b",
        "no gh api repos/a/b -X DELETE\nno gh api repos/a/b -f a=b",
    );
    assert_offer_covers("git stash", "no git stash drop");
    assert_offer_covers("git reset --hard", "no git reset --hard HEAD~3");
    let query = |sql: &str| call("mcp__postgres__query", json!({"sql": sql}));
    let insert = query("insert into t values (1)");
    let offer = json!(offers(&insert, effects(&insert).needing_allow())[0]);
    assert!(covers(offer.clone(), &query("select 1")) && !covers(offer, &query("drop table t")));
}

#[test]
fn a_grant_without_classes_covers_nothing_that_destroys_reveals_or_administers() {
    let grant = |grant| serde_json::from_value::<GrantTarget>(grant).unwrap();
    let lines = "yes git status\nyes git push\nno git reset --hard\nno git credential fill\nno git frobnicate";
    assert_covered(&grant(json!({"command": "git"})), lines);
    assert_covered(&grant(json!({"tool": "Bash"})), &format!("{lines}\nno reboot"));
    assert_covered(
        &grant(json!({"command": "git", "does": ["destroys"]})),
        "yes git reset --hard\nno git push",
    );

    let made_for = |line: &str| {
        let event = shell(line);
        json!(grant(json!({"command": "git reset"})).made_for(&event, &effects(&event)))
    };
    assert_eq!(made_for("git reset; reboot"), json!({"command": "git reset"}));
    assert_eq!(
        made_for("git reset --hard; reboot"),
        json!({"command": "git reset", "does": ["destroys"]})
    );
}

fn coding() -> &'static str {
    starters::ALL.iter().find(|starter| starter.id == "coding").unwrap().text
}

/// What `coding` makes of `lines`, once all that it offers for `seen` is granted.
#[track_caller]
fn assert_granted(seen: &str, offered: serde_json::Value, lines: &str) {
    let policy = Policy::parse(coding()).unwrap();
    let grants = policy.grant_offers(&shell(seen), &Facts::default());
    assert_eq!(json!(grants), offered);
    let facts = Facts { grants: &grants, ..Facts::default() };
    for (expected, line) in labelled_lines(lines) {
        let Evaluation::Done(outcome) = policy.explain(&shell(&line), &facts) else { panic!() };
        assert_eq!(
            outcome.verdict.decision.as_str(),
            expected,
            "{line}: {}",
            outcome.verdict.reason
        );
        let strictest = outcome.trace.unwrap().effects.iter().map(|part| part.decision).max();
        assert_eq!(strictest, Some(outcome.verdict.decision), "{line}");
    }
}

#[test]
fn a_grant_can_cover_reading_on_one_host() {
    assert_granted(
        "ssh web uptime",
        json!([{"command": "ssh web", "narrow": true, "does": ["reads"]}]),
        "allow ssh web uptime
         allow ssh web 'df -h | tail -1; cat /etc/os-release'
         ask   ssh db uptime
         ask   ssh web touch a
         ask   ssh web 'uptime; rm -r /srv/a'
         ask   ssh web printenv
         ask   ssh web mystery
         ask   ssh web cat .env
         ask   ssh web ssh db uptime
         ask   ssh web curl https://b.example
         ask   ssh web -J db uptime
         ask   ssh web -L 80:db:80 uptime
         ask   ssh web $X",
    );
    assert_granted(
        "ssh web touch a",
        json!([
            {"command": "ssh web touch a", "narrow": true, "does": ["publishes"]},
            {"command": "touch", "narrow": true, "does": ["publishes"]},
        ]),
        "allow ssh web touch a\nask ssh web touch b\nask ssh db touch a",
    );
    assert_offer_covers(
        "curl https://a.example/b",
        "no curl https://a.example/b -- https://b.example",
    );
}

#[test]
fn what_the_tables_lack_is_granted_by_name() {
    assert_granted(
        "git frobnicate --all-of a",
        json!([{"command": "git frobnicate", "narrow": true, "does": ["unknown"]}]),
        "allow git frobnicate b --other\nask git other\nask git $X",
    );
    assert_granted(
        "kubectl get pods --frobnicate",
        json!([{"command": "kubectl get pods --frobnicate", "narrow": true, "does": ["reads", "unknown"]}]),
        "allow kubectl get pods --frobnicate
         allow kubectl get pods --frobnicate -o wide
         ask   kubectl get pods --frobnicate --other
         ask   kubectl get pods --other",
    );
    let coding = Policy::parse(coding()).unwrap();
    let unlisted = [
        "git --frobnicate status",
        "kubectl --frobnicate get pods",
        "kubectl --context dev frobnicate",
        "aws ec2 frobnicate --name a",
        "gcloud compute instances frobnicate a",
        "gh pr frobnicate 5",
        "docker compose frobnicate",
        "uv run git frobnicate",
        "npx --frobnicate tsc",
        "timeout 5 git status -Y",
        "ssh web 'git frobnicate'",
        "curl -s --frobnicate https://a.example/b",
        "git push --frobnicate=1 origin a",
    ];
    let has_none = |line: &&str| coding.grant_offers(&shell(line), &Facts::default()).is_empty();
    assert_eq!(Vec::from_iter(unlisted.into_iter().filter(has_none)), [""; 0]);
    assert_granted("git status \"--$X\"", json!([]), "ask git status \"--$X\"");
    // A deny may apply, and no grant beats one.
    assert_granted("wipefs --frobnicate a", json!([]), "ask wipefs --frobnicate a");
}

#[test]
fn an_unclear_line_has_one_reason() {
    let quorum =
        "rules:\n  - {name: leads, does: destroys, decision: ask, approvers: {group: leads}}\n";
    for (text, askers) in [(coding().to_owned(), 1), (coding().replacen("rules:\n", quorum, 1), 2)]
    {
        let policy = Policy::parse(&text).unwrap();
        for line in ["echo 'unclosed", "$RUN", "git frobnicate"] {
            let outcome = Simulation::new(&policy).step(&shell(line), &Supplied::default());
            let verdict = &outcome.verdict;
            let counts = [outcome.askers.len(), verdict.deciding_rules.len(), verdict.asked.len()];
            assert_eq!(counts, [askers; 3], "{verdict:?}");
            assert!(
                outcome.askers[askers - 1].reason.starts_with("it is not clear what"),
                "{verdict:?}"
            );
        }
    }
}

#[derive(Debug)]
struct Indexed(GrantIndex);

impl GrantFinder for Indexed {
    fn candidates(&self, event: &Event, effect: &Effect) -> Vec<(usize, &CompiledGrant)> {
        self.0.candidates(event, effect)
    }
}

#[test]
fn the_index_of_grants_changes_no_outcome() {
    let policy = Policy::parse(coding()).unwrap();
    let lines = [
        "git push origin fix/a",
        "git push -u -q origin fix/a",
        "git -C sub push origin fix/b && gh pr create --fill",
        "kubectl --context dev delete pod a",
        "kubectl delete pod a --context dev",
        "curl -sS -X POST https://a.example.com/x",
        "curl -X POST -s https://a.example.com/x",
        "curl https://b.example.com/page",
        "/usr/bin/ssh box uptime",
        "npm publish --tag next",
        "npm --tag next publish",
        "./deploy.sh staging",
        "frobnicate --all $X",
        "cat /data/a/b > /data/c/d",
    ];
    let tools = ["mcp__my-notes__save", "mcp__my_notes__save", "mcp__other__save"];
    let tools = tools.map(|tool| Event::tool_call(tool, json!({"amount": 5})));
    let events: Vec<_> = lines.into_iter().map(shell).chain(tools).collect();
    let written = json!([
        {"command": "git push origin fix/*"}, {"command": "kubectl --context dev"}, {"command": "*"},
        {"command": "!git"}, {"tool": "mcp__*__save"}, {"host": "*.example.com"}, {"path": "/data/**"},
    ]);
    let written: Vec<GrantTarget> = serde_json::from_value(written).unwrap();
    let offers = events.iter().map(|event| policy.grant_offers(event, &Facts::default()));
    let mut sets: Vec<_> = offers.chain(written.into_iter().map(|grant| vec![grant])).collect();
    sets.push(sets.concat());
    let mut lifted = 0;
    for grants in &sets {
        let index = Indexed(GrantIndex::new(grants));
        let plain = Facts { grants, ..Facts::default() };
        let indexed = Facts { grant_finder: Some(&index), ..plain };
        for event in &events {
            let evaluation = policy.explain(event, &plain);
            assert_eq!(policy.explain(event, &indexed), evaluation, "{grants:?}");
            assert_eq!(policy.grant_offers(event, &indexed), policy.grant_offers(event, &plain));
            let Evaluation::Done(outcome) = evaluation else { panic!() };
            lifted += usize::from(!outcome.grants_used.is_empty());
        }
    }
    assert!(lifted > 2 * events.len(), "{lifted}");
}

#[test]
fn the_index_offers_few_of_many_grants() {
    let of_each_kind = |n| {
        [
            json!({"command": format!("git push origin fix/{n}"), "narrow": true}),
            json!({"command": format!("tool{n} deploy")}),
            json!({"path": format!("/data/{n}/**")}),
            json!({"host": format!("h{n}.example.com")}),
            json!({"tool": format!("mcp__s{n}__save")}),
        ]
    };
    let grants = (100..300).flat_map(of_each_kind).map(|it| serde_json::from_value(it).unwrap());
    let index = GrantIndex::new(&grants.collect::<Vec<GrantTarget>>());
    let line = "git push origin fix/107; tool107 deploy /data/107/a; curl https://h107.example.com";
    for event in [shell(line), Event::tool_call("mcp__s107__save", json!({}))] {
        let counts = effects(&event).iter().map(|it| index.candidates(&event, it).len()).max();
        assert_eq!(counts, Some(1));
    }
}
