//! Erasing a person, and what the chain makes of it.

use std::time::Duration;

use api::{Erasure, Role, SaveProfile, Verification};
use countersign_service::{Caller, Error};
use policy::Event;
use serde_json::json;

use crate::support::*;

both!(
    nothing_of_the_person_is_left_and_the_rest_stays,
    the_index_is_as_if_the_words_had_never_been_logged,
    the_first_release_is_erased_and_still_verifies,
    a_deleted_account_is_erased_but_not_an_agent_that_was_handed_over,
    a_forged_erasure_is_found_or_listed,
    an_erasure_does_not_make_a_changed_entry_sound,
    some_erasures_are_refused,
);

const PROFILE: &str = "default: ask\nrules: [{command: ls, decision: allow}]";

async fn erase(world: &World, name: &str) -> Result<Erasure, Error> {
    world.erase_person(&Caller::Operator, name).await
}

async fn verify(world: &World, head: Option<&str>) -> Verification {
    world.verify_audit(&Caller::Operator, head).await.unwrap()
}

/// The admin Zelda, and her agent.
async fn zelda(world: &World) -> (Caller, Caller) {
    let person = world.person("Zelda", Role::Admin, &[]).await;
    let source = SaveProfile { source: PROFILE.into(), ..SaveProfile::default() };
    world.save_profile(&person, "main", source).await.unwrap();
    let agent = json!({"name": "zelda-laptop", "profile": "main", "origin": "zelda-pc"});
    let issued = world.create_agent(&person, from(agent)).await.unwrap();
    (person, world.sign_in_with(issued.token.expose()).await)
}

fn hers(call_id: &str, command: &str) -> Event {
    from(json!({
        "session": "quokka-1", "call_id": call_id, "tool": "Bash", "arguments": {"command": command},
        "cwd": "/home/zelda/app", "home": "/home/zelda", "links": {"/home/zelda/a": "/quokka"},
        "machine": {"branch": "zelda/quokka"},
    }))
}

async fn nothing_of_the_person_is_left_and_the_rest_stays(world: World) {
    // It refuses every message, so they stay in the outbox.
    let receiver = receiver::Receiver::start().await;
    receiver.answer(500, "");
    let hook = json!({"name": "chat", "url": receiver.url, "format": "slack", "events": ["approval.created", "approval.settled"]});
    let world = world.restart(|settings| settings.webhooks = vec![from(hook)]).await;
    let (zelda, laptop) = zelda(&world).await;
    let bot = world.register(json!({"name": "bot", "profile": "main"})).await;
    world
        .create_token_for(&Caller::Operator, "Zelda", from(json!({"name": "quokka"})))
        .await
        .unwrap();
    world.send(&laptop, &from(json!({"action": "request", "content": "my quokka"}))).await;
    for n in 0..300 {
        world.send(&laptop, &hers("c", &format!("ls quokka{}", "x".repeat(n * 7)))).await;
    }
    for (n, (answerer, answer)) in [
        (&zelda, json!({"action": "accept", "grant": {}, "note": "a quokka"})),
        (&world.admin, json!({"action": "accept", "arguments": {"command": "make quokka9"}})),
        (&world.admin, json!({"action": "decline", "note": "no quokka, Zelda"})),
    ]
    .into_iter()
    .enumerate()
    {
        let event = hers(&n.to_string(), &format!("quokka{n} now"));
        world.reply(answerer, &world.hold(&laptop, &event).await, answer).await.unwrap();
        world.send(&laptop, &event).await;
    }
    world.withdraw(&laptop, &world.hold(&laptop, &hers("w", "quokka3")).await).await.unwrap();
    world.hold(&laptop, &hers("p", "quokka4")).await;
    for (command, answer) in [
        ("make", json!({"action": "accept", "grant": {}, "note": "a quokka"})),
        ("deploy", json!({"action": "decline", "note": "a quokka"})),
    ] {
        let event = bash(command, command);
        world.reply(&zelda, &world.hold(&bot, &event).await, answer).await.unwrap();
        world.send(&bot, &event).await;
    }
    world.pause_all(&zelda, true).await.unwrap();
    world.pause_all(&zelda, false).await.unwrap();
    let head = verify(&world, None).await.head;

    let erasure = world.erase_person(&world.admin, "zelda").await.unwrap();
    assert_eq!(erasure.agents, 1);
    for text in ["zelda", "quokka"] {
        assert_eq!(world.columns_with(text).await, [""; 0], "{text}");
        if !world.is_postgres() {
            eventually(async || !crate::erasing::is_on_disk(&world, text)).await;
        }
    }
    let Verification { fault, erasures, .. } = verify(&world, Some(&head)).await;
    assert_eq!((fault, erasures.len()), (None, 1));
    assert_eq!((&*erasures[0].actor, erasures[0].entries), ("admin", erasure.entries));
    assert!(erasures[0].behind_head.is_some());
    let record = world.list_audit(&world.admin, Default::default()).await.unwrap().items.remove(0);
    assert_eq!((&*record.action, &record.subject), ("user.erase", &erasure.pseudonym));

    let declined = world.log(json!({"agent": "bot", "cause": "declined"})).await.remove(0);
    assert_eq!(declined.event.arguments["command"], "deploy");
    assert_eq!(declined.answered_by, [erasure.pseudonym.as_str()]);
    assert_eq!(gist(&world.send(&bot, &bash("again", "make")).await), "allow grant");
    assert_eq!(gist(&world.send(&bot, &bash("deploy", "deploy")).await), "deny declined");
    assert_eq!(
        world.list_approvals(&world.admin, Default::default()).await.unwrap().items.len(),
        2
    );
    assert_eq!(world.exported(json!({"owner": erasure.pseudonym})).await.len(), 309);
    assert_eq!(refusal(world.try_send(&laptop, &hers("z", "ls")).await), "401 unauthenticated");
}

async fn the_index_is_as_if_the_words_had_never_been_logged(world: World) {
    let (_, laptop) = zelda(&world).await;
    let bot = world.register(json!({"name": "bot", "profile": "main"})).await;
    for n in 0..20 {
        world.send(&laptop, &hers("c", &format!("ls quokka{n}"))).await;
        world.send(&bot, &bash("c", &format!("ls kept{n}"))).await;
    }
    eventually(async || world.is_indexed().await).await;
    erase(&world, "zelda").await.unwrap();
    assert_eq!(world.log(json!({"q": "kept3"})).await.len(), 1);
    let tags = async |world: &World| {
        let rows = world.sql("SELECT postings FROM log_terms").await.concat();
        let tags = rows.split(';').filter_map(|record| Some(record.get(..7)?.to_owned()));
        tags.collect::<std::collections::BTreeSet<_>>()
    };
    let after_erasure = tags(&world).await;
    world.close().await;
    world.sql("DELETE FROM log_terms").await;
    world.sql("DELETE FROM installation WHERE name = 'indexed_through'").await;
    let world = world.another(|_| {}).await;
    eventually(async || world.is_indexed().await).await;
    assert_eq!(after_erasure, tags(&world).await);
}

async fn the_first_release_is_erased_and_still_verifies(fresh: World) {
    let world = fresh.of_first_release().await;
    world.person("successor", Role::Admin, &[]).await;
    let head = verify(&world, None).await.head;
    // The second changes entries that the first has changed already, and the first one's record.
    for (caller, name) in [(&world.admin, "reviewer"), (&Caller::Operator, "admin")] {
        world.erase_person(caller, name).await.unwrap();
        assert_eq!(verify(&world, Some(&head)).await.fault, None);
    }
    for text in ["item7", "/home/dev", "/data/a", r#""bot""#, r#"by":["admin"#, r#"actor":"admin"#]
    {
        assert_eq!(world.columns_with(text).await, [""; 0], "{text}");
    }
    assert_eq!(world.log(json!({})).await.len(), 45);
    assert!(world.log(json!({"owner": "admin"})).await.is_empty());
    assert!(world.exported(json!({})).await.iter().all(|line| line["owner"].is_null()));

    let world = world.restart(|it| it.retention = Some(Duration::ZERO)).await;
    eventually(async || world.log(json!({})).await.is_empty()).await;
    assert_eq!(verify(&world, None).await.fault, None);
}

async fn a_deleted_account_is_erased_but_not_an_agent_that_was_handed_over(world: World) {
    let (_, laptop) = zelda(&world).await;
    let shared = world.register(json!({"name": "ci", "profile": "main", "owner": "zelda"})).await;
    world.send(&shared, &hers("c", "ls quokka")).await;
    world.hold(&shared, &hers("pending", "quokka1")).await;
    for (call_id, is_used) in [("quokka2", false), ("quokka3", true)] {
        let event = hers(call_id, call_id);
        let accept = json!({"action": "accept"});
        world.reply(&world.admin, &world.hold(&shared, &event).await, accept).await.unwrap();
        if is_used {
            world.send(&shared, &event).await;
        }
    }
    world.update_agent(&world.admin, "ci", from(json!({"owner": "admin"}))).await.unwrap();
    world.send(&shared, &bash("c", "ls kept")).await;
    world.delete_user(&world.admin, "zelda").await.unwrap();
    assert_eq!(gist(&world.send(&laptop, &hers("c", "ls quokka")).await), "deny paused");

    assert_eq!(erase(&world, "zelda").await.unwrap().agents, 1);
    for text in ["zelda", "quokka"] {
        assert_eq!(world.columns_with(text).await, [""; 0], "{text}");
    }
    assert_eq!(world.log(json!({"agent": "ci", "q": "kept"})).await.len(), 1);
    assert_eq!(gist(&world.send(&shared, &bash("c", "ls")).await), "allow rule");
}

async fn a_forged_erasure_is_found_or_listed(world: World) {
    let (_, laptop) = zelda(&world).await;
    let bot = world.register(json!({"name": "bot", "profile": "main"})).await;
    world.send(&bot, &bash("c", "ls evidence")).await;
    world.send(&laptop, &hers("c", "ls")).await;
    let before = verify(&world, None).await.head;
    erase(&world, "zelda").await.unwrap();
    let after = verify(&world, None).await.head;
    for (head, behind) in [(None, None), (Some(&*before), Some(8)), (Some(&*after), None)] {
        assert_eq!(verify(&world, head).await.erasures[0].behind_head, behind);
    }
    for (seq, old, new) in [
        (8, r#""decision":"allow""#, r#""decision":"deny""#),
        (7, r#""enforced":true"#, r#""enforced":true,"erased":true"#),
    ] {
        world
            .sql(&format!(
                "UPDATE log SET body = REPLACE(body, '{old}', '{new}') WHERE seq = {seq}"
            ))
            .await;
        let Verification { fault, entries, .. } = verify(&world, Some(&before)).await;
        let expected = format!("entry {seq} has been changed, and not by a recorded erasure");
        assert_eq!((fault, entries), (Some(expected), seq - 1));
    }
}

async fn an_erasure_does_not_make_a_changed_entry_sound(world: World) {
    let (_, laptop) = zelda(&world).await;
    world.send(&laptop, &hers("c", "ls")).await;
    world.sql("UPDATE log SET body = REPLACE(body, 'allow', 'deny') WHERE seq = 6").await;
    erase(&world, "zelda").await.unwrap();
    assert_eq!(world.columns_with("zelda").await, [""; 0]);
    assert!(verify(&world, None).await.fault.unwrap().starts_with("entry 6 has been changed"));
}

async fn some_erasures_are_refused(world: World) {
    let head = verify(&world, None).await.head;
    let own = world.erase_person(&world.admin, "Admin").await;
    assert_eq!(refusal(own), "409 own_erasure");
    for (name, expected) in [
        ("admin", "409 last_admin"),
        ("nobody", "404 not_found"),
        ("", "422 invalid_name"),
        ("(server)", "422 invalid_name"),
    ] {
        assert_eq!(refusal(erase(&world, name).await), expected);
    }
    assert_eq!(verify(&world, None).await.head, head);
}
