use countersign_policy::detect::{Detector, mask_secrets, mask_secrets_in};
use serde_json::json;

/// Each case marks what must be found with «».
fn check(detector: Detector, cases: &[&str]) {
    let marked = regex::Regex::new("«[^»]*»").unwrap();
    let wrong = cases.iter().filter_map(|case| {
        let redacted = detector.redact(&case.replace(['«', '»'], ""), "■").into_owned();
        (redacted != marked.replace_all(case, "■")).then(|| format!("{case}\n{redacted}\n\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn secrets_are_found_by_format_and_by_name() {
    let tail = "a1B2".repeat(12);
    for prefix in ["ghp_", "github_pat_", "glpat-", "xoxb-", "sk_live_", "sk-ant-api03-", "npm_"] {
        check(Detector::Secrets, &[&format!("use «{prefix}{tail}», then")]);
    }
    let cases: Vec<_> = secret_cases().collect();
    check(Detector::Secrets, &cases.iter().map(String::as_str).collect::<Vec<_>>());
}

#[test]
fn a_secret_is_found_wherever_in_a_long_text_it_stands() {
    let filler = |bytes: usize| "a b\n".repeat(bytes).split_off(3 * bytes);
    let escaped = r#"{\"password\": \"«hunter2x»\"}"#;
    for case in ["DB_PW=«hunter2x»", "mysql -p«hunter2x»", escaped] {
        for before in (0..70).chain(780..860) {
            check(Detector::Secrets, &[&format!("\\n{}\n{case}", filler(before))]);
        }
    }
    // What tells is far from the escape, or has the only one.
    let far = filler(2000);
    let coloured = format!("data:\n  a: «aHVudGVyMng=»\n{far}\nkind: \x1b[31mSecret\x1b[m");
    let slashed = format!("\"kind\": \"Secret\",\n{far}\n\"a\": \"«aHVudGU\\/MngK»\"");
    check(Detector::Secrets, &[&coloured, &slashed]);
}

fn secret_cases() -> impl Iterator<Item = String> {
    let lines = include_str!("secrets.txt").lines();
    lines
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .map(|line| line.replace('⏎', "\n"))
}

#[test]
fn the_log_hides_whatever_a_redaction_does_and_more() {
    let marked = regex::Regex::new("«([^»]*)»").unwrap();
    for case in secret_cases().chain(["{'token': '«abcdef»', 'password': '«test»'}".to_owned()])
    {
        let masked = mask_secrets(&case.replace(['«', '»'], "")).into_owned();
        for secret in marked.captures_iter(&case) {
            assert!(!masked.contains(&secret[1]), "{masked}");
        }
        assert_eq!(mask_secrets(&masked), masked, "masking twice changes nothing");
    }
}

#[test]
fn structure_gives_secrets_away() {
    let with = |secret: &str| {
        json!({
            "env": [{"name": "API_KEY", "value": secret}, {"name": "PORT", "value": "8080"}],
            "argv": ["mysql", format!("-p{secret}"), "shop"],
            "run": {"command": "sshpass", "args": ["-p", secret, "ssh", "host", "--api-key", secret]},
            "headers": [["Authorization", secret], ["Accept", "text/html"]],
            "set-cookie": [secret],
            "manifest": {"kind": "Secret", "data": {"anything": secret}},
            "body": json!({"DB_PASS": secret}).to_string(),
            "pwd": "/home/dev",
        })
    };
    let mut value = with("letmein");
    assert!(mask_secrets_in(&mut value));
    assert_eq!(value, with("[REDACTED]"));
}

#[test]
fn a_file_may_have_any_sign_in_a_value_and_a_line_may_not_hide_a_command_there() {
    let mut value = json!({"content": "A=1\nDB_PASS=ab&c;d<e\n", "command": "DB_PASS=abcd;reboot"});
    mask_secrets_in(&mut value);
    let masked =
        json!({"content": "A=1\nDB_PASS=[REDACTED]\n", "command": "DB_PASS=[REDACTED];reboot"});
    assert_eq!(value, masked);
}

#[test]
fn any_text_can_be_searched() {
    // Every cut of every case, next to a character of several bytes.
    for case in secret_cases() {
        for (at, _) in case.char_indices() {
            for text in [format!("{}é", &case[..at]), format!("{}\\é{}", &case[..at], &case[at..])]
            {
                let finds = Detector::Secrets.find(&text);
                assert!(finds.iter().all(|find| text.get(find.clone()).is_some()), "{text}");
                assert!(finds.is_sorted_by(|a, b| a.end <= b.start), "{text}");
            }
        }
    }
}

#[test]
fn values_of_secret_keys_are_masked() {
    let mut value =
        json!({"to": [{"apiKey": "x", "note": "TOKEN=abcdef"}], "next_page_token": "p2"});
    assert!(mask_secrets_in(&mut value));
    let masked = json!({"apiKey": "[REDACTED]", "note": "TOKEN=[REDACTED]"});
    assert_eq!(value, json!({"to": [masked], "next_page_token": "p2"}));
    assert!(!mask_secrets_in(&mut value), "masking twice changes nothing");
}

#[test]
fn emails_are_found() {
    check(
        Detector::Emails,
        &[
            "Write to «first.last+tag@mail.example.co.uk».",
            "<«büro@exämple.de»>",
            "git@github.com:org/repo, logo@2x.png, left-pad@1.3.0, @types/node",
        ],
    );
}

#[test]
fn cards_must_pass_the_luhn_check() {
    check(
        Detector::Cards,
        &[
            "«4111 1111 1111 1111» 12 29",
            "order 17 «4242-4242-4242-4242» «378282246310005».",
            "4111 1111 1111 1112, at 1766642400004, id a4111111111111111",
        ],
    );
    let mut value = json!({"card": 4_111_111_111_111_111_u64, "amount": 42});
    assert!(Detector::Cards.redact_value(&mut value, "_"));
    assert_eq!(value, json!({"card": "_", "amount": 42}));
}
