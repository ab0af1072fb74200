//! Casts a launch's arguments, since `hipLaunchKernelGGL` once took only the kernel's exact types.

use crate::engine::Change;
use crate::semantic::{Binding, Meaning, Model, Type};
use crate::syntax::Node;

/// None unless the kernel is one function that is no template.
pub fn casts<'a>(kernel: Node<'a>, arguments: Node<'a>, model: &Model<'a>) -> Option<Vec<Change>> {
    let Meaning::Own(declarations) = model.resolve(kernel.last_name()) else {
        return None;
    };
    let types_of = |declared: &Binding<'a>| {
        let types = declared
            .parameters()
            .into_iter()
            .map(|parameter| plain_type(parameter, model));
        (declared.is_function() && !declared.is_template()).then(|| types.collect::<Vec<_>>())
    };
    let types = types_of(declarations.first()?)?;
    let given = arguments.children();
    let is_whole = given.len() == types.len() && !given.iter().any(|&item| model.may_be_several(item));
    if !is_whole
        || declarations
            .iter()
            .any(|other| types_of(other).as_ref() != Some(&types))
    {
        return None;
    }
    let open = given
        .into_iter()
        .zip(types)
        .filter(|&(item, _)| item.named_cast("static_cast").is_none() && item.branch() == arguments.branch());
    Some(
        open.filter_map(|(item, to)| Some(Change::wrap(item, format!("static_cast<{}>(", to?), ")")))
            .flatten()
            .collect(),
    )
}

/// A scalar that has its name everywhere. The project's aliases may be out of sight at the launch.
fn plain_type<'a>(parameter: Node<'a>, model: &Model<'a>) -> Option<String> {
    let written = parameter.field("type")?.last_name();
    let is_by_value = parameter.field("declarator").is_none_or(Node::is_name);
    let is_own = written.is_name() && matches!(model.resolve(written), Meaning::Own(_));
    (is_by_value && !is_own && model.type_written(written) == Type::Scalar).then(|| written.hip_words().join(" "))
}
