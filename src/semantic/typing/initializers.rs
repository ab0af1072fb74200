//! The type of what a braced list initializes.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use crate::semantic::lookups::paths::Wanted;
use crate::semantic::{Binding, Declared, Meaning, Model, Type};
use crate::syntax::Node;

/// What is known of a class's data members.
#[derive(Default)]
pub struct Layout<'a> {
    fields: OnceCell<Option<Rc<[Binding<'a>]>>>,
    holds_vectors: Cell<Option<bool>>,
}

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
                let binding = declarator.names().find_map(Binding::at)?;
                // `auto v = {1};` is a list, and `auto v {w};` a copy.
                binding.written_type().filter(|written| !written.is_auto())?;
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
            "field_initializer" => self.type_of_initialized_member(around)?,
            "argument_list" => self.type_passed(around, around.children().iter().position(|&it| it == list)?)?,
            "return_statement" => self.type_returned(list)?,
            _ => return None,
        })
    }

    fn type_of_initialized_member(&self, initializer: Node<'a>) -> Option<Type<'a>> {
        let name = initializer.parts().next()?.text();
        let members = self.members(self.class_around(initializer)?, &name, Wanted::Anything, None)?;
        Some(Type::agreed(members.into_iter().map(|member| self.type_bound(member))))
    }

    /// The type that every overload of a function or a constructor takes at one place.
    fn type_passed(&self, arguments: Node<'a>, index: usize) -> Option<Type<'a>> {
        let agreed = |overloads: Vec<Vec<Node<'a>>>| {
            let parameters = overloads.iter().filter_map(|it| it.get(index));
            Some(Type::agreed(parameters.map(|&it| self.type_of_parameter(it))))
        };
        let of_functions = |all: Vec<Binding<'a>>| agreed(all.into_iter().map(Binding::parameters).collect());
        let around = arguments.near_parent()?;
        let made = match (around.kind(), around.field("function")) {
            (_, Some(access)) if access.kind() == "field_expression" => {
                let member = access.field("field")?.last_name().text();
                return match self.type_of_owner(access) {
                    Type::Record(record) => of_functions(self.members_named(record, &member)),
                    Type::Container(element) if matches!(&*member, "push_back" | "push_front" | "fill") => {
                        Some(*element)
                    }
                    _ => None,
                };
            }
            (_, Some(function)) => match self.resolve(function.last_name()) {
                Meaning::Own(found) if found.iter().all(|it| it.is_function()) => return of_functions(found),
                _ => self.type_named(function.last_name()),
            },
            ("field_initializer", _) => self.type_of_initialized_member(around)?,
            _ => self.type_initialized(arguments)?,
        };
        match made {
            Type::Record(record) => agreed(constructors(record)),
            Type::Vector(_) if arguments.children().len() == 1 => Some(made),
            _ => None,
        }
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
    fn fields(&self, record: Node<'a>) -> Option<Rc<[Binding<'a>]>> {
        self.remembered(record)
            .fields
            .get_or_init(|| read_fields(record).map(Rc::from))
            .clone()
    }

    /// A list that is no item of another, and each list in it that stands for one element or field, with their types.
    pub fn typed_lists(&self, list: Node<'a>) -> Vec<(Node<'a>, Type<'a>)> {
        let mut lists = Vec::from_iter(self.type_initialized(list).map(|target| (list, target)));
        let mut done = 0;
        while let Some((list, target)) = lists.get(done).cloned() {
            done += 1;
            if !matches!(target, Type::Array(_) | Type::Container(_) | Type::Record(_)) {
                continue;
            }
            for (index, item) in list.children().into_iter().enumerate() {
                let value = item.field("designator").and(item.field("value")).unwrap_or(item);
                if value.kind() == "initializer_list" {
                    lists.extend(self.type_filled(&target, index, item).map(|filled| (value, filled)));
                }
            }
        }
        lists
    }

    /// The type of what an item of a list fills.
    pub fn type_filled(&self, target: &Type<'a>, index: usize, item: Node<'a>) -> Option<Type<'a>> {
        match target {
            Type::Array(element) | Type::Container(element) => Some((**element).clone()),
            Type::Record(record) => {
                let fields = self.fields(*record)?;
                let named = |name: Node| {
                    let is_named = |it: &&Binding| name.text().strip_prefix('.') == Some(&it.name.text());
                    fields.iter().find(is_named)
                };
                Some(self.type_bound(*item.field("designator").map_or(fields.get(index), named)?))
            }
            _ => None,
        }
    }

    /// Whether a list for a type may reach a vector.
    pub fn holds_vectors(&self, target: &Type<'a>) -> bool {
        let record = match target {
            Type::Vector(_) => return true,
            Type::Array(element) | Type::Container(element) => return self.holds_vectors(element),
            Type::Record(record) => *record,
            _ => return false,
        };
        let layout = self.remembered(record);
        if layout.holds_vectors.get().is_none() {
            // No real class holds itself.
            layout.holds_vectors.set(Some(false));
            let holds =
                |field: &Binding<'a>| self.step(|| Some(self.holds_vectors(&self.type_bound(*field)))) == Some(true);
            layout
                .holds_vectors
                .set(Some(self.fields(record).is_some_and(|fields| fields.iter().any(holds))));
        }
        layout.holds_vectors.get() == Some(true)
    }

    fn remembered(&self, record: Node<'a>) -> Rc<Layout<'a>> {
        let key = (std::ptr::from_ref(self.file_of(record)).addr(), record.tokens());
        self.memory.layouts.borrow_mut().entry(key).or_default().clone()
    }

    /// Whether an item may stand for several: a pack, or a macro with a comma in it.
    pub fn may_be_several(&self, item: Node<'a>) -> bool {
        let name = item.field("function").unwrap_or(item);
        let names_list = |name: Node<'a>| {
            name.macro_body()
                .and_then(|body| self.step(|| Some(self.may_be_several(body))))
        };
        let is_list = |it: &Binding<'a>| {
            it.kind == Declared::Macro && (it.name.expands_to_list() || names_list(it.name) == Some(true))
        };
        match name.kind() {
            "parameter_pack_expansion" => true,
            "identifier" if name.text() == "__VA_ARGS__" => true,
            "identifier" => matches!(self.resolve(name), Meaning::Own(found) if found.iter().any(is_list)),
            _ => false,
        }
    }
}

/// The parameters of each.
fn constructors(record: Node) -> Vec<Vec<Node>> {
    let class = record.field("name").map(Node::text);
    let members = record.field("body").map(Node::children).unwrap_or_default();
    let declarators = members.into_iter().flat_map(Node::descendants);
    declarators
        .filter(|it| it.field("declarator").map(Node::text) == class)
        .filter_map(|it| Some(it.field("parameters")?.children()))
        .collect()
}

fn read_fields(record: Node) -> Option<Vec<Binding>> {
    if record.kind() == "union_specifier" || record.part("base_class_clause").is_some() || record.has_directive() {
        return None;
    }
    let class = record.field("name").map(Node::text);
    let mut fields = Vec::new();
    for member in record.field("body")?.children() {
        let is_unnamed_class = |written: Node| written.kind() != "enum_specifier" && written.field("name").is_none();
        let is_anonymous = member.kind() == "field_declaration"
            && member.field("declarator").is_none()
            && member.field("type").is_some_and(is_unnamed_class);
        let is_constructor = member
            .descendants()
            .any(|part| part.role() == "declarator" && Some(part.text()) == class);
        if member.has_error() || is_anonymous || is_constructor {
            return None;
        }
        let is_data = member.kind() == "field_declaration" && member.part("storage_class_specifier").is_none();
        let declared = member
            .descendants()
            .filter(|node| is_data && node.kind() == "field_identifier")
            .filter_map(Binding::at);
        fields.extend(declared.filter(|binding| binding.kind == Declared::Variable));
    }
    Some(fields)
}
