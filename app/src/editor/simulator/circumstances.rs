//! What a step cannot say by its call: the time, and the facts that a hook would gather.

use leptos::prelude::*;
use worker::PLAIN_FACTS;

use super::Simulator;
use crate::{
    dom::focus_soon,
    ui::{Button, Disclosure, Input},
};

const HINT: &str = "These stand in for what a hook finds. Give any other fact, such as a task's \
    body, as machine in a JSON event.";

#[component]
pub(super) fn Circumstances(simulator: Simulator, index: usize) -> AnyView {
    let step = simulator.step(index);
    let time_id = move || format!("step-{index}-at");
    let set_time = move |at: String| simulator.change(index, &|step| step.at.clone_from(&at));
    let use_now = move || {
        let now = String::from(js_sys::Date::new_0().to_iso_string());
        set_time(format!("{}Z", now.split('.').next().unwrap_or_default()));
        simulator.shape.notify();
        focus_soon(time_id());
    };
    let fact = |(key, label, example): (&'static str, &'static str, &'static str)| {
        let value = step.machine.get(key).cloned().unwrap_or_default();
        let set = move |text: String| {
            simulator
                .change(index, &|step| drop(step.machine.insert(key.to_owned(), text.clone())));
        };
        view! { <Input id=format!("step-{index}-{key}") label value example mono=true on_input=set /> }
    };
    let facts = Vec::from(PLAIN_FACTS.map(fact));
    let open = !step.at.is_empty() || step.machine.values().any(|text| !text.is_empty());
    view! {
        <Disclosure summary="Time and machine" open>
            <div class="row bottom">
                <div class="grow"><Input id=time_id() label="At" value=step.at example="2027-01-08 17:00 Europe/Berlin" mono=true on_input=set_time /></div>
                <Button on_click=use_now>"Now"</Button>
            </div>
            <div class="fields compact">{facts}</div>
            <p class="hint">{HINT}</p>
        </Disclosure>
    }
    .into_any()
}
