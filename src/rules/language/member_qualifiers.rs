//! Gives a member function's declaration and definition the same `__host__` and `__device__`.

use crate::config::Job;
use crate::engine::{Change, Outcome, Pick, Rule, Topic, Triggers};
use crate::semantic::{Model, Signature};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(
    query!("member-qualifiers"),
    Triggers::Picked(Pick::MembersDefinedOutside),
    check,
)
.job(Job::Repair)
.when(|model| model.is_cuda() && model.has_device_code());

/// A member function as one declaration spells it.
struct Member<'a> {
    whole: Node<'a>,
    name: Node<'a>,
    signature: Signature,
}

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let declarator = found.at.qualified().near_parent()?;
    let defined = Member::new(found.at, declarator).filter(|member| member.whole.kind() == "function_definition")?;
    let class = model
        .class_named(found.get("scope")?.last_name())
        .filter(|&class| model.is_here(class))?;
    let declarators = class
        .field("body")?
        .children()
        .into_iter()
        .filter_map(|it| it.descendants().find(|part| part.kind() == "function_declarator"));
    let namesakes = declarators.filter_map(|it| {
        Member::new(
            it.field("declarator").filter(|name| name.text() == found.at.text())?,
            it,
        )
    });
    let declared = namesakes
        .into_iter()
        .find(|it| it.signature == defined.signature && it.whole.branch() == defined.whole.branch())?;
    let (bare, wanted) = match (declared.qualifiers(class)?, defined.qualifiers(class)?) {
        (none, wanted) if none.is_empty() => (declared.whole, wanted),
        (wanted, none) if none.is_empty() => (defined.whole, wanted),
        _ => return None,
    };
    wanted
        .contains("__device__")
        .then(|| Outcome::fix(Topic::Language, [Change::before(bare, wanted)]))
}

impl<'a> Member<'a> {
    fn new(name: Node<'a>, declarator: Node<'a>) -> Option<Self> {
        let whole = declarator
            .near_ancestors()
            .find(|node| !node.kind().ends_with("declarator"))?;
        Some(Self {
            whole,
            name,
            signature: Signature::new(name, declarator)?,
        })
        .filter(|_| !whole.has_error())
    }

    /// None if a macro may hold them.
    fn qualifiers(&self, class: Node) -> Option<String> {
        let is_constructor = class
            .field("name")
            .is_some_and(|it| it.text() == self.name.text().trim_start_matches('~'));
        let has_macro = self.whole.macros_before(self.name).next().is_some()
            || is_constructor && self.whole.field("type").is_some();
        let words = self
            .whole
            .descendants()
            .map(Node::kind)
            .filter(|kind| matches!(*kind, "__host__" | "__device__"));
        (!has_macro).then(|| words.map(|word| format!("{word} ")).collect())
    }
}
