//! A run over a tree: finding its files, following their includes, planning, and writing.
//!
//! This is the only layer that uses rayon or the file system.

mod changes;
mod compile;
mod discover;
mod fix;
mod includes;
mod kind;
mod layout;
mod paths;
mod plan;
mod python_site;
mod records;
mod report_files;
mod rocm;
mod run;
pub mod self_test;
mod surroundings;
mod write;

pub use changes::{Change, Content, Located, Origin, Plan, Problem};
pub use compile::check as compile;
pub use discover::ignores::commit;
pub use fix::{Destination, Fixed, fix};
pub use paths::{common_folder, git_root, slashed};
pub use plan::steps::plan;
pub use python_site::PythonSite;
pub use records::baseline::Baseline;
pub use report_files::{check_report_path, write_baseline, write_report};
pub use run::keeping::notice_kept_tree;
pub use run::settings::load as load_settings;
pub use run::state::{Progress, Request, Stopped};
pub use write::apply::write;
pub use write::atomic::install;
