//! Holds a transcript's calls until their results say what became of them.

use std::{collections::VecDeque, path::Path, sync::Arc};

use hosts::Host;

use crate::call::{Call, Fate, Request, Session, fingerprint, weight};

/// Past this much, the oldest call is taken to have no result.
const MOST_BYTES: usize = 12 << 20;
const MOST_CALLS: usize = 256;
/// A shorter id may be a counter, which starts again in each session.
const RANDOM_ID_BYTES: usize = 16;

/// Takes each call, with a number that only its copies share.
pub(crate) type Sink<'a> = dyn FnMut(u64, Call) + 'a;

/// Whose home a transcript's `~` is.
#[derive(Clone, Copy)]
pub(crate) struct Home<'a> {
    pub(crate) own: Option<&'a str>,
    /// The transcript may have come from another machine.
    pub(crate) may_differ: bool,
}

impl Home<'_> {
    fn around(self, project: Option<&str>) -> Option<String> {
        let is_own = |project: &&str| self.own.is_some_and(|it| Path::new(project).starts_with(it));
        let theirs = project.filter(|it| self.may_differ && !is_own(it)).and_then(|project| {
            let starts = ["/home/", "/Users/", "C:\\Users\\"];
            let rest = starts.iter().find_map(|start| project.strip_prefix(start))?;
            project.strip_suffix(rest.trim_start_matches(|c| c != '/' && c != '\\'))
        });
        theirs.or(self.own).map(str::to_owned)
    }
}

/// How a transcript names a call.
pub(super) struct Mention<'a> {
    pub(super) id: &'a str,
    pub(super) timestamp: &'a str,
}

struct Waiting {
    id: String,
    identity: u64,
    bytes: usize,
    call: Call,
}

pub(super) struct Pending<'a> {
    pub(super) file: &'a Path,
    home: Home<'a>,
    sink: &'a mut Sink<'a>,
    session: Option<Arc<Session>>,
    waiting: VecDeque<Waiting>,
    bytes: usize,
}

impl<'a> Pending<'a> {
    pub(super) fn new(file: &'a Path, home: Home<'a>, sink: &'a mut Sink<'_>) -> Self {
        Self { file, home, sink, session: None, waiting: VecDeque::new(), bytes: 0 }
    }

    pub(super) fn session(&self) -> Option<&Session> {
        self.session.as_deref()
    }

    /// The calls that follow are of this session.
    pub(super) fn begin(&mut self, host: Host, id: Option<String>, project: Option<String>) {
        let id = id.unwrap_or_else(|| self.file.to_string_lossy().into_owned());
        let (home, file) = (self.home.around(project.as_deref()), self.file.to_owned());
        self.session = Some(Arc::new(Session { host, id, project, home, file }));
    }

    /// Notes a call, in place of any that waits under the same id.
    pub(super) fn open(&mut self, Mention { id, timestamp }: Mention<'_>, request: Request) {
        // Arguments that could not be read have been counted as such.
        let Some(session) = self.session.clone().filter(|_| !request.arguments.is_null()) else {
            return;
        };
        let when = (id.len() < RANDOM_ID_BYTES).then_some(timestamp);
        let identity = fingerprint((id, when, &request.tool, &request.arguments));
        let bytes = weight(&request.arguments);
        let call = Call { session, request, at: timestamp.parse().ok(), fate: Fate::Unknown };
        self.remove(id);
        self.bytes += bytes;
        self.waiting.push_back(Waiting { id: id.to_owned(), identity, bytes, call });
        while self.bytes > MOST_BYTES || self.waiting.len() > MOST_CALLS {
            let Some(oldest) = self.waiting.pop_front() else { break };
            self.bytes -= oldest.bytes;
            (self.sink)(oldest.identity, oldest.call);
        }
    }

    /// Passes on the call `id`, if it waits.
    pub(super) fn close(&mut self, id: &str, fate: impl FnOnce(&Request) -> Fate) {
        if let Some(Waiting { identity, call, .. }) = self.remove(id) {
            (self.sink)(identity, Call { fate: fate(&call.request), ..call });
        }
    }

    pub(super) fn finish(self) {
        self.waiting.into_iter().for_each(|it| (self.sink)(it.identity, it.call));
    }

    fn remove(&mut self, id: &str) -> Option<Waiting> {
        let place = self.waiting.iter().rposition(|it| it.id == id && !id.is_empty())?;
        self.waiting.remove(place).inspect(|removed| self.bytes -= removed.bytes)
    }
}
