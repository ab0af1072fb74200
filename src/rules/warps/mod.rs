//! CUDA's warps of 32 lanes.

mod block_transpose;
mod coalesced_group;
mod cub_lane;
mod cub_warp_striped;
mod cub_warp_width;
mod divergent_sync;
mod divergent_wait;
mod group_mask;
mod literal_warp_width;
mod polling;
pub mod threads;
mod torch_warp;
mod warp_function;
mod warp_size_attribute;
mod warp_size_property;
mod warp_spin_lock;
mod ways;
pub mod width;

use crate::engine::Rule;

pub static RULES: &[Rule] = &[
    block_transpose::RULE,
    coalesced_group::RULE,
    cub_lane::RULE,
    cub_warp_striped::RULE,
    cub_warp_width::RULE,
    divergent_sync::RULE,
    divergent_wait::RULE,
    group_mask::RULE,
    literal_warp_width::RULE,
    torch_warp::RULE,
    warp_function::RULE,
    warp_size_attribute::RULE,
    warp_size_property::RULE,
    warp_spin_lock::RULE,
];

const CUB: &[&str] = &["cub", "hipcub"];
