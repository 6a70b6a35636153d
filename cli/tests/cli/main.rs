//! The tests of `cli`, in one binary so that they link once.
