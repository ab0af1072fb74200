//! Picks the tokens whose statements are worth a parse. No pick says what the code means.

use rustc_hash::FxHashSet;

use super::braces::Brace;
use super::{Kind, Place, Syntax, TokenId, Tokens};

impl Syntax {
    /// The tokens of a watched word.
    pub fn occurrences(&self, word: &str) -> &[TokenId] {
        self.marks.of_word(self.stream.vocabulary.word(word.as_bytes()))
    }

    pub fn occurrences_of<'a>(&'a self, words: &'a [&str]) -> impl Iterator<Item = TokenId> + 'a {
        words.iter().flat_map(|word| self.occurrences(word)).copied()
    }

    /// The open brace of each outermost initializer list, unless its statement declares numbers or pointers.
    pub fn initializer_lists(&self) -> Vec<TokenId> {
        const NUMBERS: &[&str] = &["bool", "char", "short", "int", "long", "unsigned", "float", "double"];
        let stream = &self.stream;
        let declares_numbers = |open: TokenId| {
            let mut before = stream
                .preceding(open)
                .take(16)
                .skip_while(|&at| stream.is_any(at, &["=", "["]));
            let (name, last, earlier) = (before.next(), before.next(), before.next());
            stream.is_name(name)
                && (stream.is_any(last, NUMBERS) || stream.is(last, "*") && stream.is_any(earlier, NUMBERS))
        };
        let (mut lists, mut done) = (Vec::new(), 0);
        for &at in &self.marks.braces {
            let may_be_list = at >= done && !stream.is(stream.next(at), "}");
            if may_be_list && self.may_open_list(at) && stream.brace(at) == Some(Brace::List) {
                let is_row = stream
                    .parent(at)
                    .is_some_and(|open| stream.brace(open) == Some(Brace::List))
                    && stream.is_any(stream.previous(at), &["{", ","]);
                if declares_numbers(at) {
                    done = stream.end_of(at);
                } else if !is_row {
                    lists.push(at);
                }
            }
        }
        lists
    }

    /// Most braces close after a semicolon, and need no closer look.
    fn may_open_list(&self, open: TokenId) -> bool {
        !self.stream.is(self.stream.previous(self.stream.end_of(open)), ";")
    }

    /// Each of some operators that stands beside an identifier that passes a test, or beside its subscript, or
    /// after the brackets in which it is dereferenced.
    pub fn operators_beside(&self, is_wanted: impl Fn(&[u8]) -> bool, operators: &[&str]) -> Vec<TokenId> {
        let stream = &self.stream;
        let beside = |name: TokenId| {
            let after = std::iter::successors(stream.next(name), |&at| stream.after(at));
            let before = std::iter::successors(stream.previous(stream.operand_around(name).first), |&at| {
                stream.previous(at)
            });
            [
                after.take(8).find(|&at| !stream.is_any(at, &["[", "(", ")"])),
                before.take(8).find(|&at| !stream.is_any(at, &["(", "*"])),
                (stream.parent(name))
                    .filter(|&open| stream.is(stream.previous(open), "*"))
                    .and_then(|open| stream.after(open)),
            ]
        };
        let names =
            (0..stream.count()).filter(|&at| stream.kind(at) == Kind::Identifier && is_wanted(stream.bytes(at)));
        let names = names.filter(|&name| stream.place(name) != Place::Head);
        names
            .flat_map(beside)
            .flatten()
            .filter(|&at| stream.is_any(at, operators))
            .collect()
    }

    /// Each of some operators that stands near what may be a cast to one of some watched types.
    pub fn operators_at_casts(&self, types: &[&str], operators: &[&str]) -> Vec<TokenId> {
        let stream = &self.stream;
        let beside = |name: TokenId| {
            let last = stream.next(name).filter(|&at| stream.is_any(at, &[")", ">", "("]))?;
            let whole = stream.parent(name).filter(|_| stream.is(last, ")")).unwrap_or(name);
            let near = stream.following(whole).take(8).chain(stream.preceding(whole).take(3));
            Some(near.filter(|&at| stream.is_any(at, operators)))
        };
        self.occurrences_of(types).filter_map(beside).flatten().collect()
    }

    /// The identifiers that pass a test, and stand as the type of a declaration or start its value.
    pub fn in_declarations(&self, is_wanted: impl Fn(&[u8]) -> bool) -> Vec<TokenId> {
        let stream = &self.stream;
        let may_give_type = |name: TokenId| {
            let is_value = stream.is_any(stream.previous(stream.operand_around(name).first), &["=", ":"]);
            is_value || stream.is_name(stream.next(name)) || stream.is_any(stream.next(name), &["&", "*", ">", "const"])
        };
        let names =
            (0..stream.count()).filter(|&at| stream.kind(at) == Kind::Identifier && is_wanted(stream.bytes(at)));
        names
            .filter(|&name| stream.place(name) != Place::Head && may_give_type(name))
            .collect()
    }

    /// The names that some code may declare for the code after it: its macros, and those outside its brackets.
    pub fn declared_in(&self, tokens: Tokens) -> impl Iterator<Item = TokenId> {
        let stream = &self.stream;
        let around = stream.parent(tokens.first);
        let is_outermost = move |at: TokenId| {
            let is_enumerator = |open| stream.brace(open) == Some(Brace::Enum) && stream.parent(open) == around;
            stream.parent(at) == around || stream.parent(at).is_some_and(is_enumerator)
        };
        tokens
            .iter()
            .filter(move |&at| stream.is_name(at))
            .filter(move |&at| match stream.place(at) {
                Place::Code => is_outermost(at) && stream.may_declare(at),
                Place::Head => stream.may_declare(at),
                Place::Body => false,
            })
    }

    /// Each `<<<` that has spaces in its brackets, or braces between them.
    pub fn odd_launches(&self) -> Vec<TokenId> {
        let stream = &self.stream;
        let is_usual = |open: TokenId, close: Tokens| {
            stream.is(open, "<<<")
                && stream.span(close).range().len() == 3
                && !(open..close.first).any(|at| stream.is(at, "{"))
        };
        let launches = self.marks.launches.iter().copied();
        launches
            .filter(|&open| {
                !stream
                    .launch_close(open)
                    .map_or(stream.is(open, "<<<"), |close| is_usual(open, close))
            })
            .collect()
    }

    /// The tokens outside directives that have one of some names.
    pub fn names_in_code(&self, names: &FxHashSet<&[u8]>) -> Vec<TokenId> {
        let stream = &self.stream;
        let is_wanted =
            |&at: &TokenId| stream.is_name(at) && stream.place(at) == Place::Code && names.contains(stream.bytes(at));
        if names.is_empty() {
            Vec::new()
        } else {
            (0..stream.count()).filter(is_wanted).collect()
        }
    }

    /// Whether the declaration that a specifier starts gets to a value, a size or its end before any parameters.
    pub fn starts_variable(&self, specifier: TokenId) -> bool {
        let stream = &self.stream;
        let ends = ["=", "[", ";", "(", "{", "operator", "template"];
        let end = stream
            .following(specifier)
            .take(64)
            .find(|&at| stream.is_any(at, &ends));
        stream.is_any(end, &ends[..3])
    }

    /// Where code uses a macro, itself or through others, in order.
    pub fn uses_of_macro(&self, name: TokenId) -> Vec<TokenId> {
        let (stream, names) = (&self.stream, self.macros_leading_to(name));
        let is_use =
            |&at: &TokenId| stream.is_name(at) && stream.place(at) == Place::Code && names.contains(&stream.bytes(at));
        (name..stream.count()).filter(is_use).collect()
    }

    /// A macro's name, and those of the later macros that use it or each other.
    pub fn macros_leading_to(&self, name: TokenId) -> Vec<&[u8]> {
        let mut names = vec![self.stream.bytes(name)];
        for (name, body) in self
            .outline()
            .directives
            .iter()
            .filter_map(|it| it.macro_name().zip(it.body))
        {
            if body
                .iter()
                .any(|at| self.stream.is_name(at) && names.contains(&self.stream.bytes(at)))
            {
                names.push(self.stream.bytes(name));
            }
        }
        names
    }

    /// The code that may see what a macro declares where a token uses it: a block, a class, or a function.
    pub fn reach_of_use(&self, token: TokenId) -> Option<Tokens> {
        let stream = &self.stream;
        let open = stream.parent(token)?;
        let mut body = std::iter::once(open).chain(stream.following(open).take(64));
        let end = body.find(|&at| stream.is_any(at, &["{", ";"]))?;
        let first = if stream.brace(open) == Some(Brace::Class) {
            open
        } else {
            token
        };
        Some(Tokens::new(first, stream.end_of(end)))
    }

    /// The first token in code of each unwatched name that passes a test.
    pub fn unlisted_names(&self, is_wanted: fn(&[u8]) -> bool) -> Vec<TokenId> {
        let (stream, mut seen) = (&self.stream, FxHashSet::default());
        let is_unlisted = |&at: &TokenId| {
            stream.kind(at) == Kind::Identifier && stream.word(at) == Default::default() && is_wanted(stream.bytes(at))
        };
        // A directive may test for it, or paste it.
        let first = (0..stream.count())
            .filter(is_unlisted)
            .filter(|&at| seen.insert(stream.bytes(at)));
        first.filter(|&at| stream.place(at) == Place::Code).collect()
    }

    pub fn is_optional_include(&self, path: TokenId) -> bool {
        let (outline, test) = (self.outline(), format!("#if__has_include({})", self.stream.text(path)));
        outline
            .branch(path)
            .is_some_and(|branch| self.stream.spelling(outline.opening(branch).tokens) == test)
    }

    /// The number literals with one of some values.
    pub fn integers(&self, values: &[u64]) -> Vec<TokenId> {
        let is_wanted = |&at: &TokenId| self.stream.integer(at).is_some_and(|value| values.contains(&value));
        (0..self.stream.count()).filter(is_wanted).collect()
    }

    /// Each of some words that stands after `::`.
    pub fn qualified(&self, words: &[&str]) -> Vec<TokenId> {
        let names = self.marks.scopes.iter().filter_map(|&colons| self.stream.next(colons));
        names.filter(|&name| self.stream.is_any(name, words)).collect()
    }

    /// Each name that passes a test, and stands right after one of some namespaces.
    pub fn members_of(&self, namespaces: &[&str], is_wanted: impl Fn(&[u8]) -> bool) -> Vec<TokenId> {
        let stream = &self.stream;
        let colons = self.marks.scopes.iter();
        let names = colons.filter_map(|&at| {
            stream
                .next(at)
                .filter(|_| stream.is_any(stream.previous(at), namespaces))
        });
        names.filter(|&name| is_wanted(stream.bytes(name))).collect()
    }

    /// Each `operator` before one of some symbols, unless it is a member or a template.
    pub fn free_operators(&self, symbols: &[&str]) -> Vec<TokenId> {
        let stream = &self.stream;
        let is_free = |&keyword: &TokenId| {
            stream.is_at_namespace_scope(keyword)
                && stream.is_any(stream.next(keyword), symbols)
                && !stream.is(stream.previous(keyword), "::")
                && !stream.is(stream.statement_start(keyword), "template")
        };
        self.occurrences("operator").iter().copied().filter(is_free).collect()
    }

    /// Each of some words that stands before `(`.
    pub fn calls_of(&self, words: &[&str]) -> Vec<TokenId> {
        let stream = &self.stream;
        let is_called =
            |&at: &TokenId| stream.kind(at + 1) == Kind::Open && stream.is_any(at, words) && stream.is(at + 1, "(");
        (0..stream.count().saturating_sub(1)).filter(is_called).collect()
    }

    /// Each of some words that stands after `.` or `->`.
    pub fn fields(&self, words: &[&str]) -> Vec<TokenId> {
        let is_wanted = |&at: &TokenId| self.follows_dot(at) && self.stream.is_any(at, words);
        (0..self.stream.count()).filter(is_wanted).collect()
    }

    /// Each of some words that may end the type of a cast, or of a variable that a lone operand initializes.
    pub fn conversion_targets(&self, words: &[&str]) -> Vec<TokenId> {
        let stream = &self.stream;
        let starts_operand = |at: TokenId| stream.is_name(at) || stream.is_any(at, &["(", "*"]);
        let is_target = |word: TokenId| {
            let next = stream.next(word)?;
            let second = stream.next(next)?;
            Some(match stream.bytes(next) {
                b"(" | b")" => starts_operand(second),
                b">" => stream.is(second, "("),
                _ => {
                    let value = stream.next(second).filter(|_| stream.is(second, "="))?;
                    starts_operand(value) && stream.is_any(stream.next(value), &[";", "[", ".", "->"])
                }
            })
        };
        let is_wanted = |&at: &TokenId| is_target(at) == Some(true) && stream.is_any(at, words);
        (0..stream.count()).filter(is_wanted).collect()
    }
}
