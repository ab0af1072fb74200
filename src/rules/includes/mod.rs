//! Include paths, and the headers that CUDA's bring along.

mod c_include;
mod float_header;
mod foreign_library;
mod glm_header;
mod half_header;
mod listed_include;
mod own_include;
pub mod path;
mod string_header;
mod thrust_header;
mod toolkit_include;
mod unread_header;

use crate::engine::Rule;
use crate::names::{Library, ThrustHeader};

pub static RULES: &[Rule] = &[
    c_include::RULE,
    float_header::RULE,
    foreign_library::RULE,
    glm_header::RULE,
    half_header::RULE,
    listed_include::RULE,
    own_include::RULE,
    string_header::RULE,
    thrust_header::RULE,
    toolkit_include::RULE,
    unread_header::RULE,
];

/// The header that an include stands for, if a rule may add that one.
pub fn implicit_header(path: &str) -> Option<&'static str> {
    match path {
        "float.h" | "cfloat" => Some("float.h"),
        "string.h" | "cstring" | "memory.h" => Some("string.h"),
        _ => [Library::Half, Library::Bf16]
            .into_iter()
            .map(Library::header)
            .find(|&header| header == path)
            .or_else(|| Some(ThrustHeader::find(path)?.path)),
    }
}
