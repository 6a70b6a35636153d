//! The OpenAPI document.

use std::process::Command;

use serde_json::Value;

const PUBLISHED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/openapi.json");

pub fn document() -> Value {
    let output = Command::new(env!("CARGO_BIN_EXE_countersign-server")).arg("openapi").output();
    serde_json::from_slice(&output.unwrap().stdout).unwrap()
}

#[test]
fn the_published_document_is_the_one_that_the_code_gives() {
    let published: Value =
        serde_json::from_str(&std::fs::read_to_string(PUBLISHED).unwrap()).unwrap();
    assert!(
        document() == published,
        "the API has changed; if that is meant, run `countersign-server openapi > docs/openapi.json`"
    );
}

#[test]
fn every_reference_resolves() {
    let document = document();
    let text = document.to_string();
    for rest in text.split(r##""$ref":"#"##).skip(1) {
        let pointer = rest.split('"').next().unwrap();
        assert!(document.pointer(pointer).is_some(), "{pointer}");
    }
}
