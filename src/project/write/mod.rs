//! Carries out a plan, so that each file is wholly old or wholly new.

pub mod apply;
pub mod atomic;
pub mod backup;
pub mod identity;
