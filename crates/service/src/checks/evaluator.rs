//! A classifier, whichever its provider.

use std::{
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::Instant,
};

use policy::{CheckResult, Event, TOOL_CALL};
use reqwest::StatusCode;
use serde_json::{Value, json};

use super::{
    config::{EvaluatorConfig, Provider},
    endpoint::{Endpoint, Failure},
    openai, typesafe,
};
use crate::outbound;

pub(super) struct Evaluator {
    config: EvaluatorConfig,
    endpoint: Endpoint,
    uses_max_tokens: AtomicBool,
}

impl Evaluator {
    pub(super) fn new(config: EvaluatorConfig) -> Result<Self, String> {
        let (path, most_choices) = match config.provider {
            Provider::TypeSafe => (typesafe::PATH, usize::MAX),
            Provider::OpenAi => (openai::PATH, openai::MAX_CHOICES),
        };
        let mut endpoint =
            outbound::http_url(&config.base_url).map_err(|fault| format!("`base_url` {fault}"))?;
        // People write a base with or without its `/v1`.
        let base = endpoint.path().trim_end_matches('/');
        let has_version =
            base.ends_with("/v1") || (config.provider == Provider::OpenAi && !base.is_empty());
        endpoint.set_path(&format!("{base}{}/{path}", if has_version { "" } else { "/v1" }));

        if config.instructions.trim().is_empty() {
            return Err("`instructions` is empty".to_owned());
        }
        if config.provider == Provider::TypeSafe && config.api_key_env.is_none() {
            return Err("`api_key_env` must name the variable that holds the key".to_owned());
        }
        match config.choices.len() {
            1 => return Err("`choices` needs at least two entries".to_owned()),
            count if count > most_choices => {
                return Err(format!("`choices` can have at most {most_choices} entries"));
            }
            _ => {}
        }
        let endpoint = Endpoint::new(endpoint, &config)?;
        Ok(Self { config, endpoint, uses_max_tokens: AtomicBool::new(false) })
    }

    pub(super) fn outcomes(&self) -> Vec<String> {
        if self.config.choices.is_empty() {
            return vec!["true".to_owned(), "false".to_owned()];
        }
        self.config.choices.keys().cloned().collect()
    }

    pub(super) async fn classify(&self, state: Value) -> Result<CheckResult, String> {
        let config = &self.config;
        let started = Instant::now();
        let result = match config.provider {
            Provider::TypeSafe => {
                let request = typesafe::request(config, &state);
                typesafe::read(config, &self.endpoint.post(&request, started).await?)
            }
            Provider::OpenAi => openai::read(config, &self.chat(&state, started).await?),
        };
        result.map_err(|fault| format!("evaluator returned {fault}"))
    }

    /// Asks with the name for the cap on tokens that this server was last seen to obey.
    async fn chat(&self, state: &Value, started: Instant) -> Result<Value, Failure> {
        let ask = async |old_name| {
            self.endpoint.post(&openai::request(&self.config, state, old_name), started).await
        };
        let old_name = self.uses_max_tokens.load(Relaxed);
        match ask(old_name).await {
            Err(Failure::Status(StatusCode::BAD_REQUEST | StatusCode::UNPROCESSABLE_ENTITY)) => {
                ask(!old_name).await.inspect(|_| self.uses_max_tokens.store(!old_name, Relaxed))
            }
            Ok(response) if openai::ignored_the_cap(&response) => {
                self.uses_max_tokens.store(true, Relaxed);
                Ok(response)
            }
            other => other,
        }
    }
}

/// What the classifier is shown. A tool call brings none of the conversation with it; any other
/// action is nothing without its own payload.
pub(super) fn state(event: &Event) -> Value {
    let category = ["tool_category", "category"].iter().find_map(|key| event.context[key].as_str());
    let mut state = json!({
        "tool_name": event.tool.as_deref().unwrap_or_default(),
        "tool_input": event.arguments,
        "tool_category": category.unwrap_or_default(),
    });
    if event.action() != TOOL_CALL {
        state["action"] = event.action().into();
        state["content"] = event.content.clone();
        state["context"] = event.context.clone();
    }
    state
}

/// The model that a response names, cut to a length fit for the log.
pub(super) fn model_of(response: &Value) -> Option<String> {
    response["model"].as_str().map(|model| model.chars().take(200).collect())
}
