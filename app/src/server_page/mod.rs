//! Shows what the server has rendered, and keeps it current.

mod patch;

use std::time::Duration;

use leptos::prelude::*;
use leptos_router::hooks::use_location;
use web_sys::Element;

use crate::{
    dom,
    fetch::fetch,
    forms::{on_reply, reset_sent_forms, restore_drafts},
    live::{SerialFetches, Topic},
    messages::{set_title, toast},
    props::{EditorIsland, Island},
    rendered_page::{PageState, RenderedPage},
    ui::time,
};

/// What an approval shows once this person has no more to answer.
const RESULT: &str = ".approval .result";

/// The page that a region holds. There is none while the next is on its way.
#[derive(Clone)]
pub(crate) struct Shown {
    url: String,
    state: PageState,
}

/// Whichever page the address names, with its island.
#[component]
pub(crate) fn ServerPage<F>(render_island: F) -> impl IntoView
where
    F: Fn(Island) -> AnyView + Copy + Send + Sync + 'static,
{
    let location = use_location();
    let address = move || format!("{}?{}", location.pathname.get(), location.search.get());
    let (html, state) = use_context::<RenderedPage>().map(|it| (it.html, it.state)).unzip();
    let first = SharedValue::new(|| state).into_inner();
    let shown = RwSignal::new(first.map(|state| Shown { url: untrack(address), state }));

    let url = Memo::new(move |_| {
        let address = address();
        let shown = shown.read_untracked();
        let serving = shown.as_ref().filter(|shown| shown.serves(&address));
        Some(serving.map_or(address, |shown| shown.url.clone()))
    });
    keep_rendered("#page", url, shown);
    Effect::new(move || shown.read().iter().for_each(|it| set_title(it.state.title.clone())));

    // Keyed by its page, so that an island lasts while that is fetched again.
    let island = move || {
        let shown = shown.get();
        Vec::from_iter(shown.and_then(|Shown { url, state }| Some((url, state.island?))))
    };
    view! {
        <div id="page" inner_html=html.unwrap_or_default()></div>
        <For each=island key=|(url, _)| url.clone() children=move |(_, island)| render_island(island) />
    }
}

impl Shown {
    /// Whether its island follows the change to `url` by itself.
    fn serves(&self, url: &str) -> bool {
        fn parts(url: &str) -> (&str, Option<&str>) {
            let (path, query) = url.split_once('?').unwrap_or((url, ""));
            (path, query.split('&').find(|pair| pair.starts_with("version=")))
        }
        let follows_query = matches!(
            self.state.island,
            Some(Island::Queue(_) | Island::Editor(EditorIsland::Edit(_)))
        );
        follows_query && parts(&self.url) == parts(url)
    }
}

/// Keeps the element that `selector` names filled with the page at `url`, or empty.
pub(crate) fn keep_rendered(
    selector: &'static str,
    url: Memo<Option<String>>,
    shown: RwSignal<Option<Shown>>,
) {
    let region = Region { selector, url, shown, is_paused: StoredValue::new(false) };
    let latest = SerialFetches::default();

    let fetches = latest.clone();
    Effect::new(move |ran_before: Option<()>| {
        url.track();
        on_reply();
        // An island that is the whole page fetches for itself.
        if !region.is_current() || (ran_before.is_some() && region.has("*")) {
            region.disable_if_stale();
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
    shown: RwSignal<Option<Shown>>,
    is_paused: StoredValue<bool>,
}

impl Region {
    /// Nothing once the region has left the page.
    fn wanted(self) -> Option<String> {
        self.url.try_get_untracked().flatten()
    }

    fn is_current(self) -> bool {
        let url = self.shown.try_with_untracked(|shown| shown.as_ref().map(|it| it.url.clone()));
        url == Some(self.wanted())
    }

    fn state_is(self, test: impl FnOnce(&PageState) -> bool) -> bool {
        let shown = self.shown.try_read_untracked();
        shown.is_some_and(|shown| shown.as_ref().is_some_and(|shown| test(&shown.state)))
    }

    fn has(self, selector: &str) -> bool {
        dom::find(&format!("{} {selector}", self.selector)).is_some()
    }

    fn follows(self, topic: Topic) -> bool {
        !self.is_current() || self.state_is(|state| state.follows.contains(&topic))
    }

    /// Stops anyone from answering the last page while the next is on its way.
    fn disable_if_stale(self) {
        let Some(root) = dom::find(self.selector).filter(|_| !self.is_current()) else { return };
        self.shown.set(None);
        if self.wanted().is_none() {
            root.set_inner_html("");
        }
        for form in dom::find_all(&format!("{} form[method=post]", self.selector)) {
            _ = form.set_attribute("inert", "");
        }
    }

    /// A list that grows at the top stands still while someone reads it.
    fn refresh_when_unread(self, fetches: SerialFetches) {
        let Some(root) = dom::find(self.selector) else { return };
        let scrolled = window().scroll_y().is_ok_and(|y| y > 0.0);
        let pointed_at = self.has(".log:is(:hover, :focus-within)");
        if !(self.state_is(|state| state.has_tail) && (scrolled || pointed_at)) {
            fetches.run(self.refresh(Cause::Change));
        } else if !std::mem::replace(&mut self.is_paused.write_value(), true) {
            dom::set_class(&root, "paused", true);
            let retry = move || {
                self.is_paused.try_set_value(false);
                dom::set_class(&root, "paused", false);
                self.refresh_when_unread(fetches);
            };
            set_timeout(retry, Duration::from_millis(500));
        }
    }

    async fn refresh(self, cause: Cause) {
        let Some(url) = self.wanted() else { return };
        let rendered = fetch(&url, None).await;
        let Some(root) = dom::find(self.selector).filter(|_| self.wanted().as_ref() == Some(&url))
        else {
            return;
        };
        match rendered {
            Ok(rendered) => self.show(root, url, rendered),
            Err(failure) if cause == Cause::Person => toast(failure.message),
            // The shell shows the lost connection, and getting it back brings another try.
            Err(_) => {}
        }
    }

    fn show(self, root: Element, url: String, RenderedPage { html, state }: RenderedPage) {
        let focus = patch::Focus::note();
        let was_unanswered = self.is_current() && !self.has(RESULT);
        reset_sent_forms();
        let is_new = !self.is_current();
        if !(self.is_current() && self.state_is(|shown| shown.revision == state.revision)) {
            root.set_inner_html(&html);
            dom::block_clicks_briefly(root);
        } else if patch::patch(&root, &html) {
            dom::block_clicks_briefly(root);
        }
        self.shown.set(Some(Shown { url, state }));
        restore_drafts();
        focus.restore();
        if is_new {
            // A browser does this itself only for a page that it loads.
            dom::focus(&format!("{} [autofocus]", self.selector));
        }
        time::reword_all();
        if was_unanswered && self.has(RESULT) {
            self.scroll_to_result();
        }
    }

    /// The answers are at an approval's foot, and what came of them is at its head.
    fn scroll_to_result(self) {
        let Some(approval) = dom::find(&format!("{} .approval", self.selector)) else { return };
        approval.set_scroll_top(0);
        if approval.get_bounding_client_rect().top() < 0.0 && self.selector == "#page" {
            window().scroll_to_with_x_and_y(0.0, 0.0);
        }
    }
}
