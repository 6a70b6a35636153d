//! Taking the machine's word for an answer at the terminal.

use std::sync::Arc;

use api::{AnswerAction, ApprovalKind};
use policy::Event;

use super::input::check_event;
use crate::{
    Caller, Result, Service, secret,
    store::calls::{IncomingCall, Report},
};

impl Service {
    /// Records how an ask that was open to the terminal ended there. `event` is the call as it was
    /// sent. A report gives no verdict and makes no grant.
    pub async fn report(
        &self,
        caller: &Caller,
        id: &str,
        answer: AnswerAction,
        mut event: Event,
    ) -> Result<()> {
        let agent = caller.require_agent()?.clone();
        let report = Some(Report { approval: secret::parse_id("approval", id)?, answer });
        check_event(&event)?;
        let agent_id = self.agent_cache().get(&agent).await?.id;
        let admitted = self.0.admission.admit(agent_id)?;
        let (kind, keys) = (ApprovalKind::Call, &self.judge().keys);
        let (id, digest) =
            (keys.call(kind, agent_id, &event), keys.payload(kind, agent_id, &event));
        if let Some(ids) = keys.session(agent_id, &event) {
            self.judge().pin_anchor(ids.anchor, agent_id, &mut event).await?;
        }
        let call = IncomingCall { agent, agent_id, kind, id, digest, event, report };
        let service = self.clone();
        let recorded = self.run_to_completion(async move {
            let _admitted = admitted;
            Box::pin(service.judge().advance(&Arc::new(call))).await
        });
        recorded.await.map(drop)
    }
}
