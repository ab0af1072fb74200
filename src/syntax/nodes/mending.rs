//! What a repair needs to know of the tokens around a node, where macros keep the tree from showing it.

use std::collections::BTreeSet;

use bstr::ByteSlice;

use crate::edit::Span;
use crate::source::line_start;
use crate::syntax::clues::braces::Brace;
use crate::syntax::{DirectiveKind, Kind, Node, Place, Syntax, TokenId, Tokens};

impl Syntax {
    /// The smallest node that holds an offset.
    pub fn node_holding(&self, offset: usize) -> Option<Node<'_>> {
        let after = self.tokens.partition_point(|token| token.start() <= offset);
        self.node_at(after.checked_sub(1).filter(|&at| offset < self.span(at).end())?)
    }

    /// The directive that holds the first token from an offset on.
    pub fn directive_from(&self, offset: usize) -> Option<Tokens> {
        let first = self.tokens.partition_point(|token| token.start() < offset);
        Some(
            self.outline
                .directive(Some(first).filter(|&it| it < self.count())?)?
                .tokens,
        )
    }

    /// Where a declaration starts, with the pragmas and the lines of comment that stand right above it.
    pub fn start_with_preface(&self, declaration: Tokens) -> usize {
        let text = self.source.text();
        let pragma_before = |&first: &TokenId| {
            let pragma = self.outline.directive(first.checked_sub(1)?)?;
            (self.is(pragma.keyword(), "pragma") && self.bytes(pragma.tokens.last) != b"once")
                .then_some(pragma.tokens.first)
        };
        let first = std::iter::successors(Some(declaration.first), pragma_before).last();
        let mut start = self.span(first.unwrap_or(declaration.first)).start();
        for comment in self.comments[..self.comments.partition_point(|it| it.end() <= start)]
            .iter()
            .rev()
        {
            let (before, gap) = (
                &text[line_start(text, comment.start())..comment.start()],
                &text[comment.end()..start],
            );
            if !before.trim_ascii().is_empty() || !gap.trim_ascii().is_empty() || gap.find_iter("\n").count() > 1 {
                break;
            }
            start = comment.start();
        }
        start
    }

    pub fn defined_name(&self, definition: Tokens) -> Option<Node<'_>> {
        self.node_at(self.outline.macro_at(definition.first)?)
    }

    /// The names with some spelling, outside directives.
    pub fn namesakes(&self, name: &str) -> impl Iterator<Item = Node<'_>> {
        let tokens = self.spelled_in_code(&[name]);
        tokens.into_iter().filter_map(|token| self.node_at(token))
    }

    /// Whether a macro's body may declare a function with some name: a type stands before it, or a body after it.
    pub fn may_declare_in_macro(&self, name: &str) -> bool {
        self.spelled(&[name]).into_iter().any(|at| {
            let Some(open) = self
                .next(at)
                .filter(|&it| self.place(at) != Place::Code && self.is(it, "("))
            else {
                return false;
            };
            let before = self.previous(at);
            let follows_word = before.is_some_and(|it| self.kind(it) == Kind::Identifier && !self.is(it, "return"));
            let has_body = self.is(self.partner(open).and_then(|it| self.next(it)), "{");
            follows_word || self.is_any(before, &["*", "&", ">"]) || has_body
        })
    }

    /// The bodies of the macros with some name.
    pub fn macro_bodies(&self, name: &str) -> impl Iterator<Item = Option<Tokens>> {
        let directives = self.outline.directives.iter();
        directives
            .filter(move |it| self.is(it.macro_name(), name))
            .map(|it| it.body)
    }

    /// The names in some code.
    pub fn names(&self, code: Tokens) -> impl Iterator<Item = Node<'_>> {
        code.iter()
            .filter(|&at| self.is_name(at))
            .filter_map(|at| self.node_at(at))
    }

    /// The names that some statements declare in their own block.
    pub fn declared_by(&self, code: Tokens) -> impl Iterator<Item = Node<'_>> {
        let block = self.parent(code.first);
        let is_inner = move |it: &Node| {
            let mut groups = self.ancestors(it.first_token()).take_while(|&open| Some(open) != block);
            groups.any(|open| self.is_body(open) && self.brace(open) != Some(Brace::Enum))
                || it.near_ancestors().any(|it| it.kind() == "for_statement")
        };
        self.names(code).filter(move |it| it.is_declared() && !is_inner(it))
    }

    /// The names before round brackets at a namespace's level.
    pub fn free_functions(&self) -> impl Iterator<Item = Node<'_>> {
        let is_head = |&at: &TokenId| self.place(at) == Place::Code && self.is_name(at) && self.is(self.next(at), "(");
        let heads = (0..self.count())
            .filter(is_head)
            .filter(|&at| self.is_at_namespace_scope(at));
        heads.filter_map(|at| self.node_at(at))
    }

    /// The first name with some spelling, in a macro too.
    pub fn first_spelled(&self, name: &str) -> Option<Node<'_>> {
        self.node_at(*self.spelled(&[name]).first()?)
    }
}

impl Node<'_> {
    /// The first name with some spelling from this one on, in its statement.
    pub fn next_spelled(self, name: &str) -> Option<Self> {
        let (syntax, first) = (self.syntax, self.first_token());
        let mut rest = std::iter::once(first)
            .chain(syntax.following(first))
            .take_while(|&at| !syntax.is(at, ";"));
        self.syntax.node_at(rest.find(|&at| syntax.is(at, name))?)
    }

    /// For a macro that stands between a function's name and its parameters, that name, and the macro with its arguments.
    pub fn between_name_and_parameters(self) -> Option<(Span, Tokens)> {
        let (syntax, own) = (self.syntax, self.first_token());
        let name = syntax.previous(own).filter(|&name| syntax.is_name(name))?;
        let groups = Vec::from_iter(syntax.following(own).take_while(|&at| syntax.is(at, "(")));
        let last = syntax.previous(*groups.last()?)?;
        Some((syntax.span(syntax.operand_around(name).first), Tokens::new(own, last)))
    }

    /// For a word that follows others on its line, as in `__shared__ alignas(16)`: the first of those, and
    /// this one with its arguments.
    pub fn after_specifiers(self) -> Option<(Self, Tokens)> {
        let (syntax, own) = (self.syntax, self.first_token());
        let line = line_start(syntax.source.text(), self.span().start());
        let is_word = |&at: &TokenId| syntax.kind(at) == Kind::Identifier && syntax.span(at).start() >= line;
        let before = std::iter::successors(syntax.previous(own), |&at| syntax.previous(at));
        let first = before.take_while(is_word).last()?;
        let open = syntax.next(own).filter(|&at| syntax.is(at, "("));
        Some((
            syntax.node_at(first)?,
            Tokens::new(own, open.map_or(Some(own), |open| syntax.partner(open))?),
        ))
    }

    /// The last include above it that is outside all braces, and is compiled whenever it is.
    pub fn include_above(self) -> Option<Tokens> {
        let (syntax, outline, own) = (self.syntax, &self.syntax.outline, self.first_token());
        let includes = outline
            .directives
            .iter()
            .filter(|it| it.kind == DirectiveKind::Include)
            .map(|it| it.tokens);
        let is_sure = |at: TokenId| {
            outline
                .branch(at)
                .is_none_or(|it| outline.branches_around(own).any(|own| own == it))
        };
        let mut above = includes.filter(|it| it.last < own && syntax.parent(it.first).is_none());
        above.rfind(|it| is_sure(it.first))
    }

    /// For the name of a function, the first token of its declaration after any `template <…>`.
    pub fn declaration_start(self) -> TokenId {
        let (syntax, name) = (self.syntax, self.qualified().first_token());
        let is_border = |&at: &TokenId| syntax.is_any(at, &[";", "{", ":", ",", "="]) && !self.is_in_angles(at);
        let mut words = Vec::from_iter(syntax.preceding(name).take_while(|at| !is_border(at)));
        // A macro's body starts after its name and its parameters, and a declaration starts after any directive.
        let body = self.syntax.outline.body_at(name);
        let is_own = |at: TokenId| match body {
            Some(body) => body.contains(at),
            None => !self.syntax.outline.has_directive_in(Tokens::new(at, name)),
        };
        words.retain(|&at| is_own(at));
        let header = words.iter().find(|&&at| syntax.is(at, "template"));
        let after_header = header.and_then(|&at| syntax.next(syntax.closing_angle(syntax.next(at)?).unwrap_or(at)));
        after_header.or(words.last().copied()).unwrap_or(name).min(name)
    }

    /// Whether a token lies between angle brackets that close before this node.
    fn is_in_angles(self, token: TokenId) -> bool {
        let syntax = self.syntax;
        let between = syntax.following(token).take_while(|&at| at < self.first_token());
        let depths = between.scan(0, |depth, at| {
            *depth += i32::from(syntax.is(at, "<")) - i32::from(syntax.is(at, ">"));
            Some(*depth)
        });
        syntax.is_any(token, &[",", "="]) && depths.min().is_some_and(|it| it < 0)
    }

    /// For a statement, the code from it up to the next label of its block.
    pub fn until_label(self) -> Option<Tokens> {
        let (syntax, own) = (self.syntax, self.tokens());
        let is_label = |&at: &TokenId| {
            let starts_statement = syntax.is_any(syntax.previous(at), &[";", "}"]);
            syntax.is_any(at, &["case", "default"])
                || starts_statement && syntax.is_name(at) && syntax.is(syntax.next(at), ":")
        };
        let label = syntax.following(own.last).find(is_label)?;
        let code = Tokens::new(own.first, syntax.previous(label)?);
        (!self.syntax.outline.has_directive_in(Tokens::new(own.first, label))).then_some(code)
    }

    /// The code of its block that follows some token.
    pub fn rest_of_block(self, token: TokenId) -> Tokens {
        let syntax = self.syntax;
        let end = syntax.parent(self.first_token()).and_then(|open| syntax.partner(open));
        let last = end.unwrap_or(syntax.count() - 1);
        Tokens::new((token + 1).min(last), last)
    }

    /// Whether this name is the one that a declaration introduces.
    pub fn is_declared(self) -> bool {
        let introduces = |it: Node| match it.kind() {
            "reference_declarator"
            | "parenthesized_declarator"
            | "structured_binding_declarator"
            | "using_declaration" => true,
            "alias_declaration" | "enumerator" | "namespace_alias_definition" => self.role() == "name",
            _ => self.role() == "name" && it.field("body").is_some(),
        };
        self.role() == "declarator" || self.qualified().near_parent().is_some_and(introduces)
    }

    /// The names of the namespaces around it.
    pub fn namespaces(self) -> BTreeSet<String> {
        let around = self.ancestors().filter(|it| it.kind() == "namespace_definition");
        let names = around.filter_map(|it| it.field("name")).flat_map(Node::descendants);
        names
            .filter(|it| it.is_name())
            .map(|it| it.text().into_owned())
            .collect()
    }

    pub fn is_in_template(self) -> bool {
        self.enclosing("template_declaration").is_some()
    }

    /// The parameters' names of the templates around it, the outermost first. A nameless one is empty.
    pub fn template_parameters(self) -> Vec<String> {
        let mut lists = Vec::from_iter(self.ancestors().filter(|it| it.kind() == "template_declaration"));
        lists.reverse();
        let name = |it: Node| {
            let own = it.field("name").or(it.field("declarator")).unwrap_or(it);
            own.names().last().map(|it| it.text().into_owned())
        };
        let parameters = lists
            .into_iter()
            .filter_map(|it| it.field("parameters"))
            .flat_map(Node::children);
        parameters.map(|it| name(it).unwrap_or_default()).collect()
    }

    /// For a list of parameters, the words of each one's type.
    pub fn parameter_types(self) -> Vec<Vec<String>> {
        let words = |parameter: Node| {
            let name = parameter.descendants().find(|it| it.is_name() && it.is_declared());
            let end = parameter
                .part("=")
                .map_or(parameter.tokens().last + 1, |it| it.first_token());
            let tokens = (parameter.first_token()..end).filter(|&at| name.is_none_or(|it| it.first_token() != at));
            Vec::from_iter(tokens.map(|at| self.syntax.text(at).into_owned()))
        };
        self.children()
            .into_iter()
            .map(words)
            .filter(|it| *it != ["void"])
            .collect()
    }

    /// Whether the block that holds it has a lambda that copies what it captures.
    pub fn is_beside_copying_lambda(self) -> bool {
        let (syntax, own) = (self.syntax, self.tokens());
        let captures =
            |at: TokenId| !syntax.is_name(syntax.previous(at)) && !syntax.is_any(syntax.previous(at), &["]", ")"]);
        let copies =
            |at: TokenId| !syntax.is_any(syntax.next(at), &["]", "&", "["]) && !syntax.is(syntax.previous(at), "[");
        self.rest_of_block(own.last)
            .iter()
            .any(|at| syntax.is(at, "[") && captures(at) && copies(at))
    }
}
