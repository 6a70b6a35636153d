//! Where a command lands: a branch, a cluster, an account, a workspace or a database.

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};

use crate::pattern::{escape, symbolic};

/// How many names of one key a phrase gives.
const MOST_NAMED: usize = 3;

/// A key of `target`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TargetKey {
    /// A git branch.
    Branch,
    /// A Kubernetes context.
    Context,
    /// A Kubernetes namespace.
    Namespace,
    /// An AWS profile, a Google Cloud project or an Azure subscription.
    Account,
    /// A Terraform workspace or a Pulumi stack.
    Workspace,
    /// A database, as `host/name`.
    Database,
}

/// Names, or globs on names, for some of the keys.
pub type Targets = BTreeMap<TargetKey, Vec<String>>;

impl TargetKey {
    /// Every key.
    pub const ALL: [Self; 6] = [
        Self::Branch,
        Self::Context,
        Self::Namespace,
        Self::Account,
        Self::Workspace,
        Self::Database,
    ];

    /// The word that profiles use.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Branch => "branch",
            Self::Context => "context",
            Self::Namespace => "namespace",
            Self::Account => "account",
            Self::Workspace => "workspace",
            Self::Database => "database",
        }
    }

    /// The key that `word` names.
    pub fn from_word(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|key| key.as_str() == word)
    }
}

impl fmt::Display for TargetKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// One thing that a command lands on.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Spot {
    /// Its names, the usual one first, as symbolic text. A subscription has a name and an id.
    Named(Vec<String>),
    /// All that there are, as with `--all-namespaces`.
    Every,
    /// It cannot be told, for this reason.
    Open(String),
    /// No call of its kind names it, as with `gh pr merge`.
    Unnamed,
    /// The line leaves it to the machine, of which the event does not say.
    Unstated,
    /// There is none, as with a detached `HEAD`.
    Nowhere,
}

impl Spot {
    pub(crate) fn named(name: impl Into<String>) -> Self {
        Self::Named(vec![name.into()])
    }

    /// Its usual name.
    pub(crate) fn text(&self) -> Option<&str> {
        let Self::Named(names) = self else { return None };
        names.first().map(String::as_str)
    }

    /// The same, if it is wholly known.
    pub(crate) fn known_name(&self) -> Option<&str> {
        self.text().filter(|name| !symbolic::has_wild(name))
    }

    /// The host of a database of which only that is known.
    fn host_alone(&self, key: TargetKey) -> Option<&str> {
        let (host, _) = self.text()?.split_once('/').filter(|_| key == TargetKey::Database)?;
        (!symbolic::has_wild(host)).then_some(host)
    }

    fn doubt(&self, key: TargetKey) -> Option<String> {
        match self {
            Self::Open(why) => Some(format!("its {key} is not known, since {why}")),
            Self::Unstated | Self::Unnamed => {
                Some(format!("the call does not say which {key} it lands on"))
            }
            Self::Named(_) if self.known_name().is_none() => {
                Some(format!("its {key} is only partly known"))
            }
            _ => None,
        }
    }

    fn show(&self) -> Option<String> {
        match self {
            Self::Named(names) => names.first().map(|name| symbolic::show(name)),
            Self::Every => Some("*".to_owned()),
            Self::Open(_) | Self::Unnamed => Some("…".to_owned()),
            Self::Unstated | Self::Nowhere => None,
        }
    }
}

/// Where one command lands, in all the ways that the line may reach it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Landing {
    pub(crate) own: Vec<(TargetKey, Spot)>,
    /// Where the commands that it runs land, which a grant for it keeps to.
    pub(crate) inner: Vec<(TargetKey, Spot)>,
    /// The folders that it runs in, if the event has a `machine`.
    pub(crate) folders: Vec<String>,
    /// The remotes and branches that a push leaves unsaid.
    pub(crate) unsaid: Vec<Spot>,
}

/// Adds those of `more` that `list` lacks.
pub(crate) fn add_new<T: PartialEq>(list: &mut Vec<T>, more: impl IntoIterator<Item = T>) {
    for item in more {
        if !list.contains(&item) {
            list.push(item);
        }
    }
}

impl Landing {
    pub(crate) fn merge(&mut self, other: Self) {
        add_new(&mut self.own, other.own);
        add_new(&mut self.inner, other.inner);
        add_new(&mut self.folders, other.folders);
        add_new(&mut self.unsaid, other.unsaid);
    }

    pub(crate) fn spots(&self, key: TargetKey) -> impl Iterator<Item = &Spot> + Clone {
        self.own.iter().filter(move |(own, _)| *own == key).map(|(_, spot)| spot)
    }

    /// Why it is not clear where it lands, as far as `key` goes.
    pub fn doubt(&self, key: TargetKey) -> Option<String> {
        self.spots(key).find_map(|spot| spot.doubt(key))
    }

    /// Its names for people to read, with `*` for all and `…` for what is not known.
    pub fn summary(&self) -> Targets {
        let mut targets = Targets::new();
        for (key, name) in self.own.iter().filter_map(|(key, spot)| Some((*key, spot.show()?))) {
            add_new(targets.entry(key).or_default(), [name]);
        }
        targets
    }

    /// Globs on just where it and its commands land, for the keys of which the event says anything.
    /// It is `None` for a key whose names could not all be told.
    pub fn globs(&self) -> BTreeMap<TargetKey, Option<Vec<String>>> {
        let mut all = BTreeMap::new();
        for (key, spot) in self.own.iter().chain(&self.inner).filter(|it| it.1 != Spot::Unstated) {
            let globs = all.entry(*key).or_insert(Some(Vec::new()));
            match (globs, spot, spot.known_name()) {
                (Some(globs), _, Some(name)) => add_new(globs, [escape(name)]),
                (Some(globs), Spot::Every, _) => add_new(globs, ["*".to_owned()]),
                (_, Spot::Nowhere | Spot::Unnamed, _) => {}
                (Some(globs), _, None) if let Some(host) = spot.host_alone(*key) => {
                    add_new(globs, [escape(host) + "/*"])
                }
                (globs, ..) => *globs = None,
            }
        }
        all
    }
}

/// Such as "the context prod and the namespace web".
pub fn describe_targets(targets: &Targets) -> String {
    let phrase = |(key, names): (&TargetKey, &Vec<String>)| match names.as_slice() {
        [] => format!("no known {key}"),
        _ if names.iter().any(|name| name == "*") => format!("every {key}"),
        [only] if only == "…" => format!("some {key}"),
        _ if names.len() > MOST_NAMED => {
            let (first, more) = names.split_at(MOST_NAMED);
            format!("the {key} {} and {} more", first.join(", "), more.len())
        }
        _ => format!("the {key} {}", names.join(", ")),
    };
    Vec::from_iter(targets.iter().map(phrase)).join(" and ")
}
