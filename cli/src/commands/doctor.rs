//! `countersign doctor`

use std::{
    collections::BTreeSet,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
    process::ExitCode,
};

use api::{HookState, Identity};
use hosts::Host;
use serde_json::Value;

use crate::{
    client::{Client, ClientError},
    config::{self, Config, managed},
    connect::{
        GATEWAY, find_program, managed_settings,
        report::send as tell_server,
        settings::{self, Handler, SettingsFile, command_line},
        trust,
    },
    error::Result,
    local::LocalProfile,
    offline::Offline,
    output::{count, say},
};

#[derive(Default)]
struct Report {
    lines: Vec<String>,
    problems: usize,
    /// The first thing that is wrong with the hook of the host being checked.
    hook_fault: Option<String>,
}

impl Report {
    fn ok(&mut self, finding: String) {
        self.lines.push(format!("ok       {finding}"));
    }

    fn note(&mut self, finding: String) {
        self.lines.push(format!("note     {finding}"));
    }

    fn problem(&mut self, finding: impl std::fmt::Display) {
        self.lines.push(format!("problem  {finding}"));
        self.problems += 1;
    }

    fn hook_problems(&mut self, host: Host, faults: &[String]) {
        faults.iter().for_each(|fault| self.problem(format!("{host}: {fault}")));
        self.hook_fault = self.hook_fault.take().or_else(|| faults.first().cloned());
    }
}

pub(crate) fn run() -> Result<ExitCode> {
    let mut report = Report::default();
    let config = check_config(&mut report)?;
    let managed = Config::read(&Path::new("/").join(managed::FILE)).unwrap_or_else(|error| {
        report.problem(error);
        Config::default()
    });
    let mut connected = !managed.agents.is_empty();
    for host in Host::ALL {
        if managed.agents.contains_key(host.name()) {
            check_managed_host(&mut report, &managed, host);
            continue;
        }
        let paths = [settings::user_path(host).ok(), settings::project_path(host).ok()];
        let paths: BTreeSet<_> = paths.into_iter().flatten().collect();
        let found =
            paths.iter().filter(|path| check_host(&mut report, &config, host, path)).count();
        connected |= found > 0;
        match report.hook_fault.take() {
            _ if found == 0 => tell_server(&config, host, HookState::Removed, None),
            None => tell_server(&config, host, HookState::Installed, None),
            fault => tell_server(&config, host, HookState::Broken, fault),
        }
        if found > 1 {
            report.note(format!("{host}: both the user's and the project's settings have the hook, so a call may ask twice"));
        } else if found == 0 && config.agents.contains_key(host.name()) {
            report.note(format!(
                "{host}: has an agent but no hook; `countersign connect {host}` installs it"
            ));
        }
    }
    if config.agents.contains_key(GATEWAY)
        || (!connected && config::token_from_environment().is_some())
    {
        check_agent(
            &mut report,
            &config,
            if config.agents.contains_key(GATEWAY) { GATEWAY } else { "agent" },
        );
    }
    if !connected && !config.agents.contains_key(GATEWAY) {
        report.problem("no host is connected: run `countersign connect HOST`");
    }
    say(report.lines.join("\n"))?;
    say(format!("\n{} found", count(report.problems, "problem")))?;
    Ok(if report.problems == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn check_config(report: &mut Report) -> Result<Config> {
    let path = config::path()?;
    if path.metadata().is_ok_and(|metadata| metadata.permissions().mode() & 0o077 != 0) {
        report.problem(format!(
            "other users can read the tokens: run `chmod 600 {}`",
            path.display()
        ));
    }
    let config = Config::load().unwrap_or_else(|error| {
        report.problem(error);
        Config::default()
    });
    if let (Some(url), Some(token)) = (&config.url, &config.enrolment_token) {
        match Client::new(url.clone(), Some(token.clone())).whoami() {
            Ok(Identity::Enrolment { name }) => report.ok(format!("signed in to {url} as {name}")),
            Ok(_) => report.problem(format!(
                "the stored sign-in is not from `login`; run `countersign login {url}`"
            )),
            Err(error) if error.status() == Some(401) => {
                report.note(format!("the sign-in has ended; `countersign login {url}` renews it"));
            }
            Err(error) => report.problem(error),
        }
    }
    Ok(config)
}

fn check_managed_host(report: &mut Report, config: &Config, host: Host) {
    let Some(path) = managed_settings::path(host, Path::new("/")) else { return };
    let has_hook = managed_settings::has_hook(host, &path);
    match &has_hook {
        Ok(true) => tell_server(config, host, HookState::Installed, None),
        Ok(false) => tell_server(config, host, HookState::Removed, None),
        Err(error) => tell_server(config, host, HookState::Broken, Some(error.to_string())),
    }
    match has_hook {
        Ok(true) => report.ok(format!("{host}: the managed hook is in {}", path.display())),
        Ok(false) => {
            report.problem(format!("{host}: {} has no hook; {}", path.display(), managed::ADVICE))
        }
        Err(error) => report.problem(format!("{host}: {error}")),
    }
    check_agent(report, config, host.name());
}

/// Says whether the file has the hook.
fn check_host(report: &mut Report, config: &Config, host: Host, path: &Path) -> bool {
    let settings = match SettingsFile::read(host, path) {
        Ok(settings) => settings,
        Err(error) => {
            report.problem(format!("{host}: {error}"));
            return false;
        }
    };
    let mut faults = settings.obstacles();
    let handlers: Vec<_> = settings.own_handlers().collect();
    let Some(first) = handlers.first() else {
        // A project's settings can turn off the hook that is in the user's.
        if config.agents.contains_key(host.name()) {
            report.hook_problems(host, &faults);
        }
        return false;
    };
    let words = shell_words(command_line(first.fields));
    faults.extend(program_fault(&words));
    let flaws = flaws(host, &handlers);
    if !flaws.is_empty() {
        faults.push(format!(
            "in {}, {}; run `countersign connect {host}`, with any options that you used before",
            path.display(),
            flaws.join(", ")
        ));
    }
    if host == Host::Codex {
        faults.extend(trust::obstacles(&settings).unwrap_or_else(|error| vec![error.to_string()]));
    }
    if faults.is_empty() {
        report.ok(format!("{host}: the hook is in {}", path.display()));
    }
    report.hook_problems(host, &faults);
    let project = format!("${}/", host.project_variable().unwrap_or_default());
    match option(&words, "--profile").map(|path| path.strip_prefix(&project).unwrap_or(path)) {
        Some(profile) => match LocalProfile::load(Path::new(profile)) {
            Ok(_) => report.ok(format!("{host}: judges with {profile}")),
            Err(error) => report.problem(format!("{host}: {error}")),
        },
        None => check_agent(report, config, host.name()),
    }
    true
}

fn check_agent(report: &mut Report, config: &Config, host: &str) {
    let client = match config.agent_client(host) {
        Ok(client) => client,
        Err(error) => return report.problem(format!("{host}: {error}")),
    };
    let url = client.url();
    match client.check_health().and_then(|()| client.whoami()) {
        Ok(Identity::Agent { name, paused: true, .. }) => report.problem(format!(
            "{host}: the agent {name} is paused, so every call is denied until it is resumed at {url}/agents"
        )),
        Ok(Identity::Agent { name, unguarded: true, .. }) => report.problem(format!(
            "{host}: the agent {name} has no profile, so every call is allowed until an admin gives it one at {url}/agents"
        )),
        Ok(Identity::Agent { name, .. }) => report.ok(format!("{host}: is the agent {name} on {url}")),
        Ok(_) => report.problem(format!(
            "{host}: the token is a person's, which an agent could misuse; run `countersign connect {host}`"
        )),
        Err(ClientError::Refused(problem)) if problem.status == 401 => report.problem(format!(
            "{host}: {url} does not accept the agent's token, which was replaced or deleted; \
             its owner or an admin gets the command that connects it again at {url}/agents"
        )),
        Err(error) => report.problem(format!("{host}: {error}")),
    }
    if !url.is_https() && !url.is_loopback() {
        report.note(format!("{host}: {url} is not https, so tokens and calls travel unencrypted"));
    }
    if let Err(error) = Offline::of(&client, config).and_then(|it| check_offline(report, &it, host))
    {
        report.problem(format!("{host}: {error}"));
    }
}

fn check_offline(report: &mut Report, offline: &Offline, host: &str) -> Result<()> {
    if let Some(folder) = offline.damaged_records() {
        report.problem(format!(
            "{host}: calls from an outage could not be uploaded; give {} to an admin, then remove it",
            folder.display()
        ));
    }
    if let calls @ 1.. = offline.waiting_calls()? {
        report.note(format!("{host}: {} from an outage not uploaded yet", count(calls, "call")));
    }
    offline.terms().map(drop)
}

fn program_fault(words: &[String]) -> Option<String> {
    let program = words.iter().take_while(|word| *word != "hook").last()?;
    let path =
        if program.contains('/') { Some(PathBuf::from(program)) } else { find_program(program) };
    let runs = path
        .and_then(|path| path.metadata().ok())
        .is_some_and(|file| file.permissions().mode() & 0o111 != 0);
    (!runs && !program.contains(['$', '~']))
        .then(|| format!("the hook runs {program}, which is missing or not executable"))
}

/// How the installed handlers fall short of those that `connect` writes.
fn flaws(host: Host, installed: &[Handler<'_>]) -> Vec<String> {
    let wanted = host.hook_settings("countersign", None);
    let mut flaws = Vec::new();
    for (hook, entries) in wanted.as_object().into_iter().flatten() {
        let model = entries[0].pointer("/hooks/0").unwrap_or(&entries[0]);
        let Some(handler) = installed.iter().find(|handler| handler.hook == hook) else {
            flaws.push(format!("{hook} has no hook"));
            continue;
        };
        let differs = |key: &&str| {
            model.get(key).is_some_and(|value| *value != false && *value != handler.fields[key])
        };
        let falls_back = |fields: &Value| command_line(fields).contains("exit 2");
        if ["onFailure", "failClosed", "on_error"].iter().any(differs)
            || (falls_back(model) && !falls_back(handler.fields))
        {
            flaws.push(format!("{hook} does not fail closed"));
        }
        if handler.matcher.is_some_and(|matcher| !matches!(matcher, "" | "*" | ".*")) {
            flaws.push(format!("{hook} has a matcher, so it misses some calls"));
        }
        if !outlasts_hook(host, handler.fields) {
            flaws.push(format!("{hook} times out before the hook's deadline"));
        }
    }
    flaws
}

fn outlasts_hook(host: Host, handler: &Value) -> bool {
    let usual = f64::from(host.spec().default_deadline);
    let words = shell_words(command_line(handler));
    let deadline =
        option(&words, "--deadline").and_then(|seconds| seconds.parse().ok()).unwrap_or(usual);
    let deadline = f64::min(deadline, host.spec().longest_deadline.into());
    match handler["timeoutSec"].as_f64().or(handler["timeout"].as_f64()) {
        // Gemini's timer overflows there, and fires at once.
        Some(timeout) => {
            host.spec().timeout_unit.seconds(timeout) > deadline && timeout <= f64::from(i32::MAX)
        }
        None => deadline <= usual,
    }
}

fn option<'a>(words: &'a [String], name: &str) -> Option<&'a str> {
    words.iter().skip_while(|word| *word != name).nth(1).map(String::as_str)
}

/// Splits a line as `connect` quotes it.
fn shell_words(line: &str) -> Vec<String> {
    let (mut words, mut word, mut quote) = (Vec::new(), String::new(), None);
    let mut characters = line.chars();
    while let Some(character) = characters.next() {
        match (character, quote) {
            ('\'' | '"', None) => quote = Some(character),
            (_, Some(open)) if character == open => quote = None,
            ('\\', None) => word.extend(characters.next()),
            (' ', None) => words.push(std::mem::take(&mut word)),
            _ => word.push(character),
        }
    }
    words.push(word);
    words.retain(|word| !word.is_empty());
    words
}
