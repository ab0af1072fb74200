//! Keeps 32 lanes in PyTorch's names for the warp. Its own headers keep the hardware's width.

use super::warp_size_property::{SIZE_OF, as_32};
use super::width;
use crate::diagnostic::Concern;
use crate::engine::{Outcome, Rule, Topic};
use crate::names::marks;
use crate::semantic::{Fact, Meaning, Model};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("torch-warp"), check)
    .when(|model| model.program.has(&Fact::HasTorch) && width::is_emulated(model));

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let (name, text) = (found.at, found.at.text());
    let what = format!("`{text}`");
    if text == "warp_size" {
        let is_wrapped = |call: &Node| call.callee().is_some_and(|it| it.text() == SIZE_OF);
        let call = name
            .call()
            .filter(|call| !is_wrapped(call) && model.is_from(name, &["at::cuda"]))?;
        return width::keep(as_32(call), name, &what, model);
    }
    if text.contains("Reduce") {
        let message = match text.starts_with("Block") {
            true => format!("PyTorch's {what} needs a multiple of 64 threads on AMD's data-centre GPUs, and not of 32"),
            false => format!("PyTorch's {what} covers 64 lanes on AMD's data-centre GPUs, and this program has 32"),
        };
        let is_torchs = model.is_from(name, &["at::native::cuda_utils", "cuda_utils"]);
        return is_torchs.then(|| Concern::WarpWidth.at(name, message));
    }
    let new = match &*text {
        "ACTIVE_MASK" => "hipify_activemask".to_owned(),
        "WARP_SYNC" => "hipify_syncwarp".to_owned(),
        _ if text.starts_with("C10_") => "HIPIFY_WARP_SIZE".to_owned(),
        _ => text.replace("WARP", "hipify_torch").to_lowercase(),
    };
    match model.resolve(name) {
        Meaning::Toolkit if name.is_tested() && !is_operand(name) => None,
        Meaning::Toolkit => {
            let new = if model.options.keeps_cuda {
                marks::joined(&text, &new)
            } else {
                new
            };
            let fix = Outcome::rename(Topic::Warps, name, &new).undone_by(&new, &format!(" {text}"));
            width::keep(fix, name, &what, model)
        }
        Meaning::Unknown => Some(Outcome::unsure(
            name,
            format!("if {what} is PyTorch's here, write `{new}`"),
        )),
        _ => None,
    }
}

/// Whether a condition asks for a macro's value, and not just whether it is defined.
fn is_operand(name: Node) -> bool {
    name.bracketed().is_directly_in("binary_expression")
}
