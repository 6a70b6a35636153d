//! The HTTP exchange with a classifier, whichever its provider.

use policy::{CheckResult, Event, TOOL_CALL};
use reqwest::{Client, Url};
use serde_json::{Value, json};

use super::{
    MAX_OUTPUT_BYTES,
    config::{EvaluatorConfig, Provider},
    openai, typesafe,
};
use crate::outbound;

pub(super) struct Evaluator {
    config: EvaluatorConfig,
    endpoint: Url,
    client: Client,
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
        let client = outbound::client_builder().timeout(config.timeout).build();
        Ok(Self { client: client.map_err(|error| error.to_string())?, config, endpoint })
    }

    pub(super) fn outcomes(&self) -> Vec<String> {
        if self.config.choices.is_empty() {
            return vec!["true".to_owned(), "false".to_owned()];
        }
        self.config.choices.keys().cloned().collect()
    }

    pub(super) async fn classify(&self, event: &Event) -> Result<CheckResult, String> {
        let (config, state) = (&self.config, state(event));
        let result = match config.provider {
            Provider::TypeSafe => {
                typesafe::read(config, &self.post(&typesafe::request(config, &state)).await?)
            }
            Provider::OpenAi => {
                openai::read(config, &self.post(&openai::request(config, &state)).await?)
            }
        };
        result.map_err(|fault| format!("evaluator returned {fault}"))
    }

    async fn post(&self, body: &Value) -> Result<Value, String> {
        let mut request = self.client.post(self.endpoint.clone()).json(body);
        if let Some(variable) = &self.config.api_key_env {
            // Its name is left out too, in case somebody pasted the key there.
            let missing = "evaluator has no key: the variable in its `api_key_env` is not set";
            request = request.bearer_auth(outbound::secret_from_env(variable).ok_or(missing)?);
        }
        let failed = |error| format!("evaluator {}", outbound::describe(&error));
        let response = request.send().await.map_err(failed)?;
        if !response.status().is_success() {
            return Err(format!("evaluator returned HTTP status {}", response.status().as_u16()));
        }
        let body = outbound::read_at_most(response, MAX_OUTPUT_BYTES).await.map_err(failed)?;
        let body = body.ok_or("evaluator returned over 1 MiB")?;
        serde_json::from_slice(&body).map_err(|_| "evaluator returned invalid JSON".to_owned())
    }
}

/// What the classifier is shown. A tool call brings none of the conversation with it; any other
/// action is nothing without its own payload.
fn state(event: &Event) -> Value {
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
