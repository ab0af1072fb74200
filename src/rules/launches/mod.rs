//! Kernel launches.

mod device_launch;
mod device_runtime_call;
mod launch_bounds;
mod launch_brackets;
mod launch_call;
mod shared_memory;
mod static_casts;

use crate::engine::Rule;

pub static RULES: &[Rule] = &[
    device_launch::RULE,
    device_runtime_call::RULE,
    launch_bounds::RULE,
    launch_brackets::RULE,
    launch_call::RULE,
    shared_memory::RULE,
];
