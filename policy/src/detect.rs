//! Finds secrets, e-mail addresses and card numbers in text.

use std::{borrow::Cow, ops::Range, sync::LazyLock};

use regex::Regex;
use serde_json::Value;

/// What stands in for a secret in the log.
pub const MASK: &str = "[REDACTED]";

/// A built-in kind of text that a rewrite can redact.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Detector {
    /// Private keys, well-known token formats, and values given to names such as `password`.
    Secrets,
    /// E-mail addresses.
    Emails,
    /// Payment card numbers that pass the Luhn check.
    Cards,
}

impl Detector {
    /// Every detector.
    pub const ALL: [Self; 3] = [Self::Secrets, Self::Emails, Self::Cards];

    /// The name that profiles use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Secrets => "secrets",
            Self::Emails => "emails",
            Self::Cards => "cards",
        }
    }

    /// The detector with this name, in the singular or the plural.
    pub fn from_name(name: &str) -> Option<Self> {
        match name.strip_suffix('s').unwrap_or(name) {
            "secret" => Some(Self::Secrets),
            "email" => Some(Self::Emails),
            "card" | "card_number" | "credit_card" => Some(Self::Cards),
            _ => None,
        }
    }

    /// The byte ranges that it finds in `text`, in order and without overlap.
    pub fn find(self, text: &str) -> Vec<Range<usize>> {
        match self {
            Self::Secrets => secrets(text),
            Self::Emails => emails(text),
            Self::Cards => cards(text),
        }
    }

    /// `text` with each find replaced; borrowed when there is none.
    pub fn redact<'a>(self, text: &'a str, replacement: &str) -> Cow<'a, str> {
        let finds = self.find(text);
        if finds.is_empty() {
            return Cow::Borrowed(text);
        }
        let mut redacted = String::with_capacity(text.len());
        let mut copied = 0;
        for find in finds {
            redacted.push_str(&text[copied..find.start]);
            redacted.push_str(replacement);
            copied = find.end;
        }
        redacted.push_str(&text[copied..]);
        Cow::Owned(redacted)
    }

    /// Redacts all through `value`, and says whether anything changed. Unlike [`Self::redact`] on each
    /// string, it also finds the value of a key such as `password`, and a card given as a number.
    pub fn redact_value(self, value: &mut Value, replacement: &str) -> bool {
        let redacted = match value {
            Value::Array(items) => {
                let each = items.iter_mut().map(|item| self.redact_value(item, replacement));
                return each.fold(false, |any, changed| any | changed);
            }
            Value::Object(entries) => {
                let each = entries.iter_mut().map(|(key, item)| match item {
                    Value::String(text) if self == Self::Secrets && is_secret_name(key) => {
                        let changed = !text.is_empty() && text != replacement;
                        if changed {
                            replacement.clone_into(text);
                        }
                        changed
                    }
                    _ => self.redact_value(item, replacement),
                });
                return each.fold(false, |any, changed| any | changed);
            }
            Value::String(text) => match self.redact(text, replacement) {
                Cow::Owned(redacted) if redacted != *text => redacted,
                _ => return false,
            },
            Value::Number(number) if self == Self::Cards && is_card(&number.to_string()) => {
                replacement.to_owned()
            }
            _ => return false,
        };
        *value = Value::String(redacted);
        true
    }
}

/// `text` with its secrets replaced by [`MASK`].
pub fn mask_secrets(text: &str) -> Cow<'_, str> {
    Detector::Secrets.redact(text, MASK)
}

/// Replaces the secrets anywhere in `value` by [`MASK`], and says whether there were any.
pub fn mask_secrets_in(value: &mut Value) -> bool {
    Detector::Secrets.redact_value(value, MASK)
}

#[expect(clippy::expect_used, reason = "the patterns are constants, and the tests use each")]
fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a valid built-in pattern")
}

/// How the name of a secret ends, with separators removed.
const SECRET_NAME_ENDINGS: [&str; 12] = [
    "password",
    "passwd",
    "passphrase",
    "secret",
    "token",
    "apikey",
    "accesskey",
    "secretkey",
    "privatekey",
    "authorization",
    "credential",
    "cookie",
];

fn is_secret_name(name: &str) -> bool {
    let ends_with = |ending: &str| {
        let mut letters = name.bytes().rev().filter(u8::is_ascii_alphanumeric);
        ending
            .bytes()
            .rev()
            .all(|want| letters.next().map(|b| b.to_ascii_lowercase()) == Some(want))
    };
    // A page token is a cursor.
    SECRET_NAME_ENDINGS.into_iter().any(ends_with) && !ends_with("pagetoken")
}

/// Where a pattern has a group, only the group is the secret.
static SECRET: LazyLock<Regex> = LazyLock::new(|| {
    const NAME: &str =
        "(?i-u:password|passwd|passphrase|secret|token|(?:api|access|secret|private)[_-]?key)";
    const BARE: &str = r#"[^\s"'`$<{(\[&;|][^\s"'`&;|]{3,}"#;
    let formats = [
        r"(?:AKIA|ASIA)[0-9A-Z]{16}",
        r"gh[pousr]_[0-9A-Za-z]{30,}",
        r"github_pat_[0-9A-Za-z_]{22,}",
        r"glpat-[0-9A-Za-z_-]{20,}",
        r"xox[abeprs]-[0-9A-Za-z-]{10,}",
        r"[sr]k_(?:live|test)_[0-9A-Za-z]{16,}",
        r"whsec_[0-9A-Za-z+/=]{20,}",
        r"sk-[0-9A-Za-z_-]{20,}",
        r"AIza[0-9A-Za-z_-]{35}",
        r"ya29\.[0-9A-Za-z_-]{20,}",
        r"SG\.[0-9A-Za-z_-]{16,}\.[0-9A-Za-z_-]{16,}",
        r"(?:npm|hf)_[0-9A-Za-z]{30,}",
        r"pypi-[0-9A-Za-z_-]{50,}",
        r"cs[a-z]?_(?:[a-z]+_)?[0-9A-Za-z_-]{40,}",
        r"eyJ[0-9A-Za-z_-]{8,}\.eyJ[0-9A-Za-z_-]{8,}\.[0-9A-Za-z_-]*",
    ];
    let alternatives = [
        // A key that is cut off is still secret, so the end marker is optional.
        r"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?s:.*?)(?:-----END [A-Z ]+-----|\z)".to_owned(),
        format!(r"(?-u:\b)(?:{})", formats.join("|")),
        r"hooks\.slack\.com/services/([0-9A-Za-z/]{20,})".to_owned(),
        r#"(?i-u:authorization)["']?[:=] *["']?(?i-u:basic|bearer|token) +([0-9A-Za-z._~+/=-]{4,})"#.to_owned(),
        r"Bearer +([0-9A-Za-z._~+/=-]{20,})".to_owned(),
        r"://[^\s:/@]*:([^\s/@$][^\s/@]*)@".to_owned(),
        format!(r#"{NAME}["']? *[:=] *(?:"([^"$\n][^"\n]{{3,}})"|'([^'$\n][^'\n]{{3,}})')"#),
        // Unquoted, only the shapes of environment files, flags, headers and queries: in source code
        // `token = next()` is no secret.
        format!(r"(?:PASSWORD|PASSWD|PASSPHRASE|SECRET|TOKEN|(?:API|ACCESS|SECRET|PRIVATE)_?KEY)=({BARE})"),
        format!(r"(?:--|[?&])[0-9A-Za-z_-]*{NAME}=({BARE})"),
        r"--(?:password|passphrase|token|api-key) +([^\s\x22'`$<&;|-][^\s\x22'`&;|]{3,})".to_owned(),
        format!(r"{NAME} *[:=] *([A-Za-z_+/!@#%*-]*[0-9][0-9A-Za-z_+/=!@#%*-]{{5,}}|[A-Za-z_+/!@#%*-]{{5,}}[0-9][0-9A-Za-z_+/=!@#%*-]*)"),
    ];
    pattern(&alternatives.join("|"))
});

fn secrets(text: &str) -> Vec<Range<usize>> {
    // Far cheaper than capturing, and nearly all text has no secret.
    if !SECRET.is_match(text) {
        return Vec::new();
    }
    let finds = SECRET.captures_iter(text).filter_map(|found| found.iter().flatten().last());
    finds.map(|find| find.range()).collect()
}

fn emails(text: &str) -> Vec<Range<usize>> {
    static EMAIL: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"\w[\w.%+'-]*@(?:[\w-]+\.)+[^\W\d_]{2,}"));
    let is_address = |find: &regex::Match<'_>| {
        let is_git_remote = find.as_str().starts_with("git@");
        let is_scaled_image = ["@2x.", "@3x."].iter().any(|scale| find.as_str().contains(scale));
        !is_git_remote && !is_scaled_image
    };
    EMAIL.find_iter(text).filter(is_address).map(|find| find.range()).collect()
}

fn cards(text: &str) -> Vec<Range<usize>> {
    static DIGIT_GROUPS: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?-u:\b)[0-9]+(?:[ \u{A0}-][0-9]+)*(?-u:\b)"));
    static GROUP: LazyLock<Regex> = LazyLock::new(|| pattern("[0-9]+"));
    const MOST_GROUPS: usize = 5;

    let mut finds: Vec<Range<usize>> = Vec::new();
    for run in DIGIT_GROUPS.find_iter(text) {
        // A run may go on past the card, into an expiry date or a second card.
        let groups: Vec<_> = GROUP.find_iter(run.as_str()).map(|group| group.range()).collect();
        for (index, first) in groups.iter().enumerate() {
            let start = run.start() + first.start;
            if finds.last().is_some_and(|find| find.end > start) {
                continue;
            }
            let ends = groups[index..].iter().take(MOST_GROUPS).map(|last| run.start() + last.end);
            finds.extend(ends.map(|end| start..end).find(|range| is_card(&text[range.clone()])));
        }
    }
    finds
}

fn is_card(text: &str) -> bool {
    const LONGEST_WITH_SEPARATORS: usize = 27;
    if text.len() > LONGEST_WITH_SEPARATORS || text.contains('.') {
        return false;
    }
    let digits: Vec<u32> = text.chars().filter_map(|c| c.to_digit(10)).collect();
    let doubled = |digit: u32| if digit < 5 { digit * 2 } else { digit * 2 - 9 };
    let from_right = digits.iter().rev().enumerate();
    let luhn: u32 = from_right.map(|(i, &d)| if i % 2 == 1 { doubled(d) } else { d }).sum();
    // Card networks start with 2 to 6, which leaves out timestamps.
    (13..=19).contains(&digits.len())
        && matches!(digits.first(), Some(2..=6))
        && luhn.is_multiple_of(10)
}
