//! Whether a program was written for CUDA's warps of 32 lanes, or for the hardware's width.

use super::{Fact, File, Program};
use crate::names::Entry;
use crate::names::compat::Part;
use crate::names::marks::is_mark;
use crate::syntax::{Kind, Node, Place, Syntax, TokenId};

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

/// What a file shows of the width that its program was written for.
#[derive(Clone, Debug, Default)]
pub struct WaveSigns {
    has_masks: bool,
    has_narrow_mask: bool,
    /// The first call with a 64-bit mask. In CUDA that means the same as 32 bits.
    wide_mask: Option<TokenId>,
    /// The first token by which a branch for AMD deals with the width of a wave.
    for_amd: Option<TokenId>,
}

impl WaveSigns {
    pub fn of(file: &File) -> Self {
        let (syntax, outline) = (&file.syntax, file.syntax.outline());
        let takes_mask = |&token: &TokenId| {
            syntax.stream.bytes(token).ends_with(b"_sync") && is_warp_name(syntax, token) && file.state(token).is_live()
        };
        let calls = syntax.marks.watched.iter().copied().filter(takes_mask);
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
                let same = whole.slice_of(syntax.marks.of_word(syntax.stream.word(token)));
                is_warp_name(syntax, token)
                    && syntax.stream.place(token) != Place::Head
                    && same.iter().any(|&it| !body.contains(it))
            };
            body.iter()
                .find(|&token| minds_waves(syntax, token) && !is_on_both_sides(token))
        });
        Self {
            has_masks: syntax
                .marks
                .words()
                .any(|(_, tokens)| is_masked(syntax.stream.entry(tokens[0]))),
            has_narrow_mask: masks.iter().any(|&(_, is_narrow)| is_narrow),
            wide_mask: masks.iter().find(|(_, is_narrow)| !is_narrow).map(|&(token, _)| token),
            for_amd: for_amd.next(),
        }
    }

    pub fn facts(&self) -> impl Iterator<Item = Fact> + use<> {
        let facts = [
            self.has_masks.then_some(Fact::HasMasks),
            self.has_narrow_mask.then_some(Fact::HasNarrowMasks),
            self.wide_mask.map(|_| Fact::HasWideMasks),
            self.for_amd.map(|_| Fact::KnowsWaves),
        ];
        facts.into_iter().flatten()
    }

    /// The token that makes a program for both vendors keep the hardware's width, if it is in this file.
    pub fn evidence(&self, program: &Program) -> Option<TokenId> {
        let decides = program.has(&Fact::ChoosesVendor) && !program.has(&Fact::KnowsWaves);
        self.for_amd.or(self.wide_mask.filter(|_| decides))
    }
}

fn is_warp_name(syntax: &Syntax, token: TokenId) -> bool {
    syntax.stream.entry(token).helper_in(Part::Warp).is_some()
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
    let stream = &syntax.stream;
    let name = stream.text(token);
    if stream.kind(token) != Kind::Identifier || syntax.follows_dot(token) || is_mark(&name) {
        return false;
    }
    if is_warp_name(syntax, token) || LANE_BUILTINS.iter().any(|start| name.starts_with(start)) {
        return true;
    }
    let words = words_of(&name);
    let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(&word.as_str()));
    let is_about_lanes = has(&[
        "warp",
        "warpsize",
        "wave",
        "wavefront",
        "wavesize",
        "lane",
        "lanes",
        "lanemask",
        "subgroup",
    ]);
    let is_mask = has(&["mask", "lanemask"]) && (is_about_lanes || has(&["full", "all", "active", "final"]));
    let value = || syntax.lexical().rest_of_definition(token);
    if is_mask {
        let is_wide = |at| {
            stream.integer(at).is_some_and(|it| {
                it > u32::MAX.into() || stream.is(at - 1, "~") && stream.text(at).contains(['l', 'L'])
            })
        };
        value().any(is_wide)
    } else {
        let is_count = has(&["per"]) && !has(&["threads", "lanes"]);
        is_about_lanes && !is_count && value().any(|at| stream.integer(at) == Some(64))
    }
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
