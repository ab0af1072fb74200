//! Picks the functions, loops and branches that are worth a parse. No pick says what the code means.

use rustc_hash::FxHashMap;

use super::braces::Brace;
use super::{Kind, NameHash, Place, Syntax, TokenId, Tokens};

pub const ATOMIC_TYPES: &[&str] = &["atomic", "atomic_ref"];
const ON_GPU: &[&str] = &["__global__", "__device__"];
const STORES: &[&str] = &["=", "+=", "-=", "*=", "|=", "^=", "&="];
/// A loop that only waits has fewer tokens than this.
const MAX_WAIT: usize = 300;
/// How far after a branch its counterpart is looked for.
const MAX_REST: usize = 2000;

impl Syntax {
    /// The open brace of each function that may return a value, and whose last statement is no `return`.
    pub fn bodies_with_open_end(&self) -> Vec<TokenId> {
        let (stream, mut bodies, mut done) = (&self.stream, Vec::new(), 0);
        for &open in &self.marks.braces {
            if open < done
                || stream.place(open) != Place::Code
                || stream.parent(open).is_some_and(|it| !stream.is(it, "{"))
            {
                continue;
            }
            let is_body = stream.is_any(stream.previous(open), &[")", "const", "noexcept", "override"]);
            bodies.extend(Some(open).filter(|&open| is_body && self.may_lack_return(open)));
            if is_body || !matches!(stream.brace(open), Some(Brace::Namespace | Brace::Class)) {
                done = stream.end_of(open);
            }
        }
        bodies
    }

    fn may_lack_return(&self, open: TokenId) -> bool {
        let stream = &self.stream;
        let is_void = |at: TokenId| stream.is(at, "void") && !stream.is(stream.next(at), "*");
        // Only constructors and destructors have `:`, `~` or `explicit`.
        let has_no_type = |at: TokenId| match stream.bytes(at) {
            b":" => stream.is_any(stream.previous(at), &[")", "noexcept"]),
            word => matches!(word, b"explicit" | b"main") || word == b"~" && stream.is_name(stream.next(at)),
        };
        let starts_head = |name: TokenId| stream.head(name).all(|at| stream.is_specifier(at));
        let name = stream.preceding(open).nth(1);
        if stream.head(open).any(|at| is_void(at) || has_no_type(at)) || name.is_some_and(starts_head) {
            return false;
        }
        // Each branch of a conditional may have a head and a brace of its own.
        let is_whole = |&close: &TokenId| self.outline().branch(close) == self.outline().branch(open);
        let Some(close) = stream.partner(open).filter(is_whole) else {
            return false;
        };
        let last = stream.previous(close).filter(|&last| last != open);
        let last = last.map(|last| stream.partner(last).unwrap_or(last));
        let statement = last.and_then(|last| stream.piece_around(last));
        !statement.is_some_and(|it| it.iter().any(|at| stream.is_any(at, &["return", "throw", "goto"])))
    }

    /// The names that may be declared after a `volatile` or an atomic type.
    pub fn volatile_names(&self) -> impl Iterator<Item = NameHash> {
        let stream = &self.stream;
        let rest = move |keyword: TokenId| {
            let rest = stream.following(keyword).take(MAX_WAIT);
            rest.take_while(move |&at| !stream.is(at, ";"))
        };
        let keywords = self.occurrences("volatile").iter().copied();
        let names = keywords.chain(self.occurrences_of(ATOMIC_TYPES)).flat_map(rest);
        let declared = names.filter(|&at| stream.is_name(at) && stream.may_declare(at));
        declared.map(|at| NameHash::of(stream.bytes(at)))
    }

    /// The keyword of each loop that has an atomic in its head, or that is short, may run on the GPU, stores to no array,
    /// and may read another thread's write: by a call, or through something `volatile`. And each member `wait`.
    pub fn loops_that_may_wait(&self, may_be_volatile: impl Fn(NameHash) -> bool) -> Vec<TokenId> {
        let stream = &self.stream;
        let is_atomic = |at: TokenId| stream.is_watched(at) && stream.text(at).contains("tomic");
        let is_swap = |at: TokenId| stream.bytes(at).starts_with(b"compare_exchange");
        let is_call = |at: TokenId| stream.is(at, "(") && self.may_be_called(stream.previous(at));
        let is_volatile = |at: TokenId| {
            stream.is_any(at, &["volatile", "asm"])
                || stream.is_name(at) && may_be_volatile(NameHash::of(stream.bytes(at)))
        };
        let is_store = |at: TokenId| stream.is(at, "]") && stream.is_any(stream.next(at), STORES);
        let may_wait = |keyword: TokenId| {
            let open = stream.next(keyword).filter(|&open| stream.is(open, "("))?;
            let (head, first) = (Tokens::new(open, stream.end_of(open)), stream.next(open)?);
            if head.iter().any(|at| is_atomic(at) || is_swap(at)) {
                return Some(true);
            }
            let is_counted = stream.is(keyword, "for") && !stream.is(first, ";");
            let is_once = stream.is_any(first, &["0", "false"]) && stream.next(first) == Some(head.last);
            let body = match stream
                .previous(keyword)
                .filter(|&it| stream.is(it, "}") && stream.is(stream.after(open), ";"))
            {
                _ if is_counted || is_once => return None,
                Some(close) => Tokens::new(stream.partner(close)?, close),
                None => self.statement_from(stream.after(open)?),
            };
            let may_read = || head.iter().chain(body.iter()).any(|at| is_call(at) || is_volatile(at));
            let may_poll = || body.iter().any(is_atomic) || self.may_be_on_gpu(keyword) && may_read();
            Some(body.last - body.first < MAX_WAIT && !body.iter().any(is_store) && may_poll())
        };
        let keywords = self.occurrences_of(&["while", "for"]);
        let loops = keywords.filter(|&keyword| may_wait(keyword) == Some(true));
        let calls = self.occurrences("wait").iter().copied();
        loops
            .chain(calls.filter(|&at| self.follows_dot(at) && self.may_be_on_gpu(at)))
            .collect()
    }

    fn may_be_called(&self, token: Option<TokenId>) -> bool {
        self.stream.is_name(token) || self.stream.is(token, ">")
    }

    /// A macro may hold a function's qualifiers.
    pub(super) fn may_be_on_gpu(&self, token: TokenId) -> bool {
        let stream = &self.stream;
        let is_qualifier =
            |at: TokenId| stream.is_any(at, ON_GPU) || stream.is_name(at) && stream.is_specifier_macro(at);
        let mut bodies = stream.ancestors(token).filter(|&open| stream.is(open, "{"));
        stream.place(token) == Place::Body || bodies.any(|open| stream.head(open).any(is_qualifier))
    }

    /// A block, or else what stands up to the next semicolon or the end of a block.
    fn statement_from(&self, first: TokenId) -> Tokens {
        let stream = &self.stream;
        let mut rest = std::iter::once(first).chain(stream.following(first)).take(MAX_REST);
        let last = rest.find(|&at| stream.is_any(at, &[";", "{"])).unwrap_or(first);
        Tokens::new(first, stream.end_of(last).max(first))
    }

    /// Each `if`, `switch` and `?` on the GPU with two ways that may both call a function.
    pub fn branches_with_calls(&self) -> Vec<TokenId> {
        let stream = &self.stream;
        // What is too long to look through may have any number.
        let has_calls = |tokens: Tokens, count: usize| {
            let is_called = |&at: &TokenId| stream.is_name(at) && stream.is_any(stream.next(at), &["(", "<"]);
            tokens.last - tokens.first > MAX_REST || tokens.iter().filter(is_called).nth(count - 1).is_some()
        };
        let has_two_ways = |at: TokenId| {
            if stream.is(at, "?") {
                return Some(has_calls(self.statement_from(at), 2));
            }
            let taken = self.statement_from(stream.after(stream.next(at)?)?);
            if stream.is(at, "switch") {
                return Some(has_calls(taken, 2));
            }
            let is_exit = |at| stream.is_any(at, &["return", "continue"]);
            let has_other_way =
                stream.is(stream.next(taken.last), "else") || taken.iter().rev().take(MAX_REST).any(is_exit);
            let rest = Tokens::new(taken.last, stream.end_of(stream.parent(at)?).max(taken.last));
            Some(has_other_way && has_calls(taken, 1) && has_calls(rest, 1))
        };
        let branches = (0..stream.count()).filter(|&at| stream.is_any(at, &["if", "switch", "?"]));
        branches
            .filter(|&at| has_two_ways(at) == Some(true) && self.may_be_on_gpu(at))
            .collect()
    }

    /// Each name on the GPU that may be declared with no value, is next met in a branch or a loop that sets it, and is
    /// in an argument after that.
    pub fn unset_variables(&self) -> Vec<TokenId> {
        let stream = &self.stream;
        let is_argument = |at: TokenId| {
            let mut lists = stream.ancestors(at).take_while(|&open| stream.is(open, "("));
            lists.any(|open| self.may_be_called(stream.previous(open)))
        };
        let is_passed_unset = |name: TokenId| {
            let block = stream.parent(name).filter(|&open| stream.is(open, "{"))?;
            let mut uses = (name + 1..stream.end_of(block)).filter(|&at| stream.bytes(at) == stream.bytes(name));
            let first = uses.next().filter(|&first| stream.is(stream.next(first), "="))?;
            let is_in_branch = stream.parent(first) != Some(block) || stream.is(first - 1, ")");
            Some(is_in_branch && uses.any(is_argument))
        };
        // A macro or an attribute before the type may say `__shared__`.
        let is_plain = |name: TokenId| {
            let mut head = stream.head(name).take_while(|&at| !stream.is(at, "}"));
            !head.any(|at| {
                stream.is_any(at, &["__attribute__", "__declspec"])
                    || stream.is_name(at) && stream.is_specifier_macro(at)
            })
        };
        let mut blocks = FxHashMap::default();
        let mut is_on_gpu = |name: TokenId| {
            let block = stream.parent(name).filter(|&open| stream.is(open, "{"));
            block.is_some_and(|open| *blocks.entry(open).or_insert_with(|| self.may_be_on_gpu(name)))
        };
        let ends = (1..stream.count()).filter(|&at| matches!(stream.bytes(at), b";" | b","));
        let names = ends
            .map(|end| end - 1)
            .filter(|&at| stream.is_name(at) && stream.may_declare(at));
        names
            .filter(|&name| is_on_gpu(name) && is_passed_unset(name) == Some(true) && is_plain(name))
            .collect()
    }

    /// The name in each declaration of an array or a struct that has a value, `const` and a qualifier for the GPU.
    pub fn device_constants(&self) -> impl Iterator<Item = TokenId> {
        let stream = &self.stream;
        let declared = move |qualifier: TokenId| {
            let ends = |&at: &TokenId| {
                stream.is_any(at, &["=", "{", ";"]) || stream.is(at, "(") && stream.is_name(stream.previous(at))
            };
            let end = stream.following(qualifier).take(24).find(ends)?;
            let is_constant = || stream.head(end).any(|at| stream.is_any(at, &["const", "constexpr"]));
            let has_list = stream.is(end, "{") || stream.is(end, "=") && stream.is(stream.next(end), "{");
            let name = stream.preceding(end).find(|&at| !stream.is(at, "["));
            name.filter(|&name| has_list && stream.is_name(name) && is_constant())
        };
        self.occurrences_of(&["__device__", "__constant__"])
            .filter_map(declared)
    }

    /// The identifiers that pass a test, in a function that may run on the host.
    pub fn names_on_host(&self, is_wanted: impl Fn(&[u8]) -> bool) -> Vec<TokenId> {
        let stream = &self.stream;
        let has = |at: TokenId, words: &[&str]| self.bodies_headed_by(at, words).next().is_some();
        let names =
            (0..stream.count()).filter(|&at| stream.kind(at) == Kind::Identifier && is_wanted(stream.bytes(at)));
        names
            .filter(|&at| self.is_nested(at) && (has(at, &["__host__"]) || !has(at, ON_GPU)))
            .collect()
    }
}
