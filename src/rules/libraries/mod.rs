//! Functions and types that differ in more than their names.

mod absent_member;
mod advice_location;
mod bessel_call;
mod blas_precision;
mod blas_types;
mod boundary_mode;
mod call_signature;
mod capability_query;
mod char_element;
mod compute_capability;
mod const_functor;
mod context_options;
mod cub_name;
mod device_pointer;
mod enum_as_integer;
mod fragment_layout;
mod grid_member;
mod group_collective;
mod group_size;
mod handle_bits;
mod helper;
mod late_texture_setting;
mod legacy_blas;
mod matrix_cores;
mod member_order;
mod missing_group_feature;
mod missing_overload;
mod mixed_handles;
mod pinned_flags;
mod raw_half_initializer;
mod raw_half_member;
mod small_float_cast;
mod small_float_comparison;
mod small_float_integer;
mod stored_address;
mod texture_filter;
mod torch_load;
mod unified_addressing;
mod wide_tile;

use crate::engine::Rule;

pub static RULES: &[Rule] = &[
    absent_member::RULE,
    advice_location::RULE,
    bessel_call::RULE,
    blas_precision::RULE,
    blas_types::RULE,
    boundary_mode::RULE,
    call_signature::RULE,
    capability_query::RULE,
    char_element::RULE,
    compute_capability::RULE,
    const_functor::RULE,
    context_options::RULE,
    cub_name::RULE,
    device_pointer::RULE,
    enum_as_integer::RULE,
    fragment_layout::RULE,
    grid_member::RULE,
    group_collective::RULE,
    group_size::RULE,
    handle_bits::RULE,
    helper::RULE,
    late_texture_setting::RULE,
    legacy_blas::RULE,
    matrix_cores::RULE,
    member_order::RULE,
    missing_group_feature::RULE,
    missing_overload::RULE,
    mixed_handles::RULE,
    pinned_flags::RULE,
    raw_half_initializer::RULE,
    raw_half_member::RULE,
    small_float_cast::RULE,
    small_float_comparison::RULE,
    small_float_integer::RULE,
    stored_address::RULE,
    texture_filter::RULE,
    torch_load::RULE,
    unified_addressing::RULE,
    wide_tile::RULE,
];

/// With the alias that nearly every program gives it, in case that is in a header that was not read.
const GROUPS: &[&str] = &["cooperative_groups", "cg"];
