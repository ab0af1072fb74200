//! Nodes of a file's tree, and the queries' matches on them.
//!
//! Each statement is parsed by itself. A node's parent and children lead from one statement's tree into the
//! next, so a rule sees the whole function or class around it.

use std::borrow::Cow;

use crate::edit::Span;
use crate::names::{Entry, Word};
use crate::syntax::parsing::piece::{Extent, Piece};
use crate::syntax::parsing::shape::{Depth, Index, Raw, RawMatch};
use crate::syntax::queries::query::Pattern;
use crate::syntax::{BranchId, Kind, Place, Syntax, TokenId, Tokens, Trigger};

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub(in crate::syntax) syntax: &'a Syntax,
    piece: &'a Piece,
    index: Index,
}

#[derive(Clone, Copy)]
pub struct Match<'a> {
    /// The capture that every pattern has.
    pub at: Node<'a>,
    raw: &'a RawMatch,
    pattern: &'static Pattern,
}

impl Syntax {
    /// The tree of a macro's body, if that is one expression or type.
    pub fn node_of(&self, body: Tokens) -> Option<Node<'_>> {
        let roots = std::iter::successors(self.node_at(body.first), |node| node.near_parent());
        roots.last().filter(|root| root.tokens() == body && !root.has_error())
    }

    /// The smallest node that holds a token.
    pub fn node_at(&self, token: TokenId) -> Option<Node<'_>> {
        let piece = self.piece_at(token)?;
        Some(Node {
            syntax: self,
            piece,
            index: piece.leaf_of(token)?,
        })
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.is_in_file_of(*other) && self.tokens() == other.tokens() && self.kind() == other.kind()
    }
}

impl From<Node<'_>> for Tokens {
    fn from(node: Node) -> Self {
        node.tokens()
    }
}

impl From<Node<'_>> for Span {
    fn from(node: Node) -> Self {
        node.span()
    }
}

/// What a node is by itself.
impl<'a> Node<'a> {
    fn raw(self) -> &'a Raw {
        &self.piece.shape.nodes[usize::from(self.index)]
    }

    /// As the grammar names it.
    pub fn kind(self) -> &'static str {
        self.raw().kind
    }

    /// The field of its parent that it fills.
    pub fn role(self) -> &'static str {
        self.raw().field.unwrap_or_default()
    }

    pub fn tokens(self) -> Tokens {
        let slot = |index: Index| self.piece.slots[usize::from(index)];
        Tokens::new(slot(self.raw().first_slot).first, slot(self.raw().last_slot).last)
    }

    pub fn first_token(self) -> TokenId {
        self.tokens().first
    }

    pub fn span(self) -> Span {
        self.syntax.span(self.tokens())
    }

    /// Without layout or comments.
    pub fn text(self) -> Cow<'a, str> {
        let syntax = self.syntax;
        self.tokens()
            .single()
            .map_or_else(|| syntax.spelling(self.tokens()).into(), |only| syntax.text(only))
    }

    /// As the file has it.
    pub fn source(self) -> &'a [u8] {
        &self.syntax.source.text()[self.span().range()]
    }

    pub fn word(self) -> Word {
        self.tokens()
            .single()
            .map(|only| self.syntax.word(only))
            .unwrap_or_default()
    }

    /// What the tables say about it, if it is a name.
    pub fn entry(self) -> &'a Entry {
        self.syntax.vocabulary.get(self.word())
    }

    pub fn integer(self) -> Option<u64> {
        self.syntax.integer(self.tokens().single()?)
    }

    pub fn branch(self) -> Option<BranchId> {
        self.syntax.outline.branch(self.first_token())
    }

    /// Whether there is a directive in it. Its tree then shows one branch of each conditional.
    pub fn has_directive(self) -> bool {
        self.syntax.outline.has_directive_in(self.tokens())
    }

    /// Whether one of its tokens has some spelling. Nothing is parsed for the answer.
    pub fn has_word(self, word: &str) -> bool {
        self.tokens().iter().any(|token| self.syntax.is(token, word))
    }

    pub fn has_error(self) -> bool {
        self.raw().has_error
    }

    /// Whether the statement around it has a syntax error, or was too long to parse.
    pub fn is_in_unread_code(self) -> bool {
        let is_statement_unread = || self.piece.is_folded && self.group_around().is_none_or(Self::is_in_unread_code);
        self.piece.is_fragment || self.piece.shape.has_error || is_statement_unread()
    }

    pub fn is_in_file_of(self, other: Self) -> bool {
        std::ptr::eq(self.syntax, other.syntax)
    }

    pub fn is_in(self, syntax: &Syntax) -> bool {
        std::ptr::eq(self.syntax, syntax)
    }

    pub fn contains(self, other: Self) -> bool {
        let (own, other_tokens) = (self.tokens(), other.tokens());
        self.is_in_file_of(other) && own.contains(other_tokens.first) && own.contains(other_tokens.last)
    }
}

/// The ways to other nodes.
impl<'a> Node<'a> {
    fn at(self, index: Index) -> Self {
        Self { index, ..self }
    }

    /// Within its own statement. None for the statement itself.
    pub fn near_parent(self) -> Option<Self> {
        let in_statement = || self.piece.is_folded.then(|| self.group_around())?;
        self.raw().parent.map(|index| self.at(index)).or_else(in_statement)
    }

    pub fn parent(self) -> Option<Self> {
        self.near_parent().or_else(|| self.group_around())
    }

    /// The list or body that holds its piece.
    fn group_around(self) -> Option<Self> {
        let (syntax, first) = (self.syntax, self.piece.tokens().first);
        let bracket = self
            .syntax
            .node_at(syntax.parent(first).filter(|_| syntax.place(first) != Place::Head)?)?;
        Some(bracket.near_parent().unwrap_or(bracket))
    }

    /// The node that a folded item really is.
    fn unfolded(self) -> Self {
        let first = self.first_token();
        let piece = self
            .raw()
            .is_folded
            .then(|| self.syntax.piece(first, first, Extent::Whole))
            .flatten();
        piece
            .filter(|piece| !piece.shape.nodes.is_empty())
            .map_or(self, |piece| Self {
                piece,
                index: 0,
                ..self
            })
    }

    pub fn ancestors(self) -> impl Iterator<Item = Self> + use<'a> {
        std::iter::successors(self.parent(), |node| node.parent())
    }

    /// The nodes around it in its own statement.
    pub fn near_ancestors(self) -> impl Iterator<Item = Self> + use<'a> {
        std::iter::successors(self.near_parent(), |node| node.near_parent())
    }

    /// Its children in its own statement, with keywords and punctuation.
    pub fn parts(self) -> impl Iterator<Item = Self> + use<'a> {
        self.raw_parts().map(Self::unfolded)
    }

    fn raw_parts(self) -> impl Iterator<Item = Self> + use<'a> {
        let within = move |index: Index| (index < self.raw().end).then(|| self.at(index));
        std::iter::successors(within(self.index + 1), move |part| within(part.raw().end))
    }

    /// Itself and all the nodes in it, but not those in a body or a long list.
    pub fn descendants(self) -> impl Iterator<Item = Self> + use<'a> {
        let mut waiting = vec![(self, self.index..self.raw().end)];
        std::iter::from_fn(move || {
            loop {
                let (root, rest) = waiting.last_mut()?;
                let Some(node) = rest.next().map(|index| root.at(index)) else {
                    waiting.pop();
                    continue;
                };
                let item = node.unfolded();
                if !std::ptr::eq(item.piece, node.piece) {
                    rest.start = node.raw().end;
                    waiting.push((item, 1..item.raw().end));
                }
                return Some(item);
            }
        })
    }

    /// Itself and all the nodes in it, those in its blocks too, up to a limit on their number. Lambdas are left out.
    pub fn all_nodes(self, limit: usize) -> Option<Vec<Self>> {
        let (mut nodes, mut waiting) = (Vec::new(), vec![self]);
        while let Some(node) = waiting.pop() {
            nodes.push(node);
            if nodes.len() > limit {
                return None;
            } else if node.kind() != "lambda_expression" {
                waiting.extend(node.children().into_iter().rev());
            }
        }
        Some(nodes)
    }

    pub fn field(self, name: &str) -> Option<Self> {
        self.raw_parts().find(|part| part.role() == name).map(Self::unfolded)
    }

    pub fn part(self, kind: &str) -> Option<Self> {
        self.raw_parts()
            .find(|part| part.kind() == kind && !part.raw().is_folded)
    }

    /// Its named children. Those of a body or a long list are parsed now, in every branch.
    pub fn children(self) -> Vec<Self> {
        let (syntax, tokens) = (self.syntax, self.tokens());
        let is_group = syntax.partner(tokens.first) == Some(tokens.last) && self.raw().end == self.index + 3;
        if !is_group || !syntax.is_cut(tokens.first) {
            return self.parts().filter(|part| part.raw().is_named).collect();
        }
        self.children_from(tokens.first + 1).collect()
    }

    /// Those of a body or a long list, from the one that starts at a token. Each is parsed when it is reached.
    pub(in crate::syntax) fn children_from(self, mut at: TokenId) -> impl Iterator<Item = Self> + use<'a> {
        let (syntax, close) = (self.syntax, self.tokens().last);
        let pieces = std::iter::from_fn(move || {
            while at < close && (syntax.kind(at) == Kind::DirectiveStart || syntax.is_any(at, &[",", "else", "do"])) {
                let directive = syntax.outline.directive(at).filter(|it| it.tokens.first == at);
                at = directive.map_or(at, |it| it.tokens.last) + 1;
            }
            let piece = (at < close).then(|| self.syntax.piece(at, at, Extent::Whole))??;
            at = at.max(piece.tokens().last) + 1;
            Some(piece)
        });
        let nodes = pieces.flat_map(move |piece| {
            (0..piece.shape.nodes.len() as Index).map(move |index| Self { piece, index, ..self })
        });
        nodes.filter(|node| node.raw().parent.is_none() && node.raw().is_named)
    }

    /// Where the statement after its own starts.
    pub(in crate::syntax) fn after_statement(self) -> TokenId {
        self.piece.tokens().last + 1
    }

    /// A query's matches whose `@at` starts or ends with this node, which is a leaf.
    pub fn matches(self, query: &'static str) -> impl Iterator<Item = Match<'a>> + use<'a> {
        let joined = self.syntax.queries.of(self.piece.grammar);
        let depth = if joined.structural.contains(query) {
            Depth::Ancestors
        } else {
            Depth::Leaf
        };
        let all = self
            .piece
            .shape
            .matches(self.raw().first_slot, joined, depth)
            .iter()
            .flat_map(move |raw| {
                let (at, patterns) = (self.at(raw.at), &joined.patterns[raw.pattern]);
                patterns
                    .iter()
                    .filter(move |it| it.query == query)
                    .map(move |pattern| Match { at, raw, pattern })
            });
        all.filter(Match::is_spelled_right)
    }
}

impl<'a> Match<'a> {
    /// None for a capture that this pattern lacks, or that a macro leaves to its caller.
    pub fn get(&self, capture: &str) -> Option<Node<'a>> {
        self.raw
            .captures
            .iter()
            .find(|(name, _)| *name == capture)
            .map(|&(_, index)| self.at.at(index).unfolded())
    }

    pub fn captures(&self) -> impl Iterator<Item = &'static str> {
        self.raw.captures.iter().map(|&(name, _)| name)
    }

    pub fn nodes(&self) -> impl Iterator<Item = Node<'a>> {
        self.raw.captures.iter().map(|&(_, index)| self.at.at(index))
    }

    /// The same for one match, however it was reached.
    pub fn identity(&self) -> (Tokens, usize, Option<Tokens>) {
        (
            self.at.tokens(),
            self.raw.pattern,
            self.nodes().last().map(Node::tokens),
        )
    }

    pub fn query(&self) -> &'static str {
        self.pattern.query
    }

    pub fn trigger(&self) -> &'static Trigger {
        &self.pattern.trigger
    }

    fn is_spelled_right(&self) -> bool {
        #[cfg(test)]
        if crate::syntax::MUTED.get() == Some((self.pattern.query, self.pattern.text)) {
            return false;
        }
        let passes = |(capture, spellings): &(&str, Vec<&str>)| {
            self.get(capture).is_some_and(|node| spellings.contains(&&*node.text()))
        };
        self.pattern.spellings.iter().all(passes)
    }
}
