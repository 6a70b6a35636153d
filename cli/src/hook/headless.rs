//! Whether a host runs with nobody at the keyboard. Gemini CLI's own prompt would then hang for ever.

use std::{path::Path, process::Command};

use hosts::Host;

/// The hook's shell, a relaunched Gemini and its launcher, with some to spare.
const MAX_ANCESTORS: usize = 5;

pub(super) fn gemini_is_headless() -> bool {
    run_of(Host::Gemini) == Run::Headless
}

/// Whether somebody is there to answer `host`'s own prompt, and has not turned its prompts off.
pub(super) fn is_attended(host: Host) -> bool {
    let variable = |name| std::env::var(name).unwrap_or_default();
    match host {
        Host::ClaudeCode => {
            variable("CLAUDE_CODE_SESSION_ATTENDED") != "0"
                && !variable("CLAUDE_CODE_ENTRYPOINT").starts_with("sdk")
        }
        Host::Gemini | Host::Qwen => run_of(host) == Run::Prompting,
        _ => false,
    }
}

#[derive(PartialEq, Eq)]
enum Run {
    Headless,
    Yolo,
    Prompting,
}

/// No payload says so; the command line and terminal of the process above the hook do.
fn run_of(host: Host) -> Run {
    let mut pid = std::os::unix::process::parent_id().to_string();
    for _ in 0..MAX_ANCESTORS {
        let Some(process) = describe(&pid) else { break };
        let mut words = process.split_whitespace();
        let (Some(parent), Some(terminal)) = (words.next(), words.next()) else { break };
        let arguments: Vec<_> = words.collect();
        if is_program_of(host, &arguments) {
            let has_prompt =
                |word: &&str| matches!(word.split('=').next(), Some("-p" | "--prompt"));
            if terminal.starts_with('?')
                || reads_no_terminal(&pid)
                || arguments.iter().any(has_prompt)
                || (host == Host::Qwen && has_operand(&arguments))
            {
                return Run::Headless;
            }
            if is_yolo(&arguments) {
                return Run::Yolo;
            }
            break;
        }
        pid = parent.to_owned();
    }
    Run::Prompting
}

/// Qwen Code takes an operand for a prompt to answer and end on.
fn has_operand(arguments: &[&str]) -> bool {
    let mut words =
        arguments.windows(2).skip_while(|words| !is_program_of(Host::Qwen, &words[..1]));
    words.any(|words| {
        !words[1].starts_with('-') && (!words[0].starts_with('-') || words[0].contains('='))
    })
}

fn is_yolo(arguments: &[&str]) -> bool {
    arguments.iter().any(|word| matches!(*word, "-y" | "--yolo" | "--approval-mode=yolo"))
        || arguments.windows(2).any(|words| words == ["--approval-mode", "yolo"])
}

/// The parent, terminal and command line of a process.
fn describe(pid: &str) -> Option<String> {
    if let Ok(stat) = std::fs::read_to_string(format!("/proc/{pid}/stat")) {
        let mut fields = stat.rsplit_once(") ")?.1.split(' ');
        let (parent, terminal) = (fields.nth(1)?, fields.nth(2)?);
        let line = std::fs::read_to_string(format!("/proc/{pid}/cmdline")).ok()?.replace('\0', " ");
        return Some(format!("{parent} {} {line}", if terminal == "0" { "?" } else { "tty" }));
    }
    let output = Command::new("ps").args(["-o", "ppid=,tty=,args=", "-p", pid]).output().ok()?;
    String::from_utf8(output.stdout).ok()
}

fn reads_no_terminal(pid: &str) -> bool {
    let input = std::fs::read_link(format!("/proc/{pid}/fd/0"));
    input.is_ok_and(|input| {
        !["/dev/pts", "/dev/tty"].iter().any(|tty| input.to_string_lossy().starts_with(tty))
    })
}

/// The host's name, or `node [FLAGS] PATH` with its script for a path.
fn is_program_of(host: Host, arguments: &[&str]) -> bool {
    let mut programs = arguments.iter().filter(|word| !word.starts_with('-')).take(2);
    let package = if host == Host::Qwen { "/qwen-code/" } else { "/gemini-cli/" };
    programs.any(|word| {
        word.contains(package)
            || Path::new(word).file_stem().is_some_and(|stem| stem == host.name())
    })
}
