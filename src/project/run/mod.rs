//! A run's settings and folders, and what it makes of one file.

pub mod keeping;
pub mod locating;
pub mod output;
pub mod reading;
pub mod settings;
pub mod state;
pub mod top;
pub mod torch;
