//! Finds declarations in namespaces, in this file and the others of its program.

use std::rc::Rc;

use super::paths::{Outer, Path, Wanted, path_of};
use crate::names::Foreign;
use crate::semantic::{Binding, Declared, Model};
use crate::syntax::{Holder, NameHash, Node};

impl<'a> Model<'a> {
    pub(in crate::semantic) fn lookup_in_namespaces(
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
        Some(among(&|its| {
            its.is_empty() || may_be_opened && self.is_open(its, place)
        }))
    }

    pub(in crate::semantic) fn is_namespace(&self, path: &[String]) -> bool {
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

    /// Every binding of a name outside classes and functions, in this file and the others of its program.
    pub(in crate::semantic) fn outer(&self, name: &str) -> Rc<[Outer<'a>]> {
        if let Some(known) = self.memory.outer.borrow().get(name) {
            return known.clone();
        }
        let mut others = self
            .neighbours
            .declaring(NameHash::of(name.as_bytes()), &self.program.units)
            .map_err(|error| self.failure.set(error))
            .unwrap_or_default();
        others.retain(|&other| !std::ptr::eq(other, self.file));
        let mut visited = self.memory.visited.take();
        for &other in &others {
            if !visited.iter().rev().take(64).any(|&known| std::ptr::eq(known, other)) {
                visited.push(other);
            }
        }
        self.memory.visited.replace(visited);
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
        self.memory
            .outer
            .borrow_mut()
            .entry(name.to_owned())
            .or_insert(found.into())
            .clone()
    }
}

/// The name in `using namespace a::b;` is looked up without the other directives, so that none leads to itself.
fn is_opened_name(name: Node) -> bool {
    let mut around = name.near_ancestors();
    around.any(|node| node.kind() == "using_declaration" && node.part("namespace").is_some())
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
