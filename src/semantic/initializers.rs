//! The type of what a braced list initializes.

use super::scopes::Wanted;
use super::{Binding, Declared, Meaning, Model, Type};
use crate::syntax::Node;

impl<'a> Model<'a> {
    /// For a list that is no item of another.
    pub fn type_initialized(&self, list: Node<'a>) -> Option<Type<'a>> {
        let around = list.near_parent()?;
        Some(match around.kind() {
            "init_declarator" | "optional_parameter_declaration" | "field_declaration" => {
                let declarator = around
                    .parts()
                    .take_while(|&part| part != list)
                    .filter(|part| part.role() == "declarator")
                    .last()?;
                let binding = declarator
                    .descendants()
                    .filter(|node| node.is_name())
                    .find_map(Binding::at)?;
                // `auto v = {1};` is a list, and `auto v {w};` a copy.
                binding
                    .declaration()?
                    .field("type")
                    .filter(|written| written.kind() != "placeholder_type_specifier")?;
                self.type_bound(binding)
            }
            "compound_literal_expression" | "new_expression" => {
                match (around.field("type"), around.part("new_declarator")) {
                    (Some(written), None) => self.type_written(written),
                    (Some(written), Some(_)) => Type::Array(self.type_written(written).into()),
                    // A bare list between a launch's brackets.
                    (None, _) => Type::Dim3,
                }
            }
            "assignment_expression" if around.operator() == "=" => self.type_of(around.field("left")?),
            "field_initializer" => {
                let members = self.members(
                    self.class_around(list)?,
                    &around.parts().next()?.text(),
                    Wanted::Anything,
                    None,
                )?;
                Type::agreed(members.into_iter().map(|member| self.type_bound(member)))
            }
            "argument_list" => {
                let Meaning::Own(functions) = self.resolve(list.callee()?) else {
                    return None;
                };
                let index = around.children().iter().position(|&argument| argument == list)?;
                let parameter = |it: &Binding<'a>| {
                    it.parameters()
                        .get(index)
                        .map_or(Type::Unknown, |&it| self.type_of_parameter(it))
                };
                Type::agreed(functions.iter().map(parameter))
            }
            "return_statement" => self.type_returned(list)?,
            _ => return None,
        })
    }

    fn type_returned(&self, place: Node<'a>) -> Option<Type<'a>> {
        let function = place
            .ancestors()
            .find(|node| matches!(node.kind(), "function_definition" | "lambda_expression"))?;
        let declarator = function.field("declarator")?;
        if let Some(returned) = declarator.part("trailing_return_type") {
            return Some(self.type_written(returned.children().pop()?));
        }
        (declarator.kind() == "function_declarator").then(|| Some(self.type_written(function.field("type")?)))?
    }

    /// The data members that a list fills, in order. None unless the class is a plain aggregate.
    pub fn fields(&self, record: Node<'a>) -> Option<Vec<Binding<'a>>> {
        if record.kind() != "struct_specifier" || record.part("base_class_clause").is_some() || record.has_directive() {
            return None;
        }
        let mut fields = Vec::new();
        for member in record.field("body")?.children() {
            let member = member
                .children()
                .pop()
                .filter(|_| member.kind() == "template_declaration")
                .unwrap_or(member);
            let is_anonymous = member.kind() == "field_declaration" && member.field("declarator").is_none();
            let is_constructor = member.field("type").is_none_or(|_| {
                member
                    .descendants()
                    .any(|it| it.role() == "declarator" && Some(it.text()) == record.field("name").map(Node::text))
            });
            if member.has_error() || is_anonymous || is_constructor {
                return None;
            }
            let is_static = member.part("storage_class_specifier").is_some();
            let declared = member
                .descendants()
                .filter(|node| node.kind() == "field_identifier")
                .filter_map(Binding::at);
            fields.extend(declared.filter(|binding| binding.kind == Declared::Variable && !is_static));
        }
        Some(fields)
    }

    /// Whether an item may stand for several: a pack, or a macro with a comma in it.
    pub fn may_be_several(&self, item: Node<'a>) -> bool {
        let name = item.field("function").unwrap_or(item);
        let is_list = |binding: &Binding| binding.kind == Declared::Macro && binding.name.expands_to_list();
        match name.kind() {
            "parameter_pack_expansion" => true,
            "identifier" if name.text() == "__VA_ARGS__" => true,
            "identifier" => matches!(self.resolve(name), Meaning::Own(found) if found.iter().any(is_list)),
            _ => false,
        }
    }
}
