use std::sync::LazyLock;

use reqwest::{
    Method,
    blocking::{self, Body, RequestBuilder},
    header::{HeaderMap, HeaderName},
    redirect,
};
use serde_json::{Value, json};

use super::{PASSWORD, PATIENCE, call, eventually, text};

static HTTP: LazyLock<blocking::Client> = LazyLock::new(|| {
    #[allow(deprecated, reason = "ring is the provider that the whole workspace builds")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let builder = blocking::Client::builder().no_proxy().redirect(redirect::Policy::none());
    // Servers come and go on reused ports, so no connection is kept.
    builder.pool_max_idle_per_host(0).timeout(PATIENCE).build().unwrap()
});

/// Sends the same headers to one server with each request.
#[derive(Clone)]
pub struct Client {
    pub base: String,
    headers: HeaderMap,
}

impl Client {
    pub fn new(base: &str) -> Self {
        Self { base: base.to_owned(), headers: HeaderMap::new() }
    }

    pub fn with(&self, header: &'static str, value: &str) -> Self {
        let mut client = self.clone();
        client.headers.insert(HeaderName::from_static(header), value.parse().unwrap());
        client
    }

    pub fn bearing(&self, token: &str) -> Self {
        self.with("authorization", &format!("Bearer {token}"))
    }

    /// The same caller, at another server.
    pub fn at(&self, server: &super::Server) -> Self {
        Self { base: server.base.clone(), ..self.clone() }
    }

    pub fn request(&self, method: &str, path: &str) -> RequestBuilder {
        let method = Method::from_bytes(method.as_bytes()).unwrap();
        HTTP.request(method, format!("{}{path}", self.base)).headers(self.headers.clone())
    }

    /// Fails only when no whole response came.
    pub fn attempt(
        &self,
        method: &str,
        path: &str,
        body: impl Into<Body>,
    ) -> reqwest::Result<Reply> {
        let response = self.request(method, path).body(body).send()?;
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        Ok(Reply { status, headers, text: response.text()? })
    }

    pub fn send(&self, method: &str, path: &str, body: impl Into<Body>) -> Reply {
        self.attempt(method, path, body).unwrap()
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send("GET", path, "")
    }

    pub fn delete(&self, path: &str) -> Reply {
        self.send("DELETE", path, "")
    }

    pub fn post(&self, path: &str, body: Value) -> Reply {
        self.send("POST", path, body.to_string())
    }

    pub fn patch(&self, path: &str, body: Value) -> Reply {
        self.send("PATCH", path, body.to_string())
    }

    #[track_caller]
    pub fn items(&self, path: &str) -> Vec<Value> {
        self.get(path).ok()["items"].as_array().unwrap().clone()
    }

    #[track_caller]
    pub fn decide(&self, event: Value) -> Value {
        self.post("/v1/decide", event).ok()
    }

    /// Makes a call that asks, and returns its approval's id.
    #[track_caller]
    pub fn ask(&self, id: &str) -> String {
        text(&self.decide(call("Deploy", id))["approval"]["id"]).to_owned()
    }

    pub fn wait_for(&self, id: &str) -> Reply {
        self.post("/v1/decide?wait=100", call("Deploy", id))
    }

    pub fn answer(&self, approval: &str, action: &str) -> Reply {
        self.post(&format!("/v1/approvals/{approval}/answer"), json!({"action": action}))
    }

    /// The ids of the pending approvals, once there are `count`.
    pub fn pending(&self, count: usize) -> Vec<String> {
        let list = || self.items("/v1/approvals?status=pending");
        eventually("the calls are in the queue", || list().len() == count);
        list().iter().map(|approval| text(&approval["id"]).to_owned()).collect()
    }

    /// As an admin, registers an agent with the profile `test`.
    #[track_caller]
    pub fn new_agent(&self, name: &str, owner: &str) -> Self {
        let new = json!({"name": name, "profile": "test", "owner": owner});
        self.bearing(text(&self.post("/v1/agents", new).ok()["token"]))
    }

    pub fn try_password(&self, name: &str, password: &str) -> Reply {
        self.post("/v1/session", json!({"name": name, "password": password}))
    }

    /// A browser on one of the console's pages, signed in as `name`.
    #[track_caller]
    pub fn browser(&self, name: &str) -> Self {
        let page = Self::new(&self.base).with("sec-fetch-site", "same-origin");
        page.with("cookie", &page.try_password(name, PASSWORD).cookies())
    }

    /// As an admin, makes an account and returns a client with an API token of theirs.
    #[track_caller]
    pub fn new_person(&self, name: &str, role: &str) -> Self {
        self.post("/v1/users", json!({"name": name, "role": role, "password": PASSWORD})).ok();
        let issued = self.browser(name).post("/v1/tokens", json!({"name": "tests"})).ok();
        self.bearing(text(&issued["token"]))
    }

    pub fn start_login(&self) -> Value {
        Self::new(&self.base).post("/v1/logins", json!({"device": "laptop"})).ok()
    }

    /// Goes through the device flow as this person, and returns a client with its token.
    pub fn enrol(&self) -> Self {
        let login = self.start_login();
        let answer = format!("/v1/logins/{}/answer", text(&login["code"]));
        self.post(&answer, json!({"confirm": true})).ok();
        let claimed = self.post("/v1/logins/claim", json!({"secret": login["secret"]})).ok();
        self.bearing(text(&claimed["token"]))
    }
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

impl Reply {
    /// The body of a success; null if it is not JSON.
    #[track_caller]
    pub fn ok(&self) -> Value {
        assert!((200..300).contains(&self.status), "{} {}", self.status, self.text);
        serde_json::from_str(&self.text).unwrap_or_default()
    }

    /// The RFC 9457 document, which must have this status and code.
    #[track_caller]
    pub fn problem(&self, status: u16, code: &str) -> Value {
        assert_eq!(self.status, status, "{}", self.text);
        assert_eq!(self.header("content-type"), "application/problem+json");
        let problem: Value = serde_json::from_str(&self.text).unwrap();
        assert_eq!((&problem["status"], text(&problem["code"])), (&json!(status), code));
        assert!(!text(&problem["title"]).is_empty() && !text(&problem["detail"]).is_empty());
        problem
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    /// What a browser would send back.
    pub fn cookies(&self) -> String {
        let set = self.headers.get_all("set-cookie").into_iter();
        let pairs = set.map(|cookie| cookie.to_str().unwrap().split(';').next().unwrap());
        pairs.collect::<Vec<_>>().join("; ")
    }
}
