//! Secrets that their own shape, or a fixed phrase before them, gives away.

use std::{ops::Range, sync::LazyLock};

use regex::Regex;

use super::{
    clues::{Clues, Topic, lines},
    names::{self, Kind},
    values::{self, Caution},
};
use crate::detect::text::{is_among, pattern, run_end};

/// Tokens by how they start, as their issuers and public scanners list them: the prefixes, the fewest
/// characters that follow, and which those may be besides letters and digits.
const PREFIXES: &[(&str, usize, &str)] = &[
    ("AKIA ASIA ABIA ACCA", 16, ""),
    ("ABSK bedrock-api-key-", 100, "+/="),
    ("AIza", 35, "_-"),
    ("ya29. GOCSPX- 1//0", 24, "_-"),
    ("LTAI", 20, ""),
    ("ghp_ gho_ ghu_ ghs_ ghr_ npm_ hf_ api_org_ gsk_ r8_ dckr_oat_ sbp_ rnd_ napi_", 28, ""),
    ("github_pat_ dckr_pat_", 22, "_-"),
    ("glpat- gldt- glrt- glptt- glcbt- glft- glffct- glimt- glagent- gloas- glsoat-", 20, "_-."),
    ("GR1348941", 20, "_-"),
    ("xoxa- xoxb- xoxc- xoxd- xoxe- xoxe. xoxo- xoxp- xoxr- xoxs- xapp-", 10, "-."),
    ("sk_live_ sk_test_ sk_prod_ rk_live_ rk_test_ rk_prod_", 16, ""),
    ("whsec_", 20, "+/="),
    ("sk- sb_secret_ sq0atp- sq0csp- figd_ tskey- nvapi- xai- pplx- tvly- pcsk_ lsv2_", 20, "_-"),
    ("hvs. hvb. hvr.", 20, "_-"),
    ("SG.", 38, "_-."),
    ("pypi-", 50, "_-"),
    ("rubygems_ CLOJARS_ AKCp cmVmdGtu", 48, ""),
    ("dop_v1_ doo_v1_ dor_v1_ shpat_ shpca_ shppa_ shpss_ dapi lin_api_ ntn_ secret_", 32, ""),
    ("dp.pt. dp.st. dp.sa. dp.ct. dt0c01. pscale_tkn_ pscale_pw_ pscale_oauth_", 32, "_-."),
    ("glc_ glsa_ eyJrIjoi sntrys_ sntryu_ ops_eyJ fm1a_ fm1r_ fm2_ fo1_", 32, "_-+/="),
    ("ATATT ATCTT ATBB HRKU- PMAK- pul- nfp_ vcp_ bkua_ CCIPAT_ sgp_ squ_ sqp_ sqa_", 32, "_-="),
    ("NRAK- NRII- xkeysib- xsmtpsib- shippo_live_ duffel_live_ tfp_ pnu_ phx_ sha256~", 27, "_-"),
    ("AGE-SECRET-KEY-1", 58, ""),
];

/// Spelt out, since a clue of two letters would be met all the time.
const OWN_STARTS: &str = "cs_|csa_|csb_|csc_|csd_|cse_|csf_|csg_|csh_|csi_|csj_|csk_|csl_|\
    csm_|csn_|cso_|csp_|csq_|csr_|css_|cst_|csu_|csv_|csw_|csx_|csy_|csz_";

/// Clues, of which each match has one, and a pattern. Where that has a group, only the group is the secret.
const SHAPES: &[(&str, &str)] = &[
    // Countersign's own.
    (OWN_STARTS, r"\bcs[a-z]?_(?:[a-z]+_)?[\w-]{40,}"),
    // A JSON web token.
    (".eyJ", r"\beyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*"),
    // Telegram, Entra, HCP Terraform and Mailchimp.
    (":AA", r"[0-9]{8,10}:AA[\w-]{33}"),
    ("0Q~|1Q~|2Q~|3Q~|4Q~|5Q~|6Q~|7Q~|8Q~|9Q~", r"[\w~.]{3}[0-9]Q~[\w~.-]{31,34}"),
    (".atlasv1.", r"[[:alnum:]]{14}\.atlasv1\.[\w=-]{60,}"),
    ("-us", r"\b[0-9a-f]{32}-us[0-9]+"),
    ("hooks.slack.com", r"hooks\.slack\.com/(?:services|workflows|triggers)/([[:alnum:]/]{20,})"),
    ("/api/webhooks/", r"discord(?:app)?\.com/api/webhooks/[0-9]+/([\w-]{30,})"),
    ("webhook.office.com", r"webhook\.office\.com/webhookb2/([\w@/-]{60,})"),
    ("Bearer ", r"Bearer +([\w.~+/=-]{20,})"),
    ("://", r#"://[^\s:/@"'\\]*:([^\s/@"'\\][^\s/"'\\]*)@"#),
    ("identified", r#"(?:IDENTIFIED|(?i:user \S+ identified))(?i:(?: with \w+)? by) '([^'\n]+)'"#),
    ("word '", r#"(?i:(?:with|login|encrypted) password) '([^'\n]+)'"#),
    (
        "--password-stdin|--with-token|sudo -S",
        r#"(?:echo(?: -n)?|printf(?: '%s')?) +["']?([^\s"'|]+)["']? *\|[^|\n]*?(?:--password-stdin|--with-token|sudo -S)"#,
    ),
    ("word '", r"(?i:(?:alter|create) (?:user|role) \S+ password) '([^'\n]+)'"),
    // A token as a URL's user, and Go's form of a database's address.
    ("://", r"https?://([[:alnum:]]{20,})@"),
    ("@tcp(|@unix(", r#"\w:([^\s:@"'/]+)@(?:tcp|unix)\("#),
    // A .netrc file, perhaps with line numbers.
    ("password ", r"\blogin \S+\s*\n[\s0-9→:]*password ([^\s{]\S*)"),
    ("password ", r"\b(?:machine \S+|default) login \S+ password ([^\s{]\S*)"),
    ("password ", r"\bmachine \S+\s+password ([^\s{]\S*)\s+login\b"),
];

/// What every shape that can go on over a line's end has in it.
const OVER_LINES: &str = r"login \S+\s*\n[\s0-9→:]*password |machine \S+\s+password ";

pub(super) fn clues() -> impl Iterator<Item = (Topic, &'static str)> {
    let prefixes = PREFIXES.iter().flat_map(|(prefixes, ..)| prefixes.split(' '));
    let shapes = SHAPES.iter().flat_map(|(clues, _)| clues.split('|'));
    prefixes.map(|it| (Topic::Prefix, it)).chain(shapes.map(|it| (Topic::Shape, it)))
}

pub(super) fn find(text: &str, clues: &Clues, caution: Caution, finds: &mut Vec<Range<usize>>) {
    static SPANS_LINES: LazyLock<Regex> = LazyLock::new(|| pattern(OVER_LINES));
    prefixed(text, clues, finds);
    after_names(text, clues, caution, finds);
    let lines = lines(text, clues.on(&[Topic::Shape]));
    if !lines.is_empty() && SPANS_LINES.is_match(text) {
        return shaped(text, 0, caution, finds);
    }
    for line in lines {
        shaped(&text[line.clone()], line.start, caution, finds);
    }
}

/// `text` starts at `offset` of the text that `finds` are about.
fn shaped(text: &str, offset: usize, caution: Caution, finds: &mut Vec<Range<usize>>) {
    static SHAPE: LazyLock<Regex> = LazyLock::new(|| {
        let shapes: Vec<_> = SHAPES.iter().map(|(_, shape)| *shape).collect();
        // The ASCII forms compile and run far sooner.
        pattern(&shapes.join("|").replace(r"\b", r"(?-u:\b)").replace(r"\w", "[[:word:]]"))
    });
    // Far cheaper than capturing, and nearly all text has no secret.
    if SHAPE.is_match(text) {
        let found = SHAPE.captures_iter(text).filter_map(|found| found.iter().flatten().last());
        // `postgres:postgres` is a default that everyone knows.
        let is_user_name = |find: &regex::Match<'_>| {
            let user = text[..find.start()].strip_suffix(':').unwrap_or_default();
            user.strip_suffix(find.as_str()).is_some_and(|rest| rest.ends_with("//"))
        };
        let real = found.filter(|find| {
            values::is_real(find.as_str(), caution)
                && !(caution == Caution::SpareCode && is_user_name(find))
        });
        finds.extend(real.map(|find| offset + find.start()..offset + find.end()));
    }
}

fn prefixed(text: &str, clues: &Clues, finds: &mut Vec<Range<usize>>) {
    let mut from = 0;
    for found in clues.on(&[Topic::Prefix]) {
        if found.start < from {
            continue;
        }
        from = found.end;
        let prefix = &text[found.clone()];
        let format = PREFIXES.iter().find(|(all, ..)| all.split(' ').any(|it| it == prefix));
        let Some((_, fewest, others)) = format else { continue };
        let end =
            run_end(text, from, |b| b.is_ascii_alphanumeric() || others.as_bytes().contains(&b));
        let body = text[from..end].trim_end_matches('.');
        // The same letters turn up by chance within base64.
        let is_within_data = prefix.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && (text[..found.start].ends_with('+') || text[end..].starts_with('+'));
        if body.len() >= *fewest && is_generated(body) && !is_within_data {
            finds.push(found.start..from + body.len());
        }
        from = end;
    }
}

/// Unlike `sk-a-long-branch-name`, or `secret_` and a long identifier.
fn is_generated(body: &str) -> bool {
    let is_one_run = body.bytes().all(|byte| byte.is_ascii_alphanumeric());
    values::is_random(body)
        || names::words(body).any(|word| word.len() >= 16)
        || (is_one_run && values::has_letter_and_digit(body))
}

/// `--api-key VALUE`, `<password>VALUE`, `ENV TOKEN VALUE`, `define('TOKEN', VALUE)` and `${TOKEN:-VALUE}`.
fn after_names(text: &str, clues: &Clues, caution: Caution, finds: &mut Vec<Range<usize>>) {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        let name = "[0-9A-Za-z_:-]*(?i-u:password|passwd|passphrase|pass|secret|token|key)";
        pattern(&format!(
            r#"--{name} |<{name}>|ENV {name} |define\(['"]{name}['"], *|\$\{{{name}:-"#
        ))
    });
    let in_line = |line: Range<usize>| {
        let offset = line.start;
        NAME.find_iter(&text[line]).map(move |found| (found.as_str(), offset + found.end()))
    };
    for (name, start) in lines(text, clues.on(&[Topic::Name])).into_iter().flat_map(in_line) {
        let Some(kind) = names::kind(name).filter(|kind| kind.is_sure()) else { continue };
        let value = if name.starts_with('<') {
            let end = run_end(text, start, |byte| !matches!(byte, b'<' | b'\n'));
            let is_secret = text[end..].starts_with("</")
                && values::is_secret_literal(name, kind, &text[start..end], caution);
            is_secret.then_some(start..end)
        } else {
            option_value(text, name, kind, start, caution)
        };
        finds.extend(value.map(|value| values::completed(text, value)));
    }
}

fn option_value(
    text: &str,
    option: &str,
    kind: Kind,
    start: usize,
    caution: Caution,
) -> Option<Range<usize>> {
    let takes_none = is_among(names::words(option).next()?, "no with ask use show prompt print");
    let range = values::quoted(text, start).unwrap_or_else(|| start..values::word_end(text, start));
    let value = &text[range.clone()];
    let value = if option.starts_with('$') { value.split('}').next()? } else { value };
    let range = range.start..range.start + value.len();
    if option.starts_with("define") && range.start == start {
        return None;
    }
    // Help and prose put these after an option.
    let describes = value.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_')
        || is_among(
            value.trim_end_matches(['.', ',']),
            "option options flag flags argument switch value must",
        );
    let is_value = !takes_none
        && !value.starts_with(['-', '['])
        && !value.starts_with("id=")
        && value.len() >= 4;
    let is_spared = describes && caution == Caution::SpareCode;
    (is_value && !is_spared && values::is_secret_setting(kind, value, caution)).then_some(range)
}
