//! The files that the hosts' own search tools open.

use std::sync::Arc;

use serde_json::Value;

use super::{arguments::lookup, vscode};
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
        (_, [] | [_]) if call.host == Some(Client::VsCode) => {
            let filter = given.first().map_or("", |filter| filter);
            let Some(filter) = vscode::relative_filter(filter, folder) else {
                return (Vec::new(), None);
            };
            // It takes a folder's name for all that is in the folder, and has no negation.
            if !filter.is_empty() && !filter.starts_with('!') {
                settings.globs = vec![(filter.to_owned(), false), (format!("{filter}/**"), false)];
            }
            settings.globs.push(("!.git".to_owned(), false));
            settings.no_ignore = arguments["includeIgnoredFiles"] == true;
            (Vec::from_iter(set(Selection::Ripgrep(Box::new(settings)), Filters::default())), None)
        }
        // These hand ripgrep their one glob as it is.
        (_, [] | [_])
            if matches!(call.host, Some(Client::Copilot | Client::OpenCode | Client::Droid)) =>
        {
            let globs = ["!.git"].into_iter().chain(given.iter().map(|glob| &**glob));
            settings.globs =
                globs.filter(|it| !it.is_empty()).map(|it| (it.to_owned(), false)).collect();
            settings.no_ignore = false;
            if call.host != Some(Client::Copilot) {
                folder.clone_into(&mut settings.cwd);
            }
            if call.host != Some(Client::OpenCode) {
                settings.types.extend(arguments["type"].as_str().map(str::to_owned));
            }
            let filters = settings.last_exclusions();
            let name = call.keys.first().and_then(|key| key.last());
            (
                Vec::from_iter(set(Selection::Ripgrep(Box::new(settings)), filters)),
                name.and_then(|&name| remedy("", RemedyPlace::Glob(name.to_owned()))),
            )
        }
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
        // Gemini CLI and Qwen Code search with ripgrep, or else with `git grep`.
        ("grep_search" | "search_file_content", [] | [_]) => {
            settings.hidden = call.host != Some(Client::Qwen);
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
