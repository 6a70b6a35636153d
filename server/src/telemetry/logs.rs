//! The log on standard error.

use std::io::{IsTerminal, stderr};

use serde::Deserialize;
use tracing::Level;
use tracing_subscriber::{Layer, filter::Targets, fmt, prelude::*};

/// The `[log]` table of the config file.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct LogConfig {
    level: LogLevel,
    /// Text on a terminal, and otherwise JSON.
    format: Option<LogFormat>,
}

#[derive(Debug, Default, Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum LogLevel {
    Error,
    Warn,
    #[default]
    Info,
    Debug,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum LogFormat {
    Text,
    Json,
}

pub(crate) fn install(config: &LogConfig) {
    let level = match config.level {
        LogLevel::Error => Level::ERROR,
        LogLevel::Warn => Level::WARN,
        LogLevel::Info => Level::INFO,
        LogLevel::Debug => Level::DEBUG,
    };
    // Below warnings, libraries log addresses and bodies, which may hold secrets.
    let targets = Targets::new()
        .with_target("countersign", level)
        // Under overload it warns once for every request.
        .with_target("sqlx::pool::acquire", Level::ERROR)
        .with_default(level.min(Level::WARN));
    let terminal = stderr().is_terminal();
    // A full disk must not turn a failed log line into a panic.
    let lines = fmt::layer().with_writer(stderr).with_ansi(terminal).log_internal_errors(false);
    let lines = match (config.format, terminal) {
        (Some(LogFormat::Text), _) | (None, true) => lines.boxed(),
        (Some(LogFormat::Json), _) | (None, false) => lines.json().flatten_event(true).boxed(),
    };
    tracing_subscriber::registry().with(lines.with_filter(targets)).init();
}
