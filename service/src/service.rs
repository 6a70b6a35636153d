//! Starting and stopping.

use std::{
    ops::Deref,
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use api::Count;
use serde_json::json;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use crate::{
    Caller, Error, Result, Settings,
    accounts::Accounts,
    agents::Standings,
    checks::Checks,
    db::Db,
    decide::{Admission, Keys, Places, Turns, Writer},
    feed::Feed,
    log::Head,
    profiles::Rulebooks,
    webhooks::Webhooks,
};

/// One server's handle on an installation. Clones share everything.
#[derive(Clone)]
pub struct Service(pub(crate) Arc<Shared>);

/// What the clones of a [`Service`] share. It has no public face.
#[doc(hidden)]
pub struct Shared {
    pub(crate) settings: Settings,
    accounts: Accounts,
    pub(crate) checks: Checks,
    pub(crate) webhooks: Webhooks,
    pub(crate) keys: Keys,
    pub(crate) standings: Standings,
    pub(crate) rulebooks: Rulebooks,
    pub(crate) places: Places,
    pub(crate) admission: Admission,
    pub(crate) turns: Turns,
    pub(crate) writer: Writer,
    /// Cancelled when waiting calls and streams should end.
    pub(crate) draining: CancellationToken,
    /// Whether the last attempt to write the log failed, as it does when the disk is full.
    pub(crate) log_is_failing: AtomicBool,
    stopping: CancellationToken,
    tasks: TaskTracker,
    db: Db,
    feed: Feed,
}

#[doc(hidden)]
impl Deref for Service {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}

impl Service {
    /// Opens the database, migrating it if need be, and starts the work that a server does in the
    /// background. A new installation gets the coding starter.
    pub async fn open(settings: Settings) -> Result<Self> {
        let service = Self::assemble(settings).await?;
        service.seed_starter().await?;
        let sender = service.clone();
        service.run_in_background(async move { sender.webhooks.deliver(sender.db()).await });
        service.run_in_background(service.clone().follow());
        service.start_housekeeping();
        Ok(service)
    }

    /// Opens the database for a command that runs beside the server, or without one. It runs no
    /// checks and calls no webhooks, and so needs none of their secrets.
    pub async fn open_offline(settings: Settings) -> Result<Self> {
        Self::assemble(Settings { checks: Default::default(), webhooks: Vec::new(), ..settings })
            .await
    }

    async fn assemble(mut settings: Settings) -> Result<Self> {
        let misconfigured = |fault| Error::invalid("invalid_config", fault);
        let checks = Checks::new(settings.checks.clone()).map_err(misconfigured)?;
        let webhooks = Webhooks::new(settings.webhooks.clone()).map_err(misconfigured)?;
        settings.public_url.truncate(settings.public_url.trim_end_matches('/').len());
        let db = Db::open(&settings.database_url).await?;
        let (writer, jobs) = Writer::new();
        let service = Self(Arc::new(Shared {
            accounts: Accounts::new(settings.oidc.clone()),
            checks,
            webhooks,
            keys: Keys::load(&db).await?,
            standings: Standings::default(),
            rulebooks: Rulebooks::default(),
            places: Places::default(),
            admission: Admission::new(&settings),
            turns: Turns::default(),
            writer,
            draining: CancellationToken::new(),
            log_is_failing: AtomicBool::new(false),
            stopping: CancellationToken::new(),
            tasks: TaskTracker::new(),
            feed: Feed::start((&db).into()).await?,
            db,
            settings,
        }));
        service.run_in_background(service.clone().write_batches(jobs));
        Ok(service)
    }

    /// Whether this server can take decisions: it is not shutting down, its database answers, and
    /// its log can be written.
    pub async fn ready(&self) -> Result<()> {
        if self.draining.is_cancelled() {
            return Err(shutting_down());
        }
        if self.log_is_failing.load(Ordering::Relaxed) {
            // A server that is not ready gets no calls, so only a write of its own can show that
            // it has recovered.
            let mut tx = self.begin().await?;
            tx.audit(&Caller::Nobody, "log.recover", "log", json!(null));
            return tx.commit().await;
        }
        Head::read(self.db().into()).await.map(drop)
    }

    /// Sends each waiting call its pending ask, and ends the streams. Approvals stay pending.
    pub fn begin_shutdown(&self) {
        self.draining.cancel();
    }

    /// Stops the background work and closes the database.
    pub async fn close(&self) {
        self.begin_shutdown();
        self.stopping.cancel();
        self.tasks.close();
        self.tasks.wait().await;
        self.db.close().await;
    }

    /// Writes the whole installation to a new SQLite file, while servers go on serving.
    pub async fn backup(&self, caller: &Caller, path: &Path) -> Result<()> {
        self.note_copy(caller, "installation.backup").await?;
        self.db.back_up(path).await
    }

    /// Copies this SQLite installation into an unused PostgreSQL database, and counts its rows.
    /// What a running server decides after the copy begins is not in it.
    pub async fn move_to(&self, caller: &Caller, postgres_url: &str) -> Result<Count> {
        self.note_copy(caller, "installation.move").await?;
        Ok(Count { count: self.db.move_to(postgres_url).await? })
    }

    async fn note_copy(&self, caller: &Caller, action: &str) -> Result<()> {
        if *caller != Caller::Operator {
            return Err(caller.refusal("Only the server's command line can do this."));
        }
        let mut tx = self.begin().await?;
        tx.audit(caller, action, "installation", json!(null));
        tx.commit().await
    }

    /// Where people reach the console, with no slash at the end.
    pub fn public_url(&self) -> &str {
        &self.settings.public_url
    }

    pub(crate) fn accounts(&self) -> &Accounts {
        &self.accounts
    }

    pub(crate) fn db(&self) -> &Db {
        &self.db
    }

    pub(crate) fn feed(&self) -> &Feed {
        &self.feed
    }

    /// Runs `task` until it ends or the service closes.
    pub(crate) fn run_in_background(&self, task: impl Future<Output = ()> + Send + 'static) {
        self.tasks.spawn(self.stopping.clone().run_until_cancelled_owned(task));
    }

    /// Runs `task` to its end, even if the client hangs up.
    pub(crate) async fn run_whole<T: Send + 'static>(
        &self,
        task: impl Future<Output = Result<T>> + Send + 'static,
    ) -> Result<T> {
        let task = tracing::Instrument::in_current_span(task);
        let ended = self.tasks.spawn(self.stopping.clone().run_until_cancelled_owned(task)).await?;
        ended.unwrap_or_else(|| Err(shutting_down()))
    }
}

pub(crate) fn shutting_down() -> Error {
    Error::unavailable("shutting_down", "The server is shutting down.")
}
