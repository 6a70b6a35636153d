//! Makes one change to a profile's text.

use policy::yaml;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{
    document::{EditError, keys, read, rewritten, whole_lines},
    renaming,
};

/// One change to a profile. Rules and tests are counted from 0, without those of its includes.
/// Tests that name a rule follow it to its new name.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Edit {
    /// Sets or removes a top-level key.
    SetKey {
        /// The key.
        key: String,
        /// Its new value; none removes it.
        value: Option<Value>,
    },
    /// Adds a rule after the others.
    AddRule(Value),
    /// Changes a rule. What stays the same in it keeps its text.
    SetRule {
        /// Which rule.
        index: u32,
        /// All that it should hold.
        rule: Value,
    },
    /// Moves a rule, with the comments directly above it.
    MoveRule {
        /// Where it is.
        from: u32,
        /// Where it should be afterwards.
        to: u32,
    },
    /// Removes a rule. The comments above it stay, apart from the next rule.
    RemoveRule(u32),
    /// Adds a test after the others.
    AddTest(Value),
    /// Changes a test. What stays the same in it keeps its text.
    SetTest {
        /// Which test.
        index: u32,
        /// All that it should hold.
        test: Value,
    },
    /// Removes a test. The comments above it stay, apart from the next test.
    RemoveTest(u32),
}

impl Edit {
    /// Where the rule at `index` is afterwards.
    fn place_of(&self, index: usize) -> Option<usize> {
        let without = |gone: u32| index - usize::from(index > gone as usize);
        match *self {
            Self::RemoveRule(gone) => (index != gone as usize).then(|| without(gone)),
            Self::MoveRule { from, to } if index == from as usize => Some(to as usize),
            Self::MoveRule { from, to } => {
                Some(without(from) + usize::from(without(from) >= to as usize))
            }
            Self::SetRule { .. } => Some(index),
            _ => None,
        }
    }
}

/// `text` with `edit` made. Only the lines of what changes are touched, in the style of their
/// neighbours. The result is read back, and refused unless it means exactly what was asked for.
pub fn apply(text: &str, edit: &Edit) -> Result<String, EditError> {
    let (mark, body) = text.split_at(text.len() - text.trim_start_matches('\u{feff}').len());
    let lines = whole_lines(body);
    let root = yaml::parse(&lines).map_err(|_| EditError::Unreadable)?;
    let old = keys(&root)?;
    let new = changed(old.clone(), edit)?;
    let mut followed = new.clone();
    if let Some(Value::Array(rules)) = old.get("rules") {
        renaming::follow(rules, &mut followed, &|index| edit.place_of(index));
    }

    let write = |new: Map<String, Value>| {
        rewritten(&lines, &root, &old, &new).filter(|text| read(text) == Ok(Value::Object(new)))
    };
    // A test that shares its text through an anchor is left as it is, to fail.
    let edited = write(followed).or_else(|| write(new)).ok_or(EditError::Entangled)?;

    let ends_open = !body.is_empty() && !body.ends_with('\n');
    let edited = if ends_open { edited.strip_suffix('\n').unwrap_or(&edited) } else { &edited };
    Ok(mark.to_owned() + &edited.replace('\n', if body.contains("\r\n") { "\r\n" } else { "\n" }))
}

fn changed(mut profile: Map<String, Value>, edit: &Edit) -> Result<Map<String, Value>, EditError> {
    match edit {
        Edit::SetKey { key, value: Some(value) } => {
            profile.insert(key.clone(), value.clone());
        }
        Edit::SetKey { key, value: None } => {
            profile.remove(key);
        }
        Edit::AddRule(rule) => list(&mut profile, "rules")?.push(rule.clone()),
        Edit::AddTest(test) => list(&mut profile, "tests")?.push(test.clone()),
        Edit::SetRule { index, rule } => {
            rules_up_to(&mut profile, *index)?[*index as usize] = rule.clone();
        }
        Edit::MoveRule { from, to } => {
            let rules = rules_up_to(&mut profile, *from.max(to))?;
            let rule = rules.remove(*from as usize);
            rules.insert(*to as usize, rule);
        }
        Edit::RemoveRule(index) => {
            rules_up_to(&mut profile, *index)?.remove(*index as usize);
        }
        Edit::SetTest { index, test } => {
            tests_up_to(&mut profile, *index)?[*index as usize] = test.clone();
        }
        Edit::RemoveTest(index) => {
            tests_up_to(&mut profile, *index)?.remove(*index as usize);
        }
    }
    Ok(profile)
}

fn list<'a>(
    profile: &'a mut Map<String, Value>,
    key: &str,
) -> Result<&'a mut Vec<Value>, EditError> {
    let value = profile.entry(key).or_insert(Value::Null);
    if value.is_null() {
        *value = Value::Array(Vec::new());
    }
    value.as_array_mut().ok_or(EditError::Unreadable)
}

fn rules_up_to(profile: &mut Map<String, Value>, index: u32) -> Result<&mut Vec<Value>, EditError> {
    let rules = list(profile, "rules")?;
    if (index as usize) < rules.len() { Ok(rules) } else { Err(EditError::NoSuchRule) }
}

fn tests_up_to(profile: &mut Map<String, Value>, index: u32) -> Result<&mut Vec<Value>, EditError> {
    let tests = list(profile, "tests")?;
    if (index as usize) < tests.len() { Ok(tests) } else { Err(EditError::NoSuchTest) }
}
