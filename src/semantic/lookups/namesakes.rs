//! Whether a name may mean something that the file doesn't show.

use super::paths::Wanted;
use crate::semantic::{Binding, Model};
use crate::syntax::Node;

impl<'a> Model<'a> {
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

    /// Whether the program has no other token with a name's spelling. A macro that pastes may build it.
    pub fn is_named_once(&self, name: Node<'a>) -> bool {
        let text = name.text();
        self.file.syntax.spelled(&[&text]).len() == 1
            && self.file.syntax.index.pastes.is_empty()
            && !self.neighbours.any_other_has(&text, self.program)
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
