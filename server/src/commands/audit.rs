//! `audit`.

use std::io::{Write, stdout};

use api::{Export, ExportFormat, RecordedErasure, Timestamp, Verification};
use clap::{Args, Subcommand, ValueEnum};
use futures::TryStreamExt;
use service::{Caller::Operator, Service};

use super::{CommandResult, Installation};

#[derive(Subcommand)]
pub(crate) enum AuditCommand {
    /// Check the hash chain; exits with 1 if an entry was changed or removed
    Verify(Verify),
    /// Check the chain and print its head, to note somewhere else
    Head(Head),
    /// Write the log to standard output, oldest first
    Export(ExportArgs),
}

#[derive(Args)]
pub(crate) struct Verify {
    /// A head that was noted earlier; with it, a cut-off end is found too
    #[arg(long, value_name = "NUMBER:HASH")]
    head: Option<String>,
    #[command(flatten)]
    installation: Installation,
}

#[derive(Args)]
pub(crate) struct Head {
    #[command(flatten)]
    installation: Installation,
}

#[derive(Args)]
pub(crate) struct ExportArgs {
    #[arg(long, value_enum, default_value = "jsonl")]
    format: Format,
    /// Only entries at or after this time, such as 2026-01-31T00:00:00Z
    #[arg(long, value_name = "TIME")]
    since: Option<Timestamp>,
    /// Only entries before this time
    #[arg(long, value_name = "TIME")]
    until: Option<Timestamp>,
    /// Only entries after the one with this `seq`, to go on from an earlier export
    #[arg(long, value_name = "SEQ")]
    after: Option<u64>,
    /// Only the decisions of agents that this person owned at the time
    #[arg(long, value_name = "NAME")]
    owner: Option<String>,
    /// Only this agent's decisions
    #[arg(long, value_name = "NAME")]
    agent: Option<String>,
    /// Only entries with this action, such as tool_call or profile.save
    #[arg(long)]
    action: Option<String>,
    /// Only what this person did: their answers and admin actions
    #[arg(long, value_name = "NAME")]
    actor: Option<String>,
    /// Only this approval's ask, its answers and grants, and how its call ended
    #[arg(long, value_name = "ID")]
    approval: Option<String>,
    /// Only entries with these words or parts of words, as in a search of the log
    #[arg(long, value_name = "WORDS")]
    search: Option<String>,
    #[command(flatten)]
    installation: Installation,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Jsonl,
    Csv,
}

impl AuditCommand {
    pub(super) async fn run(self) -> CommandResult {
        match self {
            Self::Verify(Verify { head, installation }) => {
                let Verification { entries, head, erasures, .. } =
                    verify(&installation, head).await?;
                writeln!(stdout(), "The chain is whole: {entries} entries, head {head}")?;
                erasures.iter().try_for_each(print_erasure)
            }
            Self::Head(Head { installation }) => {
                Ok(writeln!(stdout(), "{}", verify(&installation, None).await?.head)?)
            }
            Self::Export(args) => args.installation.open_and(async |s| args.write(s).await).await,
        }
    }
}

async fn verify(installation: &Installation, head: Option<String>) -> CommandResult<Verification> {
    let check =
        async |service: &Service| Ok(service.verify_audit(&Operator, head.as_deref()).await?);
    let verification = installation.open_and(check).await?;
    match verification.fault {
        Some(fault) => Err(fault.into()),
        None => Ok(verification),
    }
}

fn print_erasure(erasure: &RecordedErasure) -> CommandResult {
    let RecordedErasure { seq, at, actor, entries, behind_head, .. } = erasure;
    let actor = actor.escape_debug();
    writeln!(
        stdout(),
        "Entry {seq} records that {actor} erased a person at {at}, changing {entries} entries."
    )?;
    if let Some(last) = behind_head {
        writeln!(
            stdout(),
            "  That was after your head was noted. Confirm that it was ordered: if not, any entry up to {last} may have been changed."
        )?;
    }
    Ok(())
}

impl ExportArgs {
    async fn write(&self, service: &Service) -> CommandResult {
        let format = match self.format {
            Format::Jsonl => ExportFormat::Jsonl,
            Format::Csv => ExportFormat::Csv,
        };
        let export = Export {
            format,
            since: self.since,
            until: self.until,
            after: self.after,
            owner: self.owner.clone(),
            agent: self.agent.clone(),
            action: self.action.clone(),
            actor: self.actor.clone(),
            approval: self.approval.clone(),
            q: self.search.clone(),
            ..Export::default()
        };
        let mut chunks = service.export_audit(&Operator, export).await?;
        while let Some(chunk) = chunks.try_next().await? {
            stdout().write_all(&chunk)?;
        }
        Ok(stdout().flush()?)
    }
}
