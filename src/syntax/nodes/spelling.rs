//! What a node's tokens say that its tree doesn't: its place in a directive, its layout, and macros in it.

use std::borrow::Cow;

use crate::edit::Span;
use crate::syntax::{DirectiveKind, Kind, Node, Place, Tokens};

impl<'a> Node<'a> {
    /// Whether it has an assignment to an element of an array.
    pub fn has_store(self) -> bool {
        let stream = &self.syntax.stream;
        let is_store =
            |at| stream.is(at, "]") && stream.is_any(stream.next(at), &["=", "+=", "-=", "*=", "|=", "^=", "&="]);
        self.tokens().iter().any(is_store)
    }

    /// Whether it is made of numbers and arithmetic alone.
    pub fn is_literal(self) -> bool {
        let stream = &self.syntax.stream;
        self.tokens()
            .iter()
            .all(|at| stream.kind(at) == Kind::Number || stream.is_any(at, &["-", "+", "*", "/", "(", ")"]))
    }

    /// The lexer makes one token of a long run of numbers. These are the values that a literal stands for.
    pub fn values(self) -> Vec<Span> {
        let (span, text) = (self.span(), self.syntax.stream.source.text());
        if self
            .tokens()
            .iter()
            .all(|at| !self.syntax.stream.bytes(at).contains(&b','))
            || !self.is_literal()
        {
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
        let first = self.tokens().first;
        (self.syntax.stream.place(first) != Place::Code).then(|| Some(self.syntax.outline().directive(first)?.kind))?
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
        self.syntax.is_optional_include(self.tokens().first)
    }

    pub fn is_macro_parameter(self) -> bool {
        self.tokens()
            .single()
            .is_some_and(|only| self.syntax.macro_parameter(only).is_some())
    }

    /// Whether a macro's caller has a say in what this name is.
    pub fn may_be_argument(self) -> bool {
        let is_argument = |at| self.syntax.macro_parameter(at).is_some() || self.syntax.stream.is(at, "__VA_ARGS__");
        self.is_name() && self.tokens().iter().any(is_argument)
    }

    /// Whether it is all that a macro stands for.
    pub fn is_whole_macro(self) -> bool {
        let directive = self.syntax.outline().directive(self.tokens().first);
        self.is_in_macro() && directive.is_some_and(|it| it.body == Some(self.tokens()))
    }

    /// The body of the macro that this names, if it is one expression or type and there are no parameters.
    pub fn macro_body(self) -> Option<Self> {
        let directive = self.syntax.outline().directive(self.tokens().first)?;
        let body = directive.body.filter(|body| body.first == self.tokens().first + 1)?;
        let roots = std::iter::successors(self.syntax.node_at(body.first), |node| node.near_parent());
        roots.last().filter(|root| root.tokens() == body && !root.has_error())
    }

    /// Each token as it reads once translated, for comparing code whatever its layout.
    pub fn hip_words(self) -> Vec<String> {
        let stream = &self.syntax.stream;
        let word = |at| match stream.entry(at).name() {
            Some(_) => stream.entry(at).hip_text().to_owned(),
            None => stream.text(at).into_owned(),
        };
        self.tokens().iter().map(word).collect()
    }

    /// The name of the macro whose body it is in.
    pub fn macro_name(self) -> Option<Cow<'a, str>> {
        Some(
            self.syntax
                .stream
                .text(self.syntax.outline().directive(self.tokens().first)?.macro_name()?),
        )
    }

    /// Where the macro that this names uses one of its parameters.
    pub fn parameter_uses(self, index: usize) -> impl Iterator<Item = Self> {
        let body = self
            .syntax
            .outline()
            .directive(self.tokens().first)
            .and_then(|directive| directive.body);
        let uses = body
            .into_iter()
            .flat_map(Tokens::iter)
            .filter(move |&at| self.syntax.macro_parameter(at) == Some(index));
        uses.filter_map(move |at| self.syntax.node_at(at))
    }

    /// Whether the macro that this names stands for several items of a list.
    pub fn expands_to_list(self) -> bool {
        let stream = &self.syntax.stream;
        let body = stream
            .outline
            .directive(self.tokens().first)
            .and_then(|directive| directive.body);
        body.into_iter()
            .flat_map(Tokens::iter)
            .any(|at| stream.parent(at).is_none() && stream.is_any(at, &[",", "__VA_ARGS__"]))
    }

    /// The macros among a declaration's specifiers, up to its name.
    pub fn macros_before(self, name: Self) -> impl Iterator<Item = Cow<'a, str>> {
        let stream = &self.syntax.stream;
        let before = self.tokens().first..name.tokens().first;
        before
            .filter(|&at| stream.is_name(at) && stream.is_specifier_macro(at))
            .map(|at| stream.text(at))
    }

    /// Whether a macro would take it for several arguments: it has a comma outside round brackets.
    pub fn has_bare_comma(self) -> bool {
        let (stream, tokens) = (&self.syntax.stream, self.tokens());
        let is_bare = |comma| {
            stream
                .ancestors(comma)
                .take_while(|&open| open >= tokens.first)
                .all(|open| !stream.is(open, "("))
        };
        tokens.iter().any(|at| stream.is(at, ",") && is_bare(at))
    }

    /// Whether the branches of a conditional in a list hold different numbers of its commas.
    pub fn varies_in_length(self) -> bool {
        let (stream, outline) = (&self.syntax.stream, self.syntax.outline());
        let own = self.part(",").map_or(stream.parent(self.tokens().first), |comma| {
            stream.parent(comma.tokens().first)
        });
        let is_separator = |&at: &usize| stream.is(at, ",") && stream.parent(at) == own;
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
                self.syntax.stream.kind(at),
                Kind::String | Kind::Character | Kind::Unterminated
            )
        })
    }

    /// Whether a statement stands after `else` or `do`, which are in no statement's tree.
    pub fn follows(self, keyword: &str) -> bool {
        self.syntax
            .stream
            .is(self.syntax.stream.previous(self.tokens().first), keyword)
    }

    pub fn is_followed_by(self, keyword: &str) -> bool {
        self.syntax
            .stream
            .is(self.syntax.stream.next(self.tokens().last), keyword)
    }

    pub fn has_comment(self) -> bool {
        let (stream, tokens) = (&self.syntax.stream, self.tokens());
        let gap = |at| &stream.source.text()[stream.span(at).end()..stream.span(at + 1).start()];
        (tokens.first..tokens.last).any(|at| gap(at).contains(&b'/'))
    }

    pub fn is_before_blank(self) -> bool {
        matches!(
            self.syntax.stream.source.text().get(self.span().end()),
            Some(b' ' | b'\n' | b'\r')
        )
    }

    /// What lies from its start to the start of a later node.
    pub fn until(self, later: Self) -> Tokens {
        Tokens::new(self.tokens().first, later.tokens().first.saturating_sub(1))
    }

    /// What lies from its start to the end of a later node.
    pub fn through(self, later: Self) -> Tokens {
        Tokens::new(self.tokens().first, later.tokens().last)
    }

    /// The whole directive that it is in, or else itself.
    pub fn line(self) -> Tokens {
        self.syntax
            .outline()
            .directive(self.tokens().first)
            .map_or(self.tokens(), |directive| directive.tokens)
    }
}
