//! What nvcc takes and clang reads otherwise.

mod arch_value;
mod dependent_template;
mod device_table;
mod dim3_narrowing;
mod dropped_specifier;
mod index_copy;
mod member_qualifiers;
mod missing_return;
mod overriding;
mod own_comparison;
mod own_operator;
mod own_overload;
mod register_keyword;
mod standard_call;
mod string_suffix;
mod vector_alignment;
mod vector_initializer;

use crate::engine::Rule;

pub static RULES: &[Rule] = &[
    arch_value::RULE,
    dependent_template::RULE,
    device_table::RULE,
    dim3_narrowing::RULE,
    dropped_specifier::RULE,
    index_copy::RULE,
    member_qualifiers::RULE,
    missing_return::RULE,
    own_comparison::RULE,
    own_operator::RULE,
    own_overload::RULE,
    register_keyword::RULE,
    standard_call::RULE,
    string_suffix::RULE,
    vector_alignment::RULE,
    vector_initializer::RULE,
];
