//! Setting up, signing in, and what protects a browser.

use serde_json::json;

use crate::support::{Installation, PASSWORD, Team, race, text};

#[test]
fn the_printed_link_makes_the_first_admin_once() {
    let installation = Installation::new("");
    let mut server = installation.serve();
    let line = server.next_line();
    let token = line.split_once(&format!("{}/setup?token=", server.base)).unwrap().1;
    let nobody = server.nobody();
    let set_up = |token: &str, name: &str, password: &str| {
        nobody.post("/v1/setup", json!({"token": token, "name": name, "password": password}))
    };
    assert_eq!(nobody.get("/v1/session").ok()["needs_setup"], true);
    set_up("guess", "admin", PASSWORD).problem(403, "invalid_setup_token");
    set_up(token, "admin", "short").problem(422, "invalid_password");
    set_up(token, "two words", PASSWORD).problem(422, "invalid_name");

    let mut replies = race(4, |number| set_up(token, &format!("admin{number}"), PASSWORD));
    replies.sort_by_key(|reply| reply.status);
    assert_eq!(replies.iter().map(|reply| reply.status).collect::<Vec<_>>(), [201, 409, 409, 409]);
    assert_eq!(nobody.with("cookie", &replies[0].cookies()).items("/v1/users").len(), 1);
    assert!(!installation.log().contains(token));

    server.terminate();
    assert_eq!(installation.serve().terminate(), "", "a second start prints no link");
}

#[test]
fn a_session_lasts_from_sign_in_to_sign_out() {
    let mut team = Team::new();
    let nobody = team.server.nobody();
    let wrong = nobody.try_password("admin", "not the password").problem(401, "wrong_credentials");
    assert_eq!(nobody.try_password("stranger", PASSWORD).problem(401, "wrong_credentials"), wrong);

    let signed_in = nobody.try_password(" Admin", PASSWORD);
    assert_eq!(signed_in.ok()["name"], "admin");
    assert!(signed_in.header("set-cookie").ends_with("; HttpOnly; SameSite=Lax"));
    let cookie = signed_in.cookies();
    let secret = cookie.split_once('=').unwrap().1;
    nobody.bearing(secret).get("/v1/whoami").problem(401, "unauthenticated");

    team.restart();
    let browser = team.server.nobody().with("cookie", &format!("theme=dark; {cookie}"));
    assert_eq!(browser.get("/v1/whoami").ok()["role"], "admin");
    let signed_out = browser.with("origin", &team.server.base).delete("/v1/session");
    assert!(signed_out.header("set-cookie").contains("Max-Age=0"));
    browser.get("/v1/whoami").problem(401, "unauthenticated");
}

#[test]
fn a_cookie_changes_nothing_unless_the_request_comes_from_our_own_page() {
    let team = Team::new();
    let (nobody, approval) = (team.server.nobody(), team.agent.ask("c1"));
    let browser = nobody.with("cookie", &nobody.try_password("admin", PASSWORD).cookies());
    for (header, value) in [
        ("sec-fetch-site", "cross-site"),
        ("sec-fetch-site", "same-site"),
        ("origin", "https://other.example"),
        ("origin", "http://127.0.0.1:1"),
        ("origin", "null"),
    ] {
        let forged = browser.with(header, value);
        forged.answer(&approval, "accept").problem(403, "cross_site_request");
        forged.post("/api/any_server_function", json!({})).problem(403, "cross_site_request");
        nobody
            .with(header, value)
            .try_password("admin", PASSWORD)
            .problem(403, "cross_site_request");
    }
    browser.answer(&approval, "accept").problem(403, "cross_site_request");
    browser.bearing("nonsense").answer(&approval, "accept").problem(401, "unauthenticated");
    assert_eq!(team.admin.pending(1), [approval.as_str()]);
    browser.with("origin", &team.server.base).answer(&approval, "accept").ok();
}

#[test]
fn guessing_is_limited_for_the_guesser_even_in_a_burst_and_across_restarts() {
    let mut team = Installation::new("proxy_hops = 1").team();
    let from =
        |team: &Team, addresses: &str| team.server.nobody().with("x-forwarded-for", addresses);
    // All but the last address are the client's own invention.
    let guesses = race(14, |number| {
        from(&team, &format!("10.0.0.{number}, 192.0.2.1")).try_password("admin", "a guess").status
    });
    assert_eq!(guesses.iter().filter(|&&status| status == 401).count(), 10);

    team.restart();
    let refused = from(&team, "192.0.2.1").try_password("ADMIN", PASSWORD);
    refused.problem(429, "too_many_attempts");
    assert!((1..=900).contains(&refused.header("retry-after").parse::<u32>().unwrap()));
    from(&team, "192.0.2.2").try_password("admin", PASSWORD).ok();

    team.installation.succeeds(&["user", "reset-password", "admin"], "a new password");
    for _ in 0..11 {
        from(&team, "192.0.2.1").try_password("admin", "a new password").ok();
    }
}

#[test]
fn behind_a_tls_proxy_links_cookies_and_origins_follow_the_public_url() {
    let public = "https://countersign.example";
    let team = Installation::new(&format!("public_url = '{public}/'")).team();
    let approval = team.agent.ask("c1");
    let url = &team.admin.get(&format!("/v1/approvals/{approval}")).ok()["url"];
    assert_eq!(text(url), format!("{public}/approvals/{approval}"));
    assert!(text(&team.admin.start_login()["url"]).starts_with(public));

    let proxy = team.server.nobody().with("origin", public);
    let signed_in = proxy.try_password("admin", PASSWORD);
    let cookie = signed_in.header("set-cookie");
    assert!(cookie.starts_with("__Host-") && cookie.ends_with("; Secure"), "{cookie}");
    assert_eq!(signed_in.header("strict-transport-security"), "max-age=31536000");
    let browser = proxy.with("cookie", &signed_in.cookies()).with("host", "countersign.example");
    let insecure = browser.with("origin", "http://countersign.example");
    insecure.answer(&approval, "accept").problem(403, "cross_site_request");
    browser.answer(&approval, "accept").ok();
}

#[test]
fn successes_and_refusals_carry_the_protective_headers() {
    let installation = Installation::new("");
    let server = installation.serve();
    for reply in [server.nobody().get("/healthz"), server.nobody().get("/v1/agents")] {
        assert!(reply.header("content-security-policy").starts_with("default-src 'none'"));
        assert_eq!(reply.header("x-content-type-options"), "nosniff");
        assert_eq!(reply.header("cache-control"), "no-store");
        assert_eq!(reply.header("strict-transport-security"), "");
    }
}
