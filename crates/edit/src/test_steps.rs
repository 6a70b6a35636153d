//! Where a test, as written, has its steps and what they expect.

use serde_json::Value;

/// One step of a test, as JSON pointers into the test.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TestStep {
    /// The map that has its `event`.
    pub at: String,
    /// Its `expect`, which may be absent.
    pub expect: String,
}

impl TestStep {
    /// The steps of `test`, in order.
    pub fn all(test: &Value) -> Vec<Self> {
        let places = match &test["steps"] {
            Value::Null => vec![String::new()],
            Value::Array(steps) => (0..steps.len()).map(|at| format!("/steps/{at}")).collect(),
            _ => vec!["/steps".to_owned()],
        };
        let step = |at: String| Self { expect: format!("{at}/expect"), at };
        let mut steps: Vec<_> = places.into_iter().map(step).collect();
        // The test's own `expect` is the last step's.
        if let Some(last) = steps.last_mut().filter(|_| test.get("expect").is_some()) {
            "/expect".clone_into(&mut last.expect);
        }
        steps
    }
}
