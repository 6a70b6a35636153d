//! Policy programs and evaluators.
