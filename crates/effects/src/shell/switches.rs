//! What a line has changed on the machine so far, such as the branch or the cluster.
//!
//! Unlike a variable, such a change outlasts the subshell or the program that made it.

use std::rc::Rc;

use crate::{programs::Setting, target::Spot};

/// What is changed.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Slot {
    Setting(Setting),
    /// One of git's settings, in git's own spelling.
    GitConfig(String),
    /// A worktree is added. Its value is the folder of the repository.
    NewWorktree,
    /// Where `git checkout -` goes.
    PreviousBranch,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Switch {
    pub(super) slot: Slot,
    /// The folder or the files where it holds.
    pub(super) scope: String,
    pub(super) to: Spot,
    /// The earlier value surely holds no longer.
    pub(super) replaces: bool,
}

impl Switch {
    fn is_beside(&self, other: &Self) -> bool {
        self.slot == other.slot && self.scope == other.scope
    }

    /// Whether it makes `earlier` moot: a namespace belongs to the context that it was set in.
    fn outdates(&self, earlier: &Self) -> bool {
        use Setting::{GcloudConfiguration, GcloudProject, GitBranch, KubeContext, KubeNamespace};
        matches!(
            (&self.slot, &earlier.slot),
            (Slot::Setting(KubeContext), Slot::Setting(KubeNamespace))
                | (Slot::Setting(GcloudConfiguration), Slot::Setting(GcloudProject))
                | (Slot::Setting(GitBranch), Slot::PreviousBranch)
        )
    }
}

/// The values that each slot may have been given.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Switches(Option<Rc<Vec<Switch>>>);

impl Switches {
    pub(super) fn all(&self) -> &[Switch] {
        self.0.as_deref().map_or(&[], Vec::as_slice)
    }

    pub(super) fn apply(&mut self, switch: Switch) {
        let all = Rc::make_mut(self.0.get_or_insert_default());
        all.retain(|earlier| !(switch.replaces && switch.is_beside(earlier)));
        // The line may switch back, so the value is still possible.
        all.iter_mut().filter(|it| switch.outdates(it)).for_each(|it| it.replaces = false);
        if !all.iter().any(|earlier| earlier.is_beside(&switch) && earlier.to == switch.to) {
            all.push(switch);
        }
    }

    /// Makes it hold also where `other` did.
    pub(super) fn merge(&mut self, other: &Self) {
        if self == other {
            return;
        }
        let is_replaced = |list: &Self, switch: &Switch| {
            list.all().iter().any(|it| it.replaces && it.is_beside(switch))
        };
        let mut merged = Vec::<Switch>::new();
        for switch in self.all().iter().chain(other.all()) {
            if !merged.iter().any(|it| it.is_beside(switch) && it.to == switch.to) {
                let replaces = is_replaced(self, switch) && is_replaced(other, switch);
                merged.push(Switch { replaces, ..switch.clone() });
            }
        }
        self.0 = Some(Rc::new(merged));
    }
}
