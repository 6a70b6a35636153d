use countersign_policy::detect::{Detector, mask_secrets_in};
use serde_json::json;

/// Each case marks what must be found with «».
fn check(detector: Detector, cases: &[&str]) {
    let marked = regex::Regex::new("«[^»]*»").unwrap();
    for case in cases {
        let text = case.replace(['«', '»'], "");
        assert_eq!(detector.redact(&text, "_"), marked.replace_all(case, "_"), "{case}");
    }
}

#[test]
fn secrets_are_found_by_format_and_by_name() {
    let tail = "a1B2".repeat(12);
    for prefix in ["ghp_", "github_pat_", "glpat-", "xoxb-", "sk_live_", "sk-ant-api03-", "npm_"] {
        check(Detector::Secrets, &[&format!("use «{prefix}{tail}», then")]);
    }
    check(
        Detector::Secrets,
        &[
            "id «AKIAIOSFODNN7EXAMPLE» ok",
            "a «-----BEGIN RSA PRIVATE KEY-----\nMIIE\n-----END RSA PRIVATE KEY-----» b",
            "«-----BEGIN OPENSSH PRIVATE KEY-----\ncut off»",
            "curl -H 'Authorization: Bearer «abc.def-123»' example.com",
            "curl -H 'X-Api-Key: «0123456789abcdef»' example.com",
            "postgres://app:«s3cret»@db/app",
            "DB_PASSWORD=«letmein» ./run",
            "aws_secret_access_key = «wJalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEY»",
            r#"{"api_key": "«two words»", "n": 1}"#,
            "password: «hunter2»",
            "deploy --token «abcdef» --db-password=«letmein» now",
            "https://example.com/?access_token=«abcdef»&page=2",
        ],
    );
}

#[test]
fn ordinary_code_has_no_secrets() {
    check(
        Detector::Secrets,
        &[
            "let token = lexer.next_token();",
            "password: String,",
            "GITHUB_TOKEN=$TOKEN gh pr list",
            "login --password \"$PASSWORD\" --token --verbose",
            "git checkout task-0123456789-abcdefghijklmnop",
            "https://example.com:8080/a@b",
            "max_tokens = 100000",
        ],
    );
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
