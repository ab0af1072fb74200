//! Adds the includes that a file needs: the runtime's header, which nvcc includes by itself, the
//! compatibility header, and others that NVIDIA's headers bring along.

use bstr::ByteSlice;

use super::rules::{torch, vectors};
use super::{Analysis, Draft, Fact, Facts, Program, Topic, facts};
use crate::config::{Language, Options};
use crate::edit::Span;
use crate::names::compat::Parts;
use crate::names::{Library, NameKind};
use crate::source::{line_end, line_ending, line_start};
use crate::syntax::{BranchId, DirectiveKind, Kind, Place, Syntax, TokenId};

const RUNTIME: &str = "hip/hip_runtime.h";
/// Headers that don't compile unless the runtime's comes first.
const AFTER_RUNTIME: &[&str] = &["hip/hip_cooperative_groups.h", "hip/hip_gl_interop.h"];
pub const DEVICE_WORDS: &[&str] = &[
    "threadIdx",
    "blockIdx",
    "blockDim",
    "gridDim",
    "dim3",
    "__forceinline__",
    "__launch_bounds__",
    "__align__",
    "__noinline__",
    "warpSize",
];

/// What the project has decided that a file includes.
#[derive(Debug, Default)]
pub struct Preamble {
    pub parts: Parts,
    /// The path from the file to the compatibility header.
    pub compat_path: Vec<u8>,
    pub headers: Vec<&'static str>,
    /// The file is included where it can have no includes of its own, or is a piece of another.
    pub is_fragment: bool,
    /// A file that nvcc compiles includes this one, and so provides for what is conditional in it.
    pub has_gpu_includer: bool,
}

impl Facts {
    /// Whether an include of the toolkit's gives the runtime's header, and whether it expects it.
    pub fn toolkit_runtime_use(&self, index: usize) -> super::RuntimeUse {
        let header = self.includes[index].hip_header();
        super::RuntimeUse {
            provides: header == RUNTIME,
            expects: AFTER_RUNTIME.contains(&header),
        }
    }
}

/// The tokens that an AMD build compiles and that the runtime's header declares, in order.
pub fn runtime_uses(analysis: &Analysis) -> impl Iterator<Item = TokenId> {
    let syntax = &analysis.syntax;
    let is_use = move |&token: &TokenId| {
        let entry = syntax.entry(token);
        let is_api = entry.name().is_some_and(|name| {
            matches!(name.library, Library::Runtime | Library::Device)
                && name.kind != NameKind::Macro
                && name.cuda != "min"
                && name.cuda != "max"
        });
        let is_vector = vectors::elements(entry.text.trim_start_matches("make_")).is_some();
        (is_api || is_vector || is_device_syntax(syntax, token)) && !syntax.is_any(syntax.previous(token), &[".", "->"])
    };
    let mut launches = syntax.marks.launches.iter().copied().peekable();
    let mut words = syntax.marks.watched.iter().copied().filter(is_use).peekable();
    let in_order = std::iter::from_fn(move || match (words.peek(), launches.peek()) {
        (Some(word), Some(launch)) if launch < word => launches.next(),
        _ => words.next().or_else(|| launches.next()),
    });
    in_order.filter(move |&token| analysis.guards.state(syntax, token).is_live() && syntax.place(token) != Place::Head)
}

fn is_device_syntax(syntax: &Syntax, token: TokenId) -> bool {
    let word = &*syntax.entry(token).text;
    syntax.kind(token) == Kind::LaunchOpen || facts::WORDS.contains(&word) || DEVICE_WORDS.contains(&word)
}

impl Draft {
    pub fn finish(
        &mut self,
        analysis: &Analysis,
        facts: &Facts,
        program: &Program,
        preamble: &Preamble,
        options: &Options,
    ) {
        if analysis.opt_outs.skips_file || preamble.is_fragment {
            return;
        }
        let syntax = &analysis.syntax;
        let top = top(analysis);
        let mut lines: Vec<Vec<u8>> = Vec::new();
        // A file that is ported from CUDA alone is in a build that has never passed the project's switch.
        for name in program
            .switches()
            .filter(|_| analysis.language.is_compiled() && !self.edits.is_empty() && !program.has(&Fact::HasShims))
        {
            if !syntax.source.text().contains_str(name) {
                lines.extend(
                    [
                        format!("#if defined(__HIP__) && !defined({name})"),
                        format!("#define {name} 1"),
                        "#endif".to_owned(),
                    ]
                    .map(String::into_bytes),
                );
            }
        }
        let requests = preamble
            .parts
            .difference(&facts.requested)
            .map(|part| format!("#define {}", part.request()).into_bytes());
        match facts
            .includes
            .iter()
            .find(|include| include.is_compat() && include.is_certain)
        {
            Some(include) => self.insert(syntax, syntax.span(include.token - 2).start(), requests.collect()),
            None if preamble.parts.is_empty() => {}
            None => lines.extend(requests.chain([[b"#include \"", &preamble.compat_path[..], b"\""].concat()])),
        }
        let include = |header: &str| format!("#include <{header}>").into_bytes();
        let places = match options.torch {
            Some(_) => Vec::from_iter(torch::needs_runtime(syntax, facts, program, options.launch).then_some(None)),
            None => runtime_places(analysis, facts, program, preamble),
        };
        for place in places {
            match place.and_then(|branch| syntax.branch_body(branch)) {
                Some(body) => self.insert(syntax, before_comments(syntax, body.first), vec![include(RUNTIME)]),
                None => lines.push(include(RUNTIME)),
            }
        }
        lines.extend(preamble.headers.iter().map(|header| include(header)));
        self.insert(syntax, top, lines);
    }

    /// Puts whole lines before an offset.
    fn insert(&mut self, syntax: &Syntax, offset: usize, lines: Vec<Vec<u8>>) {
        if lines.is_empty() {
            return;
        }
        let text = syntax.source.text();
        let ending = line_ending(text, offset).as_bytes();
        let start = line_start(text, offset).max(syntax.source.start()).min(offset);
        let (offset, opening) = if text[start..offset].trim_ascii().is_empty() {
            (start, &[][..])
        } else {
            (offset, ending)
        };
        if self
            .edits
            .prepend(offset, [opening, &lines.join(ending), ending].concat())
            .is_ok()
        {
            *self.counts.entry(Topic::Includes).or_default() += 1;
        }
    }
}

/// The branches that need the runtime's header, with `None` for the top of the file.
fn runtime_places(analysis: &Analysis, facts: &Facts, program: &Program, preamble: &Preamble) -> Vec<Option<BranchId>> {
    let (syntax, guards) = (&analysis.syntax, &analysis.guards);
    let is_root = matches!(analysis.language, Language::Cuda | Language::Hip);
    let includes = || {
        facts
            .includes
            .iter()
            .zip(&program.includes)
            .filter(|(include, _)| include.is_live)
    };
    let providers: Vec<_> = includes()
        .filter(|(_, target)| target.runtime.provides)
        .map(|(include, _)| include)
        .take(64)
        .collect();
    let is_provided = |token: TokenId| {
        let holds_use = |provider: TokenId| {
            syntax
                .branch(provider)
                .is_some_and(|branch| token < syntax.outline.branches[branch].end)
        };
        providers
            .iter()
            .any(|provider| provider.token < token && (provider.is_certain || holds_use(provider.token)))
    };
    // Without kernels, a file had its names from some header, and that header's HIP form has them too.
    let own_uses = runtime_uses(analysis).filter(|&token| analysis.language.is_gpu() || needs_compiler(syntax, token));
    let expecting =
        includes().filter(|(_, target)| target.runtime.expects && (is_root || !target.is_own || facts.has_gpu_code));
    let mut uses = own_uses
        .chain(expecting.map(|(include, _)| include.token))
        .filter(|&token| !is_provided(token))
        .peekable();

    if is_root {
        return (uses.peek().is_some() || has_early_macro(syntax, providers.first().map(|provider| provider.token)))
            .then_some(None)
            .into_iter()
            .collect();
    }
    if defines_qualifiers(syntax) && !analysis.language.is_gpu() {
        return Vec::new();
    }
    let mut places: Vec<BranchId> = Vec::new();
    for token in uses {
        if guards.state(syntax, token).is_unconditional {
            return vec![None];
        }
        let branches = std::iter::successors(syntax.branch(token), |&id| {
            syntax.outline.conditionals[syntax.outline.branches[id].conditional].parent
        });
        let is_at_top = |&id: &BranchId| {
            syntax
                .parent(
                    syntax.outline.directives[syntax.outline.branches[id].directive]
                        .tokens
                        .first,
                )
                .is_none()
        };
        if !preamble.has_gpu_includer && !branches.clone().any(|id| places.last() == Some(&id)) {
            places.extend(branches.filter(is_at_top).find(|&id| Some(id) != guards.include_guard));
        }
    }
    places.sort_unstable();
    places.dedup();
    places.into_iter().map(Some).collect()
}

/// Whether a header has the runtime's header once it is translated, whatever includes it.
pub fn is_self_sufficient(analysis: &Analysis) -> bool {
    let (syntax, is_gpu) = (&analysis.syntax, analysis.language.is_gpu());
    let needs =
        |token| (is_gpu || needs_compiler(syntax, token)) && analysis.guards.state(syntax, token).is_unconditional;
    analysis.language != Language::Fragment
        && !analysis.opt_outs.skips_file
        && (is_gpu || !defines_qualifiers(syntax))
        && runtime_uses(analysis).any(needs)
}

/// Only a GPU compiler takes this token. Vector types and `dim3` may be a CPU build's own.
fn needs_compiler(syntax: &Syntax, token: TokenId) -> bool {
    let word = &*syntax.entry(token).text;
    (syntax.kind(token) == Kind::LaunchOpen || facts::WORDS.contains(&word)) && !syntax.is_in_macro(token)
}

/// `#define __host__` marks a header that CPU-only builds use too.
fn defines_qualifiers(syntax: &Syntax) -> bool {
    syntax
        .occurrences_of(facts::WORDS)
        .any(|token| syntax.place(token) == Place::Head)
}

/// nvcc reads the runtime's header before a macro such as `T` or `size` can break it.
fn has_early_macro(syntax: &Syntax, provider: Option<TokenId>) -> bool {
    let earlier = syntax
        .outline
        .directives
        .iter()
        .take_while(|directive| provider.is_some_and(|provider| directive.tokens.last < provider));
    let mut names = earlier
        .filter(|directive| directive.kind == DirectiveKind::Define)
        .map(|directive| syntax.bytes(directive.tokens.first + 2));
    names.any(|name| name.len() == 1 || name.iter().all(u8::is_ascii_lowercase))
}

/// After the licence comment, `#pragma once` and the include guard.
fn top(analysis: &Analysis) -> usize {
    let syntax = &analysis.syntax;
    let outline = &syntax.outline;
    let guard_define = analysis
        .guards
        .include_guard
        .map(|guard| outline.branches[guard].directive + 1);
    let mut first = guard_define.map_or(0, |define| outline.directives[define].tokens.last + 1);
    let is_pragma_once = |tokens| syntax.spelling(tokens) == "#pragmaonce";
    if let Some(pragma) = outline
        .directives
        .iter()
        .find(|directive| directive.tokens.first == first && is_pragma_once(directive.tokens))
    {
        first = pragma.tokens.last + 1;
    }
    if first < syntax.tokens.len() {
        before_comments(syntax, first)
    } else {
        syntax.source.text().len()
    }
}

/// Where a token starts, or the comments that stand right above it, unless they open the file.
fn before_comments(syntax: &Syntax, token: TokenId) -> usize {
    let text = syntax.source.text();
    let floor = token
        .checked_sub(1)
        .map_or(0, |last| line_end(text, syntax.span(last).end()));
    let comments = &syntax.comments[..syntax
        .comments
        .partition_point(|comment| comment.start() < syntax.span(token).start())];
    let mut start = syntax.span(token).start();
    let touches = |comment: Span, start: usize| {
        text[comment.end()..start]
            .iter()
            .filter(|&&byte| byte == b'\n' || byte == b'\r')
            .count()
            <= line_ending(text, comment.end()).len()
    };
    let mut attached = 0;
    for &comment in comments.iter().rev().take_while(|comment| comment.start() >= floor) {
        if !touches(comment, start) {
            break;
        }
        start = comment.start();
        attached += 1;
    }
    let is_order = |comment: &Span| text[comment.range()].contains_str("hipify:");
    match &comments[comments.len() - attached..] {
        opening if token == 0 && attached == comments.len() => opening
            .iter()
            .find(|comment| is_order(comment))
            .map_or(syntax.span(token).start(), |comment| comment.start()),
        _ => start,
    }
}
