//! Commands that land somewhere, and the facts that say where.

use effects::{
    Class::{self, Destroys, Edits, Publishes, Reads, Reveals, Unknown},
    ClassSet, Effects, Event,
    TargetKey::{self, Account, Branch, Context, Database, Namespace, Workspace},
    describe_targets,
};
use policy::Policy;
use serde_json::json;

use crate::{
    probe::{CommandShape, Probe},
    shape::Shape,
    solve::{Slot, Slots},
};

/// A name that rules are unlikely to be about.
const PLAIN: &str = "other";
const CLUSTER: &[TargetKey] = &[Context, Namespace];
const STACK: &[TargetKey] = &[Workspace, Account];

/// Each leaves its targets to the machine.
const WITNESSES: [(&[&str], &[TargetKey], &[Class]); 20] = [
    (&["git", "push"], &[Branch], &[Publishes]),
    (&["git", "commit"], &[Branch], &[Edits]),
    (&["git", "push", "--force"], &[Branch], &[Publishes, Destroys]),
    (&["git", "push", "--dry-run"], &[Branch], &[Reads]),
    (&["kubectl", "rollout", "restart", "deployment/web"], CLUSTER, &[Publishes]),
    (&["kubectl", "delete", "pod", "web"], CLUSTER, &[Publishes, Destroys]),
    (&["kubectl", "get", "pods"], CLUSTER, &[Reads]),
    (&["kubectl", "get", "secrets", "-o", "yaml"], CLUSTER, &[Reveals]),
    (&["aws", "s3", "mb", "s3://bucket"], &[Account], &[Publishes]),
    (&["aws", "s3", "rb", "s3://bucket"], &[Account], &[Publishes, Destroys]),
    (&["aws", "s3", "ls"], &[Account], &[Reads]),
    (&["aws", "ecr", "get-login-password"], &[Account], &[Reveals]),
    (&["terraform", "apply"], STACK, &[Publishes]),
    (&["terraform", "destroy"], STACK, &[Publishes, Destroys]),
    (&["terraform", "state", "list"], STACK, &[Reads]),
    (&["terraform", "state", "pull"], STACK, &[Reveals]),
    (&["psql", "-c", "insert into t values (1)"], &[Database], &[Publishes]),
    (&["psql", "-c", "drop table t"], &[Database], &[Publishes, Destroys]),
    (&["psql", "-c", "select 1"], &[Database], &[Reads]),
    (&["psql", "-f", "script.sql"], &[Database], &[Unknown]),
];

/// Narrower probes whose commands have all the keys that `probe` wants.
pub(super) fn with_commands(probe: &Probe) -> impl Iterator<Item = Probe> {
    let fitting = WITNESSES.iter().filter(|(_, keys, classes)| {
        !probe.lands.is_empty()
            && probe.lands.keys().all(|key| keys.contains(key))
            && probe.does.is_within(ClassSet::of(classes))
    });
    fitting.filter_map(|(words, ..)| {
        let words = words.iter().map(|word| Shape::literal(word)).collect();
        let command = Some(CommandShape { words, ..CommandShape::default() });
        let both = probe.meet(&Probe { command, ..Probe::default() })?;
        Some(Probe { does: ClassSet::NONE, ..both })
    })
}

/// Such as " on the branch main", for an event that states facts.
pub(super) fn describe(event: &Event, effects: &Effects) -> String {
    let Some(machine) = &event.machine else { return String::new() };
    let targets = effects.iter().map(|effect| effect.summary().target).find(|it| !it.is_empty());
    let mut targets = targets.unwrap_or_default();
    targets.retain(|_, names| names.iter().all(|name| !name.contains('…')));
    if let Some(branch) = machine.branch.as_ref().filter(|name| *name != PLAIN) {
        targets.entry(Branch).or_insert_with(|| vec![branch.clone()]);
    }
    let lands = (!targets.is_empty()).then(|| format!(" on {}", describe_targets(&targets)));
    let within = machine.repository.as_ref().map(|name| format!(" in {name}"));
    lands.into_iter().chain(within).collect()
}

/// The facts that the rules of two policies depend on.
pub(super) struct UsedFacts {
    keys: Vec<TargetKey>,
    tests_machine: bool,
}

impl UsedFacts {
    pub(super) fn of(policies: [&Policy; 2]) -> Self {
        let rules = || policies.into_iter().flat_map(Policy::rules);
        let is_used = |key: &TargetKey| rules().any(|(_, rule)| rule.lands_on.contains_key(key));
        let keys = TargetKey::ALL.into_iter().filter(is_used).collect();
        Self { keys, tests_machine: policies.iter().any(|it| it.watchlist().tests_machine) }
    }

    /// States what `probe` wants, and something plain for the rest, since a maybe would hide a change.
    pub(super) fn state(&self, probe: &Probe, slots: &mut Slots) {
        let fact = |name: &str| vec!["machine".to_owned(), name.to_owned()];
        for (key, shape) in &probe.lands {
            slots.entry(fact(key.as_str())).or_default().shapes = vec![shape.clone()];
        }
        if self.tests_machine {
            slots.entry(fact("branch")).or_insert_with(|| Slot::of(PLAIN));
            // Outside a repository there is a `machine` with nothing in it.
            slots.entry(vec!["machine".to_owned()]).or_default().preferred = vec![json!({})];
        }
        let program =
            probe.command.as_ref().and_then(|it| it.words.first()).map(Shape::fixed_start);
        let may_have = |key: &&TargetKey| match &program {
            Some(name) if !name.is_empty() => **key != Branch || name == "git",
            Some(_) => false,
            None => probe.lands.is_empty() && !probe.does.is_empty(),
        };
        for key in self.keys.iter().filter(may_have) {
            let name = if *key == Database { "localhost/other" } else { PLAIN };
            slots.entry(fact(key.as_str())).or_insert_with(|| Slot::of(name));
        }
    }
}
