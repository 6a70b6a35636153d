//! Taking some calls out of an ask rule. An allow alone cannot, since ask beats allow.

use effects::{Access, AccessFilter, Class, ClassSet, analyse};
use policy::{
    Event, Policy,
    profile::{Response, Rule, Target},
};
use serde_json::{Value, json};

use super::tools::{MOST_VALUES, joined};

/// The arguments that say what a call without a shell line is aimed at.
const AIM_KEYS: [&str; 4] = ["file_path", "notebook_path", "path", "url"];

/// The place of the rule `name` among the profile's own, if it may be given an exception. A maybe
/// on a deny asks too, and a rule with approvers or a form is there to be met every time.
pub(super) fn place_of(policy: &Policy, name: &str) -> Option<usize> {
    policy.profile().rules.iter().position(|rule| {
        rule.name == name
            && matches!(&rule.response, Response::Ask(ask) if ask.approvers.is_none() && ask.form.is_none())
    })
}

/// Leaves what `selector` picks out of `rule`. Where the rule has no list that could exclude it,
/// that is done for `calls` alone, exactly as they were.
pub(super) fn add(rule: &mut Value, selector: &Value, calls: &[&Event], policy: &Policy) {
    let key = key_of(selector);
    if let Some(key) = key.filter(|key| can_exclude(rule, key)) {
        let mut list = match rule[key].take() {
            Value::Null => Vec::new(),
            Value::Array(list) => list,
            one => vec![one],
        };
        let exclusion = excluded(selector[key].clone());
        if !list.contains(&exclusion) {
            list.push(exclusion);
        }
        rule[key] = list.into();
        return;
    }
    let Some(first) = calls.first() else { return };
    let tool = json!({"key": "tool", "eq": first.tool});
    let tests = match (key, selector.get("match")) {
        (None, limits) => [tool].into_iter().chain(limits.cloned()).collect(),
        (Some(_), _) => match same_aims(first, calls, policy) {
            Some(aims) => vec![tool, aims],
            None => return,
        },
    };
    let unless = json!({"not": joined("all", tests)});
    rule["match"] = match rule["match"].take() {
        Value::Object(own) => json!({"all": [own, unless]}),
        _ => unless,
    };
}

/// An exception holds for every access and every class. This is a copy of `rule`, which was read as
/// `read`, for those of them that `selector` and `does` leave out. It has the same name.
pub(super) fn remainder(
    rule: &Value,
    read: &Rule,
    selector: &Value,
    does: Option<ClassSet>,
) -> Option<Value> {
    let (mut rest, key) = (rule.clone(), key_of(selector));
    // These are excepted exactly as they were.
    if key.is_some_and(|key| !can_exclude(rule, key)) || selector["command"]["exact"] == true {
        return None;
    }
    match (key, &read.target) {
        (Some("host"), _) => return None,
        (Some("path"), Some(Target::Path { access, .. })) => {
            let seen = Access::from_word(selector["access"].as_str()?)?;
            let others = AccessFilter::from_words(&[format!("!{seen}")]).ok()?;
            rest["access"] = access.and(others)?.words().into();
        }
        (_, target) => {
            let own = match target {
                Some(Target::Does { classes, .. }) => *classes,
                _ => ClassSet::ALL,
            };
            let others = Some(own - does?).filter(|others| !others.is_empty())?;
            rest["does"] = others.iter().map(Class::as_str).collect();
        }
    }
    let key = key.unwrap_or("tool");
    let is_exclusion = |it: &&Value| {
        it.get("run").unwrap_or(it).as_str().is_some_and(|words| words.starts_with('!'))
    };
    let earlier = rule[key].as_array().into_iter().flatten().filter(is_exclusion);
    rest[key] = [&selector[key]].into_iter().chain(earlier).cloned().collect();
    Some(rest)
}

fn key_of(selector: &Value) -> Option<&'static str> {
    ["command", "path", "host"].into_iter().find(|key| selector.get(key).is_some())
}

fn can_exclude(rule: &Value, key: &str) -> bool {
    rule.get(key).is_some() || (key == "command" && rule.get("does").is_some())
}

fn excluded(mut pattern: Value) -> Value {
    let words = if pattern.is_object() { &mut pattern["run"] } else { &mut pattern };
    *words = format!("!{}", words.as_str().unwrap_or_default()).into();
    pattern
}

/// A test that holds for the lines, paths or addresses of the `calls` of `first`'s tool.
fn same_aims(first: &Event, calls: &[&Event], policy: &Policy) -> Option<Value> {
    let effects = analyse(first, policy.settings());
    let key = match effects.line_key() {
        Some([_, key]) => key.as_str(),
        _ => AIM_KEYS.into_iter().find(|key| first.arguments[key].is_string())?,
    };
    let mut aims = Vec::new();
    for aim in calls.iter().filter(|call| call.tool == first.tool).map(|call| &call.arguments[key])
    {
        if !aim.is_null() && !aims.contains(&aim) && aims.len() < MOST_VALUES {
            aims.push(aim);
        }
    }
    (!aims.is_empty()).then(|| json!({"key": format!("arguments.{key}"), "member": aims}))
}
