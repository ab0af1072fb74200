//! The types that declarations write, through aliases. No template is instantiated.

use crate::names::{Entry, Name, NameKind, vector_size};
use crate::semantic::{Binding, Declared, Meaning, Model, Number};
use crate::syntax::Node;

/// The types that are integers in CUDA and pointers in HIP.
pub const HANDLES: &[&str] = &[
    "CUdeviceptr",
    "hipDeviceptr_t",
    "cudaTextureObject_t",
    "hipTextureObject_t",
    "cudaSurfaceObject_t",
    "hipSurfaceObject_t",
];
const GROUPS: &[&str] = &[
    "thread_group",
    "thread_block",
    "thread_block_tile",
    "coalesced_group",
    "grid_group",
    "multi_grid_group",
    "cluster_group",
];

#[derive(Clone, PartialEq)]
pub enum Type<'a> {
    /// A number, a `bool` or an enum of the project's.
    Scalar,
    /// `float4` and its kin, with its number of elements.
    Vector(usize),
    Dim3,
    /// Of `threadIdx` and its kin.
    Index,
    /// A cooperative group.
    Group,
    /// By its name in HIP, or in CUDA if it has none.
    Toolkit(&'static str),
    /// A class of the project's, by its definition.
    Record(Node<'a>),
    /// A smart one too.
    Pointer(Box<Self>),
    Array(Box<Self>),
    /// `std::vector` and its kin.
    Container(Box<Self>),
    /// Known to be none of these.
    Other,
    Unknown,
}

impl Type<'_> {
    /// What `*` or `[…]` gives.
    pub fn element(self) -> Self {
        match self {
            Self::Pointer(element) | Self::Array(element) | Self::Container(element) => *element,
            _ => Self::Unknown,
        }
    }

    /// The one type that some alternatives agree on.
    pub(in crate::semantic) fn agreed(types: impl IntoIterator<Item = Self>) -> Self {
        types
            .into_iter()
            .reduce(|one, other| if one == other { one } else { Self::Unknown })
            .unwrap_or(Self::Unknown)
    }
}

impl<'a> Model<'a> {
    /// The type that a specifier or a whole type names.
    pub fn type_written(&self, written: Node<'a>) -> Type<'a> {
        self.step(|| {
            Some(match written.kind() {
                "primitive_type" if written.text() == "void" => Type::Other,
                "primitive_type" | "sized_type_specifier" => Type::Scalar,
                "type_descriptor" => self.type_of_parameter(written),
                "enum_specifier" if written.field("body").is_some() => Type::Scalar,
                "struct_specifier" | "class_specifier" | "union_specifier" | "enum_specifier" => {
                    match written.field("body") {
                        Some(_) => Type::Record(written),
                        None => self.type_written(written.field("name")?),
                    }
                }
                "decltype" => self.type_of(written.children().pop()?),
                _ => self.type_named(Some(written.last_name()).filter(|name| name.is_name())?),
            })
        })
        .unwrap_or(Type::Unknown)
    }

    /// The type that a name stands for.
    pub fn type_named(&self, name: Node<'a>) -> Type<'a> {
        if GROUPS.contains(&&*name.text()) && self.has_two_scopes(name) {
            return Type::Unknown;
        }
        match self.resolve(name) {
            Meaning::Own(mut found) => {
                // `typedef struct Pool Pool;` adds nothing to the struct.
                if found.iter().any(|binding| binding.kind == Declared::Record) {
                    found.retain(|binding| binding.kind == Declared::Record);
                }
                Type::agreed(found.into_iter().map(|binding| self.type_bound(binding)))
            }
            Meaning::Toolkit => toolkit_type(name.entry()).unwrap_or_else(|| self.library_type(name)),
            Meaning::Other if !name.is_macro_parameter() => self.library_type(name),
            _ => Type::Unknown,
        }
    }

    /// A type from a header that was not read.
    fn library_type(&self, name: Node<'a>) -> Type<'a> {
        let argument = || {
            let first = name
                .template_arguments()
                .and_then(|arguments| arguments.first().copied());
            Box::new(first.map_or(Type::Unknown, |first| self.type_written(first)))
        };
        match &*name.text() {
            text if Number::spelled(text).is_some() => Type::Scalar,
            text if GROUPS.contains(&text) && self.is_from(name, &["cooperative_groups"]) => Type::Group,
            "vector" | "array" | "deque" | "span" if self.is_from(name, &["std"]) => Type::Container(argument()),
            "unique_ptr" | "shared_ptr" | "optional" if self.is_from(name, &["std"]) => Type::Pointer(argument()),
            _ if self.is_from(name, &["std"]) && name.qualified().kind() == "qualified_identifier" => Type::Other,
            _ => Type::Unknown,
        }
    }

    /// The type that a binding has or is. For a function, the one that it returns.
    pub fn type_bound(&self, binding: Binding<'a>) -> Type<'a> {
        self.step(|| {
            let declaration = binding.declaration()?;
            Some(match binding.kind {
                Declared::Record => self.type_written(declaration),
                Declared::Enumerator => Type::Scalar,
                Declared::Macro => self.type_of_macro(binding.name.macro_body()?),
                Declared::Variable | Declared::Alias | Declared::Function | Declared::Prototype => {
                    let written = declaration.field("type")?;
                    if written.is_auto() {
                        return self.deduced(binding, declaration);
                    }
                    let declarators: Vec<_> = binding.declarators().skip(usize::from(binding.is_function())).collect();
                    declarators.into_iter().rev().fold(self.type_written(written), derive)
                }
                _ => return None,
            })
        })
        .unwrap_or(Type::Unknown)
    }

    /// Of a parameter, which may have no name, or of a whole type.
    pub fn type_of_parameter(&self, parameter: Node<'a>) -> Type<'a> {
        let inner = |node: &Node<'a>| node.parts().find(|part| part.kind().ends_with("declarator"));
        let written = parameter
            .field("type")
            .map_or(Type::Unknown, |written| self.type_written(written));
        std::iter::successors(inner(&parameter), inner).fold(written, derive)
    }

    fn type_of_macro(&self, body: Node<'a>) -> Type<'a> {
        if body.kind() == "type_descriptor" {
            self.type_written(body)
        } else {
            self.type_of(body)
        }
    }

    /// What `auto` stands for.
    fn deduced(&self, binding: Binding<'a>, declaration: Node<'a>) -> Option<Type<'a>> {
        if binding
            .declarators()
            .any(|declarator| declarator.kind() == "structured_binding_declarator")
        {
            return None;
        }
        if let Some(range) = declaration
            .field("right")
            .filter(|_| declaration.kind() == "for_range_loop")
        {
            return Some(self.type_of(range).element());
        }
        if let Some(returned) = binding
            .declarators()
            .find_map(|declarator| declarator.part("trailing_return_type"))
        {
            return Some(self.type_written(returned.children().pop()?));
        }
        let value = binding.declarators().find_map(|declarator| declarator.field("value"))?;
        match (value.kind(), &value.children()[..]) {
            ("argument_list" | "initializer_list", &[only]) => Some(self.type_of(only)),
            _ => Some(self.type_of(value)),
        }
    }
}

/// What a declarator makes of the type before it.
fn derive<'a>(inner: Type<'a>, declarator: Node) -> Type<'a> {
    match declarator.kind().trim_start_matches("abstract_") {
        "pointer_declarator" => Type::Pointer(inner.into()),
        "array_declarator" => Type::Array(inner.into()),
        "function_declarator" => Type::Other,
        _ => inner,
    }
}

fn toolkit_type(entry: &Entry) -> Option<Type<'static>> {
    let is_type = |name: &&Name| matches!(name.kind, NameKind::Type | NameKind::Tag);
    match vector_size(&entry.text) {
        Some(count) => Some(Type::Vector(count)),
        None if entry.text == "dim3" => Some(Type::Dim3),
        None => entry
            .name()
            .or_else(|| Name::find(entry.helper?.cuda))
            .filter(is_type)
            .map(|name| Type::Toolkit(name.hip.unwrap_or(name.cuda))),
    }
}
