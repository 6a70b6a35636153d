//! Prints the microseconds that deciding a shell line takes, and those of only parsing it.

use brush_parser::{Parser, ParserOptions};
use policy::{Event, Facts};
use timing::micros_each;

fn line(event: &Event) -> Option<&str> {
    event.arguments["command"].as_str()
}

fn main() -> timing::Result<()> {
    let (policy, mut events) = bench_engine::checked_workload()?;
    events.retain(|event| line(event).is_some());
    let (facts, options) = (Facts::default(), ParserOptions::default());
    let deciding = micros_each(&events, |event| policy.evaluate(event, &facts));
    let lines: Vec<_> = events.iter().filter_map(line).collect();
    let parsing =
        micros_each(&lines, |line| Parser::new(line.as_bytes(), &options).parse_program());
    println!("{deciding} {parsing}");
    Ok(())
}
