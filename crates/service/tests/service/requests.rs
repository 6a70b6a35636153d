//! The user's latest request, beside a call.

use policy::Event;
use serde_json::{Value, json};

use crate::support::*;

both!(an_approval_has_the_request_that_led_to_it, it_does_without_one_that_the_log_lacks);

const PROFILE: &str = "default: allow\nrules:
- {command: make, decision: ask}
- {action: request, match: {key: content, eq: forbidden}, decision: deny}";

fn prompt(content: Value) -> Event {
    from(json!({"action": "request", "session": "s1", "content": content}))
}

async fn request_of(world: &World, id: &str) -> Option<String> {
    world.approval(id).await.request.map(|request| request.text)
}

async fn an_approval_has_the_request_that_led_to_it(world: World) {
    let bot = world.bot(PROFILE).await;
    let neighbour = world.register(json!({"name": "neighbour", "profile": "main"})).await;
    world.send(&bot, &prompt(json!("Look around"))).await;
    world.send(&bot, &prompt(json!("Ship it with --password=hunter22"))).await;
    world.send(&bot, &prompt(json!("forbidden"))).await;
    let notice = Event { context: json!({"speaker": "host"}), ..prompt(json!("A task ended")) };
    world.send(&bot, &notice).await;
    world.send(&bot, &in_session("s2", prompt(json!("Another session")))).await;
    world.send(&neighbour, &prompt(json!("Another agent"))).await;
    for n in 0..40 {
        world.send(&bot, &bash(&format!("c{n}"), "grep request notes")).await;
    }
    let id = world.hold(&bot, &bash("make", "make")).await;
    let made = world.approval(&id).await.created_at.as_millisecond();
    eventually(async || api::Timestamp::now().as_millisecond() > made + 1).await;
    world.send(&bot, &prompt(json!(["Now", "stop"]))).await;

    assert_eq!(request_of(&world, &id).await.unwrap(), "Ship it with --password=[REDACTED]");
    let later = world.hold(&bot, &bash("later", "make all")).await;
    assert_eq!(request_of(&world, &later).await.unwrap(), "Now\nstop");
    assert!(world.sql("SELECT id FROM approvals WHERE record LIKE '%Ship%'").await.is_empty());
}

async fn it_does_without_one_that_the_log_lacks(world: World) {
    let bot = world.bot(PROFILE).await;
    assert_eq!(request_of(&world, &world.hold(&bot, &bash("a", "make a")).await).await, None);
    world.send(&bot, &prompt(json!("An older wish"))).await;
    world.send(&bot, &prompt(Value::Null)).await;
    assert_eq!(request_of(&world, &world.hold(&bot, &bash("b", "make b")).await).await, None);
}
