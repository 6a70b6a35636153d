//! Reads the transcripts in order on one thread, and judges their calls on all.

use std::{
    fs,
    io::{self, Read},
    sync::{
        Mutex, MutexGuard, PoisonError,
        mpsc::{self, TrySendError},
    },
    thread,
};

use foldhash::HashSet;
use policy::{Library, Policy};

use crate::{
    call::{Call, fingerprint, weight},
    find::Transcripts,
    judge::{Judge, depends_on_order},
    report::{Report, SkippedFile},
    tally::Tally,
    transcript::{self, Home, Reading},
};

/// Reading cannot keep more than this many busy.
const MOST_HELPERS: usize = 3;
const BATCH_BYTES: usize = 64 << 10;
const QUEUED_BATCHES: usize = 8;
/// The reader judges a larger batch itself, so that only one such is in memory.
const QUEUED_BATCH_BYTES: usize = 512 << 10;
/// That of a main thread, on which the hook judges.
const STACK_BYTES: usize = 8 << 20;

/// A profile, to judge transcripts with.
#[derive(Debug, Clone, Copy)]
pub struct Review<'a> {
    /// The profile's id.
    pub id: &'a str,
    /// The profile.
    pub policy: &'a Policy,
    /// What it was compiled against.
    pub library: &'a Library,
    /// The user's home directory.
    pub home: Option<&'a str>,
}

impl Review<'_> {
    /// Judges each call once. `progress` is told of the bytes as they are read.
    pub fn run(self, transcripts: &Transcripts, progress: &mut dyn FnMut(usize)) -> Report {
        let tally = Mutex::new(Tally::default());
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let helpers = if depends_on_order(self.policy) { 0 } else { MOST_HELPERS.min(cores - 1) };
        // With nobody to take from it, a queue of no length is always full.
        let (sender, receiver) = mpsc::sync_channel(helpers.min(1) * QUEUED_BATCHES);
        let receiver = Mutex::new(receiver);
        let next_batch = || locked(&receiver).recv().ok();
        let judge_batch = |judge: &mut Judge<'_>, batch: Vec<Call>| {
            for mut call in batch {
                match judge.judge(&mut call) {
                    Some(finding) => locked(&tally).add(&call, &finding),
                    None => locked(&tally).report.skipped.records += 1,
                }
            }
        };
        let judge_queued = |judge: &mut Judge<'_>| {
            std::iter::from_fn(next_batch).for_each(|batch| judge_batch(judge, batch));
        };
        thread::scope(|scope| {
            for _ in 0..helpers {
                // If it cannot start, the reader judges what it would have.
                let helper = thread::Builder::new().stack_size(STACK_BYTES);
                drop(helper.spawn_scoped(scope, || judge_queued(&mut Judge::new(self.policy))));
            }
            let (mut judge, mut batch, mut bytes) = (Judge::new(self.policy), Vec::new(), 0);
            self.read(transcripts, &tally, progress, |call| {
                bytes += weight(&call.request.arguments);
                batch.push(call);
                if bytes < BATCH_BYTES {
                    return;
                }
                let full = std::mem::take(&mut batch);
                if std::mem::take(&mut bytes) > QUEUED_BATCH_BYTES {
                    judge_batch(&mut judge, full);
                } else if let Err(TrySendError::Full(full) | TrySendError::Disconnected(full)) =
                    sender.try_send(full)
                {
                    judge_batch(&mut judge, full);
                }
            });
            drop(sender);
            judge_batch(&mut judge, batch);
            judge_queued(&mut judge);
        });
        std::mem::take(&mut *locked(&tally)).finish(self.id, self.policy, self.library)
    }

    /// Gives `each` the calls that are no copies of earlier ones.
    fn read(
        self,
        transcripts: &Transcripts,
        tally: &Mutex<Tally>,
        progress: &mut dyn FnMut(usize),
        mut each: impl FnMut(Call),
    ) {
        let home = Home { own: self.home, may_differ: transcripts.are_named };
        let (mut seen, mut sessions) = (HashSet::default(), HashSet::default());
        let mut sink = |identity: u64, call: Call| {
            if seen.insert(identity) {
                sessions.insert(fingerprint((call.session.host, &call.session.id)));
                each(call);
            }
        };
        locked(tally).report.skipped.files.clone_from(&transcripts.skipped);
        for file in &transcripts.files {
            let Reading { is_transcript, unreadable_records, ended } =
                match fs::File::open(&file.path) {
                    Ok(input) => {
                        transcript::read(&file.path, Counted(input, progress), home, &mut sink)
                    }
                    Err(error) => Reading::failed(error),
                };
            let why = match (ended, unreadable_records) {
                (Err(error), _) => Some(error.to_string()),
                (_, records) if !is_transcript && (file.is_named || records > 0) => {
                    Some("it is no transcript of Claude Code, Codex or Gemini CLI".to_owned())
                }
                (_, 0) => None,
                (_, 1) => Some("1 record is damaged or over 8 MiB".to_owned()),
                (_, records) => Some(format!("{records} records are damaged or over 8 MiB")),
            };
            let report = &mut locked(tally).report;
            report.transcripts += u64::from(is_transcript);
            report.skipped.records += if is_transcript { unreadable_records } else { 0 };
            report.skipped.files.extend(why.map(|why| SkippedFile::new(&file.path, &why)));
        }
        locked(tally).report.sessions = sessions.len() as u64;
    }
}

fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Tells of the bytes that pass through it.
struct Counted<'a>(fs::File, &'a mut dyn FnMut(usize));

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|bytes| (self.1)(*bytes))
    }
}
