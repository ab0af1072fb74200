//! Reports a name in the toolkit's style that neither the tables nor the project define.

use crate::engine::{List, Outcome, Rule};
use crate::semantic::{Binding, Fact, Model};
use crate::syntax::Match;

pub const RULE: Rule = Rule::new(query!("unlisted-name"), check)
    .list(List::Unknown(is_in_style))
    .when(|model| has_gpu_api(model) && !model.program.has(&Fact::HasUnreadHeader));

fn has_gpu_api(model: &Model) -> bool {
    model.program.is_gpu || [Fact::IsCuda, Fact::IsHip].iter().any(|fact| model.program.has(fact))
}

fn is_in_style(name: &[u8]) -> bool {
    const WORDS: &[&str] = &[
        "cu", "cublas", "cuda", "cufft", "curand", "cusolver", "cusparse", "nvrtc", "nvtx",
    ];
    const CONSTANTS: &[&str] = &[
        "CU_",
        "CUBLAS_",
        "CUBLASLT_",
        "CUFFT_",
        "CURAND_",
        "CUSOLVER_",
        "CUSPARSE_",
    ];
    let follows = |start: &&str| {
        name.strip_prefix(start.as_bytes())?
            .first()
            .filter(|next| next.is_ascii_uppercase())
    };
    matches!(name.first(), Some(b'c' | b'n' | b'C')) && WORDS.iter().chain(CONSTANTS).find_map(follows).is_some()
}

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let name = found.at;
    // A macro may paste it, or make a string of it.
    let is_for_macro = name.callee().is_some_and(|callee| model.is_macro(callee));
    let is_free = name.directive().is_none()
        && !is_for_macro
        && !name.is_member()
        && name.qualifier().is_empty()
        && !name.is_scope()
        && Binding::at(name).is_none();
    let message = format!(
        "`{}` is in none of the tables, and the project doesn't define it; it may be from a newer CUDA",
        name.text()
    );
    (is_free && !name.is_in_unread_code() && model.is_undeclared(name)).then(|| Outcome::unsure(name, message))
}
