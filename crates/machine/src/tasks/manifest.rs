//! A package.json.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use jsonc_parser::{Scanner, ScannerOptions, tokens::Token};
use serde_json::{Value, value::RawValue};

use super::files::Files;
use crate::deadline::Failure;

const FILE: &str = "package.json";

#[derive(Clone)]
pub(super) struct Manifest {
    pub(super) folder: PathBuf,
    pub(super) name: String,
    /// In the order of the file.
    pub(super) scripts: Vec<Script>,
    /// The globs of its workspaces.
    pub(super) workspaces: Vec<String>,
    pub(super) dependencies: Vec<String>,
}

#[derive(Clone)]
pub(super) struct Script {
    pub(super) name: String,
    pub(super) run: String,
    pub(super) line: usize,
}

type Members<'t> = BTreeMap<String, &'t RawValue>;

impl Manifest {
    /// That of `folder`, or of the nearest folder above it.
    pub(super) fn nearest(files: &Files, folder: &Path) -> Option<Result<Self, Failure>> {
        folder.ancestors().find_map(|folder| Self::of(files, folder))
    }

    pub(super) fn of(files: &Files, folder: &Path) -> Option<Result<Self, Failure>> {
        let path = folder.join(FILE);
        let parse = |text: String| {
            let invalid = |at: serde_json::Error| {
                format!("{} is not valid at line {}", files.shown(&path), at.line())
            };
            Self::parse(&without_comments(text), folder).map_err(invalid)
        };
        path.exists().then(|| files.text(&path).and_then(parse))
    }

    fn parse(text: &str, folder: &Path) -> serde_json::Result<Self> {
        let top: Members = serde_json::from_str(text)?;
        let members = |key: &str| {
            top.get(key)
                .and_then(|raw| serde_json::from_str::<Members>(raw.get()).ok())
                .unwrap_or_default()
        };
        let value = |key: &str| {
            top.get(key)
                .and_then(|raw| serde_json::from_str::<Value>(raw.get()).ok())
                .unwrap_or_default()
        };
        let line_ends: Vec<_> = text.match_indices('\n').map(|(at, _)| at).collect();
        let offset =
            |raw: &RawValue| raw.get().as_ptr().addr().saturating_sub(text.as_ptr().addr());
        let mut scripts = Vec::from_iter(members("scripts"));
        scripts.sort_by_key(|(_, raw)| offset(raw));
        let scripts = scripts.into_iter().filter_map(|(name, raw)| {
            let line = 1 + line_ends.partition_point(|end| *end < offset(raw));
            Some(Script { name, run: serde_json::from_str(raw.get()).ok()?, line })
        });
        let workspaces = value("workspaces");
        let globs =
            workspaces.as_array().or(workspaces["packages"].as_array()).into_iter().flatten();
        let kinds = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"];
        Ok(Self {
            folder: folder.to_owned(),
            name: value("name").as_str().unwrap_or_default().to_owned(),
            scripts: scripts.collect(),
            workspaces: globs.filter_map(|glob| Some(glob.as_str()?.to_owned())).collect(),
            dependencies: kinds.into_iter().flat_map(|kind| members(kind).into_keys()).collect(),
        })
    }

    pub(super) fn path(&self) -> PathBuf {
        self.folder.join(FILE)
    }

    pub(super) fn script(&self, name: &str) -> Option<&Script> {
        self.scripts.iter().find(|script| script.name == name)
    }
}

/// Bun takes comments and trailing commas. Spaces take their places, so that lines keep their numbers.
fn without_comments(text: String) -> String {
    let mut scanner = Scanner::new(&text, &ScannerOptions::default());
    let (mut dropped, mut comma) = (Vec::new(), None);
    while let Ok(Some(token)) = scanner.scan() {
        let range = scanner.token_start()..scanner.token_end();
        match token {
            Token::CommentLine(_) | Token::CommentBlock(_) => dropped.push(range),
            Token::Comma => comma = Some(range),
            Token::CloseBrace | Token::CloseBracket => dropped.extend(comma.take()),
            _ => comma = None,
        }
    }
    let mut bytes = text.into_bytes();
    for range in dropped {
        bytes[range].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
