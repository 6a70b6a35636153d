//! Starts this program again, to go on after the hook has answered.

use std::{
    env, io,
    os::unix::process::CommandExt,
    process::{Command, Stdio},
};

/// A host waits until a hook's pipes are closed, and may end its process group.
pub(crate) fn command(subcommand: &str) -> io::Result<Command> {
    let mut command = Command::new(env::current_exe()?);
    command.arg(subcommand).current_dir("/").process_group(0);
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    Ok(command)
}
