//! The tests of `policy`, in one binary so that they link once.
