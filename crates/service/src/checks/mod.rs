//! Runs the policy programs and evaluators that the engine asks for.
//!
//! A failure's message reaches the agent and the log, so it never repeats a key, a response or what a
//! program printed.

mod config;
mod endpoint;
mod evaluator;
mod openai;
mod program;
mod telos;
mod typesafe;

use std::collections::BTreeMap;

pub use config::{ChecksConfig, EvaluatorConfig, ProgramConfig};
use evaluator::Evaluator;
use policy::{CheckRequest, CheckResult, Checker, KnownChecks};
use serde_json::{Value, json};

pub use crate::outbound::ConfigError;

/// The most that a program may print or an evaluator may answer.
const MAX_OUTPUT_BYTES: usize = 1 << 20;

/// The programs and evaluators of the server's config file.
pub struct Checks {
    programs: BTreeMap<String, ProgramConfig>,
    evaluators: BTreeMap<String, Evaluator>,
}

impl Checks {
    /// Checks the config. It starts no program and sends no request.
    pub fn new(config: ChecksConfig) -> Result<Self, ConfigError> {
        let mut evaluators = BTreeMap::new();
        for (name, config) in config.evaluators {
            let evaluator = Evaluator::new(config)
                .map_err(|fault| ConfigError::new(format!("evaluators.{name}"), fault))?;
            evaluators.insert(name, evaluator);
        }
        if let Some((name, _)) = config.programs.iter().find(|(_, p)| p.command.trim().is_empty()) {
            return Err(ConfigError::new(format!("programs.{name}"), "`command` is empty"));
        }
        Ok(Self { programs: config.programs, evaluators })
    }

    /// The names and outcomes that profiles may use.
    pub fn known(&self) -> KnownChecks {
        let evaluators = self.evaluators.iter().map(|(name, e)| (name.clone(), e.outcomes()));
        KnownChecks {
            programs: self.programs.keys().cloned().collect(),
            evaluators: evaluators.collect(),
        }
    }

    /// Runs one check. Whatever goes wrong is a failed result, which denies.
    pub async fn run(&self, request: &CheckRequest) -> CheckResult {
        let result = match &request.checker {
            Checker::Program(name) => match self.programs.get(name) {
                Some(config) => {
                    program::run(config, &with_sender(telos::input(&request.event), request)).await
                }
                None => Err(format!("unknown program `{name}`")),
            },
            Checker::Evaluator(name) => match self.evaluators.get(name) {
                Some(evaluator) => {
                    evaluator.classify(with_sender(evaluator::state(&request.event), request)).await
                }
                None => Err(format!("unknown evaluator `{name}`")),
            },
        };
        result.unwrap_or_else(|error| {
            tracing::warn!(
                check = request.checker.name(),
                rule = request.rule,
                error,
                "check failed"
            );
            CheckResult::failed(error)
        })
    }
}

/// `input` with who makes the call and where, as far as that is known.
fn with_sender(mut input: Value, CheckRequest { agent, event, .. }: &CheckRequest) -> Value {
    if let Some(agent) = agent {
        input["agent"] = json!({"name": agent.name, "owner": agent.owner, "groups": agent.groups});
    }
    for (key, folder) in [("cwd", event.cwd.as_deref()), ("project", event.project())] {
        if let Some(folder) = folder {
            input[key] = folder.into();
        }
    }
    input
}
