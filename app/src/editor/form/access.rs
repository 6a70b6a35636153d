//! A rule's `access`: a box for each access that it is for, and on which machine.

use effects::{Access, AccessFilter};
use leptos::prelude::*;
use serde_json::Value;

use super::{
    fields::Options,
    model::{FormModel, as_text, items, one_or_list},
};
use crate::ui::{Checkbox, Select, labelled};

const AT: &str = "/access";
const BOXES: [(Access, &str, &str); 5] = [
    (Access::Read, "Reading", "shows, copies or sends it"),
    (Access::List, "Listing", "sees only its name"),
    (Access::Use, "Using", "opens it without showing it"),
    (Access::Write, "Writing", "creates or changes it"),
    (Access::Delete, "Deleting", "removes it"),
];
const MACHINES: Options =
    &[("", "Any"), ("!remote", "The agent's own"), ("remote", "Another, or a container")];

#[derive(Clone, Default)]
struct Chosen {
    accesses: Vec<Access>,
    /// One of [`MACHINES`].
    machine: String,
}

impl Chosen {
    /// Nothing is chosen where the engine refuses the words.
    fn read(written: Value) -> Self {
        let is_empty_list = written.as_array().is_some_and(Vec::is_empty);
        let words: Vec<_> = items(written).iter().map(as_text).collect();
        let Some(filter) = AccessFilter::from_words(&words).ok().filter(|_| !is_empty_list) else {
            return Self::default();
        };
        let is_machine = |word: &String| MACHINES.iter().any(|(own, _)| own == word);
        Self {
            accesses: Access::ALL.into_iter().filter(|it| filter.admits(*it)).collect(),
            machine: words.into_iter().find(is_machine).unwrap_or_default(),
        }
    }

    /// Reading takes listing and using along, and writing deleting, as their words do in a rule.
    fn tick(&mut self, access: Access, is_ticked: bool) {
        let follows = |it: &Access| AccessFilter::from(access).admits(*it);
        self.accesses.retain(|it| !follows(it));
        self.accesses.extend(Access::ALL.into_iter().filter(|it| is_ticked && follows(it)));
    }

    /// With no access it is an empty list, which the engine refuses: left out, it would be all.
    fn written(&self, was_list: bool) -> Value {
        let has = |access: Access| self.accesses.contains(&access);
        let word = |access: Access| match (has(access), has(access.broadly())) {
            (true, _) => Some(access.to_string()),
            (false, true) => Some(format!("!{access}")),
            (false, false) => None,
        };
        let machine = Some(self.machine.clone()).filter(|it| !it.is_empty());
        let words: Vec<_> = Access::ALL.into_iter().filter_map(word).chain(machine).collect();
        match AccessFilter::from_words(&words) {
            Ok(filter) if !self.accesses.is_empty() => {
                one_or_list(filter.words().into_iter().map(Value::from).collect(), was_list)
            }
            _ => Value::Array(Vec::new()),
        }
    }
}

#[component]
pub(super) fn Accesses(model: FormModel) -> AnyView {
    let written = model.get(AT);
    let was_list = written.is_array();
    let first = Chosen::read(written);
    let machine = first.machine.clone();
    let chosen = RwSignal::new(first);
    let change = move |change: &dyn Fn(&mut Chosen)| {
        chosen.update(change);
        model.put(AT, chosen.read_untracked().written(was_list));
    };
    let boxes = move || {
        let ticked = chosen.try_get()?.accesses;
        let access_box = |(access, label, hint): (Access, &'static str, &'static str)| {
            let tick = move |is_ticked: bool| change(&|it| it.tick(access, is_ticked));
            view! { <Checkbox label hint checked=ticked.contains(&access) on_change=tick /> }
        };
        Some(Vec::from(BOXES.map(access_box)))
    };
    let choose = move |machine: String| change(&|it| it.machine.clone_from(&machine));
    view! {
        <div class="fields">
            <fieldset><legend>"Access"</legend>{boxes}{model.faults.at(AT)}</fieldset>
            <Select label="On which machine" options=labelled(MACHINES) value=machine on_change=choose />
        </div>
    }
    .into_any()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_choice_is_written_as_words_that_give_it_back() {
        for bits in 1..1 << Access::ALL.len() {
            let is_chosen = |it: &Access| bits >> *it as u8 & 1 == 1;
            let accesses: Vec<_> = Access::ALL.into_iter().filter(is_chosen).collect();
            for (machine, _) in MACHINES {
                let chosen = Chosen { accesses: accesses.clone(), machine: (*machine).to_owned() };
                let read = Chosen::read(chosen.written(false));
                assert_eq!((read.accesses, read.machine), (chosen.accesses, chosen.machine));
            }
        }
    }

    #[test]
    fn no_access_is_never_written_as_every_access() {
        let none = Chosen { accesses: Vec::new(), machine: "remote".to_owned() }.written(false);
        assert_eq!(none, Value::Array(Vec::new()));
        assert_eq!(Chosen::read(none).accesses, []);
    }
}
