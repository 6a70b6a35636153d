//! What agents call.

use std::time::{Duration, Instant};

use api::{DeniedTools, OfferedTools, Question, Verdict, Watchlist};
use axum::Json;
use opentelemetry::{Array, KeyValue, StringValue, Value};
use policy::Event;
use serde::Deserialize;
use service::{Caller, Error, Service};
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::Routes;
use crate::{
    telemetry::traces,
    web::{ApiResult, Authenticated, EventBody, JsonBody, Query},
};

const LONGEST_WAIT_SECONDS: f64 = 86_400.0;

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(decide))
        .routes(routes!(watchlist))
        .routes(routes!(denied_tools))
        .routes(routes!(ask))
        .routes(routes!(send_sample_call))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct Wait {
    /// Seconds for which an ask is held open, up to a day; none when absent.
    #[param(minimum = 0)]
    wait: Option<f64>,
}

impl Wait {
    fn duration(&self) -> Result<Duration, Error> {
        let seconds = self.wait.unwrap_or(0.0).clamp(f64::MIN, LONGEST_WAIT_SECONDS);
        let refusal =
            |_| Error::malformed("malformed_query", "`wait` is a number of seconds, from 0.");
        Duration::try_from_secs_f64(seconds).map_err(refusal)
    }
}

/// Judge an event. The status is 200 for allow, ask and deny alike.
#[utoipa::path(post, path = "/v1/decide", params(Wait),
    request_body(content = Event, example = json!({
        "session": "s1", "call_id": "c7", "tool": "Bash", "arguments": {"command": "git push"}
    })),
    responses((status = OK, body = Verdict)))]
async fn decide(
    Authenticated(service, caller): Authenticated,
    Query(wait): Query<Wait>,
    EventBody(event, _reservation): EventBody,
) -> ApiResult<Json<Verdict>> {
    Ok(Json(judge(&service, &caller, event, &wait).await?))
}

/// What a hook must know of its agent's profile to gather the facts for an event's `machine`.
#[utoipa::path(get, path = "/v1/watchlist", responses((status = OK, body = Watchlist)))]
async fn watchlist(Authenticated(service, caller): Authenticated) -> ApiResult<Json<Watchlist>> {
    Ok(Json(service.watchlist(&caller).await?))
}

/// Say which of these tools the agent's profile denies whatever the call, so that they need not be offered.
#[utoipa::path(post, path = "/v1/denied-tools",
    request_body(content = OfferedTools, example = json!({"tools": [{"tool": "mcp__fs__move_file"}]})),
    responses((status = OK, body = DeniedTools)))]
async fn denied_tools(
    Authenticated(service, caller): Authenticated,
    JsonBody(offer): JsonBody<OfferedTools>,
) -> ApiResult<Json<DeniedTools>> {
    Ok(Json(service.denied_tools(&caller, offer).await?))
}

/// Ask a person a question. It waits like a decision; an allow carries the `answer`.
#[utoipa::path(post, path = "/v1/questions", params(Wait),
    request_body(content = Question, example = json!({"message": "Deploy to staging?"})),
    responses((status = OK, body = Verdict)))]
async fn ask(
    Authenticated(service, caller): Authenticated,
    Query(wait): Query<Wait>,
    JsonBody(question): JsonBody<Question>,
) -> ApiResult<Json<Verdict>> {
    Ok(Json(service.ask(&caller, question, wait.duration()?).await?))
}

/// Put a sample call in the queue, with no agent installed.
#[utoipa::path(post, path = "/v1/sample-call", responses((status = OK, body = Verdict)))]
async fn send_sample_call(
    Authenticated(service, caller): Authenticated,
) -> ApiResult<Json<Verdict>> {
    Ok(Json(service.sample_call(&caller).await?))
}

/// Decides, and records the verdict in the metrics and on the request's span.
pub(super) async fn judge(
    service: &Service,
    caller: &Caller,
    event: Event,
    wait: &Wait,
) -> Result<Verdict, Error> {
    let started = Instant::now();
    let verdict = service.decide(caller, event, wait.duration()?).await?;
    metrics::counter!("countersign_decisions_total", "decision" => verdict.decision.as_str())
        .increment(1);
    if verdict.approval.is_none() {
        metrics::histogram!("countersign_decision_seconds").record(started.elapsed());
    }
    traces::annotate(|| span_attributes(caller, &verdict));
    Ok(verdict)
}

fn span_attributes(caller: &Caller, verdict: &Verdict) -> Vec<KeyValue> {
    let rules = verdict.deciding_rules.iter().cloned().map(StringValue::from);
    let mut attributes = vec![
        KeyValue::new("countersign.verdict_id", verdict.id.clone()),
        KeyValue::new("countersign.decision", verdict.decision.as_str()),
        KeyValue::new("countersign.cause", verdict.cause.as_str()),
        KeyValue::new("countersign.deciding_rules", Value::Array(Array::String(rules.collect()))),
    ];
    if let Caller::Agent(agent) = caller {
        attributes.push(KeyValue::new("countersign.agent", agent.name.clone()));
    }
    attributes
}
