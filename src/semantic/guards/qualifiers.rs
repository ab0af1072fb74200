//! Finds the macros that make a function the GPU's in nvcc's device pass, and leave it the host's in the other.

use super::choice::Guard;
use super::macros::{Build, Macro, Target, Truth};
use crate::syntax::{BranchId, Directive, Syntax, TokenId, Tokens};

#[derive(Debug)]
pub struct OnePassMacro {
    pub name: TokenId,
    pub conditional: Tokens,
    pub body: Tokens,
    pub has_host: bool,
    /// It has its form for HIP already.
    pub is_redefined: bool,
}

/// Those that an alternative in the condition can't put right, each by its `__device__`.
pub fn one_pass_macros(guard: &Guard, target: Target) -> Vec<(TokenId, OnePassMacro)> {
    let (test, syntax) = (guard.test, guard.test.syntax);
    if !test.mentions(|it| it == Macro::Arch) || !guard.contents.iter().any(|it| it.has_qualifiers) {
        return Vec::new();
    }
    let taken = |build| {
        let branches = test.taken(build).into_iter().zip(test.branches);
        Vec::from_iter(branches.filter_map(|(taken, &branch)| (taken != Truth::No).then_some(branch)))
    };
    let (on_gpu, on_host) = (taken(test.premises.nvidia()), taken(Build::NvidiaHost));
    let for_host: Vec<_> = on_host.iter().flat_map(|&it| definitions(syntax, it)).collect();
    let is_in_both_passes = |branch: &BranchId| taken(Build::Host(target)).contains(branch);
    let read = |branch: BranchId, directive: &Directive| {
        let (name, body) = directive.macro_name().zip(directive.body)?;
        let qualifier = |body: Tokens, word| body.slice_of(syntax.occurrences(word)).first().copied();
        let (device, has_host) = (qualifier(body, "__device__")?, qualifier(body, "__host__").is_some());
        let is_named_so = |it: &Directive| it.macro_name().map(|it| syntax.bytes(it)) == Some(syntax.bytes(name));
        let has_device = |it: &Directive| it.body.is_some_and(|body| qualifier(body, "__device__").is_some());
        let is_alike_on_host = for_host.iter().any(|it| is_named_so(it) && has_device(it));
        let is_right = is_alike_on_host || has_host && is_in_both_passes(&branch);
        // One with parameters may declare a whole function, and no one definition stands for several.
        let is_plain = name + 1 == body.first && body.iter().all(|at| is_specifier(syntax, at));
        let is_plain = is_plain && definitions(syntax, branch).filter(|it| is_named_so(it)).count() == 1;
        let definition = OnePassMacro {
            name,
            conditional: test.tokens,
            body,
            has_host,
            is_redefined: is_redefined(syntax, test.tokens, name),
        };
        (is_plain && !is_right).then_some((device, definition))
    };
    let only_on_gpu = on_gpu.iter().filter(|it| !on_host.contains(it));
    only_on_gpu
        .flat_map(|&branch| definitions(syntax, branch).filter_map(move |it| read(branch, it)))
        .collect()
}

fn definitions(syntax: &Syntax, branch: BranchId) -> impl Iterator<Item = &Directive> {
    let outline = &syntax.outline;
    let directives = outline
        .body(branch)
        .into_iter()
        .flat_map(|body| outline.directives_in(body));
    directives.filter(|it| it.macro_name().is_some())
}

fn is_specifier(syntax: &Syntax, token: TokenId) -> bool {
    let words = "__host__ __device__ __forceinline__ __inline__ __noinline__ inline static";
    words.split(' ').any(|word| syntax.is(token, word))
}

/// Whether a block for HIP undefines a macro, among those that follow a conditional.
fn is_redefined(syntax: &Syntax, conditional: Tokens, name: TokenId) -> bool {
    let outline = &syntax.outline;
    let next = |before: &Tokens| {
        let opening = outline.directive(before.last + 1)?;
        (syntax.spelling(opening.tokens) == "#ifdef__HIP__")
            .then_some(outline.conditionals[opening.conditional?].tokens)
    };
    let undefinition = format!("#undef{}", syntax.text(name));
    let blocks = std::iter::successors(Some(conditional), next).skip(1);
    let mut directives = blocks.flat_map(|block| outline.directives_in(block));
    directives.any(|it| syntax.spelling(it.tokens) == undefinition)
}
