//! Streaming the log out.

use std::borrow::Cow;

use api::{AuditEntry, EntryKind, Export, ExportFormat, LogEntry};
use futures::{StreamExt, stream::BoxStream};
use policy::Decision;

use crate::{
    Caller, Error, Result, Service, clock,
    log::{
        chain::StoredEntry,
        search::{Search, seq_range},
        terms::{Class, Facets, Field},
    },
};

const CSV_HEADER: &str = "seq,time,kind,id,actor,session,action,subject,decision,cause,reason,rules,detail,hash,enforced,owner,offline,approval,answered_by\r\n";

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
        let selection = Selection::new(export)?;
        let pages = futures::stream::try_unfold(
            (self.clone(), selection, seqs),
            move |(service, selection, mut seqs)| async move {
                let mut wanted = Vec::new();
                while wanted.is_empty() {
                    if seqs.is_empty() {
                        return Ok(None);
                    }
                    wanted = StoredEntry::next_page(service.db().into(), &mut seqs).await?;
                    wanted.retain(|stored| selection.has(stored));
                }
                let piece = if is_csv { csv(&wanted) } else { json_lines(&wanted) };
                piece.map(|piece| Some((piece, (service, selection, seqs))))
            },
        );
        let header = is_csv.then(|| Ok(CSV_HEADER.as_bytes().to_vec()));
        Ok(futures::stream::iter(header).chain(pages).boxed())
    }
}

/// The entries that an export is of, apart from their time.
struct Selection {
    kind: Option<EntryKind>,
    class: Option<Class>,
    search: Search,
}

impl Selection {
    fn new(export: Export) -> Result<Self> {
        let mut search = Search::default();
        search.require_words(export.q.as_deref())?;
        search.require_given([
            (Field::Owner, export.owner),
            (Field::Agent, export.agent),
            (Field::Action, export.action),
            (Field::Actor, export.actor),
            (Field::Session, export.session),
            (Field::Cause, export.cause),
            (Field::Rule, export.rule),
            (Field::Tool, export.tool),
            (Field::Approval, export.approval),
            (Field::Topic, export.about),
        ]);
        Ok(Self { kind: export.kind, class: export.decision.map(|it| Some(it).into()), search })
    }

    fn has(&self, stored: &StoredEntry) -> bool {
        let kind = if stored.agent_id.is_some() { EntryKind::Decision } else { EntryKind::Audit };
        let takes_any = self.class.is_none() && !self.search.is_narrowed();
        self.kind.is_none_or(|wanted| wanted == kind)
            && (takes_any
                || Facets::of(stored).is_some_and(|facets| {
                    self.class.is_none_or(|class| class == Class::from(facets.decision))
                        && self.search.has_terms(&facets)
                }))
    }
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
fn own_cells(stored: &StoredEntry) -> Result<[String; 16]> {
    let none = String::new;
    if stored.agent_id.is_none() {
        let AuditEntry { actor, action, subject, detail, .. } = stored.decode()?;
        let detail = if detail.is_null() { none() } else { detail.to_string() };
        let approval = if action.starts_with("approval.") { subject.clone() } else { none() };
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
            approval,
            none(),
        ]);
    }
    let LogEntry {
        id, agent, owner, event, ruling, enforced, offline, approval, answered_by, ..
    } = stored.decision()?;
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
        approval.unwrap_or_default(),
        answered_by.join(", "),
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
