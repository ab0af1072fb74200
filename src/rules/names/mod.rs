//! The toolkit's names, and the pairs in the settings.

mod api_copy;
mod api_name;
pub mod cuda_string;
mod cudnn;
mod hiding;
pub mod kept_mark;
mod listed_pair;
mod merged_label;
mod merged_overload;
mod merging_switch;
mod missing_namespace;
mod nvml_name;
mod pasted_helper;
pub mod pasted_name;
mod toolkit_namespace;
mod unlisted_name;
mod untagged_type;

use crate::engine::Rule;

pub static RULES: &[Rule] = &[
    api_copy::RULE,
    api_name::RULE,
    cuda_string::RULE,
    cudnn::RULE,
    kept_mark::RULE,
    listed_pair::RULE,
    merged_label::RULE,
    merged_overload::RULE,
    merging_switch::RULE,
    missing_namespace::RULE,
    nvml_name::RULE,
    pasted_helper::RULE,
    pasted_name::RULE,
    toolkit_namespace::RULE,
    unlisted_name::RULE,
    untagged_type::RULE,
];
