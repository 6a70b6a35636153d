//! The route for Slack's buttons. What a click does is tested with the service.

use crate::support::{Client, Installation};

#[test]
fn the_route_of_the_manifest_checks_the_bytes_and_headers_as_they_came() {
    let manifest = include_str!("../../../deploy/slack-app.yaml");
    let (_, rest) = manifest.split_once("request_url: https://countersign.example.com").unwrap();
    let path = rest.lines().next().unwrap();
    let config = "[slack]\nbot_token = 't'\nsigning_secret = '8f742231b10e8888abcd99yyyzzz85a5'\n\
                  users = {U1 = 'admin'}";
    let team = Installation::new(config).team();
    let nobody = Client::new(&team.agent.base);
    nobody.send("POST", path, "payload=%7B%7D").problem(401, "invalid_signature");

    // Slack's own example is signed rightly, and long ago.
    let slack = nobody
        .with("content-type", "application/x-www-form-urlencoded")
        .with("x-slack-request-timestamp", "1531420618")
        .with(
            "x-slack-signature",
            "v0=a2114d57b48eac39b9ad189dd8316235a7b4a8d21a10bd27519666489c69b503",
        );
    let body = "token=xyzz0WbapA4vBCDEFasx0q6G&team_id=T1DC2JH3J&team_domain=testteamnow&channel_id=G8PSS9T3V&channel_name=foobar&user_id=U2CERLKJA&user_name=roadrunner&command=%2Fwebhook-collect&text=&response_url=https%3A%2F%2Fhooks.slack.com%2Fcommands%2FT1DC2JH3J%2F397700885554%2F96rGlfmibIGlgcZRskXaIFfN&trigger_id=398738663015.47445629121.803a0bc887a14d10d2c447fce8b6703c";
    slack.send("POST", path, body).problem(401, "stale_timestamp");
    slack.send("POST", path, format!("{body}\n")).problem(401, "invalid_signature");
}
