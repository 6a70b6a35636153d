//! Shows each of the draft's mistakes at the field that has it.

use leptos::prelude::*;
use worker::Fault;

use crate::{editor::draft::Draft, ui::Described};

/// The mistakes in what a form is open on.
#[derive(Clone, Copy)]
pub(super) struct Faults {
    /// Their pointers begin at the form's value.
    found: Memo<Vec<Fault>>,
    /// The values that have a place for theirs on the screen.
    places: StoredValue<Vec<String>>,
}

impl Faults {
    /// Those under the pointer `root`. The profile's own leave out its rules and tests.
    pub(super) fn under(draft: Draft, root: String) -> Self {
        let found = Memo::new(move |_| {
            let report = draft.report.read();
            let all = report.iter().flat_map(|it| &it.outline).flat_map(|it| &it.faults);
            let own = |Fault { at, message }: &Fault| {
                let is_listed = ["/rules", "/tests"].iter().any(|list| within(at, list).is_some());
                let at = within(at, &root).filter(|_| !(root.is_empty() && is_listed))?;
                Some(Fault { at: at.to_owned(), message: message.clone() })
            };
            all.filter_map(own).collect()
        });
        Self { found, places: StoredValue::default() }
    }

    /// To call before the fields are rendered anew.
    pub(super) fn forget_places(self) {
        self.places.write_value().retain(String::is_empty);
    }

    /// The place for the mistakes in the value `at`, but for those that have a closer one.
    pub(super) fn at(self, at: &str) -> AnyView {
        self.at_field(at, None)
    }

    /// The same, where the screen calls the value `label` and not by its key.
    pub(super) fn at_field(self, at: &str, label: Option<&'static str>) -> AnyView {
        let key = format!("`{}`", at.rsplit('/').next().unwrap_or_default());
        let at = at.to_owned();
        self.places.write_value().push(at.clone());
        let shown = move || {
            let (found, places) = (self.found.try_get()?, self.places.try_get_value()?);
            let is_here = |fault: &Fault| {
                let around = places.iter().filter(|place| within(&fault.at, place).is_some());
                around.max_by_key(|place| place.len()) == Some(&at)
            };
            let line = |Fault { message, .. }: Fault| {
                let message = match (label, message.strip_prefix(&key)) {
                    (Some(label), Some(rest)) => format!("“{label}”{rest}"),
                    _ => message,
                };
                view! { <Described class="fault" message /> }
            };
            Some(found.into_iter().filter(is_here).map(line).collect::<Vec<_>>())
        };
        shown.into_any()
    }
}

/// The rest of `pointer`, if it is `outer` or inside it.
fn within<'a>(pointer: &'a str, outer: &str) -> Option<&'a str> {
    pointer.strip_prefix(outer).filter(|rest| rest.is_empty() || rest.starts_with('/'))
}
