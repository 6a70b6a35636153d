//! OpenTelemetry traces: one span a request, continuing the caller's `traceparent`.

use std::{env, time::Duration};

use axum::{
    extract::{MatchedPath, Request, State},
    middleware::Next,
    response::Response,
};
use opentelemetry::{
    KeyValue,
    context::FutureExt,
    propagation::{Extractor, TextMapPropagator},
    trace::{SpanKind, Status, TraceContextExt, Tracer, TracerProvider},
};
use opentelemetry_otlp::{ExporterBuildError, Protocol, SpanExporter, WithExportConfig};
use opentelemetry_sdk::{
    Resource,
    propagation::TraceContextPropagator,
    trace::{SdkTracer, SdkTracerProvider},
};

/// Exports spans until it is shut down.
pub(crate) struct Traces(SdkTracerProvider);

impl Traces {
    /// Starts exporting, if the config file or OpenTelemetry's own variables name a collector.
    pub(crate) fn start(collector: Option<&str>) -> Result<Option<Self>, ExporterBuildError> {
        let is_set = |variable: &str| env::var_os(variable).is_some_and(|value| !value.is_empty());
        let mut exporter = SpanExporter::builder().with_http();
        if let Some(collector) = collector {
            exporter =
                exporter.with_endpoint(format!("{}/v1/traces", collector.trim_end_matches('/')));
        } else if !is_set("OTEL_EXPORTER_OTLP_ENDPOINT")
            && !is_set("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT")
        {
            return Ok(None);
        }
        // The specification's default; the library's is JSON.
        if !is_set("OTEL_EXPORTER_OTLP_PROTOCOL") && !is_set("OTEL_EXPORTER_OTLP_TRACES_PROTOCOL") {
            exporter = exporter.with_protocol(Protocol::HttpBinary);
        }
        // This fails only when a provider is installed already.
        #[allow(deprecated, reason = "ring is the provider that the whole workspace builds")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let mut resource = Resource::builder();
        if !is_set("OTEL_SERVICE_NAME") {
            resource = resource.with_service_name("countersign");
        }
        let provider = SdkTracerProvider::builder()
            .with_batch_exporter(exporter.build()?)
            .with_resource(resource.build());
        Ok(Some(Self(provider.build())))
    }

    pub(crate) fn tracer(&self) -> SdkTracer {
        self.0.tracer("countersign")
    }

    /// Sends the spans that are still queued.
    pub(crate) fn shut_down(self) {
        if let Err(error) = self.0.shutdown_with_timeout(Duration::from_secs(3)) {
            tracing::warn!(%error, "could not send the last spans");
        }
    }
}

/// Middleware that runs a request inside a span.
pub(crate) async fn span(
    State(tracer): State<SdkTracer>,
    request: Request,
    next: Next,
) -> Response {
    let route = request.extensions().get::<MatchedPath>().map_or("", MatchedPath::as_str);
    let method = request.method();
    let parent = TraceContextPropagator::new().extract(&Headers(request.headers()));
    let span = tracer
        .span_builder(format!("{method} {route}"))
        .with_kind(SpanKind::Server)
        .with_attributes([
            KeyValue::new("http.request.method", method.to_string()),
            KeyValue::new("http.route", route.to_owned()),
        ])
        .start_with_context(&tracer, &parent);
    let context = parent.with_span(span);

    let response = next.run(request).with_context(context.clone()).await;
    let (span, status) = (context.span(), response.status());
    span.set_attribute(KeyValue::new("http.response.status_code", i64::from(status.as_u16())));
    if status.is_server_error() {
        span.set_status(Status::error(""));
    }
    span.end();
    response
}

/// Adds attributes to the request's span. They are not computed unless it is recorded.
pub(crate) fn annotate<I: IntoIterator<Item = KeyValue>>(attributes: impl FnOnce() -> I) {
    opentelemetry::Context::map_current(|context| {
        if context.span().is_recording() {
            context.span().set_attributes(attributes());
        }
    });
}

struct Headers<'a>(&'a http::HeaderMap);

impl Extractor for Headers<'_> {
    fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key)?.to_str().ok()
    }

    fn keys(&self) -> Vec<&str> {
        self.0.keys().map(http::HeaderName::as_str).collect()
    }
}
