//! Streaming the log out.

use std::borrow::Cow;

use api::{AuditEntry, Export, ExportFormat, LogEntry};
use futures::{StreamExt, stream::BoxStream};
use policy::Decision;

use crate::{
    Caller, Error, Result, Service, clock,
    log::{chain::StoredEntry, search::seq_range, terms::Facets},
};

const CSV_HEADER: &str = "seq,time,kind,id,actor,session,action,subject,decision,cause,reason,rules,detail,hash,enforced,owner,offline\r\n";

impl Service {
    /// The whole log as it is now, or a part of it, oldest first and in pieces of whole lines.
    pub async fn export_audit(
        &self,
        caller: &Caller,
        export: Export,
    ) -> Result<BoxStream<'static, Result<Vec<u8>>>> {
        caller.for_reading_log().require_full_visibility()?;
        let is_csv = export.format == ExportFormat::Csv;
        let mut seqs = seq_range(self.db(), export.since, export.until).await?;
        let first = export.after.unwrap_or(0).saturating_add(1);
        seqs.start = seqs.start.max(i64::try_from(first).unwrap_or(i64::MAX));
        let pages = futures::stream::try_unfold(
            (self.clone(), export, seqs),
            move |(service, export, mut seqs)| async move {
                let mut wanted = Vec::new();
                while wanted.is_empty() {
                    if seqs.is_empty() {
                        return Ok(None);
                    }
                    wanted = StoredEntry::next_page(service.db().into(), &mut seqs).await?;
                    wanted.retain(|stored| is_wanted(&export, stored));
                }
                let piece = if is_csv { csv(&wanted) } else { json_lines(&wanted) };
                piece.map(|piece| Some((piece, (service, export, seqs))))
            },
        );
        let header = is_csv.then(|| Ok(CSV_HEADER.as_bytes().to_vec()));
        Ok(futures::stream::iter(header).chain(pages).boxed())
    }
}

fn is_wanted(export: &Export, stored: &StoredEntry) -> bool {
    // A form sends its blank fields too.
    let given = [&export.owner, &export.agent, &export.action]
        .map(|text| text.as_deref().filter(|text| !text.is_empty()));
    let [owner, agent, action] = given;
    given == [None; 3]
        || Facets::of(stored).is_some_and(|facets| {
            owner.is_none_or(|owner| owner.trim().eq_ignore_ascii_case(&facets.owner))
                && agent.is_none_or(|agent| agent == facets.agent)
                && action.is_none_or(|action| action == facets.action())
        })
}

fn json_lines(stored_entries: &[StoredEntry]) -> Result<Vec<u8>> {
    let mut piece = Vec::new();
    for stored in stored_entries {
        serde_json::to_writer(&mut piece, &stored.line()?)?;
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
            stored.kind().to_owned(),
        ];
        let cells: Vec<_> = start.into_iter().chain(own_cells(stored)?).collect();
        let cells: Vec<_> = cells.iter().map(|cell| as_text(cell)).collect();
        writer.write_record(cells.iter().map(|cell| cell.as_bytes())).map_err(Error::internal)?;
    }
    writer.into_inner().map_err(Error::internal)
}

/// The cells from `id` on.
fn own_cells(stored: &StoredEntry) -> Result<[String; 14]> {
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
            none(),
            none(),
        ]);
    }
    let LogEntry { id, agent, owner, event, ruling, enforced, offline, .. } = stored.decision()?;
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
        owner.unwrap_or_default(),
        offline.map(|mark| mark.finding.as_str().to_owned()).unwrap_or_default(),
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
