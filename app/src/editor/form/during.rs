//! The windows of a rule's `during`.

use leptos::prelude::*;
use serde_json::{Value, json};

use super::{
    fields::{Field, Kind, field, field_id, fields, removable},
    model::{FormModel, items, one_or_list},
};
use crate::{
    dom::focus_soon,
    ui::{Button, Glyph},
};

const AT: &str = "/during";
const HINT: &str = "From and To are daily (22:00), weekly (fri 16:00) or dated (2026-12-24 12:00). \
    All that a window says must hold; of several windows, any one.";
const PERIOD: &[Field] = &[
    field("/from", "From", Kind::Code).example("fri 16:00"),
    field("/to", "To", Kind::Code).example("mon 08:00"),
    field("/zone", "Time zone", Kind::Code).example("Europe/Berlin").hint("UTC, if empty."),
];
const DAYS: &[Field] = &[
    field("/days", "Days, one a line", Kind::Lines).example("mon-fri"),
    field("/dates", "Dates, one a line", Kind::Lines).example("2026-12-24..2027-01-01"),
];

#[component]
pub(super) fn Windows(model: FormModel) -> AnyView {
    let windows = match model.get(AT) {
        Value::Array(all) => (0..all.len()).map(|index| listed(model, index)).collect(),
        _ => vec![window(model, AT)],
    };
    let add = move || {
        let mut all = items(model.get(AT));
        if all.is_empty() {
            return focus_soon(field_id("/during/from"));
        }
        // It most likely goes by the same clocks.
        let zone = all.last().and_then(|last| last.get("zone"));
        all.push(zone.map_or(json!({}), |zone| json!({"zone": zone})));
        focus_soon(field_id(&format!("{AT}/{}/from", all.len() - 1)));
        model.reshape(AT, all.into());
    };
    view! {
        <div class="stack tight">
            {windows}
            <div class="row"><Button class="small" icon=Glyph::PLUS on_click=add>"Add window"</Button></div>
            <p class="hint">{HINT}</p>
        </div>
    }
    .into_any()
}

fn window(model: FormModel, at: &str) -> AnyView {
    let (period, days) = (fields(model, at, PERIOD), fields(model, at, DAYS));
    let faults = model.faults.at(at);
    view! { <div class="stack tight">{period}{days}{faults}</div> }.into_any()
}

fn listed(model: FormModel, index: usize) -> AnyView {
    let number = index + 1;
    let remove = move || {
        let others = items(model.get(AT)).into_iter().enumerate().filter(|(at, _)| *at != index);
        model.reshape(AT, one_or_list(others.map(|(_, window)| window).collect(), false));
        focus_soon("field-name");
    };
    let body = window(model, &format!("{AT}/{index}"));
    removable(format!("Window {number}"), format!("Remove window {number}"), remove.into(), body)
}
