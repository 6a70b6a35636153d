//! What the benchmarks share: the clock and the workload's cases.

use std::{error::Error, fs, hint::black_box, path::Path, time::Duration};

use cpu_time::ThreadTime;
use serde::{Deserialize, de::DeserializeOwned};

/// A benchmark can only print its errors.
pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// An event and its right answer.
#[derive(Deserialize)]
pub struct Case<E> {
    pub event: E,
    pub expect: String,
}

/// Reads a file with one case on each line.
pub fn read_cases<E: DeserializeOwned>(file: &Path) -> Result<Vec<Case<E>>> {
    let text = fs::read_to_string(file).map_err(|error| format!("{}: {error}", file.display()))?;
    Ok(text.lines().map(serde_json::from_str).collect::<serde_json::Result<_>>()?)
}

/// The microseconds that `work` takes for one of `inputs`, in the best of several rounds over them
/// all. It counts this thread's CPU time, so that other processes disturb it little.
pub fn micros_each<I, O>(inputs: &[I], mut work: impl FnMut(&I) -> O) -> f64 {
    const LEAST_ROUNDS: u32 = 3;
    const LEAST_TIME: Duration = Duration::from_secs(1);

    let (start, mut rounds, mut best) = (ThreadTime::now(), 0, Duration::MAX);
    while rounds < LEAST_ROUNDS || start.elapsed() < LEAST_TIME {
        let round = ThreadTime::now();
        for input in inputs {
            black_box(work(black_box(input)));
        }
        best = best.min(round.elapsed());
        rounds += 1;
    }
    best.as_secs_f64() * 1e6 / inputs.len() as f64
}
