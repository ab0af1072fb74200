//! Adds `this->` before a member of a base that depends on a template's parameter.

use crate::config::Job;
use crate::engine::{Change, Outcome, Pick, Rule, Topic, Triggers};
use crate::semantic::{Binding, Declared, Fact, Meaning, Model};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(
    query!("dependent-base"),
    Triggers::Picked(Pick::NamesInDerivedTemplates),
    check,
)
.job(Job::Repair)
.when(|model| model.program.is_gpu);

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let name = Some(found.at)
        .filter(|&name| Binding::at(name).is_none() && !name.is_scope() && name.template_arguments().is_none())?;
    let function = name.ancestors().find(|node| node.kind() == "function_definition")?;
    let declared = function
        .descendants()
        .find(|it| it.kind() == "function_declarator")?
        .field("declarator")?
        .last_name();
    let class = match declared.qualifier().scopes.pop() {
        Some(scope) => model.class_named(scope)?,
        None => function
            .ancestors()
            .find(|node| node.part("base_class_clause").is_some())?,
    };
    let bases = class.part("base_class_clause")?.children();
    let dependent = bases
        .into_iter()
        .filter(|&base| model.is_dependent(base))
        .filter_map(|base| model.class_named(base.last_name()));
    let found: Vec<_> = dependent
        .flat_map(|base| model.members_named(base, &name.text()))
        .collect();
    let members: Vec<_> = found.iter().flat_map(|&it| imported(it, model)).collect();
    let is_member = |binding: &Binding<'a>| found.contains(binding) || members.contains(binding);
    let is_from_base = match model.resolve(name) {
        Meaning::Own(found) => found.iter().all(is_member),
        Meaning::Other => !members.is_empty(),
        _ => false,
    };
    let is_of_object =
        |it: &Binding| (it.is_function() || it.kind == Declared::Variable) && !it.is_qualified(&["static"]);
    let is_static = model
        .members_named(class, &declared.text())
        .iter()
        .any(|it| it.is_qualified(&["static"]));
    let has_object = !is_static && !function.parts().any(|part| part.text() == "friend");
    // A host compiler takes a global of that name, if there is one, and nvcc does the same for the GPU.
    let is_global_too = || model.may_be_free(name) || model.is_given_to_macro(name);
    let is_for_gpu = || model.written_spaces(function, declared).map(|(_, device)| device);
    let is_needed =
        is_from_base && members.iter().all(is_of_object) && has_object && !is_global_too() && !is_imported(class, name);
    (is_needed && is_for_gpu()?).then(|| match model.program.has(&Fact::HasUnreadHeader) {
        true => Outcome::unsure(
            name,
            "write `this->` before this, unless it is a global from a header that was not read",
        ),
        false => Outcome::fix(Topic::Language, [Change::before(name, "this->")]),
    })
}

/// What a base's `using Other::name;` stands for. Any other member stands for itself.
fn imported<'a>(member: Binding<'a>, model: &Model<'a>) -> Vec<Binding<'a>> {
    let scope = member
        .name
        .qualifier()
        .scopes
        .pop()
        .filter(|_| member.kind == Declared::Using);
    match scope.and_then(|scope| model.class_named(scope)) {
        Some(class) => model.members_named(class, &member.name.text()),
        None => vec![member],
    }
}

/// Whether the class has a `using Base::name;`.
fn is_imported(class: Node, name: Node) -> bool {
    let members = class.field("body").map(Node::children).unwrap_or_default();
    members
        .iter()
        .any(|it| it.kind() == "using_declaration" && it.text().ends_with(&format!("::{};", name.text())))
}
