//! Which entries the expression of `find` acts on. A test on anything but a name or a type is a maybe.

use super::{
    Entry,
    filter::{printed, wildcard},
};
use crate::{
    Truth,
    pattern::{Wildcard, symbolic},
    programs::{Arg, ArgKind},
};

const MAX_NESTING: usize = 32;

/// The actions whose entries are wanted.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Action {
    Print,
    Run,
    Delete,
}

impl Action {
    fn named(word: &str) -> Option<Self> {
        Some(match word {
            "-print" | "-print0" | "-printf" | "-ls" => Self::Print,
            "-exec" | "-execdir" | "-ok" | "-okdir" => Self::Run,
            "-delete" => Self::Delete,
            _ => return None,
        })
    }
}

/// The expression of one `find`.
#[derive(Debug, Clone, PartialEq)]
pub struct Expression {
    test: Test,
    depths: [usize; 2],
    /// It goes depth first, where `-prune` does nothing.
    never_prunes: bool,
}

#[derive(Debug, Clone, PartialEq)]
enum Test {
    Constant(Truth),
    /// With whether letter case is ignored.
    Name(Wildcard, bool),
    Path(Wildcard, bool),
    /// What it says of a folder, and of anything else.
    Type(Truth, Truth),
    Prune,
    /// A wanted action, and whether it succeeds.
    Act(Truth),
    Not(Box<Test>),
    All(Vec<Test>),
    Any(Vec<Test>),
}

struct Outcome {
    taken: Truth,
    pruned: Truth,
}

impl Expression {
    /// Reads all of `find`'s arguments. It also gives, for each wanted action, how many arguments
    /// stand before it.
    pub(crate) fn read(args: &[Arg], wanted: Action) -> (Self, Vec<usize>) {
        let is_leading = |arg: &&Arg| match arg.kind {
            ArgKind::Flag { .. } => arg.text.len() == 2 && !matches!(&*arg.text, "-a" | "-o"),
            _ => !matches!(&*arg.text, "(" | "!"),
        };
        let at = args.iter().take_while(is_leading).count();
        let mut reader =
            Reader { args, at, wanted, actions: Vec::new(), acts: false, depths: [0, usize::MAX] };
        let test = if at == args.len() { Some(Test::Constant(Truth::Yes)) } else { reader.any(0) };
        let is_open = args.iter().any(|arg| symbolic::splits(&arg.text));
        let test = match test.filter(|_| reader.at == args.len() && !is_open) {
            Some(test) if reader.acts || wanted != Action::Print => test,
            Some(test) => {
                reader.actions.push(args.len());
                Test::All(vec![test, Test::Act(Truth::Yes)])
            }
            None => {
                reader.depths = [0, usize::MAX];
                Test::All(vec![Test::Constant(Truth::Maybe), Test::Act(Truth::Yes)])
            }
        };
        let never_prunes = args.iter().any(|arg| matches!(&*arg.text, "-depth" | "-d" | "-delete"));
        (Self { test, depths: reader.depths, never_prunes }, reader.actions)
    }

    pub(super) fn enters(&self, folder: Entry, spelt: &str) -> bool {
        depth(folder) < self.depths[1]
            && (self.never_prunes || self.outcome(folder, spelt).pruned != Truth::Yes)
    }

    pub(super) fn takes(&self, entry: Entry, spelt: &str) -> Truth {
        self.outcome(entry, spelt).taken
    }

    fn outcome(&self, entry: Entry, spelt: &str) -> Outcome {
        let mut outcome = Outcome { taken: Truth::No, pruned: Truth::No };
        if depth(entry) >= self.depths[0] {
            self.test.holds((entry, spelt), Truth::Yes, &mut outcome);
        }
        outcome
    }
}

fn depth(entry: Entry) -> usize {
    entry.below.bytes().filter(|byte| *byte == b'/').count()
}

impl Test {
    /// `reached` says whether `find` gets as far as this test.
    fn holds(&self, (entry, spelt): (Entry, &str), reached: Truth, outcome: &mut Outcome) -> Truth {
        match self {
            _ if reached == Truth::No => Truth::No,
            Self::Constant(truth) => *truth,
            Self::Name(pattern, any_case) => {
                let is_as_spelt = entry.below.is_empty() && !symbolic::has_marks(spelt);
                let own = spelt.trim_end_matches('/').rsplit('/').next().filter(|_| is_as_spelt);
                pattern.covers(own.unwrap_or(entry.name()), *any_case).into()
            }
            Self::Path(pattern, any_case) => printed(entry, spelt)
                .map_or(Truth::Maybe, |path| pattern.covers(&path, *any_case).into()),
            Self::Type(folder, other) => *if entry.is_folder { folder } else { other },
            Self::Prune => {
                outcome.pruned = outcome.pruned.or(reached);
                Truth::Yes
            }
            Self::Act(succeeds) => {
                outcome.taken = outcome.taken.or(reached);
                *succeeds
            }
            Self::Not(test) => !test.holds((entry, spelt), reached, outcome),
            Self::All(tests) => tests.iter().fold(Truth::Yes, |so_far, test| {
                so_far.and(test.holds((entry, spelt), reached.and(so_far), outcome))
            }),
            Self::Any(tests) => tests.iter().fold(Truth::No, |so_far, test| {
                so_far.or(test.holds((entry, spelt), reached.and(!so_far), outcome))
            }),
        }
    }
}

struct Reader<'a> {
    args: &'a [Arg],
    at: usize,
    wanted: Action,
    actions: Vec<usize>,
    /// It has an action, so it prints nothing by itself.
    acts: bool,
    depths: [usize; 2],
}

impl<'a> Reader<'a> {
    fn peek(&self) -> Option<&'a str> {
        self.args.get(self.at).map(|arg| arg.text.as_str())
    }

    fn eat(&mut self, words: &[&str]) -> bool {
        let is_next = self.peek().is_some_and(|word| words.contains(&word));
        self.at += usize::from(is_next);
        is_next
    }

    fn any(&mut self, nesting: usize) -> Option<Test> {
        let mut tests = vec![self.all(nesting)?];
        while self.eat(&["-o", "-or"]) {
            tests.push(self.all(nesting)?);
        }
        Some(Test::Any(tests))
    }

    fn all(&mut self, nesting: usize) -> Option<Test> {
        let mut tests = vec![self.one(nesting)?];
        while self.peek().is_some_and(|word| !matches!(word, "-o" | "-or" | ")")) {
            self.eat(&["-a", "-and"]);
            tests.push(self.one(nesting)?);
        }
        Some(Test::All(tests))
    }

    fn one(&mut self, nesting: usize) -> Option<Test> {
        if nesting == MAX_NESTING {
            return None;
        }
        if self.eat(&["!", "-not"]) {
            return Some(Test::Not(Box::new(self.one(nesting + 1)?)));
        }
        if self.eat(&["("]) {
            return self.any(nesting + 1).filter(|_| self.eat(&[")"]));
        }
        let (start, option) = (self.at, self.args.get(self.at)?);
        if option.option.is_empty() {
            return None;
        }
        let own = |arg: &&Arg| matches!(arg.kind, ArgKind::Value | ArgKind::Literal);
        self.at += 1 + self.args[start + 1..].iter().take_while(own).count();
        let value = self.args[start + 1..self.at].first().map_or("", |arg| &arg.text);
        Some(self.test(&option.text, value, start))
    }

    fn test(&mut self, name: &str, value: &str, start: usize) -> Test {
        let unknown = Test::Constant(Truth::Maybe);
        self.acts |= name.starts_with("-fprint") || name == "-fls";
        if let Some(action) = Action::named(name) {
            self.acts = true;
            let may_fail = action == Action::Run && self.args[self.at - 1].text != "+";
            let succeeds = if may_fail { Truth::Maybe } else { Truth::Yes };
            if action != self.wanted {
                return Test::Constant(succeeds);
            }
            self.actions.push(start);
            return Test::Act(succeeds);
        }
        let any_case = name.starts_with("-i");
        match (name, value) {
            ("-name" | "-iname", _) => {
                wildcard(value).map_or(unknown, |it| Test::Name(it, any_case))
            }
            ("-path" | "-ipath" | "-wholename" | "-iwholename", _) => {
                wildcard(value).map_or(unknown, |it| Test::Path(it, any_case))
            }
            ("-type", "d") => Test::Type(Truth::Yes, Truth::No),
            // A link is no file, which the negation of this test must not lose.
            ("-type", "f") if !self.is_negated(start) => Test::Type(Truth::No, Truth::Yes),
            ("-type", "f" | "l" | "p" | "s") => Test::Type(Truth::No, Truth::Maybe),
            ("-prune", _) => Test::Prune,
            ("-false", _) => Test::Constant(Truth::No),
            ("-mindepth" | "-maxdepth", _) => {
                let bound = &mut self.depths[usize::from(name == "-maxdepth")];
                *bound = value.parse().unwrap_or(*bound);
                Test::Constant(Truth::Yes)
            }
            ("-true" | "-xdev" | "-mount" | "-follow" | "-noleaf" | "-regextype", _)
            | ("-depth", "") => Test::Constant(Truth::Yes),
            _ => unknown,
        }
    }

    /// Whether failing the test at `start` may lead to an action.
    fn is_negated(&self, start: usize) -> bool {
        let has = |args: &[Arg], words: &[&str]| args.iter().any(|it| words.contains(&&*it.text));
        has(&self.args[..start], &["!", "-not"]) || has(&self.args[start..], &["-o", "-or"])
    }
}
