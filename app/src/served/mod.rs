//! Shows what the server has drawn, and keeps it current.

mod patch;

use std::time::Duration;

use leptos::{prelude::*, server_fn::codec::Json};
use leptos_router::hooks::use_location;
use serde::{Deserialize, Serialize};
use web_sys::Element;

use crate::{
    Failure, dom,
    forms::on_reply,
    live::{Latest, Topic},
    recall,
    shell::{set_title, toast},
    ui::time,
};

/// A page's content. All text in `html` is escaped.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Drawn {
    pub(crate) title: String,
    pub(crate) html: String,
}

/// A page that is missing or refused is drawn too, saying so.
#[server(endpoint = "draw_page", input = Json)]
async fn draw_page(url: String) -> Result<Drawn, Failure> {
    Ok(crate::pages::draw(&crate::Visit::at(&url)?).await.drawn)
}

/// Whichever page the address names.
#[component]
pub(crate) fn ServedPage() -> impl IntoView {
    let location = use_location();
    let url =
        Memo::new(move |_| Some(format!("{}?{}", location.pathname.get(), location.search.get())));
    let first = use_context::<Drawn>().unwrap_or_default();
    keep_drawn("#page", url, set_title);
    view! { <div id="page" inner_html=first.html></div> }
}

/// Keeps the element that `selector` names filled with the page at `url`, or empty.
pub(crate) fn keep_drawn(selector: &'static str, url: Memo<Option<String>>, on_title: fn(String)) {
    let hydrating = Owner::current_shared_context().is_some_and(|it| it.during_hydration());
    let shown = StoredValue::new(url.get_untracked().filter(|_| hydrating));
    let region = Region { selector, url, shown, on_title };
    let latest = Latest::default();

    let fetches = latest.clone();
    Effect::new(move |ran_before: Option<()>| {
        url.track();
        on_reply();
        if ran_before.is_some() || !region.is_current() {
            region.retire_if_stale();
            fetches.run(region.refresh(Cause::Person));
        }
    });
    for topic in Topic::ALL {
        let fetches = latest.clone();
        Effect::new(move |ran_before: Option<()>| {
            topic.track();
            if ran_before.is_some() && region.follows(topic) {
                region.refresh_when_unread(fetches.clone());
            }
        });
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Cause {
    Person,
    Change,
}

#[derive(Clone, Copy)]
struct Region {
    selector: &'static str,
    url: Memo<Option<String>>,
    /// The page that it holds now.
    shown: StoredValue<Option<String>>,
    on_title: fn(String),
}

impl Region {
    /// Nothing once the region has left the page.
    fn wanted(self) -> Option<String> {
        self.url.try_get_untracked().flatten()
    }

    fn is_current(self) -> bool {
        self.shown.try_get_value() == Some(self.wanted())
    }

    fn has(self, selector: &str) -> bool {
        dom::find(&format!("{} {selector}", self.selector)).is_some()
    }

    fn follows(self, topic: Topic) -> bool {
        !self.is_current() || self.has(&format!("[data-follows~={}]", topic.name()))
    }

    /// Stops anyone from answering the last page while the next is on its way.
    fn retire_if_stale(self) {
        let Some(root) = dom::find(self.selector).filter(|_| !self.is_current()) else { return };
        self.shown.set_value(None);
        if self.wanted().is_none() {
            root.set_inner_html("");
        }
        for form in dom::find_all(&format!("{} form[method=post]", self.selector)) {
            _ = form.set_attribute("inert", "");
        }
    }

    /// A list that grows at the top stands still while someone reads it.
    fn refresh_when_unread(self, fetches: Latest) {
        let Some(root) = dom::find(self.selector) else { return };
        let scrolled = window().scroll_y().is_ok_and(|y| y > 0.0);
        let pointed_at = self.has("[data-tail]:is(:hover, :focus-within)");
        if !(self.has("[data-tail]") && (scrolled || pointed_at)) {
            fetches.run(self.refresh(Cause::Change));
        } else if !root.has_attribute("data-held") {
            _ = root.set_attribute("data-held", "");
            let retry = move || {
                _ = root.remove_attribute("data-held");
                self.refresh_when_unread(fetches);
            };
            set_timeout(retry, Duration::from_millis(500));
        }
    }

    async fn refresh(self, cause: Cause) {
        let Some(url) = self.wanted() else { return };
        let drawn = draw_page(url.clone()).await;
        let Some(root) = dom::find(self.selector).filter(|_| self.wanted().as_ref() == Some(&url))
        else {
            return;
        };
        match drawn {
            Ok(drawn) => self.show(root, url, drawn),
            Err(failure) if cause == Cause::Person => toast(failure.message),
            // The shell shows the lost connection, and getting it back brings another try.
            Err(_) => {}
        }
    }

    fn show(self, root: Element, url: String, drawn: Drawn) {
        let focus = patch::Focus::note();
        if !self.is_current() {
            root.set_inner_html(&drawn.html);
            self.shown.set_value(Some(url));
            dom::let_settle(root);
        } else if patch::patch(&root, &drawn.html) {
            dom::let_settle(root);
        }
        recall::fill_fields();
        focus.restore();
        time::reword_all();
        (self.on_title)(drawn.title);
    }
}
