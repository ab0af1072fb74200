//! A file's functions and macros, as far as their tokens show them. Gates pass over those that can't matter.

use rustc_hash::FxHashSet;

use super::braces::Brace;
use crate::names::Word;
use crate::syntax::{Kind, Place, Stream, Syntax, TokenId, Tokens};

const ON_GPU: &[&str] = &["__global__", "__device__"];
/// How many calls deep a word is followed.
const MAX_DEPTH: usize = 3;

/// The body of a function or a macro. A lambda has its own if it is the GPU's, and the function around it is not.
pub(in crate::syntax) struct Body {
    tokens: Tokens,
    /// A macro may hold a function's qualifiers.
    may_run_on_gpu: bool,
}

#[derive(Clone, Copy)]
pub struct Function<'a> {
    stream: &'a Stream,
    body: &'a Body,
}

impl Function<'_> {
    pub fn body(self) -> Tokens {
        self.body.tokens
    }

    pub fn may_run_on_gpu(self) -> bool {
        self.body.may_run_on_gpu
    }

    pub fn may_run_on_host(self) -> bool {
        !self.is_macro() && (self.head_has(&["__host__"]) || !self.head_has(ON_GPU))
    }

    /// It is no constructor, destructor or `main`, and doesn't say `void`.
    pub fn may_give_value(self) -> bool {
        let (stream, open) = (self.stream, self.body().first);
        let rules_out = |at: TokenId| match stream.bytes(at) {
            b"void" => !stream.is(stream.next(at), "*"),
            b":" => stream.is_any(stream.previous(at), &[")", "noexcept"]),
            b"~" | b"explicit" | b"main" => true,
            _ => false,
        };
        let has_type = |name: TokenId| !stream.head(name).all(|at| stream.is_specifier(at));
        !self.is_macro() && !stream.head(open).any(rules_out) && stream.preceding(open).nth(1).is_some_and(has_type)
    }

    pub fn last_statement_has(self, words: &[&str]) -> bool {
        let stream = self.stream;
        let last = stream
            .previous(self.body().last)
            .filter(|&last| last != self.body().first);
        let statement = last.and_then(|last| stream.piece_around(stream.partner(last).unwrap_or(last)));
        statement.is_some_and(|it| it.iter().any(|at| stream.is_any(at, words)))
    }

    fn is_macro(self) -> bool {
        self.stream.place(self.body().first) == Place::Body
    }

    fn head_has(self, words: &[&str]) -> bool {
        self.stream
            .head(self.body().first)
            .any(|at| self.stream.is_any(at, words))
    }

    /// The words in its head that may be its name.
    fn names(self) -> impl Iterator<Item = TokenId> {
        let (stream, first) = (self.stream, self.body().first);
        let of_macro = stream.outline.directive(first).and_then(|it| it.macro_name());
        let called = stream.head(first).filter(move |&at| stream.is_called(at));
        of_macro.into_iter().chain(called)
    }
}

impl Syntax {
    /// Those of the code in order, and then the macros.
    pub fn functions(&self) -> impl Iterator<Item = Function<'_>> + Clone {
        let stream = &self.stream;
        self.bodies().iter().map(move |body| Function { stream, body })
    }

    fn bodies(&self) -> &[Body] {
        self.bodies.get_or_init(|| {
            let (stream, mut bodies, mut done) = (&self.stream, Vec::new(), 0);
            let is_qualifier = |at| stream.is_any(at, ON_GPU) || stream.is_name(at) && stream.is_specifier_macro(at);
            let body = |open, may_run_on_gpu| Body {
                tokens: Tokens::new(open, stream.end_of(open)),
                may_run_on_gpu,
            };
            let is_block =
                |open| stream.is(open - 1, ")") || matches!(stream.brace(open), Some(Brace::Block | Brace::Lambda));
            for &open in &self.index.braces {
                if open > done && stream.place(open) == Place::Code && is_block(open) {
                    let outer = body(open, stream.head(open).any(is_qualifier));
                    let lambdas = outer
                        .tokens
                        .slice_of(self.occurrences("__device__"))
                        .iter()
                        .filter(|_| !outer.may_run_on_gpu);
                    let inner = lambdas.filter_map(|&at| stream.following(at).take(16).find(|&it| stream.is(it, "{")));
                    let inner = Vec::from_iter(inner.map(|open| body(open, true)));
                    done = outer.tokens.last;
                    bodies.push(outer);
                    bodies.extend(inner);
                }
            }
            let macros = self
                .outline()
                .directives
                .iter()
                .filter_map(|it| it.macro_name().and(it.body));
            bodies.extend(macros.map(|tokens| Body {
                tokens,
                may_run_on_gpu: true,
            }));
            bodies
        })
    }

    pub fn may_run_on_gpu(&self, token: TokenId) -> bool {
        let (stream, bodies) = (&self.stream, self.bodies());
        let of_code = &bodies[..bodies.partition_point(|it| stream.place(it.tokens.first) == Place::Code)];
        let is_for_gpu = |open| {
            let found = of_code.binary_search_by_key(&open, |it| it.tokens.first);
            found.is_ok_and(|at| of_code[at].may_run_on_gpu)
        };
        stream.place(token) == Place::Body || stream.ancestors(token).any(is_for_gpu)
    }

    /// The tokens of some words, and the GPU's calls that may lead to one: of a function that holds it, of a member, or of another file's.
    pub fn leading_to(&self, words: &[&str], is_elsewhere: impl Fn(&[u8]) -> bool) -> Vec<TokenId> {
        let (stream, on_gpu) = (&self.stream, self.functions().filter(|it| it.may_run_on_gpu()));
        let is_own_call = |&at: &TokenId| {
            stream.kind(at) == Kind::Identifier && stream.word(at) == Word::default() && stream.is_called(at)
        };
        let calls = Vec::from_iter(on_gpu.clone().flat_map(|it| it.body().iter()).filter(is_own_call));
        let names = |function| Function::names(function).map(|at| stream.bytes(at));
        let is_unseen = |&&at: &&TokenId| self.follows_dot(at) || is_elsewhere(stream.bytes(at));
        let (mut leading, mut holders) = (self.spelled(words), FxHashSet::default());
        leading.extend(calls.iter().filter(is_unseen));
        for _ in 0..=MAX_DEPTH {
            leading.sort_unstable();
            let holding = on_gpu.clone().filter(|it| !it.body().slice_of(&leading).is_empty());
            let fresh = FxHashSet::from_iter(holding.flat_map(names).filter(|&name| holders.insert(name)));
            if fresh.is_empty() {
                return leading;
            }
            leading.extend(calls.iter().filter(|&&at| fresh.contains(stream.bytes(at))));
        }
        leading.sort_unstable();
        leading
    }

    /// The code that a keyword or an operator steers: its whole statement, or for a `goto` the function up to there.
    pub fn steered_by(&self, token: TokenId, function: Function) -> Tokens {
        let stream = &self.stream;
        let first = match stream.bytes(token) {
            b"goto" => return Tokens::new(function.body().first, token),
            b"for" | b"if" | b"switch" => token,
            _ => stream.statement_start(token),
        };
        let last = stream.statement_end(first).filter(|&last| last > token);
        Tokens::new(first, last.unwrap_or(function.body().last))
    }
}

impl Stream {
    /// Whether arguments follow a name, after its template's if it has any.
    fn is_called(&self, name: TokenId) -> bool {
        let next = self.next(name).filter(|_| self.is_name(name));
        let angle = next.filter(|&open| self.is(open, "<"));
        self.is(angle.map_or(next, |open| self.next(self.closing_angle(open)?)), "(")
    }
}
