//! The text of a task or a script that a call runs.

use effects::{EffectSummary, Step, Task};
use leptos::prelude::*;

use crate::ui::{Mark, MarkedLine, Quoting, Tone, Visible, counted};

/// A longer body starts folded, under the parts of it that ask.
const GLANCE_LINES: usize = 16;
const GLANCE_BYTES: usize = 1200;

pub(super) fn task_view(call: &str, task: &Task, asking: &[EffectSummary]) -> AnyView {
    let lines: usize = task.steps.iter().map(|step| step.run.lines().count()).sum();
    let bytes: usize = task.steps.iter().map(|step| step.run.len()).sum();
    let call = view! { <code class="call whole"><Visible text=call.to_owned() /></code> };
    let unread = task.unread.as_ref().map(|why| {
        let lead = if task.steps.is_empty() { "It could not be read" } else { "It may run more" };
        view! { <p class="hint"><Quoting message=format!("{lead}: {why}") /></p> }
    });
    let steps =
        task.steps.iter().map(|step| step_view(step, &step.run, step.line, marks(step, asking)));
    let steps: Vec<_> = steps.collect();
    let body = if lines <= GLANCE_LINES && bytes <= GLANCE_BYTES {
        steps.into_any()
    } else {
        let parts: Vec<_> = task.steps.iter().flat_map(|step| asking_parts(step, asking)).collect();
        let summary = format!("All of it, in {}", counted(lines as u64, "line"));
        view! { {parts}<details class="more"><summary>{summary}</summary><div class="stack tight">{steps}</div></details> }.into_any()
    };
    view! { <div class="stack tight task"><p><span class="muted small">"What "</span>{call}<span class="muted small">" runs"</span></p>{body}{unread}</div> }
        .into_any()
}

fn step_view(step: &Step, text: &str, line: Option<u32>, marks: Vec<Mark>) -> AnyView {
    let line = line.map(|line| format!(":{line}")).unwrap_or_default();
    let file = step.file.as_ref().map(|file| format!("{file}{line}"));
    let place = Vec::from_iter(step.name.clone().into_iter().chain(file)).join(" in ");
    view! {
        <div>
            {(!place.is_empty()).then(|| view! { <p class="hint"><Visible text=place /></p> })}
            <pre class="code"><MarkedLine text=text.to_owned() marks /></pre>
        </div>
    }
    .into_any()
}

fn asking_parts(step: &Step, asking: &[EffectSummary]) -> Vec<AnyView> {
    let part = |mark: Mark| {
        let text = step.run.get(mark.span.start as usize..mark.span.end as usize)?;
        let above = step.run.get(..mark.span.start as usize)?.matches('\n').count() as u32;
        let line = step.line.map(|first| first.saturating_add(above));
        Some(step_view(step, text, line, vec![Mark { span: 0..text.len() as u32, ..mark }]))
    };
    marks(step, asking).into_iter().filter_map(part).collect()
}

/// An effect knows its text and its line, and not its bytes in the step.
fn marks(step: &Step, asking: &[EffectSummary]) -> Vec<Mark> {
    let mark = |effect: &EffectSummary| {
        let source =
            effect.source.as_ref().filter(|it| (&it.name, &it.file) == (&step.name, &step.file))?;
        let skipped =
            source.line.zip(step.line).map_or(Some(0), |(own, first)| own.checked_sub(first))?;
        let from: usize = step.run.split_inclusive('\n').take(skipped as usize).map(str::len).sum();
        let start = from + step.run[from..].find(&source.text)?;
        let span = start as u32..(start + source.text.len()) as u32;
        Some(Mark { span, tone: Tone::Ask, title: format!("It would {}", effect.description) })
    };
    let mut marks: Vec<_> = asking.iter().filter_map(mark).collect();
    marks.sort_by_key(|mark| (mark.span.start, mark.span.end));
    marks.dedup_by(|one, other| one.span == other.span);
    marks
}
