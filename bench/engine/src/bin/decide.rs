//! Prints the microseconds that a whole verdict takes, reason and all.

use policy::Facts;

fn main() -> timing::Result<()> {
    let (policy, events) = bench_engine::checked_workload()?;
    let facts = Facts::default();
    println!("{}", timing::micros_each(&events, |event| policy.evaluate(event, &facts)));
    Ok(())
}
