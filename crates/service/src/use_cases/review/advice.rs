//! Learns from the log which rules would save prompts, and what shadow rules would have done.

use std::collections::BTreeMap;

use analysis::suggest::{Prompt, suggest};
use api::{Advice, History, LogEntry, LoggedCall, ShadowReport, Suggestion, Timestamp};
use foldhash::HashSet;
use policy::{Decision, Event};

use super::{
    MAX_EXAMPLES, add_example, answers::Answers, compiled_draft::CompiledDraft, logged_call,
    run_blocking,
};
use crate::{
    Caller, Result, Service,
    log::decisions::{NumberedDecision, next_decisions},
};

/// Bounds memory. A repeated prompt shows long before this many different calls have asked.
const MAX_DISTINCT_PROMPTS: usize = 10_000;

impl Service {
    /// Suggests rules for `source`, or for the live version if that is empty.
    pub async fn advise(
        &self,
        caller: &Caller,
        id: &str,
        mut source: String,
        history: History,
    ) -> Result<Advice> {
        caller.require_full_visibility()?;
        if source.trim().is_empty() {
            source = self.get_profile(caller, id).await?.source;
        }
        let compiled_draft =
            self.compile_drafts(caller, super::compiled_draft::alone(id, source)).await?;
        let (since, mut unread) = self.history_seqs(history).await?;
        let Answers { accepted, declined, .. } = self.answers(caller, since).await?;

        let mut findings = Findings::default();
        while !unread.is_empty() {
            for NumberedDecision { agent_id, entry, .. } in
                next_decisions(self.db(), &mut unread).await?
            {
                if compiled_draft.affected(agent_id).is_some() && !entry.resumed {
                    findings.note(entry, &accepted)?;
                }
            }
        }
        run_blocking(move || findings.advice(&compiled_draft, &declined)).await
    }
}

#[derive(Default)]
struct Findings {
    prompts: u64,
    /// The calls that asked and met no objection, by their JSON.
    repeated_prompts: BTreeMap<String, RepeatedPrompt>,
    shadow: BTreeMap<(String, Option<Decision>), ShadowReport>,
}

struct RepeatedPrompt {
    event: Event,
    at: Timestamp,
    times: u64,
    accepted: u64,
    example: LoggedCall,
}

impl Findings {
    fn note(&mut self, entry: LogEntry, accepted: &HashSet<String>) -> Result<()> {
        for hit in &entry.shadow {
            let report = self.shadow.entry((hit.rule.clone(), hit.decision)).or_insert_with(|| {
                ShadowReport {
                    rule: hit.rule.clone(),
                    decision: hit.decision,
                    calls: 0,
                    examples: Vec::new(),
                }
            });
            report.calls += 1;
            add_example(&mut report.examples, &entry);
        }
        if entry.decision != Decision::Ask {
            return Ok(());
        }
        self.prompts += 1;
        let was_accepted = entry.approval.as_ref().is_some_and(|id| accepted.contains(id));
        if entry.enforced && !was_accepted {
            return Ok(());
        }
        let example = logged_call(&entry);
        let event = Event { session: None, call_id: None, ..entry.event };
        let key = serde_json::to_string(&event)?;
        if self.repeated_prompts.len() < MAX_DISTINCT_PROMPTS
            || self.repeated_prompts.contains_key(&key)
        {
            let repeated = self.repeated_prompts.entry(key).or_insert(RepeatedPrompt {
                event,
                at: entry.at,
                times: 0,
                accepted: 0,
                example,
            });
            repeated.times += 1;
            repeated.accepted += u64::from(was_accepted);
        }
        Ok(())
    }

    fn advice(self, compiled_draft: &CompiledDraft, declined: &[Event]) -> Advice {
        let repeated_prompts: Vec<_> = self.repeated_prompts.into_values().collect();
        let prompts: Vec<_> = repeated_prompts
            .iter()
            .map(|repeated| Prompt {
                event: &repeated.event,
                at: repeated.at,
                times: repeated.times,
            })
            .collect();
        let declined: Vec<_> = declined.iter().collect();
        let own = compiled_draft.own();
        let suggested = suggest(&own.id, &own.draft, &compiled_draft.library, &prompts, &declined);
        let suggestions = suggested.into_iter().map(|suggested| {
            let saved = || suggested.prompts.iter().map(|&index| &repeated_prompts[index]);
            Suggestion {
                saves: saved().map(|repeated| repeated.times).sum(),
                accepted: saved().map(|repeated| repeated.accepted).sum(),
                evidence: saved()
                    .take(MAX_EXAMPLES)
                    .map(|repeated| repeated.example.clone())
                    .collect(),
                rule: suggested.rule,
            }
        });
        Advice {
            prompts: self.prompts,
            suggestions: suggestions.collect(),
            shadow: self.shadow.into_values().collect(),
        }
    }
}
