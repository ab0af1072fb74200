//! Spots the names whose meaning depends on where a macro is expanded, since no preprocessor runs.

use super::paths::Wanted;
use crate::semantic::{Binding, Declared, Fact, File, Model};
use crate::syntax::{Holder, NameHash, Node, TokenId};

impl File {
    /// What a declaration of one of the toolkit's words means for the macros of other files, and for their users.
    pub(in crate::semantic) fn facts_for_macros(&self, binding: Binding) -> Vec<Fact> {
        let (syntax, word) = (&self.syntax, binding.name.word());
        if binding.name.is_in_macro() {
            let name = self.macro_declaring(binding.name.first_token());
            let names = name.into_iter().flat_map(|name| self.syntax.macros_leading_to(name));
            return names.map(|name| Fact::DeclaredByMacro(word, name.into())).collect();
        }
        let seen = (binding.kind == Declared::Variable && !self.is_global(binding)).then(|| binding.reach());
        let names = seen
            .into_iter()
            .flat_map(|reach| reach.iter())
            .filter(|&at| syntax.is_name(at));
        names
            .map(|at| Fact::UsedWhereHidden(word, NameHash::of(syntax.bytes(at))))
            .collect()
    }

    /// The name of the macro that declares a token for the code around its use.
    fn macro_declaring(&self, token: TokenId) -> Option<TokenId> {
        let syntax = &self.syntax;
        let directive = syntax.outline.directive(token)?;
        let is_outermost = syntax.holder(token) == Holder::Block(directive.body?.first);
        let binding = Binding::at_token(syntax, token).filter(|_| is_outermost)?;
        directive.macro_name().filter(|_| binding.owner().is_none())
    }
}

impl<'a> Model<'a> {
    /// Whether a declaration that no lookup finds may hide one of the toolkit's words: one that a macro brings into
    /// reach from another file, or one in a statement that was too long to parse.
    pub(in crate::semantic) fn may_be_declared_unseen(&self, name: Node<'a>) -> bool {
        let (file, token, word) = (self.file_of(name), name.first_token(), name.word());
        let syntax = &file.syntax;
        let is_doubtful = file
            .doubtful
            .iter()
            .any(|&(other, first)| other == word && first <= token);
        let is_hidden_at_use = || {
            let own = syntax.outline.macro_at(token);
            let is_hidden = |name: &str| {
                self.program
                    .has(&Fact::UsedWhereHidden(word, NameHash::of(name.as_bytes())))
            };
            own.filter(|_| self.program.hides(word))
                .is_some_and(|own| syntax.macros_leading_to(own).into_iter().any(is_hidden))
        };
        let is_expanded = || {
            let uses = syntax.spelled_in_code(&Vec::from_iter(self.program.macros_declaring(word)));
            uses.into_iter()
                .filter_map(|it| syntax.reach_of_use(it))
                .any(|reach| reach.contains(token))
        };
        let is_bare = name.qualifier().is_empty() && Binding::at(name).is_none();
        let is_unbound = || self.lookup(name, Wanted::Anything).is_none_or(|found| found.is_empty());
        (is_doubtful || is_hidden_at_use() || is_expanded()) && is_bare && is_unbound()
    }

    /// Whether a name is a macro's argument that the macro declares, or takes for a member.
    pub(in crate::semantic) fn is_named_by_macro(&self, name: Node<'a>) -> bool {
        let syntax = &self.file_of(name).syntax;
        let argument = syntax.macro_argument(name.first_token());
        let Some((callee, index)) = argument.and_then(|(callee, index)| Some((syntax.node_at(callee)?, index))) else {
            return false;
        };
        let macros = self
            .lookup(callee, Wanted::Anything)
            .into_iter()
            .flatten()
            .filter(|it| it.kind == Declared::Macro);
        macros
            .flat_map(|it| it.name.parameter_uses(index))
            .any(|it| it.is_member() || Binding::at(it).is_some_and(|it| it.kind == Declared::Variable))
    }

    /// Whether a name that no lookup finds may be the project's all the same.
    pub(in crate::semantic) fn may_depend_on_macro(&self, name: Node<'a>) -> bool {
        if name.qualifier().scopes.is_empty() {
            return self.may_be_callers(name) || self.may_be_expanded(name);
        }
        // After `BEGIN_NAMESPACE`, a namespace's members look global.
        name.entry().is_renamed() && self.outer(&name.text()).iter().any(|it| self.is_global(it.binding))
    }

    /// Whether a name is in a macro that is used where a local or a member of that name may be seen.
    pub(in crate::semantic) fn may_be_callers(&self, name: Node<'a>) -> bool {
        let syntax = &self.file_of(name).syntax;
        let directive = syntax.outline.directive(name.first_token());
        let macro_name = directive.and_then(|directive| directive.macro_name());
        let Some(macro_name) = macro_name.filter(|_| name.qualifier().is_empty()) else {
            return false;
        };
        let (text, uses) = (
            name.text(),
            std::cell::LazyCell::new(|| syntax.uses_of_macro(macro_name)),
        );
        let bindings = (syntax.all_declarers(&text)).filter_map(|token| Binding::at_token(syntax, token));
        let mut own = bindings.filter(|binding| !binding.name.is_in_macro() && !self.is_global(*binding));
        own.any(|binding| !binding.reach().slice_of(&uses).is_empty())
    }

    /// Whether a macro that declares a name is used in the block, class or parameters around it.
    fn may_be_expanded(&self, name: Node<'a>) -> bool {
        let syntax = &self.file_of(name).syntax;
        let text = name.text();
        let macros = syntax
            .all_declarers(&text)
            .filter_map(|token| self.file_of(name).macro_declaring(token));
        let uses = macros.flat_map(|it| syntax.uses_of_macro(it));
        uses.filter_map(|it| syntax.reach_of_use(it))
            .any(|reach| reach.contains(name.first_token()))
    }
}
