//! What an event must be like for a rule to select it, and for two rules to select it at once.

use std::collections::BTreeMap;

use effects::{AccessFilter, Class, ClassSet, TargetKey, select::split_words};
use policy::{
    TOOL_CALL,
    detect::Detector,
    profile::{
        Command, Finder, Operator, Over, Pattern, Response, Rewrite, RewriteStep, Rule, Target,
    },
};

use crate::{
    shape::{Shape, one_at_a_time},
    solve::{Test, both, ways},
};

/// Requirements on an event. What is `None` is free.
#[derive(Clone, Default)]
pub(super) struct Probe {
    pub(super) action: Option<Shape>,
    pub(super) tool: Option<Shape>,
    pub(super) command: Option<CommandShape>,
    /// Classes that its command or tool must all have.
    pub(super) does: ClassSet,
    /// Where its command must land.
    pub(super) lands: BTreeMap<TargetKey, Shape>,
    pub(super) path: Option<Shape>,
    /// Where two paths were met, another shape within both.
    pub(super) deeper_path: Option<Shape>,
    pub(super) access: Option<AccessFilter>,
    pub(super) host: Option<Shape>,
    pub(super) tests: Vec<Test>,
    pub(super) over: Option<Over>,
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct CommandShape {
    pub(super) words: Vec<Shape>,
    /// For each flag, its spellings.
    pub(super) flags: Vec<Vec<String>>,
    /// For each argument, its alternatives.
    pub(super) args: Vec<Vec<Shape>>,
    pub(super) exact: bool,
}

impl CommandShape {
    fn any() -> Self {
        Self { words: vec![Shape::anything()], ..Self::default() }
    }

    fn all(command: &Command) -> Vec<Self> {
        let words = split_words(command.run.trim_start_matches('!')).unwrap_or_default();
        let words: Vec<_> = words.iter().map(|word| Shape::globs(word)).collect();
        let spellings = |flag: &String| flag.split('|').map(|it| it.trim().to_owned()).collect();
        let rest = Self {
            words: Vec::new(),
            flags: command.flags.iter().map(spellings).collect(),
            args: command.args.iter().map(|glob| Shape::globs(glob)).collect(),
            exact: command.exact,
        };
        let whole = |words: Vec<&Shape>| Self {
            words: words.into_iter().cloned().collect(),
            ..rest.clone()
        };
        one_at_a_time(&words).map(whole).collect()
    }

    pub(super) fn meet(&self, other: &Self) -> Option<Self> {
        let longest = self.words.len().max(other.words.len());
        let word = |at| meet(self.words.get(at), other.words.get(at), Shape::meet).flatten();
        let mut both = Self {
            words: (0..longest).map(word).collect::<Option<_>>()?,
            flags: [&*self.flags, &other.flags].concat(),
            args: [&*self.args, &other.args].concat(),
            exact: self.exact || other.exact,
        };
        // An exact command has no room for the other's arguments, but its words may be them.
        for (_, open) in [(self, other), (other, self)].iter().filter(|(one, _)| one.exact) {
            for alternatives in &open.args {
                let fitted = both.words.iter_mut().skip(1).rev().find_map(|word| {
                    Some((alternatives.iter().find_map(|arg| word.meet(arg))?, word))
                });
                if let Some((narrower, word)) = fitted {
                    *word = narrower;
                }
            }
        }
        Some(both)
    }
}

/// Both requirements as one. The outer `None` means that they cannot both hold.
fn meet<T: Clone>(
    a: Option<&T>,
    b: Option<&T>,
    join: fn(&T, &T) -> Option<T>,
) -> Option<Option<T>> {
    match (a, b) {
        (Some(a), Some(b)) => join(a, b).map(Some),
        _ => Some(a.or(b).cloned()),
    }
}

impl Probe {
    pub(super) fn meet(&self, other: &Self) -> Option<Self> {
        let shapes =
            |a: &Option<Shape>, b: &Option<Shape>| meet(a.as_ref(), b.as_ref(), Shape::meet);
        let mut lands = self.lands.clone();
        for (key, shape) in &other.lands {
            lands.insert(*key, meet(lands.get(key), Some(shape), Shape::meet)??);
        }
        Some(Self {
            lands,
            command: meet(self.command.as_ref(), other.command.as_ref(), CommandShape::meet)?,
            does: self.does | other.does,
            tool: shapes(&self.tool, &other.tool)?,
            action: shapes(&self.action, &other.action)?,
            path: shapes(&self.path, &other.path)?,
            deeper_path: match (self.deepest_path(), other.deepest_path()) {
                (Some(a), Some(b)) => a.meet_deeply(b),
                _ => self.deeper_path.clone().or_else(|| other.deeper_path.clone()),
            },
            host: shapes(&self.host, &other.host)?,
            access: meet(self.access.as_ref(), other.access.as_ref(), |a, b| a.and(*b))?,
            tests: [&*self.tests, &other.tests].concat(),
            over: self.over.clone().or_else(|| other.over.clone()),
        })
    }

    pub(super) fn deepest_path(&self) -> Option<&Shape> {
        self.deeper_path.as_ref().or(self.path.as_ref())
    }

    pub(super) fn testing(tests: Vec<Test>) -> Self {
        Self { tests, ..Self::default() }
    }

    fn landing(key: TargetKey, shape: Shape) -> Self {
        Self { lands: [(key, shape)].into(), ..Self::default() }
    }

    pub(super) fn of_tool(tool: Shape) -> Self {
        Self { tool: Some(tool), ..Self::default() }
    }
}

/// The lists that a rule selects by.
fn lists(rule: &Rule) -> impl Iterator<Item = Vec<Entry>> {
    let landings = TargetKey::ALL.map(|key| landings(rule, key));
    [actions, tools, targets, classes].into_iter().map(|list| list(rule)).chain(landings)
}

/// A probe for each alternative of each of the rule's selectors. Where `edited` is the same rule
/// before or after an edit, those that it would not select come first.
pub(super) fn probes(rule: &Rule, edited: Option<&Rule>) -> Vec<Probe> {
    let mut axes = vec![payloads(rule), conditions(rule, edited)];
    let mut others = edited.into_iter().flat_map(lists);
    for own in lists(rule) {
        let other = others.next().unwrap_or_default();
        let mut chosen: Vec<Probe> = Vec::new();
        let is_shared = |entry: &Entry| other.iter().any(|it| it.source == entry.source);
        let newly_excluded =
            other.iter().filter(|it| it.excludes && !own.iter().any(|own| own.source == it.source));
        let included = || own.iter().filter(|entry| !entry.excludes);
        for excluded in newly_excluded.flat_map(|entry| &entry.probes) {
            chosen.extend(included().flat_map(|it| &it.probes).filter_map(|it| it.meet(excluded)));
        }
        let fresh_first =
            included().filter(|it| !is_shared(it)).chain(included().filter(|it| is_shared(it)));
        chosen.extend(fresh_first.flat_map(|entry| entry.probes.iter().cloned()));
        axes.push(chosen);
    }
    if rule.target.is_none()
        && let Some(target) = edited.and_then(|it| it.target.as_ref())
    {
        axes.push(vec![Probe::default(), any_effect_like(target)]);
    }
    // Where an edit adds or drops a key of `target`, what lands elsewhere is what changes.
    let keys = edited.into_iter().flat_map(|it| it.lands_on.keys());
    for &key in keys.filter(|key| !rule.lands_on.contains_key(key)) {
        let anywhere = Shape::globs(if key == TargetKey::Database { "*/*" } else { "*" });
        let anywhere = anywhere.into_iter().map(|shape| Probe::landing(key, shape));
        axes.push(anywhere.chain([Probe::default()]).collect());
    }
    // Where an edit adds or drops a `does`, the classes that it leaves out are what changes.
    if let (None, Some(listed)) = (classes_of(rule), edited.and_then(classes_of)) {
        let others = (ClassSet::ALL - listed).iter().map(ClassSet::from);
        let all = [ClassSet::NONE].into_iter().chain(others);
        axes.push(all.map(|does| Probe { does, ..Probe::default() }).collect());
    }
    // A limit that an edit adds is worth staying under.
    let limits = [&rule.over]
        .into_iter()
        .chain(edited.map(|it| &it.over).filter(|it| it.is_some() && rule.over.is_none()));
    axes.push(limits.map(|over| Probe { over: over.clone(), ..Probe::default() }).collect());
    let joined =
        |parts: Vec<&Probe>| parts.into_iter().try_fold(Probe::default(), |all, it| all.meet(it));
    one_at_a_time(&axes).filter_map(joined).collect()
}

/// Any effect of the target's kind, to find one that it leaves out.
fn any_effect_like(target: &Target) -> Probe {
    let anything = Some(Shape::anything());
    match target {
        Target::Command(_) | Target::Does { .. } => {
            Probe { command: Some(CommandShape::any()), ..Probe::default() }
        }
        Target::Path { .. } => Probe { path: anything, ..Probe::default() },
        Target::Host(_) => Probe { host: anything, ..Probe::default() },
    }
}

/// A probe for each thing that the rule excludes.
pub(super) fn exclusions(rule: &Rule) -> impl Iterator<Item = Probe> {
    let entries = lists(rule).flatten();
    entries.filter(|entry| entry.excludes).flat_map(|entry| entry.probes)
}

/// One entry of a selector's list.
pub(super) struct Entry {
    /// Equal for entries that are written alike.
    source: String,
    pub(super) excludes: bool,
    pub(super) probes: Vec<Probe>,
}

/// A list with nothing but exclusions, or with nothing, starts from everything.
fn or_everything(mut entries: Vec<Entry>, everything: Probe) -> Vec<Entry> {
    if entries.iter().all(|entry| entry.excludes) {
        entries.push(Entry { source: String::new(), excludes: false, probes: vec![everything] });
    }
    entries
}

fn entries(
    patterns: &[String],
    shapes: fn(&str) -> Vec<Shape>,
    probe: impl Fn(Shape) -> Probe,
) -> Vec<Entry> {
    let entry = |source: &String| {
        let excluded = source.strip_prefix('!');
        let probes = shapes(excluded.unwrap_or(source)).into_iter().map(&probe).collect();
        Entry { source: source.clone(), excludes: excluded.is_some(), probes }
    };
    let entries = patterns.iter().map(entry).collect();
    or_everything(
        entries,
        if patterns.is_empty() { Probe::default() } else { probe(Shape::anything()) },
    )
}

pub(super) fn actions(rule: &Rule) -> Vec<Entry> {
    let usual = [TOOL_CALL.to_owned()];
    let written = if rule.action.is_empty() { &usual[..] } else { &rule.action };
    entries(written, Shape::globs, |action| Probe { action: Some(action), ..Probe::default() })
}

pub(super) fn tools(rule: &Rule) -> Vec<Entry> {
    entries(&rule.tool, Shape::globs, Probe::of_tool)
}

pub(super) fn targets(rule: &Rule) -> Vec<Entry> {
    let of_command = |command| Probe { command: Some(command), ..Probe::default() };
    match &rule.target {
        None => or_everything(Vec::new(), Probe::default()),
        Some(Target::Does { commands, .. }) if commands.is_empty() => {
            or_everything(Vec::new(), Probe::default())
        }
        Some(Target::Host(hosts)) => {
            let shapes = |host: &str| Shape::globs(&host.to_lowercase());
            entries(hosts, shapes, |host| Probe { host: Some(host), ..Probe::default() })
        }
        Some(Target::Path { globs, access }) => entries(globs, Shape::paths, |path| Probe {
            path: Some(path),
            access: Some(*access),
            ..Probe::default()
        }),
        Some(Target::Command(commands) | Target::Does { commands, .. }) => {
            let entry = |command: &Command| Entry {
                source: format!("{command:?}"),
                excludes: command.run.starts_with('!'),
                probes: CommandShape::all(command).into_iter().map(of_command).collect(),
            };
            or_everything(commands.iter().map(entry).collect(), of_command(CommandShape::any()))
        }
    }
}

/// The entries under one key of the rule's `target`.
pub(super) fn landings(rule: &Rule, key: TargetKey) -> Vec<Entry> {
    let shapes: fn(&str) -> Vec<Shape> = match key {
        TargetKey::Branch => |glob| Shape::globs(glob.strip_prefix("refs/heads/").unwrap_or(glob)),
        TargetKey::Database => |glob| match glob.split_once('/') {
            Some((host, name)) => Shape::globs(&format!("{}/{name}", host.to_lowercase())),
            None => Shape::globs(glob),
        },
        _ => Shape::globs,
    };
    let globs = rule.lands_on.get(&key).map_or(&[][..], Vec::as_slice);
    entries(globs, shapes, |shape| Probe::landing(key, shape))
}

fn classes(rule: &Rule) -> Vec<Entry> {
    let entry = |class: Class| Entry {
        source: class.to_string(),
        excludes: false,
        probes: vec![Probe { does: class.into(), ..Probe::default() }],
    };
    let listed = classes_of(rule).into_iter().flat_map(ClassSet::iter);
    or_everything(listed.map(entry).collect(), Probe::default())
}

/// The rule's `does`.
pub(super) fn classes_of(rule: &Rule) -> Option<ClassSet> {
    match rule.target {
        Some(Target::Does { classes, .. }) => Some(classes),
        _ => None,
    }
}

/// The entries of the rule's `command`.
pub(super) fn commands_of(rule: &Rule) -> &[Command] {
    match &rule.target {
        Some(Target::Command(commands) | Target::Does { commands, .. }) => commands,
        _ => &[],
    }
}

fn conditions(rule: &Rule, edited: Option<&Rule>) -> Vec<Probe> {
    let own = rule.condition.as_ref().map_or_else(|| vec![Vec::new()], |it| ways(it, true));
    let other = edited.and_then(|edited| edited.condition.as_ref());
    let other = other.filter(|other| rule.condition.as_ref() != Some(other));
    let mut all = other.map(|other| both(&own, &ways(other, false))).unwrap_or_default();
    // A way that nothing can meet would spoil every probe that is built on it.
    all.retain(|tests| !crate::solve::documents(&crate::solve::slots(tests), 1).is_empty());
    all.into_iter().chain(own).map(Probe::testing).collect()
}

/// Payloads that give each step of a rewrite something to do.
fn payloads(rule: &Rule) -> Vec<Probe> {
    let Response::Rewrite(Rewrite::Steps(steps)) = &rule.response else {
        return vec![Probe::default()];
    };
    let is_call =
        rule.action.is_empty() || rule.action.iter().any(|it| it == TOOL_CALL || it == "*");
    let anywhere: &[&str] = if is_call { &["arguments", "text"] } else { &["content"] };
    let test = |step: &RewriteStep| {
        let (key, operator) = match step {
            RewriteStep::Set(..) => return None,
            RewriteStep::Remove(key) => (Some(key), Operator::Exists(true)),
            RewriteStep::Redact(redaction) => (redaction.key.as_ref(), findable(&redaction.find)?),
        };
        let key = key.map(|key| key.segments().to_vec()).filter(|key| key != &["arguments"]);
        let key = key.unwrap_or_else(|| anywhere.iter().map(|&it| it.to_owned()).collect());
        Some(Test { key, operator, passes: true })
    };
    steps.iter().map(|step| Probe::testing(test(step).into_iter().collect())).collect()
}

fn findable(finder: &Finder) -> Option<Operator> {
    let detector: Detector = match finder {
        Finder::Regex(pattern) => return Some(Operator::Regex(Pattern::clone(pattern))),
        Finder::Detector(detector) => *detector,
    };
    // In two parts, so that no scanner takes this file for a leak.
    let samples =
        [["AKIA", "IOSFODNN7EXAMPLE"], ["name@", "example.com"], ["4242 4242 ", "4242 4242"]];
    let sample =
        samples.iter().map(|parts| parts.concat()).find(|it| !detector.find(it).is_empty());
    sample.map(Operator::Contains)
}
