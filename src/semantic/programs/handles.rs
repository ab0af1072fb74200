//! Picks the names that may be device pointers or textures, so that only their uses are parsed.

use rustc_hash::FxHashSet;

use crate::semantic::{Binding, Fact, File, HANDLES, Model};
use crate::syntax::Node;

/// The names that are declared in a statement with a handle's type, or with such a name.
pub fn facts(file: &File) -> impl Iterator<Item = Fact> {
    const MAX_ROUNDS: usize = 8;
    let (syntax, mut noted) = (&file.syntax, FxHashSet::default());
    let mut tokens: Vec<_> = syntax.occurrences_of(HANDLES).collect();
    for _ in 0..MAX_ROUNDS {
        let nodes = tokens.iter().filter_map(|&token| syntax.node_at(token));
        let declared = nodes
            .filter_map(declaration_around)
            .flat_map(Node::descendants)
            .filter(|node| node.is_name())
            .filter_map(Binding::at);
        let fresh: FxHashSet<_> = declared
            .map(|binding| binding.name.text().into_owned())
            .filter(|name| noted.insert(name.clone()))
            .collect();
        if fresh.is_empty() {
            break;
        }
        tokens = syntax.in_declarations(&Vec::from_iter(fresh.iter().map(String::as_str)));
    }
    noted.into_iter().map(Fact::MayBeHandle)
}

impl<'a> Model<'a> {
    /// The handles' types, and the names that the program may have given one.
    pub fn handle_words(&self) -> Vec<&'a str> {
        self.program
            .names_of(Fact::MayBeHandle)
            .chain(HANDLES.iter().copied())
            .collect()
    }
}

/// The declaration whose type a name is, or from which `auto` takes one.
fn declaration_around(name: Node) -> Option<Node> {
    let mut around = std::iter::successors(Some(name), |node| node.near_parent());
    let declaration = around.find(|node| {
        node.field("type").is_some() && node.kind() != "type_descriptor" && !node.kind().ends_with("expression")
    })?;
    let written = declaration.field("type")?;
    (written.contains(name) || written.is_auto()).then_some(declaration)
}
