//! The use cases: the methods of [`Service`], and starting and stopping it.

pub(crate) mod accounts;
pub(crate) mod agents;
mod approvals;
mod backup;
pub(crate) mod decide;
mod erasure;
mod grants;
mod housekeeping;
mod log;
mod offline;
mod profiles;
mod review;

use std::sync::Arc;

use api::Change;
use futures::{StreamExt, stream::BoxStream};
use serde_json::json;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use self::{accounts::Accounts, decide::admission::Admission};
use crate::{
    Caller, Error, Result, ServiceConfig,
    cache::{agents::AgentCache, profiles::ProfileCache},
    checks::Checks,
    db::Db,
    feed::Feed,
    judging::{
        Judge,
        rejudge::Affected,
        writer::{BatchWriter, write_batches},
    },
    log::{Head, earlier_owners::store_earlier_owners},
    masking::PAYLOAD_BYTES,
    shared_commits::SharedCommits,
    store::approvals::ApprovalStore,
    streams::Streams,
    tx::{Storage, Tx},
    webhooks::Webhooks,
};

/// One server's handle on an installation. Clones share everything.
#[derive(Clone)]
pub struct Service(Arc<Components>);

/// The layers below the use cases. None of them knows the [`Service`].
struct Components {
    config: ServiceConfig,
    storage: Arc<Storage>,
    approval_store: Arc<ApprovalStore>,
    profile_cache: Arc<ProfileCache>,
    agent_cache: Arc<AgentCache>,
    checks: Arc<Checks>,
    judge: Arc<Judge>,
    streams: Streams,
    accounts: Accounts,
    admission: Admission,
    /// Cancelled when waiting calls and streams should end.
    draining: CancellationToken,
    /// Cancelled when the background work should end.
    stopping: CancellationToken,
    tasks: TaskTracker,
}

impl Service {
    /// Opens the database, migrating it if need be, and starts the work that a server does in the
    /// background. A new installation gets the coding starter.
    pub async fn open(config: ServiceConfig) -> Result<Self> {
        let service = Self::assemble(config).await?;
        if service.config().retention.is_some()
            && let Err(error) = service.db().allow_shrinking().await
        {
            tracing::warn!(%error, "the database will reuse its free space, but not shrink");
        }
        service.mark_earlier_agents().await?;
        service.seed_starter().await?;
        // Before retention, which must know of them.
        service.0.streams.register(service.db()).await?;
        let streamer = service.clone();
        service.run_in_background(async move { streamer.0.streams.send(streamer.db()).await });
        let sender = service.clone();
        service.run_in_background(async move {
            sender.approval_store().webhooks.deliver(sender.db()).await
        });
        let follower = service.clone();
        service.run_in_background(async move { follower.feed().follow(follower.db()).await });
        service.start_housekeeping();
        Ok(service)
    }

    /// Opens the database for a command that runs beside the server, or without one. It runs no
    /// checks and calls no webhooks, and so needs none of their secrets.
    pub async fn open_offline(config: ServiceConfig) -> Result<Self> {
        Self::assemble(ServiceConfig {
            checks: Default::default(),
            webhooks: Vec::new(),
            slack: None,
            streams: Vec::new(),
            ..config
        })
        .await
    }

    async fn assemble(mut config: ServiceConfig) -> Result<Self> {
        let misconfigured = |fault| Error::invalid("invalid_config", fault);
        if config.keep_result_bytes > PAYLOAD_BYTES {
            let fault = format!("`keep_result_bytes` may be at most {PAYLOAD_BYTES}");
            return Err(Error::invalid("invalid_config", fault));
        }
        let checks = Arc::new(Checks::new(config.checks.clone()).map_err(misconfigured)?);
        let webhooks =
            Webhooks::new(config.webhooks.clone(), config.slack.clone()).map_err(misconfigured)?;
        let streams = Streams::new(config.streams.clone()).map_err(misconfigured)?;
        config.public_url.truncate(config.public_url.trim_end_matches('/').len());
        let db = Db::open(&config.database_url).await?;
        store_earlier_owners(&db).await?;
        let storage =
            Arc::new(Storage::new(db, config.keep_content, config.keep_result_bytes).await?);
        let approval_store =
            Arc::new(ApprovalStore { webhooks, public_url: config.public_url.clone() });
        let profile_cache = Arc::new(ProfileCache::new(storage.clone(), config.baseline.clone()));
        let agent_cache = Arc::new(AgentCache::new(storage.clone(), profile_cache.clone()));
        let (writer, jobs) = BatchWriter::new();
        let (commits, committing) = SharedCommits::new(storage.clone());
        let judge = Judge::new(
            storage.clone(),
            agent_cache.clone(),
            approval_store.clone(),
            checks.clone(),
            writer,
            commits,
        )
        .await?;
        let service = Self(Arc::new(Components {
            storage: storage.clone(),
            approval_store,
            profile_cache,
            agent_cache,
            checks,
            judge: Arc::new(judge),
            streams,
            accounts: Accounts::new(config.oidc.clone()),
            admission: Admission::new(&config),
            draining: CancellationToken::new(),
            stopping: CancellationToken::new(),
            tasks: TaskTracker::new(),
            config,
        }));
        service.run_in_background(write_batches(storage, jobs));
        service.run_in_background(committing);
        Ok(service)
    }

    /// Whether this server can take decisions: it is not shutting down, its database answers, and
    /// its log can be written.
    pub async fn ready(&self) -> Result<()> {
        if self.0.draining.is_cancelled() {
            return Err(Error::shutting_down());
        }
        if self.storage().log_is_failing() {
            // A server that is not ready gets no calls, so only a write of its own can show that
            // it has recovered.
            let mut tx = self.storage().begin().await?;
            tx.audit(&Caller::Nobody, "log.recover", "log", json!(null));
            return tx.commit().await;
        }
        Head::read(self.db().into()).await.map(drop)
    }

    /// Sends each waiting call its pending ask, and ends the streams. Approvals stay pending.
    pub fn begin_shutdown(&self) {
        self.0.draining.cancel();
    }

    /// Stops the background work and closes the database.
    pub async fn close(&self) {
        self.begin_shutdown();
        self.0.stopping.cancel();
        self.0.tasks.close();
        self.0.tasks.wait().await;
        self.db().close().await;
    }

    /// The changes that `caller` may know of, until the server shuts down.
    pub fn subscribe(&self, caller: &Caller) -> Result<BoxStream<'static, Change>> {
        let changes = self.feed().subscribe(caller.visibility()?, caller.groups().to_vec());
        Ok(changes.take_until(self.0.draining.clone().cancelled_owned()).boxed())
    }

    /// Where people reach the console, with no slash at the end.
    pub fn public_url(&self) -> &str {
        &self.config().public_url
    }

    fn config(&self) -> &ServiceConfig {
        &self.0.config
    }

    fn storage(&self) -> &Arc<Storage> {
        &self.0.storage
    }

    fn db(&self) -> &Db {
        &self.0.storage.db
    }

    fn feed(&self) -> &Feed {
        &self.0.storage.feed
    }

    fn approval_store(&self) -> &ApprovalStore {
        &self.0.approval_store
    }

    fn profile_cache(&self) -> &ProfileCache {
        &self.0.profile_cache
    }

    fn agent_cache(&self) -> &AgentCache {
        &self.0.agent_cache
    }

    fn checks(&self) -> &Checks {
        &self.0.checks
    }

    fn judge(&self) -> &Arc<Judge> {
        &self.0.judge
    }

    fn accounts(&self) -> &Accounts {
        &self.0.accounts
    }

    /// Commits, and then judges the pending approvals that the change can affect.
    async fn commit_and_rejudge(&self, tx: Tx, affected: Affected) -> Result<()> {
        let service = self.clone();
        let task = async move {
            tx.commit().await?;
            service.rejudge(&affected).await;
            Ok(())
        };
        self.run_to_completion(Box::pin(task)).await
    }

    /// The change holds whether or not this works.
    async fn rejudge(&self, affected: &Affected) {
        if let Err(error) = self.judge().rejudge(affected).await {
            tracing::warn!(%error, "waiting calls were not judged again");
        }
    }

    /// Runs `task` until it ends or the service closes.
    fn run_in_background(&self, task: impl Future<Output = ()> + Send + 'static) {
        self.0.tasks.spawn(self.0.stopping.clone().run_until_cancelled_owned(task));
    }

    /// Runs `task` to its end, even if the client hangs up.
    async fn run_to_completion<T: Send + 'static>(
        &self,
        task: impl Future<Output = Result<T>> + Send + 'static,
    ) -> Result<T> {
        let task = tracing::Instrument::in_current_span(task);
        let ended =
            self.0.tasks.spawn(self.0.stopping.clone().run_until_cancelled_owned(task)).await?;
        ended.unwrap_or_else(|| Err(Error::shutting_down()))
    }
}
