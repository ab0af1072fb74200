//! What the rules for templates ask: whether some code depends on a parameter, and what else has its name.

use super::scopes::Wanted;
use super::{Binding, Declared, Meaning, Model};
use crate::names::Word;
use crate::syntax::{Holder, NameHash, Node};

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

    /// Whether anything but a class's member may have a name, in the project or in a common library.
    pub fn may_be_free(&self, name: Node<'a>) -> bool {
        const OF_LIBRARIES: &str = "abs acos asin atan atan2 ceil clock cos erf exp fabs floor fma fmax fmin free hypot index \
            j0 j1 log malloc norm pow printf rand remove round sin sqrt swap tan tanh time trunc y0 y1";
        let text = name.text();
        let is_free =
            |it: &Binding<'a>| !self.is_member(*it) && (it.kind == Declared::Using || !self.file.is_local(*it));
        let others = self
            .neighbours
            .declaring(NameHash::of(text.as_bytes()), &self.program.units);
        name.word() != Word::default()
            || OF_LIBRARIES.split(' ').any(|it| it == text)
            || self.opens_any(name, &["std"])
            || self.namesakes(name).iter().any(is_free)
            || !others.is_ok_and(|files| files.iter().all(|&file| std::ptr::eq(file, self.file)))
    }

    /// Whether a binding is a member of a class.
    pub fn is_member(&self, binding: Binding<'a>) -> bool {
        matches!(self.file_of(binding.name).holder_of(binding), Holder::Class(_))
    }

    /// Whether a macro may get a name, and do anything with it.
    pub fn is_given_to_macro(&self, name: Node<'a>) -> bool {
        let is_macro = |function: Node<'a>| {
            let text = function.text();
            function.is_name() && (text == "offsetof" || !text.contains(char::is_lowercase) || self.is_macro(function))
        };
        let mut calls = name
            .ancestors()
            .take_while(|it| it.kind() != "compound_statement")
            .filter_map(|it| it.field("function"));
        name.is_in_macro() || calls.any(|function| function != name && is_macro(function))
    }

    /// Whether a lookup surely finds nothing in what an AMD build compiles.
    pub fn finds_nothing(&self, name: Node<'a>) -> bool {
        self.lookup(name, Wanted::Anything)
            .is_some_and(|found| found.is_empty())
    }

    /// As `finds_nothing`, and no other scope or branch of this file has the name.
    pub fn is_undeclared(&self, name: Node<'a>) -> bool {
        self.finds_nothing(name) && self.namesakes(name).is_empty()
    }

    /// The free functions that a declaration's name may repeat, overload or specialize.
    pub fn functions_named(&self, name: Node<'a>) -> Vec<Binding<'a>> {
        let mut found = self.lookup(name, Wanted::Anything).unwrap_or_default();
        // A lookup gives a definition without its prototypes.
        let namespace = |name: Node<'a>| {
            let around = name.ancestors().filter(|it| it.kind() == "namespace_definition");
            around.map(|it| it.field("name").map(Node::text)).collect::<Vec<_>>()
        };
        let everywhere = self.outer(&name.text());
        let namesakes = everywhere.iter().map(|outer| outer.binding);
        found.extend(namesakes.filter(|it| namespace(it.name) == namespace(name)));
        found.retain(|&binding| self.is_free_function(binding));
        found
    }

    /// Whether this file has a name's spelling before `::`, as only a type or a namespace can be.
    pub fn is_scope_elsewhere(&self, name: Node<'a>) -> bool {
        let syntax = &self.file.syntax;
        let uses = syntax.names_in_code(&std::iter::once(name.source()).collect());
        uses.into_iter()
            .filter_map(|token| syntax.node_at(token))
            .any(Node::is_scope)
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
