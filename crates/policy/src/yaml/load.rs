//! Builds the tree from the parser's events.

use std::borrow::Cow;

use foldhash::{HashMap, HashMapExt, HashSet};
use granit_parser::{Event, Marker, Parser, ScalarStyle, StructureStyle, Tag};

use super::{Entry, Kind, Node, Style, colon, scalar, syntax_error, unclosed};
use crate::{Diagnostic, Span, diagnostic::MOST_DIAGNOSTICS, yaml::MAX_PROFILE_BYTES};

pub(super) const MAX_DEPTH: usize = 64;
/// What a node counts for, besides its text, against [`COPY_BUDGET`].
const NODE_WEIGHT: usize = 16;
/// How much anchors and aliases may copy, so that a small text cannot expand into a huge tree.
const COPY_BUDGET: usize = 2 * MAX_PROFILE_BYTES;
const MERGE_KEY: &str = "<<";

/// Reads one YAML or JSON document. An empty text is null.
pub fn parse(text: &str) -> Result<Node<'_>, Vec<Diagnostic>> {
    match parse_leniently(text) {
        (Some(root), errors) if errors.is_empty() => Ok(root),
        (_, errors) => Err(errors),
    }
}

/// Also gives the tree when its mistakes, such as a duplicate key, leave the rest readable.
pub(crate) fn parse_leniently(text: &str) -> (Option<Node<'_>>, Vec<Diagnostic>) {
    let mut loader = Loader {
        text,
        skipped: text.len() - text.trim_start_matches('\u{feff}').len(),
        open: Vec::new(),
        root: None,
        anchors: HashMap::new(),
        copied: 0,
        last_end: 0,
        errors: Vec::new(),
    };
    match loader.run() {
        Ok(()) => {
            let empty = || Node { span: Span::START, style: Style::Plain, kind: Kind::Null };
            (Some(loader.root.unwrap_or_else(empty)), loader.errors)
        }
        Err(fatal) => {
            loader.errors.push(fatal);
            (None, loader.errors)
        }
    }
}

struct Loader<'a> {
    text: &'a str,
    /// The byte-order mark, which the parser is not shown.
    skipped: usize,
    open: Vec<Open<'a>>,
    root: Option<Node<'a>>,
    anchors: HashMap<usize, (Node<'a>, Size)>,
    copied: usize,
    last_end: usize,
    errors: Vec<Diagnostic>,
}

/// A collection whose end is yet to come.
struct Open<'a> {
    node: Node<'a>,
    anchor: usize,
    size: Size,
    key: Option<Node<'a>>,
}

#[derive(Clone, Copy)]
struct Size {
    weight: usize,
    height: usize,
}

impl<'a> Loader<'a> {
    fn run(&mut self) -> Result<(), Diagnostic> {
        self.check_text()?;
        let options = granit_parser::options! {
            emit_comments: false,
            emit_unresolved_aliases: true,
        };
        for next in Parser::new_from_str_with_options(&self.text[self.skipped..], options) {
            let (event, place) = next.map_err(|error| {
                let at = self.span(error.marker(), error.marker());
                match unclosed::opening(self.text, self.settled(), at.start as usize) {
                    Some(offset) => syntax_error::left_open(self.text, self.locate(offset)),
                    None if self.open.iter().all(|open| open.node.style != Style::Flow)
                        && let Some(offset) = colon::missing(self.text, at.start as usize) =>
                    {
                        syntax_error::missing_colon(
                            self.text,
                            self.locate(offset.max(self.skipped)),
                        )
                    }
                    None => syntax_error::explain(&error, self.text, at),
                }
            })?;
            self.take(event, &place)?;
            if self.errors.len() >= MOST_DIAGNOSTICS {
                return Err(Diagnostic::too_many(self.span(&place.start, &place.end)));
            }
        }
        Ok(())
    }

    /// How far the text has been read, short of any brackets that are still open.
    fn settled(&self) -> usize {
        let outermost = self.open.iter().find(|open| open.node.style == Style::Flow);
        outermost.map_or(self.last_end, |open| open.node.span.start as usize).max(self.skipped)
    }

    fn check_text(&self) -> Result<(), Diagnostic> {
        if self.text.len() > MAX_PROFILE_BYTES {
            let message =
                format!("the profile is over the limit of {} MiB", MAX_PROFILE_BYTES >> 20);
            return Err(Diagnostic::invalid(Span::START, message));
        }
        // The parser would take it for the end of the text, and lose the rules after it.
        match self.text.find('\0') {
            Some(offset) => {
                Err(Diagnostic::invalid(self.locate(offset), "the text has a NUL byte")
                    .with_help("save it as UTF-8".to_owned()))
            }
            None => Ok(()),
        }
    }

    fn take(&mut self, event: Event<'a>, place: &granit_parser::Span) -> Result<(), Diagnostic> {
        let span = self.span(&place.start, &place.end);
        if event.tag().is_some_and(Tag::is_custom) {
            let start = place.tag_start().unwrap_or(place.start);
            let at = Span { end: span.end, ..self.span(&start, &start) };
            let rest = self.text.get(at.start as usize..).unwrap_or_default();
            self.errors.push(syntax_error::bare_bang(at, rest));
            if matches!(event, Event::Scalar { .. }) {
                return self.add_unreadable(at);
            }
        }
        match event {
            Event::Scalar { value, style, anchor_id, tag, .. } => {
                let size = Size { weight: NODE_WEIGHT + value.len(), height: 1 };
                let is_text = tag.is_some_and(|tag| tag.is_yaml_core_schema_tag("str"));
                let node = self.scalar(value, style, is_text, span);
                self.add(node, anchor_id, size)
            }
            Event::SequenceStart { style, anchor_id, .. } => {
                self.begin(Kind::List(Vec::new()), style, anchor_id, span)
            }
            Event::MappingStart { style, anchor_id, .. } => {
                self.begin(Kind::Map(Vec::new()), style, anchor_id, span)
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => self.end(span),
            Event::Alias { anchor_id, .. } => self.alias(anchor_id, span),
            Event::UnresolvedAlias { name, .. } => {
                self.errors.push(syntax_error::bare_star(span, &format!("*{name}")));
                self.add_unreadable(span)
            }
            _ => Ok(()),
        }
    }

    fn scalar(&self, value: Cow<'a, str>, style: ScalarStyle, is_text: bool, at: Span) -> Node<'a> {
        let (span, style) = match style {
            ScalarStyle::Plain { .. } if self.is_omitted(&value, at) => {
                (self.omitted(at), Style::Plain)
            }
            ScalarStyle::Plain { .. } => (at, Style::Plain),
            ScalarStyle::SingleQuoted { .. } | ScalarStyle::DoubleQuoted { .. } => {
                (at, Style::Quoted)
            }
            _ => (self.block_scalar(at), Style::Block),
        };
        let is_text = is_text || style != Style::Plain;
        Node { span, style, kind: if is_text { Kind::Text(value) } else { scalar::resolve(value) } }
    }

    fn is_omitted(&self, value: &str, at: Span) -> bool {
        value.is_empty() || (value == "~" && self.text.get(at.range()) != Some("~"))
    }

    /// The place just after the key's colon, since the parser may give that of the next token.
    fn omitted(&self, given: Span) -> Span {
        let Some(key) = self.open.last().and_then(|open| open.key.as_ref()) else {
            return Span { end: given.start, ..given };
        };
        let rest = self.text.get(key.span.end as usize..).unwrap_or_default();
        let after_colon = rest.trim_start_matches(' ').strip_prefix(':').unwrap_or(rest);
        let offset = self.text.len() - after_colon.len();
        let written = self.text.get(key.span.start as usize..offset).unwrap_or_default();
        let column = key.span.column + written.chars().count() as u32;
        Span { start: offset as u32, end: offset as u32, line: key.span.line, column }
    }

    /// From the `|` or `>` to the last visible character; the parser gives only the lines between.
    fn block_scalar(&self, body: Span) -> Span {
        let gap = self.text.get(self.last_end..body.end as usize).unwrap_or_default();
        let mut in_comment = false;
        let header = gap.find(|c| {
            in_comment = c == '#' || (in_comment && c != '\n');
            !in_comment && matches!(c, '|' | '>')
        });
        let Some(start) = header.map(|offset| self.last_end + offset) else { return body };
        let lines_up = self.text.get(start..body.start as usize).unwrap_or_default().matches('\n');
        let line_so_far = self.text[..start].rsplit(['\n', '\r']).next().unwrap_or_default();
        Span {
            start: start as u32,
            end: (self.last_end + gap.trim_end().len()) as u32,
            line: body.line.saturating_sub(lines_up.count() as u32),
            column: line_so_far.chars().count() as u32 + 1,
        }
    }

    fn begin(
        &mut self,
        kind: Kind<'a>,
        style: StructureStyle,
        anchor: usize,
        span: Span,
    ) -> Result<(), Diagnostic> {
        if self.open.len() >= MAX_DEPTH {
            return Err(syntax_error::too_deep(span));
        }
        let style = if style == StructureStyle::Flow { Style::Flow } else { Style::Block };
        let span = if style == Style::Block { self.first_dash(&kind, span) } else { span };
        let size = Size { weight: NODE_WEIGHT, height: 1 };
        self.open.push(Open { node: Node { span, style, kind }, anchor, size, key: None });
        Ok(())
    }

    /// For a list that is no deeper than its key, the parser's place is after the dash.
    fn first_dash(&self, kind: &Kind<'a>, given: Span) -> Span {
        let Some((before, after)) = self.text.split_at_checked(given.start as usize) else {
            return given;
        };
        let is_under_key = self.open.last().is_some_and(|open| open.key.is_some());
        if !matches!(kind, Kind::List(_)) || !is_under_key {
            return given;
        }
        let line = before.rsplit(['\n', '\r']).next().unwrap_or_default();
        if line.trim() == "-" || (!after.starts_with('-') && line.trim_start().starts_with('-')) {
            let back = line.trim_start().len() as u32;
            return Span {
                start: given.start - back,
                column: given.column.saturating_sub(back),
                ..given
            };
        }
        given
    }

    fn end(&mut self, closer: Span) -> Result<(), Diagnostic> {
        let Some(Open { mut node, anchor, size, .. }) = self.open.pop() else { return Ok(()) };
        let bracket = self.text.as_bytes().get(closer.start as usize);
        let is_closed = match node.kind {
            Kind::List(_) => bracket == Some(&b']'),
            _ => bracket == Some(&b'}'),
        };
        let end = if node.style == Style::Flow && is_closed {
            closer.start + 1
        } else {
            self.last_end as u32
        };
        node.span.end = end.max(node.span.start);
        if let Kind::Map(entries) = &mut node.kind {
            self.drop_duplicates(entries);
            self.merge(entries);
        }
        self.add(node, anchor, size)
    }

    fn drop_duplicates(&mut self, entries: &mut Vec<Entry<'a>>) {
        const FEW: usize = 12;
        let is_new = |(index, entry): (usize, &Entry<'_>)| {
            entries[..index].iter().all(|earlier| earlier.key != entry.key)
        };
        if entries.len() <= FEW && entries.iter().enumerate().all(is_new) {
            return;
        }
        let mut lines = HashMap::new();
        entries.retain(|entry| {
            let Some(first) = lines.get(&entry.key) else {
                lines.insert(entry.key.clone(), entry.key_span.line);
                return true;
            };
            if self.errors.len() < MOST_DIAGNOSTICS {
                let key = crate::diagnostic::shorten(&entry.key);
                let help = format!("it is already on line {first}; keep one, or is a `-` missing?");
                let error = Diagnostic::invalid(entry.key_span, format!("duplicate key `{key}`"));
                self.errors.push(error.with_value(&key).with_help(help));
            }
            false
        });
    }

    fn merge(&mut self, entries: &mut Vec<Entry<'a>>) {
        let is_merge = |entry: &Entry<'_>| self.text.get(entry.key_span.range()) == Some(MERGE_KEY);
        let Some(position) = entries.iter().position(is_merge) else { return };
        let merged = entries.remove(position).value;
        let span = merged.span;
        let sources = if let Kind::List(items) = merged.kind { items } else { vec![merged] };
        let mut seen: HashSet<_> = entries.iter().map(|entry| entry.key.clone()).collect();
        for source in sources {
            let Kind::Map(extra) = source.kind else {
                return self.errors.push(Diagnostic::invalid(span, "`<<` merges only mappings"));
            };
            entries.extend(extra.into_iter().filter(|entry| seen.insert(entry.key.clone())));
        }
    }

    fn alias(&mut self, anchor: usize, span: Span) -> Result<(), Diagnostic> {
        let Some((node, size)) = self.anchors.get(&anchor) else {
            return Err(Diagnostic::invalid(span, "an alias is inside the value that it names"));
        };
        if self.open.len() + size.height > MAX_DEPTH + 1 {
            return Err(syntax_error::too_deep(span));
        }
        let (node, size) = (Node { span, style: Style::Alias, kind: node.kind.clone() }, *size);
        self.spend(size, span)?;
        self.add(node, 0, size)
    }

    fn spend(&mut self, size: Size, span: Span) -> Result<(), Diagnostic> {
        self.copied += size.weight;
        if self.copied > COPY_BUDGET {
            let message = format!("aliases expand past the limit of {} MiB", COPY_BUDGET >> 20);
            return Err(Diagnostic::invalid(span, message));
        }
        Ok(())
    }

    /// Stands in for a value that has been reported, as the text that its author likely meant.
    fn add_unreadable(&mut self, span: Span) -> Result<(), Diagnostic> {
        let text = self.text.get(span.range()).unwrap_or_default();
        let node = Node { span, style: Style::Plain, kind: Kind::Text(text.into()) };
        self.add(node, 0, Size { weight: NODE_WEIGHT, height: 1 })
    }

    fn add(&mut self, node: Node<'a>, anchor: usize, size: Size) -> Result<(), Diagnostic> {
        self.last_end = self.last_end.max(node.span.end as usize);
        if anchor != 0 {
            self.spend(size, node.span)?;
            self.anchors.insert(anchor, (node.clone(), size));
        }
        let Some(parent) = self.open.last_mut() else { return self.set_root(node) };
        parent.size.weight += size.weight;
        parent.size.height = parent.size.height.max(size.height + 1);
        match (&mut parent.node.kind, parent.key.take()) {
            (Kind::List(items), _) => items.push(node),
            (Kind::Map(entries), Some(key)) => {
                let key_span = key.span;
                let key = match key.kind {
                    Kind::Text(text) | Kind::Number(_, text) => text,
                    Kind::Bool(truth) => truth.to_string().into(),
                    Kind::Null => self.text.get(key_span.range()).unwrap_or_default().into(),
                    Kind::List(_) | Kind::Map(_) => {
                        let help = "put a value that starts with `{` or `[` in quotes".to_owned();
                        return Err(
                            Diagnostic::invalid(key_span, "a key must be text").with_help(help)
                        );
                    }
                };
                entries.push(Entry { key, key_span, value: node });
            }
            _ => parent.key = Some(node),
        }
        Ok(())
    }

    fn set_root(&mut self, node: Node<'a>) -> Result<(), Diagnostic> {
        if self.root.as_ref().is_none_or(Node::is_null) {
            self.root = Some(node);
        } else if !node.is_null() {
            return Err(Diagnostic::invalid(node.span, "a second YAML document starts here")
                .with_help("a profile is one document; remove the `---`".to_owned()));
        }
        Ok(())
    }

    fn span(&self, start: &Marker, end: &Marker) -> Span {
        let offset = |marker: &Marker| (marker.byte_offset().unwrap_or(0) + self.skipped) as u32;
        let (line, column) = (start.line() as u32, start.col() as u32 + 1);
        Span { start: offset(start), end: offset(end), line, column }
    }

    fn locate(&self, offset: usize) -> Span {
        let before = &self.text[self.skipped..offset];
        let line = before.matches('\n').count() as u32 + 1;
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count() as u32 + 1;
        Span { start: offset as u32, end: offset as u32 + 1, line, column }
    }
}
