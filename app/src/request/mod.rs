//! A request, as the server's side of the console sees it.

mod fields;

use api::Role;
pub(crate) use fields::{Fields, Trimmed};
use http::request::Parts;
use leptos::prelude::*;
use policy::time::Zone;
use service::{Caller, Service, Visitor};

use crate::{Action, Failure, context::Viewer};

/// Who asks for which page, and what they posted from it.
#[derive(Clone)]
pub(crate) struct PageRequest {
    pub(crate) service: Service,
    pub(crate) caller: Caller,
    pub(crate) visitor: Visitor,
    /// The reader's, as their browser says; UTC until it has.
    pub(crate) zone: Zone,
    /// The path with the query.
    pub(crate) url: String,
    pub(crate) path: String,
    pub(crate) query: Fields,
    pub(crate) posted: Fields,
    /// The name or id of what the posted form is about.
    pub(crate) target: String,
    /// The form that was posted and what to show in it, when the page is rendered as the answer.
    pub(crate) outcome: Option<(Action, String)>,
}

impl PageRequest {
    /// Reads a request that has passed the server's authentication.
    pub(crate) fn new(service: Service, parts: &Parts) -> Result<Self, Failure> {
        let (Some(caller), Some(visitor)) = (parts.extensions.get(), parts.extensions.get()) else {
            return Err(no_request());
        };
        let request = Self {
            service,
            caller: Caller::clone(caller),
            visitor: Visitor::clone(visitor),
            zone: zone(parts).unwrap_or(Zone::UTC),
            url: String::new(),
            path: String::new(),
            query: Fields::default(),
            posted: Fields::default(),
            target: String::new(),
            outcome: None,
        };
        Ok(request.at(parts.uri.path_and_query().map_or("/", |it| it.as_str())))
    }

    /// The request of a server function.
    pub(crate) fn current() -> Result<Self, Failure> {
        let (Some(service), Some(parts)) = (use_context(), use_context::<Parts>()) else {
            return Err(no_request());
        };
        Self::new(service, &parts)
    }

    /// As if it were for the page at `url`.
    pub(crate) fn at(self, url: &str) -> Self {
        let (path, query) = url.split_once('?').unwrap_or((url, ""));
        let query = Fields::new(query.as_bytes());
        Self { url: url.to_owned(), path: path.to_owned(), query, ..self }
    }

    /// Adds the body of a form, which names the page that it was on.
    pub(crate) fn with_form(self, body: &[u8]) -> Self {
        let posted = Fields::new(body);
        let request = self.at(local_url(posted.exact("_page")));
        Self { target: posted.text("target"), posted, ..request }
    }

    /// Whether a person must sign in before they can have this page.
    pub(crate) fn must_sign_in(&self) -> bool {
        self.viewer().is_none() && !matches!(self.path.as_str(), "/sign-in" | "/setup")
    }

    pub(crate) fn viewer(&self) -> Option<Viewer> {
        match &self.caller {
            Caller::Person(person) => Some(Viewer { name: person.name.clone(), role: person.role }),
            _ => None,
        }
    }

    /// For hiding controls that would be refused. The service does the refusing.
    pub(crate) fn has_role(&self, roles: &[Role]) -> bool {
        self.viewer().is_some_and(|viewer| roles.contains(&viewer.role))
    }

    pub(crate) fn is_admin(&self) -> bool {
        self.has_role(&[Role::Admin])
    }
}

/// The service and the caller, inside a server function.
pub(crate) fn service_and_caller() -> Result<(Service, Caller), Failure> {
    PageRequest::current().map(|request| (request.service, request.caller))
}

/// From the cookie that `start.js` sets.
fn zone(parts: &Parts) -> Option<Zone> {
    let lines = parts.headers.get_all(http::header::COOKIE).iter();
    let mut cookies = lines.filter_map(|line| line.to_str().ok()).flat_map(|line| line.split(';'));
    let name = cookies.find_map(|cookie| cookie.trim().strip_prefix("countersign_zone="))?;
    Zone::named(name).ok()
}

fn no_request() -> Failure {
    Failure::new(500, "internal", "The console was reached without authentication.")
}

/// `url` if a redirect to it stays on this server, else the queue.
pub(crate) fn local_url(url: Option<&str>) -> &str {
    let is_plain = |url: &str| url.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
    url.filter(|url| url.starts_with('/') && !url.starts_with("//") && is_plain(url)).unwrap_or("/")
}
