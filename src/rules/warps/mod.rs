//! CUDA's warps of 32 lanes.

mod block_transpose;
mod cub_lane;
mod cub_warp_width;
mod literal_warp_width;
mod threads;
mod warp_function;
mod warp_size_attribute;
mod warp_size_property;
mod warp_spin_lock;
pub mod width;

use crate::engine::Rule;

pub static RULES: &[Rule] = &[
    block_transpose::RULE,
    cub_lane::RULE,
    cub_warp_width::RULE,
    literal_warp_width::RULE,
    warp_function::RULE,
    warp_size_attribute::RULE,
    warp_size_property::RULE,
    warp_spin_lock::RULE,
];

const CUB: &[&str] = &["cub", "hipcub"];
