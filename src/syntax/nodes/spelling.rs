//! What a node's tokens say that its tree doesn't: its place in a directive, its layout, and macros in it.

use std::borrow::Cow;

use crate::edit::Span;
use crate::syntax::{DirectiveKind, Kind, Node, Place, Tokens};

impl<'a> Node<'a> {
    /// Whether it has an assignment to an element of an array.
    pub fn has_store(self) -> bool {
        let syntax = self.syntax;
        let is_store =
            |at| syntax.is(at, "]") && syntax.is_any(syntax.next(at), &["=", "+=", "-=", "*=", "|=", "^=", "&="]);
        self.tokens().iter().any(is_store)
    }

    /// The first names in it with some spelling. Only their statements are parsed.
    pub fn spelled(self, name: &str, most: usize) -> Vec<Self> {
        let tokens = self.syntax.spelled_in(name.as_bytes(), self.tokens());
        tokens.filter_map(|at| self.syntax.node_at(at)).take(most).collect()
    }

    /// Whether it is made of numbers and arithmetic alone.
    pub fn is_literal(self) -> bool {
        let syntax = self.syntax;
        self.tokens()
            .iter()
            .all(|at| syntax.kind(at) == Kind::Number || syntax.is_any(at, &["-", "+", "*", "/", "(", ")"]))
    }

    /// The lexer makes one token of a long run of numbers. These are the values that a literal stands for.
    pub fn values(self) -> Vec<Span> {
        let (span, text) = (self.span(), self.syntax.source.text());
        if self.tokens().iter().all(|at| !self.syntax.bytes(at).contains(&b',')) || !self.is_literal() {
            return vec![span];
        }
        let mut start = span.start();
        let value = |part: &[u8]| {
            let first = start + part.len() - part.trim_ascii_start().len();
            start += part.len() + 1;
            Span::new(first, first + part.trim_ascii().len())
        };
        text[span.range()].split(|&byte| byte == b',').map(value).collect()
    }

    /// The kind of the directive that it is a part of.
    pub fn directive(self) -> Option<DirectiveKind> {
        let first = self.first_token();
        (self.syntax.place(first) != Place::Code).then(|| Some(self.syntax.outline.directive(first)?.kind))?
    }

    pub fn is_in_macro(self) -> bool {
        self.directive() == Some(DirectiveKind::Define)
    }

    /// Whether it is in a condition, or after `#undef`.
    pub fn is_tested(self) -> bool {
        matches!(
            self.directive(),
            Some(DirectiveKind::If | DirectiveKind::Elif | DirectiveKind::Undef)
        )
    }

    /// Whether a header's name stands under a `__has_include` of it.
    pub fn is_optional_include(self) -> bool {
        self.syntax.is_optional_include(self.first_token())
    }

    pub fn is_macro_parameter(self) -> bool {
        self.tokens()
            .single()
            .is_some_and(|only| self.syntax.macro_parameter(only).is_some())
    }

    /// Whether a macro's caller has a say in what this name is.
    pub fn may_be_argument(self) -> bool {
        let is_argument = |at| self.syntax.macro_parameter(at).is_some() || self.syntax.is(at, "__VA_ARGS__");
        self.is_name() && self.tokens().iter().any(is_argument)
    }

    /// Whether it is all that a macro stands for.
    pub fn is_whole_macro(self) -> bool {
        let directive = self.syntax.outline.directive(self.first_token());
        self.is_in_macro() && directive.is_some_and(|it| it.body == Some(self.tokens()))
    }

    /// The body of the macro that this names, if it is one expression or type and there are no parameters.
    pub fn macro_body(self) -> Option<Self> {
        let directive = self.syntax.outline.directive(self.first_token())?;
        let body = directive.body.filter(|body| body.first == self.first_token() + 1)?;
        self.syntax.node_of(body)
    }

    /// Each token as it reads once translated, for comparing code whatever its layout.
    pub fn hip_words(self) -> Vec<String> {
        let syntax = self.syntax;
        let word = |at| match syntax.entry(at).name() {
            Some(_) => syntax.entry(at).hip_text().to_owned(),
            None => syntax.text(at).into_owned(),
        };
        self.tokens().iter().map(word).collect()
    }

    /// The name of the macro whose body it is in.
    pub fn macro_name(self) -> Option<Cow<'a, str>> {
        Some(self.syntax.text(self.syntax.outline.macro_at(self.first_token())?))
    }

    /// Where the macro that this names uses one of its parameters.
    pub fn parameter_uses(self, index: usize) -> impl Iterator<Item = Self> {
        let body = self.syntax.outline.body_at(self.first_token());
        let uses = body
            .into_iter()
            .flat_map(Tokens::iter)
            .filter(move |&at| self.syntax.macro_parameter(at) == Some(index));
        uses.filter_map(move |at| self.syntax.node_at(at))
    }

    /// Whether the macro that this names stands for several items of a list.
    pub fn expands_to_list(self) -> bool {
        let syntax = self.syntax;
        let body = syntax.outline.body_at(self.first_token());
        body.into_iter()
            .flat_map(Tokens::iter)
            .any(|at| syntax.parent(at).is_none() && syntax.is_any(at, &[",", "__VA_ARGS__"]))
    }

    /// The macros among a declaration's specifiers, up to its name.
    pub fn macros_before(self, name: Self) -> impl Iterator<Item = Cow<'a, str>> {
        let syntax = self.syntax;
        let before = self.first_token()..name.first_token();
        before
            .filter(|&at| syntax.is_name(at) && syntax.is_specifier_macro(at))
            .map(|at| syntax.text(at))
    }

    /// Whether a macro would take it for several arguments: it has a comma outside round brackets.
    pub fn has_bare_comma(self) -> bool {
        let (syntax, tokens) = (self.syntax, self.tokens());
        let is_bare = |comma| {
            syntax
                .ancestors(comma)
                .take_while(|&open| open >= tokens.first)
                .all(|open| !syntax.is(open, "("))
        };
        tokens.iter().any(|at| syntax.is(at, ",") && is_bare(at))
    }

    /// Whether the branches of a conditional in a list hold different numbers of its commas.
    pub fn varies_in_length(self) -> bool {
        let (syntax, outline) = (self.syntax, &self.syntax.outline);
        let own = self.part(",").map_or(syntax.parent(self.first_token()), |comma| {
            syntax.parent(comma.first_token())
        });
        let is_separator = |&at: &usize| syntax.is(at, ",") && syntax.parent(at) == own;
        let commas = |&branch: &usize| {
            outline
                .body(branch)
                .map_or(0, |body| body.iter().filter(is_separator).count())
        };
        outline
            .directives_in(self.tokens())
            .iter()
            .filter_map(|directive| directive.conditional)
            .any(
                |id| match outline.conditionals[id].branches.iter().map(commas).collect::<Vec<_>>()[..] {
                    [only] => only > 0,
                    ref counts => counts.iter().any(|&count| count != counts[0]),
                },
            )
    }

    /// Whether it holds a string or a character, which no fix may copy.
    pub fn has_quotes(self) -> bool {
        self.tokens().iter().any(|at| {
            matches!(
                self.syntax.kind(at),
                Kind::String | Kind::Character | Kind::Unterminated
            )
        })
    }

    /// Whether a statement stands after `else` or `do`, which are in no statement's tree.
    pub fn follows(self, keyword: &str) -> bool {
        self.syntax.is(self.syntax.previous(self.first_token()), keyword)
    }

    pub fn is_followed_by(self, keyword: &str) -> bool {
        self.syntax.is(self.syntax.next(self.tokens().last), keyword)
    }

    pub fn has_comment(self) -> bool {
        let (syntax, tokens) = (self.syntax, self.tokens());
        let gap = |at| &syntax.source.text()[syntax.span(at).end()..syntax.span(at + 1).start()];
        (tokens.first..tokens.last).any(|at| gap(at).contains(&b'/'))
    }

    pub fn is_before_blank(self) -> bool {
        matches!(
            self.syntax.source.text().get(self.span().end()),
            Some(b' ' | b'\n' | b'\r')
        )
    }

    /// What lies from its start to the start of a later node.
    pub fn until(self, later: Self) -> Tokens {
        Tokens::new(self.first_token(), later.first_token().saturating_sub(1))
    }

    /// What lies from its start to the end of a later node.
    pub fn through(self, later: Self) -> Tokens {
        Tokens::new(self.first_token(), later.tokens().last)
    }

    /// The whole directive that it is in, or else itself.
    pub fn line(self) -> Tokens {
        self.syntax
            .outline
            .directive(self.first_token())
            .map_or(self.tokens(), |directive| directive.tokens)
    }
}
