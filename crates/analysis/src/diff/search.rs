//! The search for events that show each edit, within a budget that grows with the number of rules.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use policy::{
    Decision, Event, Policy,
    profile::{During, Response, Rule},
};

use super::{
    Difference, Direction,
    compare::{Case, Comparer, Finding, Results, results_to_try},
    edits::{ChangedRule, Edits, NamedRule, writes},
    events::EventBuilder,
    session::{leads_to, written},
    witnesses,
};
use crate::{
    moments::{MOST_OTHERS, Moment, moments},
    probe::{CommandShape, Probe, exclusions, probes},
    shape::Shape,
    solve::ways,
};

/// Work is counted in intersections of two probes. Judging an event costs about this many.
const EVENT_COST: usize = 10;
/// The work that all the edits share: this much, and more for each rule.
const BASE_BUDGET: usize = 200_000;
const BUDGET_PER_RULE: usize = 2_000;
/// How many variants of a probe are tried: alone, and together with another rule's.
const VARIANTS_ALONE: usize = 48;
const VARIANTS_PAIRED: usize = 5;
/// How many examples one rule gets in each direction.
const MOST_EXAMPLES: usize = 3;
/// How many sessions that an edit has changed are followed up, and through how many more rules.
const MOST_LEADS: usize = 3;
const LONGEST_CHAIN: usize = 3;

pub(super) fn run(policies: [&Policy; 2], edits: &Edits<'_>) -> Vec<Difference> {
    let mut search = Search {
        comparer: Comparer::new(policies, &edits.rules),
        maker: EventBuilder::new(policies),
        rules: &edits.rules,
        by_name: edits.rules.iter().map(|named| (named.name, named.rule)).collect(),
        writers: edits.rules.iter().filter(|named| writes(named.rule)).copied().collect(),
        windows: windows(&edits.rules),
        moments: HashMap::default(),
        partners: None,
        triggers: HashMap::default(),
        budget: 0,
    };
    let tasks = edits.changed_rules.len() + usize::from(edits.settings) + usize::from(edits.labels);
    let share = (BASE_BUDGET + BUDGET_PER_RULE * edits.rules.len()) / tasks.max(1);
    let mut items = Vec::new();
    for changed_rule in &edits.changed_rules {
        search.budget = share;
        items.extend(search.rule(changed_rule));
    }
    if edits.settings {
        search.budget = share;
        search.set_times(None, None);
        items.extend(search.settings());
    }
    if edits.labels {
        search.budget = share;
        search.set_times(None, None);
        items.extend(search.labels());
    }
    // One side of an edit may show only a detail of what the other shows in full.
    let decided: HashSet<_> =
        items.iter().filter(|it| is_clear(it)).map(|it| it.rule.clone()).collect();
    items.retain(|item| is_clear(item) || !decided.contains(&item.rule));
    let mut seen = HashSet::default();
    items.retain(|item| seen.insert((item.summary.clone(), item.steps.len())));
    items
}

fn windows<'a>(rules: &[NamedRule<'a>]) -> Vec<&'a During> {
    let mut windows = Vec::new();
    for during in rules.iter().filter_map(|named| named.rule.during.as_deref()) {
        if windows.len() < MOST_OTHERS && !windows.contains(&during) {
            windows.push(during);
        }
    }
    windows
}

/// Whether the decision changes with no person's help, which is the best kind of example.
fn is_clear(item: &Difference) -> bool {
    item.old.decision != item.new.decision && !item.steps_accepted
}

pub(super) struct Search<'a> {
    pub(super) comparer: Comparer<'a>,
    pub(super) maker: EventBuilder,
    rules: &'a [NamedRule<'a>],
    by_name: HashMap<&'a str, &'a Rule>,
    pub(super) writers: Vec<NamedRule<'a>>,
    /// The first of the rules' different `during`s.
    windows: Vec<&'a During>,
    /// The times for a `during` and what an edit made of it, by the two as text.
    moments: HashMap<String, Rc<[Moment]>>,
    partners: Option<Rc<[Probe]>>,
    /// For each writing rule, by side and name, the steps that make it write.
    pub(super) triggers: HashMap<(usize, &'a str), Option<Vec<Event>>>,
    budget: usize,
}

/// The search for one rule's examples.
#[derive(Default)]
struct RuleSearch<'a> {
    /// The rule whose examples these are; none for a change of the settings.
    name: Option<&'a str>,
    /// Whether only a changed decision ends the search.
    wants_decision: bool,
    results: Vec<Results>,
    found: Vec<Difference>,
    /// Sequences after which the two sessions differ.
    leads: Vec<Vec<Event>>,
    /// The rules that decided in the changed rule's place.
    maskers: Vec<String>,
}

impl<'a> RuleSearch<'a> {
    fn new(named: NamedRule<'a>, edited: Option<&Rule>) -> Self {
        let decides =
            |rule: &Rule| rule.decision().is_some() || matches!(rule.response, Response::Check(_));
        Self {
            name: Some(named.name),
            wants_decision: decides(named.rule),
            results: results_to_try(named.rule, edited),
            ..Self::default()
        }
    }

    fn is_done(&self) -> bool {
        let is_enough = |item: &Difference| !self.wants_decision || is_clear(item);
        self.found.iter().any(is_enough) || (!self.wants_decision && !self.leads.is_empty())
    }

    /// Says whether the example is as good as any that the same probe could give.
    fn keep(&mut self, mut item: Difference, given: &[Direction]) -> bool {
        let is_best = !self.wants_decision || is_clear(&item);
        let alike =
            |it: &&Difference| it.direction == item.direction && is_clear(it) == is_clear(&item);
        if !given.contains(&item.direction)
            && self.found.iter().filter(alike).count() < MOST_EXAMPLES
        {
            item.rule = self.name.map(str::to_owned);
            self.found.push(item);
        }
        is_best
    }
}

impl<'a> Search<'a> {
    pub(super) fn is_spent(&self) -> bool {
        self.budget == 0
    }

    pub(super) fn spend_on_events(&mut self, count: usize) {
        self.budget = self.budget.saturating_sub(count * EVENT_COST);
    }

    /// Makes the cases that follow run at times when `own` holds.
    fn set_times(&mut self, own: Option<&During>, edited: Option<&During>) {
        if !self.windows.is_empty() {
            let times = self.moments.entry(format!("{own:?} {edited:?}"));
            let times = times.or_insert_with(|| moments(own, edited, &self.windows).into());
            self.comparer.moments = times.clone();
        }
    }

    /// What else may have to hold for a rule to make a difference: that something lets the event
    /// through, or that it falls in another rule's exclusion.
    pub(super) fn partners(&mut self) -> Rc<[Probe]> {
        let rules = self.rules;
        let all = self.partners.get_or_insert_with(|| {
            let deciding =
                |decision| rules.iter().filter(move |it| it.rule.decision() == Some(decision));
            let passing = deciding(Decision::Allow).chain(deciding(Decision::Ask));
            let excluded = rules.iter().flat_map(|named| exclusions(named.rule));
            passing.flat_map(|named| probes(named.rule, None)).chain(excluded).collect()
        });
        all.clone()
    }

    fn rule(&mut self, ChangedRule { named, edited }: &ChangedRule<'a>) -> Vec<Difference> {
        let mut search = RuleSearch::new(*named, *edited);
        self.set_times(named.rule.during.as_deref(), edited.and_then(|it| it.during.as_deref()));
        let own = probes(named.rule, *edited);
        self.explore(&mut search, named.side, &own, &[]);
        if writes(named.rule) && !search.found.iter().any(is_clear) {
            self.after_other_writers(&mut search, *named, &own);
            self.follow_leads(&mut search, named.rule, 0);
        }
        search.found
    }

    /// A write that undoes another shows only after that one.
    fn after_other_writers(
        &mut self,
        search: &mut RuleSearch<'a>,
        named: NamedRule<'a>,
        own: &[Probe],
    ) {
        let shares_key = |other: &&NamedRule<'a>| {
            written(other.rule).any(|it| written(named.rule).any(|own| own == it))
        };
        for other in self.writers.iter().filter(shares_key).copied().collect::<Vec<_>>() {
            if !search.leads.is_empty() || self.is_spent() {
                return;
            }
            if let Some(lead) = self.trigger(other, 0) {
                self.explore(search, named.side, own, &lead);
            }
        }
    }

    /// Looks for the rules that read what `writer` wrote differently.
    fn follow_leads(&mut self, search: &mut RuleSearch<'a>, writer: &Rule, depth: usize) {
        let reads = |key: &[String]| written(writer).any(|it| leads_to(it, key));
        for lead in std::mem::take(&mut search.leads) {
            self.readers(search, &reads, &lead, depth);
        }
    }

    fn readers(
        &mut self,
        search: &mut RuleSearch<'a>,
        reads: &dyn Fn(&[String]) -> bool,
        lead: &[Event],
        depth: usize,
    ) {
        let is_reader = |named: &&NamedRule<'a>| {
            named
                .rule
                .condition
                .as_ref()
                .is_some_and(|it| it.has_test(&|key, _| reads(key.segments())))
        };
        for reader in self.rules.iter().filter(is_reader) {
            for side in [0, 1] {
                if search.found.iter().any(is_clear) || self.is_spent() {
                    return;
                }
                let mut inner = RuleSearch { name: search.name, ..RuleSearch::new(*reader, None) };
                self.explore(&mut inner, side, &probes(reader.rule, None), lead);
                if depth < LONGEST_CHAIN && writes(reader.rule) {
                    self.follow_leads(&mut inner, reader.rule, depth + 1);
                }
                search.found.append(&mut inner.found);
            }
        }
    }

    /// A label's start shows at once; its direction shows after two writes.
    fn labels(&mut self) -> Vec<Difference> {
        let mut search = RuleSearch::default();
        let reads = |key: &[String]| key.first().is_some_and(|root| root == "labels");
        self.readers(&mut search, &reads, &[], 0);
        let writers: Vec<_> =
            self.writers.iter().filter(|it| !it.rule.set_labels.is_empty()).copied().collect();
        for writer in writers {
            if search.found.iter().any(is_clear) || self.is_spent() {
                break;
            }
            let rewritten = self.rule(&ChangedRule { named: writer, edited: None });
            search
                .found
                .extend(rewritten.into_iter().map(|item| Difference { rule: None, ..item }));
        }
        search.found
    }

    fn settings(&mut self) -> Vec<Difference> {
        let mut search = RuleSearch {
            wants_decision: true,
            results: vec![Results::new()],
            ..RuleSearch::default()
        };
        let tools: Vec<_> = self.maker.remapped.iter().cloned().map(Probe::of_tool).collect();
        let anything = || Some(Shape::anything());
        let command = |program| CommandShape {
            words: vec![Shape::literal(program)],
            ..CommandShape::default()
        };
        let general = [
            Probe { command: Some(command("some-program")), ..Probe::default() },
            Probe { command: Some(command("cat")), ..Probe::default() },
            Probe { path: anything(), ..Probe::default() },
            Probe { action: anything(), ..Probe::default() },
        ];
        for probe in general.iter().chain(&tools) {
            self.attempt(&mut search, 1, probe, &[], VARIANTS_ALONE);
        }
        for command in witnesses::of_changed_programs(&self.maker.settings) {
            if !self.is_spent() {
                let probe = Probe { command: Some(command), ..Probe::default() };
                self.attempt(&mut search, 1, &probe, &[], VARIANTS_PAIRED);
            }
        }
        // A mapping can loosen one call and tighten another, so its search does not stop early.
        for named in self.rules {
            if self.is_spent() || (search.is_done() && tools.is_empty()) {
                break;
            }
            for probe in probes(named.rule, None).into_iter().chain(exclusions(named.rule)) {
                let remapped = tools.iter().filter_map(|tool| tool.meet(&probe));
                for probe in remapped.chain([probe.clone()]) {
                    self.attempt(&mut search, named.side, &probe, &[], VARIANTS_ALONE);
                }
            }
        }
        search.found
    }

    /// Tries each probe alone; failing that, where a rule that hid it does not hold; and failing
    /// that, together with each partner.
    fn explore(&mut self, search: &mut RuleSearch<'a>, side: usize, own: &[Probe], lead: &[Event]) {
        let kept_for_pairs = self.budget / 2;
        for (at, probe) in own.iter().enumerate() {
            if at == 0 || self.budget > kept_for_pairs {
                self.attempt(search, side, probe, lead, VARIANTS_ALONE);
            }
        }
        if search.is_done() {
            return;
        }
        let unmasked = self.unmasked(search, own);
        for probe in &unmasked {
            if search.is_done() || self.is_spent() {
                return;
            }
            self.attempt(search, side, probe, lead, VARIANTS_ALONE);
        }
        let partners = self.partners();
        for probe in own.iter().chain(&unmasked) {
            for partner in partners.iter() {
                if search.is_done() || self.is_spent() {
                    return;
                }
                self.budget -= 1;
                let Some(both) = probe.meet(partner) else { continue };
                search.maskers.clear();
                self.attempt(search, side, &both, lead, VARIANTS_PAIRED);
                for narrower in
                    self.unmasked(search, std::slice::from_ref(&both)).iter().take(VARIANTS_PAIRED)
                {
                    self.attempt(search, side, narrower, lead, VARIANTS_PAIRED);
                }
            }
        }
    }

    /// The probes, with the `match` of the rules that hid them made false: all, and then each.
    fn unmasked(&self, search: &RuleSearch<'_>, own: &[Probe]) -> Vec<Probe> {
        let others = search.maskers.iter().filter(|name| Some(name.as_str()) != search.name);
        let conditions =
            others.filter_map(|name| self.by_name.get(name.as_str())?.condition.as_ref());
        let each: Vec<_> = conditions.map(|condition| ways(condition, false)).collect();
        let all = each.iter().cloned().reduce(|all, more| crate::solve::both(&all, &more));
        let escapes =
            all.filter(|_| each.len() > 1).into_iter().chain(each.iter().cloned()).flatten();
        let escapes = escapes.map(Probe::testing);
        escapes
            .flat_map(|escape| own.iter().filter_map(move |it| it.meet(&escape)))
            .take(VARIANTS_ALONE)
            .collect()
    }

    /// Runs the probe's events through both policies, and keeps one example for each direction.
    fn attempt(
        &mut self,
        search: &mut RuleSearch<'a>,
        side: usize,
        probe: &Probe,
        lead: &[Event],
        variants: usize,
    ) {
        let mut given = Vec::new();
        self.spend_on_events(1);
        for (at, sample) in self.maker.samples(probe, variants).iter().enumerate() {
            if at > 0 && self.is_spent() {
                return;
            }
            for events in self.sequences(side, probe, sample, lead) {
                for results in search.results.clone() {
                    self.spend_on_events(events.len());
                    match self.comparer.run(&Case {
                        events: &events,
                        agent: sample.agent.as_ref(),
                        results: &results,
                    }) {
                        Finding::Differs(item) => {
                            let direction = item.direction;
                            if search.keep(*item, &given) {
                                given.push(direction);
                            }
                        }
                        Finding::Diverges if search.leads.len() < MOST_LEADS => {
                            search.leads.push(events.clone())
                        }
                        Finding::Diverges => {}
                        Finding::Same(deciding) => {
                            let new: Vec<_> = deciding
                                .into_iter()
                                .filter(|it| !search.maskers.contains(it))
                                .collect();
                            search.maskers.extend(new);
                        }
                    }
                }
            }
        }
    }
}
