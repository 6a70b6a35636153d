//! Walks the body of a task or a script. What is found there counts, and what is not changes nothing.

use std::{ops::Range, sync::Arc};

use smallvec::smallvec;

use super::{
    Context, Input, Shell, Walked,
    classes::Contents,
    syntax::{self, Origin},
    world::{Flow, World, Worlds},
};
use crate::{
    Body, COMPUTED, Class, ClassSet, Classes, Effect, Source, Step, Task, lists, pattern::symbolic,
};

/// Bounds the work for all the bodies of a line, of which one step may use most of what is left.
const FUEL: usize = 240_000;
/// Past this many effects only those that are no routine work are kept, up to as many again.
const MAX_EFFECTS: usize = 3_000;
const MAX_NESTING: usize = 8;
/// How many parts of a script are tried together, where the whole does not parse.
const MAX_JOINED: usize = 24;
const LONGEST_QUOTE: usize = 400;
/// What the hook puts for a secret.
const MASK: &str = "[REDACTED]";

/// A body among the machine's facts.
pub(super) struct Found<'a> {
    pub(super) key: String,
    /// The command that runs it.
    pub(super) call: String,
    pub(super) task: &'a Task,
}

pub(super) struct WalkedBody {
    pub(super) classes: Classes,
    /// Nothing that it runs is unknown or in doubt.
    pub(super) is_whole: bool,
}

/// What a line's bodies share.
pub(super) struct Bodies<'a> {
    /// Each step's spans start past the line's end and past the step before, so a span tells its step.
    steps: Vec<(usize, String, &'a Step)>,
    /// The keys and commands of the bodies being walked, the outermost first.
    open: Vec<(String, String)>,
    /// The part of the line that runs them.
    span: Range<usize>,
    last_source: Option<(Range<usize>, Arc<Source>)>,
    fuel: usize,
    effects: usize,
    /// The body being walked runs something that is not known.
    pub(super) is_partial: bool,
    /// How many tests have been walked, such as `[ -d a ]` and `command -v a`.
    pub(super) tests: usize,
    /// The files that bodies have read into variables, each with the folder that it is named from.
    pub(super) kept_files: Vec<(String, String)>,
}

impl Bodies<'_> {
    pub(super) fn new() -> Self {
        Self {
            steps: Vec::new(),
            open: Vec::new(),
            span: 0..0,
            last_source: None,
            fuel: FUEL,
            effects: 0,
            is_partial: false,
            tests: 0,
            kept_files: Vec::new(),
        }
    }

    /// The text of a span that lies in a step.
    pub(super) fn text_at(&self, span: &Range<usize>) -> Option<&str> {
        let (start, text, _) = self.steps.iter().rfind(|(start, ..)| *start <= span.start)?;
        text.get(span.start - start..span.end.checked_sub(*start)?)
    }

    fn source(&mut self, span: &Range<usize>) -> Option<Arc<Source>> {
        if let Some((_, source)) = self.last_source.as_ref().filter(|(last, _)| last == span) {
            return Some(Arc::clone(source));
        }
        let at = self.steps.partition_point(|(start, ..)| *start <= span.start).checked_sub(1);
        let (start, text, step) = self.steps.get(at.unwrap_or(self.steps.len().checked_sub(1)?))?;
        let [from, to] = [span.start, span.end].map(|it| it.saturating_sub(*start));
        // A redirect's span is too little to show.
        let line_start = text.get(..from).and_then(|it| it.rfind('\n')).map_or(0, |at| at + 1);
        let is_redirect = text.get(from..to).is_none_or(|it| {
            it.trim_start_matches(|c: char| c.is_ascii_digit() || c == '&').starts_with(['<', '>'])
        });
        let quote = text.get(if is_redirect { line_start } else { from }..to).unwrap_or(text);
        let quote = symbolic::show(&quote[..quote.floor_char_boundary(LONGEST_QUOTE)]);
        let is_one_line = step.file.as_ref().is_some_and(|file| file.ends_with(".json"));
        let below = if is_one_line { 0 } else { text[..line_start].matches('\n').count() };
        let source = Arc::new(Source {
            task: self.open.first()?.1.clone(),
            text: Vec::from_iter(quote.replace("\\\n", " ").split_whitespace()).join(" "),
            name: step.name.clone(),
            file: step.file.clone(),
            line: step.line.map(|line| line.saturating_add(below as u32)),
            depth: self.open.len() as u32 - 1,
        });
        self.last_source = Some((span.clone(), Arc::clone(&source)));
        Some(source)
    }
}

impl<'a> Shell<'a> {
    /// Walks each step in a shell of its own.
    pub(super) fn run_body(&mut self, found: Found<'a>, world: World) -> WalkedBody {
        if !self.context.in_task() {
            self.bodies.span = self.span.clone();
        }
        let (functions, written) = (self.functions.len(), self.written.len());
        let (downloaded, inline_scripts) = (self.downloaded.len(), self.inline_scripts);
        let was_partial = std::mem::take(&mut self.bodies.is_partial);
        let outer = self.ran.replace(Classes::default());
        let context = self.context.clone();
        self.context = Context {
            is_in_task: true,
            is_captured: context.is_captured,
            keeps_output: context.keeps_output,
            may_be_skipped: context.may_be_skipped,
            ..Context::default()
        };
        let named = self.named.len();
        self.inside(found, |shell, task| {
            for step in &task.steps {
                shell.bounded(|shell| shell.run_step(step, world.clone()));
            }
        });
        self.context = context;
        self.named.truncate(named);
        // A function that the body did not call is gone with its shell.
        self.functions.truncate(functions);
        self.downloaded.truncate(downloaded);
        self.inline_scripts = inline_scripts;
        (self.output, self.piped_output) = (None, None);
        for written in self.written[written..].iter_mut().filter(|it| it.contents == Contents::Line)
        {
            written.contents = Contents::Build;
        }
        let is_whole = !self.bodies.is_partial;
        self.bodies.is_partial |= was_partial;
        WalkedBody {
            classes: std::mem::replace(&mut self.ran, outer).unwrap_or_default(),
            is_whole,
        }
    }

    /// Walks a file that a body sources, in the body's own shell.
    pub(super) fn run_sourced(&mut self, found: Found<'a>, world: World) -> Flow {
        let mut flow = Flow::of(world);
        self.inside(found, |shell, task| {
            for step in &task.steps {
                let worlds = std::mem::take(&mut flow).all();
                let enter = |context: &mut Context| context.in_function = false;
                let walk = |shell: &mut Self| shell.run_leniently(step, worlds.clone());
                let after = shell.bounded(|shell| shell.within(enter, walk));
                flow = after.unwrap_or_else(|| Flow::either(worlds));
            }
        });
        flow
    }

    /// Calls `walk`, unless the body is being walked already or lies too deep.
    fn inside(&mut self, found: Found<'a>, walk: impl FnOnce(&mut Self, &'a Task)) {
        let entry = (found.key, found.call);
        let is_skipped = self.bodies.open.len() == MAX_NESTING || self.bodies.open.contains(&entry);
        self.bodies.is_partial |= is_skipped || found.task.unread.is_some();
        if !is_skipped {
            self.bodies.open.push(entry);
            walk(self, found.task);
            self.bodies.open.pop();
        }
    }

    /// Runs `walk` on the bodies' own fuel, so that the line never pays for a large one.
    fn bounded<T>(&mut self, walk: impl FnOnce(&mut Self) -> Walked<T>) -> Option<T> {
        let is_nested = self.bodies.open.len() > 1;
        let own = self.fuel;
        let left = if is_nested { own } else { self.bodies.fuel };
        let (jumped, returned) = (self.jumped.clone(), self.returned.clone());
        let spared = left / 4;
        self.fuel = left - spared;
        let result = self.within(|_| (), walk).ok();
        let left = spared + self.fuel;
        if is_nested {
            self.fuel = left;
        } else {
            (self.fuel, self.bodies.fuel) = (own, left);
        }
        if result.is_none() {
            (self.jumped, self.returned, self.bodies.is_partial) = (jumped, returned, true);
        }
        result
    }

    fn run_step(&mut self, step: &'a Step, mut world: World) -> Walked<Flow> {
        world.is_dead = false;
        if let Some(cwd) = &step.cwd {
            let project = &self.resolver.anchors.project.named;
            world.cwd = self.resolver.place(project, &with_holes(cwd)).named.into();
        }
        for (name, value) in &step.env {
            let name = symbolic::clean(name);
            world.set_variable(&name, &with_holes(value));
            self.export(&mut world, &name);
        }
        self.run_leniently(step, smallvec![world])
    }

    /// A shell runs a script as it reads it, so the parts that parse count even if others do not.
    fn run_leniently(&mut self, step: &'a Step, worlds: Worlds) -> Walked<Flow> {
        self.spend(step.run.len())?;
        let text = with_holes(&step.run);
        let last = self.bodies.steps.last();
        let start = 1 + last.map_or(self.line.len(), |(start, text, _)| start + text.len());
        self.bodies.steps.push((start, text.clone(), step));
        self.span = start..start + text.len();
        self.context.input = Input::Unknown;
        if let Ok(parsed) = syntax::parse(&text, Origin::At(start)) {
            return self.script(&parsed.script, worlds);
        }
        self.bodies.is_partial = true;
        let (cuts, mut flow, mut at) = (part_starts(&text), Flow::either(worlds), 0);
        while at + 1 < cuts.len() {
            let (from, mut next) = (cuts[at], at + 1);
            for (end, to) in cuts.iter().enumerate().skip(at + 1).take(MAX_JOINED) {
                self.spend(to - from)?;
                if let Ok(parsed) = syntax::parse(&text[from..*to], Origin::At(start + from)) {
                    (flow, next) = (self.script(&parsed.script, flow.all())?, end);
                    break;
                }
            }
            at = next;
        }
        Ok(flow)
    }

    /// Makes `effect` one of a body, or says that it is not to be recorded.
    pub(super) fn adopt_into_task(&mut self, effect: &mut Effect) -> bool {
        let is_unknown = matches!(effect.body, Body::Unknown(_))
            || (self.context.may_be_skipped && only_installs(effect));
        let is_full = self.bodies.effects >= MAX_EFFECTS;
        self.bodies.is_partial |= is_full
            || is_unknown
            || !effect.classes.maybe().is_empty()
            || effect.classes.sure().has_any(Class::Unknown);
        let is_routine = match &effect.body {
            Body::Path(used) => used.place.in_project().is_some_and(|path| !path.contains("/.")),
            _ => effect.classes.sure().is_within(ClassSet::ROUTINE | Class::Unknown),
        };
        if is_unknown || (is_full && is_routine) || self.bodies.effects >= 2 * MAX_EFFECTS {
            return false;
        }
        effect.classes.drop_maybes();
        effect.source = self.bodies.source(&self.span);
        (effect.needs_allow, effect.span) = (false, Some(self.bodies.span.clone()));
        if let Body::Host(host) = &mut effect.body {
            host.is_chosen = false;
        }
        true
    }

    /// Counts an effect of a body, which does not count against the line's own limit.
    pub(super) fn count_in_task(&mut self) {
        self.bodies.effects += usize::from(self.context.in_task());
    }

    pub(super) fn effects_of_line(&self) -> usize {
        self.effects.len().saturating_sub(self.bodies.effects)
    }
}

/// Whether it gets a tool and does nothing graver. Most scripts that test first find it there.
fn only_installs(effect: &Effect) -> bool {
    let (Body::Command(command), classes) = (&effect.body, effect.classes.sure()) else {
        return false;
    };
    let is_program = |word: &&str| !word.starts_with('-') && !word.contains('=') && *word != "env";
    let as_root = command.args.iter().map(|arg| arg.text.as_str()).find(is_program);
    let program = as_root.filter(|_| command.name() == "sudo").unwrap_or(command.name());
    !classes.has_any(ClassSet::of(&[Class::Publishes, Class::Destroys, Class::Reveals]))
        && (classes.has_any(Class::Installs) || lists::SYSTEM_INSTALLERS.has(program))
}

fn with_holes(text: &str) -> String {
    let hole = symbolic::HOLE.to_string();
    symbolic::clean(text).replace(MASK, &hole).replace(COMPUTED, &hole)
}

/// Where each line starts that is not indented, and then where the text ends.
fn part_starts(text: &str) -> Vec<usize> {
    let lines = text.match_indices('\n').map(|(at, _)| at + 1);
    let outer = lines.filter(|at| text[*at..].starts_with(|c: char| !c.is_whitespace()));
    [0].into_iter().chain(outer).chain([text.len()]).collect()
}
