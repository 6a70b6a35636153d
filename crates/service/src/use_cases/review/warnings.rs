//! Lints a draft against what the log has seen.

use std::{collections::BTreeSet, sync::Arc};

use analysis::{Lint, LintCode, Usage, lint};
use api::{LogFilter, Timestamp};
use policy::Profile;

use super::{compiled_draft::CompiledDraft, run_blocking};
use crate::{
    Caller, Result, Service, clock,
    db::sql,
    log::{decisions::next_decisions, search::seq_range},
};

/// Tools and keys are learnt from this many of the latest entries.
const SAMPLE: i64 = 20_000;
const UNUSED_DAYS: u32 = 30;

impl Service {
    /// For the changed profile at `index`.
    pub(super) async fn warnings(
        &self,
        compiled_draft: &Arc<CompiledDraft>,
        index: usize,
        mut usage: Option<Usage>,
    ) -> Result<Vec<Lint>> {
        let id = &compiled_draft.changed()[index].id;
        let since = clock::before(clock::now(), UNUSED_DAYS * clock::DAY);
        if let Some(usage) = &mut usage {
            let old_rules = self.rule_names_at(id, since).await?;
            let rules = compiled_draft.changed()[index].draft.profile().rules.iter();
            // The log names only rules that decide or shadow, so others are never called unused.
            let untold =
                rules.filter(|rule| !old_rules.contains(&rule.name) || rule.decision().is_none());
            usage.recent_rules = untold.map(|rule| rule.name.clone()).collect();
        }
        let linted = compiled_draft.clone();
        let warnings =
            run_blocking(move || lint(&linted.changed()[index].draft, usage.as_ref())).await?;

        let mut confirmed = Vec::new();
        for warning in warnings {
            let names = [warning.rule.clone(), format!("{id}/{}", warning.rule)];
            if warning.code != LintCode::Unused || !self.has_decided(names, since).await? {
                confirmed.push(warning);
            }
        }
        Ok(confirmed)
    }

    /// `None` while no call has been logged, when every tool would look unknown.
    pub(super) async fn recent_usage(&self) -> Result<Option<Usage>> {
        let mut unread = seq_range(self.db(), None, None).await?;
        unread.start = unread.start.max(unread.end - SAMPLE);
        let mut usage = None;
        while !unread.is_empty() {
            for decision in next_decisions(self.db(), &mut unread).await? {
                // With no rule known as used, each is looked up in the index, which has all the log.
                let fresh = || Usage { used_rules: Some(BTreeSet::new()), ..Usage::default() };
                usage.get_or_insert_with(fresh).record(&decision.entry.event);
            }
        }
        Ok(usage)
    }

    /// The rules that the profile had at `time`, if the log reaches back that far.
    async fn rule_names_at(&self, id: &str, time: Timestamp) -> Result<BTreeSet<String>> {
        let then =
            sql("SELECT source FROM profile_versions WHERE profile = $1 AND created_at <= $2
             AND (SELECT at FROM log ORDER BY seq LIMIT 1) <= $2 ORDER BY version DESC LIMIT 1");
        let Some(row) = then.bind(id).bind(time).optional(self.db()).await? else {
            return Ok(BTreeSet::new());
        };
        let source: String = row.get("source")?;
        let profile = run_blocking(move || Profile::parse(&source)).await?;
        Ok(profile.into_iter().flat_map(|profile| profile.rules).map(|rule| rule.name).collect())
    }

    async fn has_decided(&self, names: [String; 2], since: Timestamp) -> Result<bool> {
        for name in names {
            let uses = LogFilter {
                rule: Some(name),
                since: Some(since),
                limit: Some(1),
                ..LogFilter::default()
            };
            if !self.list_decisions(&Caller::Operator, uses).await?.items.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
