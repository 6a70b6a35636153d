//! Which profiles are live, and how they include each other.

use std::collections::{BTreeMap, BTreeSet};

use api::Timestamp;

use crate::{
    Result,
    db::{Db, Json, On, sql},
};

/// One live profile. A version's text never changes, so this is enough to cache it by.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct LiveProfile {
    pub(crate) version: u32,
    pub(crate) saved_at: Timestamp,
    pub(crate) includes: Vec<String>,
}

/// The live profiles at one moment, by id.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct LiveProfiles(pub(crate) BTreeMap<String, LiveProfile>);

impl LiveProfiles {
    pub(crate) async fn read(on: On<'_>) -> Result<Self> {
        let rows = sql(
            "SELECT id, profiles.version, includes, saved.created_at FROM profiles
             JOIN profile_versions AS saved ON saved.profile = id AND saved.version = profiles.version",
        );
        let mut by_id = BTreeMap::new();
        for row in rows.all(on).await? {
            let includes = row.get::<Json<_>>("includes")?.0;
            let live = LiveProfile {
                version: row.get("version")?,
                saved_at: row.get("created_at")?,
                includes,
            };
            by_id.insert(row.get("id")?, live);
        }
        Ok(Self(by_id))
    }

    /// Those of `roots` that exist, and all that they include.
    pub(crate) fn closure<'a>(&'a self, roots: impl IntoIterator<Item = &'a str>) -> Self {
        let mut reached = BTreeMap::new();
        let mut unvisited: Vec<_> = roots.into_iter().collect();
        while let Some(id) = unvisited.pop() {
            if let Some(live) = self.0.get(id).filter(|_| !reached.contains_key(id)) {
                unvisited.extend(live.includes.iter().map(String::as_str));
                reached.insert(id.to_owned(), live.clone());
            }
        }
        Self(reached)
    }

    /// The profiles whose agents get the rules of any of `ids`; `None` if every agent does.
    pub(crate) fn governed_by(
        &self,
        ids: &[String],
        baseline: Option<&str>,
    ) -> Option<Vec<String>> {
        let has_any = |root: &str| self.closure([root]).0.keys().any(|id| ids.contains(id));
        (!baseline.is_some_and(has_any))
            .then(|| self.0.keys().filter(|id| has_any(id)).cloned().collect())
    }

    /// The other profiles whose agents get the rules of `id`.
    pub(crate) fn dependents(&self, id: &str, baseline: Option<&str>) -> BTreeSet<&str> {
        let reaches = |root: &str| root == id || self.closure([root]).0.contains_key(id);
        let in_baseline = baseline.is_some_and(reaches);
        self.0
            .keys()
            .map(String::as_str)
            .filter(|other| *other != id && (in_baseline || reaches(other)))
            .collect()
    }
}

/// The text of one version.
pub(crate) async fn read_source(db: &Db, id: &str, version: u32) -> Result<String> {
    let query = sql("SELECT source FROM profile_versions WHERE profile = $1 AND version = $2");
    query.bind(id).bind(version).one(db).await?.get("source")
}
