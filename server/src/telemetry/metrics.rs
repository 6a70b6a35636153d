//! Prometheus metrics.

use std::time::Duration;

use metrics_exporter_prometheus::{BuildError, PrometheusBuilder, PrometheusHandle};

const BUCKETS_SECONDS: [f64; 12] =
    [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 5.0, 30.0];

pub(crate) fn install() -> Result<PrometheusHandle, BuildError> {
    let handle = PrometheusBuilder::new().set_buckets(&BUCKETS_SECONDS)?.install_recorder()?;
    metrics::describe_gauge!("countersign_connections", "Open HTTP connections.");
    metrics::describe_counter!("countersign_http_errors_total", "Error responses, by status.");
    metrics::describe_counter!("countersign_decisions_total", "Verdicts sent, by decision.");
    metrics::describe_counter!("countersign_webhook_failures_total", "Failed attempts to deliver.");
    metrics::describe_counter!("countersign_webhook_dropped_total", "Messages given up on.");
    metrics::describe_histogram!(
        "countersign_decision_seconds",
        "Time to judge and log a call that involved no approval."
    );
    // Histograms keep every sample until this runs, whether or not anyone scrapes.
    let upkeep = handle.clone();
    tokio::spawn(async move {
        loop {
            tokio::time::sleep(Duration::from_secs(1)).await;
            upkeep.run_upkeep();
        }
    });
    Ok(handle)
}
