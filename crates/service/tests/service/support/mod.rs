//! A real service on a fresh database of either kind, and shorthands for driving it.
#![allow(dead_code)]

pub mod postgres;
pub mod receiver;
pub mod slack;
mod stored;

use std::{ops::Deref, path::PathBuf, sync::Arc, time::Duration};

use api::{
    Answer, AnswerAction, Approval, ApprovalFilter, ApprovalStatus, NewAgent, Role, SaveProfile,
    Verdict,
};
use countersign_service::{Caller, Error, Person, Service, ServiceConfig};
use policy::Event;
use serde_json::{Value, json};
use sqlx::{AssertSqlSafe, Connection, PgConnection, SqliteConnection};
use tokio::task::JoinHandle;

/// Runs each named `async fn(World)` as a test on SQLite and as another on PostgreSQL.
macro_rules! both {
    ($($test:ident),* $(,)?) => {
        mod sqlite {
            $(#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
            async fn $test() {
                super::$test(crate::support::World::on_sqlite().await).await;
            })*
        }
        mod postgres {
            $(#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
            async fn $test() {
                super::$test(crate::support::World::on_postgres().await).await;
            })*
        }
    };
}

/// Longer than anything takes, even on a machine under heavy load.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// An installation with the user `admin`. It dereferences to its service.
#[derive(Clone)]
pub struct World {
    pub service: Service,
    pub settings: ServiceConfig,
    pub admin: Caller,
    folder: Arc<tempfile::TempDir>,
}

impl Deref for World {
    type Target = Service;

    fn deref(&self) -> &Service {
        &self.service
    }
}

impl World {
    pub async fn on_sqlite() -> Self {
        Self::new(|folder| format!("sqlite://{}/countersign.db", folder.path().display())).await
    }

    pub async fn on_postgres() -> Self {
        Self::new(|_| postgres::new_database()).await
    }

    pub async fn new(url: impl FnOnce(&tempfile::TempDir) -> String) -> Self {
        let folder = Arc::new(tempfile::tempdir().unwrap());
        let settings = ServiceConfig::new(url(&folder));
        let service = Service::open(settings.clone()).await.unwrap();
        let mut world = Self { service, settings, admin: Caller::Operator, folder };
        world.admin = world.person("admin", Role::Admin, &[]).await;
        world
    }

    /// Another server on the same database, with changed settings.
    pub async fn another(&self, configure: impl FnOnce(&mut ServiceConfig)) -> Self {
        let mut settings = self.settings.clone();
        configure(&mut settings);
        Self { service: Service::open(settings.clone()).await.unwrap(), settings, ..self.clone() }
    }

    /// Stops this server and starts it again, with changed settings.
    pub async fn restart(self, configure: impl FnOnce(&mut ServiceConfig)) -> Self {
        self.close().await;
        self.another(configure).await
    }

    /// A path in a folder that lasts as long as the test.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// A new user with no password.
    pub async fn person(&self, name: &str, role: Role, groups: &[&str]) -> Caller {
        let user = from(json!({"name": name, "role": role, "groups": groups}));
        let user = self.create_user(&Caller::Operator, user).await.unwrap();
        Caller::Person(Person { name: user.name, role, groups: user.groups })
    }

    pub async fn try_publish(&self, id: &str, source: &str) -> Result<api::Profile, Error> {
        self.save_profile(
            &self.admin,
            id,
            SaveProfile { source: source.to_owned(), ..SaveProfile::default() },
        )
        .await
    }

    pub async fn publish(&self, id: &str, source: &str) -> api::Profile {
        self.try_publish(id, source).await.unwrap()
    }

    /// Registers an agent from its JSON, as the admin.
    pub async fn register(&self, agent: Value) -> Caller {
        let issued = self.create_agent(&self.admin, from::<NewAgent>(agent)).await.unwrap();
        self.sign_in_with(issued.token.expose()).await
    }

    pub async fn sign_in_with(&self, token: &str) -> Caller {
        self.authenticate(token).await.unwrap()
    }

    /// The agent `bot`, with `source` as its profile `main`.
    pub async fn bot(&self, source: &str) -> Caller {
        self.publish("main", source).await;
        self.register(json!({"name": "bot", "profile": "main"})).await
    }

    pub async fn try_send(&self, agent: &Caller, event: &Event) -> Result<Verdict, Error> {
        self.decide(agent, event.clone(), Duration::ZERO).await
    }

    /// Decides without waiting.
    pub async fn send(&self, agent: &Caller, event: &Event) -> Verdict {
        self.try_send(agent, event).await.unwrap()
    }

    /// Sends a call that must ask, and gives its approval's id.
    pub async fn hold(&self, agent: &Caller, event: &Event) -> String {
        let verdict = self.send(agent, event).await;
        assert_eq!(verdict.decision, policy::Decision::Ask, "{verdict:?}");
        verdict.approval.unwrap().id
    }

    /// Like [`Self::hold`], and goes on waiting in the background.
    pub async fn wait_on(&self, agent: &Caller, event: &Event) -> (String, JoinHandle<Verdict>) {
        let id = self.hold(agent, event).await;
        let (service, agent, event) = (self.service.clone(), agent.clone(), event.clone());
        (id, tokio::spawn(async move { service.decide(&agent, event, PATIENCE).await.unwrap() }))
    }

    /// Answers with the answer's JSON.
    pub async fn reply(&self, person: &Caller, id: &str, answer: Value) -> Result<Approval, Error> {
        self.answer(person, id, from(answer)).await
    }

    pub async fn accept(&self, id: &str) -> Approval {
        self.answer(&self.admin, id, Answer::from(AnswerAction::Accept)).await.unwrap()
    }

    pub async fn approval(&self, id: &str) -> api::ApprovalDetail {
        self.get_approval(&self.admin, id).await.unwrap()
    }

    pub async fn pending(&self) -> Vec<Approval> {
        let filter =
            ApprovalFilter { status: Some(ApprovalStatus::Pending), ..ApprovalFilter::default() };
        self.list_approvals(&self.admin, filter).await.unwrap().items
    }

    /// The first page of the log, for a filter's JSON.
    pub async fn log(&self, filter: Value) -> Vec<api::LogEntry> {
        self.list_decisions(&self.admin, from(filter)).await.unwrap().items
    }

    /// Runs SQL behind the service's back, and gives the first column of its rows, which is text.
    pub async fn sql(&self, statement: &str) -> Vec<String> {
        let (url, statement) = (&self.settings.database_url, AssertSqlSafe(statement));
        if url.starts_with("sqlite") {
            let mut connection = SqliteConnection::connect(url).await.unwrap();
            sqlx::query("PRAGMA busy_timeout = 60000").execute(&mut connection).await.unwrap();
            sqlx::query_scalar(statement).fetch_all(&mut connection).await.unwrap()
        } else {
            let mut connection = PgConnection::connect(url).await.unwrap();
            sqlx::query_scalar(statement).fetch_all(&mut connection).await.unwrap()
        }
    }
}

pub fn from<T: serde::de::DeserializeOwned>(json: Value) -> T {
    serde_json::from_value(json).unwrap()
}

/// A call in the session `s1`, in `/work/app`.
pub fn call(call_id: &str, tool: &str, arguments: Value) -> Event {
    from(
        json!({"session": "s1", "call_id": call_id, "tool": tool, "arguments": arguments, "cwd": "/work/app", "home": "/home/dev"}),
    )
}

pub fn bash(call_id: &str, command: &str) -> Event {
    call(call_id, "Bash", json!({"command": command}))
}

pub fn read(call_id: &str, path: &str) -> Event {
    call(call_id, "Read", json!({"file_path": path}))
}

pub fn in_session(session: &str, event: Event) -> Event {
    Event { session: Some(session.to_owned()), ..event }
}

/// Such as `deny rule`.
pub fn gist(verdict: &impl serde::Serialize) -> String {
    let verdict = json!(verdict);
    ["decision", "cause"].map(|key| verdict[key].as_str().unwrap()).join(" ")
}

/// Such as `404 not_found`.
pub fn refusal<T: std::fmt::Debug>(result: Result<T, Error>) -> String {
    let error = result.unwrap_err();
    format!("{} {}", error.kind().status(), error.code())
}

/// Waits until `condition` holds.
pub async fn eventually(mut condition: impl AsyncFnMut() -> bool) {
    let holds = async {
        while !condition().await {
            tokio::time::sleep(Duration::from_millis(25)).await;
        }
    };
    tokio::time::timeout(PATIENCE, holds).await.expect("the condition never held");
}
