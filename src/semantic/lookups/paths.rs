//! Where a declaration stands: in which namespaces, or in which class.

use rustc_hash::FxHashMap;

use crate::semantic::{Binding, Declared};
use crate::syntax::{Node, Syntax};

/// The names of some nested namespaces, outermost first.
pub type Path = Vec<String>;

#[derive(Clone, PartialEq)]
pub enum Scope<'a> {
    /// The project's, or one that it doesn't declare, as written.
    Namespace(Path),
    /// A class or an enum, by its definition.
    Record(Node<'a>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Anything,
    /// A variable doesn't hide a namespace, nor a function its class.
    TypeOrScope,
}

impl Wanted {
    pub fn takes(self, binding: Binding) -> bool {
        self == Self::Anything || binding.is_type_or_scope()
    }
}

/// A binding outside all classes and functions.
#[derive(Clone)]
pub struct Outer<'a> {
    pub binding: Binding<'a>,
    pub path: Path,
}

/// The using-directives outside classes and functions, by the namespace that each opens.
pub type Openings<'a> = FxHashMap<Path, Vec<Outer<'a>>>;

/// The namespaces that a binding is a member of. A macro is in none.
pub(in crate::semantic) fn path_of(syntax: &Syntax, binding: Binding) -> Path {
    let mut path = namespaces_around(syntax, binding.name);
    if binding.kind == Declared::Namespace {
        path.extend(
            binding
                .name
                .qualifier()
                .scopes
                .iter()
                .map(|scope| scope.text().into_owned()),
        );
    }
    path
}

/// The members of an unnamed or inline namespace are seen around it, so it is left out.
pub(in crate::semantic) fn namespaces_around(syntax: &Syntax, node: Node) -> Path {
    let bodies = syntax
        .namespace_bodies(node.first_token())
        .filter_map(|open| syntax.node_at(open)?.near_parent());
    let definitions = bodies
        .filter_map(Node::near_parent)
        .filter(|definition| definition.part("inline").is_none());
    let mut path = Path::new();
    for name in definitions.filter_map(|definition| definition.field("name")) {
        path.splice(0..0, name.names().map(|part| part.text().into_owned()));
    }
    path
}
