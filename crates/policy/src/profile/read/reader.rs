//! Typed access to the tree. Whatever gives `None` has noted a mistake, so reading can go on.

use std::{collections::BTreeMap, time::Duration};

use effects::pattern::expand_braces;
use foldhash::HashMap;
use serde_json::Number;

use crate::{
    Decision, Diagnostic, DiagnosticCode, Span,
    diagnostic::{MOST_DIAGNOSTICS, nearest, shorten, suggest},
    profile::{
        Key, Pattern, parse_duration,
        vocabulary::{Word, names},
    },
    time::Zone,
    yaml::{Entry, Kind, Node, Style},
};

const MOST_SPELLINGS: usize = 100_000;
const LONGEST_TIMEOUT: Duration = Duration::from_secs(365 * 86_400);

pub(super) struct Reader {
    pub(super) errors: Vec<Diagnostic>,
    /// The code that mistakes get in the part being read.
    code: DiagnosticCode,
    /// Rules mostly repeat a few keys and regexes, so they share them.
    pub(super) keys: HashMap<String, Key>,
    pub(super) patterns: HashMap<String, Pattern>,
    pub(super) pattern_weight: usize,
    pub(super) zones: Vec<Zone>,
    /// How many patterns the braces in globs have stood for.
    spellings: usize,
}

impl Reader {
    pub(super) fn new(errors: Vec<Diagnostic>) -> Self {
        Self {
            errors,
            code: DiagnosticCode::InvalidProfile,
            keys: HashMap::default(),
            patterns: HashMap::default(),
            pattern_weight: 0,
            zones: Vec::new(),
            spellings: 0,
        }
    }

    pub(super) fn coded<T>(
        &mut self,
        code: DiagnosticCode,
        read: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = std::mem::replace(&mut self.code, code);
        let result = read(self);
        self.code = outer;
        result
    }

    fn is_full(&self) -> bool {
        self.errors.len() > MOST_DIAGNOSTICS
    }

    pub(super) fn note(&mut self, error: Diagnostic) {
        if self.errors.len() == MOST_DIAGNOSTICS {
            self.errors.push(Diagnostic::too_many(error.span));
        } else if !self.is_full() {
            self.errors.push(error);
        }
    }

    pub(super) fn refuse_at(
        &mut self,
        span: Span,
        value: &str,
        message: impl Into<String>,
        help: Option<String>,
    ) {
        self.note(Diagnostic::new(self.code, span, message).with_value(value).with_help(help));
    }

    pub(super) fn refuse(&mut self, node: &Node, message: impl Into<String>, help: Option<String>) {
        if !self.is_full() {
            let value = node.as_word().map_or_else(|| node.to_json().to_string(), str::to_owned);
            self.refuse_at(node.span, &value, message, help);
        }
    }

    pub(super) fn refuse_key(&mut self, entry: &Entry, message: impl Into<String>, help: &str) {
        self.refuse_at(entry.key_span, &entry.key, message, Some(help.to_owned()));
    }

    /// Notes that `key` is not `kind`, such as "a number".
    pub(super) fn expected<T>(&mut self, node: &Node, key: &str, kind: &str) -> Option<T> {
        let found = match &node.kind {
            Kind::Null => "empty".to_owned(),
            Kind::List(items) if items.is_empty() => "an empty list".to_owned(),
            Kind::List(_) => "a list".to_owned(),
            Kind::Map(entries) if entries.is_empty() => "an empty mapping".to_owned(),
            Kind::Map(_) => "a mapping".to_owned(),
            Kind::Text(text) if text.trim().is_empty() => "empty".to_owned(),
            Kind::Text(text) => format!("the text `{}`", shorten(text)),
            Kind::Bool(truth) => format!("`{truth}`"),
            Kind::Number(_, spelling) => format!("the number {}", shorten(spelling)),
        };
        let wants_text = kind.starts_with("text") && !node.is_null() && node.as_str().is_none();
        let help = (wants_text && node.as_list().is_none()).then(|| "put it in quotes".to_owned());
        self.refuse(node, format!("`{}` must be {kind}, but is {found}", shorten(key)), help);
        None
    }

    /// The value that another module made of `node`, or its complaint as a mistake.
    pub(super) fn accept<T>(
        &mut self,
        node: &Node,
        key: &str,
        made: Result<T, impl std::fmt::Display>,
    ) -> Option<T> {
        made.map_err(|fault| self.refuse(node, format!("invalid `{key}`: {fault}"), None)).ok()
    }

    /// The entries of a mapping whose keys are free.
    pub(super) fn entries<'n, 'a>(
        &mut self,
        node: &'n Node<'a>,
        key: &str,
    ) -> Option<&'n [Entry<'a>]> {
        node.as_map().or_else(|| self.expected(node, key, "a mapping"))
    }

    /// Checks that `node` is a mapping, and notes each key that is not among `words`.
    pub(super) fn mapping(&mut self, node: &Node, key: &str, words: &[Word]) -> Option<()> {
        let entries = self.entries(node, key)?;
        self.known_keys(entries, &format!("`{key}`"), words, |_| None);
        Some(())
    }

    /// Notes each key that is not among `words`, and says whether all were.
    pub(super) fn known_keys(
        &mut self,
        entries: &[Entry],
        owner: &str,
        words: &[Word],
        hint: impl Fn(&str) -> Option<String>,
    ) -> bool {
        let mut all_known = true;
        for entry in entries.iter().filter(|entry| names(words).all(|name| name != entry.key)) {
            all_known = false;
            if self.is_full() {
                break;
            }
            let key = &*entry.key;
            let help = if key.starts_with(char::is_whitespace) {
                Some("it starts with a non-breaking space; indent with plain spaces".to_owned())
            } else if key.contains(':') {
                Some("put a space after the colon".to_owned())
            } else if key.contains(' ') && entry.value.is_null() {
                Some("inside `{ }`, put a value that has a comma in quotes".to_owned())
            } else {
                hint(key).or_else(|| suggest(key, names(words)))
            };
            let message = format!("{owner} has no key `{}`", shorten(key));
            self.refuse_at(entry.key_span, key, message, help);
        }
        all_known
    }

    /// The value under a key that `node` must have. A misspelling of it has been noted already.
    pub(super) fn required<'n, 'a>(
        &mut self,
        node: &'n Node<'a>,
        owner: &str,
        key: &str,
    ) -> Option<&'n Node<'a>> {
        let found = node.get(key);
        if found.is_none() && !has_misspelt(node, key) {
            self.refuse(node, format!("{owner} needs `{key}`"), None);
        }
        found
    }

    /// Reads the value under `key`, if there is one.
    pub(super) fn field<T>(
        &mut self,
        node: &Node,
        key: &str,
        read: impl FnOnce(&mut Self, &Node, &str) -> Option<T>,
    ) -> Option<T> {
        read(self, node.get(key)?, key)
    }

    /// Reads each value of the mapping under `key`, which may be missing or null.
    pub(super) fn table<T>(
        &mut self,
        node: &Node,
        key: &str,
        mut read: impl FnMut(&mut Self, &Node, &str) -> Option<T>,
    ) -> BTreeMap<String, T> {
        let table = node.get(key).filter(|table| !table.is_null());
        let entries = table.and_then(|table| self.entries(table, key)).unwrap_or_default();
        let row =
            |entry: &Entry| Some((entry.key.to_string(), read(self, &entry.value, &entry.key)?));
        entries.iter().filter_map(row).collect()
    }

    /// Reads one value, or each of a list, which may be empty.
    pub(super) fn each<T>(
        &mut self,
        node: &Node,
        key: &str,
        mut read: impl FnMut(&mut Self, &Node, &str) -> Option<T>,
    ) -> Option<Vec<T>> {
        let items = node.as_list().unwrap_or(std::slice::from_ref(node));
        let mut all = Vec::with_capacity(items.len());
        all.extend(items.iter().filter_map(|item| read(self, item, key)));
        (all.len() == items.len()).then_some(all)
    }

    /// Reads one value, or each of a list that has at least one.
    pub(super) fn one_or_more<T>(
        &mut self,
        node: &Node,
        key: &str,
        read: impl FnMut(&mut Self, &Node, &str) -> Option<T>,
    ) -> Option<Vec<T>> {
        if node.as_list().is_some_and(<[Node]>::is_empty) {
            return self.expected(node, key, "one value or a list of several");
        }
        self.each(node, key, read)
    }

    pub(super) fn text(&mut self, node: &Node, key: &str) -> Option<String> {
        node.as_str().map(str::to_owned).or_else(|| self.expected(node, key, "text"))
    }

    /// A name or a pattern. It is taken as spelt, so that `command: true` names the program.
    pub(super) fn word(&mut self, node: &Node, key: &str) -> Option<String> {
        let Some(word) = node.as_word().filter(|word| !word.trim().is_empty()) else {
            return self.expected(node, key, "text");
        };
        if node.style == Style::Plain && word.starts_with(['“', '‘', '„', '”']) {
            let help = Some("use straight quotes: \"".to_owned());
            self.refuse(node, format!("`{key}` starts with a typographic quote"), help);
            return None;
        }
        self.count_spellings(node, key, word)?;
        Some(word.to_owned())
    }

    /// Keeps `{a,b}{c,d}...` in many rules from multiplying into more than fits in memory.
    pub(super) fn count_spellings(&mut self, node: &Node, key: &str, glob: &str) -> Option<()> {
        if !glob.contains('{') {
            return Some(());
        }
        if self.spellings <= MOST_SPELLINGS {
            self.spellings += expand_braces(glob).map_or(0, |spellings| spellings.len());
        }
        let fault =
            || format!("the profile's braces stand for over {MOST_SPELLINGS} patterns, the limit");
        self.accept(node, key, (self.spellings <= MOST_SPELLINGS).then_some(()).ok_or_else(fault))
    }

    pub(super) fn words(&mut self, node: &Node, key: &str) -> Option<Vec<String>> {
        self.each(node, key, Self::word)
    }

    pub(super) fn flag(&mut self, node: &Node, key: &str) -> Option<bool> {
        match node.kind {
            Kind::Bool(truth) => Some(truth),
            _ => self.expected(node, key, "`true` or `false`"),
        }
    }

    pub(super) fn number(&mut self, node: &Node, key: &str) -> Option<Number> {
        match &node.kind {
            Kind::Number(number, _) => Some(number.clone()),
            _ => self.expected(node, key, "a number"),
        }
    }

    /// A number for which `fits` holds; `kind` says which those are.
    pub(super) fn bounded(
        &mut self,
        node: &Node,
        key: &str,
        kind: &str,
        fits: impl Fn(f64) -> bool,
    ) -> Option<f64> {
        let number = if let Kind::Number(number, _) = &node.kind { number.as_f64() } else { None };
        number.filter(|number| fits(*number)).or_else(|| self.expected(node, key, kind))
    }

    pub(super) fn choice<T: Copy>(
        &mut self,
        node: &Node,
        key: &str,
        options: &[(&str, T)],
    ) -> Option<T> {
        let given = node.as_word().unwrap_or_default();
        if let Some((_, option)) = options.iter().find(|(name, _)| *name == given) {
            return Some(*option);
        }
        let known = || options.iter().map(|(name, _)| *name);
        let message =
            format!("`{key}` must be one of `{}`", known().collect::<Vec<_>>().join("`, `"));
        self.refuse(
            node,
            message,
            nearest(given, known()).map(|name| format!("did you mean `{name}`?")),
        );
        None
    }

    pub(super) fn decision(&mut self, node: &Node, key: &str) -> Option<Decision> {
        self.choice(node, key, &Decision::ALL.map(|decision| (decision.as_str(), decision)))
    }

    pub(super) fn timeout(&mut self, node: &Node, key: &str) -> Option<Duration> {
        let fault = match node.as_word().and_then(parse_duration) {
            None => "is not a length of time",
            Some(timeout) if timeout.as_millis() == 0 => "must be more than zero",
            Some(timeout) if timeout > LONGEST_TIMEOUT => "is over the limit of 365 days",
            timeout => return timeout,
        };
        let help = "write it like `90s`, `10m` or `1h30m`".to_owned();
        self.refuse(node, format!("`{key}` {fault}"), Some(help));
        None
    }
}

/// Whether a key of `node` is close to `key`, and so has been refused with a "did you mean".
pub(super) fn has_misspelt(node: &Node, key: &str) -> bool {
    node.as_map().unwrap_or_default().iter().any(|entry| nearest(&entry.key, [key]).is_some())
}
