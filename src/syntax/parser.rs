//! Runs tree-sitter and the queries on a window, once for each distinct window.

use std::cell::RefCell;
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;
use tree_sitter::{Language, Parser, Query, QueryCursor, StreamingIterator};

use super::token::{TokenId, Tokens};

/// Building a query is slow whatever its size, so each grammar has one, made of all these.
const QUERIES: &str = concat!(
    include_str!("../../queries/identifiers.scm"),
    include_str!("../../queries/declarations.scm"),
    include_str!("../../queries/includes.scm"),
    include_str!("../../queries/guards.scm"),
    include_str!("../../queries/calls.scm"),
    include_str!("../../queries/statements.scm"),
);
const CUDA_QUERIES: &str = include_str!("../../queries/launches.scm");

/// Windows are remembered up to this many for each grammar, and then forgotten together.
const MAX_REMEMBERED: usize = 50_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grammar {
    Cpp,
    Cuda,
}

impl Grammar {
    fn language(self) -> Language {
        match self {
            Self::Cpp => tree_sitter_cpp::LANGUAGE.into(),
            Self::Cuda => tree_sitter_cuda::LANGUAGE.into(),
        }
    }

    /// Builds the query now, for a caller that has a thread to spare.
    pub fn prepare(self) {
        self.query();
    }

    fn query(self) -> &'static Query {
        static BUILT: [OnceLock<Query>; 2] = [OnceLock::new(), OnceLock::new()];
        BUILT[self as usize].get_or_init(|| {
            let source = [QUERIES, if self == Self::Cuda { CUDA_QUERIES } else { "" }].concat();
            Query::new(&self.language(), &source).expect("a test builds both queries")
        })
    }
}

/// One piece of a window's text: a token of the file, or filler that stands for none.
#[derive(Clone, Copy)]
pub struct Slot {
    pub offset: usize,
    pub token: Option<TokenId>,
}

#[derive(Clone, Copy)]
struct Capture {
    name: &'static str,
    /// Captures of one match share this.
    match_id: u32,
    first_slot: u16,
    last_slot: u16,
}

#[derive(Default)]
struct Reading {
    captures: Vec<Capture>,
    has_error: bool,
}

/// The query matches in a window, in terms of the file's tokens.
pub struct Parsed {
    slots: Vec<Slot>,
    reading: Arc<Reading>,
}

#[derive(Clone, Copy)]
pub struct Match<'a> {
    slots: &'a [Slot],
    captures: &'a [Capture],
}

impl Match<'_> {
    /// The tokens of a capture, unless it is absent or starts or ends in filler.
    pub fn get(self, name: &str) -> Option<Tokens> {
        let capture = self.captures.iter().find(|capture| capture.name == name)?;
        let token = |slot: u16| self.slots.get(usize::from(slot))?.token;
        Some(Tokens::new(token(capture.first_slot)?, token(capture.last_slot)?))
    }
}

impl Parsed {
    pub fn new(grammar: Grammar, text: &[u8], slots: Vec<Slot>) -> Self {
        type Memory = Mutex<FxHashMap<Box<[u8]>, Arc<Reading>>>;
        static MEMORY: LazyLock<[Memory; 2]> = LazyLock::new(Default::default);
        let memory = || MEMORY[grammar as usize].lock().unwrap_or_else(PoisonError::into_inner);

        let known = memory().get(text).cloned();
        let reading = known.unwrap_or_else(|| {
            let reading = Arc::new(read(grammar, text, &slots).unwrap_or_default());
            let mut memory = memory();
            if memory.len() >= MAX_REMEMBERED {
                memory.clear();
            }
            memory.insert(text.into(), reading.clone());
            reading
        });
        Self { slots, reading }
    }

    pub fn has_error(&self) -> bool {
        self.reading.has_error
    }

    pub fn matches(&self) -> impl Iterator<Item = Match<'_>> {
        let by_match = self.reading.captures.chunk_by(|a, b| a.match_id == b.match_id);
        by_match.map(|captures| Match {
            slots: &self.slots,
            captures,
        })
    }

    /// Every capture of a name.
    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = Tokens> + 'a {
        self.matches().filter_map(move |found| found.get(name))
    }

    /// The capture of a name that holds a token.
    pub fn holding(&self, name: &str, token: TokenId) -> Option<Tokens> {
        self.all(name).find(|tokens| tokens.contains(token))
    }

    /// The names of the captures that are this token alone.
    pub fn names_of(&self, token: TokenId) -> impl Iterator<Item = &'static str> {
        let slot = self.slots.iter().position(|slot| slot.token == Some(token));
        let is_alone = move |c: &&Capture| c.first_slot == c.last_slot && Some(usize::from(c.first_slot)) == slot;
        self.reading
            .captures
            .iter()
            .filter(is_alone)
            .map(|capture| capture.name)
    }
}

fn read(grammar: Grammar, text: &[u8], slots: &[Slot]) -> Option<Reading> {
    thread_local! {
        static TOOLS: RefCell<([Parser; 2], QueryCursor)> = RefCell::default();
    }
    TOOLS.with_borrow_mut(|(parsers, cursor)| {
        let parser = &mut parsers[grammar as usize];
        if parser.language().is_none() {
            parser.set_language(&grammar.language()).ok()?;
        }
        let tree = parser.parse(text, None)?;
        let query = grammar.query();
        let slot_at = |offset: usize| slots.partition_point(|slot| slot.offset <= offset).saturating_sub(1) as u16;
        let mut reading = Reading {
            captures: Vec::new(),
            has_error: tree.root_node().has_error(),
        };
        let mut matches = cursor.matches(query, tree.root_node(), text);
        let mut match_id = 0;
        while let Some(found) = matches.next() {
            match_id += 1;
            for capture in found
                .captures()
                .iter()
                .filter(|capture| !capture.node.byte_range().is_empty())
            {
                let (first_slot, last_slot) =
                    (slot_at(capture.node.start_byte()), slot_at(capture.node.end_byte() - 1));
                let name = query.capture_names()[capture.index as usize];
                reading.captures.push(Capture {
                    name,
                    match_id,
                    first_slot,
                    last_slot,
                });
            }
        }
        Some(reading)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_plain_query_builds() {
        assert!(Grammar::Cpp.query().pattern_count() < Grammar::Cuda.query().pattern_count());
    }

    #[test]
    fn every_pattern_matches_some_fixture() {
        let query = Grammar::Cuda.query();
        let mut unmatched: Vec<_> = (0..query.pattern_count()).collect();
        let mut parser = Parser::new();
        parser.set_language(&Grammar::Cuda.language()).unwrap();
        for file in ignore::Walk::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures")) {
            let text = std::fs::read(file.unwrap().path()).unwrap_or_default();
            let tree = parser.parse(&text, None).unwrap();
            let mut cursor = QueryCursor::new();
            cursor.matches(query, tree.root_node(), &text[..]).for_each(|found| {
                unmatched.retain(|&pattern| pattern != found.pattern_index);
            });
        }
        let source = [QUERIES, CUDA_QUERIES].concat();
        let texts = unmatched
            .iter()
            .map(|&i| &source[query.start_byte_for_pattern(i)..query.end_byte_for_pattern(i)]);
        assert_eq!(texts.collect::<Vec<_>>(), [""; 0]);
    }
}
