//! Finds the declarations that a name refers to: in blocks, in classes and their bases, and in namespaces.

use std::rc::Rc;

use super::{Binding, Declared, Fact, Model};
use crate::syntax::{Holder, NameHash, Node, Syntax, TokenId};

/// The names of some nested namespaces, outermost first.
pub type Path = Vec<String>;

#[derive(Clone, PartialEq)]
pub enum Scope<'a> {
    /// The project's, or one that it doesn't declare, as written.
    Namespace(Path),
    /// A class or an enum, by its definition.
    Record(Node<'a>),
}

/// A binding outside all classes and functions.
pub struct Outer<'a> {
    binding: Binding<'a>,
    path: Path,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Anything,
    /// A variable doesn't hide a namespace, nor a function its class.
    TypeOrScope,
}

impl Wanted {
    fn takes(self, binding: Binding) -> bool {
        self == Self::Anything || binding.is_type_or_scope()
    }
}

impl<'a> Model<'a> {
    /// The bindings that a name may refer to: overloads, or one for each branch of a conditional. Empty if the
    /// project declares none, and None if that is not known.
    pub(super) fn lookup(&self, name: Node<'a>, wanted: Wanted) -> Option<Vec<Binding<'a>>> {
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
        let (syntax, token) = (&self.file_of(place).syntax, place.tokens().first);
        for (holder, inner) in syntax.holders(token) {
            let mut found = self.locals(place, name, holder, inner, wanted);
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
        None
    }

    fn is_namespace(&self, path: &[String]) -> bool {
        path.last().is_none_or(|last| {
            self.outer(last)
                .iter()
                .any(|outer| outer.binding.kind == Declared::Namespace)
        })
    }

    fn may_be_member(&self, name: Node) -> bool {
        self.program.has(&Fact::Declares(name.word())) && self.outer(&name.text()).is_empty()
    }

    /// The class or namespace of which a class is a member.
    fn scope_around(&self, record: Node<'a>) -> Option<Scope<'a>> {
        let syntax = &self.file_of(record).syntax;
        if let Some(scope) = record
            .field("name")
            .and_then(|name| name.last_name().qualifier().scopes.pop())
        {
            return self.scope_named(scope);
        }
        match syntax.holders(record.tokens().first).next() {
            Some((Holder::Class(open), _)) => self.record_of_body(record, open).map(Scope::Record),
            _ => Some(Scope::Namespace(namespaces_around(syntax, record))),
        }
    }

    fn locals(&self, place: Node<'a>, name: &str, holder: Holder, inner: TokenId, wanted: Wanted) -> Vec<Binding<'a>> {
        let (file, token) = (self.file_of(place), place.tokens().first);
        let outline = file.syntax.outline();
        let is_seen = |binding: &Binding| {
            // An `else` is a statement of its own, which sees the condition before it.
            let is_in_reach = binding
                .owner()
                .is_none_or(|owner| owner.contains(place) || owner.kind() == "if_statement");
            is_in_reach && wanted.takes(*binding) && binding.scoped_enum().is_none_or(|around| around.contains(place))
        };
        let mut found = Vec::new();
        for declarer in file.syntax.local_declarers(name, holder, inner).take(MAX_LOCALS) {
            let is_compiled = file.state(declarer).is_live() || !file.state(token).is_live();
            if !is_compiled || outline.are_exclusive(declarer, token) {
                continue;
            }
            found.extend(Binding::at_token(&file.syntax, declarer).filter(is_seen));
            let is_certain = outline
                .branch(declarer)
                .is_none_or(|own| outline.branches_around(token).any(|it| it == own));
            if is_certain && !found.is_empty() && name != "namespace" {
                break;
            }
        }
        found
    }

    fn record_of_body(&self, place: Node<'a>, open: TokenId) -> Option<Node<'a>> {
        let body = self.file_of(place).syntax.node_at(open)?;
        let body = body.near_parent().unwrap_or(body);
        // A class whose head did not parse still has its members.
        Some(
            body.near_parent()
                .filter(|record| record.field("body") == Some(body))
                .unwrap_or(body),
        )
    }

    /// The class or namespace before the name of the outermost definition around a place: `void Pool::free() {…}`,
    /// `int Pool::size = …` or `struct Pool::Block {…}`.
    pub(super) fn scope_of_definition(&self, place: Node<'a>) -> Option<Scope<'a>> {
        let (syntax, token) = (&self.file_of(place).syntax, place.tokens().first);
        let (_, outermost) = syntax.holders(token).last()?;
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

    fn lookup_in_namespaces(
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

    /// Of a class and its bases, or of an enum. `place` is the use, if that is inside the class.
    pub(super) fn members(
        &self,
        record: Node<'a>,
        name: &str,
        wanted: Wanted,
        place: Option<Node<'a>>,
    ) -> Option<Vec<Binding<'a>>> {
        let (file, body) = (self.file_of(record), record.field("body").unwrap_or(record).tokens());
        let is_enum = record.kind() == "enum_specifier";
        let holder = if is_enum {
            file.syntax.holders(body.first).next()?.0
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
            // As in C++, a base that depends on a template's parameter is not searched.
            if let Some(Scope::Record(base)) = self.scope_named(base).filter(|base| *base != Scope::Record(record)) {
                found = self.step(|| self.members(base, name, wanted, None))?;
            }
        }
        Some(found)
    }

    /// The definition of the class that a name stands for.
    pub fn class_named(&self, name: Node<'a>) -> Option<Node<'a>> {
        match self.scope_named(name)? {
            Scope::Record(record) => Some(record),
            Scope::Namespace(_) => None,
        }
    }

    /// The scope that a name stands for, through aliases.
    pub(super) fn scope_named(&self, name: Node<'a>) -> Option<Scope<'a>> {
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
                    let written = declaration?.field("type")?;
                    let written = written
                        .field("type")
                        .filter(|_| written.kind() == "type_descriptor")
                        .unwrap_or(written);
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

    /// The namespaces that using-directives open at a place.
    pub(super) fn opened(&self, place: Node<'a>) -> Vec<Path> {
        let (syntax, token) = (&self.file_of(place).syntax, place.tokens().first);
        let in_blocks = syntax
            .holders(token)
            .filter(|(holder, _)| matches!(holder, Holder::Block(_)));
        let mut directives: Vec<_> = in_blocks
            .flat_map(|(holder, inner)| self.locals(place, "namespace", holder, inner, Wanted::Anything))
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
        let mut paths: Vec<Path> = Vec::new();
        for target in directives
            .iter()
            .rev()
            .filter_map(|directive| directive.declaration()?.children().pop())
        {
            let Some(Scope::Namespace(path)) = self.scope_named(target.last_name()) else {
                continue;
            };
            // After `using namespace a;`, `using namespace b;` may open `a::b`.
            let nested: Vec<_> = paths
                .iter()
                .take(8)
                .map(|earlier| [&earlier[..], &path].concat())
                .collect();
            if !paths.contains(&path) {
                paths.insert(0, path);
                paths.extend(nested);
            }
        }
        paths
    }

    /// Every binding of a name outside classes and functions, in this file and the others of its program.
    fn outer(&self, name: &str) -> Rc<[Outer<'a>]> {
        if let Some(known) = self.outer.borrow().get(name) {
            return known.clone();
        }
        let mut others = self
            .neighbours
            .declaring(NameHash::of(name.as_bytes()), &self.program.units);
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

/// No block declares one name this often, so the rest are products and comparisons.
const MAX_LOCALS: usize = 64;
/// Of classes in each other.
const MAX_NESTING: usize = 16;

/// The name in `using namespace a::b;` is looked up without the other directives, so that none leads to itself.
fn is_opened_name(name: Node) -> bool {
    let mut around = std::iter::successors(name.near_parent(), |node| node.near_parent());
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
fn namespaces_around(syntax: &Syntax, node: Node) -> Path {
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
