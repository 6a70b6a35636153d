//! Prints the microseconds that reading and compiling a profile takes, and its peak bytes.

use std::fs;

use bench_engine::{argument, compile};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

fn main() -> timing::Result<()> {
    let text = fs::read_to_string(argument(1)?)?;
    HEAP.reset_peak_usage();
    compile(&text)?;
    let peak = HEAP.peak_usage();
    println!("{} {peak}", timing::micros_each(&[text], |text| compile(text)));
    Ok(())
}
