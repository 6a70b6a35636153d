//! The profiles that Countersign comes with.

use countersign_policy::{Policy, starters};

#[test]
fn every_starter_passes_its_own_tests() {
    for starter in starters::ALL {
        let results = Policy::parse(starter.text).unwrap().run_tests();
        assert!(results.len() >= 5, "{} has too few tests", starter.id);
        let failed: Vec<_> = results.iter().filter(|result| !result.passed()).collect();
        assert!(failed.is_empty(), "{}: {failed:#?}", starter.id);
    }
}
