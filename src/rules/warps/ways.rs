//! The ways of a branch.

use std::iter::once;

use crate::syntax::Node;

type Way<'a> = Box<dyn Iterator<Item = Node<'a>> + 'a>;

/// The code that each way runs before they join.
pub fn ways(branch: Node<'_>) -> Option<Vec<Way<'_>>> {
    if branch.kind() == "switch_statement" {
        let statements = branch.field("body")?.children();
        let cases = statements.chunk_by(|_, next| next.kind() != "case_statement");
        return Some(cases.map(|case| Box::new(Vec::from(case).into_iter()) as Way).collect());
    }
    let taken = branch.field("consequence")?;
    let may_leave = taken.has_word("return") || taken.has_word("continue");
    let last = || {
        taken
            .children()
            .pop()
            .filter(|_| taken.kind() == "compound_statement")
            .unwrap_or(taken)
    };
    let leaves = may_leave && matches!(last().kind(), "return_statement" | "continue_statement");
    let other: Way = match branch.field("alternative") {
        Some(other) => Box::new(once(other)),
        None if leaves => Box::new(branch.later_statements()),
        None if branch.is_followed_by("else") => {
            Box::new(branch.later_statements().take_while(|it| it.follows("else")))
        }
        None => return None,
    };
    Some(vec![Box::new(once(taken)), other])
}
