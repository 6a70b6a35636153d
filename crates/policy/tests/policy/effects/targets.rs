//! Where commands land, and the rules and grants that depend on that.

use std::collections::BTreeSet;

use countersign_policy::{
    Decision::{self, Allow, Ask, Deny},
    Event, Policy, Simulation, Supplied, TargetKey, Verdict, grant, yaml,
};
use effects::Body;

use super::{effects, shell};

fn with_facts(facts: &str, line: &str) -> Event {
    let machine = serde_json::from_value(yaml::parse(facts).unwrap().to_json()).unwrap();
    Event { machine, ..shell(line) }
}

fn verdict(policy: &Policy, facts: &str, line: &str) -> Verdict {
    Simulation::new(policy).step(&with_facts(facts, line), &Supplied::default()).verdict
}

#[track_caller]
fn check(profile: &str, cases: &[(Decision, &str, &str)]) {
    let policy = Policy::parse(profile).unwrap();
    for (expected, facts, line) in cases {
        let verdict = verdict(&policy, facts, line);
        assert_eq!(verdict.decision, *expected, "{facts} {line}: {}", verdict.reason);
    }
}

/// Each `key=name` of the last part of the line that has a target.
fn landing(event: &Event) -> BTreeSet<String> {
    let found = effects(event);
    let each = found.iter().filter_map(|effect| {
        let Body::Command(command) = &effect.body else { return None };
        let mut pairs = BTreeSet::new();
        for (key, names) in command.landing.summary() {
            let is_shown = |name: &&String| match name.as_str() {
                "*" => command.landing.doubt(key).is_none(),
                name => name != "…" && name != "…/…" && !name.contains('*'),
            };
            pairs.extend(names.iter().filter(is_shown).map(|name| format!("{key}={name}")));
        }
        for key in TargetKey::ALL.into_iter().filter(|key| command.landing.doubt(*key).is_some()) {
            if !pairs.iter().any(|pair| pair.contains('…')) {
                pairs.insert(format!("{key}=?"));
            }
        }
        (!pairs.is_empty()).then(|| (effect.span(), pairs))
    });
    let each: Vec<_> = each.collect();
    let last = each.iter().filter(|(span, _)| Some(span) == each.last().map(|it| &it.0));
    last.flat_map(|(_, pairs)| pairs.clone()).collect()
}

#[test]
fn a_command_lands_where_its_words_the_line_and_the_facts_say() {
    let (mut facts, mut wrong) = ("null", Vec::new());
    for row in
        include_str!("data/targets.txt").lines().filter(|it| !it.is_empty() && !it.starts_with('#'))
    {
        let Some((expected, line)) = row.split_once(" | ") else {
            facts = row.trim_matches(['[', ']']);
            continue;
        };
        let keys = expected.split(' ').filter_map(|pair| pair.split_once('='));
        let pairs =
            keys.flat_map(|(key, names)| names.split(',').map(move |it| format!("{key}={it}")));
        let found = landing(&with_facts(facts, line));
        if found != pairs.collect() {
            wrong.push(format!("{row}\n    {found:?}"));
        }
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

#[test]
fn a_restriction_needs_one_target_to_match_and_asks_where_it_cannot_tell() {
    let profile = "default: allow
rules:
  - {command: git push, target: {branch: [main, 'release/*', '!release/old']}, decision: deny}
  - {does: [publishes, destroys], target: {context: prod-*, namespace: '!scratch'}, decision: deny}
  - {target: {database: 'PROD.example/*'}, decision: deny}
  - {target: {workspace: live}, decision: deny}";
    check(
        profile,
        &[
            (Deny, "{branch: main}", "git push"),
            (Allow, "{branch: main}", "git commit -m a && git push origin HEAD:fix"),
            (Deny, "null", "git push origin fix release/1"),
            (Allow, "null", "git push origin release/old"),
            (Deny, "null", "git push --mirror"),
            (Ask, "null", "git push"),
            (Ask, "{}", "git push"),
            (Ask, "{failed: {branch: it took too long}}", "git push"),
            (Ask, "{branch: fix}", "git push --all"),
            (Ask, "{branch: fix}", "$GIT push"),
            (Deny, "{context: prod-eu}", "kubectl delete pod a"),
            (Allow, "{context: prod-eu}", "kubectl get pods; npm publish"),
            (Allow, "{context: prod-eu}", "kubectl delete pod a -n scratch"),
            (Deny, "{context: prod-eu, namespace: scratch}", "kubectl delete pods --all -A"),
            (Allow, "{context: dev}", "kubectl delete pod a"),
            (Ask, "null", "kubectl delete pod a"),
            (Deny, "null", "mysql -h prod.example -e 'select 1'"),
            (Allow, "null", "psql -h localhost -c 'select 1'"),
            (Deny, "null", "pulumi up --stack acme/shop/live"),
        ],
    );
}

#[test]
fn an_allow_needs_every_target_to_match() {
    let profile = "default: ask
rules:
  - {command: git push, target: {branch: agent/*}, decision: allow}
  - {target: {context: dev, namespace: [web, shop]}, decision: allow}
  - {target: {database: localhost/*}, decision: allow}";
    check(
        profile,
        &[
            (Allow, "{branch: agent/a}", "git push"),
            (Ask, "{branch: agent/a}", "git push origin HEAD main"),
            (Ask, "{branch: agent/a}", "git push --all"),
            (Ask, "{branch: agent/a}", "git push --tags"),
            (Ask, "null", "git push"),
            (Allow, "{context: dev}", "kubectl delete pod a -n web"),
            (Ask, "{context: dev}", "kubectl delete pods --all -A"),
            (Ask, "{context: dev}", "LD_PRELOAD=./a.so kubectl delete pod a -n web"),
            (Ask, "{context: dev}", "ls"),
            (Allow, "null", "psql -h 127.0.0.1 shop -c 'drop table a'"),
            (Ask, "null", "psql -h localhost,prod.example shop -c 'drop table a'"),
        ],
    );
}

#[test]
fn a_reason_names_the_target_or_says_why_it_is_not_known() {
    let rule = "{command: git push, target: {branch: main}, decision: deny, reason: protected}";
    let policy = Policy::parse(&format!("{{default: allow, rules: [{rule}]}}")).unwrap();
    let reason = |facts, line| verdict(&policy, facts, line).reason;
    assert!(
        reason("null", "git push origin a main")
            .ends_with("protected (it lands on the branch main)")
    );
    assert!(reason("null", "git push").contains("the call does not say which branch it lands on"));
    assert!(reason("{failed: {branch: git is slow}}", "git push").contains("since git is slow"));
}

#[test]
fn facts_lift_a_rule_on_a_pushs_words_only_where_it_cannot_apply() {
    check(
        "{default: allow, rules: [{command: [git push origin main, git push upstream, 'git push origin v*'], decision: deny}]}",
        &[
            (Allow, "{branch: fix}", "git push"),
            (Allow, "{branch: fix}", "git push origin HEAD"),
            (Ask, "{branch: main}", "git push"),
            (Ask, "{branch: fix}", "git checkout main; git push"),
            (Ask, "{branch: fix}", "git push --all"),
            (Ask, "{branch: fix}", "git push --follow-tags"),
            (Ask, "{branch: fix}", "git -C ../other push"),
            (Ask, "{branch: fix}", "git config remote.pushDefault upstream && git push"),
            (Ask, "{}", "git push"),
            (Ask, "null", "git checkout fix && git push"),
        ],
    );
}

#[test]
fn a_teams_own_program_has_targets() {
    let profile = "default: allow
programs:
  shipit:
    does: publishes
    options: {-e|--env: text}
    target: {context: -e $SHIPIT_ENV =staging}
  use-cluster: {does: reads, switches: {kube-context: first}}
rules: [{target: {context: prod}, decision: deny}]";
    check(
        profile,
        &[
            (Deny, "null", "shipit --env prod"),
            (Deny, "null", "SHIPIT_ENV=prod shipit"),
            (Ask, "null", "shipit"),
            (Allow, "{settings: {$SHIPIT_ENV: []}}", "shipit"),
            (Deny, "{context: dev}", "use-cluster prod && kubectl get pods"),
        ],
    );
}

#[test]
fn an_offered_grant_keeps_to_where_the_call_landed() {
    for (line, facts, elsewhere, other_line) in [
        ("git push", "{branch: fix}", "{branch: main}", "git push"),
        ("git push origin HEAD", "{branch: fix}", "null", "git push origin HEAD"),
        ("kubectl delete pod a", "{context: dev}", "{context: prod}", "kubectl delete pod a"),
        ("kubectl get pods", "{context: dev}", "{context: dev, namespace: a}", "kubectl get pods"),
        (
            "dbmate up",
            "{settings: {database in $DATABASE_URL: []}}",
            "{database: a/b}",
            "dbmate up",
        ),
        ("npx cdk deploy", "{account: dev}", "{account: prod}", "npx cdk deploy"),
        (
            "AWS_PROFILE=dev aws s3 rm s3://a/b",
            "null",
            "null",
            "AWS_PROFILE=prod aws s3 rm s3://a/b",
        ),
        (
            "mysql -e 'drop table a'",
            "{database: dev/a}",
            "{database: prod/a}",
            "mysql -e 'drop table a'",
        ),
    ] {
        let (event, other) = (with_facts(facts, line), with_facts(elsewhere, other_line));
        let offers = grant::offers(&event, effects(&event).needing_allow());
        let covers = |event: &Event| {
            effects(event)
                .needing_allow()
                .all(|it| offers.iter().any(|offer| offer.covers(event, it)))
        };
        assert!(covers(&event) && !covers(&other), "{line}: {offers:?}");
        let stored = serde_json::to_string(&offers).unwrap();
        assert_eq!(serde_json::from_str::<Vec<grant::GrantTarget>>(&stored).unwrap(), offers);
    }
    let unknown = with_facts("{failed: {branch: git is slow}}", "git push");
    assert_eq!(grant::offers(&unknown, effects(&unknown).needing_allow()), []);
}

#[test]
fn a_match_on_the_machine_is_a_maybe_without_facts_and_missing_outside_a_repository() {
    let profile = "default: allow
rules:
  - {command: npm publish, match: {key: machine.repository, eq: github.com/Acme/Payments}, decision: deny}
  - {command: make, match: {key: machine.branch, exists: false}, decision: deny}";
    check(
        profile,
        &[
            (Deny, "{repository: GitHub.com/acme/payments}", "npm publish"),
            (Allow, "{repository: github.com/acme/web}", "npm publish"),
            (Allow, "{}", "npm publish"),
            (Ask, "null", "npm publish"),
            (Allow, "null", "ls"),
            (Ask, "{failed: {repository: git is slow}}", "npm publish"),
            (Ask, "{watchlist: gathered-for-another-profile}", "npm publish"),
            (
                Deny,
                "{repositories: {../pay: {repository: github.com/acme/payments}}}",
                "cd ../pay && npm publish",
            ),
            (Ask, "{repository: github.com/acme/web}", "cd \"$DIR\" && npm publish"),
            (Deny, "{}", "make"),
            (Allow, "{branch: main}", "make"),
        ],
    );
}

#[test]
fn mistakes_are_refused_with_the_remedy() {
    for (rule, hint) in [
        ("target: main", "{branch: main}"),
        ("target: {brnach: main}", "branch"),
        ("target: {branch: []}", "one value"),
        ("target: {branch: main}, path: a", "cannot stand beside `path`"),
        ("target: {database: prod.example}", "host/name"),
        ("target: {database: 'prod.example:5432/shop'}", "host/name"),
        ("command: git push, branch: main", "target: {branch"),
        ("match: {key: machine.context, eq: a}", "target: {context"),
    ] {
        let errors =
            Policy::parse(&format!("{{default: ask, rules: [{{{rule}, decision: deny}}]}}"))
                .unwrap_err();
        assert!(errors[0].to_string().contains(hint), "{rule}: {}", errors[0]);
    }
}

#[test]
fn many_switches_do_not_make_a_line_too_complex() {
    let switches = (0..60).map(|number| format!("git checkout b{number}; (kubectx c{number}); "));
    let line = format!("f=a; {} git push; cat $f", String::from_iter(switches));
    let found = effects(&with_facts("{branch: main}", &line));
    assert!(found.iter().all(|effect| !matches!(effect.body, Body::Unknown(_))));
    assert_eq!(landing(&with_facts("{branch: main}", &line)).len(), 61);
}

#[test]
fn a_tasks_commands_have_targets_and_its_grant_keeps_to_them() {
    let facts = |branch| {
        format!(
            "{{branch: {branch}, tasks: {{make sync: [git push], make home: [git checkout main]}}}}"
        )
    };
    let (on_main, on_fix) = (facts("main"), facts("fix"));
    check(
        "{default: allow, rules: [{command: git push, target: {branch: main}, decision: deny}]}",
        &[
            (Deny, &on_main, "make sync"),
            (Allow, &on_fix, "make sync"),
            (Deny, &on_fix, "make home && git push"),
        ],
    );
    let (event, other) = (with_facts(&on_fix, "make sync"), with_facts(&on_main, "make sync"));
    let offers = grant::offers(&event, effects(&event).needing_allow());
    assert!(
        offers[0].covers(&event, &effects(&event)[0])
            && !offers[0].covers(&other, &effects(&other)[0])
    );
}

#[test]
fn facts_are_objects_and_never_lists_of_their_fields() {
    for facts in ["[null, null]", r#"{"repositories": {"/a": []}}"#, r#"{"unsaved": {"a": ["b"]}}"#]
    {
        let read = serde_json::from_str::<countersign_policy::Event>(&format!(
            r#"{{"machine": {facts}}}"#
        ));
        assert!(read.unwrap_err().to_string().contains("expected an object"), "{facts}");
    }
}
