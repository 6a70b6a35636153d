//! A call that shows a newcomer an approval before any agent is connected.

use std::time::Duration;

use api::{NewAgent, Verdict};
use policy::Event;
use serde_json::json;

use crate::{
    AgentCaller, Caller, Result, Service,
    clock::HOUR,
    secret,
    store::{agents::StoredAgent, pause::is_owner},
};

impl Service {
    /// Decides a `git push` as the caller's sample agent, whose token nobody has. Nothing runs.
    pub async fn sample_call(&self, caller: &Caller) -> Result<Verdict> {
        let stored = self.sample_agent(caller).await?;
        let agent = Caller::Agent(AgentCaller {
            hook_version: None,
            name: stored.agent.name,
            token_hash: stored.token_hash.into(),
        });
        let event = Event {
            session: Some(format!("sample-{}", secret::new_id())),
            call_id: Some("sample".to_owned()),
            cwd: Some("/home/dev/project".to_owned()),
            home: Some("/home/dev".to_owned()),
            ..Event::tool_call("Bash", json!({"command": "git status && git push origin main"}))
        };
        let verdict = self.decide(&agent, event.clone(), Duration::ZERO).await?;
        if verdict.approval.is_some() {
            // Waits as an agent would, so that the answer shows in the log.
            let service = self.clone();
            self.run_in_background(async move { drop(service.decide(&agent, event, HOUR).await) });
        }
        Ok(verdict)
    }

    async fn sample_agent(&self, caller: &Caller) -> Result<StoredAgent> {
        let person = &caller.require_person()?.name;
        let find = |name: &str| {
            StoredAgent::find(StoredAgent::select().with("AND name = ?", name), self.db().into())
        };
        let is_theirs = |stored: &StoredAgent| is_owner(caller, &stored.agent);
        let name = match find("sample").await? {
            Some(taken) if !is_theirs(&taken) => format!("sample-{person}"),
            _ => "sample".to_owned(),
        };
        if let Some(stored) = find(&name).await?.filter(is_theirs) {
            return Ok(stored);
        }
        self.create_agent(caller, NewAgent { name: name.clone(), ..NewAgent::default() }).await?;
        StoredAgent::visible(caller, &name, self.db().into()).await
    }
}
