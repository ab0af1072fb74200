//! Adds the includes that a file needs: the runtime's header, which nvcc includes by itself, the
//! compatibility header, and others that NVIDIA's headers bring along.

use bstr::ByteSlice;

use super::runtime::{self, Surroundings};
use super::{Analysis, Summary};
use crate::config::{Job, Options};
use crate::edit::Span;
use crate::engine::{Draft, Topic};
use crate::names::compat::{Part, Parts};
use crate::rules;
use crate::semantic::{Fact, Program};
use crate::source::{line_end, line_ending, line_start};
use crate::syntax::{DirectiveKind, Syntax, TokenId};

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
    /// Other builds have vector types of the project's own, so ours are asked for only where the toolkit is included.
    pub has_vectors_at_toolkit: bool,
}

impl Preamble {
    pub fn add_to(
        &self,
        draft: &mut Draft,
        analysis: &Analysis,
        summary: &Summary,
        program: &Program,
        options: &Options,
    ) {
        if analysis.opt_outs.skips_file || self.is_fragment {
            return;
        }
        let (file, syntax) = (&analysis.file, &analysis.file.syntax);
        let text = syntax.source.text();
        let mut lines: Vec<Vec<u8>> = Vec::new();
        // A file that is ported from CUDA alone is in a build that has never passed the project's switch.
        let is_newly_ported = file.language.is_compiled()
            && !draft.edits.is_empty()
            && !program.has(&Fact::HasShims)
            && options.edits(Job::Meaning);
        for name in program
            .names_of(Fact::NeedsSwitch)
            .filter(|name| is_newly_ported && !text.contains_str(name))
        {
            let definition = [
                format!("#if defined(__HIP__) && !defined({name})"),
                format!("#define {name} 1"),
                "#endif".to_owned(),
            ];
            lines.extend(definition.map(String::into_bytes));
        }
        let request = |part: &Part| format!("#define {}", part.request()).into_bytes();
        let include_compat = [b"#include \"", &self.compat_path[..], b"\""].concat();
        let mut parts = self.parts.clone();
        let is_late = program.has(&Fact::SetsHalfSwitch) && parts.remove(&Part::HalfCasts);
        if is_late && !summary.requested.contains(&Part::HalfCasts) {
            let late = vec![request(&Part::HalfCasts), include_compat.clone()];
            insert(draft, syntax, after_directives(syntax), late);
        }
        if self.has_vectors_at_toolkit && parts.remove(&Part::VectorOperators) {
            let mut toolkits = Vec::from_iter(summary.includes.iter().filter(|it| it.may_bring_vectors()));
            toolkits.dedup_by_key(|include| syntax.outline.branch(include.token));
            for include in toolkits
                .iter()
                .filter_map(|include| syntax.outline.directive(include.token))
            {
                let lines = vec![request(&Part::VectorOperators), include_compat.clone()];
                insert(draft, syntax, syntax.span(include.tokens).start(), lines);
            }
        }
        let requests = parts.difference(&summary.requested).map(request);
        let compat = summary
            .includes
            .iter()
            .find(|include| include.is_compat() && include.is_certain);
        match compat.and_then(|include| syntax.outline.directive(include.token)) {
            Some(include) => insert(draft, syntax, syntax.span(include.tokens).start(), requests.collect()),
            None if parts.is_empty() => {}
            None => {
                // A file that kept CUDA has requests and no include, and those come later.
                lines.extend(parts.iter().map(request).chain([include_compat]));
            }
        }
        let include = |header: &str| format!("#include <{header}>").into_bytes();
        let places = if options.matches_torch() {
            let included = summary
                .includes
                .iter()
                .filter(|include| syntax.outline.is_include(include.token));
            Vec::from_iter(
                rules::torch_adds_runtime(syntax.lexical(), included.map(|it| it.text()), program, options)
                    .then_some(None),
            )
        } else {
            let (has_gpu_code, has_gpu_includer) = (summary.has_gpu_code, self.has_gpu_includer);
            runtime::places(
                file,
                &Surroundings {
                    includes: &summary.includes,
                    program,
                    has_gpu_code,
                    has_gpu_includer,
                },
            )
        };
        for place in places {
            match place.and_then(|branch| syntax.outline.body(branch)) {
                Some(body) => insert(
                    draft,
                    syntax,
                    before_comments(syntax, body.first),
                    vec![include(runtime::HEADER)],
                ),
                None => lines.push(include(runtime::HEADER)),
            }
        }
        lines.extend(self.headers.iter().map(|header| include(header)));
        insert(draft, syntax, top(syntax), lines);
    }
}

/// Where a file's code starts, inside its include guard.
pub(super) fn top(syntax: &Syntax) -> usize {
    let end = syntax.source.text().len();
    syntax
        .first_after_guard()
        .map_or(end, |first| before_comments(syntax, first))
}

/// Where the directives at the top of a file end.
fn after_directives(syntax: &Syntax) -> usize {
    let outline = &syntax.outline;
    let past = |&token: &TokenId| {
        let directive = outline.directive(token)?;
        let block = directive.conditional.filter(|_| directive.kind == DirectiveKind::If);
        let next = block
            .map_or(directive.tokens, |id| outline.conditionals[id].tokens)
            .last
            + 1;
        let goes_on = outline
            .directive(next)
            .is_none_or(|it| it.conditional.is_none() || it.kind == DirectiveKind::If);
        (next < syntax.count() && goes_on).then_some(next)
    };
    let last = std::iter::successors(syntax.first_after_guard(), past).last();
    last.map_or_else(|| top(syntax), |token| before_comments(syntax, token))
}

/// Puts whole lines before an offset.
pub(super) fn insert(draft: &mut Draft, syntax: &Syntax, offset: usize, lines: Vec<Vec<u8>>) {
    if lines.is_empty() {
        return;
    }
    let source = &syntax.source;
    let (text, ending) = (source.text(), line_ending(source.text(), offset).as_bytes());
    let start = line_start(text, offset).max(source.start()).min(offset);
    let (offset, opening) = if text[start..offset].trim_ascii().is_empty() {
        (start, &[][..])
    } else {
        (offset, ending)
    };
    let opening = if source.is_continued(offset) { ending } else { opening };
    if draft
        .edits
        .prepend(offset, [opening, &lines.join(ending), ending].concat())
        .is_ok()
    {
        *draft.counts.entry(Topic::Includes).or_default() += 1;
    }
}

/// Where a token starts, or the comments that stand right above it, unless they open the file.
pub(super) fn before_comments(syntax: &Syntax, token: TokenId) -> usize {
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
