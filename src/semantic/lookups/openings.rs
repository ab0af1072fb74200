//! Which namespaces the using-directives open at a place.

use std::cell::LazyCell;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::paths::{Openings, Outer, Path, Scope, Wanted, namespaces_around};
use crate::semantic::{Binding, Model};
use crate::syntax::{Holder, Node};

impl<'a> Model<'a> {
    /// Whether a using-directive opens a namespace at a place. Its path is from the outermost one, with `::` in it.
    pub fn opens(&self, namespace: &str, place: Node<'a>) -> bool {
        self.is_open(&Vec::from_iter(namespace.split("::").map(str::to_owned)), place)
    }

    pub(in crate::semantic) fn is_open(&self, path: &[String], place: Node<'a>) -> bool {
        let (syntax, token) = (&self.file_of(place).syntax, place.first_token());
        let blocks = syntax
            .ways_out(token)
            .filter(|(holder, _)| matches!(holder, Holder::Block(_)));
        let local =
            blocks.filter_map(|(holder, inner)| self.locals(place, "namespace", holder, inner, Wanted::Anything));
        let local = Vec::from_iter(local.flatten().filter_map(|it| self.opened_by(it)));
        let (openings, around) = (self.openings(), LazyCell::new(|| namespaces_around(syntax, place)));
        // What a source file opens is not open in the headers that it has included by then.
        let is_earlier = |name: Node<'a>| match name.is_in_file_of(place) {
            true => name.first_token() < token,
            false => !self.file_of(name).language.is_compiled(),
        };
        let is_in_force =
            |it: &Outer<'a>| is_earlier(it.binding.name) && (it.path.is_empty() || around.starts_with(&it.path));
        let (mut waiting, mut seen) = (vec![path], FxHashSet::default());
        while let Some(path) = waiting.pop() {
            // After `using namespace a;`, `using namespace b;` may open `a::b`.
            for (outer, written) in (0..path.len()).map(|at| path.split_at(at)) {
                let directives = openings.get(written).map_or(&[][..], Vec::as_slice);
                let is_written = local.iter().any(|it| it == written) || directives.iter().any(is_in_force);
                if is_written && outer.is_empty() {
                    return true;
                }
                // What a namespace opens is open with it.
                let holders = directives
                    .iter()
                    .map(|it| &it.path[..])
                    .filter(|&it| outer.is_empty() || it == outer);
                waiting.extend(holders.chain(is_written.then_some(outer)).filter(|&it| seen.insert(it)));
            }
        }
        false
    }

    fn opened_by(&self, directive: Binding<'a>) -> Option<Path> {
        match self.scope_named(directive.declaration()?.children().pop()?.last_name())? {
            Scope::Namespace(path) => Some(path),
            Scope::Record(_) => None,
        }
    }

    fn openings(&self) -> Rc<Openings<'a>> {
        if let Some(known) = &*self.memory.openings.borrow() {
            return known.clone();
        }
        // The lookup of an alias in one of them may lead back here, and then goes without them.
        self.memory.openings.replace(Some(Rc::default()));
        let (mut all, mut targets) = (Openings::default(), FxHashMap::default());
        for outer in self.outer("namespace").iter() {
            let spelling = (outer.binding.declaration().map(Node::text), outer.path.clone());
            let target = targets
                .entry(spelling)
                .or_insert_with(|| self.afresh(|| self.opened_by(outer.binding)));
            if let Some(target) = target {
                all.entry(target.clone()).or_default().push(outer.clone());
            }
        }
        self.memory.openings.borrow_mut().insert(all.into()).clone()
    }
}
