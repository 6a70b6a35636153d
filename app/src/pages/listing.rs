//! A list that is searched, and shown a page at a time.

use leptos::prelude::*;

use crate::{
    PageRequest,
    ui::{Empty, Submit, Visible},
};

pub(super) const PAGE_SIZE: u32 = 50;

impl PageRequest {
    /// The search field. `kept` names the filter that only links set, which a search stays within.
    pub(super) fn search_form(&self, example: &'static str, kept: &'static str) -> AnyView {
        let within = self.query.get(kept).map(|value| {
            let text = format!("Only {kept} {value}");
            view! { <input type="hidden" name=kept value=value /><span class="tag long-name"><Visible text /></span> }
        });
        let clear = (self.query.get("q").is_some() || within.is_some())
            .then(|| view! { <a class="button quiet" href=self.path.clone()>"Clear"</a> });
        view! {
            <form id="filters" class="row list-search" method="get" role="search">
                <input id="filter-q" class="grow" type="search" name="q" value=self.query.text("q") aria-label="Search" placeholder=example />
                <Submit id="filter-apply">"Search"</Submit>
                {within}
                {clear}
            </form>
        }
        .into_any()
    }

    /// Stands in for a list that is empty only because of these filters, or because it is read to its end.
    pub(super) fn nothing_found(&self, filters: &[&str]) -> Option<AnyView> {
        let is_given = |name: &str| self.query.get(name).is_some();
        let title = match filters.iter().any(|name| is_given(name)) {
            _ if is_given("cursor") => "No more",
            true => "Nothing matches",
            false => return None,
        };
        let href = self.path.clone();
        Some(
            view! { <Empty title><p><a href=href>"Show the whole list"</a></p></Empty> }.into_any(),
        )
    }

    /// Links to the list's first page and to its next, where there are such.
    pub(super) fn page_links(&self, next: Option<String>) -> Option<AnyView> {
        let link = |cursor: Option<&str>, label: &'static str| {
            let url = format!("{}?{}", self.path, self.query.query_with("cursor", cursor));
            view! { <a class="button small" href=url.trim_end_matches('?').to_owned()>{label}</a> }
        };
        let first = self.query.get("cursor").map(|_| link(None, "First page"));
        let next = next.map(|cursor| link(Some(&cursor), "Next page"));
        (first.is_some() || next.is_some())
            .then(|| view! { <footer class="row">{first}{next}</footer> }.into_any())
    }
}
