//! Whether a program was written for CUDA's warps of 32 lanes, or for the hardware's width.

use crate::names::Entry;
use crate::names::compat::Part;
use crate::names::marks::is_mark;
use crate::semantic::{Fact, File, Program};
use crate::syntax::{Kind, Node, Place, Syntax, TokenId};

/// Whether the first argument of a `_sync` function is a mask of 32 lanes, if it is a literal that shows its width.
pub fn has_narrow_mask(function: Node) -> Option<bool> {
    let mask = function.call()?.arguments().first()?.bare();
    let inverted = mask.field("argument").filter(|_| mask.operator() == "~");
    let literal = inverted.unwrap_or(mask);
    match (literal.integer()?, literal.text().contains(['l', 'L'])) {
        (0x1_0000_0000.., _) => Some(false),
        (_, true) if inverted.is_some() => Some(false),
        (0xffff_ffff, _) | (_, false) => Some(true),
        _ => None,
    }
}

/// Whether a word is either spelling of a warp function that takes a mask.
pub fn is_masked(entry: &Entry) -> bool {
    let helper = entry.helper_in(Part::Warp).or(entry.helper);
    helper.is_some_and(|it| it.part == Part::Warp && it.cuda.contains("_sync"))
}

/// What a file shows of the width that its program was written for.
#[derive(Clone, Debug, Default)]
pub struct WaveSigns {
    pub facts: Vec<Fact>,
    /// The first call with a 64-bit mask. In CUDA that means the same as 32 bits.
    wide_mask: Option<TokenId>,
    /// The first token by which a branch for AMD deals with the width of a wave.
    for_amd: Option<TokenId>,
}

impl WaveSigns {
    pub fn of(file: &File) -> Self {
        let (syntax, outline) = (&file.syntax, &file.syntax.outline);
        let takes_mask = |&token: &TokenId| {
            syntax.bytes(token).ends_with(b"_sync") && is_warp_name(syntax, token) && file.state(token).is_live()
        };
        let calls = syntax.index.watched.iter().copied().filter(takes_mask);
        let masks: Vec<_> = calls
            .filter_map(|token| Some((token, has_narrow_mask(syntax.node_at(token)?)?)))
            .collect();
        let branches =
            (0..outline.branches.len()).filter(|&branch| file.guards.is_outermost_amd_branch(syntax, branch));
        let mut for_amd = branches.filter_map(|branch| {
            let (body, whole) = (
                outline.body(branch)?,
                outline.conditionals[outline.branches[branch].conditional].tokens,
            );
            // What NVIDIA's side says too, as an operand of PTX and its translation do, is not meant for waves.
            let is_on_both_sides = |token: TokenId| {
                let same = whole.slice_of(syntax.index.of_word(syntax.word(token)));
                is_warp_name(syntax, token)
                    && syntax.place(token) != Place::Head
                    && same.iter().any(|&it| !body.contains(it))
            };
            body.iter()
                .find(|&token| minds_waves(syntax, token) && !is_on_both_sides(token))
        });
        let is_shared_use = |&token: &TokenId| {
            let is_shared = || file.state(token).is_live() && !file.state(token).is_amd_only;
            is_warp_name(syntax, token) && !syntax.follows_dot(token) && is_shared()
        };
        let has_masks = syntax.index.words().any(|(word, _)| is_masked(syntax.entry_of(word)));
        let (wide_mask, for_amd) = (masks.iter().find(|it| !it.1).map(|it| it.0), for_amd.next());
        let facts = [
            has_masks.then_some(Fact::HasMasks),
            syntax
                .index
                .watched
                .iter()
                .any(is_shared_use)
                .then_some(Fact::UsesLanes),
            masks
                .iter()
                .any(|&(_, is_narrow)| is_narrow)
                .then_some(Fact::HasNarrowMasks),
            wide_mask.map(|_| Fact::HasWideMasks),
            for_amd.map(|_| Fact::KnowsWaves),
        ];
        Self {
            facts: facts.into_iter().flatten().collect(),
            wide_mask,
            for_amd,
        }
    }

    /// The token that makes a program for both vendors keep the hardware's width, if it is in this file.
    pub fn evidence(&self, shim: Option<TokenId>, program: &Program) -> Option<TokenId> {
        if program.has(&Fact::KnowsWaves) {
            self.for_amd
        } else if program.has(&Fact::HasWideMasks) {
            self.wide_mask
                .filter(|_| program.has(&Fact::ChoosesVendor) || program.has(&Fact::HasShims))
        } else {
            shim.filter(|_| program.has(&Fact::UsesLanes) && program.is_written_for_waves())
        }
    }
}

fn is_warp_name(syntax: &Syntax, token: TokenId) -> bool {
    syntax.entry(token).helper_in(Part::Warp).is_some()
}

/// How the names of HIP's and clang's own ways to the lanes of a wave start.
const LANE_BUILTINS: &[&str] = &[
    "__AMDGCN_WAVEFRONT_SIZE",
    "__builtin_amdgcn_ballot",
    "__builtin_amdgcn_ds_bpermute",
    "__builtin_amdgcn_ds_permute",
    "__builtin_amdgcn_mbcnt",
    "__builtin_amdgcn_read_exec",
    "__builtin_amdgcn_wavefrontsize",
    "__lane_id",
    "__lanemask_",
    "HIPCUB_DEVICE_WARP_THREADS",
    "HIPCUB_WARP_THREADS",
];

/// Whether a token in a branch for AMD works with lanes, or gives a name of the project's the width of a wave.
fn minds_waves(syntax: &Syntax, token: TokenId) -> bool {
    let name = syntax.text(token);
    if syntax.kind(token) != Kind::Identifier || syntax.follows_dot(token) || is_mark(&name) {
        return false;
    }
    if is_warp_name(syntax, token) {
        return name != "__syncwarp" && !keeps_32_lanes(syntax, token);
    }
    let (words, mut value) = (words_of(&name), syntax.lexical().rest_of_definition(token));
    let words = Vec::from_iter(words.iter().map(String::as_str));
    if LANE_BUILTINS.iter().any(|start| name.starts_with(start)) {
        true
    } else if names_full_mask(&words) {
        let is_long_zero = |at| syntax.integer(at) == Some(0) && syntax.text(at).contains(['l', 'L']);
        value.any(|at| syntax.integer(at) == Some(u64::MAX) || syntax.is(at - 1, "~") && is_long_zero(at))
    } else {
        let width = if words.iter().any(|word| LOGARITHMS.contains(word)) {
            6
        } else {
            64
        };
        names_width(&words) && value.any(|at| syntax.integer(at) == Some(width))
    }
}

/// Whether a shuffle is given a width of 32, or is a macro's name that stands for such a one.
fn keeps_32_lanes(syntax: &Syntax, token: TokenId) -> bool {
    let is_in_warp = |token: TokenId| {
        let place = 2 + usize::from(syntax.bytes(token).ends_with(b"_sync"));
        let width = || syntax.node_at(token)?.call()?.arguments().get(place)?.bare().integer();
        is_warp_name(syntax, token) && width() == Some(32)
    };
    is_in_warp(token) || syntax.lexical().rest_of_definition(token).any(is_in_warp)
}

const WAVES: &[&str] = &["lane", "lanes", "subgroup", "warp", "wave", "wavefront", "wf"];
const SIZES: &[&str] = &["count", "len", "length", "size", "sz", "threads", "width"];
const LOGARITHMS: &[&str] = &["bits", "lg", "log", "shift"];

/// `WARP_SIZE`, `kLog2WaveSize` and `THREADS_PER_WARP` do, and `kWarpTileM` and `ITEMS_PER_WARP` don't.
fn names_width(words: &[&str]) -> bool {
    let is_joined = |word: &str| {
        WAVES
            .iter()
            .any(|wave| word.strip_prefix(wave).is_some_and(|rest| SIZES.contains(&rest)))
    };
    let Some(wave) = words.iter().rposition(|word| WAVES.contains(word) || is_joined(word)) else {
        return words == ["ws"];
    };
    let is_count = matches!(words[..wave], [.., counted, "per"] if !["lanes", "threads"].contains(&counted));
    !is_count
        && words[wave + 1..]
            .iter()
            .all(|word| SIZES.contains(word) || LOGARITHMS.contains(word))
}

fn names_full_mask(words: &[&str]) -> bool {
    let is_of_lanes = |word: &&str| WAVES.contains(word) || ["active", "all", "final", "full"].contains(word);
    let has_mask = |pair: &[&str]| pair.contains(&"mask") && pair.iter().any(is_of_lanes);
    words.windows(2).any(has_mask) || words.iter().any(|word| ["fullmask", "lanemask"].contains(word))
}

/// In lower case. `kWarpSize` and `WARP_SIZE` both have `warp` and `size`.
fn words_of(name: &str) -> Vec<String> {
    let goes_on = |before: &u8, after: &u8| {
        before.is_ascii_alphabetic()
            && after.is_ascii_alphabetic()
            && !(before.is_ascii_lowercase() && after.is_ascii_uppercase())
    };
    name.as_bytes()
        .chunk_by(goes_on)
        .filter(|word| word[0].is_ascii_alphabetic())
        .map(|word| String::from_utf8_lossy(word).to_lowercase())
        .collect()
}

impl Program {
    /// Whether it has code for AMD that deals with the width of a wave.
    pub fn knows_waves(&self) -> bool {
        let builds_for_amd = self.is_native() || self.has(&Fact::ChoosesVendor);
        self.has(&Fact::KnowsWaves) || builds_for_amd && self.has(&Fact::HasWideMasks)
    }

    /// Whether it keeps the hardware's width because it was written for it.
    pub fn is_written_for_waves(&self) -> bool {
        self.knows_waves() || self.is_native() && !self.has(&Fact::HasNarrowMasks)
    }
}
