//! Buttons and fields.

use std::sync::Arc;

use leptos::prelude::*;

use crate::ui::{Glyph, Icon};

type Handler<T> = Arc<dyn Fn(T) + Send + Sync>;

/// A button under construction.
pub(in crate::profiles) struct Button {
    text: String,
    class: &'static str,
    icon: Option<Glyph>,
    id: Option<String>,
    name: Option<String>,
    pressed: Option<bool>,
}

impl Button {
    pub(in crate::profiles) fn new(class: &'static str, text: impl Into<String>) -> Self {
        Self { text: text.into(), class, icon: None, id: None, name: None, pressed: None }
    }

    /// One that shows only `icon`.
    pub(in crate::profiles) fn symbol(icon: Glyph, name: String) -> Self {
        Self::new("quiet small symbol", "").icon(icon).named(name)
    }

    pub(in crate::profiles) fn icon(self, icon: Glyph) -> Self {
        Self { icon: Some(icon), ..self }
    }

    pub(in crate::profiles) fn id(self, id: impl Into<String>) -> Self {
        Self { id: Some(id.into()), ..self }
    }

    /// A fuller name, for tooltips and screen readers.
    pub(in crate::profiles) fn named(self, name: String) -> Self {
        Self { name: Some(name), ..self }
    }

    pub(in crate::profiles) fn pressed(self, pressed: bool) -> Self {
        Self { pressed: Some(pressed), ..self }
    }

    pub(in crate::profiles) fn on(self, click: impl Fn() + Send + Sync + 'static) -> AnyView {
        self.view(Box::new(click))
    }

    fn view(self, click: Box<dyn Fn() + Send + Sync>) -> AnyView {
        view! {
            <button
                type="button"
                class=self.class
                id=self.id
                title=self.name.clone()
                aria-label=self.name
                aria-pressed=self.pressed.map(|pressed| pressed.to_string())
                on:click=move |_| click()
            >
                {self.icon.map(|glyph| view! { <Icon glyph /> })}
                {self.text}
            </button>
        }
        .into_any()
    }
}

/// A labelled form control under construction. It starts with `value` and then keeps its own.
pub(in crate::profiles) struct Control {
    pub(in crate::profiles) id: String,
    pub(in crate::profiles) label: String,
    pub(in crate::profiles) value: String,
    pub(in crate::profiles) example: &'static str,
    pub(in crate::profiles) hint: &'static str,
    /// Whether the label is only for screen readers, as in the later rows of a list.
    pub(in crate::profiles) is_bare: bool,
    /// Whether it holds prose and not code.
    pub(in crate::profiles) is_prose: bool,
}

impl Control {
    pub(in crate::profiles) fn new(
        id: impl Into<String>,
        label: impl Into<String>,
        value: impl Into<String>,
    ) -> Self {
        let (id, label, value) = (id.into(), label.into(), value.into());
        Self { id, label, value, example: "", hint: "", is_bare: false, is_prose: false }
    }

    pub(in crate::profiles) fn example(self, example: &'static str) -> Self {
        Self { example, ..self }
    }

    pub(in crate::profiles) fn hint(self, hint: &'static str) -> Self {
        Self { hint, ..self }
    }

    pub(in crate::profiles) fn bare(self, is_bare: bool) -> Self {
        Self { is_bare, ..self }
    }

    pub(in crate::profiles) fn prose(self) -> Self {
        Self { is_prose: true, ..self }
    }

    pub(in crate::profiles) fn line(
        self,
        changed: impl Fn(String) + Send + Sync + 'static,
    ) -> AnyView {
        self.typed("input", Arc::new(changed))
    }

    pub(in crate::profiles) fn lines(
        self,
        changed: impl Fn(String) + Send + Sync + 'static,
    ) -> AnyView {
        self.typed("textarea", Arc::new(changed))
    }

    /// `options` are values with their labels.
    pub(in crate::profiles) fn select(
        self,
        options: &[(&str, &str)],
        changed: impl Fn(String) + Send + Sync + 'static,
    ) -> AnyView {
        self.chosen(options, Arc::new(changed))
    }

    pub(in crate::profiles) fn check(
        self,
        changed: impl Fn(bool) + Send + Sync + 'static,
    ) -> AnyView {
        self.ticked(Arc::new(changed))
    }

    fn typed(self, tag: &'static str, changed: Handler<String>) -> AnyView {
        let attributes = view! {
            <{..}
                id=self.id.clone()
                class=if self.is_prose { "" } else { "mono" }
                placeholder=self.example
                aria-describedby=self.hint_id()
                autocomplete="off"
                autocapitalize="off"
                spellcheck="false"
                prop:value=self.value.clone()
                on:input=move |event: web_sys::Event| changed(event_target_value(&event))
            />
        };
        self.labelled(match tag {
            "input" => leptos::html::input().add_any_attr(attributes).into_any(),
            _ => leptos::html::textarea().add_any_attr(attributes).into_any(),
        })
    }

    fn chosen(self, options: &[(&str, &str)], changed: Handler<String>) -> AnyView {
        let unlisted = options.iter().all(|(value, _)| *value != self.value);
        let unlisted = unlisted.then_some((self.value.as_str(), self.value.as_str()));
        let option = |(value, label): (&str, &str)| {
            view! { <option value=value.to_owned() selected=value == self.value>{label.to_owned()}</option> }
        };
        let options: Vec<_> = options.iter().copied().chain(unlisted).map(option).collect();
        let select = view! {
            <select
                id=self.id.clone()
                aria-describedby=self.hint_id()
                on:change=move |event| changed(event_target_value(&event))
            >
                {options}
            </select>
        };
        self.labelled(select.into_any())
    }

    fn ticked(self, changed: Handler<bool>) -> AnyView {
        view! {
            <label class="check">
                <input
                    type="checkbox"
                    id=self.id
                    checked=self.value == "true"
                    on:change=move |event| changed(event_target_checked(&event))
                />
                {self.label}
            </label>
        }
        .into_any()
    }

    fn hint_id(&self) -> Option<String> {
        (!self.hint.is_empty()).then(|| format!("{}-hint", self.id))
    }

    fn labelled(self, control: AnyView) -> AnyView {
        let hint = self.hint_id().map(|id| view! { <p class="hint" id=id>{self.hint}</p> });
        view! {
            <div class="field">
                <label for=self.id class=if self.is_bare { "sr-only" } else { "" }>{self.label}</label>
                {control}
                {hint}
            </div>
        }
        .into_any()
    }
}
