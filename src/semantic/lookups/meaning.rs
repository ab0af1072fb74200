//! Whose a name is: the toolkit's, or the project's own.

use super::paths::path_of;
use super::paths::{Scope, Wanted};
use crate::names::{Library, NameKind, Word};
use crate::semantic::{Binding, Declared, Fact, Model, Type};
use crate::syntax::{Holder, Node};

pub enum Meaning<'a> {
    /// A name that the rules know, and that nothing of the project's hides.
    Toolkit,
    /// Its overloads, or one binding for each branch of a conditional. Never empty.
    Own(Vec<Binding<'a>>),
    /// A member, a macro's parameter, or a name from a header that was not read.
    Other,
    /// The code that would tell did not parse, or a limit was met.
    Unknown,
}

impl<'a> Model<'a> {
    pub fn resolve(&self, name: Node<'a>) -> Meaning<'a> {
        if name.is_member() || name.is_macro_parameter() || self.is_from_own_library(name) {
            return Meaning::Other;
        }
        let is_watched = name.word() != Word::default();
        if is_watched && (self.is_named_by_macro(name) || self.may_be_declared_unseen(name)) {
            return Meaning::Unknown;
        }
        if is_watched && !self.is_declared_anywhere(name) {
            return self.undeclared(name);
        }
        let is_type = name.is_scope() || name.is_directly_in("struct_specifier");
        let wanted = if is_type { Wanted::TypeOrScope } else { Wanted::Anything };
        let own = Binding::at(name).filter(|binding| binding.kind != Declared::Using);
        let Some(found) = own.map(|own| vec![own]).or_else(|| self.lookup(name, wanted)) else {
            return if name.qualifier().is_empty() {
                Meaning::Unknown
            } else {
                Meaning::Other
            };
        };
        match found[..] {
            _ if found.iter().any(|binding| binding.kind == Declared::Unsure) => Meaning::Unknown,
            [first, ..] if first.kind == Declared::Using && first.name != name => {
                match self.step(|| Some(self.resolve(first.name))) {
                    // A global `using std::min;` adds overloads to the toolkit's.
                    Some(Meaning::Other) if is_watched && self.is_global(first) => self.undeclared(name),
                    meaning => meaning.unwrap_or(Meaning::Unknown),
                }
            }
            [] if is_watched && self.may_depend_on_macro(name) => Meaning::Unknown,
            [] if is_watched => self.undeclared(name),
            [] => Meaning::Other,
            _ if found.iter().all(|&binding| self.extends_toolkit(binding)) => Meaning::Toolkit,
            _ if is_watched && self.fits_none(name, &found) => Meaning::Unknown,
            _ => Meaning::Own(found),
        }
    }

    pub fn is_toolkit(&self, name: Node<'a>) -> bool {
        matches!(self.resolve(name), Meaning::Toolkit)
    }

    /// Whether a binding is in no function, class or named namespace.
    pub fn is_global(&self, binding: Binding<'a>) -> bool {
        self.file_of(binding.name).is_global(binding)
    }

    /// Whether a binding is a function that is no member of a class.
    pub fn is_free_function(&self, binding: Binding<'a>) -> bool {
        binding.is_function() && self.file_of(binding.name).holder_of(binding) == Holder::Namespaces
    }

    /// Whether the project declares a watched name: in this file, or outside the functions of another.
    pub fn is_declared_anywhere(&self, name: Node<'a>) -> bool {
        self.file_of(name).declared.contains(&name.word()) || self.program.has(&Fact::Declares(name.word()))
    }

    /// Whether a name is one of a library of which the project has its own header.
    pub fn is_from_own_library(&self, name: Node) -> bool {
        name.entry().cuda.is_some_and(|name| {
            // The runtime's header declares some of the driver's struct tags too.
            let is_drivers = name.kind == NameKind::Tag && name.cuda.starts_with("CU");
            self.own_libraries.has(name.library) || is_drivers && self.own_libraries.has(Library::Driver)
        })
    }

    /// Whether a name is a member of one of some namespaces that the project doesn't fill, such as `cub` or
    /// `thrust::system`: by its qualifier, by an alias, or by `using`.
    pub fn is_from(&self, name: Node<'a>, namespaces: &[&str]) -> bool {
        let is_listed = |path: &[String]| namespaces.contains(&&*path.join("::"));
        if name.is_member() || name.is_macro_parameter() {
            return false;
        }
        let wanted = if name.is_scope() {
            Wanted::TypeOrScope
        } else {
            Wanted::Anything
        };
        let Some(found) = self.lookup(name, wanted) else {
            return false;
        };
        match (&found[..], name.qualifier().scopes.last()) {
            (
                [
                    Binding {
                        kind: Declared::Using,
                        name: target,
                    },
                    ..,
                ],
                _,
            ) if *target != name => self.step(|| Some(self.is_from(*target, namespaces))).unwrap_or(false),
            (_, Some(&scope)) => {
                let Some(Scope::Namespace(path)) = self.scope_named(scope) else {
                    return false;
                };
                let rest = format!("::{}", path.join("::"));
                let mut outers = namespaces.iter().filter_map(|it| it.strip_suffix(&rest));
                is_listed(&path) || found.is_empty() && outers.any(|outer| self.opens(outer, name))
            }
            ([], None) => namespaces.iter().any(|it| self.opens(it, name)),
            (_, None) => false,
        }
    }

    /// Whether a name's qualifier is an alias in some builds, and a namespace of the project's in others.
    pub fn has_two_scopes(&self, name: Node<'a>) -> bool {
        let scope = name.qualifier().scopes.pop();
        let found = scope
            .and_then(|scope| self.lookup(scope, Wanted::TypeOrScope))
            .unwrap_or_default();
        [Declared::Namespace, Declared::NamespaceAlias]
            .iter()
            .all(|&kind| found.iter().any(|it| it.kind == kind))
    }

    /// With a qualifier, only an enumerator is the toolkit's: `cudaError::cudaSuccess`, or the same by an alias.
    fn undeclared(&self, name: Node<'a>) -> Meaning<'a> {
        let Some(scope) = name.qualifier().scopes.pop() else {
            return Meaning::Toolkit;
        };
        let is_enumerator = name.entry().name().is_some_and(|name| name.kind == NameKind::Constant);
        if is_enumerator || scope.entry().name().is_some() {
            Meaning::Toolkit
        } else {
            Meaning::Other
        }
    }

    /// A global declaration beside the toolkit's header overloads or repeats what is there, and is renamed with it.
    fn extends_toolkit(&self, binding: Binding<'a>) -> bool {
        let is_known = binding.name.word() != Word::default();
        is_known && !self.program.has(&Fact::Owns(binding.name.word())) && self.is_global(binding)
    }

    /// Whether a call's arguments fit none of the project's functions, so that it may be the toolkit's.
    fn fits_none(&self, name: Node<'a>, found: &[Binding<'a>]) -> bool {
        let Some(given) = name
            .call()
            .filter(|_| name.qualifier().is_empty() && name.entry().cuda.is_some())
        else {
            return false;
        };
        let arguments = given.arguments();
        let is_no_object = |(&parameter, &argument): (&Node<'a>, &Node<'a>)| {
            matches!(self.type_of_parameter(parameter), Type::Record(_))
                && matches!(
                    self.type_of(argument),
                    Type::Pointer(_) | Type::Array(_) | Type::Toolkit(_)
                )
        };
        let misses = |binding: &Binding<'a>| {
            let parameters = binding.parameters();
            let is_plain = parameters
                .iter()
                .all(|it| it.kind() == "parameter_declaration" && it.text() != "void");
            self.is_free_function(*binding)
                && is_plain
                && !binding.is_template()
                && (parameters.len() != arguments.len() || parameters.iter().zip(&arguments).any(is_no_object))
        };
        found.iter().all(misses)
    }
}

impl crate::semantic::File {
    /// Whether a binding is in no function, class or named namespace.
    pub(in crate::semantic) fn is_global(&self, binding: Binding) -> bool {
        self.holder_of(binding) == Holder::Namespaces
            && !self.is_local(binding)
            && binding.scoped_enum().is_none()
            && path_of(&self.syntax, binding).is_empty()
    }

    /// Whether no other file can see a binding.
    pub(in crate::semantic) fn is_local(&self, binding: Binding) -> bool {
        let is_parameter = binding
            .declaration()
            .is_some_and(|node| node.kind().contains("parameter"));
        is_parameter || binding.owner().is_some() || matches!(self.holder_of(binding), Holder::Block(_))
    }

    pub(in crate::semantic) fn holder_of(&self, binding: Binding) -> Holder {
        self.syntax.holder(binding.name.first_token())
    }
}
