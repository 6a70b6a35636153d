//! A request, as the server's side of the console sees it.

use std::str::FromStr;

use api::Role;
use http::request::Parts;
use leptos::prelude::*;
use service::{Caller, Service, Visitor};

use crate::{Failure, shell::Viewer};

/// Who asks for which page, and what they posted to it.
#[derive(Clone)]
pub struct Visit {
    pub(crate) service: Service,
    pub(crate) caller: Caller,
    pub(crate) visitor: Visitor,
    pub(crate) path: String,
    pub(crate) query: Fields,
    pub(crate) posted: Fields,
    /// What to show in the posted form, when the page is drawn as the answer to it.
    pub(crate) outcome: Option<String>,
}

impl Visit {
    /// Reads a request that has passed the server's authentication.
    pub fn new(service: Service, request: &Parts) -> Result<Self, Failure> {
        let (Some(caller), Some(visitor)) = (request.extensions.get(), request.extensions.get())
        else {
            return Err(no_request());
        };
        Ok(Self {
            service,
            caller: Caller::clone(caller),
            visitor: Visitor::clone(visitor),
            path: request.uri.path().to_owned(),
            query: Fields::parse(request.uri.query().unwrap_or_default().as_bytes()),
            posted: Fields::default(),
            outcome: None,
        })
    }

    /// Adds the body of a form.
    pub fn with_form(self, body: &[u8]) -> Self {
        Self { posted: Fields::parse(body), ..self }
    }

    /// Adds the markup that the posted form is to show.
    pub fn with_outcome(self, html: String) -> Self {
        Self { outcome: Some(html), ..self }
    }

    /// Whether a person must sign in before they can have this page.
    pub fn must_sign_in(&self) -> bool {
        self.viewer().is_none() && !matches!(self.path.as_str(), "/sign-in" | "/setup")
    }

    /// The visit of a server function, as if to the page at `url`.
    pub(crate) fn at(url: &str) -> Result<Self, Failure> {
        let (Some(service), Some(request)) = (use_context(), use_context::<Parts>()) else {
            return Err(no_request());
        };
        let (path, query) = url.split_once('?').unwrap_or((url, ""));
        let query = Fields::parse(query.as_bytes());
        Ok(Self { path: path.to_owned(), query, ..Self::new(service, &request)? })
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
pub(crate) fn backend() -> Result<(Service, Caller), Failure> {
    Visit::at("/").map(|visit| (visit.service, visit.caller))
}

fn no_request() -> Failure {
    Failure::new(500, "internal", "The console was reached without authentication.")
}

/// The names and values of a query or a form.
#[derive(Clone, Default)]
pub(crate) struct Fields(pub(crate) Vec<(String, String)>);

impl Fields {
    fn parse(encoded: &[u8]) -> Self {
        Self(serde_urlencoded::from_bytes(encoded).unwrap_or_default())
    }

    pub(crate) fn all(&self, name: &str) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// The value exactly as it was sent.
    pub(crate) fn exact(&self, name: &str) -> Option<&str> {
        self.all(name).next()
    }

    /// The value without the space around it, unless that leaves nothing.
    pub(crate) fn get(&self, name: &str) -> Option<String> {
        self.exact(name).map(str::trim).filter(|value| !value.is_empty()).map(str::to_owned)
    }

    /// Like [`Self::get`], with an absent value as empty.
    pub(crate) fn text(&self, name: &str) -> String {
        self.get(name).unwrap_or_default()
    }

    /// What the form showed in the field when it was drawn, if it says.
    pub(crate) fn as_drawn(&self, name: &str) -> Option<&str> {
        self.exact(&format!("drawn:{name}"))
    }

    /// Without the fields that were left as drawn, which somebody else may have changed since.
    pub(crate) fn changed(&self) -> Self {
        let is_changed = |(name, value): &&(String, String)| self.as_drawn(name) != Some(value);
        Self(self.0.iter().filter(is_changed).cloned().collect())
    }

    pub(crate) fn secret(&self, name: &str) -> api::Secret {
        self.exact(name).unwrap_or_default().into()
    }

    pub(crate) fn parsed<T: FromStr>(&self, name: &str) -> Result<Option<T>, Failure> {
        let invalid = |value: &str| Failure::invalid(format!("`{value}` is not a valid {name}."));
        self.get(name).map(|value| value.parse().map_err(|_| invalid(&value))).transpose()
    }

    pub(crate) fn required<T: FromStr>(&self, name: &str) -> Result<T, Failure> {
        self.parsed(name)?.ok_or_else(|| Failure::invalid(format!("The {name} is missing.")))
    }

    /// These fields as a query, with `name` set to `value` or left out.
    pub(crate) fn query_with(&self, name: &str, value: Option<&str>) -> String {
        let kept = self.0.iter().filter(|(key, value)| key != name && !value.is_empty());
        let pairs = kept.map(|(key, value)| (key.as_str(), value.as_str()));
        let pairs: Vec<_> = pairs.chain(value.map(|value| (name, value))).collect();
        serde_urlencoded::to_string(pairs).unwrap_or_default()
    }
}

/// `url` if a redirect to it stays on this server, else the queue.
pub fn local_url(url: Option<&str>) -> &str {
    let is_plain = |url: &str| url.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
    url.filter(|url| url.starts_with('/') && !url.starts_with("//") && is_plain(url)).unwrap_or("/")
}
