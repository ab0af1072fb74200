//! Finds a run's files, and says what each is.

pub mod classify;
pub mod found;
pub mod ignores;
pub mod walk;
