//! A profile's file, the files that it includes, and its mistakes shown in place.

use std::{
    fmt::{Display, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use policy::{Diagnostic, Library, Policy, Profile, Span};

use crate::{
    error::{Error, Result},
    files,
    output::printable,
};

pub(crate) const EXTENSIONS: [&str; 3] = ["yaml", "yml", "json"];
/// A line longer than this, as in minified JSON, is not quoted.
const LONGEST_QUOTE: usize = 200;

pub(crate) struct Source {
    pub(crate) path: PathBuf,
    pub(crate) text: String,
}

/// The file in `folder` that holds the profile `id`.
pub(crate) fn locate(folder: &Path, id: &str) -> Result<Option<PathBuf>> {
    if id.contains('/') {
        return Ok(None);
    }
    let names = EXTENSIONS.iter().map(|extension| folder.join(format!("{id}.{extension}")));
    match &names.filter(|path| path.is_file()).collect::<Vec<_>>()[..] {
        [first, second, ..] => Err(Error::new(format!(
            "both {} and {} hold the profile `{id}`; remove one",
            first.display(),
            second.display()
        ))),
        found => Ok(found.first().cloned()),
    }
}

impl Source {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        Ok(Self { path: path.to_owned(), text: files::read_text(path)? })
    }

    /// The file's name without its extension.
    pub(crate) fn id(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub(crate) fn parse(&self) -> Result<Profile> {
        Profile::parse(&self.text).map_err(|mistakes| self.refusal(&mistakes))
    }

    /// Compiles it with its includes, each from the file of that name beside it.
    pub(crate) fn compile(&self) -> Result<Policy> {
        self.compile_with_includes().map(|(policy, _)| policy)
    }

    pub(crate) fn compile_with_includes(&self) -> Result<(Policy, Library)> {
        let root = Arc::new(self.parse()?);
        let folder = self.path.parent().unwrap_or(Path::new(""));
        let mut library = Library::default();
        loop {
            let known = library.profiles.len();
            for id in library.missing(&root) {
                if let Some(path) = locate(folder, &id)? {
                    library.profiles.insert(id, Arc::new(Self::read(&path)?.parse()?));
                }
            }
            if library.profiles.len() == known {
                break;
            }
        }
        let missing = library.missing(&root);
        let compiled = Policy::compile(&self.id(), root, &library);
        compiled.map(|policy| (policy, library)).map_err(|mistakes| match missing.first() {
            Some(id) => Error::new(format!(
                "{}\nIncludes are files beside the profile, and there is no {}.",
                self.refusal(&mistakes),
                folder.join(format!("{id}.yaml")).display()
            )),
            None => self.refusal(&mistakes),
        })
    }

    pub(crate) fn refusal(&self, mistakes: &[Diagnostic]) -> Error {
        let show = |mistake: &Diagnostic| {
            let kind = format!("error[{}]", mistake.code);
            self.annotate(mistake.span, kind, &mistake.message, mistake.help.as_deref())
        };
        let shown: Vec<_> = mistakes.iter().map(show).collect();
        Error::new(format!("{} is not a valid profile\n{}", self.path.display(), shown.join("\n")))
    }

    /// `FILE:LINE:COLUMN: KIND: MESSAGE`, then the line with `span` underlined.
    pub(crate) fn annotate(
        &self,
        span: Span,
        kind: impl Display,
        message: &str,
        help: Option<&str>,
    ) -> String {
        let Span { line, column, .. } = span;
        let path = self.path.display();
        let mut shown = format!("{path}:{line}:{column}: {kind}: {}", printable(message));
        let quoted = self.text.lines().nth((line as usize).saturating_sub(1));
        if let Some(quoted) = quoted.filter(|quoted| quoted.len() <= LONGEST_QUOTE) {
            let quoted = quoted.replace(char::is_control, " ");
            let marked = self.text.get(span.range()).and_then(|text| text.lines().next());
            let underline = "^".repeat(marked.map_or(0, |text| text.chars().count()).max(1));
            let indent = " ".repeat((column as usize).saturating_sub(1));
            let _ = write!(shown, "\n{line:>5} | {quoted}\n      | {indent}{underline}");
        }
        if let Some(help) = help {
            let _ = write!(shown, "\n      = {}", printable(help));
        }
        shown
    }
}
