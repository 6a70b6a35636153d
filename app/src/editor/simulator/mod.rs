//! The simulator: calls judged by the draft, in the browser.

mod circumstances;
mod save;
mod sender;
mod step;
mod supplied;
mod trace;

use leptos::{prelude::*, task::spawn_local};
use leptos_router::hooks::use_location;
use save::Keep;
use sender::OtherText;
use step::StepFields;
pub(super) use trace::RuleLink;
use worker::{Case, Step};

use super::{draft::Draft, server_fns::logged_case};
use crate::{
    dom::focus_soon,
    ui::{Button, Card, Disclosure, Glyph, Input},
};

#[derive(Clone, Copy)]
pub(super) struct Simulator {
    draft: Draft,
    /// Fires when the steps need other fields.
    shape: Trigger,
    /// The case as a link gave it.
    opened: RwSignal<Option<Case>>,
}

impl Simulator {
    pub(super) fn new(draft: Draft) -> Self {
        let simulator = Self { draft, shape: Trigger::new(), opened: RwSignal::new(None) };
        let location = use_location();
        Effect::new(move || {
            let entry = location.query.read().get("entry");
            let fragment = location.hash.get();
            untrack(|| match (entry, Case::from_fragment(&fragment)) {
                (_, Some(Ok(case))) => simulator.open(case),
                (_, Some(Err(why))) => draft.failure.set(why.to_owned()),
                (Some(entry), None) => {
                    simulator.open(Case {
                        steps: vec![Step { entry, ..Step::default() }],
                        ..Case::default()
                    });
                }
                (None, None) => {}
            });
        });
        simulator
    }

    /// Shows `case`, once the log entries that it names are fetched.
    pub(super) fn open(self, mut case: Case) {
        self.opened.set(case.shared_by.is_some().then(|| case.clone()));
        case.shared_by = None;
        spawn_local(async move {
            for step in case.steps.iter_mut().filter(|step| !step.entry.is_empty()) {
                match logged_case(step.entry.clone()).await {
                    Ok(mut logged) => {
                        let found = logged.steps.pop().unwrap_or_default();
                        let answer =
                            if step.answer.is_empty() { &found.answer } else { &step.answer };
                        *step = Step { answer: answer.clone(), ..found };
                        (case.agent, case.owner) = (logged.agent, logged.owner);
                        case.groups = logged.groups;
                    }
                    Err(failure) => return drop(self.draft.failure.try_set(failure.message)),
                }
            }
            if self.draft.case.try_set(case).is_none() {
                self.shape.notify();
                focus_soon(step::text_id(0));
            }
        });
    }

    fn reshape(self, change: &dyn Fn(&mut Case)) {
        change(&mut self.draft.case.write());
        self.shape.notify();
    }
}

#[component]
pub(super) fn SimulatorCard(simulator: Simulator) -> AnyView {
    let draft = simulator.draft;
    let steps = move || {
        simulator.shape.track();
        let count = draft.case.read_untracked().steps.len();
        let steps: Vec<_> =
            (0..count).map(|index| view! { <StepFields simulator index /> }).collect();
        view! { <div class="stack">{steps}<Surroundings draft /></div> }
    };
    let add = move || {
        focus_soon(step::text_id(draft.case.read_untracked().steps.len()));
        simulator.reshape(&|case| case.steps.push(Step::default()));
    };
    let subject = match draft.fixed {
        Some(number) => format!("version {number}"),
        None if draft.can_edit => "the draft".to_owned(),
        None => "the live version".to_owned(),
    };
    let about =
        view! { <span class="muted small">{format!("Runs on {subject}, in this browser")}</span> };
    view! {
        <Card title="Simulator" beside=about.into_any()>
            <OtherText simulator />
            {steps}
            <Keep draft><Button class="small" icon=Glyph::PLUS on_click=add>"Add step"</Button></Keep>
        </Card>
    }
    .into_any()
}

#[component]
fn Surroundings(draft: Draft) -> AnyView {
    let field = move |label: &'static str, part: fn(&mut Case) -> &mut String| {
        let value = part(&mut draft.case.get_untracked()).clone();
        view! { <Input label value mono=true on_input=move |text: String| *part(&mut draft.case.write()) = text /> }
    };
    view! {
        <Disclosure summary="Where and who">
            <div class="fields">
                {field("Project folder", |case| &mut case.project)}
                {field("Home folder", |case| &mut case.home)}
                {field("Agent's name", |case| &mut case.agent)}
                {field("Agent's owner", |case| &mut case.owner)}
                {field("Owner's groups", |case| &mut case.groups)}
            </div>
        </Disclosure>
    }
    .into_any()
}
