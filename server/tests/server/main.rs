//! The tests of `server`, in one binary so that they link once.
