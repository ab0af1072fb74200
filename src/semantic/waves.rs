//! Whether a program was written for CUDA's warps of 32 lanes, or for the hardware's width.

use super::{Fact, File, Program};
use crate::names::Entry;
use crate::names::compat::Part;
use crate::syntax::{Kind, Node, Syntax, TokenId, Tokens};

/// Whether the first argument of a `_sync` function is a 32-bit literal, if it is a literal.
pub fn has_narrow_mask(function: Node) -> Option<bool> {
    let mask = function.call()?.arguments().first()?.bare();
    let mask = mask
        .field("argument")
        .filter(|_| mask.operator() == "~")
        .unwrap_or(mask);
    Some(mask.integer()? <= u64::from(u32::MAX) && !mask.text().contains(['l', 'L']))
}

/// Whether a word is either spelling of a warp function that takes a mask.
pub fn is_masked(entry: &Entry) -> bool {
    let helper = entry.helper_in(Part::Warp).or(entry.helper);
    helper.is_some_and(|it| it.part == Part::Warp && it.cuda.contains("_sync"))
}

pub fn wave_facts(file: &File) -> Vec<Fact> {
    let (syntax, outline) = (&file.syntax, file.syntax.outline());
    let takes_mask = |&token: &TokenId| syntax.stream.bytes(token).ends_with(b"_sync") && is_warp_name(syntax, token);
    let masked = syntax
        .marks
        .watched
        .iter()
        .copied()
        .filter(takes_mask)
        .filter(|&token| file.state(token).is_live());
    let masks = masked.filter_map(|token| has_narrow_mask(syntax.node_at(token)?));
    let mut facts: Vec<_> = masks
        .map(|is_narrow| {
            if is_narrow {
                Fact::HasNarrowMasks
            } else {
                Fact::KnowsWaves
            }
        })
        .collect();
    let has_mask = |(_, tokens): (_, &[TokenId])| is_masked(syntax.stream.entry(tokens[0]));
    facts.extend(syntax.marks.words().any(has_mask).then_some(Fact::HasMasks));
    let for_amd = (0..outline.branches.len()).filter(|&branch| file.guards.is_outermost_amd_branch(syntax, branch));
    if for_amd
        .filter_map(|branch| outline.body(branch))
        .flat_map(Tokens::iter)
        .any(|token| minds_waves(syntax, token))
    {
        facts.push(Fact::KnowsWaves);
    }
    facts
}

fn is_warp_name(syntax: &Syntax, token: TokenId) -> bool {
    syntax.stream.entry(token).helper_in(Part::Warp).is_some()
}

fn minds_waves(syntax: &Syntax, token: TokenId) -> bool {
    const SIGNS: &[&str] = &[
        "warpsize",
        "warp_size",
        "wave",
        "__lane_id",
        "full_mask",
        "warp_mask",
        "lanemask",
    ];
    let name = syntax.stream.text(token).to_lowercase();
    match syntax.stream.kind(token) {
        Kind::Identifier if name.starts_with("hipify_") => false,
        Kind::Identifier => SIGNS.iter().any(|sign| name.contains(sign)) || is_warp_name(syntax, token),
        _ => name.starts_with("0xffffffffffffffff"),
    }
}

impl Program {
    /// Whether it keeps the hardware's width because it was written for it.
    pub fn is_written_for_waves(&self) -> bool {
        self.has(&Fact::KnowsWaves) || self.is_native() && !self.has(&Fact::HasNarrowMasks)
    }
}
