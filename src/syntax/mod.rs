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
pub use tokens::reading::integer;
pub use tokens::token::{Kind, Place, TokenId, Tokens};

use crate::edit::Span;
use crate::names::Vocabulary;
use crate::source::Source;

pub struct Syntax {
    pub source: Source,
    pub comments: Vec<Span>,
    pub outline: Outline,
    pub index: Index,
    tokens: Vec<tokens::token::Token>,
    vocabulary: Arc<Vocabulary>,
    queries: &'static Queries,
    memory: Memory,
}

/// What is worked out when it is first asked for.
#[derive(Default)]
struct Memory {
    braces: clues::braces::Braces,
    pieces: parsing::piece::Pieces,
    declarers: OnceLock<Box<clues::declarers::Declarers>>,
    bodies: OnceLock<Vec<clues::functions::Body>>,
    by_spelling: OnceLock<Vec<(NameHash, u32)>>,
    /// How often long code has been searched.
    searches: AtomicUsize,
}

impl Syntax {
    pub fn new(source: Source, vocabulary: Arc<Vocabulary>, queries: &'static Queries) -> Result<Self> {
        let mut lexed = tokens::lexer::lex_source(&source, &vocabulary)?;
        lexed.index.sort(&lexed.tokens);
        Ok(Self {
            source,
            comments: lexed.comments,
            outline: lexed.outline,
            index: lexed.index,
            tokens: lexed.tokens,
            vocabulary,
            queries,
            memory: Memory::default(),
        })
    }

    /// Another file, read with the same words.
    pub fn of_source(&self, source: Source) -> Result<Self> {
        Self::new(source, self.vocabulary.clone(), self.queries)
    }

    /// Frees what has been parsed and indexed. It is worked out again if it is asked for.
    pub fn forget_trees(&mut self) {
        self.memory = Memory::default();
    }
}
