//! Parses the code around a token, and keeps the result for as long as the file.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::excerpt::{Excerpt, Frame, Reading};
use super::shape::{Index, Shape};
use crate::syntax::clues::braces::Brace;
use crate::syntax::queries::query::Grammar;
use crate::syntax::{BranchId, DirectiveKind, Place, Syntax, TokenId, Tokens};

/// A parsed statement, element or directive.
pub struct Piece {
    key: Key,
    pub shape: Arc<Shape>,
    pub slots: Box<[Tokens]>,
    pub grammar: Grammar,
    /// It was taken out of a statement that did not parse.
    pub is_fragment: bool,
    /// It is an item that is folded in its statement.
    pub is_folded: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    tokens: Tokens,
    /// Each branch of a conditional in a statement gives another tree.
    branch: Option<BranchId>,
    extent: Extent,
}

/// How much of its statement a piece is. Each has its own frames.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Extent {
    Whole,
    /// An item of a group, in a statement that did not parse.
    Item,
    /// All that is left to parse of a statement.
    Operand,
}

/// All that has been parsed of a file.
#[derive(Default)]
pub struct Pieces {
    all: elsa::sync::FrozenVec<Box<Piece>>,
    places: Mutex<Places>,
}

/// Indices of pieces.
#[derive(Default)]
struct Places {
    by_key: FxHashMap<Key, usize>,
    /// Every lookup passes the braces around its name, and a statement's borders take long to find.
    by_brace: FxHashMap<TokenId, usize>,
}

impl Pieces {
    fn places(&self) -> MutexGuard<'_, Places> {
        self.places.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn get(&self, key: &Key) -> Option<&Piece> {
        self.all.get(*self.places().by_key.get(key)?)
    }

    /// Another thread may have been first.
    fn insert(&self, piece: Piece) -> Option<&Piece> {
        let mut places = self.places();
        self.all.get(
            *places
                .by_key
                .entry(piece.key)
                .or_insert_with(|| self.all.push_get_index(piece.into())),
        )
    }

    fn at_brace<'a>(&'a self, brace: TokenId, find: impl FnOnce() -> Option<&'a Piece>) -> Option<&'a Piece> {
        if let Some(&index) = self.places().by_brace.get(&brace) {
            return self.all.get(index);
        }
        let piece = find()?;
        let places = &mut *self.places();
        places.by_brace.insert(brace, *places.by_key.get(&piece.key)?);
        Some(piece)
    }
}

impl Piece {
    pub fn tokens(&self) -> Tokens {
        self.key.tokens
    }

    pub fn slot_of(&self, token: TokenId) -> Option<Index> {
        let slot = self.slots.partition_point(|slot| slot.last < token);
        self.slots.get(slot)?.contains(token).then_some(slot as Index)
    }

    pub fn leaf_of(&self, token: TokenId) -> Option<Index> {
        *self.shape.leaves.get(usize::from(self.slot_of(token)?))?
    }

    /// Whether a token has a place in the tree, whatever errors are elsewhere in it.
    fn places(&self, token: TokenId) -> bool {
        let node = |index: Index| &self.shape.nodes[usize::from(index)];
        let Some(leaf) = self.leaf_of(token).map(node) else {
            return false;
        };
        !self.shape.has_error || leaf.kind != "ERROR" && leaf.parent.is_some_and(|parent| node(parent).kind != "ERROR")
    }
}

impl Syntax {
    /// The statement around a token. If that has errors, the largest part of it that has none.
    pub(in crate::syntax) fn piece_at(&self, token: TokenId) -> Option<&Piece> {
        match self.is(token, "{") {
            true => self.memory.pieces.at_brace(token, || self.find_piece(token)),
            false => self.find_piece(token),
        }
    }

    fn find_piece(&self, token: TokenId) -> Option<&Piece> {
        if let Some(piece) = self.directive_piece(token) {
            let is_keyword = piece.slot_of(token) == Some(0);
            return Some(piece)
                .filter(|piece| is_keyword || piece.places(token))
                .or_else(|| self.operand(token));
        }
        let (container, outermost) = self.container(token);
        let whole = self
            .piece(outermost, token, Extent::Whole)
            .filter(|piece| piece.places(token));
        if whole.is_some_and(|whole| !whole.shape.has_error) {
            return whole;
        }
        if let Some(rest) = self
            .without_macro(outermost, token)
            .filter(|rest| !rest.shape.has_error && rest.places(token))
        {
            return Some(rest);
        }
        let own = self.partner(token).map_or(token, |other| other.min(token));
        let groups = self.ancestors(token).take_while(|&open| Some(open) != container);
        let inner: Vec<_> = std::iter::once(own)
            .chain(groups)
            .take_while(|&at| at != outermost)
            .take(4)
            .collect();
        let mut parts = inner
            .into_iter()
            .rev()
            .filter_map(|at| self.piece(at, token, Extent::Item));
        let part = parts.find(|part| !part.shape.has_error && part.places(token));
        part.or(whole).or_else(|| self.operand(token))
    }

    /// Whether the statement around a token is too long to be parsed as one.
    pub fn is_past_limit(&self, token: TokenId) -> bool {
        let is_in_part = self.piece_at(token).is_none_or(|piece| piece.is_fragment);
        is_in_part
            && self.place(token) != Place::Head
            && self.piece(self.container(token).1, token, Extent::Whole).is_none()
    }

    /// Whether a name stands as a declared one does, in a statement that is too long to tell.
    pub fn may_declare_past_limit(&self, token: TokenId) -> bool {
        self.may_declare(token) && self.is_any(self.next(token), &["=", ",", ";", "["]) && self.is_past_limit(token)
    }

    /// The piece that `token` is directly in, on a path through `focus`.
    pub(in crate::syntax) fn piece(&self, token: TokenId, focus: TokenId, extent: Extent) -> Option<&Piece> {
        self.parsed(self.piece_around(token)?, focus, extent, || self.frames(token))
    }

    /// A statement that starts with a macro which may be a statement of its own, without that macro.
    fn without_macro(&self, token: TokenId, focus: TokenId) -> Option<&Piece> {
        let whole = self.piece_around(token)?;
        let is_macro = self.is_name(whole.first) && self.looks_like_macro(whole.first);
        let second = self
            .next(whole.first)
            .filter(|&second| is_macro && self.is_name(second) && second <= token)?;
        self.parsed(Tokens::new(second, whole.last), focus, Extent::Whole, || {
            self.frames(token)
        })
    }

    fn operand(&self, token: TokenId) -> Option<&Piece> {
        let within = |tokens| {
            self.parsed(tokens, token, Extent::Operand, || {
                &[Frame::Expression, Frame::Specifiers]
            })
        };
        let operand = (self.place(token) != Place::Head).then(|| within(self.operand_around(token)));
        operand
            .flatten()
            .filter(|piece| piece.places(token))
            .or_else(|| within(token.into()))
    }

    fn holds_parameters(&self, open: TokenId) -> bool {
        let list = self
            .is_shallow(open)
            .then(|| self.node_at(open))
            .flatten()
            .and_then(|bracket| bracket.near_parent())
            .filter(|list| !list.is_in_unread_code());
        list.map_or_else(|| self.opens_parameters(open), |list| list.kind() == "parameter_list")
    }

    /// The frames to try on a piece, the likeliest first.
    fn frames(&self, token: TokenId) -> &'static [Frame] {
        use Frame::*;
        let Some(open) = self.parent(token) else {
            let last = self.piece_around(token).map(|piece| piece.last);
            return match self.place(token) {
                Place::Code => &[File],
                _ if self.is_any(last, &[";", "}"]) => &[Block, Class, Element],
                _ if last.is_some_and(|last| self.is_specifier(last)) => &[Specifiers, Type],
                _ => &[Expression, Block, Class, Type, Specifiers],
            };
        };
        match self.brace(open) {
            Some(Brace::Namespace) => &[File],
            Some(Brace::Class) => &[Class],
            Some(Brace::Enum) => &[Enumerator],
            Some(Brace::Block | Brace::Lambda) => &[Block, Class],
            Some(Brace::List) => &[Element],
            None if self.holds_parameters(open) => &[Parameter, Argument],
            None => &[Argument, Parameter, Block],
        }
    }

    fn parsed(
        &self,
        tokens: Tokens,
        focus: TokenId,
        extent: Extent,
        frames: impl FnOnce() -> &'static [Frame],
    ) -> Option<&Piece> {
        let outline = &self.outline;
        let branch = outline
            .has_directive_in(tokens)
            .then(|| outline.branch(focus))
            .flatten();
        let key = Key { tokens, branch, extent };
        if let Some(piece) = self.memory.pieces.get(&key) {
            return Some(piece);
        }
        let (mut first, is_fragment) = (None, extent != Extent::Whole);
        'frames: for &frame in frames() {
            for reading in [Reading::Repaired, Reading::Plain] {
                let excerpt = Excerpt::of_code(self, tokens, focus, frame, reading)?;
                let shape = self.queries.shape(Grammar::Code, &excerpt);
                if !shape.has_error {
                    first = Some((shape, excerpt));
                    break 'frames;
                }
                first.get_or_insert((shape, excerpt));
            }
        }
        let (shape, Excerpt { slots, .. }) = first?;
        let piece = Piece {
            key,
            shape,
            slots: slots.into(),
            grammar: Grammar::Code,
            is_fragment,
            is_folded: !is_fragment && self.parent(tokens.first).is_some_and(|open| !self.is_cut(open)),
        };
        self.memory.pieces.insert(piece)
    }

    /// A macro's body, and the operand of `#undef` or `#pragma unroll`, are opaque to the grammar of directives.
    /// They are parsed as code.
    fn directive_piece(&self, token: TokenId) -> Option<&Piece> {
        let place = self.place(token);
        let directive = (place != Place::Code).then(|| self.outline.directive(token))??;
        match directive.kind {
            DirectiveKind::If | DirectiveKind::Elif | DirectiveKind::Else | DirectiveKind::Include => {}
            DirectiveKind::Define if place == Place::Head => {}
            _ if place == Place::Head => return self.operand(token),
            _ => return None,
        }
        let key = Key {
            tokens: directive.tokens,
            branch: None,
            extent: Extent::Whole,
        };
        if let Some(piece) = self.memory.pieces.get(&key) {
            return Some(piece);
        }
        let Some(excerpt) = Excerpt::of_directive(self, directive.kind, directive.tokens) else {
            return self.operand(token);
        };
        let grammar = Grammar::Directives;
        let shape = self.queries.shape(grammar, &excerpt);
        let piece = Piece {
            key,
            shape,
            slots: excerpt.slots.into(),
            grammar,
            is_fragment: false,
            is_folded: false,
        };
        self.memory.pieces.insert(piece)
    }
}
