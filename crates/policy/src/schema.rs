//! A JSON Schema of the profile, for editors.
//!
//! It has the reader's own keys and accepts all that the reader does. The reader refuses more, such
//! as a rule with both `command` and `path`.

use effects::{AccessFilter, Class};
use serde_json::{Map, Value, json};

use crate::{
    Cause, Decision,
    profile::{
        AskAt, MemberGrants,
        vocabulary::{self as words, Word},
    },
};

/// The schema, in draft 7, which the most editors understand.
pub fn profile_schema() -> Value {
    let mut schema = object(words::PROFILE, &["default"], |key| match key {
        "version" => json!({"const": 1}),
        "default" => decision(),
        "ask_at" => ask_at(),
        "member_grants" => json!({"enum": MemberGrants::WORDS.map(|(word, _)| word)}),
        "include" | "harmless_env" => texts(),
        "ask_timeout" => duration(),
        "interactive" | "strict_paths" => of_type("boolean"),
        "tools" => map_of(object(words::TOOL_MAPPING, &[], |key| match key {
            "does" => classes(),
            _ => one_or_list(key_path()),
        })),
        "offline" => duration(),
        "on_unreachable" => json!({"enum": ["deny", "host"]}),
        "programs" => json!({"allOf": [{"$ref": "#/definitions/programs"}]}),
        "labels" => map_of(label()),
        "evaluators" => map_of(of_type("string")),
        "rules" => list_of(rule()),
        "tests" => list_of(object(words::TEST, &[], test_value)),
        _ => anything(),
    });
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = "Countersign profile".into();
    schema["definitions"] = program_definitions();
    schema["definitions"]["match"] = condition();
    schema
}

/// The definitions in the schema of the program tables, and that schema itself as `programs`.
fn program_definitions() -> Value {
    let mut tables: Value = serde_json::from_str(effects::programs::SCHEMA).unwrap_or_default();
    let mut definitions = tables["definitions"].take();
    definitions["programs"] = map_of(tables["additionalProperties"].take());
    definitions
}

fn ask_at() -> Value {
    json!({"enum": AskAt::WORDS.map(|(word, _)| word)})
}

fn classes() -> Value {
    one_or_list(json!({"enum": Class::ALL}))
}

fn rule() -> Value {
    object(words::RULE, &[], |key| match key {
        "name" | "reason" => of_type("string"),
        "action" | "tool" | "path" | "host" | "feedback" => texts(),
        "command" => one_or_list(either([of_type("string"), command()])),
        "does" => classes(),
        "target" => object(words::TARGET, &[], |_| texts()),
        "access" => {
            let words =
                AccessFilter::WORDS.iter().flat_map(|it| [it.to_string(), format!("!{it}")]);
            one_or_list(json!({"enum": Vec::from_iter(words)}))
        }
        "match" => condition_reference(),
        "during" => one_or_list(window()),
        "over" => object(words::OVER, &["max"], |key| match key {
            "max" => json!({"type": "number", "minimum": 0}),
            "per" => json!({"enum": ["session", "day"]}),
            _ => key_path(),
        }),
        "decision" => decision(),
        "approvers" => object(words::APPROVERS, &["group"], |key| match key {
            "count" => json!({"type": "integer", "minimum": 1}),
            _ => of_type("string"),
        }),
        "escalate" => object(words::ESCALATE, &["after", "to"], |key| match key {
            "after" => duration(),
            _ => of_type("string"),
        }),
        "ask_timeout" => duration(),
        "ask_at" => ask_at(),
        "grantable" | "shadow" => of_type("boolean"),
        "form" | "set_labels" => of_type("object"),
        "rewrite" => rewrite(),
        "check" => check(),
        "update_state" => one_or_list(object(words::UPDATE_STATE, &[], |_| anything())),
        _ => anything(),
    })
}

fn window() -> Value {
    let range = object(words::DATE_RANGE, &["from", "to"], |_| of_type("string"));
    object(words::DURING, &[], |key| match key {
        "days" => texts(),
        "dates" => one_or_list(either([of_type("string"), range.clone()])),
        _ => of_type("string"),
    })
}

fn command() -> Value {
    object(words::COMMAND, &["run"], |key| match key {
        "exact" => of_type("boolean"),
        _ => texts(),
    })
}

fn condition() -> Value {
    let test = object(words::MATCH, &[], |key| match key {
        "key" => key_path(),
        "exists" => of_type("boolean"),
        "member" => of_type("array"),
        "prefix" | "path_prefix" | "contains" | "glob" | "regex" => of_type("string"),
        "gt" | "gte" | "lt" | "lte" => of_type("number"),
        "some" | "every" | "not" => condition_reference(),
        "all" | "any" => list_of(condition_reference()),
        _ => anything(),
    });
    either([json!({"const": "*"}), test])
}

/// Wrapped, since draft 7 ignores a description beside `$ref`.
fn condition_reference() -> Value {
    json!({"allOf": [{"$ref": "#/definitions/match"}]})
}

fn rewrite() -> Value {
    let redaction = object(words::REDACT, &[], |key| match key {
        "key" => key_path(),
        _ => of_type("string"),
    });
    object(words::REWRITE, &[], |key| match key {
        "set" => of_type("object"),
        "remove" => one_or_list(key_path()),
        "redact" => one_or_list(either([of_type("string"), redaction.clone()])),
        _ => of_type("string"),
    })
}

fn check() -> Value {
    object(words::CHECK, &[], |key| match key {
        "decisions" => map_of(decision()),
        "min_probability" => json!({"type": "number", "exclusiveMinimum": 0, "maximum": 1}),
        "fallback" => json!({"enum": [Decision::Ask, Decision::Deny]}),
        _ => of_type("string"),
    })
}

fn label() -> Value {
    object(words::LABEL, &[], |key| match key {
        "values" => of_type("array"),
        "monotonic" => json!({"enum": ["increasing", "decreasing"]}),
        _ => anything(),
    })
}

/// A test and a step share their keys.
fn test_value(key: &str) -> Value {
    let expectation = || {
        object(words::EXPECT, &[], |key| match key {
            "decision" => decision(),
            "cause" => json!({"enum": Cause::ALL}),
            _ => anything(),
        })
    };
    match key {
        "name" | "at" => of_type("string"),
        "steps" => list_of(object(words::STEP, &["event"], test_value)),
        "event" => object(words::EVENT, &[], |_| anything()),
        "checks" => of_type("object"),
        "answer" => json!({"enum": ["accept", "decline", "cancel", "expire"]}),
        "expect" => either([decision(), expectation()]),
        _ => anything(),
    }
}

fn object(words: &[Word], required: &[&str], value_of: impl Fn(&str) -> Value) -> Value {
    let described = |word: &Word| {
        let mut value = value_of(word.name);
        value["description"] = word.about.into();
        (word.name.to_owned(), value)
    };
    let properties: Map<_, _> = words.iter().map(described).collect();
    json!({"type": "object", "properties": properties, "required": required, "additionalProperties": false})
}

fn anything() -> Value {
    json!({})
}

fn of_type(name: &str) -> Value {
    json!({"type": name})
}

fn either(options: [Value; 2]) -> Value {
    json!({"anyOf": options})
}

/// An empty key in YAML is null, which reads as an empty list.
fn list_of(item: Value) -> Value {
    json!({"type": ["array", "null"], "items": item})
}

fn map_of(value: Value) -> Value {
    json!({"type": ["object", "null"], "additionalProperties": value})
}

fn one_or_list(item: Value) -> Value {
    either([item.clone(), list_of(item)])
}

fn texts() -> Value {
    one_or_list(of_type("string"))
}

fn key_path() -> Value {
    json!({"type": ["string", "array"]})
}

fn duration() -> Value {
    json!({"type": ["string", "number"], "examples": ["90s", "10m", "1h"]})
}

fn decision() -> Value {
    json!({"enum": Decision::ALL})
}
