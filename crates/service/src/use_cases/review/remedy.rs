//! A change to a draft after which the calls of one row of the insights no longer ask.

use std::collections::BTreeSet;

use analysis::{
    Topic,
    suggest::{Draft, Prompt, Remedy, remedy},
};
use api::LogFilter;
use policy::{Decision, Event};

use super::{compiled_draft::alone, run_blocking};
use crate::{Caller, Error, Result, Service};

impl Service {
    /// For the latest asks that `filter` finds, which must say what they are `about`. It leaves out
    /// the calls that a person refused or corrected, and saves nothing.
    pub async fn propose_remedy(
        &self,
        caller: &Caller,
        id: &str,
        source: String,
        filter: LogFilter,
    ) -> Result<Remedy> {
        caller.require_full_visibility()?;
        let topic = filter.about.as_deref().and_then(Topic::parse).ok_or_else(|| {
            Error::malformed("invalid_query", "`about` must be such as `program:git`.")
        })?;
        let compiled_draft = self.compile_drafts(caller, alone(id, source.clone())).await?;
        let filter = LogFilter { decision: Some(Decision::Ask), limit: Some(1_000), ..filter };
        let mut asks = self.list_decisions(caller, filter).await?.items;
        asks.retain(|ask| ask.profile.as_deref() == Some(id) || ask.included.contains_key(id));
        let Some(oldest) = asks.last() else { return Ok(Remedy::default()) };
        let answers = self.answers(caller, oldest.at).await?;

        run_blocking(move || {
            let (objected, asks): (Vec<_>, Vec<_>) = (asks.iter()).partition(|ask| {
                ask.approval.as_ref().is_some_and(|id| answers.objected.contains(id))
            });
            let prompts: Vec<_> =
                asks.iter().map(|ask| Prompt { event: &ask.event, at: ask.at, times: 1 }).collect();
            // A corrected call is not among the declined.
            let is_new =
                |event: &&Event| answers.declined.iter().all(|it| it.arguments != event.arguments);
            let declined: Vec<&Event> = answers
                .declined
                .iter()
                .chain(objected.iter().map(|ask| &ask.event).filter(is_new))
                .collect();
            let own = compiled_draft.own();
            let library = &compiled_draft.library;
            let others =
                asks.iter().filter_map(|ask| ask.profile.clone()).filter(|it| *it != own.id);
            let includers = &Vec::from_iter(others.collect::<BTreeSet<_>>());
            let draft =
                Draft { id: &own.id, source: &source, policy: &own.draft, library, includers };
            remedy(draft, &topic, &prompts, &declined)
        })
        .await
    }
}
