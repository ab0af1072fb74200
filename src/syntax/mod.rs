//! A file as one syntax tree, of which only the statements that something asks about are parsed.
//!
//! The lexer keeps strings and comments out, and picks what is parsed. The steps from one token to the
//! next are private to this module. Rules see [`Node`]s, and the matches of the queries in `queries/`.

mod assembly;
mod braces;
mod bytes;
mod declarers;
mod excerpt;
mod flow_picks;
mod folds;
mod forms;
#[cfg(fuzzing)]
pub mod fuzzing;
mod header;
mod lexer;
mod lexical;
mod line_openers;
mod marks;
mod mending;
mod node;
mod outline;
mod outliner;
mod picks;
mod piece;
mod query;
mod repairs;
mod shape;
mod spelling;
mod statements;
mod steps;
mod stream;
mod token;
mod vetoes;
mod word_picks;

use std::sync::{Arc, OnceLock};

use anyhow::Result;

pub use declarers::{Holder, NameHash, OuterName};
pub use flow_picks::ATOMIC_TYPES;
pub use lexical::{Lexical, Paste};
pub use marks::Marks;
pub use node::{Match, Node};
pub use outline::{BranchId, Directive, DirectiveKind, Outline};
#[cfg(test)]
pub use query::MUTED;
pub use query::{Queries, Query};
pub use stream::Stream;
pub use token::{Kind, Place, TokenId, Tokens};

use crate::edit::Span;
use crate::names::Vocabulary;
use crate::source::Source;
use lexer::Lexed;

pub struct Syntax {
    pub stream: Stream,
    pub comments: Vec<Span>,
    pub marks: Marks,
    queries: &'static Queries,
    pieces: piece::Pieces,
    declarers: OnceLock<Box<declarers::Declarers>>,
}

impl Syntax {
    pub fn new(source: Source, vocabulary: Arc<Vocabulary>, queries: &'static Queries) -> Result<Self> {
        let Lexed {
            tokens,
            comments,
            outline,
            mut marks,
        } = lexer::lex_source(&source, &vocabulary)?;
        marks.index(&tokens);
        Ok(Self {
            stream: Stream::new(source, tokens, outline, vocabulary),
            comments,
            marks,
            queries,
            pieces: Default::default(),
            declarers: OnceLock::new(),
        })
    }

    /// Another file, read with the same words.
    pub fn of_source(&self, source: Source) -> Result<Self> {
        Self::new(source, self.stream.vocabulary.clone(), self.queries)
    }

    /// Frees what has been parsed and indexed. It is worked out again if it is asked for.
    pub fn forget_trees(&mut self) {
        (self.pieces, self.declarers) = Default::default();
    }

    pub fn outline(&self) -> &Outline {
        &self.stream.outline
    }
}
