//! The tests of `service`, in one binary so that they link once.
