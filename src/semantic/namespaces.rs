//! Finds declarations in namespaces, in this file and the others of its program.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::scopes::{Path, Scope, Wanted};
use super::{Binding, Declared, Model};
use crate::names::Foreign;
use crate::syntax::{Holder, NameHash, Node, Syntax};

impl<'a> Model<'a> {
    pub(super) fn lookup_in_namespaces(
        &self,
        place: Node<'a>,
        path: &[String],
        name: &str,
        wanted: Wanted,
    ) -> Option<Vec<Binding<'a>>> {
        let outer = self.outer(name);
        let is_wanted = |outer: &&Outer| {
            wanted.takes(outer.binding) && outer.binding.scoped_enum().is_none_or(|around| around.contains(place))
        };
        let among = |is_seen: &dyn Fn(&Path) -> bool| -> Vec<_> {
            outer
                .iter()
                .filter(|outer| is_seen(&outer.path))
                .filter(is_wanted)
                .map(|outer| outer.binding)
                .collect()
        };
        for length in (1..=path.len()).rev() {
            let found = among(&|its| its[..] == path[..length]);
            if !found.is_empty() {
                return Some(found);
            }
        }
        let may_be_opened = outer.iter().any(|outer| !outer.path.is_empty()) && !is_opened_name(place);
        let opened = if may_be_opened { self.opened(place) } else { Vec::new() };
        Some(among(&|its| its.is_empty() || opened.contains(its)))
    }

    pub(super) fn is_namespace(&self, path: &[String]) -> bool {
        path.last().is_none_or(|last| {
            self.outer(last)
                .iter()
                .any(|outer| outer.binding.kind == Declared::Namespace)
        })
    }

    /// Whether the program declares a name outside its classes and functions, in any namespace.
    pub fn declares_outside(&self, name: &str) -> bool {
        !self.outer(name).is_empty()
    }

    /// Whether the project defines a name as a macro.
    pub fn is_macro(&self, name: Node<'a>) -> bool {
        (name.word() == Default::default() || self.is_declared_anywhere(name))
            && self
                .outer(&name.text())
                .iter()
                .any(|outer| outer.binding.kind == Declared::Macro)
    }

    /// Whether a using-directive opens one of some outermost namespaces at a place.
    pub fn opens_any(&self, place: Node<'a>, names: &[&str]) -> bool {
        let opened = self.opened(place);
        opened
            .iter()
            .any(|path| matches!(&path[..], [name] if names.contains(&name.as_str())))
    }

    /// The namespaces that using-directives open at a place.
    pub(super) fn opened(&self, place: Node<'a>) -> Vec<Path> {
        let (syntax, token) = (&self.file_of(place).syntax, place.tokens().first);
        let in_blocks = syntax
            .holders(token)
            .filter(|(holder, _)| matches!(holder, Holder::Block(_)));
        let mut directives: Vec<_> = in_blocks
            .filter_map(|(holder, inner)| self.locals(place, "namespace", holder, inner, Wanted::Anything))
            .flatten()
            .collect();
        let (outer, around) = (self.outer("namespace"), namespaces_around(syntax, place));
        // What a source file opens is not open in the headers that it has included by then.
        let is_earlier = |name: Node<'a>| match name.is_in_file_of(place) {
            true => name.tokens().first < token,
            false => !self.file_of(name).language.is_compiled(),
        };
        let in_force = outer
            .iter()
            .filter(|outer| around.starts_with(&outer.path) && is_earlier(outer.binding.name));
        directives.extend(in_force.map(|outer| outer.binding));
        let (mut paths, mut read): (Vec<Path>, _) = (Vec::new(), FxHashSet::default());
        while let Some(directive) = directives.pop() {
            let target = directive.declaration().and_then(|whole| whole.children().pop());
            let fresh = target.filter(|&target| {
                read.insert((target.text(), namespaces_around(&self.file_of(target).syntax, target)))
            });
            let Some(Scope::Namespace(path)) = fresh.and_then(|target| self.scope_named(target.last_name())) else {
                continue;
            };
            // After `using namespace a;`, `using namespace b;` may open `a::b`.
            let nested: Vec<_> = paths
                .iter()
                .take(8)
                .map(|earlier| [&earlier[..], &path].concat())
                .collect();
            // What a namespace opens is open with it.
            directives.extend(
                outer
                    .iter()
                    .filter(|outer| outer.path == path)
                    .map(|outer| outer.binding),
            );
            paths.insert(0, path);
            paths.extend(nested);
        }
        paths
    }

    /// Every binding of a name outside classes and functions, in this file and the others of its program.
    pub(super) fn outer(&self, name: &str) -> Rc<[Outer<'a>]> {
        if let Some(known) = self.outer.borrow().get(name) {
            return known.clone();
        }
        let mut others = self
            .neighbours
            .declaring(NameHash::of(name.as_bytes()), &self.program.units)
            .map_err(|error| self.failure.set(error))
            .unwrap_or_default();
        others.retain(|&other| !std::ptr::eq(other, self.file));
        for &other in &others {
            if !self
                .visited
                .borrow()
                .iter()
                .rev()
                .take(64)
                .any(|&known| std::ptr::eq(known, other))
            {
                self.visited.borrow_mut().push(other);
            }
        }
        let mut found = Vec::new();
        for file in std::iter::once(self.file).chain(others) {
            let declarers = file
                .syntax
                .declarers(name, Holder::Namespaces)
                .filter(|&token| file.state(token).is_live());
            let bindings = declarers.filter_map(|token| Binding::at_token(&file.syntax, token));
            found.extend(
                bindings
                    .filter(|binding| binding.owner().is_none())
                    .map(|binding| Outer {
                        binding,
                        path: path_of(&file.syntax, binding),
                    }),
            );
        }
        self.outer
            .borrow_mut()
            .entry(name.to_owned())
            .or_insert(found.into())
            .clone()
    }
}

/// A binding outside all classes and functions.
pub struct Outer<'a> {
    pub binding: Binding<'a>,
    pub path: Path,
}

/// The name in `using namespace a::b;` is looked up without the other directives, so that none leads to itself.
fn is_opened_name(name: Node) -> bool {
    let mut around = name.near_ancestors();
    around.any(|node| node.kind() == "using_declaration" && node.part("namespace").is_some())
}

/// The namespaces that a binding is a member of. A macro is in none.
pub(super) fn path_of(syntax: &Syntax, binding: Binding) -> Path {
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
pub(super) fn namespaces_around(syntax: &Syntax, node: Node) -> Path {
    let bodies = syntax
        .namespace_bodies(node.tokens().first)
        .filter_map(|open| syntax.node_at(open)?.near_parent());
    let definitions = bodies
        .filter_map(Node::near_parent)
        .filter(|definition| definition.part("inline").is_none());
    let mut path = Path::new();
    for name in definitions.filter_map(|definition| definition.field("name")) {
        path.splice(
            0..0,
            name.descendants()
                .filter(|part| part.is_name())
                .map(|part| part.text().into_owned()),
        );
    }
    path
}

/// The name of WMMA's or libcu++'s that starts with a namespace, and how it is spelled.
pub fn foreign_name(outermost: Node) -> Option<(Foreign, String)> {
    let first = Some(outermost).filter(|name| name.qualifier().scopes.is_empty());
    let names: Vec<_> = std::iter::successors(first, |name| name.member_of_scope())
        .map(Node::text)
        .collect();
    let path: Vec<&str> = names.iter().map(|name| &**name).collect();
    Some((Foreign::find(&path)?, path.join("::")))
}
