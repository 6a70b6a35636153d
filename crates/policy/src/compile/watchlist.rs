//! The part of a policy that its hooks gather facts for.

use effects::{Want, WatchedPaths, Watchlist};

use crate::{
    Decision, Event, Policy,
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

    /// Whether a hook would have told this policy more about `event` than it told another.
    #[doc(hidden)]
    pub fn may_lack_facts(&self, event: &Event) -> bool {
        let (Some(machine), list) = (event.machine.as_deref(), self.watchlist()) else {
            return false;
        };
        let lists_files = |want: &Want| matches!(want, Want::Files(..) | Want::Loss(_));
        machine.watchlist.as_ref().is_some_and(|version| *version != list.version)
            && ((list.tests_machine && machine.repository.is_none() && machine.branch.is_none())
                || effects::analyse(event, self.settings()).wants().iter().any(lists_files))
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
