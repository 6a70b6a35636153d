//! One step: what is asked, and what came of it.

use leptos::prelude::*;
use worker::{Input as Kind, Run, Step};

use super::{Simulator, circumstances::Circumstances, supplied::Supplied, trace::Outcome};
use crate::{
    dom::focus_soon,
    ui::{Button, Described, Glyph, IconButton, Input, TextArea, url_part},
};

/// Each kind of input, with its button, its field's label and an example.
const INPUTS: [(Kind, &str, &str, &str); 6] = [
    (Kind::Command, "Shell", "Command", "git status && git push -f"),
    (Kind::Read, "Read", "Path to read", "~/.ssh/id_ed25519"),
    (Kind::Write, "Write", "Path to write", "src/main.rs"),
    (Kind::Url, "Fetch", "URL", "https://docs.rs/serde"),
    (Kind::Tool, "Tool", "Arguments", "amount: 600"),
    (
        Kind::Event,
        "JSON",
        "Event or hook payload",
        r#"{"tool": "Bash", "arguments": {"command": "ls"}}"#,
    ),
];

pub(super) fn text_id(index: usize) -> String {
    format!("step-{index}-text")
}

impl Simulator {
    pub(super) fn step(self, index: usize) -> Step {
        self.draft.case.read_untracked().steps.get(index).cloned().unwrap_or_default()
    }

    pub(super) fn change(self, index: usize, change: &dyn Fn(&mut Step)) {
        _ = self.draft.case.write().steps.get_mut(index).map(change);
    }
}

#[component]
pub(super) fn StepFields(simulator: Simulator, index: usize) -> AnyView {
    let draft = simulator.draft;
    let Step { input: kind, text, tool, entry, .. } = simulator.step(index);
    let name = format!("Step {}", index + 1);

    let remove = move || {
        simulator.reshape(&|case| drop(case.steps.remove(index)));
        focus_soon(text_id(index.saturating_sub(1)));
    };
    let head = (draft.case.read_untracked().steps.len() > 1).then(|| {
        view! {
            <div class="row spread">
                <span class="eyebrow">{name.clone()}</span>
                <IconButton icon=Glyph::CROSS label=format!("Remove step {}", index + 1) on_click=remove />
            </div>
        }
    });
    let tab = |(own, name, ..): (Kind, &'static str, &str, &str)| {
        let choose = move || {
            simulator.change(index, &|step| {
                let is_path = |kind| matches!(kind, Kind::Read | Kind::Write);
                if own != step.input && !(is_path(own) && is_path(step.input)) {
                    let Step { at, machine, .. } = std::mem::take(step);
                    *step = Step { at, machine, ..Step::default() };
                }
                step.input = own;
            });
            simulator.shape.notify();
        };
        view! { <Button pressed={own == kind} on_click=choose>{name}</Button> }
    };
    let set_tool = move |tool: String| simulator.change(index, &|step| step.tool.clone_from(&tool));
    let tool = (kind == Kind::Tool).then(|| {
        view! { <Input id=format!("step-{index}-tool") label="Tool's name" value=tool mono=true example="mcp__billing__refund" on_input=set_tool /> }
    });
    let (_, _, label, example) = INPUTS.into_iter().find(|it| it.0 == kind).unwrap_or(INPUTS[0]);
    let set_text = move |text: String| {
        simulator.change(index, &|step| {
            step.text.clone_from(&text);
            if text.is_empty() {
                step.entry.clear();
            }
        });
    };
    let logged = (!entry.is_empty()).then(|| {
        view! { <a class="small" href=format!("/log/{}", url_part(&entry))>"From the log, without its session's earlier calls"</a> }
    });

    // None until the engine has answered; then none inside while the draft has mistakes.
    let run = Memo::new(move |_| {
        let report = draft.report.read();
        report
            .as_ref()
            .map(|it| it.runs.as_ref().map(|runs| runs.get(index).cloned().unwrap_or(Run::Blank)))
    });
    let outcome = move || {
        let (class, text) = match run.try_get()?? {
            None => ("muted", "Mend the draft's errors to see what it would answer.".to_owned()),
            Some(Run::Blank) => {
                ("muted", "Type a call to see what the draft would answer.".to_owned())
            }
            Some(Run::Unreadable(why)) => ("fault", why),
            Some(Run::Judged(judged)) => match judged.fault {
                Some(why) => ("fault", why),
                None => return Some(
                    view! { <Outcome draft judged=*judged shows_arguments={kind == Kind::Tool} /> }
                        .into_any(),
                ),
            },
        };
        Some(view! { <Described class message=text /> }.into_any())
    };
    view! {
        <div class="case-step stack tight" role="group" aria-label=name>
            {head}
            <div class="segmented">{Vec::from(INPUTS.map(tab))}</div>
            {tool}
            <TextArea id=text_id(index) label value=text example on_input=set_text />
            {logged}
            <Circumstances simulator index />
            <div aria-live="polite">{outcome}</div>
            <Supplied simulator index run />
        </div>
    }
    .into_any()
}
