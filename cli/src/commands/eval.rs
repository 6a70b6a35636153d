//! `countersign eval --profile FILE`

use std::{path::PathBuf, process::ExitCode};

use policy::{Simulation, Supplied, Timestamp, Trace, Verdict, time::parse_at};
use serde::Serialize;
use serde_json::json;

use crate::{
    error::{Context, Result},
    events::EventReader,
    local::Source,
    output::{say, warn},
};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The profile, in YAML or JSON; its includes are the files beside it
    #[arg(long, value_name = "FILE")]
    profile: PathBuf,
    /// Add to each verdict the trace of how it came about
    #[arg(long)]
    trace: bool,
    /// Judge as at this time, such as "2027-01-08 17:00 Europe/Berlin", and not by the clock
    #[arg(long, value_name = "TIME", value_parser = parse_at)]
    at: Option<Timestamp>,
}

#[derive(Serialize)]
struct Line {
    #[serde(skip_serializing_if = "Option::is_none")]
    call_id: Option<String>,
    #[serde(flatten)]
    verdict: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    trace: Option<Box<Trace>>,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let policy = Source::read(&args.profile)?.compile()?;
    let mut simulation = Simulation::new(&policy);
    if args.trace {
        simulation = simulation.with_trace();
    }
    let mut code = ExitCode::SUCCESS;
    let mut reader = EventReader::new(std::io::stdin().lock())?;
    while let Some(event) = reader.next_event()? {
        match event {
            Ok(event) => {
                simulation.set_time(Some(args.at.unwrap_or_else(Timestamp::now)));
                let outcome = simulation.step(&event, &Supplied::default());
                let line =
                    Line { call_id: event.call_id, verdict: outcome.verdict, trace: outcome.trace };
                say(serde_json::to_string(&line).context("cannot print a verdict")?)?;
            }
            // It still gets its line, so that the verdicts after it stay beside their events.
            Err(reason) => {
                warn(format!("countersign: {reason}"));
                say(json!({"decision": "deny", "cause": "invalid_event", "reason": reason,
                    "deciding_rules": [], "feedback": []}))?;
                code = ExitCode::FAILURE;
            }
        }
    }
    Ok(code)
}
