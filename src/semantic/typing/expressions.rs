//! The type of an expression, as far as written types tell it. No overload is resolved.

use crate::names::{Library, NameKind, vector_size};
use crate::semantic::lookups::paths::Wanted;
use crate::semantic::{Binding, Declared, HANDLES, Meaning, Model, Type};
use crate::syntax::Node;

const INDICES: &[&str] = &["threadIdx", "blockIdx", "blockDim", "gridDim"];
const GROUP_MAKERS: &[&str] = &[
    "this_thread_block",
    "this_grid",
    "this_multi_grid",
    "this_cluster",
    "this_thread",
    "coalesced_threads",
    "hipify_coalesced_threads",
    "tiled_partition",
    "labeled_partition",
    "binary_partition",
];
/// They give a number for numbers, with or without an `f` at their end.
const MATHS: &[&str] = &[
    "abs", "fabs", "min", "max", "fmin", "fmax", "sqrt", "rsqrt", "pow", "exp", "log", "log2", "sin", "cos", "tan",
    "floor", "ceil", "round", "rint", "fma", "fmod",
];

impl<'a> Model<'a> {
    pub fn type_of(&self, expression: Node<'a>) -> Type<'a> {
        let of = |field: &str| expression.field(field).map_or(Type::Unknown, |part| self.type_of(part));
        self.step(|| {
            Some(match expression.kind() {
                _ if expression.has_error() => return None,
                "number_literal" | "char_literal" | "true" | "false" | "sizeof_expression" | "alignof_expression" => {
                    Type::Scalar
                }
                "string_literal" | "concatenated_string" | "lambda_expression" | "null" => Type::Other,
                // The grammar reads the cast in `(CUdeviceptr)&flag` as an operand.
                "parenthesized_expression" if HANDLES.contains(&&*expression.bare().entry().text) => Type::Other,
                "parenthesized_expression" => self.type_of(expression.children().pop()?),
                "identifier" | "qualified_identifier" | "template_function" => {
                    self.type_of_name(expression.last_name())
                }
                "this" => Type::Pointer(Type::Record(self.class_around(expression)?).into()),
                "field_expression" => self.type_of_field(expression)?,
                "subscript_expression" => of("argument").element(),
                "pointer_expression" if expression.operator() == "*" => of("argument").element(),
                "pointer_expression" => Type::Pointer(of("argument").into()),
                "cast_expression" | "compound_literal_expression" => self.type_written(expression.field("type")?),
                "new_expression" => Type::Pointer(self.type_written(expression.field("type")?).into()),
                "call_expression" => self.type_of_call(expression)?,
                "unary_expression" if expression.operator() == "!" => Type::Scalar,
                "unary_expression" => Some(of("argument")).filter(|it| matches!(it, Type::Scalar | Type::Vector(_)))?,
                "update_expression" => of("argument"),
                "assignment_expression" => of("left"),
                // Outside brackets it is the body of a macro that stands for several items.
                "comma_expression"
                    if expression
                        .near_parent()
                        .is_some_and(|around| around.kind() != "comma_expression") =>
                {
                    of("right")
                }
                "conditional_expression" => Type::agreed([of("consequence"), of("alternative")]),
                "binary_expression" => combine(of("left"), expression.operator(), of("right")),
                _ => return None,
            })
        })
        .unwrap_or(Type::Unknown)
    }

    /// The type of what has the member in `a.b` or `a->b`.
    pub fn type_of_owner(&self, access: Node<'a>) -> Type<'a> {
        let owner = access
            .field("argument")
            .map_or(Type::Unknown, |owner| self.type_of(owner));
        if access.operator() == "->" {
            owner.element()
        } else {
            owner
        }
    }

    fn type_of_name(&self, name: Node<'a>) -> Type<'a> {
        match self.resolve(name) {
            Meaning::Own(found) if found.iter().any(|binding| binding.is_function()) => Type::Other,
            Meaning::Own(found) => {
                let is_outside = |it: &Binding| it.kind == Declared::Variable && !it.name.is_in_macro();
                match found.iter().any(is_outside) && self.may_be_callers(name) {
                    true => Type::Unknown,
                    false => self.agreed(found),
                }
            }
            Meaning::Toolkit if INDICES.contains(&&*name.text()) => Type::Index,
            Meaning::Toolkit
                if name
                    .entry()
                    .name()
                    .is_some_and(|it| matches!(it.kind, NameKind::Constant | NameKind::Macro)) =>
            {
                Type::Scalar
            }
            Meaning::Toolkit
                if matches!(
                    &*name.text(),
                    "warpSize" | "HIPIFY_WARP_SIZE" | "HIPIFY_KERNEL_WARP_SIZE"
                ) =>
            {
                Type::Scalar
            }
            // A macro's body may be a type.
            Meaning::Toolkit | Meaning::Other => self.type_named(name),
            Meaning::Unknown => Type::Unknown,
        }
    }

    fn agreed(&self, bindings: Vec<Binding<'a>>) -> Type<'a> {
        Type::agreed(bindings.into_iter().map(|binding| self.type_bound(binding)))
    }

    /// For a member function, what it returns.
    fn type_of_field(&self, access: Node<'a>) -> Option<Type<'a>> {
        let member = access.field("field")?.last_name().text();
        Some(match (self.type_of_owner(access), &*member) {
            (Type::Record(record), _) => self.agreed(self.members(record, &member, Wanted::Anything, None)?),
            (Type::Vector(_) | Type::Dim3 | Type::Index, "x" | "y" | "z" | "w") => Type::Scalar,
            (Type::Group, "size" | "num_threads" | "thread_rank") | (Type::Container(_), "size") => Type::Scalar,
            (Type::Container(element), "at" | "front" | "back") | (Type::Pointer(element), "value") => *element,
            (Type::Container(element), "data") | (Type::Pointer(element), "get") => Type::Pointer(element),
            _ => return None,
        })
    }

    fn type_of_call(&self, call: Node<'a>) -> Option<Type<'a>> {
        let function = call.field("function")?;
        let name = function.last_name();
        match function.kind() {
            "primitive_type" => return Some(Type::Scalar),
            "field_expression" => return self.type_of_field(function),
            _ if !name.is_name() => return None,
            _ => {}
        }
        let text = name.text();
        let takes_numbers = || {
            call.arguments()
                .into_iter()
                .all(|argument| self.type_of(argument) == Type::Scalar)
        };
        let is_maths = MATHS.contains(&&*text) || text.strip_suffix('f').is_some_and(|stem| MATHS.contains(&stem));
        let is_intrinsic = name.entry().name().is_some_and(|name| name.library == Library::Device);
        Some(match self.resolve(name) {
            // A project's `min` for vectors leaves that for numbers in force.
            _ if is_maths && takes_numbers() => Type::Scalar,
            Meaning::Own(found)
                if found
                    .iter()
                    .any(|it| matches!(it.kind, Declared::Variable | Declared::Macro)) =>
            {
                return None;
            }
            Meaning::Own(found) => self.agreed(found),
            Meaning::Unknown => return None,
            _ if text.ends_with("_cast") => self.type_written(*name.template_arguments()?.first()?),
            _ if GROUP_MAKERS.contains(&&*text) && self.has_two_scopes(name) => Type::Unknown,
            _ if GROUP_MAKERS.contains(&&*text) && self.is_from(name, &["cooperative_groups"]) => Type::Group,
            // PyTorch's `getCurrentDeviceProperties()` and `getDeviceProperties(i)`.
            _ if text.ends_with("DeviceProperties") && text.starts_with("get") => {
                Type::Pointer(Type::Toolkit("hipDeviceProp_t").into())
            }
            _ if is_intrinsic && !text.starts_with("make_") && takes_numbers() => Type::Scalar,
            _ => match text.strip_prefix("make_").and_then(vector_size) {
                Some(count) => Type::Vector(count),
                None => Some(self.type_named(name)).filter(|made| *made != Type::Other)?,
            },
        })
    }

    pub(in crate::semantic) fn class_around(&self, node: Node<'a>) -> Option<Node<'a>> {
        let inside = node.enclosing("field_declaration_list").and_then(Node::near_parent);
        inside.or_else(|| match self.scope_of_definition(node)? {
            crate::semantic::lookups::paths::Scope::Record(record) => Some(record),
            crate::semantic::lookups::paths::Scope::Namespace(_) => None,
        })
    }
}

fn combine<'a>(left: Type<'a>, operator: &str, right: Type<'a>) -> Type<'a> {
    let is_sum = matches!(operator, "+" | "-");
    match (left, right) {
        (Type::Scalar, Type::Scalar) => Type::Scalar,
        (Type::Vector(count), Type::Scalar) | (Type::Scalar, Type::Vector(count)) => Type::Vector(count),
        // The product of two vectors may be a number.
        (Type::Vector(count), Type::Vector(_)) if is_sum => Type::Vector(count),
        (Type::Pointer(element) | Type::Array(element), Type::Scalar) if is_sum => Type::Pointer(element),
        (Type::Pointer(_), Type::Pointer(_)) => Type::Scalar,
        // HIP's form of such a sum is a `char*`.
        (Type::Toolkit("hipDeviceptr_t"), Type::Scalar) if is_sum => Type::Pointer(Type::Scalar.into()),
        _ => Type::Unknown,
    }
}
