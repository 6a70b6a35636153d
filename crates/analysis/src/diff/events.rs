//! Makes concrete events that meet a probe.

use effects::{
    Access, AccessFilter, EffectSettings, Role, ToolMapping, built_in_mappings,
    quoting::quoted_line,
};
use foldhash::{HashMap, HashSet};
use policy::{Agent, Event, Policy, TOOL_CALL, TOOL_RESULT, number::add, profile::Operator};
use serde_json::{Value, json};

use super::{
    targets::{self, UsedFacts},
    witnesses,
};
use crate::{
    probe::{CommandShape, Probe},
    shape::{HOME, PROJECT, Shape, one_at_a_time},
    solve::{Slots, Test, documents, number, slots},
};

pub(super) const SESSION: &str = "example";
/// The tools that examples are shown with, where a rule names none.
const USUAL_TOOLS: [&str; 4] = ["Bash", "Read", "Write", "WebFetch"];
const PLAIN_TOOL: &str = "some_tool";
/// What an action with a wildcard is tried as.
const ACTIONS: [&str; 5] = [TOOL_CALL, "some_action", TOOL_RESULT, "request", "turn_finish"];

/// An event, and who sends it.
#[derive(Clone)]
pub(super) struct Sample {
    pub(super) event: Event,
    pub(super) agent: Option<Agent>,
}

/// A tool's argument through which an event can have an effect.
struct ToolArgument {
    tool: Shape,
    mapping: ToolMapping,
    /// Equal for tools that no rule's `tool` tells apart, so that one can stand for them all.
    class: usize,
}

pub(super) struct EventBuilder {
    /// The mappings that changed, the profiles' others, the usual tools, and then the rest.
    tool_arguments: Vec<ToolArgument>,
    /// The tools whose mappings or classes changed.
    pub(super) remapped: Vec<Shape>,
    /// How the old policy and the new read calls.
    pub(super) settings: [EffectSettings; 2],
    /// What to put before and after a shell line, to show a change of how lines are read.
    wrappings: Vec<(String, &'static str)>,
    facts: UsedFacts,
}

impl EventBuilder {
    pub(super) fn new([old, new]: [&Policy; 2]) -> Self {
        let facts = UsedFacts::of([old, new]);
        let rules = old.rules().chain(new.rules());
        let selectors: Vec<_> = rules.filter_map(|(_, rule)| rule.tool_selector.as_ref()).collect();
        let mut classes = HashMap::default();
        let mut class_of = |tool: &Shape| {
            let name = tool.samples().into_iter().next();
            let named: Vec<_> = selectors.iter().map(|it| it.matches(name.as_deref())).collect();
            let next = classes.len();
            *classes.entry(named).or_insert(next)
        };

        let (old, new) = (old.settings(), new.settings());
        let mut mappings = either_only(&old.tools, &new.tools);
        let reclassed = either_only(&old.tool_classes, &new.tool_classes);
        let changed = mappings.iter().map(|it| &it.tool).chain(reclassed.iter().map(|it| &it.tool));
        let remapped = changed.flat_map(|tool| Shape::globs(tool)).collect();
        mappings.extend(old.tools.iter().filter(|mapping| new.tools.contains(mapping)).cloned());
        let mut built_in = built_in_mappings();
        built_in.sort_by_key(|mapping| !USUAL_TOOLS.contains(&mapping.tool.as_str()));
        let mut tool_arguments = Vec::new();
        for mapping in mappings.into_iter().chain(built_in) {
            for tool in Shape::globs(&mapping.tool) {
                tool_arguments.push(ToolArgument {
                    class: class_of(&tool),
                    tool,
                    mapping: mapping.clone(),
                });
            }
        }

        let variables = either_only(&old.harmless_env, &new.harmless_env);
        let variables = variables.iter().flat_map(|glob| Shape::globs(glob));
        let variables = variables.filter_map(|shape| shape.samples().into_iter().next());
        let mut wrappings: Vec<_> = variables.map(|name| (format!("{name}=1 "), "")).collect();
        if old.strict_paths != new.strict_paths {
            wrappings.extend([(String::new(), " \"$1\""), (String::new(), " < \"$1\"")]);
        }
        Self { tool_arguments, remapped, settings: [old.clone(), new.clone()], wrappings, facts }
    }

    /// Up to `most` events for each way of carrying the probe's effects, the plainest first.
    pub(super) fn samples(&self, probe: &Probe, most: usize) -> Vec<Sample> {
        let narrower: Vec<_> = targets::with_commands(probe).collect();
        let by_way: Vec<_> =
            narrower.iter().chain([probe]).flat_map(|it| self.ways(it, most)).collect();
        (0..most).flat_map(|at| by_way.iter().filter_map(move |way| way.get(at).cloned())).collect()
    }

    fn ways(&self, probe: &Probe, most: usize) -> Vec<Vec<Sample>> {
        let mut base = slots(probe.tests.iter().filter(|test| !is_about_session(test)));
        add_amounts(probe, &mut base);
        self.facts.state(probe, &mut base);
        if let Some(tool) = &probe.tool {
            base.entry(vec!["tool".to_owned()]).or_default().shapes = vec![tool.clone()];
        }
        let mut by_way = Vec::new();
        for action in actions(probe) {
            let is_call = [TOOL_CALL, TOOL_RESULT].contains(&action.as_str());
            let ways = if is_call { self.calls(probe, &base) } else { vec![base.clone()] };
            for slots in ways {
                let documents = documents(&slots, most).into_iter();
                by_way.push(documents.filter_map(|it| sample(it, &action)).collect::<Vec<_>>());
            }
        }
        by_way
    }

    /// The slots of each kind of tool call that can meet the probe.
    fn calls(&self, probe: &Probe, base: &Slots) -> Vec<Slots> {
        let has_effect = probe.command.is_some() || probe.path.is_some() || probe.host.is_some();
        let with_tool = |tools: Vec<Shape>| {
            let mut slots = base.clone();
            slots.entry(vec!["tool".to_owned()]).or_default().shapes = tools;
            slots
        };
        let mut calls = Vec::new();
        if !has_effect
            && !self.tool_arguments.iter().any(|it| Some(&it.tool) == probe.tool.as_ref())
        {
            let any = || vec![Shape::literal(PLAIN_TOOL), Shape::anything()];
            calls.push(with_tool(probe.tool.clone().map_or_else(any, |tool| vec![tool])));
        }
        if let Some(tool) = probe.tool.as_ref().filter(|_| !has_effect && !probe.does.is_empty()) {
            let stated = self.settings.iter().flat_map(|it| &it.tool_classes);
            let stated = stated.filter(|it| probe.does.is_within(it.does));
            let stated =
                stated.flat_map(|it| Shape::globs(&it.tool)).filter_map(|it| it.meet(tool));
            let tools = stated.chain(witnesses::tools(tool, probe.does));
            calls.extend(tools.map(|tool| with_tool(vec![tool])));
        }
        for role in [Role::Read, Role::Write, Role::Host, Role::Command, Role::Sql] {
            let values = self.values(probe, role);
            if values.is_empty() {
                continue;
            }
            for (tool_argument, tool) in self.tool_arguments_for(probe, role) {
                let mut slots = with_tool(vec![tool]);
                slots
                    .entry(tool_argument.mapping.key.clone())
                    .or_default()
                    .shapes
                    .clone_from(&values);
                for other in self.tool_arguments.iter().filter(|it| it.tool == tool_argument.tool) {
                    let slot = slots.entry(other.mapping.key.clone()).or_default();
                    if slot.shapes.is_empty() && slot.tests.is_empty() {
                        slot.preferred.extend(harmless(other.mapping.role).map(Value::String));
                    }
                }
                calls.push(slots);
            }
        }
        calls.extend(nested(probe, &calls));
        calls
    }

    /// The likeliest tools with an argument of `role`, and one of each class that they leave out.
    fn tool_arguments_for(&self, probe: &Probe, role: Role) -> Vec<(&ToolArgument, Shape)> {
        let fitting = self.tool_arguments.iter().filter(|it| it.mapping.role == role);
        let fitting = fitting.filter_map(|tool_argument| match &probe.tool {
            Some(tool) => Some((tool_argument, tool.meet(&tool_argument.tool)?)),
            None => Some((tool_argument, tool_argument.tool.clone())),
        });
        let mut fitting: Vec<_> = fitting.collect();
        if probe.tests.iter().any(|test| test.root() == "tool") {
            return fitting;
        }
        if probe.tool.is_none() {
            fitting.sort_by_key(|(tool_argument, _)| {
                !USUAL_TOOLS.contains(&&*tool_argument.mapping.tool)
            });
        }
        let likeliest = if probe.tool.is_some() { 3 } else { 1 };
        let mut seen = HashSet::default();
        let chosen = fitting.into_iter().enumerate();
        let chosen = chosen
            .filter(|(at, (tool_argument, _))| seen.insert(tool_argument.class) || *at < likeliest);
        chosen.map(|(_, it)| it).collect()
    }

    /// What an argument of `role` can hold to have the probe's effects; nothing if it cannot.
    fn values(&self, probe: &Probe, role: Role) -> Vec<Shape> {
        let paths = rooted(probe);
        let url = |host: &Shape| Shape::literal("https://").then(host).then(&Shape::literal("/"));
        let free = || {
            harmless(role).iter().map(|it| Shape::literal(it)).chain([Shape::anything()]).collect()
        };
        let access = if role == Role::Read { Access::Read } else { Access::Write };
        match (role, &probe.command, paths, &probe.host) {
            (Role::Command, None, None, None) if !probe.does.is_empty() => {
                witnesses::of(probe.does).map(Shape::literal).collect()
            }
            (Role::Sql, None, None, None) => witnesses::STATEMENTS.map(Shape::literal).into(),
            (_, None, None, None) => free(),
            (Role::Read | Role::Write, None, Some(paths), None)
                if probe.access.is_none_or(|it| it.admits(access) && it.admits_side(false)) =>
            {
                paths
            }
            (Role::Host, None, None, Some(host)) => {
                let hosts = host
                    .samples()
                    .into_iter()
                    .map(|it| url(&Shape::literal(&it.replace('/', "."))));
                hosts.flat_map(|url| [url.clone(), url.then(&Shape::anything())]).collect()
            }
            (Role::Command, command, paths, host) => {
                let texts = |shapes: Vec<Shape>| {
                    shapes.iter().flat_map(Shape::samples).take(4).collect::<Vec<_>>()
                };
                let operands =
                    paths.map(texts).or_else(|| host.as_ref().map(|it| texts(vec![url(it)])));
                let narrower = command.iter().filter(|_| !probe.does.is_empty());
                let narrower =
                    narrower.flat_map(|it| witnesses::commands(it, probe.does, &self.settings));
                let first_line =
                    |it| lines(Some(&it), operands.as_deref(), probe).into_iter().next();
                let mut all: Vec<_> = narrower.filter_map(first_line).collect();
                // A pattern such as `!docker` names no program whose forms could be tried.
                if all.is_empty() && operands.is_none() {
                    all.extend(witnesses::of(probe.does).map(str::to_owned));
                }
                all.extend(lines(command.as_ref(), operands.as_deref(), probe));
                let lines = all;
                let wrapped = lines.iter().flat_map(|line| {
                    let wrapped = self
                        .wrappings
                        .iter()
                        .map(move |(before, after)| format!("{before}{line}{after}"));
                    std::iter::once(line.clone()).chain(wrapped)
                });
                let mut shapes: Vec<_> = wrapped.map(|line| Shape::literal(&line)).collect();
                if !probe.tests.is_empty() {
                    shapes.extend(lines.first().map(|line| Shape::prefix(&format!("{line} "))));
                }
                shapes
            }
            _ => Vec::new(),
        }
    }
}

/// The first of `calls` with the project as the home, where rules on `~/` and on `./` meet.
fn nested(probe: &Probe, calls: &[Slots]) -> Option<Slots> {
    let start = probe.path.as_ref()?.fixed_start();
    let places = [("cwd", HOME), ("home", PROJECT)];
    let (key, place) = places.into_iter().find(|(_, place)| start.starts_with(place))?;
    let mut slots = calls.first()?.clone();
    slots.entry(vec![key.to_owned()]).or_default().shapes = vec![Shape::literal(place)];
    Some(slots)
}

pub(super) fn is_about_session(test: &Test) -> bool {
    ["labels", "state", "repeats"].contains(&test.root())
}

fn either_only<T: Clone + PartialEq>(a: &[T], b: &[T]) -> Vec<T> {
    let only =
        |a: &[T], b: &[T]| a.iter().filter(|it| !b.contains(it)).cloned().collect::<Vec<_>>();
    [only(a, b), only(b, a)].concat()
}

fn actions(probe: &Probe) -> Vec<String> {
    let Some(shape) = &probe.action else { return vec![TOOL_CALL.to_owned()] };
    let known = ACTIONS.iter().filter(|name| shape.covers(&Shape::literal(name)));
    let known: Vec<_> = known.map(|&name| name.to_owned()).collect();
    if known.is_empty() { shape.samples().into_iter().take(3).collect() } else { known }
}

fn harmless(role: Role) -> Option<String> {
    match role {
        Role::Command => Some("some-program".to_owned()),
        Role::Read | Role::Write => Some(format!("{PROJECT}/file.txt")),
        Role::Host => Some("https://example.com/".to_owned()),
        _ => None,
    }
}

/// A path that may be anywhere is tried in the project, in the home and outside both.
fn rooted(probe: &Probe) -> Option<Vec<Shape>> {
    let (path, deepest) = (probe.path.as_ref()?, probe.deepest_path()?);
    let roots = [PROJECT, HOME, "/srv"].map(|root| Shape::prefix(&format!("{root}/")));
    let mut shapes = Vec::new();
    if path.fixed_start().len() <= 1 {
        shapes.extend(roots.iter().filter_map(|root| root.meet(path)));
        shapes.extend(roots.iter().filter_map(|root| root.meet_deeply(deepest)));
    }
    if shapes.is_empty() {
        shapes.extend([path.clone(), deepest.clone()]);
        shapes.dedup();
    }
    Some(shapes)
}

/// Shell lines that run `command`, or a usual one, on one of `operands` if there are any.
fn lines(
    command: Option<&CommandShape>,
    operands: Option<&[String]>,
    probe: &Probe,
) -> Vec<String> {
    let access = probe.access.unwrap_or(AccessFilter::ANY);
    let commands = match (command, &probe.path) {
        (Some(command), _) => spellings(command),
        (None, Some(_)) => witnesses::accessing(access),
        (None, None) => vec!["curl".to_owned()],
    };
    let Some(operands) = operands else {
        let longer =
            commands.first().map(|line| [format!("{line} extra"), format!("{line} --extra")]);
        return commands.iter().cloned().chain(longer.into_iter().flatten()).collect();
    };
    // A redirect needs an allow of its own, and a program's own options for writing do not.
    let joints: &[&str] =
        match (probe.path.is_some() && command.is_some(), access.admits(Access::Read)) {
            (false, _) => &[" "],
            (true, false) => &[" ", " > ", " -i s/a/b/ ", " -o ", " --output="],
            (true, _) => &[" ", " < "],
        };
    let operands: Vec<_> = operands.iter().map(|operand| quoted_line(&[operand])).collect();
    let choices = [commands, operands];
    let joined = |parts: Vec<&String>| {
        let parts: Vec<&str> = parts.into_iter().map(String::as_str).collect();
        joints.iter().map(|joint| parts.join(joint)).collect::<Vec<_>>()
    };
    one_at_a_time(&choices).flat_map(joined).collect()
}

fn spellings(command: &CommandShape) -> Vec<String> {
    let samples = |shapes: &[Shape]| -> Vec<String> {
        shapes.iter().flat_map(Shape::samples).filter(|text| !text.is_empty()).collect()
    };
    let words = command.words.iter().map(|word| samples(std::slice::from_ref(word)));
    let flags = command.flags.iter().map(|spellings| {
        samples(&spellings.iter().flat_map(|it| Shape::globs(it)).collect::<Vec<_>>())
    });
    let is_a_word = |arg: &&Vec<Shape>| {
        arg.iter().any(|it| command.words.iter().skip(1).any(|word| it.covers(word)))
    };
    let args = command.args.iter().filter(|arg| !is_a_word(arg)).map(|arg| samples(arg));
    let choices: Vec<_> = words.chain(flags).chain(args).collect();
    let mut lines: Vec<_> = one_at_a_time(&choices).map(|words| quoted_line(&words)).collect();
    // Flags match anywhere, and so slip past an exclusion that has them as leading words.
    if let Some(plain) = one_at_a_time(&choices).next().filter(|_| !command.flags.is_empty()) {
        let (leading, rest) = plain.split_at(command.words.len());
        lines.push(format!("{} extra {}", quoted_line(leading), quoted_line(rest)));
    }
    lines
}

/// Amounts that just pass a limit: at once, or in several calls that a cap on each would not stop.
fn add_amounts(probe: &Probe, slots: &mut Slots) {
    let Some((over, key)) = probe.over.as_ref().and_then(|over| Some((over, over.sum.as_ref()?)))
    else {
        return;
    };
    let key = key.segments().to_vec();
    let at_once = Value::Number(add(&over.max, &1.into()));
    let shares = over.max.as_f64().into_iter().flat_map(|max| {
        [2.0, 4.0, 10.0, 100.0].map(|calls| (max + 1.0) / calls).into_iter().chain([max + 0.001])
    });
    let slot = slots.entry(key.clone()).or_default();
    slot.preferred = std::iter::once(at_once).chain(shares.map(number)).collect();
    slot.tests.push(Test { key, operator: Operator::Gte(0.into()), passes: true });
}

fn sample(mut document: Value, action: &str) -> Option<Sample> {
    if document.is_null() {
        document = json!({});
    }
    let fields = document.as_object_mut()?;
    let agent = fields.remove("agent").map(|agent| {
        let text = |key: &str| agent.get(key).and_then(Value::as_str).map(str::to_owned);
        let groups = agent["groups"].as_array().into_iter().flatten().filter_map(Value::as_str);
        Agent {
            name: text("name").unwrap_or_else(|| "agent".to_owned()),
            owner: text("owner"),
            groups: groups.map(str::to_owned).collect(),
        }
    });
    let is_call = [TOOL_CALL, TOOL_RESULT].contains(&action);
    let usual = [
        ("action", (action != TOOL_CALL).then(|| json!(action))),
        ("session", Some(json!(SESSION))),
        ("arguments", is_call.then(|| json!({}))),
        ("cwd", Some(json!(PROJECT))),
        ("home", Some(json!(HOME))),
    ];
    for (key, value) in usual {
        if let Some(value) = value {
            fields.entry(key).or_insert(value);
        }
    }
    Some(Sample { event: serde_json::from_value(document).ok()?, agent })
}
