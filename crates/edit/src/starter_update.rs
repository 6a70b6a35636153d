//! Recognises a profile that was made from an earlier edition of a starter.
//!
//! It goes by the rules alone, so it does not matter how the text came to be stored, and the offer
//! ends once the new edition is merged in, however its conflicts were settled.

use std::{cmp::Reverse, sync::LazyLock};

use policy::{starters, yaml};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Each starter's id with an earlier text of it, the oldest first.
const EARLIER: [(&str, &str); 15] = [
    ("coding", include_str!("../earlier-starters/0.1/coding.yaml")),
    ("reviewer", include_str!("../earlier-starters/0.1/reviewer.yaml")),
    ("ci", include_str!("../earlier-starters/0.1/ci.yaml")),
    ("support", include_str!("../earlier-starters/0.1/support.yaml")),
    ("secrets-baseline", include_str!("../earlier-starters/0.1/secrets-baseline.yaml")),
    ("coding", include_str!("../earlier-starters/after-0.1/coding.yaml")),
    ("reviewer", include_str!("../earlier-starters/after-0.1/reviewer.yaml")),
    ("ci", include_str!("../earlier-starters/after-0.1/ci.yaml")),
    ("support", include_str!("../earlier-starters/after-0.1/support.yaml")),
    ("secrets-baseline", include_str!("../earlier-starters/after-0.1/secrets-baseline.yaml")),
    ("coding", include_str!("../earlier-starters/six-hosts/coding.yaml")),
    ("reviewer", include_str!("../earlier-starters/six-hosts/reviewer.yaml")),
    ("ci", include_str!("../earlier-starters/six-hosts/ci.yaml")),
    ("support", include_str!("../earlier-starters/six-hosts/support.yaml")),
    ("secrets-baseline", include_str!("../earlier-starters/six-hosts/secrets-baseline.yaml")),
];
/// A longer profile is not read again for this: it has little left in common with a starter.
const MAX_BYTES: usize = 256 << 10;

static EDITIONS: LazyLock<Vec<Edition>> = LazyLock::new(|| {
    let current = starters::ALL.iter().map(|starter| (starter.id, starter.text));
    // Of two that fit equally well, the later is taken.
    let all = EARLIER.into_iter().chain(current);
    all.map(|(id, text)| Edition { id, text, rules: rules(text) }).collect()
});

/// The two editions of a starter to [`merge`](crate::merge) a profile with.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct StarterUpdate {
    /// The starter's id.
    pub id: String,
    /// The edition that the profile was made from.
    pub old: String,
    /// The present edition.
    pub new: String,
}

impl StarterUpdate {
    /// The update for the profile `text`, if an earlier edition is the starter that it is most like.
    pub fn of(text: &str) -> Option<Self> {
        let own = (text.len() <= MAX_BYTES).then(|| rules(text))?;
        let related = EDITIONS.iter().filter(|edition| edition.is_related_to(&own));
        // An edition that only added rules is as like the profile as the one before it.
        let origin = related.max_by_key(|it| (it.likeness(&own), Reverse(it.rules.len())))?;
        let new = starters::get(origin.id)?.text;
        (origin.text != new).then(|| Self {
            id: origin.id.to_owned(),
            old: origin.text.to_owned(),
            new: new.to_owned(),
        })
    }
}

struct Edition {
    id: &'static str,
    text: &'static str,
    rules: Vec<Value>,
}

impl Edition {
    /// Whether most of its rules are among `own` by name, and some of them unchanged.
    fn is_related_to(&self, own: &[Value]) -> bool {
        let is_named = |rule: &&Value| own.iter().any(|it| it["name"] == rule["name"]);
        2 * self.rules.iter().filter(is_named).count() > self.rules.len() && self.likeness(own) > 0
    }

    /// How many of its rules are among `own`, unchanged.
    fn likeness(&self, own: &[Value]) -> usize {
        self.rules.iter().filter(|rule| own.contains(rule)).count()
    }
}

fn rules(text: &str) -> Vec<Value> {
    let Ok(root) = yaml::parse(text) else { return Vec::new() };
    let rules = root.get("rules").and_then(yaml::Node::as_list).unwrap_or_default();
    rules.iter().map(yaml::Node::to_json).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Choice, Edit, Merged, apply, merge};

    fn merged(profile: &str, choice: Choice) -> String {
        let update = StarterUpdate::of(profile).unwrap();
        let attempt = |choices: &[Choice]| merge(&update.old, profile, &update.new, choices);
        match attempt(&[]).unwrap() {
            Merged::Text(text) => text,
            Merged::Conflicts(conflicts) => {
                match attempt(&vec![choice; conflicts.len()]).unwrap() {
                    Merged::Text(text) => text,
                    left => panic!("{left:?}"),
                }
            }
        }
    }

    #[test]
    fn an_untouched_earlier_starter_becomes_the_present_one() {
        for (id, old) in EARLIER {
            for text in [old.to_owned(), old.replace('\n', "\r\n")] {
                assert_eq!(StarterUpdate::of(&text).map(|it| it.id).as_deref(), Some(id));
            }
            assert_eq!(merged(old, Choice::Mine), starters::get(id).unwrap().text);
        }
    }

    #[test]
    fn own_changes_are_kept_and_the_offer_ends_however_conflicts_are_settled() {
        let added = serde_json::json!({"name": "ours", "command": "ourtool", "decision": "deny"});
        for (id, old) in EARLIER {
            let with_added = apply(old, &Edit::AddRule(added.clone())).unwrap();
            for (index, mut rule) in (0..).zip(rules(old)).step_by(4) {
                rule["reason"] = "Our own words.".into();
                let edit = Edit::SetRule { index, rule: rule.clone() };
                let profile = apply(&with_added, &edit).unwrap();
                // With its only outdated rule changed, a profile is as like the one as the other.
                if StarterUpdate::of(&profile).is_none() {
                    let current = rules(starters::get(id).unwrap().text);
                    let mut others = rules(old);
                    others.remove(index as usize);
                    assert!(others.iter().all(|it| current.contains(it)), "{id}, rule {index}");
                    continue;
                }
                for choice in [Choice::Mine, Choice::Theirs] {
                    let text = merged(&profile, choice);
                    assert!(rules(&text).contains(&added), "{id}, rule {index}");
                    assert!(choice == Choice::Theirs || text.contains("Our own words."));
                    assert_eq!(StarterUpdate::of(&text), None, "{id}, rule {index}");
                }
            }
        }
    }

    #[test]
    fn a_present_starter_or_an_unrelated_profile_is_offered_nothing() {
        let borrowed = serde_json::json!({"default": "ask", "rules": [rules(EARLIER[0].1)[0]]});
        let others = ["default: ask".to_owned(), "rules: [".to_owned(), borrowed.to_string()];
        for text in starters::ALL.iter().map(|it| it.text.to_owned()).chain(others) {
            assert_eq!(StarterUpdate::of(&text), None, "{text}");
        }
    }
}
