//! Streaming the log out.

use std::borrow::Cow;

use api::{AuditEntry, Export, ExportFormat, LogEntry};
use futures::{StreamExt, stream::BoxStream};
use serde::Serialize;
use serde_json::value::RawValue;

use super::{chain::Link, search::seq_range};
use crate::{Caller, Error, Result, Service, clock};

const CSV_HEADER: &str =
    "seq,time,kind,id,actor,session,action,subject,decision,cause,reason,rules,detail,hash\r\n";

impl Service {
    /// The whole log as it is now, or a period of it, oldest first and in pieces of whole lines.
    pub async fn export_audit(
        &self,
        caller: &Caller,
        export: Export,
    ) -> Result<BoxStream<'static, Result<Vec<u8>>>> {
        caller.require_full_sight()?;
        let is_csv = export.format == ExportFormat::Csv;
        let seqs = seq_range(self.db(), export.since, export.until).await?;
        let pages = futures::stream::try_unfold(
            (self.clone(), seqs),
            move |(service, mut seqs)| async move {
                if seqs.is_empty() {
                    return Ok(None);
                }
                let links = Link::next_page(service.db().into(), &mut seqs).await?;
                let piece = if is_csv { csv(&links) } else { json_lines(&links) };
                piece.map(|piece| Some((piece, (service, seqs))))
            },
        );
        let header = is_csv.then(|| Ok(CSV_HEADER.as_bytes().to_vec()));
        Ok(futures::stream::iter(header).chain(pages).boxed())
    }
}

#[derive(Serialize)]
struct Line<'a> {
    seq: i64,
    at: i64,
    kind: &'static str,
    agent_id: Option<i64>,
    hash: &'a str,
    /// Byte for byte what was hashed.
    entry: &'a RawValue,
}

fn kind(link: &Link) -> &'static str {
    if link.agent_id.is_some() { "decision" } else { "audit" }
}

fn json_lines(links: &[Link]) -> Result<Vec<u8>> {
    let mut piece = Vec::new();
    for link @ Link { seq, at, agent_id, hash, body } in links {
        let line = Line {
            seq: *seq,
            at: *at,
            kind: kind(link),
            agent_id: *agent_id,
            hash,
            entry: serde_json::from_str(body)?,
        };
        serde_json::to_writer(&mut piece, &line)?;
        piece.push(b'\n');
    }
    Ok(piece)
}

fn csv(links: &[Link]) -> Result<Vec<u8>> {
    // Every cell is quoted, so that a spreadsheet that splits at `;` finds no new cell inside one.
    let mut writer = csv::WriterBuilder::new()
        .quote_style(csv::QuoteStyle::Always)
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::new());
    for link in links {
        let start = [
            link.seq.to_string(),
            clock::from_millisecond(link.at).to_string(),
            kind(link).to_owned(),
        ];
        let cells: Vec<_> =
            start.into_iter().chain(own_cells(link)?).chain([link.hash.clone()]).collect();
        let cells: Vec<_> = cells.iter().map(|cell| as_text(cell)).collect();
        writer.write_record(cells.iter().map(|cell| cell.as_bytes())).map_err(Error::internal)?;
    }
    writer.into_inner().map_err(Error::internal)
}

/// The cells from `id` to `detail`.
fn own_cells(link: &Link) -> Result<[String; 10]> {
    let none = String::new;
    if link.agent_id.is_none() {
        let AuditEntry { actor, action, subject, detail, .. } = link.decode()?;
        let detail = if detail.is_null() { none() } else { detail.to_string() };
        return Ok([
            none(),
            actor,
            none(),
            action,
            subject,
            none(),
            none(),
            none(),
            none(),
            detail,
        ]);
    }
    let LogEntry { id, agent, event, ruling, .. } = link.decode()?;
    let payload = [&event.content, &event.arguments, &event.context]
        .into_iter()
        .find(|payload| !payload.is_null());
    Ok([
        id,
        agent,
        event.session.clone().unwrap_or_default(),
        event.action().to_owned(),
        event.tool.clone().unwrap_or_default(),
        ruling.decision.to_string(),
        ruling.cause.to_string(),
        ruling.reason,
        ruling.deciding_rules.join(", "),
        payload.map(ToString::to_string).unwrap_or_default(),
    ])
}

/// Puts an apostrophe before a cell that a spreadsheet could take for a formula.
fn as_text(cell: &str) -> Cow<'_, str> {
    let visible =
        cell.trim_start_matches(|c: char| c.is_whitespace() || c.is_control() || c == '\u{feff}');
    if cell.starts_with(['\t', '\r', '\n'])
        || visible.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
    {
        format!("'{cell}").into()
    } else {
        cell.into()
    }
}
