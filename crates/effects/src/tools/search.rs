//! The files that the hosts' own search tools open.

use std::sync::Arc;

use serde_json::Value;

use super::arguments::lookup;
use crate::{
    Client, Event, FileSet, GitFiles, Ripgrep, Selection,
    file_set::{Filter, Filters, Part},
    found::{Remedy, RemedyPlace, Spelling},
    pattern::{expand_braces, symbolic},
    place::Resolver,
};

/// One call of a search tool.
#[derive(Clone, Copy)]
pub(super) struct Call<'a> {
    pub(super) event: &'a Event,
    pub(super) host: Option<Client>,
    /// Where its filter may be.
    pub(super) keys: &'a [Vec<&'a str>],
}

/// What it opens in `folder`, and how it is told to leave a file out.
pub(super) fn files(
    call: Call,
    resolver: &Resolver,
    folder: &str,
) -> (Vec<FileSet>, Option<Arc<Remedy>>) {
    let set = |selection, filters| {
        Some(FileSet { filters, ..resolver.file_set(folder, ".", selection)? })
    };
    let remedy = |text, place| {
        let cwd = resolver.cwd.clone();
        Some(Arc::new(Remedy { spelling: Spelling::Name(text), cwd, place, is_advice: false }))
    };
    let given = call.keys.iter().flat_map(|key| lookup(call.event, key, false));
    let given: Vec<_> = given.filter_map(Value::as_str).map(symbolic::clean).collect();
    let arguments = &call.event.arguments;
    let mut settings = Ripgrep {
        cwd: resolver.cwd.clone(),
        hidden: true,
        no_ignore: arguments["no_ignore"] == true,
        is_ripgrep: true,
        ..Ripgrep::default()
    };
    match (call.event.tool.as_deref().unwrap_or_default(), given.as_slice()) {
        ("Grep", [] | [_]) => {
            let words = given.iter().flat_map(|text| text.split_whitespace());
            let globs = words.flat_map(|word| word.split(|c| c == ',' && !word.contains('{')));
            let globs = ["!.git"].into_iter().chain(globs).filter(|glob| !glob.is_empty());
            settings.globs = globs.map(|glob| (glob.to_owned(), false)).collect();
            settings.types.extend(arguments["type"].as_str().map(str::to_owned));
            let filters = settings.last_exclusions();
            let files = set(Selection::Ripgrep(Box::new(settings)), filters);
            let is_claude_code = call.host == Some(Client::ClaudeCode);
            (
                Vec::from_iter(files),
                remedy("!", RemedyPlace::Argument("glob".to_owned())).filter(|_| is_claude_code),
            )
        }
        // Gemini CLI searches with ripgrep, or else with `git grep`.
        ("grep_search" | "search_file_content", [] | [_]) => {
            settings.globs = given.iter().map(|glob| (glob.to_string(), false)).collect();
            let names =
                given.iter().flat_map(|glob| expand_braces(glob).unwrap_or(vec!["*".to_owned()]));
            let names = names.filter_map(|glob| {
                Filter::including(
                    glob.rsplit('/').next().filter(|it| it.contains('.')).unwrap_or("*"),
                )
            });
            let filters = Filters {
                list: names.collect(),
                needs_match: given.iter().any(|it| !it.is_empty()),
            };
            let tracked =
                Selection::Git(Box::new(GitFiles { tracked: true, ..GitFiles::default() }));
            let sets = [
                set(Selection::Ripgrep(Box::new(settings)), Filters::default()),
                set(tracked, filters),
            ];
            (sets.into_iter().flatten().collect(), None)
        }
        _ if call.host == Some(Client::DockerAgent) => {
            let lists = lookup(call.event, &["arguments", EXCLUSIONS], true);
            let names =
                lists.iter().filter(|_| lists.len() == 1).filter_map(|it| it.as_array()).flatten();
            let names =
                names.filter_map(|name| Filter::excluding(name.as_str()?, Part::Name, None));
            let files = set(Selection::Tree, Filters::of(names));
            (Vec::from_iter(files), remedy("", RemedyPlace::List(EXCLUSIONS.to_owned())))
        }
        _ => (Vec::from_iter(set(Selection::Tree, Filters::default())), None),
    }
}

const EXCLUSIONS: &str = "excludePatterns";
