//! What nvcc takes and clang reads otherwise.

mod arch_value;
mod dependent_base;
mod dependent_template;
mod dependent_type;
mod device_table;
mod dim3_narrowing;
mod dropped_specifier;
mod function_spaces;
mod host_specifier;
mod index_copy;
mod leaked_macro;
mod member_qualifiers;
mod misplaced_restrict;
mod missing_return;
mod number_narrowing;
mod one_sided_call;
mod overriding;
mod own_builtin;
mod own_comparison;
mod own_operator;
mod own_overload;
mod register_keyword;
mod shared_object;
mod standard_call;
mod static_symbol;
mod static_template;
mod string_suffix;
mod unseen_operator;
mod unset_argument;
mod vector_alignment;
mod vector_initializer;

use crate::engine::Rule;

pub static RULES: &[Rule] = &[
    arch_value::RULE,
    dependent_base::RULE,
    dependent_template::RULE,
    dependent_type::RULE,
    device_table::RULE,
    dim3_narrowing::RULE,
    dropped_specifier::RULE,
    function_spaces::RULE,
    host_specifier::RULE,
    index_copy::RULE,
    leaked_macro::RULE,
    member_qualifiers::RULE,
    misplaced_restrict::RULE,
    missing_return::RULE,
    number_narrowing::RULE,
    one_sided_call::RULE,
    own_builtin::RULE,
    own_comparison::RULE,
    own_operator::RULE,
    unseen_operator::RULE,
    own_overload::RULE,
    register_keyword::RULE,
    shared_object::RULE,
    standard_call::RULE,
    static_symbol::RULE,
    static_template::RULE,
    string_suffix::RULE,
    unset_argument::RULE,
    vector_alignment::RULE,
    vector_initializer::RULE,
];
