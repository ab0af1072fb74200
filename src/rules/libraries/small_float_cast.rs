//! Casts between half and bf16 through a float, since HIP's cast is ambiguous.

use crate::config::Job;
use crate::diagnostic::Concern;
use crate::engine::{Change, List, Outcome, Rule, Topic};
use crate::semantic::{Model, SmallFloat, Type};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("small-float-cast"), check)
    .list(List::Words(|_| TARGETS.split(' ').collect()))
    .job(Job::Compiling)
    .when(|model| model.is_cuda() && model.has_small_floats());

const TARGETS: &str = "half __half nv_half __nv_half nv_bfloat16 __nv_bfloat16 \
    char short int long unsigned size_t int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t";

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let value = operand(found)?;
    let origin = SmallFloat::of(&model.type_of(value))?;
    let to_float = match origin {
        SmallFloat::Half => "__half2float(",
        SmallFloat::Bf16 => "__bfloat162float(",
        SmallFloat::HalfPair | SmallFloat::Bf16Pair => return None,
    };
    match model.type_written(found.at) {
        Type::Scalar if !model.options.compat => Some(Concern::SilentChange.at(
            found.at,
            "this conversion saturates in CUDA, and is undefined out of range in HIP",
        )),
        target => SmallFloat::of(&target)
            .filter(|&it| it != origin)
            .map(|_| Outcome::fix(Topic::Language, Change::wrap(value, to_float, ")"))),
    }
}

fn operand<'a>(found: &Match<'a>) -> Option<Node<'a>> {
    let arguments = match found.get("cast") {
        Some(cast) => cast
            .near_ancestors()
            .nth(1)
            .filter(|call| call.named_cast("static_cast").is_some())?
            .field("arguments"),
        None => found.get("arguments"),
    };
    match arguments.map(Node::children).as_deref() {
        Some(&[only]) => Some(only),
        Some(_) => None,
        None => found.get("value"),
    }
}
