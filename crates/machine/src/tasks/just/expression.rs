//! The tokens and expressions of a justfile.

use effects::{COMPUTED, quoting::quoted};

use super::Run;
use crate::{deadline::Failure, tasks::files::captured};

/// A longer value is taken as computed.
const MAX_VALUE_BYTES: usize = 64 << 10;
const QUOTES: [&str; 6] = ["'''", "\"\"\"", "```", "'", "\"", "`"];

#[derive(Clone)]
pub(super) struct Tokens<'t>(&'t str);

/// The length of the token, comment or blank with which `text` starts.
fn length(text: &str) -> usize {
    if let Some(quote) = QUOTES.into_iter().find(|quote| text.starts_with(quote)) {
        let mut at = quote.len();
        while at < text.len() && !text.as_bytes()[at..].starts_with(quote.as_bytes()) {
            at += 1 + usize::from(quote.starts_with('"') && text.as_bytes()[at] == b'\\');
        }
        return (at + quote.len()).min(text.len());
    }
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-');
    let name = |text: &str| text.find(|c| !is_in_name(c)).unwrap_or(text.len());
    match text.chars().next() {
        Some('#') => text.find('\n').unwrap_or(text.len()),
        Some(c) if is_in_name(c) => {
            let mut end = name(text);
            while let Some(inner) = text[end..].strip_prefix("::") {
                end += 2 + name(inner);
            }
            end
        }
        _ if [":=", "==", "!=", "=~", "!~", "&&", "||", "\\\n"]
            .iter()
            .any(|it| text.starts_with(it)) =>
        {
            2
        }
        other => other.map_or(0, char::len_utf8),
    }
}

/// The text of a token that is a string.
pub(super) fn literal(token: &str) -> Option<String> {
    let quote =
        QUOTES.into_iter().find(|quote| token.starts_with(quote) && !quote.starts_with('`'))?;
    let text = token[quote.len()..].strip_suffix(quote)?;
    let unescaped =
        |part: &str| part.replace("\\\"", "\"").replace("\\n", "\n").replace("\\t", "\t");
    Some(match quote.starts_with('"') {
        true => Vec::from_iter(text.split("\\\\").map(unescaped)).join("\\"),
        false => text.to_owned(),
    })
}

impl<'t> Tokens<'t> {
    pub(super) fn of(text: &'t str) -> Self {
        Self(text)
    }

    /// How far the first line of `text` goes, with those that its brackets and strings take in.
    pub(super) fn line_length(text: &str) -> usize {
        let (mut at, mut depth) = (0, 0_usize);
        while at < text.len() {
            let token = &text[at..at + length(&text[at..])];
            at += token.len();
            match token {
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" => depth = depth.saturating_sub(1),
                "\n" if depth == 0 => break,
                _ => {}
            }
        }
        at
    }

    pub(super) fn rest(&self) -> &'t str {
        self.0
    }

    pub(super) fn peek(&self) -> Option<&'t str> {
        self.clone().next()
    }

    pub(super) fn eat(&mut self, token: &str) -> bool {
        self.peek() == Some(token) && self.next().is_some()
    }

    /// Passes over a string, a name, a call or what is in brackets, and gives its text.
    pub(super) fn skip_value(&mut self) -> &'t str {
        let start = self.0;
        let mut depth =
            usize::from(self.next() == Some("(") || (self.0.starts_with('(') && self.eat("(")));
        while depth > 0
            && let Some(token) = self.next()
        {
            depth = depth + usize::from(token == "(") - usize::from(token == ")");
        }
        &start[..start.len() - self.0.len()]
    }
}

impl<'t> Iterator for Tokens<'t> {
    type Item = &'t str;

    fn next(&mut self) -> Option<&'t str> {
        while !self.0.is_empty() {
            let token;
            (token, self.0) = self.0.split_at(length(self.0));
            if !token.starts_with(['#', '\\']) && !token.trim().is_empty() {
                return Some(token);
            }
        }
        None
    }
}

impl Run<'_> {
    /// The value of the expression with which `tokens` start.
    pub(super) fn evaluate(&mut self, tokens: &mut Tokens) -> Result<String, Failure> {
        self.deeper(|run| {
            let mut value =
                if tokens.peek() == Some("/") { String::new() } else { run.operand(tokens)? };
            while let Some(operator @ ("+" | "/" | "||")) = tokens.peek() {
                tokens.next();
                let next = run.operand(tokens)?;
                value = match operator {
                    _ if value.len() + next.len() > MAX_VALUE_BYTES => COMPUTED.into(),
                    "+" => value + &next,
                    "/" => format!("{value}/{next}"),
                    _ if value.is_empty() => next,
                    _ => value,
                };
            }
            run.bytes += value.len();
            Ok(value)
        })
    }

    fn operand(&mut self, tokens: &mut Tokens) -> Result<String, Failure> {
        let token = tokens.next().unwrap_or_default();
        if let Some(text) = literal(token) {
            return Ok(text);
        }
        match token {
            "if" => self.conditional(tokens),
            "(" => {
                let value = self.evaluate(tokens)?;
                tokens.eat(")");
                Ok(value)
            }
            _ if token.starts_with('`') => Ok(self.shell(token.trim_matches('`'))),
            // `x'~/a'` and `f'{{a}}'`
            "x" | "f" if tokens.rest().starts_with(['"', '\'']) => {
                Ok(tokens.next().map(|_| COMPUTED.into()).unwrap_or_default())
            }
            name if tokens.rest().starts_with('(') && tokens.eat("(") => {
                let mut arguments = Vec::new();
                while !tokens.eat(")") && tokens.peek().is_some() {
                    arguments.push(self.evaluate(tokens)?);
                    tokens.eat(",");
                }
                Ok(self.function(name, &arguments).unwrap_or_else(|| COMPUTED.into()))
            }
            name => self.variable(name),
        }
    }

    fn conditional(&mut self, tokens: &mut Tokens) -> Result<String, Failure> {
        let (left, operator, right) =
            (self.evaluate(tokens)?, tokens.next(), self.evaluate(tokens)?);
        let is_known = matches!(operator, Some("==" | "!="))
            && !left.contains(COMPUTED)
            && !right.contains(COMPUTED);
        let holds = is_known.then(|| (left == right) == (operator == Some("==")));
        let mut value = COMPUTED.to_string();
        for side in [true, false] {
            let before = self.task.steps.len();
            tokens.eat("else");
            let has_braces = tokens.eat("{");
            let own = self.evaluate(tokens)?;
            if has_braces {
                tokens.eat("}");
            }
            match holds {
                Some(holds) if holds == side => value = own,
                Some(_) => self.task.steps.truncate(before),
                None => {}
            }
        }
        Ok(value)
    }

    fn shell(&mut self, command: &str) -> String {
        let (name, file, line) = &self.at;
        self.task.steps.push(self.files.step(
            name,
            (file, *line),
            &self.folder,
            captured(command.trim()),
        ));
        COMPUTED.into()
    }

    fn function(&mut self, name: &str, arguments: &[String]) -> Option<String> {
        let shown = |path: &std::path::Path| path.to_string_lossy().into_owned();
        Some(match (name, arguments) {
            ("justfile_directory" | "justfile_dir", []) => shown(self.justfile.path.parent()?),
            ("source_directory" | "source_dir", []) => shown(self.at.1.parent()?),
            ("invocation_directory" | "invocation_dir", []) => shown(self.start),
            ("justfile", []) => shown(&self.justfile.path),
            ("just_executable", []) => "just".to_owned(),
            ("os", []) => std::env::consts::OS.to_owned(),
            ("os_family", []) => std::env::consts::FAMILY.to_owned(),
            ("quote", [text]) => quoted(text).into_owned(),
            ("trim", [text]) => text.trim().to_owned(),
            ("join", parts) => parts.join("/"),
            ("shell", [command, ..]) => self.shell(command),
            ("env" | "env_var" | "env_var_or_default", [name, default @ ..]) => {
                // The environment's values are not read, since they would be sent.
                let is_set = std::env::var_os(name).is_some()
                    || self.justfile.setting("dotenv-load").is_some();
                self.env.get(name).or(default.first().filter(|_| !is_set))?.clone()
            }
            _ => return None,
        })
    }
}
