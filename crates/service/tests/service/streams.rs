//! Sending the log to other systems.

use std::time::Duration;

use countersign_service::Service;
use serde_json::{Value, json};

use crate::{
    support::{receiver::Receiver, *},
    webhooks::{KEY, signature},
};

both!(
    two_servers_send_every_entry_in_order_across_a_refusal_and_a_restart,
    otlp_gets_log_records_in_requests_that_it_can_take,
    retention_keeps_what_is_unsent_until_the_stream_is_given_up,
    mistakes_in_a_stream_stop_the_start,
);

async fn streaming(world: World, format: &str, receiver: &Receiver) -> World {
    let stream = json!({
        "name": "siem", "format": format, "url": receiver.url, "secret": KEY,
        "headers": {"Authorization": "Bearer 123"},
    });
    world.restart(|settings| settings.streams = vec![from(stream)]).await
}

async fn all_sent(world: &World) {
    let done = "SELECT name FROM streams WHERE sent_through = (SELECT MAX(seq) FROM log)";
    eventually(async || !world.sql(done).await.is_empty()).await;
}

async fn two_servers_send_every_entry_in_order_across_a_refusal_and_a_restart(world: World) {
    let (bot, receiver) = (world.bot("default: allow").await, Receiver::start().await);
    receiver.refuse_once(503, None);
    receiver.answer(204, "");
    let mut world = streaming(world, "webhook", &receiver).await;
    let second = world.another(|_| {}).await;
    for _ in 0..2 {
        for server in [&world, &second].repeat(10) {
            server.send(&bot, &bash("c", "ls")).await;
        }
        all_sent(&world).await;
        world = world.restart(|_| {}).await;
    }
    let requests = receiver.requests();
    let lines = requests[1..].iter().flat_map(|it| from::<Vec<Value>>(it.json()["data"].take()));
    assert_eq!(lines.collect::<Vec<_>>(), world.exported(json!({})).await);
    for request in requests {
        let (id, time) = (request.header("webhook-id"), request.header("webhook-timestamp"));
        assert_eq!(request.header("webhook-signature"), signature(id, time, &request.body));
    }
}

async fn otlp_gets_log_records_in_requests_that_it_can_take(world: World) {
    let (bot, receiver) = (world.bot("default: deny").await, Receiver::start().await);
    let verdict = world.send(&bot, &bash("c", "ls")).await;
    receiver.refuse_once(413, None);
    receiver.answer(200, "{}");
    let world = streaming(world, "otlp", &receiver).await;
    all_sent(&world).await;
    let requests = receiver.requests();
    assert_eq!(
        (&*requests[0].path, requests[0].header("authorization")),
        ("/v1/logs", "Bearer 123")
    );
    let records = requests.iter().map(|request| {
        from::<Vec<Value>>(request.json()["resourceLogs"][0]["scopeLogs"][0]["logRecords"].take())
    });
    let records: Vec<_> = records.collect();
    assert!(records.len() > 2 && records[1..].concat() == records[0]);
    let last = records[0].last().unwrap();
    let entry: Value = serde_json::from_str(last["body"]["stringValue"].as_str().unwrap()).unwrap();
    assert_eq!((&entry["id"], &last["severityText"]), (&json!(verdict.id), &json!("WARN")));
    for attribute in [
        json!({"key": "countersign.seq", "value": {"intValue": "5"}}),
        json!({"key": "countersign.owner", "value": {"stringValue": "admin"}}),
    ] {
        assert!(last["attributes"].as_array().unwrap().contains(&attribute), "{last}");
    }
}

async fn retention_keeps_what_is_unsent_until_the_stream_is_given_up(world: World) {
    let (bot, receiver) = (world.bot("default: allow").await, Receiver::start().await);
    world.send(&bot, &bash("sent", "ls")).await;
    receiver.answer(200, "");
    let world = streaming(world, "webhook", &receiver).await;
    all_sent(&world).await;
    receiver.answer(500, "");
    world.send(&bot, &bash("unsent", "ls")).await;

    // A server that does not have the stream in its config.
    let world = (world.restart(|settings| {
        settings.streams.clear();
        settings.retention = Some(Duration::ZERO);
    }))
    .await;
    eventually(async || world.log(json!({})).await.len() < 2).await;
    assert_eq!(world.log(json!({})).await[0].event.call_id.as_deref(), Some("unsent"));

    world.sql("UPDATE streams SET configured_at = configured_at - 90000000").await;
    let world = world.restart(|_| {}).await;
    eventually(async || world.log(json!({})).await.is_empty()).await;
    let dropped = world.exported(json!({"action": "stream.drop"})).await;
    assert_eq!(dropped[0]["entry"]["detail"], json!({"sent_through": 5}));
}

async fn mistakes_in_a_stream_stop_the_start(world: World) {
    for (key, value, expected) in [
        ("url", json!("siem.example"), "its URL must be an http:// or https:// address"),
        ("headers", json!({"Key": "hunter22\n"}), "the header `Key` is not valid in HTTP"),
        (
            "headers_env",
            json!({"Key": "NO_SUCH_KEY"}),
            "the variable for the header `Key` is not set",
        ),
    ] {
        let mut stream = json!({"name": "siem", "format": "otlp", "url": "http://127.0.0.1:1"});
        stream[key] = value;
        let mut settings = world.settings.clone();
        settings.streams = vec![from(stream)];
        let error = Service::open(settings).await.err().unwrap();
        assert_eq!(error.to_string(), format!("stream `siem`: {expected}"));
    }
}
