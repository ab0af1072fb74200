//! Spots the names whose meaning depends on where a macro is expanded, since no preprocessor runs.

use super::scopes::Wanted;
use super::{Binding, Declared, Model};
use crate::syntax::{Holder, Node, TokenId};

impl<'a> Model<'a> {
    /// Whether a name is a macro's argument that the macro declares, or takes for a member.
    pub(super) fn is_named_by_macro(&self, name: Node<'a>) -> bool {
        let syntax = &self.file_of(name).syntax;
        let argument = syntax.macro_argument(name.tokens().first);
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
    pub(super) fn may_depend_on_macro(&self, name: Node<'a>) -> bool {
        if name.qualifier().scopes.is_empty() {
            return self.may_be_callers(name) || self.may_be_expanded(name);
        }
        // After `BEGIN_NAMESPACE`, a namespace's members look global.
        name.entry().is_renamed() && self.outer(&name.text()).iter().any(|it| self.is_global(it.binding))
    }

    /// Whether a name is in a macro that is used where a local or a member of that name may be seen.
    pub(super) fn may_be_callers(&self, name: Node<'a>) -> bool {
        let syntax = &self.file_of(name).syntax;
        let directive = syntax.outline().directive(name.tokens().first);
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
        let declaring_macro = |token: TokenId| {
            let directive = syntax.outline().directive(token)?;
            let is_outermost = syntax.holders(token).next()?.0 == Holder::Block(directive.body?.first);
            let binding = Binding::at_token(syntax, token).filter(|_| is_outermost)?;
            directive.macro_name().filter(|_| binding.owner().is_none())
        };
        let text = name.text();
        let macros = syntax.all_declarers(&text).filter_map(declaring_macro);
        let uses = macros.flat_map(|it| syntax.uses_of_macro(it));
        uses.filter_map(|it| syntax.reach_of_use(it))
            .any(|reach| reach.contains(name.tokens().first))
    }
}
