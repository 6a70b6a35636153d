//! Parses each line of the `.jsonl` files that it is given, and any other file whole.

use std::{
    error::Error,
    fs::{self, File},
    hint::black_box,
    io::{BufRead, BufReader},
};

use serde_json::Value;

fn main() -> Result<(), Box<dyn Error>> {
    let mut line = Vec::new();
    for path in std::env::args().skip(1) {
        if !path.ends_with(".jsonl") {
            black_box(serde_json::from_slice::<Value>(&fs::read(path)?)?);
            continue;
        }
        let mut input = BufReader::with_capacity(128 << 10, File::open(path)?);
        while input.read_until(b'\n', &mut line)? > 0 {
            black_box(serde_json::from_slice::<Value>(&line)?);
            line.clear();
        }
    }
    Ok(())
}
