//! A verdict, and how it came about.

use effects::{Class, EffectSummary, describe_targets};
use leptos::prelude::*;
use policy::{Basis, Decision, EffectTrace, RewriteTrace, RuleNote, RuleTrace, Trace, Truth};
use serde_json::Value;
use worker::StepResult;

use crate::{
    editor::draft::Draft,
    props::profile_url,
    ui::{
        Button, DecisionBadge, Described, Disclosure, Mark, MarkedLine, Quoting, TextDiff, Visible,
        counted, url_part,
    },
};

/// A line may have thousands.
const MOST_EFFECTS: usize = 100;

#[component]
pub(super) fn Outcome(draft: Draft, judged: StepResult, shows_arguments: bool) -> AnyView {
    let StepResult { verdict, trace, event, host, session, .. } = judged;
    let read_as = shows_arguments.then(|| format!("Read as {}", event["arguments"]));
    let hints = read_as.into_iter().chain(host.map(|host| format!("Read as a payload of {host}.")));
    let feedback = verdict.feedback.iter().map(|note| {
        view! { <p class="small"><Visible text=format!("Note for the model: {note}") /></p> }
    });

    let (told, passed): (Vec<_>, Vec<_>) = trace.effects.iter().partition(|effect| matters(effect));
    let list = |effects: &[&EffectTrace]| {
        let items: Vec<_> = effects.iter().take(MOST_EFFECTS).map(|it| effect(draft, it)).collect();
        let left_out = effects.len() - items.len();
        let more = (left_out > 0).then(|| hint(format!("And {left_out} more.")));
        (!effects.is_empty())
            .then(|| view! { <ul class="effects bare">{items}</ul>{more} }.into_any())
    };
    let summary = format!("{} that no rule objects to", counted(passed.len() as u64, "part"));
    let passed = list(&passed).map(|list| view! { <Disclosure summary>{list}</Disclosure> });

    let is_shown = |rule: &String| {
        trace.effects.iter().any(|it| it.rule.as_ref() == Some(rule))
            || trace.rewrites.iter().any(|it| it.rule == *rule)
    };
    let others = trace.rules.iter().filter(|it| it.shadow || !is_shown(&it.rule));
    view! {
        <div class="stack tight trace">
            <div class=format!("verdict {}", verdict.decision)>
                <span data-testid="simulated-verdict"><DecisionBadge decision=verdict.decision /></span>
                <Described class="grow" message=verdict.reason.clone() />
            </div>
            {hints.map(hint).collect::<Vec<_>>()}
            {feedback.collect::<Vec<_>>()}
            {trace.rewrites.iter().map(|it| rewrite(draft, it)).collect::<Vec<_>>()}
            {trace.line.as_deref().map(|line| marked_line(line, &trace))}
            {list(&told)}
            {passed}
            {others.take(MOST_EFFECTS).map(|it| other_rule(draft, it)).collect::<Vec<_>>()}
            {(!session.is_empty()).then(|| session_facts(&session))}
        </div>
    }
    .into_any()
}

fn hint(text: String) -> AnyView {
    view! { <p class="hint"><Visible text /></p> }.into_any()
}

/// A part that needs no allow, such as a mentioned path, matters only if a rule objects to it.
fn matters(effect: &EffectTrace) -> bool {
    effect.effect.needs_allow || effect.decision != Decision::Allow
}

fn marked_line(line: &str, trace: &Trace) -> AnyView {
    let mark = |effect: &EffectTrace| {
        let [start, end] = effect.effect.span.filter(|_| matters(effect))?;
        let by = effect.rule.as_deref().unwrap_or("the default");
        Some(Mark {
            span: start..end,
            tone: effect.decision.into(),
            title: format!("{}: {by}", effect.decision),
        })
    };
    // Where two marks are alike in length the first shows, so the strictest goes first.
    let by_strictness = Decision::ALL.into_iter().rev().flat_map(|decision| {
        trace.effects.iter().filter(move |effect| effect.decision == decision)
    });
    let marks = by_strictness.filter_map(mark).take(MOST_EFFECTS).collect();
    let text = line.to_owned();
    view! { <pre class="code"><MarkedLine text marks /></pre> }.into_any()
}

fn effect(draft: Draft, effect: &EffectTrace) -> AnyView {
    let basis = match effect.basis {
        Basis::Rule => "by",
        Basis::Maybe => "it may match",
        Basis::Grant => "by a grant",
        Basis::Default => "no rule covers it, so the default applies",
        _ => "it needs no allow",
    };
    let note = |verb: &str, note: &RuleNote| {
        let text = format!(" {verb}: {}", note.why);
        view! { <p class="hint"><RuleLink draft rule=note.rule.clone() /><Quoting message=text /></p> }
            .into_any()
    };
    let missed: Vec<_> = effect.missed.iter().map(|it| note("missed", it)).collect();
    let summary = format!("{} came close", counted(missed.len() as u64, "rule"));
    view! {
        <li>
            <DecisionBadge decision=effect.decision />
            <div class="grow">
                <Described message=effect.effect.description.clone() />
                {what_it_does(&effect.effect)}
                {whereabouts(&effect.effect)}
                <div class="row small">
                    <span class="muted">{basis}</span>
                    {effect.rule.clone().map(|rule| view! { <RuleLink draft rule /> })}
                </div>
                {effect.effect.doubt.as_ref().map(|doubt| hint(format!("Uncertain: {doubt}")))}
                {effect.maybes.iter().map(|it| note("may match", it)).collect::<Vec<_>>()}
                {(!missed.is_empty()).then(|| view! { <Disclosure summary>{missed}</Disclosure> })}
            </div>
        </li>
    }
    .into_any()
}

/// Where it lands, and the task that it is part of.
fn whereabouts(effect: &EffectSummary) -> Vec<AnyView> {
    let target = Some(&effect.target).filter(|target| !target.is_empty());
    let lands = target.map(|target| format!("It lands on {}.", describe_targets(target)));
    let source = effect.source.as_ref().map(|source| format!("It is part of {}.", source.task));
    lands.into_iter().chain(source).map(hint).collect()
}

/// Its consequence in plain words, and the classes that a rule's `does` selects it by.
fn what_it_does(effect: &EffectSummary) -> Option<AnyView> {
    let says = effect.says.as_ref().map(|says| {
        view! { <span class="says"><Visible text=format!("It {says}.") /></span> }
    });
    let tags = |classes: &[Class]| {
        classes
            .iter()
            .map(|it| view! { <span class="tag">{it.as_str()}</span> })
            .collect::<Vec<_>>()
    };
    let maybes = match effect.may_do.len() {
        0 => None,
        count if count == Class::ALL.len() => {
            Some(view! { <span class="muted">"It may do anything."</span> }.into_any())
        }
        _ => Some(view! { <span class="muted">"maybe"</span>{tags(&effect.may_do)} }.into_any()),
    };
    (maybes.is_some() || !effect.does.is_empty()).then(|| {
        view! { <div class="row small does">{says}{tags(&effect.does)}{maybes}</div> }.into_any()
    })
}

fn other_rule(draft: Draft, rule: &RuleTrace) -> AnyView {
    let what = match (rule.shadow, rule.decision) {
        (true, Some(decision)) => format!(" would {decision}, but is a shadow rule"),
        (true, None) => " would apply, but is a shadow rule".to_owned(),
        (false, _) if rule.truth == Truth::Maybe => " may apply too".to_owned(),
        (false, _) => " applies too".to_owned(),
    };
    view! { <p class="hint"><RuleLink draft rule=rule.rule.clone() />{what}</p> }.into_any()
}

fn rewrite(draft: Draft, rewrite: &RewriteTrace) -> AnyView {
    let text =
        |payload: &Value| payload.as_str().map_or_else(|| format!("{payload:#}"), str::to_owned);
    let (old, new) = (text(&rewrite.before), text(&rewrite.after));
    view! {
        <p class="small"><RuleLink draft rule=rewrite.rule.clone() />{format!(" rewrote the {}:", rewrite.key)}</p>
        <TextDiff old new excerpt=true />
    }
    .into_any()
}

fn session_facts(facts: &[[String; 3]]) -> AnyView {
    let fact = |[kind, name, value]: &[String; 3]| {
        view! { <dt><Visible text=format!("{kind} {name}") /></dt><dd class="mono"><Visible text=value.clone() /></dd> }
    };
    let facts: Vec<_> = facts.iter().map(fact).collect();
    view! { <dl class="facts session" data-testid="session">{facts}</dl> }.into_any()
}

/// An included rule is named after its profile, and leads there.
#[component]
pub(in crate::editor) fn RuleLink(draft: Draft, rule: String) -> AnyView {
    let text = rule.clone();
    match rule.split_once('/').filter(|(id, _)| draft.is_other_profile(id)) {
        Some((id, name)) => {
            let href = format!("{}?rule={}", profile_url(id), url_part(name));
            view! { <a class="mono" href=href>{text}</a> }.into_any()
        }
        None => view! { <Button class="link mono" on_click=move || draft.show_rule(rule.clone())>{text}</Button> }.into_any(),
    }
}
