//! The components that pages share. Their classes are in `style/`.

mod button;
mod copy;
mod diff;
mod field;
mod icon;
mod layout;
mod status;
mod text;
pub(crate) mod time;
mod words;

pub(crate) use button::{Button, IconButton, Submit};
#[cfg(feature = "ssr")]
pub(crate) use copy::Snippet;
pub(crate) use copy::{copy, listen_for_copying};
pub(crate) use diff::TextDiff;
#[cfg(feature = "ssr")]
pub(crate) use diff::patch_view;
pub(crate) use field::{Checkbox, Input, Select, TextArea, labelled};
#[cfg(feature = "ssr")]
pub(crate) use field::{choices, textarea_html};
pub(crate) use icon::{Glyph, Icon};
pub(crate) use layout::{Brand, Card, Confirm, Disclosure, Empty, PageHeader};
pub(crate) use status::{Badge, DecisionBadge, ErrorBox, LastError, Notice, Tone};
pub(crate) use text::{Mark, MarkedLine, Visible, spell_out};
#[cfg(feature = "ssr")]
pub(crate) use time::Ago;
pub(crate) use time::TimeLeft;
pub(crate) use words::{Described, Quoting, RuleSentence, quotes};

/// `text` as one segment of a path, or one value of a query.
pub(crate) fn url_part(text: &str) -> String {
    const RESERVED: &percent_encoding::AsciiSet =
        &percent_encoding::NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');
    percent_encoding::utf8_percent_encode(text, RESERVED).to_string()
}

/// "1 call", "2 calls".
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// "12,345".
pub(crate) fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
