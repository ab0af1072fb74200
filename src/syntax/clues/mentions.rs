//! The other tokens that are spelled as a variable is, with what their neighbours say of each.

use crate::syntax::{Node, Syntax, TokenId, Tokens};

#[derive(Clone, Copy)]
pub struct Mention<'a> {
    syntax: &'a Syntax,
    pub token: TokenId,
}

impl Syntax {
    /// Those in the rest of a name's block, in order.
    pub(in crate::syntax) fn mentions_after(&self, name: TokenId) -> impl Iterator<Item = Mention<'_>> {
        let rest = self.rest_of_block(name).into_iter();
        let tokens = rest.flat_map(move |rest| self.spelled_in(self.bytes(name), rest));
        tokens.map(|token| Mention { syntax: self, token })
    }

    fn rest_of_block(&self, token: TokenId) -> Option<Tokens> {
        let close = self.partner(self.parent(token).filter(|&open| self.is(open, "{"))?)?;
        (close > token).then(|| Tokens::new(token + 1, close))
    }
}

impl<'a> Node<'a> {
    pub fn later_mentions(self) -> impl Iterator<Item = Mention<'a>> {
        self.syntax.mentions_after(self.first_token())
    }

    pub fn mentions_in(self, code: Self) -> impl Iterator<Item = Mention<'a>> {
        let tokens = self.syntax.spelled_in(self.source(), code.tokens());
        tokens.map(move |token| Mention {
            syntax: self.syntax,
            token,
        })
    }

    /// Whether a label follows in its block, so that a jump may pass it.
    pub fn is_before_label(self) -> bool {
        let (syntax, block) = (self.syntax, self.syntax.parent(self.first_token()));
        let is_label = |colon: TokenId| {
            let name = syntax.previous(colon).filter(|&name| syntax.is_name(name));
            name.is_some_and(|name| syntax.is_any(syntax.previous(name), &[";", "{", "}", ":"]))
        };
        let is_case = |keyword: TokenId| syntax.parent(keyword) == block;
        self.syntax.rest_of_block(self.tokens().last).is_some_and(|rest| {
            let spelled = |text: &'static str| self.syntax.spelled_in(text.as_bytes(), rest);
            spelled(":").any(is_label) || spelled("case").chain(spelled("default")).any(is_case)
        })
    }
}

impl<'a> Mention<'a> {
    pub fn node(self) -> Option<Node<'a>> {
        self.syntax.node_at(self.token)
    }

    pub fn is_assigned(self) -> bool {
        self.syntax.is(self.syntax.next(self.token), "=")
    }

    /// Whether it stands in the brackets of what may be a call.
    pub fn may_be_argument(self) -> bool {
        let syntax = self.syntax;
        let lists = syntax.ancestors(self.token).take_while(|&open| syntax.is(open, "("));
        let mut functions = lists.map(|open| syntax.previous(open));
        functions.any(|function| syntax.is_name(function) || syntax.is(function, ">"))
    }

    /// Whether it stands in an inner block of the variable's, or right after a condition.
    pub(in crate::syntax) fn may_be_conditional(self, variable: TokenId) -> bool {
        let syntax = self.syntax;
        syntax.parent(self.token) != syntax.parent(variable) || syntax.is(self.token - 1, ")")
    }
}
