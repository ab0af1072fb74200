//! A file as one syntax tree, of which only the statements that something asks about are parsed.
//!
//! The lexer keeps strings and comments out, and the queries' triggers say what is parsed. The steps from one token to the
//! next are private to this module. Rules see [`Node`]s, and the matches of the queries in `queries/`.

mod clues;
mod nodes;
mod parsing;
mod queries;
mod tokens;

use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, OnceLock};

use anyhow::Result;

pub use clues::declarers::{Holder, NameHash, OuterName};
pub use clues::functions::Function;
pub use clues::lexical::{Lexical, Paste};
pub use nodes::node::{Match, Node};
pub use queries::query::Query;
#[cfg(test)]
pub use queries::set::MUTED;
pub use queries::set::Queries;
pub use queries::trigger::Trigger;
#[cfg(fuzzing)]
pub use tokens::fuzzing;
pub use tokens::index::Index;
pub use tokens::outline::{BranchId, Directive, DirectiveKind, Outline};
pub use tokens::stream::{Stream, integer};
pub use tokens::token::{Kind, Place, TokenId, Tokens};

use crate::edit::Span;
use crate::names::Vocabulary;
use crate::source::Source;
use tokens::lexer::Lexed;

pub struct Syntax {
    pub stream: Stream,
    pub comments: Vec<Span>,
    pub index: Index,
    queries: &'static Queries,
    pieces: parsing::piece::Pieces,
    declarers: OnceLock<Box<clues::declarers::Declarers>>,
    bodies: OnceLock<Vec<clues::functions::Body>>,
    by_spelling: OnceLock<Vec<(NameHash, u32)>>,
    /// How often long code has been searched.
    searches: AtomicUsize,
}

impl Syntax {
    pub fn new(source: Source, vocabulary: Arc<Vocabulary>, queries: &'static Queries) -> Result<Self> {
        let Lexed {
            tokens,
            comments,
            outline,
            mut index,
        } = tokens::lexer::lex_source(&source, &vocabulary)?;
        index.sort(&tokens);
        Ok(Self {
            stream: Stream::new(source, tokens, outline, vocabulary),
            comments,
            index,
            queries,
            pieces: Default::default(),
            declarers: OnceLock::new(),
            bodies: OnceLock::new(),
            by_spelling: OnceLock::new(),
            searches: AtomicUsize::new(0),
        })
    }

    /// Another file, read with the same words.
    pub fn of_source(&self, source: Source) -> Result<Self> {
        Self::new(source, self.stream.vocabulary.clone(), self.queries)
    }

    /// Frees what has been parsed and indexed. It is worked out again if it is asked for.
    pub fn forget_trees(&mut self) {
        (self.pieces, self.declarers, self.bodies, self.by_spelling) = Default::default();
    }

    pub fn outline(&self) -> &Outline {
        &self.stream.outline
    }
}
