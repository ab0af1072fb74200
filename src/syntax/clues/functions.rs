//! A file's functions and macros, as far as their tokens show them. Gates pass over those that can't matter.

use rustc_hash::FxHashSet;

use super::braces::Brace;
use crate::syntax::{Kind, Place, Syntax, TokenId, Tokens};

const ON_GPU: &[&str] = &["__global__", "__device__"];
const MAY_BE_ON_GPU: &[&str] = &["__global__", "__device__", "__attribute__", "constexpr"];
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
    syntax: &'a Syntax,
    body: &'a Body,
}

impl Function<'_> {
    pub fn body(self) -> Tokens {
        self.body.tokens
    }

    /// With its parameters and its members' initializers.
    pub fn whole(self) -> Tokens {
        let first = self.syntax.head(self.body().first).min();
        Tokens::new(first.unwrap_or(self.body().first), self.body().last)
    }

    pub fn may_run_on_gpu(self) -> bool {
        self.body.may_run_on_gpu
    }

    pub fn may_run_on_host(self) -> bool {
        self.head_has(&["__host__"]) || !self.head_has(ON_GPU)
    }

    /// It is no constructor, destructor or `main`, and doesn't say `void`.
    pub fn may_give_value(self) -> bool {
        let (syntax, open) = (self.syntax, self.body().first);
        let rules_out = |at: TokenId| match syntax.bytes(at) {
            b"void" => !syntax.is(syntax.next(at), "*"),
            b":" => syntax.is_any(syntax.previous(at), &[")", "noexcept"]),
            b"~" => !syntax.is(syntax.previous(at), "operator"),
            b"explicit" | b"main" => true,
            _ => false,
        };
        let has_type = |name: TokenId| !syntax.head(name).all(|at| syntax.is_specifier(at));
        !self.is_macro() && !syntax.head(open).any(rules_out) && syntax.preceding(open).nth(1).is_some_and(has_type)
    }

    pub fn last_statement_has(self, words: &[&str]) -> bool {
        let syntax = self.syntax;
        let last = syntax
            .previous(self.body().last)
            .filter(|&last| last != self.body().first);
        let statement = last.and_then(|last| syntax.piece_around(syntax.partner(last).unwrap_or(last)));
        statement.is_some_and(|it| it.iter().any(|at| syntax.is_any(at, words)))
    }

    fn is_macro(self) -> bool {
        self.syntax.place(self.body().first) == Place::Body
    }

    fn head_has(self, words: &[&str]) -> bool {
        self.syntax
            .head(self.body().first)
            .any(|at| self.syntax.is_any(at, words))
    }

    /// The words in its head that may be its name.
    fn names(self) -> impl Iterator<Item = TokenId> {
        let (syntax, first) = (self.syntax, self.body().first);
        let of_macro = syntax.outline.macro_at(first);
        let called = syntax.head(first).filter(move |&at| syntax.is_called(at));
        of_macro.into_iter().chain(called)
    }
}

impl Syntax {
    /// Those of the code in order, and then the macros.
    pub fn functions(&self) -> impl Iterator<Item = Function<'_>> + Clone {
        self.bodies().iter().map(move |body| Function { syntax: self, body })
    }

    fn bodies(&self) -> &[Body] {
        self.memory.bodies.get_or_init(|| {
            let (mut bodies, mut done) = (Vec::new(), 0);
            let declared = self.occurrences("__device__").iter();
            let declared = declared.filter_map(|&at| self.following(at).take(16).find(|&it| self.is_called(it)));
            let declared = FxHashSet::from_iter(declared.map(|name| self.bytes(name)));
            let may_be_for_gpu = |at| {
                let is_named = || self.is_macro_call(at) || declared.contains(self.bytes(at)) && self.is_called(at);
                self.is_any(at, MAY_BE_ON_GPU) || self.is_name(at) && (self.is_specifier_macro(at) || is_named())
            };
            let body = |open, may_run_on_gpu| Body {
                tokens: Tokens::new(open, self.end_of(open)),
                may_run_on_gpu,
            };
            let is_block =
                |open| self.is(open - 1, ")") || matches!(self.brace(open), Some(Brace::Block | Brace::Lambda));
            for &open in &self.index.braces {
                if open > done && self.place(open) == Place::Code && is_block(open) {
                    let outer = body(open, self.head(open).any(may_be_for_gpu));
                    let inner = outer.tokens.slice_of(&self.index.braces).iter().copied();
                    let inner = inner.filter(|&it| !outer.may_run_on_gpu && it != open && self.may_open_gpu_lambda(it));
                    let inner = Vec::from_iter(inner.map(|open| body(open, true)));
                    done = outer.tokens.last;
                    bodies.push(outer);
                    bodies.extend(inner);
                }
            }
            let macros = self
                .outline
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
        let bodies = self.bodies();
        let of_code = &bodies[..bodies.partition_point(|it| self.place(it.tokens.first) == Place::Code)];
        let is_for_gpu = |open| {
            let found = of_code.binary_search_by_key(&open, |it| it.tokens.first);
            found.is_ok_and(|at| of_code[at].may_run_on_gpu)
        };
        self.place(token) == Place::Body || self.ancestors(token).any(is_for_gpu)
    }

    /// The tokens of some words, and the GPU's calls that may lead to one: of a function that holds it, of a member, or of another file's.
    pub fn leading_to(&self, words: &[&str], is_elsewhere: impl Fn(&[u8]) -> bool) -> Vec<TokenId> {
        let on_gpu = self.functions().filter(|it| it.may_run_on_gpu());
        let is_own_call = |&at: &TokenId| self.kind(at) == Kind::Identifier && self.is_called(at);
        let calls = Vec::from_iter(on_gpu.clone().flat_map(|it| it.body().iter()).filter(is_own_call));
        let names = |function| Function::names(function).map(|at| self.bytes(at));
        let is_unseen = |&&at: &&TokenId| self.follows_dot(at) || is_elsewhere(self.bytes(at));
        let (mut leading, mut holders) = (self.spelled(words), FxHashSet::default());
        leading.extend(calls.iter().filter(is_unseen));
        for _ in 0..=MAX_DEPTH {
            leading.sort_unstable();
            let holding = on_gpu.clone().filter(|it| !it.body().slice_of(&leading).is_empty());
            let fresh = FxHashSet::from_iter(holding.flat_map(names).filter(|&name| holders.insert(name)));
            if fresh.is_empty() {
                return leading;
            }
            leading.extend(calls.iter().filter(|&&at| fresh.contains(self.bytes(at))));
        }
        leading.sort_unstable();
        leading
    }

    /// The code that a keyword or an operator steers: its whole statement, or for a `goto` the function up to there.
    pub fn steered_by(&self, token: TokenId, function: Function) -> Tokens {
        let first = match self.bytes(token) {
            b"goto" => return Tokens::new(function.body().first, token),
            b"for" | b"if" | b"switch" => token,
            _ => self.statement_start(token),
        };
        let last = self.statement_end(first).filter(|&last| last > token);
        Tokens::new(first, last.unwrap_or(function.body().last))
    }
}

impl Syntax {
    /// Whether a name in capitals has arguments, and so may spell a function's whole head.
    fn is_macro_call(&self, name: TokenId) -> bool {
        self.is_called(name) && !self.bytes(name).iter().any(u8::is_ascii_lowercase)
    }

    /// Whether `__device__`, or a macro that may hold it, stands shortly before a brace.
    fn may_open_gpu_lambda(&self, open: TokenId) -> bool {
        let mut before = self
            .preceding(open)
            .take(8)
            .take_while(|&at| !self.is_any(at, &[";", "{", "}"]));
        let is_parameters =
            |at: TokenId| self.is(at, "(") && self.is(open - 1, ")") && self.partner(at) == Some(open - 1);
        before.any(|at| self.is(at, "__device__") || self.is_name(at) && self.next(at).is_some_and(is_parameters))
    }

    /// Whether arguments follow a name, after its template's if it has any.
    fn is_called(&self, name: TokenId) -> bool {
        let next = self.next(name).filter(|_| self.is_name(name));
        let angle = next.filter(|&open| self.is(open, "<"));
        self.is(angle.map_or(next, |open| self.next(self.closing_angle(open)?)), "(")
    }
}
