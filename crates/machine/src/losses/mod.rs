//! Saves the work that a call would lose, and says where that could not be done.

mod build_output;
mod repository;
mod stake;

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use build_output::Output;
pub use build_output::may_be_build_output;
use effects::{Event, Loss, Machine, Unsaved, Watchlist};
use repository::Holdings;
use stake::Stake;

use crate::{
    deadline::{Deadline, Failure},
    git::Git,
    searches::surroundings,
    undo::{Contents, Limits, Saved, Store},
};

/// How many lost files an event names.
const MOST_NAMED: usize = 20;
/// What git holds is saved too, up to this much, so that one command puts everything back.
const COMPANIONS: Limits = Limits { bytes: 16 << 20, files: 2_000 };

/// Each loss's stake, with why it is not complete if it is not.
type Stakes = Vec<(Stake, Result<(), Failure>)>;

/// Fills in what `machine` says of `losses`, and gives the copy that it made.
pub(crate) fn save(
    losses: &[Loss],
    (event, watchlist): (&Event, &Watchlist),
    (store, deadline): (&Store, Deadline),
    machine: &mut Machine,
) -> Option<Saved> {
    let owned = (losses.to_vec(), surroundings(event), watchlist.clone());
    let stakes = deadline.within(move || list(&owned.0, (&owned.1, &owned.2), deadline));
    let stakes = stakes.unwrap_or_else(|why| {
        losses.iter().map(|_| (Stake::default(), Err(why.clone()))).collect()
    });

    let (mut contents, mut companions) = (Contents::default(), Vec::new());
    let mut copied = Vec::new();
    for (loss, (mut stake, listed)) in losses.iter().zip(stakes) {
        machine.changes.append(&mut stake.watched);
        let fits = listed.and_then(|()| contents.add(&stake.unheld, store.limits_for_a_call()));
        match fits {
            Ok(()) if stake.unheld.is_empty() && stake.staged.is_empty() => {
                machine.saved.push(loss.path())
            }
            Ok(()) => copied.push((loss, stake.unheld)),
            Err(why) => {
                note_unsaved(machine, loss, why, &stake.unheld);
                continue;
            }
        }
        contents.staged.append(&mut stake.staged);
        companions.extend(stake.companions.into_iter().chain(stake.held));
    }
    let mut saved = None;
    if !copied.is_empty() {
        contents.is_partial = contents.add(&companions, contents.size() + COMPANIONS).is_err();
        match store.save(event, contents) {
            Ok(copy) => {
                machine.saved.extend(copied.iter().map(|(loss, _)| loss.path()));
                saved = Some(copy);
            }
            Err(why) => copied
                .iter()
                .for_each(|(loss, files)| note_unsaved(machine, loss, why.clone(), files)),
        }
    }
    for list in [&mut machine.changes, &mut machine.saved] {
        list.sort_unstable();
        list.dedup();
    }
    saved
}

fn note_unsaved(machine: &mut Machine, loss: &Loss, why: Failure, files: &[PathBuf]) {
    if !loss.is_optional {
        let named = files.iter().take(MOST_NAMED).map(|file| file.to_string_lossy().into_owned());
        let more = u32::try_from(files.len().saturating_sub(MOST_NAMED)).unwrap_or(u32::MAX);
        machine.unsaved.insert(loss.path(), Unsaved { why, files: named.collect(), more });
    }
}

fn list(losses: &[Loss], call: (&Event, &Watchlist), deadline: Deadline) -> Stakes {
    let stake_of = |loss| {
        let mut stake = Stake::default();
        let listed = stake::list(loss, call, deadline, &mut stake);
        (stake, listed)
    };
    let mut stakes: Stakes = losses.iter().map(stake_of).collect();
    let all_roots = || stakes.iter().flat_map(|(stake, _)| &stake.roots);
    // The last commit is no copy where the repository goes too.
    let holds_history = |top: &Path| {
        all_roots().any(|root| top.join(".git").starts_with(root)) && top.join(".git").is_dir()
    };
    let folders: BTreeSet<_> = all_roots()
        .map(|root| if root.is_dir() { root } else { root.parent().unwrap_or(root) })
        .collect();
    let repositories = folders.into_iter().filter_map(|folder| Git::around(folder, deadline));
    let repositories: BTreeMap<_, _> = repositories.map(|git| (git.top.clone(), git)).collect();
    let repositories: Vec<_> =
        repositories.into_values().map(|git| (holds_history(&git.top), git)).collect();
    for (is_deleted, git) in repositories.iter().rev() {
        if let Err(why) = sort_out(git, *is_deleted, &mut stakes) {
            let has_output =
                |stake: &Stake| stake.outputs.iter().any(|(it, _)| it.starts_with(&git.top));
            // Its other files are all saved instead.
            stakes
                .iter_mut()
                .filter(|(stake, _)| has_output(stake))
                .for_each(|(_, listed)| *listed = Err(why.clone()));
        }
    }
    for (stake, _) in &mut stakes {
        stake.unheld.append(&mut stake.files);
        stake.unheld.sort_unstable();
        stake.unheld.dedup();
    }
    stakes
}

/// Sets aside the files that `git` holds, and finds the work in its folders of build output.
fn sort_out(git: &Git, is_deleted: bool, stakes: &mut Stakes) -> Result<(), Failure> {
    let is_inside = |path: &&Path| path.starts_with(&git.top);
    let roots: Vec<_> = stakes
        .iter()
        .flat_map(|(stake, _)| &stake.roots)
        .map(PathBuf::as_path)
        .filter(is_inside)
        .collect();
    let outputs = stakes
        .iter()
        .flat_map(|(stake, _)| &stake.outputs)
        .filter(|(_, it)| *it == Output::Ignored);
    let common: Vec<_> = outputs.map(|(path, _)| path.as_path()).filter(is_inside).collect();
    let holdings = Holdings::at(git, &roots)?;
    let untracked =
        if common.is_empty() { Vec::new() } else { repository::untracked(git, &common)? };
    let holds = holdings.holds();
    for (stake, _) in stakes {
        for (path, output) in &stake.outputs {
            let own = holdings
                .changed
                .iter()
                .chain(untracked.iter().filter(|_| *output == Output::Ignored));
            stake.unheld.extend(own.filter(|file| file.starts_with(path)).cloned());
        }
        if !is_deleted {
            stake.held.extend(
                stake.files.extract_if(.., |file| file.starts_with(&git.top) && holds(file)),
            );
        }
    }
    Ok(())
}
