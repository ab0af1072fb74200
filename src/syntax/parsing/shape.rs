//! Runs tree-sitter and the queries on an excerpt, once for each distinct one.

use std::cell::RefCell;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;
use tree_sitter::{Parser, QueryCapture, QueryCursor, StreamingIterator, Tree};

use super::excerpt::{Excerpt, FOLDED};
use crate::edit::Span;
use crate::syntax::queries::joined::Joined;

/// The shapes of this much text are remembered for each grammar, and then forgotten together.
const MAX_REMEMBERED: usize = 1 << 18;

/// No pattern has its root further than this above a leaf of its `@at`, qualifiers aside.
const MAX_PATTERN_DEPTH: usize = 2;

/// A position among a shape's nodes, or among its excerpt's slots.
pub type Index = u16;

/// A node that holds some of the file's tokens. Each comes before those in it.
pub struct Raw {
    pub kind: &'static str,
    pub field: Option<&'static str>,
    pub is_named: bool,
    pub has_error: bool,
    /// It is all of a folded item.
    pub is_folded: bool,
    /// None if only the frame is around it.
    pub parent: Option<Index>,
    /// The first node that is not in it.
    pub end: Index,
    pub first_slot: Index,
    pub last_slot: Index,
    bytes: Span,
}

/// How much of a tree the queries run on. Most rules ask only whether a name is a node of some kind.
#[derive(Clone, Copy)]
pub enum Depth {
    Leaf,
    Ancestors,
}

pub struct RawMatch {
    pub pattern: usize,
    pub at: Index,
    pub captures: Box<[(&'static str, Index)]>,
}

/// The tree of an excerpt, and the matches in it.
#[derive(Default)]
pub struct Shape {
    pub nodes: Vec<Raw>,
    /// The smallest node that holds each slot.
    pub leaves: Vec<Option<Index>>,
    pub has_error: bool,
    tree: Option<Tree>,
    /// tree-sitter's id of each node, with its index. Sorted.
    indices: Vec<(usize, Index)>,
    offsets: Box<[u32]>,
    /// For each slot, the matches whose `@at` starts or ends there. Most slots are never asked about.
    matches: Vec<OnceLock<Box<ByDepth>>>,
}

/// With the size of their texts.
#[derive(Default)]
pub struct Shapes(Mutex<(ByText, usize)>);

type ByDepth = [OnceLock<Box<[RawMatch]>>; 2];
type ByText = FxHashMap<Box<[u8]>, Arc<Shape>>;

impl Shapes {
    pub fn of(&self, joined: &'static Joined, excerpt: &Excerpt) -> Arc<Shape> {
        let memory = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = memory().0.get(&excerpt.text[..]) {
            return known.clone();
        }
        let broken = || Shape {
            has_error: true,
            ..Shape::default()
        };
        let shape = Arc::new(Shape::parse(joined, excerpt).unwrap_or_else(broken));
        let (shapes, size) = &mut *memory();
        if *size > MAX_REMEMBERED {
            (*shapes, *size) = Default::default();
        }
        *size += excerpt.text.len();
        shapes.insert(excerpt.text[..].into(), shape.clone());
        shape
    }
}

impl Shape {
    fn parse(joined: &'static Joined, excerpt: &Excerpt) -> Option<Self> {
        thread_local!(static PARSERS: RefCell<[Parser; 2]> = RefCell::default());
        let tree = PARSERS.with_borrow_mut(|parsers| {
            let parser = &mut parsers[joined.grammar as usize];
            if parser.language().is_none() {
                parser.set_language(&joined.language).ok()?;
            }
            parser.parse(&excerpt.text, None)
        })?;
        let mut shape = Self {
            has_error: tree.root_node().has_error(),
            leaves: vec![None; excerpt.slots.len()],
            offsets: excerpt.offsets.iter().map(|&offset| offset as u32).collect(),
            matches: excerpt.slots.iter().map(|_| OnceLock::new()).collect(),
            ..Self::default()
        };
        shape.add_nodes(joined, &tree, excerpt)?;
        shape.indices.sort_unstable();
        shape.indices.shrink_to_fit();
        shape.nodes.shrink_to_fit();
        Some(Self {
            tree: Some(tree),
            ..shape
        })
    }

    pub fn matches(&self, slot: Index, joined: &'static Joined, depth: Depth) -> &[RawMatch] {
        thread_local!(static CURSOR: RefCell<QueryCursor> = RefCell::default());
        let (Some(tree), Some(known)) = (&self.tree, self.matches.get(usize::from(slot))) else {
            return &[];
        };
        known.get_or_init(Box::default)[depth as usize].get_or_init(|| {
            CURSOR.with_borrow_mut(|cursor| {
                let (query, offset) = (joined.query(), self.offsets[usize::from(slot)] as usize);
                let capture = |capture: &QueryCapture| {
                    let index = self
                        .indices
                        .binary_search_by_key(&capture.node.id(), |&(id, _)| id)
                        .ok()?;
                    Some((query.capture_names()[capture.index as usize], self.indices[index].1))
                };
                let mut matches = Vec::new();
                cursor
                    .set_byte_range(offset..offset + 1)
                    .matches(query, self.surroundings(tree, slot, depth), &[][..])
                    .for_each(|found| {
                        let captures = || found.captures().iter().filter_map(capture);
                        let is_here = |at: Index| {
                            [
                                self.nodes[usize::from(at)].first_slot,
                                self.nodes[usize::from(at)].last_slot,
                            ]
                            .contains(&slot)
                        };
                        if let Some((_, at)) = captures().find(|&(name, at)| name == "at" && is_here(at)) {
                            matches.push(RawMatch {
                                pattern: found.pattern_index,
                                at,
                                captures: captures().collect(),
                            });
                        }
                    });
                matches.into()
            })
        })
    }

    /// The node in which every match on a slot lies.
    fn surroundings<'t>(&self, tree: &'t Tree, slot: Index, depth: Depth) -> tree_sitter::Node<'t> {
        let node = |index: Index| &self.nodes[usize::from(index)];
        let around = std::iter::successors(self.leaves[usize::from(slot)].map(node), |inner| inner.parent.map(node));
        let top = around
            .filter(|node| node.kind != "qualified_identifier")
            .nth(match depth {
                Depth::Leaf => 0,
                Depth::Ancestors => MAX_PATTERN_DEPTH,
            });
        let found = top.and_then(|top| {
            tree.root_node()
                .descendant_for_byte_range(top.bytes.start(), top.bytes.end())
        });
        // The smallest node with those bytes may be in the one that was meant.
        found
            .filter(|found| top.is_some_and(|top| top.kind == found.kind()))
            .unwrap_or(tree.root_node())
    }

    fn add_nodes(&mut self, joined: &'static Joined, tree: &Tree, excerpt: &Excerpt) -> Option<()> {
        let slots_before = |offset: usize| excerpt.offsets.partition_point(|&start| start < offset) as Index;
        let mut cursor = tree.walk();
        let mut around: Vec<Option<Index>> = Vec::new();
        loop {
            let node = cursor.node();
            let slots = slots_before(node.start_byte())..slots_before(node.end_byte());
            let is_frame = node.start_byte() < excerpt.inside.start || around.is_empty();
            let index = (!slots.is_empty() && !is_frame).then_some(Index::try_from(self.nodes.len()).ok()?);
            if let Some(index) = index {
                self.indices.push((node.id(), index));
                if node.child_count() == 0 {
                    self.leaves[usize::from(slots.start)..usize::from(slots.end)].fill(Some(index));
                }
                self.nodes.push(Raw {
                    kind: joined.language.node_kind_for_id(node.kind_id()).unwrap_or("ERROR"),
                    field: cursor
                        .field_id()
                        .and_then(|field| joined.language.field_name_for_id(field.get())),
                    is_named: node.is_named(),
                    has_error: node.has_error(),
                    is_folded: &excerpt.text[node.byte_range()] == FOLDED,
                    parent: around.last().copied().flatten(),
                    end: index.checked_add(1)?,
                    first_slot: slots.start,
                    last_slot: slots.end - 1,
                    bytes: node.byte_range().into(),
                });
            }
            if !slots.is_empty() && cursor.goto_first_child() {
                around.push(index);
                continue;
            }
            while !cursor.goto_next_sibling() {
                let Some(left) = around.pop() else { return Some(()) };
                if let Some(left) = left {
                    self.nodes[usize::from(left)].end = self.nodes.len() as Index;
                }
                cursor.goto_parent();
            }
        }
    }
}
