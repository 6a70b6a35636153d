//! What a name, such as `DB_PASS` or `accountKey`, says of its value.

use smallvec::SmallVec;

use crate::detect::text::is_among;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// Chosen by a person, so it can be any word.
    Password,
    /// An API key, a client secret or an access token.
    Key,
    /// A name that parsers and other programs also use for what is no secret: `token`, `pass`, `auth`.
    Ambiguous,
    /// An `Authorization` header.
    Authorization,
    /// A `Cookie` or `Set-Cookie` header.
    Cookie,
    /// Any other key, or a signature. Only a random value in a setting counts.
    Weak,
}

impl Kind {
    pub(super) fn is_sure(self) -> bool {
        self != Self::Weak
    }
}

/// Every name that has a [`Kind`] has a word that ends in one of these. Text is searched for no other names.
pub(super) const STEMS: &str = "password passwd passphrase pass pwd pw secret token key credential \
    credentials auth authorization cookie sig signature pat";
/// May follow the word that matters, as in `SECRET_KEY_BASE`.
const QUALIFIERS: &str = "base value data string b hex prod production staging dev live old new";
/// Ends the name of something about a secret, such as `TOKEN_URL`.
const ABOUT_SECRETS: &str = "id ids url uri file path dir name arn hash sha fingerprint address";
const SECRET_KEYS: &str = "api access secret private account signing encryption master license app \
    auth client subscription admin service role shared preshared deploy hmac jwt storage";
const OTHER_KEYS: &str = "public pub publishable anon cache primary foreign sort partition row \
    idempotency object gpg host site";
const SECRET_TOKENS: &str = "access auth api refresh bearer bot session private security personal";
const OTHER_TOKENS: &str =
    "page next continuation pagination sync cursor progress eos bos pad unk sep cls mask";

pub(in crate::detect) fn is_secret_name(name: &str) -> bool {
    kind(name).is_some_and(Kind::is_sure)
}

pub(super) fn kind(name: &str) -> Option<Kind> {
    let words: SmallVec<[&str; 8]> = words(name).collect();
    let matters = |word: &&str| !word.as_bytes()[0].is_ascii_digit() && !is_qualifier(word);
    let at = words.iter().rposition(matters)?;
    let (last, previous) = (words[at], at.checked_sub(1).map(|at| words[at]));
    // What stands before `ending`, in the same word or as the one before: `apikey`, `API_KEY`.
    let before = |ending: &str| {
        let (start, end) = last.split_at_checked(last.len().checked_sub(ending.len())?)?;
        let before = if start.is_empty() { previous.unwrap_or_default() } else { start };
        end.eq_ignore_ascii_case(ending).then_some(before)
    };
    if ["password", "passwd", "passphrase"].iter().any(|ending| before(ending).is_some()) {
        Some(Kind::Password)
    } else if before("secret").is_some() {
        Some(Kind::Key)
    } else if let Some(before) = before("token") {
        let kind = if is_among(before, SECRET_TOKENS) { Kind::Key } else { Kind::Ambiguous };
        (!is_among(before, OTHER_TOKENS)).then_some(kind)
    } else if let Some(before) = before("key") {
        let is_weak = last.len() == 3 && !before.is_empty() && !is_among(before, OTHER_KEYS);
        if is_among(before, SECRET_KEYS) { Some(Kind::Key) } else { is_weak.then_some(Kind::Weak) }
    } else if let Some(before) = before("pass").or(before("pwd")).or(before("pw")) {
        let owners =
            "db database mysql pg redis smtp mail ftp ssh ldap admin root user store key require";
        let is_own_word = is_among(last, "pass pwd pw");
        if is_among(before, owners) {
            Some(Kind::Password)
        } else {
            is_own_word.then_some(Kind::Ambiguous)
        }
    } else {
        let is = |word: &str| last.eq_ignore_ascii_case(word);
        match () {
            () if is("credential") || is("credentials") || is("auth") => Some(Kind::Ambiguous),
            () if is("authorization") => Some(Kind::Authorization),
            () if is("cookie") => Some(Kind::Cookie),
            () if is("sig") || is("signature") || is("pat") => Some(Kind::Weak),
            // As in `API_KEY_OPENAI`.
            () if !name.contains(char::is_lowercase) && !is_among(last, ABOUT_SECRETS) => {
                let has_secret =
                    words[..at].iter().any(|word| is_among(word, "password pass secret token key"));
                has_secret.then_some(Kind::Weak)
            }
            () => None,
        }
    }
}

fn is_qualifier(word: &str) -> bool {
    is_among(word, QUALIFIERS)
}

/// The words and numbers of a name in any style: `AWSAccessKey2` has four.
pub(super) fn words(name: &str) -> impl Iterator<Item = &str> {
    let bytes = name.as_bytes();
    let starts_word = move |at: usize| {
        let (before, here) = (bytes[at - 1], bytes[at]);
        let starts_capitalised = bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase);
        before.is_ascii_digit() != here.is_ascii_digit()
            || (here.is_ascii_uppercase() && (before.is_ascii_lowercase() || starts_capitalised))
    };
    let mut next = 0;
    std::iter::from_fn(move || {
        let start = (next..bytes.len()).find(|at| bytes[*at].is_ascii_alphanumeric())?;
        let ends = |at: &usize| !bytes[*at].is_ascii_alphanumeric() || starts_word(*at);
        next = (start + 1..bytes.len()).find(ends).unwrap_or(bytes.len());
        Some(&name[start..next])
    })
}
