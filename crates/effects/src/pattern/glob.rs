//! Wildcards, compared with text that may itself be only partly known.

use crate::{
    Truth,
    pattern::symbolic::{self, DOT_STAR, ONE, STAR},
};

const MAX_ALTERNATIVES: usize = 256;

/// A pattern on a whole string: `*`, `?`, `[a-z]`, `{a,b}`, and `\` to escape. `*` spans slashes.
#[derive(Debug, Clone, PartialEq)]
pub struct Glob(Vec<Wildcard>);

impl Glob {
    /// Compiles `pattern`, or says what is wrong with it.
    pub fn new(pattern: &str) -> Result<Self, String> {
        expand_braces(pattern)?
            .iter()
            .map(|pattern| Wildcard::new(pattern))
            .collect::<Result<_, _>>()
            .map(Self)
    }

    /// Whether all of `text` matches.
    pub fn is_match(&self, text: &str) -> bool {
        let text = symbolic::clean(text);
        self.0.iter().any(|wildcard| wildcard.covers(&text, false))
    }

    pub(crate) fn truth(&self, text: &str) -> Truth {
        Truth::any(self.0.iter().map(|wildcard| wildcard.truth(text, false)))
    }

    pub(crate) fn alternatives(&self) -> &[Wildcard] {
        &self.0
    }
}

/// A pattern that matches `text` and nothing else.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        if "*?[]{}\\".contains(c) || (at == 0 && c == '!') {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

/// Whether partly known `text` may turn out to be `name`.
pub(crate) fn may_be(text: &str, name: &str) -> bool {
    Wildcard::Literal(name.into()).truth(text, false) != Truth::No
}

/// The patterns that `{a,b}` stands for. Braces without a comma are plain text.
pub fn expand_braces(pattern: &str) -> Result<Vec<String>, String> {
    let (mut done, mut pending) = (Vec::new(), vec![pattern.to_owned()]);
    while let Some(pattern) = pending.pop() {
        match first_group(&pattern) {
            None => done.push(pattern),
            Some(cuts) => {
                let (head, tail) = (&pattern[..cuts[0]], &pattern[cuts[cuts.len() - 1] + 1..]);
                if done.len() + pending.len() + cuts.len() > MAX_ALTERNATIVES + 1 {
                    return Err(format!("the braces give over {MAX_ALTERNATIVES} alternatives"));
                }
                pending.extend(
                    cuts.windows(2)
                        .rev()
                        .map(|cut| format!("{head}{}{tail}", &pattern[cut[0] + 1..cut[1]])),
                );
            }
        }
    }
    Ok(done)
}

/// The offsets of the braces and commas of the first group to open that has a comma.
fn first_group(pattern: &str) -> Option<Vec<usize>> {
    let mut open: Vec<Vec<usize>> = Vec::new();
    let mut first: Option<Vec<usize>> = None;
    let mut bytes = pattern.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'{' => open.push(vec![at]),
            b',' => open.last_mut().into_iter().for_each(|cuts| cuts.push(at)),
            b'}' => {
                if let Some(mut cuts) = open.pop().filter(|cuts| cuts.len() > 1) {
                    cuts.push(at);
                    first = first.filter(|first| first[0] < cuts[0]).or(Some(cuts));
                }
            }
            _ => {}
        }
    }
    first
}

/// A pattern without braces.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Wildcard {
    Literal(Box<str>),
    Tokens(Box<[Token]>),
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Token {
    Char(char),
    One,
    Star,
    Class { negated: bool, ranges: Box<[(char, char)]> },
}

/// Whether a pattern and partly known text can be the same string.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Overlap {
    Never,
    /// Only because of what is unknown.
    Possible,
    /// And a letter or digit that is known agrees with one in the pattern.
    Suggested,
}

impl Overlap {
    /// The overlap of two consecutive parts.
    pub(crate) fn then(self, next: Self) -> Self {
        if self == Self::Never || next == Self::Never { Self::Never } else { self.max(next) }
    }
}

impl Wildcard {
    pub(crate) fn new(pattern: &str) -> Result<Self, String> {
        let pattern = symbolic::clean(pattern);
        if !pattern.contains(['*', '?', '[', '\\']) {
            return Ok(Self::Literal(pattern.into()));
        }
        let mut tokens = Vec::new();
        let mut chars = pattern.chars();
        while let Some(c) = chars.next() {
            tokens.push(match c {
                '*' if tokens.last() == Some(&Token::Star) => continue,
                '*' => Token::Star,
                '?' => Token::One,
                '[' => class(&mut chars).ok_or_else(|| {
                    format!(
                        "`{pattern}` has a `[` that is not closed; write `\\[` for the character"
                    )
                })?,
                '\\' => Token::Char(chars.next().ok_or_else(|| {
                    format!("`{pattern}` ends in a backslash; write `\\\\` for the character")
                })?),
                c => Token::Char(c),
            });
        }
        let literal: Option<String> = tokens.iter().map(Token::as_char).collect();
        Ok(literal
            .map_or_else(|| Self::Tokens(tokens.into()), |literal| Self::Literal(literal.into())))
    }

    pub(crate) fn literal(&self) -> Option<&str> {
        match self {
            Self::Literal(text) => Some(text),
            Self::Tokens(_) => None,
        }
    }

    pub(crate) fn is_any(&self) -> bool {
        matches!(self, Self::Tokens(tokens) if **tokens == [Token::Star])
    }

    pub(crate) fn starts_with_dot(&self) -> bool {
        match self {
            Self::Literal(text) => text.starts_with('.'),
            Self::Tokens(tokens) => tokens.first() == Some(&Token::Char('.')),
        }
    }

    /// Yes if it matches whatever `text` turns out to be, maybe if it can match.
    pub(crate) fn truth(&self, text: &str, any_case: bool) -> Truth {
        if self.covers(text, any_case) {
            Truth::Yes
        } else if symbolic::has_wild(text) && self.overlap(text, any_case) != Overlap::Never {
            Truth::Maybe
        } else {
            Truth::No
        }
    }

    /// Whether it matches whatever `text` turns out to be.
    pub(crate) fn covers(&self, text: &str, any_case: bool) -> bool {
        match self {
            Self::Literal(literal) if !any_case => **literal == *text,
            Self::Literal(literal) if text.is_ascii() && literal.is_ascii() => {
                literal.eq_ignore_ascii_case(text)
            }
            Self::Literal(literal) => literal.chars().map(fold).eq(text.chars().map(fold)),
            Self::Tokens(tokens) => {
                let accepts = |token: &Token, c: char| {
                    if symbolic::is_mark(c) {
                        (*token == Token::One && c == ONE)
                            || (matches!(c, STAR | DOT_STAR) && token.is_star_itself())
                    } else {
                        token.accepts(c, any_case)
                    }
                };
                sequence_matches(tokens, text.chars(), |token| *token == Token::Star, accepts)
            }
        }
    }

    pub(crate) fn overlap(&self, text: &str, any_case: bool) -> Overlap {
        if self.starts_with_dot() && text.starts_with([STAR, ONE]) {
            return Overlap::Never;
        }
        // Most names in a path are known, and are told apart more cheaply.
        if !symbolic::has_marks(text) && !self.covers(text, any_case) {
            return Overlap::Never;
        }
        let spelt: Vec<Token>;
        let tokens = match self {
            Self::Tokens(tokens) => &**tokens,
            Self::Literal(literal) => {
                spelt = literal.chars().map(Token::Char).collect();
                &spelt
            }
        };
        let absorbs = |c: char, token: &Token| {
            !symbolic::is_number(c) || token.as_char().is_none_or(|c| c.is_ascii_digit())
        };
        let pair = |token: &Token, c: char| match token {
            _ if c == ONE => Overlap::Possible,
            _ if !token.accepts(c, any_case) => Overlap::Never,
            Token::Char(_) if c.is_alphanumeric() => Overlap::Suggested,
            _ => Overlap::Possible,
        };
        sequence_overlap(
            tokens,
            text.chars(),
            |token| *token == Token::Star,
            |c| symbolic::is_wild(c) && c != ONE,
            absorbs,
            pair,
        )
    }
}

/// Matches `items` against `pattern`, whose stars stand for any run of items.
pub(crate) fn sequence_matches<P, I: Iterator + Clone>(
    pattern: &[P],
    mut items: I,
    is_star: impl Fn(&P) -> bool,
    accepts: impl Fn(&P, I::Item) -> bool,
) -> bool {
    let mut at = 0;
    // After a mismatch only the last star needs to take more, which keeps the cost quadratic.
    let mut retry: Option<(usize, I)> = None;
    loop {
        if pattern.get(at).is_some_and(&is_star) {
            at += 1;
            if at == pattern.len() {
                return true;
            }
            retry = Some((at, items.clone()));
            continue;
        }
        let Some(item) = items.next() else { return at == pattern.len() };
        if pattern.get(at).is_some_and(|part| accepts(part, item)) {
            at += 1;
            continue;
        }
        let Some((after_star, rest)) = &mut retry else { return false };
        rest.next();
        (at, items) = (*after_star, rest.clone());
    }
}

/// The best overlap of two sequences that both hold parts standing for any run of the other's.
pub(crate) fn sequence_overlap<P, T: Copy>(
    pattern: &[P],
    items: impl Iterator<Item = T>,
    is_star: impl Fn(&P) -> bool,
    is_run: impl Fn(T) -> bool,
    absorbs: impl Fn(T, &P) -> bool,
    pair: impl Fn(&P, T) -> Overlap,
) -> Overlap {
    let spread = |row: &mut [Overlap], passes: &dyn Fn(&P) -> bool| {
        for (at, part) in pattern.iter().enumerate() {
            if passes(part) {
                row[at + 1] = row[at + 1].max(row[at]);
            }
        }
    };
    // `row[n]` is the overlap of the first `n` parts with the items so far.
    let mut row = vec![Overlap::Never; pattern.len() + 1];
    row[0] = Overlap::Possible;
    spread(&mut row, &is_star);
    for item in items {
        if is_run(item) {
            spread(&mut row, &|part| is_star(part) || absorbs(item, part));
            continue;
        }
        // From the end, so that each place is read before the one in front writes to it.
        row[pattern.len()] = Overlap::Never;
        for (at, part) in pattern.iter().enumerate().rev() {
            if row[at] != Overlap::Never && !is_star(part) {
                row[at + 1] = row[at + 1].max(row[at].then(pair(part, item)));
                row[at] = Overlap::Never;
            }
        }
        spread(&mut row, &is_star);
        if row.iter().all(|&overlap| overlap == Overlap::Never) {
            break;
        }
    }
    row[pattern.len()]
}

impl Token {
    pub(crate) fn as_char(&self) -> Option<char> {
        match self {
            Self::Char(c) => Some(*c),
            _ => None,
        }
    }

    /// Whether it is `[*]`, which also stands for a wildcard in the call.
    fn is_star_itself(&self) -> bool {
        matches!(self, Self::Class { negated: false, ranges } if **ranges == [('*', '*')])
    }

    fn accepts(&self, c: char, any_case: bool) -> bool {
        match self {
            Self::Char(own) => *own == c || (any_case && fold(*own) == fold(c)),
            Self::One | Self::Star => true,
            Self::Class { negated, ranges } => {
                let holds = |c: char| {
                    ranges.iter().any(|&(low, high)| (low..=high).contains(&c)) != *negated
                };
                holds(c) || (any_case && (holds(fold(c)) || holds(c.to_ascii_uppercase())))
            }
        }
    }
}

pub(crate) fn fold(c: char) -> char {
    if c.is_ascii() { c.to_ascii_lowercase() } else { c.to_lowercase().next().unwrap_or(c) }
}

/// Reads a class up to its `]`.
fn class(chars: &mut std::str::Chars) -> Option<Token> {
    let negated = chars.as_str().starts_with(['!', '^']);
    if negated {
        chars.next();
    }
    let mut ranges = Vec::new();
    loop {
        let low = match chars.next()? {
            ']' if !ranges.is_empty() => {
                return Some(Token::Class { negated, ranges: ranges.into() });
            }
            '\\' => chars.next()?,
            c => c,
        };
        let is_range = chars.as_str().strip_prefix('-').is_some_and(|rest| !rest.starts_with(']'));
        ranges.push((low, if is_range { chars.nth(1)? } else { low }));
    }
}
