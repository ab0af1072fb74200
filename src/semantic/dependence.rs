//! What the rules for templates ask: whether some code depends on a parameter, and what else has its name.

use super::scopes::Wanted;
use super::{Binding, Declared, Meaning, Model};
use crate::syntax::Node;

impl<'a> Model<'a> {
    /// Whether a type or an expression has a name in it whose meaning waits for a template's arguments.
    pub fn is_dependent(&self, code: Node<'a>) -> bool {
        let depends = |binding: &Binding<'a>| {
            let written = binding.declaration().and_then(|it| it.field("type"));
            let source = match written {
                Some(written) if written.kind() == "placeholder_type_specifier" => binding.first_value(),
                _ => written,
            };
            let has_source = matches!(binding.kind, Declared::Variable | Declared::Alias);
            binding.is_template_parameter()
                || has_source && source.is_some_and(|it| self.step(|| Some(self.is_dependent(it))) == Some(true))
        };
        let mut names = code.descendants().filter(|node| node.is_name());
        names.any(|name| matches!(self.resolve(name), Meaning::Own(found) if found.iter().any(depends)))
    }

    /// Whether a lookup surely finds nothing.
    pub fn is_undeclared(&self, name: Node<'a>) -> bool {
        self.lookup(name, Wanted::Anything)
            .is_some_and(|found| found.is_empty())
            && self.namesakes(name).is_empty()
    }

    /// The free functions that a declaration's name may repeat, overload or specialize.
    pub fn functions_named(&self, name: Node<'a>) -> Vec<Binding<'a>> {
        let mut found = self.lookup(name, Wanted::Anything).unwrap_or_default();
        // A lookup gives a definition without its prototypes.
        let namespace = |name: Node<'a>| {
            name.ancestors()
                .find(|it| it.kind() == "namespace_definition")
                .map(|it| it.field("name").map(Node::text))
        };
        found.extend(
            self.namesakes(name)
                .into_iter()
                .filter(|it| namespace(it.name) == namespace(name)),
        );
        found.retain(|&binding| self.is_free_function(binding));
        found
    }

    /// What this file declares under a name's spelling, in any scope.
    pub fn namesakes(&self, name: Node<'a>) -> Vec<Binding<'a>> {
        let syntax = &self.file.syntax;
        syntax
            .all_declarers(&name.text())
            .filter_map(|token| Binding::at_token(syntax, token))
            .collect()
    }
}
