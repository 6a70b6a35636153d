//! The report, for a person.

use std::path::PathBuf;

use history::report::{Counts, Example, Report};
use hosts::Host;
use policy::{Decision, Timestamp};

use crate::output::printable;

const WIDTH: usize = 100;
const BAR_WIDTH: u64 = 40;
const PROJECT_WIDTH: usize = 14;
const CAUSE_WIDTH: usize = 40;
const MOST_KINDS: usize = 7;
const MOST_EXAMPLES: usize = 3;
const MOST_CAUSES: usize = 8;
const MOST_FILES: usize = 3;

const BOLD: &str = "1";
const DIM: &str = "2";

pub(super) fn render(report: &Report, searched: &[PathBuf], has_colour: bool) -> String {
    let mut page = Page { report, has_colour, lines: Vec::new() };
    if report.counts.calls == 0 {
        page.nothing_found(searched);
        page.skipped();
    } else {
        page.counts();
        page.gravest();
        page.causes();
        page.suggestions();
        page.skipped();
        page.assumptions();
    }
    page.lines.join("\n")
}

struct Page<'a> {
    report: &'a Report,
    has_colour: bool,
    lines: Vec<String>,
}

impl Page<'_> {
    fn paint(&self, style: &str, text: &str) -> String {
        if self.has_colour { format!("\x1b[{style}m{text}\x1b[0m") } else { text.to_owned() }
    }

    fn add(&mut self, line: impl AsRef<str>) {
        self.lines.push(line.as_ref().trim_end().to_owned());
    }

    fn heading(&mut self, text: &str) {
        self.add("");
        self.add(self.paint(BOLD, text));
    }

    fn nothing_found(&mut self, searched: &[PathBuf]) {
        self.add("No calls of Claude Code, Codex or Gemini CLI were found in:");
        searched.iter().for_each(|it| self.add(format!("  {}", printable(&it.to_string_lossy()))));
        self.add("If the transcripts are elsewhere, name them: countersign history PATH...");
    }

    fn counts(&mut self) {
        let Report { counts: Counts { calls, allow, ask, deny }, sessions, from, to, .. } =
            *self.report;
        let dates = match (date(from), date(to)) {
            (from, _) if from.is_empty() => from,
            (from, to) if from == to => format!(", on {from}"),
            (from, to) => format!(", from {from} to {to}"),
        };
        let made = format!("{} in {}", counted(calls, "call"), counted(sessions, "session"));
        self.add(self.paint(BOLD, &format!("Your agents made {made}{dates}")));
        let hosts = self.report.hosts.iter().map(|(name, counts)| {
            let title = Host::from_name(name).map_or(*name, Host::title);
            format!("{title} {}", grouped(counts.calls))
        });
        self.add(self.paint(DIM, &hosts.collect::<Vec<_>>().join(" · ")));

        self.heading(&format!("With the profile `{}`", self.report.profile));
        let width = grouped(calls).len();
        for (decision, count, words) in [
            (Decision::Allow, allow, "would have passed"),
            (Decision::Ask, ask, "would have asked"),
            (Decision::Deny, deny, "would have been denied"),
        ] {
            let bar = "■".repeat((count * BAR_WIDTH).div_ceil(calls) as usize);
            let (bar, share) = (self.paint(colour(decision), &bar), share(count, calls));
            self.add(format!("  {:>width$} {words:<22} {share:>6}  {bar}", grouped(count)));
        }
    }

    fn gravest(&mut self) {
        let kinds = &self.report.gravest;
        if !kinds.is_empty() {
            self.heading("The gravest calls that ran");
        }
        for kind in kinds.iter().take(MOST_KINDS) {
            let word = match kind.decision {
                Decision::Allow => "pass",
                Decision::Ask => "ask ",
                Decision::Deny => "deny",
            };
            let name = format!("{}, {}", kind.kind, counted(kind.calls, "call"));
            let why = fit(&kind.why, WIDTH.saturating_sub(name.chars().count() + 10));
            let (word, why) = (self.paint(colour(kind.decision), word), self.paint(DIM, &why));
            self.add(format!("  {word}  {name}  {why}"));
            kind.examples.iter().take(MOST_EXAMPLES).for_each(|example| self.example(example));
        }
        let others: u64 = kinds.iter().skip(MOST_KINDS).map(|kind| kind.calls).sum();
        if others > 0 {
            self.add(self.paint(DIM, &format!("  and {} more, in --json", grouped(others))));
        }
    }

    fn example(&mut self, example: &Example) {
        let project = example.project.as_deref().unwrap_or_default();
        let project = fit(project.rsplit(['/', '\\']).next().unwrap_or(project), PROJECT_WIDTH);
        let place = format!("        {:10}  {project:PROJECT_WIDTH$}  ", date(example.at));
        let room = WIDTH - place.chars().count();
        let call = match &example.part {
            Some(part) if example.call.chars().count() > room => format!("… {part}"),
            _ => example.call.clone(),
        };
        self.add(self.paint(DIM, &place) + &fit(&call, room));
    }

    fn causes(&mut self) {
        let causes = &self.report.causes[..self.report.causes.len().min(MOST_CAUSES)];
        let Some(first) = causes.first() else { return };
        self.heading("The commonest causes of asks");
        let digits = grouped(first.calls).len();
        let longest = causes.iter().map(|cause| cause.what.chars().count()).max();
        let width = longest.unwrap_or_default().min(CAUSE_WIDTH);
        for cause in causes {
            let why = match &cause.rule {
                Some(rule) if cause.why.is_empty() => format!("The rule {rule} asks."),
                Some(rule) => format!("{rule}: {}", cause.why),
                None => cause.why.clone(),
            };
            let why = self.paint(DIM, &fit(&why, WIDTH - digits - width - 6));
            let (count, what) = (grouped(cause.calls), fit(&cause.what, width));
            self.add(format!("  {count:>digits$}  {what:width$}  {why}"));
        }
    }

    fn suggestions(&mut self) {
        let Report { suggestions, asks_removed, counts, .. } = self.report;
        if suggestions.is_empty() {
            return;
        }
        let (removed, all) = (grouped(*asks_removed), grouped(counts.ask));
        self.heading(&format!("Rules that would remove {removed} of the {all} asks"));
        self.add(
            self.paint(DIM, "  # Add those that you agree with to the profile, under `rules:`."),
        );
        for suggestion in suggestions {
            let note = self.paint(DIM, &format!("# {}", counted(suggestion.removes, "ask")));
            self.add(format!("  - {}  {note}", suggestion.yaml));
        }
    }

    fn skipped(&mut self) {
        let skipped = &self.report.skipped;
        if skipped.files.is_empty() && skipped.records == 0 {
            return;
        }
        self.heading(&match (skipped.records, skipped.files.len() as u64) {
            (records, 0) => format!("Skipped {}", counted(records, "unreadable record")),
            (0, files) => format!("Skipped {}", counted(files, "file")),
            (records, files) => format!(
                "Skipped all or part of {}, with {}",
                counted(files, "file"),
                counted(records, "unreadable record")
            ),
        });
        for file in skipped.files.iter().take(MOST_FILES) {
            self.add(format!("  {}: {}", file.path, file.why));
        }
        if let Some(others @ 1..) = skipped.files.len().checked_sub(MOST_FILES) {
            self.add(self.paint(DIM, &format!("  and {others} more, in --json")));
        }
    }

    fn assumptions(&mut self) {
        let Report { refused, not_known_to_have_run, assumed_saved, assumed_checked, .. } =
            *self.report;
        self.heading("What transcripts cannot tell");
        self.add("  The hook also looks at the machine: what a script runs, and which files a search reaches. How");
        self.add("  that stood is not recorded, so calls were judged on what they say, and the counts are estimates.");
        for (count, note) in [
            (assumed_saved, "passed on the assumption that the hook could save a copy for undo."),
            (assumed_checked, "needed a check, which was assumed to have no objection."),
            (refused, "did not run, as you, the host or a hook refused. The counts include those."),
            (not_known_to_have_run, "failed early or left no result. The counts include those."),
        ] {
            if count > 0 {
                self.add(format!("  {} {note}", counted(count, "call")));
            }
        }
        self.add("");
        self.add(
            "Nothing left this machine. To guard an agent: countersign connect HOST --profile FILE",
        );
    }
}

fn colour(decision: Decision) -> &'static str {
    match decision {
        Decision::Allow => "32",
        Decision::Ask => "33",
        Decision::Deny => "31",
    }
}

fn date(at: Option<Timestamp>) -> String {
    at.map(|at| at.strftime("%F").to_string()).unwrap_or_default()
}

/// `12,345`
fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// It rounds neither some to none, nor most to all.
fn share(count: u64, all: u64) -> String {
    match (count * 1000 + all / 2) / all {
        0 if count > 0 => "<0.1%".to_owned(),
        1000 if count < all => ">99.9%".to_owned(),
        tenths => format!("{}.{}%", tenths / 10, tenths % 10),
    }
}

fn fit(text: &str, width: usize) -> String {
    match text.chars().nth(width) {
        Some(_) => text.chars().take(width.saturating_sub(1)).chain(['…']).collect(),
        None => text.to_owned(),
    }
}
