//! Streaming the log out.

use std::borrow::Cow;

use api::{AuditEntry, Export, ExportFormat, LogEntry};
use futures::{StreamExt, stream::BoxStream};
use policy::Decision;
use serde::Serialize;
use serde_json::value::RawValue;

use crate::{
    Caller, Error, Result, Service, clock,
    log::{chain::StoredEntry, search::seq_range},
};

const CSV_HEADER: &str = "seq,time,kind,id,actor,session,action,subject,decision,cause,reason,rules,detail,hash,enforced\r\n";

impl Service {
    /// The whole log as it is now, or a period of it, oldest first and in pieces of whole lines.
    pub async fn export_audit(
        &self,
        caller: &Caller,
        export: Export,
    ) -> Result<BoxStream<'static, Result<Vec<u8>>>> {
        caller.for_reading_log().require_full_visibility()?;
        let is_csv = export.format == ExportFormat::Csv;
        let seqs = seq_range(self.db(), export.since, export.until).await?;
        let pages = futures::stream::try_unfold(
            (self.clone(), seqs),
            move |(service, mut seqs)| async move {
                if seqs.is_empty() {
                    return Ok(None);
                }
                let stored_entries = StoredEntry::next_page(service.db().into(), &mut seqs).await?;
                let piece = if is_csv { csv(&stored_entries) } else { json_lines(&stored_entries) };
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

fn kind(stored: &StoredEntry) -> &'static str {
    if stored.agent_id.is_some() { "decision" } else { "audit" }
}

fn json_lines(stored_entries: &[StoredEntry]) -> Result<Vec<u8>> {
    let mut piece = Vec::new();
    for stored @ StoredEntry { seq, at, agent_id, hash, body } in stored_entries {
        let line = Line {
            seq: *seq,
            at: *at,
            kind: kind(stored),
            agent_id: *agent_id,
            hash,
            entry: serde_json::from_str(body)?,
        };
        serde_json::to_writer(&mut piece, &line)?;
        piece.push(b'\n');
    }
    Ok(piece)
}

fn csv(stored_entries: &[StoredEntry]) -> Result<Vec<u8>> {
    // Every cell is quoted, so that a spreadsheet that splits at `;` finds no new cell inside one.
    let mut writer = csv::WriterBuilder::new()
        .quote_style(csv::QuoteStyle::Always)
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::new());
    for stored in stored_entries {
        let start = [
            stored.seq.to_string(),
            clock::from_millisecond(stored.at).to_string(),
            kind(stored).to_owned(),
        ];
        let cells: Vec<_> = start.into_iter().chain(own_cells(stored)?).collect();
        let cells: Vec<_> = cells.iter().map(|cell| as_text(cell)).collect();
        writer.write_record(cells.iter().map(|cell| cell.as_bytes())).map_err(Error::internal)?;
    }
    writer.into_inner().map_err(Error::internal)
}

/// The cells from `id` on.
fn own_cells(stored: &StoredEntry) -> Result<[String; 12]> {
    let none = String::new;
    if stored.agent_id.is_none() {
        let AuditEntry { actor, action, subject, detail, .. } = stored.decode()?;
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
            stored.hash.clone(),
            none(),
        ]);
    }
    let LogEntry { id, agent, event, ruling, enforced, .. } = stored.decode()?;
    let payload = [&event.content, &event.arguments, &event.context]
        .into_iter()
        .find(|payload| !payload.is_null());
    let decision = match ruling.decision {
        // The call went ahead, and a sum or filter on this column must not say that it was stopped.
        would @ (Decision::Ask | Decision::Deny) if !enforced => format!("would_{would}"),
        decision => decision.to_string(),
    };
    Ok([
        id,
        agent,
        event.session.clone().unwrap_or_default(),
        event.action().to_owned(),
        event.tool.clone().unwrap_or_default(),
        decision,
        ruling.cause.to_string(),
        ruling.reason,
        ruling.deciding_rules.join(", "),
        payload.map(ToString::to_string).unwrap_or_default(),
        stored.hash.clone(),
        enforced.to_string(),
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
