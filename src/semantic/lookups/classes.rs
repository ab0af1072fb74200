//! Finds the members of classes and enums, and the scopes that classes stand in.

use super::paths::namespaces_around;
use super::paths::{Scope, Wanted};
use crate::semantic::{Binding, Model};
use crate::syntax::{Holder, Node, TokenId};

impl<'a> Model<'a> {
    /// Of a class and its bases, or of an enum. `place` is the use, if that is inside the class.
    pub(in crate::semantic) fn members(
        &self,
        record: Node<'a>,
        name: &str,
        wanted: Wanted,
        place: Option<Node<'a>>,
    ) -> Option<Vec<Binding<'a>>> {
        let (file, body) = (self.file_of(record), record.field("body").unwrap_or(record).tokens());
        let is_enum = record.kind() == "enum_specifier";
        let holder = if is_enum {
            file.syntax.holder(body.first)
        } else {
            Holder::Class(body.first)
        };
        let is_seen = |binding: &Binding| {
            let is_open = |around: Node| is_enum || place.is_some_and(|place| around.contains(place));
            wanted.takes(*binding) && binding.owner().is_none() && binding.scoped_enum().is_none_or(is_open)
        };
        let is_compiled = |token| file.state(token).is_live() || !file.state(body.first).is_live();
        let declarers = file
            .syntax
            .declarers(name, holder)
            .filter(|&token| (!is_enum || body.contains(token)) && is_compiled(token));
        let mut found: Vec<_> = declarers
            .filter_map(|token| Binding::at_token(&file.syntax, token))
            .filter(is_seen)
            .collect();
        let bases = record.part("base_class_clause").map(Node::children).unwrap_or_default();
        for base in bases.into_iter().map(Node::last_name).filter(|base| base.is_name()) {
            if !found.is_empty() {
                break;
            }
            // Unlike C++, this searches a base that depends on a template's parameter, as nvcc does.
            let scope = self.scope_named(base);
            if self.is_exhausted() {
                return None;
            }
            if let Some(Scope::Record(base)) = scope.filter(|base| *base != Scope::Record(record)) {
                found = self.step(|| self.members(base, name, wanted, None))?;
            }
        }
        Some(found)
    }

    /// A class's members with a name, its bases' too.
    pub fn members_named(&self, class: Node<'a>, name: &str) -> Vec<Binding<'a>> {
        self.members(class, name, Wanted::Anything, None).unwrap_or_default()
    }

    pub(in crate::semantic) fn record_of_body(&self, place: Node<'a>, open: TokenId) -> Option<Node<'a>> {
        let body = self.file_of(place).syntax.node_at(open)?;
        let body = body.near_parent().unwrap_or(body);
        // A class whose head did not parse still has its members.
        Some(
            body.near_parent()
                .filter(|record| record.field("body") == Some(body))
                .unwrap_or(body),
        )
    }

    /// The class or namespace of which a class is a member.
    pub(in crate::semantic) fn scope_around(&self, record: Node<'a>) -> Option<Scope<'a>> {
        let syntax = &self.file_of(record).syntax;
        if let Some(scope) = record
            .field("name")
            .and_then(|name| name.last_name().qualifier().scopes.pop())
        {
            return self.scope_named(scope);
        }
        match syntax.holder(record.first_token()) {
            Holder::Class(open) => self.record_of_body(record, open).map(Scope::Record),
            _ => Some(Scope::Namespace(namespaces_around(syntax, record))),
        }
    }

    /// The class or namespace before the name of the outermost definition around a place: `void Pool::free() {…}`,
    /// `int Pool::size = …` or `struct Pool::Block {…}`.
    pub(in crate::semantic) fn scope_of_definition(&self, place: Node<'a>) -> Option<Scope<'a>> {
        let (syntax, token) = (&self.file_of(place).syntax, place.first_token());
        let (_, outermost) = syntax.ways_out(token).last()?;
        let statement = syntax
            .has_colons_before(outermost)
            .then(|| syntax.node_at(outermost))??
            .near_ancestors()
            .last()?;
        // The grammar reads the `Pool::operator` of a conversion as a type.
        let is_defined = |name: &Node| {
            name.role() == "declarator"
                || name.last_name().text() == "operator"
                || name
                    .near_parent()
                    .is_some_and(|it| it.field("body").is_some() && name.role() == "name")
        };
        let name = statement
            .descendants()
            .filter(|node| node.kind() == "qualified_identifier")
            .find(is_defined)?;
        let scope = name
            .last_name()
            .qualifier()
            .scopes
            .pop()
            .filter(|_| name.tokens().last < token)?;
        self.scope_named(scope)
    }
}
