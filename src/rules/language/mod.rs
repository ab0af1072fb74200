//! What nvcc takes and clang reads otherwise.

mod device_table;
mod dim3_narrowing;
mod dropped_specifier;
mod host_specifier;
mod index_copy;
mod leaked_macro;
mod misplaced_restrict;
mod missing_return;
mod overriding;
mod own_builtin;
mod own_comparison;
mod own_operator;
mod own_overload;
mod register_keyword;
mod standard_call;
mod static_symbol;
mod string_suffix;
mod unseen_operator;
mod unset_argument;
mod vector_alignment;
mod vector_initializer;

use crate::engine::Rule;

pub static RULES: &[Rule] = &[
    device_table::RULE,
    dim3_narrowing::RULE,
    dropped_specifier::RULE,
    host_specifier::RULE,
    index_copy::RULE,
    leaked_macro::RULE,
    misplaced_restrict::RULE,
    missing_return::RULE,
    own_builtin::RULE,
    own_comparison::RULE,
    own_operator::RULE,
    unseen_operator::RULE,
    own_overload::RULE,
    register_keyword::RULE,
    standard_call::RULE,
    static_symbol::RULE,
    string_suffix::RULE,
    unset_argument::RULE,
    vector_alignment::RULE,
    vector_initializer::RULE,
];
