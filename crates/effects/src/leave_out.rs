//! Changes a call so that its searches leave some files out.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::{
    Body, Effect, Effects, Omission,
    found::{Found, Remedy, RemedyPlace},
    quoting::quoted_line,
};

/// Files to leave out, each with the effect that reaches it.
pub type Omissions<'e> = [(&'e Effect, Omission)];

fn remedy(effect: &Effect) -> Option<(&Found, &Remedy)> {
    let Body::Path(used) = &effect.body else { return None };
    let found = used.found.as_deref()?;
    Some((found, found.remedy.as_deref()?))
}

impl Effect {
    /// Whether it is a file that a search reaches, which can be told to pass over it unasked.
    pub fn can_be_left_out(&self) -> bool {
        remedy(self).is_some_and(|(_, remedy)| !remedy.is_advice)
    }
}

impl Effects {
    /// The call's `arguments` with the words that should leave out all of `omissions`. Whether they
    /// do is for an analysis of the result to tell.
    pub fn leaving_out(&self, arguments: &Value, omissions: &Omissions) -> Option<Value> {
        let mut arguments = arguments.clone();
        let mut insertions: BTreeMap<usize, BTreeSet<String>> = BTreeMap::new();
        for (effect, omission) in omissions {
            let (found, remedy) = remedy(effect)?;
            let words = remedy.words(omission, &found.root)?;
            match &remedy.place {
                RemedyPlace::Line(places) => places.iter().for_each(|at| {
                    insertions.entry(*at).or_default().insert(quoted_line(&words));
                }),
                RemedyPlace::Argument(name) => {
                    let value = arguments.as_object_mut()?.entry(name).or_insert(Value::Null);
                    let old = value.as_str().unwrap_or_default().split_whitespace();
                    let kept = old.filter(|word| !words.iter().any(|new| new == word));
                    *value =
                        Vec::from_iter(kept.chain(words.iter().map(|it| &**it))).join(" ").into();
                }
                RemedyPlace::Glob(name) => {
                    let value = arguments.as_object_mut()?.entry(name).or_insert(Value::Null);
                    *value = excluding(value.as_str().unwrap_or_default(), words.first()?)?.into();
                }
                RemedyPlace::List(name) => {
                    let list =
                        arguments.as_object_mut()?.entry(name).or_insert(Value::Array(Vec::new()));
                    list.as_array_mut()?.extend(words.into_iter().map(Value::from));
                }
                RemedyPlace::Instead(..) => return None,
            }
        }
        if !insertions.is_empty() {
            let key = self.line_key()?.strip_prefix(&["arguments".to_owned()])?;
            let Value::String(line) =
                key.iter().try_fold(&mut arguments, |it, name| it.get_mut(name))?
            else {
                return None;
            };
            for (at, words) in insertions.into_iter().rev() {
                let text: String = words.iter().flat_map(|words| [" ", words]).collect();
                line.is_char_boundary(at).then(|| line.insert_str(at, &text))?;
            }
        }
        Some(arguments)
    }
}

/// One glob that leaves out `name`, and what `old` does. There is none if `old` picks files.
fn excluding(old: &str, name: &str) -> Option<String> {
    let old = if old.is_empty() { old } else { old.strip_prefix('!')? };
    let old = old.strip_prefix('{').and_then(|it| it.strip_suffix('}')).unwrap_or(old);
    if old.contains(['{', '}']) || name.contains(['{', '}', ',']) {
        return None;
    }
    let names = BTreeSet::from_iter(old.split(',').filter(|it| !it.is_empty()).chain([name]));
    Some(match Vec::from_iter(names).as_slice() {
        [only] => format!("!{only}"),
        names => format!("!{{{}}}", names.join(",")),
    })
}

/// What to change in the command that reaches the first of `omissions`, as a sentence.
pub fn advice(omissions: &Omissions) -> Option<String> {
    let (_, first) = remedy(omissions.first()?.0)?;
    let words = omissions.iter().filter_map(|(effect, omission)| {
        let (found, remedy) = remedy(effect).filter(|(_, remedy)| *remedy == first)?;
        Some(quoted_line(&remedy.words(omission, &found.root)?))
    });
    let words = Vec::from_iter(BTreeSet::from_iter(words)).join(" ");
    match &first.place {
        _ if words.is_empty() => None,
        RemedyPlace::Instead(start, end) => {
            Some(format!("This would pass: `{start} {words} {end}`"))
        }
        RemedyPlace::Line(_) => Some(format!("Add `{words}` to the command that reaches it.")),
        RemedyPlace::Argument(_) | RemedyPlace::Glob(_) | RemedyPlace::List(_) => None,
    }
}
