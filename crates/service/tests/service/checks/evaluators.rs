use countersign_service::{Caller, checks::Checks};
use policy::{CheckResult, Event};
use serde_json::{Value, json};

use super::configured;
use crate::support::{World, bash, from, gist, in_session, receiver::Receiver, refusal};

both!(
    one_request_is_sent_for_a_call_and_only_then,
    a_denied_call_is_never_sent,
    the_probability_picks_the_outcome_or_the_fallback,
    a_failure_denies_whatever_the_fallback_and_leaks_nothing,
    a_choice_must_be_consistent,
    aliases_belong_to_the_profile_that_has_them,
    a_slow_check_delays_no_other_call,
    a_chat_model_is_read_from_its_logprobs,
    a_busy_provider_is_asked_again_within_the_timeout,
    a_chat_model_is_capped_under_the_name_that_it_obeys,
);

/// Cargo sets these for a test, and setting one of our own would be unsafe.
const KEY: (&str, &str) = ("CARGO_PKG_DESCRIPTION", env!("CARGO_PKG_DESCRIPTION"));
const OTHER_KEY: (&str, &str) = ("CARGO_PKG_NAME", env!("CARGO_PKG_NAME"));

const PROFILE: &str = "
default: allow
rules:
  - {name: no-sudo, command: sudo, decision: deny}
  - name: safety
    tool: Bash
    check: {evaluator: judge, decisions: {'true': allow, 'false': deny}, min_probability: 0.9, fallback: ask}";

fn evaluator(service: &Receiver, changes: Value) -> Value {
    let mut config = json!({
        "provider": "typesafe",
        "base_url": service.url,
        "model": "guard",
        "api_key_env": KEY.0,
        "instructions": "Is it safe?",
        "timeout": "2m",
    });
    config.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    config
}

async fn judged(world: World, profile: &str, changes: Value) -> (World, Caller, Receiver) {
    let service = Receiver::start().await;
    let world =
        configured(world, json!({"evaluators": {"judge": evaluator(&service, changes)}})).await;
    let bot = world.bot(profile).await;
    (world, bot, service)
}

fn answer(evaluation: Value) -> Value {
    json!({"model": "guard-1", "answers": {"evaluation": evaluation}})
}

fn boolean(probability: f64) -> Value {
    answer(json!({"type": "noul", "noul": probability}))
}

fn fresh_call() -> Event {
    Event { call_id: None, ..bash("", "ls") }
}

async fn one_request_is_sent_for_a_call_and_only_then(world: World) {
    let (world, bot, service) = judged(world, PROFILE, json!({})).await;
    assert_eq!(service.requests().len(), 0);
    service.answer(200, boolean(0.6));
    let event =
        Event { context: json!({"tool_category": "shell", "chat": "private"}), ..bash("c", "ls") };
    let id = world.hold(&bot, &event).await;
    world.hold(&bot, &event).await;
    world.accept(&id).await;
    assert_eq!(gist(&world.send(&bot, &event).await.ruling), "allow accepted");

    let [request] = &service.requests()[..] else { panic!("not exactly one request") };
    assert_eq!(request.path, "/v1/systemone");
    assert_eq!(request.header("authorization"), format!("Bearer {}", KEY.1));
    let state = json!({"tool_name": "Bash", "tool_input": {"command": "ls"}, "tool_category": "shell",
        "agent": {"name": "bot", "owner": "admin", "groups": []}, "cwd": "/work/app", "project": "/work/app"});
    let questions = json!({"evaluation": {"type": "noul", "instructions": "Is it safe?"}});
    assert_eq!(request.json(), json!({"model": "guard", "state": state, "questions": questions}));
}

async fn a_denied_call_is_never_sent(world: World) {
    let (world, bot, service) = judged(world, PROFILE, json!({})).await;
    assert_eq!(world.send(&bot, &bash("c", "sudo ls")).await.deciding_rules, ["no-sudo"]);
    assert_eq!(service.requests().len(), 0);
}

async fn the_probability_picks_the_outcome_or_the_fallback(world: World) {
    let (world, bot, service) = judged(world, PROFILE, json!({})).await;
    for (given, decision, outcome, probability) in
        [(0.9, "allow", "true", 0.9), (0.05, "deny", "false", 0.95), (0.6, "ask", "true", 0.6)]
    {
        service.answer(200, boolean(given));
        let verdict = world.send(&bot, &fresh_call()).await;
        assert_eq!(verdict.decision.as_str(), decision);
        let logged = world.get_decision(&world.admin, &verdict.id).await.unwrap();
        let model = Some("guard-1".to_owned());
        assert_eq!(
            logged.checks[0].result,
            CheckResult::Classified { outcome: outcome.into(), probability, model }
        );
    }
}

async fn assert_fails(world: &World, bot: &Caller, cause: &str) {
    let verdict = world.send(bot, &fresh_call()).await;
    assert_eq!(gist(&verdict), "deny check_failed");
    assert!(verdict.reason.contains(cause), "{}", verdict.reason);
}

async fn a_failure_denies_whatever_the_fallback_and_leaks_nothing(world: World) {
    let (world, bot, service) = judged(world, PROFILE, json!({})).await;
    let cases = [
        (401, format!("bad key {}", KEY.1), "evaluator returned HTTP status 401"),
        (307, String::new(), "HTTP status 307"),
        (200, KEY.1.to_owned(), "invalid JSON"),
        (200, format!("{}{}", boolean(1.0), " ".repeat(1 << 20)), "over 1 MiB"),
        (200, boolean(1.5).to_string(), "no probability"),
        (200, "{}".to_owned(), "no answer"),
    ];
    for (status, body, cause) in &cases {
        service.answer(*status, body);
        assert_fails(&world, &bot, cause).await;
    }
    assert_eq!(service.requests().len(), cases.len(), "the redirect is not followed");
    assert!(world.sql("SELECT body FROM log").await.iter().all(|body| !body.contains(KEY.1)));

    let silent = Receiver::start().await;
    let mut world = world;
    for (changes, cause) in [
        (json!({"timeout": "100ms"}), "timed out"),
        (json!({"api_key_env": "COUNTERSIGN_TEST_UNSET"}), "has no key"),
    ] {
        world =
            configured(world, json!({"evaluators": {"judge": evaluator(&silent, changes)}})).await;
        assert_fails(&world, &bot, cause).await;
    }
    assert_fails(&configured(world, json!({})).await, &bot, "unknown evaluator `judge`").await;
}

fn choice_profile() -> String {
    PROFILE.replace("'true'", "fine").replace("'false'", "harmful")
}

fn choices() -> Value {
    json!({"fine": "It does no harm.", "harmful": "It does."})
}

async fn a_choice_must_be_consistent(world: World) {
    let (world, bot, service) =
        judged(world, &choice_profile(), json!({"choices": choices()})).await;
    let choose = |choice, probabilities| {
        service.answer(
            200,
            answer(json!({"type": "choice", "choice": choice, "probabilities": probabilities})),
        );
    };
    choose("harmful", json!({"fine": 0.05, "harmful": 0.949}));
    assert_eq!(gist(&world.send(&bot, &fresh_call()).await.ruling), "deny rule");
    let question = json!({"type": "choice", "instructions": "Is it safe?", "criteria": choices()});
    assert_eq!(service.requests()[0].json()["questions"]["evaluation"], question);

    for (choice, probabilities, cause) in [
        ("fine", json!({"fine": 0.95, "other": 0.05}), "other choices"),
        ("fine", json!({"fine": 1.0}), "other choices"),
        ("fine", json!({"fine": 0.95, "harmful": 0.052}), "add up"),
        ("fine", json!({"fine": 0.05, "harmful": 0.95}), "not its likeliest"),
        ("other", json!({"fine": 0.95, "harmful": 0.05}), "not given"),
    ] {
        choose(choice, probabilities);
        assert_fails(&world, &bot, cause).await;
    }
}

async fn aliases_belong_to_the_profile_that_has_them(world: World) {
    let (first, second) = (Receiver::start().await, Receiver::start().await);
    let evaluators = json!({
        "first": evaluator(&first, json!({})),
        "second": evaluator(&second, json!({"api_key_env": OTHER_KEY.0})),
    });
    let world = configured(world, json!({"evaluators": evaluators})).await;
    world
        .publish("company", &format!("{PROFILE}\nevaluators: {{judge: first, inner: first}}"))
        .await;
    let main = format!("{PROFILE}\ninclude: [company]\nevaluators: {{judge: second}}");
    let bot = world.bot(&main).await;
    first.answer(200, boolean(1.0));
    second.answer(200, boolean(1.0));
    assert_eq!(world.send(&bot, &fresh_call()).await.decision.as_str(), "allow");
    for (service, key) in [(first, KEY.1), (second, OTHER_KEY.1)] {
        let keys: Vec<_> =
            service.requests().iter().map(|r| r.header("authorization").to_owned()).collect();
        assert_eq!(keys, [format!("Bearer {key}")]);
    }
    for hidden in ["inner", "first"] {
        let source = main.replace("evaluator: judge", &format!("evaluator: {hidden}"));
        assert!(refusal(world.try_publish("main", &source).await).starts_with("422"));
    }
}

async fn a_slow_check_delays_no_other_call(world: World) {
    let counted = format!("{PROFILE}\n  - {{over: {{max: 9}}, decision: deny}}");
    let (world, bot, service) = judged(world, &counted, json!({})).await;
    let (slow_world, slow_bot) = (world.clone(), bot.clone());
    let slow = tokio::spawn(async move { slow_world.send(&slow_bot, &bash("slow", "ls")).await });
    service.wait_for(1).await;

    let other = in_session("s2", crate::support::read("quick", "a.txt"));
    assert_eq!(world.send(&bot, &other).await.decision.as_str(), "allow");
    world.publish("unrelated", "default: ask").await;
    assert!(!slow.is_finished());
    service.answer(200, boolean(1.0));
    assert_eq!(slow.await.unwrap().decision.as_str(), "allow");
}

fn completion(tokens: &[(&str, f64)]) -> Value {
    let top: Vec<_> =
        tokens.iter().map(|(token, p)| json!({"token": token, "logprob": p.ln()})).collect();
    json!({"model": "chat", "choices": [{"logprobs": {"content": [{"top_logprobs": top}]}}]})
}

async fn a_chat_model_is_read_from_its_logprobs(world: World) {
    let chat = json!({"provider": "openai", "api_key_env": null});
    let (world, bot, service) = judged(world, PROFILE, chat).await;
    for (tokens, decision) in [
        (&[("true", 0.6), (" True", 0.35), ("false", 0.05)][..], "allow"),
        (&[("False", 0.97), ("true", 0.01)], "deny"),
        (&[("I", 0.9), ("true", 0.09), ("false", 0.001)], "ask"),
    ] {
        service.answer(200, completion(tokens));
        assert_eq!(world.send(&bot, &fresh_call()).await.decision.as_str(), decision);
    }
    let request = &service.requests()[0];
    assert_eq!(
        (&*request.path, &request.json()["logprobs"]),
        ("/v1/chat/completions", &json!(true))
    );

    service.answer(200, completion(&[("<think>", 0.99)]));
    assert_fails(&world, &bot, "none of the outcomes").await;
    service.answer(200, json!({"choices": [{"message": {"content": "true"}, "logprobs": null}]}));
    assert_fails(&world, &bot, "no logprobs").await;

    let lettered = evaluator(&service, json!({"provider": "openai", "choices": choices()}));
    let world = configured(world, json!({"evaluators": {"judge": lettered}})).await;
    world.publish("main", &choice_profile()).await;
    service.answer(200, completion(&[("B", 0.95), ("A", 0.05)]));
    assert_eq!(gist(&world.send(&bot, &fresh_call()).await.ruling), "deny rule");
}

async fn a_busy_provider_is_asked_again_within_the_timeout(mut world: World) {
    let service = Receiver::start().await;
    let mut bot = None;
    for (provider, yes) in [("typesafe", boolean(1.0)), ("openai", completion(&[("true", 1.0)]))] {
        let judge = evaluator(&service, json!({"provider": provider}));
        world = configured(world, json!({"evaluators": {"judge": judge}})).await;
        let bot = match &bot {
            Some(bot) => bot,
            None => bot.insert(world.bot(PROFILE).await),
        };
        service.answer(200, yes);
        service.refuse_once(429, Some("0"));
        service.refuse_once(503, None);
        assert_eq!(world.send(bot, &fresh_call()).await.decision.as_str(), "allow");

        for too_late in ["3600", "Fri, 01 Jan 2100 00:00:00 GMT"] {
            service.refuse_once(429, Some(too_late));
            assert_fails(&world, bot, "HTTP status 429").await;
        }
    }
    assert_eq!(service.requests().len(), 10);

    (0..5).for_each(|_| service.refuse_once(500, None));
    assert_fails(&world, &bot.unwrap(), "HTTP status 500").await;
}

async fn a_chat_model_is_capped_under_the_name_that_it_obeys(world: World) {
    let (world, bot, service) = judged(world, PROFILE, json!({"provider": "openai"})).await;
    let names_sent = async || {
        let before = service.requests().len();
        assert_eq!(world.send(&bot, &fresh_call()).await.decision.as_str(), "allow");
        let bodies = service.requests().into_iter().skip(before).map(|request| request.json());
        let keys = bodies.flat_map(|body| body.as_object().unwrap().clone()).map(|(key, _)| key);
        keys.filter(|key| key.starts_with("max_")).collect::<Vec<_>>()
    };
    let (new, old) = ("max_completion_tokens", "max_tokens");
    let mut yes = completion(&[("true", 1.0)]);
    service.answer(200, &yes);
    assert_eq!(names_sent().await, [new]);
    service.refuse_once(422, None);
    assert_eq!(names_sent().await, [new, old]);
    assert_eq!(names_sent().await, [old]);
    service.refuse_once(400, None);
    assert_eq!(names_sent().await, [old, new]);

    yes["usage"] = json!({"completion_tokens": 400});
    service.answer(200, &yes);
    assert_eq!(names_sent().await, [new]);
    assert_eq!(names_sent().await, [old]);
}

#[tokio::test]
async fn mistakes_in_the_config_are_named() {
    let service = Receiver::start().await;
    for (changes, fault) in [
        (json!({"base_url": "ftp://example.com"}), "`base_url` must be an http"),
        (json!({"api_key_env": null}), "`api_key_env` must name"),
        (json!({"choices": {"only": "one"}}), "`choices` needs at least two"),
    ] {
        let config = from(json!({"evaluators": {"judge": evaluator(&service, changes)}}));
        let error = Checks::new(config).err().unwrap().to_string();
        assert!(error.starts_with(&format!("evaluators.judge: {fault}")), "{error}");
    }
}
