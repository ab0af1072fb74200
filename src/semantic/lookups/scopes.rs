//! Finds the declarations that a name refers to, from the innermost scope around it outwards.

use super::paths::{Path, Scope, Wanted, namespaces_around, path_of};
use crate::semantic::{Binding, Declared, Fact, Model};
use crate::syntax::{Holder, Node, TokenId};

impl<'a> Model<'a> {
    /// The bindings that a name may refer to: overloads, or one for each branch of a conditional. Empty if the
    /// project declares none, and None if that is not known.
    pub(in crate::semantic) fn lookup(&self, name: Node<'a>, wanted: Wanted) -> Option<Vec<Binding<'a>>> {
        self.step(|| {
            let (text, qualifier) = (name.text(), name.qualifier());
            match qualifier.scopes.last() {
                Some(&scope) => self.lookup_qualified(scope, &text, wanted),
                None if qualifier.is_global => self.lookup_in(&Scope::Namespace(Path::new()), &text, wanted),
                None => self.lookup_around(name, &text, wanted),
            }
        })
    }

    fn lookup_qualified(&self, scope: Node<'a>, name: &str, wanted: Wanted) -> Option<Vec<Binding<'a>>> {
        let mut found = self.lookup_in(&self.scope_named(scope)?, name, wanted)?;
        if found.is_empty() && wanted == Wanted::TypeOrScope {
            // `struct Pool::Block {…}` stands outside its scope.
            let is_inside = |binding: &Binding| {
                binding
                    .name
                    .qualifier()
                    .scopes
                    .pop()
                    .is_some_and(|its| its.text() == scope.text())
            };
            found.extend(self.outer(name).iter().map(|outer| outer.binding).filter(is_inside));
        }
        Some(found)
    }

    fn lookup_around(&self, place: Node<'a>, name: &str, wanted: Wanted) -> Option<Vec<Binding<'a>>> {
        let (syntax, token) = (&self.file_of(place).syntax, place.first_token());
        for (holder, inner) in syntax.ways_out(token) {
            let mut found = self.locals(place, name, holder, inner, wanted)?;
            if let (true, Holder::Class(open)) = (found.is_empty(), holder) {
                found = self.members(self.record_of_body(place, open)?, name, wanted, Some(place))?;
            }
            if !found.is_empty() {
                return Some(found);
            }
        }
        let mut scope = match self.scope_of_definition(place) {
            // What is defined in a class that was not read may see any member of that name.
            Some(Scope::Namespace(path)) if !self.is_namespace(&path) && self.may_be_member(place) => return None,
            Some(scope) => scope,
            None => Scope::Namespace(namespaces_around(syntax, place)),
        };
        for _ in 0..MAX_NESTING {
            match scope {
                Scope::Namespace(path) => return self.lookup_in_namespaces(place, &path, name, wanted),
                Scope::Record(record) => match self.members(record, name, wanted, None)? {
                    found if found.is_empty() => scope = self.scope_around(record)?,
                    found => return Some(found),
                },
            }
        }
        self.give_up()
    }

    fn may_be_member(&self, name: Node) -> bool {
        self.program.has(&Fact::Declares(name.word())) && self.outer(&name.text()).is_empty()
    }

    /// The nearest bindings in a holder. None if too many places had to be tried.
    pub(in crate::semantic) fn locals(
        &self,
        place: Node<'a>,
        name: &str,
        holder: Holder,
        inner: TokenId,
        wanted: Wanted,
    ) -> Option<Vec<Binding<'a>>> {
        let (file, token) = (self.file_of(place), place.first_token());
        let outline = &file.syntax.outline;
        let is_seen = |binding: &Binding| {
            // An `else` and a `do` are parsed apart from the statement that they are in.
            let goes_on = |owner: Node| {
                let last = || file.syntax.statement_end(owner.first_token());
                (owner.kind().ends_with("statement") || owner.kind() == "for_range_loop")
                    && last().is_none_or(|last| token <= last)
            };
            let is_in_reach = binding
                .owner()
                .is_none_or(|owner| owner.contains(place) || goes_on(owner));
            is_in_reach && wanted.takes(*binding) && binding.scoped_enum().is_none_or(|around| around.contains(place))
        };
        let mut found = Vec::new();
        for (tried, declarer) in file.syntax.local_declarers(name, holder, inner).enumerate() {
            if tried == MAX_LOCALS {
                return self.give_up();
            }
            let is_compiled = file.state(declarer).is_live() || !file.state(token).is_live();
            if !is_compiled || outline.are_exclusive(declarer, token) {
                continue;
            }
            found.extend(Binding::at_token(&file.syntax, declarer).filter(is_seen));
            let is_certain = outline
                .branch(declarer)
                .is_none_or(|own| outline.branches_around(token).any(|it| it == own));
            // A using-directive hides no earlier one.
            if is_certain && found.last().is_some_and(|last| last.kind != Declared::Opens) {
                break;
            }
        }
        Some(found)
    }

    fn lookup_in(&self, scope: &Scope<'a>, name: &str, wanted: Wanted) -> Option<Vec<Binding<'a>>> {
        match scope {
            Scope::Record(record) => self.members(*record, name, wanted, None),
            Scope::Namespace(path) => {
                let outer = self.outer(name);
                let inside = outer
                    .iter()
                    .filter(|outer| outer.path == *path)
                    .map(|outer| outer.binding);
                Some(
                    inside
                        .filter(|binding| wanted.takes(*binding) && binding.scoped_enum().is_none())
                        .collect(),
                )
            }
        }
    }

    /// The scope that a name stands for, through aliases.
    pub(in crate::semantic) fn scope_named(&self, name: Node<'a>) -> Option<Scope<'a>> {
        self.step(|| {
            let found = name.is_name().then(|| self.lookup(name, Wanted::TypeOrScope))??;
            // `typedef struct Pool { … } Pool;` gives two, and the definition says more. So does a specialization.
            let records = || found.iter().filter(|binding| binding.kind == Declared::Record);
            let arguments = |name: Node| {
                name.template_arguments()
                    .map(|all| all.iter().map(|it| it.text().into_owned()).collect::<Vec<_>>())
            };
            let special = records().find(|record| arguments(record.name) == arguments(name));
            let Some(&binding) = special.or_else(|| records().next()).or(found.first()) else {
                let mut path = match name.qualifier().scopes.last().map(|&scope| self.scope_named(scope)) {
                    Some(Some(Scope::Namespace(path))) => path,
                    Some(_) => return None,
                    None => Path::new(),
                };
                path.push(name.text().into_owned());
                return Some(Scope::Namespace(path));
            };
            let declaration = binding.declaration();
            match binding.kind {
                Declared::Record => declaration.map(Scope::Record),
                Declared::Namespace => {
                    let mut path = path_of(&self.file_of(binding.name).syntax, binding);
                    path.push(name.text().into_owned());
                    Some(Scope::Namespace(path))
                }
                Declared::NamespaceAlias => self.scope_named(declaration?.children().pop()?.last_name()),
                Declared::Using => self.scope_named(binding.name),
                Declared::Macro => self.scope_named(binding.name.macro_body()?.last_name()),
                Declared::Alias => {
                    let written = binding.written_type()?;
                    match written.field("body") {
                        Some(_) => Some(Scope::Record(written)),
                        None => self.scope_named(
                            written
                                .field("name")
                                .filter(|_| written.kind().ends_with("specifier"))
                                .unwrap_or(written)
                                .last_name(),
                        ),
                    }
                }
                _ => None,
            }
        })
    }
}

/// Of the places in one block that look like declarations of one name.
const MAX_LOCALS: usize = 256;
/// Of classes in each other.
const MAX_NESTING: usize = 16;
