//! Preprocessor conditions.

mod arch_value;
mod empty_kernel;
pub mod guard;
mod hcc;
mod hcc_lane_id;
mod hcc_macro;
mod hidden_code;
mod hidden_function;
mod one_pass_variable;
mod qualifier_macro;
mod relocatable_macro;

use crate::engine::Rule;

pub static RULES: &[Rule] = &[
    arch_value::RULE,
    empty_kernel::RULE,
    guard::RULE,
    hcc_lane_id::RULE,
    hcc_macro::RULE,
    hidden_code::RULE,
    hidden_function::RULE,
    one_pass_variable::RULE,
    qualifier_macro::RULE,
    relocatable_macro::RULE,
];
