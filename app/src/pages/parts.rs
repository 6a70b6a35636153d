//! Tables, links and other small parts that several pages have.

use api::Timestamp;
use leptos::prelude::*;

use crate::{
    Action, PageRequest,
    ui::{Ago, Card, Confirm, Submit, Visible, url_part},
};

/// `value`, unless it is still the field's [`InitialValue`], which somebody else may have changed since.
pub(super) fn if_changed<T: PartialEq>(value: Option<T>, initial: Option<&T>) -> Option<T> {
    value.filter(|value| Some(value) != initial)
}

/// What a field shows at first, sent along as `drawn:NAME`.
#[component]
pub(super) fn InitialValue(name: &'static str, #[prop(into)] value: String) -> impl IntoView {
    view! { <input type="hidden" name=format!("drawn:{name}") value=value /> }
}

/// A [`Card`] around content that reaches its edges.
pub(super) fn card(title: &'static str, content: impl IntoView) -> AnyView {
    let content = content.into_any();
    view! { <Card title flush=true>{content}</Card> }.into_any()
}

pub(super) fn padded_card(title: &'static str, content: impl IntoView) -> AnyView {
    let content = content.into_any();
    view! { <Card title>{content}</Card> }.into_any()
}

/// A table whose rows become blocks on a phone. An empty heading is for a column of buttons.
pub(super) fn table(headings: &[&'static str], rows: impl IntoIterator<Item = AnyView>) -> AnyView {
    let heading = |&text: &&'static str| match text {
        "" => view! { <th scope="col"><span class="sr-only">"Actions"</span></th> }.into_any(),
        text => view! { <th scope="col">{text}</th> }.into_any(),
    };
    view! {
        <table class="stacks">
            <thead><tr>{headings.iter().map(heading).collect::<Vec<_>>()}</tr></thead>
            <tbody>{rows.into_iter().collect::<Vec<_>>()}</tbody>
        </table>
    }
    .into_any()
}

/// One entry of a `<dl class="facts">`.
pub(super) fn fact(name: &str, value: impl IntoView) -> AnyView {
    view! { <dt><Visible text=name /></dt><dd>{value}</dd> }.into_any()
}

pub(super) fn ago(at: Option<Timestamp>) -> AnyView {
    match at {
        Some(at) => view! { <Ago at=at.as_millisecond() /> }.into_any(),
        None => "never".into_any(),
    }
}

/// The class that lets a long name break anywhere. A table would break short ones too.
pub(super) fn name_class(name: &str) -> &'static str {
    if name.len() > 20 { "long-name" } else { "" }
}

/// A link to the page of `name` under `section`.
pub(super) fn name_link(section: &str, name: &str) -> AnyView {
    let href = format!("{section}/{}", url_part(name));
    view! { <a class=name_class(name) href=href>{name.to_owned()}</a> }.into_any()
}

pub(super) fn plain_name(name: &str) -> AnyView {
    view! { <span class=name_class(name)><Visible text=name /></span> }.into_any()
}

pub(super) fn agent_link(name: &str) -> AnyView {
    name_link("/agents", name)
}

pub(super) fn profile_link(id: Option<&str>) -> AnyView {
    match id {
        Some(id) => name_link("/profiles", id),
        None => view! { <span class="muted">"no profile"</span> }.into_any(),
    }
}

impl PageRequest {
    /// A button that asks `question`, and then offers `verb` to do `action` to `target`.
    pub(super) fn confirmed(
        &self,
        action: Action,
        target: &str,
        verb: &str,
        question: &str,
    ) -> AnyView {
        let yes = format!("Yes, {}", verb.to_lowercase());
        let form = self.form(action, target, view! { <Submit class="danger">{yes}</Submit> });
        view! { <Confirm label=verb question=question>{form}</Confirm> }.into_any()
    }

    /// A link to the rest of a list, if there is more.
    pub(super) fn more_link(&self, next: Option<String>, label: &'static str) -> Option<AnyView> {
        let href = format!("{}?{}", self.path, self.query.query_with("cursor", Some(&next?)));
        Some(view! { <footer><a class="button small" href=href>{label}</a></footer> }.into_any())
    }
}
