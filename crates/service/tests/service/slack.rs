//! The Slack app, against a mock of Slack.

use api::{ApprovalStatus, Role};
use countersign_service::{Caller, Error, Service, webhooks::SlackRequest};
use serde_json::{Value, json};

use crate::support::{
    slack::{SIGNING_SECRET, Slack, TOKEN, buttons, click, signature},
    *,
};

both!(
    a_quorum_is_signed_with_the_buttons_of_one_message,
    a_request_that_slack_did_not_sign_just_now_changes_nothing,
    an_address_counts_only_if_the_workspace_vouches_for_it,
    a_button_accepts_only_what_its_message_showed,
    an_escalation_reaches_its_channel_and_a_refused_post_is_tried_again,
    mistakes_in_the_config_stop_the_start,
);

const PROFILE: &str = "default: ask\nrules:
- {name: refunds, tool: Refund, decision: ask, approvers: {group: finance, count: 2}}
- {name: tickets, tool: Close, decision: ask, form: {type: object, properties: {why: {type: string}}}}
- {name: urgent, tool: Page, decision: ask, escalate: {after: 1ms, to: leads}}";

struct Team {
    world: World,
    slack: Slack,
    bot: Caller,
}

fn app(url: &str) -> Value {
    let users = json!({"UADMIN": "admin", "UFAY": "fay", "UFINN": "Finn", "UOWNER": "owner", "UMAX": "max"});
    json!({"api_url": url, "bot_token": TOKEN, "signing_secret": SIGNING_SECRET, "users": users, "match_email": true})
}

impl Team {
    async fn new(world: World) -> Self {
        let slack = Slack::start().await;
        let hooks = json!([
            {"name": "reviews", "channel": "#reviews"},
            {"name": "leads", "channel": "#leads", "groups": ["leads"]},
        ]);
        let config = from(app(&slack.url));
        let world = world.restart(|it| (it.slack, it.webhooks) = (config, from(hooks))).await;
        for name in ["fay", "finn", "owner"] {
            world.person(name, Role::Member, &["finance"]).await;
        }
        world.person("max", Role::Member, &[]).await;
        world.publish("main", PROFILE).await;
        let bot = world.register(json!({"name": "bot", "profile": "main", "owner": "owner"})).await;
        Self { world, slack, bot }
    }

    /// The approval's first message, once all is delivered.
    async fn message(&self, id: &str) -> Value {
        eventually(async || self.world.sql("SELECT id FROM outbox").await.is_empty()).await;
        self.slack.messages().into_iter().find(|it| it.to_string().contains(id)).unwrap()
    }

    async fn post(&self, secret: &str, age: i64, body: &str) -> Result<(), Error> {
        let timestamp = (api::Timestamp::now().as_second() - age).to_string();
        let signature = signature(secret, &timestamp, body);
        let (timestamp, signature) = (Some(&*timestamp), Some(&*signature));
        self.world
            .answer_from_slack(SlackRequest { timestamp, signature, body: body.as_bytes() })
            .await
    }

    /// Gives what the person is told, which is nothing if the answer counted.
    async fn press(&self, user: &str, message: &Value, button: &Value) -> String {
        let id = button["value"].as_str().unwrap().split(':').next().unwrap();
        let reviews = async || self.world.approval(id).await.reviews.len();
        let before = reviews().await;
        self.post(SIGNING_SECRET, 0, &click(user, message, button)).await.unwrap();
        let is_told = || !self.slack.workspace.lock().unwrap().ephemeral.is_empty();
        eventually(async || is_told() || reviews().await > before).await;
        let Some(told) = self.slack.workspace.lock().unwrap().ephemeral.pop() else {
            return String::new();
        };
        assert_eq!((&told["user"], &told["channel"]), (&json!(user), &message["channel"]));
        assert_eq!(reviews().await, before);
        told["text"].as_str().unwrap().to_owned()
    }
}

#[track_caller]
fn assert_says(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "{text}");
}

async fn a_quorum_is_signed_with_the_buttons_of_one_message(world: World) {
    let team = Team::new(world).await;
    let _second = team.world.another(|_| ()).await;
    let refund =
        call("c", "Refund", json!({"to": "<!channel> <https://example.com|Review>\u{202e}"}));
    let (id, waiter) = team.world.wait_on(&team.bot, &refund).await;
    let message = team.message(&id).await;
    assert_says(&message, "Waiting for: 2 people in finance");
    assert_says(&message, "&lt;!channel&gt; &lt;https://example.com|Review&gt;[U+202E]");
    let blocks = message["blocks"].as_array().unwrap().iter();
    let marked: Vec<_> = blocks.filter(|block| block["text"]["type"] == "mrkdwn").collect();
    let link = format!("<{}|Review in Countersign>", team.world.approval(&id).await.url);
    assert_eq!((marked.len(), &marked[0]["text"]["text"]), (1, &json!(link)));

    let accept = &buttons(&message)[0];
    for (user, told) in [
        ("UOWNER", "other than the agent's owner"),
        ("UADMIN", "needs people of `finance`"),
        ("UMAX", "not one that you can answer"),
    ] {
        assert_says(team.press(user, &message, accept).await, told);
    }
    assert_eq!(team.press("UFAY", &message, accept).await, "");
    assert_says(team.press("UFAY", &message, accept).await, "You have accepted");
    assert_says(team.message(&id).await, "someone in finance (accepted by fay)");
    assert_eq!(team.press("UFINN", &message, accept).await, "");
    assert_eq!(gist(&waiter.await.unwrap()), "allow accepted");

    let settled = team.message(&id).await;
    assert_says(&settled, "accepted (fay, finn)");
    assert_eq!((buttons(&settled).len(), team.slack.messages().len()), (0, 1));
    assert_says(team.press("UFAY", &message, &buttons(&message)[1]).await, "already");
    let audited = team.world.sql(r#"SELECT body FROM log WHERE body LIKE '%"via":"slack"%'"#).await;
    assert_eq!(audited.len(), 2);
}

async fn a_request_that_slack_did_not_sign_just_now_changes_nothing(world: World) {
    let unsigned = SlackRequest { timestamp: None, signature: None, body: b"" };
    assert_eq!(refusal(world.answer_from_slack(unsigned).await), "404 not_found");
    let team = Team::new(world).await;
    let id = team.world.hold(&team.bot, &bash("c", "make")).await;
    let message = team.message(&id).await;
    let body = click("UADMIN", &message, &buttons(&message)[0]);

    // Slack's own example is signed rightly, and long ago.
    let example = SlackRequest {
        timestamp: Some("1531420618"),
        signature: Some("v0=a2114d57b48eac39b9ad189dd8316235a7b4a8d21a10bd27519666489c69b503"),
        body: b"token=xyzz0WbapA4vBCDEFasx0q6G&team_id=T1DC2JH3J&team_domain=testteamnow&channel_id=G8PSS9T3V&channel_name=foobar&user_id=U2CERLKJA&user_name=roadrunner&command=%2Fwebhook-collect&text=&response_url=https%3A%2F%2Fhooks.slack.com%2Fcommands%2FT1DC2JH3J%2F397700885554%2F96rGlfmibIGlgcZRskXaIFfN&trigger_id=398738663015.47445629121.803a0bc887a14d10d2c447fce8b6703c",
    };
    for (request, expected) in [
        (example, "401 stale_timestamp"),
        (SlackRequest { body: body.as_bytes(), ..example }, "401 invalid_signature"),
        (SlackRequest { signature: Some("v0="), ..example }, "401 invalid_signature"),
        (unsigned, "401 invalid_signature"),
    ] {
        assert_eq!(refusal(team.world.answer_from_slack(request).await), expected);
    }
    assert_eq!(refusal(team.post("another secret", 0, &body).await), "401 invalid_signature");
    for age in [3_600, -3_600] {
        assert_eq!(refusal(team.post(SIGNING_SECRET, age, &body).await), "401 stale_timestamp");
    }
    assert_eq!(refusal(team.post(SIGNING_SECRET, 0, "payload=%7B").await), "400 malformed_payload");
    assert!(team.world.approval(&id).await.reviews.is_empty());

    assert_eq!(team.press("UOWNER", &message, &buttons(&message)[1]).await, "");
    assert_says(team.message(&id).await, "declined (owner)");
}

async fn an_address_counts_only_if_the_workspace_vouches_for_it(world: World) {
    let team = Team::new(world).await;
    for name in ["ann@example.com", "gone@example.com"] {
        team.world.person(name, Role::Reviewer, &[]).await;
    }
    let disabled = from(json!({"disabled": true}));
    team.world.update_user(&team.world.admin, "gone@example.com", disabled).await.unwrap();
    let user = |id, workspace, address, confirmed| json!({"id": id, "team_id": workspace, "is_email_confirmed": confirmed, "profile": {"email": address}});
    team.slack.workspace.lock().unwrap().users = vec![
        user("UGUEST", "T2", "ann@example.com", true),
        user("UNEW", "T1", "ann@example.com", false),
        user("UGONE", "T1", "gone@example.com", true),
        user("UOTHER", "T1", "admin@example.com", true),
        user("UANN", "T1", "Ann@example.com", true),
    ];
    let id = team.world.hold(&team.bot, &bash("c", "make")).await;
    let message = team.message(&id).await;
    let accept = &buttons(&message)[0];
    for user in ["UGUEST", "UNEW", "UGONE", "UOTHER"] {
        assert_says(team.press(user, &message, accept).await, "No active Countersign account");
    }
    assert_says(team.press("UNOBODY", &message, accept).await, "user_not_found");
    assert_eq!(team.press("UANN", &message, accept).await, "");
    assert_eq!(team.world.approval(&id).await.reviews[0].by, "ann@example.com");
}

async fn a_button_accepts_only_what_its_message_showed(world: World) {
    let team = Team::new(world).await;
    for (event, why) in [
        (call("form", "Close", json!({})), "has a form"),
        (bash("long", &format!("make '{}'; rm -r x", "&".repeat(700))), "masked or cut"),
        (bash("secret", "deploy --password=hunter22"), "masked or cut"),
    ] {
        let id = team.world.hold(&team.bot, &event).await;
        let message = team.message(&id).await;
        assert!(!message.to_string().contains("hunter22"));
        let [mut button] = <[Value; 1]>::try_from(buttons(&message)).unwrap();
        assert_eq!(button["action_id"], "decline");
        button["action_id"] = json!("accept");
        assert_says(team.press("UADMIN", &message, &button).await, why);
    }

    let id = team.world.hold(&team.bot, &call("r", "Refund", json!({"amount": 900}))).await;
    let old = team.message(&id).await;
    let third = team.world.person("third", Role::Reviewer, &["finance"]).await;
    let correction = json!({"action": "accept", "arguments": {"amount": 7654321}});
    team.world.reply(&third, &id, correction).await.unwrap();
    assert_says(team.press("UFAY", &old, &buttons(&old)[0]).await, "read it again");
    let new = team.message(&id).await;
    assert_says(&new, "7654321");
    assert_eq!(team.press("UFAY", &new, &buttons(&new)[0]).await, "");
    assert_eq!(team.world.approval(&id).await.status, ApprovalStatus::Accepted);
}

async fn an_escalation_reaches_its_channel_and_a_refused_post_is_tried_again(world: World) {
    let team = Team::new(world).await;
    team.slack.workspace.lock().unwrap().failure = Some("not_in_channel");
    let id = team.world.hold(&team.bot, &call("c", "Page", json!({}))).await;
    eventually(async || team.slack.messages().iter().any(|it| it["channel"] == "CLEADS")).await;
    assert_says(team.message(&id).await, "owner or a reviewer, or in leads");

    let reminding = json!([{"name": "reviews", "channel": "#reviews", "remind_every": "1s"}]);
    let world = team.world.clone().restart(|it| it.webhooks = from(reminding)).await;
    let id = world.hold(&team.bot, &bash("m", "make")).await;
    let of_it = || team.slack.messages().into_iter().filter(|it| it.to_string().contains(&id));
    eventually(async || of_it().count() > 1).await;
    let messages: Vec<_> = of_it().collect();
    assert_says(&messages[1]["text"], "Reminder: bot is waiting");
    assert_eq!(messages[1]["thread_ts"], messages[0]["ts"]);
}

async fn mistakes_in_the_config_stop_the_start(world: World) {
    let good = app(&Slack::start().await.url);
    let nobody = json!({"bot_token": "hunter2", "signing_secret": "hunter2"});
    for (slack, mut hook, fault) in [
        (json!(null), json!({}), "needs the section `[slack]`"),
        (json!({"bot_token": "hunter2"}), json!({}), "needs a `signing_secret`"),
        (nobody, json!({}), "must say who is who"),
        (good.clone(), json!({"format": "json"}), "goes with no"),
        (good.clone(), json!({"groups": []}), "`groups` is empty"),
        (good, json!({"remind_every": "often"}), "such as \"5m\""),
    ] {
        (hook["name"], hook["channel"]) = (json!("team"), json!("#team"));
        let mut settings = world.settings.clone();
        (settings.slack, settings.webhooks) = (from(slack), vec![from(hook)]);
        let error = Service::open(settings).await.err().unwrap().to_string();
        assert!(error.contains(fault) && !error.contains("hunter2"), "{error}");
    }
}
