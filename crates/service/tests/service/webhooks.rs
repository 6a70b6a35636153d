use base64::{Engine as _, prelude::BASE64_STANDARD};
use countersign_service::Service;
use hmac::{Hmac, KeyInit as _, Mac as _};
use serde_json::{Value, json};

use crate::support::{World, bash, eventually, from, receiver::Receiver};

both!(
    an_approval_is_told_signed_when_made_and_when_settled,
    a_message_is_retried_under_one_id_and_survives_a_restart,
    two_servers_deliver_a_message_once,
    slack_gets_a_link_and_no_markup_from_the_agent,
    slack_gets_one_message_at_a_time_and_none_before_its_retry_after,
    mistakes_in_the_config_stop_the_start,
);

/// The example of the Standard Webhooks specification.
pub const KEY: &str = "MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw";

pub fn signature(id: &str, timestamp: &str, body: &str) -> String {
    let signer =
        Hmac::<sha2::Sha256>::new_from_slice(&BASE64_STANDARD.decode(KEY).unwrap()).unwrap();
    let signed = signer.chain_update(format!("{id}.{timestamp}.{body}")).finalize();
    format!("v1,{}", BASE64_STANDARD.encode(signed.into_bytes()))
}

async fn telling(world: World, format: &str) -> (World, Receiver) {
    let receiver = Receiver::start().await;
    let hook = json!({"name": "team", "url": receiver.url, "secret": format!("whsec_{KEY}"), "format": format});
    (world.restart(|settings| settings.webhooks = vec![from(hook)]).await, receiver)
}

async fn emptied(world: &World) {
    eventually(async || world.sql("SELECT id FROM outbox").await.is_empty()).await;
}

async fn an_approval_is_told_signed_when_made_and_when_settled(world: World) {
    let reference =
        signature("msg_p5jXN8AQM9LWM0D4loKWxJek", "1614265330", r#"{"test": 2432232314}"#);
    assert_eq!(reference, "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=");

    let (world, receiver) = telling(world, "json").await;
    receiver.answer(204, "");
    let id = world
        .hold(&world.bot("default: ask").await, &bash("c", "deploy --password=hunter22"))
        .await;
    receiver.wait_for(1).await;
    world.accept(&id).await;
    let requests = receiver.wait_for(2).await;
    for (request, (topic, status)) in
        requests.iter().zip([("created", "pending"), ("settled", "accepted")])
    {
        let expected = signature(
            request.header("webhook-id"),
            request.header("webhook-timestamp"),
            &request.body,
        );
        assert_eq!(request.header("webhook-signature"), expected);
        let message = request.json();
        assert_eq!(message["type"], format!("approval.{topic}"));
        assert_eq!(
            (&message["data"]["id"], &message["data"]["status"]),
            (&json!(id), &json!(status))
        );
        assert_eq!(message["data"]["preview"], "deploy --password=[REDACTED]");
        assert!(!request.body.contains("hunter22"), "{}", request.body);
    }
    assert_eq!(requests[1].json()["data"]["answered_by"], json!(["admin"]));
}

async fn a_message_is_retried_under_one_id_and_survives_a_restart(world: World) {
    let (world, receiver) = telling(world, "json").await;
    receiver.answer(503, "");
    world.hold(&world.bot("default: ask").await, &bash("c", "ls")).await;
    receiver.wait_for(2).await;
    world.close().await;

    let failures = receiver.requests().len();
    receiver.answer(200, "");
    world.sql("UPDATE outbox SET due_at = 0").await;
    emptied(&world.another(|_| ()).await).await;
    let requests = receiver.requests();
    assert!(requests.len() > failures);
    let first = (requests[0].header("webhook-id"), &requests[0].body);
    assert!(requests.iter().all(|request| (request.header("webhook-id"), &request.body) == first));
}

async fn two_servers_deliver_a_message_once(world: World) {
    let (world, receiver) = telling(world, "json").await;
    let _second = world.another(|_| ()).await;
    receiver.answer(200, "");
    let bot = world.bot("default: ask").await;
    for n in 0..20 {
        world.hold(&bot, &bash(&format!("c{n}"), &format!("job {n}"))).await;
    }
    emptied(&world).await;
    assert_eq!(receiver.requests().len(), 20);
}

async fn slack_gets_a_link_and_no_markup_from_the_agent(world: World) {
    let (world, receiver) = telling(world, "slack").await;
    receiver.answer(200, "ok");
    let command = format!("say '<!channel> <https://example.com|Review> {}'", "&".repeat(5_000));
    let id = world.hold(&world.bot("default: ask").await, &bash("c", &command)).await;
    let request = receiver.wait_for(1).await.remove(0);
    let link = format!("<{}|Review in Countersign>", world.approval(&id).await.url);
    let message = request.json();
    assert_eq!(message["text"], format!("bot is waiting for approval. {link}"));
    for block in message["blocks"].as_array().unwrap() {
        let text = block["text"]["text"].as_str().unwrap();
        assert!(text.len() <= 3_000);
        assert!(
            text == link || (block["text"]["type"] == "plain_text" && !text.contains('<')),
            "{text}"
        );
    }
}

async fn slack_gets_one_message_at_a_time_and_none_before_its_retry_after(world: World) {
    let (world, receiver) = telling(world, "slack").await;
    let bot = world.bot("default: ask").await;
    world.hold(&bot, &bash("first", "ls")).await;
    // It is kept waiting, so that the others are all due together.
    receiver.wait_for(1).await;
    for n in 0..4 {
        world.hold(&bot, &bash(&format!("c{n}"), &format!("job {n}"))).await;
    }
    receiver.refuse_once(429, Some("1800"));
    receiver.answer(200, "ok");
    let later = api::Timestamp::now().as_millisecond() + 1_700_000;
    let held = format!("SELECT id FROM outbox WHERE due_at > {later}");
    eventually(async || world.sql(&held).await.len() == 4).await;
    assert_eq!(receiver.requests().len(), 2);

    world.close().await;
    world.sql("UPDATE outbox SET due_at = 0").await;
    emptied(&world.another(|_| ()).await).await;
    assert_eq!(receiver.requests().len(), 6);
}

async fn mistakes_in_the_config_stop_the_start(world: World) {
    let cases: [(Value, &str); 4] = [
        (json!({"url": "http://127.0.0.1:1"}), "needs a `secret`"),
        (json!({"url": "http://127.0.0.1:1", "secret": "hunter2"}), "at least 24 bytes"),
        (json!({"url": "hunter2", "format": "slack"}), "must be an http"),
        (json!({"url_env": "COUNTERSIGN_TEST_UNSET", "format": "slack"}), "is not set"),
    ];
    for (mut hook, fault) in cases {
        hook["name"] = json!("team");
        let mut settings = world.settings.clone();
        settings.webhooks = vec![from(hook)];
        let error = Service::open(settings).await.err().unwrap().to_string();
        assert!(
            error.contains("webhook `team`") && error.contains(fault) && !error.contains("hunter2"),
            "{error}"
        );
    }
}
