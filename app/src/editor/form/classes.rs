//! A `does`, of a rule or of a tool: a box for each class.

use effects::Class;
use leptos::prelude::*;

use super::model::{FormModel, items, one_or_list};
use crate::ui::Checkbox;

#[component]
pub(super) fn Classes(model: FormModel, #[prop(into)] at: String, legend: &'static str) -> AnyView {
    let written = model.get(&at);
    let was_list = written.is_array();
    let ticked = items(written);
    let class_box = |class: Class| {
        let at = at.clone();
        let tick = move |is_ticked: bool| {
            let mut words = items(model.get(&at));
            // A misspelt word has no box that could take it away.
            words.retain(|it| it.as_str().and_then(Class::from_word).is_some_and(|it| it != class));
            words.extend(is_ticked.then(|| class.as_str().into()));
            model.put(&at, one_or_list(words, was_list));
        };
        let checked = ticked.contains(&class.as_str().into());
        view! { <Checkbox label=class.as_str() hint=class.phrase() checked on_change=tick /> }
    };
    let boxes = Vec::from(Class::ALL.map(class_box));
    let faults = model.faults.at(&at);
    view! { <fieldset><legend>{legend}</legend><div class="boxes">{boxes}</div>{faults}</fieldset> }
        .into_any()
}
