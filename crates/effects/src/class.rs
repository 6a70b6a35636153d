//! What a command or a tool does, in classes.

use std::{
    fmt,
    ops::{BitAnd, BitOr, BitOrAssign, Sub},
};

use serde::{Deserialize, Serialize};

use crate::{Truth, pattern::symbolic};

/// One kind of consequence.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Class {
    /// It only looks, here or at a service.
    Reads,
    /// It changes files that its effects name, or local git in a way that git can take back.
    Edits,
    /// It runs the project's own code, or installs what the lockfile names.
    Builds,
    /// It adds a dependency or a program, or runs code that it downloads.
    Installs,
    /// It changes something off this machine, or in a database.
    Publishes,
    /// It loses data that nothing here can bring back.
    Destroys,
    /// It prints a credential.
    Reveals,
    /// It changes the machine's or the user's settings, services or other processes.
    Administers,
    /// No table describes it.
    Unknown,
}

impl Class {
    /// Every class.
    pub const ALL: [Self; 9] = [
        Self::Reads,
        Self::Edits,
        Self::Builds,
        Self::Installs,
        Self::Publishes,
        Self::Destroys,
        Self::Reveals,
        Self::Administers,
        Self::Unknown,
    ];

    /// The word that profiles use.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Reads => "reads",
            Self::Edits => "edits",
            Self::Builds => "builds",
            Self::Installs => "installs",
            Self::Publishes => "publishes",
            Self::Destroys => "destroys",
            Self::Reveals => "reveals",
            Self::Administers => "administers",
            Self::Unknown => "unknown",
        }
    }

    /// The class that `word` names.
    pub fn from_word(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|class| class.as_str() == word)
    }

    /// What any call of the class does, as a phrase that follows "it".
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Reads => "only looks",
            Self::Edits => "changes files",
            Self::Builds => "runs the project's code",
            Self::Installs => "installs or runs downloaded code",
            Self::Publishes => "changes something off this machine",
            Self::Destroys => "loses data for good",
            Self::Reveals => "prints a credential",
            Self::Administers => "changes this machine's settings or processes",
            Self::Unknown => "does something that is not known",
        }
    }
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// Some classes.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct ClassSet(u16);

impl ClassSet {
    /// No class.
    pub const NONE: Self = Self(0);
    /// Every class.
    pub const ALL: Self = Self((1 << Class::ALL.len()) - 1);
    /// Reading, editing and building.
    pub const ROUTINE: Self = Self::of(&[Class::Reads, Class::Edits, Class::Builds]);
    /// Destroying, revealing and administering.
    pub const GRAVE: Self = Self::of(&[Class::Destroys, Class::Reveals, Class::Administers]);
    /// The tables' `discards`, until the place shows whether it destroys or edits.
    pub(crate) const DISCARDS: Self = Self(1 << Class::ALL.len());

    /// The set of `classes`.
    pub const fn of(classes: &[Class]) -> Self {
        match classes {
            [] => Self::NONE,
            [first, rest @ ..] => Self(1 << *first as u16 | Self::of(rest).0),
        }
    }

    /// Whether it has no class.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it has any of `other`.
    pub fn has_any(self, other: impl Into<Self>) -> bool {
        !(self & other).is_empty()
    }

    /// Whether `other` has all of it.
    pub fn is_within(self, other: impl Into<Self>) -> bool {
        (self - other).is_empty()
    }

    /// Its classes, in their usual order.
    pub fn iter(self) -> impl Iterator<Item = Class> {
        Class::ALL.into_iter().filter(move |class| self.has_any(*class))
    }
}

impl From<Class> for ClassSet {
    fn from(class: Class) -> Self {
        Self(1 << class as u16)
    }
}

impl FromIterator<Class> for ClassSet {
    fn from_iter<I: IntoIterator<Item = Class>>(classes: I) -> Self {
        classes.into_iter().fold(Self::NONE, BitOr::bitor)
    }
}

impl<T: Into<Self>> BitOr<T> for ClassSet {
    type Output = Self;

    fn bitor(self, other: T) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl<T: Into<Self>> BitOrAssign<T> for ClassSet {
    fn bitor_assign(&mut self, other: T) {
        *self = *self | other;
    }
}

impl<T: Into<Self>> BitAnd<T> for ClassSet {
    type Output = Self;

    fn bitand(self, other: T) -> Self {
        Self(self.0 & other.into().0)
    }
}

impl<T: Into<Self>> Sub<T> for ClassSet {
    type Output = Self;

    fn sub(self, other: T) -> Self {
        Self(self.0 & !other.into().0)
    }
}

impl fmt::Debug for ClassSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// The classes that an effect has, and those that it may have.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Classes {
    sure: ClassSet,
    maybe: ClassSet,
    /// The maybes that have another cause than `unlisted`.
    open: ClassSet,
    /// The subcommand and the options that no table describes.
    unlisted: Vec<Box<str>>,
    /// What it does in plain words, where the tables have better ones than the class's.
    says: Option<Box<str>>,
    /// Why it has maybes.
    doubt: Option<Box<str>>,
    /// It is `unknown` only for the name of its task or script.
    is_named_gravely: bool,
}

impl Classes {
    /// Surely `classes`, and no other.
    pub fn of(classes: impl Into<ClassSet>) -> Self {
        let mut new = Self::default();
        new.add(classes);
        new
    }

    /// Those that it surely has.
    pub fn sure(&self) -> ClassSet {
        self.sure
    }

    /// The others that it may have.
    pub fn maybe(&self) -> ClassSet {
        self.maybe
    }

    /// The maybes that would stay if the tables described every word.
    pub fn left_open(&self) -> ClassSet {
        self.maybe & self.open
    }

    /// The words that cause the other maybes: subcommands and options that no table describes.
    pub fn unlisted(&self) -> &[Box<str>] {
        if self.maybe.is_within(self.open) { &[] } else { &self.unlisted }
    }

    /// Those that it has or may have.
    pub fn possible(&self) -> ClassSet {
        self.sure | self.maybe
    }

    /// Whether it has one of `classes`.
    pub fn has_any(&self, classes: ClassSet) -> Truth {
        match (self.sure.has_any(classes), self.maybe.has_any(classes)) {
            (true, _) => Truth::Yes,
            (_, true) => Truth::Maybe,
            _ => Truth::No,
        }
    }

    /// Whether it has a class, and none but `classes`.
    pub fn has_only(&self, classes: ClassSet) -> Truth {
        if self.sure.is_within(classes) && !self.maybe.is_within(classes) {
            self.has_any(classes).and(Truth::Maybe)
        } else {
            (!self.possible().is_empty() && self.sure.is_within(classes)).into()
        }
    }

    /// What it surely does, as a phrase that follows "it".
    pub fn says(&self) -> Option<&str> {
        use Class::*;
        let gravest_first =
            [Destroys, Reveals, Publishes, Administers, Installs, Unknown, Builds, Edits, Reads];
        // What may do more does not "only look".
        let sure = if self.maybe.is_empty() { self.sure } else { self.sure - Reads };
        let gravest = || gravest_first.into_iter().find(|class| sure.has_any(*class));
        self.says.as_deref().or_else(|| gravest().map(Class::phrase))
    }

    pub(crate) fn doubt(&self) -> Option<&str> {
        self.doubt.as_deref().filter(|_| !self.maybe.is_empty())
    }

    pub(crate) fn add(&mut self, classes: impl Into<ClassSet>) {
        let classes = classes.into();
        self.is_named_gravely &= !classes.has_any(Class::Unknown);
        self.sure |= classes;
        // What does more does not only look.
        if !self.sure.is_within(Class::Reads) {
            self.sure = self.sure - Class::Reads;
            self.maybe = self.maybe - Class::Reads;
        }
        self.maybe = self.maybe - self.sure;
    }

    /// Adds `classes`, for which `phrase` stands unless an earlier one says as much.
    pub(crate) fn add_saying(&mut self, classes: impl Into<ClassSet>, phrase: impl Into<Box<str>>) {
        let classes = classes.into();
        let gravest = ClassSet::DISCARDS | Class::Destroys;
        if self.says.is_none() || (classes.has_any(gravest) && !self.sure.has_any(gravest)) {
            self.says = Some(phrase.into());
        }
        self.add(classes);
    }

    /// Adds that it loses work of which there is no copy, for the reason `why`.
    pub(crate) fn add_unsaved(&mut self, why: &str) {
        let phrase = match &self.says {
            Some(phrase) if phrase.ends_with(why) => return,
            Some(phrase) => format!("{phrase}, with no copy, as {why}"),
            None => format!("loses work that cannot be saved, as {why}"),
        };
        self.says = Some(phrase.into());
        self.add(Class::Destroys);
    }

    pub(crate) fn add_maybe(&mut self, classes: impl Into<ClassSet>, why: impl FnOnce() -> String) {
        let classes = classes.into();
        self.open |= classes;
        self.add_doubt(classes, why);
    }

    /// Adds what it may do by `words`, which no table describes.
    pub(crate) fn add_unlisted<'w>(
        &mut self,
        classes: ClassSet,
        words: impl IntoIterator<Item = &'w str>,
        why: impl FnOnce() -> String,
    ) {
        for word in words {
            if symbolic::has_marks(word) {
                self.open |= classes;
            }
            self.unlisted.push(word.into());
        }
        self.add_doubt(classes, why);
    }

    fn add_doubt(&mut self, classes: ClassSet, why: impl FnOnce() -> String) {
        let before = self.maybe;
        self.maybe |= classes;
        self.add(ClassSet::NONE);
        if self.maybe != before && before.is_within(ClassSet::ROUTINE) {
            self.doubt = Some(why().into());
        }
    }

    /// Adds what `other` surely does.
    pub(crate) fn add_sure_of(&mut self, other: &Self) {
        match &other.says {
            Some(phrase) => self.add_saying(other.sure, phrase.clone()),
            None => self.add(other.sure),
        }
    }

    /// Adds what a task's `body` is known to do. What that says is more use than what a name says.
    pub(crate) fn add_known_of(&mut self, body: &Self) {
        let known = body.sure - Class::Unknown;
        if !known.is_within(ClassSet::ROUTINE) && self.is_named_gravely {
            self.says = None;
        }
        match body.says.as_ref().filter(|_| !known.is_within(ClassSet::ROUTINE)) {
            Some(phrase) => self.add_saying(known, phrase.clone()),
            None => self.add(known),
        }
    }

    /// It runs a task or a script whose name is not routine work, as `phrase` says.
    pub(crate) fn add_grave_name(&mut self, phrase: String) {
        let has_no_other_cause = self.is_named_gravely || !self.sure.has_any(Class::Unknown);
        self.add_saying(Class::Unknown, phrase);
        self.replace(Class::Builds, Class::Unknown);
        self.is_named_gravely = has_no_other_cause;
    }

    /// Takes back what a name said, once the whole body is known.
    pub(crate) fn forget_name(&mut self) {
        if self.is_named_gravely && (self.maybe | self.open).is_empty() && self.unlisted.is_empty()
        {
            self.replace(Class::Unknown, Class::Builds);
            self.is_named_gravely = false;
        }
    }

    pub(crate) fn drop_maybes(&mut self) {
        *self = Self { sure: self.sure, says: self.says.take(), ..Self::default() };
    }

    pub(crate) fn add_all_of(&mut self, other: &Self) {
        self.add_sure_of(other);
        if !other.maybe.is_empty() {
            self.open |= other.left_open();
            let why = || other.doubt.as_deref().unwrap_or_default().to_owned();
            self.add_unlisted(other.maybe, other.unlisted().iter().map(AsRef::as_ref), why);
        }
    }

    pub(crate) fn forget_maybes(&mut self, classes: ClassSet) {
        self.maybe = self.maybe - classes;
    }

    /// Puts `new` in the place of any of `old`.
    pub(crate) fn replace(&mut self, old: impl Into<ClassSet>, new: impl Into<ClassSet>) {
        let (old, new) = (old.into(), new.into());
        let replaced = |set: ClassSet| if set.has_any(old) { (set - old) | new } else { set };
        (self.sure, self.maybe) = (replaced(self.sure), replaced(self.maybe));
        self.open = replaced(self.open);
        self.add(ClassSet::NONE);
        if self.sure.is_within(ClassSet::ROUTINE) {
            self.says = None;
        }
    }
}
