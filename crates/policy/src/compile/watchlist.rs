//! The part of a policy that its hooks gather facts for.

use effects::{WatchedPaths, Watchlist};

use crate::{
    Decision, Policy,
    profile::{Rule, Target},
};

impl Policy {
    /// What a hook must know of this policy to gather the facts that it needs.
    #[doc(hidden)]
    pub fn watchlist(&self) -> &Watchlist {
        self.watchlist.get_or_init(|| {
            let (rules, settings) = (|| self.rules().map(|(_, rule)| rule), self.settings());
            let mut list = Watchlist {
                version: String::new(),
                paths: rules().filter_map(watched_paths).collect(),
                tests_machine: rules().any(|rule| rule.reads(&["machine"])),
                tools: settings.tools.clone(),
                programs: settings.programs.iter().map(|own| own.source().clone()).collect(),
                harmless_env: settings.harmless_env.clone(),
            };
            list.version = crate::fingerprint::fingerprint_value(&serde_json::json!(list));
            list
        })
    }
}

fn watched_paths(rule: &Rule) -> Option<WatchedPaths> {
    let Some(Target::Path { globs, access }) = &rule.target else { return None };
    let allows = rule.decision() == Some(Decision::Allow);
    let has_exclusion = globs.iter().any(|glob| glob.starts_with('!'));
    (access.admits_side(false) && (!allows || has_exclusion)).then(|| WatchedPaths {
        path: globs.clone(),
        access: access.words(),
        allows,
    })
}
