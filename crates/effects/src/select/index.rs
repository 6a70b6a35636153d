//! Finds the few rules that can match an effect, at a cost that does not grow with their number.
//!
//! Each pattern is filed under the words that any match must contain, in order. A look-up walks a
//! trie of those words. It may return rules that do not match, but never leaves out one that does.

use std::hash::BuildHasher;

use foldhash::{HashMap, fast::FixedState};
use smallvec::SmallVec;

use super::{
    Alternatives, DoesSelector, EffectSelector, PathSelector, Stance,
    command::{CommandPattern, Program},
    path::{PathPattern, Segment, Start, composed, spellings},
    refspec,
};
use crate::{
    Body, Class, Effect,
    command::Command,
    pattern::{Token, Wildcard, fold, symbolic},
    place::{self, Place},
    program_name::base_name,
};

/// An index from effects to the rules whose selectors may match them.
#[derive(Debug, Clone, Default)]
pub struct EffectIndex {
    commands: Trie,
    paths: Trie,
    hosts: Trie,
    /// For each class, the rules whose `does` names no command.
    classes: [Vec<u32>; Class::ALL.len()],
}

impl EffectIndex {
    /// Files `rule` under `selector`.
    pub fn insert(&mut self, selector: &EffectSelector, rule: u32) {
        match selector {
            EffectSelector::Does(DoesSelector { classes, command }) => match command {
                Some(selector) if selector.names_any() => {
                    self.commands.insert_all(&selector.patterns, rule, command_words)
                }
                _ => classes.iter().for_each(|class| self.classes[class as usize].push(rule)),
            },
            EffectSelector::Target(_, Some(beside)) => self.insert(beside, rule),
            EffectSelector::Target(_, None) => {
                let any = Alternatives { included: Vec::new(), excluded: Vec::new() };
                self.commands.insert_all(&any, rule, command_words)
            }
            EffectSelector::Command(selector) => {
                self.commands.insert_all(&selector.patterns, rule, command_words)
            }
            EffectSelector::Path(selector) => {
                self.paths.insert_all(&selector.patterns, rule, path_words)
            }
            EffectSelector::Host(selector) => {
                self.hosts.insert_all(&selector.patterns, rule, |name| {
                    (Some((Start::Root, name)), Vec::new())
                })
            }
        }
    }

    /// Appends every rule that is not a sure no for `effect`, in no order and perhaps repeatedly.
    pub fn candidates(&self, effect: &Effect, rules: &mut Vec<u32>) {
        for class in effect.classes.possible().iter() {
            rules.extend_from_slice(&self.classes[class as usize]);
        }
        match &effect.body {
            Body::Command(command) => self.command_candidates(command, rules),
            Body::Path(used) => self.path_candidates(&used.place, rules),
            Body::Host(host) => {
                self.hosts.find(&[(Start::Root, &host.name)], [].into_iter(), rules)
            }
            Body::Unknown(_) => {
                [&self.commands, &self.paths, &self.hosts].iter().for_each(|trie| trie.all(rules))
            }
            Body::Event { .. } => {}
        }
    }

    fn command_candidates(&self, command: &Command, rules: &mut Vec<u32>) {
        if symbolic::has_wild(&command.program) {
            return self.commands.all(rules);
        }
        let located: Vec<_> = command
            .location
            .iter()
            .flat_map(|place| spellings(place, Stance::Restrict))
            .map(composed)
            .collect();
        let mut heads: SmallVec<[(Start, &str); 4]> = SmallVec::new();
        let located = located.iter().map(|path| base_name(path));
        for name in [command.name(), base_name(&command.program)].into_iter().chain(located) {
            if !heads.contains(&(Start::Root, name)) {
                heads.push((Start::Root, name));
            }
        }
        let words = command.args.iter().flat_map(|arg| {
            let alias = arg.alias.as_deref();
            // A refspec may stand for other names than its own.
            let changed = refspec::destination(arg).map(|_| symbolic::UNKNOWN_WORD);
            [arg.text.as_str()].into_iter().chain(alias).chain(changed)
        });
        // An altered command is a maybe for every rule on its program.
        let is_open = command.altered_by.is_some() || refspec::pushes_unnamed(command);
        self.commands.find(&heads, words.chain(is_open.then_some(symbolic::UNKNOWN_WORD)), rules);
    }

    fn path_candidates(&self, place: &Place, rules: &mut Vec<u32>) {
        let anchors = &place.anchors;
        if self.paths.nodes.is_empty() {
            return;
        }
        for path in spellings(place, Stance::Restrict).map(composed) {
            let path = &*path;
            let project = &anchors.project;
            let Some(home) = anchors
                .home
                .as_ref()
                .filter(|_| !symbolic::has_marks(&project.named) && !symbolic::has_holes(path))
            else {
                // Without both anchors, any segment may be the one that a pattern starts at.
                let starts = [Start::Root, Start::Project, Start::Home];
                let heads: Vec<_> = place::segments(path)
                    .flat_map(|name| starts.map(|start| (start, name)))
                    .collect();
                self.paths.find(&heads, place::segments(path), rules);
                continue;
            };
            let wild = symbolic::has_wild(path).then_some(symbolic::UNKNOWN_WORD);
            let directories = [(Start::Root, "")].into_iter();
            let directories = directories
                .chain(project.spellings().map(|d| (Start::Project, d)))
                .chain(home.spellings().map(|d| (Start::Home, d)));
            let head = |(start, directory): (Start, &str)| match place::below(
                path,
                &composed(directory),
                true,
            ) {
                Some(rest) => place::segments(rest).next().map(|name| (start, name)),
                // A wildcard early in the path may still lead into the directory.
                None => wild.map(|name| (start, name)),
            };
            let heads: SmallVec<[_; 5]> = directories.filter_map(head).collect();
            self.paths.find(&heads, place::segments(path), rules);
        }
    }
}

/// An index of path rules for a walk, where each folder has many files. A pattern is filed under
/// the name that it ends in, or else under its folders.
#[derive(Default)]
pub(super) struct PathEnds {
    names: Trie,
    folders: EffectIndex,
}

impl PathEnds {
    /// Files `rule` under the patterns of `selector`, or under its `exclusions`.
    pub(super) fn insert(&mut self, selector: &PathSelector, exclusions: bool, rule: u32) {
        let Alternatives { included, excluded } = &selector.patterns;
        let patterns = if exclusions { excluded } else { included };
        if patterns.is_empty() {
            self.names.insert(rule, (None, Vec::new()));
        }
        for pattern in patterns {
            let (head, mut words) = path_words(pattern);
            let last = words.last().or(head.as_ref().map(|(_, word)| word)).copied();
            let is_deep = !matches!(pattern.segments.last(), Some(Segment::Name(_)));
            let name = last.filter(|name| self.names.file(name).is_some());
            if name.is_some() {
                self.names.insert(rule, (None, Vec::from_iter(name)));
            }
            if name.is_none() || is_deep {
                words.truncate(words.len().saturating_sub(usize::from(!is_deep)));
                let head = head.filter(|_| is_deep || pattern.segments.len() > 1);
                self.folders.paths.insert(rule, (head, words));
            }
        }
    }

    pub(super) fn for_folder(&self, folder: &Place, rules: &mut Vec<u32>) {
        self.folders.path_candidates(folder, rules);
    }

    pub(super) fn for_name(&self, name: &str, rules: &mut Vec<u32>) {
        self.names.find(&[], [&*composed(name)].into_iter(), rules);
    }
}

/// The word with which a match must start, if there is one, and those that must follow.
type Words<'p> = (Option<(Start, &'p Wildcard)>, Vec<&'p Wildcard>);

fn command_words(pattern: &CommandPattern) -> Words<'_> {
    let program = match &pattern.program {
        Program::Name(name) => name,
        Program::Path(path) => match path.segments.last() {
            Some(Segment::Name(name)) => name,
            _ => return (None, Vec::new()),
        },
    };
    // `args` match in any order, so only one can be used, and only where no leading word is.
    let globs = if pattern.words.is_empty() {
        pattern.args.get(..1).unwrap_or_default()
    } else {
        &pattern.words
    };
    let words = globs
        .iter()
        .filter_map(|glob| if let [only] = glob.alternatives() { Some(only) } else { None });
    (Some((Start::Root, program)), words.collect())
}

fn path_words(pattern: &PathPattern) -> Words<'_> {
    let mut words = pattern
        .segments
        .iter()
        .filter_map(|segment| if let Segment::Name(name) = segment { Some(name) } else { None });
    let is_anchored = pattern.up == 0 && matches!(pattern.segments.first(), Some(Segment::Name(_)));
    let head = if is_anchored { words.next().map(|name| (pattern.start, name)) } else { None };
    (head, words.collect())
}

/// The longest prefix or suffix of a wildcard that is filed, in characters.
const MAX_AFFIX: usize = 31;

/// A hash of a whole word, or of one end of it, in folded case.
type Key = u64;

#[derive(Clone, Copy, Hash)]
enum Part {
    Whole,
    Prefix,
    Suffix,
}

fn key(part: Part, chars: impl Iterator<Item = char>) -> Key {
    // FNV-1a. A collision only adds a candidate.
    chars.fold(0xcbf2_9ce4_8422_2325 ^ part as u64, |hash, c| {
        (hash ^ u64::from(fold(c))).wrapping_mul(0x0100_0000_01b3)
    })
}

fn head_key(start: Start, key: Key) -> Key {
    FixedState::default().hash_one((start, key))
}

#[derive(Debug, Clone, Default)]
struct Node {
    rules: SmallVec<[u32; 2]>,
    children: SmallVec<[u32; 2]>,
}

/// Patterns with a first word hang under [`ANCHORED`]; the others under [`FLOATING`].
const ANCHORED: u32 = 0;
const FLOATING: u32 = 1;

#[derive(Debug, Clone, Default)]
struct Trie {
    nodes: Vec<Node>,
    edges: HashMap<(u32, Key), u32>,
    /// Bit `n` is set if a prefix of `n` characters is filed.
    prefix_lengths: u32,
    suffix_lengths: u32,
}

impl Trie {
    fn insert_all<P>(
        &mut self,
        patterns: &Alternatives<P>,
        rule: u32,
        words: impl Fn(&P) -> Words<'_>,
    ) {
        if patterns.included.is_empty() {
            self.insert(rule, (None, Vec::new()));
        }
        patterns.included.iter().for_each(|pattern| self.insert(rule, words(pattern)));
    }

    fn insert(&mut self, rule: u32, (head, rest): Words) {
        if self.nodes.is_empty() {
            self.nodes.resize(2, Node::default());
        }
        let head = head.and_then(|(start, word)| Some(head_key(start, self.file(word)?)));
        let mut node = head.map_or(FLOATING, |key| self.child(ANCHORED, key));
        for word in rest {
            if let Some(key) = self.file(word) {
                node = self.child(node, key);
            }
        }
        self.nodes[node as usize].rules.push(rule);
    }

    /// The key that every match of `word` has, if there is one.
    fn file(&mut self, word: &Wildcard) -> Option<Key> {
        let tokens = match word {
            Wildcard::Literal(text) => return Some(key(Part::Whole, text.chars())),
            Wildcard::Tokens(tokens) => tokens,
        };
        let prefix = tokens.iter().map_while(Token::as_char).take(MAX_AFFIX);
        let suffix = tokens.iter().rev().map_while(Token::as_char).take(MAX_AFFIX);
        match (prefix.clone().count(), suffix.clone().count()) {
            (0, 0) => None,
            (length, other) if length >= other => {
                self.prefix_lengths |= 1 << length;
                Some(key(Part::Prefix, prefix))
            }
            (_, length) => {
                self.suffix_lengths |= 1 << length;
                Some(key(Part::Suffix, suffix))
            }
        }
    }

    fn child(&mut self, parent: u32, key: Key) -> u32 {
        let next = self.nodes.len() as u32;
        let child = *self.edges.entry((parent, key)).or_insert(next);
        if child == next {
            self.nodes.push(Node::default());
            self.nodes[parent as usize].children.push(child);
        }
        child
    }

    /// Calls `visit` with each key under which a match of `word` may be filed.
    fn keys(&self, word: &str, mut visit: impl FnMut(Key)) {
        visit(key(Part::Whole, word.chars()));
        let lengths = |mask: u32| {
            (1..(32 - mask.leading_zeros()) as usize)
                .filter(move |length| mask >> length & 1 == 1 && *length <= word.len())
        };
        lengths(self.prefix_lengths)
            .for_each(|length| visit(key(Part::Prefix, word.chars().take(length))));
        lengths(self.suffix_lengths)
            .for_each(|length| visit(key(Part::Suffix, word.chars().rev().take(length))));
    }

    fn find<'w>(
        &self,
        heads: &[(Start, &str)],
        words: impl Iterator<Item = &'w str>,
        rules: &mut Vec<u32>,
    ) {
        if self.nodes.is_empty() {
            return;
        }
        if heads.iter().any(|(_, word)| symbolic::has_wild(word)) {
            return self.all(rules);
        }
        let mut reached: SmallVec<[u32; 8]> = SmallVec::from_slice(&[FLOATING]);
        for &(start, word) in heads {
            self.keys(word, |key| self.follow(ANCHORED, head_key(start, key), &mut reached));
        }
        for word in words {
            if reached.iter().all(|&node| self.nodes[node as usize].children.is_empty()) {
                break;
            }
            if symbolic::has_wild(word) {
                return self.below(reached, rules);
            }
            let parents = reached.len();
            self.keys(word, |key| {
                (0..parents).for_each(|at| self.follow(reached[at], key, &mut reached))
            });
        }
        for node in reached {
            rules.extend_from_slice(&self.nodes[node as usize].rules);
        }
    }

    fn follow(&self, parent: u32, key: Key, reached: &mut SmallVec<[u32; 8]>) {
        if let Some(child) = self.edges.get(&(parent, key)).filter(|child| !reached.contains(child))
        {
            reached.push(*child);
        }
    }

    fn below(&self, mut pending: SmallVec<[u32; 8]>, rules: &mut Vec<u32>) {
        while let Some(node) = pending.pop() {
            let node = &self.nodes[node as usize];
            rules.extend_from_slice(&node.rules);
            pending.extend_from_slice(&node.children);
        }
    }

    fn all(&self, rules: &mut Vec<u32>) {
        rules.extend(self.nodes.iter().flat_map(|node| &node.rules));
    }
}
