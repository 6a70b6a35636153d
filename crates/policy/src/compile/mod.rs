//! Joins a profile with its includes and indexes the rules, once, for any number of events.

mod entry;
mod index;
mod library;
mod merge;
mod placeholder;
mod watchlist;

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

pub(crate) use entry::{Entry, Role};
pub(crate) use index::{Candidates, Index};
pub use library::Library;
use library::Part;
pub(crate) use placeholder::Placeholder;

use crate::{
    Decision, Diagnostic, Event, Memory, Needs, Profile, Span, TOOL_CALL, TOOL_RESULT,
    profile::{AskAt, Label, MAX_RULES, MemberGrants, Rule},
};
use effects::{EffectSettings, Watchlist};

/// A profile with its includes, ready to decide events.
#[derive(Debug)]
pub struct Policy {
    root: Arc<Profile>,
    pub(crate) baseline: Option<Arc<Profile>>,
    /// The baseline and the includes, and the root among them.
    parts: Vec<Part>,
    /// Every rule, in order. The indexes give places in this.
    pub(crate) entries: Vec<Entry>,
    pub(crate) rewrites: Index,
    /// All rules but the rewrites.
    pub(crate) judges: Index,
    /// The rules that read or write something stored.
    stateful: Index,
    /// Each text once, for secrets and for the rest.
    pub(crate) placeholders: Vec<Placeholder>,
    pub(crate) counts_repeats: bool,
    pub(crate) interactive: bool,
    pub(crate) declared_labels: BTreeMap<String, Label>,
    settings: EffectSettings,
    watchlist: OnceLock<Watchlist>,
}

impl Policy {
    /// Reads and compiles a profile that includes no other.
    pub fn parse(text: &str) -> Result<Self, Vec<Diagnostic>> {
        Self::compile("", Profile::parse(text)?, &Library::default())
    }

    /// The policy of an agent with `profile: null`: the baseline's rules, and otherwise allow.
    pub fn unprofiled(library: &Library) -> Result<Self, Vec<Diagnostic>> {
        Self::compile("", Profile::empty(Decision::Allow), library)
    }

    /// Compiles the profile named `id`. Every mistake is placed in `root`'s text: one that is in
    /// another profile, at the `include` that leads there.
    pub fn compile(
        id: &str,
        root: impl Into<Arc<Profile>>,
        library: &Library,
    ) -> Result<Self, Vec<Diagnostic>> {
        let root = root.into();
        let parts = library.parts(id, Arc::clone(&root))?;
        let count: usize = parts.iter().map(|part| part.profile.rules.len()).sum();
        if count > MAX_RULES {
            let span = root.include.last().map_or(Span::START, |include| include.span);
            let message =
                format!("with its includes it has {count} rules; the limit is {MAX_RULES}");
            return Err(vec![Diagnostic::invalid(span, message)]);
        }

        let mut errors = Vec::new();
        let baseline = parts.iter().find(|part| Some(&part.id) == library.baseline.as_ref());
        let mut policy = Self {
            baseline: baseline.map(|part| Arc::clone(&part.profile)),
            declared_labels: merge::labels(&parts, &mut errors),
            settings: merge::settings(&parts, &mut errors),
            interactive: parts.iter().all(|part| part.profile.interactive),
            placeholders: Vec::new(),
            counts_repeats: false,
            entries: Vec::with_capacity(count),
            rewrites: Index::default(),
            judges: Index::default(),
            stateful: Index::default(),
            parts: Vec::new(),
            watchlist: OnceLock::new(),
            root,
        };
        merge::check_rules(&parts, &policy.declared_labels, library.checks.as_ref(), &mut errors);
        if !errors.is_empty() {
            errors.sort_by_key(|error| error.span.start);
            return Err(errors);
        }
        for (part, part_number) in parts.iter().zip(0..) {
            for (rule, rule_number) in part.profile.rules.iter().zip(0..) {
                policy.add(Entry::new(part.name_of(rule), (part_number, rule_number), rule), rule);
            }
        }
        Ok(Self { parts, ..policy })
    }

    /// The profile with only its own includes, if it has any other profile in it.
    pub(crate) fn without_baseline(&self) -> Option<Self> {
        self.includes().next()?;
        let root = self.parts.iter().find(|part| part.via.is_none())?;
        let profiles = self.parts.iter().map(|part| (part.id.clone(), Arc::clone(&part.profile)));
        let library = Library { profiles: profiles.collect(), ..Library::default() };
        Self::compile(&root.id, Arc::clone(&self.root), &library).ok()
    }

    fn add(&mut self, entry: Entry, rule: &Rule) {
        let place = self.entries.len() as u32;
        if entry.role == Role::Rewrite {
            self.rewrites.insert_by_event(rule, place);
        } else {
            self.judges.insert(rule, place);
        }
        if entry.needs != Needs::default() {
            self.stateful.insert_by_event(rule, place);
        }
        for new in Placeholder::of(rule, place) {
            let is_same = |known: &Placeholder| {
                known.text == new.text && known.hides_secrets == new.hides_secrets
            };
            if !self.placeholders.iter().any(is_same) {
                self.placeholders.push(new);
            }
        }
        self.counts_repeats |= rule.reads(&["repeats"]);
        self.entries.push(entry);
    }

    /// The profile that it was compiled from.
    pub fn profile(&self) -> &Profile {
        &self.root
    }

    /// The ids of the other profiles in it, the baseline's too, in the order that their rules come.
    pub fn includes(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().filter(|part| part.via.is_some()).map(|part| part.id.as_str())
    }

    /// Every rule, in order, with its full name.
    #[doc(hidden)]
    pub fn rules(&self) -> impl ExactSizeIterator<Item = (&str, &Rule)> {
        self.entries.iter().map(|entry| (entry.name.as_str(), self.rule(entry)))
    }

    /// How calls are read, by this profile and its includes together.
    #[doc(hidden)]
    pub fn settings(&self) -> &EffectSettings {
        &self.settings
    }

    /// The labels that this profile and its includes declare.
    #[doc(hidden)]
    pub fn declared_labels(&self) -> &BTreeMap<String, Label> {
        &self.declared_labels
    }

    /// False if this profile or one of its includes says that nobody can be waited for.
    pub fn is_interactive(&self) -> bool {
        self.interactive
    }

    /// Whether a member may grant for a project: one of its profiles says so, and none says less.
    pub fn members_grant_projects(&self) -> bool {
        let stated = self.parts.iter().filter_map(|part| part.profile.member_grants);
        stated.min() == Some(MemberGrants::Project)
    }

    /// The `ask_at` of each of its profiles that opens asks to the terminal, by the profile's id.
    #[doc(hidden)]
    pub fn open_to_terminal(&self) -> BTreeMap<Option<&str>, AskAt> {
        let open = self.parts.iter().filter(|part| !part.profile.ask_at.is_queue());
        open.map(|part| (part.via.map(|_| part.id.as_str()), part.profile.ask_at)).collect()
    }

    /// A session's labels, with the initial values of those that it has not written.
    pub fn labels(&self, memory: &Memory) -> BTreeMap<String, String> {
        let declared = self.declared_labels.iter();
        let initial =
            declared.filter_map(|(name, label)| Some((name.clone(), label.initial.clone()?)));
        initial.chain(memory.labels.clone()).collect()
    }

    /// What deciding `event` may read or change.
    pub fn needs(&self, event: &Event) -> Needs {
        let mut needs = self.needs_for_verdict(event);
        // What a result hides is noted in its session.
        needs.session |= event.action() == TOOL_RESULT
            && !self.placeholders.is_empty()
            && event.session.is_some();
        needs
    }

    /// What the verdict may depend on. The rest of [`Self::needs`] bears only on the writes, which
    /// are empty if they are so with a new session's memory.
    #[doc(hidden)]
    pub fn needs_for_verdict(&self, event: &Event) -> Needs {
        let mut needs = Needs { session: self.counts_repeats && !event.is_lifecycle(), day: false };
        needs.session |= event.action() == TOOL_CALL
            && self.placeholders.iter().any(|placeholder| placeholder.is_in(&event.arguments));
        for place in self.stateful.for_event(event) {
            let entry = &self.entries[place as usize];
            if entry.is_for(event, self) {
                needs.session |= entry.needs.session;
                needs.day |= entry.needs.day;
            }
        }
        Needs { session: needs.session && event.session.is_some(), ..needs }
    }

    pub(crate) fn label<'a>(&'a self, memory: &'a Memory, name: &str) -> Option<&'a str> {
        let initial = || self.declared_labels.get(name)?.initial.as_ref();
        memory.labels.get(name).or_else(initial).map(String::as_str)
    }

    /// The profile that holds `entry`'s rule.
    pub(crate) fn owner(&self, entry: &Entry) -> &Profile {
        &self.parts[entry.place.0 as usize].profile
    }

    pub(crate) fn rule(&self, entry: &Entry) -> &Rule {
        &self.owner(entry).rules[entry.place.1 as usize]
    }
}
