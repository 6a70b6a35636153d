//! `countersign import FORMAT FILE`

use std::process::ExitCode;

use crate::error::{Error, Result};

#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> Result<ExitCode> {
    Err(Error::new("this build cannot import"))
}
